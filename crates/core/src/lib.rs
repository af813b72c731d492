//! The rules of both games and the files that record them. It uses no clock, thread or disk.
//!
//! This crate is a part of Repop, with no stable API: programs should use the `repop` crate.

pub mod board;
pub mod daily;
pub mod event;
pub mod game;
pub mod hash;
pub mod history;
pub mod json;
pub mod level;
pub mod obstacles;
pub mod plane;
pub mod play;
pub mod problems;
pub mod replay;
pub mod scoreboard;
pub mod share;
pub mod study;
pub mod text;
pub mod words;

mod error;
mod item;

pub use error::{ReadError, ReadErrorKind};
pub use hash::Digest;
pub use item::Item;
