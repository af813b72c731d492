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
use super::{Node, Tiles};
use crate::puzzle::Playout;
use crate::search::Search;
use cooling::Cooling;

const HEATS: usize = 4;
/// The share of a tournament's budget that goes to its heats.
const IN_HEATS: f64 = 0.75;
/// With less [`Cooling::plenty`] than this, one cooling does as well as a tournament.
const LEAST_FOR_HEATS: f32 = 80.0;
/// A final skips the hottest rounds, which would undo what the heats found.
const FINAL_FROM_ROUND: usize = 10;
/// One chain in this many starts from the best game so far.
const ONE_KNOWN_IN: usize = 4;

/// The best line that one cooling finds from `root`, which must have a move, until `until`, a share of
/// the budget, is gone. Some chains start from the `known` game, if there is one, and the rest from random ones.
pub(super) fn once<M: Mask>(
    tiles: &Tiles<M>,
    root: &Node<M>,
    known: &[Spot],
    search: &mut Search,
    until: f64,
) -> Option<Playout<Spot>> {
    let game = |index| if index % ONE_KNOWN_IN == 0 { known } else { &[] };
    Cooling::new(tiles, root, search, until).run(0, &game, search)
}

/// As [`once`], but by heats and a final if the budget is large and large groups pay.
pub(super) fn tournament<M: Mask>(
    tiles: &Tiles<M>,
    root: &Node<M>,
    known: &[Spot],
    search: &mut Search,
    until: f64,
) -> Option<Playout<Spot>> {
    let whole = Cooling::new(tiles, root, search, until);
    if whole.plenty < LEAST_FOR_HEATS || !tiles.stakes.rewards_large_groups() {
        return once(tiles, root, known, search, until);
    }
    let (start, mut winners) = (search.meter.used(), Vec::new());
    let is_over = |winners: &[Playout<Spot>], search: &Search| {
        search.meter.is_spent() || winners.iter().any(|line| whole.is_unbeatable(line))
    };
    for heat in 1..=HEATS {
        let end = start + (until - start) * IN_HEATS * heat as f64 / HEATS as f64;
        // In every heat, the known game would leave the final nothing different to cross it with.
        winners.extend(tournament(tiles, root, if heat == 1 { known } else { &[] }, search, end));
        if is_over(&winners, search) {
            break;
        }
    }
    if !is_over(&winners, search) {
        let game = |index: usize| &winners[index % winners.len()].moves[..];
        winners.extend(Cooling::new(tiles, root, search, until).run(
            FINAL_FROM_ROUND,
            &game,
            search,
        ));
    }
    winners.into_iter().max_by_key(|line| line.value)
}
