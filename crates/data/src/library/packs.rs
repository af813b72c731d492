//! Stored packs, and the links by which they follow the user's own levels.
//!
//! A pack stays an ordinary file. Its links are in a second one, named after the pack's exact bytes,
//! so that neither a crash between the two writes nor an edit by hand can tie a link to a wrong level.

use std::fs;

use repop_core::level::{About, Chapter, Level, Pack};
use repop_core::{Digest, ReadError, text};
use serde::{Deserialize, Serialize};

use super::Library;
use crate::files::{self, FileError};
use crate::store::{FileId, JOURNAL, Shelf, short};

pub(super) const ENDING: &str = ".pack.json";

/// A place in a pack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slot {
    /// The pack's own copy of the level.
    pub level: Level,
    /// The user's design that the slot follows, if any.
    pub(crate) design: Option<FileId>,
}

impl From<Level> for Slot {
    fn from(level: Level) -> Self {
        Self { level, design: None }
    }
}

impl Slot {
    /// A level of the user's is the same level after it has been revised, and any level once it is solved.
    pub fn is_same(&self, other: &Self) -> bool {
        match (&self.design, &other.design) {
            (Some(one), Some(other)) => one == other,
            _ => covers(&self.level, &other.level) || covers(&other.level, &self.level),
        }
    }
}

/// One thing in a pack's playing order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    /// The title of the chapter that starts here.
    Chapter(String),
    /// A level.
    Level(Slot),
}

impl Entry {
    /// `None` for a chapter's title.
    pub fn slot(&self) -> Option<&Slot> {
        if let Self::Level(slot) = self { Some(slot) } else { None }
    }
}

/// A pack, with links to the designs that its levels follow. It may have no level yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LinkedPack {
    pack: Pack,
    /// For each level, the design that it follows, if any.
    pub(super) designs: Vec<Option<FileId>>,
    /// Whether the user made the pack. Editing a level of any other pack makes a copy instead.
    pub(crate) is_own: bool,
}

#[derive(Serialize, Deserialize)]
struct Links {
    format: String,
    version: u32,
    own: bool,
    /// For each level, the name of a file in `designs/`, or nothing.
    designs: Vec<String>,
}

impl LinkedPack {
    /// Fails if `about` and the `entries` pass a pack's limits.
    pub(super) fn new(about: About, entries: Vec<Entry>, is_own: bool) -> Result<Self, ReadError> {
        let (mut levels, mut designs, mut chapters) = (Vec::new(), Vec::new(), Vec::new());
        for entry in entries {
            match entry {
                Entry::Chapter(title) => chapters.push(Chapter { start: levels.len(), title }),
                Entry::Level(Slot { level, design }) => {
                    levels.push(level);
                    designs.push(design);
                }
            }
        }
        Ok(Self { pack: Pack::draft(about, levels, chapters)?, designs, is_own })
    }

    /// Someone else's pack, which follows no design.
    pub fn received(pack: Pack) -> Self {
        Self { designs: vec![None; pack.levels().len()], pack, is_own: false }
    }

    /// Another edition of this pack. Its unchanged levels keep their links and their solutions.
    pub fn replaced_by(&self, pack: &Pack) -> Self {
        let old = self.slots();
        let slot = |level: &Level| {
            let kept = old.iter().find(|slot| covers(&slot.level, level)).cloned();
            kept.unwrap_or_else(|| level.clone().into())
        };
        let entries = entries(pack.levels().iter().map(slot), pack.chapters());
        Self::new(pack.about().clone(), entries, self.is_own).expect("it was a pack before")
    }

    /// The pack without its links.
    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    /// The levels with their links, in playing order.
    pub fn slots(&self) -> Vec<Slot> {
        let slots = self.pack.levels().iter().cloned().zip(self.designs.iter().cloned());
        slots.map(|(level, design)| Slot { level, design }).collect()
    }

    /// The levels and the chapters' titles, in playing order.
    pub(super) fn entries(&self) -> Vec<Entry> {
        entries(self.slots(), self.pack.chapters())
    }

