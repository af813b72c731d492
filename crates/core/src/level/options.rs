//! The types of SameGame's options.

use serde_with::{DeserializeFromStr, SerializeDisplay};
use strum::{Display, EnumString, VariantNames};

use crate::ReadError;
use crate::json::unknown_name;

/// The most numbers in a [`LeftBonus`].
pub const MAX_LEFT_BONUSES: usize = 20;

/// How SameGame's tiles touch.
#[derive(Display, EnumString, VariantNames, SerializeDisplay, DeserializeFromStr)]
#[strum(serialize_all = "lowercase", parse_err_ty = ReadError, parse_err_fn = unknown_name::<Self>)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Grid {
    /// Four neighbours.
    Square,
    /// Six neighbours: odd columns sit half a cell lower.
    Hex,
}

/// What a group of `n` tiles scores.
#[derive(Display, EnumString, VariantNames, SerializeDisplay, DeserializeFromStr)]
#[strum(parse_err_ty = ReadError, parse_err_fn = unknown_name::<Self>)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scoring {
    /// `(n-2)^2`
    #[strum(serialize = "(n-2)^2")]
    MinusTwoSquared,
    /// `(n-1)^2`
    #[strum(serialize = "(n-1)^2")]
    MinusOneSquared,
    /// `n(n-1)`
    #[strum(serialize = "n(n-1)")]
    Pairs,
    /// `n`
    #[strum(serialize = "n")]
    Linear,
    /// `5n^2`
    #[strum(serialize = "5n^2")]
    FiveSquares,
    /// `n^2-3n+4`
    #[strum(serialize = "n^2-3n+4")]
    Quadratic,
    /// `-1`: every pop costs a point, so the fewest moves win.
    #[strum(serialize = "-1")]
    FewestMoves,
}

impl Scoring {
    /// The points for a group of `tiles`.
    pub fn points(self, tiles: usize) -> i64 {
        let n = i64::try_from(tiles).unwrap_or(i64::MAX);
        match self {
            Self::MinusTwoSquared => (n - 2).saturating_mul(n - 2),
            Self::MinusOneSquared => (n - 1).saturating_mul(n - 1),
            Self::Pairs => n.saturating_mul(n - 1),
            Self::Linear => n,
            Self::FiveSquares => n.saturating_mul(n).saturating_mul(5),
            Self::Quadratic => n.saturating_mul(n - 3).saturating_add(4),
            Self::FewestMoves => -1,
        }
    }
}

/// Which groups can be popped.
#[derive(Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", parse_err_ty = ReadError, parse_err_fn = unknown_name::<Self>)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reach {
    /// Any that is large enough.
    Any,
    /// Only one with a tile in the bottom row, or just above a wall.
    Floor,
}

/// The side to which columns close up.
#[derive(Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", parse_err_ty = ReadError, parse_err_fn = unknown_name::<Self>)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Close {
    /// Columns step left into empty ones.
    Left,
    /// Columns step right into empty ones.
    Right,
    /// Tiles only drop.
    None,
}

/// Where new tiles come in.
#[derive(Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", parse_err_ty = ReadError, parse_err_fn = unknown_name::<Self>)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Refill {
    /// None do.
    None,
    /// Into every empty cell.
    Top,
    /// Into each column that is wholly empty.
    Columns,
}

/// The points for being stuck with 1, 2, 3… tiles left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct LeftBonus {
    // Not a `Vec`, since the rules that hold it are `Copy`.
    points: [u32; MAX_LEFT_BONUSES],
    len: u8,
}

impl LeftBonus {
    /// `None` if there are more than 20 numbers.
    pub fn new(points: &[u32]) -> Option<Self> {
        let mut bonus = Self { len: points.len().try_into().ok()?, ..Self::default() };
        bonus.points.get_mut(..points.len())?.copy_from_slice(points);
        Some(bonus)
    }

    /// The points for 1, 2, 3… tiles.
    pub fn points(&self) -> &[u32] {
        &self.points[..self.len.into()]
    }

    #[doc(hidden)]
    pub fn for_tiles(&self, left: usize) -> i64 {
        self.points().get(left.wrapping_sub(1)).map_or(0, |&points| points.into())
    }
}
