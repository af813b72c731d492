//! The games, and the pieces that each one has.

use std::ops::RangeInclusive;

use serde_with::{DeserializeFromStr, SerializeDisplay};
use strum::{Display, EnumString, VariantNames};

use super::{BubbleRules, MAX_SIDE, Rule, SameGameRules};
use crate::ReadError;
use crate::board::{Colour, EMPTY, Piece, WALL};
use crate::json::unknown_name;

/// One of the games.
#[derive(Display, EnumString, VariantNames, SerializeDisplay, DeserializeFromStr)]
#[strum(serialize_all = "lowercase", parse_err_ty = ReadError, parse_err_fn = unknown_name::<Self>)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Game {
    /// `"samegame"`
    SameGame,
    /// `"bubble"`
    Bubble,
}

/// A piece that a game has beside its colours.
#[derive(Clone, Copy, Debug)]
pub struct Special {
    /// Red ice stands for the ice of every colour.
    pub piece: Piece,
    /// What the piece does in this game, worded to follow its name.
    pub help: &'static str,
    /// The first version of the level format in which this game has the piece.
    pub(crate) version: i64,
}

const CRATE: Special = Special { piece: Piece::Crate, help: "breaks when knocked", version: 2 };
const ICE: Special =
    Special { piece: Piece::Ice(Colour::Red), help: "thaws when knocked", version: 2 };

const SAMEGAME_SPECIALS: &[Special] = &[
    Special { piece: Piece::Gem, help: "bring every one to the floor", version: 2 },
    CRATE,
    ICE,
    Special { piece: Piece::Stone, help: "never pops", version: 2 },
    Special { piece: Piece::Bomb, help: "goes off beside a pop", version: 2 },
];

const BUBBLE_SPECIALS: &[Special] = &[
    Special { piece: Piece::Gem, help: "drop or blast every one", version: 2 },
    CRATE,
    ICE,
    Special { piece: Piece::Stone, help: "never matches", version: 1 },
    Special { piece: Piece::Bomb, help: "goes off when hit", version: 1 },
    Special { piece: Piece::Rainbow, help: "matches every colour", version: 1 },
];

#[doc(hidden)]
impl Game {
    pub const ALL: [Self; 2] = [Self::SameGame, Self::Bubble];

    /// The game's name as players know it.
    pub fn title(self) -> &'static str {
        match self {
            Self::SameGame => "SameGame",
            Self::Bubble => "Bubble Shooter",
        }
    }

    pub fn widths(self) -> RangeInclusive<usize> {
        match self {
            Self::SameGame => 1..=MAX_SIDE,
            Self::Bubble => 2..=MAX_SIDE,
        }
    }

    /// How many may play.
    pub fn seats(self) -> RangeInclusive<usize> {
        match self {
            Self::SameGame => 1..=2,
            Self::Bubble => 1..=1,
        }
    }

    /// The game's rules, in the order of the editor's form.
    pub fn rules(self) -> &'static [Rule] {
        match self {
            Self::SameGame => SameGameRules::LIST,
            Self::Bubble => BubbleRules::LIST,
        }
    }

    /// The rule of this game that a file calls `key`.
    pub(crate) fn rule(self, key: &str) -> Option<&'static Rule> {
        self.rules().iter().find(|rule| rule.key == key)
    }

    pub fn specials(self) -> &'static [Special] {
        match self {
            Self::SameGame => SAMEGAME_SPECIALS,
            Self::Bubble => BUBBLE_SPECIALS,
        }
    }

    /// Whether an upper-case `symbol` may stand in a row.
    pub fn allows(self, symbol: char) -> bool {
        self.version_with(symbol).is_some()
    }

    /// The first version of the level format in which `symbol` may stand in a row.
    pub(super) fn version_with(self, symbol: char) -> Option<i64> {
        let symbol = u8::try_from(symbol).ok()?;
        let listed = match Piece::from_byte(symbol) {
            None => {
                let is_wall = symbol == WALL && self == Self::SameGame;
                return (symbol == EMPTY || is_wall).then_some(1);
            }
            Some(Piece::Coloured(_)) => return Some(1),
            Some(Piece::Ice(_)) => ICE.piece,
            Some(piece) => piece,
        };
        Some(self.specials().iter().find(|special| special.piece == listed)?.version)
    }
}
