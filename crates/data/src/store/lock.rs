//! Keeps two windows from changing one file at once. A lock is an empty file of its own, since on
//! Windows a locked file cannot even be read.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use super::shelves::make_room;
use super::{FileId, Store, journal};
use crate::files::{Cause, FileError};

/// Held until it is dropped, or the process ends.
pub(crate) struct Lock {
    file: File,
    path: PathBuf,
}

impl Lock {
    fn open(path: PathBuf) -> Result<Self, FileError> {
        make_room(&path)?;
        match File::options().create(true).truncate(false).write(true).open(&path) {
            Ok(file) => Ok(Self { file, path }),
            Err(cause) => Err(FileError::new("write", &path, cause)),
        }
    }

    /// Takes the lock beside `journal`, unless another window has it.
    pub(super) fn claim(journal: &Path) -> Result<Self, FileError> {
        let lock = Self::open(journal.with_extension("lock"))?;
        match lock.file.try_lock() {
            Err(TryLockError::WouldBlock) => Err(FileError::new("change", journal, Cause::InUse)),
            // Where a file system has no locks, there is nothing better than to go on.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(lock),
        }
    }

    /// Deletes the lock's file, once its journal has gone.
    pub(super) fn remove(self) {
        let _ = std::fs::remove_file(&self.path);
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing alone would not do: a child that is being started has a copy of the handle.
        let _ = self.file.unlock();
    }
}

impl Store {
    /// Waits for this window's turn to read whole files and write them back.
    pub(crate) fn take_turn(&self) -> Result<Lock, FileError> {
        let lock = Lock::open(self.root().join("repop.lock"))?;
        let _ = lock.file.lock();
        Ok(lock)
    }

    pub(super) fn claim_if_journal(&self, file: &FileId) -> Result<Option<Lock>, FileError> {
        file.name.ends_with(journal::ENDING).then(|| Lock::claim(&self.path(file))).transpose()
    }
}
