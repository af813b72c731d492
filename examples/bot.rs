//! A bot that plays each level in a file by beam search, and prints its game as a share code.
//!
//!     cargo run --release --example bot -- FILE

use std::cmp::Reverse;
use std::collections::HashSet;
use std::error::Error;
use std::process::ExitCode;
use std::{env, fs};

use repop::Item;
use repop::event::Event;
use repop::game::State;
use repop::level::Level;
use repop::replay::{Assists, RecordError, Recorder, Replay};

/// How many positions the search keeps after each move.
const WIDTH: usize = 30;

fn main() -> ExitCode {
    let Some(path) = env::args_os().nth(1) else {
        eprintln!("usage: bot FILE");
        return ExitCode::FAILURE;
    };
    if let Err(error) = fs::read(&path).map_err(Box::from).and_then(|file| play_all(&file)) {
        eprintln!("{}: {error}", path.display());
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn play_all(file: &[u8]) -> Result<(), Box<dyn Error>> {
    for item in repop::read(file) {
        for level in item?.levels() {
            println!("{}", Item::Replay(play(level)?).share_code());
        }
    }
    Ok(())
}

fn play(level: &Level) -> Result<Replay, RecordError> {
    let mut recorder = Recorder::new(level, &["Example bot"])?;
    recorder.declare(Assists::new(0, 0, true));
    best_line(State::new(level)).into_iter().try_for_each(|event| recorder.push(event))?;
    Ok(recorder.finish())
}

/// The finished game with the highest score that the search comes across.
fn best_line(start: State) -> Vec<Event> {
    let mut best = None;
    let mut seen = HashSet::from([start.clone()]);
    let mut beam = vec![(start, Vec::new())];
    while !beam.is_empty() {
        let mut reached = Vec::new();
        for (state, line) in beam {
            if !state.has_moves() && best.as_ref().is_none_or(|(score, _)| state.score() > *score) {
                best = Some((state.score(), line.clone()));
            }
            for event in state.legal_moves() {
                let mut next = state.clone();
                next.advance(event).expect("the move is legal");
                reached.push((next, [&line[..], &[event]].concat()));
            }
        }
        reached.sort_by_key(|(state, _)| Reverse(state.score()));
        // Many lines lead to one position, and two swaps lead back to where they began.
        let fresh = reached.into_iter().filter(|(state, _)| seen.insert(state.clone()));
        beam = fresh.take(WIDTH).collect();
    }
    best.map(|(_, line)| line).unwrap_or_default()
}

#[test]
fn it_joins_the_reds_before_it_pops_them() {
    let level = Level::new(repop::level::Game::SameGame, &["RRRGGRRR"]).unwrap();
    assert_eq!(play(&level).unwrap().verify().unwrap().ranked_score(), Ok(16 + 1000));
}
