//! SameGame's groups and gravity on masks. The tests hold it to `game`, move for move.
//!
//! All of it is inlined by force, since only what is inlined into [`Mask::accelerated`] is compiled
//! with vector instructions.

use super::mask::{Mask, Spot};
use crate::board::{Board, Cell, Colour, Lattice, Piece};

pub(super) const PALETTE: usize = Colour::ALL.len();

/// The tiles of a position. Colours are numbered from 0 among those that the field has.
#[derive(Clone)]
pub(in crate::solve) struct Heap<M> {
    pub all: M,
    pub colours: [M; PALETTE],
    pub counts: [u16; PALETTE],
}

/// The tiles that one move pops.
#[derive(Clone, Copy)]
pub(in crate::solve) struct Group<M> {
    pub tiles: M,
    pub colour: usize,
    pub size: usize,
}

/// What no move changes: the shape of the board, and how its cells touch.
pub(in crate::solve) struct Field<M> {
    /// Every cell that is no wall.
    open: M,
    walls: Option<M>,
    /// On a hex grid, the columns that sit higher.
    raised: Option<M>,
    rows: usize,
    pub colours: usize,
}

/// The most columns or rows that the tiles take up. They only ever move left and down.
pub(super) fn extent(board: &Board) -> usize {
    let reach = |(cell, _): (Cell, _)| (cell.col + 1).max(board.height() - cell.row);
    board.pieces().map(reach).max().unwrap_or(0)
}

impl<M: Mask> Field<M> {
    /// The [`extent`] of `board` must be within the side of the mask.
    pub fn pack(board: &Board) -> (Self, Heap<M>) {
        let counts = board.colour_counts();
        let present: Vec<Colour> =
            Colour::ALL.iter().copied().filter(|colour| counts[colour.index()] > 0).collect();
        let rows = board.height();
        let select = |wanted: &dyn Fn(Cell) -> bool| {
            M::from_columns(|col| {
                let heights = (0..rows.min(M::SIDE)).filter(|_| col < board.width());
                let chosen = heights.filter(|height| wanted(Cell::new(rows - 1 - height, col)));
                chosen.fold(0, |column, height| column | 1 << height)
            })
        };

        let mut heap = Heap {
            all: select(&|cell| board.is_occupied(cell)),
            colours: [M::empty(); PALETTE],
            counts: [0; PALETTE],
        };
        for (index, &colour) in present.iter().enumerate() {
            let tile = Some(Piece::Coloured(colour));
            heap.colours[index] = select(&|cell| board.piece(cell) == tile);
            heap.counts[index] = counts[colour.index()] as u16;
        }
        let field = Self {
            open: select(&|cell| board.contains(cell)),
            walls: Some(select(&|cell| !board.contains(cell))).filter(|walls| !walls.is_empty()),
            raised: (board.layout().lattice == Lattice::Hex)
                .then(|| select(&|cell| cell.col % 2 == 0)),
            rows,
            colours: present.len(),
        };
        (field, heap)
    }

    pub fn cell(&self, spot: Spot) -> Cell {
        Cell::new(self.rows - 1 - usize::from(spot.height), spot.col.into())
    }

    /// The heights at which the next column, on either side, touches `cells`.
    #[inline(always)]
    fn flank(&self, cells: M) -> M {
        match self.raised {
            Some(raised) => cells | (cells & raised).up() | cells.without(raised).down(),
            None => cells,
        }
    }

    #[inline(always)]
    pub fn touching(&self, cells: M) -> M {
        let flank = self.flank(cells);
        cells.up() | cells.down() | flank.left() | flank.right()
    }

    /// The tiles that touch another of their colour.
    #[inline(always)]
    pub fn paired(&self, heap: &Heap<M>) -> M {
        let mut paired = M::empty();
        for &tiles in &heap.colours[..self.colours] {
            paired = paired | (tiles & self.touching(tiles));
        }
        paired
    }

