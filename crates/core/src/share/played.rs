//! A valid replay without its hashes, result and seal, which playing it gives again.
//!
//! Hashes do not compress, and would more than double the length of a code.

use std::fmt::Display;

use super::{Kind, wrap};
use crate::board::{Cell, Piece};
use crate::event::Event;
use crate::game::State;
use crate::json::{self, Header, List, Object};
use crate::level::{Game, LEVEL_VERSION, Level, LevelDocument, MAX_EVENTS, Rules};
use crate::play::fitted_name;
use crate::replay::{
    Assists, Milliseconds, Recorded, Recorder, Replay, ReplayDocument, Verified, check_players,
};
use crate::{ReadError, text};

/// A short code can stand for a long game, so the games of one text are limited by the work of
/// playing them, counted in cells. This admits the longest game on the largest board.
pub(super) const MAX_PLAY: usize = 850_000_000;
/// A move takes time and memory however small the board is.
const FEWEST_CELLS_CHARGED: usize = 1_000;
/// Setting a board up costs about as much as this many moves.
const SETTING_UP: usize = 10;
/// A pop that deals a whole board anew costs about as much as this many others.
const REFILLING: usize = 4;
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
    let moves = if level.rules().refills() { REFILLING * moves } else { moves };
    let (steps, cells) = (SETTING_UP + lines * per_line + moves, layout.cell_count());
    // On the web page these numbers have only 32 bits.
    let flying = shots.saturating_mul(FLIGHT_CHARGE * (layout.rows + layout.cols));
    steps.saturating_mul(cells.max(FEWEST_CELLS_CHARGED)).saturating_add(flying)
}

/// A game as its moves alone, which need not be legal. Nothing about it takes any hashing but
/// [`record`](Self::record).
#[derive(Clone, Debug)]
pub struct Played {
    /// The level as it was spelt, since that is what the seal covers.
    written: LevelDocument,
    level: Level,
    players: Vec<String>,
    recorded: Option<Recorded>,
    assists: Option<Assists>,
    /// Each move, with the milliseconds since the one before.
    moves: Vec<(Event, Option<u32>)>,
}

impl Played {
    /// A new game's moves. It leaves out the level's solution, and assists that declare nothing.
    pub(crate) fn new(
        level: &Level,
        players: Vec<String>,
        recorded: Option<Recorded>,
        assists: Assists,
        moves: Vec<(Event, Option<u32>)>,
    ) -> Self {
        let level = level.clone().with_solution(None);
        let assists = (assists != Assists::default()).then_some(assists);
        Self { written: LevelDocument::from(&level), level, players, recorded, assists, moves }
    }

    /// The moves of `replay`. If it is valid, recording them gives it back.
    pub fn of(replay: &Replay) -> Self {
        Self {
            written: replay.document().level.0.clone(),
            level: replay.level().clone(),
            players: replay.players().to_vec(),
            recorded: replay.recorded().and_then(|time| time.parse().ok()),
            assists: replay.assists(),
            moves: replay.events().zip(replay.timings()).collect(),
        }
    }

    /// Reads the JSON inside a code.
    pub fn read(json: &[u8]) -> Result<Self, ReadError> {
        let fields: Fields = serde_json::from_slice(json).map_err(|error| {
            let header = text::decode(json).ok().and_then(|text| Header::of(&text).ok());
            let newer = header.and_then(|header| header.check_levels(LEVEL_VERSION).err());
            newer.unwrap_or_else(|| ReadError::new(error))
        })?;
        let (Object(written), List(players), recorded, assists, List(numbers), List(timings)) =
            fields;
        if numbers.len() != timings.len() {
            return Err(ReadError::new("it does not have one timing a move"));
        }
        let level = written.check()?;
        check_players(&level, &players)?;
        let (game, width) = (level.game(), level.width());
        let event = |number: i32| match (game, usize::try_from(number)) {
            (Game::SameGame, Ok(index)) => Event::Pop(Cell::new(index / width, index % width)),
            _ if number == SWAP => Event::Swap,
            _ => Event::Shoot(number),
        };
        let timings = timings.into_iter().map(|ms| ms.map(|ms| ms.0 as u32));
        let moves = numbers.into_iter().map(event).zip(timings).collect();
        Ok(Self { written, level, players, recorded, assists: assists.map(|it| it.0), moves })
    }

