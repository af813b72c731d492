//! The solver against always taking the largest group, across sizes, limits and rule sets.

use std::time::Instant;

use repop_core::event::Event;
use repop_core::game::State;
use repop_core::level::{Game, Level, RuleSet};
use repop_solve::Solver;

use super::{random, timed};

const SECONDS: f64 = 0.3;
const SIDES: [usize; 5] = [15, 30, 33, 50, 100];
/// The tiles for each move that is allowed. 0 leaves the rule set's own limit, if it has one.
const TILES_A_MOVE: [usize; 4] = [30, 10, 4, 0];

pub fn table() {
    println!("Against greedy play, in {SECONDS} s");
    println!(
        "  {:<14} {:>4} {:>6} {:>12} {:>12} {:>8}",
        "", "side", "moves", "greedy", "solver", "seconds"
    );
    for set in RuleSet::ALL {
        for (side, tiles) in SIDES.into_iter().flat_map(|side| TILES_A_MOVE.map(|it| (side, it))) {
            let mut rules = set.rules();
            rules.moves = (side * side).checked_div(tiles).map_or(rules.moves, |it| it as u32);
            let board = random(Game::SameGame, (side, side), 5, 0);
            let start = State::new(&Level::new(rules, board.rows()).unwrap());
            let (greedy, started) = (greedy_score(&start), Instant::now());
            let solved = Solver::new(timed(SECONDS)).threads(1).run(&start).score();
            let (seconds, moves) = (started.elapsed().as_secs_f64(), rules.moves);
            let loses = if solved < greedy { " loses" } else { "" };
            let overruns = if seconds > SECONDS + 0.1 { " overruns" } else { "" };
            let name = set.title();
            println!(
                "  {name:<14} {side:>4} {moves:>6} {greedy:>12} {solved:>12} {seconds:>8.2}{loses}{overruns}"
            );
        }
    }
}

/// Of equal groups it takes the last. It shares no code with the solver's own greedy games.
fn greedy_score(start: &State) -> i64 {
    let mut state = start.clone();
    loop {
        let (board, moves) = (state.board(), state.legal_moves());
        let mut search = board.search();
        let size = |&event: &Event| match event {
            Event::Pop(cell) => {
                board.layout().vertex(cell).map(|it| board.group_from(&mut search, it).len())
            }
            _ => None,
        };
        let Some(largest) = moves.into_iter().max_by_key(size) else { return state.score() };
        state.advance(largest).unwrap();
    }
}
