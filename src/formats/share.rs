//! Share codes: a level, a pack or a replay as one word that survives a chat program.
//!
//! The encoding is promised for good, and is set out in `docs/files.md`.

mod frame;
mod played;

use super::Item;
use crate::level::{Level, Pack};
use crate::replay::Replay;
use crate::text::{MAX_FILE_BYTES, at_line};
use crate::{ReadError, json};
use frame::{Frame, Kind};

const MARK: &str = "repop1:";

/// The most codes in one text.
const MAX_CODES: usize = 10_000;

/// The code for `item`. A replay comes back with its seal, and an invalid one just as invalid.
pub(crate) fn encode(item: &Item) -> String {
    let (kind, json) = match item {
        Item::Level(level) => (Kind::Level, json::canonical(level)),
        Item::Pack(pack) => (Kind::Pack, json::canonical(&pack.document())),
        Item::Replay(replay) if replay.verify().is_ok() => (Kind::Played, played::write(replay)),
        Item::Replay(replay) => (Kind::Replay, json::canonical(replay.document())),
    };
    wrap(kind as u8, &json)
}

/// The code that holds `json`, and says that it is of this `kind`.
pub(super) fn wrap(kind: u8, json: &[u8]) -> String {
    format!("{MARK}{}", Frame::pack(kind, json).spell())
}

pub(crate) fn recognises(text: &str) -> bool {
    frames(text).next().is_some()
}

/// Each code in `text`, read or refused. The whole text is refused if together they pass a limit.
pub(crate) fn read(text: &str) -> Result<Vec<Result<Item, ReadError>>, ReadError> {
    let mut allowance = Allowance { bytes: MAX_FILE_BYTES, play: played::MAX_PLAY };
    let mut unplayed = Vec::new();
    for (line, frame) in frames(text) {
        if unplayed.len() == MAX_CODES {
            return Err(at_line(line, "over the limit of 10,000 share codes"));
        }
        let opened = match frame {
            Ok(frame) => open(&frame, &mut allowance).map_err(|limit| at_line(line, limit))?,
            Err(damage) => Err(damage),
        };
        unplayed.push((line, opened));
    }
    // No game is played until all are known to be within the limits, so that a refusal is prompt.
    let finish = |(line, opened): (usize, Result<Opened, ReadError>)| {
        opened
            .and_then(Opened::finish)
            .map_err(|error| error.within(format!("the share code on line {line}")))
    };
    Ok(unplayed.into_iter().map(finish).collect())
}

/// What the codes of one text may still unpack to.
struct Allowance {
    bytes: usize,
    play: usize,
}

enum Opened {
    Item(Item),
    Played(played::Played),
}

impl Opened {
    fn finish(self) -> Result<Item, ReadError> {
        match self {
            Self::Item(item) => Ok(item),
            Self::Played(played) => played.replay().map(Item::Replay),
        }
    }
}

/// The outer error is a limit that the text has passed, and the inner one a fault of this code alone.
fn open(
    frame: &Frame,
    allowance: &mut Allowance,
) -> Result<Result<Opened, ReadError>, &'static str> {
    let mut json = Vec::new();
    let inflated = frame.inflate(allowance.bytes + 1, &mut json);
    allowance.bytes = allowance
        .bytes
        .checked_sub(json.len())
        .ok_or("share codes unpack past the limit of 16 MiB")?;
    let opened = inflated.and_then(|kind| match kind {
        Kind::Level => Level::from_json(json).map(Item::Level).map(Opened::Item),
        Kind::Pack => Pack::from_json(json).map(Item::Pack).map(Opened::Item),
        Kind::Replay => Replay::from_json(json).map(Item::Replay).map(Opened::Item),
        Kind::Played => played::Played::read(&json).map(Opened::Played),
    });
    if let Ok(Opened::Played(played)) = &opened {
        allowance.play = allowance.play.checked_sub(played.cost()).ok_or(
            "the games in its share codes pass the limit on play for one text: split it up",
        )?;
    }
    Ok(opened)
}

/// The frame after each mark, with the line of the mark.
fn frames(text: &str) -> impl Iterator<Item = (usize, Result<Frame, ReadError>)> {
    let (mut line, mut counted_to) = (1, 0);
    text.match_indices(':').filter_map(move |(colon, _)| {
        let (before, after) = text.split_at(colon + 1);
        let visible = before.chars().rev().filter(|character| !frame::is_gap(*character));
        let marked = visible
            .map(|character| character.to_ascii_lowercase())
            .take(MARK.len())
            .eq(MARK.chars().rev());
        let frame = marked.then(|| Frame::parse(after))?;
        // A wrapped line can split the mark itself, but "Repop 1: the rules" is only words.
        let whole_mark =
            before.as_bytes()[before.len() - MARK.len()..].eq_ignore_ascii_case(MARK.as_bytes());
        line += text[counted_to..colon].matches('\n').count();
        counted_to = colon;
        (whole_mark || frame.is_ok()).then_some((line, frame))
    })
}

#[cfg(test)]
mod tests;
