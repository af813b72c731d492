//! The user's data folder: its shelves, its journals and its trash. Writes go to one thread of their
//! own, so that no caller need wait for the disk.

mod contests;
mod crash;
mod games;
mod journal;
mod lock;
mod records;
mod settings;
mod shelves;
mod writer;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;

pub use games::ReplayMark;
pub use journal::Journal;
pub(crate) use journal::{ENDING as JOURNAL, Journaled};
pub use shelves::{FileId, Filed};
pub(crate) use shelves::{Shelf, short};
pub(crate) use writer::Busy;

use crate::files::{Cause, FileError};
use writer::Writer;

/// A handle on the data folder, as one window sees it. It is cheap to clone.
#[derive(Clone)]
pub struct Store(Arc<Inner>);

struct Inner {
    root: PathBuf,
    writer: Writer,
    report: Box<dyn Fn(FileError) + Send + Sync>,
    /// The files from a newer Repop that the user has been told of. They are met at every reading.
    reported: Mutex<HashSet<PathBuf>>,
    /// Files that the disk refused, to be tried again.
    unwritten: Mutex<Vec<(FileId, String)>>,
}

impl Store {
    /// `REPOP_HOME`, or the platform's place for an app's data.
    pub fn default_root() -> PathBuf {
        let chosen =
            std::env::var_os("REPOP_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
        let usual = || Some(directories::ProjectDirs::from("", "", "Repop")?.data_dir().to_owned());
        chosen.or_else(usual).unwrap_or_else(|| PathBuf::from("repop-data"))
    }

    /// Does not touch the disk. Errors that have no caller to return to are passed to `report`.
    pub fn new(root: &Path, report: impl Fn(FileError) + Send + Sync + 'static) -> Self {
        Self(Arc::new(Inner {
            root: root.to_owned(),
            writer: Writer::start(),
            report: Box::new(report),
            reported: Mutex::default(),
            unwritten: Mutex::default(),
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
        let repeats = matches!(error.cause, Cause::Newer(_));
        if !repeats || self.0.reported.lock().insert(error.path.clone()) {
            (self.0.report)(error);
        }
    }

    fn later(&self, job: impl FnOnce(&Self) -> Result<(), FileError> + Send + 'static) {
        let store = self.clone();
        self.0.writer.queue(move || job(&store).unwrap_or_else(|error| store.report(error)));
    }

    /// Writes a file, or keeps it to try again at each [`flush`](Self::flush).
    fn write_eventually(&self, file: FileId, document: String) -> Result<(), FileError> {
        let written = self.write(&file, document.clone());
        written.inspect_err(|_| self.0.unwritten.lock().push((file, document)))
    }

    /// Waits until all that was asked so far is on the disk, or reported.
    pub fn flush(&self) {
        self.later(|store| {
            let again = std::mem::take(&mut *store.0.unwritten.lock());
            // The first failure was reported.
            again.into_iter().for_each(|(file, text)| drop(store.write_eventually(file, text)));
            Ok(())
        });
        self.0.writer.flush();
    }

    /// Whether a file that the disk refused is still waiting.
    pub fn is_behind(&self) -> bool {
        !self.0.unwritten.lock().is_empty()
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
