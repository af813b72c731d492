//! Strict JSON in, and canonical or readable JSON out.

mod canonical;
mod header;
mod layout;
mod strict;

use serde::de::DeserializeOwned;

pub(crate) use canonical::CanonicalObject;
pub use canonical::canonical;
pub use header::{Header, format_of};
pub use layout::line;
pub(crate) use layout::readable;
pub use strict::SAFE_INTEGER;
pub(crate) use strict::{Integer, List, Object, present, unknown_name};

use crate::{ReadError, text};

/// A file format, with the newest versions of it that this Repop reads.
#[derive(Clone, Copy)]
pub(crate) struct Schema {
    /// The value of `format`.
    pub name: &'static str,
    pub version: i64,
    /// The newest version of the levels inside the file.
    pub level_version: i64,
}

/// Reads a JSON object that should be a file of `schema`.
pub(crate) fn read<T: DeserializeOwned>(text: &str, schema: Schema) -> Result<T, ReadError> {
    match serde_json::from_str(text) {
        Ok(Object(document)) => Ok(document),
        Err(_) => Err(diagnose::<T>(text, schema)),
    }
}

/// Reads a refused file again, slowly, to find the most useful error message.
fn diagnose<T: DeserializeOwned>(text: &str, schema: Schema) -> ReadError {
    let header = match Header::of(text) {
        Ok(header) => header,
        Err(error) => return error,
    };
    if let Some(other) = header.format.as_deref().filter(|&found| found != schema.name) {
        let other = text::excerpt(other);
        return ReadError::new(format!("its format is \"{other}\", not \"{}\"", schema.name));
    }
    let check = header.check(schema.version).and(header.check_levels(schema.level_version));
    if let Err(newer) = check {
        return newer;
    }
    let mut reader = serde_json::Deserializer::from_str(text);
    match serde_path_to_error::deserialize::<_, Object<T>>(&mut reader) {
        Err(error) => ReadError::new(error),
        Ok(_) => ReadError::new("it is not valid JSON"),
    }
}
