//! The user's data folder. Every write goes to one thread of its own, so no caller waits for the disk.

mod catalogue;
mod collections;
mod journal;
mod records;
mod settings;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

pub(crate) use catalogue::{Catalogue, Filed, GameCard};
pub(crate) use collections::{Card, Collection, Kind};
pub(crate) use journal::{Journal, Journaled};
pub(crate) use settings::{Settings, Theme};

use crate::Digest;
use crate::ReadErrorKind;
use crate::design::{self, Change, Design};
use crate::files::{self, FileError};
use crate::history::Node;
use crate::level::{Level, Pack};
use crate::play::{self, Action, Play, Setup, Table};
use crate::replay::Invalid;
use crate::replay::Replay;

/// A folder inside the data folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Shelf {
    Games,
    Designs,
    Levels,
    Packs,
    Replays,
    Trash,
    Damaged,
}

impl Shelf {
    fn name(self) -> &'static str {
        match self {
            Self::Games => "games",
            Self::Designs => "designs",
            Self::Levels => "levels",
            Self::Packs => "packs",
            Self::Replays => "replays",
            Self::Trash => "trash",
            Self::Damaged => "damaged",
        }
    }
}

/// Ends the name of a kept replay that branches from someone else's.
const BORROWED: &str = ".borrowed.replay.json";

type Job = Box<dyn FnOnce() + Send>;

/// A handle on the data folder. It is cheap to clone.
#[derive(Clone)]
pub(crate) struct Store {
    root: Arc<Path>,
    jobs: Sender<Job>,
    report: Arc<dyn Fn(String) + Send + Sync>,
}

impl Store {
    /// `REPOP_HOME`, or the platform's place for an app's data.
    pub fn default_root() -> PathBuf {
        let chosen =
            std::env::var_os("REPOP_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
        let usual = || Some(directories::ProjectDirs::from("", "", "Repop")?.data_dir().to_owned());
        chosen.or_else(usual).unwrap_or_else(|| PathBuf::from("repop-data"))
    }

    /// Touches nothing yet. Whatever goes wrong later is told to `report` as a sentence.
    pub fn new(root: &Path, report: impl Fn(String) + Send + Sync + 'static) -> Self {
        let (jobs, queue) = mpsc::channel::<Job>();
        std::thread::spawn(move || queue.into_iter().for_each(|job| job()));
        Self { root: root.into(), jobs, report: Arc::new(report) }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    fn later(&self, job: impl FnOnce(&Self) -> Result<(), FileError> + Send + 'static) {
        let store = self.clone();
        let job = move || job(&store).unwrap_or_else(|error| (store.report)(error.to_string()));
        self.jobs.send(Box::new(job)).expect("the writer lives as long as any handle");
    }

    /// Waits until all that was asked so far is on the disk, or reported.
    pub fn flush(&self) {
        let (done, wait) = mpsc::channel::<()>();
        self.later(move |_| {
            drop(done);
            Ok(())
        });
        // It ends when the job drops the other end.
        let _ = wait.recv();
    }

    fn path(&self, shelf: Shelf, name: &str) -> PathBuf {
        self.root.join(shelf.name()).join(name)
    }

    fn fresh_path(&self, shelf: Shelf, prefix: &str, extension: &str) -> PathBuf {
        self.path(shelf, &fresh_name(prefix, extension))
    }

    /// The files on `shelf` whose names start and end so, the last changed first.
    fn list(&self, shelf: Shelf, prefix: &str, suffix: &str) -> Vec<Filed<()>> {
        let entries = self.root.join(shelf.name()).read_dir().into_iter().flatten().flatten();
        let mut found: Vec<Filed<()>> = entries
            .filter(|entry| {
                entry
                    .file_name()
                    .to_str()
                    .is_some_and(|n| n.starts_with(prefix) && n.ends_with(suffix))
            })
            .filter_map(|entry| {
                let about = entry.path().metadata().ok().filter(|about| about.is_file())?;
                Some(Filed { path: entry.path(), changed: about.modified().ok()?, item: () })
            })
            .collect();
        found.sort_by(|a, b| (b.changed, &b.path).cmp(&(a.changed, &a.path)));
        found
    }

    fn put(&self, path: PathBuf, text: impl FnOnce() -> String + Send + 'static) {
        self.later(move |_| write(&path, text().as_bytes()));
    }

    /// Keeps a finished game, unless the same people have played the same line with the same help before.
    pub fn keep_replay(&self, replay: Replay, borrowed: bool) {
        self.later(move |store| {
            let line = replay.verify().map_or(replay.seal(), |verified| verified.line());
            let assists = replay.assists().unwrap_or_default();
            let help = [assists.solver(), assists.hints() > 0].map(u8::from);
            let game =
                Digest::of(&[line.as_bytes(), &help, replay.players().join("\n").as_bytes()]);
            let name = short(game) + if borrowed { BORROWED } else { ".replay.json" };
            let path = store.path(Shelf::Replays, &name);
            if path.exists() { Ok(()) } else { write(&path, replay.to_json().as_bytes()) }
        });
    }

    /// Keeps a level that was opened from outside.
    pub fn keep_level(&self, level: Level) {
        let name = short(level.id()) + ".level.json";
        self.put(self.path(Shelf::Levels, &name), move || level.to_json());
    }

    /// Writes `pack` over the one at `path`, or beside the others.
    pub fn keep_pack(&self, pack: Pack, path: Option<PathBuf>) {
        let path = path.unwrap_or_else(|| self.fresh_path(Shelf::Packs, "", "pack.json"));
        self.put(path, move || pack.to_json());
    }

    fn in_trash(&self, path: &Path) -> PathBuf {
        self.path(Shelf::Trash, &path.file_name().unwrap_or_default().to_string_lossy())
    }

    /// Moves a stored file to the trash, from where [`restore`](Self::restore) brings it back.
    pub fn discard(&self, path: PathBuf) {
        self.later(move |store| shift(&path, &store.in_trash(&path)));
    }

    pub fn restore(&self, path: PathBuf) {
        self.later(move |store| shift(&store.in_trash(&path), &path));
    }

    /// Reads a stored JSON file. A damaged one is set aside; one from a newer Repop is left alone.
    fn load<T, E: Into<Invalid>>(
        &self,
        path: &Path,
        parse: impl FnOnce(&[u8]) -> Result<T, E>,
    ) -> Result<Option<T>, FileError> {
        let bytes = files::read(path)?;
        let cause = match parse(&bytes) {
            Ok(value) => return Ok(Some(value)),
            Err(cause) => cause.into(),
        };
        if cause.read_error() == Some(ReadErrorKind::NeedsNewer) {
            return Err(FileError::new("read", path, cause));
        }
        self.set_aside(path, &cause.to_string()).map(|()| None)
    }

    /// Moves a damaged file out of the way, and says so.
    fn set_aside(&self, path: &Path, cause: &str) -> Result<(), FileError> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let aside = self.fresh_path(Shelf::Damaged, "", &name);
        shift(path, &aside)?;
        let cause = format!("{cause}. It was set aside as {}", aside.display());
        (self.report)(FileError::new("read", path, cause).to_string());
        Ok(())
    }

    /// What starts the names of the journals of one level at one table.
    fn game_prefix(setup: &Setup) -> String {
        let table = match setup.table {
            Table::Solo => "solo".to_owned(),
            Table::Pair => "pair".to_owned(),
            Table::Computer { strength, first } => {
                format!("{strength}{}", u8::from(first)).to_lowercase()
            }
        };
        format!("{}-{table}-", short(setup.level.id()))
    }

    pub fn new_game(&self, setup: Setup) -> Result<Journal<Play>, play::Refusal> {
        let path = self.fresh_path(Shelf::Games, &Self::game_prefix(&setup), "journal");
        Journal::begin(self, Some(path), setup)
    }

    /// The latest game of this level at this table, back at its start if it had ended; or a new one.
    /// It waits for the disk.
    pub fn game(&self, setup: Setup) -> Result<Journal<Play>, play::Refusal> {
        self.flush();
        let games = self.list(Shelf::Games, &Self::game_prefix(&setup), ".journal");
        let report = |error: FileError| (self.report)(error.to_string());
        let resumed = games
            .iter()
            .find_map(|game| Journal::<Play>::resume(self, &game.path).map_err(report).ok());
        let Some(mut game) = resumed else { return self.new_game(setup) };
        if *game.level() != setup.level {
            game.apply(Action::Relabel(setup.level))?;
        }
        if !game.state().has_moves() {
            game.apply(Action::GoTo(Node::ROOT))?;
        }
        Ok(game)
    }

    /// A game that begins as `replay`. It is stored once the user adds to it.
    pub fn watch(&self, replay: Replay, mine: bool) -> Journal<Play> {
        let table = if replay.players().len() == 1 { Table::Solo } else { Table::Pair };
        let setup = Setup { level: replay.level().clone(), table };
        let path = self.fresh_path(Shelf::Games, "watched-", "journal");
        let mut game =
            Journal::<Play>::begin(self, Some(path), setup).expect("a replay's seats were checked");
        game.apply(Action::Open { replay: Box::new(replay), mine })
            .expect("a replay fits its own level");
        game
    }

    pub fn new_design(&self, level: Level) -> Journal<Design> {
        let path = self.fresh_path(Shelf::Designs, "", "journal");
        Journal::begin(self, Some(path), level).expect("any level can be edited")
    }
}

impl Journaled for Play {
    const FORMAT: &str = "repop-game";
    type Start = Setup;
    type Record = Action;
    type Refusal = play::Refusal;

