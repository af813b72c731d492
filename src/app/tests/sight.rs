//! What there is to read and to click in a window.

use iced::advanced::widget::operation::{Focusable, Scrollable, TextInput};
use iced::advanced::widget::{Id, Operation};
use iced::{Rectangle, Vector};

/// A text, a field or a container.
#[derive(Debug)]
pub struct Thing {
    pub id: Option<Id>,
    pub text: Option<String>,
    /// Where it is in the window, after any scrolling.
    pub bounds: Rectangle,
    /// The part of the window that it can be seen through.
    pub viewport: Rectangle,
}

/// Lists the things of a window, from the back to the front.
pub struct Sight {
    pub things: Vec<Thing>,
    /// The id of the field that has the focus.
    pub focus: Option<Id>,
    viewport: Rectangle,
    scrolled: Vector,
    /// Those two for the children of the scrollable that was just met.
    entering: Option<(Rectangle, Vector)>,
}

impl Sight {
    pub fn new(viewport: Rectangle) -> Self {
        Self { things: Vec::new(), focus: None, viewport, scrolled: Vector::ZERO, entering: None }
    }

    fn add(&mut self, id: Option<&Id>, text: Option<&str>, bounds: Rectangle) {
        let (id, text) = (id.cloned(), text.map(crate::app::words::unmarked));
        self.things.push(Thing {
            id,
            text,
            bounds: bounds - self.scrolled,
            viewport: self.viewport,
        });
    }
}

impl Operation for Sight {
    fn traverse(&mut self, children: &mut dyn FnMut(&mut dyn Operation)) {
        let outside = (self.viewport, self.scrolled);
        if let Some(inside) = self.entering.take() {
            (self.viewport, self.scrolled) = inside;
        }
        children(self);
        (self.viewport, self.scrolled) = outside;
    }

    fn scrollable(
        &mut self,
        _: Option<&Id>,
        bounds: Rectangle,
        _: Rectangle,
        by: Vector,
        _: &mut dyn Scrollable,
    ) {
        let viewport = (bounds - self.scrolled).intersection(&self.viewport).unwrap_or_default();
        self.entering = Some((viewport, self.scrolled + by));
    }

    fn container(&mut self, id: Option<&Id>, bounds: Rectangle) {
        self.add(id, None, bounds);
    }

    fn focusable(&mut self, id: Option<&Id>, bounds: Rectangle, state: &mut dyn Focusable) {
        self.add(id, None, bounds);
        if state.is_focused() {
            self.focus = id.cloned();
        }
    }

    fn text_input(&mut self, id: Option<&Id>, bounds: Rectangle, state: &mut dyn TextInput) {
        self.add(id, Some(state.text()), bounds);
    }

    fn text(&mut self, id: Option<&Id>, bounds: Rectangle, text: &str) {
        self.add(id, Some(text), bounds);
    }
}
