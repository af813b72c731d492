//! Whether a board can be cleared.

use repop_core::event::Event;
use repop_core::game::{Outcome, State};
use repop_core::obstacles::obstacles;

use super::budget::{Meter, Work};
use super::finish::follow;
use super::puzzle::Goal;
use super::search::Search;
use super::{Budget, Engine, Solution, Stop};

/// What is known about clearing a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Clearing {
    /// This line clears it.
    Line(Vec<Event>),
    /// It cannot be cleared, for the reason in this sentence.
    Impossible(String),
    /// The budget ran out first.
    Unknown,
}

/// Looks for any line that clears the board, on the calling thread.
pub fn clear(state: &State, budget: Budget, stop: &Stop) -> Clearing {
    if state.is_endless() {
        return Clearing::Impossible("The level has no goal, and is played for points.".into());
    }
    if !state.has_moves() && state.outcome() != Outcome::Cleared {
        return Clearing::Impossible("No move can be made.".into());
    }
    if let Some(obstacle) = obstacles(state).first() {
        return Clearing::Impossible(obstacle.to_string());
    }
    let found =
        Search::new(Meter::new(budget, stop)).best_line(state, Goal::Clear, Engine::Fastest);
    let clears =
        |line| follow(state, line, stop).is_some_and(|end| end.outcome() == Outcome::Cleared);
    match found.value {
        0 if clears(&found.events) => Clearing::Line(found.events),
        ..0 if found.optimal => Clearing::Impossible(
            "Every way to play it was tried, and none clears the board.".into(),
        ),
        _ => Clearing::Unknown,
    }
}

/// The line that leaves the least of what the level asks for, of those found with this much work.
pub(crate) fn fewest_left(state: &State, work: Work, stop: &Stop) -> Solution {
    Solution::search(state, Goal::Clear, Engine::Fastest, Search::new(Meter::of_work(work, stop)))
}

#[cfg(test)]
mod tests {
    use repop_core::board::Colour;
    use repop_core::level::{BubbleRules, Game, Level, Rules, SameGameRules};

    use super::*;

    fn start(rules: impl Into<Rules>, rows: &[&str]) -> State {
        State::new(&Level::new(rules, rows).unwrap())
    }

    fn verdict(state: &State, effort: u32) -> Clearing {
        clear(state, Budget::Effort(effort), &Stop::default())
    }

    fn reason(state: &State) -> String {
        match verdict(state, 1) {
            Clearing::Impossible(reason) => reason,
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn a_clearing_line_is_found_even_where_it_scores_less() {
        let rules = SameGameRules::default().clear_bonus(0).penalty(false);
        // Joining the eight reds strands a blue.
        let state = start(rules, &["RRRRBBRRRRGGB"]);
        let Clearing::Line(line) = verdict(&state, 1) else { panic!("it can be cleared") };
        assert_eq!(state.after(&line).unwrap().outcome(), Outcome::Cleared);
    }

    #[test]
    fn impossible_comes_with_its_reason() {
        assert!(reason(&start(Game::SameGame, &["RRG"])).contains("only 1 green tile,"));
        assert!(reason(&start(Game::SameGame, &["RGRG"])).contains("No move"));
        assert!(reason(&start(Game::SameGame, &["BBRGRG"])).contains("Every way"));
        let reds = BubbleRules::default().queue(vec![Colour::Red]).shots(1);
        assert!(reason(&start(reds.clone(), &["RRG"])).contains("never deals green"));
        assert!(reason(&start(reds.clone(), &["R.."])).contains("Every way"));
        assert!(matches!(verdict(&start(reds, &["G!."]), 1), Clearing::Line(_)));
    }

    #[test]
    fn a_search_that_is_cut_short_claims_nothing() {
        let state = start(Game::SameGame, &["BBYYPPOOCCMMRGRG"]);
        assert_eq!(verdict(&state, 0), Clearing::Unknown);
        assert!(reason(&state).contains("Every way"));
    }
}
