//! What the organiser decided, and so whether an entry counts.

use std::collections::{BTreeMap, HashMap, HashSet};

use jiff::Timestamp;
use repop_core::Digest;
use repop_core::level::Level;
use serde::{Deserialize, Serialize};

use super::{Entry, Exclusion, Phase, Plan, Round};

/// Which entries count, and under which names.
#[derive(Clone, Debug, Default)]
pub struct Terms {
    /// If they have no levels, every level counts, unless `was_timed`.
    pub rounds: Vec<Round>,
    /// Whether any round has ever had an opening or a deadline. Taking it out must not make its
    /// late or secret entries count.
    pub was_timed: bool,
    /// Which valid entries are ranked.
    pub filter: Filter,
    /// The reason for each entry that is struck out.
    pub struck: HashMap<Digest, String>,
    /// The entries that count although they came late.
    pub admitted: HashSet<Digest>,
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
    /// One round of `levels`, with no deadline and no rule on help.
    pub fn of(levels: Vec<Level>, filter: Filter) -> Self {
        let plan = Plan { allow_help: true, ..Plan::default() };
        Self { rounds: vec![Round { plan, levels }], filter, ..Self::default() }
    }

    /// The levels of all the rounds.
    pub fn levels(&self) -> impl Iterator<Item = &Level> {
        self.rounds.iter().flat_map(|round| &round.levels)
    }

    /// The levels of the rounds that have opened by `now`. Only these may be shown to players.
    pub fn opened(&self, now: Timestamp) -> impl Iterator<Item = &Level> {
        let opened = self.rounds.iter().filter(move |round| round.plan.phase(now) != Phase::Coming);
        opened.flat_map(|round| &round.levels)
    }

    /// Where each round stands at `now`.
    pub fn phases(&self, now: Timestamp) -> Vec<Phase> {
        self.rounds.iter().map(|round| round.plan.phase(now)).collect()
    }

    /// The place of the round that has this level, and the level's place in it.
    pub fn find(&self, level: Digest) -> Option<(usize, usize)> {
        let within = |round: &Round| round.levels.iter().position(|own| own.id() == level);
        self.rounds.iter().enumerate().find_map(|(place, round)| Some((place, within(round)?)))
    }

    /// Where the round of this level stands at `time`.
    pub fn phase_of(&self, level: Digest, time: Timestamp) -> Option<Phase> {
        self.find(level).map(|(round, _)| self.rounds[round].plan.phase(time))
    }

    /// The name that `player` goes by.
    pub fn name<'a>(&'a self, mut player: &'a str) -> &'a str {
        while let Some(into) = self.merged.get(player.trim()) {
            player = into;
        }
        player
    }

    /// What judges entries by these terms, as they stand at `now`.
    pub fn referee(&self, now: Timestamp) -> Referee<'_> {
        let rounds = self.rounds.iter();
        let plans = rounds.flat_map(|round| round.levels.iter().map(|it| (it.id(), &round.plan)));
        Referee { terms: self, plans: plans.collect(), now }
    }
}

/// Says why an entry does not count.
pub struct Referee<'a> {
    terms: &'a Terms,
    /// By the id of a level.
    plans: HashMap<Digest, &'a Plan>,
    now: Timestamp,
}

impl Referee<'_> {
    /// Why `entry` is left out, however it compares with the other entries.
    pub fn objection(&self, entry: &Entry) -> Option<Exclusion> {
        if let Some(reason) = self.terms.struck.get(&entry.id) {
            return Some(Exclusion::Struck(reason.clone()));
        }
        let plan = entry.claim.as_ref().and_then(|claim| self.plans.get(&claim.level));
        let is = |phase, time| plan.is_some_and(|plan| plan.phase(time) == phase);
        let is_late = entry.added.is_some_and(|added| is(Phase::Closed, added));
        let bars_help = self.terms.filter.unassisted || plan.is_some_and(|plan| !plan.allow_help);
        let takes_any = self.plans.is_empty() && !self.terms.was_timed;
        Some(match &entry.attempt {
            _ if entry.claim.is_some() && plan.is_none() && !takes_any => Exclusion::OtherLevel,
            Err(fault) => fault.clone(),
            Ok(_) if is(Phase::Coming, self.now) => Exclusion::Early,
            Ok(_) if is_late && !self.terms.admitted.contains(&entry.id) => Exclusion::Late,
            Ok(attempt) if attempt.assisted && bars_help => Exclusion::Assisted,
            Ok(_) => return None,
        })
    }
}
