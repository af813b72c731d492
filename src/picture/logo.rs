//! Repop's own icon.

use tiny_skia::Pixmap;

use super::{Raster, Scene};
use crate::level::{Game, Level};

pub(crate) fn emblem() -> Level {
    Level::new(Game::SameGame, &["RY", "BG"]).expect("these rows are fixed")
}

/// The emblem, in a square of `side` pixels.
pub(crate) fn logo(side: u32) -> Pixmap {
    Raster::default().thumbnail(&Scene::of_board(&emblem().drawn_board()), side, side, side as f32)
}
