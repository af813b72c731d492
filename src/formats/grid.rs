//! A SameGame board as rows of cells: typed, or saved by a spreadsheet or a solver.

use super::check_rules;
use crate::ReadError;
use crate::board::{Colour, EMPTY, WALL};
use crate::level::{About, Game, Level, MAX_NAME, MAX_SIDE};
use crate::text::{self, at_line, counted, excerpt, shorten};

/// No row or title comes near this, however it is spaced and quoted.
const MAX_LINE_BYTES: usize = 4096;

/// How the cells of a row are told apart.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Split {
    Characters,
    Spaces,
    /// As in CSV, with this between the fields.
    Fields(u8),
}

impl Split {
    fn of(lines: &[(usize, &str)]) -> Self {
        let rows = || lines.iter().map(|(_, line)| line.trim());
        // Most rows decide, so that one stray comma is a bad cell and not a new layout.
        let most =
            |test: &dyn Fn(&str) -> bool| 2 * rows().filter(|row| test(row)).count() >= lines.len();
        if let Some(&delimiter) =
            b";,".iter().find(|&&byte| most(&|row| row.contains(char::from(byte))))
        {
            Self::Fields(delimiter)
        } else if rows().any(|row| row.contains('\t') && !row.contains(' ')) {
            Self::Fields(b'\t')
        } else if most(&|row| row.starts_with('"')) {
            Self::Fields(b' ')
        } else if most(&|row| row.contains(char::is_whitespace))
            || rows().all(|row| symbol(row).is_some())
        {
            Self::Spaces
        } else {
            Self::Characters
        }
    }

    fn cells(self, line: &str) -> Vec<String> {
        match self {
            Self::Characters => line.trim().chars().map(String::from).collect(),
            Self::Spaces => line.split_whitespace().map(String::from).collect(),
            Self::Fields(delimiter) => {
                let mut reader = csv::ReaderBuilder::new();
                reader.has_headers(false).delimiter(delimiter);
                let record =
                    reader.from_reader(line.trim_matches(' ').as_bytes()).into_records().next();
                let fields = record.and_then(Result::ok).unwrap_or_default();
                fields.iter().map(|field| field.trim().trim_matches('"').to_owned()).collect()
            }
        }
    }
}

struct Row {
    line: usize,
    cells: Vec<String>,
}

impl Row {
    fn is_blank(&self) -> bool {
        self.cells.iter().all(String::is_empty)
    }

    fn bad_cells(&self) -> usize {
        self.cells.iter().filter(|cell| symbol(cell).is_none()).count()
    }

    /// Whether it is words and no row with a slip in it. It is given the benefit of a doubt if it is not `width` long.
    fn is_title(&self, width: Option<usize>) -> bool {
        let (bad, filled) =
            (self.bad_cells(), self.cells.iter().filter(|cell| !cell.is_empty()).count());
        let misfits = width != Some(self.cells.len());
        2 * bad > filled || (misfits && (bad >= 2 || (bad, filled) == (1, 2)))
    }

    fn symbols(&self, width: usize) -> Result<String, ReadError> {
        let symbol = |(cell, number): (&String, usize)| {
            let expected = "a letter of RGBYPOCMW, a digit from 0 to 8, `.` or `#`";
            let bad = || format!("cell {number} is \"{}\": expected {expected}", excerpt(cell));
            symbol(cell).map(char::from).ok_or_else(|| at_line(self.line, bad()))
        };
        let symbols: String = self.cells.iter().zip(1..).map(symbol).collect::<Result<_, _>>()?;
        let found = counted(symbols.len(), "cell");
        if symbols.len() > MAX_SIDE {
            Err(at_line(self.line, format!("it has {found}, and the limit is {MAX_SIDE}")))
        } else if symbols.len() != width {
            Err(at_line(self.line, format!("it has {found}, where the other rows have {width}")))
        } else {
            Ok(symbols)
        }
    }
}

fn symbol(cell: &str) -> Option<u8> {
    match cell.as_bytes() {
        b"" | b"." | b"-" | b"-1" => Some(EMPTY),
        b"#" => Some(WALL),
        &[digit @ b'0'..=b'9'] => {
            Colour::ALL.get(usize::from(digit - b'0')).map(|colour| colour.byte())
        }
        &[letter] => Colour::from_letter(letter.into()).map(Colour::byte),
        _ => None,
    }
}

pub(crate) fn read(text: &str) -> Result<Level, ReadError> {
    let lines = out_of_one_column(filled_lines(text)?);
    // The first line may be a title, so the others say how rows are split.
    let split = Split::of(&lines[usize::from(lines.len() > 1)..]);
    let mut rows: Vec<Row> =
        lines.iter().map(|&(line, text)| Row { line, cells: split.cells(text) }).collect();

    let title = take_title(&mut rows, lines[0].1, split);
    if 2 * rows.iter().filter(|row| row.is_title(None)).count() > rows.len() || rows.is_empty() {
        let (line, text) = lines[lines.len() - rows.len().max(1)];
        return Err(ReadError::new(format!(
            "it is no level, pack, replay, share code or grid that Repop knows: line {line} is \"{}\"",
            excerpt(text.trim())
        )));
    }
    drop_padding(&mut rows, title.is_empty())?;
    let width = usual_width(&rows);
    let rows: Vec<String> = rows.iter().map(|row| row.symbols(width)).collect::<Result<_, _>>()?;
    Level::new(Game::SameGame, &rows)?.with_about(About::titled(shorten(&title, MAX_NAME)))
}

