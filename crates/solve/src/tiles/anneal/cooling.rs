//! Several chains, each a whole game, cool together.
//!
//! After each round the worst are dropped, or replaced by copies of the best, so the best get ever
//! more of the work. Within a round they see each other only as they were at its start, so the number
//! of threads changes nothing but the time. Powers and logarithms come from `libm`, since the
//! platform's own differ between machines.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::chain::{Chain, Walk};
use super::energy::Energy;
use crate::budget::Work;
use crate::puzzle::{Playout, Puzzle};
use crate::search::{HAS_THREADS, Search};
use crate::tiles::mask::{Mask, Spot};
use crate::tiles::{Node, Tiles};

const ROUNDS: usize = 40;
/// The chains that are replaced after a round, in percent.
const REPLACED: usize = 15;
/// One cooling takes no more work than this, about ten minutes', so that any budget sees one end.
const LONGEST: Work = 6_000_000_000;
/// Which colour each chain saves, in turn: 0 is the commonest.
const SAVED: [usize; 8] = [0, 1, 0, 1, 0, 2, 0, 1];
/// A colour that is more tiles than this behind the commonest is not worth saving.
const FURTHEST_BEHIND: u16 = 5;

pub(in crate::tiles) struct Cooling<'a, M> {
    pub tiles: &'a Tiles<M>,
    /// Where every game starts. It has a move.
    pub root: &'a Node<M>,
    /// It ends when this share of the budget is gone.
    pub until: f64,
    /// The nodes that it can pay for, over twice the square of the tiles: a longer game needs more.
    pub plenty: f32,
}

impl<'a, M: Mask> Cooling<'a, M> {
    pub fn new(tiles: &'a Tiles<M>, root: &'a Node<M>, search: &Search, until: f64) -> Self {
        let work = search.meter.worth(until - search.meter.used(), search.thread_count());
        let count = f32::from(root.tally.colours.iter().sum::<u16>());
        let plenty = (work.min(LONGEST) / tiles.cost()) as f32 / (2.0 * count * count);
        Self { tiles, root, until, plenty }
    }

    pub fn is_unbeatable(&self, line: &Playout<Spot>) -> bool {
        line.value >= self.root.earned + self.tiles.stakes.most_to_gain(&self.root.tally)
    }

    /// The best game met from round `first` on. Each chain starts from the `game` for its index, or
    /// from a random one if that is empty.
    pub fn run<'g>(
        &self,
        first: usize,
        game: &dyn Fn(usize) -> &'g [Spot],
        search: &mut Search,
    ) -> Option<Playout<Spot>> {
        let (&Self { tiles, root, until, .. }, start) = (self, search.meter.used());
        let (saved, mut chains) = (colours_to_save(tiles, root), Vec::new());
        for index in 0..self.chains(first) {
            chains.push(Chain::new(saved[index % saved.len()], search.fresh_seed()));
            if !game(index).is_empty() {
                chains[index].follow(tiles, root, game(index));
            }
        }
        let deadline = search.meter.deadline().clone();

        let mut best: Option<Playout<Spot>> = None;
        for round in first..ROUNDS {
            chains.truncate(self.chains(round));
            let end =
                start + (until - start) * (round + 1 - first) as f64 / (ROUNDS - first) as f64;
            let share =
                search.meter.work_until(end).min(LONGEST / ROUNDS as Work) / chains.len() as Work;
            let energy = Energy::new(tiles, root, progress(round));
            let record = best.as_ref().map_or(i64::MIN, |line| line.value);
            let mates: Vec<_> = chains.iter().filter_map(Chain::as_mate).collect();
            let walk = |chain: &mut Chain| {
                if deadline.has_passed() {
                    return (0, None);
                }
                Walk::new(tiles, root, &energy, chain, &mates, record).run(share, &deadline)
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
            search.report(best.as_ref().map(|best| best.value));
            if best.as_ref().is_some_and(|best| self.is_unbeatable(best)) || search.meter.is_spent()
            {
                break;
            }
            chains.sort_by_key(|chain| Reverse(chain.energy()));
            replace_the_worst(&mut chains);
        }
        best
    }

    /// More work is better spent partly on more chains.
    fn chains(&self, round: usize) -> usize {
        let usual = libm::powf(self.plenty, 0.6);
        let (first, last) = ((4.0 * usual).clamp(2.0, 1024.0), (usual / 4.0).clamp(1.0, 128.0));
        (first * libm::powf(last / first, progress(round))).round() as usize
    }
}

/// From 0 to 1.
fn progress(round: usize) -> f32 {
    round as f32 / (ROUNDS - 1) as f32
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
