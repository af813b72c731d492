//! Finds the boards in a text that has a row on each line.

use repop_core::ReadError;
use repop_core::level::{MAX_LEVELS, MAX_SIDE};
use repop_core::text::{self, at_line, excerpt};

use super::heading::{SplitLine, is_words};
use super::legend::{distinct, is_own};
use super::shape::Shape;
use super::split::{self, Split};
use super::{Block, Place, Row, Table, check_size};

/// The longest line. No row or title comes near this, however it is spaced and quoted.
pub(super) const MAX_LINE_BYTES: usize = 4096;
/// The most lines for one board. No board comes near this, however it is padded.
const BOARD_LINES: usize = 3 * MAX_SIDE;
/// The most lines in a text. No pack comes near this.
const MAX_LINES: usize = (MAX_SIDE + 10) * MAX_LEVELS;
/// A text with more different words than this is prose, however often they recur.
const MOST_WORDS: usize = 40;

/// The first `most` lines that are not empty, cut into cells.
fn lines(text: &str, most: usize) -> impl Iterator<Item = SplitLine<'_>> {
    let found = split::rows(text, most);
    // The first line may be a title, so the others say how rows are split.
    let split = Split::of(&found[usize::from(found.len() > 1)..]);
    found.into_iter().map(move |(number, text)| {
        let cells = split.cells(text::opening(text, MAX_LINE_BYTES));
        SplitLine { number, text, split, row: Row { place: Place::Line(number), cells } }
    })
}

/// Refuses prose. Any text in no other format ends up here, so the message must suit any text.
pub(super) fn check_is_table(text: &str) -> Result<(), ReadError> {
    let lines: Vec<SplitLine> = lines(text, BOARD_LINES).collect();
    let body = &lines[usize::from(lines.len() > 1)..];
    let wordy = || body.iter().filter(|line| is_words(&line.row, false, is_own));
    let cells = || body.iter().flat_map(|line| line.row.filled());
    let is_rectangle = lines.len() > 1
        && lines.iter().all(|line| line.row.cells.len() == lines[0].row.cells.len());
    let kinds = distinct(cells()).count();
    let recurs = kinds <= MOST_WORDS && (is_rectangle || 2 * kinds <= cells().count());
    match wordy().next() {
        Some(line) if 2 * wordy().count() > body.len() && !recurs => Err(ReadError::new(format!(
            "it is no level, pack, replay, share code or grid: line {}, \"{}\", is no row of \
             cells. If it is a table from another program, use `repop convert --game`",
            line.number,
            excerpt(line.text.trim())
        ))),
        _ => Ok(()),
    }
}

pub(super) fn read(text: &str) -> Result<Table, ReadError> {
    let (mut all, mut cells) = (Vec::new(), 0);
    for line in lines(text, MAX_LINES) {
        if line.text.len() > MAX_LINE_BYTES {
            return Err(at_line(line.number, format!("it is over the limit of {MAX_SIDE} cells")));
        }
        cells += line.row.cells.len();
        check_size(cells)?;
        all.push(line);
    }
    if all.is_empty() {
        return Err(ReadError::new("it is empty"));
    } else if all.len() == MAX_LINES {
        return Err(too_tall(&all));
    }
    match counted_boards(&all).or_else(|| pack(&all)) {
        Some(boards) => table(boards),
        None => table(vec![Headed::of(&all)?]),
    }
}

fn too_tall(lines: &[SplitLine]) -> ReadError {
    lines[MAX_SIDE].row.refusal(format!("it is over the limit of {MAX_SIDE} rows"))
}

/// Rows, and the heading above them.
struct Headed {
    /// A board's own title, after that of its pack if there are two.
    titles: Vec<String>,
    has_heading: bool,
    rows: Vec<Row>,
}

impl Headed {
    fn of(mut lines: &[SplitLine]) -> Result<Self, ReadError> {
        if lines.len() >= BOARD_LINES {
            return Err(too_tall(lines));
        }
        let (mut titles, all) = (Vec::new(), lines.len());
        while let [first, rest @ ..] = lines {
            let Some(rows) = rows_under(rest) else { break };
            if first.is_size_of(&rows) {
                lines = rest;
                break;
            } else if titles.len() < 2 && first.is_title_of(&rows) {
                titles.push(first.title());
                lines = rest;
            } else {
                break;
            }
        }
        let has_heading = lines.len() < all;
        Ok(Self { titles, has_heading, rows: unpadded(lines, !has_heading)? })
    }

    fn shape(&self) -> Shape {
        Shape::of(&self.rows)
    }

    /// Whether the rows make a board with no choices from the user.
    fn is_board(&self) -> bool {
        self.shape().check(&self.rows, self.shape().game(self.rows.len())).is_ok()
    }
}

/// The table of `boards`. A title that only the first has is the whole pack's.
fn table(mut boards: Vec<Headed>) -> Result<Table, ReadError> {
    let is_alone = boards.len() > 1 && boards[1..].iter().all(|board| board.titles.is_empty());
    let has_title = boards.len() > 1 && boards[0].titles.len() > usize::from(!is_alone);
    let title = if has_title { boards[0].titles.remove(0) } else { String::new() };
    let block = |Headed { titles, rows, .. }| Block { title: titles.join(": "), rows };
    Table::new(title, boards.into_iter().map(block).collect())
}

