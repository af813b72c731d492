//! Always taking the largest group. On a large board or under a tight limit on moves, a narrow beam may do worse.

use std::collections::BinaryHeap;

use repop_core::board::{Board, Vertex};
use repop_core::event::Event;
use repop_core::game::State;
use repop_core::game::samegame::is_tile;
use repop_core::level::Game;

use super::budget::{Meter, Work};
use super::puzzle::mix;

/// On a board of more cells than this, a short search is one narrow beam.
const LARGE: usize = 32 * 32;
/// How ties are settled changes a game's score by some percent, so one game is played in each way.
const TIES: [Ties; 8] = {
    use Ties::*;
    [First, Last, Random(2), Random(3), Random(4), Random(5), Random(6), Random(7)]
};
/// The games end when this share of the budget is gone, so that a search has the rest.
const GAMES_UNTIL: f64 = 0.5;
/// Playing a move on this many cells is one unit of work, and so is looking again at this many.
const CELLS_PLAYED: usize = 128;
const CELLS_SEEN: usize = 8;

/// Which of two equal groups is taken, in reading order.
#[derive(Clone, Copy)]
enum Ties {
    First,
    Last,
    Random(u64),
}

/// Greedy games from `start`, as far as the `meter` allows. There are none where a search is sure to do better.
pub(super) fn games(start: &State, meter: &mut Meter) -> impl Iterator<Item = (Vec<Event>, State)> {
    let may_pay = start.moves_left().is_some() || start.board().symbols().len() > LARGE;
    let ties = TIES.into_iter().filter(move |_| may_pay && start.rules().game() == Game::SameGame);
    ties.map_while(|ties| game(start, ties, meter))
}

fn game(start: &State, ties: Ties, meter: &mut Meter) -> Option<(Vec<Event>, State)> {
    // Under a limit, the first two games are worth more than a hurried search.
    let is_needed = start.moves_left().is_some() && !matches!(ties, Ties::Random(_));
    let until = if is_needed { 1.0 } else { GAMES_UNTIL };
    let (mut state, mut line) = (start.clone(), Vec::new());
    let mut groups = Groups { by_size: BinaryHeap::new(), ties };
    groups.add(state.board(), state.board().vertices());
    while state.has_moves() && meter.used() < until {
        let before = state.board().symbols().to_vec();
        line.push(groups.pop_the_largest(&mut state)?);
        let board = state.board();
        let changed = differences(&before, board.symbols());
        let near = Vec::from_iter(changed.flat_map(|at| board.topology().edges(at).chain([at])));
        meter.spend((1 + before.len() / CELLS_PLAYED + near.len() / CELLS_SEEN) as Work);
        groups.add(board, near);
    }
    (!state.has_moves()).then_some((line, state))
}

/// Where two boards differ. A move changes little of a large one, so equal runs are skipped whole.
fn differences(before: &[u8], after: &[u8]) -> impl Iterator<Item = Vertex> {
    const RUN: usize = 32;
    let runs = (0..before.len()).step_by(RUN).map(|start| start..before.len().min(start + RUN));
    let changed = runs.filter(|run| before[run.clone()] != after[run.clone()]);
    changed.flatten().filter(|&at| before[at] != after[at])
}

/// A group's size, a number that settles ties, and one of its lowest tiles. Under some rules, only a
/// tile on the floor can be clicked.
type Ranked = (usize, u64, Vertex);

/// Every group of a board, and some that it no longer has. A move changes few, so only those are added.
struct Groups {
    by_size: BinaryHeap<Ranked>,
    ties: Ties,
}

impl Groups {
    fn ranked(&self, group: &[Vertex]) -> Option<Ranked> {
        let first = *group.iter().min()? as u64;
        let tie = match self.ties {
            Ties::First => !first,
            Ties::Last => first,
            Ties::Random(seed) => mix(seed, [first, 0]),
        };
        Some((group.len(), tie, *group.iter().max()?))
    }

    /// Adds the groups that these `cells` are in.
    fn add(&mut self, board: &Board, cells: impl IntoIterator<Item = Vertex>) {
        let mut search = board.search();
        for cell in cells.into_iter().filter(|&at| is_tile(board, at)) {
            self.by_size.extend(self.ranked(&board.group_from(&mut search, cell)));
        }
    }

    fn pop_the_largest(&mut self, state: &mut State) -> Option<Event> {
        loop {
            let (largest @ (.., tile), board) = (self.by_size.pop()?, state.board());
            let pop = Event::Pop(board.layout().cell(tile));
            let stands = is_tile(board, tile)
                && self.ranked(&board.group_from(&mut board.search(), tile)) == Some(largest);
            if stands && state.advance(pop).is_ok() {
                return Some(pop);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use repop_core::board::Cell;
    use repop_core::level::{Level, RuleSet};

    use super::*;
    use crate::generate::{Recipe, generate};
    use crate::{Budget, Solver, Stop};

    fn start(set: RuleSet, side: usize, moves: u32) -> State {
        let recipe = Recipe::rectangle(Game::SameGame, side, side, 5, 1).unwrap();
        let board = generate(&recipe, &Stop::default()).unwrap();
        State::new(&Level::new(set.rules().moves(moves), board.rows()).unwrap())
    }

    fn group(state: &State, event: Event) -> Vec<Cell> {
        if let Event::Pop(cell) = event { state.board().group(cell) } else { Vec::new() }
    }

    #[test]
    fn each_pop_is_of_the_first_or_the_last_largest_group_under_every_rule_set() {
        for (&set, ties) in
            RuleSet::ALL.iter().flat_map(|set| [(set, Ties::First), (set, Ties::Last)])
        {
            let mut state = start(set, 12, 40);
            let (line, _) =
                game(&state, ties, &mut Meter::of_work(Work::MAX, &Stop::default())).unwrap();
            for pop in line {
                let mut moves = state.legal_moves();
                if matches!(ties, Ties::First) {
                    moves.reverse();
                }
                let largest = moves.into_iter().max_by_key(|&it| group(&state, it).len()).unwrap();
                assert_eq!(group(&state, pop), group(&state, largest), "{set}");
                state.advance(pop).unwrap();
            }
        }
    }

    #[test]
    fn only_under_a_limit_may_greedy_games_take_most_of_a_small_budget() {
        for (moves, share) in [(0, 0.5..0.6), (400, 1.0..1.1)] {
            let mut meter = Meter::of_work(5_000, &Stop::default());
            games(&start(RuleSet::Standard, 40, moves), &mut meter).for_each(drop);
            assert!(share.contains(&meter.used()), "{} with {moves} moves", meter.used());
        }
    }

    #[test]
    fn under_a_limit_on_a_large_board_the_solver_beats_greedy_play() {
        for (side, moves) in [(33, 100), (40, 250)] {
            let mut state = start(RuleSet::Standard, side, moves);
            let solved = Solver::new(Budget::Effort(1)).threads(1).run(&state).score();
            while let Some(pop) =
                state.legal_moves().into_iter().max_by_key(|&it| group(&state, it).len())
            {
                state.advance(pop).unwrap();
            }
            assert!(solved > state.score(), "{solved} against {}", state.score());
        }
    }
}
