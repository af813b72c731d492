//! Turns legal moves into a sealed replay.

use super::document::{EventDocument, Format, SCHEMA};
use super::{Assists, Chain, Recorded, Replay, ReplayDocument, Verified, check_players};
use crate::event::Event;
use crate::game::{IllegalMove, State};
use crate::json::{Integer, List, Object};
use crate::level::{Level, LevelDocument, MAX_EVENTS};
use crate::{Digest, ReadError};

/// Why a replay could not take a move or a player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    /// The game does not take this many players, or a name is too long.
    #[error(transparent)]
    Players(ReadError),
    /// The rules refuse the move.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// The replay is full.
    #[error("a replay is limited to 50,000 moves")]
    TooLong,
}

/// A replay being recorded. It takes only legal moves, so the sealed replay is valid.
#[derive(Clone, Debug)]
pub struct Recorder {
    replay: Replay,
    state: State,
    chain: Chain,
}

impl Recorder {
    /// Starts a game of `level`. The replay leaves the level's solution out.
    ///
    /// # Errors
    /// If the game does not take this many players, or a name is over 200 characters.
    pub fn new(level: &Level, players: &[impl AsRef<str>]) -> Result<Self, RecordError> {
        let level = level.clone().with_solution(None);
        let players = players.iter().map(|name| name.as_ref().to_owned()).collect();
        Self::as_written(LevelDocument::from(&level), level, players)
    }

    /// Starts a game that keeps the spelling of `written`, which must be the document of `level`.
    pub(crate) fn as_written(
        written: LevelDocument,
        level: Level,
        players: Vec<String>,
    ) -> Result<Self, RecordError> {
        check_players(&level, &players).map_err(RecordError::Players)?;
        let chain = Chain::start(&level);
        let document = ReplayDocument {
            assists: None,
            events: List(Vec::new()),
            format: Format::Replay,
            level: Object(written),
            // `finish` sets the outcome, the scores and the seal.
            outcome: crate::game::Outcome::Playing,
            scores: Vec::new(),
            seal: chain.0,
            players: List(players),
            recorded: None,
            version: Integer(SCHEMA.version),
        };
        let replay = Replay { document, level };
        Ok(Self { state: replay.start(), replay, chain })
    }

    /// Plays and records one move.
    ///
    /// # Errors
    /// If the move is illegal or the replay is full. The recording is then as it was.
    pub fn push(&mut self, event: Event) -> Result<(), RecordError> {
        self.push_timed(event, None)
    }

    /// [`push`](Self::push), with the milliseconds since the move before. More than a day counts as a day.
    ///
    /// # Errors
    /// As for [`push`](Self::push).
    pub fn push_timed(&mut self, event: Event, ms: Option<u32>) -> Result<(), RecordError> {
        let entries = &mut self.replay.document.events.0;
        if entries.len() == MAX_EVENTS {
            return Err(RecordError::TooLong);
        }
        self.state.advance(event)?;
        self.chain.extend(&self.state);
        let (hash, ms) = (self.chain.0.prefix(), ms.map(Integer::clamped));
        entries.push(Object(EventDocument { hash, event, ms }));
        Ok(())
    }

    /// The state after the moves so far.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// Declares the help that the player had.
    pub fn declare(&mut self, assists: Assists) {
        self.replay.document.assists = Some(Object(assists));
    }

    pub(crate) fn date(&mut self, recorded: Recorded) {
        self.replay.document.recorded = Some(recorded);
    }

    /// The replay under this `seal`, and the result that verifying it would give.
    pub(crate) fn finish_verified(
        self,
        seal: impl FnOnce(&ReplayDocument) -> Digest,
    ) -> (Replay, Verified) {
        let (level, state) = (self.replay.level.clone(), self.state.clone());
        let verified = Verified { level, line: self.chain.0, state };
        (self.finish_with(seal), verified)
    }

    /// Seals the replay, whether or not the game has ended.
    pub fn finish(self) -> Replay {
        self.finish_with(ReplayDocument::true_seal)
    }

    fn finish_with(mut self, seal: impl FnOnce(&ReplayDocument) -> Digest) -> Replay {
        let document = &mut self.replay.document;
        document.scores = self.state.scores().iter().copied().map(Integer).collect();
        document.outcome = self.state.outcome();
        document.seal = seal(document);
        self.replay
    }
}
