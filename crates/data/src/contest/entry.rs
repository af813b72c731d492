//! What verifying one thing that was sent in showed. It keeps the result, and not the moves.

use std::sync::Arc;

use repop_core::hash::Prefix;
use repop_core::replay::{Invalid, Replay, Unranked, Verified};
use repop_core::{Digest, Item, json};

use crate::inputs::Location;

#[derive(Clone, Debug)]
pub struct Entry {
    /// Entries with one id are one entry. It is the seal of a valid replay. A forgery can carry any
    /// seal, so it and all else go by their content, and never take a true entry's place.
    pub(crate) id: Digest,
    pub location: Location,
    /// `None` if it is no replay.
    pub claim: Option<Claim>,
    pub(super) attempt: Result<Attempt, Exclusion>,
}

/// What a replay says of itself.
#[derive(Clone, Debug)]
pub struct Claim {
    pub(crate) level: Digest,
    pub(crate) title: String,
    pub player: String,
    pub(crate) score: i64,
}

/// A verified game that can be ranked.
#[derive(Clone, Debug)]
pub(super) struct Attempt {
    pub(crate) score: i64,
    /// The hash of the whole line, which a copy of the game shares.
    pub line: Digest,
    /// The hash of the position after each move.
    pub positions: Arc<[Prefix]>,
    pub(crate) assisted: bool,
}

/// Why an entry is not ranked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Exclusion {
    #[error(transparent)]
    Invalid(Invalid),
    #[error(transparent)]
    Unranked(Unranked),
    /// No fault of anyone's: a contest's chat has the code that was handed out.
    #[error("it is a {0}, not a game")]
    Levels(&'static str),
    #[error("it is a study, and studies are never ranked")]
    Study,
    #[error("it is of a level that is not in the contest")]
    OtherLevel,
    #[error("it is struck out{}{}", if .0.is_empty() { "" } else { ": " }, .0)]
    Struck(String),
    #[error("it declares hints or the solver")]
    Assisted,
    #[error("this player has an entry that is at least as good")]
    Bettered,
}

impl Entry {
    pub fn judge(location: Location, read: &repop_formats::Reading) -> Self {
        let (content, why) = match read {
            Ok(Item::Replay(replay)) => return Self::of_replay(location, replay, replay.verify()),
            Ok(item @ Item::Study(_)) => (item.to_json(), Exclusion::Study),
            Ok(item) => (item.to_json(), Exclusion::Levels(item.noun())),
            Err(invalid) => {
                (format!("{}\n{invalid}", location.file), Exclusion::Invalid(invalid.clone()))
            }
        };
        Self { id: Digest::of(&[content.as_bytes()]), location, claim: None, attempt: Err(why) }
    }

    pub(super) fn of_replay(
        location: Location,
        replay: &Replay,
        verdict: Result<Verified, Invalid>,
    ) -> Self {
        let id = match verdict {
            Ok(_) => replay.seal(),
            Err(_) => Digest::of(&[&json::canonical(replay.document())]),
        };
        let attempt = verdict.map_err(Exclusion::Invalid).and_then(|verified| {
            Ok(Attempt {
                score: verified.ranked_score().map_err(Exclusion::Unranked)?,
                line: verified.line(),
                positions: replay.hashes().collect(),
                assisted: replay.assists().is_some_and(|assists| assists.is_assisted()),
            })
        });
        let claim = Claim {
            level: replay.level().id(),
            title: replay.level().title().to_owned(),
            player: replay.players().join(" v "),
            score: replay.claimed_score(),
        };
        Self { id, location, claim: Some(claim), attempt }
    }

    /// Why it cannot be ranked on any terms.
    pub fn fault(&self) -> Option<&Exclusion> {
        self.attempt.as_ref().err()
    }
}
