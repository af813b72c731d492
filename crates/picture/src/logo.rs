//! Repop's own icon.

use repop_core::level::{Game, Level};
use tiny_skia::Pixmap;

use super::raster::blank;
use super::{Palette, Placement, Point, Raster, Scene};

/// The two-by-two level that the icon shows.
pub fn emblem() -> Level {
    Level::new(Game::SameGame, &["RY", "BG"]).expect("these rows are fixed")
}

/// The emblem, in a square of `side` pixels.
pub fn logo(side: u32) -> Pixmap {
    Raster::default().thumbnail(&Scene::of_board(&emblem().drawn_board()), side, side, side as f32)
}

/// The emblem for a phone's home screen, which needs an opaque square and cuts its corners off.
pub fn app_icon(side: u32) -> Pixmap {
    let (mut icon, scene) =
        (blank(side, side, Palette::DARK.panel), Scene::of_board(&emblem().drawn_board()));
    let room = Point::new(side as f32, side as f32);
    Raster::default().draw(&scene, Placement::fit(scene.extent, room, 0.28 * room.x), &mut icon);
    icon
}
