//! A contest's journal, which windows, commands and a server can all have open at once.
//!
//! To write, one locks the file, reads what the others have added, and appends.

use std::fs::{File, Metadata};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use repop_core::ReadError;

use super::{Journaled, records};
use crate::contest::{Amendment, Contest};
use crate::files::{Cause, FileError};
use crate::inputs::Input;

/// What an editor may put before the first record.
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// A contest, as far as its file has been read. All of its methods wait for the disk.
pub struct ContestFile {
    path: PathBuf,
    folded: Folded,
}

#[derive(Default)]
struct Folded {
    /// `None` until the first record has been read.
    contest: Option<Contest>,
    /// The bytes of the whole records. What follows them was torn by a kill, and is written over.
    length: u64,
    records: usize,
    /// Whether the last record lacks its line end, as after some editors.
    unended: bool,
    revision: u64,
    /// When the file was last written, as of the last read or write here.
    modified: Option<SystemTime>,
}

/// The right to append to a contest, which is up to date. Others wait until it is dropped.
pub struct Turn<'a> {
    contest: &'a mut ContestFile,
    file: File,
}

impl Folded {
    fn read(&mut self, source: impl Read) -> Result<(), Cause> {
        let (mut source, mut line) = (BufReader::with_capacity(1 << 16, source), Vec::new());
        while source.read_until(b'\n', &mut line)? > 0 {
            let (number, unended) = (self.records + 1, !line.ends_with(b"\n"));
            match records::checked(line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&line)) {
                Some(json) => self
                    .take(json)
                    .map_err(|cause| Cause::Newer(cause.within(format!("record {number}"))))?,
                None if line.trim_ascii().is_empty() => {}
                None if unended || number == 1 => break,
                None => return Err(ReadError::new(format!("record {number} is damaged")).into()),
            }
            (self.length, self.unended) = (self.length + line.len() as u64, unended);
            line.clear();
        }
        self.contest.as_ref().map(drop).ok_or_else(|| ReadError::new("it is not a contest").into())
    }

    fn take(&mut self, json: &[u8]) -> Result<(), ReadError> {
        if self.contest.is_some() {
            return self.apply(&records::parse(json)?);
        }
        records::take(&mut self.contest, json).map(|()| self.records = 1)
    }

    fn apply(&mut self, amendment: &Amendment) -> Result<(), ReadError> {
        self.contest.get_or_insert_default().apply(amendment).map_err(ReadError::new)?;
        self.records += 1;
        self.revision +=
            u64::from(!matches!(amendment, Amendment::Enter(_) | Amendment::Player { .. }));
        Ok(())
    }
}

impl ContestFile {
    /// Starts a contest in a file that must not exist yet.
    pub fn create(path: &Path, name: &str) -> Result<Self, FileError> {
        let create = || {
            let path = std::path::absolute(path)?;
            let folder = path.parent().unwrap_or(&path);
            // Only its owner can read it, as suits a file with the invitation and the levels to come.
            let mut draft = tempfile::Builder::new().prefix(".repop-").tempfile_in(folder)?;
            draft.as_file_mut().write_all(&records::header::<Contest>(&name.to_owned()))?;
            draft.as_file().sync_all()?;
            draft.persist_noclobber(&path).map_err(|refused| refused.error)?;
            // Not every system can sync a folder.
            drop(File::open(folder).and_then(|folder| folder.sync_all()));
            io::Result::Ok(())
        };
        create().map_err(|cause| FileError::new("make", path, cause))?;
        Self::open(path)
    }

