//! Adding a file, a folder or a pasted chat to a kept contest.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use jiff::Timestamp;
use repop_core::ReadError;
use repop_core::level::Level;
use repop_core::text::{counted, grouped, listed};

use super::{Contest, Exclusion, Progress, Submission, gather};
use crate::files::FileError;
use crate::inputs::{Input, REPLAY_FILES};

/// What an input has for a contest.
#[derive(Clone, Debug)]
pub enum Addition {
    /// Entries, which need not be valid.
    Entries {
        /// The verified submissions, including any unreadable ones.
        sent: Vec<Arc<Submission>>,
        /// How many more codes there were, which the contest has already.
        repeated: usize,
    },
    /// The levels of an input that holds nothing else readable.
    Levels(Vec<Level>),
}

impl Addition {
    /// Verifies all in `input` that is not among `known`. `None` if `progress` cancels it by
    /// returning `false`.
    ///
    /// An input with nothing readable in it is an error, so that a stray paste leaves no trace.
    pub fn read(
        input: Input,
        known: &[Arc<Submission>],
        added: Timestamp,
        progress: impl Fn(Progress) -> bool,
    ) -> Result<Option<Self>, FileError> {
        let (name, repeated) = (input.to_string(), AtomicUsize::new(0));
        // A code that came to the server may have been copied from this chat, and must not hide its author.
        let pasted = known.iter().filter(|each| each.sender.is_none());
        let codes: HashSet<&str> = pasted.filter_map(|each| each.code()).collect();
        let is_known = |code: &str| {
            codes.get(code).map(|_| repeated.fetch_add(1, Ordering::Relaxed)).is_some()
        };
        let submit = |gathered| Submission::new(gathered, added);
        let Some(sent) = gather(&input.expand(REPLAY_FILES)?, is_known, submit, progress) else {
            return Ok(None);
        };
        let repeated = repeated.into_inner();
        let readable = || sent.iter().filter(|each| each.code().is_some());
        if repeated > 0 || readable().any(|each| !each.holds_levels()) {
            return Ok(Some(Self::Entries { sent, repeated }));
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
    /// Sorts out what is new among `sent`, which came beside this many `repeated` codes.
    pub fn intake(&self, sent: Vec<Arc<Submission>>, repeated: usize) -> Intake {
        let (mut intake, mut seen) = (Intake { repeated, ..Intake::default() }, HashSet::new());
        for submission in sent {
            if submission.holds_levels() {
                intake.levels += 1;
            } else if self.submission(submission.id).is_some() || !seen.insert(submission.id) {
                intake.repeated += 1;
            } else {
                intake.fresh.push(submission);
            }
        }
        intake
    }
}

impl Intake {
    /// As in "Added 2 entries. Left out 3 entries: 1 invalid and 2 late. 14 entries were here already."
    pub fn summary(&self, contest: &Contest, now: Timestamp) -> String {
        let (referee, mut kinds) = (contest.terms().referee(now), BTreeMap::new());
        for why in self.fresh.iter().filter_map(|each| referee.objection(each.entry())) {
            *kinds.entry(kind(&why)).or_insert(0) += 1;
        }
        let left_out: usize = kinds.values().sum();
        let kinds = kinds.iter().map(|(kind, &count)| format!("{} {kind}", grouped(count as i64)));
        let (counting, kinds) = (self.fresh.len() - left_out, listed(&Vec::from_iter(kinds)));
        let verb = if self.repeated == 1 { "was" } else { "were" };
        let sentences = [
            (self.fresh.is_empty(), "No new entries.".to_owned()),
            (counting > 0, format!("Added {}.", entries(counting))),
            (left_out > 0, format!("Left out {}: {kinds}.", entries(left_out))),
            (self.repeated > 0, format!("{} {verb} here already.", entries(self.repeated))),
            (
                self.levels > 0,
                format!("Skipped {} with levels and no game.", counted(self.levels, "code")),
            ),
        ];
        let said = sentences.into_iter().filter_map(|(holds, sentence)| holds.then_some(sentence));
        Vec::from_iter(said).join(" ")
    }
}

/// What follows a count of entries that are left out for this reason.
fn kind(why: &Exclusion) -> &'static str {
    match why {
        Exclusion::Late => "late",
        Exclusion::Early => "of a round that has not opened",
        Exclusion::OtherLevel => "of another level",
        Exclusion::Assisted => "with help",
        Exclusion::Unranked(_) => "unfinished or for two players",
        _ => "invalid",
    }
}

/// "1 entry", "2 entries".
pub fn entries(count: usize) -> String {
    counted(count, "entry").replace("entrys", "entries")
}
