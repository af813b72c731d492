//! Spends a budget: on narrow beams for an early answer, and then on a plan that suits the game.

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::beam::{Beam, Terms};
use super::budget::{Meter, Stop, Work};
use super::puzzle::{Line, Method, Prospect, Puzzle, Stage, Task, mix};
use crate::event::Event;

/// Each of the narrow beams does this many times the work of the one before.
const GROWTH: Work = 4;
/// The narrow beams end before they take this share of the budget.
const WARM_UP: f64 = 0.02;
/// Playouts soon do better, and a search that is stopped early should have had some.
const WARM_UP_BEFORE_PLAYOUTS: Work = 300_000;
const FEWEST_LANES: usize = 2;
/// Limits on a layer, and on the links kept from all layers, that hold a search well under 1 GB.
const LAYER_BYTES: usize = 96 << 20;
const LAYER_CHILDREN: Work = 3_000_000;
const TRAIL_LINKS: usize = 16_000_000;

/// How a search stands.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Progress {
    /// The share of the budget that is gone, from 0 to 1.
    pub used: f64,
    /// The value of the best line so far.
    pub best: i64,
}

/// The means for one search.
pub(super) struct Search<'a> {
    pub meter: Meter,
    pub pool: Option<ThreadPool>,
    listener: Option<&'a mut dyn FnMut(Progress)>,
    best: Option<i64>,
    seeds: u64,
}

impl<'a> Search<'a> {
    pub fn new(meter: Meter) -> Self {
        Self { meter, pool: None, listener: None, best: None, seeds: 0 }
    }

    /// If the system has no threads to give, the caller's does the work.
    pub fn threads(self, threads: usize) -> Self {
        let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build());
        Self { pool: pool.and_then(Result::ok), ..self }
    }

    pub fn reporting(self, listener: &'a mut dyn FnMut(Progress)) -> Self {
        Self { listener: Some(listener), ..self }
    }

    /// How many separate searches to keep going to the end. A result that must not depend on the
    /// threads cannot ask how many there are.
    pub fn lanes(&self) -> usize {
        if self.meter.is_timed() { self.thread_count().max(FEWEST_LANES) } else { FEWEST_LANES }
    }

    pub fn thread_count(&self) -> usize {
        self.pool.as_ref().map_or(1, ThreadPool::current_num_threads)
    }

    pub fn fresh_seed(&mut self) -> u64 {
        self.seeds += 1;
        mix(0, [self.seeds, 0])
    }

    /// Tells the listener how things stand, now that a line of this value may have been found.
    pub fn report(&mut self, value: Option<i64>) {
        self.best = self.best.max(value);
        if let (Some(listener), Some(best)) = (&mut self.listener, self.best) {
            listener(Progress { used: self.meter.used(), best });
        }
    }
}

impl Task for Search<'_> {
    /// The best line, and whether it is proven best.
    type Output = (Vec<Event>, bool);

    fn run(self, puzzle: &impl Puzzle) -> Self::Output {
        let (Prospect::Over(ceiling) | Prospect::Open { ceiling, .. }) =
            puzzle.prospect(&puzzle.root());
        let best = Line { moves: Vec::new(), value: i64::MIN };
        let mut run = Run { search: self, puzzle, best, ceiling };
        run.warm_up();
        for &stage in puzzle.plan().iter().cycle() {
            if run.is_done() {
                break;
            }
            run.stage(stage);
        }
        let events = run.best.moves.iter().flat_map(|&step| puzzle.events(step));
        (events.collect(), run.is_proven())
    }
}

struct Run<'a, 'r, P: Puzzle> {
    search: Search<'r>,
    puzzle: &'a P,
    best: Line<P::Move>,
    /// No line is worth more.
    ceiling: i64,
}

impl<P: Puzzle> Run<'_, '_, P> {
    fn is_proven(&self) -> bool {
        self.best.value >= self.ceiling
    }

    fn is_done(&self) -> bool {
        self.is_proven() || self.search.meter.is_spent()
    }

    fn largest_quota(&self) -> Work {
        LAYER_CHILDREN * self.puzzle.cost()
    }

    fn warm_up(&mut self) {
        let learns = self.puzzle.plan().iter().any(|stage| stage.method == Method::Playouts);
        let longest = if learns { WARM_UP_BEFORE_PLAYOUTS } else { Work::MAX };
        let mut quota = self.puzzle.cost();
        loop {
            self.beam(&[], quota, 1.0);
            quota *= GROWTH;
            let next = quota * self.best.moves.len() as Work;
            let fits = next < self.search.meter.work_until(WARM_UP).min(longest);
            if self.is_done() || !fits || quota > self.largest_quota() {
                break;
            }
        }
    }

    fn stage(&mut self, Stage { method, kept, share }: Stage) {
        let used = self.search.meter.used();
        let deadline = used + share * (1.0 - used);
        let opening = self.best.moves[..(kept * self.best.moves.len() as f64) as usize].to_vec();
        match method {
            Method::Beam => self.beam(&opening, self.largest_quota(), deadline),
            Method::Playouts => {
                let line = self.puzzle.playouts(&self.after(&opening), &mut self.search, deadline);
                self.consider(&opening, line);
            }
        }
    }

    /// Runs one beam from after `opening`. It narrows as it must to end when `deadline`, a share of
    /// the budget, is gone.
    fn beam(&mut self, opening: &[P::Move], quota: Work, deadline: f64) {
        let mut beam = Beam::new(self.puzzle, self.after(opening));
        let expected = self.best.moves.len() - opening.len();
        // There must be a line to return, so the first beam cannot be stopped.
        let is_first = self.best.moves.is_empty();
        let stop = if is_first { Stop::default() } else { self.search.meter.stop().clone() };

        let mut depth = 0;
        while !beam.is_over() && !self.is_proven() && (is_first || !self.search.meter.is_spent()) {
            // Lines may run longer than the best so far, so some work is always held back.
            let layers_left = expected.saturating_sub(depth) + 4;
            let (work, line) = beam.advance(Terms {
                quota: quota.min(self.search.meter.work_until(deadline) / layers_left as Work),
                widest: (LAYER_BYTES / self.puzzle.node_bytes())
                    .min(TRAIL_LINKS / (depth + layers_left))
                    .max(1),
                floor: self.best.value,
                seed: self.search.fresh_seed(),
                pool: self.search.pool.as_ref(),
                stop: &stop,
            });
            self.search.meter.spend(work);
            self.consider(opening, line);
            depth += 1;
        }
        if opening.is_empty() && beam.is_over() && beam.is_complete() {
            self.ceiling = self.best.value;
        }
    }

    fn after(&self, moves: &[P::Move]) -> P::Node {
        moves.iter().fold(self.puzzle.root(), |node, &step| self.puzzle.play(&node, step))
    }

    fn consider(&mut self, opening: &[P::Move], rest: Option<Line<P::Move>>) {
        let better = rest.filter(|rest| rest.value > self.best.value);
        self.search.report(better.as_ref().map(|line| line.value));
        if let Some(Line { moves, value }) = better {
            self.best = Line { moves: [opening, &moves].concat(), value };
        }
    }
}
