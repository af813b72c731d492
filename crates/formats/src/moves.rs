//! A list of moves, one a line.

use repop_core::ReadError;
use repop_core::board::Cell;
use repop_core::event::Event;
use repop_core::level::MAX_EVENTS;
use repop_core::text::{self, at_line, excerpt};

/// The moves, each with the number of its line.
pub fn read(bytes: &[u8]) -> Result<Vec<(usize, Event)>, ReadError> {
    each_line(bytes, |words| match Point::of(words) {
        Some(Point { column: first, height: second }) => Err(format!(
            "\"{}\" is not a move. For row {first} from the top and column {second}, write \
             `pop {first} {second}`. For column {first} and height {second} from the bottom, as \
             CodinGame's bots print, use --xy",
            excerpt(&words.join(" "))
        )),
        None => words.join(" ").to_ascii_lowercase().parse().map_err(|error| format!("{error}")),
    })
}

/// A tile as CodinGame's bots name it, from 0 at the bottom left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    /// From 0 at the left.
    pub column: usize,
    /// From 0 at the bottom.
    pub height: usize,
}

impl Point {
    fn of(words: &[&str]) -> Option<Self> {
        let [column, height, ..] = words else { return None };
        Some(Self { column: column.parse().ok()?, height: height.parse().ok()? })
    }

    /// The pop at this point on a board of so many `rows`, or `None` if it is above the board.
    pub fn pop(self, rows: usize) -> Option<Event> {
        let row = rows.checked_sub(self.height)?.checked_sub(1)?;
        Some(Event::Pop(Cell::new(row, self.column)))
    }
}

/// The points, each with the number of its line. Words after the two numbers are a bot's chatter.
pub fn read_points(bytes: &[u8]) -> Result<Vec<(usize, Point)>, ReadError> {
    each_line(bytes, |words| {
        Point::of(words).ok_or_else(|| {
            format!("\"{}\" is not a column and a height, such as `3 0`", excerpt(&words.join(" ")))
        })
    })
}

fn each_line<T>(
    bytes: &[u8],
    parse: impl Fn(&[&str]) -> Result<T, String>,
) -> Result<Vec<(usize, T)>, ReadError> {
    let mut moves = Vec::new();
    for (number, line) in text::lines(&text::decode(bytes)?) {
        let written = line.split_once('#').map_or(line, |(before, _comment)| before);
        // A move has at most three words, so a fourth is enough to refuse the line.
        let words: Vec<&str> = text::words(written).take(4).collect();
        if words.is_empty() {
            continue;
        }
        if moves.len() == MAX_EVENTS {
            return Err(at_line(number, "over the limit of 50,000 moves"));
        }
        moves.push((number, parse(&words).map_err(|cause| at_line(number, cause))?));
    }
    Ok(moves)
}

/// The moves as text, one on each line.
pub fn write(events: impl Iterator<Item = Event>) -> String {
    events.map(|event| event.to_string() + "\n").collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_spaces_comments_and_spreadsheet_cells_are_fine() {
        let text = "# opening\r\n  POP  1\t2 # the reds\r\n\r\n\"Shoot\";\"-5\";\r\nswap,,";
        let expected = [(2, Event::Pop(Cell::new(1, 2))), (4, Event::Shoot(-5)), (5, Event::Swap)];
        assert_eq!(read(text.as_bytes()).unwrap(), expected);
    }

    #[test]
    fn a_refusal_names_its_line() {
        let refusal = |text: &str| read(text.as_bytes()).unwrap_err().to_string();
        assert!(refusal("swap\n\npop 1 2 3").starts_with("line 3: \"pop 1 2 3\" is not a move"));
        assert_eq!(refusal(&"swap\n".repeat(50_001)), "line 50001: over the limit of 50,000 moves");
    }
}
