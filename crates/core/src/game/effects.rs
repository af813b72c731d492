//! What an event did, for callers that need more than the new state.

use crate::board::{Board, Cell, Piece, Vertex};
use crate::level::MAX_SIDE;

/// What happened between two states.
///
/// Cells are named as they were before the move, unless a method says otherwise.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Effects {
    popped: Vec<(Cell, Piece)>,
    blasted: Vec<(Cell, Piece)>,
    broken: Vec<Cell>,
    thawed: Vec<Cell>,
    dropped: Vec<(Cell, Piece)>,
    collected: Vec<Cell>,
    sunk: Vec<(Cell, Cell)>,
    pushed: Vec<(Cell, Piece)>,
    moved: Vec<(Cell, Cell)>,
    added: Vec<(Cell, Cell)>,
    /// While the move is made: for each cell, where the tile that has come to it began. A tile may
    /// move a hundred times as the gems under it leave, so this is a grid and not a map.
    origins: Vec<Option<Origin>>,
    landing: Option<Cell>,
    points: i64,
    ending: i64,
}

impl Effects {
    /// The group or the match, and the blast, in reading order.
    pub fn popped(&self) -> &[(Cell, Piece)] {
        &self.popped
    }

    /// The [`popped`](Self::popped) pieces that only the blast took, bombs too, in reading order.
    pub fn blasted(&self) -> &[(Cell, Piece)] {
        &self.blasted
    }

    /// The crates that a knock broke, in reading order.
    pub fn broken(&self) -> &[Cell] {
        &self.broken
    }

    /// The ice that a knock thawed, in reading order.
    pub fn thawed(&self) -> &[Cell] {
        &self.thawed
    }

    /// The floaters, in reading order.
    pub fn dropped(&self) -> &[(Cell, Piece)] {
        &self.dropped
    }

    /// The gems that left the board, in any way, in reading order.
    pub fn collected(&self) -> &[Cell] {
        &self.collected
    }

    /// The new row 0, as it is after the move. If there is one, all else has gone down a row.
    pub fn pushed(&self) -> &[(Cell, Piece)] {
        &self.pushed
    }

    /// Each tile that fell or slid and is still there, as where it was and where it is now.
    pub fn moved(&self) -> impl ExactSizeIterator<Item = (Cell, Cell)> + '_ {
        self.moved.iter().copied()
    }

    /// Each new piece of SameGame, which is a tile of a refill or a bomb that was earned: the cell
    /// that it was put in, and where it is now.
    pub fn added(&self) -> &[(Cell, Cell)] {
        &self.added
    }

    /// Where a shot landed.
    pub fn landing(&self) -> Option<Cell> {
        self.landing
    }

    /// The change in the mover's score, with any bonus or penalty.
    pub fn points(&self) -> i64 {
        self.points
    }

    /// The part of [`points`](Self::points) that is for ending the game: the bonus for clearing
    /// and for moves not used; or any bonus for few tiles left, less any penalty.
    pub fn ending(&self) -> i64 {
        self.ending
    }
}

#[doc(hidden)]
impl Effects {
    /// Whether the piece at `cell` is in the group or the match.
    pub fn is_in_group(&self, cell: Cell) -> bool {
        let has = |pieces: &[(Cell, Piece)]| {
            pieces.binary_search_by_key(&cell, |&(cell, _)| cell).is_ok()
        };
        has(&self.popped) && !has(&self.blasted)
    }

    /// The size of the group or the match.
    pub fn group_len(&self) -> usize {
        self.popped.len() - self.blasted.len()
    }

    /// The gems that left by the floor or a wall: where each was, and the cell that it left from.
    pub fn sunk(&self) -> &[(Cell, Cell)] {
        &self.sunk
    }

    /// The move's own points, without the [`ending`](Self::ending).
    pub fn move_points(&self) -> i64 {
        self.points - self.ending
    }

    pub(super) fn finish(mut self, points: i64) -> Self {
        self.popped.extend(&self.blasted);
        for pieces in [&mut self.popped, &mut self.blasted] {
            pieces.sort_unstable_by_key(|&(cell, _)| cell);
        }
        for cells in [&mut self.broken, &mut self.thawed, &mut self.collected] {
            cells.sort_unstable();
        }
        for (index, origin) in std::mem::take(&mut self.origins).into_iter().enumerate() {
            if let Some(origin) = origin {
                let list = if origin.is_new { &mut self.added } else { &mut self.moved };
                list.push((origin.cell(), Cell::new(index / MAX_SIDE, index % MAX_SIDE)));
            }
        }
        self.points = points;
        self
    }

    /// Where the tile that is leaving `cell` began.
    fn take_origin(&mut self, cell: Cell) -> Origin {
        let origin = self.origins.get_mut(cell.row * MAX_SIDE + cell.col).and_then(Option::take);
        origin.unwrap_or(Origin::at(cell))
    }

    fn put_origin(&mut self, cell: Cell, origin: Origin) {
        let index = cell.row * MAX_SIDE + cell.col;
        self.origins.resize(self.origins.len().max(index + 1), None);
        self.origins[index] = Some(origin);
    }
}

/// Where a piece was before the move, or where a new one was put.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Origin {
    row: u8,
    col: u8,
    is_new: bool,
}

impl Origin {
    fn at(cell: Cell) -> Self {
        Self { row: cell.row as u8, col: cell.col as u8, is_new: false }
    }

    fn cell(self) -> Cell {
        Cell::new(self.row.into(), self.col.into())
    }
}

/// What can become of a piece.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fate {
    Popped,
    Blasted,
    Broken,
    Thawed,
    Dropped,
    Sunk,
    Pushed,
}

/// Receives each change as the rules make it.
pub(super) trait Observer {
    /// The piece at `vertex` is about to go or thaw, or has just been pushed in.
    fn piece(&mut self, _board: &Board, _vertex: Vertex, _fate: Fate) {}
    fn moving(&mut self, _from: Cell, _to: Cell) {}
    fn adding(&mut self, _cell: Cell) {}
    fn placing(&mut self, _cell: Cell) {}
    fn ending(&mut self, _points: i64) {}
}

/// An observer that compiles to nothing, so that verifying does not pay for effects.
pub(super) struct Unobserved;

impl Observer for Unobserved {}

impl Observer for Effects {
    fn piece(&mut self, board: &Board, vertex: Vertex, fate: Fate) {
        let (cell, Some(piece)) = (board.cell(vertex), board.piece_at(vertex)) else { return };
        let origin = self.take_origin(cell).cell();
        match fate {
            Fate::Popped => self.popped.push((cell, piece)),
            Fate::Blasted => self.blasted.push((cell, piece)),
            Fate::Broken => self.broken.push(cell),
            Fate::Thawed => self.thawed.push(cell),
            Fate::Dropped => self.dropped.push((cell, piece)),
            Fate::Sunk => self.sunk.push((origin, cell)),
            Fate::Pushed => self.pushed.push((cell, piece)),
        }
        if piece == Piece::Gem {
            self.collected.push(origin);
        }
    }

    fn moving(&mut self, from: Cell, to: Cell) {
        let origin = self.take_origin(from);
        self.put_origin(to, origin);
    }

    fn adding(&mut self, cell: Cell) {
        self.put_origin(cell, Origin { is_new: true, ..Origin::at(cell) });
    }

    fn placing(&mut self, cell: Cell) {
        self.landing = Some(cell);
    }

    fn ending(&mut self, points: i64) {
        self.ending = points;
    }
}
