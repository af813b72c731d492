//! The `repop` program.

fn main() -> std::process::ExitCode {
    repop::internal::run()
}
