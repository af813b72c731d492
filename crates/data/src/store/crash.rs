//! What a panic leaves behind, and what the next start makes of it.

use std::backtrace::Backtrace;
use std::io::Write;
use std::path::PathBuf;
use std::time::SystemTime;

use super::shelves::{make_room, shift};
use super::{Shelf, Store};

/// The log that the user has not been told of yet.
const UNSEEN: &str = "panic.log";
/// The shelves that are read at the start, and what to call a file on each.
const SHELVES: [(Shelf, &str); 6] = [
    (Shelf::Games, "A game"),
    (Shelf::Designs, "A level of yours"),
    (Shelf::Levels, "An opened level"),
    (Shelf::Packs, "A pack"),
    (Shelf::Replays, "A finished game"),
    (Shelf::Contests, "A contest"),
];

/// A panic in an earlier run.
#[derive(Clone, Debug)]
pub struct Crash {
    /// Where its log is.
    pub log: PathBuf,
    /// Every stored item: those that were open, and then the others from the latest.
    pub suspects: Vec<Suspect>,
}

/// A stored item that may have caused a panic. It is not read, since that might panic again.
#[derive(Clone, Debug)]
pub struct Suspect {
    /// What it is, such as "A pack".
    pub kind: &'static str,
    /// Its file.
    pub path: PathBuf,
    /// When the file was last modified.
    pub changed: SystemTime,
    /// Whether the window had it open.
    pub was_open: bool,
}

impl Store {
    /// From now on, a panic on any thread is also written to the data folder, with what is open.
    pub fn log_panics(&self) {
        let (store, usual) = (self.clone(), std::panic::take_hook());
        std::panic::set_hook(Box::new(move |panic| {
            let (version, system) = (env!("CARGO_PKG_VERSION"), std::env::consts::OS);
            let (now, trace) = (jiff::Timestamp::now(), Backtrace::force_capture());
            let open: String =
                store.logs().iter().map(|log| format!("Open: {}\n", log.file.name)).collect();
            let path = store.path(&Shelf::Logs.file(UNSEEN));
            // There is nowhere left to report a failure.
            let _ = make_room(&path);
            if let Ok(mut log) = std::fs::File::options().create(true).append(true).open(&path) {
                let _ = writeln!(log, "Repop {version} on {system}, {now}\n{open}{panic}\n{trace}");
            }
            usual(panic);
        }));
    }

    /// A panic in an earlier run. Each is given once. It waits for the disk.
    pub fn take_crash(&self) -> Option<Crash> {
        let unseen = self.path(&Shelf::Logs.file(UNSEEN));
        let text = std::fs::read_to_string(&unseen).ok()?;
        let name = jiff::Timestamp::now().strftime("panic-%Y-%m-%d-%H%M%S.log").to_string();
        let seen = self.path(&Shelf::Logs.file(&name));
        let log = self.or_report(shift(&unseen, &seen)).map_or(unseen, |()| seen);
        let mut suspects = Vec::new();
        for (shelf, kind) in SHELVES {
            let files =
                self.list(shelf, "", "").into_iter().filter(|it| !it.file.name.ends_with(".lock"));
            suspects.extend(files.map(|it| {
                let was_open = text.contains(&format!("Open: {}\n", it.file.name));
                Suspect { kind, path: self.path(&it.file), changed: it.changed, was_open }
            }));
        }
        suspects.sort_by_key(|it| std::cmp::Reverse((it.was_open, it.changed)));
        Some(Crash { log, suspects })
    }
}
