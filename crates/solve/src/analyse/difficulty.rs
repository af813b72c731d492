//! How hard a level is, from 1 to 5.

use std::fmt;

use repop_core::level::Level;
use serde::{Deserialize, Serialize};

use super::{Clears, limit_of, trials};
use crate::Stop;

/// A level's difficulty, from 1 to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Difficulty(u8);

impl Difficulty {
    /// From the easiest to the hardest.
    pub const ALL: [Self; 5] = [Self(1), Self(2), Self(3), Self(4), Self(5)];

    /// From 1 to 5.
    pub fn get(self) -> u8 {
        self.0
    }

    pub(crate) fn name(self) -> &'static str {
        ["very easy", "easy", "medium", "hard", "very hard"][usize::from(self.0) - 1]
    }

    /// The whole part of a [`fine_difficulty`].
    pub fn of_fine(fine: f32) -> Self {
        Self((fine as u8).clamp(1, 5))
    }
}

impl TryFrom<u8> for Difficulty {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        Self::ALL.into_iter().find(|it| it.0 == number).ok_or("expected 1 to 5")
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}, {}", self.0, Self::ALL.len(), self.name())
    }
}

/// The difficulty that [`analyse`](super::analyse) gives `level`, assuming that it can be cleared.
/// The result is the same on every machine, and `None` only after a stop.
pub fn difficulty(level: &Level, stop: &Stop) -> Option<Difficulty> {
    fine_difficulty(level, stop).map(Difficulty::of_fine)
}

/// A finer measure, from 1.0 to below 6.0, whose whole part is the [`difficulty`].
pub fn fine_difficulty(level: &Level, stop: &Stop) -> Option<f32> {
    let games = trials::careful_games(level, stop)?;
    Some(Clears::of(level, &games).fine_difficulty(limit_of(level)))
}
