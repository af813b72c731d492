//! How fast large trees of moves resume and jump.

use std::error::Error;
use std::time::Instant;

use repop_core::history::Node;
use repop_core::level::Game;
use repop_core::play::{Play, PlayChange, Seating, Setup};
use repop_data::store::{Journal, Store};
use repop_solve::Stop;
use repop_solve::generate::{Recipe, generate};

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
    Ok(())
}

fn tree(side: usize, moves: usize) -> Result<(), Box<dyn Error>> {
    let home = tempfile::tempdir()?;
    let store = Store::new(home.path(), |error| panic!("{error:?}"));
    let level = generate(&Recipe::rectangle(Game::SameGame, side, side, 5, 1)?, &Stop::default())?;
    let mut game = store.new_game(Setup { level, seating: Seating::Solo })?;
    let positions = grow(&mut game, moves)?;
    let file = game.file().expect("a move was made").clone();
    drop(game);
    store.flush();

    let started = Instant::now();
    let mut game = Journal::<Play>::resume(&store, &file)?;
    let (resume, memory) = (started.elapsed(), resident_megabytes());
    let mut random = fastrand::Rng::with_seed(2);
    let jumps = (0..2_000).map(|_| {
        let (to, started) = (positions[random.usize(..positions.len())], Instant::now());
        game.apply(PlayChange::GoTo(to)).expect("the position is of this game");
        started.elapsed()
    });
    let worst = jumps.max().unwrap_or_default();
    println!("{side:>3}x{side:<3} {moves:>8} {resume:>8.0?} {worst:>12.2?} {memory:>12.0} MB");
    Ok(())
}

/// Plays at random until the tree has `moves` moves, going back whenever a line ends. Gives every position.
fn grow(game: &mut Journal<Play>, moves: usize) -> Result<Vec<Node>, Box<dyn Error>> {
    let (mut positions, mut random) = (vec![Node::ROOT], fastrand::Rng::with_seed(1));
    while positions.len() <= moves {
        let newest = game.history().newest();
        game.apply(match random.choice(game.state().legal_moves()) {
            Some(event) => PlayChange::Move { event, ms: Some(random.u32(..5_000)) },
            None => PlayChange::GoTo(positions[random.usize(..positions.len())]),
        })?;
        positions.extend(Some(game.history().newest()).filter(|&new| new != newest));
    }
    Ok(positions)
}
