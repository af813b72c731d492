//! The one reader for every format, each recognised by its content.
//!
//! This crate is a part of Repop, with no stable API: programs should use the `repop` crate.

mod fence;
mod format;
pub mod frozen_bubble;
pub mod grid;
pub mod moves;
pub mod page;
pub mod sgt;
pub mod sgt_save;
pub mod table;
mod tiled;

use std::borrow::Cow;

use rayon::prelude::*;
use repop_core::board::Piece;
use repop_core::json::Header;
use repop_core::level::{
    About, LEVEL_FORMAT, Level, MAX_LEVELS, PACK_FORMAT, Pack, Rule, Rules, Value,
};
use repop_core::replay::{Invalid, REPLAY_FORMAT};
use repop_core::study::STUDY_FORMAT;
use repop_core::text::{self, TextError};
use repop_core::{Item, ReadError, ReadErrorKind, share};

use format::Format;
use table::{Import, Table};

/// One item of a file, or why it cannot be used.
pub type Reading = Result<Item, Invalid>;

/// Reads whatever the commands read: Repop's files, any text with share codes in it, and the
/// formats of other programs. Each is known by its content.
///
/// There is at least one result, and one for each share code. A level set is a pack of its good
/// levels, then an error for each bad one. Replays are not verified.
pub fn read(bytes: impl AsRef<[u8]>) -> Vec<Result<Item, Invalid>> {
    Contents::of(bytes.as_ref()).items()
}

/// Whether `text` is itself a share code or a game ID, and so not a file name.
pub fn is_code(text: &str) -> bool {
    share::recognises(text) || sgt::recognises(text)
}

/// The text of `bytes`, if [`read`] would take them for share codes among other words.
pub fn chat(bytes: &[u8]) -> Option<Cow<'_, str>> {
    text_of(bytes).ok().filter(|text| !table::is_png(bytes) && Format::of(text) == Format::Codes)
}

/// The text of a file that is not a PNG. Share codes and cells are ASCII, so a chat or a table may
/// be in any encoding that keeps ASCII as it is.
fn text_of(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    text::decode(bytes).or_else(|error| {
        let lossy = (error == TextError::NotText).then(|| String::from_utf8_lossy(bytes));
        match lossy.ok_or(error).map(|text| (Format::of(&text), text))? {
            (Format::Codes, text) => Ok(text),
            (Format::Lines, text) if !text.contains('\0') => Ok(text),
            (Format::Lines, _) => Err(ReadError::of_kind(
                ReadErrorKind::NotText,
                format!("{error}. A picture must be a PNG"),
            )),
            _ => Err(error.into()),
        }
    })
}

/// What a file holds.
#[derive(Default)]
pub struct Contents {
    entries: Vec<Reading>,
    /// Whether the entries are levels that are each good or bad on their own, and keep their
    /// numbers when one is bad.
    is_set: bool,
    /// What was done with each part of a table that was not taken as cells.
    pub warnings: Vec<String>,
}

impl Contents {
    /// Reads `bytes` in whichever format they are. A failure becomes an entry.
    pub fn of(bytes: &[u8]) -> Self {
        if table::is_png(bytes) {
            let import = Import::of_png(bytes, None);
            return import.map_or_else(Self::from, |import| import.contents());
        }
        text_of(bytes).and_then(|text| Self::parse(&text)).unwrap_or_else(Self::from)
    }

    fn set(levels: Vec<Result<Level, ReadError>>) -> Self {
        let entries = levels.into_iter().map(|level| Ok(Item::Level(level?))).collect();
        Self { entries, is_set: true, ..Self::default() }
    }

    fn parse(text: &str) -> Result<Self, ReadError> {
        Ok(match Format::of(text) {
            Format::OwnJson => from_json(text).into(),
            Format::Page => from_json(page::read(text)?).into(),
            Format::Codes => {
                let codes = share::find(text)?.into_par_iter();
                codes.map(|code| Ok(code.item()?)).collect::<Vec<_>>().into()
            }
            Format::Tiled => Import::of_tiled(text)?.contents(),
            Format::OtherJson => match table::of_json(text)? {
                Some(table) => table.contents(),
                None => from_json(text).into(),
            },
            Format::Fenced => {
                let read = |inside| Self::parse(inside).unwrap_or_else(Self::from);
                let all = within_limit(fence::all(text))?.into_iter().map(read);
                all.reduce(Self::and).expect("a fence was found")
            }
            Format::SgtSave => vec![sgt_save::read(text).map(Item::Replay)].into(),
            Format::SgtIds => match <[_; 1]>::try_from(sgt::read(text)?) {
                Ok([level]) => level.map(Item::Level).into(),
                Err(levels) => Self::set(levels),
            },
            Format::FrozenBubble => Self::set(frozen_bubble::read(text)?),
            Format::Lines => Table::of_lines(text)?.contents(),
        })
    }

