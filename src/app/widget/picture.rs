//! An icon, a piece or a thumbnail, drawn only once it is in sight.

use iced::advanced::widget::Tree;
use iced::advanced::{Layout, Widget, layout, mouse, renderer};
use iced::{Element, Length, Rectangle, Renderer, Size, Theme};
use repop_core::level::Level;
use repop_core::plane::Point;
use repop_picture::Art;

use crate::app::look::Look;

enum Subject {
    Art(Art),
    Level(Level),
}

pub(in crate::app) struct Picture<'a> {
    look: &'a Look,
    subject: Subject,
    size: Size<Length>,
}

impl Look {
    pub(in crate::app) fn art(&self, art: Art, size: f32) -> Picture<'_> {
        let size = Size::new(size.into(), size.into());
        Picture { look: self, subject: Subject::Art(art), size }
    }

    pub(in crate::app) fn thumbnail(
        &self,
        level: &Level,
        width: impl Into<Length>,
        height: f32,
    ) -> Picture<'_> {
        let size = Size::new(width.into(), height.into());
        Picture { look: self, subject: Subject::Level(level.clone()), size }
    }
}

impl<Message> Widget<Message, Theme, Renderer> for Picture<'_> {
    fn size(&self) -> Size<Length> {
        self.size
    }

    fn layout(&mut self, _: &mut Tree, _: &Renderer, limits: &layout::Limits) -> layout::Node {
        layout::atomic(limits, self.size.width, self.size.height)
    }

    fn draw(
        &self,
        _: &Tree,
        renderer: &mut Renderer,
        _: &Theme,
        _: &renderer::Style,
        layout: Layout<'_>,
        _: mouse::Cursor,
        viewport: &Rectangle,
    ) {
        if !layout.bounds().intersects(viewport) {
            return;
        }
        let real = layout.bounds() * self.look.scale;
        let (width, height) = (real.width.round() as u32, real.height.round() as u32);
        let stamp = match &self.subject {
            Subject::Art(art) => self.look.stamp_of(*art, height),
            Subject::Level(level) => self.look.thumbnail_of(level, width, height),
        };
        let spare = height.saturating_sub(stamp.height) as f32 / 2.0;
        let (left, top) = (real.center_x() - stamp.width as f32 / 2.0, real.y + spare);
        let corner = Point::new(left.round(), top.round());
        self.look.put(renderer, stamp, corner, 1.0, layout.bounds().expand(8.0));
    }
}

impl<'a, Message> From<Picture<'a>> for Element<'a, Message> {
    fn from(picture: Picture<'a>) -> Self {
        Self::new(picture)
    }
}
