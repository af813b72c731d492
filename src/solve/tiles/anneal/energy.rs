//! What annealing climbs, and how hot it runs.
//!
//! The score itself is too steep to climb: every game that fails to clear would be a cliff. So the
//! bonus is cut down, and each piece that stands in the way of it costs a little. All of this is
//! measured in what the last tile adds to the largest pop, so that it suits any size and scoring.

use crate::solve::tiles::legend::Kinds;
use crate::solve::tiles::mask::Mask;
use crate::solve::tiles::{Node, Tiles};

const HOTTEST: f32 = 0.8;
const COLDEST: f32 = 0.2;
const CLEARING: f32 = 2.0;
const PIECE_LEFT: f32 = 0.15;
/// The least that the unit may be, in points, for where large groups pay little or nothing.
const SMALLEST_UNIT: f32 = 20.0;

/// How a game ends.
#[derive(Clone, Copy)]
pub(super) struct Ending {
    /// What the whole game is worth under the goal.
    pub value: i64,
    pub energy: i64,
}

pub(super) struct Energy {
    unit: f32,
    clearing: i64,
    piece_left: i64,
}

impl Energy {
    pub fn new<M: Mask>(tiles: &Tiles<M>, root: &Node<M>) -> Self {
        let most = usize::from(root.tally.colours.into_iter().max().unwrap_or(0));
        let last_tile = tiles.stakes.gain(most, 0) - tiles.stakes.gain(most.saturating_sub(1), 0);
        let unit = (last_tile as f32).max(SMALLEST_UNIT);
        Self { unit, clearing: (CLEARING * unit) as i64, piece_left: (PIECE_LEFT * unit) as i64 }
    }

    /// `progress` goes from 0 to 1.
    pub fn temperature(&self, progress: f32) -> f32 {
        self.unit * HOTTEST * libm::powf(COLDEST / HOTTEST, progress)
    }

    /// For a game that has ended on `kinds`, after this many `pops` and with these points.
    #[inline(always)]
    pub fn ending<M: Mask>(
        &self,
        tiles: &Tiles<M>,
        kinds: &Kinds<M>,
        pops: u16,
        earned: i64,
    ) -> Ending {
        let tally = tiles.tally(kinds, pops);
        let value = earned + tiles.stakes.ending(&tally);
        let energy = match tiles.stakes.wanted(&tally) {
            0 => value - tiles.stakes.clear_bonus() + self.clearing,
            wanted => {
                value - self.piece_left * (i64::from(wanted) + i64::from(tiles.under_gems(kinds)))
            }
        };
        Ending { value, energy }
    }
}
