//! The boards that are made when a game starts, each with stars from the solver.

use std::error::Error;

use crate::daily::Daily;
use crate::design::generate::{Request, generate};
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
            Self::Classic => generate(&Request::rectangle(Game::Bubble, 17, 9, 6, seed)?, stop)?,
            Self::Duel => generate(&Request::rectangle(Game::SameGame, 10, 10, 4, seed)?, stop)?,
            Self::Like(level) => generate(
                &Request::rectangle(level.game(), level.width(), level.rows().len(), 4, seed)?,
                stop,
            )?,
            Self::Given(level) => level,
        };
        Ok(level)
    }
}
