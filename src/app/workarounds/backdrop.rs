//! A panel's background, in patches. The software renderer fills the whole of a rectangle for each
//! small change within it, which behind a board would be most of a frame's time.
//!
//! Upstream: no report is known.

use iced::advanced::widget::Tree;
use iced::advanced::{Layout, Renderer as _, Widget, layout, mouse, renderer};
use iced::{Color, Length, Rectangle, Renderer, Size, Theme, border};

const PATCH: usize = 64;

pub(in crate::app) struct Backdrop {
    pub fill: Color,
    pub radius: f32,
}

impl<Message> Widget<Message, Theme, Renderer> for Backdrop {
    fn size(&self) -> Size<Length> {
        Size::new(Length::Fill, Length::Fill)
    }

    fn layout(&mut self, _: &mut Tree, _: &Renderer, limits: &layout::Limits) -> layout::Node {
        layout::Node::new(limits.max())
    }

    fn draw(
        &self,
        _: &Tree,
        renderer: &mut Renderer,
        _: &Theme,
        _: &renderer::Style,
        layout: Layout<'_>,
        _: mouse::Cursor,
        _: &Rectangle,
    ) {
        let (whole, cap) = (layout.bounds(), 2.0 * self.radius);
        let mut fill = |bounds, radius| {
            renderer.fill_quad(
                renderer::Quad { bounds, border: border::rounded(radius), ..Default::default() },
                self.fill,
            );
        };
        fill(Rectangle { height: cap, ..whole }, self.radius);
        fill(Rectangle { y: whole.y + whole.height - cap, height: cap, ..whole }, self.radius);
        let middle = whole.shrink([self.radius, 0.0]);
        let steps = |length: f32| (0..length as usize).step_by(PATCH).map(|step| step as f32);
        for (x, y) in steps(middle.height).flat_map(|y| steps(middle.width).map(move |x| (x, y))) {
            // They overlap, so that no seam shows at a fractional scale.
            let side = PATCH as f32 + 2.0;
            let patch = Rectangle { x: middle.x + x, y: middle.y + y, width: side, height: side };
            patch.intersection(&middle).into_iter().for_each(|patch| fill(patch, 0.0));
        }
    }
}
