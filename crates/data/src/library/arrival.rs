//! What becomes of the levels and packs that come from outside.

use std::sync::Arc;

use repop_core::level::{About, Level, Pack};
use repop_core::{Digest, Item};

use super::packs::{self, Old, covers};
use super::{Catalogue, Library, LibraryChange, LinkedPack};
use crate::design::Design;
use crate::files::FileError;
use crate::store::{FileId, Journal, Shelf, short};

pub(super) const LEVEL_ENDING: &str = ".level.json";

/// What the library did with a pack from outside.
#[derive(Debug)]
pub enum Arrival {
    /// The pack is new, and was stored.
    Added {
        /// Takes the pack out again.
        undo: LibraryChange,
    },
    /// The library already has this very pack, or has it with solutions too.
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
        let fresh = new
            .levels()
            .iter()
            .filter(|level| !old.levels().iter().any(|had| covers(had, level)))
            .cloned();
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
        if stored
            .iter()
            .any(|old| old.item.linked.replaced_by(pack).pack() == old.item.linked.pack())
        {
            return Ok(Arrival::Known);
        }
        match stored.iter().find(|old| resembles(old.item.linked.pack(), pack)) {
            Some(old) => Ok(Arrival::Resembles(old.file.clone(), Arc::clone(&old.item.linked))),
            None => {
                let pack = LinkedPack::received(pack.clone());
                // The name comes from the content, so a pack that waits for the disk twice is one file.
                let name = short(Digest::of(&[pack.pack().to_json().as_bytes()])) + packs::ENDING;
                let file = self.store.unused(Shelf::Packs, &name);
                let undo = LibraryChange::Delete(file.clone());
                self.insist(move |library| {
                    let _turn = library.store.take_turn()?;
                    library.write_pack(&file, &pack, Old::Trashed)
                })?;
                Ok(Arrival::Added { undo })
            }
        }
    }

    /// Keeps a level under Opened levels, unless the library has it elsewhere. With a new title or
    /// new stars, it takes the place of the one that was opened before.
    pub fn receive_level(&self, level: &Level, known: &Catalogue) -> Result<(), FileError> {
        let file = Shelf::Levels.file(&(short(level.id()) + LEVEL_ENDING));
        let had = self.store.load(&file, |bytes| Level::from_json(bytes)).ok().flatten();
        if had
            .map_or_else(|| self.catalogue(known).find(level).is_some(), |had| covers(&had, level))
        {
            return Ok(());
        }
        let (title, json) = (level.title().to_owned(), level.to_json());
        self.insist(move |library| {
            let _turn = library.store.take_turn()?;
            library.store.replace(&file, &title, json.clone())
        })
    }

    /// A design that starts as a `level` from outside. It is stored at once, unless the library has
    /// that very level.
    pub fn import(&self, level: Level, known: &Catalogue) -> Journal<Design> {
        let had = known.find(&level).is_some() && covers(known.known(&level), &level);
        let mut design = self.new_design(level);
        if !had {
            design.save();
        }
        design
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
    let pack = match &items[..] {
        [Item::Pack(pack)] if pack.title().is_empty() => pack.clone().with_title(name).ok(),
        [] | [_] => return items.pop(),
        _ => {
            let levels = items.iter().flat_map(Item::levels).cloned().collect();
            Pack::new(About::titled(name), levels).ok()
        }
    };
    pack.map(Item::Pack).or_else(|| items.into_iter().next())
}
