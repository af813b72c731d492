//! The picture of the sheet, with all that the tools and the check mark on it.

use std::collections::HashMap;

use repop_core::board::{Board, Cell, Lattice, Piece, WALL};
use repop_core::game::State;
use repop_core::level::{Level, Rules};
use repop_core::plane::{Plane, Point, Rect};
use repop_data::design::{Axis, Mirror, Tool, WinningOpening};
use repop_picture::{Art, Palette, Rgb, Scene, Slab, Sprite};
use repop_solve::generate::BLANK;

use super::{Editor, solutions};

pub(super) fn art(lattice: Lattice, symbol: u8) -> Art {
    match Piece::from_byte(symbol) {
        Some(piece) => Art::Piece(lattice, piece),
        None if symbol == WALL => Art::Wall(lattice),
        None => Art::Socket(lattice),
    }
}

/// The start of `level`, with all of its field in view.
pub(super) fn setting(level: &Level) -> State {
    let mut rules = level.rules().clone();
    if let Rules::Bubble(rules) = &mut rules {
        rules.scroll = false;
    }
    State::new(&Level::new(rules, level.rows()).expect("any field can do without scrolling"))
}

fn mark_shots(scene: &mut Scene, plane: Plane, shots: &[WinningOpening], palette: &Palette) {
    // Where both held bubbles win, they share the cell.
    for shots in shots.chunk_by(|one, other| one.cells == other.cells) {
        let (count, cell) = (shots.len() as f32, shots[0].cells[0]);
        scene.sprites.extend((0..).zip(shots).map(|(place, shot): (u8, _)| {
            let aside = Point::new(0.4 * (f32::from(place) - (count - 1.0) / 2.0), 0.0);
            let bubble = Art::Piece(plane.lattice(), Piece::Coloured(shot.colour));
            Sprite::new(bubble, plane.centre(cell) + aside).sized(0.8 - 0.2 * count)
        }));
        scene.outline(plane, [cell], palette.text);
    }
}

/// Shrinks the pieces and links those of each group, so that groups which touch stand apart.
fn mark_groups(scene: &mut Scene, board: &Board, groups: &[WinningOpening], palette: &Palette) {
    const TILE: f32 = 0.7;
    const LINK: f32 = 0.14;
    let plane = Plane::new(board.layout());
    let group_of: HashMap<Cell, usize> = (groups.iter().enumerate())
        .flat_map(|(index, group)| group.cells.iter().map(move |&cell| (cell, index)))
        .collect();
    let mut links = Vec::new();
    for sprite in scene.sprites.iter_mut().filter(|sprite| matches!(sprite.art, Art::Piece(..))) {
        sprite.size = TILE;
        let cell = plane.nearest(sprite.centre);
        let Some(group) = group_of.get(&cell) else { continue };
        for next in board.neighbours(cell).filter(|next| group_of.get(next) == Some(group)) {
            // Each tile draws its half of the link, in dots that overlap.
            let along =
                [0.35, 0.4, 0.45, 0.5].map(|it| sprite.centre.towards(plane.centre(next), it));
            links.extend(along.map(|at| Sprite::new(Art::Disc(palette.text), at).sized(LINK)));
        }
    }
    scene.sprites.splice(..0, links);
}

impl Editor {
    pub(super) fn scene(&self, palette: &Palette) -> Scene {
        if let Some(tour) = &self.tour {
            return solutions::scene(tour, palette);
        }
        let (plane, lattice) = (self.plane(), self.sheet.layout.lattice);
        // The game's own walls, line and launcher, round the cells as they are drawn.
        let mut scene = Scene::of(&self.setting, palette);
        let floor = plane.centre(Cell::new(self.sheet.layout.rows - 1, 1)).y + plane.half_cell().y;
        let around: Vec<Sprite> =
            scene.sprites.drain(..).filter(|it| it.centre.y > floor).collect();
        scene.frames.clear();
        let pending = self.bench.pending(&self.sheet);
        scene.sprites.extend(self.sheet.cells().map(|(cell, drawn)| {
            let centre = plane.centre(cell);
            match art(lattice, pending.get(&cell).copied().unwrap_or(drawn)) {
                // A socket has the colour of the field.
                Art::Socket(Lattice::Bubble) => {
                    Sprite::new(Art::Disc(palette.line), centre).sized(0.2)
                }
                art => Sprite::new(art, centre),
            }
        }));
        self.mark_findings(&mut scene, palette);
        self.mark_tools(&mut scene, palette);
        scene.sprites.extend(around);
        scene
    }

