//! `repop [FILE]`: opens the window.

use std::path::PathBuf;

use super::{Failure, input};

pub(super) fn run(file: Option<PathBuf>) -> Result<(), Failure> {
    if let Some(file) = file {
        input::named(&file)?;
    }
    Err(Failure::unable("this build has no window; `repop --help` lists its commands"))
}
