//! The heart of a score server: judges each game on standard input against the levels of a file.
//!
//!     cargo run --example score_checker -- LEVELS < chat.txt

use std::error::Error;
use std::ffi::OsStr;
use std::io::{self, Read};
use std::process::ExitCode;
use std::{env, fs};

use repop::level::Level;
use repop::replay::Invalid;
use repop::{Item, ReadErrorKind};

fn main() -> ExitCode {
    let Some(path) = env::args_os().nth(1) else {
        eprintln!("usage: score_checker LEVELS < ENTRIES");
        return ExitCode::FAILURE;
    };
    if let Err(error) = check(&path) {
        eprintln!("cannot check against {}: {error}", path.display());
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn check(path: &OsStr) -> Result<(), Box<dyn Error>> {
    let mut levels = Vec::new();
    for item in repop::read(fs::read(path)?) {
        levels.extend_from_slice(item?.levels());
    }
    // A byte past the most that Repop reads is enough for it to refuse the rest.
    let mut entries = Vec::new();
    io::stdin().take((16 << 20) + 1).read_to_end(&mut entries)?;
    for entry in repop::read(entries) {
        println!("{}", judge(entry, &levels).unwrap_or_else(|why| format!("refused: {why}")));
    }
    Ok(())
}

fn judge(entry: Result<Item, Invalid>, levels: &[Level]) -> Result<String, Box<dyn Error>> {
    let replay = match entry {
        Ok(Item::Replay(replay)) => replay,
        Ok(_) => return Err("it is not a game".into()),
        Err(invalid) if invalid.read_error() == Some(ReadErrorKind::NeedsNewer) => {
            return Err("this checker is too old for it".into());
        }
        Err(invalid) => return Err(invalid.into()),
    };
    // Anyone can retitle the level in a replay, so only its id is believed.
    let level = levels.iter().find(|level| level.id() == replay.level().id());
    let level = level.ok_or("it is of another level")?;
    let score = replay.verify()?.ranked_score()?;
    // `{:?}` escapes whatever a name could do to a terminal.
    Ok(format!("{score} on {:?} by {:?}", level.title(), replay.players()[0]))
}

#[test]
fn only_a_finished_game_for_one_on_a_known_level_scores() {
    let level =
        |row| Level::new(repop::level::Game::SameGame, &[row]).unwrap().with_title("Row").unwrap();
    let code = |row, players: &[&str], pops| {
        let mut recorder = repop::replay::Recorder::new(&level(row), players).unwrap();
        (0..pops).for_each(|_| recorder.push("pop 0 0".parse().unwrap()).unwrap());
        Item::Replay(recorder.finish()).share_code()
    };
    let chat = [
        code("RRRGG", &["Ada"], 2),
        code("RRRGG", &["Ada"], 1),
        code("RRRGG", &["Ada", "Bo"], 2),
        code("RR", &["Ada"], 1),
    ];
    let verdict = |entry| judge(entry, &[level("RRRGG")]).unwrap_or_else(|why| why.to_string());
    assert_eq!(
        Vec::from_iter(repop::read(chat.join(" and ")).into_iter().map(verdict)),
        [
            "1001 on \"Row\" by \"Ada\"",
            "the game is unfinished",
            "it is a two-player game",
            "it is of another level"
        ]
    );
}
