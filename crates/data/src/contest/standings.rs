//! One table of players over all the levels.

use std::cmp::Reverse;
use std::collections::HashMap;

use repop_core::Digest;
use repop_core::text::counted;
use serde::{Deserialize, Serialize};

use super::{Results, ranks};

/// What the best game on a level gives, where totals are relative.
const FULL_MARKS: i64 = 1_000;

/// What a level gives towards a total.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Totals {
    /// The player's best score on it, or 0 if that is lower.
    #[default]
    Score,
    /// That score in thousandths of the best on it, so that every level weighs the same.
    Relative,
}

/// One player's row in the standings.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    /// From 1. Ties share a rank.
    pub rank: usize,
    /// The player's name, after merging.
    pub player: String,
    /// The points from all levels.
    pub total: i64,
    /// For each level that the player entered, its place among the rankings and the points.
    entered: Vec<(usize, i64)>,
    /// How many of the games that count had help, and how many are like another player's.
    assisted: usize,
    alike: usize,
}

/// A line of `repop rank --totals --json`.
#[derive(Serialize)]
struct Line<'a> {
    rank: usize,
    player: &'a str,
    total: i64,
    levels: Vec<LevelPoints<'a>>,
}

#[derive(Serialize)]
struct LevelPoints<'a> {
    level: Digest,
    title: &'a str,
    points: i64,
}

impl Totals {
    fn points(self, score: i64, best: i64) -> i64 {
        match self {
            Self::Score => score.max(0),
            Self::Relative if best > 0 => FULL_MARKS * score.max(0) / best,
            Self::Relative => 0,
        }
    }
}

impl Standing {
    /// What the level at `place` gave, if the player entered it.
    pub fn points(&self, place: usize) -> Option<i64> {
        let found = self.entered.binary_search_by_key(&place, |&(level, _)| level);
        found.ok().map(|index| self.entered[index].1)
    }

    /// The remarks on the games that count, as in "assisted on 1 level". It may be empty.
    pub fn remarks(&self) -> String {
        let kinds = [("assisted", self.assisted), ("moves like another's", self.alike)];
        let found = kinds.into_iter().filter(|&(_, levels)| levels > 0);
        let remarks = found.map(|(kind, levels)| format!("{kind} on {}", counted(levels, "level")));
        Vec::from_iter(remarks).join(", ")
    }
}

impl Results {
    /// The highest total first, and equal ones by name. Each entry with a blank name stands alone.
    pub fn standings(&self, totals: Totals) -> Vec<Standing> {
        let (mut standings, mut known) = (Vec::<Standing>::new(), HashMap::new());
        for (place, ranking) in self.rankings.iter().enumerate() {
            for row in &ranking.rows {
                let (player, next) = (row.player.trim(), standings.len());
                let index =
                    if player.is_empty() { next } else { *known.entry(player).or_insert(next) };
                if index == next {
                    standings.push(Standing { player: player.to_owned(), ..Standing::default() });
                }
                // Rows come best first, so a player's first on a level is the one that counts.
                let standing = &mut standings[index];
                if standing.points(place).is_none() {
                    let points = totals.points(row.score, ranking.rows[0].score);
                    standing.entered.push((place, points));
                    standing.total += points;
                    standing.assisted += usize::from(row.assisted);
                    standing.alike += usize::from(row.is_copy());
                }
            }
        }
        standings.sort_by_cached_key(|standing| (Reverse(standing.total), standing.player.clone()));
        let ranks = ranks(standings.iter().map(|standing| standing.total));
        for (standing, rank) in standings.iter_mut().zip(ranks) {
            standing.rank = rank;
        }
        standings
    }

    /// One of the standings as programs get it, with the points from every level.
    pub fn line<'a>(&'a self, standing: &'a Standing) -> impl Serialize + 'a {
        let levels = self.rankings.iter().enumerate().map(|(place, ranking)| LevelPoints {
            level: ranking.level,
            title: &ranking.title,
            points: standing.points(place).unwrap_or(0),
        });
        let &Standing { rank, ref player, total, .. } = standing;
        Line { rank, player, total, levels: levels.collect() }
    }
}
