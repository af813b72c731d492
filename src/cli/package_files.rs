//! The manual pages and the icons, for `packaging/build.py`. This is not promised.

use std::path::PathBuf;

use clap::CommandFactory;
use repop_data::files::{self, FileError};

use super::{Cli, Failure};

/// A variable asks for them, since completions would offer even a hidden command.
pub(super) fn folder() -> Option<PathBuf> {
    std::env::var_os("REPOP_PACKAGE_FILES").map(PathBuf::from)
}

/// Lays them out under `share` as under /usr/share.
pub(super) fn write(share: PathBuf) -> Result<(), Failure> {
    let made = |folder: &str| {
        let path = share.join(folder);
        match std::fs::create_dir_all(&path) {
            Ok(()) => Ok(path),
            Err(cause) => Err(FileError::new("create", &path, cause)),
        }
    };
    let manual = made("man/man1")?;
    clap_mangen::generate_to(Cli::command(), &manual)
        .map_err(|cause| FileError::new("write", &manual, cause))?;
    for side in [32, 48, 256] {
        let png = repop_picture::to_png(&repop_picture::logo(side));
        files::write(&made(&format!("icons/hicolor/{side}x{side}/apps"))?.join("repop.png"), &png)?;
    }
    Ok(())
}
