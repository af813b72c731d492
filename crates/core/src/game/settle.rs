//! SameGame's gravity: tiles fall, and columns slide left into empty ones.

use std::hint::select_unpredictable;

use super::Observer;
use crate::board::{Board, Cell, EMPTY, Vertex, WALL, is_piece};

/// The part of a board that may have holes: some columns, from the top down to a row.
#[derive(Clone, Copy)]
pub(super) struct Disturbed {
    left: usize,
    right: usize,
    bottom: usize,
}

impl Disturbed {
    pub fn all(board: &Board) -> Self {
        Self { left: 0, right: board.width() - 1, bottom: board.height() - 1 }
    }

    /// The part above and between the `emptied` vertices, or `None` if there are none.
    pub fn by<'a>(board: &Board, emptied: impl Iterator<Item = &'a Vertex>) -> Option<Self> {
        let width = board.width();
        let hole = |at: &Vertex| Self { left: at % width, right: at % width, bottom: at / width };
        emptied.map(hole).reduce(|a, b| Self {
            left: a.left.min(b.left),
            right: a.right.max(b.right),
            bottom: a.bottom.max(b.bottom),
        })
    }
}

/// Settles a board that is at rest but for the part that is `disturbed`.
pub(super) fn settle(board: &mut Board, disturbed: Disturbed, observer: &mut impl Observer) {
    let (width, height) = (board.width(), board.height());
    let mut columns = Columns { symbols: board.symbols_mut(), width, height, observer };
    let mut has_walls = None;
    for start in disturbed.left..width {
        if start <= disturbed.right {
            columns.fall(start, disturbed.bottom);
        }
        let mut col = start;
        while col > 0 && !columns.has_tiles(col - 1) && columns.has_tiles(col) {
            // Only a wall can bar the way, or leave a tile in the air.
            let has_walls = *has_walls.get_or_insert_with(|| columns.symbols.contains(&WALL));
            if has_walls && columns.is_barred(col) {
                break;
            }
            columns.slide(col);
            col -= 1;
            if has_walls {
                columns.fall(col, height - 1);
            }
        }
        // An undisturbed column that stays put opens no gap for those beyond it.
        if col == start && start > disturbed.right {
            break;
        }
    }
}

/// A board's cells, to be settled. An empty cell is moved onto itself, since a branch on it would
/// be mispredicted.
struct Columns<'a, O> {
    symbols: &'a mut [u8],
    width: usize,
    height: usize,
    observer: &'a mut O,
}

impl<O: Observer> Columns<'_, O> {
    fn at(&self, row: usize, col: usize) -> u8 {
        self.symbols[row * self.width + col]
    }

    fn has_tiles(&self, col: usize) -> bool {
        (0..self.height).rev().any(|row| is_piece(self.at(row, col)))
    }

    fn is_barred(&self, col: usize) -> bool {
        (0..self.height).any(|row| is_piece(self.at(row, col)) && self.at(row, col - 1) == WALL)
    }

    /// Closes the holes of `col` that are no lower than the row `bottom`.
    fn fall(&mut self, col: usize, bottom: usize) {
        let mut support = bottom + 1;
        for row in (0..support).rev() {
            let symbol = self.at(row, col);
            if symbol == WALL {
                support = row;
                continue;
            }
            support -= usize::from(symbol != EMPTY);
            let rest = select_unpredictable(symbol == EMPTY, row, support);
            if rest != row {
                self.observer.moving(Cell::new(row, col), Cell::new(rest, col));
            }
            self.symbols[row * self.width + col] = EMPTY;
            self.symbols[rest * self.width + col] = symbol;
        }
    }

    fn slide(&mut self, col: usize) {
        for (row, symbols) in self.symbols.chunks_exact_mut(self.width).enumerate() {
            let slides = is_piece(symbols[col]);
            if slides {
                self.observer.moving(Cell::new(row, col), Cell::new(row, col - 1));
            }
            symbols.swap(col, col - usize::from(slides));
        }
    }
}
