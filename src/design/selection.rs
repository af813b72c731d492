//! A rectangle of cells, to move, copy, clear or flip.

use std::collections::BTreeMap;

use super::patch::Patch;
use super::sheet::Sheet;
use super::tools::Axis;
use crate::board::{Cell, EMPTY, Layout};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Selection {
    /// The top left cell.
    pub first: Cell,
    /// The bottom right cell.
    pub last: Cell,
}

impl Selection {
    pub fn between(one: Cell, other: Cell) -> Self {
        Self {
            first: Cell::new(one.row.min(other.row), one.col.min(other.col)),
            last: Cell::new(one.row.max(other.row), one.col.max(other.col)),
        }
    }

    pub fn all(layout: Layout) -> Self {
        Self::between(Cell::default(), Cell::new(layout.rows - 1, layout.cols - 1))
    }

    /// The smallest that holds all of `cells` that are on the sheet.
    pub fn around(cells: impl Iterator<Item = Cell>, layout: Layout) -> Option<Self> {
        let boxes = cells
            .filter(|&cell| layout.vertex(cell).is_some())
            .map(|cell| Self::between(cell, cell));
        boxes.reduce(|a, b| Self {
            first: Self::between(a.first, b.first).first,
            last: Self::between(a.last, b.last).last,
        })
    }

    pub fn contains(self, cell: Cell) -> bool {
        (self.first.row..=self.last.row).contains(&cell.row)
            && (self.first.col..=self.last.col).contains(&cell.col)
    }

    pub fn cells(self, sheet: &Sheet) -> impl Iterator<Item = (Cell, u8)> + '_ {
        sheet.cells().filter(move |&(cell, _)| self.contains(cell))
    }

    /// Where it is once the cell held at `from` is at `to`. It stops at the edges.
    pub(super) fn dragged(self, from: Cell, to: Cell, layout: Layout) -> Self {
        let (height, width) = (self.last.row - self.first.row, self.last.col - self.first.col);
        let row = (self.first.row + to.row)
            .saturating_sub(from.row)
            .min(layout.rows.saturating_sub(height + 1));
        let col = (self.first.col + to.col)
            .saturating_sub(from.col)
            .min(layout.cols.saturating_sub(width + 1));
        Self::between(Cell::new(row, col), Cell::new(row + height, col + width))
    }

    /// Empties it, and puts what it held down at `there`. Its empty cells cover nothing.
    pub(super) fn moved(self, sheet: &Sheet, there: Self) -> BTreeMap<Cell, u8> {
        let shifted = |cell: Cell| {
            Cell::new(
                cell.row - self.first.row + there.first.row,
                cell.col - self.first.col + there.first.col,
            )
        };
        let held = self.cells(sheet).filter(|&(_, symbol)| symbol != EMPTY);
        self.cells(sheet)
            .map(|(cell, _)| (cell, EMPTY))
            .chain(held.map(|(cell, symbol)| (shifted(cell), symbol)))
            .collect()
    }

    pub fn copy(self, sheet: &Sheet) -> Option<Patch> {
        Patch::of(&self.cells(sheet).collect())
    }

    pub fn clear(self, sheet: &Sheet) -> Option<Patch> {
        sheet.changes(self.cells(sheet).map(|(cell, _)| (cell, EMPTY)))
    }

    pub fn flip(self, sheet: &Sheet, axis: Axis) -> Option<Patch> {
        let opposite =
            |cell| self.reflect(cell, axis, sheet.layout).and_then(|cell| sheet.get(cell));
        sheet.changes(self.cells(sheet).filter_map(|(cell, _)| Some((cell, opposite(cell)?))))
    }

    /// The cell opposite `cell`, unless a short row of bubbles has none there.
    pub(super) fn reflect(self, cell: Cell, axis: Axis, layout: Layout) -> Option<Cell> {
        let last_col = self.last.col.min(layout.row_len(cell.row) - 1);
        let opposite = match axis {
            Axis::Across => Cell::new(cell.row, (self.first.col + last_col).checked_sub(cell.col)?),
            Axis::Upright => {
                Cell::new((self.first.row + self.last.row).checked_sub(cell.row)?, cell.col)
            }
        };
        layout.vertex(opposite).map(|_| opposite)
    }
}
