//! The editor's live check: what is wrong with a level, whether it can be cleared, and how well.

use std::time::Duration;

use super::problems::{Problem, Severity, is_proven, problems};
use crate::event::Event;
use crate::game::{Outcome, State};
use crate::level::Level;
use crate::solve::{self, Budget, Clearing, Solver, Stop};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// No clearing line has been found, and none has been ruled out.
    #[default]
    Open,
    Clearable(Vec<Event>),
    Unclearable(String),
}

/// All that is known so far about one level.
#[derive(Clone, Debug, Default)]
pub(crate) struct Findings {
    pub problems: Vec<Problem>,
    pub verdict: Verdict,
    /// The level's own solution clears it.
    pub proven: bool,
    /// The highest score found, with its line.
    pub best: Option<(i64, Vec<Event>)>,
    /// How many random games cleared it, out of how many.
    pub random: Option<(u32, u32)>,
    pub complete: bool,
}

fn millis(millis: u64) -> Budget {
    Budget::Time(Duration::from_millis(millis))
}

/// Works from the quick questions to the slow ones, and reports after each. What is `known` must
/// be of a level with the same id.
pub(crate) fn check(level: &Level, known: Findings, stop: &Stop, report: impl Fn(&Findings)) {
    let start = State::new(level);
    let mut found = Findings { problems: problems(level), proven: is_proven(level), ..known };
    let hopeless = found.problems.iter().find(|problem| problem.severity == Severity::Unclearable);
    if !start.has_moves() {
        let reason = found.problems.first().map(|problem| problem.sentence.clone());
        (found.verdict, found.complete) = (Verdict::Unclearable(reason.unwrap_or_default()), true);
    } else if let Some(solution) = level.solution().filter(|_| found.proven) {
        found.verdict = Verdict::Clearable(solution.to_vec());
        found.improve(&start, Budget::Effort(0), stop);
    } else if let Some(problem) = hopeless {
        found.verdict = Verdict::Unclearable(problem.sentence.clone());
    }
    report(&found);
    for (time, last) in [(150, false), (1500, true)] {
        if found.complete || stop.is_stopped() {
            return;
        }
        if found.verdict == Verdict::Open {
            found.verdict = match solve::clear(&start, millis(time), stop) {
                Clearing::Line(line) => Verdict::Clearable(line),
                Clearing::Impossible(reason) => Verdict::Unclearable(reason),
                Clearing::Unknown => Verdict::Open,
            };
            report(&found);
        }
        found.improve(&start, millis(time), stop);
        if found.random.is_none() {
            report(&found);
            found.random = Some(solve::random_clear_rate(&start, millis(200), stop));
        }
        found.complete = last;
        report(&found);
    }
}

impl Findings {
    fn improve(&mut self, start: &State, budget: Budget, stop: &Stop) {
        let proof = match &self.verdict {
            Verdict::Clearable(line) => Some(line),
            _ => None,
        };
        let known = self.best.iter().map(|(_, line)| line).chain(proof);
        let known = known.max_by_key(|line| start.after(line).map(|end| end.score()).ok());
        // One thread, so that drawing stays smooth.
        let solver = Solver::new(budget).threads(1).stop_on(stop);
        let solution = solver.beating(known.map_or(&[], Vec::as_slice)).run(start);
        if solution.outcome() == Outcome::Cleared {
            self.verdict = Verdict::Clearable(solution.events().to_vec());
        }
        self.best = Some((solution.score(), solution.events().to_vec()));
    }

    /// Round scores that the best line reaches: a fair game, a good one, and nearly the best.
    pub fn stars(&self) -> Option<[i64; 3]> {
        let &(best, _) = self.best.as_ref()?;
        let step = if best.abs() >= 200 { 10 } else { 1 };
        Some([50, 20, 3].map(|percent| (best - best.abs() * percent / 100).div_euclid(step) * step))
    }
}
