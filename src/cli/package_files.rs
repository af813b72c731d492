//! The manual pages and the icons, for `packaging/build.py`. This is not a stable interface.

use std::path::PathBuf;

use clap::CommandFactory;
use repop_data::files::{self, FileError};

use super::{Cli, Failure};

/// Where to write the files. It is a variable, since completions offer even a hidden command.
pub(super) fn folder() -> Option<PathBuf> {
    std::env::var_os("REPOP_PACKAGE_FILES").map(PathBuf::from)
}

/// Writes the files under `share`, laid out as under /usr/share.
pub(super) fn write(share: PathBuf) -> Result<(), Failure> {
    let made = |folder: &str| {
        let path = share.join(folder);
        std::fs::create_dir_all(&path).map_err(|cause| FileError::new("create", &path, cause))?;
        Ok::<_, FileError>(path)
    };
    let manual = made("man/man1")?;
    clap_mangen::generate_to(Cli::command(), &manual)
        .map_err(|cause| FileError::new("write", &manual, cause))?;
    for side in [32, 48, 128, 256, 512] {
        let png = repop_picture::to_png(&repop_picture::logo(side));
        files::write(&made(&format!("icons/hicolor/{side}x{side}/apps"))?.join("repop.png"), &png)?;
    }
    Ok(())
}
