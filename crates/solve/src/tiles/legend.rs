//! What is in each cell, as a code of four bits with a mask for each bit.

use repop_core::board::{Board, Colour, Piece};

use super::mask::{Mask, Spot};
use super::shape::cells_where;

pub(super) const KIND_BITS: usize = 4;

/// The bits of each cell's code, lowest first. An empty cell has 0.
pub(super) type Kinds<M> = [M; KIND_BITS];

/// Which code stands for which piece on one board.
#[derive(Clone)]
pub(super) struct Legend {
    /// From code 1 on. The colours that the board has come first, in palette order.
    pieces: Vec<Piece>,
    pub colours: usize,
    pub specials: Option<Specials>,
}

/// The codes of the pieces that are not tiles, where the board has them.
#[derive(Clone)]
pub(super) struct Specials {
    pub bomb: Option<u8>,
    pub crates: Option<u8>,
    pub gem: Option<u8>,
    /// Each kind of ice, with the colour inside it.
    pub ice: Vec<(u8, usize)>,
}

impl Legend {
    /// `None` if the board has a piece that is not known here, or more kinds than there are codes.
    pub fn of(board: &Board) -> Option<Self> {
        let counts = board.colour_counts();
        let present = Colour::ALL.iter().filter(|colour| counts[colour.index()] > 0);
        let mut pieces: Vec<Piece> = present.map(|&colour| Piece::Coloured(colour)).collect();
        let colours = pieces.len();
        for (_, piece) in board.pieces() {
            match piece {
                Piece::Coloured(_) => {}
                Piece::Stone | Piece::Bomb | Piece::Crate | Piece::Gem | Piece::Ice(_) => {
                    pieces.extend((!pieces.contains(&piece)).then_some(piece));
                }
                _ => return None,
            }
        }
        let legend = Self { pieces, colours, specials: None };
        let thawing = |(inside, tile): (usize, &Piece)| {
            Some((legend.code(Piece::Ice(tile.colour()?))?, inside))
        };
        let specials = (legend.len() > colours).then(|| Specials {
            bomb: legend.code(Piece::Bomb),
            crates: legend.code(Piece::Crate),
            gem: legend.code(Piece::Gem),
            ice: legend.pieces[..colours].iter().enumerate().filter_map(thawing).collect(),
        });
        (legend.len() < 1 << KIND_BITS).then_some(Self { specials, ..legend })
    }

    /// How many kinds of piece there are.
    pub fn len(&self) -> usize {
        self.pieces.len()
    }

    fn code(&self, piece: Piece) -> Option<u8> {
        self.pieces.iter().position(|&known| known == piece).map(code_of)
    }

    /// The [`extent`](super::shape::extent) of `board` must be within the side of the mask.
    pub fn encode<M: Mask>(&self, board: &Board) -> Kinds<M> {
        let code = |cell| board.piece(cell).and_then(|piece| self.code(piece)).unwrap_or(0);
        std::array::from_fn(|bit| cells_where(board, |cell| code(cell) >> bit & 1 == 1))
    }
}

/// The code of a kind of piece, or of a colour. Both are numbered from 0.
#[inline(always)]
pub(super) fn code_of(kind: usize) -> u8 {
    kind as u8 + 1
}

#[inline(always)]
pub(super) fn occupied<M: Mask>(&[a, b, c, d]: &Kinds<M>) -> M {
    a | b | c | d
}

/// The cells in which `layers` spell `code`.
#[inline(always)]
pub(super) fn spelling<M: Mask>(layers: &[M], code: u8) -> M {
    let mut cells = layers[0].agreeing(code, 0);
    for (bit, layer) in layers.iter().enumerate().skip(1) {
        cells = cells & layer.agreeing(code, bit);
    }
    cells
}

/// The cells that hold a special piece, which the board may lack.
#[inline(always)]
pub(super) fn holding<M: Mask>(kinds: &Kinds<M>, code: Option<u8>) -> M {
    match code {
        Some(code) => spelling(kinds, code),
        None => M::empty(),
    }
}

/// The code that `layers` spell at `spot`.
#[inline(always)]
pub(super) fn read<M: Mask>(layers: &[M], spot: Spot) -> u8 {
    let mut code = 0;
    for (bit, layer) in layers.iter().enumerate() {
        code |= u8::from(layer.contains(spot)) << bit;
    }
    code
}
