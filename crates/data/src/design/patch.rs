//! Some cells with their symbols, as one stroke or one move of a selection changes them.

use std::collections::BTreeMap;

use repop_core::board::Cell;
use serde::{Deserialize, Serialize};

/// A cell within a patch's rows that the patch leaves alone.
const UNTOUCHED: u8 = b' ';

/// Some cells with their new symbols, stored as rows from a top left corner.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Patch {
    top: u8,
    left: u8,
    rows: Vec<String>,
}

impl Patch {
    /// `None` if there are no cells.
    pub(crate) fn of(cells: &BTreeMap<Cell, u8>) -> Option<Self> {
        let (top, left) = (cells.keys().next()?.row, cells.keys().map(|cell| cell.col).min()?);
        let mut rows = vec![String::new(); cells.keys().next_back()?.row + 1 - top];
        for (cell, &symbol) in cells {
            let row = &mut rows[cell.row - top];
            row.extend(std::iter::repeat_n(char::from(UNTOUCHED), cell.col - left - row.len()));
            row.push(symbol.into());
        }
        Some(Self { top: top.try_into().ok()?, left: left.try_into().ok()?, rows })
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = (Cell, u8)> + '_ {
        let rows = self.rows.iter().zip(usize::from(self.top)..);
        let cells = rows.flat_map(|(symbols, row)| {
            (usize::from(self.left)..).map(move |col| Cell::new(row, col)).zip(symbols.bytes())
        });
        cells.filter(|&(_, symbol)| symbol != UNTOUCHED)
    }
}
