//! The window alone, for Windows, where `repop` would open a console beside it.

#![windows_subsystem = "windows"]

use std::process::ExitCode;

fn main() -> ExitCode {
    let file = std::env::args_os().nth(1).map(Into::into);
    let Err(cause) = repop::internal::open_window(file) else { return ExitCode::SUCCESS };
    let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
    dialog.set_title("Repop").set_description(cause).show();
    ExitCode::FAILURE
}
