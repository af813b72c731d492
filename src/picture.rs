//! A state, its effects and a time, as plain shapes. The window, the thumbnails, PNG and GIF all
//! draw the same [`Scene`].

mod bubbles;
mod film;
mod lettering;
mod logo;
mod outline;
mod palette;
mod plane;
mod raster;
mod results;
mod sprite;
pub(crate) mod svg;
mod tiles;

use std::collections::HashSet;
use std::time::Duration;

pub(crate) use bubbles::Field;
pub(crate) use film::{gif, png};
pub(crate) use logo::logo;
pub(crate) use outline::Icon;
pub(crate) use palette::{Palette, Rgb};
pub(crate) use plane::{Plane, Point, Rect};
pub(crate) use raster::{Placement, Raster};
pub(crate) use results::results_png;
pub(crate) use sprite::{Art, Mark, Style};

use crate::board::{Board, Cell, Lattice, Layout};
use crate::event::Event;
use crate::game::{Effects, IllegalMove, State};

/// Inter, in all its weights, for the window and for captions.
pub(crate) static TYPEFACE: &[u8] = damascene_fonts_inter::INTER_VARIABLE;

/// Outlining more cells than this would make the pointer lag.
const MOST_OUTLINED: usize = 300;

/// What to draw, from the back to the front, in units of one cell.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scene {
    /// The far corner of all that there is to see.
    pub extent: Point,
    pub slabs: Vec<Slab>,
    pub sprites: Vec<Sprite>,
    pub frames: Vec<Slab>,
    pub labels: Vec<Label>,
}

/// A filled rectangle with round corners.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slab {
    pub rect: Rect,
    pub radius: f32,
    pub colour: Rgb,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sprite {
    pub art: Art,
    pub centre: Point,
    pub size: f32,
    pub opacity: f32,
}

/// Words of a fixed size, however large the cells are.
#[derive(Clone, Debug)]
pub(crate) struct Label {
    pub text: String,
    pub at: Point,
    /// A pill stands above `at`; plain words hang below it.
    pub pill: bool,
}

impl Sprite {
    pub fn new(art: Art, centre: Point) -> Self {
        Self { art, centre, size: 1.0, opacity: 1.0 }
    }

    pub fn sized(self, size: f32) -> Self {
        Self { size, ..self }
    }

    pub fn faded(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    /// Swells a little, and then shrinks to nothing, as `t` goes from 0 to 1.
    fn popping(self, t: f32) -> Option<Self> {
        (t < 1.0).then(|| self.sized(1.0 + 0.7 * t - 1.7 * t * t))
    }
}

impl Scene {
    /// A position at rest.
    pub fn of(state: &State, palette: &Palette) -> Self {
        match Field::of(state) {
            Some(field) => field.still(state, palette),
            None => tiles::still(state.board()),
        }
    }

    /// The pieces alone, with no room under the last row of bubbles.
    pub fn of_board(board: &Board) -> Self {
        let mut layout = board.layout();
        if layout.lattice == Lattice::Bubble {
            layout.rows = board.pieces().last().map_or(1, |(cell, _)| cell.row + 1);
        }
        Self::of_cells(layout, |cell| match board.piece(cell) {
            Some(piece) => Some(Art::Piece(layout.lattice, piece)),
            None if layout.lattice == Lattice::Bubble => None,
            None => board.contains(cell).then_some(Art::Socket(layout.lattice)),
        })
    }

    pub fn of_cells(layout: Layout, art: impl Fn(Cell) -> Option<Art>) -> Self {
        let plane = Plane::new(layout);
        Self::of_sprites(layout, |cell| Some(Sprite::new(art(cell)?, plane.centre(cell))))
    }

    /// From the floor up, so that a falling tile is in front of the cells that it passes.
    fn of_sprites(layout: Layout, sprite: impl Fn(Cell) -> Option<Sprite>) -> Self {
        let row = |row| (0..layout.row_len(row)).map(move |col| Cell::new(row, col));
        let sprites = (0..layout.rows).rev().flat_map(row).filter_map(sprite).collect();
        Self { extent: Plane::new(layout).extent(), sprites, ..Self::default() }
    }

