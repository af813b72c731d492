//! Finds the boards in a text that has a row on each line.

use std::collections::HashSet;

use repop_core::ReadError;
use repop_core::level::{MAX_LEVELS, MAX_SIDE};
use repop_core::text::{self, TextError, at_line, excerpt};

use super::heading::{fits, is_nearly_a_row, is_numbers, is_words};
use super::labels::{counts, unlabel};
use super::legend::{distinct, is_own};
use super::shape::Shape;
use super::split::{self, MAX_LINE_BYTES, Split};
use super::{Block, LOST, Row, Table, check_size};

/// The most lines for one board. No board comes near this, however it is padded.
const BOARD_LINES: usize = 3 * MAX_SIDE;
/// The most lines in a text. No pack comes near this.
const MAX_LINES: usize = (MAX_SIDE + 10) * MAX_LEVELS;
/// The most lines of words above a board, or below it.
const MOST_ASIDES: usize = 4;
/// A text with more different words than this is prose, however often they recur.
const MOST_WORDS: usize = 40;

/// A line of the text, which may turn out not to be a row.
struct Line<'a> {
    text: &'a str,
    row: Row,
}

/// The first `most` lines that are not empty, cut into cells.
fn lines(text: &str, most: usize) -> impl Iterator<Item = Line<'_>> {
    let found = split::rows(text, most);
    let split = Split::of(&Vec::from_iter(found.iter().map(|&(_, line)| line)));
    let row = move |number, text| Row { place: ("line", number), cells: split.cells(text) };
    found.into_iter().map(move |(number, text)| Line { text, row: row(number, text) })
}

/// Refuses prose. Any text in no other format ends up here, so the message must suit any text.
pub(super) fn check_is_table(text: &str) -> Result<(), ReadError> {
    let lines: Vec<Line> = lines(text, BOARD_LINES).collect();
    let body = &lines[usize::from(lines.len() > 1)..];
    let foreign = |line: &Line| line.row.filled().filter(|cell| !is_own(cell)).count();
    let wordy = || {
        body.iter()
            .filter(|line| foreign(line) >= line.row.filled().count().div_ceil(2).clamp(1, 2))
    };
    let cells = || body.iter().flat_map(|line| line.row.filled());
    let is_rectangle = lines.len() > 1
        && lines.iter().all(|line| line.row.cells.len() == lines[0].row.cells.len());
    let kinds = distinct(cells()).count();
    let recurs = kinds <= MOST_WORDS && (is_rectangle || 2 * kinds <= cells().count());
    match wordy().next().filter(|_| 2 * wordy().count() > body.len() && !recurs) {
        Some(_) if text.contains(LOST) => Err(TextError::NotText.into()),
        Some(line) => Err(ReadError::new(format!(
            "it is no level, pack, replay, share code or grid: line {}, \"{}\", is no row of \
             cells. If it is a table from another program, use `repop convert --game`",
            line.row.place.1,
            excerpt(line.text.trim())
        ))),
        None => Ok(()),
    }
}

pub(super) fn read(text: &str) -> Result<Table, ReadError> {
    let (mut all, mut cells) = (Vec::new(), 0);
    for line in lines(text, MAX_LINES) {
        if line.text.len() > MAX_LINE_BYTES {
            return Err(at_line(
                line.row.place.1,
                format!("it is over the limit of {MAX_SIDE} cells"),
            ));
        }
        cells += line.row.cells.len();
        // Titles and padding are among these. The table counts exactly once they are gone.
        check_size(cells * 2 / 3)?;
        all.push(line);
    }
    let mut boards = match all.len() {
        0 => return Err(ReadError::new("it is empty")),
        MAX_LINES => return Err(too_tall(&all)),
        _ => pack(&all).map_or_else(|| Board::of(&all).map(|board| vec![board]), Ok)?,
    };
    // A title that only the first board has is the whole pack's.
    let others_have_titles = boards[1..].iter().any(|board| !board.titles.is_empty());
    let has_title = boards.len() > 1 && boards[0].titles.len() > usize::from(others_have_titles);
    let title = if has_title { boards[0].titles.remove(0) } else { String::new() };
    let separator =
        text::filled_lines(text).take(1).filter(|(_, it)| split::names_the_separator(it));
    let separator =
        separator.map(|(number, _)| format!("line {number} was skipped: it names the separator"));
    let warnings =
        separator.chain(boards.iter().flat_map(|board| board.warnings.clone())).collect();
    let block =
        |Board { titles, rows, .. }| Block { title: titles.join(": "), rows, ..Block::default() };
    Table::new(title, boards.into_iter().map(block).collect(), warnings)
}

