//! A board whose tiles can be found again, wherever they have fallen or slid.
//!
//! Columns never split or merge, so a tile is known by the column that it began in, its colour, and
//! its rank among that column's tiles of that colour. The ranks fall as three more layers. A ninth
//! tile shares the rank of the first, which only makes a repair less faithful.

use crate::tiles::Tiles;
use crate::tiles::legend::{KIND_BITS, Kinds, read, spelling};
use crate::tiles::mask::{Mask, Spot};
use crate::tiles::pop::Group;
use crate::tiles::shape::Layers;

const RANK_BITS: usize = 3;

/// One tile, for as long as it is on the board.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(4))]
pub(super) struct Tag {
    pub colour: u8,
    pub column: u8,
    rank: u8,
}

#[derive(Clone, Copy)]
pub(super) struct Tagged<M> {
    /// The kinds, and then the ranks.
    layers: [M; KIND_BITS + RANK_BITS],
    /// In each column, as a number from 1, which column it was at first.
    origins: M,
}

impl<M: Mask> Tagged<M> {
    pub fn new(tiles: &Tiles<M>, kinds: &Kinds<M>) -> Self {
        let mut layers = [M::empty(); KIND_BITS + RANK_BITS];
        layers[..KIND_BITS].copy_from_slice(kinds);
        let ice = tiles.legend.specials.iter().flat_map(|specials| &specials.ice);
        for colour in 0..tiles.legend.colours {
            let frozen = ice.clone().find(|&&(_, inside)| inside == colour);
            let mut rest = tiles.coloured(kinds, colour)
                | frozen.map_or(M::empty(), |&(code, _)| spelling(kinds, code));
            for rank in 0..M::SIDE {
                let lowest = rest.lowest();
                rest = rest.without(lowest);
                for bit in (0..RANK_BITS).filter(|bit| rank >> bit & 1 == 1) {
                    layers[KIND_BITS + bit] = layers[KIND_BITS + bit] | lowest;
                }
            }
        }
        Self { layers, origins: M::from_columns(|col| col as u128 + 1) }
    }

    /// The tag of the tile at `spot`, which is of `group`.
    #[inline(always)]
    pub fn tag(&self, group: &Group<M>, spot: Spot) -> Tag {
        Tag {
            colour: group.colour as u8,
            column: self.origins.column(spot.col.into()) as u8,
            rank: read(&self.layers[KIND_BITS..], spot),
        }
    }

    /// The cell of a tile, among those of its `colour`; or none if it is gone.
    #[inline(always)]
    pub fn find(&self, tag: Tag, colour: M) -> M {
        let ranked = spelling(&self.layers[KIND_BITS..], tag.rank);
        (colour & ranked & self.origins.columns_equal_to(tag.column)).lowest()
    }

    #[inline(always)]
    pub fn equals(&self, other: &Self) -> bool {
        // One layer tells most boards apart.
        (self.layers[0] ^ other.layers[0]).is_empty()
            && (self.differences(other) | (self.origins ^ other.origins)).is_empty()
    }

    /// The cells in which the two differ by kind or by rank.
    #[inline(always)]
    pub fn differences(&self, other: &Self) -> M {
        let mut differences = M::empty();
        for (&ours, &theirs) in self.layers.iter().zip(&other.layers) {
            differences = differences | (ours ^ theirs);
        }
        differences
    }
}

impl<M: Mask> Layers<M> for Tagged<M> {
    #[inline(always)]
    fn kinds(&self) -> &Kinds<M> {
        self.layers.first_chunk().expect("the kinds come first")
    }

    #[inline(always)]
    fn layers(&mut self) -> &mut [M] {
        &mut self.layers
    }

    #[inline(always)]
    fn slid(&mut self, columns: M) {
        let staying = self.origins.without(columns | columns.left());
        self.origins = staying | (self.origins & columns).left();
    }
}
