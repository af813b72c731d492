//! A SameGame board as rows of cells: typed, or saved by a spreadsheet or a solver.

mod split;

use super::check_rules;
use crate::ReadError;
use crate::board::{Colour, EMPTY, WALL};
use crate::level::{About, Game, Level, MAX_NAME, MAX_SIDE};
use crate::text::{self, Line, at_line, counted, excerpt, shorten};
use split::Split;

/// No row or title comes near this, however it is spaced and quoted.
const MAX_LINE_BYTES: usize = 4096;
/// No grid comes near this, however it is padded.
const MAX_LINES: usize = 3 * MAX_SIDE;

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

    /// Whether it is words, and no row with a slip in it. That takes less if it is not `width` long.
    fn is_words(&self, width: Option<usize>) -> bool {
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
    let lines = split::rows(text, MAX_LINES);
    let &(_, first) = lines.first().ok_or_else(|| ReadError::new("it is empty"))?;
    // The first line may be a title, so the others say how rows are split.
    let split = Split::of(&lines[usize::from(lines.len() > 1)..]);
    let row = |&(line, text): &Line| Row {
        line,
        cells: split.cells(text::opening(text, MAX_LINE_BYTES)),
    };
    let mut rows: Vec<Row> = lines.iter().map(row).collect();
    let title = take_title(&mut rows, text::opening(first, MAX_LINE_BYTES), split);
    check_is_grid(&lines, &rows)?;
    drop_padding(&mut rows, title.is_empty())?;
    let width = usual_width(&rows);
    let rows: Vec<String> = rows.iter().map(|row| row.symbols(width)).collect::<Result<_, _>>()?;
    Level::new(Game::SameGame, &rows)?.with_about(About::titled(shorten(&title, MAX_NAME)))
}

/// Whatever is in no other format ends up here, so this refusal must suit any text.
fn check_is_grid(lines: &[Line], rows: &[Row]) -> Result<(), ReadError> {
    let over =
        |line, what| Err(at_line(line, format!("it is over the limit of {MAX_SIDE} {what}")));
    if rows.is_empty() || 2 * rows.iter().filter(|row| row.is_words(None)).count() > rows.len() {
        let words = rows.iter().find(|row| row.is_words(None));
        let &(line, text) = lines
            .iter()
            .find(|(line, _)| words.is_some_and(|row| row.line == *line))
            .unwrap_or(&lines[0]);
        Err(ReadError::new(format!(
            "it is no level, pack, replay, share code or grid: line {line}, \"{}\", is no row of cells",
            excerpt(text.trim())
        )))
    } else if let Some(&(line, _)) = lines.iter().find(|(_, text)| text.len() > MAX_LINE_BYTES) {
        over(line, "cells")
    } else if lines.len() == MAX_LINES {
        over(lines[MAX_SIDE].0, "rows")
    } else {
        Ok(())
    }
}

/// Removes the first row if it is a title, and gives its words.
fn take_title(rows: &mut Vec<Row>, first: &str, split: Split) -> String {
    let width = rows.get(1).map(|row| row.cells.len());
    let is_cells =
        text::words(first).flat_map(str::chars).all(|letter| symbol(&letter.to_string()).is_some());
    // Cells that are split unlike the other rows are a slip, but "Room" is a word.
    let is_row =
        is_cells && !(first.contains(char::is_lowercase) && first.contains(char::is_uppercase));
    // Letter by letter, most of "Board 1" is cells.
    let is_phrase = split == Split::Characters
        && !is_cells
        && first.trim().contains(' ')
        && width != Some(rows[0].cells.len());
    if is_row || !(is_phrase || rows[0].is_words(width)) {
        return String::new();
    }
    let row = rows.remove(0);
    match split {
        Split::Fields(_) => {
            row.cells.into_iter().filter(|cell| !cell.is_empty()).collect::<Vec<_>>().join(" ")
        }
        _ => first.trim().to_owned(),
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
