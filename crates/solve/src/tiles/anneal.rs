//! Simulated annealing on the list of moves.
//!
//! Several chains, each a whole game, cool together. After each round the worst are dropped, or
//! replaced by copies of the best, so the best get ever more of the work. Within a round they share
//! nothing, so the number of threads changes nothing but the time.
//! Powers and logarithms come from `libm`, since the platform's own differ between machines.

mod chain;
mod energy;
mod repair;
mod tagged;

use std::cmp::Reverse;

use rayon::prelude::*;

use super::mask::{Mask, Spot};
use super::{Node, Tiles};
use crate::budget::Work;
use crate::puzzle::{Playout, Puzzle};
use crate::search::{HAS_THREADS, Search};
use chain::{Chain, Walk};
use energy::Energy;

const ROUNDS: usize = 40;
/// The chains that are replaced after a round, in percent.
const REPLACED: usize = 15;
/// One cooling takes no more work than this, about ten minutes', so that any budget sees one end.
const LONGEST: Work = 6_000_000_000;
/// One chain in this many starts from the best game so far.
const ONE_KNOWN_IN: usize = 4;
/// Which colour each chain saves, in turn: 0 is the commonest.
const SAVED: [usize; 8] = [0, 1, 0, 1, 0, 2, 0, 1];
/// A colour that is more tiles than this behind the commonest is not worth saving.
const FURTHEST_BEHIND: u16 = 5;

/// The best line found from `root`, which must have a move, until `until`, a share of the budget,
/// is gone. Some chains start from the `known` game, if there is one, and the rest from random ones.
pub(super) fn run<M: Mask>(
    tiles: &Tiles<M>,
    root: &Node<M>,
    known: &[Spot],
    search: &mut Search,
    until: f64,
) -> Option<Playout<Spot>> {
    let (start, threads) = (search.meter.used(), search.thread_count());
    let work = search.meter.worth(until - start, threads).min(LONGEST);
    let (field, saved) = (Field::new(work / tiles.cost(), root), colours_to_save(tiles, root));
    let mut chains: Vec<Chain> = (0..field.chains(0.0))
        .map(|index| Chain::new(saved[index % saved.len()], search.fresh_seed()))
        .collect();
    for chain in chains.iter_mut().step_by(ONE_KNOWN_IN).filter(|_| !known.is_empty()) {
        chain.follow(tiles, root, known);
    }
    let ceiling = root.earned + tiles.stakes.most_to_gain(&root.tally);
    let deadline = search.meter.deadline().clone();

    let mut best: Option<Playout<Spot>> = None;
    for round in 0..ROUNDS {
        let progress = round as f32 / (ROUNDS - 1) as f32;
        chains.truncate(field.chains(progress));
        let end = start + (until - start) * (round + 1) as f64 / ROUNDS as f64;
        let share =
            search.meter.work_until(end).min(LONGEST / ROUNDS as Work) / chains.len() as Work;
        let energy = Energy::new(tiles, root, progress);
        let record = best.as_ref().map_or(i64::MIN, |line| line.value);
        let walk = |chain: &mut Chain| {
            if deadline.has_passed() {
                return (0, None);
            }
            Walk::new(tiles, root, &energy, chain, record).run(share, &deadline)
        };
        let walks: Vec<(Work, Option<Playout<Spot>>)> =
            match search.pool.as_ref().filter(|_| HAS_THREADS) {
                Some(pool) => {
                    pool.install(|| chains.par_iter_mut().with_max_len(1).map(walk).collect())
                }
                None => chains.iter_mut().map(walk).collect(),
            };
        for (work, line) in walks {
            search.meter.spend(work);
            if line.as_ref().map(|line| line.value) > best.as_ref().map(|best| best.value) {
                best = line;
            }
        }
        let value = best.as_ref().map(|best| best.value);
        search.report(value);
        if value >= Some(ceiling) || search.meter.is_spent() {
            break;
        }
        chains.sort_by_key(|chain| Reverse(chain.energy()));
        replace_the_worst(&mut chains);
    }
    best
}

/// How many chains there are at first, and at last.
struct Field {
    first: f32,
    last: f32,
}

impl Field {
    /// More work is better spent partly on more chains, and a longer game needs more of it for each.
    fn new<M>(work: Work, root: &Node<M>) -> Self {
        let tiles = f32::from(root.tally.colours.iter().sum::<u16>());
        let usual = libm::powf(work as f32 / (2.0 * tiles * tiles), 0.6);
        Self { first: (4.0 * usual).clamp(2.0, 1024.0), last: (usual / 4.0).clamp(1.0, 128.0) }
    }

    /// `progress` goes from 0 to 1.
    fn chains(&self, progress: f32) -> usize {
        (self.first * libm::powf(self.last / self.first, progress)).round() as usize
    }
}

fn colours_to_save<M: Mask>(tiles: &Tiles<M>, root: &Node<M>) -> [Option<usize>; SAVED.len()] {
    let counts = root.tally.colours;
    let mut colours: Vec<usize> = (0..tiles.legend.colours).collect();
    colours.sort_by_key(|&colour| Reverse(counts[colour]));
    let commonest = colours[0];
    colours.retain(|&colour| counts[commonest] - counts[colour] <= FURTHEST_BEHIND);
    let saves = tiles.stakes.rewards_large_groups();
    SAVED.map(|place| saves.then(|| colours.get(place).copied().unwrap_or(commonest)))
}

/// With fewer than seven chains, none is replaced, to keep what variety they have.
fn replace_the_worst(chains: &mut [Chain]) {
    let count = chains.len() * REPLACED / 100;
    let (better, worst) = chains.split_at_mut(chains.len() - count);
    for (worst, best) in worst.iter_mut().zip(better) {
        worst.copy(best);
    }
}