    /// Dims every piece that is not at one of `cells`.
    pub fn spotlight(&mut self, plane: Plane, cells: impl IntoIterator<Item = Cell>) {
        let lit: HashSet<Cell> = cells.into_iter().collect();
        let pieces = self.sprites.iter_mut().filter(|sprite| matches!(sprite.art, Art::Piece(..)));
        pieces
            .filter(|sprite| !lit.contains(&plane.nearest(sprite.centre)))
            .for_each(|sprite| sprite.opacity = 0.45);
    }

    pub fn outline(&mut self, plane: Plane, cells: impl IntoIterator<Item = Cell>, colour: Rgb) {
        let art = Art::Outline(plane.lattice(), colour);
        self.sprites.extend(cells.into_iter().map(|cell| Sprite::new(art, plane.centre(cell))));
    }
}

/// Where the cells of `state` are in its [`Scene`].
pub(crate) fn plane_of(state: &State) -> Plane {
    Field::of(state).map_or_else(|| Plane::new(state.board().layout()), |field| field.plane())
}

/// The [`Scene::extent`] of `state`, without drawing it.
pub(crate) fn extent_of(state: &State) -> Point {
    Field::of(state).map_or_else(|| plane_of(state).extent(), Field::extent)
}

/// One move, with all that is needed to show it before or as it happens.
#[derive(Clone, Debug)]
pub(crate) struct Motion {
    pub before: State,
    pub event: Event,
    pub after: State,
    pub effects: Effects,
}

impl Motion {
    pub fn new(before: &State, event: Event) -> Result<Self, IllegalMove> {
        let (after, effects) = before.apply(event)?;
        Ok(Self { before: before.clone(), event, after, effects })
    }

    /// How many pieces go or move.
    pub fn size(&self) -> usize {
        self.effects.popped().len() + self.effects.dropped().len() + self.effects.moved().len()
    }

    pub fn duration(&self) -> Duration {
        Duration::from_millis(match self.event {
            Event::Pop(_) => 280,
            Event::Shoot(_) => 420,
            Event::Swap => 160,
        })
    }

    /// The move in progress, as `t` goes from 0 to 1.
    pub fn at(&self, t: f32, palette: &Palette) -> Scene {
        match Field::of(&self.before) {
            Some(field) => field.moving(self, t, palette),
            None => tiles::moving(self, t),
        }
    }

    /// On a scene of the position before it, outlines what the move would take in `ink`, and draws
    /// a shot's `path`. Of a very large group it outlines the part round the cell that was chosen.
    pub fn foretell(&self, scene: &mut Scene, ink: Rgb, path: Rgb) {
        let going = self.effects.popped().iter().chain(self.effects.dropped());
        let landing = self.effects.landing();
        let mut going: Vec<Cell> =
            going.map(|&(cell, _)| cell).filter(|&cell| Some(cell) != landing).collect();
        if going.len() > MOST_OUTLINED {
            let chosen =
                if let Event::Pop(cell) = self.event { cell } else { landing.unwrap_or_default() };
            going.select_nth_unstable_by_key(MOST_OUTLINED, |cell| {
                cell.row.abs_diff(chosen.row).pow(2) + cell.col.abs_diff(chosen.col).pow(2)
            });
            going.truncate(MOST_OUTLINED);
        }
        scene.outline(plane_of(&self.before), going, ink);
        if let Some(field) = Field::of(&self.before) {
            field.foretell(self, scene, path);
        }
    }

    /// Dims every tile but those that a pop would take, so that the eye finds them on a full board.
    pub fn spotlight(&self, scene: &mut Scene) {
        if let Event::Pop(_) = self.event {
            scene.spotlight(
                plane_of(&self.before),
                self.effects.popped().iter().map(|&(cell, _)| cell),
            );
        }
    }
}

/// How far `t` is through the part of a move from `start` to `end`.
fn phase(t: f32, start: f32, end: f32) -> f32 {
    ((t - start) / (end - start)).clamp(0.0, 1.0)
}

fn ease(t: f32) -> f32 {
    t * t * (3.0 - 2.0 * t)
}

#[cfg(test)]
mod tests;
