//! Repop's own icon.

use repop_core::level::{Game, Level};
use tiny_skia::Pixmap;

use super::{Raster, Scene};

/// The two-by-two level that the icon shows.
pub fn emblem() -> Level {
    Level::new(Game::SameGame, &["RY", "BG"]).expect("these rows are fixed")
}

/// The emblem, in a square of `side` pixels.
pub fn logo(side: u32) -> Pixmap {
    Raster::default().thumbnail(&Scene::of_board(&emblem().drawn_board()), side, side, side as f32)
}
