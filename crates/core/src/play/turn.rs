//! A move in a game's tree, and what it did.

use crate::board::{Cell, Colour};
use crate::event::Event;
use crate::game::{IllegalMove, Outcome, State};
use crate::history::Fold;
use crate::text::counted;

#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub event: Event,
    pub ms: Option<u32>,
    pub(crate) source: Source,
}

/// Where a move first came from. Playing it again by hand does not change that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Source {
    Player,
    Solver,
    Study,
    /// The opened replay with this number.
    OpenedReplay(u32),
}

/// What a move did. Two cells of one group, or two aims at one cell, are the same move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveKind {
    Pop { first: Cell, tiles: usize },
    Shot { landing: Cell, popped: usize, dropped: usize, pushed: bool },
    Swap,
}

impl std::fmt::Display for MoveKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self::Pop { tiles, .. } => f.write_str(&counted(tiles, "tile")),
            Self::Shot { pushed: true, .. } => f.write_str("placed, new row"),
            Self::Shot { popped: 0, .. } => f.write_str("placed"),
            Self::Shot { popped, dropped: 0, .. } => write!(f, "{popped} popped"),
            Self::Shot { popped, dropped, .. } => write!(f, "{popped} popped, {dropped} fell"),
            Self::Swap => f.write_str("swap"),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Turn {
    pub kind: MoveKind,
    /// The colour of the group, of the bubble that was fired, or of the bubble swapped in.
    pub colour: Colour,
    pub points: i64,
    /// Both players' scores afterwards.
    pub scores: [i64; 2],
    pub outcome: Outcome,
}

impl Fold for Move {
    type State = State;
    type Summary = Turn;
    type Refusal = IllegalMove;

    fn fold(&self, state: &mut State) -> Result<Turn, IllegalMove> {
        let (event, mover, hand) = (self.event, state.turn(), state.hand());
        let before = state.scores()[mover];
        let (kind, colour) = if let Event::Pop(cell) = event {
            // Effects would list every tile that falls, which is most of the cost on a large board.
            let (group, piece) = (state.board().group(cell), state.board().piece(cell));
            state.advance(event)?;
            let colour = piece.and_then(|piece| piece.colour());
            (MoveKind::Pop { first: group[0], tiles: group.len() }, colour)
        } else {
            let effects;
            (*state, effects) = state.apply(event)?;
            let (popped, dropped) =
                (effects.popped().len() + effects.broken().len(), effects.dropped().len());
            match effects.landing() {
                Some(landing) => {
                    let pushed = !effects.pushed().is_empty();
                    let kind = MoveKind::Shot { landing, popped, dropped, pushed };
                    (kind, hand.map(|hand| hand.current))
                }
                None => (MoveKind::Swap, hand.map(|hand| hand.next)),
            }
        };
        Ok(Turn {
            kind,
            colour: colour.expect("a legal move has a colour"),
            points: state.scores()[mover] - before,
            scores: [0, 1].map(|seat| state.scores().get(seat).copied().unwrap_or(0)),
            outcome: state.outcome(),
        })
    }

    fn is_same(one: &Turn, other: &Turn) -> bool {
        one.kind == other.kind
    }
}
