//! The solver and the generator, for their benchmarks.

use std::error::Error;
use std::path::Path;

use crate::design::generate::{Request, generate};
use crate::event::Event;
use crate::game::State;
use crate::level::{Game, Level};
use crate::solve::opponent::{Strength, choose};
use crate::solve::{Instructions, Solver, Stop};
use crate::{files, formats};

/// The level that `repop generate` makes.
pub fn random_level(
    game: Game,
    (width, height): (usize, usize),
    colours: usize,
    seed: u64,
    clearable: bool,
) -> Result<Level, Box<dyn Error>> {
    let request = Request { clearable, ..Request::rectangle(game, width, height, colours, seed)? };
    Ok(generate(&request, &Stop::default())?)
}

/// The first level in a file of any format.
pub fn read_level(path: &Path) -> Option<Level> {
    let item = formats::read(&files::read(path).ok()?).into_iter().next()?.ok()?;
    item.levels().first().cloned()
}

/// `solver`, kept from the processor's vector instructions.
pub fn portable(solver: Solver) -> Solver {
    solver.using(Instructions::Portable)
}

/// The move of the computer, playing Hard or else Normal.
pub fn opponent_move(state: &State, hard: bool, seed: u64) -> Option<Event> {
    choose(state, if hard { Strength::Hard } else { Strength::Normal }, seed, &Stop::default())
}
