//! A contest: many people's replays, verified and ranked.
//!
//! [`Entry`] is what verifying showed, [`Terms`] is what the organiser decided, and [`Results`] is
//! worked out from those two. The window keeps both in a [`Contest`]; `repop rank` keeps nothing.

mod copies;
mod entry;
mod intake;
mod kept;
mod ranking;
mod scoreboard;
mod spreadsheet;
mod standings;
mod submission;

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

pub use entry::{Entry, Exclusion};
pub use intake::{Addition, entries};
pub(crate) use kept::Refusal;
pub use kept::{Amendment, Contest, Reversal};
pub use ranking::{LeftOut, Ranking, Results, Row};
pub use standings::{Standing, Totals};
pub use submission::Submission;

use repop_core::Digest;
use repop_core::level::Level;

/// Which entries count, and under which names.
#[derive(Clone, Debug, Default)]
pub struct Terms {
    /// The levels that count. If empty, every level counts.
    pub levels: Vec<Level>,
    /// Which valid entries are ranked.
    pub filter: Filter,
    /// The reason for each entry that is struck out.
    pub struck: HashMap<Digest, String>,
    /// Maps each merged spelling of a name to the spelling that replaces it. There is no cycle.
    pub merged: BTreeMap<String, String>,
}

/// Which valid entries to rank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Filter {
    /// Only each player's best on a level. Blank names never merge.
    pub best_per_player: bool,
    /// Only games that declare no hint and no solver.
    pub unassisted: bool,
}

impl Terms {
    /// Whether games of the level with this id count.
    pub(crate) fn admits(&self, level: Digest) -> bool {
        self.levels.is_empty() || self.levels.iter().any(|own| own.id() == level)
    }

    /// The name that `player` goes by.
    fn name<'a>(&'a self, mut player: &'a str) -> &'a str {
        while let Some(into) = self.merged.get(player.trim()) {
            player = into;
        }
        player
    }
}

/// A name as people are shown it.
pub fn shown_name(name: &str) -> String {
    match name.trim() {
        "" => "(no name)".to_owned(),
        name => repop_core::text::excerpt(name),
    }
}

/// The rank of each of these merits, which come best first. Ties go 1, 2, 2, 4.
fn ranks<T: PartialEq>(merits: impl Iterator<Item = T>) -> Vec<usize> {
    let mut above = None;
    let rank = |(merit, place)| {
        let tie = above.take().filter(|(better, _)| *better == merit);
        above.insert(tie.unwrap_or((merit, place))).1
    };
    merits.zip(1..).map(rank).collect()
}

#[cfg(test)]
mod tests;
