//! The bytes of a journal: a line for each record, as its CRC-32 in hex, a space, and JSON.

use repop_core::ReadError;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use super::Journaled;

const VERSION: u32 = 1;

/// The first record.
#[derive(Serialize, Deserialize)]
struct Header<Start> {
    format: String,
    version: u32,
    start: Start,
}

pub(super) fn line(record: &impl Serialize) -> Vec<u8> {
    let json = serde_json::to_string(record).expect("records have only string keys");
    format!("{:08x} {json}\n", crc32fast::hash(json.as_bytes())).into_bytes()
}

pub(super) fn header<T: Journaled>(start: &T::Start) -> Vec<u8> {
    line(&Header { format: T::FORMAT.to_owned(), version: VERSION, start })
}

/// Why reading stopped before the last whole line.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Fault {
    /// A record is intact, but this release cannot read it.
    Newer(ReadError),
    Damaged(ReadError),
}

pub(super) struct Folded<T> {
    /// `None` without a whole first record.
    pub value: Option<T>,
    /// How many bytes were folded into `value`.
    pub length: usize,
    pub fault: Option<Fault>,
}

/// Folds records up to the first bad one. A last line with no end is torn, and is not a fault.
pub(super) fn fold<T: Journaled>(bytes: &[u8]) -> Folded<T> {
    let mut folded = Folded { value: None, length: 0, fault: None };
    let lines =
        bytes.split_inclusive(|&byte| byte == b'\n').take_while(|line| line.ends_with(b"\n"));
    for (line, number) in lines.zip(1..) {
        folded.fault = match checked(line) {
            None => Some(Fault::Damaged(ReadError::new(format!("record {number} is damaged")))),
            Some(json) => take(&mut folded.value, json)
                .err()
                .map(|cause| Fault::Newer(cause.within(format!("record {number}")))),
        };
        if folded.fault.is_some() {
            break;
        }
        folded.length += line.len();
    }
    folded
}

/// The JSON of a line, if its checksum is right.
pub(super) fn checked(line: &[u8]) -> Option<&[u8]> {
    let (sum, json) = line.trim_ascii_end().split_at_checked(9)?;
    (sum == format!("{:08x} ", crc32fast::hash(json)).as_bytes()).then_some(json)
}

/// Folds one record into `value`, which the first record starts.
pub(super) fn take<T: Journaled>(value: &mut Option<T>, json: &[u8]) -> Result<(), ReadError> {
    if let Some(value) = value {
        return value.fold(&parse(json)?).map_err(ReadError::new);
    }
    let Header::<IgnoredAny> { format, version, .. } =
        serde_json::from_slice(json).map_err(ReadError::new)?;
    if format != T::FORMAT || version > VERSION {
        return Err(ReadError::new(format!("it is version {version} of {format}")));
    }
    *value = Some(T::start(parse::<Header<T::Start>>(json)?.start).map_err(ReadError::new)?);
    Ok(())
}

/// A key that this release lacks would be dropped from the fold, so it too is refused.
pub(super) fn parse<T: DeserializeOwned>(json: &[u8]) -> Result<T, ReadError> {
    let mut unknown = None;
    let mut reader = serde_json::Deserializer::from_slice(json);
    let value = serde_ignored::deserialize(&mut reader, |key| unknown = Some(key.to_string()));
    match unknown {
        Some(key) => Err(ReadError::new(format!("unknown key `{key}`"))),
        None => value.map_err(ReadError::new),
    }
}
