//! One thing that was sent to a kept contest. A game is held as its share code, with no score.

use std::sync::{Arc, OnceLock};

use jiff::Timestamp;
use repop_core::{Digest, ReadError, share};
use serde::{Deserialize, Deserializer, Serialize};

use super::Entry;
use crate::inputs::Location;

/// A game, or anything else that was sent to a contest, as the journal stores it.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Submission {
    /// The id of the submission's [`Entry`].
    pub id: Digest,
    /// Where the submission was found.
    pub location: Location,
    /// When the organiser added it, stored to the second.
    #[serde(with = "jiff::fmt::serde::timestamp::second::required")]
    pub added: Timestamp,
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

impl Submission {
    /// Verifies what was `read` at `location`.
    pub fn new(location: Location, read: &repop_formats::Reading, added: Timestamp) -> Arc<Self> {
        let entry = Entry::judge(location.clone(), read);
        let sent = match read {
            Ok(item) => Sent::Code(item.share_code()),
            Err(invalid) => Sent::Unreadable(invalid.to_string()),
        };
        Arc::new(Self { id: entry.id, location, added, sent, entry: entry.into() })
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
            let entry = match self.code().and_then(|code| share::decode_valid(code, self.id)) {
                Some((replay, verified)) => Entry::of_replay(location, &replay, Ok(verified)),
                None => Entry::judge(location, &self.read()),
            };
            // A strike names the id that was stored, whatever a later release would work out.
            Entry { id: self.id, ..entry }
        })
    }
}
