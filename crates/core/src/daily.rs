//! Today's board: one for each series and date.
//!
//! A date must give the same board in every release, so nothing here may change, and no outside
//! random generator is used.

use std::collections::BTreeSet;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::Digest;
use crate::board::Colour;
use crate::game::Outcome;
use crate::level::{BubbleRules, Game, Level, RuleSet, Rules};
use crate::play::Credit;
use crate::text::{counted, grouped};

/// A kind of daily board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Series {
    /// Standard SameGame on 12×12.
    SameGame,
    /// Bubble Shooter under a falling ceiling.
    Bubble,
    /// SameGame on 7×9, where the fewest moves win.
    Fewest,
}

impl Series {
    /// Every series, in the order that screens list them.
    pub const ALL: [Self; 3] = [Self::SameGame, Self::Bubble, Self::Fewest];

    /// The series' name on a screen.
    pub fn title(self) -> &'static str {
        match self {
            Self::SameGame | Self::Bubble => self.game().title(),
            Self::Fewest => "Fewest Moves",
        }
    }

    /// The game that its boards are for.
    pub fn game(self) -> Game {
        if self == Self::Bubble { Game::Bubble } else { Game::SameGame }
    }
}

/// Identifies a daily board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Daily {
    /// The kind of board.
    #[serde(rename = "game")]
    pub series: Series,
    /// The day that the board is for.
    pub date: Date,
}

impl Daily {
    /// A title such as "Daily SameGame 2026-12-25".
    pub fn title(self) -> String {
        format!("Daily {} {}", self.series.title(), self.date)
    }

    /// The daily board that `level` is, by both its title and its id, if any.
    pub fn of(level: &Level) -> Option<Self> {
        let (name, date) = level.title().strip_prefix("Daily ")?.rsplit_once(' ')?;
        let series = Series::ALL.into_iter().find(|series| series.title() == name)?;
        Some(Self { series, date: date.parse().ok()? }).filter(|it| it.level().id() == level.id())
    }

    /// The day's level. It has no stars, since setting them needs a search.
    pub fn level(self) -> Level {
        let (rules, lengths, colours): (Rules, &[usize], _) = match self.series {
            Series::SameGame => (Game::SameGame.into(), &[12; 12], 4),
            Series::Fewest => (RuleSet::FewestMoves.rules().into(), &[7; 9], 4),
            Series::Bubble => {
                let seed = u32::from_be_bytes([0, 1, 2, 3].map(|n| self.draw(1_000 + n)));
                let rules = BubbleRules::default().rows(13).shots(60).descend(12).seed(seed);
                (rules.into(), &[10, 9, 10, 9, 10, 9], 4)
            }
        };
        let mut cells =
            (0..).map(|cell| Colour::ALL[usize::from(self.draw(cell)) % colours].letter());
        let rows: Vec<String> =
            lengths.iter().map(|&length| cells.by_ref().take(length).collect()).collect();
        let level = Level::new(rules, &rows).and_then(|level| level.with_title(self.title()));
        level.expect("its size and its rules are fixed")
    }

    /// A game of this board as a few lines for a chat, which give no move away.
    pub fn result(
        self,
        stars: usize,
        score: i64,
        moves: usize,
        outcome: Outcome,
        credit: Credit,
        streak: usize,
    ) -> String {
        let stars = "★".repeat(stars) + &"☆".repeat(3 - stars);
        let cleared = if outcome == Outcome::Cleared { ", cleared" } else { "" };
        let help = if credit == Credit::Helped { ", with help" } else { "" };
        let score =
            if self.series == Series::Fewest { String::new() } else { grouped(score) + " in " };
        let (title, moves, streak) = (self.title(), counted(moves, "move"), counted(streak, "day"));
        format!("Repop · {title}\n{stars} {score}{moves}{cleared}{help}\nStreak: {streak}")
    }

    /// The first byte of the SHA-256 of a text such as "repop daily samegame 2026-12-25 0".
    fn draw(self, number: usize) -> u8 {
        let text = format!("repop daily {} {} {number}", self.series, self.date);
        Digest::of(&[text.as_bytes()]).as_bytes()[0]
    }
}

/// Runs of days on which a board was played to its end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Streak {
    /// The days in the run that ends today, or yesterday if today is not yet played.
    pub current: usize,
    /// The days in the longest run.
    pub longest: usize,
}

impl Streak {
    /// The streak on `today`, given the days `played`.
    pub fn of(played: &BTreeSet<Date>, today: Date) -> Self {
        let run_to = |last: Date| {
            std::iter::successors(Some(last), |day| day.yesterday().ok())
                .take_while(|day| played.contains(day))
                .count()
        };
        let is_last = |day: &&Date| !day.tomorrow().is_ok_and(|next| played.contains(&next));
        let longest = played.iter().filter(is_last).map(|&day| run_to(day)).max().unwrap_or(0);
        Self { current: run_to(today).max(today.yesterday().map_or(0, run_to)), longest }
    }
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    /// The ids were worked out with Python's `hashlib`.
    #[test]
    fn a_date_gives_the_same_boards_for_good() {
        let id = |series| Daily { series, date: date(2026, 12, 25) }.level().id().to_string();
        assert_eq!(
            Series::ALL.map(id),
            [
                "df607103cb97b5abab2eb62f2e5f4e89f8a48bf9a76ca2d16eab00bb4d4e5399",
                "a5eacd3b8805c7c5a318c9e006a6b79b89ab679fc8d0e5e913978d0216dd638f",
                "248e1e3b3d364739d56628c91ea35aab6c8517ef0bcaca9e09ee8e25b8bd9038",
            ]
        );
    }

    #[test]
    fn only_the_true_board_is_known_by_its_title() {
        let daily = Daily { series: Series::Bubble, date: date(2027, 1, 1) };
        let other = Level::new(Game::Bubble, &["RR"]).unwrap().with_title(daily.title());
        assert_eq!((Daily::of(&daily.level()), Daily::of(&other.unwrap())), (Some(daily), None));
    }

    #[test]
    fn a_streak_lasts_until_a_whole_day_is_missed() {
        let played = [(11, 28), (11, 29), (11, 30), (12, 1), (12, 3), (12, 4)];
        let played = played.into_iter().map(|(month, day)| date(2026, month, day)).collect();
        let streaks = [4, 5, 6].map(|day| Streak::of(&played, date(2026, 12, day)));
        let lengths = streaks.map(|streak| (streak.current, streak.longest));
        assert_eq!(lengths, [(2, 4), (2, 4), (0, 4)]);
    }
}
