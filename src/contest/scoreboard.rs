//! A table for people, whether it goes to a terminal, a chat or a picture. It has no hashes.

use unicode_width::UnicodeWidthStr;

use super::{Results, Standing, Totals, shown_name};
use crate::text::{grouped, shorten};

/// With more levels than this, standings give only the total. CSV and JSON give every level.
const MOST_LEVELS_SHOWN: usize = 12;
/// The most characters of a level's title over its column.
const WIDEST_HEADING: usize = 16;

/// All of its text is safe to print.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scoreboard {
    pub title: String,
    pub columns: Vec<(String, Content)>,
    pub rows: Vec<Vec<String>>,
}

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    /// The number that the rows are ranked by.
    Merit,
    Number,
    Words,
    Remarks,
}

impl Content {
    pub fn is_number(self) -> bool {
        matches!(self, Self::Merit | Self::Number)
    }
}

impl Scoreboard {
    /// The table of the level at `place` among the rankings. With `locations`, it says where each entry was found.
    pub fn of_level(results: &Results, place: usize, locations: bool) -> Self {
        let rows = &results.rankings[place].rows;
        let number = |number: usize| grouped(number as i64);
        Self { title: results.title(place), ..Self::default() }
            .with("Rank", Content::Number, rows.iter().map(|row| number(row.rank)))
            .with("Player", Content::Words, rows.iter().map(|row| shown_name(&row.player)))
            .with("Score", Content::Merit, rows.iter().map(|row| grouped(row.score)))
            .with("Moves", Content::Number, rows.iter().map(|row| number(row.events)))
            .with(
                "Entry",
                Content::Words,
                rows.iter().filter(|_| locations).map(|row| row.location.to_string()),
            )
            .with("", Content::Remarks, rows.iter().map(|row| row.remarks()))
    }

    pub fn of_standings(results: &Results, standings: &[Standing], totals: Totals) -> Self {
        let title = match totals {
            Totals::Score => "Standings, by total score",
            Totals::Relative => "Standings, out of 1,000 a level",
        };
        let board = Self { title: title.to_owned(), ..Self::default() }
            .with("Rank", Content::Number, standings.iter().map(|row| grouped(row.rank as i64)))
            .with("Player", Content::Words, standings.iter().map(|row| shown_name(&row.player)))
            .with("Total", Content::Merit, standings.iter().map(|row| grouped(row.total)));
        let levels = results.rankings.len();
        (0..levels).filter(|_| levels <= MOST_LEVELS_SHOWN).fold(board, |board, place| {
            let points = |row: &Standing| row.points(place).map_or("–".to_owned(), grouped);
            let heading = shorten(&results.title(place), WIDEST_HEADING);
            board.with(&heading, Content::Number, standings.iter().map(points))
        })
    }

    /// Adds a column, unless it would be blank.
    fn with(
        mut self,
        heading: &str,
        content: Content,
        cells: impl Iterator<Item = String>,
    ) -> Self {
        let cells: Vec<String> = cells.collect();
        if cells.iter().any(|cell| !cell.is_empty()) {
            self.columns.push((heading.to_owned(), content));
            self.rows.resize(cells.len(), Vec::new());
            self.rows.iter_mut().zip(cells).for_each(|(row, cell)| row.push(cell));
        }
        self
    }

    pub fn headings(&self) -> Vec<String> {
        self.columns.iter().map(|(heading, _)| heading.clone()).collect()
    }

    /// The headings and the rows, lined up for a fixed-width font, with the remarks as `styled`.
    pub fn lines(&self, styled: impl Fn(&str) -> String) -> Vec<String> {
        if self.rows.is_empty() {
            return vec!["No entries".to_owned()];
        }
        let headings = self.headings();
        let grid = || std::iter::once(&headings).chain(&self.rows);
        // The width on screen, which for many scripts is not the count of characters.
        let widest = |col: usize| grid().map(|cells| cells[col].width()).max().unwrap_or(0);
        let widths: Vec<usize> = (0..headings.len()).map(widest).collect();
        let cell = |(col, cell): (usize, &String)| {
            let pad = " ".repeat(widths[col] - cell.width());
            match self.columns[col].1 {
                Content::Merit | Content::Number => pad + cell,
                Content::Remarks if !cell.is_empty() => styled(cell),
                Content::Words | Content::Remarks => format!("{cell}{pad}"),
            }
        };
        let line = |cells: &Vec<String>| {
            cells.iter().enumerate().map(cell).collect::<Vec<_>>().join("  ").trim_end().to_owned()
        };
        grid().map(line).collect()
    }
}

/// Text to paste into a chat. Chat programs draw no Markdown tables, but they all keep a code block
/// lined up, and take nothing in it for a link, a mention or formatting.
pub(crate) fn markdown(boards: &[Scoreboard]) -> String {
    let block = |board: &Scoreboard| {
        let text = format!("{}\n{}", board.title, board.lines(str::to_owned).join("\n"));
        // Three backticks in a name would end the block.
        format!("```\n{}\n```\n", text.replace("``", "`\u{200b}`"))
    };
    boards.iter().map(block).collect::<Vec<_>>().join("\n")
}
