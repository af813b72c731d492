//! Search for good lines, in either game.
//!
//! ```
//! use repop::game::{Outcome, State};
//! use repop::level::{Game, Level};
//! use repop::solve::{Budget, Solver};
//!
//! let level = Level::new(Game::SameGame, &["RRGGRR"])?;
//! let solution = Solver::new(Budget::Effort(1)).run(&State::new(&level));
//! // The greens go first, so that the reds meet.
//! assert_eq!((solution.score(), solution.outcome()), (1004, Outcome::Cleared));
//! assert!(solution.is_optimal());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod beam;
mod bubbles;
mod budget;
mod clearing;
pub(crate) mod opponent;
mod puzzle;
pub(crate) mod review;
mod search;
mod tiles;

use std::num::NonZero;

pub use budget::{Budget, Stop};

pub(crate) use budget::Work;
pub(crate) use clearing::{Clearing, clear, fewest_left, random_clear_rate};
pub(crate) use search::Progress;
pub(crate) use tiles::Instructions;

use crate::event::Event;
use crate::game::{Outcome, State};
use budget::Meter;
use puzzle::Goal;
use search::Search;

/// Looks for the line with the highest final score.
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver {
    budget: Budget,
    threads: usize,
    stop: Stop,
    known: Vec<Event>,
    instructions: Instructions,
}

impl Solver {
    /// A solver that spends `budget`, on every core.
    pub fn new(budget: Budget) -> Self {
        Self {
            budget,
            threads: usize::MAX,
            stop: Stop::default(),
            known: Vec::new(),
            instructions: Instructions::Fastest,
        }
    }

    /// Uses at most this many threads.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Returns early, with the best line so far, once `stop` is set.
    pub fn stop_on(self, stop: &Stop) -> Self {
        Self { stop: stop.clone(), ..self }
    }

    /// Returns `line`, played to an end, unless it finds a better one. An illegal line is ignored.
    pub fn beating(self, line: &[Event]) -> Self {
        Self { known: line.to_vec(), ..self }
    }

    pub(crate) fn using(self, instructions: Instructions) -> Self {
        Self { instructions, ..self }
    }

    /// The best line found from `state` to the end of the game.
    ///
    /// Two players are taken as partners: the line has the highest sum of their scores.
    pub fn run(&self, state: &State) -> Solution {
        self.run_reporting(state, &mut |_| {})
    }

    pub(crate) fn run_reporting(
        &self,
        state: &State,
        report: &mut dyn FnMut(Progress),
    ) -> Solution {
        let found = self.search(state, self.budget, report);
        match self.known_solution(state) {
            Some(known) if known.score >= found.score => {
                Solution { optimal: found.optimal, ..known }
            }
            _ => found,
        }
    }

    fn search(&self, state: &State, budget: Budget, report: &mut dyn FnMut(Progress)) -> Solution {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        let search = Search::new(Meter::new(budget, &self.stop))
            .threads(self.threads.min(cores))
            .reporting(report);
        Solution::search(state, Goal::Score, self.instructions, search)
    }

    fn known_solution(&self, state: &State) -> Option<Solution> {
        if self.known.is_empty() {
            return None;
        }
        let rest = self.search(&state.after(&self.known).ok()?, Budget::Effort(0), &mut |_| {});
        Some(Solution { events: [&self.known[..], &rest.events].concat(), ..rest })
    }
}

/// A legal line to the end of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    events: Vec<Event>,
    score: i64,
    outcome: Outcome,
    optimal: bool,
}

impl Solution {
    /// The one way out of the search: the result is what the rules make of the line.
    fn search(state: &State, goal: Goal, instructions: Instructions, search: Search) -> Self {
        let (events, optimal) = if state.has_moves() {
            puzzle::pose(state, goal, instructions, search)
        } else {
            (Vec::new(), true)
        };
        let end = state.after(&events).expect("the solver plays by the rules");
        Self { events, score: total_score(&end), outcome: end.outcome(), optimal }
    }

    /// The moves, from the state that was searched.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The score at the end of the game; with two players, the sum of theirs.
    pub fn score(&self) -> i64 {
        self.score
    }

    /// How the game ends.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// Whether the search was complete, so that no line scores more.
    pub fn is_optimal(&self) -> bool {
        self.optimal
    }
}

fn total_score(state: &State) -> i64 {
    state.scores().iter().sum()
}