fn too_tall(lines: &[Line]) -> ReadError {
    lines[MAX_SIDE].row.refusal(format!("it is over the limit of {MAX_SIDE} rows"))
}

/// Rows, and what was made of the lines round them.
#[derive(Default)]
struct Board {
    /// A board's own title, after that of its pack if there are two.
    titles: Vec<String>,
    has_heading: bool,
    rows: Vec<Row>,
    warnings: Vec<String>,
}

impl Board {
    fn of(mut lines: &[Line]) -> Result<Self, ReadError> {
        if lines.len() >= BOARD_LINES {
            return Err(too_tall(lines));
        }
        let mut board = Self::default();
        while let [rest @ .., last] = lines
            && board.warnings.len() < MOST_ASIDES
            && last.is_footer(rest)
        {
            board.warnings.insert(0, last.warning("was left out: it is not a row"));
            lines = rest;
        }
        let mut footers = std::mem::take(&mut board.warnings);
        while let [first, rest @ ..] = lines
            && let rows @ [_, ..] = &rows_of(rest)[..]
            && board.warnings.len() < MOST_ASIDES
        {
            if is_numbers(&first.row, first.text, rows)? {
                board.warnings.push(first.warning("was skipped as a size or a count"));
            } else if !first.is_labels() && is_words(&first.row, first.text, rows) {
                board.warnings.push(first.warning("was taken for a title"));
                board.titles.push(first.words());
            } else {
                break;
            }
            (lines, board.has_heading) = (rest, true);
        }
        let mut rows = Vec::from_iter(lines.iter().map(|line| line.row.clone()));
        // No program labels cells that are run together.
        if lines.iter().any(Line::is_split) {
            unlabel(&mut rows, &mut board.warnings);
        }
        board.rows = unpadded(rows, !board.has_heading)?;
        board.warnings.append(&mut footers);
        Ok(board)
    }

    /// Whether the rows make a level with no choices from the user.
    fn is_regular(&self) -> bool {
        let shape = Shape::of(&self.rows);
        shape.check(&self.rows, shape.game(self.rows.len())).is_ok()
    }
}

impl Line<'_> {
    /// The line without the quotes and the separators that a spreadsheet has put round it.
    fn words(&self) -> String {
        let words = self.text.trim_matches([',', ';', '\t', ' ']);
        let quoted = words.strip_prefix('"').and_then(|inside| inside.strip_suffix('"'));
        quoted.map_or_else(
            || words.to_owned(),
            |inside| inside.trim_end_matches([',', ';', '"']).replace("\"\"", "\""),
        )
    }

    fn is_split(&self) -> bool {
        text::words(self.text).nth(1).is_some()
    }

    fn is_labels(&self) -> bool {
        self.is_split() && counts(&Vec::from_iter(self.row.filled()))
    }

    fn warning(&self, fate: &str) -> String {
        format!("line {}, \"{}\", {fate}", self.row.place.1, excerpt(&self.words()))
    }

    fn is_footer(&self, above: &[Line]) -> bool {
        let rows =
            if (2..BOARD_LINES).contains(&above.len()) { rows_of(above) } else { return false };
        let is_apart = self.row.place.1 > above[above.len() - 1].row.place.1 + 1;
        let is_phrase = self.text.contains(char::is_lowercase)
            && (self.is_split() || self.row.filled_len() == 1);
        let is_unlike =
            !is_nearly_a_row(&self.row, &rows) || rows.iter().flat_map(Row::filled).all(is_own);
        (is_apart || (is_phrase && is_unlike)) && is_words(&self.row, self.text, &rows)
    }

    /// Whether the line, alone above an empty one, belongs to the board `below`.
    fn heads(&self, below: &[Line]) -> bool {
        let rows = rows_of(below);
        let is_numbers = is_numbers(&self.row, self.text, &rows) == Ok(true);
        (is_numbers && (rows.len() > 1 || !fits(&self.row, &rows)))
            || is_words(&self.row, self.text, &rows)
    }
}

