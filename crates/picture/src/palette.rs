//! The colours of both themes.

use repop_core::board::{Colour, Piece};

/// A colour as its red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    pub(crate) const WHITE: Self = Self::hex(0xffffff);
    pub(crate) const BLACK: Self = Self::hex(0);

    pub(crate) const fn hex(code: u32) -> Self {
        let [_, red, green, blue] = code.to_be_bytes();
        Self([red, green, blue])
    }

    /// This colour, taken `share` of the way to `other`.
    pub fn mix(self, other: Self, share: f32) -> Self {
        let channel =
            |i: usize| f32::from(self.0[i]) * (1.0 - share) + f32::from(other.0[i]) * share;
        Self(std::array::from_fn(|i| channel(i).round() as u8))
    }
}

impl From<Colour> for Rgb {
    fn from(colour: Colour) -> Self {
        Self(colour.rgb())
    }
}

/// A piece's main colour.
impl From<Piece> for Rgb {
    fn from(piece: Piece) -> Self {
        match piece {
            Piece::Coloured(colour) => colour.into(),
            Piece::Stone => Self::hex(0x6b7284),
            Piece::Rainbow => Self::WHITE,
            Piece::Bomb => Self::hex(0x353a49),
            Piece::Gem => Self::hex(0xffb81f),
            Piece::Crate => Self::hex(0xb9824a),
            Piece::Ice(_) => Self::hex(0xc4e6f7),
            _ => unreachable!(),
        }
    }
}

/// The colours of a theme.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Palette {
    /// Whether the text is light on dark.
    pub is_dark: bool,
    /// The window, and a bubble field.
    pub background: Rgb,
    /// A panel on the background.
    pub panel: Rgb,
    /// A control or a stripe on a panel.
    pub raised: Rgb,
    /// Borders, walls and the ceiling.
    pub line: Rgb,
    /// Ordinary text.
    pub text: Rgb,
    /// Secondary text.
    pub dim: Rgb,
    /// Highlights and selections.
    pub accent: Rgb,
    /// Success, such as a cleared board.
    pub good: Rgb,
    /// Warnings.
    pub warning: Rgb,
    /// Errors and penalties.
    pub bad: Rgb,
}

impl Palette {
    /// The colour of an empty cell.
    pub(crate) fn socket(&self) -> Rgb {
        self.panel.mix(self.raised, 0.75)
    }

    /// The colour of an earned star.
    pub fn gold(&self) -> Rgb {
        if self.is_dark { self.warning } else { Rgb::hex(0xe59a0b) }
    }

    /// The dark theme, which PNGs and GIFs also use.
    pub const DARK: Self = Self {
        is_dark: true,
        background: Rgb::hex(0x14161c),
        panel: Rgb::hex(0x1c1f27),
        raised: Rgb::hex(0x282c37),
        line: Rgb::hex(0x363b49),
        text: Rgb::hex(0xeceef4),
        dim: Rgb::hex(0x9aa1b3),
        accent: Rgb::hex(0x7c9cff),
        good: Rgb::hex(0x4fd199),
        warning: Rgb::hex(0xf5b950),
        bad: Rgb::hex(0xf2767a),
    };

    /// The light theme.
    pub const LIGHT: Self = Self {
        is_dark: false,
        background: Rgb::hex(0xeceef3),
        panel: Rgb::WHITE,
        raised: Rgb::hex(0xe4e7ee),
        line: Rgb::hex(0xc9ceda),
        text: Rgb::hex(0x1b1e27),
        dim: Rgb::hex(0x5b6375),
        accent: Rgb::hex(0x3558d6),
        good: Rgb::hex(0x147a4e),
        warning: Rgb::hex(0xa36200),
        bad: Rgb::hex(0xc42f35),
    };
}
