//! Today's board: one for each game and date.
//!
//! A date must give the same board in every release, so nothing here may change, and no outside
//! random generator is used.

use std::collections::BTreeSet;

use jiff::civil::Date;

use crate::Digest;
use crate::board::Colour;
use crate::game::Outcome;
use crate::level::{BubbleRules, Game, Level, Rules};
use crate::play::Credit;
use crate::text::{counted, grouped};

/// Identifies a daily board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Daily {
    /// The game that the board is for.
    pub game: Game,
    /// The day that the board is for.
    pub date: Date,
}

impl Daily {
    /// A title such as "Daily SameGame 2026-12-25".
    pub fn title(self) -> String {
        format!("Daily {} {}", self.game.title(), self.date)
    }

    /// The daily board that `level` is, by both its title and its id, if any.
    pub fn of(level: &Level) -> Option<Self> {
        let date = level.title().strip_prefix("Daily ")?.rsplit(' ').next()?.parse().ok()?;
        Some(Self { game: level.game(), date }).filter(|daily| daily.level().id() == level.id())
    }

    /// The day's level. It has no stars, since setting them needs a search.
    pub fn level(self) -> Level {
        let (rules, lengths, colours): (Rules, &[usize], _) = match self.game {
            Game::SameGame => (self.game.into(), &[12; 12], 4),
            Game::Bubble => {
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
        let (title, score, moves) = (self.title(), grouped(score), counted(moves, "move"));
        let streak = counted(streak, "day");
        format!("Repop · {title}\n{stars} {score} in {moves}{cleared}{help}\nStreak: {streak}")
    }

    /// The first byte of the SHA-256 of a text such as "repop daily samegame 2026-12-25 0".
    fn draw(self, number: usize) -> u8 {
        let text = format!("repop daily {} {} {number}", self.game, self.date);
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
        let [tiles, bubbles] =
            Game::ALL.map(|game| Daily { game, date: date(2026, 12, 25) }.level());
        let tiles_id = "df607103cb97b5abab2eb62f2e5f4e89f8a48bf9a76ca2d16eab00bb4d4e5399";
        let bubbles_id = "a5eacd3b8805c7c5a318c9e006a6b79b89ab679fc8d0e5e913978d0216dd638f";
        assert_eq!([tiles.id(), bubbles.id()].map(|id| id.to_string()), [tiles_id, bubbles_id]);
    }

    #[test]
    fn only_the_true_board_is_known_by_its_title() {
        let daily = Daily { game: Game::Bubble, date: date(2027, 1, 1) };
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
