//! Pieces, and the symbols that stand for them.

/// The symbol of an empty cell.
pub const EMPTY: u8 = b'.';
/// The symbol of a wall.
pub const WALL: u8 = b'#';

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

    /// The colour's upper-case letter.
    pub fn letter(self) -> char {
        self.byte().into()
    }

    /// The colour's name, in lower case.
    pub fn name(self) -> &'static str {
        ["red", "green", "blue", "yellow", "purple", "orange", "cyan", "magenta", "white"]
            [self.index()]
    }

    /// The colour's place in the palette, from 0.
    pub fn index(self) -> usize {
        self as usize
    }
}

#[doc(hidden)]
impl Colour {
    /// The red, green and blue in which the colour is painted, and recognised in a picture.
    pub fn rgb(self) -> [u8; 3] {
        const CODES: [u32; 9] = [
            0xe5484d, 0x2fb67c, 0x3e7bfa, 0xf7d046, 0x8e5be8, 0xf58a34, 0x5fd4ea, 0xf08ac8,
            0xe9ebf0,
        ];
        let [_, red, green, blue] = CODES[self.index()].to_be_bytes();
        [red, green, blue]
    }

    pub const fn byte(self) -> u8 {
        LETTERS[self as usize]
    }

    /// The colour whose letter is `symbol`.
    pub fn from_byte(symbol: u8) -> Option<Self> {
        match Piece::from_byte(symbol) {
            Some(Piece::Coloured(colour)) => Some(colour),
            _ => None,
        }
    }

    /// Whether a board's `symbol` is a colour's. Unlike a table, this can be asked of many at once.
    pub(crate) fn is_letter(symbol: u8) -> bool {
        symbol.is_ascii_uppercase() & (symbol != Piece::Stone.byte())
    }

    /// The colours that `symbols` have, in palette order.
    pub fn among(symbols: &[u8]) -> Vec<Self> {
        // A bit for each colour, so that the pass over the board has no branch.
        static BITS: [u16; 256] = {
            let mut table = [0; 256];
            let mut symbol = 0;
            while symbol < table.len() {
                if let Some(Piece::Coloured(colour) | Piece::Ice(colour)) = BY_SYMBOL[symbol] {
                    table[symbol] = 1 << colour as u16;
                }
                symbol += 1;
            }
            table
        };
        let found = symbols.iter().fold(0, |found, &symbol| found | BITS[usize::from(symbol)]);
        Self::ALL.iter().copied().filter(|colour| found >> colour.index() & 1 == 1).collect()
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
    /// `!`: goes off when a shot lands beside it, or a group beside it is popped.
    Bomb,
    /// `$`: a level that has gems is cleared when none is left.
    Gem,
    /// `+`: breaks when knocked.
    Crate,
    /// `1` to `9`: thaws when knocked, and becomes its colour.
    Ice(Colour),
}

/// The piece for each symbol. A `match` would mispredict on every cell of a mixed board.
static BY_SYMBOL: [Option<Piece>; 256] = {
    let colourless = [Piece::Stone, Piece::Rainbow, Piece::Bomb, Piece::Gem, Piece::Crate];
    let mut table = [None; 256];
    let mut index = 0;
    while index < colourless.len() {
        table[colourless[index].byte() as usize] = Some(colourless[index]);
        index += 1;
    }
    index = 0;
    while index < Colour::ALL.len() {
        let (plain, frozen) = (Piece::Coloured(Colour::ALL[index]), Piece::Ice(Colour::ALL[index]));
        table[plain.byte() as usize] = Some(plain);
        table[frozen.byte() as usize] = Some(frozen);
        index += 1;
    }
    table
};

impl Piece {
    /// The piece's colour, if it has one. Ice has the colour that it will become.
    pub fn colour(self) -> Option<Colour> {
        match self {
            Self::Coloured(colour) | Self::Ice(colour) => Some(colour),
            Self::Stone | Self::Rainbow | Self::Bomb | Self::Gem | Self::Crate => None,
        }
    }

    /// The symbol that stands for the piece in a row.
    pub fn symbol(self) -> char {
        self.byte().into()
    }

    /// The piece's name, or its colour's name if it is a plain one, in lower case.
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        match self {
            Self::Coloured(colour) => colour.name(),
            Self::Stone => "stone",
            Self::Rainbow => "rainbow",
            Self::Bomb => "bomb",
            Self::Gem => "gem",
            Self::Crate => "crate",
            Self::Ice(_) => "ice",
        }
    }

    #[doc(hidden)]
    pub const fn byte(self) -> u8 {
        match self {
            Self::Coloured(colour) => colour.byte(),
            Self::Stone => b'X',
            Self::Rainbow => b'*',
            Self::Bomb => b'!',
            Self::Gem => b'$',
            Self::Crate => b'+',
            Self::Ice(colour) => b'1' + colour as u8,
        }
    }

    #[doc(hidden)]
    pub fn from_byte(symbol: u8) -> Option<Self> {
        BY_SYMBOL[usize::from(symbol)]
    }
}
