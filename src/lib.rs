//! SameGame and Bubble Shooter as a fold over events, with replays that anyone can check.
//!
//! A bot asks a [`State`](game::State) for its moves, and applies one to get the next state:
//!
//! ```
//! use repop::board::Cell;
//! use repop::game::{Outcome, State};
//! use repop::level::{Game, Level};
//!
//! let level = Level::new(Game::SameGame, &["RGGB", "RRGB", "GGBB"])?;
//! let mut state = State::new(&level);
//! assert_eq!(state.board().group(Cell::new(0, 3)).len(), 4);
//! assert!(!state.board().is_occupied(Cell::new(7, 7)));
//!
//! while let Some(&event) = state.legal_moves().first() {
//!     (state, _) = state.apply(event)?;
//! }
//! assert_eq!(state.outcome(), Outcome::Cleared);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A score server reads a [`Replay`](replay::Replay) and believes only what playing it gives:
//!
//! ```
//! use repop::level::{Game, Level};
//! use repop::replay::{Recorder, Replay};
//!
//! let level = Level::new(Game::SameGame, &["RRR"])?;
//! let mut recorder = Recorder::new(&level, &["bot"])?;
//! recorder.push("pop 0 0".parse()?)?;
//! let file = recorder.finish().to_json();
//!
//! let verified = Replay::from_json(&file)?.verify_on(level.id())?;
//! assert_eq!(verified.scores(), [1001]);
//! assert!(Replay::from_json(file.replace("[1001]", "[9001]"))?.verify().is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Players send share codes, in the middle of other words, and [`read`] finds them:
//!
//! ```
//! use repop::Item;
//! use repop::level::{Game, Level};
//!
//! let level = Level::new(Game::SameGame, &["$.", "RR"])?.with_title("One gem")?;
//! let message = format!("Try this: {} Good luck!", Item::Level(level.clone()).share_code());
//! assert_eq!(repop::read(message), [Ok(Item::Level(level))]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The repository's `examples/` has a whole bot and a whole score checker.

#[cfg(feature = "gui")]
mod app;
mod built_in;
mod cli;

pub use repop_core::hash::ParseDigestError;
pub use repop_core::study::Study;
pub use repop_core::{Digest, Item, ReadError, ReadErrorKind};
pub use repop_formats::read;

/// The board: a graph of cells, and a snapshot of the pieces on it. It knows no rules.
pub mod board {
    pub use repop_core::board::{Board, Cell, Colour, Indent, Piece};
}

/// A move, and its text.
pub mod event {
    pub use repop_core::event::{Event, ParseEventError};
}

/// The rules: a state and an event give a new state and its effects, or a refusal.
pub mod game {
    pub use repop_core::game::{Effects, Hand, IllegalMove, Outcome, State};
}

/// Levels: their rules, their boards and their ids; and packs of them.
pub mod level {
    pub use repop_core::level::{
        BubbleRules, Close, Game, Grid, LeftBonus, Level, Pack, Quota, Quotas, Reach, Refill,
        Rules, SameGameRules, Scoring,
    };
}

/// Replays: recording a line, sealing it, and verifying one that someone sent.
///
/// A valid replay proves that these legal moves give this score on this level. The hashes hold no
/// secret, so it does not prove who played, how long they took, or that they had no help.
pub mod replay {
    pub use repop_core::replay::{
        Assists, Invalid, Reason, RecordError, Recorder, Replay, Unranked, Verified,
    };
}

/// Search for good lines, in either game.
///
/// ```
/// use repop::game::{Outcome, State};
/// use repop::level::{Game, Level};
/// use repop::solve::{Budget, Solver};
///
/// let level = Level::new(Game::SameGame, &["RRGGRR"])?;
/// let solution = Solver::new(Budget::Effort(1)).run(&State::new(&level));
/// // The greens go first, so that the reds meet.
/// assert_eq!((solution.score(), solution.outcome()), (1004, Outcome::Cleared));
/// assert!(solution.is_optimal());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub mod solve {
    pub use repop_solve::{Budget, Solution, Solver, Stop};
}

/// The entry points of Repop's own binaries. They are not promised.
#[doc(hidden)]
pub mod internal {
    pub use crate::cli::{open_window, run};
}
