//! A stored contest, rebuilt from its amendments.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use jiff::Timestamp;
use repop_core::level::{Level, MAX_LEVELS, MAX_NAME};
use repop_core::text::shorten;
use repop_core::{Digest, Item};

use super::{
    Amendment, Entry, Exclusion, Filter, Refusal, Results, Round, Submission, Terms, Token, Totals,
    names,
};

const MAX_ENTRIES: usize = 250_000;
const MAX_PLAYERS: usize = 100_000;

/// A contest's name, terms, players and submissions. It changes only by [`Amendment`]s.
#[derive(Clone, Debug, Default)]
pub struct Contest {
    name: String,
    terms: Terms,
    totals: Totals,
    /// In the order that they were added.
    submissions: Vec<Arc<Submission>>,
    /// The place of each submission, by its id.
    places: HashMap<Digest, usize>,
    invitation: Option<Token>,
    address: String,
    /// Each player's name, by the hash of their token.
    holders: HashMap<Digest, String>,
    /// The hash of each player's token, by the key of their name.
    tokens: HashMap<String, Digest>,
}

impl Contest {
    pub(crate) fn new(name: &str) -> Self {
        let filter = Filter { best_per_player: true, ..Filter::default() };
        let terms = Terms { filter, ..Terms::default() };
        Self { name: shorten(name, MAX_NAME), terms, ..Self::default() }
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

    /// The submission with this `id`.
    pub fn submission(&self, id: Digest) -> Option<&Arc<Submission>> {
        self.places.get(&id).map(|&place| &self.submissions[place])
    }

    /// What lets a new player in. There is none until the contest is first served.
    pub fn invitation(&self) -> Option<&Token> {
        self.invitation.as_ref()
    }

    /// Where the contest was last served. It may be empty.
    pub fn address(&self) -> &str {
        &self.address
    }

    /// The names of those who have a token, in no order.
    pub fn players(&self) -> impl ExactSizeIterator<Item = &str> {
        self.holders.values().map(String::as_str)
    }

    /// The name of the player whose token has this hash.
    pub fn holder(&self, token: Digest) -> Option<&str> {
        self.holders.get(&token).map(String::as_str)
    }

    /// The player with a token whose name reads as `name` does.
    pub fn player(&self, name: &str) -> Option<&str> {
        self.holder(*self.tokens.get(&names::key(name))?)
    }

    /// Whether `amendment` could be made.
    pub fn check(&self, amendment: &Amendment) -> Result<(), Refusal> {
        let refuse = |wrong, refusal| if wrong { Err(refusal) } else { Ok(()) };
        let rounds = self.terms.rounds.len();
        let exists = |round: usize| refuse(round >= rounds, Refusal::NoRound(round));
        match amendment {
            Amendment::Levels(levels) => refuse(levels.len() > MAX_LEVELS, Refusal::TooManyLevels),
            Amendment::AddRound { round, .. } => {
                refuse(rounds == MAX_LEVELS, Refusal::TooManyLevels)?;
                round.plan.check().and(self.check_levels(&round.levels, None))
            }
            Amendment::RemoveRound(round) => exists(*round),
            Amendment::Plan { round, plan } => exists(*round).and(plan.check()),
            Amendment::AddLevels { round, levels, .. } => {
                exists(*round).and(self.check_levels(levels, Some(*round)))
            }
            Amendment::Enter(sent) => {
                refuse(self.submissions.len() + sent.len() > MAX_ENTRIES, Refusal::TooManyEntries)
            }
            Amendment::Merge { name, into } => {
                let [name, into] = [name, into].map(|name| self.terms.name(name).trim());
                refuse(name.is_empty() || into.is_empty(), Refusal::BlankName)?;
                refuse(name == into, Refusal::SameName)
            }
            Amendment::Player { name, .. } => {
                let is_full = self.holders.len() == MAX_PLAYERS && self.player(name).is_none();
                refuse(is_full, Refusal::TooManyPlayers)
            }
            _ => Ok(()),
        }
    }

    /// Whether `levels` can go into the round at `place`, or into a new one.
    fn check_levels(&self, levels: &[Level], place: Option<usize>) -> Result<(), Refusal> {
        let mut rounds = levels.iter().filter_map(|level| Some(self.terms.find(level.id())?.0));
        let all: HashSet<Digest> = self.terms.levels().chain(levels).map(Level::id).collect();
        match rounds.find(|&round| Some(round) != place) {
            Some(other) => Err(Refusal::InAnotherRound(other)),
            None if all.len() > MAX_LEVELS => Err(Refusal::TooManyLevels),
            None => Ok(()),
        }
    }

    /// A refusal changes nothing.
    pub fn apply(&mut self, amendment: &Amendment) -> Result<(), Refusal> {
        self.check(amendment)?;
        let terms = &mut self.terms;
        if let Amendment::AddRound { round: Round { plan, .. }, .. }
        | Amendment::Plan { plan, .. } = amendment
        {
            terms.was_timed |= plan.opens.or(plan.closes).is_some();
        }
        match amendment.clone() {
            Amendment::Rename(name) => self.name = shorten(&name, MAX_NAME),
            Amendment::Levels(levels) => terms.rounds = Terms::of(levels, terms.filter).rounds,
            Amendment::AddRound { place, round } => {
                terms.rounds.insert(place.min(terms.rounds.len()), round);
            }
            Amendment::RemoveRound(round) => drop(terms.rounds.remove(round)),
            Amendment::Plan { round, plan } => terms.rounds[round].plan = plan,
            Amendment::AddLevels { round, place, levels } => {
                terms.rounds[round].insert(place, &levels);
            }
            Amendment::RemoveLevels(ids) => {
                for round in &mut terms.rounds {
                    round.levels.retain(|level| !ids.contains(&level.id()));
                }
            }
            Amendment::Enter(sent) => {
                for submission in sent {
                    let next = self.submissions.len();
                    if *self.places.entry(submission.id).or_insert(next) == next {
                        self.submissions.push(submission);
                    }
                }
            }
            Amendment::Strike { entry, reason } => {
                terms.struck.insert(entry, shorten(reason.trim(), MAX_NAME));
            }
            Amendment::Restore(entry) => drop(terms.struck.remove(&entry)),
            Amendment::Admit(entries) => terms.admitted.extend(entries),
            Amendment::Unadmit(entries) => {
                entries.iter().for_each(|entry| _ = terms.admitted.remove(entry));
            }
            Amendment::Merge { name, into } => {
                let [name, into] = [name, into].map(|name| terms.name(&name).trim().to_owned());
                terms.merged.insert(name, into);
            }
            Amendment::Unmerge(name) => drop(terms.merged.remove(&name)),
            Amendment::Filter(filter) => terms.filter = filter,
            Amendment::Totals(totals) => self.totals = totals,
            Amendment::Invite(token) => self.invitation = Some(token),
            Amendment::Address(address) => self.address = address,
            Amendment::Player { name, token } => {
                if let Some(lost) = self.tokens.insert(names::key(&name), token) {
                    self.holders.remove(&lost);
                }
                self.holders.insert(token, name);
            }
        }
        Ok(())
    }

    /// What would undo `amendment` if it were applied now, and leave any later ones in force.
    pub fn reversal(&self, amendment: &Amendment) -> Option<Amendment> {
        let rounds = &self.terms.rounds;
        Some(match amendment {
            &Amendment::RemoveRound(place) => {
                Amendment::AddRound { place, round: rounds.get(place)?.clone() }
            }
            &Amendment::Plan { round, .. } => {
                Amendment::Plan { round, plan: rounds.get(round)?.plan.clone() }
            }
            Amendment::AddLevels { levels, .. }
            | Amendment::AddRound { round: Round { levels, .. }, .. } => {
                let ids = levels.iter().map(Level::id);
                Amendment::RemoveLevels(ids.filter(|&id| self.terms.find(id).is_none()).collect())
            }
            Amendment::RemoveLevels(ids) if ids.len() == 1 => {
                let (round, place) = self.terms.find(ids[0])?;
                Amendment::AddLevels {
                    round,
                    place,
                    levels: vec![rounds[round].levels[place].clone()],
                }
            }
            Amendment::Strike { entry, .. } => Amendment::Restore(*entry),
            Amendment::Admit(entries) => Amendment::Unadmit(entries.clone()),
            Amendment::Merge { name, .. } => Amendment::Unmerge(name.clone()),
            _ => return None,
        })
    }

    /// Ranks the entries. A row's index is its place in [`submissions`](Self::submissions).
    pub fn results(&self, now: Timestamp) -> Results {
        Submission::verify_all(&self.submissions, |_| true);
        let entries: Vec<&Entry> = self.submissions.iter().map(|each| each.entry()).collect();
        let mut results = Results::of(&entries, &self.terms, now);
        for row in results.rankings.iter_mut().flat_map(|ranking| &mut ranking.rows) {
            row.location = row.location.bare();
        }
        results
    }

    /// The ids of those `among` the submissions that are left out for being late.
    pub fn late(&self, among: &[Arc<Submission>], now: Timestamp) -> Vec<Digest> {
        let referee = self.terms.referee(now);
        let late =
            among.iter().filter(|each| referee.objection(each.entry()) == Some(Exclusion::Late));
        late.map(|each| each.id).collect()
    }

    /// The strike on an entry with the sender and the moves of `again`, which may have another seal.
    pub fn earlier_strike(&self, again: &Submission) -> Option<Exclusion> {
        let line = |each: &Submission| each.entry().attempt.as_ref().ok().map(|it| it.line);
        let is_same =
            |each: &Arc<Submission>| each.sender == again.sender && line(each) == line(again);
        let mut struck = self.terms.struck.iter();
        let (_, reason) = struck.find(|&(&id, _)| self.submission(id).is_some_and(is_same))?;
        Some(Exclusion::Struck(reason.clone()))
    }

    /// The level or pack that gives players the round at `place`. `None` if it has no levels.
    pub fn handout(&self, place: usize) -> Option<Item> {
        let round = self.terms.rounds.get(place)?;
        round.handout(&match self.terms.rounds.len() {
            1 if round.plan.name.is_empty() => self.name.clone(),
            _ => format!("{}: {}", self.name, round.plan.title(place)),
        })
    }
}
