//! Adding a file, a folder or a pasted chat to a kept contest.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use jiff::Timestamp;
use repop_core::ReadError;
use repop_core::level::Level;
use repop_core::text::counted;

use super::{Contest, Exclusion, Submission};
use crate::files::FileError;
use crate::inputs::{self, FilesRead, Input, REPLAY_FILES};

/// What an input has for a contest.
#[derive(Clone, Debug)]
pub enum Addition {
    /// The verified submissions, including any unreadable ones.
    Entries(Vec<Arc<Submission>>),
    /// The levels of an input that holds nothing else readable.
    Levels(Vec<Level>),
}

impl Addition {
    /// Verifies all that `input` holds. `None` if `progress` cancels it by returning `false`.
    ///
    /// An input with nothing readable in it is an error, so that a stray paste leaves no trace.
    pub fn read(
        input: Input,
        added: Timestamp,
        progress: impl Fn(FilesRead) -> bool,
    ) -> Result<Option<Self>, FileError> {
        let name = input.to_string();
        let submit = |location, read: &_| Submission::new(location, read, added);
        let Some(sent) = inputs::gather(&input.expand(REPLAY_FILES)?, submit, progress) else {
            return Ok(None);
        };
        let readable = || sent.iter().filter(|each| each.code().is_some());
        if readable().any(|each| !each.holds_levels()) {
            return Ok(Some(Self::Entries(sent)));
        }
        let items = readable().flat_map(|each| each.read());
        let levels: Vec<Level> = items.flat_map(|item| item.levels().to_vec()).collect();
        match sent.iter().find_map(|each| each.entry().fault()).filter(|_| levels.is_empty()) {
            Some(why) => Err(FileError::new("add", Path::new(&name), ReadError::new(why))),
            None => Ok(Some(Self::Levels(levels))),
        }
    }
}

impl Submission {
    fn holds_levels(&self) -> bool {
        matches!(self.entry().fault(), Some(Exclusion::Levels(_)))
    }
}

/// Entries that were sent, sorted into those that are new and those that are not.
#[derive(Debug, Default)]
pub struct Intake {
    pub fresh: Vec<Arc<Submission>>,
    repeated: usize,
    /// Codes of levels and packs, such as the one that was handed out.
    levels: usize,
}

impl Contest {
    /// Sorts out what is new among `sent`.
    pub fn intake(&self, sent: Vec<Arc<Submission>>) -> Intake {
        let (mut intake, mut seen) = (Intake::default(), HashSet::new());
        for submission in sent {
            if submission.holds_levels() {
                intake.levels += 1;
            } else if self.known.contains(&submission.id) || !seen.insert(submission.id) {
                intake.repeated += 1;
            } else {
                intake.fresh.push(submission);
            }
        }
        intake
    }
}

impl Intake {
    /// As in "Added 2 entries. 14 entries were here already."
    pub fn summary(&self) -> String {
        let mut summary = match self.fresh.len() {
            0 => "No new entries.".to_owned(),
            count => format!("Added {}.", entries(count)),
        };
        match self.fresh.iter().filter(|each| each.entry().fault().is_some()).count() {
            0 => {}
            count => summary += &format!(" {} cannot be ranked: see Left out.", entries(count)),
        }
        if self.repeated > 0 {
            let verb = if self.repeated == 1 { "was" } else { "were" };
            summary += &format!(" {} {verb} here already.", entries(self.repeated));
        }
        if self.levels > 0 {
            summary +=
                &format!(" Skipped {} with levels and no game.", counted(self.levels, "code"));
        }
        summary
    }
}

/// "1 entry", "2 entries".
pub fn entries(count: usize) -> String {
    counted(count, "entry").replace("entrys", "entries")
}
