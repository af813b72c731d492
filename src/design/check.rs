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
    /// The highest score found, with its line.
    pub best: Option<(i64, Vec<Event>)>,
    /// How many random games cleared it, out of how many.
    pub random: Option<(u32, u32)>,
    pub complete: bool,
}

fn millis(millis: u64) -> Budget {
    Budget::Time(Duration::from_millis(millis))
}

/// Works from the quick questions to the slow ones, and reports after each.
pub(crate) fn check(level: &Level, stop: &Stop, report: impl Fn(&Findings)) {
    let start = State::new(level);
    let mut found = Findings { problems: problems(level), ..Findings::default() };
    let hopeless = found.problems.iter().find(|problem| problem.severity == Severity::Unclearable);
    if !start.has_moves() {
        found.verdict = Verdict::Unclearable("It is over before it starts.".to_owned());
        found.complete = true;
        return report(&found);
    } else if is_proven(level) {
        found.verdict = Verdict::Clearable(level.solution().unwrap_or_default().to_vec());
    } else if let Some(problem) = hopeless {
        found.verdict = Verdict::Unclearable(problem.sentence.clone());
    }
    report(&found);
    for (effort, last) in [(150, false), (1500, true)] {
        if found.verdict == Verdict::Open {
            found.verdict = match solve::clear(&start, millis(effort), stop) {
                Clearing::Line(line) => Verdict::Clearable(line),
                Clearing::Impossible(reason) => Verdict::Unclearable(reason),
                Clearing::Unknown => Verdict::Open,
            };
            report(&found);
        }
        found.improve(&start, millis(effort), stop);
        found.random =
            found.random.or_else(|| Some(solve::random_clear_rate(&start, millis(200), stop)));
        found.complete = last;
        if stop.is_stopped() {
            return;
        }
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
