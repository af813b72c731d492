//! Pieces, and the symbols that stand for them.

pub(crate) const EMPTY: u8 = b'.';
pub(crate) const WALL: u8 = b'#';

const LETTERS: &[u8; 9] = b"RGBYPOCMW";

/// One of the nine colours. They sort in palette order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Colour {
    /// `R`
    Red,
    /// `G`
    Green,
    /// `B`
    Blue,
    /// `Y`
    Yellow,
    /// `P`
    Purple,
    /// `O`
    Orange,
    /// `C`
    Cyan,
    /// `M`
    Magenta,
    /// `W`
    White,
}

impl Colour {
    /// The palette.
    pub const ALL: &[Self] = &[
        Self::Red,
        Self::Green,
        Self::Blue,
        Self::Yellow,
        Self::Purple,
        Self::Orange,
        Self::Cyan,
        Self::Magenta,
        Self::White,
    ];

    /// The colour that a letter of either case stands for.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::from_byte(u8::try_from(letter).ok()?.to_ascii_uppercase())
    }

    /// Its upper-case letter.
    pub fn letter(self) -> char {
        self.byte().into()
    }

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        ["red", "green", "blue", "yellow", "purple", "orange", "cyan", "magenta", "white"]
            [self.index()]
    }

    /// Its place in the palette, from 0.
    pub fn index(self) -> usize {
        self as usize
    }

    pub(crate) fn byte(self) -> u8 {
        LETTERS[self.index()]
    }

    pub(crate) fn from_byte(symbol: u8) -> Option<Self> {
        // A table, as a search would mispredict on every cell of a mixed board.
        const BY_SYMBOL: [Option<Colour>; 256] = {
            let mut table = [None; 256];
            let mut index = 0;
            while index < LETTERS.len() {
                table[LETTERS[index] as usize] = Some(Colour::ALL[index]);
                index += 1;
            }
            table
        };
        BY_SYMBOL[usize::from(symbol)]
    }
}

/// What a cell can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Piece {
    /// A tile, or a coloured bubble.
    Coloured(Colour),
    /// `X`: never matches; it falls or is blasted.
    Stone,
    /// `*`: matches every colour.
    Rainbow,
    /// `!`: goes off when a shot lands beside it.
    Bomb,
}

impl Piece {
    /// Its colour, if it has one.
    pub fn colour(self) -> Option<Colour> {
        match self {
            Self::Coloured(colour) => Some(colour),
            _ => None,
        }
    }

    /// The symbol that stands for it in a row.
    pub fn symbol(self) -> char {
        self.byte().into()
    }

    /// Its name, or that of its colour, in lower case.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Coloured(colour) => colour.name(),
            Self::Stone => "stone",
            Self::Rainbow => "rainbow",
            Self::Bomb => "bomb",
        }
    }

    pub(crate) fn byte(self) -> u8 {
        match self {
            Self::Coloured(colour) => colour.byte(),
            Self::Stone => b'X',
            Self::Rainbow => b'*',
            Self::Bomb => b'!',
        }
    }

    pub(crate) fn from_byte(symbol: u8) -> Option<Self> {
        let special = || {
            [Self::Stone, Self::Rainbow, Self::Bomb]
                .into_iter()
                .find(|piece| piece.byte() == symbol)
        };
        Colour::from_byte(symbol).map(Self::Coloured).or_else(special)
    }
}