/// The lines that are not empty. A line of tabs is a row of empty fields.
fn filled_lines(text: &str) -> Result<Vec<(usize, &str)>, ReadError> {
    let tabbed = text::lines(text).any(|(_, line)| line.trim().contains('\t'));
    let filled = |line: &str| {
        !line.trim().is_empty() || (tabbed && line.starts_with('\t') && !line.contains(' '))
    };
    let most = 2 * MAX_SIDE;
    let lines: Vec<_> = text::lines(text).filter(|(_, line)| filled(line)).take(most + 1).collect();
    match lines.iter().find(|(_, line)| line.len() > MAX_LINE_BYTES) {
        Some(&(line, _)) => {
            Err(at_line(line, format!("as a grid, it is over the limit of {MAX_SIDE} cells")))
        }
        None if lines.len() > most => Err(at_line(
            lines[MAX_SIDE].0,
            format!("as a grid, it is over the limit of {MAX_SIDE} rows"),
        )),
        None if lines.is_empty() => Err(ReadError::new("it is empty")),
        None => Ok(lines),
    }
}

/// Whole rows that were pasted into one column of a spreadsheet come back quoted, or with separators after them.
fn out_of_one_column(lines: Vec<(usize, &str)>) -> Vec<(usize, &str)> {
    let bare = |(number, line): (usize, _)| {
        (number, str::trim_end_matches(line, [',', ';', ' ']).trim_matches('"'))
    };
    let rows = || lines.iter().copied().map(bare).skip(1).map(|(_, row)| row);
    if rows().any(|row| row.contains([',', ';', '"'])) || rows().all(|row| symbol(row).is_some()) {
        return lines;
    }
    lines.into_iter().map(bare).filter(|(_, row)| !row.is_empty()).collect()
}

/// Removes the first row if it is a title, and gives its words.
fn take_title(rows: &mut Vec<Row>, first_line: &str, split: Split) -> String {
    let width = rows.get(1).map(|row| row.cells.len());
    // Letter by letter, most of "Board 1" is cells.
    let words = Row { line: 0, cells: Split::Spaces.cells(first_line) };
    let is_words = split == Split::Characters
        && words.cells.len() > 1
        && rows[0].cells.iter().any(|cell| cell != " " && symbol(cell).is_none())
        && width != Some(rows[0].cells.len());
    if !is_words && !rows[0].is_title(width) {
        return String::new();
    }
    let row = rows.remove(0);
    match split {
        Split::Fields(_) => {
            row.cells.into_iter().filter(|cell| !cell.is_empty()).collect::<Vec<_>>().join(" ")
        }
        _ => first_line.trim().to_owned(),
    }
}

/// Spreadsheets pad a table with blank rows and columns, which look just like empty cells.
///
/// They are padding in a grid that leaves no other cell blank, apart from rows that open the file.
/// In any other grid they are cells, but a blank row under the tiles could well be either.
fn drop_padding(rows: &mut Vec<Row>, opens_the_file: bool) -> Result<(), ReadError> {
    let filled =
        |row: &Row| row.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
    let width = rows.iter().map(filled).max().unwrap_or(0);
    let has_gap = |row: &Row| !row.is_blank() && row.cells.iter().take(width).any(String::is_empty);
    let Some(top) = rows.iter().position(|row| !row.is_blank()) else {
        return Ok(());
    };
    if !rows.iter().any(has_gap) {
        let top_line = rows[top].line;
        rows.retain(|row| !row.is_blank() || (opens_the_file && row.line < top_line));
        rows.iter_mut().for_each(|row| row.cells.truncate(width));
    } else if let Some(row) = rows[top..].iter().find(|row| row.is_blank()) {
        let advice =
            "delete it if it is padding, or fill it with `.` if it is a row of empty cells";
        return Err(at_line(row.line, format!("every field is blank: {advice}")));
    }
    Ok(())
}

/// The length of most rows, so that the odd one out is blamed even if it is the first.
fn usual_width(rows: &[Row]) -> usize {
    let widths = || rows.iter().map(|row| row.cells.len());
    widths()
        .rev()
        .max_by_key(|&width| widths().filter(|&other| other == width).count())
        .unwrap_or(0)
}

pub(crate) fn write(level: &Level) -> Result<String, String> {
    check_rules(level, &Game::SameGame.into())?;
    let rows = level.rows().join("\n") + "\n";
    let titled = format!("{}\n{rows}", level.title());
    // A title such as "Combo" would come back as a row, and is left out.
    let survives = matches!(&super::read(titled.as_bytes())[..], [Ok(back)]
        if (back.levels()[0].id(), back.levels()[0].title()) == (level.id(), level.title()));
    Ok(if survives && !level.title().is_empty() { titled } else { rows })
}

#[cfg(test)]
mod tests;
