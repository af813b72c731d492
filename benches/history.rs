//! How large trees of moves resume and jump, and what a GIF costs.

use std::error::Error;
use std::time::Instant;

use repop::game::State;
use repop::internal::games::{self, StoredGame};
use repop::internal::search::random_level;
use repop::level;
use repop::solve::{Budget, Solver};

/// Linux only; elsewhere it is 0.
fn resident_megabytes() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes = status
        .lines()
        .find_map(|line| line.strip_prefix("VmRSS:")?.split_whitespace().next()?.parse().ok());
    kilobytes.unwrap_or(0.0) / 1000.0
}

fn main() -> Result<(), Box<dyn Error>> {
    // Each tree is measured in a process of its own, so that memory freed by another is not reused.
    let arguments: Vec<String> = std::env::args().collect();
    if let [_, flag, side, moves] = &arguments[..]
        && flag == "--tree"
    {
        return tree(side.parse()?, moves.parse()?);
    }
    println!("board      moves   resume   worst jump   whole process");
    for (side, moves) in [("15", "10000"), ("15", "100000"), ("100", "3000")] {
        std::process::Command::new(&arguments[0]).args(["--tree", side, moves]).status()?;
    }
    let start = State::new(&random_level(level::Game::SameGame, (15, 15), 5, 1, false)?);
    let solution = Solver::new(Budget::Effort(1)).run(&start);
    let started = Instant::now();
    let kilobytes = games::gif(&start, solution.events()).len() / 1000;
    println!(
        "GIF of a 15x15 game of {} moves: {kilobytes} kB in {:.2?}",
        solution.events().len(),
        started.elapsed()
    );
    Ok(())
}

fn tree(side: usize, moves: usize) -> Result<(), Box<dyn Error>> {
    let home = tempfile::tempdir()?;
    let level = random_level(level::Game::SameGame, (side, side), 5, 1, false)?;
    let (journal, positions) = StoredGame::record(home.path(), level, moves);
    let started = Instant::now();
    let mut game = StoredGame::resume(home.path(), &journal);
    let (resume, memory) = (started.elapsed(), resident_megabytes());
    let mut random = fastrand::Rng::with_seed(2);
    let jumps = (0..2_000).map(|_| {
        let (to, started) = (positions[random.usize(..positions.len())], Instant::now());
        game.jump(to);
        started.elapsed()
    });
    let worst = jumps.max().unwrap_or_default();
    println!("{side:>3}x{side:<3} {moves:>8} {resume:>8.0?} {worst:>12.2?} {memory:>12.0} MB");
    Ok(())
}