    fn and(mut self, mut other: Self) -> Self {
        let mut warnings = std::mem::take(&mut self.warnings);
        warnings.append(&mut other.warnings);
        let mut entries = self.items();
        entries.extend(other.items());
        Self { entries, is_set: false, warnings }
    }

    /// Whether the entries are numbered: the file is a pack or a set, or holds several codes.
    pub fn is_list(&self) -> bool {
        self.is_set || matches!(self.entries[..], [Ok(Item::Pack(_))] | [_, _, ..])
    }

    /// The entries, as [`read`] gives them.
    pub fn items(self) -> Vec<Reading> {
        if !self.is_set {
            return self.entries;
        }
        let good = self.entries.iter().flatten().flat_map(Item::levels).cloned().collect();
        let pack = Pack::new(About::default(), good).ok().map(Item::Pack);
        pack.map(Ok).into_iter().chain(self.entries.into_iter().filter(Result::is_err)).collect()
    }

    /// The entries, with each level of a pack or a set as an entry of its own.
    pub fn unpacked(self) -> Vec<Reading> {
        let unpack = |entry| match entry {
            Ok(Item::Pack(pack)) => {
                pack.levels().iter().cloned().map(Item::Level).map(Ok).collect()
            }
            other => vec![other],
        };
        self.entries.into_iter().flat_map(unpack).collect()
    }
}

impl From<Vec<Reading>> for Contents {
    fn from(entries: Vec<Reading>) -> Self {
        Self { entries, ..Self::default() }
    }
}

impl From<Result<Item, ReadError>> for Contents {
    fn from(item: Result<Item, ReadError>) -> Self {
        vec![item.map_err(Invalid::from)].into()
    }
}

impl From<ReadError> for Contents {
    fn from(error: ReadError) -> Self {
        Err(error).into()
    }
}

fn from_json(text: &str) -> Result<Item, ReadError> {
    Item::parse(text).unwrap_or_else(|| {
        let found = match Header::of(text)?.format {
            Some(format) => format!("its `format` is \"{}\"", text::excerpt(&format)),
            None => "it has no `format`, no list of rows, and no list of cells beside a `width`"
                .to_owned(),
        };
        Err(ReadError::new(format!(
            "{found}: expected \"{LEVEL_FORMAT}\", \"{PACK_FORMAT}\", \"{REPLAY_FORMAT}\" or \"{STUDY_FORMAT}\""
        )))
    })
}

/// Collects the levels of a set, and stops at the first one too many.
fn within_limit<T>(levels: impl Iterator<Item = T>) -> Result<Vec<T>, ReadError> {
    let levels: Vec<T> = levels.take(MAX_LEVELS + 1).collect();
    if levels.len() > MAX_LEVELS {
        return Err(ReadError::new("it is over the limit of 1,000 levels"));
    }
    Ok(levels)
}

/// Refuses `level` if it has a special piece, or rules other than the `held` rules of a format.
fn check_rules(level: &Level, held: &Rules) -> Result<(), String> {
    if level.game() != held.game() {
        return Err(format!("it holds no {} level", level.game().title()));
    }
    let mut pieces = level.rows().iter().flat_map(|row| row.bytes()).filter_map(Piece::from_byte);
    if let Some(special) = pieces.find(|piece| !matches!(piece, Piece::Coloured(_))) {
        return Err(format!("it holds no {} (`{}`)", special.name(), special.symbol()));
    }
    let changes = held.differences(level.rules());
    if changes.is_empty() {
        return Ok(());
    }
    let describe = |(rule, held, found): (&Rule, Value, Value)| {
        format!("`{}` is {}, not {}", rule.key, held.quoted(), found.quoted())
    };
    let changes: Vec<String> = changes.into_iter().map(describe).collect();
    Err(format!("in that format {}", changes.join("; ")))
}

#[cfg(test)]
mod tests;
