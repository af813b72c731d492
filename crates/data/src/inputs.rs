//! Files, folders and pasted texts, as the entries that they hold.

use std::borrow::Cow;
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;
use repop_core::replay::{Invalid, Replay, Verified};
use repop_core::text::printable;
use repop_core::{Digest, Item, ReadError};
use repop_formats::{Contents, Reading};
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use crate::files::{self, FileError};

/// The files in a folder that hold replays.
pub const REPLAY_FILES: &[&str] = &[".replay.json"];
/// The files in a folder that hold levels.
pub const LEVEL_FILES: &[&str] = &[".level.json", ".pack.json"];

/// Enough inputs to keep every core busy, and few enough that their results take little memory.
const BATCH: usize = 256;

/// A valid replay with what it proves, or why there is none.
pub type Verdict = Result<(Replay, Verified), Invalid>;

/// A file or a text, not yet read. It is cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Input {
    name: Arc<Path>,
    /// The bytes of a text, or why a file is unreadable. `None` for a file that is read later.
    held: Option<Arc<Result<Vec<u8>, ReadError>>>,
}

impl Input {
    /// The file or folder at `path`, which must exist.
    pub fn file(path: &Path) -> Result<Self, FileError> {
        path.metadata().map_err(|cause| FileError::new("read", path, cause))?;
        Ok(Self { name: path.into(), held: None })
    }

    /// Bytes that are already in memory. `name` stands for them in messages.
    pub fn text(name: &str, bytes: Vec<u8>) -> Self {
        Self { name: Path::new(name).into(), held: Some(Arc::new(Ok(bytes))) }
    }

    fn unreadable(path: &Path, cause: impl fmt::Display) -> Self {
        Self { name: path.into(), held: Some(Arc::new(Err(ReadError::new(cause)))) }
    }

    /// `None` for a text that came from no file.
    pub fn path(&self) -> Option<&Path> {
        self.held.is_none().then_some(&self.name)
    }

    /// Whether the input is a folder on disk.
    pub fn is_folder(&self) -> bool {
        self.held.is_none() && self.name.is_dir()
    }

    /// This input or, for a folder, the files under it with one of these `endings`, in path order.
    ///
    /// Links to folders are not followed, so a loop of links ends and no file is met twice.
    pub fn expand(self, endings: &[&str]) -> Result<Vec<Self>, FileError> {
        if !self.is_folder() {
            return Ok(vec![self]);
        }
        let refusal = |verb, cause| FileError::new(verb, &self.name, ReadError::new(cause));
        let mut found = Vec::new();
        for step in WalkDir::new(&self.name) {
            match step {
                Ok(entry) => found.extend(Self::wanted(&entry, endings)),
                Err(error) => {
                    let cause =
                        error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
                    match error.path().filter(|_| error.depth() > 0) {
                        Some(within) => found.push(Self::unreadable(within, cause)),
                        None => return Err(refusal("read", cause)),
                    }
                }
            }
        }
        if found.is_empty() {
            return Err(refusal("use", format!("there is no *{} in it", endings.join(" or *"))));
        }
        found.sort_unstable_by(|a, b| a.name.cmp(&b.name));
        Ok(found)
    }

    fn wanted(entry: &walkdir::DirEntry, endings: &[&str]) -> Option<Self> {
        let (path, kind) = (entry.path(), entry.file_type());
        let name = entry.file_name().to_string_lossy().to_ascii_lowercase();
        // A Mac keeps a file's attributes beside it, in a zip or on a stick, under its name after "._".
        let is_attributes = name.starts_with("._");
        if kind.is_dir() || is_attributes || !endings.iter().any(|ending| name.ends_with(ending)) {
            None
        } else if kind.is_file() || path.is_file() {
            Some(Self { name: path.into(), held: None })
        } else {
            // Opening a pipe would wait for a writer that may never come.
            Some(Self::unreadable(path, "it is not a regular file, or a link to one"))
        }
    }

