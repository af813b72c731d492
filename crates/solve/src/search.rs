//! Spends a budget: on narrow beams for an early answer, and then on a plan that suits the game.

use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};
use repop_core::event::Event;
use repop_core::game::State;

use super::beam::{Beam, Limits};
use super::budget::{Meter, Work};
use super::puzzle::{
    self, BEAMS, Engine, Goal, Method, Playout, Prospect, Puzzle, Stage, Task, mix,
};

/// WebAssembly has none. Saying so lets the compiler leave the thread pool out of the web page.
pub(super) const HAS_THREADS: bool = !cfg!(target_family = "wasm");
/// Each of the narrow beams does this many times the work of the one before.
const GROWTH: Work = 4;
/// The narrow beams end before they take this share of the budget.
const WARM_UP: f64 = 0.02;
/// The most work for narrow beams before annealing, which soon does better than they do.
const WARM_UP_BEFORE_ANNEALING: Work = 300_000;
/// With less work than this, annealing tries too few changes to beat a beam.
const LEAST_FOR_ANNEALING: Work = 50_000;
/// The first beam may run this long past the clock, since it plays far better than hasty moves do.
const FIRST_BEAM_GRACE: Duration = Duration::from_millis(20);
/// Limits on a layer, and on the links kept from all layers, that hold a search under 200 MB.
const LAYER_BYTES: usize = 36 << 20;
const LAYER_CHILDREN: Work = 1_000_000;
const TRAIL_LINKS: usize = 4_000_000;

/// The progress of a search.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// The share of the budget that is gone, from 0 to 1.
    pub used: f64,
    /// The value of the best line so far.
    pub best: i64,
}

/// The budget, threads and seeds of one search.
pub(super) struct Search<'a> {
    pub meter: Meter,
    pub pool: Option<ThreadPool>,
    listener: Option<&'a mut dyn FnMut(Progress)>,
    /// A whole game to start from.
    known: &'a [Event],
    best: Option<i64>,
    seeds: u64,
}

impl<'a> Search<'a> {
    pub fn new(meter: Meter) -> Self {
        Self { meter, pool: None, listener: None, known: &[], best: None, seeds: 0 }
    }

    /// If the system gives no threads, the search runs on the caller's.
    pub fn threads(self, threads: usize) -> Self {
        let pool = (HAS_THREADS && threads > 1)
            .then(|| ThreadPoolBuilder::new().num_threads(threads).build());
        Self { pool: pool.and_then(Result::ok), ..self }
    }

    pub fn reporting(self, listener: &'a mut dyn FnMut(Progress)) -> Self {
        Self { listener: Some(listener), ..self }
    }

    pub fn knowing(self, known: &'a [Event]) -> Self {
        Self { known, ..self }
    }

    pub fn seeded(self, seed: u64) -> Self {
        Self { seeds: seed << 32, ..self }
    }

    /// Searches the game that goes on from `state`.
    pub fn best_line(self, state: &State, goal: Goal, engine: Engine) -> Found {
        if state.has_moves() {
            puzzle::run(self, state, goal, engine)
        } else {
            Found { events: Vec::new(), value: goal.value(state), optimal: true, work: 0 }
        }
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

/// What a search ends with, before the rules have seen it.
pub(super) struct Found {
    /// The best line. If the deadline passed before any line had ended, only the start of one.
    pub events: Vec<Event>,
    /// What its ending is worth, or `i64::MIN` if it has none.
    pub value: i64,
    /// No line is worth more.
    pub optimal: bool,
    pub work: Work,
}

impl Task for Search<'_> {
    type Output = Found;

    fn run(self, puzzle: &impl Puzzle) -> Self::Output {
        let (Prospect::Over(ceiling) | Prospect::Open { ceiling, .. }) =
            puzzle.prospect(&puzzle.root());
        let best = Playout { moves: Vec::new(), value: i64::MIN };
        let plan =
            if self.meter.worth(1.0, 1) < LEAST_FOR_ANNEALING { BEAMS } else { puzzle.plan() };
        let mut run = Run { search: self, puzzle, best, ceiling };
        run.warm_up(plan);
        run.consider(&[], puzzle.line_of(run.search.known));
        for &stage in plan.iter().cycle() {
            if run.is_done() {
                break;
            }
            run.stage(stage);
        }
        let events = run.best.moves.iter().flat_map(|&step| puzzle.events(step));
        Found {
            events: events.collect(),
            value: run.best.value,
            optimal: run.is_optimal(),
            work: run.search.meter.done(),
        }
    }
}

struct Run<'a, 'r, P: Puzzle> {
    search: Search<'r>,
    puzzle: &'a P,
    best: Playout<P::Move>,
    /// No line is worth more.
    ceiling: i64,
}

impl<P: Puzzle> Run<'_, '_, P> {
    fn is_optimal(&self) -> bool {
        self.best.value >= self.ceiling
    }

