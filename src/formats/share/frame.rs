//! What follows a code's mark: its kind, its length, deflated JSON and a checksum, in base32.

use std::io::{Read, Write};

use data_encoding::BASE32_NOPAD;
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;

use crate::ReadError;

/// The kind and the length. Five bytes are eight whole characters, so they can be read first.
const HEADER: usize = 5;
const CHECKSUM: usize = 4;

/// What the JSON in a frame is.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Level = 1,
    Pack = 2,
    /// A replay in full.
    Replay = 3,
    /// A valid replay, less all that playing it gives again.
    Played = 4,
}

/// A frame without its checksum.
pub(super) struct Frame {
    kind: u8,
    deflated: Vec<u8>,
}

/// White space, and the unseen characters that mail and chat programs put into a long word to wrap it.
pub(super) fn is_gap(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{ad}' | '\u{200b}')
}

impl Frame {
    pub fn pack(kind: u8, json: &[u8]) -> Self {
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::best());
        let deflated = encoder.write_all(json).and_then(|()| encoder.finish());
        Self { kind, deflated: deflated.expect("a vector takes any bytes") }
    }

    pub fn spell(&self) -> String {
        let mut bytes = vec![self.kind];
        bytes.extend((self.deflated.len() as u32).to_be_bytes());
        bytes.extend(&self.deflated);
        bytes.extend(crc32fast::hash(&bytes).to_be_bytes());
        BASE32_NOPAD.encode(&bytes).to_ascii_lowercase()
    }

    /// Reads the frame at the start of `text`, and ignores whatever follows it.
    pub fn parse(text: &str) -> Result<Self, ReadError> {
        let header = decode(text, HEADER)?;
        let length = u32::from_be_bytes([header[1], header[2], header[3], header[4]]) as usize;
        // No text is long enough for more, and the sum below cannot overflow.
        let bytes = decode(text, HEADER + length.min(text.len()) + CHECKSUM)?;
        let (covered, checksum) = bytes.split_at(bytes.len() - CHECKSUM);
        if crc32fast::hash(covered).to_be_bytes() != checksum {
            return Err(damaged());
        }
        Ok(Self { kind: header[0], deflated: covered[HEADER..].to_vec() })
    }

    /// Appends at most `limit` bytes of its JSON to `json`, and says what that is.
    pub fn inflate(&self, limit: usize, json: &mut Vec<u8>) -> Result<Kind, ReadError> {
        let kinds = [Kind::Level, Kind::Pack, Kind::Replay, Kind::Played];
        let kind = kinds.into_iter().find(|&kind| kind as u8 == self.kind);
        let kind =
            kind.ok_or_else(|| ReadError::new("it is of a kind that needs a newer Repop"))?;
        DeflateDecoder::new(&self.deflated[..])
            .take(limit as u64)
            .read_to_end(json)
            .map_err(|_| damaged())?;
        Ok(kind)
    }
}

/// The first `count` bytes that `text` spells.
fn decode(text: &str, count: usize) -> Result<Vec<u8>, ReadError> {
    let wanted = BASE32_NOPAD.encode_len(count);
    let letters: Vec<u8> = text
        .chars()
        .filter(|&character| !is_gap(character))
        .map_while(|character| {
            character.is_ascii_alphanumeric().then(|| character.to_ascii_uppercase() as u8)
        })
        .take(wanted)
        .collect();
    if letters.len() < wanted {
        return Err(damaged());
    }
    BASE32_NOPAD.decode(&letters).map_err(|_| damaged())
}

/// The two cannot be told apart: a cut-off code runs on into the words after it.
fn damaged() -> ReadError {
    ReadError::new("it is cut off or mistyped; copy the whole code again")
}
