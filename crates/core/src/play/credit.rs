//! The one rule for which games earn stars and a best score.

use serde::{Deserialize, Serialize};

use super::Play;
use crate::history::Node;
use crate::replay::Assists;

/// Whether a line counts towards stars and a best score, and if not, why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Credit {
    /// The user's own moves, with any amount of undo.
    Full,
    /// The solver showed a move on this line. The line earns no stars, but still counts as a clear.
    Helped,
    /// Someone else's replay, or a branch of one.
    Borrowed,
    /// No penalty is paid, so the scores do not compare.
    TwoPlayers,
}

impl Credit {
    /// The credit for a line. `borrowed` means that it builds on someone else's moves.
    pub fn of(players: usize, borrowed: bool, assists: Assists) -> Self {
        match () {
            () if borrowed => Self::Borrowed,
            () if players > 1 => Self::TwoPlayers,
            () if assists.is_assisted() => Self::Helped,
            () => Self::Full,
        }
    }
}

impl Play {
    /// What the line to `node` would earn.
    pub(crate) fn credit(&self, node: Node) -> Credit {
        Credit::of(self.seating().seats(), self.is_borrowed(node), self.assists(node))
    }
}
