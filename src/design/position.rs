//! A moment of a game as a level of its own.

use super::sheet::Sheet;
use crate::board::{Colour, Layout};
use crate::game::State;
use crate::level::{About, Level, Limit, MAX_NAME, Rules};
use crate::text::shorten;

/// The board of `state`, which is a position of `level`. Bubbles keep their room, their shots and
/// the two in hand; the count to the ceiling's next drop starts again.
pub(crate) fn position(level: &Level, state: &State) -> Level {
    let (board, mut rules) = (state.board(), state.rules().clone());
    let mut layout = board.layout();
    if let (Rules::Bubble(rules), Some(depth)) = (&mut rules, state.depth()) {
        let lowest = board.pieces().last().map_or(0, |(cell, _)| cell.row);
        rules.rows = (depth.max(lowest + 1) as u32).min(Limit::ROWS.max);
        rules.shots = (rules.shots - state.fired()).max(Limit::SHOTS.min);
        rules.queue = coming(&rules.queue, rules.shots as usize, state);
        layout = Layout { rows: rules.rows as usize, ..layout };
    }
    let mut sheet = Sheet::blank(layout);
    board.layout().cells().zip(board.symbols()).for_each(|(cell, &symbol)| sheet.set(cell, symbol));
    let title = shorten(format!("{} (position)", level.title()).trim_start(), MAX_NAME);
    let position =
        Level::new(rules, &sheet.rows()).and_then(|level| level.with_about(About::titled(title)));
    position.expect("a position has the size and the symbols of its level")
}

/// A fixed queue, turned so that it starts with the hand. A random deal stays random.
fn coming(queue: &[Colour], shots: usize, state: &State) -> Vec<Colour> {
    let Some(hand) = state.hand().filter(|_| !queue.is_empty()) else { return queue.to_vec() };
    let rest = queue.iter().copied().cycle().skip(state.dealt() as usize % queue.len());

    let dealt: Vec<Colour> =
        [hand.current, hand.next].into_iter().chain(rest).take(shots.max(2)).collect();
    let repeats =
        dealt.iter().skip(queue.len()).zip(&dealt).all(|(later, earlier)| later == earlier);
    if repeats { dealt.into_iter().take(queue.len()).collect() } else { dealt }
}
