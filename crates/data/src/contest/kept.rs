//! A stored contest, rebuilt from the organiser's amendments.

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
    /// Sets the contest's name.
    Rename(String),
    /// Replaces the levels. A removed level's entries stay, and count again if it comes back.
    Levels(Vec<Level>),
    /// Adds the submissions that the contest does not have yet.
    Enter(Vec<Arc<Submission>>),
    /// Excludes an entry from the ranking.
    Strike {
        /// The entry's id.
        entry: Digest,
        /// Shown beside the entry. It may be empty.
        reason: String,
    },
    /// Undoes the strike on the entry with this id.
    Restore(Digest),
    /// Counts two spellings of a name as one player.
    Merge {
        /// The spelling that disappears from the tables.
        name: String,
        /// The spelling that stays.
        into: String,
    },
    /// Makes this merged spelling a player of its own again.
    Unmerge(String),
    /// Sets which valid entries are ranked.
    Filter(Filter),
    /// Sets how the standings are added up.
    Totals(Totals),
}

/// What undoes one amendment, and leaves the later ones in force.
#[derive(Clone, Debug)]
pub enum Reversal {
    /// This amendment undoes it.
    By(Amendment),
    /// It changed the levels from the first list to the second.
    Levels(Vec<Level>, Vec<Level>),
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

/// A contest's name, terms and submissions. It changes only by [`Amendment`]s.
#[derive(Clone, Debug)]
pub struct Contest {
    name: String,
    terms: Terms,
    totals: Totals,
    /// In the order that they were added.
    submissions: Vec<Arc<Submission>>,
    /// The ids of the submissions.
    pub(super) known: HashSet<Digest>,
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

    /// The name that the organiser gave. It may be blank.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Which entries count, and under which names.
    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    /// How the standings are added up.
    pub fn totals(&self) -> Totals {
        self.totals
    }

    /// Everything that was sent in, oldest first.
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

    /// The amendment that appends the `added` levels, without their solutions. A level that is
    /// there already keeps its place, and takes the new title.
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

    /// What would undo `amendment`, if it were applied now. `None` for what cannot be undone.
    pub fn reversal(&self, amendment: &Amendment) -> Option<Reversal> {
        Some(match amendment {
            Amendment::Levels(after) => Reversal::Levels(self.terms.levels.clone(), after.clone()),
            Amendment::Strike { entry, .. } => Reversal::By(Amendment::Restore(*entry)),
            Amendment::Merge { name, .. } => Reversal::By(Amendment::Unmerge(name.clone())),
            _ => return None,
        })
    }

    /// The amendment that carries out `reversal` on the contest as it is now.
    pub fn reversing(&self, reversal: Reversal) -> Amendment {
        let (before, after) = match reversal {
            Reversal::By(amendment) => return amendment,
            Reversal::Levels(before, after) => (before, after),
        };
        let place =
            |levels: &[Level], level: &Level| levels.iter().position(|it| it.id() == level.id());
        let mut levels = self.terms.levels.clone();
        levels.retain(|level| place(&after, level).is_none() || place(&before, level).is_some());
        for (index, level) in before.into_iter().enumerate().filter(|(_, it)| !after.contains(it)) {
            match place(&levels, &level) {
                Some(place) => levels[place] = level,
                None => levels.insert(index.min(levels.len()), level),
            }
        }
        Amendment::Levels(levels)
    }

    /// Plays every entry that has not been played since opening, on every core.
    pub(crate) fn verify(&self) {
        self.submissions.par_iter().for_each(|submission| _ = submission.entry());
    }

    /// Ranks the entries. A row's index is its place in [`submissions`](Self::submissions).
    pub fn results(&self) -> Results {
        let entries: Vec<&Entry> = self.submissions.iter().map(|each| each.entry()).collect();
        Results::of(&entries, &self.terms)
    }

    /// The level or pack to give the players, without solutions. `None` if there are no levels.
    pub fn handout(&self) -> Option<Item> {
        match &self.terms.levels[..] {
            [level] => Some(Item::Level(level.clone())),
            levels => Pack::new(About::titled(&self.name), levels.to_vec()).ok().map(Item::Pack),
        }
    }
}