/// The boards under a first line that counts them.
fn counted_boards(lines: &[SplitLine]) -> Option<Vec<Headed>> {
    let (first, rest) = lines.split_first()?;
    let &[count] = &first.numbers()?[..] else { return None };
    let boards = if count == 1 { vec![Headed::of(rest).ok()?] } else { paragraphs(rest)? };
    let rows: Vec<Row> = boards.iter().flat_map(|board| board.rows.clone()).collect();
    // The top of a board that is one cell wide is far likelier than a count of one.
    let stands_apart =
        if count == 1 { !first.could_top(&rows) } else { first.stands_apart_from(&rows) };
    (boards.len() == count && !rows.is_empty() && stands_apart).then_some(boards)
}

/// The boards between empty lines, unless the empty lines look like strays in one board.
fn pack(lines: &[SplitLine]) -> Option<Vec<Headed>> {
    let boards = paragraphs(lines).filter(|boards| boards.len() > 1)?;
    let all = |test: &dyn Fn(&Headed) -> bool| boards.iter().all(test);
    let (height, width) = (boards[0].rows.len(), boards[0].shape().width());
    let is_even = height > 1 && all(&|board| board.rows.len() == height);
    let is_pack = if is_even || all(&|board| board.has_heading) {
        true
    } else if Headed::of(lines).is_ok_and(|whole| whole.is_board()) {
        false
    } else if all(&|board| board.rows.len() == 1) {
        // If most rows are of one length, they are one double-spaced board with a mistake in it.
        let usual =
            Shape::of(&boards.iter().map(|board| board.rows[0].clone()).collect::<Vec<_>>());
        2 * boards.iter().filter(|board| board.shape().width() == usual.width()).count()
            <= boards.len()
    } else {
        !all(&|board| board.shape().width() == width) || all(&Headed::is_board)
    };
    is_pack.then_some(boards)
}

/// The stretches between empty lines, or between the blank rows that a spreadsheet has for them.
fn paragraphs(lines: &[SplitLine]) -> Option<Vec<Headed>> {
    let filled: Vec<SplitLine> =
        lines.iter().filter(|line| !line.row.is_blank()).cloned().collect();
    let gaps = || filled.windows(2).map(|pair| pair[1].number - pair[0].number);
    // In a double-spaced text, only the wider gaps count.
    let spacing = gaps().min().filter(|&least| gaps().any(|gap| gap > least)).unwrap_or(1);
    let stretches: Vec<&[SplitLine]> =
        filled.chunk_by(|a, b| b.number - a.number <= spacing).collect();

    let (mut boards, mut above) = (Vec::new(), Vec::new());
    for (index, &stretch) in stretches.iter().enumerate() {
        let under = || stretches.get(index + 1).and_then(|next| rows_under(next));
        // Further down, a line that could be a row is one of a double-spaced board.
        let is_size = |line: &SplitLine, rows: &[Row]| {
            line.is_size_of(rows) && (index == 0 || !line.could_top(rows))
        };
        above.extend_from_slice(stretch);
        let is_heading = matches!(stretch, [line] if above.len() <= 2
            && under().is_some_and(|rows| line.is_title_of(&rows) || is_size(line, &rows)));
        if !is_heading {
            boards.push(Headed::of(&std::mem::take(&mut above)).ok()?);
        }
    }
    // Where blank fields are cells, a blank row may be a row of them.
    let has_blank_cells = boards
        .iter()
        .flat_map(|board| &board.rows)
        .any(|row| row.cells.iter().any(String::is_empty));
    let inner = || lines.iter().skip_while(|line| line.row.is_blank());
    let is_in_doubt = has_blank_cells && inner().any(|line| line.row.is_blank());
    (!is_in_doubt).then_some(boards)
}

/// The rows that `lines` would be under a heading, if there are any.
fn rows_under(lines: &[SplitLine]) -> Option<Vec<Row>> {
    let as_they_are = || lines.iter().map(|line| line.row.clone()).collect();
    Some(unpadded(lines, false).unwrap_or_else(|_| as_they_are()))
        .filter(|rows: &Vec<Row>| !rows.is_empty())
}

/// Spreadsheets pad a table with blank rows and columns, which look just like empty cells.
///
/// They are padding in a table that leaves no other cell blank, apart from rows that open the file.
/// In any other table they are cells, but a blank row under the tiles could well be either.
fn unpadded(lines: &[SplitLine], opens_the_file: bool) -> Result<Vec<Row>, ReadError> {
    let mut rows: Vec<Row> = lines.iter().map(|line| line.row.clone()).collect();
    let Some(top) = rows.iter().position(|row| !row.is_blank()) else {
        return Ok(rows);
    };
    // Rows of two lengths that all end in a separator were written with one after each cell.
    if Shape::of(&rows).is_staggered() && rows.iter().all(|row| row.filled_len() < row.cells.len())
    {
        rows.iter_mut().for_each(|row| drop(row.cells.pop()));
    }
    let width = rows.iter().map(Row::filled_len).max().unwrap_or(0);
    let has_gap = |row: &Row| !row.is_blank() && row.cells.iter().take(width).any(String::is_empty);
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
