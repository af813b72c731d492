//! Entries in order of merit, a table for each level, and why the others are in none.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use jiff::Timestamp;
use repop_core::Digest;
use repop_core::level::Level;
use repop_core::text::{excerpt, grouped};
use serde::Serialize;

use super::copies::{SharedOpening, shared_openings};
use super::entry::{Attempt, Claim};
use super::{Entry, Exclusion, Filter, Terms, ranks, shown_name};
use crate::inputs::Location;

/// Every entry of a contest, either ranked or left out.
#[derive(Clone, Debug, Default)]
pub struct Results {
    /// In the order of the levels that have opened or, with none, in the order that levels first appear.
    pub rankings: Vec<Ranking>,
    /// In the order given.
    pub left_out: Vec<LeftOut>,
}

/// The table of one level: the best score first, and then the fewest moves.
#[derive(Clone, Debug)]
pub struct Ranking {
    /// The level's id.
    pub level: Digest,
    /// The title in the terms or, since a replay may give any title, the entries' commonest one.
    pub title: String,
    /// Whether the fewest moves win on the level, so that its table leads with them.
    pub counts_moves: bool,
    /// The par of the level in the terms, if it has one.
    pub par: Option<u32>,
    /// Best first.
    pub rows: Vec<Row>,
}

/// One ranked entry. It serialises as part of a line of `repop rank --json`.
#[derive(Clone, Debug, Serialize)]
pub struct Row {
    /// Its place among the entries that were given.
    #[serde(skip)]
    pub index: usize,
    /// The entry's id.
    pub id: Digest,
    /// From 1. Ties share a rank.
    pub rank: usize,
    #[serde(flatten)]
    pub(crate) location: Location,
    /// The player's name, after merging.
    pub player: String,
    /// The verified score.
    pub score: i64,
    /// The number of moves.
    pub events: usize,
    pub(crate) line: Digest,
    /// Another entry has this line hash, whether or not the filter shows it.
    pub(crate) shared_line: bool,
    /// It declares hints or the solver.
    pub(crate) assisted: bool,
    #[serde(flatten)]
    pub(crate) opening: SharedOpening,
}

/// An entry that is not ranked.
#[derive(Clone, Debug)]
pub struct LeftOut {
    /// Its place among the entries that were given.
    pub index: usize,
    /// Whose it is, as in "Ada, 1,204 on Bowl", if it names a player or a level.
    pub summary: Option<String>,
    /// The reason.
    pub why: Exclusion,
}

/// An entry that can be ranked, unless the filter hides it.
struct Candidate<'a> {
    index: usize,
    entry: &'a Entry,
    /// It had help that is not allowed. Others are still compared with it.
    barred: bool,
    player: &'a str,
    claim: &'a Claim,
    attempt: &'a Attempt,
}

impl Results {
    /// Ranks `entries` under `terms` as they stand at `now`. An entry that is given twice counts once.
    pub fn of(entries: &[&Entry], terms: &Terms, now: Timestamp) -> Self {
        let (mut places, referee) = (HashMap::new(), terms.referee(now));
        let mut levels: Vec<(Digest, Option<&str>, Vec<Candidate>)> = Vec::new();
        for level in terms.opened(now) {
            places.entry(level.id()).or_insert_with(|| {
                levels.push((level.id(), Some(level.title()), Vec::new()));
                levels.len() - 1
            });
        }
        let (mut seen, mut excluded) = (HashSet::new(), Vec::new());
        for (index, entry) in entries.iter().enumerate().filter(|(_, entry)| seen.insert(entry.id))
        {
            match (referee.objection(entry), &entry.claim, &entry.attempt) {
                (why @ (None | Some(Exclusion::Assisted)), Some(claim), Ok(attempt)) => {
                    let place = *places.entry(claim.level).or_insert_with(|| {
                        levels.push((claim.level, None, Vec::new()));
                        levels.len() - 1
                    });
                    let (barred, player) = (why.is_some(), terms.name(&claim.player));
                    levels[place].2.push(Candidate {
                        index,
                        entry,
                        barred,
                        player,
                        claim,
                        attempt,
                    });
                }
                (why, ..) => excluded.extend(why.map(|why| (index, why))),
            }
        }

        let mut rankings = Vec::new();
        for (level, title, candidates) in &levels {
            let rows = rows(candidates, terms.filter, &mut excluded);
            if title.is_some() || !rows.is_empty() {
                let title = title.unwrap_or_else(|| usual_title(candidates)).to_owned();
                let counts_moves = candidates.iter().any(|each| each.attempt.counts_moves);
                let set = terms.levels().find(|set| counts_moves && set.id() == *level);
                let par = set.and_then(Level::par);
                rankings.push(Ranking { level: *level, title, counts_moves, par, rows });
            }
        }
        excluded.sort_by_key(|&(index, _)| index);
        let left_out = |(index, why): (usize, Exclusion)| {
            let summary = entries[index].claim.as_ref().and_then(|claim| {
                let known = places.get(&claim.level).and_then(|&place| levels[place].1);
                summary(terms.name(&claim.player), claim.score, known.unwrap_or(&claim.title))
            });
            LeftOut { index, summary, why }
        };
        Self { rankings, left_out: excluded.into_iter().map(left_out).collect() }
    }

