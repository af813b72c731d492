//! The editor's live check: what is wrong with a level, whether it can be cleared, and how easily.

mod tour;

use std::collections::HashMap;
use std::time::Duration;

use repop_core::board::{Cell, Colour, Piece};
use repop_core::game::State;
use repop_core::level::Level;
use repop_core::problems::{Problem, Severity, problems};
use repop_solve::Stop;
use repop_solve::analyse::{Analysis, analyse_further};

pub use tour::Tour;

const TIME: Duration = Duration::from_secs(3);
/// Each longer search takes this many times as long as the one before, up to about 13 minutes.
const LONGER: u32 = 4;
const MOST_TIME: Duration = Duration::from_secs(768);

/// A first move after which the level can still be cleared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WinningOpening {
    /// The colour that is popped or fired.
    pub colour: Colour,
    /// The group on the board as drawn, or the cell in which the shot lands.
    pub cells: Vec<Cell>,
}

/// All that is known so far about one level.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    /// The faults that show without searching.
    pub problems: Vec<Problem>,
    /// What the search has found so far.
    pub analysis: Analysis,
    /// Shots into one cell are next to each other.
    pub winning_openings: Vec<WinningOpening>,
    /// How long the last search that has ended was allowed.
    searched: Option<Duration>,
    /// Whether the check has ended.
    pub finished: bool,
}

impl Findings {
    /// What still holds after an edit that led to `level`.
    pub fn carried_to(&self, level: &Level) -> Self {
        let clears = self.analysis.clears.clone().filter(|clears| clears.hold_for(level));
        let mut kept = Self::default();
        kept.analysis.clears = clears;
        kept
    }

    /// How long the next [`check`] from these findings will search.
    pub fn next_time(&self) -> Duration {
        self.searched.map_or(TIME, |time| (time * LONGER).min(MOST_TIME))
    }

    /// Whether a first search has ended.
    pub fn has_searched(&self) -> bool {
        self.searched.is_some()
    }

    /// Why the level cannot be cleared, if that is proven.
    pub fn impossible(&self) -> Option<&str> {
        let hopeless = self.problems.iter().find(|it| it.severity == Severity::Unclearable);
        hopeless.map(|problem| &*problem.sentence).or(self.analysis.impossible.as_deref())
    }
}

/// Goes on from what is `known` of `level`, from the quick questions to the slow ones, and reports
/// after each.
pub fn check(level: &Level, known: Findings, stop: &Stop, report: impl Fn(Findings)) {
    let (problems, time) = (problems(level), known.next_time());
    let tell = |analysis: Analysis, finished: bool| {
        let (problems, winning_openings) = (problems.clone(), winning_openings(level, &analysis));
        let searched = finished.then_some(time).or(known.searched);
        report(Findings { problems, analysis, winning_openings, searched, finished });
    };
    if !State::new(level).has_moves() {
        let mut analysis = Analysis::default();
        analysis.impossible = problems.first().map(|problem| problem.sentence.clone());
        analysis.complete = true;
        return tell(analysis, true);
    }
    tell(known.analysis.clone(), false);
    tell(analyse_further(level, known.analysis, time, stop, |it| tell(it.clone(), false)), true);
}

fn winning_openings(level: &Level, analysis: &Analysis) -> Vec<WinningOpening> {
    let start = State::new(level);
    let drawn_at: HashMap<Cell, Cell> =
        State::opening_effects(level).moved().map(|(from, to)| (to, from)).collect();
    let openings = analysis.winning_openings().filter_map(|first| {
        let (colour, cells) = match start.hand() {
            Some(hand) => (if first.swap { hand.next } else { hand.current }, vec![first.cell]),
            None => {
                let colour = start.board().piece(first.cell).and_then(Piece::colour)?;
                (colour, start.board().group(first.cell))
            }
        };
        let cells = cells.into_iter().map(|cell| *drawn_at.get(&cell).unwrap_or(&cell)).collect();
        Some(WinningOpening { colour, cells })
    });
    openings.collect()
}
