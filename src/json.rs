//! Strict JSON in, and canonical or readable JSON out.

mod layout;
mod strict;
mod survey;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub(crate) use layout::{line, readable};
pub(crate) use strict::{Integer, List, Object, as_text, from_text, named, present};
pub(crate) use survey::{Survey, format_of};

use crate::text::{self, TextError};

/// The version of the level, pack and replay formats.
pub(crate) const VERSION: i64 = 1;

/// The `version` of a file that this program reads.
pub(crate) type Version = Integer<1, VERSION>;

/// Why a level, a pack or a replay was refused. Its text names the key and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ReadError(String);

impl ReadError {
    pub(crate) fn new(cause: impl std::fmt::Display) -> Self {
        // A message can quote a key or a value, and those can be megabytes long.
        Self(text::printable(&text::shorten(&cause.to_string(), 400)))
    }

    /// Says where the cause lies, such as "level 3".
    pub(crate) fn within(self, place: impl std::fmt::Display) -> Self {
        Self(format!("{place}: {self}"))
    }
}

impl From<TextError> for ReadError {
    fn from(error: TextError) -> Self {
        Self::new(error)
    }
}

/// Reads a JSON object that should be a file of `format`.
pub(crate) fn read<T: DeserializeOwned>(text: &str, format: &str) -> Result<T, ReadError> {
    match serde_json::from_str(text) {
        Ok(Object(document)) => Ok(document),
        Err(_) => Err(diagnose::<T>(text, format)),
    }
}

/// Reads a refused file again, slowly, for the most useful thing to say about it.
fn diagnose<T: DeserializeOwned>(text: &str, format: &str) -> ReadError {
    let survey = match Survey::of(text) {
        Ok(survey) => survey,
        Err(error) => return error,
    };
    if let Some(other) = survey.format.filter(|found| found != format) {
        return ReadError::new(format!(
            "its format is \"{}\", not \"{format}\"",
            text::excerpt(&other)
        ));
    }
    if survey.newest_version > VERSION {
        let version = survey.newest_version;
        return ReadError::new(format!(
            "it is version {version}, and this Repop reads up to version {VERSION}: it needs a newer Repop"
        ));
    }
    match serde_path_to_error::deserialize::<_, Object<T>>(&mut serde_json::Deserializer::from_str(
        text,
    )) {
        Err(error) => ReadError::new(error),
        Ok(_) => ReadError::new("it is not valid JSON"),
    }
}

/// The canonical JSON of RFC 8785, for a type that declares its fields in alphabetical order.
///
/// With sorted ASCII keys and only integers, compact JSON is already canonical, and is many times
/// faster to write than through a sorter. A property test compares it with an RFC 8785 library.
pub(crate) fn canonical(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(4096);
    serde_json::to_writer(&mut bytes, value).expect("documents have only string keys");
    bytes
}
