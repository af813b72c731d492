//! Whether the goal is met, and how far the quotas have got.

use super::Position;
use crate::board::Colour;
use crate::level::{Quota, Quotas};

/// What the quotas still ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Wanted {
    pub pieces: Quotas,
    /// A score can fall again, so this goes on below 0.
    pub points: Option<i64>,
}

impl Wanted {
    pub fn new(goal: &Quotas) -> Option<Box<Self>> {
        let points = Some(goal.get(Quota::Score).into()).filter(|&points| points > 0);
        (!goal.is_empty()).then(|| Self { pieces: goal.with(Quota::Score, 0), points }.into())
    }

    pub fn left(&self) -> Quotas {
        let points = self.points.unwrap_or(0).clamp(0, u32::MAX.into());
        self.pieces.with(Quota::Score, points as u32)
    }
}

impl Position {
    /// Gives `points` to the mover.
    pub(super) fn score(&mut self, points: i64) {
        self.scores[usize::from(self.turn)] += points;
        if let Some(Wanted { points: Some(wanted), .. }) = self.wanted.as_deref_mut() {
            *wanted -= points;
        }
    }

    /// Whether the goal is met: every quota; or no gem is left; or nothing with a colour is.
    pub(super) fn is_cleared(&self) -> bool {
        // Tiles gather in the last row, and bubbles in the first.
        let floor = self.board.layout().row_span(self.board.height() - 1);
        let mut pieces =
            floor.chain(self.board.vertices()).filter_map(|vertex| self.board.piece_at(vertex));
        match (&self.wanted, self.gems) {
            (Some(wanted), _) => wanted.left().is_empty(),
            (None, Some(gems)) => gems == 0,
            (None, None) => self.refills.is_none() && pieces.all(|piece| piece.colour().is_none()),
        }
    }

    /// The colours that bubbles are dealt in: those on the board, and those that a quota still asks for.
    pub(super) fn colours_in_play(&self) -> Vec<Colour> {
        let on_board = self.board.colours();
        let Some(wanted) = &self.wanted else { return on_board };
        let is_wanted = |colour| wanted.pieces.get(Quota::Colour(colour)) > 0;
        Colour::ALL.iter().copied().filter(|&it| on_board.contains(&it) || is_wanted(it)).collect()
    }
}
