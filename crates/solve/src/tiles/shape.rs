//! How cells touch and how pieces settle, on masks. The tests hold it to `game`, move for move.
//!
//! All that is hot here and in its neighbours is inlined by force, since only what is inlined into
//! [`Mask::accelerated`] is compiled with vector instructions.

use repop_core::board::{Board, Cell, Lattice};
use repop_core::level::{Close, Reach, SameGameRules};

use super::legend::{Kinds, occupied};
use super::mask::{Mask, Spot};

/// Masks that move with the pieces.
pub(super) trait Layers<M>: Copy {
    fn kinds(&self) -> &Kinds<M>;

    /// Every mask that falls, starting with the kinds.
    fn layers(&mut self) -> &mut [M];

    /// Is told that these whole columns went one to the left.
    #[inline(always)]
    fn slid(&mut self, _columns: M) {}
}

impl<M: Mask> Layers<M> for Kinds<M> {
    #[inline(always)]
    fn kinds(&self) -> &Self {
        self
    }

    #[inline(always)]
    fn layers(&mut self) -> &mut [M] {
        self
    }
}

/// The walls and the grid of a board, which no move changes.
pub(super) struct Shape<M> {
    /// Every cell that is not a wall.
    open: M,
    walls: Option<M>,
    /// On a hex grid, the columns that sit higher.
    raised: Option<M>,
    /// The cells by which a group can be popped.
    pub reach: M,
    /// Whether columns close up.
    pub closes: bool,
    rows: usize,
    /// The last column, where the masks hold the board's mirror image.
    mirror: Option<usize>,
}

/// `board` as masks hold it, whose columns can close only to the left.
pub(super) fn leftwards(board: &Board, rules: &SameGameRules) -> Board {
    let mut board = board.clone();
    if rules.close == Close::Right {
        let width = board.width();
        board.symbols_mut().chunks_mut(width).for_each(<[u8]>::reverse);
    }
    board
}

/// The most columns or rows that the pieces take up. They only ever move left and down.
pub(super) fn extent(board: &Board) -> usize {
    let reach = |(cell, _): (Cell, _)| (cell.col + 1).max(board.height() - cell.row);
    board.pieces().map(reach).max().unwrap_or(0)
}

/// The cells of `board` that are `wanted`, as far as the mask reaches.
pub(super) fn cells_where<M: Mask>(board: &Board, wanted: impl Fn(Cell) -> bool) -> M {
    let rows = board.height();
    M::from_columns(|col| {
        let heights = (0..rows.min(M::SIDE)).filter(|_| col < board.width());
        let chosen = heights.filter(|height| wanted(Cell::new(rows - 1 - height, col)));
        chosen.fold(0, |column, height| column | 1 << height)
    })
}

impl<M: Mask> Shape<M> {
    /// `board` must be [`leftwards`].
    pub fn of(board: &Board, rules: &SameGameRules) -> Self {
        let walls: M = cells_where(board, |cell| !board.contains(cell));
        let open = cells_where(board, |cell| board.contains(cell));
        let shape = Self {
            open,
            walls: (!walls.is_empty()).then_some(walls),
            raised: (board.layout().lattice == Lattice::Hex)
                .then(|| cells_where(board, |cell| cell.col % 2 == 0)),
            reach: open,
            closes: rules.close != Close::None,
            rows: board.height(),
            mirror: (rules.close == Close::Right).then(|| board.width() - 1),
        };
        if rules.reach == Reach::Floor { Self { reach: shape.floor(), ..shape } } else { shape }
    }

    pub fn cell(&self, spot: Spot) -> Cell {
        Cell::new(self.rows - 1 - usize::from(spot.height), self.mirrored(spot.col.into()))
    }

    pub fn spot(&self, cell: Cell) -> Spot {
        Spot { col: self.mirrored(cell.col) as u8, height: (self.rows - 1 - cell.row) as u8 }
    }

    fn mirrored(&self, col: usize) -> usize {
        self.mirror.map_or(col, |last| last - col)
    }

    /// The cells in the bottom row or just above a wall.
    #[inline(always)]
    pub fn floor(&self) -> M {
        self.open.without(self.open.up())
    }

    #[inline(always)]
    pub fn touching(&self, cells: M) -> M {
        let flank = match self.raised {
            Some(raised) => cells | slanted(cells, raised),
            None => cells,
        };
        cells.up() | cells.down() | flank.left() | flank.right()
    }

