//! `repop [FILE]`: opens the window.

use std::path::PathBuf;

use super::{Failure, input};

pub(super) fn run(file: Option<PathBuf>) -> Result<(), Failure> {
    let input = file.as_deref().map(input::named).transpose()?;
    #[cfg(feature = "gui")]
    return crate::app::run(input).map_err(Failure::unable);
    #[cfg(not(feature = "gui"))]
    {
        drop(input);
        Err(Failure::unable("this build has no window; `repop --help` lists its commands"))
    }
}
