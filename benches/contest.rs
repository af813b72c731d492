//! Measures a contest and its server, as `docs/speed.md` reports. It reads memory from Linux's `/proc`.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use jiff::Timestamp;
use rayon::prelude::*;
use repop_core::Item;
use repop_core::level::{Game, Level};
use repop_core::replay::Recorder;
use repop_data::contest::{Addition, Amendment, Plan, Round, Submission, Totals};
use repop_data::inputs::Input;
use repop_data::store::ContestFile;
use repop_solve::Stop;
use repop_solve::generate::{Recipe, generate};
use serde_json::{Value, json};
use ureq::Agent;

const PLAYERS: usize = 200;
/// Each player sends this many in a burst, which is under the limit for a minute.
const BURST: usize = 50;

fn main() {
    let level = |seed| {
        generate(&Recipe::rectangle(Game::SameGame, 15, 15, 5, seed).unwrap(), &Stop::default())
    };
    let levels = Vec::from_iter((0..5).map(|seed| level(seed).unwrap()));
    let codes =
        Vec::from_par_iter((0..100_000).into_par_iter().map(|n| game(&levels[n % 5], n as u64)));
    let folder = tempfile::tempdir().unwrap();
    let begin = |name: &str| {
        let mut file = ContestFile::create(&folder.path().join(name), name).unwrap();
        let round = Round::new(Plan::default(), &levels);
        file.turn().unwrap().amend(&Amendment::AddRound { place: 0, round }).unwrap();
        (file, folder.path().join(name))
    };

    println!(
        "{} entries from {PLAYERS} players at once\n  offered a second  taken a second  median  99%",
        PLAYERS * BURST
    );
    for rate in [Some(1_000.0), Some(2_000.0), None] {
        load(&Served::start(&begin(&format!("{rate:?}")).1), &codes, rate);
    }
    println!(
        "entries  players  file  start  standings after an entry  again  peak memory  window opens"
    );
    for (entries, players) in
        [(10_000, PLAYERS), (100_000, PLAYERS), (100_000, 2_000), (100_000, 20_000)]
    {
        let (mut file, path) = begin(&format!("{entries}-{players}"));
        let entry = |(n, code): (usize, &String)| {
            let player = format!("Player {}", n / 5 % players);
            Submission::posted(code.as_bytes(), player, Timestamp::now(), |_| true).unwrap()
        };
        for batch in
            Vec::from_par_iter(codes[..entries].par_iter().enumerate().map(entry)).chunks(100)
        {
            file.turn().unwrap().amend(&Amendment::Enter(batch.to_vec())).unwrap();
        }
        drop(file);
        print!("{entries:>7} {players:>8}");
        size(&path, &codes);
    }
    pasting(&mut begin("chat").0, &codes[..10_000]);
}

/// A random game with its timings, as a code.
fn game(level: &Level, seed: u64) -> String {
    let (mut recorder, mut random) =
        (Recorder::new(level, &["Player"]).unwrap(), fastrand::Rng::with_seed(seed));
    while let Some(event) = random.choice(recorder.state().legal_moves()) {
        recorder.push_timed(event, Some(random.u32(300..10_000))).unwrap();
    }
    Item::Replay(recorder.finish()).share_code()
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let started = Instant::now();
    (work(), started.elapsed())
}

struct Served {
    child: Child,
    api: String,
    invitation: String,
}

