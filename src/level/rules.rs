//! The options that a level may set, with their defaults and limits.

use std::ops::RangeInclusive;

use super::MAX_SIDE;
use crate::ReadError;
use crate::board::{Colour, EMPTY, Lattice, Piece, WALL};
use crate::json::named;
use crate::text::grouped;

/// One of the games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Game {
    /// `"samegame"`
    SameGame,
    /// `"bubble"`
    Bubble,
}

named!(Game { SameGame = "samegame", Bubble = "bubble" });

impl Game {
    pub(crate) const ALL: [Self; 2] = [Self::SameGame, Self::Bubble];

    /// Its name as players know it.
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::SameGame => "SameGame",
            Self::Bubble => "Bubble Shooter",
        }
    }

    pub(crate) fn widths(self) -> RangeInclusive<usize> {
        match self {
            Self::SameGame => 1..=MAX_SIDE,
            Self::Bubble => 2..=MAX_SIDE,
        }
    }

    /// How many may play.
    pub(crate) fn seats(self) -> RangeInclusive<usize> {
        match self {
            Self::SameGame => 1..=2,
            Self::Bubble => 1..=1,
        }
    }

    /// Whether an upper-case `symbol` may stand in a row.
    pub(crate) fn allows(self, symbol: char) -> bool {
        let Ok(symbol) = u8::try_from(symbol) else {
            return false;
        };
        match self {
            Self::SameGame => {
                Colour::from_byte(symbol).is_some() || symbol == EMPTY || symbol == WALL
            }
            Self::Bubble => Piece::from_byte(symbol).is_some() || symbol == EMPTY,
        }
    }
}

/// How SameGame's tiles touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Grid {
    /// Four neighbours.
    Square,
    /// Six neighbours: odd columns sit half a cell lower.
    Hex,
}

named!(Grid { Square = "square", Hex = "hex" });

/// What a group of `n` tiles scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scoring {
    /// `(n-2)^2`
    MinusTwoSquared,
    /// `(n-1)^2`
    MinusOneSquared,
    /// `n(n-1)`
    Pairs,
    /// `n`
    Linear,
}

named!(Scoring { MinusTwoSquared = "(n-2)^2", MinusOneSquared = "(n-1)^2", Pairs = "n(n-1)", Linear = "n" });

impl Scoring {
    /// The points for a group of `tiles`.
    pub fn points(self, tiles: usize) -> i64 {
        let n = i64::try_from(tiles).unwrap_or(i64::MAX);
        match self {
            Self::MinusTwoSquared => (n - 2).saturating_mul(n - 2),
            Self::MinusOneSquared => (n - 1).saturating_mul(n - 1),
            Self::Pairs => n.saturating_mul(n - 1),
            Self::Linear => n,
        }
    }
}

/// The rules of a SameGame level. The defaults are those of the research literature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SameGameRules {
    /// How tiles touch.
    pub grid: Grid,
    /// The smallest group that can be popped, 2 to 9.
    pub min_group: u32,
    /// What a group scores.
    pub scoring: Scoring,
    /// The points for clearing the board, up to 1,000,000.
    pub clear_bonus: u32,
    /// Whether a lone player pays for the tiles left when stuck.
    pub penalty: bool,
}

impl Default for SameGameRules {
    fn default() -> Self {
        Self {
            grid: Grid::Square,
            min_group: 2,
            scoring: Scoring::MinusTwoSquared,
            clear_bonus: 1000,
            penalty: true,
        }
    }
}

/// The rules of a Bubble Shooter level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BubbleRules {
    /// The rows between the ceiling and the line at the start, 1 to 100.
    pub rows: u32,
    /// The shots that the player has, 1 to 10,000.
    pub shots: u32,
    /// The ceiling drops a row after every this many shots, up to 10,000; 0 is never.
    pub descend: u32,
    /// Up to 10,000 colours, dealt in turn and repeated. If it is empty, the deal is random.
    pub queue: Vec<Colour>,
    /// Fixes the random deal.
    pub seed: u32,
    /// Whether the two held bubbles may be exchanged.
    pub swap: bool,
}

impl Default for BubbleRules {
    fn default() -> Self {
        Self { rows: 12, shots: 100, descend: 0, queue: Vec::new(), seed: 0, swap: true }
    }
}

/// A game with its rules.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rules {
    /// SameGame.
    SameGame(SameGameRules),
    /// Bubble Shooter.
    Bubble(BubbleRules),
}

impl From<SameGameRules> for Rules {
    fn from(rules: SameGameRules) -> Self {
        Self::SameGame(rules)
    }
}

impl From<BubbleRules> for Rules {
    fn from(rules: BubbleRules) -> Self {
        Self::Bubble(rules)
    }
}

impl From<Game> for Rules {
    /// That game's default rules.
    fn from(game: Game) -> Self {
        match game {
            Game::SameGame => SameGameRules::default().into(),
            Game::Bubble => BubbleRules::default().into(),
        }
    }
}

impl Rules {
    /// Which game they are for.
    pub fn game(&self) -> Game {
        match self {
            Self::SameGame(_) => Game::SameGame,
            Self::Bubble(_) => Game::Bubble,
        }
    }

    pub(crate) fn lattice(&self) -> Lattice {
        match self {
            Self::SameGame(rules) if rules.grid == Grid::Hex => Lattice::Hex,
            Self::SameGame(_) => Lattice::Square,
            Self::Bubble(_) => Lattice::Bubble,
        }
    }

    pub(super) fn check(&self) -> Result<(), ReadError> {
        let numbers: &[(Limit, i64)] = match self {
            Self::SameGame(rules) => &[
                (Limit::MIN_GROUP, rules.min_group.into()),
                (Limit::CLEAR_BONUS, rules.clear_bonus.into()),
            ],
            Self::Bubble(rules) => &[
                (Limit::ROWS, rules.rows.into()),
                (Limit::SHOTS, rules.shots.into()),
                (Limit::DESCEND, rules.descend.into()),
                (Limit::QUEUE, rules.queue.len() as i64),
            ],
        };
        numbers.iter().try_for_each(|(limit, value)| limit.check(*value).map(drop))
    }
}

/// The range of a numeric rule.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limit {
    key: &'static str,
    pub min: u32,
    pub max: u32,
}

impl Limit {
    pub const MIN_GROUP: Self = Self { key: "min_group", min: 2, max: 9 };
    pub const CLEAR_BONUS: Self = Self { key: "clear_bonus", min: 0, max: 1_000_000 };
    pub const ROWS: Self = Self { key: "rows", min: 1, max: MAX_SIDE as u32 };
    pub const SHOTS: Self = Self { key: "shots", min: 1, max: 10_000 };
    pub const DESCEND: Self = Self { key: "descend", min: 0, max: 10_000 };
    pub const QUEUE: Self = Self { key: "the length of queue", min: 0, max: 10_000 };
    pub const SEED: Self = Self { key: "seed", min: 0, max: u32::MAX };

    pub fn admit(self, value: i64) -> Option<u32> {
        u32::try_from(value).ok().filter(|value| (self.min..=self.max).contains(value))
    }

    pub(super) fn check(self, value: i64) -> Result<u32, ReadError> {
        self.admit(value).ok_or_else(|| {
            ReadError::new(format!("rules: {}: must be {self}, not {value}", self.key))
        })
    }
}

impl std::fmt::Display for Limit {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "from {} to {}", self.min, grouped(self.max.into()))
    }
}
