//! What follows a code's mark: its kind, its length, deflated JSON and a checksum, in base32.

use std::io::{Read, Write};

use data_encoding::BASE32_NOPAD;
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;

use super::letters::Letters;
use crate::{ReadError, ReadErrorKind};

/// The bytes of the kind and length. Five bytes are eight whole characters, so they decode alone.
const HEADER: usize = 5;
const CHECKSUM: usize = 4;

/// What the JSON in a frame is.
#[derive(Clone, Copy, strum::FromRepr)]
#[repr(u8)]
pub(super) enum Kind {
    Level = 1,
    Pack = 2,
    /// A replay in full.
    Replay = 3,
    /// A valid replay, without the hashes, result and seal that playing it gives again.
    Played = 4,
    Study = 5,
}

/// A frame without its checksum.
pub(super) struct Frame {
    kind: u8,
    deflated: Vec<u8>,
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

    /// How many letters [`spell`](Self::spell) gives.
    pub fn letters(&self) -> usize {
        BASE32_NOPAD.encode_len(HEADER + self.deflated.len() + CHECKSUM)
    }

    /// Reads the frame that `letters` start with, if it is whole, and ignores whatever follows it.
    pub fn parse(letters: &Letters) -> Option<Self> {
        let header = decode(letters, HEADER)?;
        let length = u32::from_be_bytes([header[1], header[2], header[3], header[4]]) as usize;
        // The length is capped at the text's own, so that the sum cannot overflow.
        let bytes = decode(letters, HEADER + length.min(letters.rest.len()) + CHECKSUM)?;
        let (covered, checksum) = bytes.split_at(bytes.len() - CHECKSUM);
        (crc32fast::hash(covered).to_be_bytes() == checksum)
            .then(|| Self { kind: header[0], deflated: covered[HEADER..].to_vec() })
    }

    /// Appends at most `limit` bytes of the frame's JSON to `json`, and gives the frame's kind.
    pub fn inflate(&self, limit: usize, json: &mut Vec<u8>) -> Result<Kind, ReadError> {
        let unknown = "it is of a kind that needs a newer Repop";
        let kind = Kind::from_repr(self.kind)
            .ok_or_else(|| ReadError::of_kind(ReadErrorKind::NeedsNewer, unknown))?;
        let mut decoder = DeflateDecoder::new(&self.deflated[..]).take(limit as u64);
        decoder
            .read_to_end(json)
            .map_err(|_| ReadError::new("what it holds cannot be unpacked"))?;
        Ok(kind)
    }
}

/// The first `count` bytes that `letters` spell.
fn decode(letters: &Letters, count: usize) -> Option<Vec<u8>> {
    let wanted = BASE32_NOPAD.encode_len(count);
    let plain = letters.rest.as_bytes().get(..wanted);
    // Most codes have no gaps, and are much quicker to take in one piece.
    let mut digits = plain.filter(|it| it.iter().all(u8::is_ascii_alphanumeric)).map_or_else(
        || {
            letters
                .clone()
                .take_while(char::is_ascii_alphanumeric)
                .take(wanted)
                .map(|it| it as u8)
                .collect()
        },
        <[u8]>::to_vec,
    );
    digits.make_ascii_uppercase();
    BASE32_NOPAD.decode(&digits).ok().filter(|_| digits.len() == wanted)
}
