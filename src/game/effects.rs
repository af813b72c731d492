//! What an event did, for those who want more than the new state.

use std::collections::BTreeMap;

use crate::board::{Board, Cell, Piece, Vertex};

/// What happened between two states.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Effects {
    popped: Vec<(Cell, Piece)>,
    dropped: Vec<(Cell, Piece)>,
    /// Where each moved tile came from, by where it is now.
    origins: BTreeMap<Cell, Cell>,
    landing: Option<Cell>,
    points: i64,
}

impl Effects {
    /// The group, or the match and the blast, in reading order.
    pub fn popped(&self) -> &[(Cell, Piece)] {
        &self.popped
    }

    /// Whether the piece at `cell` is among the [`popped`](Self::popped).
    pub(crate) fn pops(&self, cell: Cell) -> bool {
        self.popped.binary_search_by_key(&cell, |&(cell, _)| cell).is_ok()
    }

    /// The floaters, in reading order.
    pub fn dropped(&self) -> &[(Cell, Piece)] {
        &self.dropped
    }

    /// Each tile that fell or slid, as where it was and where it is now.
    pub fn moved(&self) -> impl ExactSizeIterator<Item = (Cell, Cell)> + '_ {
        self.origins.iter().map(|(&to, &from)| (from, to))
    }

    /// Where a shot landed.
    pub fn landing(&self) -> Option<Cell> {
        self.landing
    }

    /// The change in the mover's score, with any bonus or penalty.
    pub fn points(&self) -> i64 {
        self.points
    }

    pub(super) fn finish(mut self, points: i64) -> Self {
        self.popped.sort_unstable_by_key(|&(cell, _)| cell);
        self.points = points;
        self
    }
}

/// Told of each change just before the rules make it.
pub(super) trait Observer {
    fn popping(&mut self, _board: &Board, _vertices: &[Vertex]) {}
    fn dropping(&mut self, _board: &Board, _vertices: &[Vertex]) {}
    fn moving(&mut self, _from: Cell, _to: Cell) {}
    fn placing(&mut self, _cell: Cell) {}
}

/// Compiles to nothing, so verifying pays for no effects.
pub(super) struct Unobserved;

impl Observer for Unobserved {}

impl Observer for Effects {
    fn popping(&mut self, board: &Board, vertices: &[Vertex]) {
        self.popped = pieces(board, vertices);
    }

    fn dropping(&mut self, board: &Board, vertices: &[Vertex]) {
        self.dropped = pieces(board, vertices);
    }

    fn moving(&mut self, from: Cell, to: Cell) {
        let origin = self.origins.remove(&from).unwrap_or(from);
        self.origins.insert(to, origin);
    }

    fn placing(&mut self, cell: Cell) {
        self.landing = Some(cell);
    }
}

fn pieces(board: &Board, vertices: &[Vertex]) -> Vec<(Cell, Piece)> {
    vertices
        .iter()
        .filter_map(|&vertex| Some((board.cell(vertex), board.piece_at(vertex)?)))
        .collect()
}
