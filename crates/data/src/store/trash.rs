//! The trash. Each name in it says when the file went there, why, its title, and what it was called:
//! `2026-12-30 08-43-09 deleted first-steps = 69af6f5329d94655.pack.json`.

use std::collections::HashSet;

use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};
use repop_core::text::file_stem;

use super::shelves::{shift, write};
use super::{FileId, Filed, Shelf, Store};
use crate::files::{self, FileError};

const TIME: &str = "%Y-%m-%d %H-%M-%S";
const DELETED: &str = " deleted ";
const REPLACED: &str = " replaced ";
const WAS: &str = " = ";
/// A title's part of a name, in bytes, which leaves room for the rest on any file system.
const LONGEST_TITLE: usize = 64;

/// A file in the trash.
pub(crate) struct Binned {
    pub file: FileId,
    /// The name that it had on its shelf.
    pub name: String,
    /// When it went to the trash, by the user's clock.
    pub when: DateTime,
    /// Whether it was deleted, and not replaced by a later version.
    pub is_deleted: bool,
}

impl Binned {
    fn named(file: &FileId) -> Option<Self> {
        let (label, name) = file.name.split_once(WAS)?;
        let (time, _) = label.split_once(DELETED).or_else(|| label.split_once(REPLACED))?;
        let (when, is_deleted) = (DateTime::strptime(TIME, time).ok()?, label.contains(DELETED));
        Some(Self { file: file.clone(), name: name.to_owned(), when, is_deleted })
    }
}

/// Earlier releases kept a file's own name, and told its versions apart by `~` and a number.
fn without_version(name: &str) -> String {
    let (stem, ending) = name.split_at(name.find('.').unwrap_or(name.len()));
    stem.split('~').next().unwrap_or(stem).to_owned() + ending
}

impl Store {
    /// All that is in the trash, the latest first.
    pub(crate) fn trash(&self) -> Vec<Binned> {
        let shelves = [Shelf::Designs, Shelf::Levels, Shelf::Packs];
        let mut seen = HashSet::new();
        let binned = |Filed { file, changed, .. }| {
            let binned = Binned::named(&file).unwrap_or_else(|| {
                let name = without_version(&file.name);
                let is_gone = !shelves.iter().any(|shelf| self.has(&shelf.file(&name)));
                let when = Timestamp::try_from(changed).unwrap_or_default();
                let when = TimeZone::system().to_datetime(when);
                Binned { is_deleted: is_gone && !seen.contains(&name), file, name, when }
            });
            seen.insert(binned.name.clone());
            binned
        };
        let mut all = Vec::from_iter(self.list(Shelf::Trash, "", "").into_iter().map(binned));
        all.sort_by_key(|binned| std::cmp::Reverse(binned.when));
        all
    }

    /// Where `file` is in the trash, if it has been deleted.
    pub(crate) fn in_trash(&self, file: &FileId) -> Option<FileId> {
        (!self.has(file)).then_some(())?;
        let is_it = |binned: &Binned| binned.is_deleted && binned.name == *file.name;
        self.trash().into_iter().find(is_it).map(|binned| binned.file)
    }

    fn place_in_trash(&self, file: &FileId, why: &str, title: &str) -> FileId {
        let (time, title) = (ZonedDateTime::now().strftime(TIME), file_stem(title));
        let title = &title[..title.floor_char_boundary(LONGEST_TITLE)];
        // A file that was moved back by hand still has a label, and must not gather more.
        let name = file.name.rsplit(WAS).next().unwrap_or(&file.name);
        let numbers = [String::new()].into_iter().chain((2..).map(|number| format!(" {number}")));
        let mut places = numbers
            .map(|number| Shelf::Trash.file(&format!("{time}{why}{title}{number}{WAS}{name}")));
        places.find(|place| !self.has(place)).expect("the numbers have no end")
    }

    /// Writes `document` over `file`, once what is there has been copied to the trash under `title`.
    pub(crate) fn replace(
        &self,
        file: &FileId,
        title: &str,
        document: String,
    ) -> Result<(), FileError> {
        let old = self.has(file).then(|| files::read(&self.path(file))).transpose()?;
        let Some(old) = old.filter(|old| old != document.as_bytes()) else {
            return self.write(file, document);
        };
        let copy = self.path(&self.place_in_trash(file, REPLACED, title));
        write(&copy, &old)?;
        // The original is still in place, and each new try would leave another copy.
        self.write(file, document).inspect_err(|_| drop(std::fs::remove_file(&copy)))
    }

    /// Moves `file` to the trash under `title`, and gives its name there. A journal that is open stays.
    pub(crate) fn discard(&self, file: &FileId, title: &str) -> Result<FileId, FileError> {
        let trashed = self.place_in_trash(file, DELETED, title);
        let claim = self.claim_if_journal(file)?;
        shift(&self.path(file), &self.path(&trashed))?;
        if let Some(claim) = claim {
            claim.remove();
        }
        Ok(trashed)
    }

    /// Brings a file back from the trash as `file`, or beside it if that name has been taken since.
    pub(crate) fn restore(&self, trashed: &FileId, file: &FileId) -> Result<FileId, FileError> {
        let free = self.unused(file.shelf, &file.name);
        shift(&self.path(trashed), &self.path(&free)).map(|()| free)
    }
}
