//! Repop's own icon.

use tiny_skia::Pixmap;

use super::{Raster, Scene};
use crate::level::{Game, Level};

/// Four tiles, in a square of `side` pixels.
pub(crate) fn logo(side: u32) -> Pixmap {
    let level = Level::new(Game::SameGame, &["RY", "BG"]).expect("these rows are a board");
    Raster::default().thumbnail(&Scene::of_board(&level.drawn_board()), side, side, side as f32)
}
