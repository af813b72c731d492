//! SameGame on the rules' own board, for the levels that no packed board takes.

use repop_core::board::{Board, Cell, Piece, Vertex};
use repop_core::event::Event;
use repop_core::game::{State, samegame};
use repop_core::level::{Quota, Rules, SameGameRules};
use repop_core::obstacles::most_points;

use super::{Guide, shortfall};
use crate::puzzle::{Goal, Prospect};
use crate::stakes::{Hindrances, Spread, Stakes, Tally};

/// A beam's penalties, in points, where there are quotas or new tiles: for each tile that a quota still
/// asks for, for each piece under a gem that is wanted, and for a tile that touches none of its colour.
const WANTED_TILE: f32 = 8.0;
const UNDER_WANTED_GEM: f32 = 8.0;
const LONE_TILE: f32 = 1.0;
/// The last of those, where large groups pay and the board never empties.
const LONE_TILE_FOR_POINTS: f32 = 4.0;

/// A pop, by a cell of its group.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Pop {
    row: u8,
    col: u8,
    size: u16,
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

    /// For a level with quotas or new tiles, where the tiles on the board bound little.
    fn open_prospect(&self, state: &State, pops: u16, hindrances: Hindrances) -> Prospect {
        let Self(stakes) = self;
        let gems = state.quotas_left().map(|left| left.get(Quota::Gems)).or(state.gems_left());
        let under_gems = if gems > Some(0) { hindrances.under_gems } else { 0 };
        let wanted = shortfall(state).or(gems.map(|gems| gems as f32)).unwrap_or(0.0);
        let for_points = state.is_endless() && stakes.rewards_large_groups();
        let promise = -WANTED_TILE * wanted
            - UNDER_WANTED_GEM * under_gems as f32
            - if for_points { LONE_TILE_FOR_POINTS } else { LONE_TILE } * hindrances.lone as f32;
        let ceiling = match stakes.goal {
            Goal::Score => {
                stakes.goal.earned(state) + most_points(state) + stakes.best_ending(pops + 1)
            }
            Goal::Clear => 0,
        };
        Prospect::Open { promise, ceiling }
    }
}

impl Guide for SameGame {
    type Move = Pop;

    fn moves(&self, state: &State) -> Vec<Pop> {
        let Rules::SameGame(rules) = state.rules() else { return Vec::new() };
        let pop =
            |(Cell { row, col }, size)| Pop { row: row as u8, col: col as u8, size: size as u16 };
        samegame::poppable(rules, state.board()).filter(|_| state.has_moves()).map(pop).collect()
    }

    fn events(pop: Pop) -> impl Iterator<Item = Event> {
        std::iter::once(Event::Pop(pop.cell()))
    }

    fn yield_of(_: &State, pop: Pop) -> usize {
        pop.size.into()
    }

    fn prospect(&self, state: &State) -> Prospect {
        let pops = self.0.limit.zip(state.moves_left()).map(|(limit, left)| limit - left as u16);
        let (pops, board) = (pops.unwrap_or(0), state.board());
        let (earned, hindrances) = (self.0.goal.earned(state), hindrances(board));
        if state.rules().refills() || state.quotas_left().is_some() {
            return self.open_prospect(state, pops, hindrances);
        }
        let colours = board.colour_counts().map(|count| count as u16);
        let tally = Tally { colours, gems: state.gems() as u16, pops };
        if self.0.counts_moves() {
            let spread = Spread { groups: groups(board), lone: hindrances.lone, pops_needed: 1 };
            return self.0.prospect_in_moves(earned, &tally, spread);
        }
        self.0.prospect(earned, &tally, hindrances)
    }
}

/// The groups of tiles, lone ones included.
fn groups(board: &Board) -> u32 {
    let mut search = board.search();
    let tiles =
        board.vertices().filter(|&at| matches!(board.piece_at(at), Some(Piece::Coloured(_))));
    tiles.filter(|&tile| !board.group_from(&mut search, tile).is_empty()).count() as u32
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
