//! A state, its effects and a time, as plain shapes. The window, the thumbnails, PNG and GIF all
//! draw the same [`Scene`].
//!
//! This crate is a part of Repop, with no stable API: programs should use the `repop` crate.

mod advice;
pub mod aiming;
mod bubbles;
mod bursts;
mod field;
mod film;
mod label;
mod launcher;
mod lettering;
mod logo;
mod motion;
mod outline;
mod palette;
mod pixels;
mod preview;
mod raster;
mod results;
mod scroll;
mod shot;
pub mod sound;
mod sprite;
pub mod svg;
mod tiles;

use std::collections::HashSet;

use repop_core::plane::{Plane, Point, Rect};

pub use advice::Advice;
pub(crate) use field::Field;
pub use film::{gif, png};
pub use lettering::{TYPEFACE, add_typeface};
pub use logo::{app_icon, emblem, logo};
pub use motion::Motion;
pub use outline::Icon;
pub use palette::{Palette, Rgb};
pub use pixels::{rgba_to_png, straight_rgba, to_png};
pub use preview::Guide;
pub use raster::{Placement, Raster, blank};
pub use results::results_png;
pub use sprite::{Art, Mark, Style};

use repop_core::board::{Board, Cell, Lattice, Layout};
use repop_core::game::State;
use repop_core::level::Rules;

use scroll::Scroll;

/// What to draw, from the back to the front, in units of one cell.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// The size of all that there is to see or, on a tall field, of the part in view.
    pub extent: Point,
    /// On a tall field, which part is in view. Call [`view`](Self::view) before drawing.
    pub scroll: Option<Scroll>,
    /// The rectangles behind the sprites.
    pub slabs: Vec<Slab>,
    /// The pieces and marks.
    pub sprites: Vec<Sprite>,
    /// The rectangles in front of the sprites.
    pub frames: Vec<Slab>,
    /// The text, in front of everything else.
    pub labels: Vec<Label>,
}

/// A filled rectangle with round corners.
#[derive(Clone, Copy, Debug)]
pub struct Slab {
    /// The place and size, in cells.
    pub rect: Rect,
    /// The corners' radius, in cells.
    pub radius: f32,
    /// The fill.
    pub colour: Rgb,
}

/// A small picture at a place in a scene.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite {
    /// What the sprite shows.
    pub art: Art,
    /// The sprite's centre, in cells.
    pub centre: Point,
    /// The sprite's height, in cells.
    pub size: f32,
    /// From 0, invisible, to 1, opaque.
    pub opacity: f32,
}

/// Words of a fixed size, however large the cells are.
#[derive(Clone, Debug)]
pub struct Label {
    /// One line of text.
    pub text: String,
    /// The point that the text is centred on horizontally, in cells.
    pub at: Point,
    /// A pill stands above `at`; plain words hang below it.
    pub pill: bool,
}

impl Sprite {
    /// An opaque sprite, one cell in size.
    pub fn new(art: Art, centre: Point) -> Self {
        Self { art, centre, size: 1.0, opacity: 1.0 }
    }

    /// This sprite at `size` cells high.
    pub fn sized(self, size: f32) -> Self {
        Self { size, ..self }
    }

    pub(crate) fn faded(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    fn moved(self, by: Point) -> Self {
        Self { centre: self.centre + by, ..self }
    }
}

impl Scene {
    /// A position at rest.
    pub fn of(state: &State, palette: &Palette) -> Self {
        match Arena::of(state) {
            Arena::Tiles(_) => tiles::still(state.board()),
            Arena::Bubbles(field) => bubbles::still(field, state, palette),
        }
    }

