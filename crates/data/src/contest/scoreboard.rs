//! The rankings and the standings as tables for people. They show no hashes.

use jiff::Timestamp;
use repop_core::scoreboard::{Content, Scoreboard};
use repop_core::text::{grouped, printable, shorten};

use super::{Contest, Exclusion, Filter, Results, Row, Standing, Totals, local_time, shown_name};

/// With more levels than this, standings give only the total. CSV and JSON give every level.
const MOST_LEVELS_SHOWN: usize = 12;
/// The most characters of a level's title over its column.
const WIDEST_HEADING: usize = 16;

impl Results {
    /// The table of the level at `place`. It has a column for any `entry` that is not empty.
    pub fn level_table(&self, place: usize, entry: impl Fn(&Row) -> String) -> Scoreboard {
        let ranking = &self.rankings[place];
        let (rows, [merit, other]) = (&ranking.rows, ranking.headings());
        let figures = |at: usize| rows.iter().map(move |row| ranking.figures(row)[at].clone());
        let number = |number: usize| grouped(number as i64);
        Scoreboard::titled(self.title(place))
            .with("Rank", Content::Number, rows.iter().map(|row| number(row.rank)))
            .with("Player", Content::Words, rows.iter().map(|row| shown_name(&row.player)))
            .with(&merit, Content::Merit, figures(0))
            .with(&other, Content::Number, figures(1))
            .with("Entry", Content::Words, rows.iter().map(entry))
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
        let shown = (0..levels).filter(|_| levels <= MOST_LEVELS_SHOWN);
        let board = shown.fold(board, |board, place| {
            let points = |row: &Standing| row.points(place).map_or("–".to_owned(), grouped);
            let heading = shorten(&self.title(place), WIDEST_HEADING);
            board.with(&heading, Content::Number, standings.iter().map(points))
        });
        board.with("", Content::Remarks, standings.iter().map(Standing::remarks))
    }

    /// The games that do not count and why, for their players. Those that were bettered need no word.
    pub fn left_out_table(&self) -> Scoreboard {
        let told = self.left_out.iter().filter(|out| out.why != Exclusion::Bettered);
        let games = told.clone().map(|out| out.summary.clone().unwrap_or("(no name)".to_owned()));
        Scoreboard::titled("Left out").with("Game", Content::Words, games).with(
            "Why",
            Content::Words,
            told.map(|out| printable(&out.why.to_string())),
        )
    }
}

impl Row {
    /// Where the entry was found, and what a chat said before it.
    pub fn source(&self) -> String {
        let said =
            self.location.said.iter().map(|said| format!("  {}", printable(&shorten(said, 60))));
        format!("{}{}", self.location, String::from_iter(said))
    }
}

impl Filter {
    /// When a posted table was made, and which games it has.
    pub fn caption(self, now: Timestamp) -> String {
        let entries = if self.best_per_player { "each player's best" } else { "every game" };
        let help = if self.unassisted { ", unassisted only" } else { "" };
        format!("{}, {entries}{help}", local_time(now, "%-d %b %Y %H:%M"))
    }
}

impl Contest {
    /// `board` under the contest's name and [caption](Filter::caption), to post as text.
    pub fn headed(&self, board: Scoreboard, now: Timestamp) -> Scoreboard {
        let (name, caption) = (printable(self.name()), self.terms().filter.caption(now));
        Scoreboard { title: format!("{name} ({caption})\n{}", board.title), ..board }
    }
}
