//! `repop page`: writes a web page.

use std::fs;
use std::path::PathBuf;

use repop_core::Item;
use repop_data::files::{self, FileError};
use repop_data::inputs::Input;
use repop_data::store::ContestFile;
use repop_web::Options;

use super::input::{self, Pick};
use super::{Failure, output};
use crate::built_in;

#[derive(clap::Args)]
#[command(mut_arg("pick", |pick| pick.requires("file")))]
pub(super) struct Args {
    /// A level, a pack, a replay, a study or a contest [default: the built-in levels]
    file: Option<PathBuf>,
    /// Keep each level's solution, for the page to show
    #[arg(long)]
    with_solution: bool,
    /// Leave out hints and reviews
    #[arg(long)]
    no_hints: bool,
    #[command(flatten)]
    pick: Pick,
    /// The HTML file to write [default: standard output]
    #[arg(short, long)]
    out: Option<PathBuf>,
    /// Write the files to host into this folder: the page, and what lets a phone install it and play offline
    #[arg(long, value_name = "FOLDER", conflicts_with = "out")]
    site: Option<PathBuf>,
}

pub(super) fn run(args: Args) -> Result<(), Failure> {
    let item = match args.file.as_deref().map(input::named).transpose()? {
        Some(input) if ContestFile::recognises(&input) => return results(&input, &args),
        Some(input) => args.pick.whole(&input)?,
        None => Item::Pack(built_in::pack()),
    };
    let item = if args.with_solution { item } else { item.without_solutions() };
    let options = Options { hints: !args.no_hints, dailies: args.file.is_none() };
    let Some(folder) = args.site else {
        return output::document(args.out.as_deref(), &repop_web::html(&item, options));
    };
    fs::create_dir_all(&folder).map_err(|cause| FileError::new("make", &folder, cause))?;
    let site = repop_web::site(&item, options);
    site.iter().try_for_each(|(name, bytes)| Ok(files::write(&folder.join(name), bytes)?))
}

/// Writes the page of a contest's closed rounds.
fn results(journal: &Input, args: &Args) -> Result<(), Failure> {
    let contest = ContestFile::read(journal)?;
    let archive = contest.archive(jiff::Timestamp::now()).ok_or_else(|| {
        let advice = "`repop contest edit FILE ROUND --closes now` closes one";
        Failure::no(format!("no round of {journal} has closed, so its games are secret: {advice}"))
    })?;
    let page = repop_web::results(contest.name(), &archive);
    let Some(folder) = &args.site else {
        return output::file(args.out.as_deref(), page.as_bytes());
    };
    fs::create_dir_all(folder).map_err(|cause| FileError::new("make", folder, cause))?;
    Ok(files::write(&folder.join("index.html"), page.as_bytes())?)
}
