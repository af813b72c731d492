//! A contest: many people's replays, verified and ranked, with one table a level.

mod spreadsheet;

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use serde::Serialize;

pub(crate) use spreadsheet::to_csv;

use crate::formats::Item;
pub(crate) use crate::inputs::Source;
use crate::inputs::{self, Input, Verdict};
use crate::replay::{Invalid, Replay};
use crate::{Digest, ReadError};

/// The entries of a contest, judged. It keeps their results and not their moves.
#[derive(Debug)]
pub(crate) struct Contest {
    /// In the order that they were given.
    entries: Vec<(Source, Result<Game, String>)>,
}

/// A finished game for one player, which has been verified.
#[derive(Debug)]
struct Game {
    level: Digest,
    title: String,
    player: String,
    score: i64,
    events: usize,
    line: Digest,
    assisted: bool,
    seal: Digest,
}

/// Which valid entries to rank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Filter {
    /// Only each player's best on a level. Blank names never merge.
    pub best_per_player: bool,
    /// Only games that declare no hint and no solver.
    pub unassisted: bool,
}

/// The ranking of one level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Table {
    pub level: Digest,
    /// As most entries give it. The id does not cover it, so prefer the title of a level that is known.
    pub title: String,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Row {
    /// From 1. Ties go 1, 2, 2, 4.
    pub rank: usize,
    #[serde(flatten)]
    pub source: Source,
    pub player: String,
    pub score: i64,
    pub events: usize,
    pub line: Digest,
    /// Another entry has this line hash, whether or not the filter shows it.
    pub shared_line: bool,
    /// It declares hints or the solver.
    pub assisted: bool,
}

/// An entry that is in no table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LeftOut {
    pub source: Source,
    pub reason: String,
}

impl Contest {
    /// Judges files and texts, on the `expected` level if there is one. `progress` is told the inputs
    /// done and their total, and cancels by returning `false`.
    pub fn of(
        inputs: &[Input],
        expected: Option<Digest>,
        progress: impl Fn(usize, usize) -> bool,
    ) -> Option<Self> {
        let mut entries = Vec::new();
        for (done, batch) in inputs::in_batches(inputs, |input| judge(input, expected)) {
            entries.extend(batch);
            progress(done, inputs.len()).then_some(())?;
        }
        Some(Self { entries })
    }

    /// One table a level, in the order that the levels first appear: best score first, then fewest moves.
    pub fn tables(&self, filter: Filter) -> Vec<Table> {
        let lines = tally(self.games().map(|(_, game)| game.line));
        let table = |ranked: Vec<usize>| {
            let games = || ranked.iter().filter_map(|&index| self.game(index));
            let mut rows: Vec<Row> = Vec::with_capacity(ranked.len());
            for ((source, game), place) in games().zip(1..) {
                let tie = rows
                    .last()
                    .filter(|above| (above.score, above.events) == (game.score, game.events));
                rows.push(Row {
                    rank: tie.map_or(place, |above| above.rank),
                    source: source.clone(),
                    player: game.player.clone(),
                    score: game.score,
                    events: game.events,
                    line: game.line,
                    shared_line: lines[&game.line] > 1,
                    assisted: game.assisted,
                });
            }
            let titles = tally(games().map(|(_, game)| &game.title));
            let (_, usual) = games().min_by_key(|(_, game)| Reverse(titles[&game.title]))?;
            Some(Table { level: usual.level, title: usual.title.clone(), rows })
        };
        self.rankings(filter).into_iter().filter_map(table).collect()
    }

    /// Every entry that [`tables`](Self::tables) leaves out, in the order given, with the reason.
    pub fn left_out(&self, filter: Filter) -> Vec<LeftOut> {
        let ranked: HashSet<usize> = self.rankings(filter).into_iter().flatten().collect();
        let left_out = |(_, (source, game)): (usize, &(Source, Result<Game, String>))| LeftOut {
            source: source.clone(),
            reason: match game {
                Err(reason) => reason.clone(),
                Ok(game) if filter.excludes(game) => "it declares hints or the solver".to_owned(),
                Ok(_) => "this player has an entry that is at least as good".to_owned(),
            },
        };
        self.entries
            .iter()
            .enumerate()
            .filter(|(index, _)| !ranked.contains(index))
            .map(left_out)
            .collect()
    }

    /// Reads the replay of an entry again. One that was ranked must still be what it was then.
    pub fn replay(&self, source: &Source) -> Result<Replay, Invalid> {
        let judged =
            self.games().find(|(entered, _)| *entered == source).map(|(_, game)| game.seal);
        match source.reread()? {
            Item::Replay(replay) if judged.is_none_or(|seal| seal == replay.seal()) => Ok(replay),
            _ => Err(ReadError::new("it is not the replay that was entered").into()),
        }
    }

    /// For each level, the indexes of the entries that `filter` lets through, best first.
    fn rankings(&self, filter: Filter) -> Vec<Vec<usize>> {
        let mut levels: HashMap<Digest, Vec<(usize, &Game)>> = HashMap::new();
        for (index, (_, game)) in self.entries.iter().enumerate() {
            if let Some(game) = game.as_ref().ok().filter(|game| !filter.excludes(game)) {
                levels.entry(game.level).or_default().push((index, game));
            }
        }
        let mut levels: Vec<_> = levels.into_values().collect();
        levels.sort_unstable_by_key(|games| games[0].0);
        let rank = |mut games: Vec<(usize, &Game)>| {
            games.sort_by_key(|(_, game)| (Reverse(game.score), game.events));
            if filter.best_per_player {
                let mut seen = HashSet::new();
                games.retain(|(_, game)| {
                    game.player.trim().is_empty() || seen.insert(game.player.trim())
                });
            }
            games.into_iter().map(|(index, _)| index).collect()
        };
        levels.into_iter().map(rank).collect()
    }

    fn game(&self, index: usize) -> Option<(&Source, &Game)> {
        let (source, game) = &self.entries[index];
        Some((source, game.as_ref().ok()?))
    }

    fn games(&self) -> impl Iterator<Item = (&Source, &Game)> {
        (0..self.entries.len()).filter_map(|index| self.game(index))
    }
}

impl Filter {
    fn excludes(self, game: &Game) -> bool {
        self.unassisted && game.assisted
    }
}

fn judge(input: &Input, expected: Option<Digest>) -> Vec<(Source, Result<Game, String>)> {
    input.verdicts(expected).map(|(source, verdict)| (source, admit(verdict))).collect()
}

fn admit(verdict: Verdict) -> Result<Game, String> {
    let (replay, verified) =
        verdict.map_err(|invalid| format!("{}: {invalid}", invalid.reason()))?;
    let score = verified.ranked_score().map_err(|why| why.to_string())?;
    Ok(Game {
        level: replay.level().id(),
        title: replay.level().title().to_owned(),
        player: replay.players()[0].clone(),
        score,
        events: replay.events().len(),
        line: verified.line(),
        assisted: replay.assists().is_some_and(|assists| assists.is_assisted()),
        seal: replay.seal(),
    })
}

fn tally<T: Eq + std::hash::Hash>(values: impl Iterator<Item = T>) -> HashMap<T, usize> {
    let mut counts = HashMap::new();
    for value in values {
        *counts.entry(value).or_default() += 1;
    }
    counts
}

#[cfg(test)]
mod tests;
