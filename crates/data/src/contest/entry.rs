//! The result of verifying one submission. It does not keep the moves.

use std::sync::Arc;

use repop_core::hash::Prefix;
use repop_core::replay::{Invalid, Replay, Unranked, Verified};
use repop_core::{Digest, Item, json};

use crate::inputs::Location;

/// One submission, verified: its result, or why it cannot be ranked.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Identifies duplicates. A valid replay's id is its seal. A forgery can carry any seal, so
    /// anything else is identified by its content, and never displaces a true entry.
    pub(crate) id: Digest,
    /// Where the entry was found.
    pub location: Location,
    /// `None` if the entry is not a replay.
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
    pub score: i64,
    /// The hash of the whole line, which a copy of the game shares.
    pub line: Digest,
    /// The hash of the position after each move.
    pub positions: Arc<[Prefix]>,
    pub assisted: bool,
    pub counts_moves: bool,
}

/// Why an entry is not ranked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Exclusion {
    /// The entry is unreadable, or fails verification.
    #[error(transparent)]
    Invalid(Invalid),
    /// The replay is valid, but is not a finished one-player game.
    #[error(transparent)]
    Unranked(Unranked),
    /// A level or a pack, by its noun. It is harmless: a chat holds the code that was handed out.
    #[error("it is a {0}, not a game")]
    Levels(&'static str),
    /// The entry is a study.
    #[error("it is a study, and studies are never ranked")]
    Study,
    /// The game's level is not among the contest's.
    #[error("it is of a level that is not in the contest")]
    OtherLevel,
    /// The organiser struck the entry out, for this reason, which may be empty.
    #[error("it is struck out{}{}", if .0.is_empty() { "" } else { ": " }, .0)]
    Struck(String),
    /// The game declares help, and the filter admits only unassisted games.
    #[error("it declares hints or the solver")]
    Assisted,
    /// The filter keeps only each player's best, and this entry is not it.
    #[error("this player has an entry that is at least as good")]
    Bettered,
}

impl Entry {
    /// Verifies what was `read` at `location`.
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
                counts_moves: replay.level().counts_moves(),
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

    /// Why the entry cannot be ranked, whatever the contest's terms.
    pub fn fault(&self) -> Option<&Exclusion> {
        self.attempt.as_ref().err()
    }
}
