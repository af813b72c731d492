//! The user's own levels. Each is a journal of edits, and its file is its identity.

use repop_core::level::{Level, MAX_NAME};
use repop_core::text::shorten;

use super::packs::Old;
use super::{Card, Library, LinkedPack, Origin};
use crate::design::{self, Design};
use crate::files::FileError;
use crate::store::{FileId, JOURNAL, Journal, Journaled, Shelf};

const COPY: &str = " (copy)";

impl Library {
    /// A new level of the user's, which starts as `level`. It is stored from its first edit.
    pub fn new_design(&self, level: Level) -> Journal<Design> {
        self.begin(Shelf::Designs.fresh_file("", JOURNAL), level)
    }

    fn begin(&self, file: FileId, level: Level) -> Journal<Design> {
        Journal::begin(&self.store, Some(file), level).expect("any level can be edited")
    }

    /// What editing `level` means, given where the user found it: revising a level of theirs, or
    /// one in a pack of theirs; or else starting a copy.
    pub fn edit(&self, origin: &Origin, level: Level) -> Result<Journal<Design>, FileError> {
        self.store.flush();
        match origin {
            Origin::Mine(design) => self.revise(design),
            Origin::Pack { pack, index } => self.edit_in_pack(pack, *index, level),
            Origin::BuiltIn | Origin::Opened(_) | Origin::Outside => Ok(self.new_design(level)),
        }
    }

    /// The level of `card` as it is stored now. Another window may have changed it.
    pub fn current(&self, card: &Card) -> Level {
        let stored = match &card.origin {
            Origin::Mine(design) => self.latest(design),
            Origin::Opened(file) => {
                self.store.load(file, |bytes| Level::from_json(bytes)).ok().flatten()
            }
            Origin::Pack { pack, index } => self.read_pack(pack).ok().flatten().and_then(|pack| {
                let slot = pack.slots().swap_remove(self.place_in(&pack, *index, &card.level)?);
                self.latest(&slot.design?)
            }),
            Origin::BuiltIn | Origin::Outside => None,
        };
        stored.unwrap_or_else(|| card.level.clone())
    }

    /// The place in `pack` of the `level` that the user saw at `index`. Another window may have
    /// moved it, or revised it, since then.
    fn place_in(&self, pack: &LinkedPack, index: usize, level: &Level) -> Option<usize> {
        let slots = pack.slots();
        let is_it = |&index: &usize| {
            slots.get(index).is_some_and(|slot| {
                let design = slot.design.as_ref();
                slot.level == *level || design.is_some_and(|design| self.was_once(design, level))
            })
        };
        [index].into_iter().chain(0..slots.len()).find(is_it)
    }

    /// Opens a design. A deleted one is first restored, with its history and its place in packs.
    fn revise(&self, design: &FileId) -> Result<Journal<Design>, FileError> {
        if let Some(trashed) = self.store.in_trash(design) {
            self.store.restore(&trashed, design)?;
        }
        Journal::resume(&self.store, design)
    }

    fn edit_in_pack(
        &self,
        file: &FileId,
        index: usize,
        level: Level,
    ) -> Result<Journal<Design>, FileError> {
        let turn = self.store.take_turn().ok();
        let Some(mut pack) = self.read_pack(file)? else { return Ok(self.new_design(level)) };
        let Some(index) = self.place_in(&pack, index, &level) else {
            return Ok(self.new_design(level));
        };
        let exists =
            |design: &&FileId| self.store.has(design) || self.store.in_trash(design).is_some();
        if let Some(design) = pack.designs[index].as_ref().filter(exists) {
            drop(turn);
            return self.revise(design);
        }
        let design = Shelf::Designs.fresh_file("", JOURNAL);
        if pack.is_own && turn.is_some() {
            pack.designs[index] = Some(design.clone());
            self.write_pack(file, &pack, Old::Dropped)?;
        }
        Ok(self.begin(design, level))
    }

    /// Stores `level` as a new level of the user's. It does not wait for the disk.
    pub(super) fn keep_design(&self, level: Level) -> FileId {
        let file = Shelf::Designs.fresh_file("", JOURNAL);
        self.begin(file.clone(), level).save();
        file
    }

    fn peek(&self, design: &FileId) -> Option<Design> {
        Journal::peek(&self.store, design).ok().flatten()
    }

    /// The design's current level. `None` if its file is gone or cannot be read.
    pub(super) fn latest(&self, design: &FileId) -> Option<Level> {
        self.peek(design).map(|design| design.level().clone())
    }

    /// Whether the design has ever been `level`. Solutions are ignored: found ones are not history.
    fn was_once(&self, design: &FileId, level: &Level) -> bool {
        let level = level.clone().with_solution(None);
        let is_it = |old: Level| old.with_solution(None) == level;
        self.peek(design).is_some_and(|design| design.history().states().any(is_it))
    }
}

/// `level` under the title of a duplicate.
pub(super) fn copy_of(level: Level) -> Level {
    let title = shorten(level.title(), MAX_NAME - COPY.len()) + COPY;
    level.with_title(title.trim_start()).expect("the title was cut to fit")
}

impl Journaled for Design {
    const FORMAT: &str = "repop-design";
    type Start = Level;
    type Record = design::DesignChange;
    type Refusal = design::Refusal;

    fn start(level: Level) -> Result<Self, Self::Refusal> {
        Ok(Self::new(level))
    }

    fn fold(&mut self, change: &design::DesignChange) -> Result<(), Self::Refusal> {
        self.apply(change)
    }

    /// A solution that the check finds does not start a file, so merely viewing makes no copy.
    fn is_work(change: &design::DesignChange) -> bool {
        !matches!(change, design::DesignChange::Found(_))
    }
}
