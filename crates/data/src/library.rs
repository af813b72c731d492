//! The user's levels and packs, without a screen.
//!
//! Every change takes its turn among the windows, reads the disk again, keeps what it replaces in the
//! trash, and gives the change that undoes it. All of it waits for the disk.

mod arrival;
mod catalogue;
mod collections;
mod designs;
mod figures;
mod merge;
mod onward;
mod packs;
mod progress;
mod rivals;

use std::sync::Arc;

pub use arrival::{Arrival, Differences, gathered};
pub use catalogue::{Catalogue, GameCard};
pub use collections::{Card, Collection, CollectionId, Origin};
pub use onward::Onward;
pub use packs::{LinkedPack, Slot};
pub use rivals::Rival;

use repop_core::level::Level;

use crate::files::FileError;
use crate::store::{FileId, Shelf, Store};

/// One window's handle on the library. It is cheap to clone.
#[derive(Clone)]
pub struct Library {
    pub store: Store,
}

#[derive(Clone, Debug)]
pub enum LibraryChange {
    AddPack(Arc<LinkedPack>),
    /// Makes the changes from `before` to `after`, to the pack as it is by then.
    RevisePack {
        file: FileId,
        before: Arc<LinkedPack>,
        after: Arc<LinkedPack>,
    },
    /// Adds a copy of any level to the user's own.
    Duplicate(Level),
    Delete(FileId),
    Restore {
        trashed: FileId,
        file: FileId,
    },
}

impl Library {
    /// Gives the change that undoes it. If it fails, nothing is lost.
    pub fn apply(&self, change: LibraryChange) -> Result<LibraryChange, FileError> {
        self.store.flush();
        let _turn = self.store.take_turn()?;
        Ok(match change {
            LibraryChange::AddPack(pack) => LibraryChange::Delete(self.add_pack(&pack)?),
            LibraryChange::RevisePack { file, before, after } => {
                let Some(stored) = self.read_pack(&file)? else {
                    // Another window deleted it, but this one's work must be kept.
                    return self.add_pack(&after).map(LibraryChange::Delete);
                };
                let merged = merge::packs(&before, &after, &stored)
                    .map_err(|cause| FileError::new("change", &self.store.path(&file), cause))?;
                self.write_pack(&file, &merged)?;
                LibraryChange::RevisePack { file, before: merged.into(), after: stored.into() }
            }
            LibraryChange::Duplicate(level) => LibraryChange::Delete(self.duplicate(level)),
            LibraryChange::Delete(file) => {
                if file.shelf == Shelf::Designs {
                    // From now on its packs have only their own copy, which must be the latest.
                    self.update_packs_of(&file)?;
                }
                LibraryChange::Restore { trashed: self.store.discard(&file)?, file }
            }
            LibraryChange::Restore { trashed, file } => {
                LibraryChange::Delete(self.store.restore(&trashed, &file)?)
            }
        })
    }
}

#[cfg(test)]
mod tests;
