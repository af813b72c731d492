//! Whether a board can be cleared, and how easily.

use super::budget::{Meter, Work};
use super::obstacles::obstacles;
use super::puzzle::{self, Goal, Puzzle, Task};
use super::search::Search;
use super::{Budget, Engine, Solution, Stop};
use crate::event::Event;
use crate::game::{Outcome, State};

/// Enough random games to know the rate to a point or so.
const MOST_RANDOM_GAMES: u32 = 10_000;

/// What is known about clearing a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Clearing {
    /// This line clears it.
    Line(Vec<Event>),
    /// It cannot be cleared, for the reason in this sentence.
    Impossible(String),
    /// The budget ran out first.
    Unknown,
}

/// Looks for any line that clears the board, on the calling thread.
pub(crate) fn clear(state: &State, budget: Budget, stop: &Stop) -> Clearing {
    if !state.has_moves() && state.outcome() != Outcome::Cleared {
        return Clearing::Impossible("No move can be made.".into());
    }
    if let Some(obstacle) = obstacles(state).first() {
        return Clearing::Impossible(obstacle.to_string());
    }
    let found =
        Search::new(Meter::new(budget, stop)).best_line(state, Goal::Clear, Engine::Fastest);
    let clears = |line| state.after(line).is_ok_and(|end| end.outcome() == Outcome::Cleared);
    match found.value {
        0 if clears(&found.events) => Clearing::Line(found.events),
        ..0 if found.optimal => Clearing::Impossible(
            "Every way to play it was tried, and none clears the board.".into(),
        ),
        _ => Clearing::Unknown,
    }
}

/// The line that leaves the fewest gems or coloured pieces, of those found with this much work.
pub(crate) fn fewest_left(state: &State, work: Work, stop: &Stop) -> Solution {
    Solution::search(state, Goal::Clear, Engine::Fastest, Search::new(Meter::of_work(work, stop)))
}

/// How many games of random moves cleared the board, and how many were played to their end.
pub(crate) fn random_clear_rate(state: &State, budget: Budget, stop: &Stop) -> (u32, u32) {
    if !state.has_moves() {
        return (u32::from(state.outcome() == Outcome::Cleared), 1);
    }
    puzzle::run(RandomPlay(Meter::new(budget, stop)), state, Goal::Clear, Engine::Fastest)
}

struct RandomPlay(Meter);

impl RandomPlay {
    /// Whether one game cleared the board, unless the budget ran out during it.
    fn game<P: Puzzle>(&mut self, puzzle: &P, rng: &mut fastrand::Rng) -> Option<bool> {
        let mut node = puzzle.root();
        while !self.0.is_spent() {
            self.0.spend(4 * puzzle.cost());
            node = puzzle.play(&node, puzzle.random_move(&node, rng)?);
            if let Some(value) = puzzle.ending(&node) {
                return Some(value == 0);
            }
        }
        None
    }
}

impl Task for RandomPlay {
    type Output = (u32, u32);

    fn run(mut self, puzzle: &impl Puzzle) -> (u32, u32) {
        let mut rng = fastrand::Rng::with_seed(0);
        let games = (0..MOST_RANDOM_GAMES).map_while(|_| self.game(puzzle, &mut rng));
        games.fold((0, 0), |(cleared, played), won| (cleared + u32::from(won), played + 1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Colour;
    use crate::level::{BubbleRules, Game, Level, Rules, SameGameRules};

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
        let rules = SameGameRules { clear_bonus: 0, penalty: false, ..SameGameRules::default() };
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
        let reds = BubbleRules { queue: vec![Colour::Red], shots: 1, ..BubbleRules::default() };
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

    #[test]
    fn random_play_clears_as_often_as_it_should() {
        // Of the four tiles that can be clicked, the two greens win and the two reds lose.
        let state = start(Game::SameGame, &["RRGGR"]);
        let (cleared, played) = random_clear_rate(&state, Budget::Effort(1), &Stop::default());
        assert_eq!(played, MOST_RANDOM_GAMES);
        assert!((4_800..5_200).contains(&cleared), "{cleared}");
    }
}
