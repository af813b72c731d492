//! The writes that the disk has refused. They are tried again until it takes them.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

use super::{Report, Store};
use crate::files::{Cause, FileError};

/// The time between tries, when nothing else is being written.
const PAUSE: Duration = Duration::from_secs(2);

type Write = Box<dyn Fn(&Store) -> Result<(), FileError> + Send>;

#[derive(Default)]
pub(super) struct Backlog {
    /// Each write with the path that it changes, oldest first. Only the writing thread uses it.
    writes: Mutex<Vec<(PathBuf, Write)>>,
    /// Why the first of them failed.
    cause: Mutex<Option<FileError>>,
}

impl Store {
    /// Runs `write` on the writing thread, after all earlier writes to `path`, and again until the
    /// disk takes it.
    pub(crate) fn persist(
        &self,
        path: PathBuf,
        write: impl Fn(&Self) -> Result<(), FileError> + Send + 'static,
    ) {
        let store = self.clone();
        self.0.writer.queue(move || {
            store.0.backlog.writes.lock().push((path, Box::new(write)));
            store.catch_up();
        });
    }

    /// Why some work is not on the disk, if any is not.
    pub fn behind(&self) -> Option<FileError> {
        self.0.backlog.cause.lock().clone()
    }

    /// Tries the writes that are waiting. It must run on the writing thread.
    pub(super) fn catch_up(&self) {
        let (mut refused, mut cause) = (HashSet::new(), None);
        self.0.backlog.writes.lock().retain(|(path, write)| {
            match (!refused.contains(path)).then(|| write(self)) {
                Some(Err(error @ FileError { cause: Cause::System(_), .. })) => {
                    refused.insert(path.clone());
                    cause.get_or_insert(error);
                }
                Some(written) => drop(self.or_report(written)),
                None => {}
            }
            refused.contains(path)
        });
        let before = std::mem::replace(&mut *self.0.backlog.cause.lock(), cause.clone());
        match (before, cause) {
            (None, Some(cause)) => {
                (self.0.report)(Report::Behind(cause));
                self.keep_trying();
            }
            (Some(_), None) => (self.0.report)(Report::CaughtUp),
            _ => {}
        }
    }

    fn keep_trying(&self) {
        let inner = Arc::downgrade(&self.0);
        std::thread::spawn(move || {
            loop {
                std::thread::sleep(PAUSE);
                match inner.upgrade().map(Self) {
                    Some(store) if store.behind().is_some() => store.flush(),
                    _ => return,
                }
            }
        });
    }
}
