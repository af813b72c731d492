//! The player's finished games of a level. They are stored as share codes, and never as a score.

use repop_core::game::State;
use repop_core::level::Level;
use repop_core::play::Credit;
use repop_core::share::{self, Played};

use crate::{host, older};

pub struct Finished {
    pub played: Played,
    pub end: State,
}

impl Finished {
    fn of(played: Played, level: &Level) -> Option<Self> {
        let end = played.end().ok().filter(|end| !end.has_moves())?;
        (played.level().id() == level.id()).then_some(Self { played, end })
    }

    pub fn credit(&self) -> Credit {
        Credit::of(1, false, self.played.assists())
    }

    pub fn stars(&self, level: &Level) -> usize {
        if self.credit() == Credit::Full { level.stars_earned(self.end.score()) } else { 0 }
    }
}

/// The games that are worth keeping, oldest first.
#[derive(Default)]
pub struct Record(Vec<Finished>);

fn key(level: &Level) -> String {
    format!("finished {}", level.id())
}

impl Record {
    pub fn of(level: &Level) -> Self {
        let codes = share::find(&host::recall(&key(level))).unwrap_or_default();
        let games = codes.iter().filter_map(|code| code.played().cloned());
        let games = older::best(level).into_iter().chain(games);
        Self(games.filter_map(|played| Finished::of(played, level)).collect())
    }

    /// Stores `played` if it is the best game, or the first clear.
    pub fn add(level: &Level, played: Played) -> Self {
        // Another tab may have done better since this one last looked.
        let mut record = Self::of(level);
        record.0.extend(Finished::of(played, level));
        let kept = [record.highest(), record.clear()].into_iter().flatten();
        let mut codes = Vec::from_iter(kept.map(|game| game.played.code()));
        codes.dedup();
        host::keep(&key(level), &codes.join("\n"));
        record
    }

    /// The first game with the highest score. One with no help comes before any with.
    pub fn highest(&self) -> Option<&Finished> {
        self.0.iter().rev().max_by_key(|game| (game.credit() == Credit::Full, game.end.score()))
    }

    /// The game that gives the stars and the best score.
    pub fn best(&self) -> Option<&Finished> {
        self.highest().filter(|game| game.credit() == Credit::Full)
    }

    /// A game that cleared the level, with help or without.
    pub fn clear(&self) -> Option<&Finished> {
        self.0.iter().find(|game| game.played.level().is_completed_by(game.end.outcome()))
    }
}
