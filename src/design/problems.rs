//! What can be said against a level without searching it.

use crate::board::{Board, Cell, Colour, Piece};
use crate::game::{Outcome, State};
use crate::level::{BubbleRules, Level, Rules, SameGameRules};
use crate::text::{counted, grouped};

/// Something that a level's author should know.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Problem {
    pub sentence: String,
    /// The cells that it is about, on the board as drawn. There may be none.
    pub cells: Vec<Cell>,
    pub severity: Severity,
}

/// From the least to the most serious.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Severity {
    /// It may be meant.
    Warning,
    /// It proves that no line clears the level.
    Unclearable,
    /// The level cannot be played, or its solution cannot.
    Fatal,
}

impl Severity {
    fn problem(self, sentence: impl Into<String>, cells: Vec<Cell>) -> Problem {
        Problem { sentence: sentence.into(), cells, severity: self }
    }
}

/// Every problem of `level`, the most serious first.
pub(crate) fn problems(level: &Level) -> Vec<Problem> {
    let start = State::new(level);
    let mut problems: Vec<Problem> = over_at_the_start(level, &start).into_iter().collect();
    problems.extend(unsettled(level));
    match level.rules() {
        Rules::SameGame(rules) => problems.extend(scarce_colours(rules, &level.drawn_board())),
        Rules::Bubble(rules) => problems.extend(undealt_colours(rules, start.board())),
    }
    problems.extend(against_the_solution(level, &start));
    problems.sort_by_key(|problem| std::cmp::Reverse(problem.severity));
    problems
}

/// Whether the level has a solution, and playing it clears the board.
pub(crate) fn is_proven(level: &Level) -> bool {
    let end = level.solution().and_then(|solution| State::new(level).after(solution).ok());
    end.is_some_and(|end| end.outcome() == Outcome::Cleared)
}

/// The first star that takes more than the `best_known` score.
pub(crate) fn stars_out_of_reach(level: &Level, best_known: i64) -> Option<Problem> {
    let earned = level.stars_earned(best_known);
    let needed = *level.stars()?.get(earned)?;
    let stars = ["One star takes", "Two stars take", "Three stars take"][earned];
    let sentence = format!(
        "{stars} {}, and the best known score is {}.",
        grouped(needed),
        grouped(best_known)
    );
    Some(Severity::Warning.problem(sentence, Vec::new()))
}

fn over_at_the_start(level: &Level, start: &State) -> Option<Problem> {
    let cause = match (start.outcome(), level.rules()) {
        (Outcome::Playing, _) => return None,
        (Outcome::Cleared, Rules::SameGame(_)) => "it has no tile".to_owned(),
        (_, Rules::SameGame(rules)) => format!("no group has {} tiles", rules.min_group),
        (_, Rules::Bubble(_)) => "no coloured bubble hangs from the ceiling".to_owned(),
    };
    Some(
        Severity::Fatal
            .problem(format!("The level is over before it starts: {cause}."), Vec::new()),
    )
}

fn unsettled(level: &Level) -> Option<Problem> {
    let effects = State::opening_effects(level);
    let moved = effects.moved().map(|(from, _)| from);
    let mut cells: Vec<Cell> =
        moved.chain(effects.dropped().iter().map(|&(cell, _)| cell)).collect();
    cells.sort_unstable();
    let sentence = match level.rules() {
        Rules::SameGame(_) => {
            format!("{} will fall or slide at the start.", counted(cells.len(), "tile"))
        }
        Rules::Bubble(_) => format!(
            "{} will drop at the start, with nothing to hang from.",
            counted(cells.len(), "bubble")
        ),
    };
    (!cells.is_empty()).then(|| Severity::Warning.problem(sentence, cells))
}

fn scarce_colours(rules: &SameGameRules, drawn: &Board) -> impl Iterator<Item = Problem> {
    let needed = rules.min_group as usize;
    let scarce = colours_on(drawn).filter(move |(_, cells)| cells.len() < needed);
    scarce.map(move |(colour, cells)| {
        let tiles = counted(cells.len(), &format!("{} tile", colour.name()));
        let sentence = format!(
            "The board cannot be cleared: it has only {tiles}, and a group needs {needed}."
        );
        Severity::Unclearable.problem(sentence, cells)
    })
}

/// Bubbles keep their cells at the start, so those of `start` are also those of the drawn board.
fn undealt_colours(rules: &BubbleRules, start: &Board) -> impl Iterator<Item = Problem> {
    // A swap takes two shots in hand, so no deal after the last shot's is ever fired.
    let dealt = &rules.queue[..rules.queue.len().min(rules.shots as usize)];
    let has_bomb = start.pieces().any(|(_, piece)| piece == Piece::Bomb);
    let undealt =
        colours_on(start).filter(move |(colour, _)| !dealt.is_empty() && !dealt.contains(colour));
    undealt.map(move |(colour, cells)| {
        let on_ceiling = cells[0].row == 0;
        let (severity, consequence) = match (on_ceiling, has_bomb) {
            (true, false) => (
                Severity::Unclearable,
                "and some of it hangs on the ceiling, so the board cannot be cleared",
            ),
            (_, true) => (Severity::Warning, "so it must be dropped or blasted"),
            (false, false) => (Severity::Warning, "so it must be dropped"),
        };
        severity.problem(format!("The queue never deals {}, {consequence}.", colour.name()), cells)
    })
}

