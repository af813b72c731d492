//! The one way out of a search: its line goes through the rules, and on to the end of the game.

use std::time::{Duration, Instant};

use super::Stop;
use crate::board::Cell;
use crate::event::Event;
use crate::game::State;
use crate::level::Game;

/// A search that was stopped may take this long over its line…
const GRACE: Duration = Duration::from_millis(30);
/// …and is never cut short before its moves, times the board's cells, come to this much. So only the
/// largest fields of bubbles are, and a busy machine is no reason.
const SURE_CELLS: usize = 10_000_000;

/// How long the rules may take over one line, once the search is stopped.
struct Patience<'a> {
    stop: &'a Stop,
    started: Instant,
    sure_moves: usize,
}

impl<'a> Patience<'a> {
    fn new(start: &State, stop: &'a Stop) -> Self {
        let sure_moves = match start.rules().game() {
            Game::SameGame => usize::MAX,
            Game::Bubble => SURE_CELLS / start.board().symbols().len(),
        };
        Self { stop, started: Instant::now(), sure_moves }
    }

    fn has_run_out(&self, moves: usize) -> bool {
        moves > self.sure_moves && self.stop.is_stopped() && self.started.elapsed() > GRACE
    }
}

/// Where `line` leads, unless it is illegal, or a stop cannot wait for it.
pub(super) fn follow(start: &State, line: &[Event], stop: &Stop) -> Option<State> {
    let (patience, mut state) = (Patience::new(start, stop), start.clone());
    for (played, &event) in line.iter().enumerate() {
        state.advance(event).ok().filter(|()| !patience.has_run_out(played))?;
    }
    Some(state)
}

/// Plays those moves of `line` that are legal, and then any that end the game.
/// Returns the moves that were made, and where they lead.
pub(super) fn play_out(start: &State, line: &[Event], stop: &Stop) -> (Vec<Event>, State) {
    let (patience, game) = (Patience::new(start, stop), start.rules().game());
    let (mut state, mut played) = (start.clone(), Vec::with_capacity(line.len()));
    let cells: Vec<Cell> = start.board().layout().cells().collect();
    let (mut line, mut cells) = (line.iter().copied(), cells.into_iter().cycle());
    while state.has_moves() && !patience.has_run_out(played.len()) {
        // In haste: round and round the board from the top, where a pop moves least; or straight up.
        let hasty = || match game {
            Game::SameGame => cells.find(|&cell| state.board().is_occupied(cell)).map(Event::Pop),
            Game::Bubble => Some(Event::Shoot(0)),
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
    use super::*;
    use crate::game::Outcome;
    use crate::level::Level;

    #[test]
    fn a_line_that_the_rules_refuse_still_becomes_a_whole_game() {
        let start = State::new(&Level::new(Game::SameGame, &["RRGGBB"]).unwrap());
        let pop = |col| Event::Pop(Cell::new(0, col));
        let (played, end) = play_out(&start, &[pop(4), pop(5), Event::Swap], &Stop::default());
        assert_eq!((played, end.outcome()), (vec![pop(4), pop(0), pop(1)], Outcome::Cleared));
    }
}