    /// `cells`, and all that is joined to them `within` a set.
    #[inline(always)]
    pub fn flood(&self, mut cells: M, within: M) -> M {
        M::in_own_frame(
            #[inline(always)]
            || {
                loop {
                    // Two steps a turn cover most groups, which makes the exit easier to predict.
                    let near = cells | (self.touching(cells) & within);
                    cells = near | (self.touching(near) & within);
                    if cells.without(near).is_empty() {
                        return cells;
                    }
                }
            },
        )
    }

    /// Those of `tiles` that touch another of their kind.
    #[inline(always)]
    pub fn paired(&self, kinds: &Kinds<M>, tiles: M) -> M {
        M::in_own_frame(
            #[inline(always)]
            || {
                let (over, beside) = following(kinds, tiles);
                let paired = over | over.down() | beside | beside.left();
                let Some(raised) = self.raised else { return paired };
                let mut aslant = tiles;
                for &layer in kinds {
                    aslant = aslant.without(layer ^ slanted(layer, raised).right());
                }
                paired | aslant | slanted(aslant, raised).left()
            },
        )
    }

    /// Takes the `gone` pieces away, and lets the rest settle.
    #[inline(always)]
    pub fn remove(&self, pieces: &mut impl Layers<M>, gone: M) {
        for layer in pieces.layers() {
            *layer = layer.without(gone);
        }
        let all = self.fall(pieces);
        if beside_gaps(all) != 0 && self.closes {
            self.close_gaps(pieces, all);
        }
    }

    /// Returns the cells that hold a piece afterwards.
    #[inline(always)]
    fn fall(&self, pieces: &mut impl Layers<M>) -> M {
        M::in_own_frame(
            #[inline(always)]
            || {
                let mut all = occupied(pieces.kinds());
                // Where a step is cheap, two that may be needless cost less than a mispredicted branch.
                if M::COST == 1 {
                    all = self.fall_one_row(pieces, all);
                    all = self.fall_one_row(pieces, all);
                }
                while !self.unsupported(all).is_empty() {
                    all = self.fall_one_row(pieces, all);
                }
                all
            },
        )
    }

    #[inline(always)]
    fn unsupported(&self, all: M) -> M {
        self.open.without(all).up() & all
    }

    #[inline(always)]
    fn fall_one_row(&self, pieces: &mut impl Layers<M>, all: M) -> M {
        // The carry from an unsupported piece clears the whole stack that rests on it.
        let falling = all.without(all.add(self.unsupported(all)));
        for layer in pieces.layers() {
            *layer = layer.without(falling) | (*layer & falling).down();
        }
        all.without(falling) | falling.down()
    }

    #[inline(always)]
    fn close_gaps(&self, pieces: &mut impl Layers<M>, mut all: M) {
        M::in_own_frame(
            #[inline(always)]
            || {
                loop {
                    let blocked = self.walls.map_or(
                        0,
                        #[inline(always)]
                        |walls| (all & walls.right()).columns(),
                    );
                    let free = beside_gaps(all) & !blocked;
                    if free == 0 {
                        return;
                    }
                    let col = free.trailing_zeros() as usize;
                    // With no wall in the way, all that is right of an empty column moves at once.
                    let mut moving = M::columns_from(col);
                    if self.walls.is_some() {
                        moving = moving.without(M::columns_from(col + 1));
                    }
                    for layer in pieces.layers() {
                        *layer = layer.without(moving) | (*layer & moving).left();
                    }
                    pieces.slid(moving);
                    all = if self.walls.is_some() {
                        self.fall(pieces)
                    } else {
                        occupied(pieces.kinds())
                    };
                }
            },
        )
    }
}

/// Those of `tiles` that have one of their kind below them, and those that have one to their left.
#[inline(always)]
pub(super) fn following<M: Mask>(kinds: &Kinds<M>, tiles: M) -> (M, M) {
    let (mut over, mut beside) = (tiles, tiles);
    for &layer in kinds {
        over = over.without(layer ^ layer.up());
        beside = beside.without(layer ^ layer.right());
    }
    (over, beside)
}

/// On a hex grid, the other height at which the next column, on either side, touches `cells`.
#[inline(always)]
fn slanted<M: Mask>(cells: M, raised: M) -> M {
    (cells & raised).up() | cells.without(raised).down()
}

/// A bit for each column of `pieces` that has an empty one to its left.
#[inline(always)]
fn beside_gaps(pieces: impl Mask) -> u128 {
    let columns = pieces.columns();
    columns & !columns << 1
}
