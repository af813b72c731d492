//! Replays: recording a line, sealing it, and verifying one that someone sent.

mod chain;
mod document;
mod record;
mod verify;

pub use document::{Assists, REPLAY_FORMAT};
pub use record::{RecordError, Recorder};
pub use verify::{Invalid, Reason, Unranked, Verified};

pub(crate) use chain::Chain;
pub(crate) use document::{Milliseconds, Recorded, ReplayDocument};

use crate::event::Event;
use crate::game::State;
use crate::hash::Prefix;
use crate::level::{Level, MAX_NAME, check_length};
use crate::{Digest, ReadError, json, text};

/// A replay that has been read. Do not trust its claims until [`verify`](Self::verify) agrees.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    /// Kept as written, since that is what the seal covers.
    document: ReplayDocument,
    level: Level,
}

impl Replay {
    /// Reads the contents of a `.replay.json` file.
    ///
    /// # Errors
    /// If it is not a replay that this version can read.
    pub fn from_json(bytes: impl AsRef<[u8]>) -> Result<Self, ReadError> {
        Self::parse(&text::decode(bytes.as_ref())?)
    }

    /// The contents of the replay's `.replay.json` file.
    pub fn to_json(&self) -> String {
        json::readable(&self.document)
    }

    /// The level that was played.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// One name for each player. A name may be empty.
    pub fn players(&self) -> &[String] {
        &self.document.players.0
    }

    /// The line that was played.
    pub fn events(&self) -> impl ExactSizeIterator<Item = Event> + '_ {
        self.document.events.0.iter().map(|entry| entry.0.event)
    }

    /// For each event, the milliseconds since the one before, where they were recorded.
    pub fn timings(&self) -> impl ExactSizeIterator<Item = Option<u32>> + '_ {
        self.document.events.0.iter().map(|entry| entry.0.ms.map(|ms| ms.0 as u32))
    }

    /// When the replay says that it was recorded, such as `2026-12-25T10:00:00Z`.
    pub fn recorded(&self) -> Option<&str> {
        self.document.recorded.as_ref().map(Recorded::as_str)
    }

    /// The help that the recording program declared.
    pub fn assists(&self) -> Option<Assists> {
        self.document.assists.as_ref().map(|assists| assists.0)
    }

    /// The seal that the replay carries.
    pub fn seal(&self) -> Digest {
        self.document.seal
    }
}

#[doc(hidden)]
impl Replay {
    pub fn parse(text: &str) -> Result<Self, ReadError> {
        Self::from_document(json::read(text, document::SCHEMA)?)
    }

    pub(crate) fn from_document(document: ReplayDocument) -> Result<Self, ReadError> {
        let level = document.level.0.check().map_err(|error| error.within("level"))?;
        check_players(&level, &document.players.0)?;
        Ok(Self { document, level })
    }

    /// How many moves it has. Swaps are not counted.
    #[doc(hidden)]
    pub fn moves(&self) -> usize {
        crate::event::count_moves(self.events())
    }

    /// The hash that the replay claims after each event.
    pub fn hashes(&self) -> impl Iterator<Item = Prefix> + '_ {
        self.document.events.0.iter().map(|entry| entry.0.hash)
    }

    /// The score that the replay claims for the first player.
    pub fn claimed_score(&self) -> i64 {
        self.document.scores.first().map_or(0, |score| score.0)
    }

    pub fn document(&self) -> &ReplayDocument {
        &self.document
    }

    /// The state before the first event.
    pub fn start(&self) -> State {
        State::for_players(&self.level, self.players().len()).expect("the players were checked")
    }
}

