//! Tells the lines round a table from its rows.

use std::collections::HashSet;

use repop_core::level::MAX_LEVELS;
use repop_core::{ReadError, text};

use super::Row;
use super::legend::{is_basic, is_own, named};
use super::shape::Shape;

/// Whether a `line` with this `text` is words beside `rows`, and not a mistyped row.
pub(super) fn is_words(line: &Row, text: &str, rows: &[Row]) -> bool {
    let used = used(rows);
    // A spreadsheet pads a title to the width of the table.
    let fits = line.filled_len() > 1 && fits(line, rows);
    let has_names = fits || used.iter().any(|cell| cell.len() > 2 && named(cell).is_some());
    let is_cell =
        |cell: &str| is_basic(cell) || used.contains(cell) || (has_names && named(cell).is_some());
    let (bad, all) = (line.filled().filter(|cell| !is_cell(cell)).count(), line.filled().count());
    let letters = || text::words(text).flat_map(str::chars);
    let is_spelt_in_cells = letters().map(String::from).all(|it| is_own(&it) || is_cell(&it));
    // Letter by letter, all of "Boom" is cells, and most of "Board 1".
    let is_capitalised = letters().next().is_some_and(char::is_uppercase)
        && letters().nth(1).is_some_and(char::is_lowercase)
        && (all == 1 || line.filled().all(|cell| cell.chars().count() == 1))
        && !line.filled().all(|cell| used.contains(cell));
    if fits {
        let is_capitals = text.is_ascii() && !text.contains(char::is_lowercase);
        let foreign = line.filled().filter(|cell| !is_own(cell) && !is_cell(cell)).count();
        let is_foreign = 2 * foreign > all || (foreign > 0 && text.starts_with("# "));
        (is_capitalised && bad > 1) || (is_foreign && !is_capitals && used.into_iter().all(is_own))
    } else {
        is_capitalised || (!is_spelt_in_cells && bad > 0 && (bad > 1 || 2 * bad >= all))
    }
}

/// Whether the line is the size of `rows`, or one number that is no row, such as a count of boards.
pub(super) fn is_numbers(line: &Row, text: &str, rows: &[Row]) -> Result<bool, ReadError> {
    let number = |word: &str| word.parse().ok().filter(|number| (1..=MAX_LEVELS).contains(number));
    let numbers: Option<Vec<usize>> = text::words(text).take(4).map(number).collect();
    let (size, used) = ([Shape::of(rows).width(), rows.len()], used(rows));
    let (fits, is_new) = (fits(line, rows), text::words(text).any(|word| !used.contains(word)));
    match *numbers.unwrap_or_default() {
        [_] => Ok(!is_nearly_a_row(line, rows)
            || !used.iter().any(|cell| cell.starts_with(char::is_numeric))),
        [a, b] | [a, b, _] if size == [a, b] || size == [b, a] => Ok(!fits || is_new),
        [a, b] | [a, b, _] if !fits && is_new => Err(line.refusal(format!(
            "it is neither a row nor the size: it says {a} by {b}, and the rows are {} by {}",
            size[0], size[1]
        ))),
        _ => Ok(false),
    }
}

pub(super) fn used(rows: &[Row]) -> HashSet<&str> {
    rows.iter().flat_map(Row::filled).collect()
}

/// Whether `line` could be a row above `rows`, with or without its trailing blank fields.
pub(super) fn fits(line: &Row, rows: &[Row]) -> bool {
    (line.filled_len()..=line.cells.len()).contains(&Shape::of(rows).row_len(1))
}

/// Whether `line` is as long as one of `rows`, or has several cells and is out by only one.
pub(super) fn is_nearly_a_row(line: &Row, rows: &[Row]) -> bool {
    let (length, width) = (line.filled_len(), Shape::of(rows).width());
    length == width || (length > 1 && length.abs_diff(width) == 1)
}
