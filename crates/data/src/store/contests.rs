//! Contests, as journals.

use super::journal::ENDING;
use super::{FileId, Journal, Journaled, Shelf, Store};
use crate::contest::{Amendment, Contest, Refusal};
use crate::files::FileError;

impl Store {
    /// It is stored once something is done to it.
    pub fn new_contest(&self, name: &str) -> Journal<Contest> {
        let file = Shelf::Contests.fresh_file("", ENDING);
        Journal::begin(self, Some(file), name.to_owned()).expect("any name will do")
    }

    /// Takes a contest up, and verifies its entries. It waits for the disk.
    pub fn contest(&self, file: &FileId) -> Result<Journal<Contest>, FileError> {
        Journal::<Contest>::resume(self, file).inspect(|contest| contest.verify())
    }
}

impl Journaled for Contest {
    const FORMAT: &str = "repop-contest";
    /// Its name.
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
