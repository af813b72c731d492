//! Levels in playing order, as one file.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use serde_with::{DeserializeFromStr, SerializeDisplay};
use strum::{Display, EnumString, VariantNames};

use super::about::check_length;
use super::document::unless_empty;
use super::{About, LEVEL_VERSION, Level, MAX_NAME};
use crate::json::{self, Integer, List, Object, Schema, present, unknown_name};
use crate::{ReadError, text};

/// The `format` of a pack's file.
pub const PACK_FORMAT: &str = "repop-pack";

/// Version 2 adds chapters. A pack with none is written as version 1, which older releases read.
const SCHEMA: Schema = Schema { name: PACK_FORMAT, version: 2, level_version: LEVEL_VERSION };

/// The most levels in a pack, and the most chapters.
pub const MAX_LEVELS: usize = 1_000;

/// One to 1,000 levels in playing order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pack {
    about: About,
    levels: Vec<Level>,
    chapters: Vec<Chapter>,
}

/// A heading in a pack. It has the levels up to the next one, which may be none.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chapter {
    /// How many levels come before it.
    pub start: usize,
    /// At most 200 characters.
    pub title: String,
}

#[derive(Clone, Copy, Display, EnumString, VariantNames, SerializeDisplay, DeserializeFromStr)]
#[strum(parse_err_ty = ReadError, parse_err_fn = unknown_name::<Self>)]
enum Format {
    #[strum(serialize = "repop-pack")]
    Pack,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct PackDocument {
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    author: Option<String>,
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    chapters: Option<List<Object<Chapter>, MAX_LEVELS>>,
    format: Format,
    levels: List<Level, MAX_LEVELS>,
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    note: Option<String>,
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    title: Option<String>,
    version: Integer<1, { SCHEMA.version }>,
}

impl Pack {
    /// An untitled pack of `levels`, in playing order.
    ///
    /// # Errors
    /// Unless there are 1 to 1,000 levels.
    pub fn from_levels(levels: Vec<Level>) -> Result<Self, ReadError> {
        Self::new(About::default(), levels)
    }

    /// Reads the contents of a `.pack.json` file.
    ///
    /// # Errors
    /// If it is not a pack that this version can read, with every level in it.
    pub fn from_json(bytes: impl AsRef<[u8]>) -> Result<Self, ReadError> {
        Self::parse(&text::decode(bytes.as_ref())?)
    }

    /// The contents of the pack's `.pack.json` file.
    pub fn to_json(&self) -> String {
        json::readable(&self.document())
    }

    /// The levels, in playing order.
    pub fn levels(&self) -> &[Level] {
        &self.levels
    }

    /// The pack's title, which may be empty.
    pub fn title(&self) -> &str {
        &self.about.title
    }

    /// The pack's author, which may be empty.
    pub fn author(&self) -> &str {
        &self.about.author
    }

    /// The author's note, which may be empty.
    pub fn note(&self) -> &str {
        &self.about.note
    }
}

#[doc(hidden)]
impl Pack {
    pub fn new(about: About, levels: Vec<Level>) -> Result<Self, ReadError> {
        Self::draft(about, levels, Vec::new())?.finished()
    }

    /// A pack that its author is making. Unlike any other, it may have no level yet.
    pub fn draft(
        about: About,
        levels: Vec<Level>,
        chapters: Vec<Chapter>,
    ) -> Result<Self, ReadError> {
        about.check()?;
        chapters
            .iter()
            .try_for_each(|it| check_length("a chapter's title", &it.title, MAX_NAME))?;
        let starts = chapters.iter().map(|chapter| chapter.start);
        if levels.len() > MAX_LEVELS {
            Err(wrong_count(levels.len()))
        } else if chapters.len() > MAX_LEVELS {
            Err(ReadError::new("chapters: over the limit of 1,000"))
        } else if !starts.chain([levels.len()]).is_sorted() {
            Err(ReadError::new(
                "chapters: one starts before the one above it, or past the last level",
            ))
        } else {
            Ok(Self { about, levels, chapters })
        }
    }

