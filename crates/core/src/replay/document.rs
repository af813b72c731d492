//! A replay as its file spells it. Fields are in alphabetical order, for [`canonical`](crate::json::canonical).

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_with::{DeserializeFromStr, SerializeDisplay};
use strum::{Display, EnumString, VariantNames};

use crate::event::Event;
use crate::game::Outcome;
use crate::hash::Prefix;
use crate::json::{CanonicalObject, Integer, List, Object, Schema, present, unknown_name};
use crate::level::{LEVEL_VERSION, LevelDocument, MAX_EVENTS};
use crate::{Digest, ReadError};

/// The `format` of a replay's file.
pub const REPLAY_FORMAT: &str = "repop-replay";

pub(super) const SCHEMA: Schema =
    Schema { name: REPLAY_FORMAT, version: 1, level_version: LEVEL_VERSION };

/// The time before a move: up to a day.
pub(crate) type Milliseconds = Integer<0, 86_400_000>;

#[derive(Display, EnumString, VariantNames, SerializeDisplay, DeserializeFromStr)]
#[strum(parse_err_ty = ReadError, parse_err_fn = unknown_name::<Self>)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    #[strum(serialize = "repop-replay")]
    Replay,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReplayDocument {
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub(super) assists: Option<Object<Assists>>,
    pub(super) events: List<Object<EventDocument>, MAX_EVENTS>,
    pub(super) format: Format,
    pub(crate) level: Object<LevelDocument>,
    pub(super) outcome: Outcome,
    pub(super) players: List<String, 2>,
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub(super) recorded: Option<Recorded>,
    pub(super) scores: Vec<Integer>,
    pub(super) seal: Digest,
    pub(super) version: Integer<1, { SCHEMA.version }>,
}

impl ReplayDocument {
    /// The seal that the rest of the document should have.
    pub(crate) fn true_seal(&self) -> Digest {
        let Self {
            assists,
            events,
            format,
            level,
            outcome,
            players,
            recorded,
            scores,
            seal: _,
            version,
        } = self;
        let mut object = CanonicalObject::new();
        object.optional("assists", assists);
        object.list("events", &events.0, |Object(event), json| event.write_canonical(json));
        object.field("format", format);
        object.field("level", level);
        object.field("outcome", outcome);
        object.field("players", players);
        object.optional("recorded", recorded);
        object.field("scores", scores);
        object.field("version", version);
        Digest::of(&[&object.finish()])
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct EventDocument {
    pub hash: Prefix,
    #[serde(rename = "move")]
    pub event: Event,
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    pub ms: Option<Milliseconds>,
}

impl EventDocument {
    /// Events are nearly all of a replay, and need no escaping, so they skip serde for speed.
    fn write_canonical(&self, json: &mut Vec<u8>) {
        json.extend(br#"{"hash":""#);
        json.extend(self.hash.spell(&mut [0; 8]).as_bytes());
        json.extend(br#"","move":""#);
        self.event.spell(json);
        json.push(b'"');
        if let Some(Integer(ms)) = self.ms {
            json.extend(br#","ms":"#);
            json.extend(itoa::Buffer::new().format(ms as u32).as_bytes());
        }
        json.push(b'}');
    }
}

/// The help that a player had, as the recording program declares it. Nothing can prove it complete.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Assists {
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    hints: Option<Integer<0>>,
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    solver: Option<bool>,
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    undos: Option<Integer<0>>,
}

impl Assists {
    /// Declares the undos in the whole game, the hints on this line, and whether a solver moved on it.
    pub fn new(undos: u64, hints: u64, solver: bool) -> Self {
        let count = |count: u64| (count > 0).then(|| Integer::clamped(count));
        Self { hints: count(hints), solver: solver.then_some(true), undos: count(undos) }
    }

    /// The undos in the whole game.
    pub fn undos(self) -> u64 {
        self.undos.map_or(0, |count| count.0 as u64)
    }

    /// The positions on this line where a hint was shown.
    pub fn hints(self) -> u64 {
        self.hints.map_or(0, |count| count.0 as u64)
    }

    /// Whether any move on this line came from the solver, a review or a level's solution.
    pub fn solver(self) -> bool {
        self.solver == Some(true)
    }

    /// Whether hints or the solver were used. Undo is part of the game, and does not count.
    pub fn is_assisted(self) -> bool {
        self.hints() > 0 || self.solver()
    }
}

/// A time in UTC, in the one form that a replay allows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, DeserializeFromStr)]
#[serde(transparent)]
pub(crate) struct Recorded(String);

impl Recorded {
    pub fn at(time: jiff::Timestamp) -> Self {
        Self(format!("{time:.0}"))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Recorded {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let shape = text.bytes().map(|byte| if byte.is_ascii_digit() { b'0' } else { byte });
        if shape.eq(*b"0000-00-00T00:00:00Z")
            && text.trim_end_matches('Z').parse::<jiff::civil::DateTime>().is_ok()
        {
            Ok(Self(text.to_owned()))
        } else {
            Err(ReadError::new("expected a time in the form 2026-12-25T10:00:00Z"))
        }
    }
}