/// Each colour that is on `board`, with its cells in reading order.
fn colours_on(board: &Board) -> impl Iterator<Item = (Colour, Vec<Cell>)> + use<> {
    let mut cells = std::collections::BTreeMap::<Colour, Vec<Cell>>::new();
    for (cell, piece) in board.pieces() {
        if let Some(colour) = piece.colour() {
            cells.entry(colour).or_default().push(cell);
        }
    }
    cells.into_iter()
}

fn against_the_solution(level: &Level, start: &State) -> Option<Problem> {
    let solution = level.solution()?;
    match start.after(solution) {
        Ok(end) if end.outcome() == Outcome::Cleared => None,
        Ok(_) => {
            Some(Severity::Warning.problem("The solution does not clear the board.", Vec::new()))
        }
        Err((index, why)) => {
            let sentence = format!(
                "Move {} of the solution ({}) is illegal: {why}.",
                index + 1,
                solution[index]
            );
            Some(Severity::Fatal.problem(sentence, Vec::new()))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Severity::{Fatal, Unclearable, Warning};
    use super::*;
    use crate::board::Colour::{Green, Red};
    use crate::level::Game;

    type Summary = Vec<(Severity, Vec<(usize, usize)>)>;

    fn tiles(rows: &[&str]) -> Level {
        Level::new(Game::SameGame, rows).unwrap()
    }

    fn bubbles(queue: &[Colour], shots: u32, rows: &[&str]) -> Level {
        Level::new(BubbleRules { queue: queue.to_vec(), shots, ..BubbleRules::default() }, rows)
            .unwrap()
    }

    fn found(level: &Level) -> Summary {
        let cells =
            |problem: &Problem| problem.cells.iter().map(|cell| (cell.row, cell.col)).collect();
        problems(level).iter().map(|problem| (problem.severity, cells(problem))).collect()
    }

    #[test]
    fn tiles_are_shown_where_they_were_drawn() {
        assert_eq!(found(&tiles(&["RR", "GG"])), []);
        assert_eq!(
            found(&tiles(&["R.G", "R.."])),
            [(Unclearable, vec![(0, 2)]), (Warning, vec![(0, 2)])]
        );
    }

    #[test]
    fn a_level_may_be_over_before_it_starts() {
        for level in [tiles(&["RG", "GR"]), tiles(&["#."]), bubbles(&[], 9, &["X*"])] {
            assert_eq!(found(&level), [(Fatal, vec![])]);
        }
    }

    #[test]
    fn a_bubble_that_drops_at_the_start_needs_no_deal() {
        assert_eq!(found(&bubbles(&[Red], 9, &["R..", ".G"])), [(Warning, vec![(1, 1)])]);
    }

    #[test]
    fn an_undealt_colour_is_hopeless_only_on_the_ceiling_with_no_bomb() {
        assert_eq!(found(&bubbles(&[Red], 9, &["RG"])), [(Unclearable, vec![(0, 1)])]);
        assert_eq!(found(&bubbles(&[Red], 9, &["!G"])), [(Warning, vec![(0, 1)])]);
        assert_eq!(found(&bubbles(&[Red], 9, &["RR", "G"])), [(Warning, vec![(1, 0)])]);
        assert_eq!(found(&bubbles(&[Red, Red, Green], 2, &["RG"])), [(Unclearable, vec![(0, 1)])]);
        assert_eq!(found(&bubbles(&[Red, Red, Green], 3, &["RG"])), []);
    }

    #[test]
    fn a_solution_is_played_and_never_trusted() {
        let solved = |pops: usize| {
            tiles(&["RRGG"]).with_solution(Some(vec!["pop 0 0".parse().unwrap(); pops]))
        };
        let verdicts = [1, 2, 3].map(|pops| (is_proven(&solved(pops)), found(&solved(pops))));
        assert_eq!(
            verdicts,
            [(false, vec![(Warning, vec![])]), (true, vec![]), (false, vec![(Fatal, vec![])])]
        );
        assert!(!is_proven(&tiles(&["RR"])));
    }

    #[test]
    fn the_first_star_out_of_reach_is_named() {
        let level = tiles(&["RR"]).with_stars(Some([10, 2000, 3000])).unwrap();
        let sentence = stars_out_of_reach(&level, 1000).unwrap().sentence;
        assert_eq!(sentence, "Two stars take 2,000, and the best known score is 1,000.");
        assert_eq!(stars_out_of_reach(&level, 3000), None);
    }
}