    /// The rankings of these `levels` alone.
    pub fn only(&self, levels: &[Level]) -> Self {
        let ranking = |level: &Level| Some(self.rankings[self.place(level.id())?].clone());
        Self { rankings: levels.iter().filter_map(ranking).collect(), left_out: Vec::new() }
    }

    /// The place of this level among the rankings.
    pub fn place(&self, level: Digest) -> Option<usize> {
        self.rankings.iter().position(|ranking| ranking.level == level)
    }

    /// Every row of every level.
    pub fn rows(&self) -> impl Iterator<Item = (&Ranking, &Row)> {
        self.rankings.iter().flat_map(|ranking| ranking.rows.iter().map(move |row| (ranking, row)))
    }

    /// What people call the level at `place` among the rankings.
    pub fn title(&self, place: usize) -> String {
        match self.rankings[place].title.trim() {
            "" => format!("Level {}", place + 1),
            title => excerpt(title),
        }
    }
}

impl Ranking {
    /// The headings of the two columns of figures. The rows are ranked by the first.
    pub fn headings(&self) -> [String; 2] {
        let moves = self.par.map_or("Moves".to_owned(), |par| format!("Moves, par {par}"));
        self.ordered(["Score".to_owned(), moves])
    }

    /// The figures of `row` under those headings.
    pub fn figures(&self, row: &Row) -> [String; 2] {
        self.ordered([row.score, row.events as i64].map(grouped))
    }

    fn ordered(&self, [score, moves]: [String; 2]) -> [String; 2] {
        if self.counts_moves { [moves, score] } else { [score, moves] }
    }
}

impl Row {
    /// Whether it shares more moves with another player's entry than chance would give.
    pub fn is_copy(&self) -> bool {
        self.opening.is_striking()
    }

    /// The table's remarks on this entry: help and copied moves. It may be empty.
    pub fn remarks(&self) -> String {
        // Blank names never merge, so between two of them a line is shared though no name differs.
        let unnamed = self.shared_line && self.player.trim().is_empty();
        let copy = self.opening.remark();
        let copy = copy.or_else(|| unnamed.then(|| "same moves as another entry".to_owned()));
        let assisted = self.assisted.then(|| "assisted".to_owned());
        assisted.into_iter().chain(copy).collect::<Vec<_>>().join(", ")
    }
}

/// The table of one level. Entries that the filter hides are added to `excluded`.
fn rows(
    candidates: &[Candidate],
    filter: Filter,
    excluded: &mut Vec<(usize, Exclusion)>,
) -> Vec<Row> {
    let games: Vec<_> =
        candidates.iter().map(|each| (each.player, &*each.attempt.positions)).collect();
    let lines = counts(candidates.iter().map(|each| each.attempt.line));
    let merit = |each: &Candidate| each.attempt.merit();
    let mut ranked: Vec<_> = candidates.iter().zip(shared_openings(&games)).collect();
    ranked.sort_by_key(|(each, _)| merit(each));

    let mut names = HashSet::new();
    ranked.retain(|(each, _)| {
        let name = each.player.trim();
        let why = if each.barred {
            Exclusion::Assisted
        } else if filter.best_per_player && !name.is_empty() && !names.insert(name) {
            Exclusion::Bettered
        } else {
            return true;
        };
        excluded.push((each.index, why));
        false
    });
    let ranks = ranks(ranked.iter().map(|(each, _)| merit(each)));
    let row = |((each, opening), rank): ((&Candidate, SharedOpening), usize)| Row {
        index: each.index,
        rank,
        id: each.entry.id,
        location: each.entry.location.clone(),
        player: each.player.to_owned(),
        score: each.attempt.score,
        events: each.attempt.events,
        line: each.attempt.line,
        shared_line: lines[&each.attempt.line] > 1,
        assisted: each.attempt.assisted,
        opening,
    };
    ranked.into_iter().zip(ranks).map(row).collect()
}

fn usual_title<'a>(candidates: &[Candidate<'a>]) -> &'a str {
    let titles = || candidates.iter().map(|each| each.claim.title.as_str());
    let counts = counts(titles());
    titles().min_by_key(|title| Reverse(counts[title])).unwrap_or_default()
}

pub(super) fn summary(player: &str, score: i64, title: &str) -> Option<String> {
    let whose = format!("{}, {}", shown_name(player), grouped(score));
    match title.trim() {
        "" => (!player.trim().is_empty()).then_some(whose),
        title => Some(format!("{whose} on {}", excerpt(title))),
    }
}

fn counts<T: Eq + Hash>(values: impl Iterator<Item = T>) -> HashMap<T, usize> {
    let mut counts = HashMap::new();
    for value in values {
        *counts.entry(value).or_default() += 1;
    }
    counts
}
