//! How often a level is cleared under each limit on moves or shots, and how hard that makes it.

use std::ops::RangeInclusive;

use repop_core::Digest;
use repop_core::level::Level;

use super::limit::lifted;
use super::{Difficulty, Line};

/// The most games that a player is taken to need for a first clear.
const MOST_TRIES: f32 = 100.0;
/// Failing costs a player at least as much as this many moves, however short the level is.
const SHORTEST_FAILURE: usize = 6;
/// The toil at which each difficulty begins, and at which the last one is at its highest.
const STEPS: [f32; 6] = [1.0, 9.0, 50.0, 250.0, 1_000.0, 10_000.0];
/// A level with no move to spare is this many times the toil of one with no limit.
const NONE_TO_SPARE: f32 = 4.0;
const HARDEST: f32 = 5.99;

/// The careful player's games with the limit lifted. They are the same games whatever the level's
/// limit is, so a higher limit can only add to those that count as cleared.
#[derive(Clone, Debug, PartialEq)]
pub struct Clears {
    /// The id of the level that was played.
    level: Digest,
    games: usize,
    /// The limit that each clear needs, from the lowest up.
    needs: Vec<u32>,
    /// The moves of the shortest clear, or else of the shortest game.
    length: Option<usize>,
}

impl Clears {
    pub(super) fn of(level: &Level, games: &[Line]) -> Self {
        let cleared = || games.iter().filter(|game| game.ending.cleared);
        let mut needs: Vec<u32> = cleared().map(Line::limit).collect();
        needs.sort_unstable();
        let moves = |game: &Line| game.moves.len();
        let length = cleared().map(moves).min().or(games.iter().map(moves).min());
        Self { level: lifted(level).id(), games: games.len(), needs, length }
    }

    /// On the largest boards, no game is finished.
    pub(super) fn has_games(&self) -> bool {
        self.games > 0
    }

    /// Whether these are the figures of `level` too, because it differs only in its limit.
    pub fn hold_for(&self, level: &Level) -> bool {
        self.level == lifted(level).id()
    }

    /// The share of the games that clear the level within `limit`, or at all, from 0 to 1.
    pub fn share(&self, limit: Option<u32>) -> f64 {
        let within = self.needs.partition_point(|&need| limit.is_none_or(|limit| need <= limit));
        within as f64 / self.games.max(1) as f64
    }

    /// Each limit under which more games are cleared than under the one before.
    pub fn steps(&self) -> impl Iterator<Item = u32> + '_ {
        self.needs.chunk_by(u32::eq).map(|equal| equal[0])
    }

    /// The limits that are worth a look: those over which the share rises, but for the slowest
    /// twentieth of the clears, and a few on each side.
    pub fn span(&self) -> Option<RangeInclusive<u32>> {
        let (&fewest, count) = (self.needs.first()?, self.needs.len());
        let first = fewest.saturating_sub(2).max(1);
        Some(first..=(self.needs[count - 1 - count / 20] + 2).max(first + 9))
    }

    /// The level's difficulty under `limit`.
    pub fn difficulty(&self, limit: Option<u32>) -> Difficulty {
        Difficulty::of_fine(self.fine_difficulty(limit))
    }

    /// It takes no root or logarithm, since those may differ between machines.
    pub(super) fn fine_difficulty(&self, limit: Option<u32>) -> f32 {
        let Some(length) = self.length else { return HARDEST };
        let tries = (1.0 / self.share(limit) as f32).min(MOST_TRIES);
        let usual = self.needs.get(self.needs.len() / 2).map_or(f32::MAX, |&need| need as f32);
        let tightness = limit.map_or(0.0, |limit| (usual / limit as f32).min(1.0));
        let moves = length as f32 + (tries - 1.0) * length.max(SHORTEST_FAILURE) as f32;
        let toil = moves * (1.0 + (NONE_TO_SPARE - 1.0) * tightness);
        let climbed = |step: &[f32]| ((toil - step[0]) / (step[1] - step[0])).clamp(0.0, 1.0);
        (1.0 + STEPS.windows(2).map(climbed).sum::<f32>()).min(HARDEST)
    }
}
