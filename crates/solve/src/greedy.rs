//! Always taking the largest group. On a large board or under a tight limit on moves, a narrow beam may do worse.

use std::collections::BinaryHeap;

use repop_core::board::{Board, Piece, Vertex};
use repop_core::event::Event;
use repop_core::game::State;
use repop_core::level::Game;

use super::budget::{Meter, Work};
use super::puzzle::mix;

/// On a board of more cells than this, a short search is one narrow beam.
const LARGE: usize = 32 * 32;
/// How ties are settled changes a game's score by some percent, so this many games are played.
const GAMES: u64 = 8;
/// Playing a move on this many cells is one unit of work, and so is looking again at this many.
const CELLS_PLAYED: usize = 128;
const CELLS_SEEN: usize = 8;

/// Greedy games from `start`, as far as the `meter` allows. There are none where a search is sure to do better.
pub(super) fn games(start: &State, meter: &mut Meter) -> impl Iterator<Item = (Vec<Event>, State)> {
    let may_pay = start.moves_left().is_some() || start.board().symbols().len() > LARGE;
    let seeds = (0..GAMES).filter(move |_| may_pay && start.rules().game() == Game::SameGame);
    seeds.map_while(|seed| game(start, seed, meter))
}

fn game(start: &State, seed: u64, meter: &mut Meter) -> Option<(Vec<Event>, State)> {
    let (mut state, mut line) = (start.clone(), Vec::new());
    let mut groups = Groups { by_size: BinaryHeap::new(), seed };
    groups.add(state.board(), state.board().vertices());
    while state.has_moves() && !meter.is_spent() {
        let before = state.board().symbols().to_vec();
        line.push(groups.pop_the_largest(&mut state)?);
        let board = state.board();
        let changed = board.vertices().filter(|&at| before[at] != board.symbols()[at]);
        let near = Vec::from_iter(changed.flat_map(|at| board.topology().edges(at).chain([at])));
        meter.spend((1 + before.len() / CELLS_PLAYED + near.len() / CELLS_SEEN) as Work);
        groups.add(board, near);
    }
    (!state.has_moves()).then_some((line, state))
}

/// Every group of a board, and some that it no longer has. A move changes few, so only those are added.
struct Groups {
    /// A group's size, a number that settles ties, and one of its lowest tiles.
    by_size: BinaryHeap<(usize, u64, Vertex)>,
    seed: u64,
}

impl Groups {
    /// Adds the groups that these `cells` are in.
    fn add(&mut self, board: &Board, cells: impl IntoIterator<Item = Vertex>) {
        let mut search = board.search();
        for cell in cells.into_iter().filter(|&at| is_tile(board, at)) {
            let group = board.group_from(&mut search, cell);
            // Under some rules, only a tile on the floor can be clicked.
            if let Some(lowest) = group.iter().copied().max() {
                self.by_size.push((group.len(), mix(self.seed, [lowest as u64, 0]), lowest));
            }
        }
    }

    fn pop_the_largest(&mut self, state: &mut State) -> Option<Event> {
        loop {
            let ((size, _, tile), board) = (self.by_size.pop()?, state.board());
            let pop = Event::Pop(board.layout().cell(tile));
            let stands =
                is_tile(board, tile) && board.group_from(&mut board.search(), tile).len() == size;
            if stands && state.advance(pop).is_ok() {
                return Some(pop);
            }
        }
    }
}

fn is_tile(board: &Board, at: Vertex) -> bool {
    matches!(board.piece_at(at), Some(Piece::Coloured(_)))
}

#[cfg(test)]
mod tests {
    use repop_core::level::{Level, RuleSet};

    use super::*;
    use crate::generate::{Recipe, generate};
    use crate::{Budget, Solver, Stop};

    fn start(set: RuleSet, side: usize, moves: u32) -> State {
        let recipe = Recipe::rectangle(Game::SameGame, side, side, 5, 1).unwrap();
        let board = generate(&recipe, &Stop::default()).unwrap();
        State::new(&Level::new(set.rules().moves(moves), board.rows()).unwrap())
    }

    fn size(state: &State, event: Event) -> usize {
        if let Event::Pop(cell) = event { state.board().group(cell).len() } else { 0 }
    }

    #[test]
    fn each_pop_is_of_a_largest_group_under_every_rule_set() {
        for &set in RuleSet::ALL {
            let mut state = start(set, 12, 40);
            let (line, _) =
                game(&state, 0, &mut Meter::of_work(Work::MAX, &Stop::default())).unwrap();
            for pop in line {
                let largest = state.legal_moves().into_iter().map(|it| size(&state, it)).max();
                assert_eq!(Some(size(&state, pop)), largest, "{set}");
                state.advance(pop).unwrap();
            }
        }
    }

    #[test]
    fn under_a_limit_on_a_large_board_the_solver_beats_greedy_play() {
        for (side, moves) in [(33, 100), (40, 250)] {
            let mut state = start(RuleSet::Standard, side, moves);
            let solved = Solver::new(Budget::Effort(1)).threads(1).run(&state).score();
            while let Some(pop) = state.legal_moves().into_iter().max_by_key(|&it| size(&state, it))
            {
                state.advance(pop).unwrap();
            }
            assert!(solved > state.score(), "{solved} against {}", state.score());
        }
    }
}
