//! The sheet that is drawn on, with the pointer or the keys.

use iced::widget::{column, container, row};
use iced::{Center, Element};
use repop_core::board::Cell;
use repop_core::plane::{Plane, Point};
use repop_core::text::counted;
use repop_data::design::{Tool, Workbench};
use repop_picture::{Icon, extent_of, plane_of};

use super::{Editor, Message, Update};
use crate::app::controls::Tone;
use crate::app::look::Look;
use crate::app::parts::GAP;
use crate::app::widget::{Pointer, Stage, Touch};

impl Editor {
    pub(in crate::app) fn plane(&self) -> Plane {
        plane_of(&self.setting)
    }

    pub(in crate::app) fn extent(&self) -> Point {
        let toured = self.tour.as_ref().map(|tour| tour.next_move().0);
        extent_of(self.aim.as_ref().map(|aim| &aim.state).or(toured).unwrap_or(&self.setting))
    }

    /// The cell of the sheet that the pointer is on. A gesture goes on at the edge when it leaves.
    fn cell_at(&self, point: Point) -> Option<Cell> {
        match self.bench.is_drawing() {
            true => Some(self.sheet.clamp(self.plane().nearest(point))),
            false => self.plane().cell_at(point).filter(|&cell| self.sheet.get(cell).is_some()),
        }
    }

    pub(super) fn point(&mut self, pointer: Pointer) -> Update {
        match (pointer, &mut self.aim) {
            (Pointer::Looked(camera), _) => self.camera = camera,
            (Pointer::Moved(at), Some(aim)) => aim.point_at(at),
            (Pointer::Pressed { .. }, Some(aim)) => aim.swap(),
            (Pointer::Moved(at), None) => self.move_to(self.cell_at(at)),
            (Pointer::Pressed { at, secondary }, None) => {
                self.typing.finish();
                self.cursor = self.cell_at(at);
                match self.cursor {
                    Some(cell) => self.bench.press(cell, secondary),
                    None => self.bench.put_down(),
                }
            }
            (Pointer::Released, _) => return self.paint(Workbench::release),
            (Pointer::Left, _) => self.cursor = None,
            (Pointer::Scrolled(_), _) => {}
        }
        Update::none()
    }

    fn move_to(&mut self, cell: Option<Cell>) {
        self.cursor = cell;
        if let Some(cell) = cell {
            self.bench.drag(&self.sheet, cell);
        }
    }

    /// An arrow turns the aim, or moves the selection, or else the cursor.
    pub(super) fn step(&mut self, (down, right): (isize, isize), shift: bool) -> Update {
        if let Some(aim) = &mut self.aim {
            aim.turn(right, shift);
            return Update::none();
        } else if self.bench.floating().is_some() {
            let update = self.paint(|bench, sheet| bench.nudge(sheet, (down, right)));
            if let Some(selection) = self.bench.selection() {
                self.look_at(selection.first);
            }
            return update;
        }
        let to = self.cursor.map_or_else(Cell::default, |Cell { row, col }| {
            self.sheet
                .clamp(Cell::new(row.saturating_add_signed(down), col.saturating_add_signed(right)))
        });
        if shift && !self.bench.is_drawing() {
            self.bench.press(self.cursor.unwrap_or(to), false);
        }
        self.move_to(Some(to));
        self.look_at(to);
        if shift && matches!(self.bench.tool, Tool::Paint | Tool::Erase) {
            self.paint(Workbench::release)
        } else {
            Update::none()
        }
    }

    /// What Space does. A tool that spans two cells takes one press at each.
    pub(super) fn act(&mut self) -> Update {
        match (&mut self.aim, self.cursor) {
            (Some(aim), _) => aim.swap(),
            _ if self.bench.is_drawing() => return self.paint(Workbench::release),
            _ if self.bench.floating().is_some() => self.bench.put_down(),
            (None, None) => return self.step((0, 0), false),
            (None, Some(cell)) => {
                self.bench.press(cell, false);
                if !matches!(self.bench.tool, Tool::Line | Tool::Rectangle | Tool::Select) {
                    return self.paint(Workbench::release);
                }
            }
        }
        Update::none()
    }

    pub(super) fn look_at(&mut self, cell: Cell) {
        self.camera.centre = self.plane().centre(cell);
    }

    pub(super) fn zoom(&mut self, steps: f32) {
        if self.camera.zoom == 1.0 {
            self.camera.centre =
                self.cursor.map_or(self.extent() * 0.5, |cell| self.plane().centre(cell));
        }
        self.camera = self.camera.zoomed(steps);
    }

    /// What there is to say under the board.
    fn status(&self) -> Option<String> {
        match (&self.aim, self.bench.floating().map_or(0, |floating| floating.overhang())) {
            (Some(aim), _) => aim.describe(),
            (None, 0) => self.cursor.map(|cell| cell.to_string()),
            (None, over) => {
                Some(format!("{} over the edge will be cut off", counted(over, "piece")))
            }
        }
    }

    pub(super) fn board<'a>(&'a self, look: &'a Look) -> Element<'a, Message> {
        let is_news = |pointer: &Pointer| match *pointer {
            Pointer::Moved(at) => self.aim.is_some() || self.cell_at(at) != self.cursor,
            _ => true,
        };
        let stage = Stage {
            look,
            extent: self.extent(),
            camera: self.camera,
            scene: Box::new(|_| match &self.aim {
                Some(aim) => aim.scene(&look.palette),
                None => self.scene(&look.palette),
            }),
            still_at: None,
            touch: Touch::Draws,
            on_pointer: Box::new(move |pointer| {
                Some(pointer).filter(is_news).map(Message::Pointer)
            }),
        };
        let zoom = |icon, tip, steps| look.tool(icon, tip, Message::Zoom(steps));
        let percent = look
            .button(format!("{:.0}%", self.camera.zoom * 100.0), Message::Zoom(f32::NEG_INFINITY));
        let foot = row![
            look.button("Generate…", Message::Generate)
                .small()
                .tip("Fill the board, your shape or the selection (G)"),
            container(look.detail(self.status().unwrap_or_default())).padding([0, 8]),
            zoom(Icon::Minus, "Zoom out (- or Ctrl+wheel)", -1.0),
            percent.tone(Tone::Quiet).small().width(48).tip("Show all of it (0)"),
            zoom(Icon::Plus, "Zoom in (+ or Ctrl+wheel). The wheel and the arrows then pan", 1.0),
        ];
        look.busy_panel(column![stage, foot.align_y(Center)].spacing(8).padding(GAP)).into()
    }
}
