//! The user's levels and packs, without a screen.
//!
//! Every change takes the lock that windows share, reads the disk again, keeps what it replaces in
//! the trash, and gives the change that undoes it. Every method blocks on the disk.

mod arrival;
mod catalogue;
mod collections;
mod designs;
mod figures;
mod merge;
mod onward;
mod open_pack;
mod packs;
mod progress;
mod rivals;
mod trash;

use std::sync::Arc;

pub use arrival::{Arrival, Differences, gathered};
pub use catalogue::{Catalogue, Dated, GameCard};
pub use collections::{Card, Collection, CollectionId, Origin};
pub use onward::Onward;
pub use open_pack::{Field, OpenPack, PackEdit};
pub use packs::{Entry, LinkedPack, Slot};
pub use rivals::Rival;
pub use trash::Trashed;

use crate::files::{Cause, FileError};
use crate::store::{FileId, Shelf, Store};
use packs::Old;

/// One window's handle on the library. It is cheap to clone.
#[derive(Clone)]
pub struct Library {
    /// The data folder that holds the library.
    pub store: Store,
}

/// A change to the library, which can be undone.
#[derive(Clone, Debug)]
pub enum LibraryChange {
    /// Stores a new pack.
    AddPack(Arc<LinkedPack>),
    /// Applies the differences between `before` and `after` to the pack as it is now stored.
    RevisePack {
        /// The stored pack.
        file: FileId,
        /// The pack as the user saw it.
        before: Arc<LinkedPack>,
        /// The pack as the user left it.
        after: Arc<LinkedPack>,
    },
    /// Adds a copy of any level to the user's own.
    Duplicate(Card),
    /// Moves a file to the trash.
    Delete(FileId),
    /// Brings a file back from the trash.
    Restore {
        /// The file in the trash.
        trashed: FileId,
        /// Where it goes, if that name is still free.
        file: FileId,
    },
}

impl Library {
    /// Makes `change`, and gives the change that undoes it. If it fails, nothing is lost: a change
    /// that holds new work is tried again until the disk takes it.
    pub fn apply(&self, change: LibraryChange) -> Result<LibraryChange, FileError> {
        self.store.flush();
        match change {
            LibraryChange::Delete(_) | LibraryChange::Restore { .. } => self.make(change),
            _ => self.insist(move |library| library.make(change.clone())),
        }
    }

    /// Runs `write`, and hands it to the store to try again if the disk refuses it.
    fn insist<T>(
        &self,
        write: impl Fn(&Self) -> Result<T, FileError> + Send + 'static,
    ) -> Result<T, FileError> {
        write(self).map_err(|mut error| {
            if let Cause::System(cause) = error.cause {
                let again = move |store: &Store| write(&Self { store: store.clone() }).map(drop);
                self.store.persist(self.store.root().to_owned(), again);
                error.cause = Cause::Delayed(cause);
            }
            error
        })
    }

    fn make(&self, change: LibraryChange) -> Result<LibraryChange, FileError> {
        let _turn = self.store.take_turn()?;
        Ok(match change {
            LibraryChange::AddPack(pack) => LibraryChange::Delete(self.add_pack(&pack)?),
            LibraryChange::RevisePack { file, before, after } => {
                let Some(stored) = self.read_pack(&file)? else {
                    // Another window deleted the pack, but this window's work must be kept.
                    return self.add_pack(&after).map(LibraryChange::Delete);
                };
                let merged = merge::packs(&before, &after, &stored)
                    .map_err(|cause| FileError::new("change", &self.store.path(&file), cause))?;
                self.write_pack(&file, &merged, Old::Trashed)?;
                LibraryChange::RevisePack { file, before: merged.into(), after: stored.into() }
            }
            LibraryChange::Duplicate(card) => {
                LibraryChange::Delete(self.keep_design(designs::copy_of(self.current(&card))))
            }
            LibraryChange::Delete(file) => {
                if file.shelf == Shelf::Designs {
                    // From now on its packs have only their own copy, which must be the latest.
                    self.update_packs_of(&file)?;
                }
                LibraryChange::Restore {
                    trashed: self.store.discard(&file, &self.title(&file))?,
                    file,
                }
            }
            LibraryChange::Restore { trashed, file } => {
                LibraryChange::Delete(self.store.restore(&trashed, &file)?)
            }
        })
    }
}

#[cfg(test)]
mod tests;
