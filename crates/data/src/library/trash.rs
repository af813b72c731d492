//! The levels and packs in the trash.

use jiff::civil::DateTime;
use repop_core::Item;
use repop_core::level::Level;

use super::arrival::LEVEL_ENDING;
use super::{Library, LibraryChange, packs};
use crate::files;
use crate::store::{Binned, FileId, JOURNAL, Shelf};

/// Every revision of a level leaves a version of its packs, so only the latest few are read.
const MOST_VERSIONS: usize = 50;

/// A level or a pack in the trash.
#[derive(Clone, Debug)]
pub struct Trashed {
    /// The level, or the pack, which may have no level.
    pub item: Item,
    /// When it went to the trash, by the user's clock.
    pub when: DateTime,
    /// Whether it was deleted, and not replaced by a later version.
    pub is_deleted: bool,
    /// Brings it back: a level with its edits and its place in packs, a pack with its links.
    pub restore: LibraryChange,
}

impl Library {
    /// The deleted levels and packs, and then the earlier versions. Of each, the latest come first.
    pub fn trash(&self) -> Vec<Trashed> {
        self.store.flush();
        let (deleted, replaced): (Vec<_>, Vec<_>) =
            self.store.trash().into_iter().partition(|binned| binned.is_deleted);
        let read = |Binned { file, name, when, is_deleted }| {
            let (shelf, item) = self.read_item(&file)?;
            let restore = LibraryChange::Restore { trashed: file, file: shelf.file(&name) };
            Some(Trashed { item, when, is_deleted, restore })
        };
        let replaced = replaced.into_iter().take(MOST_VERSIONS);
        deleted.into_iter().chain(replaced).filter_map(read).collect()
    }

    /// The level or the pack in `file`, and the shelf for its kind. `None` for anything else.
    fn read_item(&self, file: &FileId) -> Option<(Shelf, Item)> {
        let bytes = || files::read(&self.store.path(file)).ok();
        Some(match &file.name {
            name if name.ends_with(JOURNAL) => (Shelf::Designs, Item::Level(self.latest(file)?)),
            name if name.ends_with(LEVEL_ENDING) => {
                (Shelf::Levels, Item::Level(Level::from_json(bytes()?).ok()?))
            }
            name if name.ends_with(packs::ENDING) => {
                (Shelf::Packs, Item::Pack(packs::parse(&bytes()?).ok()?))
            }
            _ => return None,
        })
    }

    /// What to call `file` in the trash: its title, or else its kind.
    pub(super) fn title(&self, file: &FileId) -> String {
        let item = self.read_item(file);
        item.map_or(file.shelf.name().to_owned(), |(_, item)| item.title().to_owned())
    }
}
