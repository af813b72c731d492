//! SHA-256 digests, which name levels and lines and seal replays.

use std::fmt;
use std::str::FromStr;

use serde_with::{DeserializeFromStr, SerializeDisplay};
use sha2::{Digest as _, Sha256};

/// A SHA-256 digest. Its text is 64 hex digits in lower case.
#[derive(
    Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, SerializeDisplay, DeserializeFromStr,
)]
pub struct Digest([u8; 32]);

impl Digest {
    /// The digest of `parts`, one after another.
    #[doc(hidden)]
    pub fn of(parts: &[&[u8]]) -> Self {
        let mut hasher = Sha256::new();
        for part in parts {
            hasher.update(part);
        }
        Self(hasher.finalize().into())
    }

    /// The digest's 32 bytes.
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.0
    }

    /// The first 8 hex digits.
    #[doc(hidden)]
    pub fn prefix(&self) -> Prefix {
        Prefix([self.0[0], self.0[1], self.0[2], self.0[3]])
    }
}

/// The first four bytes of a digest: enough to show, and to find where a replay diverges.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, SerializeDisplay, DeserializeFromStr,
)]
pub struct Prefix([u8; 4]);

impl Prefix {
    #[inline]
    pub(crate) fn spell(self, digits: &mut [u8; 8]) -> &str {
        to_hex(&self.0, digits)
    }
}

/// Text that is not a digest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {0} hex digits in lower case")]
pub struct ParseDigestError(usize);

fn from_hex<const N: usize>(text: &str) -> Result<[u8; N], ParseDigestError> {
    let mut bytes = [0; N];
    let read = text.len() == 2 * N && base16ct::lower::decode(text, &mut bytes).is_ok();
    read.then_some(bytes).ok_or(ParseDigestError(2 * N))
}

/// `digits` must be twice as long as `bytes`.
#[inline]
fn to_hex<'a>(bytes: &[u8], digits: &'a mut [u8]) -> &'a str {
    base16ct::lower::encode_str(bytes, digits).expect("there are two digits for each byte")
}

impl FromStr for Digest {
    type Err = ParseDigestError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        from_hex(text).map(Self)
    }
}

impl FromStr for Prefix {
    type Err = ParseDigestError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        from_hex(text).map(Self)
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(to_hex(&self.0, &mut [0; 64]))
    }
}

impl fmt::Display for Prefix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.spell(&mut [0; 8]))
    }
}

impl fmt::Debug for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
