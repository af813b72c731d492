//! The user's data folder: its shelves, its journals and its trash. Writes go to one thread of their
//! own, so that no caller need wait for the disk.

mod backlog;
mod cache;
mod contest_file;
mod contests;
mod crash;
mod games;
mod journal;
mod lock;
mod records;
mod settings;
mod shelves;
mod trash;
mod writer;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use parking_lot::Mutex;

pub use contest_file::{ContestFile, Turn};
pub use contests::OpenContest;
pub use crash::{Crash, Suspect};
pub use games::ReplayMark;
pub use journal::Journal;
pub(crate) use journal::{ENDING as JOURNAL, Journaled};
pub use shelves::{FileId, Filed};
pub(crate) use shelves::{Shelf, short};
pub(crate) use trash::Binned;
pub(crate) use writer::Busy;

use crate::files::{Cause, FileError};
use backlog::Backlog;
use writer::Writer;

/// A handle on the data folder, as one window sees it. It is cheap to clone.
#[derive(Clone)]
pub struct Store(Arc<Inner>);

/// What the user must be told, when there is no caller to return it to.
#[derive(Clone, Debug)]
pub enum Report {
    /// Something failed, and is not tried again.
    Trouble(FileError),
    /// The disk has begun to refuse writes. They are kept, and tried again.
    Behind(FileError),
    /// All that the disk refused has now been written.
    CaughtUp,
}

struct Inner {
    root: PathBuf,
    writer: Writer,
    report: Box<dyn Fn(Report) + Send + Sync>,
    /// The files that cannot be read, of which the user has been told. They are met at
    /// every reading.
    reported: Mutex<HashSet<PathBuf>>,
    backlog: Backlog,
    /// The journals that have been opened. Those that are still alive are named after a panic.
    journals: Mutex<Vec<Weak<journal::Log>>>,
}

impl Store {
    /// `REPOP_HOME`, or the platform's place for an app's data.
    pub fn default_root() -> PathBuf {
        let chosen =
            std::env::var_os("REPOP_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
        let usual = || Some(directories::ProjectDirs::from("", "", "Repop")?.data_dir().to_owned());
        chosen.or_else(usual).unwrap_or_else(|| PathBuf::from("repop-data"))
    }

    /// Does not touch the disk.
    pub fn new(root: &Path, report: impl Fn(Report) + Send + Sync + 'static) -> Self {
        Self(Arc::new(Inner {
            root: root.to_owned(),
            writer: Writer::start(),
            report: Box::new(report),
            reported: Mutex::default(),
            backlog: Backlog::default(),
            journals: Mutex::default(),
        }))
    }

    /// The data folder's path. It may not exist yet.
    pub fn root(&self) -> &Path {
        &self.0.root
    }

    /// The value, or `None` once the user has been told why not.
    pub fn or_report<T>(&self, result: Result<T, FileError>) -> Option<T> {
        result.map_err(|error| self.report(error)).ok()
    }

    fn report(&self, error: FileError) {
        let repeats = error.verb == "read" && !matches!(error.cause, Cause::SetAside(..));
        if !repeats || self.0.reported.lock().insert(error.path.clone()) {
            (self.0.report)(Report::Trouble(error));
        }
    }

    /// Waits until all that was asked so far has been tried, and all that failed before tried again.
    pub fn flush(&self) {
        let store = self.clone();
        self.0.writer.queue(move || store.catch_up());
        self.0.writer.flush();
    }

    /// Keeps the program from ending for as long as the result lives.
    pub fn busy(&self) -> Busy {
        self.0.writer.busy()
    }

    /// Waits for every write, and for all that is [`busy`](Self::busy).
    pub fn finish(&self) {
        self.flush();
        self.0.writer.finish();
    }

    /// Has the process wait for its writes however it exits. Cmd+Q on a Mac drops nothing.
    pub fn finish_at_exit(&self) {
        self.0.writer.finish_at_exit();
    }
}

#[cfg(test)]
pub(crate) mod tests;
