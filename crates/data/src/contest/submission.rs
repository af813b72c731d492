//! One thing that was sent to a kept contest. A game is held as its share code, with no score.

use std::sync::{Arc, OnceLock};

use jiff::Timestamp;
use rayon::prelude::*;
use repop_core::replay::{Invalid, Replay, Verified};
use repop_core::share::{self, Played};
use repop_core::{Digest, Item, ReadError, text};
use serde::{Deserialize, Deserializer, Serialize};

use super::gather::Gathered;
use super::{Entry, Exclusion, Progress};
use crate::inputs::Location;

/// Entries are verified this many at a time, between reports of progress.
const BATCH: usize = 512;

/// A game, or anything else that was sent to a contest, as the journal stores it.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Submission {
    /// The id of the submission's [`Entry`].
    pub id: Digest,
    /// Where the submission was found.
    pub location: Location,
    /// When the organiser added it, or the server got it.
    #[serde(deserialize_with = "any_time")]
    pub added: Timestamp,
    /// The player whose token it came with. It counts under that name, whatever the replay says.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sender: Option<String>,
    sent: Sent,
    #[serde(skip)]
    entry: OnceLock<Entry>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Sent {
    /// The share code of anything that could be read.
    Code(String),
    /// A game as the first version of contests stored it. It is read as its code alone.
    Game {
        code: String,
        #[serde(rename = "hashes", skip_serializing, deserialize_with = "discard")]
        _hashes: (),
    },
    /// Why it could not be read.
    Unreadable(String),
}

/// Reads a value and drops it. Skipping it would count as a key from a newer Repop.
fn discard<'de, D: Deserializer<'de>>(from: D) -> Result<(), D::Error> {
    serde_json::Value::deserialize(from).map(drop)
}

/// The first version of contests stored whole seconds, which are too coarse for a deadline.
fn any_time<'de, D: Deserializer<'de>>(from: D) -> Result<Timestamp, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Time {
        Seconds(#[serde(with = "jiff::fmt::serde::timestamp::second::required")] Timestamp),
        Text(Timestamp),
    }
    Time::deserialize(from).map(|(Time::Seconds(time) | Time::Text(time))| time)
}

/// The valid game in one replay file or one share code. It is played only if its level `is_offered`.
fn game_in(
    body: &[u8],
    is_offered: impl Fn(Digest) -> bool,
) -> Result<(Replay, Verified), Exclusion> {
    let unreadable = |cause: ReadError| Exclusion::Invalid(Invalid::from(cause));
    let refuse = |cause| Err(unreadable(ReadError::new(cause)));
    let text = text::decode(body).map_err(|cause| unreadable(cause.into()))?;
    let item = match Item::parse(&text) {
        Some(item) => item,
        None => {
            match <[_; 1]>::try_from(share::unpack(share::spot(&text).take(2)).map_err(unreadable)?)
            {
                Err(codes) if codes.is_empty() => {
                    return refuse("it is not a share code or a replay file");
                }
                Err(_) => return refuse("it has several share codes: send one at a time"),
                Ok([code]) => match code.played() {
                    Some(game) if !is_offered(game.level().id()) => {
                        return Err(Exclusion::OtherLevel);
                    }
                    Some(game) => return game.clone().verified().map_err(unreadable),
                    None => code.item(),
                },
            }
        }
    };
    match item.map_err(unreadable)? {
        Item::Replay(replay) if !is_offered(replay.level().id()) => Err(Exclusion::OtherLevel),
        Item::Replay(replay) => {
            replay.verify().map(|verified| (replay, verified)).map_err(Exclusion::Invalid)
        }
        Item::Study(_) => Err(Exclusion::Study),
        other => Err(Exclusion::Levels(other.noun())),
    }
}

impl Submission {
    /// Verifies what the organiser `added` at that time.
    pub fn new(Gathered { location, reading, code }: Gathered, added: Timestamp) -> Arc<Self> {
        let entry = Entry::judge(location.clone(), &reading);
        let sent = match reading {
            Ok(item) => Sent::Code(code.unwrap_or_else(|| item.share_code())),
            Err(invalid) => Sent::Unreadable(invalid.to_string()),
        };
        Self { id: entry.id, location, added, sender: None, sent, entry: OnceLock::new() }
            .with(entry)
    }

    /// Verifies the `body` that `player` sent to the server. It must be a valid game, of a level
    /// that `is_offered`.
    pub fn posted(
        body: &[u8],
        player: String,
        added: Timestamp,
        is_offered: impl Fn(Digest) -> bool,
    ) -> Result<Arc<Self>, Exclusion> {
        let (replay, verified) = game_in(body, is_offered)?;
        // One game under two tokens is two entries.
        let id = Digest::of(&[replay.seal().as_bytes(), player.as_bytes()]);
        let (location, sent) = (Location::of("the server"), Sent::Code(Played::of(&replay).code()));
        let entry = Entry::of_replay(location.clone(), &replay, Ok(verified));
        Ok(Self { id, location, added, sender: Some(player), sent, entry: OnceLock::new() }
            .with(entry))
    }

    fn with(self, entry: Entry) -> Arc<Self> {
        self.entry.get_or_init(|| self.own(entry));
        self.into()
    }

    /// `entry` with what only the journal knows of it.
    fn own(&self, mut entry: Entry) -> Entry {
        if let Some((claim, sender)) = entry.claim.as_mut().zip(self.sender.as_ref()) {
            claim.player.clone_from(sender);
        }
        // A strike names the id that was stored, whatever a later release would work out.
        Entry { id: self.id, added: Some(self.added), ..entry }
    }

    /// Plays those that have not been played yet, on every core. `None` if `progress` cancels that
    /// by returning `false`.
    pub fn verify_all(all: &[Arc<Self>], progress: impl Fn(Progress) -> bool) -> Option<()> {
        let waiting = Vec::from_iter(all.iter().filter(|each| each.entry.get().is_none()));
        for (batch, done) in waiting.chunks(BATCH).zip((0..).step_by(BATCH)) {
            progress(Progress { done, total: waiting.len() }).then_some(())?;
            batch.par_iter().for_each(|submission| _ = submission.entry());
        }
        Some(())
    }

    /// The code of what was sent, if that could be read.
    pub fn code(&self) -> Option<&str> {
        match &self.sent {
            Sent::Game { code, .. } | Sent::Code(code) => Some(code),
            Sent::Unreadable(_) => None,
        }
    }

    /// What was sent, read again.
    pub fn read(&self) -> repop_formats::Reading {
        match &self.sent {
            Sent::Game { code, .. } | Sent::Code(code) => Ok(share::decode(code)?),
            Sent::Unreadable(cause) => Err(ReadError::new(cause).into()),
        }
    }

    /// The verified entry. The first call after opening does the verifying.
    pub fn entry(&self) -> &Entry {
        self.entry.get_or_init(|| {
            let location = self.location.clone();
            self.own(match self.code().and_then(|code| share::decode_valid(code, self.id)) {
                Some((replay, verified)) => Entry::of_replay(location, &replay, Ok(verified)),
                None => Entry::judge(location, &self.read()),
            })
        })
    }
}
