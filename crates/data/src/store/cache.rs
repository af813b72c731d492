//! What was worked out from each file of a shelf, so that a start need not read them all again.
//!
//! The files are the truth. So a cache that cannot be read or written costs only time, and is no error.

use std::sync::Arc;
use std::time::{Duration, UNIX_EPOCH};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Filed, Shelf, Store, records};
use crate::files;

/// A file's name, the time from 1970 to its last change, and what was worked out from it.
type Record<T> = (Arc<str>, Duration, T);

impl Store {
    fn cache_path(&self, shelf: Shelf) -> std::path::PathBuf {
        self.root().join(shelf.name()).with_extension("cache")
    }

    /// The records of the cache that are intact.
    pub(crate) fn cached<T: DeserializeOwned>(&self, shelf: Shelf) -> Vec<Filed<T>> {
        let filed = |line: &str| {
            let json = str::from_utf8(records::checked(line.as_bytes())?).ok()?;
            let (name, changed, item): Record<T> = serde_json::from_str(json).ok()?;
            Some(Filed { file: shelf.file(&name), changed: UNIX_EPOCH.checked_add(changed)?, item })
        };
        let text = std::fs::read_to_string(self.cache_path(shelf)).unwrap_or_default();
        text.lines().filter_map(filed).collect()
    }

    /// Replaces the cache, in the background.
    pub(crate) fn cache<T: Serialize + Send + 'static>(&self, shelf: Shelf, all: Vec<Filed<T>>) {
        let path = self.cache_path(shelf);
        self.0.writer.queue(move || {
            let line = |Filed { file, changed, item }| {
                let record: Record<T> = (file.name, changed.duration_since(UNIX_EPOCH).ok()?, item);
                Some(records::line(&record))
            };
            drop(files::write(&path, &Vec::from_iter(all.into_iter().filter_map(line)).concat()));
        });
    }
}
