//! Plays a search's line through the rules and on to the end of the game, before anyone sees it.

use std::time::Duration;

use repop_core::board::Cell;
use repop_core::event::Event;
use repop_core::game::State;
use repop_core::level::Game;

use super::Stop;
use super::clock::Instant;

/// After a stop, the time that playing a line through the rules may still take.
const GRACE: Duration = Duration::from_millis(30);
/// A line is played on, whatever the time, until its moves times the board's cells reach this.
/// So only the largest fields of bubbles are cut short, however busy the machine is.
const SURE_CELLS: usize = 10_000_000;

/// Whether to abandon a line from `start`, of which this many `moves` have been played since `began`.
fn must_abandon(start: &State, moves: usize, began: Instant, stop: &Stop) -> bool {
    let is_long = moves > SURE_CELLS / start.board().symbols().len();
    start.rules().game() == Game::Bubble && is_long && stop.is_stopped() && began.elapsed() > GRACE
}

/// Where `line` leads, unless it is illegal, or too long to finish after a stop.
pub(super) fn follow(start: &State, line: &[Event], stop: &Stop) -> Option<State> {
    let (began, mut state) = (Instant::now(), start.clone());
    for (played, &event) in line.iter().enumerate() {
        state.advance(event).ok().filter(|()| !must_abandon(start, played, began, stop))?;
    }
    Some(state)
}

/// Plays those moves of `line` that are legal, and then any that end the game.
/// Returns the moves that were made, and where they lead.
pub(super) fn play_out(start: &State, line: &[Event], stop: &Stop) -> (Vec<Event>, State) {
    let (began, game) = (Instant::now(), start.rules().game());
    let (mut state, mut played) = (start.clone(), Vec::with_capacity(line.len()));
    let cells: Vec<Cell> = start.board().layout().cells().collect();
    let (mut line, mut cells) = (line.iter().copied(), cells.into_iter().cycle());
    while state.has_moves() && !must_abandon(start, played.len(), began, stop) {
        // In haste: round and round the board from the top, where a pop moves least; or straight up.
        let hasty = || match game {
            Game::SameGame => cells.find(|&cell| state.board().is_occupied(cell)).map(Event::Pop),
            Game::Bubble => Some(Event::Shoot(0)),
            _ => unreachable!(),
        };
        let Some(event) = line.next().or_else(hasty) else { break };
        if state.advance(event).is_ok() {
            played.push(event);
        }
    }
    (played, state)
}

#[cfg(test)]
mod tests {
    use repop_core::game::Outcome;
    use repop_core::level::Level;

    use super::*;

    #[test]
    fn a_line_that_the_rules_refuse_still_becomes_a_whole_game() {
        let start = State::new(&Level::new(Game::SameGame, &["RRGGBB"]).unwrap());
        let pop = |col| Event::Pop(Cell::new(0, col));
        let (played, end) = play_out(&start, &[pop(4), pop(5), Event::Swap], &Stop::default());
        assert_eq!((played, end.outcome()), (vec![pop(4), pop(0), pop(1)], Outcome::Cleared));
    }
}
