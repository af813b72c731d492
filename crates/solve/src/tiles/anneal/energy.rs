//! The value that annealing raises, and its temperature.
//!
//! The score itself is too steep to climb: every game that fails to clear would be a cliff. So the
//! bonus is cut down, and each piece that stands in the way of it costs a little. Both start small,
//! since an ending is easier to mend late than a great pop is. All of this is measured in what the
//! last tile adds to the largest pop, so that it suits any size and scoring.

use crate::tiles::legend::Kinds;
use crate::tiles::mask::Mask;
use crate::tiles::{Node, Tiles};

/// Each of these pairs gives a value for the first round and one for the last.
const TEMPERATURE: [f32; 2] = [0.65, 0.15];
const CLEARING: [f32; 2] = [0.4, 2.0];
const PIECE_LEFT: [f32; 2] = [0.03, 0.55];
/// A second large pop pays little until it is very large. So that it gets there, each tile of it
/// counts this much more at first, and nothing more once [`FAVOURED_UNTIL`] of the rounds are over.
const FAVOUR: f32 = 0.2;
const FAVOURED_UNTIL: f32 = 0.9;
/// Where there is no great pop to build first, the ending counts the same throughout.
const PLAIN_TEMPERATURE: [f32; 2] = [0.8, 0.2];
const STEADY_CLEARING: f32 = 2.0;
const STEADY_PIECE_LEFT: f32 = 0.15;
/// How much the moves after the great pop can be expected to make up.
const RECOVERY: f32 = 0.7;
/// The least that the unit may be, in points, for where large groups pay little or nothing.
const SMALLEST_UNIT: f32 = 20.0;

/// How a game ends.
#[derive(Clone, Copy)]
pub(super) struct Ending {
    /// What the whole game is worth under the goal.
    pub value: i64,
    pub energy: i64,
}

/// The weights of one round, in points.
pub(super) struct Energy {
    pub temperature: f32,
    pub recovery: f32,
    /// For each tile that makes a pop large, unless it is of the saved colour.
    pub favour: f32,
    clearing: i64,
    piece_left: f32,
}

impl Energy {
    /// `progress` goes from 0 to 1.
    pub fn new<M: Mask>(tiles: &Tiles<M>, root: &Node<M>, progress: f32) -> Self {
        let (stakes, most) = (&tiles.stakes, root.tally.colours.into_iter().max().unwrap_or(0));
        let last_tile = stakes.gain(most.into(), 0) - stakes.gain(most.saturating_sub(1).into(), 0);
        let unit = (last_tile as f32).max(SMALLEST_UNIT);
        let rising = |[first, last]: [f32; 2]| first + progress * (last - first);
        let favour = FAVOUR * (1.0 - progress / FAVOURED_UNTIL).max(0.0);
        let ([hottest, coldest], clearing, piece_left, favour) =
            match stakes.rewards_large_groups() && !stakes.seeks_gems {
                true => (TEMPERATURE, rising(CLEARING), rising(PIECE_LEFT), favour),
                false => (PLAIN_TEMPERATURE, STEADY_CLEARING, STEADY_PIECE_LEFT, 0.0),
            };
        Self {
            temperature: unit * hottest * libm::powf(coldest / hottest, progress),
            recovery: unit * RECOVERY,
            favour: unit * favour,
            clearing: (unit * clearing) as i64,
            piece_left: unit * piece_left,
        }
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
                let pieces = u32::from(wanted) + tiles.under_gems(kinds);
                value - tiles.stakes.left_bonus(&tally) - (self.piece_left * pieces as f32) as i64
            }
        };
        Ending { value, energy }
    }
}
