//! SameGame's gravity: tiles fall, and columns slide left into empty ones.

use std::ops::RangeInclusive;

use super::Observer;
use crate::board::{Board, Cell, EMPTY, WALL, is_piece};

/// Settles a board that was at rest outside the `disturbed` columns.
pub(super) fn settle(
    board: &mut Board,
    disturbed: RangeInclusive<usize>,
    observer: &mut impl Observer,
) {
    let (width, height) = (board.width(), board.height());
    let mut columns = Columns { symbols: board.symbols_mut(), width, height, observer };
    for start in *disturbed.start()..width {
        if disturbed.contains(&start) {
            columns.fall(start);
        }
        let mut col = start;
        while columns.can_slide(col) {
            columns.slide(col);
            col -= 1;
            columns.fall(col);
        }
        // An undisturbed column that stays put opens no gap for those beyond it.
        if col == start && start > *disturbed.end() {
            break;
        }
    }
}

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

    /// The rows where `col` holds a tile, lowest first.
    fn tiles(&self, col: usize) -> impl Iterator<Item = usize> {
        (0..self.height).rev().filter(move |&row| is_piece(self.at(row, col)))
    }

    fn fall(&mut self, col: usize) {
        let mut support = self.height;
        for row in (0..self.height).rev() {
            let symbol = self.at(row, col);
            if symbol == WALL {
                support = row;
                continue;
            }
            // An empty cell is moved onto itself, since a branch on it would be mispredicted.
            support -= usize::from(symbol != EMPTY);
            let rest = std::hint::select_unpredictable(symbol == EMPTY, row, support);
            if rest != row {
                self.observer.moving(Cell::new(row, col), Cell::new(rest, col));
            }
            self.symbols[row * self.width + col] = EMPTY;
            self.symbols[rest * self.width + col] = symbol;
        }
    }

    fn can_slide(&self, col: usize) -> bool {
        col > 0
            && self.tiles(col - 1).next().is_none()
            && self.tiles(col).next().is_some()
            && self.tiles(col).all(|row| self.at(row, col - 1) != WALL)
    }

    fn slide(&mut self, col: usize) {
        for row in 0..self.height {
            if is_piece(self.at(row, col)) {
                self.observer.moving(Cell::new(row, col), Cell::new(row, col - 1));
                self.symbols.swap(row * self.width + col, row * self.width + col - 1);
            }
        }
    }
}
