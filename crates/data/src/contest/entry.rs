//! The result of verifying one submission. It does not keep the moves.

use std::cmp::Reverse;
use std::sync::Arc;

use jiff::Timestamp;
use repop_core::hash::Prefix;
use repop_core::replay::{Invalid, Reason, Replay, Unranked, Verified};
use repop_core::{Digest, Item, json};

use super::copies;
use super::gather::Gathered;
use crate::inputs::Location;

/// One submission, verified: its result, or why it cannot be ranked.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Identifies duplicates. A valid replay's id is its seal. A forgery can carry any seal, so
    /// anything else is identified by its content, and never displaces a true entry.
    pub id: Digest,
    /// Where the entry was found.
    pub location: Location,
    /// When a kept contest got it.
    pub(super) added: Option<Timestamp>,
    /// `None` if the entry is not a replay.
    pub claim: Option<Claim>,
    pub(super) attempt: Result<Attempt, Exclusion>,
}

/// What a replay says of itself.
#[derive(Clone, Debug)]
pub struct Claim {
    /// The id of its level.
    pub level: Digest,
    pub(crate) title: String,
    pub player: String,
    /// The score that it claims.
    pub score: i64,
}

/// A verified game that can be ranked.
#[derive(Clone, Debug)]
pub(super) struct Attempt {
    pub score: i64,
    /// The hash of the whole line, which a copy of the game shares.
    pub line: Digest,
    /// The number of moves.
    pub events: usize,
    /// What [`copies::positions`] gives.
    pub positions: Arc<[Prefix]>,
    pub assisted: bool,
    pub counts_moves: bool,
}

impl Attempt {
    /// Less is better: the best score comes first, and then the fewest moves.
    pub fn merit(&self) -> (Reverse<i64>, usize) {
        (Reverse(self.score), self.events)
    }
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
    /// The game's level is in a round that has not opened.
    #[error("its round has not opened")]
    Early,
    /// The entry came after its round closed, and the organiser has not admitted it.
    #[error("it came after the deadline")]
    Late,
    /// The game declares help, which its round or the filter does not allow.
    #[error("it declares hints or the solver")]
    Assisted,
    /// The filter keeps only each player's best, and this entry is not it.
    #[error("this player has an entry that is at least as good")]
    Bettered,
}

impl Exclusion {
    /// One word for programs. Where `verify` has a reason, it is that.
    pub fn reason(&self) -> &'static str {
        match self {
            Self::Invalid(invalid) => invalid.reason().into(),
            Self::OtherLevel => Reason::WrongLevel.into(),
            Self::Levels(_) | Self::Study => Reason::Unreadable.into(),
            Self::Unranked(Unranked::TwoPlayers) => "two-players",
            Self::Unranked(_) => "unfinished",
            Self::Struck(_) => "struck-out",
            Self::Early => "early",
            Self::Late => "late",
            Self::Assisted => "assisted",
            Self::Bettered => "bettered",
        }
    }
}

impl Entry {
    /// Verifies what was gathered from a file or a chat.
    pub fn of(gathered: Gathered) -> Self {
        Self::judge(gathered.location, &gathered.reading)
    }

    /// Verifies what was `read` at `location`.
    pub(super) fn judge(location: Location, read: &repop_formats::Reading) -> Self {
        let (content, why) = match read {
            Ok(Item::Replay(replay)) => return Self::of_replay(location, replay, replay.verify()),
            Ok(item @ Item::Study(_)) => (item.to_json(), Exclusion::Study),
            Ok(item) => (item.to_json(), Exclusion::Levels(item.noun())),
            Err(invalid) => {
                (format!("{}\n{invalid}", location.file), Exclusion::Invalid(invalid.clone()))
            }
        };
        let id = Digest::of(&[content.as_bytes()]);
        Self { id, location, added: None, claim: None, attempt: Err(why) }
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
                events: replay.events().len(),
                positions: copies::positions(replay),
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
        Self { id, location, added: None, claim: Some(claim), attempt }
    }

    /// Whose it says that it is, as in "Ada, 1,204 on Bowl".
    pub fn summary(&self) -> Option<String> {
        let claim = self.claim.as_ref()?;
        super::ranking::summary(&claim.player, claim.score, &claim.title)
    }

    /// Why the entry cannot be ranked, whatever the contest's terms.
    pub fn fault(&self) -> Option<&Exclusion> {
        self.attempt.as_ref().err()
    }
}
