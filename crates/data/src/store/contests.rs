//! Contests, as journals.

use super::journal::ENDING;
use super::{FileId, Journal, Journaled, Shelf, Store};
use crate::contest::{Amendment, Contest, Refusal};
use crate::files::FileError;

impl Store {
    /// A new contest. It is stored from its first amendment.
    pub fn new_contest(&self, name: &str) -> Journal<Contest> {
        let file = Shelf::Contests.fresh_file("", ENDING);
        Journal::begin(self, Some(file), name.to_owned()).expect("any name will do")
    }

    /// Opens a stored contest, and verifies its entries. It waits for the disk.
    pub fn contest(&self, file: &FileId) -> Result<Journal<Contest>, FileError> {
        Journal::<Contest>::resume(self, file).inspect(|contest| contest.verify())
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
