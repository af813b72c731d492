//! Share codes: a level, a pack, a replay or a study as one word that survives a chat program.
//!
//! The encoding is promised for good, and is set out in `docs/files.md`.

mod frame;
mod letters;
mod played;

use std::ops::Range;

use crate::event::Event;
use crate::level::{Level, Pack};
use crate::replay::{Replay, Verified};
use crate::study::{STATE_EVERY, StudyDocument};
use crate::text::{self, MAX_FILE_BYTES};
use crate::{Digest, Item, ReadError, ReadErrorKind, json};
use frame::{Frame, Kind};
use letters::Letters;
pub use played::Played;

const MARK: &str = "repop1:";

/// The most codes in one text.
const MAX_CODES: usize = 10_000;

/// The code for `item`. A replay comes back with its seal, and an invalid one just as invalid.
pub fn encode(item: &Item) -> String {
    let (kind, json) = match item {
        Item::Level(level) => (Kind::Level, json::canonical(level)),
        Item::Pack(pack) => (Kind::Pack, json::canonical(&pack.document())),
        Item::Replay(replay) if replay.verify().is_ok() => return Played::of(replay).code(),
        Item::Replay(replay) => (Kind::Replay, json::canonical(replay.document())),
        Item::Study(study) => (Kind::Study, json::canonical(study)),
    };
    wrap(kind as u8, &json)
}

/// The code that holds `json`, and says that it is of this `kind`.
pub fn wrap(kind: u8, json: &[u8]) -> String {
    spell(&Frame::pack(kind, json))
}

fn spell(frame: &Frame) -> String {
    format!("{MARK}{}", frame.spell())
}

/// Whether `text` contains a share code, even a damaged one.
pub fn recognises(text: &str) -> bool {
    spot(text).next().is_some()
}

/// A code as it stands in a text, not yet unpacked.
pub struct Spotted<'a> {
    text: &'a str,
    /// The bytes of its mark.
    mark: Range<usize>,
    /// The line on which the mark ends.
    line: usize,
    frame: Result<Frame, ReadError>,
}

impl Spotted<'_> {
    /// The code without any gaps that the text put into it, unless it is damaged.
    pub fn code(&self) -> Option<String> {
        self.frame.as_ref().ok().map(spell)
    }

    /// The bytes of the text that it takes. A damaged code is taken to end with its word.
    pub fn place(&self) -> Range<usize> {
        let mut letters = Letters { rest: &self.text[self.mark.end..] };
        match &self.frame {
            Ok(frame) => _ = letters.nth(frame.letters() - 1),
            Err(_) => letters.rest = letters.rest.trim_start_matches(char::is_alphanumeric),
        }
        self.mark.start..self.text.len() - letters.rest.len()
    }
}

/// A code that has been unpacked. Any game in it is still to be played, which is the slow part.
pub struct Found {
    line: usize,
    unpacked: Result<Unpacked, ReadError>,
}

impl Found {
    /// The game in the code, if it came as its moves alone, as a valid replay does.
    pub fn played(&self) -> Option<&Played> {
        if let Ok(Unpacked::Played(played)) = &self.unpacked { Some(played) } else { None }
    }

    /// What the code holds, or why it is refused.
    pub fn item(self) -> Result<Item, ReadError> {
        let place =
            |error: ReadError| error.within(format!("the share code on line {}", self.line));
        self.unpacked.and_then(Unpacked::finish).map_err(place)
    }
}

/// Each code in `text`. If together they pass a limit, the text is refused before any game is played.
pub fn find(text: &str) -> Result<Vec<Found>, ReadError> {
    unpack(spot(text))
}

/// As [`find`], for some of the codes of a text.
pub fn unpack<'a>(codes: impl Iterator<Item = Spotted<'a>>) -> Result<Vec<Found>, ReadError> {
    let mut allowance = Allowance::whole();
    let mut found = Vec::new();
    for Spotted { line, frame, .. } in codes {
        if found.len() == MAX_CODES {
            return Err(too_large(line, "over the limit of 10,000 share codes"));
        }
        let unpacked = match frame {
            Ok(frame) => open(&frame, &mut allowance).map_err(|limit| too_large(line, limit))?,
            Err(damage) => Err(damage),
        };
        found.push(Found { line, unpacked });
    }
    Ok(found)
}

fn too_large(line: usize, limit: &str) -> ReadError {
    ReadError::of_kind(ReadErrorKind::TooLarge, limit).within(format!("line {line}"))
}

/// What the first code in `text` holds.
pub fn decode(text: &str) -> Result<Item, ReadError> {
    find(text)?.into_iter().next().ok_or_else(|| ReadError::new("it is not a share code"))?.item()
}

