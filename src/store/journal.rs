//! A value whose every change is appended to a file, and which comes back by folding that file.

use std::fmt::{Debug, Display};
use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::records::{self, Fault, Folded};
use super::{Store, fresh_name, make_room, write};
use crate::files::FileError;

pub(crate) trait Journaled: Sized {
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

pub(crate) struct Journal<T> {
    value: T,
    store: Store,
    /// `None` for a value that is not to be kept.
    log: Option<Arc<Log>>,
    /// Whether there is a file, or a reason for one.
    begun: bool,
}

struct Log {
    path: PathBuf,
    /// Records on their way to the disk. This lock is never held across a write.
    waiting: Mutex<Vec<u8>>,
    disk: Mutex<Disk>,
    failing: AtomicBool,
}

#[derive(Default)]
struct Disk {
    /// Locked, so that no other window appends to it.
    file: Option<File>,
    /// The length of the whole records in the file.
    length: u64,
    /// What is left over from a write that failed. It goes out again with the next record.
    unwritten: Vec<u8>,
}

fn lock<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<T: Journaled> Journal<T> {
    /// With no `path`, nothing is ever written.
    pub fn begin(
        store: &Store,
        path: Option<PathBuf>,
        start: T::Start,
    ) -> Result<Self, T::Refusal> {
        let log = path.map(|path| Log::new(path, records::header::<T>(&start), Disk::default()));
        Ok(Self { value: T::start(start)?, store: store.clone(), log, begun: false })
    }

    /// Takes up the journal at `path`. If another window has it, or it cannot be written, the work
    /// goes on in a copy. It waits for the disk.
    pub fn resume(store: &Store, path: &Path) -> Result<Self, FileError> {
        store.flush();
        let read = |mut file: &File| {
            let mut bytes = Vec::new();
            file.read_to_end(&mut bytes).map(|_| bytes)
        };
        let file = claim(path);
        let bytes = file.as_ref().map_or_else(|| std::fs::read(path), read);
        let mut bytes = bytes.map_err(|cause| FileError::new("read", path, cause))?;
        let Folded { value, length, fault } = records::fold::<T>(&bytes);
        bytes.truncate(length);
        let file = match (&fault, file) {
            (Some(Fault::Damaged(cause)), Some(file)) => {
                drop(file);
                salvage(store, path, cause, &bytes)?;
                claim(path)
            }
            (_, file) => file,
        };
        let value = value.ok_or_else(|| FileError::new("read", path, unreadable(fault)))?;
        let begun = file.is_some();
        let log = match file {
            Some(_) => Log::new(
                path.to_owned(),
                Vec::new(),
                Disk { file, length: length as u64, ..Disk::default() },
            ),
            None => Log::new(sibling(path), bytes, Disk::default()),
        };
        Ok(Self { value, store: store.clone(), log: Some(log), begun })
    }

    /// Where it is kept, once it is.
    pub fn path(&self) -> Option<&Path> {
        self.log.as_ref().filter(|_| self.begun).map(|log| log.path.as_path())
    }

    /// Whether the last write failed.
    pub fn is_behind(&self) -> bool {
        self.log.as_ref().is_some_and(|log| log.failing.load(Ordering::Relaxed))
    }

    /// Changes the value now, and the file as soon as the disk allows.
    pub fn apply(&mut self, record: T::Record) -> Result<(), T::Refusal> {
        self.value.fold(&record)?;
        if let Some(log) = &self.log {
            lock(&log.waiting).extend(records::line(&record));
        }
        if self.begun || T::is_work(&record) {
            self.save();
        }
        Ok(())
    }
}

impl<T> Journal<T> {
    /// Has all that is not yet on the disk written, even if it is only the start.
    pub fn save(&mut self) {
        self.begun = true;
        if let Some(log) = self.log.clone() {
            self.store.later(move |_| log.write());
        }
    }
}

impl<T> Drop for Journal<T> {
    /// A last try for what a full disk refused.
    fn drop(&mut self) {
        if self.begun {
            self.save();
        }
    }
}

impl<T> Deref for Journal<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl Log {
    fn new(path: PathBuf, waiting: Vec<u8>, disk: Disk) -> Arc<Self> {
        Arc::new(Self { path, waiting: waiting.into(), disk: disk.into(), failing: false.into() })
    }

    /// Only the first failure of a run is an error, so the user is told once.
    fn write(&self) -> Result<(), FileError> {
        let mut disk = lock(&self.disk);
        disk.unwritten.append(&mut lock(&self.waiting));
        if disk.unwritten.is_empty() {
            return Ok(());
        }
        let written = make_room(&self.path).and_then(|()| {
            disk.append(&self.path).map_err(|cause| FileError::new("write", &self.path, cause))
        });
        let was_failing = self.failing.swap(written.is_err(), Ordering::Relaxed);
        if was_failing { Ok(()) } else { written }
    }
}

impl Disk {
    fn append(&mut self, path: &Path) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            None => {
                let file = File::create_new(path)?;
                // Where a file system has no locks, there is nothing better than to go on.
                let _ = file.try_lock();
                self.file.insert(file)
            }
        };
        // This drops a torn record, whether from a kill or from a write that failed halfway.
        file.set_len(self.length)?;
        file.seek(SeekFrom::Start(self.length))?;
        file.write_all(&self.unwritten)?;
        file.sync_data()?;
        self.length += std::mem::take(&mut self.unwritten).len() as u64;
        Ok(())
    }
}

/// Opens a journal for this window alone, unless another has it or it cannot be written.
fn claim(path: &Path) -> Option<File> {
    let file = File::options().read(true).write(true).open(path).ok()?;
    (!matches!(file.try_lock(), Err(TryLockError::WouldBlock))).then_some(file)
}

/// A new name with the same start, so that the copy is found where the original is.
fn sibling(path: &Path) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let prefix = name.rfind('-').map_or("", |dash| &name[..=dash]);
    path.with_file_name(fresh_name(prefix, "journal"))
}

/// Sets a damaged journal aside, and leaves its `whole` records in its place.
fn salvage(store: &Store, path: &Path, cause: &str, whole: &[u8]) -> Result<(), FileError> {
    store.set_aside(path, cause)?;
    if whole.is_empty() { Ok(()) } else { write(path, whole) }
}

fn unreadable(fault: Option<Fault>) -> String {
    match fault {
        Some(Fault::Newer) => "it needs a newer Repop".to_owned(),
        Some(Fault::Damaged(cause)) => cause,
        None => "it holds no whole record".to_owned(),
    }
}

/// The value in a journal, without taking it up. `None` if nothing was ever whole in it.
pub(super) fn peek<T: Journaled>(store: &Store, path: &Path) -> Result<Option<T>, FileError> {
    let bytes = std::fs::read(path).map_err(|cause| FileError::new("read", path, cause))?;
    let Folded { value, length, fault } = records::fold::<T>(&bytes);
    match fault {
        Some(Fault::Newer) => return Err(FileError::new("read", path, unreadable(fault))),
        Some(Fault::Damaged(cause)) if claim(path).is_some() => {
            salvage(store, path, &cause, &bytes[..length])?
        }
        _ => {}
    }
    Ok(value)
}
