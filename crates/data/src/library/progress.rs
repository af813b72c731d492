//! What the user has achieved. It all comes from playing the kept replays.

use std::collections::HashMap;

use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use repop_core::Digest;
use repop_core::daily::Daily;
use repop_core::game::Outcome;
use repop_core::level::Level;
use repop_core::play::Credit;
use repop_core::replay::{Assists, Invalid, Replay};
use serde::{Deserialize, Serialize};

use super::catalogue::Dated;
use crate::store::ReplayMark;

/// How long after the start of its day a daily board still counts for a streak.
const GRACE: SignedDuration = SignedDuration::from_hours(26);

/// What verifying a kept replay showed. It is cached on disk: if a field's meaning changes, rename
/// the field, so that old records are not taken.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct KeptReplay {
    pub level: Level,
    pub players: Vec<String>,
    pub moves: usize,
    pub scores: Vec<i64>,
    pub outcome: Outcome,
    pub assists: Assists,
    pub credit: Credit,
    pub(crate) daily: Option<Daily>,
    recorded: Option<Timestamp>,
}

impl Dated for KeptReplay {
    fn date(&self) -> Option<Timestamp> {
        self.recorded
    }
}

impl KeptReplay {
    pub(super) fn of(replay: &Replay, mark: ReplayMark) -> Result<Self, Invalid> {
        let (verified, assists) = (replay.verify()?, replay.assists().unwrap_or_default());
        // A star that was earned with hints, under an earlier release, is not taken back.
        let hints = if mark == ReplayMark::Hinted { assists.hints() } else { 0 };
        let counted = Assists::new(assists.undos(), hints, assists.solver());
        Ok(Self {
            level: replay.level().clone(),
            players: replay.players().to_vec(),
            moves: replay.moves(),
            scores: verified.scores().to_vec(),
            outcome: verified.outcome(),
            assists,
            daily: Daily::of(replay.level()),
            recorded: replay.recorded().and_then(|time| time.parse().ok()),
            credit: Credit::of(replay.players().len(), mark == ReplayMark::Borrowed, counted),
        })
    }

    /// The daily board that this game keeps a streak going on. A day that was missed cannot be made
    /// up for, but a game may run past midnight.
    pub(super) fn on_its_day(&self) -> Option<Daily> {
        let played = self.recorded.map(|time| TimeZone::system().to_datetime(time));
        let is_in_time = |daily: &Daily| {
            played.is_none_or(|played| played < daily.date.at(0, 0, 0, 0).saturating_add(GRACE))
        };
        self.daily.filter(is_in_time)
    }

    /// Whether the user played it alone, with help or without.
    pub(crate) fn is_own(&self) -> bool {
        matches!(self.credit, Credit::Full | Credit::Helped)
    }

    pub fn stars(&self) -> usize {
        self.credited_score().map_or(0, |score| self.level.stars_earned(score))
    }

    /// Its score, if it earns stars and can be a best.
    pub fn credited_score(&self) -> Option<i64> {
        (self.credit == Credit::Full && self.outcome != Outcome::Playing).then(|| self.scores[0])
    }
}

/// The user's own record on one level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Achievement {
    pub best: Option<i64>,
    /// With help or without.
    pub cleared: bool,
}

impl Achievement {
    pub fn stars(self, level: &Level) -> usize {
        self.best.map_or(0, |best| level.stars_earned(best))
    }
}

/// The user's record on each level, by level id.
pub(super) fn records<'a>(
    kept: impl Iterator<Item = &'a KeptReplay>,
) -> HashMap<Digest, Achievement> {
    let mut records = HashMap::<_, Achievement>::new();
    for kept in kept.filter(|kept| kept.is_own()) {
        let record = records.entry(kept.level.id()).or_default();
        record.best = record.best.max(kept.credited_score());
        record.cleared |= kept.level.is_completed_by(kept.outcome);
    }
    records
}
