//! What a panic leaves behind, for the next start to point at.

use std::backtrace::Backtrace;
use std::io::Write;
use std::path::PathBuf;

use super::shelves::{make_room, shift};
use super::{Shelf, Store};

/// The log that the user has not been told of yet.
const UNSEEN: &str = "panic.log";

impl Store {
    /// From now on, a panic on any thread is also written to the data folder.
    pub fn log_panics(&self) {
        let (path, usual) = (self.path(&Shelf::Logs.file(UNSEEN)), std::panic::take_hook());
        std::panic::set_hook(Box::new(move |panic| {
            let (version, system) = (env!("CARGO_PKG_VERSION"), std::env::consts::OS);
            let (now, trace) = (jiff::Timestamp::now(), Backtrace::force_capture());
            // There is nowhere left to report a failure.
            let _ = make_room(&path);
            if let Ok(mut log) = std::fs::File::options().create(true).append(true).open(&path) {
                let _ = writeln!(log, "Repop {version} on {system}, {now}\n{panic}\n{trace}");
            }
            usual(panic);
        }));
    }

    /// The log of a panic in an earlier run. Each is given once. It waits for the disk.
    pub fn take_panic_log(&self) -> Option<PathBuf> {
        let unseen = Some(Shelf::Logs.file(UNSEEN)).filter(|file| self.has(file))?;
        let name = jiff::Timestamp::now().strftime("panic-%Y-%m-%d-%H%M%S.log").to_string();
        let seen = self.path(&Shelf::Logs.file(&name));
        self.or_report(shift(&self.path(&unseen), &seen)).map(|()| seen)
    }
}
