//! The rules: a [`State`] and an [`Event`] give a new state and its [`Effects`], or a refusal.

pub mod bubble;
mod counts;
mod effects;
pub mod flight;
mod goal;
mod launcher;
pub mod pieces;
pub mod samegame;
mod settle;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use serde_with::{DeserializeFromStr, SerializeDisplay};
use strum::{Display, EnumString, VariantNames};

use crate::ReadError;

pub use effects::Effects;
pub use launcher::Hand;

use crate::board::{Board, Cell, Colour, Piece, Vertex};
use crate::event::Event;
use crate::json::unknown_name;
use crate::level::{Game, Level, Rules};
use effects::{Fate, Observer, Unobserved};
use goal::Wanted;
use launcher::Launcher;

/// How a game stands.
#[derive(Display, EnumString, VariantNames, SerializeDisplay, DeserializeFromStr)]
#[strum(serialize_all = "lowercase", parse_err_ty = ReadError, parse_err_fn = unknown_name::<Self>)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// A move can be made.
    Playing,
    /// The goal is met: the quotas; or else the gems are gone; or else all that has a colour is.
    Cleared,
    /// No pop or no shot is left.
    Stuck,
    /// A bubble is past the line.
    Overrun,
}

#[doc(hidden)]
impl Outcome {
    /// The outcome's word in a result, where a game that could go on is "unfinished".
    pub fn ending(self) -> String {
        if self == Self::Playing { "unfinished".to_owned() } else { self.to_string() }
    }
}

/// Why an event was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// The event belongs to the other game.
    #[error("it is not a move of {}", .0.title())]
    WrongGame(Game),
    /// The cell is empty, a wall, or off the board.
    #[error("there is no tile at {0}")]
    NoTile(Cell),
    /// The group is below the level's `min_group`.
    #[error("a group needs {needed} tiles, and this one has {size}")]
    GroupTooSmall {
        /// The tiles in the group.
        size: usize,
        /// The fewest that may be popped.
        needed: usize,
    },
    /// The aim is too flat.
    #[error("an aim must be from -900 to 900")]
    AimOutOfRange,
    /// The level turns swapping off.
    #[error("this level allows no swap")]
    SwapIsOff,
    /// There is no next bubble to swap with.
    #[error("only one shot is left, so there is nothing to swap with")]
    LastShot,
    /// The cell holds a gem, a crate, ice, a stone or a bomb.
    #[error("the piece at {0} cannot be popped")]
    NotPoppable(Cell),
    /// The level's `reach` is the floor, and the group is not on it.
    #[error("only a group on the floor can be popped")]
    OutOfReach,
}

/// A snapshot of a game. A search can use it as the key of a hash table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    rules: Arc<Rules>,
    position: Position,
}

/// The states in one table nearly always share their rules, so the rules are not hashed.
impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.position.hash(hasher);
    }
}

/// The part of a state that events change.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Position {
    board: Board,
    scores: [i64; 2],
    players: u8,
    turn: u8,
    outcome: Outcome,
    /// The gems on the board, if the level was drawn with any.
    gems: Option<u32>,
    /// The count of bombs, crates and ice. Most boards have none, and skip the search for them.
    reactive: u32,
    /// The pops still allowed, in SameGame with a limit.
    pops_left: Option<u32>,
    launcher: Launcher,
    /// Boxed, so that the many levels with no quota copy nothing for it.
    wanted: Option<Box<Wanted>>,
    /// With the rule `refill`, the colours of new tiles.
    refills: Option<Arc<Vec<Colour>>>,
}

impl State {
    /// The start of `level` for one player, with its tiles settled or its floaters gone.
    pub fn new(level: &Level) -> Self {
        Self::opening(level, &mut Unobserved)
    }

    /// The start of `level` for this many players, if its game allows them:
    /// SameGame takes one or two, and Bubble Shooter one.
    pub fn for_players(level: &Level, players: usize) -> Option<Self> {
        level.game().seats().contains(&players).then(|| {
            let mut state = Self::new(level);
            state.position.players = players as u8;
            state
        })
    }

    /// The state after `event`, and what happened on the way.
    ///
    /// # Errors
    /// If the event is not legal here.
    pub fn apply(&self, event: Event) -> Result<(Self, Effects), IllegalMove> {
        let (mut next, mut effects) = (self.clone(), Effects::default());
        next.step(event, None, &mut effects)?;
        let points = next.scores()[self.turn()] - self.scores()[self.turn()];
        Ok((next, effects.finish(points)))
    }

    /// Plays `event` in place. It is quicker than [`apply`](Self::apply), as it keeps neither the
    /// old state nor the effects.
    ///
    /// # Errors
    /// If the event is not legal here. The state is then as it was.
    pub fn advance(&mut self, event: Event) -> Result<(), IllegalMove> {
        self.step(event, None, &mut Unobserved)
    }

