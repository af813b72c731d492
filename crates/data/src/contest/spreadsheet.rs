//! Results as CSV, in which no name can become a formula.

use repop_core::text::printable;

use super::{Ranking, Results, Row, Standing};

/// A heading, and how to fill the column under it.
type Column = (&'static str, fn(&Ranking, &Row) -> String);

/// Scripts rely on this order, and `entry` is last because it is not always there.
const COLUMNS: [Column; 13] = [
    ("level", |ranking, _| ranking.level.to_string()),
    ("rank", |_, row| row.rank.to_string()),
    ("file", |_, row| inert(&row.location.file)),
    ("player", |_, row| inert(&row.player)),
    ("score", |_, row| row.score.to_string()),
    ("events", |_, row| row.events.to_string()),
    ("line", |_, row| row.line.to_string()),
    ("shared_line", |_, row| row.shared_line.to_string()),
    ("assisted", |_, row| row.assisted.to_string()),
    ("title", |ranking, _| inert(&ranking.title)),
    ("shared_moves", |_, row| row.opening.moves.to_string()),
    ("shared_with", |_, row| inert(&row.opening.with)),
    ("entry", |_, row| row.location.entry.map(|entry| entry.to_string()).unwrap_or_default()),
];

impl Results {
    /// Every row of every level, under one header.
    pub fn to_csv(&self) -> Vec<u8> {
        // As in JSON, there is an `entry` only where a file holds several.
        let numbered = self.rows().any(|(_, row)| row.location.entry.is_some());
        let columns = || COLUMNS.iter().filter(|(heading, _)| numbered || *heading != "entry");
        let record = |(ranking, row)| columns().map(|(_, cell)| cell(ranking, row)).collect();
        write(columns().map(|&(heading, _)| heading.to_owned()).collect(), self.rows().map(record))
    }

    /// The standings, with a column for each level.
    pub fn standings_to_csv(&self, standings: &[Standing]) -> Vec<u8> {
        let places = || 0..self.rankings.len();
        let record = |row: &Standing| {
            let points = places().map(|place| row.points(place).unwrap_or(0).to_string());
            let first = [row.rank.to_string(), inert(&row.player), row.total.to_string()];
            first.into_iter().chain(points).collect()
        };
        let titles = places().map(|place| inert(&self.title(place)));
        let header = ["rank", "player", "total"].map(String::from).into_iter().chain(titles);
        write(header.collect(), standings.iter().map(record))
    }
}

fn write(header: Vec<String>, records: impl Iterator<Item = Vec<String>>) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for record in std::iter::once(header).chain(records) {
        writer.write_record(record).expect("a vector takes any bytes");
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
