//! A value whose every change is appended to a file, and which comes back by folding that file.

use std::fmt::{Debug, Display};
use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::lock::Lock;
use super::records::{self, Fault, Folded};
use super::shelves::write;
use super::{FileId, Store};
use crate::files::{Cause, FileError};

/// Ends the name of every journal.
pub(crate) const ENDING: &str = ".journal";

pub trait Journaled: Sized {
    const FORMAT: &str;
    type Start: Serialize + DeserializeOwned;
    type Record: Serialize + DeserializeOwned;
    type Refusal: Debug + Display;

    fn start(start: Self::Start) -> Result<Self, Self::Refusal>;

    /// A refusal must change nothing.
    fn fold(&mut self, record: &Self::Record) -> Result<(), Self::Refusal>;

    /// Whether `record` alone is worth starting a file for.
    fn is_work(_record: &Self::Record) -> bool {
        true
    }
}

/// A value whose changes are appended to a file as they are applied.
pub struct Journal<T> {
    value: T,
    store: Store,
    /// `None` for a value that is not to be kept.
    log: Option<Arc<Log>>,
    /// Whether there is a file, or a reason for one.
    begun: bool,
    is_copy: bool,
}

pub(super) struct Log {
    pub file: FileId,
    path: PathBuf,
    /// Records on their way to the disk. This lock is never held across a write.
    waiting: Mutex<Vec<u8>>,
    disk: Mutex<Disk>,
    /// Whether a [`Journal`] has it. One that is behind outlives its journal.
    in_use: AtomicBool,
}

#[derive(Default)]
struct Disk {
    /// The file, and the lock that keeps other windows from appending to it.
    open: Option<(File, Lock)>,
    /// The length of the whole records in the file.
    length: u64,
    /// What is left over from a write that failed. It goes out again at the next try.
    unwritten: Vec<u8>,
}

impl<T: Journaled> Journal<T> {
    /// With no `file`, nothing is ever written.
    pub fn begin(store: &Store, file: Option<FileId>, start: T::Start) -> Result<Self, T::Refusal> {
        let log =
            file.map(|file| Log::new(store, file, records::header::<T>(&start), Disk::default()));
        let value = T::start(start)?;
        Ok(Self { value, store: store.clone(), log, begun: false, is_copy: false })
    }

    /// Opens a journal for appending. If another window has it, or it cannot be written, the work
    /// goes on in a copy. It waits for the disk.
    pub fn resume(store: &Store, file: &FileId) -> Result<Self, FileError> {
        store.flush();
        let path = store.path(file);
        let lock = Lock::claim(&path).ok();
        let (value, whole) = read::<T, _>(store, file, || lock.as_ref())?;
        // A full disk or a kill can leave such a file, which is as good as none.
        let empty = || io::Error::new(io::ErrorKind::NotFound, "it holds no whole record");
        let value = value.ok_or_else(|| FileError::new("read", &path, empty()))?;
        // A journal that was left with refused writes goes on where it was.
        let left = |log: &Arc<Log>| log.file == *file && !log.in_use.swap(true, Ordering::Relaxed);
        if let log @ Some(_) = store.unwritten_logs().into_iter().find(left) {
            return Ok(Self { value, store: store.clone(), log, begun: true, is_copy: false });
        }
        let open =
            lock.and_then(|lock| Some((File::options().write(true).open(&path).ok()?, lock)));
        let begun = open.is_some();
        let log = if begun {
            let disk = Disk { open, length: whole.len() as u64, unwritten: Vec::new() };
            Log::new(store, file.clone(), Vec::new(), disk)
        } else {
            Log::new(store, sibling(file), whole, Disk::default())
        };
        Ok(Self { value, store: store.clone(), log: Some(log), begun, is_copy: !begun })
    }

    /// Reads a journal's value without locking it. `None` if it is gone or has no whole record.
    pub(crate) fn peek(store: &Store, file: &FileId) -> Result<Option<T>, FileError> {
        let path = store.path(file);
        match read(store, file, || Lock::claim(&path).ok()) {
            Err(error) if error.is_missing() => Ok(None),
            read => read.map(|(value, _)| value),
        }
    }

    /// Changes the value now, and the file as soon as the disk allows.
    pub fn apply(&mut self, record: T::Record) -> Result<(), T::Refusal> {
        self.value.fold(&record)?;
        if let Some(log) = &self.log {
            log.waiting.lock().extend(records::line(&record));
        }
        if self.begun || T::is_work(&record) {
            self.save();
        }
        Ok(())
    }
}

