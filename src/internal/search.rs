//! The solver and the generator, for their benchmarks.

use std::error::Error;
use std::path::Path;
use std::time::Duration;

use crate::design::generate::{Demand, Recipe, generate};
use crate::event::Event;
use crate::game::State;
use crate::level::{Game, Level};
use crate::solve::opponent::{Strength, choose};
use crate::solve::review::review;
use crate::solve::{self, Budget, Clearing, Engine, Solver, Stop};
use crate::{files, formats};

/// The level that `repop generate` makes.
pub fn random_level(
    game: Game,
    (width, height): (usize, usize),
    colours: usize,
    seed: u64,
    clearable: bool,
) -> Result<Level, Box<dyn Error>> {
    let demand = if clearable { Demand::Clearable } else { Demand::Playable };
    let recipe = Recipe { demand, ..Recipe::rectangle(game, width, height, colours, seed)? };
    Ok(generate(&recipe, &Stop::default())?)
}

/// The first level in a file of any format.
pub fn read_level(path: &Path) -> Option<Level> {
    let item = formats::read(&files::read(path).ok()?).into_iter().next()?.ok()?;
    item.levels().first().cloned()
}

/// `solver`, kept from the processor's vector instructions.
pub fn portable(solver: Solver) -> Solver {
    solver.using(Engine::Portable)
}

/// `solver`, kept from packed boards.
pub fn plain(solver: Solver) -> Solver {
    solver.using(Engine::Plain)
}

/// `solver`, with other random numbers.
pub fn seeded(solver: Solver, seed: u64) -> Solver {
    solver.seeded(seed)
}

/// Whether the editor's check finds that a level can be cleared, or that it cannot, if it finds either.
pub fn is_clearable(state: &State, budget: Budget, stop: &Stop) -> Option<bool> {
    match solve::clear(state, budget, stop) {
        Clearing::Line(_) => Some(true),
        Clearing::Impossible(_) => Some(false),
        Clearing::Unknown => None,
    }
}

/// The best score that a review finds from each position of a game.
pub fn reviewed(start: &State, events: &[Event], time: Duration, stop: &Stop) -> Vec<i64> {
    review(start, events, time, stop, |_, _| {}).iter().map(|outlook| outlook.best).collect()
}

/// The move of the computer, playing Hard or else Normal.
pub fn opponent_move(state: &State, hard: bool, seed: u64) -> Option<Event> {
    choose(state, if hard { Strength::Hard } else { Strength::Normal }, seed, &Stop::default())
}

/// Whether `repop analyse` searches all of `level` in this time.
pub fn is_analysed_within(level: &Level, time: std::time::Duration) -> bool {
    crate::analyse::analyse(level, time, &Stop::default(), |_| {}).complete
}

/// The move of the computer playing Hard, which may be stopped.
pub fn opponent_move_until(state: &State, stop: &Stop) -> Option<Event> {
    choose(state, Strength::Hard, 0, stop)
}