pub(crate) fn check_players(level: &Level, players: &[String]) -> Result<(), ReadError> {
    if !level.game().seats().contains(&players.len()) {
        let (game, count) = (level.game().title(), text::counted(players.len(), "player"));
        return Err(ReadError::new(format!("players: {game} cannot have {count}")));
    }
    players.iter().try_for_each(|name| check_length("players", name, MAX_NAME))
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLE: &str = r#"{
      "format": "repop-replay", "version": 1,
      "level": {
        "format": "repop-level", "version": 1, "title": "First steps", "author": "Ada",
        "game": "samegame", "rules": { "clear_bonus": 500 }, "board": ["RGGB", "RRGB", "GGBB"]
      },
      "players": ["Ada"],
      "events": [
        { "move": "pop 0 0", "hash": "7fd71a85", "ms": 2100 },
        { "move": "pop 2 0", "hash": "2ea41b5c", "ms": 850 },
        { "move": "pop 2 0", "hash": "2a0530de", "ms": 640 }
      ],
      "scores": [514], "outcome": "cleared",
      "seal": "6141ecdbe0767caad8a04335bee1d9d78ed607955436486b55cbf7636fe6b40a"
    }"#;

    #[test]
    fn recording_gives_the_seal_of_another_implementation() {
        let sample = Replay::from_json(SAMPLE).unwrap();
        let mut recorder = Recorder::new(sample.level(), &["Ada"]).unwrap();
        for (event, ms) in sample.events().zip(sample.timings()) {
            recorder.push_timed(event, ms).unwrap();
        }
        assert_eq!(recorder.finish(), sample);
        assert_eq!(sample.verify().unwrap().scores(), [514]);
        assert_eq!(Replay::from_json(sample.to_json()).unwrap(), sample);
    }

    #[test]
    fn the_first_failure_is_the_reason() {
        let cases = [
            ("pop 0 0", "pop 9 9", Reason::IllegalMove, Some(1)),
            ("2ea41b5c", "2ea41b5d", Reason::Diverged, Some(2)),
            ("[514]", "[514, 0]", Reason::WrongResult, None),
            ("\"cleared\"", "\"stuck\"", Reason::WrongResult, None),
            ("850", "851", Reason::BrokenSeal, None),
            ("RGGB", "rggb", Reason::BrokenSeal, None),
        ];
        for (from, to, reason, event) in cases {
            let invalid =
                Replay::from_json(SAMPLE.replace(from, to)).unwrap().verify().unwrap_err();
            assert_eq!((invalid.reason(), invalid.event()), (reason, event), "{to}");
        }
        let other = Level::new(crate::level::Game::SameGame, &["RR"]).unwrap();
        let invalid = Replay::from_json(SAMPLE).unwrap().verify_on(other.id()).unwrap_err();
        assert_eq!(invalid.reason(), Reason::WrongLevel);
    }

    #[test]
    fn the_frozen_games_of_each_version_still_verify_and_keep_their_codes() {
        let files = [
            (2, include_str!("../../../tests/stored/samegame-v2.replay.json")),
            (2, include_str!("../../../tests/stored/bubble-v2.replay.json")),
            (3, include_str!("../../../tests/stored/samegame-v3.replay.json")),
            (3, include_str!("../../../tests/stored/bubble-v3.replay.json")),
        ];
        let codes = concat!(
            include_str!("../../../tests/stored/replays-v2.txt"),
            include_str!("../../../tests/stored/replays-v3.txt")
        );
        let codes = crate::share::find(codes).unwrap();
        assert_eq!(codes.len(), files.len());
        for ((version, file), code) in files.into_iter().zip(codes) {
            let replay = Replay::from_json(file).unwrap();
            assert_eq!(replay.verify().unwrap().level().version(), version);
            assert_eq!(replay.to_json(), file);
            assert_eq!(code.item(), Ok(crate::Item::Replay(replay)));
        }
    }

    #[test]
    fn a_date_has_one_form() {
        let read = |date: &str| {
            let dated = format!("\"recorded\": \"{date}\", \"scores\"");
            Replay::from_json(SAMPLE.replace("\"scores\"", &dated))
        };
        assert!(read("2026-12-25T10:00:00Z").is_ok());
        for date in [
            "2026-12-25 10:00:00Z",
            "2026-12-25T10:00:00+00:00",
            "2026-02-30T10:00:00Z",
            "2026-12-25T10:00Z",
        ] {
            assert!(read(date).is_err(), "{date}");
        }
    }
}
