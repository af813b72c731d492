//! The boards that are made when a game starts, each with stars from the solver.

use std::error::Error;

use crate::daily::Daily;
use crate::design::generate::{Fill, Recipe, classic, generate};
use crate::level::{Game, Level};
use crate::solve::Stop;

#[derive(Clone, Debug)]
pub(crate) enum Board {
    Daily(Daily),
    Classic,
    /// Small enough for a short game of two.
    Duel,
    /// New colours on this level's shape and rules.
    Like(Level),
    /// One that the user has generated.
    Given(Level),
}

impl Board {
    pub fn make(self, _players: usize, stop: &Stop) -> Result<Level, Box<dyn Error>> {
        let seed = fastrand::u64(..1_000_000);
        let level = match self {
            Self::Daily(daily) => daily.level(),
            Self::Classic => classic(seed),
            Self::Duel => generate(&Recipe::rectangle(Game::SameGame, 10, 10, 4, seed)?, stop)?,
            Self::Like(level) => generate(&Recipe::like(&level, Fill::Shape, seed), stop)?,
            Self::Given(level) => level,
        };
        Ok(level)
    }
}
