use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::Mutex;

use super::catalogue::Progress;
use super::*;
use crate::event::Event;
use crate::history::Node;
use crate::level::Game;

struct Home {
    folder: tempfile::TempDir,
    reports: Arc<Mutex<Vec<String>>>,
}

impl Home {
    fn new() -> Self {
        Self { folder: tempfile::tempdir().unwrap(), reports: Arc::default() }
    }

    /// The store as one more window sees it.
    fn store(&self) -> Store {
        let reports = Arc::clone(&self.reports);
        Store::new(self.folder.path(), move |report| reports.lock().unwrap().push(report))
    }

    fn reports(&self) -> Vec<String> {
        self.reports.lock().unwrap().clone()
    }

    /// Plays `moves` in a new game, and closes its journal.
    fn played(&self, moves: &[&str]) -> PathBuf {
        let store = self.store();
        let mut game = store.new_game(setup()).unwrap();
        make(&mut game, moves);
        let path = game.path().unwrap().to_owned();
        drop(game);
        store.flush();
        path
    }
}

/// Nothing but the records, so a test sees exactly which came back.
impl Journaled for Vec<u32> {
    const FORMAT: &str = "numbers";
    type Start = ();
    type Record = u32;
    type Refusal = &'static str;

    fn start((): ()) -> Result<Self, Self::Refusal> {
        Ok(Self::new())
    }

    fn fold(&mut self, &number: &u32) -> Result<(), Self::Refusal> {
        self.push(number);
        Ok(())
    }
}

const CLEARING: [&str; 3] = ["pop 0 0", "pop 2 0", "pop 2 0"];

fn setup() -> Setup {
    Setup {
        level: Level::new(Game::SameGame, &["RGGB", "RRGB", "GGBB"]).unwrap(),
        table: Table::Solo,
    }
}

fn make(game: &mut Journal<Play>, moves: &[&str]) {
    for text in moves {
        game.apply(Action::Move { event: text.parse().unwrap(), ms: None }).unwrap();
    }
}

fn line(play: &Play) -> Vec<String> {
    play.events(play.tip()).iter().map(Event::to_string).collect()
}

#[test]
fn a_game_comes_back_with_its_branches_and_cursor() {
    let home = Home::new();
    let store = home.store();
    let mut game = store.game(setup()).unwrap();
    make(&mut game, &CLEARING);
    game.apply(Action::Undo(Node::ROOT)).unwrap();
    make(&mut game, &["pop 0 3", "pop 0 0"]);
    game.apply(Action::Undo(game.undo_target().unwrap())).unwrap();
    drop(game);

    let game = store.game(setup()).unwrap();
    assert_eq!(line(&game), ["pop 0 3", "pop 0 0"]);
    assert_eq!((game.history().leaves().len(), game.state().score()), (2, 4));
    assert_eq!(home.reports(), [""; 0]);
}

