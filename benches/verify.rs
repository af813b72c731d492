//! Times the whole `repop verify` process on files that it makes, as `docs/speed.md` reports.

use std::hint::black_box;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs};

use flate2::Compression;
use flate2::read::DeflateEncoder;
use repop::board::Colour;
use repop::event::Event;
use repop::game::State;
use repop::level::{BubbleRules, Game, Level};
use repop::replay::{Recorder, Replay};
use sha2::{Digest, Sha256};

const GAMES: usize = 10_000;
const RUNS: usize = 7;

fn main() -> ExitCode {
    // It runs itself as `repop`, since only a process itself can read its peak memory.
    if env::args().nth(1).is_some_and(|command| command == "verify") {
        let status = repop::internal::run();
        eprint!("{}", peak_memory().unwrap_or_default());
        return status;
    }
    let scratch = tempfile::tempdir().unwrap();
    many_games(scratch.path());
    large_games(scratch.path());
    past_the_limits(scratch.path());
    ExitCode::SUCCESS
}

fn many_games(scratch: &Path) {
    let mut random = fastrand::Rng::with_seed(1);
    let games: Vec<Replay> =
        (0..GAMES).map(|_| random_game(15, 15, usize::MAX, &mut random)).collect();
    let states: Vec<Vec<String>> = games.iter().map(state_texts).collect();
    let chain = fastest(|| states.iter().for_each(|game| hash_chain(game)));
    println!("SHA-256 chains of {GAMES} 15x15 games, {} moves: {chain:.1?}", states.concat().len());

    let all = save(scratch, "all", &games);
    let one_thread = report("10,000 games, 1 thread", &all, 1);
    println!("  {:.1} times the chains", one_thread.div_duration_f64(chain));
    let two_threads = report("10,000 games, 2 threads", &all, 2);
    println!("  {:.2} times as fast as 1 thread", one_thread.div_duration_f64(two_threads));
    report("1,000 games, 1 thread", &save(scratch, "tenth", &games[..GAMES / 10]), 1);
}

/// Twenty copies of each game, so that starting the process is a small part of the time.
fn large_games(scratch: &Path) {
    let mut random = fastrand::Rng::with_seed(2);
    let cases = [
        ("20 games of 100x10, 200 pops", random_game(100, 10, 200, &mut random)),
        ("20 games of 100x100, 200 pops", random_game(100, 100, 200, &mut random)),
        ("20 games of 100x100, 2,000 pops", random_game(100, 100, 2000, &mut random)),
    ];
    for (name, game) in cases {
        report(name, &save(scratch, name, &vec![game; 20]), 1);
    }
    for shots in [1_000, 10_000] {
        let name = format!("100x100 bubbles, {shots} shots and {} swaps", 4 * shots);
        report(&name, &save(scratch, &name, &[hardest_game(shots)]), 1);
    }
}

