//! Spends a budget on beams: narrow ones for an early answer, then as wide as the rest allows.

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::beam::{Beam, Line, Terms};
use super::budget::{Meter, Stop, Work};
use super::puzzle::{Prospect, Puzzle, Task, mix};
use crate::event::Event;

/// Each of the narrow beams does this many times the work of the one before.
const GROWTH: Work = 4;
/// The narrow beams end before they take this share of the budget.
const WARM_UP: f64 = 0.06;
/// Limits on a layer, and on the links kept from all layers, that hold a search well under 1 GB.
const LAYER_BYTES: usize = 96 << 20;
const LAYER_CHILDREN: Work = 4_000_000;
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
    meter: Meter,
    pool: Option<ThreadPool>,
    report: Option<&'a mut dyn FnMut(Progress)>,
}

impl<'a> Search<'a> {
    pub fn new(meter: Meter) -> Self {
        Self { meter, pool: None, report: None }
    }

    /// If the system has no threads to give, the caller's does the work.
    pub fn threads(self, threads: usize) -> Self {
        let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build());
        Self { pool: pool.and_then(Result::ok), ..self }
    }

    pub fn reporting(self, report: &'a mut dyn FnMut(Progress)) -> Self {
        Self { report: Some(report), ..self }
    }
}

impl Task for Search<'_> {
    /// The best line, and whether it is proven best.
    type Output = (Vec<Event>, bool);

    fn run(self, puzzle: &impl Puzzle) -> Self::Output {
        let ceiling = match puzzle.prospect(&puzzle.root()) {
            Prospect::Over(value) | Prospect::Open { ceiling: value, .. } => value,
        };
        let best = Line { moves: Vec::new(), value: i64::MIN };
        let mut run = Run { means: self, puzzle, best, ceiling, beams: 0 };
        run.warm_up();
        run.widen();
        let events = run.best.moves.iter().flat_map(|&step| puzzle.events(step));
        (events.collect(), run.is_proven())
    }
}

struct Run<'a, 'r, P: Puzzle> {
    means: Search<'r>,
    puzzle: &'a P,
    best: Line<P::Move>,
    /// No line is worth more.
    ceiling: i64,
    beams: u64,
}

impl<P: Puzzle> Run<'_, '_, P> {
    fn is_proven(&self) -> bool {
        self.best.value >= self.ceiling
    }

    fn is_done(&self) -> bool {
        self.is_proven() || self.means.meter.is_spent()
    }

    fn largest_quota(&self) -> Work {
        LAYER_CHILDREN * self.puzzle.cost()
    }

    fn warm_up(&mut self) {
        let mut quota = self.puzzle.cost();
        loop {
            self.beam(0, quota, 1.0);
            quota *= GROWTH;
            let next = quota * self.best.moves.len() as Work;
            let fits = quota < self.largest_quota() && next < self.means.meter.work_until(WARM_UP);
            if self.is_done() || !fits {
                break;
            }
        }
    }

    /// Searches from the start, and then again from ever later points of the best line, where the
    /// whole width of the beam goes to the continuations of that line.
    fn widen(&mut self) {
        const STAGES: [(f64, f64); 4] = [(0.0, 0.75), (0.25, 0.6), (0.5, 0.7), (0.7, 1.0)];
        for (kept, share) in STAGES.into_iter().cycle() {
            if self.is_done() {
                break;
            }
            let used = self.means.meter.used();
            let kept = (kept * self.best.moves.len() as f64) as usize;
            self.beam(kept, self.largest_quota(), used + share * (1.0 - used));
        }
    }

    /// Runs one beam from after the first `kept` moves of the best line. It narrows as it must to
    /// end when `deadline`, a share of the budget, is gone.
    fn beam(&mut self, kept: usize, quota: Work, deadline: f64) {
        let opening = self.best.moves[..kept].to_vec();
        let root = opening.iter().fold(self.puzzle.root(), |node, &at| self.puzzle.play(&node, at));
        let mut beam = Beam::new(self.puzzle, root);
        let expected = self.best.moves.len() - kept;
        // There must be a line to return, so the first beam cannot be stopped.
        let stop = if self.beams == 0 { Stop::default() } else { self.means.meter.stop().clone() };
        self.beams += 1;

        let mut depth = 0;
        while !beam.is_over() && !self.is_proven() {
            // Lines may run longer than the best so far, so some work is always held back.
            let layers_left = expected.saturating_sub(depth) + 4;
            let (work, line) = beam.advance(Terms {
                quota: quota.min(self.means.meter.work_until(deadline) / layers_left as Work),
                widest: (LAYER_BYTES / self.puzzle.node_bytes())
                    .min(TRAIL_LINKS / (depth + layers_left))
                    .max(1),
                floor: self.best.value,
                seed: mix(0, [self.beams, depth as u64]),
                pool: self.means.pool.as_ref(),
                stop: &stop,
            });
            self.means.meter.spend(work);
            if let Some(Line { moves, value }) = line {
                self.best = Line { moves: [&opening[..], &moves].concat(), value };
            }
            self.report();
            depth += 1;
        }
        if kept == 0 && beam.is_over() && beam.is_complete() {
            self.ceiling = self.best.value;
        }
    }

    fn report(&mut self) {
        if let Some(report) = self.means.report.as_mut().filter(|_| !self.best.moves.is_empty()) {
            report(Progress { used: self.means.meter.used(), best: self.best.value });
        }
    }
}
