//! Frozen Bubble's level sets: blocks of rows, of 8 and 7 cells in turn.

use std::collections::VecDeque;

use repop_core::ReadError;
use repop_core::board::{Colour, EMPTY};
use repop_core::level::{BubbleRules, Level, MAX_LEVELS, MAX_SIDE, Rules};
use repop_core::text::{self, NumberedLine, at_line, counted, excerpt};

use super::{check_rules, within_limit};

/// The rows of each level that comes with Frozen Bubble, and the fewest that are written.
const ROWS: usize = 10;
/// The empty rows between a level's last row and the line.
const ROOM: usize = 2;
const WIDTH: usize = 8;
const COLOURS: usize = 8;

/// The rules nearest to Frozen Bubble's, for level `number` of a set, with these `rows`.
fn rules(number: usize, rows: &[String]) -> Rules {
    let depth = (filled_rows(rows).max(ROWS) + ROOM).min(MAX_SIDE) as u32;
    BubbleRules::default().rows(depth).descend(9).shots(108).swap(false).seed(number as u32).into()
}

fn filled_rows(rows: &[String]) -> usize {
    let last = rows.iter().rposition(|row| row.bytes().any(|symbol| symbol != EMPTY));
    last.map_or(0, |last| last + 1)
}

fn row_len(row: usize) -> usize {
    WIDTH - row % 2
}

/// Whether many of the first lines are a long row and then a short one, and some make a level.
pub(crate) fn recognises(text: &str) -> bool {
    let lines = text::filled_lines(text).take(4 * ROWS);
    let lengths: Vec<usize> =
        lines.map(|(_, line)| text::words(line).take(WIDTH + 1).count()).collect();
    let pairs = lengths.windows(2).filter(|pair| *pair == [row_len(0), row_len(1)]).count();
    // Frozen Bubble separates cells with spaces, so a CSV counts only if a level has ten rows.
    let is_spaced = !text.contains([',', ';']);
    let is_its = |level: &Level| is_spaced || level.rows().len() == ROWS;
    pairs >= 2
        && 4 * pairs > lengths.len()
        && read(text).is_ok_and(|set| set.iter().flatten().any(is_its))
}

/// Each level of a set, or its error. Fails as a whole only if the set is over the limit.
pub fn read(text: &str) -> Result<Vec<Result<Level, ReadError>>, ReadError> {
    // Reading one line more than the largest set has is enough to refuse the text.
    let mut lines: Vec<NumberedLine> =
        text::filled_lines(text).take(MAX_SIDE * MAX_LEVELS + 1).collect();
    if lines.len() > MAX_SIDE * MAX_LEVELS {
        return Err(ReadError::new("it is over the limit of 1,000 levels"));
    }
    // A heading is not a level, and must not shift the numbers that seed the deals.
    let has_cells = |line: &str| {
        text::words(line).filter(|cell| symbol(cell).is_some()).nth(WIDTH / 2).is_some()
    };
    lines.drain(..lines.iter().position(|(_, line)| has_cells(line)).unwrap_or(0));

    let level = |(rows, number)| {
        level(rows, number).map_err(|error| error.within(format!("level {number}")))
    };
    within_limit(split_levels(&lines).into_iter().zip(1..).map(level))
}

