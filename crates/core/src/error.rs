//! The error of every reader.

use std::fmt::Display;

use crate::text::{self, TextError};

/// Why a level, a pack or a replay was refused. Its text names the key and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ReadError {
    kind: ReadErrorKind,
    message: String,
}

/// The sorts of [`ReadError`] that a program may want to answer differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The input breaks a rule or a limit of its format.
    Malformed,
    /// The input is not text in UTF-8, or in UTF-16 with a byte-order mark.
    NotText,
    /// The input is over 16 MiB, or its share codes together unpack or play past their limits.
    TooLarge,
    /// The input says that a later release wrote it, and may be perfectly sound.
    NeedsNewer,
}

impl ReadError {
    /// An error of the kind [`Malformed`](ReadErrorKind::Malformed).
    #[doc(hidden)]
    pub fn new(cause: impl Display) -> Self {
        Self::of_kind(ReadErrorKind::Malformed, cause)
    }

    #[doc(hidden)]
    pub fn of_kind(kind: ReadErrorKind, cause: impl Display) -> Self {
        // A message can quote a key or a value, and those can be megabytes long.
        Self { kind, message: text::printable(&text::shorten(&cause.to_string(), 400)) }
    }

    /// The kind of error.
    pub fn kind(&self) -> ReadErrorKind {
        self.kind
    }

    /// Prefixes the message with where the cause lies, such as "level 3".
    #[doc(hidden)]
    pub fn within(self, place: impl Display) -> Self {
        Self { message: format!("{place}: {self}"), ..self }
    }
}

impl From<TextError> for ReadError {
    fn from(error: TextError) -> Self {
        let kind = match error {
            TextError::TooLarge => ReadErrorKind::TooLarge,
            TextError::NotText => ReadErrorKind::NotText,
        };
        Self::of_kind(kind, error)
    }
}
