//! What both games do to pieces: removing, blasting and knocking them, and collecting gems.

use super::{Fate, Observer, Position};
use crate::board::{EMPTY, Piece, Vertex};
use crate::level::Quota;

/// For each gem that a move takes off the board.
pub const POINTS_GEM: i64 = 100;
/// For each shot, or pop under a limit, that clearing leaves unused.
pub const POINTS_UNUSED_MOVE: i64 = 30;

/// Whether a pop or a shot beside `piece` can change it.
pub(super) fn reacts(piece: Piece) -> bool {
    matches!(piece, Piece::Bomb | Piece::Crate | Piece::Ice(_))
}

impl Position {
    /// Takes the piece at `vertex` off the board.
    pub(super) fn remove(&mut self, vertex: Vertex, fate: Fate, observer: &mut impl Observer) {
        observer.piece(&self.board, vertex, fate);
        let symbol = std::mem::replace(&mut self.board.symbols_mut()[vertex], EMPTY);
        let Some(piece) = Piece::from_byte(symbol) else { return };
        self.reactive -= u32::from(reacts(piece));
        if piece == Piece::Gem {
            self.gems = self.gems.map(|gems| gems - 1);
            self.score(POINTS_GEM);
        }
        if let Some(wanted) = &mut self.wanted {
            Quota::served_by(piece).for_each(|quota| wanted.pieces.count(quota));
        }
    }

    /// Puts a new piece in the empty cell at `vertex`.
    pub(super) fn add(&mut self, vertex: Vertex, piece: Piece, observer: &mut impl Observer) {
        self.board.symbols_mut()[vertex] = piece.byte();
        self.reactive += u32::from(reacts(piece));
        observer.adding(self.board.cell(vertex));
    }

    /// Sets off the bombs that touch `fuses`, then knocks the remaining neighbours of `knockers`,
    /// which include the fuses. Gives the vertices that this empties.
    pub(super) fn strike(
        &mut self,
        fuses: &[Vertex],
        knockers: &[Vertex],
        observer: &mut impl Observer,
    ) -> Vec<Vertex> {
        if self.reactive == 0 {
            return Vec::new();
        }
        let knocked = self.around(knockers, reacts);
        let mut emptied = self.blast(fuses, observer);
        for vertex in knocked {
            match self.board.piece_at(vertex) {
                Some(Piece::Crate) => {
                    self.remove(vertex, Fate::Broken, observer);
                    emptied.push(vertex);
                }
                Some(Piece::Ice(colour)) => {
                    observer.piece(&self.board, vertex, Fate::Thawed);
                    self.board.symbols_mut()[vertex] = colour.byte();
                    self.reactive -= 1;
                    if let Some(wanted) = &mut self.wanted {
                        wanted.pieces.count(Quota::Ice);
                    }
                }
                _ => {}
            }
        }
        emptied
    }

    fn blast(&mut self, fuses: &[Vertex], observer: &mut impl Observer) -> Vec<Vertex> {
        let (mut reached, mut emptied) =
            (self.around(fuses, |piece| piece == Piece::Bomb), Vec::new());
        while let Some(vertex) = reached.pop() {
            let Some(piece) = self.board.piece_at(vertex) else { continue };
            if piece == Piece::Bomb {
                reached.extend(self.board.topology().edges(vertex));
            }
            self.remove(vertex, Fate::Blasted, observer);
            emptied.push(vertex);
        }
        emptied
    }

    /// The `wanted` pieces that touch any of `vertices`, some more than once.
    fn around(&self, vertices: &[Vertex], wanted: impl Fn(Piece) -> bool) -> Vec<Vertex> {
        let mut found = Vec::new();
        for &vertex in vertices {
            for next in self.board.topology().edges(vertex) {
                if self.board.piece_at(next).is_some_and(&wanted) {
                    found.push(next);
                }
            }
        }
        found
    }
}
