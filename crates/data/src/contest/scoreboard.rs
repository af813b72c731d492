//! The rankings and the standings as tables for people. They show no hashes.

use repop_core::scoreboard::{Content, Scoreboard};
use repop_core::text::{grouped, shorten};

use super::{Results, Standing, Totals, shown_name};

/// With more levels than this, standings give only the total. CSV and JSON give every level.
const MOST_LEVELS_SHOWN: usize = 12;
/// The most characters of a level's title over its column.
const WIDEST_HEADING: usize = 16;

impl Results {
    /// The table of the level at `place`. `locations` adds a column for where each entry was found.
    pub fn level_table(&self, place: usize, locations: bool) -> Scoreboard {
        let ranking = &self.rankings[place];
        let (rows, [merit, other]) = (&ranking.rows, ranking.headings());
        let figures = |at: usize| rows.iter().map(move |row| ranking.figures(row)[at].clone());
        let number = |number: usize| grouped(number as i64);
        let found = rows.iter().filter(|_| locations).map(|row| row.location.to_string());
        Scoreboard::titled(self.title(place))
            .with("Rank", Content::Number, rows.iter().map(|row| number(row.rank)))
            .with("Player", Content::Words, rows.iter().map(|row| shown_name(&row.player)))
            .with(&merit, Content::Merit, figures(0))
            .with(&other, Content::Number, figures(1))
            .with("Entry", Content::Words, found)
            .with("", Content::Remarks, rows.iter().map(|row| row.remarks()))
    }

    /// The table of `standings`, with a column for each level unless there are many.
    pub fn standings_table(&self, standings: &[Standing], totals: Totals) -> Scoreboard {
        let title = match totals {
            Totals::Score => "Standings, by total score",
            Totals::Relative => "Standings, out of 1,000 a level",
        };
        let board = Scoreboard::titled(title)
            .with("Rank", Content::Number, standings.iter().map(|row| grouped(row.rank as i64)))
            .with("Player", Content::Words, standings.iter().map(|row| shown_name(&row.player)))
            .with("Total", Content::Merit, standings.iter().map(|row| grouped(row.total)));
        let levels = self.rankings.len();
        (0..levels).filter(|_| levels <= MOST_LEVELS_SHOWN).fold(board, |board, place| {
            let points = |row: &Standing| row.points(place).map_or("–".to_owned(), grouped);
            let heading = shorten(&self.title(place), WIDEST_HEADING);
            board.with(&heading, Content::Number, standings.iter().map(points))
        })
    }
}
