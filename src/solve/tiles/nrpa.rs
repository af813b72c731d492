//! Nested rollout policy adaptation, as a race.
//!
//! A level of the search runs the level below it over and over, and each time leans its policy
//! towards the best game so far; the lowest level plays random games. Several such searches start
//! together, and the worse half drops out at intervals. They share nothing, so the number of
//! threads changes nothing but the time.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::playout::{Player, Playout};
use super::policy::Policy;
use super::{Mask, Node, Spot, Tiles};
use crate::solve::budget::{Meter, Work};
use crate::solve::puzzle::Line;
use crate::solve::search::Search;

/// The steps at the top level that a race aims for, for each runner that finishes.
const STEPS: Work = 200;
/// The most runners at the start, for each that finishes, and the steps that each must add.
const FIELD: Work = 4;
const FEWEST_STEPS: Work = 40;
/// The fewest playouts in a step, and the most repeats at one level.
const REPEATS: std::ops::RangeInclusive<Work> = 60..=300;
/// How often in a race the runners stop to be counted.
const LAPS: Work = 48;
const LONGEST_LAP: Work = 2_000_000;
/// A colour within this many tiles of the commonest is worth trying to save instead.
const CLOSE_SECOND: u16 = 3;

/// The best line found from `root` until `deadline`, a share of the budget, is gone.
pub(super) fn race<M: Mask>(
    tiles: &Tiles<M>,
    root: &Node<M>,
    search: &mut Search,
    deadline: f64,
) -> Option<Line<Spot>> {
    let (start, finishers) = (search.meter.used(), search.lanes());
    let work = search.meter.worth(deadline - start, search.thread_count());
    let mut trial = Playout::default();
    Player::new(tiles, root, None, 0).play(&Policy::uniform(), &mut trial);
    let playouts_a_lane = work / (trial.work() * M::COST) / finishers as Work;
    let nesting = Nesting::of((playouts_a_lane / STEPS).max(*REPEATS.start()));
    let field = (playouts_a_lane / nesting.playouts() / FEWEST_STEPS).clamp(1, FIELD) as usize;

    let ceiling = root.earned + tiles.most_to_gain(&root.heap);
    let saved = colours_to_save(tiles, root);
    let mut runners: Vec<Runner<M>> = (0..field * finishers)
        .map(|index| {
            let seed = search.fresh_seed();
            Runner::new(Player::new(tiles, root, saved[index % saved.len()], seed), nesting)
        })
        .collect();

    let heats = field.ilog2() + 1;
    for heat in 1..=heats {
        let end = start + (deadline - start) * f64::from(heat) / f64::from(heats);
        while search.meter.used() < end && best_value(&runners) < Some(ceiling) {
            let (meter, lap) =
                (&search.meter, (work / LAPS / runners.len() as Work).min(LONGEST_LAP));
            let run = |runner: &mut Runner<M>| runner.run(lap, &Limit { meter, deadline });
            let done: Work = match &search.pool {
                Some(pool) => pool.install(|| runners.par_iter_mut().map(run).sum()),
                None => runners.iter_mut().map(run).sum(),
            };
            search.meter.spend(done.max(1));
            search.report(best_value(&runners));
        }
        runners.sort_by_key(|runner| Reverse(runner.value()));
        runners.truncate(runners.len().div_ceil(2));
    }
    let best = runners.swap_remove(0).best?;
    Some(Line { moves: best.moves, value: best.value })
}

fn best_value<M: Mask>(runners: &[Runner<M>]) -> Option<i64> {
    runners.iter().filter_map(Runner::value).max()
}

/// What the runners save, in turn.
fn colours_to_save<M: Mask>(tiles: &Tiles<M>, root: &Node<M>) -> Vec<Option<usize>> {
    let counts = root.heap.counts;
    let mut colours: Vec<usize> = (0..tiles.field.colours).collect();
    colours.sort_by_key(|&colour| Reverse(counts[colour]));
    match colours[..] {
        [first, second, ..] if tiles.hoards() => {
            let is_close = counts[first] - counts[second] <= CLOSE_SECOND;
            vec![Some(first), Some(if is_close { second } else { first })]
        }
        _ => vec![None],
    }
}

