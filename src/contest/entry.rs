//! What verifying one thing that was sent in showed. It keeps the result, and not the moves.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::formats::share::GameResult;
use crate::formats::{self, Item};
use crate::hash::Prefix;
use crate::inputs::Location;
use crate::level::Level;
use crate::replay::{self, Invalid, Replay, Unranked, Verified};
use crate::{Digest, json};

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    /// Entries with one id are one entry. It is the seal of a valid replay. A forgery can carry any
    /// seal, so it and all else go by their content, and never take a true entry's place.
    pub id: Digest,
    pub location: Location,
    /// `None` if it is no replay.
    pub claim: Option<Claim>,
    pub(super) attempt: Result<Attempt, Exclusion>,
}

/// What a replay says of itself.
#[derive(Clone, Debug)]
pub(crate) struct Claim {
    pub level: Digest,
    pub title: String,
    pub player: String,
    pub score: i64,
}

impl Claim {
    fn new(level: &Level, players: &[String], score: i64) -> Self {
        Self {
            level: level.id(),
            title: level.title().to_owned(),
            player: players.join(" v "),
            score,
        }
    }
}

/// A verified game that can be ranked.
#[derive(Clone, Debug)]
pub(super) struct Attempt {
    pub score: i64,
    pub hashes: Hashes,
    pub assisted: bool,
}

/// What tells a game's positions from those of other games.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Hashes {
    pub line: Digest,
    /// One for each move.
    pub positions: Arc<[Prefix]>,
}

/// Why an entry is not ranked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Exclusion {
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
    pub fn judge(location: Location, read: &formats::Entry) -> Self {
        let (content, why) = match read {
            Ok(Item::Replay(replay)) => return Self::of_replay(location, replay, replay.verify()),
            Ok(item @ Item::Study(_)) => (item.to_json(), Exclusion::Study),
            Ok(item @ (Item::Level(_) | Item::Pack(_))) => {
                (item.to_json(), Exclusion::Levels(item.noun()))
            }
            Err(invalid) => {
                (format!("{}\n{invalid}", location.file), Exclusion::Invalid(invalid.clone()))
            }
        };
        Self { id: Digest::of(&[content.as_bytes()]), location, claim: None, attempt: Err(why) }
    }

    fn of_replay(location: Location, replay: &Replay, verdict: Result<Verified, Invalid>) -> Self {
        let id = match verdict {
            Ok(_) => replay.seal(),
            Err(_) => Digest::of(&[&json::canonical(replay.document())]),
        };
        let attempt = verdict.map_err(Exclusion::Invalid).and_then(|verified| {
            Ok(Attempt {
                score: verified.ranked_score().map_err(Exclusion::Unranked)?,
                hashes: Hashes { line: verified.line(), positions: replay.hashes().collect() },
                assisted: replay.assists().is_some_and(|assists| assists.is_assisted()),
            })
        });
        let claim = Claim::new(replay.level(), replay.players(), replay.claimed_score());
        Self { id, location, claim: Some(claim), attempt }
    }

    /// A game that was verified before, when it had this `seal` and these `hashes`, and has been played again.
    pub(super) fn replayed(
        seal: Digest,
        location: Location,
        game: GameResult,
        hashes: Hashes,
    ) -> Self {
        let claim = Claim::new(&game.level, &game.players, game.end.score());
        let assisted = game.assists.is_assisted();
        let attempt =
            replay::ranked_score(&game.end).map(|score| Attempt { score, hashes, assisted });
        Self {
            id: seal,
            location,
            claim: Some(claim),
            attempt: attempt.map_err(Exclusion::Unranked),
        }
    }

    /// Why it cannot be ranked on any terms.
    pub fn fault(&self) -> Option<&Exclusion> {
        self.attempt.as_ref().err()
    }
}
