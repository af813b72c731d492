//! `repop package-files`: what `packaging/build.py` takes from the program. It is not promised.

use std::path::PathBuf;

use clap::CommandFactory;

use super::{Cli, Failure};
use crate::files::{self, FileError};
use crate::picture;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The folder to write the manual pages and the icons under, as under /usr/share
    share: PathBuf,
}

pub(super) fn run(args: Args) -> Result<(), Failure> {
    let made = |folder: &str| {
        let path = args.share.join(folder);
        match std::fs::create_dir_all(&path) {
            Ok(()) => Ok(path),
            Err(cause) => Err(FileError::new("create", &path, cause)),
        }
    };
    let manual = made("man/man1")?;
    clap_mangen::generate_to(Cli::command(), &manual)
        .map_err(|cause| FileError::new("write", &manual, cause))?;
    for side in [32, 48, 256] {
        let png = picture::logo(side).encode_png().expect("a picture encodes");
        files::write(&made(&format!("icons/hicolor/{side}x{side}/apps"))?.join("repop.png"), &png)?;
    }
    Ok(())
}
