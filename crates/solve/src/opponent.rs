//! The computer as the other player in SameGame.

mod alpha_beta;

use std::cmp::Reverse;
use std::time::Duration;

use repop_core::event::Event;
use repop_core::game::State;
use repop_core::level::Game;
use repop_core::play::Strength;

use super::budget::Meter;
use super::puzzle::{self, Goal};
use super::{Budget, Engine, Stop};
use alpha_beta::BestMove;

const THINKING_TIME: Duration = Duration::from_millis(500);

/// The computer's move, or `None` if the game is over or is not SameGame. `seed` breaks ties.
pub fn choose(state: &State, strength: Strength, seed: u64, stop: &Stop) -> Option<Event> {
    choose_within(state, strength, seed, Budget::Time(THINKING_TIME), stop)
}

pub(crate) fn choose_within(
    state: &State,
    strength: Strength,
    seed: u64,
    budget: Budget,
    stop: &Stop,
) -> Option<Event> {
    let mut moves = match state.rules().game() {
        Game::SameGame => state.legal_moves(),
        _ => return None,
    };
    fastrand::Rng::with_seed(seed).shuffle(&mut moves);
    let meter = Meter::new(budget, stop);
    let considered = match strength {
        _ if moves.len() < 2 => None,
        Strength::Easy => None,
        Strength::Normal => {
            moves.iter().copied().take_while(|_| !meter.is_spent()).min_by_key(|&event| {
                Reverse(state.after(&[event]).ok().map(|after| after.scores()[state.turn()]))
            })
        }
        Strength::Hard => puzzle::run(BestMove(meter), state, Goal::Score, Engine::Fastest),
    };
    considered.filter(|&event| state.after(&[event]).is_ok()).or(moves.pop())
}

#[cfg(test)]
mod tests {
    use repop_core::board::Cell;
    use repop_core::level::{Game, Level};

    use super::*;
    use crate::generate::{Recipe, generate};

    fn chosen(state: &State, strength: Strength) -> Option<Event> {
        choose_within(state, strength, 1, Budget::Effort(5), &Stop::default())
    }

    /// How much the mover gains on the other by `event`, with perfect play after it.
    fn lead_by(state: &State, event: Event) -> i64 {
        let (next, effects) = state.apply(event).unwrap();
        effects.points() - best_lead(&next).unwrap_or(0)
    }

    fn best_lead(state: &State) -> Option<i64> {
        state.legal_moves().into_iter().map(|event| lead_by(state, event)).max()
    }

    #[test]
    fn hard_plays_a_small_board_perfectly() {
        for seed in 0..60 {
            let recipe = Recipe::rectangle(Game::SameGame, 5, 4, 3, seed).unwrap();
            let state =
                State::for_players(&generate(&recipe, &Stop::default()).unwrap(), 2).unwrap();
            let lead = chosen(&state, Strength::Hard).map(|event| lead_by(&state, event));
            assert_eq!(lead, best_lead(&state), "{:?}", state.board());
        }
    }

    #[test]
    fn normal_takes_the_most_points() {
        let state = State::for_players(&Level::new(Game::SameGame, &["RRRGGGGBB"]).unwrap(), 2);
        assert_eq!(chosen(&state.unwrap(), Strength::Normal), Some(Event::Pop(Cell::new(0, 3))));
    }

    #[test]
    fn there_is_a_move_exactly_while_samegame_goes_on() {
        let stopped = Stop::default();
        stopped.stop();
        let start = |game, row| State::new(&Level::new(game, &[row]).unwrap());
        for strength in Strength::ALL {
            let state = start(Game::SameGame, "RRGGBB");
            assert!(state.apply(choose(&state, strength, 1, &stopped).unwrap()).is_ok());
            assert_eq!(chosen(&start(Game::SameGame, "RG"), strength), None);
            assert_eq!(chosen(&start(Game::Bubble, "RG"), strength), None);
        }
    }
}
