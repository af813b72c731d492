//! A list of moves, one a line.

use crate::ReadError;
use crate::event::Event;
use crate::level::MAX_EVENTS;
use crate::text::{self, at_line};

/// The moves, each with the number of its line.
pub(crate) fn read(bytes: &[u8]) -> Result<Vec<(usize, Event)>, ReadError> {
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
        let event = words.join(" ").to_ascii_lowercase().parse();
        moves.push((number, event.map_err(|error| at_line(number, error))?));
    }
    Ok(moves)
}

pub(crate) fn write(events: impl Iterator<Item = Event>) -> String {
    events.map(|event| event.to_string() + "\n").collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Cell;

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
