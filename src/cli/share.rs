//! `repop share`: prints a share code.

use std::path::PathBuf;

use super::input::{self, Pick};
use super::{Failure, output};
use crate::formats::{Item, share};
use crate::level::{Level, Pack};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A level, a pack or a replay
    file: PathBuf,
    /// Keep each level's solution in the code
    #[arg(long)]
    with_solution: bool,
    #[command(flatten)]
    pick: Pick,
}

pub(super) fn run(args: Args) -> Result<(), Failure> {
    let unsolved = |level: &Level| level.clone().with_solution(None);
    let item = match args.pick.whole(&input::named(&args.file)?)? {
        Item::Level(level) if !args.with_solution => Item::Level(unsolved(&level)),
        Item::Pack(pack) if !args.with_solution => {
            let levels = pack.levels().iter().map(unsolved).collect();
            Item::Pack(Pack::new(pack.about().clone(), levels).map_err(Failure::unable)?)
        }
        // A replay's seal covers all of it, so it goes as it is.
        whole => whole,
    };
    output::document(None, &(share::encode(&item) + "\n"))
}
