//! Tables as CSV, in which no name can become a formula.

use super::Table;
use crate::text::printable;

const COLUMNS: [&str; 10] = [
    "level",
    "rank",
    "file",
    "player",
    "score",
    "events",
    "line",
    "shared_line",
    "assisted",
    "entry",
];

/// Every row of every table, under one header.
pub(crate) fn to_csv(tables: &[Table]) -> Vec<u8> {
    let rows = || tables.iter().flat_map(|table| table.rows.iter().map(|row| (table.level, row)));
    // As in JSON, there is an `entry` only where a file holds several.
    let width = COLUMNS.len() - usize::from(rows().all(|(_, row)| row.source.entry().is_none()));
    let records = rows().map(|(level, row)| {
        [
            level.to_string(),
            row.rank.to_string(),
            inert(&row.source.file()),
            inert(&row.player),
            row.score.to_string(),
            row.events.to_string(),
            row.line.to_string(),
            row.shared_line.to_string(),
            row.assisted.to_string(),
            row.source.entry().map(|entry| entry.to_string()).unwrap_or_default(),
        ]
    });
    let mut writer = csv::Writer::from_writer(Vec::new());
    for record in std::iter::once(COLUMNS.map(String::from)).chain(records) {
        writer.write_record(&record[..width]).expect("a vector takes any bytes");
    }
    writer.into_inner().expect("a vector takes any bytes")
}

/// Puts an apostrophe before whatever a spreadsheet would work out.
///
/// Where the list separator is a semicolon, a spreadsheet starts a new cell after one, quoted or not.
fn inert(text: &str) -> String {
    let guard = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    printable(text).split(';').map(guard).collect::<Vec<_>>().join(";")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_becomes_a_formula() {
        let cases = [
            ("=1+1", "'=1+1"),
            (" @SUM(A1)", "' @SUM(A1)"),
            ("\t-2", r"\t-2"),
            ("Ada;=1+1", "Ada;'=1+1"),
            ("Jean-Luc", "Jean-Luc"),
        ];
        for (name, cell) in cases {
            assert_eq!(inert(name), cell);
        }
    }
}
