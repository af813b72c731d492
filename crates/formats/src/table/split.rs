//! Finds the rows of a table in a text, and the cells in a row.

use repop_core::text::{self, NumberedLine};

use super::legend::is_basic;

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
    pub fn of(lines: &[NumberedLine]) -> Self {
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
        } else if most(&|row| row.contains(char::is_whitespace)) || rows().all(is_basic) {
            Self::Spaces
        } else {
            Self::Characters
        }
    }

    pub fn cells(self, line: &str) -> Vec<String> {
        match self {
            Self::Characters => {
                line.trim().chars().filter(|&c| c != EMOJI_STYLE).map(String::from).collect()
            }
            Self::Spaces => line.split_whitespace().map(String::from).collect(),
            // A CSV reader for each line would take seconds over a large pack.
            Self::Fields(delimiter) if !line.contains('"') => {
                let fields = line.trim_matches(' ').split(char::from(delimiter));
                fields.map(|field| field.trim().to_owned()).collect()
            }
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

/// The lines that are not empty, or just `most` of them if it has that many.
///
/// In a table with tabs, a line of tabs is a row.
pub(super) fn rows(text: &str, most: usize) -> Vec<NumberedLine<'_>> {
    let is_empty = |line: &str| line.trim().is_empty();
    let is_tabs = |line: &str| line.starts_with('\t') && !line.contains(' ');
    let mut lines: Vec<NumberedLine> = text::lines(text)
        .skip_while(|(_, line)| names_the_separator(line))
        .filter(|(_, line)| !is_empty(line) || is_tabs(line))
        .take(most)
        .collect();
    if lines.len() == most {
        return lines;
    }
    if !lines.iter().any(|(_, line)| line.trim().contains('\t')) {
        lines.retain(|(_, line)| !is_empty(line));
    }
    out_of_one_column(lines)
}

/// Whether `line` is the `sep=` line with which some programs start a CSV, for Excel.
fn names_the_separator(line: &str) -> bool {
    text::words(line).eq(["sep="])
}

/// Whole rows that were pasted into one column of a spreadsheet come back quoted, or with separators after them.
fn out_of_one_column(lines: Vec<NumberedLine>) -> Vec<NumberedLine> {
    let bare = |(number, line): (usize, _)| {
        (number, str::trim_end_matches(line, [',', ';', ' ']).trim_matches('"'))
    };
    let rows = || lines.iter().copied().map(bare).skip(1).map(|(_, row)| row);
    if rows().any(|row| row.contains([',', ';', '"'])) || rows().all(is_basic) {
        return lines;
    }
    lines.into_iter().map(bare).filter(|(_, row)| !row.is_empty()).collect()
}
