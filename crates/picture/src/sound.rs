//! The sounds of a game, synthesised as they are played.

mod cue;
mod mixer;
mod tone;

pub use cue::{Cue, Timed, of_move};
pub use mixer::Mixer;

#[cfg(test)]
mod tests;
