//! Contests as a window has them: changed at once, and written as soon as the disk allows.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;

use super::journal::ENDING;
use super::shelves::make_room;
use super::{ContestFile, FileId, Journal, Journaled, Shelf, Store};
use crate::contest::{Amendment, Contest, Refusal};
use crate::files::{Cause, FileError};

/// A handle on a contest's file, and on the amendments that wait to go into it. It is cheap to clone.
#[derive(Clone)]
pub struct OpenContest(Arc<Inner>);

struct Inner {
    store: Store,
    path: PathBuf,
    /// The name that a new contest starts with.
    name: String,
    /// `None` for a new contest, until its first amendment is written.
    file: Mutex<Option<ContestFile>>,
    /// This lock is never held across a write.
    waiting: Mutex<VecDeque<Amendment>>,
}

impl Store {
    /// A new contest. It is stored from its first amendment.
    pub fn new_contest(&self, name: &str) -> OpenContest {
        self.handle(self.path(&Shelf::Contests.fresh_file("", ENDING)), name, None)
    }

    /// Opens the contest at `path`, in the data folder or outside it. It waits for the disk.
    pub fn contest(&self, path: &Path) -> Result<OpenContest, FileError> {
        self.flush();
        Ok(self.handle(path.to_owned(), "", Some(ContestFile::open(path)?)))
    }

    fn handle(&self, path: PathBuf, name: &str, file: Option<ContestFile>) -> OpenContest {
        let (store, name, file) = (self.clone(), name.to_owned(), file.into());
        OpenContest(Arc::new(Inner { store, path, name, file, waiting: Mutex::default() }))
    }

    /// Reads a stored contest. A damaged one is set aside as any journal is.
    pub(crate) fn peek_contest(&self, file: &FileId) -> Result<Option<Contest>, FileError> {
        let whole = ContestFile::open(&self.path(file));
        whole.map(|file| Some(file.into_contest())).or_else(|_| Journal::peek(self, file))
    }
}

impl OpenContest {
    /// Where the contest is stored, or will be.
    pub fn path(&self) -> &Path {
        &self.0.path
    }

    /// Has `amendment` written, and tried again for as long as the disk refuses it.
    pub fn amend(&self, amendment: Amendment) {
        self.0.waiting.lock().push_back(amendment.clone());
        let inner = Arc::clone(&self.0);
        self.0.store.persist(self.0.path.clone(), move |_| {
            let mut file = inner.file.lock();
            let written = inner.write(&mut file, &amendment);
            if !matches!(written, Err(FileError { cause: Cause::System(_), .. })) {
                inner.waiting.lock().pop_front();
            }
            written
        });
    }

    /// Reads what others have added, and gives a value that changes whenever the file does. It
    /// waits for the disk.
    pub fn catch_up(&self) -> Result<Option<(u64, u64)>, FileError> {
        let mut file = self.0.file.lock();
        file.as_mut().map(|file| file.catch_up().map(|()| file.version())).transpose()
    }

    /// The contest with every amendment, written or not. It may wait for a write.
    pub fn latest(&self) -> Contest {
        let file = self.0.file.lock();
        let mut contest = file.as_deref().cloned().unwrap_or_else(|| Contest::new(&self.0.name));
        // One that is refused now is reported when its turn comes.
        self.0.waiting.lock().iter().for_each(|amendment| _ = contest.apply(amendment));
        contest
    }
}

impl Inner {
    fn write(
        &self,
        file: &mut Option<ContestFile>,
        amendment: &Amendment,
    ) -> Result<(), FileError> {
        let file = match file {
            Some(file) => file,
            None => {
                make_room(&self.path)?;
                file.insert(ContestFile::create(&self.path, &self.name)?)
            }
        };
        file.turn()?.amend(amendment)
    }
}

impl Journaled for Contest {
    const FORMAT: &str = "repop-contest";
    /// The contest's name.
    type Start = String;
    type Record = Amendment;
    type Refusal = Refusal;

    fn start(name: String) -> Result<Self, Refusal> {
        Ok(Self::new(&name))
    }

    fn fold(&mut self, amendment: &Amendment) -> Result<(), Refusal> {
        self.apply(amendment)
    }
}
