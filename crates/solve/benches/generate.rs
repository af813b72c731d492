//! Times the making of clearable boards on one thread, and measures how mixed they are, as
//! `docs/solver.md` reports.

use std::time::Instant;

use repop_core::game::State;
use repop_core::level::{Game, Level};
use repop_solve::Stop;
use repop_solve::generate::{Demand, Recipe, generate};

fn main() {
    println!("game       size  colours  asked  made  seconds  like neighbours  by chance");
    let requests = [
        (Game::SameGame, (15, 15), 3, 100),
        (Game::SameGame, (15, 15), 5, 100),
        (Game::SameGame, (15, 15), 9, 100),
        (Game::SameGame, (40, 40), 5, 10),
        (Game::SameGame, (100, 100), 3, 2),
        (Game::SameGame, (100, 100), 5, 2),
        (Game::SameGame, (100, 100), 9, 2),
        (Game::Bubble, (8, 6), 5, 100),
        (Game::Bubble, (30, 20), 5, 2),
    ];
    for (game, size, colours, count) in requests {
        let started = Instant::now();
        let levels: Vec<Level> =
            (0..count).flat_map(|seed| clearable(game, size, colours, seed)).collect();
        let seconds = started.elapsed().as_secs_f64();
        let (game, size) = (game.to_string(), format!("{}x{}", size.0, size.1));
        println!(
            "{game:<8} {size:>7} {colours:>7} {count:>6} {:>5} {seconds:>8.2} {:>15.1}% {:>9.1}%",
            levels.len(),
            100.0 * share_alike(&levels),
            100.0 / colours as f64
        );
    }
}

fn clearable(game: Game, size: (usize, usize), colours: usize, seed: u64) -> Option<Level> {
    let recipe = Recipe::rectangle(game, size.0, size.1, colours, seed).unwrap();
    generate(&Recipe { demand: Demand::Clearable, ..recipe }, &Stop::default()).ok()
}

/// Of all pairs of touching pieces, the share that have one colour.
fn share_alike(levels: &[Level]) -> f64 {
    let (mut alike, mut pairs) = (0, 0);
    for state in levels.iter().map(State::new) {
        let board = state.board();
        for (cell, piece) in board.pieces() {
            for other in board.neighbours(cell).filter_map(|at| board.piece(at)) {
                (alike, pairs) = (alike + u32::from(other == piece), pairs + 1);
            }
        }
    }
    f64::from(alike) / f64::from(pairs)
}