    /// The game's share code.
    pub fn code(&self) -> String {
        let width = self.level.width();
        let number = |&(event, _): &(Event, _)| match event {
            Event::Pop(cell) => (cell.row * width + cell.col) as i32,
            Event::Shoot(aim) => aim,
            Event::Swap => SWAP,
        };
        let numbers = Vec::from_iter(self.moves.iter().map(number));
        let timings = self.moves.iter().map(|(_, ms)| ms.map(Milliseconds::clamped));
        let timings = Vec::from_iter(timings);
        let fields = (&self.written, &self.players, &self.recorded, self.assists, numbers, timings);
        wrap(Kind::Played as u8, &json::canonical(&fields))
    }

    /// The level that was played.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// One name for each player.
    pub fn players(&self) -> &[String] {
        &self.players
    }

    /// When the game says that it was played.
    pub fn recorded(&self) -> Option<jiff::Timestamp> {
        self.recorded.as_ref()?.as_str().parse().ok()
    }

    /// The help that the game declares.
    pub fn assists(&self) -> Assists {
        self.assists.unwrap_or_default()
    }

    /// Each move, with the milliseconds since the one before.
    pub fn moves(&self) -> &[(Event, Option<u32>)] {
        &self.moves
    }

    /// How many moves it has. Swaps are not counted.
    pub fn count(&self) -> usize {
        crate::event::count_moves(self.moves().iter().map(|&(event, _)| event))
    }

    /// This game, up to the end of this many `moves`.
    pub fn up_to(mut self, moves: usize) -> Self {
        self.moves.truncate(moves);
        self
    }

    /// This game with `name` for its first player.
    pub fn by(mut self, name: &str) -> Self {
        self.players[0] = fitted_name(name);
        self
    }

    /// How much of [`MAX_PLAY`] playing this game uses.
    pub(super) fn cost(&self) -> usize {
        let shots = self.moves.iter().filter(|(event, _)| matches!(event, Event::Shoot(_))).count();
        cost(&self.level, 1, self.moves.len(), shots)
    }

    /// The state that the moves lead to.
    pub fn end(&self) -> Result<State, ReadError> {
        let start = State::for_players(&self.level, self.players.len());
        let events = Vec::from_iter(self.moves.iter().map(|&(event, _)| event));
        let end = start.expect("the players were checked").after(&events);
        end.map_err(|(index, why)| Self::illegal(index, why))
    }

    /// The error for the move at `index`, counting from 0.
    pub fn illegal(index: usize, why: impl Display) -> ReadError {
        ReadError::new(format!("move {} is illegal: {why}", index + 1))
    }

    /// The sealed replay and what it proves, for the cost of playing it once.
    pub fn verified(self) -> Result<(Replay, Verified), ReadError> {
        Ok(self.record()?.finish_verified(ReplayDocument::true_seal))
    }

    /// Plays the moves, and hashes each position.
    pub fn record(self) -> Result<Recorder, ReadError> {
        let mut recorder =
            Recorder::as_written(self.written, self.level, self.players).map_err(ReadError::new)?;
        for (index, (event, ms)) in self.moves.into_iter().enumerate() {
            recorder.push_timed(event, ms).map_err(|why| Self::illegal(index, why))?;
        }
        if let Some(recorded) = self.recorded {
            recorder.date(recorded);
        }
        if let Some(assists) = self.assists {
            recorder.declare(assists);
        }
        Ok(recorder)
    }
}
