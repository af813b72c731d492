//! Tells the lines above a table from its first row.

use std::collections::HashSet;

use repop_core::text;

use super::Row;
use super::legend::{is_basic, named};
use super::shape::Shape;
use super::split::Split;

/// A line of the text, which may turn out not to be a row.
#[derive(Clone, Debug)]
pub(super) struct SplitLine<'a> {
    pub number: usize,
    pub text: &'a str,
    pub split: Split,
    pub row: Row,
}

impl SplitLine<'_> {
    /// The line's words, for a title.
    pub fn title(&self) -> String {
        match self.split {
            Split::Fields(_) => self.row.filled().collect::<Vec<_>>().join(" "),
            Split::Characters | Split::Spaces => self.text.trim().to_owned(),
        }
    }

    /// The line's numbers, if it has up to three and nothing else.
    pub fn numbers(&self) -> Option<Vec<usize>> {
        let numbers: Option<Vec<usize>> =
            text::words(self.text).take(4).map(|word| word.parse().ok()).collect();
        numbers.filter(|numbers| numbers.len() <= 3)
    }

    /// Whether the line gives the width and the height of `rows`, in either order.
    pub fn is_size_of(&self, rows: &[Row]) -> bool {
        let size = [Shape::of(rows).width(), rows.len()];
        matches!(self.numbers().as_deref(), Some(&[a, b, ..]) if size == [a, b] || size == [b, a])
            && self.stands_apart_from(rows)
    }

    /// Whether the line could not be a row above `rows`, or has a number that none of them has.
    pub fn stands_apart_from(&self, rows: &[Row]) -> bool {
        let is_used = |word| rows.iter().flat_map(Row::filled).any(|cell| cell == word);
        !self.could_top(rows) || !text::words(self.text).all(is_used)
    }

    /// Whether the line could be a row above `rows`, with or without its trailing blank fields.
    pub fn could_top(&self, rows: &[Row]) -> bool {
        (self.row.filled_len()..=self.row.cells.len()).contains(&Shape::of(rows).row_len(1))
    }

    /// Whether the line is as long as a row above `rows` would be.
    fn fits(&self, rows: &[Row]) -> bool {
        !rows.is_empty() && self.row.cells.len() == Shape::of(rows).row_len(1)
    }

    /// Whether the line is the title of `rows`, and not a first row with a typing mistake.
    pub fn is_title_of(&self, rows: &[Row]) -> bool {
        let fits = self.fits(rows);
        let used: HashSet<&str> = rows.iter().flat_map(Row::filled).collect();
        if fits && self.is_plainly_a_row(&used) {
            return false;
        }
        let is_cell = |cell: &str| is_basic(cell) || used.contains(cell);
        let mut letters = text::words(self.text).flat_map(str::chars);
        let is_cells = letters.all(|letter| is_cell(letter.encode_utf8(&mut [0; 4])));
        // Letter by letter, all of "Box" is cells, and most of "Board 1".
        let is_word = self.is_mixed_case()
            && !self.text.trim().chars().skip(1).any(char::is_uppercase)
            && !used.iter().any(|it| it.contains(char::is_lowercase));
        let is_phrase = self.split == Split::Characters
            && !fits
            && (is_word || (!is_cells && self.text.trim().contains(' ')));
        // Cells that are split unlike the other rows are a mistake, but "Room" is a word.
        (self.is_mixed_case() || !is_cells) && (is_phrase || is_words(&self.row, fits, is_cell))
    }

    /// Whether a line of the right length is clearly a row, given the cells `used` below it.
    fn is_plainly_a_row(&self, used: &HashSet<&str>) -> bool {
        let all = |test: fn(&str) -> bool| self.row.cells.iter().all(|cell| test(cell));
        let is_capitals = all(|cell| {
            cell.chars().all(|letter| letter.is_ascii_graphic() && !letter.is_ascii_lowercase())
        });
        // A spreadsheet pads a title to the width of the table.
        let is_lone_word = (self.row.cells.len() == 1
            || self.row.filled_len() < self.row.cells.len())
            && self.row.filled().any(|cell| cell.len() > 2 && !used.contains(cell));
        // Where the other rows use another program's words, a word does not suggest a title.
        let is_among_foreign = !used.iter().all(|cell| is_basic(cell))
            && !(self.split == Split::Characters && (self.is_mixed_case() || !all(|it| it != " ")));
        (is_capitals || is_among_foreign || all(|cell| named(cell).is_some())) && !is_lone_word
    }

    fn is_mixed_case(&self) -> bool {
        self.text.contains(char::is_lowercase) && self.text.contains(char::is_uppercase)
    }
}

/// Whether `row` is words, and not a mistyped row. Fewer bad cells suffice if it does not fit.
pub(super) fn is_words(row: &Row, fits: bool, is_cell: impl Fn(&str) -> bool) -> bool {
    let (bad, filled) = (row.filled().filter(|cell| !is_cell(cell)).count(), row.filled().count());
    2 * bad > filled || (!fits && (bad >= 2 || (bad, filled) == (1, 2)))
}
