use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use repop_core::board::Cell;
use repop_core::event::Event;
use repop_core::history::Node;
use repop_core::level::{Game, Level};
use repop_core::play::{Play, PlayChange, Seating, Setup};
use repop_core::replay::{Recorder, Replay};
use repop_core::study::Note;
use serde_json::json;

use super::*;
use crate::design::Design;

pub struct Home {
    pub(crate) folder: tempfile::TempDir,
    reports: Arc<Mutex<Vec<String>>>,
}

impl Home {
    pub(crate) fn new() -> Self {
        Self { folder: tempfile::tempdir().unwrap(), reports: Arc::default() }
    }

    /// The store as one more window sees it.
    pub(crate) fn store(&self) -> Store {
        let reports = Arc::clone(&self.reports);
        Store::new(self.folder.path(), move |report| {
            if let Report::Trouble(error) | Report::Behind(error) = report {
                reports.lock().push(error.to_string());
            }
        })
    }

    pub(crate) fn reports(&self) -> Vec<String> {
        self.reports.lock().clone()
    }

    /// Plays `moves` in a new game, and closes its journal.
    fn played(&self, moves: &[&str]) -> PathBuf {
        let store = self.store();
        let mut game = store.new_game(setup()).unwrap();
        make(&mut game, moves);
        let path = store.path(game.file().unwrap());
        drop(game);
        store.flush();
        path
    }
}

/// A journal whose value is its records, so that a test sees exactly which came back.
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
    let level = Level::new(Game::SameGame, &["RGGB", "RRGB", "GGBB"]).unwrap();
    Setup { level, seating: Seating::Solo }
}

fn empty_replay() -> Replay {
    Recorder::new(&setup().level, &[""]).unwrap().finish()
}

fn make(game: &mut Journal<Play>, moves: &[&str]) {
    for text in moves {
        game.apply(PlayChange::Move { event: text.parse().unwrap(), ms: None }).unwrap();
    }
}

fn named(journal: &Path) -> FileId {
    Shelf::Games.file(journal.file_name().unwrap().to_str().unwrap())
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
    game.apply(PlayChange::Undo(Node::ROOT)).unwrap();
    make(&mut game, &["pop 0 3", "pop 0 0"]);
    game.apply(PlayChange::Undo(game.undo_target().unwrap())).unwrap();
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
    let mut game = store.watch(empty_replay(), false);
    game.apply(PlayChange::GoTo(Node::ROOT)).unwrap();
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
        let resumed = Journal::<Play>::resume(&store, &named(&path)).ok();
        let expected = whole.checked_sub(1).map(|n| CLEARING.map(String::from)[..n].to_vec());
        assert_eq!(resumed.as_deref().map(line), expected);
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
    assert_eq!(std::fs::read_to_string(store.path(&aside[0].file)).unwrap(), damaged);
    assert!(home.reports()[0].contains("record 3 is damaged"), "{:?}", home.reports());
}

