//! A goal that an author chooses: so many of some pieces, or so many points.

use serde::{Serialize, Serializer};

use crate::board::{Colour, Piece};
use crate::text::{capitalised, counted, grouped};

/// The most that a quota may ask for.
pub const MAX_QUOTA: u32 = 1_000_000;

/// What a quota counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Quota {
    /// Pieces of this colour, iced or not, that leave the board.
    Colour(Colour),
    /// Crates that leave the board.
    Crates,
    /// Gems that leave the board.
    Gems,
    /// Ice that thaws, or leaves the board still frozen.
    Ice,
    /// The players' scores added up, before any points for the ending.
    Score,
}

const COLOURLESS: [Quota; 4] = [Quota::Crates, Quota::Gems, Quota::Ice, Quota::Score];

#[doc(hidden)]
impl Quota {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Colour::ALL.iter().copied().map(Self::Colour).chain(COLOURLESS)
    }

    /// The quota that a file calls `key`.
    pub fn named(key: &str) -> Option<Self> {
        Self::all().find(|quota| quota.key() == key)
    }

    pub fn key(self) -> String {
        match self {
            Self::Colour(colour) => colour.letter().into(),
            Self::Crates => Piece::Crate.symbol().into(),
            Self::Gems => Piece::Gem.symbol().into(),
            Self::Ice => "ice".into(),
            Self::Score => "score".into(),
        }
    }

    /// As in "20 red", "1 crate" or "5,000 points".
    pub fn amount(self, amount: u32) -> String {
        let number = grouped(amount.into());
        match self {
            Self::Colour(colour) => format!("{number} {}", colour.name()),
            Self::Crates => counted(amount as usize, "crate"),
            Self::Gems => counted(amount as usize, "gem"),
            Self::Ice => format!("{number} ice"),
            Self::Score => counted(amount as usize, "point"),
        }
    }

    /// What the quota counts, as a label.
    pub fn label(self) -> String {
        match self {
            Self::Colour(colour) => capitalised(colour.name()),
            Self::Crates => "Crates".into(),
            Self::Gems => "Gems".into(),
            Self::Ice => "Ice".into(),
            Self::Score => "Points".into(),
        }
    }

    /// The piece that pictures the quota.
    pub fn piece(self) -> Option<Piece> {
        match self {
            Self::Colour(colour) => Some(Piece::Coloured(colour)),
            Self::Crates => Some(Piece::Crate),
            Self::Gems => Some(Piece::Gem),
            Self::Ice => Some(Piece::Ice(Colour::White)),
            Self::Score => None,
        }
    }

    /// The quotas that `piece` counts towards when it leaves the board.
    pub fn served_by(piece: Piece) -> impl Iterator<Item = Self> {
        let kind = match piece {
            Piece::Crate => Some(Self::Crates),
            Piece::Gem => Some(Self::Gems),
            Piece::Ice(_) => Some(Self::Ice),
            Piece::Coloured(_) | Piece::Stone | Piece::Rainbow | Piece::Bomb => None,
        };
        piece.colour().map(Self::Colour).into_iter().chain(kind)
    }

    fn index(self) -> usize {
        let colours = Colour::ALL.len();
        match self {
            Self::Colour(colour) => colour.index(),
            Self::Crates => colours,
            Self::Gems => colours + 1,
            Self::Ice => colours + 2,
            Self::Score => colours + 3,
        }
    }
}

/// As its key.
impl Serialize for Quota {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.key())
    }
}

/// An amount for each [`Quota`], where 0 asks for nothing. With any quota, a level is cleared when
/// all of them are met, whatever is left on the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Quotas([u32; Colour::ALL.len() + COLOURLESS.len()]);

impl Quotas {
    /// The amount that `quota` asks for.
    pub fn get(&self, quota: Quota) -> u32 {
        self.0[quota.index()]
    }

    /// These quotas, with `quota` asking for `amount`, up to 1,000,000.
    #[must_use]
    pub fn with(mut self, quota: Quota, amount: u32) -> Self {
        self.0[quota.index()] = amount;
        self
    }

    /// Each quota that asks for something, with its amount.
    pub fn iter(&self) -> impl Iterator<Item = (Quota, u32)> + '_ {
        Quota::all().map(|quota| (quota, self.get(quota))).filter(|&(_, amount)| amount > 0)
    }

    /// Whether nothing is asked for.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Takes one off `quota`, unless it is met.
    pub(crate) fn count(&mut self, quota: Quota) {
        self.0[quota.index()] = self.get(quota).saturating_sub(1);
    }
}

impl FromIterator<(Quota, u32)> for Quotas {
    fn from_iter<I: IntoIterator<Item = (Quota, u32)>>(quotas: I) -> Self {
        quotas.into_iter().fold(Self::default(), |all, (quota, amount)| all.with(quota, amount))
    }
}