fn past_the_limits(scratch: &Path) {
    let filled = |unit: &str| unit.repeat(((16 << 20) - 100) / unit.len());
    let event = r#"{"move":"swap","hash":"00000000"},"#;
    let cases = [
        ("32 MiB of spaces", " ".repeat(32 << 20)),
        ("16 MiB of nesting", format!(r#"{{"format":"repop-replay","level":{}"#, filled("["))),
        (
            "16 MiB of moves",
            format!(r#"{{"format":"repop-replay","events":[{}{{}}]}}"#, filled(event)),
        ),
        ("16 MiB of share codes", filled("repop1:")),
        ("a share code that inflates to 1 GiB", inflating_code(1 << 30)),
    ];
    for (name, contents) in cases {
        let file = scratch.join("refused");
        fs::write(&file, contents).unwrap();
        time(name, &file, 1, "limit");
    }
}

fn inflating_code(bytes: u64) -> String {
    let mut deflated = Vec::new();
    DeflateEncoder::new(io::repeat(b' ').take(bytes), Compression::fast())
        .read_to_end(&mut deflated)
        .unwrap();
    let mut frame = [&[1][..], &(deflated.len() as u32).to_be_bytes(), &deflated].concat();
    frame.extend(crc32fast::hash(&frame).to_be_bytes());
    format!("repop1:{}", data_encoding::BASE32_NOPAD.encode(&frame))
}

/// Five colours, popped at random, with timings as the window records them.
fn random_game(
    width: usize,
    height: usize,
    most_pops: usize,
    random: &mut fastrand::Rng,
) -> Replay {
    let mut row = |_| (0..width).map(|_| Colour::ALL[random.usize(..5)].letter()).collect();
    let rows: Vec<String> = (0..height).map(&mut row).collect();
    let mut recorder =
        Recorder::new(&Level::new(Game::SameGame, &rows).unwrap(), &["Bench"]).unwrap();
    for _ in 0..most_pops {
        let Some(event) = random.choice(recorder.state().legal_moves()) else { break };
        recorder.push_timed(event, Some(random.u32(300..6000))).unwrap();
    }
    recorder.finish()
}

/// About the most work that the limits allow: the largest field stays nearly full, so that every
/// event hashes all of it and every pop searches all of it for floaters.
fn hardest_game(shots: u32) -> Replay {
    let mut rules = BubbleRules::default();
    (rules.rows, rules.shots, rules.queue) = (100, shots, vec![Colour::Red]);
    let rows: Vec<String> =
        (0..98).map(|row| if row < 97 { "G" } else { "*" }.repeat(100 - row % 2)).collect();
    let mut recorder = Recorder::new(&Level::new(rules, &rows).unwrap(), &["Bench"]).unwrap();
    for _ in 0..4 * shots {
        recorder.push(Event::Swap).unwrap();
    }
    for _ in 0..shots {
        recorder.push(Event::Shoot(0)).unwrap();
    }
    recorder.finish()
}

fn state_texts(game: &Replay) -> Vec<String> {
    let step = |state: &mut State, event| {
        *state = state.apply(event).unwrap().0;
        Some(format!("{}|{}", state.board().rows().concat(), state.score()))
    };
    game.events().scan(State::new(game.level()), step).collect()
}

fn hash_chain(states: &[String]) {
    let link = |link: [u8; 32], state| {
        Sha256::new().chain_update(link).chain_update(state).finalize().into()
    };
    black_box(states.iter().fold([0; 32], link));
}

fn save(scratch: &Path, name: &str, games: &[Replay]) -> PathBuf {
    let folder = scratch.join(name);
    fs::create_dir(&folder).unwrap();
    for (number, game) in games.iter().enumerate() {
        fs::write(folder.join(format!("{number:05}.replay.json")), game.to_json()).unwrap();
    }
    folder
}

fn report(name: &str, folder: &Path, threads: usize) -> Duration {
    time(name, folder, threads, r#""valid":true"#)
}

/// Prints the time and the memory that verifying `path` takes. Every verdict must say `expected`.
fn time(name: &str, path: &Path, threads: usize, expected: &str) -> Duration {
    let mut verify = Command::new(env::current_exe().unwrap());
    verify.args(["verify", "--json"]).arg(path).env("RAYON_NUM_THREADS", threads.to_string());
    let checked = verify.output().unwrap();
    let [verdicts, memory] =
        [checked.stdout, checked.stderr].map(|text| String::from_utf8(text).unwrap());
    assert!(
        !verdicts.is_empty() && verdicts.lines().all(|verdict| verdict.contains(expected)),
        "{name}"
    );

    verify.stdout(Stdio::null()).stderr(Stdio::null());
    let time = fastest(|| assert_eq!(verify.status().unwrap(), checked.status));
    println!("{name:<48} {:>7.1} ms {memory:>10}", time.as_secs_f64() * 1e3);
    time
}

/// Other work on the machine only ever adds time, so the fastest run is the truest.
fn fastest(mut work: impl FnMut()) -> Duration {
    let time = |_| {
        let start = Instant::now();
        work();
        start.elapsed()
    };
    (0..RUNS).map(time).min().unwrap()
}

/// On Linux only.
fn peak_memory() -> Option<String> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    Some(status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim().to_owned())
}
