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

// The default build finds what is really unused. This one only lacks the window that uses it.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

pub mod board;
pub mod event;
pub mod game;
#[doc(hidden)]
pub mod internal;
pub mod level;
pub mod replay;
pub mod solve;

mod analyse;
#[cfg(feature = "gui")]
mod app;
mod cli;
mod contest;
mod daily;
mod design;
mod error;
mod files;
mod formats;
mod hash;
mod history;
mod inputs;
mod json;
mod library;
mod locks;
mod page;
mod picture;
mod play;
mod random;
#[cfg(feature = "gui")]
mod sound;
mod store;
mod study;
mod text;

pub use error::{ReadError, ReadErrorKind};
pub use formats::{Item, read};
pub use hash::{Digest, ParseDigestError};
pub use study::Study;