#[test]
fn a_whole_record_that_is_not_understood_is_reported_once_and_left_alone() {
    let game = |version: u8, level: &str| {
        format!(
            r#"{{"format":"repop-game","version":{version},"start":{{"level":{{"format":"repop-level","game":"samegame","board":["RR"],{level}}},"table":"solo"}}}}"#
        )
    };
    let usual = game(1, r#""version":1"#);
    for records in [
        vec![game(2, r#""version":1"#)],
        vec![game(1, r#""version":99"#)],
        vec![game(1, r#""version":1,"rules":{"wind":3}"#)],
        vec![usual.clone(), r#"{"teleport":3}"#.to_owned()],
        vec![usual.clone(), r#"{"move":{"event":"pop 0 0","ms":1,"spin":2}}"#.to_owned()],
    ] {
        let (home, file) = (Home::new(), Shelf::Games.file("newer.journal"));
        let line = |json: &String| format!("{:08x} {json}\n", crc32fast::hash(json.as_bytes()));
        let (store, text) = (home.store(), records.iter().map(line).collect::<String>());
        store.write(&file, text.clone()).unwrap();
        assert!(store.or_report(Journal::<Play>::peek(&store, &file)).is_none());
        assert!(store.or_report(Journal::<Play>::resume(&store, &file)).is_none());
        assert_eq!(std::fs::read_to_string(store.path(&file)).unwrap(), text);
        let reports = home.reports();
        assert!(matches!(&reports[..], [report] if report.contains("newer Repop")), "{text}");
    }
}

#[test]
fn the_lock_is_beside_the_journal_and_not_on_it() {
    let home = Home::new();
    let path = home.played(&CLEARING[..1]);
    let _game = home.store().game(setup()).unwrap();
    let is_free = |path: &Path| std::fs::File::open(path).unwrap().try_lock().is_ok();
    assert_eq!((is_free(&path), is_free(&path.with_extension("lock"))), (true, false));
}

#[test]
fn the_trash_never_loses_one_file_to_another_of_its_name() {
    let (home, file) = (Home::new(), Shelf::Levels.file("a.level.json"));
    let store = home.store();
    let trashed = ["first", "second"].map(|text| {
        store.write(&file, text.to_owned()).unwrap();
        store.discard(&file, "A").unwrap()
    });
    let back = trashed.map(|trashed| store.path(&store.restore(&trashed, &file).unwrap()));
    assert_eq!(back.map(|path| std::fs::read_to_string(path).unwrap()), ["first", "second"]);
    assert_eq!(store.list(Shelf::Levels, "a", ".level.json").len(), 2);
}

#[test]
fn a_replay_that_the_disk_refused_is_written_once_it_can_be() {
    let home = Home::new();
    let (store, obstacle) = (home.store(), home.folder.path().join("replays"));
    std::fs::write(&obstacle, "").unwrap();
    store.keep_replay(empty_replay(), false);
    store.flush();
    assert!(store.behind().is_some());
    std::fs::remove_file(obstacle).unwrap();
    store.flush();
    assert!(store.behind().is_none());
    assert_eq!((store.list(Shelf::Replays, "", "").len(), home.reports().len()), (1, 1));
}

/// Runs the test called `name` again, in a process that is told its data folder by [`CHILD`].
fn child(name: &str, home: &Home) -> Command {
    let mut child = Command::new(std::env::current_exe().unwrap());
    child.args([name, "--nocapture"]).env(CHILD, home.folder.path());
    child.stdout(Stdio::null()).stderr(Stdio::piped());
    child
}

const CHILD: &str = "REPOP_TEST_HOME";

fn as_child() -> Option<Store> {
    Some(Store::new(Path::new(&std::env::var_os(CHILD)?), |report| panic!("{report:?}")))
}

#[test]
fn a_panic_leaves_a_log_that_the_next_start_is_told_of_once() {
    if let Some(store) = as_child() {
        store.log_panics();
        let _open = store.game(setup());
        panic!("a fault for the log");
    }
    let home = Home::new();
    let game = home.played(&CLEARING[..1]);
    home.store().write(&Shelf::Packs.file("later.pack.json"), String::new()).unwrap();
    child("a_panic_leaves_a_log", &home).output().unwrap();
    let crash = home.store().take_crash().unwrap();
    let log = std::fs::read_to_string(crash.log).unwrap();
    assert!(log.contains("a fault for the log") && log.contains("tests.rs"), "{log}");
    let suspects = Vec::from_iter(crash.suspects.iter().map(|it| (it.kind, it.was_open)));
    assert_eq!(
        (suspects, &crash.suspects[0].path),
        (vec![("A game", true), ("A pack", false)], &game)
    );
    assert!(home.store().take_crash().is_none());
}

#[cfg(unix)]
#[test]
fn an_exit_that_drops_nothing_still_waits_for_the_writes() {
    if let Some(store) = as_child() {
        store.finish_at_exit();
        store.persist(PathBuf::new(), |_| {
            std::thread::sleep(std::time::Duration::from_millis(100));
            Ok(())
        });
        store.keep_setting(json!({"symbols": false}));
        std::process::exit(0);
    }
    let home = Home::new();
    child("an_exit_that_drops_nothing", &home).output().unwrap();
    assert_eq!(home.store().settings()["symbols"], false);
}

#[test]
fn two_windows_lose_nothing_of_each_others() {
    let home = Home::new();
    home.played(&CLEARING[..1]);
    let stores = [home.store(), home.store()];
    let mut games = stores.each_ref().map(|store| store.game(setup()).unwrap());
    make(&mut games[0], &["pop 2 0"]);
    make(&mut games[1], &["pop 0 3"]);
    stores[0].keep_setting(json!({"symbols": false}));
    stores[0].flush();
    stores[1].keep_setting(json!({"animation": false}));
    stores[1].flush();

    let score = |game: &Filed<()>| {
        Journal::<Play>::peek(&stores[1], &game.file).unwrap().unwrap().state().score()
    };
    let mut scores: Vec<i64> =
        stores[1].list(Shelf::Games, "", JOURNAL).iter().map(score).collect();
    scores.sort_unstable();
    assert_eq!(scores, [5, 10]);
    let settings = stores[0].settings();
    assert!(settings["symbols"] == false && settings["animation"] == false);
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

/// These bytes are what version 1 writes, and must open in every release.
#[test]
fn version_1_journals_open() {
    let game = records::fold::<Play>(include_bytes!("../../../../tests/stored/game-v1.journal"));
    assert_eq!(game.fault, None);
    let play = game.value.unwrap();
    assert_eq!(line(&play), CLEARING);
    assert_eq!(play.history().leaves().len(), 2);
    let design =
        records::fold::<Design>(include_bytes!("../../../../tests/stored/design-v1.journal"));
    assert_eq!(design.fault, None);
    assert_eq!(design.value.unwrap().level().rows(), ["RRB", "GGB"]);

    let proven = include_bytes!("../../../../tests/stored/design-with-proof-v1.journal");
    let design = records::fold::<Design>(proven);
    assert_eq!(design.fault, None);
    assert_eq!(design.value.unwrap().level().solution(), Some(&["pop 0 0".parse().unwrap()][..]));
}

#[test]
fn a_kill_at_any_moment_loses_no_record_that_was_reported_written() {
    let file = Shelf::Games.file("numbers.journal");
    if let Some(store) = as_child() {
        write_until_killed(&store, &file);
    }
    let home = Home::new();
    let store = home.store();
    Journal::<Vec<u32>>::begin(&store, Some(file.clone()), ()).unwrap().save();
    store.flush();
    let mut random = fastrand::Rng::with_seed(9);
    for _ in 0..200 {
        let mut writer = child("a_kill_at_any_moment", &home).spawn().unwrap();
        let mut reports = BufReader::new(writer.stderr.take().unwrap()).lines().map(Result::unwrap);
        let first = reports.next();
        std::thread::sleep(std::time::Duration::from_micros(random.u64(..3_000)));
        writer.kill().unwrap();
        writer.wait().unwrap();
        let reported =
            first.into_iter().chain(reports).filter_map(|line| line.parse::<usize>().ok()).max();
        let numbers = Journal::<Vec<u32>>::peek(&store, &file).unwrap().unwrap();
        assert!(numbers.len() >= reported.unwrap());
        assert!(numbers.iter().copied().eq(0..numbers.len() as u32));
    }
    assert_eq!(home.reports(), [""; 0]);
}

fn write_until_killed(store: &Store, file: &FileId) -> ! {
    let mut numbers = Journal::<Vec<u32>>::resume(store, file).unwrap();
    loop {
        for _ in 0..fastrand::usize(1..5) {
            numbers.apply(numbers.len() as u32).unwrap();
        }
        store.flush();
        eprintln!("{}", numbers.len());
    }
}

/// The records for studies and notes, as they were first written.
#[test]
fn a_stored_game_with_notes_opens_whole() {
    let (home, file) = (Home::new(), Shelf::Games.file("a.journal"));
    let frozen = include_str!("../../../../tests/stored/game-with-notes-v1.journal");
    let store = home.store();
    store.write(&file, frozen.into()).unwrap();
    let play = Journal::<Play>::resume(&store, &file).unwrap();
    let mut expected = Note::default();
    expected.text = "The greens have joined.".to_owned();
    expected.toggle(Cell::new(2, 0));
    assert_eq!(play.note(play.history().cursor()), Some(&expected));
    assert_eq!(play.study().unwrap().summary(), "3 lines and 4 notes");
    assert_eq!(home.reports(), [""; 0]);
}

#[test]
fn a_stored_game_keeps_the_title_and_the_author_of_its_study() {
    let (home, file) = (Home::new(), Shelf::Games.file("a.journal"));
    let frozen = include_str!("../../../../tests/stored/game-with-title-v1.journal");
    let store = home.store();
    store.write(&file, frozen.into()).unwrap();
    let study = Journal::<Play>::resume(&store, &file).unwrap().study().unwrap();
    assert_eq!(repop_core::words::study(study.heading()), "Study “Why the blues first” by Ada");
}

#[test]
fn a_game_with_its_times_opens_whole() {
    let frozen = include_bytes!("../../../../tests/stored/game-with-clock-v1.journal");
    let play = records::fold::<Play>(frozen).value.unwrap();
    assert_eq!(line(&play), CLEARING[..2]);
    assert_eq!(play.replay(play.tip(), "").recorded(), Some("2026-12-25T10:00:07Z"));
}

#[test]
fn a_designs_values_open_whole_whether_they_were_stored_as_typed_or_not() {
    for frozen in [
        &include_bytes!("../../../../tests/stored/design-as-typed-v1.journal")[..],
        include_bytes!("../../../../tests/stored/design-with-values-v1.journal"),
    ] {
        let design = records::fold::<Design>(frozen);
        assert_eq!(design.fault, None);
        let level: serde_json::Value = design.value.unwrap().level().to_json().parse().unwrap();
        let rules = json!({"shots": 1200, "queue": "RGB", "swap": false});
        assert_eq!((&level["title"], &level["stars"]), (&json!("12"), &json!([-5, 1000, 20000])));
        assert_eq!((&level["rules"], &level["board"][0]), (&rules, &json!("RGB..")));
    }
}

#[test]
fn refused_settings_are_written_in_their_order() {
    let home = Home::new();
    let (store, obstacle) = (home.store(), home.folder.path().join("repop.lock"));
    std::fs::create_dir(&obstacle).unwrap();
    for name in ["Old", "New"] {
        store.keep_setting(json!({"name": name}));
    }
    store.flush();
    std::fs::remove_dir(obstacle).unwrap();
    store.flush();
    assert_eq!(store.settings()["name"], "New");
}

#[test]
fn a_journal_that_a_full_disk_left_empty_is_no_error() {
    let home = Home::new();
    std::fs::write(home.played(&CLEARING[..1]), "").unwrap();
    assert_eq!(line(&home.store().game(setup()).unwrap()), [""; 0]);
    assert_eq!(home.reports(), [""; 0]);
}

#[test]
fn a_game_that_the_disk_refused_is_resumed_as_the_same_game() {
    let home = Home::new();
    let (store, obstacle) = (home.store(), home.folder.path().join("games"));
    std::fs::write(&obstacle, "").unwrap();
    for step in CLEARING.chunks(1) {
        make(&mut store.game(setup()).unwrap(), step);
    }
    std::fs::remove_file(obstacle).unwrap();
    store.flush();
    assert_eq!(store.list(Shelf::Games, "", JOURNAL).len(), 1);
    assert_eq!(line(&home.store().game(setup()).unwrap()), CLEARING);
}