/// The valid replay in `code`, which was stored beside its `seal`, and what it proves. Rebuilding it
/// plays every move, so this gives what [`decode`] and then [`Replay::verify`] would, much sooner.
pub fn decode_valid(code: &str, seal: Digest) -> Option<(Replay, Verified)> {
    let frame = Frame::parse(&Letters { rest: code.strip_prefix(MARK)? })?;
    let Ok(Unpacked::Played(played)) = open(&frame, &mut Allowance::whole()).ok()? else {
        return None;
    };
    played.record().ok().map(|recorder| recorder.finish_verified(|_| seal))
}

/// The bytes and the work of play that the remaining codes of one text may use.
struct Allowance {
    bytes: usize,
    play: usize,
}

impl Allowance {
    fn whole() -> Self {
        Self { bytes: MAX_FILE_BYTES, play: played::MAX_PLAY }
    }
}

enum Unpacked {
    Item(Item),
    Played(Played),
    Study(StudyDocument),
}

impl Unpacked {
    /// How much of [`played::MAX_PLAY`] finishing this code uses.
    fn cost(&self) -> usize {
        match self {
            Self::Item(_) => 0,
            Self::Played(played) => played.cost(),
            Self::Study(study) => {
                let moves = || study.moves().flatten();
                let shots = moves().filter(|event| matches!(event, Event::Shoot(_))).count();
                // Each line after the first plays some moves of another again, which may be shots.
                let again = study.moves().len().saturating_sub(1) * STATE_EVERY;
                let shots = shots + if shots > 0 { again } else { 0 };
                played::cost(&study.level, study.moves().len(), moves().count() + again, shots)
            }
        }
    }

    fn finish(self) -> Result<Item, ReadError> {
        match self {
            Self::Item(item) => Ok(item),
            Self::Played(played) => Ok(Item::Replay(played.record()?.finish())),
            Self::Study(study) => study.try_into().map(Item::Study),
        }
    }
}

/// The outer error is a limit that the text has passed, and the inner one a fault of this code alone.
fn open(
    frame: &Frame,
    allowance: &mut Allowance,
) -> Result<Result<Unpacked, ReadError>, &'static str> {
    let mut json = Vec::new();
    let inflated = frame.inflate(allowance.bytes + 1, &mut json);
    let bytes_left = allowance.bytes.checked_sub(json.len());
    allowance.bytes = bytes_left.ok_or("share codes unpack past the limit of 16 MiB")?;
    let opened = inflated.and_then(|kind| match kind {
        Kind::Level => Level::from_json(json).map(Item::Level).map(Unpacked::Item),
        Kind::Pack => Pack::from_json(json).map(Item::Pack).map(Unpacked::Item),
        Kind::Replay => Replay::from_json(json).map(Item::Replay).map(Unpacked::Item),
        Kind::Played => Played::read(&json).map(Unpacked::Played),
        Kind::Study => StudyDocument::parse(&text::decode(&json)?).map(Unpacked::Study),
    });
    if let Ok(opened) = &opened {
        let limit = "the games in its share codes pass the limit on play for one text: split it up";
        allowance.play = allowance.play.checked_sub(opened.cost()).ok_or(limit)?;
    }
    Ok(opened)
}

/// Each code in `text`, whole or damaged.
pub fn spot(text: &str) -> impl Iterator<Item = Spotted<'_>> {
    // Most texts with no code have no colon either, and a colon is much quicker to search for.
    let mut letters = Letters { rest: if text.contains(':') { text } else { "" } };
    let (mut line, mut counted_to) = (1, 0);
    std::iter::from_fn(move || {
        loop {
            letters.find(|&letter| MARK.starts_with(letter))?;
            let mut after = letters.clone();
            if !after.by_ref().take(MARK.len() - 1).eq(MARK.chars().skip(1)) {
                continue;
            }
            // A wrapped line can split the mark itself, but "Repop 1: the rules" is only words.
            let whole_mark = letters.rest.len() - after.rest.len() == MARK.len() - 1;
            let frame = Frame::parse(&after);
            if whole_mark || frame.is_some() {
                let end = text.len() - after.rest.len();
                line += text[counted_to..end].matches('\n').count();
                counted_to = end;
                let mark = text.len() - letters.rest.len() - 1..end;
                return Some(Spotted {
                    text,
                    mark,
                    line,
                    frame: frame.ok_or_else(|| damaged(after)),
                });
            }
        }
    })
}

/// One error for both faults, since a cut-off code runs on into the next words like a mistyped one.
fn damaged(letters: Letters) -> ReadError {
    let start: String = letters.take_while(char::is_ascii_alphanumeric).take(20).collect();
    ReadError::new(format!("{MARK}{start}… is cut off or mistyped; copy the whole code again"))
}

#[cfg(test)]
mod tests;
