//! The part of a tall field that is in view, and the rail beside it that maps the whole.

use repop_core::board::Piece;

use super::{Art, Palette, Point, Rect, Scene, Slab};

/// The room for the rail, on the right of the field.
pub(super) const RAIL: f32 = 0.7;
const RAIL_WIDTH: f32 = 0.26;

#[derive(Clone, Copy, Debug)]
pub struct Scroll {
    /// The y in the field of the top of the view.
    pub(super) top: f32,
    /// The height of the whole field.
    pub(super) height: f32,
    /// The size of the view.
    pub(super) extent: Point,
}

impl Scroll {
    /// How far the view can still rise.
    pub fn room_above(self) -> f32 {
        self.top.max(0.0)
    }

    /// The view raised `by` this much, or as far as there is room.
    pub fn raised(self, by: f32) -> Self {
        Self { top: self.top - by.clamp(0.0, self.room_above()), ..self }
    }

    /// Where in the field a `point` of the view is.
    pub fn in_field(self, point: Point) -> Point {
        point + Point::new(0.0, self.top)
    }

    /// Where in the view a `point` of the field is.
    pub fn in_view(self, point: Point) -> Point {
        point - Point::new(0.0, self.top)
    }

    /// If `point` of the view is on the rail, how far the view must rise to centre on that place.
    pub fn rail_at(self, point: Point) -> Option<f32> {
        let on_rail = (self.extent.x - RAIL..self.extent.x + RAIL).contains(&point.x);
        on_rail.then(|| self.top + self.extent.y / 2.0 - point.y / self.extent.y * self.height)
    }

    /// The rail, the part of it that is in view, and a mark for each height that has a gem.
    fn rail(self, gems: impl Iterator<Item = f32>, palette: &Palette) -> Vec<Slab> {
        let (x, scale) = (self.extent.x - RAIL_WIDTH - 0.1, self.extent.y / self.height);
        let part = |from: f32, to: f32, colour| Slab {
            rect: Rect::new(x, from * scale, RAIL_WIDTH, (to - from) * scale),
            radius: RAIL_WIDTH / 2.0,
            colour,
        };
        let mut heights = Vec::from_iter(gems);
        heights.dedup();
        let half = RAIL_WIDTH / 2.0 / scale;
        let marks = heights.into_iter().map(|y| part(y - half, y + half, Piece::Gem.into()));
        let thumb =
            part(self.room_above(), self.top + self.extent.y, palette.line.mix(palette.dim, 0.45));
        [part(0.0, self.height, palette.background), thumb].into_iter().chain(marks).collect()
    }
}

impl Scene {
    /// Raises the view of a tall field.
    pub fn look_up(&mut self, by: f32) {
        self.scroll = self.scroll.map(|scroll| scroll.raised(by));
    }

    /// The part of the scene in view, measured from the view's top left. Sprites on the edge stick
    /// out, and the caller must clip them.
    pub fn view(mut self, palette: &Palette) -> Self {
        let Some(scroll) = self.scroll else { return self };
        let gems =
            self.sprites.iter().filter(|sprite| matches!(sprite.art, Art::Piece(_, Piece::Gem)));
        let rail = scroll.rail(gems.map(|gem| gem.centre.y), palette);

        let (up, bottom) = (Point::new(0.0, -scroll.top), self.extent.y);
        self.sprites.retain_mut(|sprite| {
            *sprite = sprite.moved(up);
            (-sprite.size / 2.0..bottom + sprite.size / 2.0).contains(&sprite.centre.y)
        });
        self.labels.retain_mut(|label| {
            label.at = scroll.in_view(label.at);
            // The label of a shot that lands out of sight stays at the top edge.
            label.at.y = if label.pill { label.at.y.max(1.0) } else { label.at.y };
            (0.0..bottom - 0.3).contains(&label.at.y)
        });
        for slabs in [&mut self.slabs, &mut self.frames] {
            slabs.retain_mut(|Slab { rect, .. }| {
                let (from, to) = (rect.corner.y + up.y, rect.corner.y + rect.size.y + up.y);
                (rect.corner.y, rect.size.y) = (from.max(0.0), to.min(bottom) - from.max(0.0));
                rect.size.y > 0.0
            });
        }
        self.slabs.extend(rail);
        self
    }
}
