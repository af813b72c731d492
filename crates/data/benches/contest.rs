//! How long a kept contest of 10,000 entries takes to open.

use std::error::Error;
use std::time::{Duration, Instant};

use jiff::Timestamp;
use repop_core::Item;
use repop_core::level::{Game, Level};
use repop_core::replay::{Recorder, Replay};
use repop_data::contest::{Amendment, Submission, Totals};
use repop_data::inputs::Location;
use repop_data::store::Store;
use repop_solve::Stop;
use repop_solve::generate::{Recipe, generate};

const ENTRIES: usize = 10_000;

fn main() -> Result<(), Box<dyn Error>> {
    let level =
        |seed| generate(&Recipe::rectangle(Game::SameGame, 15, 15, 5, seed)?, &Stop::default());
    let levels = [level(1)?, level(2)?, level(3)?];
    let submit = |number: usize| -> Result<_, Box<dyn Error>> {
        let game = Item::Replay(random_game(&levels[number % 3], number / 3)?);
        let location = Location { file: "chat.txt".into(), entry: Some(number + 1) };
        Ok(Submission::new(location, &Ok(game), Timestamp::now()))
    };
    let home = tempfile::tempdir()?;
    let store = Store::new(home.path(), |error| panic!("{error:?}"));
    let mut contest = store.new_contest("Benchmark");
    contest.apply(Amendment::Enter((0..ENTRIES).map(submit).collect::<Result<_, _>>()?))?;
    let file = contest.file().expect("it has entries").clone();
    drop(contest);
    store.flush();

    let (mut opening, mut ranking, mut players) = (Duration::MAX, Duration::MAX, 0);
    for _ in 0..5 {
        let started = Instant::now();
        let contest = store.contest(&file)?;
        let verified = Instant::now();
        players = contest.results().standings(Totals::Relative).len();
        (opening, ranking) = (opening.min(started.elapsed()), ranking.min(verified.elapsed()));
        drop(contest);
        store.flush();
    }
    let megabytes = store.path(&file).metadata()?.len() as f64 / 1e6;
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
