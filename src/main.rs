//! The `repop` program.
fn main() {}
