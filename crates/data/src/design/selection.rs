//! A rectangle of cells.

use repop_core::board::{Cell, Layout};

use super::sheet::Sheet;

/// A rectangle of cells, with both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Selection {
    /// The top left cell.
    pub first: Cell,
    /// The bottom right cell.
    pub(crate) last: Cell,
}

impl Selection {
    pub(crate) fn between(one: Cell, other: Cell) -> Self {
        Self {
            first: Cell::new(one.row.min(other.row), one.col.min(other.col)),
            last: Cell::new(one.row.max(other.row), one.col.max(other.col)),
        }
    }

    /// The selection of one cell.
    pub fn at(cell: Cell) -> Self {
        Self::between(cell, cell)
    }

    /// The selection of the whole sheet.
    pub fn all(layout: Layout) -> Self {
        Self::between(Cell::default(), Cell::new(layout.rows - 1, layout.cols - 1))
    }

    /// The smallest selection that holds all of `cells`.
    pub(super) fn around(cells: impl Iterator<Item = Cell>) -> Option<Self> {
        let boxes = cells.map(Self::at);
        boxes.reduce(|a, b| Self {
            first: Self::between(a.first, b.first).first,
            last: Self::between(a.last, b.last).last,
        })
    }

    pub(crate) fn contains(self, cell: Cell) -> bool {
        (self.first.row..=self.last.row).contains(&cell.row)
            && (self.first.col..=self.last.col).contains(&cell.col)
    }

    pub(crate) fn cells(self, sheet: &Sheet) -> impl Iterator<Item = (Cell, u8)> + '_ {
        sheet.cells().filter(move |&(cell, _)| self.contains(cell))
    }
}
