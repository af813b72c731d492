//! The bytes of a journal: a line for each record, as its CRC-32 in hex, a space, and JSON.

use serde::{Deserialize, Serialize};

use super::Journaled;

pub(super) const VERSION: u32 = 1;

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
    Newer,
    Damaged(String),
}

pub(super) struct Folded<T> {
    /// `None` without a whole first record.
    pub value: Option<T>,
    /// How many bytes went into it.
    pub length: usize,
    pub fault: Option<Fault>,
}

/// Folds records up to the first bad one. A last line with no end is torn, which is no fault.
pub(super) fn fold<T: Journaled>(bytes: &[u8]) -> Folded<T> {
    let mut folded = Folded { value: None, length: 0, fault: None };
    let lines =
        bytes.split_inclusive(|&byte| byte == b'\n').take_while(|line| line.ends_with(b"\n"));
    for (line, number) in lines.zip(1..) {
        if let Err(fault) = take(&mut folded.value, line) {
            folded.fault = Some(match fault {
                Fault::Damaged(cause) => {
                    Fault::Damaged(format!("record {number} is damaged: {cause}"))
                }
                Fault::Newer => Fault::Newer,
            });
            break;
        }
        folded.length += line.len();
    }
    folded
}

fn damaged(cause: impl std::fmt::Display) -> Fault {
    Fault::Damaged(crate::text::shorten(&cause.to_string(), 200))
}

fn take<T: Journaled>(value: &mut Option<T>, line: &[u8]) -> Result<(), Fault> {
    let (sum, json) =
        line.trim_ascii_end().split_at_checked(9).ok_or_else(|| damaged("it is too short"))?;
    if sum != format!("{:08x} ", crc32fast::hash(json)).as_bytes() {
        return Err(damaged("its checksum is wrong"));
    }
    if let Some(value) = value {
        return value.fold(&serde_json::from_slice(json).map_err(damaged)?).map_err(damaged);
    }
    let glance: Header<serde::de::IgnoredAny> = serde_json::from_slice(json).map_err(damaged)?;
    if glance.version > VERSION {
        return Err(Fault::Newer);
    }
    let header: Header<T::Start> = serde_json::from_slice(json).map_err(damaged)?;
    *value = Some(T::start(header.start).map_err(damaged)?);
    Ok(())
}