    /// This pack with `new` in the place of `old`.
    pub(super) fn relinked(&self, old: &Slot, new: &Slot) -> Self {
        let slots = self.slots().into_iter();
        self.with_slots(slots.map(|slot| if slot.is_same(old) { new.clone() } else { slot }))
    }

    fn with_slots(&self, slots: impl IntoIterator<Item = Slot>) -> Self {
        let entries = entries(slots, self.pack.chapters());
        Self::new(self.pack.about().clone(), entries, self.is_own).expect("it was a pack before")
    }

    /// This pack with each linked level as `latest` has it. `None` if that changes nothing.
    pub(super) fn following(&self, latest: impl Fn(&FileId) -> Option<Level>) -> Option<Self> {
        self.designs.iter().any(Option::is_some).then_some(())?;
        let mut slots = self.slots();
        for Slot { level, design } in &mut slots {
            if let Some(latest) = design.as_ref().and_then(&latest) {
                *level = latest;
            }
        }
        Some(self.with_slots(slots)).filter(|new| new != self)
    }
}

fn entries(slots: impl IntoIterator<Item = Slot>, chapters: &[Chapter]) -> Vec<Entry> {
    let mut entries = Vec::from_iter(slots.into_iter().map(Entry::Level));
    for Chapter { start, title } in chapters.iter().rev() {
        entries.insert(*start, Entry::Chapter(title.clone()));
    }
    entries
}

pub(super) fn parse(bytes: &[u8]) -> Result<Pack, ReadError> {
    Pack::parse_draft(&text::decode(bytes)?)
}

/// Whether the level that was `sent` is the one that is `had`, perhaps without its solution.
pub(super) fn covers(had: &Level, sent: &Level) -> bool {
    had == sent || (had.id() == sent.id() && had.clone().with_solution(None) == *sent)
}

/// What becomes of a pack's file when another version is written over it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Old {
    Trashed,
    Dropped,
}

/// Ends the name of the links of a pack with these `bytes`.
fn links_ending(bytes: &[u8]) -> String {
    format!("-{}.json", short(Digest::of(&[bytes])))
}

fn links_file(pack: &FileId, bytes: &[u8]) -> FileId {
    Shelf::Links.file(&(pack.name.trim_end_matches(ENDING).to_owned() + &links_ending(bytes)))
}

impl Library {
    /// The stored pack, with the latest state of the levels that it follows.
    pub fn pack(&self, file: &FileId) -> Result<LinkedPack, FileError> {
        self.store.flush();
        let gone = || {
            FileError::new("read", &self.store.path(file), ReadError::new("it has been deleted"))
        };
        let pack = self.read_pack(file)?.ok_or_else(gone)?;
        Ok(pack.following(|design| self.latest(design)).unwrap_or(pack))
    }

    /// As [`pack`](Self::pack), for sending to others: it must have a level.
    pub fn finished_pack(&self, file: &FileId) -> Result<Pack, FileError> {
        let pack = self.pack(file)?.pack.finished();
        pack.map_err(|cause| FileError::new("share", &self.store.path(file), cause))
    }

    /// The pack as its file has it.
    pub(super) fn read_pack(&self, file: &FileId) -> Result<Option<LinkedPack>, FileError> {
        let parse =
            |bytes: &[u8]| Ok((parse(bytes)?, links_file(file, bytes), links_ending(bytes)));
        let Some((pack, links_file, ending)) = self.store.load(file, parse)? else {
            return Ok(None);
        };
        if let Some(linked) = self.linked(&pack, &links_file)? {
            return Ok(Some(linked));
        }
        // A pack that came back from the trash under another name has its links under the old one.
        let mut alike = self.store.list(Shelf::Links, "", &ending).into_iter();
        let linked = alike.find_map(|links| self.linked(&pack, &links.file).ok()?);
        let linked = linked.unwrap_or_else(|| self.linked_by_likeness(pack));
        // In a folder that cannot be written, the links are worked out again next time.
        let _ = self.write_links(&links_file, &linked);
        Ok(Some(linked))
    }

