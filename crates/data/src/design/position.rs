//! A moment of a game as a level of its own.

use repop_core::board::{Colour, Layout};
use repop_core::game::{State, bubble};
use repop_core::level::{About, Level, MAX_NAME, MAX_SIDE, Rules};
use repop_core::text::shorten;

use super::sheet::Sheet;

/// The board of `state`, which is a position of `level`. It keeps what is left of the moves and the
/// quotas, and bubbles their room and the two in hand. Refills, and the counts to the ceiling's next
/// drop and to the next row, start again.
pub fn position(level: &Level, state: &State) -> Level {
    let (board, mut rules) = (state.board(), state.rules().clone());
    let mut layout = board.layout();
    let moves_left = state.moves_left().map_or(0, |left| left.max(1));
    let quotas_left = state.quotas_left().unwrap_or_default();
    level
        .rules()
        .goal()
        .iter()
        .for_each(|(quota, _)| rules.set_quota(quota, quotas_left.get(quota)));
    match &mut rules {
        Rules::SameGame(rules) => rules.moves = moves_left,
        Rules::Bubble(rules) => {
            let (depth, lowest) =
                (bubble::depth(rules, state.fired()), board.lowest_row().unwrap_or(0));
            rules.rows = (depth.max(lowest + 1) as u32).min(MAX_SIDE as u32);
            (rules.shots, rules.indent) = (moves_left, layout.indent);
            rules.queue = coming(&rules.queue, rules.shots as usize, state);
            layout = Layout { rows: rules.rows as usize, ..layout };
        }
        _ => unreachable!(),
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

#[cfg(test)]
mod tests {
    use repop_core::level::{Quota, Quotas, SameGameRules};

    use super::*;

    #[test]
    fn a_position_asks_only_for_what_is_left() {
        let (red, green) = (Quota::Colour(Colour::Red), Quota::Colour(Colour::Green));
        let rules = SameGameRules::default().goal(Quotas::from_iter([
            (red, 4),
            (Quota::Crates, 1),
            (green, 2),
        ]));
        let level = Level::new(rules, &["RR+GGRR"]).unwrap();
        let state = State::new(&level).after(&["pop 0 0".parse().unwrap()]).unwrap();
        assert_eq!(
            position(&level, &state).rules().goal(),
            &Quotas::from_iter([(red, 2), (green, 2)])
        );
    }
}