    /// This pack, if it has a level.
    pub fn finished(self) -> Result<Self, ReadError> {
        if self.levels.is_empty() { Err(wrong_count(0)) } else { Ok(self) }
    }

    pub fn parse(text: &str) -> Result<Self, ReadError> {
        Self::parse_draft(text)?.finished()
    }

    pub fn parse_draft(text: &str) -> Result<Self, ReadError> {
        let pack: PackDocument = json::read(text, SCHEMA)?;
        if pack.chapters.is_some() && pack.version.0 == 1 {
            return Err(ReadError::new("chapters: they need \"version\": 2"));
        }
        let chapters = pack.chapters.into_iter().flat_map(|list| list.0).map(|chapter| chapter.0);
        let about = About::read(&pack.title, &pack.author, &pack.note);
        Self::draft(about, pack.levels.0, chapters.collect())
    }

    pub fn document(&self) -> impl Serialize + use<> {
        let chapters = (!self.chapters.is_empty())
            .then(|| List(self.chapters.iter().cloned().map(Object).collect()));
        PackDocument {
            version: Integer(if chapters.is_some() { 2 } else { 1 }),
            author: unless_empty(self.author()),
            chapters,
            format: Format::Pack,
            levels: List(self.levels.clone()),
            note: unless_empty(self.note()),
            title: unless_empty(self.title()),
        }
    }

    pub(crate) fn with_about(self, about: About) -> Result<Self, ReadError> {
        Self::draft(about, self.levels, self.chapters)
    }

    /// This pack and its chapters, with other `levels` in the same places.
    pub(crate) fn with_levels(&self, levels: Vec<Level>) -> Result<Self, ReadError> {
        Self::draft(self.about.clone(), levels, self.chapters.clone())
    }

    pub fn about(&self) -> &About {
        &self.about
    }

    pub fn chapters(&self) -> &[Chapter] {
        &self.chapters
    }

    /// The places of all the levels, under their headings. Those before any chapter have a blank one.
    pub fn sections(&self) -> impl Iterator<Item = (&str, Range<usize>)> {
        let starts = self.chapters.iter().map(|chapter| (&*chapter.title, chapter.start));
        let ends = self.chapters.iter().map(|chapter| chapter.start).chain([self.levels.len()]);
        let sections = [("", 0)].into_iter().chain(starts).zip(ends);
        sections.map(|((title, start), end)| (title, start..end)).filter(|it| !it.1.is_empty())
    }
}

fn wrong_count(levels: usize) -> ReadError {
    ReadError::new(format!("levels: there are {levels}, and the limit is 1 to 1,000"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pack(version: u8, chapters: &str) -> Result<Pack, String> {
        let level = r#"{"format":"repop-level","version":1,"game":"samegame","board":["RR"]}"#;
        let levels = [level; 3].join(",");
        let head = format!(r#""format":"repop-pack","version":{version}"#);
        Pack::parse(&format!(r#"{{{head},{chapters}"levels":[{levels}]}}"#))
            .map_err(|error| error.to_string())
    }

    #[test]
    fn chapters_part_the_levels_and_only_they_need_version_2() {
        let parted =
            Pack::parse(include_str!("../../../../tests/stored/chapters-v2.pack.json")).unwrap();
        assert_eq!(Vec::from_iter(parted.sections()), [("", 0..1), ("Last", 1..3)]);
        assert_eq!(Pack::from_json(parted.to_json()), Ok(parted));
        assert_eq!(pack(1, r#""chapters":[],"#).unwrap_err(), "chapters: they need \"version\": 2");
        assert_eq!(pack(2, "").unwrap().to_json(), pack(1, "").unwrap().to_json());
    }

    #[test]
    fn a_chapter_out_of_place_is_refused() {
        for starts in [[2, 1], [0, 4]] {
            let chapters = starts.map(|start| format!(r#"{{"start":{start},"title":""}}"#));
            let refusal = pack(2, &format!(r#""chapters":[{}],"#, chapters.join(","))).unwrap_err();
            assert!(refusal.starts_with("chapters: one starts before"), "{refusal}");
        }
    }
}
