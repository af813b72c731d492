//! `repop share`: prints a share code.

use std::path::PathBuf;

use repop_core::share;

use super::input::{self, Pick};
use super::{Failure, output};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A level, a pack, a replay or a study
    file: PathBuf,
    /// Keep each level's solution in the code
    #[arg(long)]
    with_solution: bool,
    #[command(flatten)]
    pick: Pick,
}

pub(super) fn run(args: Args) -> Result<(), Failure> {
    let item = args.pick.whole(&input::named(&args.file)?)?;
    let item = if args.with_solution { item } else { item.without_solutions() };
    output::document(None, &(share::encode(&item) + "\n"))
}
