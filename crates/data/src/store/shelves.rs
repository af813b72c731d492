//! The folders within the data folder, and the whole files on them. All of it waits for the disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use repop_core::{Digest, ReadError, ReadErrorKind, text};

use super::Store;
use crate::files::{self, Cause, FileError};

/// A folder inside the data folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Shelf {
    Games,
    Designs,
    Levels,
    Packs,
    Links,
    Replays,
    Contests,
    Trash,
    Damaged,
    Logs,
}

impl Shelf {
    pub fn name(self) -> &'static str {
        match self {
            Self::Games => "games",
            Self::Designs => "designs",
            Self::Levels => "levels",
            Self::Packs => "packs",
            Self::Links => "links",
            Self::Replays => "replays",
            Self::Contests => "contests",
            Self::Trash => "trash",
            Self::Damaged => "damaged",
            Self::Logs => "logs",
        }
    }

    pub fn file(self, name: &str) -> FileId {
        FileId { shelf: self, name: name.into() }
    }

    /// A name that no other window will choose.
    pub fn fresh_file(self, prefix: &str, ending: &str) -> FileId {
        self.file(&format!("{prefix}{:016x}{ending}", fastrand::u64(..)))
    }
}

/// Names a stored file, and so gives what it holds an identity apart from its content.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FileId {
    pub(crate) shelf: Shelf,
    pub(crate) name: Arc<str>,
}

/// Something, and the file that it came from.
#[derive(Clone, Debug)]
pub struct Filed<T> {
    /// The file that the item was read from.
    pub file: FileId,
    /// When the file was last modified.
    pub changed: SystemTime,
    /// What was read.
    pub item: T,
}

impl<T> Filed<T> {
    /// Whether any later change would show in the file's time. A clock may be too coarse to tell two
    /// quick changes apart.
    pub(crate) fn is_settled(&self) -> bool {
        self.changed.elapsed().is_ok_and(|age| age.as_secs() > 60)
    }
}

/// Enough of a digest to name a file.
pub(crate) fn short(digest: Digest) -> String {
    digest.to_string()[..16].to_owned()
}

impl Store {
    /// Where `file` is on disk, whether or not it exists.
    pub fn path(&self, file: &FileId) -> PathBuf {
        self.root().join(file.shelf.name()).join(&*file.name)
    }

    pub(crate) fn has(&self, file: &FileId) -> bool {
        self.path(file).exists()
    }

    /// The files on `shelf` with this `prefix` and `ending`, the last changed first.
    pub(crate) fn list(&self, shelf: Shelf, prefix: &str, ending: &str) -> Vec<Filed<()>> {
        let entries = self.root().join(shelf.name()).read_dir().into_iter().flatten().flatten();
        let is_wanted = |name: &str| name.starts_with(prefix) && name.ends_with(ending);
        let filed = |entry: std::fs::DirEntry| {
            let name = entry.file_name().into_string().ok()?;
            is_wanted(&name).then_some(())?;
            let about = entry.path().metadata().ok().filter(|about| about.is_file())?;
            Some(Filed { file: shelf.file(&name), changed: about.modified().ok()?, item: () })
        };
        let mut found: Vec<Filed<()>> = entries.filter_map(filed).collect();
        // A journal that the disk has refused is the user's all the same.
        for file in self.unwritten_logs().iter().map(|log| log.file.clone()) {
            if file.shelf == shelf && is_wanted(&file.name) {
                found.retain(|old| old.file != file);
                found.push(Filed { file, changed: SystemTime::now(), item: () });
            }
        }
        found.sort_by(|a, b| (b.changed, &b.file.name).cmp(&(a.changed, &a.file.name)));
        found
    }

    /// Reads a JSON file. `None` if it is gone, or was damaged and so set aside.
    pub(crate) fn load<T>(
        &self,
        file: &FileId,
        parse: impl FnOnce(&[u8]) -> Result<T, ReadError>,
    ) -> Result<Option<T>, FileError> {
        self.load_path(&self.path(file), parse)
    }

    pub(super) fn load_path<T>(
        &self,
        path: &Path,
        parse: impl FnOnce(&[u8]) -> Result<T, ReadError>,
    ) -> Result<Option<T>, FileError> {
        let bytes = match files::read(path) {
            Err(error) if error.is_missing() || !path.exists() => return Ok(None),
            bytes => bytes?,
        };
        let is_json = |text: &str| serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok();
        match parse(&bytes) {
            Ok(value) => Ok(Some(value)),
            Err(cause) if cause.kind() == ReadErrorKind::NeedsNewer => {
                Err(FileError::new("read", path, Cause::Newer(cause)))
            }
            // A crash or a bad disk does not leave whole JSON, so someone edited it and may mend it.
            Err(cause) if text::decode(&bytes).is_ok_and(|text| is_json(&text)) => {
                Err(FileError::new("read", path, cause))
            }
            Err(cause) => self.set_aside(path, cause).map(|()| None),
        }
    }

    /// Moves a damaged file out of the way, and says so.
    pub(crate) fn set_aside(&self, path: &Path, cause: ReadError) -> Result<(), FileError> {
        let aside = self.move_aside(path)?;
        self.report(FileError::new("read", path, Cause::SetAside(cause, aside)));
        Ok(())
    }

    /// Moves a file to where Repop never reads it, and gives its path there.
    pub fn move_aside(&self, path: &Path) -> Result<PathBuf, FileError> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let aside = self.path(&self.unused(Shelf::Damaged, &name));
        shift(path, &aside).map(|()| aside)
    }

    pub(crate) fn write(&self, file: &FileId, document: String) -> Result<(), FileError> {
        let path = self.path(file);
        let document =
            files::within_limit(document).map_err(|cause| FileError::new("write", &path, cause))?;
        write(&path, document.as_bytes())
    }

    /// `name` if it is free on `shelf`, or else one that starts and ends alike.
    pub(crate) fn unused(&self, shelf: Shelf, name: &str) -> FileId {
        let (stem, ending) = name.split_at(name.find('.').unwrap_or(name.len()));
        let same = Some(shelf.file(name)).filter(|file| !self.has(file));
        same.unwrap_or_else(|| shelf.fresh_file(&format!("{stem}~"), ending))
    }
}

pub(super) fn make_room(path: &Path) -> Result<(), FileError> {
    let folder = path.parent().unwrap_or(path);
    std::fs::create_dir_all(folder)
        .map_err(|cause| FileError::new("make the folder", folder, cause))
}

pub(super) fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    make_room(path)?;
    files::write(path, bytes)
}

pub(super) fn shift(from: &Path, to: &Path) -> Result<(), FileError> {
    make_room(to)?;
    std::fs::rename(from, to).map_err(|cause| FileError::new("move", from, cause))
}
