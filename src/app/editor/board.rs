//! The sheet that is drawn on, with the pointer or the keys.

use iced::widget::{column, row};
use iced::{Center, Element};

use super::{Editor, Message, Update};
use crate::app::controls::Tone;
use crate::app::look::Look;
use crate::app::parts::GAP;
use crate::app::widget::{Pointer, Stage, Touch};
use crate::board::{Cell, Lattice, Piece, WALL};
use crate::design::{Selection, Tool};
use crate::picture::{Art, Icon, Palette, Plane, Point, Rect, Scene, Slab, Sprite};

pub(super) fn art(lattice: Lattice, symbol: u8) -> Art {
    match Piece::from_byte(symbol) {
        Some(piece) => Art::Piece(lattice, piece),
        None if symbol == WALL => Art::Wall(lattice),
        None => Art::Socket(lattice),
    }
}

impl Editor {
    fn plane(&self) -> Plane {
        Plane::new(self.sheet.layout)
    }

    pub(super) fn point(&mut self, pointer: Pointer) -> Update {
        match pointer {
            Pointer::Moved(at) if self.bench.is_drawing() => self.move_to(self.plane().nearest(at)),
            Pointer::Moved(at) => self.cursor = self.plane().cell_at(at),
            Pointer::Left => self.cursor = None,
            Pointer::Pressed { at, secondary } => {
                self.cursor = self.plane().cell_at(at);
                match self.cursor {
                    Some(cell) => self.bench.press(cell, secondary),
                    None => self.bench.reset(),
                }
            }
            Pointer::Released => return self.release(),
            Pointer::Looked(camera) => self.camera = camera,
            Pointer::Scrolled(_) => {}
        }
        Update::none()
    }

    fn move_to(&mut self, cell: Cell) {
        self.cursor = Some(cell);
        self.bench.drag(&self.sheet, cell);
    }

    fn release(&mut self) -> Update {
        let patch = self.bench.release(&self.sheet);
        self.paint(patch)
    }

    pub(super) fn step(&mut self, (down, right): (isize, isize), drawing: bool) -> Update {
        let layout = self.sheet.layout;
        let to = self.cursor.map_or_else(Cell::default, |Cell { row, col }| {
            let row = row.saturating_add_signed(down).min(layout.rows - 1);
            Cell::new(row, col.saturating_add_signed(right).min(layout.row_len(row) - 1))
        });
        if drawing && !self.bench.is_drawing() {
            self.bench.press(self.cursor.unwrap_or(to), false);
        }
        self.move_to(to);
        self.look_at(to);
        if drawing && matches!(self.bench.tool, Tool::Paint | Tool::Erase) {
            self.release()
        } else {
            Update::none()
        }
    }

    /// Space. A tool that spans two cells takes one press at each.
    pub(super) fn act(&mut self) -> Update {
        let Some(cell) = self.cursor else { return self.step((0, 0), false) };
        if !self.bench.is_drawing() {
            self.bench.press(cell, false);
            if matches!(self.bench.tool, Tool::Line | Tool::Rectangle | Tool::Select) {
                return Update::none();
            }
        }
        self.release()
    }

    pub(super) fn look_at(&mut self, cell: Cell) {
        self.camera.centre = self.plane().centre(cell);
    }

    pub(super) fn zoom(&mut self, steps: f32) {
        if self.camera.zoom == 1.0 {
            self.camera.centre =
                self.cursor.map_or(self.plane().extent() * 0.5, |cell| self.plane().centre(cell));
        }
        self.camera = self.camera.zoomed(steps);
    }

    pub(super) fn board<'a>(&'a self, look: &'a Look) -> Element<'a, Message> {
        let is_news = |pointer: &Pointer| match *pointer {
            Pointer::Moved(at) if self.bench.is_drawing() => {
                Some(self.plane().nearest(at)) != self.cursor
            }
            Pointer::Moved(at) => self.plane().cell_at(at) != self.cursor,
            _ => true,
        };
        let stage = Stage {
            look,
            extent: self.plane().extent(),
            camera: self.camera,
            scene: Box::new(|_| self.scene(&look.palette)),
            still_at: None,
            touch: Touch::Draws,
            on_pointer: Box::new(move |pointer| {
                Some(pointer).filter(is_news).map(Message::Pointer)
            }),
        };
        let zoom = |icon, tip, steps| {
            look.icon_button(icon, tip, Message::Zoom(steps)).tone(Tone::Quiet).small()
        };
        let percent = look
            .button(format!("{:.0}%", self.camera.zoom * 100.0), Message::Zoom(f32::NEG_INFINITY));
        let foot = row![
            look.button("Generate…", Message::Generate)
                .small()
                .tip("Fill the board, your shape or the selection (G)"),
            iced::widget::container(
                look.detail(self.cursor.map(|cell| cell.to_string()).unwrap_or_default())
            )
            .padding([0, 8]),
            zoom(Icon::Minus, "Zoom out (- or Ctrl+wheel)", -1.0),
            percent.tone(Tone::Quiet).small().width(48).tip("Show all of it (0)"),
            zoom(Icon::Plus, "Zoom in (+ or Ctrl+wheel). The wheel and the arrows then pan", 1.0),
        ];
        look.busy_panel(column![stage, foot.align_y(Center)].spacing(8).padding(GAP)).into()
    }

    fn scene(&self, palette: &Palette) -> Scene {
        let (plane, lattice, pending) =
            (self.plane(), self.sheet.layout.lattice, self.bench.pending(&self.sheet));
        let symbol = |cell| pending.get(&cell).copied().or(self.sheet.get(cell));
        let mut scene =
            Scene::of_cells(self.sheet.layout, |cell| Some(art(lattice, symbol(cell)?)));
        if !self.shown.is_empty() {
            scene.spotlight(plane, self.shown.iter().copied());
            scene.outline(plane, self.shown.iter().copied(), palette.text);
        }
        if let Some(cell) = self.cursor {
            let paints = !matches!(self.bench.tool, Tool::Erase | Tool::Pick | Tool::Select)
                && !self.bench.is_drawing();
            let ghost =
                Sprite::new(art(lattice, self.bench.symbol), plane.centre(cell)).sized(0.55);
            scene.sprites.extend(paints.then_some(ghost));
            scene.outline(plane, [cell], palette.text);
        }
        if let Some(selection) = self.bench.selection {
            scene.spotlight(plane, selection.cells(&self.sheet).map(|(cell, _)| cell));
            scene.frames.extend(self.frame(selection, palette));
        }
        scene
    }

    /// The four sides of the box round a selection.
    fn frame(&self, selection: Selection, palette: &Palette) -> [Slab; 4] {
        let plane = self.plane();
        let centres = || selection.cells(&self.sheet).map(|(cell, _)| plane.centre(cell));
        let corner = |pick: fn(f32, f32) -> f32| {
            centres().reduce(|a, b| Point::new(pick(a.x, b.x), pick(a.y, b.y))).unwrap_or_default()
        };
        let (near, far) =
            (corner(f32::min) - plane.half_cell(), corner(f32::max) + plane.half_cell());
        let (size, thick) = (
            far - near,
            (plane.extent().x.max(plane.extent().y) / 160.0 / self.camera.zoom).max(0.05),
        );
        let sides = [
            Rect::new(near.x, near.y, size.x, thick),
            Rect::new(near.x, far.y - thick, size.x, thick),
            Rect::new(near.x, near.y, thick, size.y),
            Rect::new(far.x - thick, near.y, thick, size.y),
        ];
        sides.map(|rect| Slab { rect, radius: 0.0, colour: palette.text })
    }
}
