//! Simulated annealing on the list of moves.
//!
//! Chains that cool together soon share one plan, and more work only polishes it. So a large budget
//! goes to a tournament: separate heats, each of which may be a tournament itself, and a final in
//! which their winners are warmed again and crossed.

mod chain;
mod cooling;
mod cross;
mod energy;
mod repair;
mod tagged;

use super::mask::{Mask, Spot};
use crate::puzzle::Playout;
use crate::search::Search;
pub(super) use cooling::Cooling;

const HEATS: usize = 4;
/// The share of a tournament's budget that goes to its heats.
const IN_HEATS: f64 = 0.75;
/// With less [`Cooling::plenty`] than this, one cooling does as well as a tournament.
const LEAST_FOR_HEATS: f32 = 80.0;
/// A final skips the hottest rounds, which would undo what the heats found.
const FINAL_FROM_ROUND: usize = 10;
/// One chain in this many starts from the best game so far.
const ONE_KNOWN_IN: usize = 4;

impl<M: Mask> Cooling<'_, M> {
    /// The best line that it finds alone. Some chains start from the `known` game, if there is one,
    /// and the rest from random ones.
    pub fn once(&self, known: &[Spot], search: &mut Search) -> Option<Playout<Spot>> {
        self.run(0, &|index| if index % ONE_KNOWN_IN == 0 { known } else { &[] }, search)
    }

    /// As [`Self::once`], but by heats and a final if the budget is large and large groups pay.
    pub fn tournament(&self, known: &[Spot], search: &mut Search) -> Option<Playout<Spot>> {
        let &Self { tiles, root, until, plenty } = self;
        if plenty < LEAST_FOR_HEATS || !tiles.stakes.rewards_large_groups() {
            return self.once(known, search);
        }
        let (start, mut winners) = (search.meter.used(), Vec::new());
        let is_over = |winners: &[Playout<Spot>], search: &Search| {
            search.meter.is_spent() || winners.iter().any(|line| self.is_unbeatable(line))
        };
        for heat in 1..=HEATS {
            let end = start + (until - start) * IN_HEATS * heat as f64 / HEATS as f64;
            // In every heat, the known game would leave the final nothing different to cross it with.
            let known = if heat == 1 { known } else { &[] };
            winners.extend(Self::new(tiles, root, search, end).tournament(known, search));
            if is_over(&winners, search) {
                break;
            }
        }
        if !is_over(&winners, search) {
            let game = |index: usize| &winners[index % winners.len()].moves[..];
            let last = Self::new(tiles, root, search, until);
            winners.extend(last.run(FINAL_FROM_ROUND, &game, search));
        }
        winners.into_iter().max_by_key(|line| line.value)
    }
}
