//! The boards that no file holds: each day's, and the classic Bubble Shooter's.

use std::collections::BTreeSet;

use jiff::civil::Date;
use repop_core::daily::{Daily, Series, Streak};
use repop_core::level::Level;
use repop_solve::generate::classic;
use serde::{Deserialize, Serialize};

use crate::host;
use crate::journal::Journal;

const SEEDS: i64 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Made {
    Daily(Daily),
    /// With this seed.
    Classic(u64),
}

impl Made {
    pub fn new_classic() -> Self {
        Self::Classic(host::now().as_millisecond().rem_euclid(SEEDS) as u64)
    }

    /// The classic board that was played last.
    pub fn last_classic() -> Option<Self> {
        host::recall("classic").parse().ok().map(Self::Classic)
    }

    /// The level, with its stars if the solver has set them.
    pub fn level(self) -> Level {
        let level = match self {
            Self::Daily(daily) => daily.level(),
            Self::Classic(seed) => classic(seed),
        };
        let stars = serde_json::from_str(&host::recall(&format!("stars {}", level.id())));
        level.clone().with_stars(stars.ok()).unwrap_or(level)
    }

    /// Notes that a move was made. A classic board takes the place of the last, if that one is over.
    pub fn note_move(self) {
        let Self::Classic(seed) = self else { return };
        let last = Self::last_classic().filter(|&last| last != self).map(Self::level);
        if let Some(last) = last.filter(|last| !Journal::open(last).1.state().has_moves()) {
            Journal::remove(&last);
        }
        host::keep("classic", &seed.to_string());
    }
}

pub fn keep_stars(level: &Level, [one, two, three]: [i64; 3]) {
    host::keep(&format!("stars {}", level.id()), &format!("[{one},{two},{three}]"));
}

fn days_played(series: Series) -> BTreeSet<Date> {
    host::recall(&format!("days {series}")).lines().filter_map(|day| day.parse().ok()).collect()
}

/// Counts a day's board as played to its end.
pub fn count_day(Daily { series, date }: Daily) {
    let mut days = days_played(series);
    days.insert(date);
    let text: String = days.iter().map(|day| format!("{day}\n")).collect();
    host::keep(&format!("days {series}"), &text);
}

/// The days in a row, up to `today`, on which the board of `series` was played to its end.
pub fn streak(series: Series, today: Date) -> usize {
    Streak::of(&days_played(series), today).current
}