    /// The pieces alone, with no room under the last row of bubbles.
    pub fn of_board(board: &Board) -> Self {
        let mut layout = board.layout();
        if layout.lattice == Lattice::Bubble {
            layout.rows = board.lowest_row().unwrap_or(0) + 1;
        }
        let plane = Plane::new(layout);
        let art = |cell| match board.piece(cell) {
            Some(piece) => Some(Art::Piece(layout.lattice, piece)),
            None if layout.lattice == Lattice::Bubble => None,
            None => board.contains(cell).then_some(Art::Socket(layout.lattice)),
        };
        Self::of_sprites(layout, |cell| Some(Sprite::new(art(cell)?, plane.centre(cell))))
    }

    /// Orders the sprites from the floor up, so that a falling tile is in front of cells it passes.
    fn of_sprites(layout: Layout, sprite: impl Fn(Cell) -> Option<Sprite>) -> Self {
        let row = |row| (0..layout.row_len(row)).map(move |col| Cell::new(row, col));
        let sprites = (0..layout.rows).rev().flat_map(row).filter_map(sprite).collect();
        Self { extent: Plane::new(layout).extent(), sprites, ..Self::default() }
    }

    /// Dims every piece that is not at one of `cells`.
    pub fn spotlight(&mut self, plane: Plane, cells: impl IntoIterator<Item = Cell>) {
        let lit: HashSet<Cell> = cells.into_iter().collect();
        let pieces = self.sprites.iter_mut().filter(|sprite| matches!(sprite.art, Art::Piece(..)));
        for sprite in pieces.filter(|sprite| !lit.contains(&plane.nearest(sprite.centre))) {
            sprite.opacity = 0.45;
        }
    }

    /// Draws an outline round each of `cells`.
    pub fn outline(&mut self, plane: Plane, cells: impl IntoIterator<Item = Cell>, colour: Rgb) {
        let art = Art::Outline(plane.lattice(), colour);
        self.sprites.extend(cells.into_iter().map(|cell| Sprite::new(art, plane.centre(cell))));
    }
}

/// The geometry of a state's [`Scene`].
#[derive(Clone, Copy, Debug)]
pub enum Arena {
    /// SameGame's grid.
    Tiles(Plane),
    /// Bubble Shooter's field and launcher.
    Bubbles(Field),
}

impl Arena {
    /// The geometry of `state`.
    pub fn of(state: &State) -> Self {
        match state.rules() {
            Rules::SameGame(_) => Self::Tiles(Plane::new(state.board().layout())),
            Rules::Bubble(rules) => Self::Bubbles(Field::of(rules, state)),
            _ => unreachable!(),
        }
    }
}

/// Where the cells of `state` are in its [`Scene`].
pub fn plane_of(state: &State) -> Plane {
    match Arena::of(state) {
        Arena::Tiles(plane) => plane,
        Arena::Bubbles(field) => field.plane(),
    }
}

/// The extent of the [`Scene`] of `state`, without drawing it.
pub fn extent_of(state: &State) -> Point {
    match Arena::of(state) {
        Arena::Tiles(plane) => plane.extent(),
        Arena::Bubbles(field) => field.extent(),
    }
}

/// The [`Scene::scroll`] of `state`, without drawing it.
pub fn scroll_of(state: &State) -> Option<Scroll> {
    match Arena::of(state) {
        Arena::Tiles(_) => None,
        Arena::Bubbles(field) => field.scroll(),
    }
}

/// How far `t` is through the part of a move from `start` to `end`.
fn phase(t: f32, start: f32, end: f32) -> f32 {
    ((t - start) / (end - start)).clamp(0.0, 1.0)
}

/// Eases `t`, from 0 to 1, so that it starts and ends slowly.
pub fn ease(t: f32) -> f32 {
    t * t * (3.0 - 2.0 * t)
}

/// Quick at first, and slowing to a stop.
fn ease_out(t: f32) -> f32 {
    1.0 - (1.0 - t).powi(3)
}

/// From 0 up to 1, and back.
fn hop(t: f32) -> f32 {
    4.0 * t * (1.0 - t)
}

#[cfg(test)]
mod tests;
