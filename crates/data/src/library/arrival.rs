//! What becomes of the levels and packs that come from outside.

use std::sync::Arc;

use repop_core::Item;
use repop_core::level::{About, Level, Pack};

use super::{Catalogue, Library, LibraryChange, LinkedPack};
use crate::files::FileError;
use crate::store::{FileId, Shelf, short};

pub(super) const LEVEL_ENDING: &str = ".level.json";

/// What the library did with a pack from outside.
#[derive(Debug)]
pub enum Arrival {
    /// The pack is new, and was stored.
    Added {
        /// Takes the pack out again.
        undo: LibraryChange,
    },
    /// The library already has this very pack.
    Known,
    /// The pack may be another edition of this stored one. The user must say, so it was not stored.
    Resembles(FileId, Arc<LinkedPack>),
}

/// What a new edition of a pack does to its levels. A level is known by its id, or else its title.
#[derive(Debug, PartialEq, Eq)]
pub struct Differences {
    /// Levels that only the new edition has.
    pub added: Vec<Level>,
    /// Levels that both have but that differ, as the new edition has them.
    pub changed: Vec<Level>,
    /// Levels that only the old edition has.
    pub removed: Vec<Level>,
}

impl Differences {
    /// Compares two editions of a pack.
    pub fn between(old: &Pack, new: &Pack) -> Self {
        let is_in = |pack: &Pack, level: &Level| {
            let named_alike =
                |other: &Level| !level.title().is_empty() && other.title() == level.title();
            pack.levels().iter().any(|other| other.id() == level.id() || named_alike(other))
        };
        let fresh = new.levels().iter().filter(|level| !old.levels().contains(level)).cloned();
        let (changed, added) = fresh.partition(|level| is_in(old, level));
        let removed = old.levels().iter().filter(|level| !is_in(new, level)).cloned().collect();
        Self { added, changed, removed }
    }
}

impl Library {
    /// Stores `pack` unless the library has it or one like it. `known` spares unchanged files a
    /// read.
    pub fn receive_pack(&self, pack: &Pack, known: &Catalogue) -> Result<Arrival, FileError> {
        let stored = self.catalogue(known).packs;
        if stored.iter().any(|old| old.item.linked.pack() == pack) {
            return Ok(Arrival::Known);
        }
        match stored.iter().find(|old| resembles(old.item.linked.pack(), pack)) {
            Some(old) => Ok(Arrival::Resembles(old.file.clone(), Arc::clone(&old.item.linked))),
            None => {
                let add = LibraryChange::AddPack(LinkedPack::received(pack.clone()).into());
                Ok(Arrival::Added { undo: self.apply(add)? })
            }
        }
    }

    /// Keeps a level under Opened levels, unless the library has it elsewhere. With a new title or
    /// new stars, it takes the place of the one that was opened before.
    pub fn receive_level(&self, level: &Level, known: &Catalogue) -> Result<(), FileError> {
        let file = Shelf::Levels.file(&(short(level.id()) + LEVEL_ENDING));
        if !self.store.has(&file) && self.catalogue(known).find(level).is_some() {
            return Ok(());
        }
        let _turn = self.store.take_turn()?;
        self.store.replace(&file, level.to_json())
    }
}

/// Whether two packs have one title and author, or most of their levels in common.
fn resembles(old: &Pack, new: &Pack) -> bool {
    let named_alike =
        !new.title().is_empty() && (old.title(), old.author()) == (new.title(), new.author());
    let shared =
        new.levels().iter().filter(|level| old.levels().iter().any(|had| had.id() == level.id()));
    named_alike || 2 * shared.count() > old.levels().len().max(new.levels().len())
}

/// The one thing to open among `items`. The codes of several levels make a pack, and a pack with no
/// title, such as a set from another program, is called `name`.
pub fn gathered(mut items: Vec<Item>, name: &str) -> Option<Item> {
    let is_game = |item: &Item| !matches!(item, Item::Level(_) | Item::Pack(_));
    if let Some(game) = items.iter().position(is_game) {
        return Some(items.swap_remove(game));
    }
    let about = match &items[..] {
        [] | [Item::Level(_)] => return items.pop(),
        [Item::Pack(pack)] => pack.about().clone(),
        _ => About::default(),
    };
    let title = if about.title.is_empty() { name.to_owned() } else { about.title.clone() };
    let levels = items.iter().flat_map(Item::levels).cloned().collect();
    let pack = Pack::new(About { title, ..about }, levels).ok();
    pack.map(Item::Pack).or_else(|| items.into_iter().next())
}
