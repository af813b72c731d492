//! SameGame on the rules' own board, for the levels that no packed board takes.

use repop_core::board::{Board, Cell, Piece, Vertex};
use repop_core::event::Event;
use repop_core::game::State;
use repop_core::level::SameGameRules;

use super::Guide;
use crate::puzzle::{Goal, Prospect};
use crate::stakes::{Hindrances, Stakes, Tally};

/// A pop, by a cell of its group.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Pop {
    row: u8,
    col: u8,
}

impl Pop {
    fn cell(self) -> Cell {
        Cell::new(self.row.into(), self.col.into())
    }
}

pub(crate) struct SameGame(Stakes);

impl SameGame {
    pub fn new(rules: &SameGameRules, root: &State, goal: Goal) -> Self {
        Self(Stakes::new(rules, root, goal))
    }
}

impl Guide for SameGame {
    type Move = Pop;

    fn moves(&self, state: &State) -> Vec<Pop> {
        let pop = |event| match event {
            Event::Pop(cell) => Some(Pop { row: cell.row as u8, col: cell.col as u8 }),
            _ => None,
        };
        state.legal_moves().into_iter().filter_map(pop).collect()
    }

    fn events(pop: Pop) -> impl Iterator<Item = Event> {
        std::iter::once(Event::Pop(pop.cell()))
    }

    fn yield_of(state: &State, pop: Pop) -> usize {
        state.board().group(pop.cell()).len()
    }

    fn prospect(&self, state: &State) -> Prospect {
        let pops = self.0.limit.zip(state.moves_left()).map(|(limit, left)| limit - left as u16);
        let tally = Tally {
            colours: state.board().colour_counts().map(|count| count as u16),
            gems: state.gems_left().unwrap_or(0) as u16,
            pops: pops.unwrap_or(0),
        };
        self.0.prospect(self.0.goal.earned(state), &tally, hindrances(state.board()))
    }
}

pub(crate) fn hindrances(board: &Board) -> Hindrances {
    let symbols = board.symbols();
    let is_alone =
        |tile: Vertex| board.topology().edges(tile).all(|next| symbols[next] != symbols[tile]);
    let mut found = Hindrances::default();
    let mut under_gem = vec![false; board.width()];
    for (vertex, col) in board.vertices().zip((0..board.width()).cycle()) {
        match board.piece_at(vertex) {
            None => under_gem[col] = false,
            Some(Piece::Gem) => under_gem[col] = true,
            Some(Piece::Coloured(_)) => {
                found.lone += u32::from(is_alone(vertex));
                found.under_gems += u32::from(under_gem[col]);
            }
            Some(_) => found.under_gems += 2 * u32::from(under_gem[col]),
        }
    }
    found
}