    /// One event for each different thing that can be done: a pop for each group, at its first cell;
    /// or a shot for each landing cell, from left to right, and then the swap.
    pub fn legal_moves(&self) -> Vec<Event> {
        if !self.has_moves() {
            return Vec::new();
        }
        match self.rules() {
            Rules::SameGame(rules) => samegame::legal_moves(rules, self.board()).collect(),
            Rules::Bubble(rules) => bubble::legal_moves(rules, &self.position),
        }
    }

    /// Whether any move is left.
    pub fn has_moves(&self) -> bool {
        self.outcome() == Outcome::Playing
    }

    /// The pieces.
    pub fn board(&self) -> &Board {
        &self.position.board
    }

    /// The rules in force.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// One score for each player.
    pub fn scores(&self) -> &[i64] {
        &self.position.scores[..self.position.players.into()]
    }

    /// The first player's score.
    pub fn score(&self) -> i64 {
        self.position.scores[0]
    }

    /// Whose turn it is, as an index into [`scores`](Self::scores).
    pub fn turn(&self) -> usize {
        self.position.turn.into()
    }

    /// How the game stands.
    pub fn outcome(&self) -> Outcome {
        self.position.outcome
    }

    /// The two held bubbles. There are none in SameGame, or once the board is cleared.
    pub fn hand(&self) -> Option<Hand> {
        self.position.launcher.hand
    }
}

#[doc(hidden)]
impl State {
    /// What moves or drops between the board as drawn and the start.
    pub fn opening_effects(level: &Level) -> Effects {
        let mut effects = Effects::default();
        Self::opening(level, &mut effects);
        effects.finish(0)
    }

    fn opening(level: &Level, observer: &mut impl Observer) -> Self {
        let board = level.drawn_board();
        let (mut gems, mut reactive) = (0, 0);
        for piece in board.symbols().iter().filter_map(|&symbol| Piece::from_byte(symbol)) {
            gems += u32::from(piece == Piece::Gem);
            reactive += u32::from(pieces::reacts(piece));
        }
        let mut position = Position {
            board,
            scores: [0; 2],
            players: 1,
            turn: 0,
            outcome: Outcome::Playing,
            gems: (gems > 0).then_some(gems),
            reactive,
            pops_left: None,
            launcher: Launcher::default(),
            wanted: None,
            refills: None,
        };
        match level.rules() {
            Rules::SameGame(rules) => samegame::start(rules, &mut position, observer),
            Rules::Bubble(rules) => bubble::start(rules, &mut position, observer),
        }
        // Gems that leave before the first move score nothing.
        position.scores = [0; 2];
        Self { rules: level.shared_rules(), position }
    }

    /// The state after all of `events`, or the first refusal with its index.
    pub fn after(&self, events: &[Event]) -> Result<Self, (usize, IllegalMove)> {
        let mut state = self.clone();
        for (index, &event) in events.iter().enumerate() {
            state.advance(event).map_err(|why| (index, why))?;
        }
        Ok(state)
    }

    /// [`advance`](Self::advance), for a search that has worked out where its shot lands.
    pub fn advance_landing(&mut self, aim: i32, landing: Vertex) -> Result<(), IllegalMove> {
        self.step(Event::Shoot(aim), Some(landing), &mut Unobserved)
    }

    fn step(
        &mut self,
        event: Event,
        landing: Option<Vertex>,
        observer: &mut impl Observer,
    ) -> Result<(), IllegalMove> {
        if !self.has_moves() {
            return Err(IllegalMove::GameOver);
        }
        let position = &mut self.position;
        let ending = match (&*self.rules, event) {
            (Rules::SameGame(rules), Event::Pop(cell)) => {
                samegame::pop(rules, position, cell, observer)?
            }
            (Rules::Bubble(rules), Event::Shoot(aim)) => {
                let landing = landing.map_or_else(|| bubble::landing(rules, position, aim), Ok)?;
                bubble::shoot(rules, position, landing, observer)?
            }
            (Rules::Bubble(rules), Event::Swap) => return bubble::swap(rules, position),
            (Rules::SameGame(_), Event::Shoot(_) | Event::Swap)
            | (Rules::Bubble(_), Event::Pop(_)) => {
                return Err(IllegalMove::WrongGame(self.rules.game()));
            }
        };
        observer.ending(ending);
        position.scores[usize::from(position.turn)] += ending;
        // There are one or two players, so the next turn needs no division.
        position.turn = (position.players - 1) - position.turn;
        Ok(())
    }

    /// This state with its scores at zero, so that lines which reach one position compare equal.
    pub fn unscored(mut self) -> Self {
        self.position.scores = [0; 2];
        self
    }
}

#[cfg(test)]
mod tests;
