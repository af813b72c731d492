//! Stored packs, and the links by which they follow the user's own levels.
//!
//! A pack stays an ordinary file. Its links are in a second one, named after the pack's exact bytes,
//! so that neither a crash between the two writes nor an edit by hand can tie a link to a wrong level.

use repop_core::level::{About, Level, Pack};
use repop_core::{Digest, ReadError};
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

/// A pack, with links to the designs that its levels follow.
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
    /// Fails if `about` and the levels do not make a valid pack.
    pub fn new(about: About, slots: Vec<Slot>, is_own: bool) -> Result<Self, ReadError> {
        let (levels, designs) = slots.into_iter().map(|slot| (slot.level, slot.design)).unzip();
        Ok(Self { pack: Pack::new(about, levels)?, designs, is_own })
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
            kept.unwrap_or_else(|| Slot { level: level.clone(), design: None })
        };
        let slots = pack.levels().iter().map(slot).collect();
        Self::new(pack.about().clone(), slots, self.is_own).expect("it was a pack before")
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

    /// This pack with each linked level as `latest` has it. `None` if that changes nothing.
    pub(super) fn following(&self, latest: impl Fn(&FileId) -> Option<Level>) -> Option<Self> {
        self.designs.iter().any(Option::is_some).then_some(())?;
        let mut slots = self.slots();
        for Slot { level, design } in &mut slots {
            if let Some(latest) = design.as_ref().and_then(&latest) {
                *level = latest;
            }
        }
        Self::new(self.pack.about().clone(), slots, self.is_own).ok().filter(|new| new != self)
    }
}

/// Whether the level that was `sent` is the one that is `had`, perhaps without its solution.
pub(super) fn covers(had: &Level, sent: &Level) -> bool {
    had == sent || (had.id() == sent.id() && had.clone().with_solution(None) == *sent)
}

fn links_file(pack: &FileId, bytes: &[u8]) -> FileId {
    let stem = pack.name.trim_end_matches(ENDING);
    Shelf::Links.file(&format!("{stem}-{}.json", short(Digest::of(&[bytes]))))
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

    /// The pack as its file has it. One that has no links yet, being from an earlier release or put
    /// there by hand, gets one for each level that is just like a level of the user's.
    pub(super) fn read_pack(&self, file: &FileId) -> Result<Option<LinkedPack>, FileError> {
        let parse = |bytes: &[u8]| Ok((Pack::from_json(bytes)?, links_file(file, bytes)));
        let Some((pack, links_file)) = self.store.load(file, parse)? else { return Ok(None) };
        let parse = |bytes: &[u8]| serde_json::from_slice::<Links>(bytes).map_err(ReadError::new);
        let links = self.store.load(&links_file, parse)?;
        if let Some(links) = links.filter(|links| links.designs.len() == pack.levels().len()) {
            let design = |name: &String| (!name.is_empty()).then(|| Shelf::Designs.file(name));
            let designs = links.designs.iter().map(design).collect();
            return Ok(Some(LinkedPack { pack, designs, is_own: links.own }));
        }
        let own = self.store.list(Shelf::Designs, "", JOURNAL).into_iter().map(|filed| filed.file);
        let own: Vec<_> = own.filter_map(|file| Some((self.latest(&file)?, file))).collect();
        let like = |level| own.iter().find(|(own, _)| own == level).map(|(_, file)| file.clone());
        let designs: Vec<_> = pack.levels().iter().map(like).collect();
        let linked = LinkedPack { is_own: designs.iter().any(Option::is_some), pack, designs };
        // In a folder that cannot be written, the links are worked out again next time.
        let _ = self.write_links(&links_file, &linked);
        Ok(Some(linked))
    }

    fn write_links(&self, file: &FileId, pack: &LinkedPack) -> Result<(), FileError> {
        let name = |design: &Option<FileId>| design.as_ref().map_or("", |d| &d.name).to_owned();
        let designs = pack.designs.iter().map(name).collect();
        let links =
            Links { format: "repop-links".to_owned(), version: 1, own: pack.is_own, designs };
        self.store.write(file, repop_core::json::line(&links))
    }

    pub(super) fn write_pack(&self, file: &FileId, pack: &LinkedPack) -> Result<(), FileError> {
        let path = self.store.path(file);
        let json = files::within_limit(pack.pack.to_json())
            .map_err(|cause| FileError::new("write", &path, cause))?;
        let old_links = files::read(&path).ok().map(|old| links_file(file, &old));
        let links = links_file(file, json.as_bytes());
        self.write_links(&links, pack)?;
        let written = self.store.replace(file, json);
        // One of the two names bytes that are not there. If it stays, it does no harm.
        let spare = if written.is_ok() { old_links.clone() } else { Some(links.clone()) };
        if let Some(spare) = spare.filter(|_| old_links != Some(links)) {
            let _ = std::fs::remove_file(self.store.path(&spare));
        }
        written
    }

    pub(super) fn add_pack(&self, pack: &LinkedPack) -> Result<FileId, FileError> {
        let file = Shelf::Packs.fresh_file("", ENDING);
        self.write_pack(&file, pack).map(|()| file)
    }

    /// Writes the latest state of its linked levels into a pack. It must be this window's turn.
    pub(super) fn update_pack(&self, file: &FileId) -> Result<(), FileError> {
        let followed = self.read_pack(file)?.and_then(|pack| pack.following(|d| self.latest(d)));
        followed.map_or(Ok(()), |pack| self.write_pack(file, &pack))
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