/// The boards between empty lines or blank rows, unless those look like strays in one board.
fn pack(lines: &[Line]) -> Option<Vec<Board>> {
    let filled = || lines.iter().filter(|line| !line.row.is_blank());
    let gaps = || filled().zip(filled().skip(1)).map(|(a, b)| b.row.place.1 - a.row.place.1);
    // In a double-spaced text, only the wider gaps count.
    let spacing = gaps().min().filter(|&least| gaps().any(|gap| gap > least)).unwrap_or(1);
    let is_joined = |a: &Line, b: &Line| {
        a.row.is_blank() == b.row.is_blank() && b.row.place.1 - a.row.place.1 <= spacing
    };
    let (mut boards, mut start, mut end) = (Vec::new(), 0, 0);
    let mut stretches = lines.chunk_by(is_joined).peekable();
    while let Some(stretch) = stretches.next() {
        let is_blank = |lines: &&[Line]| lines[0].row.is_blank();
        end += stretch.len() + stretches.next_if(is_blank).map_or(0, <[Line]>::len);
        let goes_on = match (stretch, stretches.peek()) {
            ([line], Some(next)) if line.heads(next) => true,
            (_, Some([last])) => lines.len() == end + 1 && last.is_footer(stretch),
            _ => is_blank(&stretch),
        };
        if !goes_on {
            let own = &lines[start..end];
            let top = own.iter().take_while(|line| line.row.is_blank()).count();
            boards.push(Board::of(&own[top..]).ok()?);
            start = end;
        }
    }
    // Where blank fields are cells, a blank row may be a row of them.
    let has_blank_cells =
        boards.iter().flat_map(|it| &it.rows).any(|row| row.filled().count() < row.cells.len());
    let has_blank_rows =
        lines.iter().skip_while(|it| it.row.is_blank()).any(|it| it.row.is_blank());
    let heights: HashSet<usize> = boards.iter().map(|board| board.rows.len()).collect();
    let widths: HashSet<usize> =
        boards.iter().map(|board| Shape::of(&board.rows).width()).collect();
    let is_pack = match Vec::from_iter(heights)[..] {
        _ if boards.len() < 2 || (has_blank_cells && has_blank_rows) => false,
        [height] if height > 1 => true,
        _ if boards[0].has_heading && lines[0].words().parse() == Ok(boards.len()) => true,
        _ if boards.iter().all(|board| board.has_heading) => true,
        _ if Board::of(lines).is_ok_and(|whole| whole.is_regular()) => false,
        // Single rows that are mostly of one length are a double-spaced board with a mistake in it.
        [_] => 2 * widths.len() > boards.len(),
        _ => widths.len() > 1 || boards.iter().all(Board::is_regular),
    };
    is_pack.then_some(boards)
}

/// The rows that `lines` would be beside a title.
fn rows_of(lines: &[Line]) -> Vec<Row> {
    let rows = || lines.iter().map(|line| line.row.clone()).collect();
    unpadded(rows(), false).unwrap_or_else(|_| rows())
}

/// Spreadsheets pad a table with blank rows and columns, which look just like empty cells.
///
/// They are padding in a table that leaves no other cell blank, apart from rows that open the file.
/// In any other table they are cells, but a blank row under the tiles could well be either.
fn unpadded(mut rows: Vec<Row>, opens_the_file: bool) -> Result<Vec<Row>, ReadError> {
    let Some(top) = rows.iter().position(|row| !row.is_blank()) else {
        return Ok(rows);
    };
    // Rows of two lengths that all end in a separator were written with one after each cell.
    if Shape::of(&rows).is_staggered() && rows.iter().all(|row| row.filled_len() < row.cells.len())
    {
        rows.iter_mut().for_each(|row| drop(row.cells.pop()));
    }
    let width = rows.iter().map(Row::filled_len).max().unwrap_or(0);
    let has_gap =
        |row: &Row| !row.is_blank() && row.cells.iter().take(width).any(|cell| cell.is_empty());
    if !rows.iter().any(has_gap) {
        let below = rows.split_off(top).into_iter().filter(|row| !row.is_blank());
        rows.truncate(if opens_the_file { top } else { 0 });
        rows.extend(below);
        rows.iter_mut().for_each(|row| row.cells.truncate(width));
    } else if let Some(row) = rows[top..].iter().find(|row| row.is_blank()) {
        let advice =
            "delete it if it is padding, or fill it with `.` if it is a row of empty cells";
        return Err(row.refusal(format!("every field is blank: {advice}")));
    }
    Ok(rows)
}
