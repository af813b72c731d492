//! A contest that an organiser keeps: a fold over what they added and decided.

use std::collections::HashSet;
use std::sync::Arc;

use rayon::prelude::*;
use repop_core::level::{About, Level, MAX_LEVELS, MAX_NAME, Pack};
use repop_core::text::shorten;
use repop_core::{Digest, Item};
use serde::{Deserialize, Serialize};

use super::{Entry, Filter, Results, Submission, Terms, Totals};

/// The most entries in one contest.
const MAX_ENTRIES: usize = 100_000;

/// Everything that changes a [`Contest`]. A journal of these brings one back.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Amendment {
    Rename(String),
    /// Replaces the levels. The entries of one that goes stay, and count again if it comes back.
    Levels(Vec<Level>),
    /// Adds those that are not there already.
    Enter(Vec<Arc<Submission>>),
    Strike {
        entry: Digest,
        reason: String,
    },
    Restore(Digest),
    Merge {
        name: String,
        into: String,
    },
    Unmerge(String),
    Filter(Filter),
    Totals(Totals),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("a contest is limited to 1,000 levels")]
    TooManyLevels,
    #[error("a contest is limited to 100,000 entries")]
    TooManyEntries,
    #[error("a blank name cannot be merged")]
    BlankName,
    #[error("those are one name already")]
    SameName,
}

#[derive(Clone, Debug)]
pub struct Contest {
    name: String,
    terms: Terms,
    totals: Totals,
    /// In the order that they were added.
    submissions: Vec<Arc<Submission>>,
    known: HashSet<Digest>,
}

impl Contest {
    pub(crate) fn new(name: &str) -> Self {
        let filter = Filter { best_per_player: true, ..Filter::default() };
        Self {
            name: shorten(name, MAX_NAME),
            terms: Terms { filter, ..Terms::default() },
            totals: Totals::default(),
            submissions: Vec::new(),
            known: HashSet::new(),
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    pub fn totals(&self) -> Totals {
        self.totals
    }

    pub fn submissions(&self) -> &[Arc<Submission>] {
        &self.submissions
    }

    /// A refusal changes nothing.
    pub(crate) fn apply(&mut self, amendment: &Amendment) -> Result<(), Refusal> {
        let terms = &mut self.terms;
        match amendment {
            Amendment::Rename(name) => self.name = shorten(name, MAX_NAME),
            Amendment::Levels(levels) if levels.len() > MAX_LEVELS => {
                return Err(Refusal::TooManyLevels);
            }
            Amendment::Levels(levels) => terms.levels = levels.clone(),
            Amendment::Enter(sent) if self.submissions.len() + sent.len() > MAX_ENTRIES => {
                return Err(Refusal::TooManyEntries);
            }
            Amendment::Enter(sent) => {
                let fresh = sent.iter().filter(|submission| self.known.insert(submission.id));
                self.submissions.extend(fresh.cloned());
            }
            Amendment::Strike { entry, reason } => {
                terms.struck.insert(*entry, shorten(reason.trim(), MAX_NAME));
            }
            Amendment::Restore(entry) => drop(terms.struck.remove(entry)),
            Amendment::Merge { name, into } => {
                let [name, into] = [name, into].map(|name| terms.name(name).trim().to_owned());
                if name.is_empty() || into.is_empty() {
                    return Err(Refusal::BlankName);
                } else if name == into {
                    return Err(Refusal::SameName);
                }
                terms.merged.insert(name, into);
            }
            Amendment::Unmerge(name) => drop(terms.merged.remove(name)),
            Amendment::Filter(filter) => terms.filter = *filter,
            Amendment::Totals(totals) => self.totals = *totals,
        }
        Ok(())
    }

    /// Its levels and then the `added` ones, without their solutions. A level that is there already
    /// keeps its place, and takes the new title.
    pub fn adding(&self, added: &[Level]) -> Amendment {
        let mut levels = self.terms.levels.clone();
        for level in added.iter().map(|level| level.clone().with_solution(None)) {
            match levels.iter().position(|old| old.id() == level.id()) {
                Some(place) => levels[place] = level,
                None => levels.push(level),
            }
        }
        Amendment::Levels(levels)
    }

    /// Whether the entry with this id has been added.
    pub(super) fn has(&self, entry: Digest) -> bool {
        self.known.contains(&entry)
    }

    /// Plays every entry that has not been played since opening, on every core.
    pub(crate) fn verify(&self) {
        self.submissions.par_iter().for_each(|submission| _ = submission.entry());
    }

    /// A row's index is its place among the [`submissions`](Self::submissions).
    pub fn results(&self) -> Results {
        let entries: Vec<&Entry> = self.submissions.iter().map(|each| each.entry()).collect();
        Results::of(&entries, &self.terms)
    }

    /// Its levels for the players, with no solution. `None` if it has no levels.
    pub fn handout(&self) -> Option<Item> {
        match &self.terms.levels[..] {
            [level] => Some(Item::Level(level.clone())),
            levels => Pack::new(About::titled(&self.name), levels.to_vec()).ok().map(Item::Pack),
        }
    }
}
