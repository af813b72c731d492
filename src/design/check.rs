//! The editor's live check: what is wrong with a level, whether it can be cleared, and how easily.

use std::time::Duration;

use super::problems::{Problem, Severity, problems};
use crate::analyse::{Analysis, analyse};
use crate::game::State;
use crate::level::Level;
use crate::solve::Stop;

const TIME: Duration = Duration::from_secs(4);

/// All that is known so far about one level.
#[derive(Clone, Debug, Default)]
pub(crate) struct Findings {
    pub problems: Vec<Problem>,
    pub analysis: Analysis,
    /// No more will be found.
    pub finished: bool,
}

impl Findings {
    /// Why the level cannot be cleared, if that is proven.
    pub fn impossible(&self) -> Option<&str> {
        let hopeless = self.problems.iter().find(|it| it.severity == Severity::Unclearable);
        hopeless.map(|problem| &*problem.sentence).or(self.analysis.impossible.as_deref())
    }
}

/// Works from the quick questions to the slow ones, and reports after each.
pub(crate) fn check(level: &Level, stop: &Stop, report: impl Fn(Findings)) {
    let problems = problems(level);
    let tell = |analysis, finished| report(Findings { problems: problems.clone(), analysis, finished });
    if !State::new(level).has_moves() {
        let impossible = problems.first().map(|problem| problem.sentence.clone());
        return tell(Analysis { impossible, ..Analysis::default() }, true);
    }
    tell(Analysis::default(), false);
    tell(analyse(level, TIME, stop, |analysis| tell(analysis.clone(), false)), true);
}