impl<T> Journal<T> {
    /// The journal's file. `None` until something worth storing has been applied.
    pub fn file(&self) -> Option<&FileId> {
        self.log.as_ref().filter(|_| self.begun).map(|log| &log.file)
    }

    /// Whether changes go to a copy, because the original was locked or could not be written.
    pub fn is_copy(&self) -> bool {
        self.is_copy
    }

    /// Queues a write of all that is not yet on the disk, even if that is only the header.
    pub fn save(&mut self) {
        self.begun = true;
        if let Some(log) = self.log.clone() {
            self.store.persist(log.path.clone(), move |_| log.write());
        }
    }
}

impl<T> Drop for Journal<T> {
    fn drop(&mut self) {
        if let Some(log) = &self.log {
            log.in_use.store(false, Ordering::Relaxed);
        }
    }
}

impl<T> Deref for Journal<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl Store {
    /// The journals that this window has open, or has yet to write.
    pub(super) fn logs(&self) -> Vec<Arc<Log>> {
        self.0.journals.lock().iter().filter_map(Weak::upgrade).collect()
    }

    /// The journals that have records which the disk refused.
    pub(super) fn unwritten_logs(&self) -> Vec<Arc<Log>> {
        self.logs().into_iter().filter(|log| !log.disk.lock().unwritten.is_empty()).collect()
    }
}

impl Log {
    fn new(store: &Store, file: FileId, waiting: Vec<u8>, disk: Disk) -> Arc<Self> {
        let (path, waiting, disk) = (store.path(&file), waiting.into(), disk.into());
        let log = Arc::new(Self { file, path, waiting, disk, in_use: true.into() });
        let mut journals = store.0.journals.lock();
        journals.retain(|log| log.strong_count() > 0);
        journals.push(Arc::downgrade(&log));
        log
    }

    /// What the file will hold once the disk has taken it all.
    fn whole(&self) -> io::Result<Vec<u8>> {
        let disk = self.disk.lock();
        let mut bytes = if disk.length == 0 { Vec::new() } else { std::fs::read(&self.path)? };
        bytes.truncate(disk.length as usize);
        Ok([bytes, disk.unwritten.clone()].concat())
    }

    fn write(&self) -> Result<(), FileError> {
        let mut disk = self.disk.lock();
        disk.unwritten.append(&mut self.waiting.lock());
        if disk.unwritten.is_empty() { Ok(()) } else { disk.append(&self.path) }
    }
}

impl Disk {
    fn append(&mut self, path: &Path) -> Result<(), FileError> {
        let failed = |cause| FileError::new("write", path, cause);
        let (file, _) = match &mut self.open {
            Some(open) => open,
            None => {
                let lock = Lock::claim(path)?;
                self.open.insert((File::create_new(path).map_err(failed)?, lock))
            }
        };
        write_from(file, self.length, &self.unwritten).map_err(failed)?;
        self.length += std::mem::take(&mut self.unwritten).len() as u64;
        Ok(())
    }
}

/// Also drops a torn record after `start`, left by a kill or by a write that failed halfway.
pub(super) fn write_from(file: &mut File, start: u64, bytes: &[u8]) -> io::Result<()> {
    file.set_len(start)?;
    file.seek(SeekFrom::Start(start))?;
    file.write_all(bytes)?;
    file.sync_data()
}

/// A new name with the same start, so that the copy is found where the original is.
fn sibling(file: &FileId) -> FileId {
    file.shelf.fresh_file(file.name.rfind('-').map_or("", |dash| &file.name[..=dash]), ENDING)
}

/// The value in a journal, and the bytes that went into it. If the rest is damaged and `claim` gives
/// a lock, the file is set aside, and those bytes take its place.
fn read<T: Journaled, L>(
    store: &Store,
    file: &FileId,
    claim: impl FnOnce() -> Option<L>,
) -> Result<(Option<T>, Vec<u8>), FileError> {
    let (path, behind) =
        (&store.path(file), store.unwritten_logs().into_iter().find(|log| log.file == *file));
    let bytes = behind.map_or_else(|| std::fs::read(path), |log| log.whole());
    let mut bytes = bytes.map_err(|cause| FileError::new("read", path, cause))?;
    let Folded { value, length, fault } = records::fold::<T>(&bytes);
    bytes.truncate(length);
    match fault {
        Some(Fault::Newer(cause)) => return Err(FileError::new("read", path, Cause::Newer(cause))),
        Some(Fault::Damaged(cause)) => {
            if let Some(_lock) = claim() {
                store.set_aside(path, cause)?;
                (!bytes.is_empty()).then(|| write(path, &bytes)).transpose()?;
            }
        }
        None => {}
    }
    Ok((value, bytes))
}
