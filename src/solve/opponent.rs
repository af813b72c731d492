//! The computer as the other player in SameGame.

mod alpha_beta;

use std::cmp::Reverse;
use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::budget::Meter;
use super::puzzle::Goal;
use super::{Budget, Instructions, Stop, tiles};
use crate::event::Event;
use crate::game::State;
use crate::level::Rules;
use alpha_beta::BestMove;

const THINKING_TIME: Duration = Duration::from_millis(500);

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Strength {
    /// Any legal move.
    Easy,
    /// The move that scores most at once.
    Normal,
    /// The move that leads by most after the best replies, as far as it can see.
    Hard,
}

impl Strength {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// The computer's move, or `None` if the game is over or is not SameGame. `seed` breaks ties.
pub(crate) fn choose(state: &State, strength: Strength, seed: u64, stop: &Stop) -> Option<Event> {
    choose_within(state, strength, seed, Budget::Time(THINKING_TIME), stop)
}

pub(crate) fn choose_within(
    state: &State,
    strength: Strength,
    seed: u64,
    budget: Budget,
    stop: &Stop,
) -> Option<Event> {
    let Rules::SameGame(rules) = state.rules() else { return None };
    let mut moves = state.legal_moves();
    fastrand::Rng::with_seed(seed).shuffle(&mut moves);
    match strength {
        _ if moves.len() < 2 => moves.pop(),
        Strength::Easy => moves.pop(),
        Strength::Normal => moves.into_iter().min_by_key(|&event| {
            Reverse(state.after(&[event]).ok().map(|after| after.scores()[state.turn()]))
        }),
        Strength::Hard => {
            let search = BestMove(Meter::new(budget, stop));
            tiles::pack(rules, state, Goal::Score, Instructions::Fastest, search)
                .filter(|&event| state.apply(event).is_ok())
        }
    }
}
