//! The problems with a level that can be found without a search.

use std::collections::BTreeMap;

use crate::board::{Cell, Colour, Piece};
use crate::event::Event;
use crate::game::{Effects, IllegalMove, Outcome, State};
use crate::level::{Level, Reach, Rules};
use crate::obstacles::{cells_of, obstacles, undealt_colours};
use crate::text::counted;
use crate::words;

/// Something that a level's author should know.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// The problem, as a sentence for people.
    pub sentence: String,
    /// The cells concerned, on the board as drawn. There may be none.
    pub cells: Vec<Cell>,
    /// How serious the problem is.
    pub severity: Severity,
}

/// How serious a problem is, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The author may have intended this.
    Warning,
    /// No line can clear the level.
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
pub fn problems(level: &Level) -> Vec<Problem> {
    let (start, opening) = (State::new(level), State::opening_effects(level));
    let mut problems: Vec<Problem> = over_at_the_start(level, &start).into_iter().collect();
    problems.extend(unsettled(level, &opening));
    problems.extend(proofs(&start, &opening));
    problems.extend(hard_to_remove(&start));
    problems.extend(against_the_solution(level));
    problems.sort_by_key(|problem| std::cmp::Reverse(problem.severity));
    problems
}

/// Whether the level has a solution, and playing it clears the level, or ends one that has no goal.
pub fn is_proven(level: &Level) -> bool {
    matches!(play_solution(level), Some(Ok(outcome)) if level.is_completed_by(outcome))
}

/// How the level's solution ends, if it has one; or its first illegal move.
fn play_solution(level: &Level) -> Option<Result<Outcome, (usize, Event, IllegalMove)>> {
    let solution = level.solution()?;
    let end = State::new(level).after(solution);
    Some(end.map(|end| end.outcome()).map_err(|(index, why)| (index, solution[index], why)))
}

/// What the level's solution scores, if it has one whose moves are legal.
pub fn solution_score(level: &Level) -> Option<i64> {
    Some(State::new(level).after(level.solution()?).ok()?.score())
}

/// A warning about the first star that needs more than the `best_known` score, if any.
pub fn stars_out_of_reach(level: &Level, best_known: i64) -> Option<Problem> {
    let earned = level.stars_earned(best_known);
    let needed = *level.stars()?.get(earned)?;
    let stars = ["One star takes", "Two stars take", "Three stars take"][earned];
    let [needed, best_known] = [needed, best_known].map(|score| words::score(level, score));
    let sentence = format!("{stars} {needed}, and the best known score is {best_known}.");
    Some(Severity::Warning.problem(sentence, Vec::new()))
}

fn over_at_the_start(level: &Level, start: &State) -> Option<Problem> {
    let cause = match (start.outcome(), level.rules()) {
        (Outcome::Playing, _) => return None,
        (Outcome::Cleared, _) if start.gems_left().is_some() => {
            "every gem leaves by itself".to_owned()
        }
        (Outcome::Cleared, Rules::SameGame(_)) => "it has no tile".to_owned(),
        (_, Rules::SameGame(rules)) => {
            let within = if rules.reach == Reach::Floor { " on the floor" } else { "" };
            format!("no group{within} has {}", counted(rules.min_group as usize, "tile"))
        }
        (_, Rules::Bubble(_)) => "no coloured bubble hangs from the ceiling".to_owned(),
    };
    let sentence = format!("The level is over before it starts: {cause}.");
    Some(Severity::Fatal.problem(sentence, Vec::new()))
}

fn unsettled(level: &Level, effects: &Effects) -> Option<Problem> {
    let moved = effects.moved().map(|(from, _)| from);
    let mut cells: Vec<Cell> =
        moved.chain(effects.dropped().iter().map(|&(cell, _)| cell)).collect();
    cells.sort_unstable();
    let (noun, fate) = match level.rules() {
        Rules::SameGame(_) => ("tile", "fall or slide at the start"),
        Rules::Bubble(_) => ("bubble", "drop at the start, with nothing to hang from"),
    };
    let sentence = format!("{} will {fate}.", counted(cells.len(), noun));
    (!cells.is_empty()).then(|| Severity::Warning.problem(sentence, cells))
}

/// The obstacles at the start, each at the cells where its pieces were drawn.
fn proofs(start: &State, opening: &Effects) -> Vec<Problem> {
    let origins: BTreeMap<Cell, Cell> = opening.moved().map(|(from, to)| (to, from)).collect();
    let problems = obstacles(start).into_iter().map(|obstacle| {
        let mut cells: Vec<Cell> =
            obstacle.cells.iter().map(|cell| *origins.get(cell).unwrap_or(cell)).collect();
        cells.sort_unstable();
        Severity::Unclearable.problem(obstacle.to_string(), cells)
    });
    problems.collect()
}

