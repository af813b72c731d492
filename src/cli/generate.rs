//! `repop generate`: makes a random level, or a pack of them.

use std::path::PathBuf;

use clap::value_parser;
use rayon::prelude::*;

use super::values::{GameName, size};
use super::{Failure, output};
use crate::design::generate::{GenerateError, Request, USUAL_COLOURS, generate, usual_size};
use crate::level::{About, Game, Level, MAX_LEVELS, Pack};
use crate::solve::Stop;
use crate::text::counted;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The game
    #[arg(value_enum)]
    game: GameName,
    /// The columns and the rows [default: 15x15, or 8x6 for bubbles]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<(usize, usize)>,
    /// How many colours to draw from, 1 to 9
    #[arg(long, visible_alias = "colors", value_name = "N", default_value_t = USUAL_COLOURS)]
    colours: usize,
    /// The same seed gives the same level [default: a random one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Make sure that the level can be cleared, and include the solution
    #[arg(long)]
    clearable: bool,
    /// Make a pack of N levels, from the seed and those that follow it
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_LEVELS as u64))]
    count: Option<u64>,
    /// Write the level or the pack here [default: standard output]
    #[arg(short, long)]
    out: Option<PathBuf>,
}

pub(super) fn run(args: Args) -> Result<(), Failure> {
    let game = Game::from(args.game);
    let (width, height) = args.size.unwrap_or(usual_size(game));
    let seed = args.seed.unwrap_or_else(|| fastrand::u32(..).into());
    let count = args.count.unwrap_or(1);

    let bar = output::progress(count as usize, "levels");
    let level = |index: u64| {
        let request =
            Request::rectangle(game, width, height, args.colours, seed.wrapping_add(index))?;
        generate(&Request { clearable: args.clearable, ..request }, &Stop::default())
            .inspect(|_| bar.inc(1))
    };
    let levels: Result<Vec<Level>, GenerateError> = (0..count).into_par_iter().map(level).collect();
    bar.finish_and_clear();
    let levels = levels.map_err(Failure::unable)?;

    let text = match args.count {
        None => levels[0].to_json(),
        Some(_) => {
            let about = About::titled(format!("Random {width}×{height}, from seed {seed}"));
            Pack::new(about, levels).map_err(Failure::unable)?.to_json()
        }
    };
    output::document(args.out.as_deref(), &text)?;
    output::note(format!("Generated {} from seed {seed}", counted(count as usize, "level")));
    Ok(())
}
