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

pub(crate) use arrival::{Arrival, Differences, gathered};
pub(crate) use catalogue::{Catalogue, GameCard};
pub(crate) use collections::{Card, Collection, CollectionId, Origin};
pub(crate) use onward::Onward;
pub(crate) use packs::{LinkedPack, Slot};
pub(crate) use rivals::Rival;

use crate::files::FileError;
use crate::level::Level;
use crate::store::{FileId, Shelf, Store};

/// One window's handle on the library. It is cheap to clone.
#[derive(Clone)]
pub(crate) struct Library {
    pub store: Store,
}

#[derive(Clone, Debug)]
pub(crate) enum Change {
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
    pub fn apply(&self, change: Change) -> Result<Change, FileError> {
        self.store.flush();
        let _turn = self.store.take_turn()?;
        Ok(match change {
            Change::AddPack(pack) => Change::Delete(self.add_pack(&pack)?),
            Change::RevisePack { file, before, after } => {
                let Some(stored) = self.read_pack(&file)? else {
                    // Another window deleted it, but this one's work must be kept.
                    return self.add_pack(&after).map(Change::Delete);
                };
                let merged = merge::packs(&before, &after, &stored)
                    .map_err(|cause| FileError::new("change", &self.store.path(&file), cause))?;
                self.write_pack(&file, &merged)?;
                Change::RevisePack { file, before: merged.into(), after: stored.into() }
            }
            Change::Duplicate(level) => Change::Delete(self.duplicate(level)),
            Change::Delete(file) => {
                if file.shelf == Shelf::Designs {
                    // From now on its packs have only their own copy, which must be the latest.
                    self.update_packs_of(&file)?;
                }
                Change::Restore { trashed: self.store.discard(&file)?, file }
            }
            Change::Restore { trashed, file } => {
                Change::Delete(self.store.restore(&trashed, &file)?)
            }
        })
    }
}

#[cfg(test)]
mod tests;
