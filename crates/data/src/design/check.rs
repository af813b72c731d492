//! The editor's live check: what is wrong with a level, whether it can be cleared, and how easily.

use std::collections::HashMap;
use std::time::Duration;

use repop_core::board::{Cell, Colour};
use repop_core::game::State;
use repop_core::level::Level;
use repop_core::problems::{Problem, Severity, problems};
use repop_solve::Stop;
use repop_solve::analyse::{Analysis, analyse};

const TIME: Duration = Duration::from_secs(3);

/// All that is known so far about one level.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    /// The faults that show without searching.
    pub problems: Vec<Problem>,
    /// What the search has found so far.
    pub analysis: Analysis,
    /// The cells of the winning first moves, on the board as drawn. A shot's comes with its colour.
    pub winning_cells: Vec<(Cell, Option<Colour>)>,
    /// Whether the check has ended.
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
pub fn check(level: &Level, stop: &Stop, report: impl Fn(Findings)) {
    let (problems, start) = (problems(level), State::new(level));
    let drawn_at: HashMap<Cell, Cell> =
        State::opening_effects(level).moved().map(|(from, to)| (to, from)).collect();
    let tell = |analysis: Analysis, finished| {
        let cells = analysis.winning_openings().flat_map(|first| {
            let colour = start.hand().map(|hand| if first.swap { hand.next } else { hand.current });
            let cells =
                colour.map_or_else(|| start.board().group(first.cell), |_| vec![first.cell]);
            cells.into_iter().map(move |cell| (cell, colour))
        });
        let winning_cells = cells.map(|(cell, it)| (*drawn_at.get(&cell).unwrap_or(&cell), it));
        let winning_cells = winning_cells.collect();
        report(Findings { problems: problems.clone(), analysis, winning_cells, finished });
    };
    if !start.has_moves() {
        let impossible = problems.first().map(|problem| problem.sentence.clone());
        return tell(Analysis { impossible, ..Analysis::default() }, true);
    }
    tell(Analysis::default(), false);
    tell(analyse(level, TIME, stop, |analysis| tell(analysis.clone(), false)), true);
}
