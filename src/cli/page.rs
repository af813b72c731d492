//! `repop page`: writes a web page.

use std::path::PathBuf;

use repop_core::Item;
use repop_core::level::{About, Pack};

use super::input::{self, Pick};
use super::{Failure, output};
use crate::built_in;

#[derive(clap::Args)]
#[command(mut_arg("pick", |pick| pick.requires("file")))]
pub(super) struct Args {
    /// A level, a pack or a replay [default: the built-in levels]
    file: Option<PathBuf>,
    /// Keep each level's solution, for the page to show
    #[arg(long)]
    with_solution: bool,
    #[command(flatten)]
    pick: Pick,
    /// The HTML file to write [default: standard output]
    #[arg(short, long)]
    out: Option<PathBuf>,
}

pub(super) fn run(args: Args) -> Result<(), Failure> {
    let item = match &args.file {
        Some(file) => args.pick.whole(&input::named(file)?)?,
        None => Item::Pack(
            Pack::new(About::titled("Repop"), built_in::levels()).expect("they fit a pack"),
        ),
    };
    if let Item::Study(_) = item {
        output::warn("a page holds a study's level, and none of its lines or notes");
    }
    let item = if args.with_solution { item } else { item.without_solutions() };
    output::document(args.out.as_deref(), &repop_web::html(&item))
}