/// Splits at empty lines, except where one too many or too few plainly cuts or joins levels of ten rows.
fn split_levels<'a>(lines: &'a [NumberedLine<'a>]) -> Vec<&'a [NumberedLine<'a>]> {
    // In a double-spaced text, only the wider gaps count.
    let spacing = lines.windows(2).map(|pair| pair[1].0 - pair[0].0).min().unwrap_or(1);
    let mut blocks: VecDeque<&[NumberedLine]> =
        lines.chunk_by(|a, b| b.0 - a.0 <= spacing).collect();
    let has_whole_level = blocks.iter().any(|block| block.len() == ROWS);
    let may_be_cut_off = |block: &[NumberedLine]| has_whole_level || !can_start_level(block[0].1);
    let (mut levels, mut rest) = (Vec::new(), lines);
    while let Some(first) = blocks.pop_front() {
        let pieces = blocks.iter().take(ROWS).take_while(|block| may_be_cut_off(block));
        let mut totals = pieces.scan(first.len(), |total, block| {
            *total += block.len();
            Some(*total)
        });
        let length = totals.position(|total| total == ROWS).map_or(first.len(), |last| {
            blocks.drain(..=last);
            ROWS
        });
        let block;
        (block, rest) = rest.split_at(length);
        levels.extend(block.chunks(if length % ROWS == 0 { ROWS } else { length }));
    }
    levels
}

/// Whether `line` is a long row with a bubble for the rows below to hang from.
fn can_start_level(line: &str) -> bool {
    text::words(line).count() == WIDTH && text::words(line).any(|cell| cell != "-")
}

fn symbol(cell: &str) -> Option<char> {
    match cell.as_bytes() {
        b"-" => Some(EMPTY.into()),
        &[digit @ b'0'..=b'9'] => {
            Colour::ALL[..COLOURS].get(usize::from(digit - b'0')).map(|colour| colour.letter())
        }
        _ => None,
    }
}

fn level(lines: &[NumberedLine], number: usize) -> Result<Level, ReadError> {
    let row = |(row, &(line, text)): (usize, &NumberedLine)| {
        let found = text::words(text).count();
        if found != row_len(row) {
            let found = counted(found, "cell");
            return Err(at_line(line, format!("it has {found}, and should have {}", row_len(row))));
        }
        let bad = |cell| {
            at_line(line, format!("\"{}\" is no cell: expected 0 to 7, or -", excerpt(cell)))
        };
        text::words(text).map(|cell| symbol(cell).ok_or_else(|| bad(cell))).collect()
    };
    let mut rows: Vec<String> = lines.iter().enumerate().map(row).collect::<Result<_, _>>()?;
    rows.truncate(filled_rows(&rows).max(ROWS));
    Level::new(rules(number, &rows), &rows)?.with_title(format!("Level {number}"))
}

/// Level `number` of a set, with the empty line that ends it.
pub fn write(level: &Level, number: usize) -> Result<String, String> {
    let rows = level.rows();
    let mut refusals: Vec<String> = Vec::new();
    if matches!(level.rules(), Rules::Bubble(_)) {
        if rows[0].len() != WIDTH {
            refusals.push(format!("it holds a width of {WIDTH} cells, not {}", rows[0].len()));
        }
        let unheld = Colour::ALL[COLOURS..].iter().find(|it| rows.concat().contains(it.letter()));
        refusals.extend(unheld.map(|it| format!("it holds no {} (`{}`)", it.name(), it.letter())));
    }
    refusals.extend(check_rules(level, &rules(number, rows)).err());
    if !refusals.is_empty() {
        return Err(refusals.join("; "));
    }
    let line = |row| {
        let empty = || vec![EMPTY; row_len(row)];
        let symbols = rows.get(row).map_or_else(empty, |row: &String| row.clone().into_bytes());
        let cells: Vec<String> = symbols.into_iter().filter_map(cell).collect();
        "  ".repeat(row % 2) + &cells.join("   ") + "\n"
    };
    Ok((0..filled_rows(rows).max(ROWS)).map(line).collect::<String>() + "\n")
}

fn cell(symbol: u8) -> Option<String> {
    match Colour::from_byte(symbol).map(Colour::index) {
        Some(index) => (index < COLOURS).then(|| index.to_string()),
        None => (symbol == EMPTY).then(|| "-".to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A level with two rows of bubbles, as Frozen Bubble lays it out.
    fn block() -> String {
        let empty = "-   -   -   -   -   -   -   -\n  -   -   -   -   -   -   -\n";
        format!("0   1   2   3   4   5   6   7\n  7   -   -   -   -   -   0\n{}\n", empty.repeat(4))
    }

    fn ids(text: &str) -> Vec<repop_core::Digest> {
        assert!(recognises(text));
        read(text).unwrap().into_iter().map(|level| level.unwrap().id()).collect()
    }

    #[test]
    fn a_level_is_seeded_by_its_number_and_written_back() {
        let levels = read(&block().repeat(2)).unwrap();
        let second = levels[1].as_ref().unwrap();
        assert_eq!(second.rows()[..3], ["RGBYPOCM", "M.....R", "........"]);
        let Rules::Bubble(rules) = second.rules() else { panic!("not a bubble level") };
        assert_eq!((rules.seed, rules.descend, rules.shots, rules.swap), (2, 9, 108, false));
        assert_eq!(write(second, 2).unwrap(), block());
        assert_eq!(write(second, 1).unwrap_err(), "in that format `seed` is 1, not 2");
    }

    #[test]
    fn a_bad_level_is_named_and_the_next_keeps_its_number() {
        let good = ids(&block().repeat(3));
        let bad_cell = block().replacen('6', "8", 1);
        let short_row = block().replacen("   0\n", "\n", 1);
        let lost_row = block().split_once('\n').unwrap().1.to_owned();
        for (bad, cause) in [
            (bad_cell, "level 2: line 12: \"8\" is no cell: expected 0 to 7, or -"),
            (short_row, "level 2: line 13: it has 6 cells, and should have 7"),
            (lost_row, "level 2: line 12: it has 7 cells, and should have 8"),
        ] {
            let levels = read(&[block(), bad, block()].concat()).unwrap();
            assert_eq!(levels[1].as_ref().unwrap_err().to_string(), cause);
            assert_eq!(levels[2].as_ref().unwrap().id(), good[2]);
        }
    }

    #[test]
    fn stray_empty_lines_and_a_heading_change_no_level() {
        let set = block().repeat(2);
        for text in
            [set.replace('\n', "\n\n"), set.replace("\n\n", "\n"), format!("My 2 levels\n\n{set}")]
        {
            assert_eq!(ids(&text), ids(&set));
        }
    }

    #[test]
    fn a_level_has_any_number_of_rows() {
        let two_rows = "0   1   2   3   4   5   6   7\n  7   6   5   4   3   2   1\n";
        let set = [2, 3, 7].map(|pairs| two_rows.repeat(pairs)).join("\n");
        assert!(recognises(&set));
        let levels: Vec<Level> = read(&set).unwrap().into_iter().flatten().collect();
        assert_eq!(levels.iter().map(|level| level.rows().len()).collect::<Vec<_>>(), [4, 6, 14]);
        assert!(matches!(levels[2].rules(), Rules::Bubble(rules) if rules.rows == 16));
        assert_eq!(write(&levels[2], 3).unwrap(), two_rows.repeat(7) + "\n");
    }

    #[test]
    fn what_a_set_cannot_hold_is_named() {
        let refusal =
            |rows: &[&str]| write(&Level::new(rules(1, &[]), rows).unwrap(), 1).unwrap_err();
        assert_eq!(refusal(&["RRRRRRRX"]), "it holds no stone (`X`)");
        assert_eq!(refusal(&["RW"]), "it holds a width of 8 cells, not 2; it holds no white (`W`)");
    }
}
