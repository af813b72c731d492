//! What the user last asked of the generator, to offer again.

use serde::{Deserialize, Serialize};

use super::{Demand, USUAL_COLOURS, usual_size};
use crate::level::Game;
use crate::play::Seating;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Choices {
    /// Of a random game, as are `size` and `seating`. In the editor, the level decides.
    pub game: Game,
    pub size: (usize, usize),
    pub seating: Seating,
    pub colours: usize,
    pub demand: Demand,
}

impl Default for Choices {
    fn default() -> Self {
        let game = Game::SameGame;
        Self {
            game,
            size: usual_size(game),
            seating: Seating::Solo,
            colours: USUAL_COLOURS,
            demand: Demand::Clearable,
        }
    }
}
