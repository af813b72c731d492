//! SameGame's gravity: tiles fall, and columns and rows close up.

use std::hint::select_unpredictable;

use super::Observer;
use crate::board::{Board, Cell, EMPTY, Vertex, WALL, is_piece};
use crate::level::Close;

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
pub(super) fn settle(
    board: &mut Board,
    close: Close,
    mut disturbed: Disturbed,
    observer: &mut impl Observer,
) {
    let mut columns = Columns::of(board, close, observer);
    let Columns { width, height, .. } = columns;
    if close == Close::Right {
        (disturbed.left, disturbed.right) =
            (columns.on_board(disturbed.right), columns.on_board(disturbed.left));
    }
    let mut has_walls = None;
    for start in disturbed.left..width {
        if start <= disturbed.right {
            columns.fall(start, disturbed.bottom);
        }
        let mut col = start;
        while close != Close::None
            && col > 0
            && !columns.has_tiles(col - 1)
            && columns.has_tiles(col)
        {
            // Only a wall can bar the way, or leave a tile in the air.
            let has_walls = *has_walls.get_or_insert_with(|| columns.symbols.contains(&WALL));
            if has_walls && columns.is_barred(col) {
                break;
            }
            columns.step_aside(col);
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

/// Moves the pieces of each row to the side that columns close to, on a board with no wall.
pub(super) fn slide_rows(board: &mut Board, close: Close, observer: &mut impl Observer) {
    let columns = Columns::of(board, close, observer);
    for row in 0..columns.height {
        let mut packed = 0;
        for col in 0..columns.width {
            if columns.at(row, col) != EMPTY {
                let [from, to] = [col, packed].map(|col| columns.on_board(col));
                if from != to {
                    columns.observer.moving(Cell::new(row, from), Cell::new(row, to));
                    columns.symbols.swap(row * columns.width + from, row * columns.width + to);
                }
                packed += 1;
            }
        }
    }
}

/// A board's cells, to be settled, with the columns counted from the side that they close to. An
/// empty cell is moved like any other, since a branch on it would be mispredicted.
struct Columns<'a, O> {
    symbols: &'a mut [u8],
    width: usize,
    height: usize,
    from_right: bool,
    observer: &'a mut O,
}

impl<'a, O: Observer> Columns<'a, O> {
    fn of(board: &'a mut Board, close: Close, observer: &'a mut O) -> Self {
        let (width, height, from_right) = (board.width(), board.height(), close == Close::Right);
        Self { symbols: board.symbols_mut(), width, height, from_right, observer }
    }

    /// The board's own number for `col`.
    fn on_board(&self, col: usize) -> usize {
        if self.from_right { self.width - 1 - col } else { col }
    }

    fn at(&self, row: usize, col: usize) -> u8 {
        self.symbols[row * self.width + self.on_board(col)]
    }

    fn has_tiles(&self, col: usize) -> bool {
        (0..self.height).rev().any(|row| is_piece(self.at(row, col)))
    }

    fn is_barred(&self, col: usize) -> bool {
        (0..self.height).any(|row| is_piece(self.at(row, col)) && self.at(row, col - 1) == WALL)
    }

    /// Closes the holes of `col` that are no lower than the row `bottom`.
    fn fall(&mut self, col: usize, bottom: usize) {
        let (width, lowest) = (self.width, bottom * self.width + self.on_board(col));
        let symbols = &mut self.symbols[..=lowest];
        let (mut at, mut rest) = (lowest, lowest);
        // A step off the top wraps round to a vertex that is far off the board.
        while let Some(cell) = symbols.get_mut(at) {
            if *cell == WALL {
                rest = at.wrapping_sub(width);
            } else {
                let symbol = std::mem::replace(cell, EMPTY);
                if symbol != EMPTY && rest != at {
                    let [from, to] = [at, rest].map(|it| Cell::new(it / width, it % width));
                    self.observer.moving(from, to);
                }
                symbols[rest] = symbol;
                rest = select_unpredictable(symbol == EMPTY, rest, rest.wrapping_sub(width));
            }
            at = at.wrapping_sub(width);
        }
    }

    fn step_aside(&mut self, col: usize) {
        let (from, to) = (self.on_board(col), self.on_board(col - 1));
        for (row, symbols) in self.symbols.chunks_exact_mut(self.width).enumerate() {
            let steps = is_piece(symbols[from]);
            if steps {
                self.observer.moving(Cell::new(row, from), Cell::new(row, to));
            }
            symbols.swap(from, select_unpredictable(steps, to, from));
        }
    }
}