    /// Reads the contest at `path`. Its entries are verified only when they are first needed.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let mut contest = Self { path: path.to_owned(), folded: Folded::default() };
        contest.catch_up().map(|()| contest)
    }

    /// Whether `input` starts as a contest's journal does.
    pub fn recognises(input: &Input) -> bool {
        let mark = format!(r#" {{"format":"{}""#, Contest::FORMAT);
        let start = input.start(BYTE_ORDER_MARK.len() + 8 + mark.len());
        String::from_utf8_lossy(&start).contains(&mark)
    }

    /// The contest in `input`, which need not be a file.
    pub fn read(input: &Input) -> Result<Contest, FileError> {
        if let Some(path) = input.path() {
            return Self::open(path).map(Self::into_contest);
        }
        let mut folded = Folded::default();
        let read = input.bytes().map_err(Cause::from).and_then(|bytes| folded.read(&*bytes));
        read.map_err(|cause| FileError::new("read", Path::new(&input.to_string()), cause))?;
        Ok(folded.contest.unwrap_or_default())
    }

    /// The contest, with no file to follow.
    pub fn into_contest(self) -> Contest {
        self.folded.contest.unwrap_or_default()
    }

    /// It changes with every record but those that only add entries or players.
    pub fn revision(&self) -> u64 {
        self.folded.revision
    }

    /// The bytes of its records.
    pub fn size(&self) -> u64 {
        self.folded.length
    }

    /// It changes with every record.
    pub fn version(&self) -> (u64, u64) {
        (self.folded.revision, self.folded.length)
    }

    /// Reads what others have appended. If they have added nothing, that takes one look at the file's metadata.
    pub fn catch_up(&mut self) -> Result<(), FileError> {
        let mut read = || {
            if self.folded.is_current(&self.path.metadata()?) {
                return Ok(());
            }
            let file = File::open(&self.path)?;
            // Where a file system has no locks, there is nothing better than to go on.
            let _ = file.lock_shared();
            let found = file.metadata()?;
            // A server must not wait while a long file is read. On Windows, its lock would stop the reading.
            if cfg!(unix) {
                let _ = file.unlock();
            }
            self.folded.read_to(&file, &found)
        };
        read().map_err(|cause: Cause| FileError::new("read", &self.path, cause))
    }

    /// Waits for the other writers, and catches up with them.
    pub fn turn(&mut self) -> Result<Turn<'_>, FileError> {
        let mut lock = || {
            let file = File::options().read(true).write(true).open(&self.path)?;
            let _ = file.lock();
            self.folded.read_to(&file, &file.metadata()?).map(|()| file)
        };
        let file = lock().map_err(|cause: Cause| FileError::new("change", &self.path, cause))?;
        Ok(Turn { contest: self, file })
    }
}

impl Folded {
    fn is_current(&self, found: &Metadata) -> bool {
        self.contest.is_some()
            && (found.len(), found.modified().ok()) == (self.length, self.modified)
    }

    /// Reads on to the end that was `found`. If the file does not go on from what was read, a copy
    /// was put in its place, so it is read from the start.
    fn read_to(&mut self, mut file: &File, found: &Metadata) -> Result<(), Cause> {
        let mut read_on = |folded: &mut Self| {
            file.seek(SeekFrom::Start(folded.length))?;
            folded.modified = found.modified().ok();
            folded.read(file.take(found.len() - folded.length))
        };
        let has_grown = self.contest.is_some() && found.len() > self.length;
        if self.is_current(found) || has_grown && read_on(self).is_ok() {
            return Ok(());
        }
        let mut anew = Self { revision: self.revision + 1, ..Self::default() };
        read_on(&mut anew).map(|()| *self = anew)
    }
}

impl Turn<'_> {
    /// Makes `amendment`, and returns once it is on the disk. After an error, nothing has changed.
    pub fn amend(&mut self, amendment: &Amendment) -> Result<(), FileError> {
        let Self { contest: ContestFile { path, folded }, file } = self;
        let refused = |cause| FileError::new("change", path, cause);
        folded
            .contest
            .iter()
            .try_for_each(|contest| contest.check(amendment))
            .map_err(|why| refused(ReadError::new(why)))?;
        let line =
            [if folded.unended { b"\n".to_vec() } else { Vec::new() }, records::line(amendment)]
                .concat();
        let written = super::journal::write_from(file, folded.length, &line);
        if written.is_err() {
            // The record may be whole though the disk failed to sync it, and others would take it as made.
            let _ = file.set_len(folded.length);
        }
        folded.modified = file.metadata().and_then(|it| it.modified()).ok();
        written.map_err(|cause| FileError::new("write", path, cause))?;
        (folded.length, folded.unended) = (folded.length + line.len() as u64, false);
        folded.apply(amendment).map_err(refused)
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        // Closing alone would not do: a child that is being started has a copy of the handle.
        let _ = self.file.unlock();
    }
}

impl Deref for ContestFile {
    type Target = Contest;

    fn deref(&self) -> &Contest {
        self.folded.contest.as_ref().expect("opening read the first record")
    }
}

impl Deref for Turn<'_> {
    type Target = ContestFile;

    fn deref(&self) -> &ContestFile {
        self.contest
    }
}