impl Served {
    fn start(path: &Path) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_repop"));
        command.args(["serve", "--json", "--listen", "127.0.0.1:0"]).arg(path);
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let told: Value = serde_json::from_str(&line).unwrap();
        let (address, invitation) = told["url"].as_str().unwrap().split_once('#').unwrap();
        Self { child, api: format!("{address}api"), invitation: invitation.to_owned() }
    }

    fn post(&self, agent: &Agent, route: &str, token: &str, body: &str) -> String {
        let request = agent.post(format!("{}/{route}", self.api));
        let mut answer =
            request.header("authorization", format!("Bearer {token}")).send(body).unwrap();
        assert_eq!(answer.status(), 201);
        answer.body_mut().read_to_string().unwrap()
    }

    /// A new player's own connection, and their token.
    fn join(&self, name: &str) -> (Agent, String) {
        let agent: Agent = Agent::config_builder().proxy(None).build().into();
        let joined =
            self.post(&agent, "players", &self.invitation, &json!({ "name": name }).to_string());
        (
            agent,
            serde_json::from_str::<Value>(&joined).unwrap()["token"].as_str().unwrap().to_owned(),
        )
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

/// With a `rate`, each entry's wait counts from when it was due. With none, each is sent at once.
fn load(server: &Served, codes: &[String], rate: Option<f64>) {
    let players =
        Vec::from_iter((0..PLAYERS).map(|player| server.join(&format!("Player {player}"))));
    let started = Instant::now() + Duration::from_millis(200);
    let send = |number: usize, (agent, token): &(Agent, String)| {
        let due = started + Duration::from_secs_f64(rate.map_or(0.0, |rate| number as f64 / rate));
        std::thread::sleep(due.saturating_duration_since(Instant::now()));
        let from = if rate.is_some() { due } else { Instant::now() };
        server.post(agent, "entries", token, &codes[number]);
        from.elapsed()
    };
    let mut waits: Vec<Duration> = std::thread::scope(|scope| {
        let burst = |(first, player)| {
            scope.spawn(move || {
                Vec::from_iter((0..BURST).map(|n| send(first + n * PLAYERS, player)))
            })
        };
        let threads = Vec::from_iter(players.iter().enumerate().map(burst));
        threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    });
    let taken = waits.len() as f64 / started.elapsed().as_secs_f64();
    waits.sort_unstable();
    let [median, most] = [50, 99].map(|percent| waits[waits.len() * percent / 100]);
    let offered = rate.map_or("all".to_owned(), |rate| rate.to_string());
    println!("  {offered:>16} {taken:>15.0} {median:>7.1?} {most:>7.1?}");
}

/// Each new player's entry changes the standings, so they are worked out anew.
fn size(path: &Path, codes: &[String]) {
    let (server, start) = timed(|| Served::start(path));
    let standings = |number: usize| {
        let (agent, token) = server.join(&format!("Newcomer {number}"));
        server.post(&agent, "entries", &token, &codes[number]);
        let request = || {
            agent
                .get(format!("{}/standings", server.api))
                .header("authorization", format!("Bearer {token}"))
        };
        [(); 2].map(|()| {
            timed(|| request().call().unwrap().body_mut().with_config().read_to_vec().unwrap()).1
        })
    };
    let times = Vec::from_iter((0..9).map(standings));
    let [anew, again] = [0, 1]
        .map(|which| *Vec::from_iter(times.iter().map(|it| it[which])).select_nth_unstable(4).1);
    let status =
        std::fs::read_to_string(format!("/proc/{}/status", server.child.id())).unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("?").trim();
    let open =
        || ContestFile::open(path).unwrap().results(Timestamp::now()).standings(Totals::Score);
    let (megabytes, opening) = (path.metadata().unwrap().len() / 1_000_000, timed(open).1);
    println!(
        " {megabytes:>3} MB {start:>6.2?} {anew:>9.1?} {again:>9.1?} {peak:>12} {opening:>7.2?}"
    );
}

fn pasting(file: &mut ContestFile, codes: &[String]) {
    let chat =
        String::from_iter(codes.iter().map(|code| format!("[17/12/2026, 08:00] Eve: {code}\n")));
    for time in ["first", "second"] {
        let input = Input::text("chat", chat.clone().into());
        let (read, took) =
            timed(|| Addition::read(input, file.submissions(), Timestamp::now(), |_| true));
        let Ok(Some(Addition::Entries { sent, .. })) = read else { panic!("it is a chat") };
        println!("Pasting {} codes for the {time} time: {took:.2?}", codes.len());
        file.turn().unwrap().amend(&Amendment::Enter(sent)).unwrap();
    }
}
