//! The boards that are made when a game starts, each with stars from the solver.

use std::error::Error;

use repop_core::daily::Daily;
use repop_core::level::{Game, Level};
use repop_solve::generate::{Recipe, classic, generate};
use repop_solve::{Budget, Stop, analyse};

use crate::design::Fill;

/// Fixed work, so that a day's stars are the same for everyone with this release.
const STARS_EFFORT: Budget = Budget::Effort(2);

#[derive(Clone, Debug)]
pub enum NewBoard {
    Daily(Daily),
    Classic,
    /// Small enough for a short game of two.
    Duel,
    /// New colours on this level's shape and rules.
    Like(Level),
    /// One that the user has generated.
    Given(Level),
}

impl NewBoard {
    pub fn make(self, players: usize, stop: &Stop) -> Result<Level, Box<dyn Error>> {
        let seed = fastrand::u64(..1_000_000);
        let level = match self {
            Self::Daily(daily) => daily.level(),
            Self::Classic => classic(seed),
            Self::Duel => generate(&Recipe::rectangle(Game::SameGame, 10, 10, 4, seed)?, stop)?,
            Self::Like(level) => generate(&Fill::Shape.recipe(&level, seed), stop)?,
            Self::Given(level) => level,
        };
        let stars = (players == 1).then(|| analyse::stars(&level, STARS_EFFORT, stop)).flatten();
        Ok(level.with_stars(stars)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_board_keeps_its_shape_and_has_stars_for_one_player_alone() {
        let level = Level::new(Game::SameGame, &["RGRG", "GRGR", "#RG#"]).unwrap();
        let [alone, paired] = [1, 2]
            .map(|players| NewBoard::Like(level.clone()).make(players, &Stop::default()).unwrap());
        assert_eq!(alone.rows()[2].replace(['R', 'G'], "?"), "#??#");
        assert_eq!((alone.stars().is_some(), paired.stars()), (true, None));
    }
}