    fn start(setup: Setup) -> Result<Self, Self::Refusal> {
        Self::new(setup)
    }

    fn fold(&mut self, action: &Action) -> Result<(), Self::Refusal> {
        self.apply(action)
    }

    fn is_work(action: &Action) -> bool {
        !matches!(
            action,
            Action::GoTo(_) | Action::Undo(_) | Action::Open { .. } | Action::Relabel(_)
        )
    }
}

impl Journaled for Design {
    const FORMAT: &str = "repop-design";
    type Start = Level;
    type Record = Change;
    type Refusal = design::Refusal;

    fn start(level: Level) -> Result<Self, Self::Refusal> {
        Ok(Self::new(level))
    }

    fn fold(&mut self, change: &Change) -> Result<(), Self::Refusal> {
        self.apply(change)
    }
}

/// A name that no other window will choose.
fn fresh_name(prefix: &str, extension: &str) -> String {
    format!("{prefix}{:016x}.{extension}", fastrand::u64(..))
}

/// Enough of a digest to name a file.
fn short(digest: Digest) -> String {
    digest.to_string()[..16].to_owned()
}

fn make_room(path: &Path) -> Result<(), FileError> {
    let folder = path.parent().unwrap_or(path);
    std::fs::create_dir_all(folder)
        .map_err(|cause| FileError::new("make the folder", folder, cause))
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    make_room(path)?;
    files::write(path, bytes)
}

fn shift(from: &Path, to: &Path) -> Result<(), FileError> {
    make_room(to)?;
    std::fs::rename(from, to).map_err(|cause| FileError::new("move", from, cause))
}

#[cfg(test)]
mod tests;
