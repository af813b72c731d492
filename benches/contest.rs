//! How long a kept contest of 10,000 entries takes to open.

use std::error::Error;
use std::time::{Duration, Instant};

use repop::internal::contests::{self, Opened};
use repop::internal::search::random_level;
use repop::level::{Game, Level};
use repop::replay::{Recorder, Replay};

const ENTRIES: usize = 10_000;

fn main() -> Result<(), Box<dyn Error>> {
    let level = |seed| random_level(Game::SameGame, (15, 15), 5, seed, false);
    let levels = [level(1)?, level(2)?, level(3)?];
    let entry = |number: usize| random_game(&levels[number % 3], number / 3);
    let home = tempfile::tempdir()?;
    let bytes = contests::record(home.path(), (0..ENTRIES).map(entry).collect::<Result<_, _>>()?);

    let (mut opening, mut ranking, mut players) = (Duration::MAX, Duration::MAX, 0);
    for _ in 0..5 {
        let started = Instant::now();
        let contest = Opened::open(home.path());
        let verified = Instant::now();
        players = contest.rank();
        (opening, ranking) = (opening.min(started.elapsed()), ranking.min(verified.elapsed()));
    }
    let megabytes = bytes as f64 / 1e6;
    println!("{ENTRIES} entries by {players} players, {megabytes:.1} MB");
    println!("opening: {opening:.2?}, of which ranking: {ranking:.0?}");
    Ok(())
}

/// A whole game with its timings. One player in ten opens with the 40 moves that all of those play.
fn random_game(level: &Level, player: usize) -> Result<Replay, Box<dyn Error>> {
    let mut recorder = Recorder::new(level, &[format!("Player {player}")])?;
    let (mut own, mut common) =
        (fastrand::Rng::with_seed(player as u64), fastrand::Rng::with_seed(0));
    for number in 0.. {
        let random = if player.is_multiple_of(10) && number < 40 { &mut common } else { &mut own };
        let Some(event) = random.choice(recorder.state().legal_moves()) else { break };
        recorder.push_timed(event, Some(own.u32(300..10_000)))?;
    }
    Ok(recorder.finish())
}
