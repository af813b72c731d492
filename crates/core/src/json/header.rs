//! Scans any JSON for its format and versions, and checks that it is well formed.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, Visitor};
use serde_json::error::Category;

use crate::{ReadError, ReadErrorKind};

/// Repop's own files nest four deep.
const MAX_DEPTH: usize = 16;

/// What a JSON text says about itself.
#[derive(Debug, Default)]
pub struct Header {
    /// The top-level `format`.
    pub format: Option<String>,
    /// The top-level `version`.
    version: i64,
    /// The highest `version` in any nested object, which is where levels are.
    level_version: i64,
}

impl Header {
    /// Scans all of `text`. Fails if it is not JSON, or is nested too deeply.
    pub fn of(text: &str) -> Result<Self, ReadError> {
        let mut header = Self::default();
        let mut reader = serde_json::Deserializer::from_str(text);
        let walk = Walk { header: &mut header, depth: 0, key: "" };
        let read = walk.deserialize(&mut reader).and_then(|()| reader.end());
        read.map(|()| header).map_err(|error| match error.classify() {
            Category::Eof => ReadError::new(format!("the JSON is cut off: {error}")),
            Category::Syntax => ReadError::new(format!("it is not valid JSON: {error}")),
            Category::Io | Category::Data => ReadError::new(error),
        })
    }

    /// Refuses a file whose own version is past the `newest`.
    pub(crate) fn check(&self, newest: i64) -> Result<(), ReadError> {
        check_version("it", self.version, newest)
    }

    /// Refuses a file that holds a level whose version is past the `newest`.
    pub(crate) fn check_levels(&self, newest: i64) -> Result<(), ReadError> {
        check_version("a level in it", self.level_version, newest)
    }
}

fn check_version(subject: &str, found: i64, newest: i64) -> Result<(), ReadError> {
    if found <= newest {
        return Ok(());
    }
    let cause = format!(
        "{subject} is version {found}, and this Repop reads up to version {newest}: it needs a newer Repop"
    );
    Err(ReadError::of_kind(ReadErrorKind::NeedsNewer, cause))
}

/// The `format` of a JSON object. Reading stops at that key, which Repop's files put first.
pub fn format_of(text: &str) -> Option<String> {
    struct Find<'a>(&'a mut Option<String>);
    impl<'de> Visitor<'de> for Find<'_> {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<A: de::MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
            while map.next_key::<String>()?.is_some_and(|key| key != "format") {
                map.next_value::<de::IgnoredAny>()?;
            }
            *self.0 = Some(map.next_value()?);
            Ok(())
        }
    }
    let mut format = None;
    // serde reports stopping early as an error. Real errors surface when the whole text is read.
    let _ = serde_json::Deserializer::from_str(text).deserialize_map(Find(&mut format));
    format
}

struct Walk<'a> {
    header: &'a mut Header,
    depth: usize,
    /// The key of the value being read.
    key: &'a str,
}

impl Walk<'_> {
    fn child<'a>(&'a mut self, key: &'a str) -> Walk<'a> {
        Walk { header: self.header, depth: self.depth + 1, key }
    }
}

impl<'de> DeserializeSeed<'de> for Walk<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        if self.depth > MAX_DEPTH {
            let cause = format!("it is nested past the limit of {MAX_DEPTH} levels");
            return Err(de::Error::custom(cause));
        }
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Walk<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any JSON")
    }

    fn visit_map<A: de::MapAccess<'de>>(mut self, mut map: A) -> Result<(), A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            map.next_value_seed(self.child(&key))?;
        }
        Ok(())
    }

    fn visit_seq<A: de::SeqAccess<'de>>(mut self, mut list: A) -> Result<(), A::Error> {
        while list.next_element_seed(self.child(""))?.is_some() {}
        Ok(())
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        if self.depth == 1 && self.key == "format" {
            self.header.format = Some(text.to_owned());
        }
        Ok(())
    }

    fn visit_u64<E>(self, number: u64) -> Result<(), E> {
        if self.key == "version" {
            let Header { version, level_version, .. } = self.header;
            let highest = if self.depth == 1 { version } else { level_version };
            *highest = number.try_into().unwrap_or(i64::MAX).max(*highest);
        }
        Ok(())
    }

    fn visit_i64<E>(self, _: i64) -> Result<(), E> {
        Ok(())
    }

    fn visit_f64<E>(self, _: f64) -> Result<(), E> {
        Ok(())
    }

    fn visit_bool<E>(self, _: bool) -> Result<(), E> {
        Ok(())
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }
}