    fn linked(&self, pack: &Pack, links: &FileId) -> Result<Option<LinkedPack>, FileError> {
        let parse = |bytes: &[u8]| serde_json::from_slice::<Links>(bytes).map_err(ReadError::new);
        let links = self.store.load(links, parse)?;
        let design = |name: &String| (!name.is_empty()).then(|| Shelf::Designs.file(name));
        Ok(links.filter(|links| links.designs.len() == pack.levels().len()).map(|links| {
            let designs = links.designs.iter().map(design).collect();
            LinkedPack { pack: pack.clone(), designs, is_own: links.own }
        }))
    }

    /// A pack with no links, being from an earlier release or put there by hand, gets one for each
    /// level that is just like a level of the user's.
    fn linked_by_likeness(&self, pack: Pack) -> LinkedPack {
        let own = self.store.list(Shelf::Designs, "", JOURNAL).into_iter().map(|filed| filed.file);
        let own: Vec<_> = own.filter_map(|file| Some((self.latest(&file)?, file))).collect();
        let like = |level| own.iter().find(|(own, _)| own == level).map(|(_, file)| file.clone());
        let designs: Vec<_> = pack.levels().iter().map(like).collect();
        LinkedPack { is_own: designs.iter().any(Option::is_some), pack, designs }
    }

    fn write_links(&self, file: &FileId, pack: &LinkedPack) -> Result<(), FileError> {
        let name = |design: &Option<FileId>| design.as_ref().map_or("", |d| &d.name).to_owned();
        let designs = pack.designs.iter().map(name).collect();
        let links =
            Links { format: "repop-links".to_owned(), version: 1, own: pack.is_own, designs };
        self.store.write(file, repop_core::json::line(&links))
    }

    pub(super) fn write_pack(
        &self,
        file: &FileId,
        pack: &LinkedPack,
        old: Old,
    ) -> Result<(), FileError> {
        let path = self.store.path(file);
        let json = files::within_limit(pack.pack.to_json())
            .map_err(|cause| FileError::new("write", &path, cause))?;
        let links = links_file(file, json.as_bytes());
        let old_bytes = files::read(&path).ok();
        self.write_links(&links, pack)?;
        if old_bytes.as_deref() == Some(json.as_bytes()) {
            return Ok(());
        }
        let written = match old {
            Old::Trashed => self.store.replace(file, pack.pack.title(), json),
            Old::Dropped => self.store.write(file, json),
        };
        // Links to bytes that are not there do no harm if they stay.
        let _ = match (&written, old_bytes) {
            (Err(_), _) => fs::remove_file(self.store.path(&links)),
            (Ok(()), None) => Ok(()),
            (Ok(()), Some(bytes)) => {
                let old_links = self.store.path(&links_file(file, &bytes));
                let kept = Shelf::Links.file(&format!("trash{}", links_ending(&bytes)));
                match old {
                    Old::Trashed => fs::rename(old_links, self.store.path(&kept)),
                    Old::Dropped => fs::remove_file(old_links),
                }
            }
        };
        written
    }

    pub(super) fn add_pack(&self, pack: &LinkedPack) -> Result<FileId, FileError> {
        let file = Shelf::Packs.fresh_file("", ENDING);
        self.write_pack(&file, pack, Old::Trashed).map(|()| file)
    }

    /// Writes the latest state of its linked levels into a pack. It must be this window's turn.
    pub(super) fn update_pack(&self, file: &FileId) -> Result<(), FileError> {
        let followed = self.read_pack(file)?.and_then(|pack| pack.following(|d| self.latest(d)));
        followed.map_or(Ok(()), |pack| self.write_pack(file, &pack, Old::Trashed))
    }

    pub(super) fn update_packs_of(&self, design: &FileId) -> Result<(), FileError> {
        let follows = |file: &FileId| {
            let pack = self.read_pack(file).ok().flatten();
            pack.is_some_and(|pack| pack.designs.iter().flatten().any(|link| link == design))
        };
        let packs = self.store.list(Shelf::Packs, "", ENDING).into_iter().map(|filed| filed.file);
        packs.filter(follows).try_for_each(|file| self.update_pack(&file))
    }
}