    fn is_done(&self) -> bool {
        self.is_optimal() || self.search.meter.is_spent()
    }

    fn largest_quota(&self) -> Work {
        LAYER_CHILDREN * self.puzzle.cost()
    }

    fn warm_up(&mut self, plan: &[Stage]) {
        let anneals = plan.iter().any(|stage| stage.method == Method::Annealing);
        let longest = if anneals { WARM_UP_BEFORE_ANNEALING } else { Work::MAX };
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
        let until = used + share * (1.0 - used);
        let opening = self.best.moves[..(kept * self.best.moves.len() as f64) as usize].to_vec();
        match method {
            Method::Beam => self.beam(&opening, self.largest_quota(), until),
            Method::Annealing => {
                let line = self.puzzle.anneal(
                    &self.after(&opening),
                    &self.best.moves[opening.len()..],
                    &mut self.search,
                    until,
                );
                self.consider(&opening, line);
            }
        }
    }

    /// Runs one beam from after `opening`. It narrows as it must to end when `until`, a share of
    /// the budget, is gone.
    fn beam(&mut self, opening: &[P::Move], quota: Work, until: f64) {
        let mut beam = Beam::new(self.puzzle, self.after(opening));
        let expected = self.best.moves.len() - opening.len();
        // There must be a line to return, so the first beam takes whatever work it needs.
        let is_first = self.best.moves.is_empty();
        let grace = if is_first { FIRST_BEAM_GRACE } else { Duration::ZERO };
        let deadline = self.search.meter.deadline().later(grace);

        let mut depth = 0;
        while !beam.is_over() && !self.is_optimal() && (is_first || !self.search.meter.is_spent()) {
            // Lines may run longer than the best so far, so some work is always held back.
            let layers_left = expected.saturating_sub(depth) + 4;
            let (work, line) = beam.advance(Limits {
                quota: quota.min(self.search.meter.work_until(until) / layers_left as Work),
                widest: (LAYER_BYTES / self.puzzle.node_bytes())
                    .min(TRAIL_LINKS / (depth + layers_left))
                    .max(1),
                floor: self.best.value,
                seed: self.search.fresh_seed(),
                pool: self.search.pool.as_ref(),
                deadline: &deadline,
            });
            self.search.meter.spend(work);
            self.consider(opening, line);
            depth += 1;
        }
        if opening.is_empty() && beam.is_over() && beam.is_complete() {
            self.ceiling = self.best.value;
        }
        if self.best.moves.is_empty() {
            self.best.moves = beam.unfinished_line();
        }
    }

    fn after(&self, moves: &[P::Move]) -> P::Node {
        moves.iter().fold(self.puzzle.root(), |node, &step| self.puzzle.play(&node, step))
    }

    fn consider(&mut self, opening: &[P::Move], rest: Option<Playout<P::Move>>) {
        let better = rest.filter(|rest| rest.value > self.best.value);
        self.search.report(better.as_ref().map(|line| line.value));
        if let Some(Playout { moves, value }) = better {
            self.best = Playout { moves: [opening, &moves].concat(), value };
        }
    }
}
