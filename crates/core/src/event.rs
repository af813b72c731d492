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
    let (event, rest) = if let Some(cell) = text.as_bytes().strip_prefix(b"pop ") {
        let (row, rest) = decimal(cell)?;
        let (col, rest) = decimal(rest.strip_prefix(b" ")?)?;
        (Event::Pop(Cell::new(row as usize, col as usize)), rest)
    } else if let Some(left) = text.as_bytes().strip_prefix(b"shoot -") {
        decimal(left).filter(|&(aim, _)| aim > 0).map(|(aim, rest)| (Event::Shoot(-aim), rest))?
    } else if let Some(right) = text.as_bytes().strip_prefix(b"shoot ") {
        decimal(right).map(|(aim, rest)| (Event::Shoot(aim), rest))?
    } else {
        (Event::Swap, text.as_bytes().strip_prefix(b"swap")?)
    };
    rest.is_empty().then_some(event)
}

/// The number of up to nine digits that starts `text`, and what follows it. After a 0, no digit is taken.
fn decimal(text: &[u8]) -> Option<(i32, &[u8])> {
    let [first @ b'0'..=b'9', ref rest @ ..] = *text else { return None };
    let (mut number, mut rest) = (i32::from(first - b'0'), rest);
    while let [digit @ b'0'..=b'9', after @ ..] = rest
        && (1..100_000_000).contains(&number)
    {
        (number, rest) = (10 * number + i32::from(digit - b'0'), after);
    }
    Some((number, rest))
}

impl Event {
    /// Adds the move's text to `text`. `write!` would measurably slow every seal.
    #[inline]
    pub(crate) fn spell(self, text: &mut Vec<u8>) {
        let number = |number: usize, text: &mut Vec<u8>| match number {
            // Whether a row or a column has one digit or two would be mispredicted.
            ..100 => {
                let (digits, end) =
                    ([number / 10, number % 10].map(|it| b'0' + it as u8), text.len() + 1);
                text.extend([digits[usize::from(number < 10)], digits[1]]);
                text.truncate(end + usize::from(number >= 10));
            }
            _ => text.extend(itoa::Buffer::new().format(number).as_bytes()),
        };
        match self {
            Self::Pop(Cell { row, col }) => {
                text.extend(b"pop ");
                number(row, text);
                text.push(b' ');
                number(col, text);
            }
            Self::Shoot(aim) => {
                text.extend(b"shoot ");
                text.extend(itoa::Buffer::new().format(aim).as_bytes());
            }
            Self::Swap => text.extend(b"swap"),
        }
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.spell(&mut text);
        f.write_str(&String::from_utf8_lossy(&text))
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