#[test]
fn looking_at_a_level_or_a_replay_stores_nothing() {
    let home = Home::new();
    let store = home.store();
    let mut game =
        store.watch(crate::replay::Recorder::new(&setup().level, &[""]).unwrap().finish(), false);
    game.apply(Action::GoTo(Node::ROOT)).unwrap();
    drop((game, store.game(setup())));
    store.flush();
    assert_eq!(home.folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_journal_cut_at_any_byte_gives_exactly_its_whole_records() {
    let home = Home::new();
    let (store, path) = (home.store(), home.played(&CLEARING));
    let bytes = std::fs::read(&path).unwrap();
    for cut in 0..=bytes.len() {
        std::fs::write(&path, &bytes[..cut]).unwrap();
        let whole = bytes[..cut].iter().filter(|&&byte| byte == b'\n').count();
        let resumed = Journal::<Play>::resume(&store, &path).ok();
        assert_eq!(
            resumed.as_deref().map(line),
            whole.checked_sub(1).map(|n| CLEARING.map(String::from)[..n].to_vec())
        );
        drop(resumed);
        store.flush();
    }
    assert_eq!(home.reports(), [""; 0]);
}

#[test]
fn play_goes_on_after_a_torn_record() {
    let home = Home::new();
    let (store, path) = (home.store(), home.played(&CLEARING[..2]));
    let bytes = std::fs::read(&path).unwrap();
    std::fs::write(&path, &bytes[..bytes.len() - 5]).unwrap();
    make(&mut store.game(setup()).unwrap(), &["pop 0 3"]);
    assert_eq!(line(&store.game(setup()).unwrap()), ["pop 0 0", "pop 0 3"]);
}

#[test]
fn a_damaged_journal_is_set_aside_whole_and_its_good_part_plays_on() {
    let home = Home::new();
    let (store, path) = (home.store(), home.played(&CLEARING));
    let damaged = std::fs::read_to_string(&path).unwrap().replacen("pop 2 0", "pop 2 1", 1);
    std::fs::write(&path, &damaged).unwrap();
    assert_eq!(line(&store.game(setup()).unwrap()), ["pop 0 0"]);
    let aside = store.list(Shelf::Damaged, "", "");
    assert_eq!(std::fs::read_to_string(&aside[0].path).unwrap(), damaged);
    assert!(home.reports()[0].contains("record 3 is damaged"), "{:?}", home.reports());
}

#[test]
fn files_from_a_newer_repop_are_left_alone() {
    let home = Home::new();
    let (store, path) = (home.store(), home.played(&CLEARING));
    let journal =
        records::line(&serde_json::json!({"format": "repop-game", "version": 2, "start": 0}));
    let settings = (home.folder.path().join("settings.json"), br#"{"version": 2}"#.to_vec());
    let files = [(path, journal), settings];
    files.iter().for_each(|(path, bytes)| std::fs::write(path, bytes).unwrap());
    store.change_settings(|settings| settings.symbols = false);
    assert!(store.catalogue(&Catalogue::default()).games.is_empty());
    files.iter().for_each(|(path, bytes)| assert_eq!(&std::fs::read(path).unwrap(), bytes));
    assert_eq!(home.reports().iter().filter(|report| report.contains("newer Repop")).count(), 2);
}

#[test]
fn two_windows_lose_nothing_of_each_others() {
    let home = Home::new();
    home.played(&CLEARING[..1]);
    let stores = [home.store(), home.store()];
    let mut games = stores.each_ref().map(|store| store.game(setup()).unwrap());
    make(&mut games[0], &["pop 2 0"]);
    make(&mut games[1], &["pop 0 3"]);
    stores[0].change_settings(|settings| settings.symbols = false);
    stores[0].flush();
    stores[1].change_settings(|settings| settings.animation = false);

    let games = stores[1].catalogue(&Catalogue::default()).games;
    let mut scores: Vec<i64> = games.iter().map(|game| game.item.scores[0]).collect();
    scores.sort_unstable();
    assert_eq!(scores, [5, 10]);
    assert!(!stores[0].settings().symbols && !stores[0].settings().animation);
}

#[test]
fn a_folder_that_cannot_be_written_is_reported_once_and_caught_up_later() {
    let home = Home::new();
    let (store, obstacle) = (home.store(), home.folder.path().join("games"));
    std::fs::write(&obstacle, "").unwrap();
    let mut game = store.game(setup()).unwrap();
    make(&mut game, &CLEARING[..2]);
    store.flush();
    assert!(matches!(&home.reports()[..], [report] if report.contains("games")));
    std::fs::remove_file(obstacle).unwrap();
    make(&mut game, &CLEARING[2..]);
    drop(game);
    assert_eq!(line(&store.game(setup()).unwrap()), CLEARING);
}

#[test]
fn only_the_users_own_verified_games_earn_a_best_score() {
    let home = Home::new();
    let store = home.store();
    let mut game = store.new_game(setup()).unwrap();
    make(&mut game, &CLEARING);
    let sealed = |play: &Play, name| play.replay(play.tip(), name, jiff::Timestamp::UNIX_EPOCH);
    let mut solved = Play::new(setup()).unwrap();
    solved.apply(&Action::Suggest { from: Node::ROOT, events: game.events(game.tip()) }).unwrap();
    store.keep_replay(sealed(&game, "borrower"), true);
    store.keep_replay(sealed(&solved, "me"), false);
    let forged = sealed(&game, "forger").to_json().replace("[1014]", "[9999]");
    store.keep_replay(Replay::from_json(forged).unwrap(), false);
    let catalogue = store.catalogue(&Catalogue::default());
    assert_eq!((catalogue.replays.len(), catalogue.progress.len()), (2, 0));

    store.keep_replay(sealed(&game, "me"), false);
    let catalogue = store.catalogue(&catalogue);
    assert_eq!(catalogue.progress[&setup().level.id()], Progress { best: 1014, cleared: true });

    let paths = || catalogue.replays.iter().map(|kept| kept.path.clone());
    paths().for_each(|path| store.discard(path));
    assert!(store.catalogue(&catalogue).progress.is_empty());
    paths().for_each(|path| store.restore(path));
    assert_eq!(store.catalogue(&catalogue).replays.len(), 3);
}

/// These bytes are what version 1 writes, and must open in every release.
#[test]
fn version_1_journals_open() {
    let game = records::fold::<Play>(include_bytes!("../../tests/stored/game-v1.journal"));
    assert_eq!(game.fault, None);
    let play = game.value.unwrap();
    assert_eq!(
        (line(&play), play.history().leaves().len()),
        (CLEARING.map(String::from).to_vec(), 2)
    );
    let design = records::fold::<Design>(include_bytes!("../../tests/stored/design-v1.journal"));
    assert_eq!(design.fault, None);
    assert_eq!(design.value.unwrap().level().rows(), ["RRB", "GGB"]);
}

/// The test runs a copy of itself as the writer, which is told its journal by this variable.
const WRITER: &str = "REPOP_TEST_JOURNAL";

#[test]
fn a_kill_at_any_moment_loses_no_record_that_was_reported_written() {
    if let Some(path) = std::env::var_os(WRITER) {
        write_until_killed(Path::new(&path));
    }
    let home = Home::new();
    let (store, path) = (home.store(), home.folder.path().join("numbers.journal"));
    Journal::<Vec<u32>>::begin(&store, Some(path.clone()), ()).unwrap().save();
    store.flush();
    let mut random = fastrand::Rng::with_seed(9);
    for _ in 0..200 {
        let mut writer = Command::new(std::env::current_exe().unwrap())
            .args(["a_kill_at_any_moment", "--nocapture"])
            .env(WRITER, &path)
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut reports = BufReader::new(writer.stderr.take().unwrap()).lines().map(Result::unwrap);
        let first = reports.next();
        std::thread::sleep(std::time::Duration::from_micros(random.u64(..3_000)));
        writer.kill().unwrap();
        writer.wait().unwrap();
        let reported =
            first.into_iter().chain(reports).filter_map(|line| line.parse::<usize>().ok()).max();
        let numbers = journal::peek::<Vec<u32>>(&store, &path).unwrap().unwrap();
        assert!(
            numbers.len() >= reported.unwrap()
                && numbers.iter().copied().eq(0..numbers.len() as u32)
        );
    }
    assert_eq!(home.reports(), [""; 0]);
}

fn write_until_killed(path: &Path) -> ! {
    let store = Store::new(path.parent().unwrap(), |report| panic!("{report}"));
    let mut numbers = Journal::<Vec<u32>>::resume(&store, path).unwrap();
    loop {
        for _ in 0..fastrand::usize(1..5) {
            numbers.apply(numbers.len() as u32).unwrap();
        }
        store.flush();
        eprintln!("{}", numbers.len());
    }
}
