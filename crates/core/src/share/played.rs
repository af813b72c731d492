//! A valid replay without its hashes, result and seal, which playing it gives again.
//!
//! Hashes do not compress, and would more than double the length of a code.

use crate::board::{Cell, Piece};
use crate::event::Event;
use crate::json::{self, Header, List, Object};
use crate::level::{Game, LEVEL_VERSION, Level, LevelDocument, MAX_EVENTS, Rules};
use crate::replay::{Assists, Milliseconds, Recorded, Recorder, Replay};
use crate::{ReadError, text};

/// A short code can stand for a long game, so the games of one text are limited by the work of
/// playing them, counted in cells. This admits the longest game on the largest board.
pub(super) const MAX_PLAY: usize = 850_000_000;
/// A move takes time and memory however small the board is.
const FEWEST_CELLS_CHARGED: usize = 1_000;
/// Setting a board up costs about as much as this many moves.
const SETTING_UP: usize = 10;
/// What a shot's flight can cost for each row and each column of the field.
const FLIGHT_CHARGE: usize = 150;

/// The number that encodes a swap. It is outside the range of aims.
const SWAP: i32 = 1_000;

/// The level as written, the players, the date, the assists, the moves and their timings.
type Fields = (
    Object<LevelDocument>,
    List<String, 2>,
    Option<Recorded>,
    Option<Object<Assists>>,
    List<i32, MAX_EVENTS>,
    List<Option<Milliseconds>, MAX_EVENTS>,
);

pub(super) fn write(replay: &Replay) -> Vec<u8> {
    let width = replay.level().width();
    let number = |event| match event {
        Event::Pop(cell) => (cell.row * width + cell.col) as i32,
        Event::Shoot(aim) => aim,
        Event::Swap => SWAP,
    };
    let moves: Vec<i32> = replay.events().map(number).collect();
    let timings: Vec<Option<u32>> = replay.timings().collect();
    let level = &replay.document().level;
    json::canonical(&(level, replay.players(), replay.recorded(), replay.assists(), moves, timings))
}

/// The share of [`MAX_PLAY`] to set `level` up and play `moves` (`shots` of them shots) in `lines`.
pub(super) fn cost(level: &Level, lines: usize, moves: usize, shots: usize) -> usize {
    let layout = level.layout();
    let per_line = match level.rules() {
        // Each gem can make the board settle once more.
        Rules::SameGame(_) => level.rows().concat().matches(Piece::Gem.symbol()).count(),
        // The first push sets a second board up. After that, a push costs less than floaters do.
        Rules::Bubble(rules) if rules.push > 0 => SETTING_UP,
        Rules::Bubble(_) => 0,
    };
    let moving =
        (SETTING_UP + lines * per_line + moves) * layout.cell_count().max(FEWEST_CELLS_CHARGED);
    moving + shots * FLIGHT_CHARGE * (layout.rows + layout.cols)
}

/// A game that has been read, and not yet played.
pub(super) struct Played {
    level: Level,
    fields: Fields,
}

impl Played {
    pub fn read(json: &[u8]) -> Result<Self, ReadError> {
        let fields: Fields = serde_json::from_slice(json).map_err(|error| {
            let header = text::decode(json).ok().and_then(|text| Header::of(&text).ok());
            let newer = header.and_then(|header| header.check_levels(LEVEL_VERSION).err());
            newer.unwrap_or_else(|| ReadError::new(error))
        })?;
        let (Object(written), .., List(moves), List(timings)) = &fields;
        if moves.len() != timings.len() {
            return Err(ReadError::new("it does not have one timing a move"));
        }
        Ok(Self { level: written.check()?, fields })
    }

    /// How much of [`MAX_PLAY`] playing this game uses.
    pub fn cost(&self) -> usize {
        let (.., List(moves), _) = &self.fields;
        let shots = match self.level.game() {
            Game::SameGame => 0,
            Game::Bubble => moves.iter().filter(|&&number| number != SWAP).count(),
        };
        cost(&self.level, 1, moves.len(), shots)
    }

    fn events(&self) -> Vec<Event> {
        let (.., List(moves), _) = &self.fields;
        let (game, width) = (self.level.game(), self.level.width());
        let event = |&number: &i32| match (game, usize::try_from(number)) {
            (Game::SameGame, Ok(index)) => Event::Pop(Cell::new(index / width, index % width)),
            _ if number == SWAP => Event::Swap,
            _ => Event::Shoot(number),
        };
        moves.iter().map(event).collect()
    }

    /// Plays the moves.
    pub fn record(self) -> Result<Recorder, ReadError> {
        let events = self.events();
        let (Object(written), List(players), recorded, assists, _, List(timings)) = self.fields;
        let mut recorder =
            Recorder::as_written(written, self.level, players).map_err(ReadError::new)?;
        for ((event, ms), place) in events.into_iter().zip(timings).zip(1..) {
            recorder
                .push_timed(event, ms.map(|ms| ms.0 as u32))
                .map_err(|why| ReadError::new(format!("move {place} is illegal: {why}")))?;
        }
        if let Some(recorded) = recorded {
            recorder.date(recorded);
        }
        if let Some(Object(assists)) = assists {
            recorder.declare(assists);
        }
        Ok(recorder)
    }
}
