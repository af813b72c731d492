//! Finds the rows of a table in a text, and the cells in a row.

use repop_core::text::{self, NumberedLine};
use smol_str::SmolStr;

use super::legend::is_basic;

/// The longest line. No row or title comes near this, however it is spaced and quoted.
pub(super) const MAX_LINE_BYTES: usize = 4096;
/// The invisible emoji selector, which belongs to the character before it.
const EMOJI_STYLE: char = '\u{fe0f}';

/// How the cells of a row are told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Split {
    Characters,
    Spaces,
    /// As in CSV, with this between the fields.
    Fields(u8),
}

impl Split {
    /// Most of `rows` decide, so that one stray comma is a bad cell and not a new layout.
    pub fn of(rows: &[&str]) -> Self {
        let with = |&mark: &u8| rows.iter().filter(|row| row.contains(char::from(mark))).count();
        let delimiter = b",;".iter().copied().max_by_key(with).expect("there are two");
        let first = rows.first().map(|row| row.trim());
        let rows = || rows[usize::from(rows.len() > 1)..].iter().map(|row| row.trim());
        let most = |test: &dyn Fn(&str) -> bool| {
            // The first line may be a title, so it decides only a tie.
            let (yes, all) = (rows().filter(|row| test(row)).count(), rows().len());
            2 * yes > all || (2 * yes == all && first.is_some_and(test))
        };
        if most(&|row| row.contains(char::from(delimiter))) {
            Self::Fields(delimiter)
        } else if rows().any(|row| row.contains('\t') && !row.contains(' ')) {
            Self::Fields(b'\t')
        } else if most(&|row| row.starts_with('"')) {
            Self::Fields(b' ')
        } else if most(&|row| row.contains(char::is_whitespace)) || rows().all(is_basic) {
            Self::Spaces
        } else {
            Self::Characters
        }
    }

    pub fn cells(self, line: &str) -> Vec<SmolStr> {
        let line = text::opening(line, MAX_LINE_BYTES).trim_matches(' ');
        match self {
            Self::Characters => {
                let letters = line.trim().chars().filter(|&letter| letter != EMOJI_STYLE);
                letters.map(|letter| [letter].into_iter().collect()).collect()
            }
            Self::Spaces => line.split_whitespace().map(cell).collect(),
            // A CSV reader for each line would take seconds over a large pack.
            Self::Fields(mark) if !line.contains('"') => {
                line.split(char::from(mark)).map(cell).collect()
            }
            Self::Fields(mark) => {
                let mut reader = csv::ReaderBuilder::new();
                reader.has_headers(false).delimiter(mark);
                let record = reader.from_reader(line.as_bytes()).into_records().next();
                record.and_then(Result::ok).unwrap_or_default().iter().map(cell).collect()
            }
        }
    }
}

/// `field` without its spaces and quotes, and with `1.0` as `1`.
pub(super) fn cell(field: &str) -> SmolStr {
    let field = field.trim().trim_matches('"');
    let whole = field.trim_end_matches('0').strip_suffix(['.', ',']);
    whole
        .filter(|whole| field.ends_with('0') && whole.parse::<i64>().is_ok())
        .unwrap_or(field)
        .into()
}

/// Up to `most` of the lines that are not empty. In a table with tabs, a line of tabs is a row.
pub(super) fn rows(text: &str, most: usize) -> Vec<NumberedLine<'_>> {
    let has_tabs = text::lines(text).any(|(_, line)| line.trim().contains('\t'));
    let is_tabs = |line: &str| has_tabs && line.starts_with('\t') && !line.contains(' ');
    let lines = text::lines(text).filter(|(_, line)| !line.trim().is_empty() || is_tabs(line));
    let lines: Vec<_> =
        lines.skip_while(|(_, line)| names_the_separator(line)).take(most).collect();
    // Whole rows that were pasted into one column of a spreadsheet come back quoted, or with
    // separators after them.
    let bare = |&(number, line): &(usize, _)| {
        (number, str::trim_end_matches(line, [',', ';', ' ']).trim_matches('"'))
    };
    let rows = || lines.iter().map(bare).skip(1).map(|(_, row)| row);
    if rows().any(|row| row.contains([',', ';', '"'])) || rows().all(|row| is_basic(&cell(row))) {
        return lines;
    }
    lines.iter().map(bare).filter(|(_, row)| !row.is_empty()).collect()
}

/// Whether `line` is the `sep=` line with which some programs start a CSV, for Excel.
pub(super) fn names_the_separator(line: &str) -> bool {
    text::words(line).eq(["sep="])
}
