//! A study as its file spells it. Fields are in alphabetical order, for [`json::canonical`].

use serde::{Deserialize, Serialize};
use serde_with::{DeserializeFromStr, SerializeDisplay};
use strum::{Display, EnumString, VariantNames};

use super::{Heading, MAX_LINES, MAX_MARKS, Note, Study, Variation};
use crate::ReadError;
use crate::event::Event;
use crate::json::{self, Integer, List, Object, Schema, present, unknown_name};
use crate::level::{LEVEL_VERSION, Level, MAX_EVENTS};

/// The `format` of a study's file.
pub const STUDY_FORMAT: &str = "repop-study";

/// The newest version, which a study needs for a title or an author.
const VERSION: i64 = 2;

/// A count of moves, a row or a column.
type Count = Integer<0, { MAX_EVENTS as i64 }>;

#[derive(Clone, Copy, Display, EnumString, VariantNames, SerializeDisplay, DeserializeFromStr)]
#[strum(parse_err_ty = ReadError, parse_err_fn = unknown_name::<Self>)]
enum Format {
    #[strum(serialize = "repop-study")]
    Study,
}

/// A study that has been read, and not yet played.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StudyDocument {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    author: String,
    format: Format,
    pub level: Level,
    lines: List<Object<VariationDocument>, MAX_LINES>,
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    seats: Option<Integer<1, 2>>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    title: String,
    version: Integer<1, VERSION>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct VariationDocument {
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    after: Option<Count>,
    moves: List<Event, MAX_EVENTS>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    name: String,
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    notes: Option<List<Object<NoteDocument>, { MAX_EVENTS + 1 }>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct NoteDocument {
    at: Count,
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    marks: Option<List<[Count; 2], MAX_MARKS>>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    text: String,
}

impl StudyDocument {
    pub fn parse(text: &str) -> Result<Self, ReadError> {
        json::read(
            text,
            Schema { name: STUDY_FORMAT, version: VERSION, level_version: LEVEL_VERSION },
        )
    }

    /// The moves of each line, from where it leaves the line above.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = &[Event]> {
        self.lines.0.iter().map(|line| line.0.moves.0.as_slice())
    }
}

impl TryFrom<StudyDocument> for Study {
    type Error = ReadError;

    fn try_from(document: StudyDocument) -> Result<Self, ReadError> {
        let number = |count: Count| count.0 as usize;
        let note = |Object(note): Object<NoteDocument>| {
            let marks = items(note.marks).map(|cell| cell.map(number)).collect();
            (number(note.at), Note { text: note.text, marks })
        };
        let line = |Object(line): Object<VariationDocument>| Variation {
            name: line.name,
            after: line.after.map_or(0, number),
            moves: line.moves.0,
            notes: items(line.notes).map(note).filter(|(_, note)| !note.is_empty()).collect(),
        };
        let seats = document.seats.map_or(1, |seats| seats.0 as usize);
        let heading = Heading { title: document.title, author: document.author };
        if document.version.0 < version_for(&heading) {
            return Err(ReadError::new("version: a study with a title or an author must say 2"));
        }
        Self::new(document.level, seats, heading, document.lines.0.into_iter().map(line).collect())
    }
}

impl From<Study> for StudyDocument {
    fn from(study: Study) -> Self {
        let count = |number: usize| Integer(number as i64);
        let note = |(at, note): (usize, Note)| {
            let marks = list(note.marks.into_iter().map(|cell| cell.map(count)));
            Object(NoteDocument { at: count(at), marks, text: note.text })
        };
        let line = |line: Variation| {
            Object(VariationDocument {
                after: (line.after > 0).then(|| count(line.after)),
                moves: List(line.moves),
                name: line.name,
                notes: list(line.notes.into_iter().map(note)),
            })
        };
        Self {
            format: Format::Study,
            level: study.level,
            lines: List(study.lines.into_iter().map(line).collect()),
            seats: (study.seats > 1).then_some(Integer(study.seats as i64)),
            version: Integer(version_for(&study.heading)),
            title: study.heading.title,
            author: study.heading.author,
        }
    }
}

/// The lowest version that will do, so that an older release opens every study that it can show.
fn version_for(heading: &Heading) -> i64 {
    if heading.is_empty() { 1 } else { VERSION }
}

fn items<T, const MAX: usize>(list: Option<List<T, MAX>>) -> impl Iterator<Item = T> {
    list.into_iter().flat_map(|list| list.0)
}

/// The list of `items`, or `None` if it is empty, so that the file leaves it out.
fn list<T, const MAX: usize>(items: impl Iterator<Item = T>) -> Option<List<T, MAX>> {
    Some(List(items.collect())).filter(|list| !list.0.is_empty())
}