/// The shape of one step at the top level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Nesting {
    levels: u32,
    repeats: Work,
}

impl Nesting {
    /// The fewest levels that make up about this many playouts.
    fn of(playouts: Work) -> Self {
        let repeats = |levels| (2..=*REPEATS.end()).find(|n| n.saturating_pow(levels) >= playouts);
        (1..4)
            .find_map(|levels| Some(Self { levels, repeats: repeats(levels)? }))
            .unwrap_or(Self { levels: 3, repeats: *REPEATS.end() })
    }

    fn playouts(self) -> Work {
        self.repeats.pow(self.levels)
    }
}

/// When to give up in the middle of a step.
struct Limit<'a> {
    meter: &'a Meter,
    deadline: f64,
}

impl Limit<'_> {
    fn is_reached(&self) -> bool {
        self.meter.used() >= self.deadline
    }
}

/// One search, whose top level goes on for as long as it is run.
struct Runner<'a, M> {
    climber: Climber<'a, M>,
    policy: Policy,
    /// One for each level below the top.
    inner: Vec<Policy>,
    best: Option<Playout>,
}

impl<'a, M: Mask> Runner<'a, M> {
    fn new(player: Player<'a, M>, Nesting { levels, repeats }: Nesting) -> Self {
        Self {
            climber: Climber { player, repeats, work: 0 },
            policy: Policy::uniform(),
            inner: (0..levels).map(|_| Policy::uniform()).collect(),
            best: None,
        }
    }

    fn value(&self) -> Option<i64> {
        self.best.as_ref().map(|best| best.value)
    }

    /// Takes at least one step, and more until `lap` is done. Returns the work.
    fn run(&mut self, lap: Work, limit: &Limit) -> Work {
        while self.climber.work <= lap && !limit.is_reached() {
            let found = self.climber.climb(&self.policy, &mut self.inner, limit);
            let kept = self.best.take().filter(|best| best.value > found.value);
            adapt::<M>(&mut self.policy, self.best.insert(kept.unwrap_or(found)));
        }
        std::mem::take(&mut self.climber.work)
    }
}

struct Climber<'a, M> {
    player: Player<'a, M>,
    repeats: Work,
    work: Work,
}

impl<M: Mask> Climber<'_, M> {
    /// The best game of a search that starts from `outer`, with a level for each of `policies`.
    fn climb(&mut self, outer: &Policy, policies: &mut [Policy], limit: &Limit) -> Playout {
        let (policy, inner) = policies.split_first_mut().expect("a step has a level");
        policy.copy_from(outer);
        let (mut best, mut latest) = (Playout::default(), Playout::default());
        for repeat in 0..self.repeats {
            if inner.is_empty() {
                self.player.play(policy, &mut latest);
                self.work += latest.work() * M::COST;
            } else {
                latest = self.climb(policy, inner, limit);
            }
            // The newer game wins a tie, which lets the search drift along a plateau.
            if repeat == 0 || latest.value >= best.value {
                std::mem::swap(&mut best, &mut latest);
            }
            if limit.is_reached() {
                break;
            }
            adapt::<M>(policy, &best);
        }
        best
    }
}

fn adapt<M: Mask>(policy: &mut Policy, game: &Playout) {
    M::accelerated(
        #[inline(always)]
        || policy.adapt(&game.offers),
    );
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_gains_a_level_when_it_grows_long() {
        let shapes = [60, 300, 301, 90_000, 1_000_000, Work::MAX].map(Nesting::of);
        let expected = [(1, 60), (1, 300), (2, 18), (2, 300), (3, 100), (3, 300)];
        assert_eq!(shapes.map(|shape| (shape.levels, shape.repeats)), expected);
    }
}
