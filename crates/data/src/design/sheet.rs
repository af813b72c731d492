//! A level's cells, to draw on.

use std::collections::BTreeMap;

use repop_core::board::{Board, Cell, EMPTY, Lattice, Layout};
use repop_core::level::{Level, Rules};

use super::patch::Patch;
use super::spot::Spot;

/// The cells that can be drawn on: for bubbles, every row above the line.
#[derive(Clone, Debug)]
pub struct Sheet {
    /// The sheet's grid and size.
    pub layout: Layout,
    symbols: Vec<u8>,
}

impl Sheet {
    pub(crate) fn blank(layout: Layout) -> Self {
        Self { layout, symbols: vec![EMPTY; layout.cell_count()] }
    }

    /// The cells of `level` as drawn, before anything falls.
    pub fn of(level: &Level) -> Self {
        let rows = match level.rules() {
            Rules::Bubble(rules) => rules.rows as usize,
            _ => level.rows().len(),
        };
        let layout = level.rules().layout(rows, level.width());
        let mut symbols = level.rows().concat().into_bytes();
        symbols.resize(layout.cell_count(), EMPTY);
        Self { layout, symbols }
    }

    /// The symbol in `cell`, or `None` if that is off the sheet.
    pub fn get(&self, cell: Cell) -> Option<u8> {
        Some(self.symbols[self.layout.vertex(cell)?])
    }

    /// Every cell with its symbol, row by row.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, u8)> + '_ {
        self.layout.cells().zip(self.symbols.iter().copied())
    }

    /// The cell of the sheet that is nearest to `cell` by rows and columns.
    pub fn clamp(&self, cell: Cell) -> Cell {
        let row = cell.row.min(self.layout.rows - 1);
        Cell::new(row, cell.col.min(self.layout.row_len(row) - 1))
    }

    /// How many cells hold each symbol.
    pub fn counts(&self) -> [usize; 256] {
        let mut counts = [0; 256];
        self.symbols.iter().for_each(|&symbol| counts[usize::from(symbol)] += 1);
        counts
    }

    /// A cell off the sheet is ignored.
    pub(crate) fn set(&mut self, cell: Cell, symbol: u8) {
        if let Some(vertex) = self.layout.vertex(cell) {
            self.symbols[vertex] = symbol;
        }
    }

    /// A spot that is not on a cell of the sheet is ignored.
    pub(super) fn set_spot(&mut self, spot: Spot, symbol: u8) {
        if let Some(cell) = spot.cell(self.layout) {
            self.set(cell, symbol);
        }
    }

    /// The part of `cells` that would change this sheet, if any would.
    pub fn changes(&self, cells: impl IntoIterator<Item = (Cell, u8)>) -> Option<Patch> {
        let mut cells: BTreeMap<Cell, u8> = cells.into_iter().collect();
        cells.retain(|&cell, &mut symbol| self.get(cell).is_some_and(|old| old != symbol));
        Patch::of(&cells)
    }

    /// The cells like `cell` that are joined to it, be they pieces, walls or empty.
    pub(crate) fn region(&self, cell: Cell) -> Vec<Cell> {
        let Some(start) = self.layout.vertex(cell) else { return Vec::new() };
        let board = self.board();
        let group = board.group_from(&mut board.search(), start);
        group.into_iter().map(|vertex| board.cell(vertex)).collect()
    }

    pub(crate) fn board(&self) -> Board {
        Board::new(self.layout, self.symbols.iter().copied())
    }

    /// The rows as a level lists them: without the empty rows under bubbles.
    pub(crate) fn rows(&self) -> Vec<String> {
        let mut rows = self.board().rows();
        let is_spare = |row: &mut String| row.bytes().all(|symbol| symbol == EMPTY);
        if self.layout.lattice == Lattice::Bubble {
            while rows.len() > 1 && rows.pop_if(is_spare).is_some() {}
        }
        rows
    }
}
