//! One thing that was sent to a kept contest. A game is held as its share code, with no score.

use std::sync::{Arc, OnceLock};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::Entry;
use super::entry::Hashes;
use crate::formats::{self, share};
use crate::inputs::Location;
use crate::{Digest, ReadError};

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Submission {
    /// That of its [`Entry`].
    pub id: Digest,
    pub location: Location,
    #[serde(with = "seconds")]
    pub added: Timestamp,
    sent: Sent,
    #[serde(skip)]
    entry: OnceLock<Entry>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Sent {
    /// A game that can be ranked. Its hashes are kept since they take longer than playing it does.
    Game { code: String, hashes: Hashes },
    /// Anything else that could be read.
    Code(String),
    /// Why it could not be read.
    Unreadable(String),
}

impl Submission {
    /// Verifies what was `read` at `location`.
    pub fn new(location: Location, read: &formats::Entry, added: Timestamp) -> Arc<Self> {
        let entry = Entry::judge(location.clone(), read);
        let sent = match (read.as_ref().map(share::encode), &entry.attempt) {
            (Ok(code), Ok(attempt)) => Sent::Game { code, hashes: attempt.hashes.clone() },
            (Ok(code), Err(_)) => Sent::Code(code),
            (Err(invalid), _) => Sent::Unreadable(invalid.to_string()),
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
    pub fn read(&self) -> formats::Entry {
        match &self.sent {
            Sent::Game { code, .. } | Sent::Code(code) => Ok(share::decode(code)?),
            Sent::Unreadable(cause) => Err(ReadError::new(cause).into()),
        }
    }

    /// What verifying it shows. The first call after opening does the work.
    pub fn entry(&self) -> &Entry {
        self.entry.get_or_init(|| {
            if let Sent::Game { code, hashes } = &self.sent
                && let Some(game) = share::play(code)
            {
                return Entry::replayed(self.id, self.location.clone(), game, hashes.clone());
            }
            // A strike names the id that was stored, whatever a later release would work out.
            Entry { id: self.id, ..Entry::judge(self.location.clone(), &self.read()) }
        })
    }
}

/// A time is stored as the seconds since 1970.
mod seconds {
    use jiff::Timestamp;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(time: &Timestamp, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_i64(time.as_second())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Timestamp, D::Error> {
        Timestamp::from_second(i64::deserialize(from)?).map_err(serde::de::Error::custom)
    }
}