    /// The group of `colour` at `spot`.
    #[inline(always)]
    fn group(&self, heap: &Heap<M>, colour: usize, spot: Spot) -> Group<M> {
        let within = heap.colours[colour];
        let mut tiles = M::single(spot);
        loop {
            // Two steps a turn cover most groups, which makes the exit easier to predict.
            let near = tiles | (self.touching(tiles) & within);
            tiles = near | (self.touching(near) & within);
            if tiles.without(near).is_empty() {
                return Group { tiles, colour, size: tiles.count() as usize };
            }
        }
    }

    /// The group at `spot`, which must hold a tile.
    #[inline(always)]
    pub fn group_at(&self, heap: &Heap<M>, spot: Spot) -> Group<M> {
        // A sum, since a search would be mispredicted.
        let mut colour = 0;
        for other in 1..self.colours {
            colour += other * usize::from(heap.colours[other].contains(spot));
        }
        self.group(heap, colour, spot)
    }

    /// Visits each group of two or more tiles, with one of its cells.
    #[inline(always)]
    pub fn each_group(&self, heap: &Heap<M>, mut visit: impl FnMut(Spot, &Group<M>)) {
        for colour in 0..self.colours {
            let mut rest = heap.colours[colour] & self.touching(heap.colours[colour]);
            while let Some(spot) = rest.first() {
                let group = self.group(heap, colour, spot);
                rest = rest.without(group.tiles);
                visit(spot, &group);
            }
        }
    }

    /// Makes `after` what is left of `before` once `group` has gone and the rest has settled.
    #[inline(always)]
    pub fn pop(&self, before: &Heap<M>, group: &Group<M>, after: &mut Heap<M>) {
        after.all = before.all.without(group.tiles);
        for colour in 0..self.colours {
            after.colours[colour] = before.colours[colour].without(group.tiles);
        }
        after.counts = before.counts;
        after.counts[group.colour] -= group.size as u16;
        self.fall(after);
        match self.walls {
            Some(walls) => self.slide_between(walls, after),
            None => self.close_gaps(after),
        }
    }

    #[inline(always)]
    fn fall(&self, heap: &mut Heap<M>) {
        loop {
            let unsupported = self.open.without(heap.all).up() & heap.all;
            if unsupported.is_empty() {
                return;
            }
            // The carry from an unsupported tile clears the whole stack that rests on it.
            let falling = heap.all.without(heap.all.add(unsupported));
            heap.all = heap.all.without(falling) | falling.down();
            for tiles in &mut heap.colours[..self.colours] {
                *tiles = tiles.without(falling) | (*tiles & falling).down();
            }
        }
    }

    /// With no wall in the way, all that is right of an empty column moves at once.
    #[inline(always)]
    fn close_gaps(&self, heap: &mut Heap<M>) {
        loop {
            let after_gap = beside_gaps(heap.all);
            if after_gap == 0 {
                return;
            }
            self.shift_left(heap, M::columns_from(after_gap.trailing_zeros() as usize));
        }
    }

    #[inline(always)]
    fn slide_between(&self, walls: M, heap: &mut Heap<M>) {
        loop {
            let free = beside_gaps(heap.all) & !(heap.all & walls.right()).columns();
            if free == 0 {
                return;
            }
            let col = free.trailing_zeros() as usize;
            self.shift_left(heap, M::columns_from(col).without(M::columns_from(col + 1)));
            self.fall(heap);
        }
    }

    #[inline(always)]
    fn shift_left(&self, heap: &mut Heap<M>, moving: M) {
        heap.all = heap.all.without(moving) | (heap.all & moving).left();
        for tiles in &mut heap.colours[..self.colours] {
            *tiles = tiles.without(moving) | (*tiles & moving).left();
        }
    }
}

/// A bit for each column of `tiles` that has an empty one to its left.
#[inline(always)]
fn beside_gaps(tiles: impl Mask) -> u128 {
    let columns = tiles.columns();
    columns & !columns << 1
}