    /// The input's bytes. A file is read anew on each call.
    pub fn bytes(&self) -> Result<Cow<'_, [u8]>, ReadError> {
        match self.held.as_deref() {
            Some(held) => held.as_deref().map(Cow::from).map_err(Clone::clone),
            None => File::open(&self.name)
                .and_then(files::read_limited)
                .map(Cow::from)
                .map_err(ReadError::new),
        }
    }

    /// Up to `count` of its first bytes. A pipe gives none, since it can be read only once.
    pub(crate) fn start(&self, count: usize) -> Vec<u8> {
        let mut start = Vec::new();
        match self.held.as_deref() {
            Some(held) => start.extend(held.iter().flatten().take(count)),
            None if self.name.is_file() => {
                let file = File::open(&self.name);
                drop(file.and_then(|file| file.take(count as u64).read_to_end(&mut start)));
            }
            None => {}
        }
        start
    }

    /// Reads the input, in whichever format its content shows.
    pub fn contents(&self) -> Contents {
        self.bytes().map_or_else(Contents::from, |bytes| Contents::of(&bytes))
    }

    /// The entries of its `contents`, with each level of a pack or a set as one of them.
    pub fn unpack(&self, contents: Contents) -> Vec<(Location, Reading)> {
        let listed = contents.is_list();
        self.numbered(contents.unpacked(), listed).collect()
    }

    /// The entries of its `contents`, with a pack as one of them.
    pub(crate) fn entries(&self, contents: Contents) -> impl Iterator<Item = (Location, Reading)> {
        let entries = contents.items();
        let listed = entries.len() > 1;
        self.numbered(entries, listed)
    }

    /// A verdict for each entry, which must be a replay, and of an `expected` level if there are any.
    pub fn verdicts(&self, expected: &[Digest]) -> impl Iterator<Item = (Location, Verdict)> {
        let judge = move |entry: Reading| match entry? {
            Item::Replay(replay) => {
                let verified = replay.verify_among(expected)?;
                Ok((replay, verified))
            }
            other => Err(ReadError::new(format!("it is a {}, not a replay", other.noun())).into()),
        };
        self.entries(self.contents()).map(move |(location, entry)| (location, judge(entry)))
    }

    fn numbered(
        &self,
        entries: Vec<Reading>,
        listed: bool,
    ) -> impl Iterator<Item = (Location, Reading)> {
        let whole = self.location();
        let location = move |number| Location { entry: listed.then_some(number), ..whole.clone() };
        (1..).map(location).zip(entries)
    }

    /// The location of an entry that is all of this input.
    pub(crate) fn location(&self) -> Location {
        Location::of(&self.name.to_string_lossy())
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.name.to_string_lossy()))
    }
}

/// Where an entry was found: the keys `file`, `entry` and `said` of a line of JSON. Its text is safe to print.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location {
    /// The name of the file, as given.
    pub file: Arc<str>,
    /// Its place, from 1, in a file that holds several entries.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub entry: Option<usize>,
    /// The words before it in a chat, which tell who sent it and when.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub said: Option<Arc<str>>,
}

impl Location {
    /// All of the file with this name.
    pub fn of(file: &str) -> Self {
        Self { file: file.into(), entry: None, said: None }
    }

    /// Without the folders, which are no business of those whom a table is sent to.
    pub(crate) fn bare(&self) -> Self {
        let name = self.file.rsplit(['/', '\\']).next().unwrap_or_default();
        Self { file: name.into(), ..self.clone() }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.file))?;
        self.entry.map_or(Ok(()), |entry| write!(f, ", entry {entry}"))
    }
}

/// Does `work` on every core, a batch at a time. Gives the count of inputs done, and the batch's results in order.
pub fn in_batches<T: Send>(
    inputs: &[Input],
    work: impl Fn(&Input) -> Vec<T> + Sync,
) -> impl Iterator<Item = (usize, Vec<T>)> {
    inputs.chunks(BATCH).scan(0, move |done, batch| {
        *done += batch.len();
        Some((*done, batch.par_iter().flat_map_iter(&work).collect()))
    })
}
