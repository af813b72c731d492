//! How long a search may go on.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::clock::Instant;

/// A count that stands in for time. One unit is judging one position of a 16×16 SameGame board.
pub(crate) type Work = u64;

/// [`Meter::worth`] counts this as a tenth of a second of one thread. A slow core needs twice that.
const WORK_PER_EFFORT: Work = 1_000_000;

/// What a search may spend. Even the smallest budget gives one whole line, if only of hasty moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Budget {
    /// This much time on the clock.
    Time(Duration),
    /// A fixed amount of work, of about this many tenths of a second on two cores.
    /// The result is the same on every machine and with any number of threads.
    Effort(u32),
    /// An effort in millionths.
    #[doc(hidden)]
    Work(u64),
}

/// Ends a search early, from any thread. Clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct Stop {
    flag: Arc<AtomicBool>,
    due: Option<Instant>,
}

impl Stop {
    /// Asks every search that holds this flag to return.
    pub fn stop(&self) {
        self.flag.store(true, Ordering::Relaxed);
    }

    /// Whether [`stop`](Self::stop) has been called.
    pub fn is_stopped(&self) -> bool {
        self.flag.load(Ordering::Relaxed) || self.due.is_some_and(|due| Instant::now() >= due)
    }

    /// This stop, which also comes by itself after `time`.
    pub(crate) fn or_after(&self, time: Duration) -> Self {
        Self { flag: Arc::clone(&self.flag), due: Instant::now().checked_add(time) }
    }
}

/// When a search must end: at a stop, or at a time on the clock if it has one.
#[derive(Clone)]
pub(crate) struct Deadline {
    stop: Stop,
    due: Option<Instant>,
}

impl Deadline {
    pub fn after(time: Duration, stop: &Stop) -> Self {
        Self { stop: stop.clone(), due: Instant::now().checked_add(time) }
    }

    pub fn has_passed(&self) -> bool {
        self.stop.is_stopped() || self.time_left().is_zero()
    }

    pub fn time_left(&self) -> Duration {
        self.due.map_or(Duration::MAX, |due| due.saturating_duration_since(Instant::now()))
    }

    /// This deadline, with more time on the clock. A stop still ends it at once.
    pub fn later(&self, by: Duration) -> Self {
        Self { stop: self.stop.clone(), due: self.due.and_then(|due| due.checked_add(by)) }
    }
}

/// A budget being spent.
pub(super) struct Meter {
    limit: Limit,
    done: Work,
    deadline: Deadline,
}

enum Limit {
    Clock { started: Instant, allowed: Duration },
    Work(Work),
}

impl Meter {
    pub fn new(budget: Budget, stop: &Stop) -> Self {
        match budget {
            Budget::Time(allowed) => {
                let limit = Limit::Clock { started: Instant::now(), allowed };
                Self { limit, done: 0, deadline: Deadline::after(allowed, stop) }
            }
            Budget::Effort(effort) => Self::of_work(Work::from(effort) * WORK_PER_EFFORT, stop),
            Budget::Work(work) => Self::of_work(work, stop),
        }
    }

    pub fn of_work(work: Work, stop: &Stop) -> Self {
        Self {
            limit: Limit::Work(work),
            done: 0,
            deadline: Deadline { stop: stop.clone(), due: None },
        }
    }

    /// A meter for this share of the budget, from now. Its work is not counted here.
    pub fn part(&self, share: f64) -> Self {
        match self.limit {
            Limit::Clock { allowed, .. } => {
                Self::new(Budget::Time(allowed.mul_f64(share)), self.stop())
            }
            Limit::Work(_) => Self::of_work(self.worth(share, 1), self.stop()),
        }
    }

    pub fn done(&self) -> Work {
        self.done
    }

    /// A meter with the same deadline and no work to spend, so that a search returns its first line.
    pub fn for_one_line(&self) -> Self {
        Self { limit: Limit::Work(0), done: 0, deadline: self.deadline.clone() }
    }

    pub fn spend(&mut self, work: Work) {
        self.done += work;
    }

    pub fn stop(&self) -> &Stop {
        &self.deadline.stop
    }

    pub fn deadline(&self) -> &Deadline {
        &self.deadline
    }

    /// The share of the budget that is gone, from 0 to 1.
    pub fn used(&self) -> f64 {
        let (used, whole) = match self.limit {
            Limit::Clock { started, allowed } => {
                (started.elapsed().as_secs_f64(), allowed.as_secs_f64())
            }
            Limit::Work(allowed) => (self.done as f64, allowed as f64),
        };
        if used >= whole || self.deadline.stop.is_stopped() { 1.0 } else { used / whole }
    }

    /// The work that `share` of the budget is worth to this many threads, before any pace is known.
    pub fn worth(&self, share: f64, threads: usize) -> Work {
        let whole = match self.limit {
            Limit::Clock { allowed, .. } => {
                allowed.as_secs_f64() * 10.0 * WORK_PER_EFFORT as f64 * threads as f64
            }
            Limit::Work(allowed) => allowed as f64,
        };
        (share * whole) as Work
    }

    pub fn is_spent(&self) -> bool {
        self.used() >= 1.0
    }

    /// The work that fits before `share` of the budget is gone, at the pace so far.
    pub fn work_until(&self, share: f64) -> Work {
        let used = self.used();
        let whole = match self.limit {
            Limit::Clock { .. } => self.done as f64 / used,
            Limit::Work(allowed) => allowed as f64,
        };
        ((share - used) * whole) as Work
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_is_counted_down() {
        let mut meter = Meter::of_work(1000, &Stop::default());
        meter.spend(250);
        assert_eq!((meter.used(), meter.work_until(0.5), meter.work_until(0.1)), (0.25, 250, 0));
        meter.spend(800);
        assert!(meter.is_spent());
    }

    #[test]
    fn a_stop_spends_any_budget() {
        let stop = Stop::default();
        let meter = Meter::new(Budget::Time(Duration::MAX), &stop);
        assert!(!meter.is_spent());
        stop.clone().stop();
        assert!(meter.is_spent());
    }
}
