//! Verifies a replay by playing it again.

use serde_with::{DeserializeFromStr, SerializeDisplay};
use strum::{Display, EnumString, IntoStaticStr, VariantNames};

use super::{Chain, Replay};
use crate::game::{Outcome, State};
use crate::json::{Object, unknown_name};
use crate::level::Level;
use crate::{Digest, ReadError, ReadErrorKind};

/// What a valid replay proves.
#[derive(Clone, Debug, Eq)]
pub struct Verified {
    pub(super) level: Level,
    pub(super) line: Digest,
    pub(super) state: State,
}

/// Ignores the level: the line hash covers its id, and its title does not affect what is proved.
impl PartialEq for Verified {
    fn eq(&self, other: &Self) -> bool {
        self.line == other.line && self.state == other.state
    }
}

/// Why a valid game's score does not compare with others: in both cases it has paid no penalty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Unranked {
    /// Two players shared the board.
    #[error("it is a two-player game")]
    TwoPlayers,
    /// A move could still be made.
    #[error("the game is unfinished")]
    Unfinished,
}

impl Verified {
    /// The level that was played. Scores compare only between levels with one [`id`](Level::id).
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The score to put in the level's table.
    ///
    /// # Errors
    /// Unless one player played the game to its end.
    pub fn ranked_score(&self) -> Result<i64, Unranked> {
        match *self.state.scores() {
            [_] if self.state.has_moves() => Err(Unranked::Unfinished),
            [score] => Ok(score),
            _ => Err(Unranked::TwoPlayers),
        }
    }

    /// The line hash. It depends on the states alone, so a copied game has the same hash.
    pub fn line(&self) -> Digest {
        self.line
    }

    /// One score for each player.
    pub fn scores(&self) -> &[i64] {
        self.state.scores()
    }

    /// How the game stands.
    pub fn outcome(&self) -> Outcome {
        self.state.outcome()
    }

    /// The state after the last event.
    pub fn state(&self) -> &State {
        &self.state
    }
}

/// The first check that a replay fails.
#[derive(
    Display, EnumString, IntoStaticStr, VariantNames, SerializeDisplay, DeserializeFromStr,
)]
#[strum(serialize_all = "kebab-case")]
#[strum(parse_err_ty = ReadError, parse_err_fn = unknown_name::<Self>)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// The replay does not parse.
    Unreadable,
    /// The replay is not of the expected level.
    WrongLevel,
    /// An event is illegal.
    IllegalMove,
    /// An event's hash is wrong.
    Diverged,
    /// The scores or the outcome are not what the events give.
    WrongResult,
    /// The replay has changed since it was sealed.
    BrokenSeal,
}

/// Why a replay is invalid. Its text is a sentence for people.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Invalid {
    reason: Reason,
    event: Option<usize>,
    read_error: Option<ReadErrorKind>,
    message: String,
}

impl Invalid {
    pub(crate) fn new(reason: Reason, message: impl Into<String>) -> Self {
        Self { reason, event: None, read_error: None, message: message.into() }
    }

    /// A failure at event `number`, counting from 1. `problem` follows "move 3 ".
    #[doc(hidden)]
    pub fn at(reason: Reason, number: usize, problem: impl std::fmt::Display) -> Self {
        Self { event: Some(number), ..Self::new(reason, format!("move {number} {problem}")) }
    }

    /// The check that failed.
    pub fn reason(&self) -> Reason {
        self.reason
    }

    /// The event that failed, counting from 1.
    pub fn event(&self) -> Option<usize> {
        self.event
    }

    /// The kind of the [`ReadError`] that caused this failure, if one did.
    pub fn read_error(&self) -> Option<ReadErrorKind> {
        self.read_error
    }
}

impl From<ReadError> for Invalid {
    fn from(error: ReadError) -> Self {
        Self { read_error: Some(error.kind()), ..Self::new(Reason::Unreadable, error.to_string()) }
    }
}

impl Replay {
    /// Plays every event, and checks each hash, the result and the seal.
    ///
    /// # Errors
    /// The first of those checks that fails.
    pub fn verify(&self) -> Result<Verified, Invalid> {
        let document = &self.document;
        let (mut state, mut chain) = (self.start(), Chain::start(&self.level));
        for (Object(entry), number) in document.events.0.iter().zip(1..) {
            let event = entry.event;
            state.advance(event).map_err(|why| {
                Invalid::at(Reason::IllegalMove, number, format!("({event}) is illegal: {why}"))
            })?;
            chain.extend(&state);
            if chain.0.prefix() != entry.hash {
                let problem = format!("({event}) does not give the position that was recorded");
                return Err(Invalid::at(Reason::Diverged, number, problem));
            }
        }
        let claimed: Vec<i64> = document.scores.iter().take(3).map(|score| score.0).collect();
        if claimed != state.scores() || document.outcome != state.outcome() {
            let claim = result(&claimed, document.outcome);
            let truth = result(state.scores(), state.outcome());
            let message = format!("it claims {claim}, but its moves give {truth}");
            return Err(Invalid::new(Reason::WrongResult, message));
        }
        if document.seal != document.true_seal() {
            let message = "it has been changed since it was sealed";
            return Err(Invalid::new(Reason::BrokenSeal, message));
        }
        Ok(Verified { level: self.level.clone(), line: chain.0, state })
    }

    /// [`verify`](Self::verify), for a replay that must be of the level with this id.
    ///
    /// # Errors
    /// If it is of another level, or is invalid.
    pub fn verify_on(&self, level: Digest) -> Result<Verified, Invalid> {
        self.verify_among(&[level])
    }

    /// As [`verify_on`](Self::verify_on), for any of `levels`. With none, any level will do.
    #[doc(hidden)]
    pub fn verify_among(&self, levels: &[Digest]) -> Result<Verified, Invalid> {
        let played = self.level.id();
        if levels.is_empty() || levels.contains(&played) {
            return self.verify();
        }
        let expected = match levels {
            [level] => level.prefix().to_string(),
            _ => "a level of the pack".to_owned(),
        };
        let message = format!("it is of level {}, not {expected}", played.prefix());
        Err(Invalid::new(Reason::WrongLevel, message))
    }
}

fn result(scores: &[i64], outcome: Outcome) -> String {
    // As the file spells them, so that a search of it finds them.
    let scores: Vec<String> = scores.iter().map(i64::to_string).collect();
    format!("a score of {} ({})", scores.join(" to "), outcome.ending())
}
