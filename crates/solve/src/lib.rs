//! Search: best lines, clearing lines, the opponent, reviews and their coach, the analysis and the generator.
//!
//! This crate is a part of Repop, and promises nothing: programs should use the `repop` crate.

pub mod analyse;
pub mod coach;
pub mod generate;
pub mod opponent;
pub mod review;

mod aims;
mod beam;
mod budget;
mod clearing;
mod clock;
mod finish;
mod greedy;
mod plain;
mod puzzle;
mod sealing;
mod search;
mod stakes;
mod tiles;

use std::num::NonZero;
use std::time::Duration;

use repop_core::obstacles;

pub use budget::{Budget, Stop};

pub(crate) use aims::Aims;
pub(crate) use budget::Work;
pub(crate) use clearing::fewest_left;
pub use clearing::{Clearing, clear};
pub use puzzle::Engine;
pub use sealing::recording;
pub use search::Progress;

use repop_core::event::Event;
use repop_core::game::{Outcome, State};
use repop_core::level::Game;

use budget::Meter;
use puzzle::Goal;
use search::Search;

/// How long a player is kept waiting for a hint.
pub const HINT_TIME: Duration = Duration::from_millis(380);

/// How long a player is kept waiting for a whole line.
pub const FINISH_TIME: Duration = Duration::from_millis(1500);

/// The largest share of a budget that is spent on finding any line that clears the level.
const CLEARING_FIRST: f64 = 0.75;

/// Looks for the line with the highest final score.
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver {
    budget: Budget,
    threads: usize,
    stop: Stop,
    known: Vec<Event>,
    engine: Engine,
    seed: u64,
}

impl Solver {
    /// A solver that spends `budget`, on every core.
    pub fn new(budget: Budget) -> Self {
        Self {
            budget,
            threads: usize::MAX,
            stop: Stop::default(),
            known: Vec::new(),
            engine: Engine::Fastest,
            seed: 0,
        }
    }

    /// Uses at most this many threads.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Returns early, with the best line so far, once `stop` is set.
    ///
    /// A search that has no line yet ends the game with any moves. Where even that would keep the
    /// caller waiting, as thousands of shots on the largest fields can, the line is left unfinished,
    /// and its outcome is [`Playing`](Outcome::Playing).
    pub fn stop_on(self, stop: &Stop) -> Self {
        Self { stop: stop.clone(), ..self }
    }

    /// Returns `line`, played to an end, unless it finds a better one. An illegal line is ignored.
    pub fn beating(self, line: &[Event]) -> Self {
        Self { known: line.to_vec(), ..self }
    }

    #[doc(hidden)]
    pub fn using(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Sets the random seed. Each seed gives a different search of the same strength.
    #[doc(hidden)]
    pub fn seeded(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The best line found from `state` to the end of the game.
    ///
    /// Two players are taken as partners: the line has the highest sum of their scores.
    pub fn run(&self, state: &State) -> Solution {
        self.run_reporting(state, &mut |_| {})
    }

    #[doc(hidden)]
    pub fn run_reporting(&self, state: &State, report: &mut dyn FnMut(Progress)) -> Solution {
        let mut meter = Meter::new(self.budget, &self.stop);
        let mut known = self.known_solution(state, &meter);
        // Only a floor: annealing does worse from a line that saves no colour.
        let greedy = Self::greedy(state, &mut meter);
        if known.as_ref().is_none_or(|known| known.outcome != Outcome::Cleared) {
            known = known
                .into_iter()
                .chain(self.early_clear(state, &mut meter))
                .max_by_key(Solution::rank);
        }
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        let search = Search::new(meter)
            .threads(self.threads.min(cores))
            .seeded(self.seed)
            .knowing(known.as_ref().map_or(&[], Solution::events))
            .reporting(report);
        let found = Solution::search(state, Goal::Score, self.engine, search);
        match greedy.into_iter().chain(known).max_by_key(Solution::rank) {
            Some(known) if known.rank() >= found.rank() => {
                Solution { optimal: found.optimal, ..known }
            }
            _ => found,
        }
    }

    /// Looks for any line that clears a field of bubbles or meets a level's quotas, since a beam that
    /// plays for points may lose the game. On most levels this is quick.
    fn early_clear(&self, state: &State, meter: &mut Meter) -> Option<Solution> {
        let may_lose = state.rules().game() == Game::Bubble || state.quotas_left().is_some();
        if !may_lose || !obstacles::obstacles(state).is_empty() {
            return None;
        }
        let found = Search::new(meter.part(CLEARING_FIRST * (1.0 - meter.used()))).best_line(
            state,
            Goal::Clear,
            self.engine,
        );
        meter.spend(found.work);
        let end =
            (found.value == 0).then(|| finish::follow(state, &found.events, &self.stop))??;
        Some(Solution {
            events: found.events,
            score: Goal::Score.value(&end),
            outcome: end.outcome(),
            optimal: false,
        })
    }

    /// The best of a few greedy games, where a search may do worse than they.
    fn greedy(state: &State, meter: &mut Meter) -> Option<Solution> {
        let solution = |(events, end): (_, State)| Solution {
            events,
            score: Goal::Score.value(&end),
            outcome: end.outcome(),
            optimal: false,
        };
        greedy::games(state, meter).map(solution).max_by_key(Solution::rank)
    }

    fn known_solution(&self, state: &State, meter: &Meter) -> Option<Solution> {
        if self.known.is_empty() {
            return None;
        }
        let (after, search) =
            (finish::follow(state, &self.known, &self.stop)?, Search::new(meter.for_one_line()));
        let rest = Solution::search(&after, Goal::Score, self.engine, search);
        Some(Solution { events: [&self.known[..], &rest.events].concat(), ..rest })
    }
}

/// A legal line to the end of a game. Only a [stop](Solver::stop_on) can leave one unfinished.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    events: Vec<Event>,
    score: i64,
    outcome: Outcome,
    optimal: bool,
}

impl Solution {
    /// Runs `search`, and plays its line through the rules.
    fn search(state: &State, goal: Goal, engine: Engine, search: Search) -> Self {
        let stop = search.meter.stop().clone();
        let found = search.best_line(state, goal, engine);
        let (events, end) = finish::play_out(state, &found.events, &stop);
        let optimal = found.optimal && !end.has_moves() && goal.value(&end) == found.value;
        Self { events, score: Goal::Score.value(&end), outcome: end.outcome(), optimal }
    }

    /// Orders solutions: a finished game beats an unfinished one, and then the higher score wins.
    fn rank(&self) -> (bool, i64) {
        (self.outcome != Outcome::Playing, self.score)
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
