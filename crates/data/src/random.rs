//! The boards that are made when a game starts, each with stars from the solver.

use std::error::Error;

use repop_core::daily::Daily;
use repop_core::level::{Game, Level};
use repop_solve::Stop;
use repop_solve::analyse::{self, STARS_EFFORT};
use repop_solve::generate::{Recipe, classic, generate};

use crate::design::Fill;
use crate::library::Catalogue;

/// A board to make for a new game.
#[derive(Clone, Debug)]
pub enum NewBoard {
    /// The board of one day, which is the same for everyone.
    Daily(Daily),
    /// A random board of the classic Bubble Shooter.
    Classic,
    /// A random board that is small enough for a short two-player game.
    Duel,
    /// New colours on this level's shape and rules.
    Like(Level),
    /// A board that the user has already generated.
    Given(Level),
}

impl NewBoard {
    /// A day's board with its stars, if the user has played it, which spares making it again.
    pub fn made_before(&self, known: &Catalogue) -> Option<Level> {
        let &Self::Daily(daily) = self else { return None };
        let begun = known.games.iter().filter(|game| !game.item.is_borrowed);
        let finished = known.best_daily(daily).map(|best| &best.level);
        let mut levels = begun.map(|game| &game.item.level).chain(finished);
        let id = daily.level().id();
        levels.find(|level| level.id() == id && level.stars().is_some()).cloned()
    }

    /// Makes the level. For one player, the solver also sets its stars, which takes a moment.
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
        // A search that was cut short has no stars, and the stored game would lose its own.
        if stop.is_stopped() {
            return Err("it was cancelled".into());
        }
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

    #[test]
    fn a_board_whose_stars_were_cancelled_is_not_given() {
        let (stop, level) = (Stop::default(), Level::new(Game::SameGame, &["RRGG"]).unwrap());
        stop.stop();
        assert!(NewBoard::Given(level).make(1, &stop).is_err());
    }
}
