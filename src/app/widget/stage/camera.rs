//! Which part of a scene is in sight, and where in the window that is.

use iced::{Rectangle, Renderer, mouse};
use repop_core::plane::Point;
use repop_picture::Placement;

use super::drawing::quad;
use super::{Pointer, Stage, State};

/// The most pixels to a cell when the whole scene is in sight, and when zoomed in.
const LARGEST_FITTED: f32 = 76.0;
const LARGEST_ZOOMED: f32 = 128.0;
/// The thickness of the bars that show which part of a zoomed scene is in sight.
const BAR: f32 = 5.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::app) struct Camera {
    /// 1 shows the whole scene.
    pub zoom: f32,
    /// The point to keep as near the middle as the edges allow.
    pub centre: Point,
}

impl Default for Camera {
    fn default() -> Self {
        Self { zoom: 1.0, centre: Point::default() }
    }
}

impl Camera {
    /// How much one step of zoom enlarges.
    pub(super) const STEP: f32 = 1.25;

    pub fn zoomed(self, steps: f32) -> Self {
        Self { zoom: (self.zoom * Self::STEP.powf(steps)).max(1.0), ..self }
    }
}

impl<Message> Stage<'_, Message> {
    /// The real pixels to a cell when the whole scene is in sight.
    fn fitted(&self, bounds: Rectangle) -> f32 {
        let room = Point::new(bounds.width, bounds.height) * self.look.scale;
        Placement::fit(self.extent, room, LARGEST_FITTED * self.look.scale).unit
    }

    /// `camera`, with its zoom capped where cells reach their largest size.
    fn limited(&self, bounds: Rectangle, camera: Camera) -> Camera {
        let most = LARGEST_ZOOMED * self.look.scale / self.fitted(bounds);
        Camera { zoom: camera.zoom.min(most), ..camera }
    }

    /// Where `camera` puts the scene, in real pixels from the corner of the window.
    pub(super) fn placement(&self, bounds: Rectangle, camera: Camera) -> Placement {
        let real = bounds * self.look.scale;
        let room = Point::new(real.width, real.height);
        let fitted = self.fitted(bounds);
        let zoomed = (fitted * self.limited(bounds, camera).zoom).round();
        let unit = if camera.zoom > 1.0 { zoomed.max(fitted) } else { fitted };
        let along = |start: f32, room: f32, extent: f32, centre: f32| {
            let spare = room - extent * unit;
            let offset = if spare >= 0.0 {
                spare / 2.0
            } else {
                (room / 2.0 - centre * unit).clamp(spare, 0.0)
            };
            (start + offset).round()
        };
        let x = along(real.x, room.x, self.extent.x, camera.centre.x);
        let y = along(real.y, room.y, self.extent.y, camera.centre.y);
        Placement { origin: Point::new(x, y), unit }
    }

    /// The part of the window that the scene covers.
    pub(super) fn covered(&self, Placement { origin, unit }: Placement) -> Rectangle {
        let size = self.extent * unit;
        Rectangle { x: origin.x, y: origin.y, width: size.x, height: size.y }
            * (1.0 / self.look.scale)
    }

    pub(super) fn in_scene(&self, placement: Placement, point: iced::Point) -> Point {
        (Point::new(point.x, point.y) * self.look.scale - placement.origin) * (1.0 / placement.unit)
    }

    /// The camera that zooms by `steps`, and brings what is at `from` in the window to `to`.
    pub(super) fn look_at(
        &self,
        bounds: Rectangle,
        steps: f32,
        from: iced::Point,
        to: iced::Point,
    ) -> Pointer {
        Pointer::Looked(self.moved(self.camera, bounds, steps, from, to))
    }

    /// As [`look_at`](Self::look_at), but starting from any `camera`.
    pub(super) fn moved(
        &self,
        camera: Camera,
        bounds: Rectangle,
        steps: f32,
        from: iced::Point,
        to: iced::Point,
    ) -> Camera {
        let held = self.in_scene(self.placement(bounds, camera), from);
        let camera = self.limited(bounds, camera.zoomed(steps));
        let off = (bounds.center() - to) * (self.look.scale / self.placement(bounds, camera).unit);
        Camera { centre: held + Point::new(off.x, off.y), ..camera }
    }

    /// What has to be told after the view has changed: that a zoom went too far, or that another
    /// part of the scene is under the pointer.
    pub(super) fn after_looking(
        &self,
        state: &mut State,
        bounds: Rectangle,
        cursor: mouse::Cursor,
    ) -> Option<Pointer> {
        let camera = self.limited(bounds, self.camera);
        if camera != self.camera {
            return Some(Pointer::Looked(camera));
        }
        let at = self.in_scene(self.placement(bounds, camera), cursor.position_over(bounds)?);
        let before = std::mem::replace(state.pointed_at.as_mut()?, at);
        (before.distance(at) > 0.01).then_some(Pointer::Moved(at))
    }

    pub(super) fn draw_bars(
        &self,
        renderer: &mut Renderer,
        bounds: Rectangle,
        placement: Placement,
    ) {
        let whole = self.covered(placement);
        let thumb = |start: f32, room: f32, whole_start: f32, whole: f32| {
            let share = room / whole;
            (whole > room + 1.0).then_some((start + (start - whole_start) * share, room * share))
        };
        let across = thumb(bounds.x, bounds.width, whole.x, whole.width).map(|(x, width)| {
            Rectangle { x, y: bounds.y + bounds.height + 1.0, width, height: BAR }
        });
        let upright = thumb(bounds.y, bounds.height, whole.y, whole.height).map(|(y, height)| {
            Rectangle { x: bounds.x + bounds.width + 1.0, y, width: BAR, height }
        });
        for bar in across.into_iter().chain(upright) {
            quad(renderer, bar, BAR / 2.0, self.look.palette.dim);
        }
    }
}
