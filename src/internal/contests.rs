//! Kept contests, for their benchmark.

use std::path::Path;

use jiff::Timestamp;

use crate::contest::{Amendment, Contest, Submission, Totals};
use crate::formats::Item;
use crate::inputs::Location;
use crate::replay::Replay;
use crate::store::{JOURNAL, Journal, Shelf, Store};

fn store(home: &Path) -> Store {
    Store::new(home, |trouble| panic!("{trouble}"))
}

/// Keeps a contest with these entries, and gives the size of its journal in bytes.
pub fn record(home: &Path, replays: Vec<Replay>) -> u64 {
    let store = store(home);
    let mut contest = store.new_contest("Benchmark");
    let submit = |(replay, number)| {
        let location = Location { file: "chat.txt".into(), entry: Some(number) };
        Submission::new(location, &Ok(Item::Replay(replay)), Timestamp::now())
    };
    let sent = replays.into_iter().zip(1..).map(submit).collect();
    contest.apply(Amendment::Enter(sent)).expect("they are within the limit");
    let path = store.path(contest.file().expect("it has entries"));
    drop(contest);
    store.flush();
    path.metadata().map_or(0, |about| about.len())
}

/// A contest whose entries have all been verified.
pub struct Opened(Journal<Contest>);

impl Opened {
    /// Reads the one contest in `home` and plays every entry, as the window does.
    pub fn open(home: &Path) -> Self {
        let store = store(home);
        let file = &store.list(Shelf::Contests, "", JOURNAL)[0].file;
        Self(store.contest(file).expect("the journal is whole"))
    }

    /// Works out all that the window shows, and gives the number of players.
    pub fn rank(&self) -> usize {
        self.0.results().standings(Totals::Relative).len()
    }
}