/// Warnings for colours that must go but are never dealt, unless [`proofs`] already reports them.
fn hard_to_remove(start: &State) -> Vec<Problem> {
    let undealt = match start.rules() {
        Rules::Bubble(rules) if start.gems_left().is_none() && rules.goal.is_empty() => {
            undealt_colours(rules, start)
        }
        Rules::Bubble(_) | Rules::SameGame(_) => return Vec::new(),
    };
    let board = start.board();
    let stuck =
        obstacles(start).into_iter().filter_map(|it| board.piece(*it.cells.first()?)?.colour());
    let stuck: Vec<Colour> = stuck.collect();
    let has_bomb = board.pieces().any(|(_, piece)| piece == Piece::Bomb);
    let how = if has_bomb { "dropped or blasted" } else { "dropped" };
    let warning = |colour: Colour| {
        let sentence = format!("The queue never deals {}, so it must be {how}.", colour.name());
        // Bubbles keep their cells at the start, so these are also cells of the drawn board.
        Severity::Warning.problem(sentence, cells_of(board, colour))
    };
    undealt.into_iter().filter(|colour| !stuck.contains(colour)).map(warning).collect()
}

fn against_the_solution(level: &Level) -> Option<Problem> {
    let (severity, sentence) = match play_solution(level)? {
        Ok(outcome) if level.is_completed_by(outcome) => return None,
        Ok(_) if level.is_endless() => {
            (Severity::Warning, "The solution stops before the game ends.".to_owned())
        }
        Ok(_) => (Severity::Warning, "The solution does not clear the board.".to_owned()),
        Err((index, event, why)) => (
            Severity::Fatal,
            format!("Move {} of the solution ({event}) is illegal: {why}.", index + 1),
        ),
    };
    Some(severity.problem(sentence, Vec::new()))
}

#[cfg(test)]
mod tests {
    use super::Severity::{Fatal, Unclearable, Warning};
    use super::*;
    use crate::board::Colour::{Green, Red};
    use crate::level::{BubbleRules, Game, RuleSet};

    type Summary = Vec<(Severity, Vec<(usize, usize)>)>;

    fn tiles(rows: &[&str]) -> Level {
        Level::new(Game::SameGame, rows).unwrap()
    }

    fn bubbles(queue: &[Colour], shots: u32, rows: &[&str]) -> Level {
        Level::new(BubbleRules::default().queue(queue.to_vec()).shots(shots), rows).unwrap()
    }

    fn found(level: &Level) -> Summary {
        let cells =
            |problem: &Problem| problem.cells.iter().map(|cell| (cell.row, cell.col)).collect();
        problems(level).iter().map(|problem| (problem.severity, cells(problem))).collect()
    }

    #[test]
    fn tiles_are_shown_where_they_were_drawn() {
        assert_eq!(found(&tiles(&["RR", "GG"])), []);
        let expected = [(Unclearable, vec![(0, 2)]), (Warning, vec![(0, 2)])];
        assert_eq!(found(&tiles(&["R.G", "R.."])), expected);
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
        assert_eq!(verdicts[0], (false, vec![(Warning, vec![])]));
        assert_eq!(verdicts[1], (true, vec![]));
        assert_eq!(verdicts[2], (false, vec![(Fatal, vec![])]));
        assert!(!is_proven(&tiles(&["RR"])));
    }

    #[test]
    fn a_level_with_no_goal_is_proven_by_a_game_to_its_end() {
        let level = Level::new(RuleSet::Blast.rules().moves(2), &["RR"]).unwrap();
        let solved =
            |pops| level.clone().with_solution(Some(vec!["pop 0 0".parse().unwrap(); pops]));
        assert_eq!(
            (found(&level), found(&solved(2)), is_proven(&solved(2))),
            (vec![], vec![], true)
        );
        assert_eq!((found(&solved(1)), is_proven(&solved(1))), (vec![(Warning, vec![])], false));
    }

    #[test]
    fn the_first_star_out_of_reach_is_named() {
        let level = tiles(&["RR"]).with_stars(Some([10, 2000, 3000])).unwrap();
        let sentence = stars_out_of_reach(&level, 1000).unwrap().sentence;
        assert_eq!(sentence, "Two stars take 2,000, and the best known score is 1,000.");
        assert_eq!(stars_out_of_reach(&level, 3000), None);
    }
}
