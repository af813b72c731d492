//! One line of text that ends in an ellipsis where it would not fit.

use iced::advanced::text::{Renderer as _, paragraph::Plain};
use iced::advanced::widget::{Operation, Tree, tree};
use iced::advanced::{Layout, Widget, layout, mouse, renderer};
use iced::{Element, Font, Length, Rectangle, Renderer, Size, Theme};
use repop_core::text::shorten;
use repop_picture::Rgb;

use super::{Paragraph, measure, one_line};
use crate::app::look::{BOLD, REGULAR, colour};
use crate::app::workarounds::safe_text;

pub(in crate::app) struct Clipped {
    content: String,
    size: f32,
    font: Font,
    ink: Rgb,
}

#[derive(Default)]
struct State {
    /// The text and the width that `shown` was fitted to.
    fitted: (String, f32),
    shown: String,
    paragraph: Plain<Paragraph>,
}

impl Clipped {
    pub fn new(content: String, size: f32, ink: Rgb) -> Self {
        Self { content: safe_text(content).into_owned(), size, font: REGULAR, ink }
    }

    pub fn bold(self) -> Self {
        Self { font: BOLD, ..self }
    }

    pub fn inked(self, ink: Rgb) -> Self {
        Self { ink, ..self }
    }

    fn fit(&self, width: f32) -> String {
        let fits = |text: &str| measure(text, self.size, self.font).width <= width;
        if fits(&self.content) {
            return self.content.clone();
        }
        let lengths: Vec<usize> = (1..self.content.chars().count()).collect();
        let length = lengths.partition_point(|&length| fits(&shorten(&self.content, length)));
        shorten(&self.content, length)
    }
}

impl<Message> Widget<Message, Theme, Renderer> for Clipped {
    fn size(&self) -> Size<Length> {
        Size::new(Length::Fill, Length::Shrink)
    }

    fn tag(&self) -> tree::Tag {
        tree::Tag::of::<State>()
    }

    fn state(&self) -> tree::State {
        tree::State::new(State::default())
    }

    fn layout(&mut self, tree: &mut Tree, _: &Renderer, limits: &layout::Limits) -> layout::Node {
        let (state, width) = (tree.state.downcast_mut::<State>(), limits.max().width);
        if state.fitted.0 != self.content || state.fitted.1 != width {
            (state.fitted, state.shown) = ((self.content.clone(), width), self.fit(width));
        }
        state.paragraph.update(one_line(&state.shown, self.size, self.font));
        let wanted = Size::new(state.paragraph.min_width(), self.size * 1.3);
        layout::Node::new(limits.resolve(Length::Fill, Length::Shrink, wanted))
    }

    fn operate(
        &mut self,
        _: &mut Tree,
        layout: Layout<'_>,
        _: &Renderer,
        operation: &mut dyn Operation,
    ) {
        operation.text(None, layout.bounds(), &self.content);
    }

    fn draw(
        &self,
        tree: &Tree,
        renderer: &mut Renderer,
        _: &Theme,
        _: &renderer::Style,
        layout: Layout<'_>,
        _: mouse::Cursor,
        viewport: &Rectangle,
    ) {
        let paragraph = tree.state.downcast_ref::<State>().paragraph.raw();
        renderer.fill_paragraph(paragraph, layout.position(), colour(self.ink), *viewport);
    }
}

impl<Message> From<Clipped> for Element<'_, Message> {
    fn from(clipped: Clipped) -> Self {
        Self::new(clipped)
    }
}
