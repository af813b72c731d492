//! A move, and its text.

use std::fmt;
use std::str::FromStr;

use serde_with::{DeserializeFromStr, SerializeDisplay};

use crate::board::Cell;
use crate::text::excerpt;

/// One move of either game. [`State::apply`](crate::game::State::apply) decides if it is legal.
///
/// ```
/// # use repop_core as repop;
/// use repop::{board::Cell, event::Event};
///
/// assert_eq!("pop 2 0".parse(), Ok(Event::Pop(Cell::new(2, 0))));
/// assert_eq!(Event::Shoot(-500).to_string(), "shoot -500");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, SerializeDisplay, DeserializeFromStr)]
#[non_exhaustive]
pub enum Event {
    /// SameGame: remove the group at this cell.
    Pop(Cell),
    /// Bubble Shooter: fire with this aim, from -900 (far left) through 0 (straight up) to 900.
    Shoot(i32),
    /// Bubble Shooter: exchange the current bubble and the next.
    Swap,
}

/// How many moves a player would say that `events` are. A swap is a part of the shot that follows it.
pub fn count_moves(events: impl IntoIterator<Item = Event>) -> usize {
    events.into_iter().filter(|&event| event != Event::Swap).count()
}

/// The first move of `line`, with any swaps that lead up to it, and then the rest.
pub fn split_move(line: &[Event]) -> (&[Event], &[Event]) {
    let swaps = line.iter().take_while(|&&event| event == Event::Swap).count();
    line.split_at(line.len().min(swaps + 1))
}

/// Text that is not a move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not a move: expected `pop ROW COL`, `shoot AIM` or `swap`, with plain numbers")]
pub struct ParseEventError(String);

impl FromStr for Event {
    type Err = ParseEventError;

    /// Reads only what [`Display`](fmt::Display) writes, so that a move has one spelling to seal.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        parse(text).ok_or_else(|| ParseEventError(excerpt(text)))
    }
}

fn parse(text: &str) -> Option<Event> {
    if let Some(cell) = text.strip_prefix("pop ") {
        let (row, col) = cell.split_at(cell.bytes().position(|byte| byte == b' ')?);
        Some(Event::Pop(Cell::new(decimal(row)?, decimal(&col[1..])?)))
    } else if let Some(aim) = text.strip_prefix("shoot ") {
        match aim.strip_prefix('-') {
            Some("0") => None,
            Some(left) => Some(Event::Shoot(-decimal::<i32>(left)?)),
            None => Some(Event::Shoot(decimal(aim)?)),
        }
    } else {
        (text == "swap").then_some(Event::Swap)
    }
}

fn decimal<T: FromStr>(digits: &str) -> Option<T> {
    let plain = digits.len() <= 9 && digits.bytes().all(|byte| byte.is_ascii_digit());
    let padded = digits.len() > 1 && digits.starts_with('0');
    (plain && !padded).then(|| digits.parse().ok()).flatten()
}

impl Event {
    /// Passes the move's text to `read` in parts. `write!` would measurably slow every seal.
    #[inline]
    pub(crate) fn spell<T>(self, read: impl FnOnce(&[&str]) -> T) -> T {
        let (mut first, mut second) = (itoa::Buffer::new(), itoa::Buffer::new());
        match self {
            Self::Pop(Cell { row, col }) => {
                read(&["pop ", first.format(row), " ", second.format(col)])
            }
            Self::Shoot(aim) => read(&["shoot ", first.format(aim)]),
            Self::Swap => read(&["swap"]),
        }
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.spell(|pieces| pieces.iter().try_for_each(|piece| f.write_str(piece)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_swap_goes_with_its_shot() {
        let line = [Event::Swap, Event::Shoot(1), Event::Shoot(2), Event::Swap];
        assert_eq!(count_moves(line), 2);
        let lengths = [0, 1, 2, 3, 4].map(|from| split_move(&line[from..]).0.len());
        assert_eq!(lengths, [2, 1, 1, 1, 0]);
    }

    #[test]
    fn a_move_has_one_spelling() {
        for text in ["pop 0 0", "pop 999999999 10", "shoot -900", "shoot 0", "swap"] {
            assert_eq!(text.parse::<Event>().unwrap().to_string(), text);
        }
        let loose = [
            "",
            "POP 0 0",
            "pop 0  0",
            "pop 0 0 ",
            "pop 01 0",
            "pop -1 0",
            "pop 0",
            "pop 1000000000 0",
            "shoot +1",
            "shoot -0",
            "shoot --1",
            "shoot ",
            "swap 1",
        ];
        for text in loose {
            assert!(text.parse::<Event>().is_err(), "{text:?}");
        }
    }
}
