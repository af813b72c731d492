//! The secret at the end of a link: a contest's invitation, or what one player is known by.

use std::fmt;

use repop_core::Digest;
use serde::{Deserialize, Serialize};

/// A secret. Those that Repop makes are 128 random bits, in hex.
#[derive(Clone, Serialize, Deserialize)]
pub struct Token(String);

impl Token {
    /// One that nobody can guess.
    pub fn random() -> Self {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).expect("the system gives random bytes");
        Self(data_encoding::HEXLOWER.encode(&bytes))
    }

    /// What is stored for a player's token, and compared in its place.
    pub fn hash(&self) -> Digest {
        Digest::of(&[self.0.as_bytes()])
    }

    /// The link that carries it to the page at `address`.
    pub fn link(&self, address: &str) -> String {
        format!("{address}#{}", self.0)
    }
}

impl From<&str> for Token {
    fn from(text: &str) -> Self {
        Self(text.to_owned())
    }
}

/// Keeps it out of logs.
impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Token")
    }
}