    fn mark_findings(&self, scene: &mut Scene, palette: &Palette) {
        let plane = self.plane();
        if !self.shown.is_empty() {
            scene.spotlight(plane, self.shown.iter().copied());
            scene.outline(plane, self.shown.iter().copied(), palette.text);
        } else if self.shows_openings {
            let openings = &self.findings.winning_openings;
            scene.spotlight(plane, openings.iter().flat_map(|it| it.cells.iter().copied()));
            match plane.lattice() {
                Lattice::Bubble => mark_shots(scene, plane, openings, palette),
                _ => mark_groups(scene, self.setting.board(), openings, palette),
            }
        }
    }

    fn mark_tools(&self, scene: &mut Scene, palette: &Palette) {
        let (plane, layout, bench) = (self.plane(), self.sheet.layout, &self.bench);
        let selected = bench.selected(&self.sheet);
        if !selected.is_empty() {
            scene.spotlight(plane, selected.iter().copied());
            let (near, far) = self.bounds(selected.into_iter());
            let (right, bottom) = (Point::new(far.x, near.y), Point::new(near.x, far.y));
            let sides = [(near, right), (bottom, far), (near, bottom), (right, far)];
            scene.frames.extend(sides.map(|(from, to)| self.line(from, to, palette.text)));
        }
        let draws = !matches!(bench.tool, Tool::Pick | Tool::Select);
        for &axis in bench.mirrors.iter().filter(|_| draws) {
            let Some(pair) = Mirror::of_sheet(axis, layout).between(layout) else { continue };
            let middle = plane.centre(pair[0]).towards(plane.centre(pair[1]), 0.5);
            let (near, far) = self.bounds(layout.cells());
            let (from, to) = match axis {
                Axis::Across => (Point::new(middle.x, near.y), Point::new(middle.x, far.y)),
                Axis::Upright => (Point::new(near.x, middle.y), Point::new(far.x, middle.y)),
            };
            scene.frames.push(self.line(from, to, palette.accent));
        }
        if let Some(cell) = self.cursor {
            let brush = Sprite::new(art(layout.lattice, bench.symbol), plane.centre(cell));
            let has_piece = bench.tool != Tool::Erase && bench.symbol != BLANK;
            let paints = draws && has_piece && !bench.is_drawing();
            scene.sprites.extend(paints.then_some(brush.sized(0.55)));
            scene.outline(plane, [cell], palette.text);
        }
    }

    /// The top left and bottom right corners of the box round `cells`.
    fn bounds(&self, cells: impl Iterator<Item = Cell>) -> (Point, Point) {
        let plane = self.plane();
        let boxes = cells.map(|cell| plane.centre(cell)).map(|centre| (centre, centre));
        let each = |a: Point, b: Point, pick: fn(f32, f32) -> f32| {
            Point::new(pick(a.x, b.x), pick(a.y, b.y))
        };
        let (near, far) = boxes
            .reduce(|a, b| (each(a.0, b.0, f32::min), each(a.1, b.1, f32::max)))
            .unwrap_or_default();
        (near - plane.half_cell(), far + plane.half_cell())
    }

    /// A horizontal or vertical line, a few pixels thick at any zoom.
    fn line(&self, from: Point, to: Point, colour: Rgb) -> Slab {
        let extent = self.extent();
        let thick = (extent.x.max(extent.y) / 220.0 / self.camera.zoom).max(0.04);
        let size = to - from + Point::new(thick, thick);
        let rect = Rect { corner: from - Point::new(thick, thick) * 0.5, size };
        Slab { rect, radius: 0.0, colour }
    }
}
