//! Lets Tab reach every button, which iced does only for text fields.
//!
//! Upstream: <https://github.com/iced-rs/iced/issues/3088>

use iced::advanced::widget::operation::{self, Outcome, scrollable::AbsoluteOffset};
use iced::advanced::widget::{Id, Operation, operate};
use iced::advanced::{Renderer as _, renderer};
use iced::keyboard::key::Named;
use iced::{Color, Event, Rectangle, Renderer, Task, Vector, border, mouse};

use super::decorated::{Decoration, Input};
use crate::app::keys::{Key, Press};

/// Marks a dialog. The focus stays within the last one in the window.
pub(in crate::app) const DIALOG: Id = Id::new("dialog");

/// The field that has the focus when a dialog opens.
pub(in crate::app) const FIRST_FIELD: Id = Id::new("first field");

/// Lets a button hold the focus. Enter or Space then sends its message.
pub(in crate::app) struct Focusable<Message> {
    pub message: Option<Message>,
    pub ring: Color,
}

#[derive(Default)]
pub(in crate::app) struct Focused(bool);

impl operation::Focusable for Focused {
    fn is_focused(&self) -> bool {
        self.0
    }

    fn focus(&mut self) {
        self.0 = true;
    }

    fn unfocus(&mut self) {
        self.0 = false;
    }
}

impl<M: Clone> Decoration<M> for Focusable<M> {
    type State = Focused;

    fn update(
        &self,
        Focused(focused): &mut Focused,
        input: Input<'_, '_, M>,
        pass: impl FnOnce(Input<'_, '_, M>),
    ) {
        let press = match input.event {
            Event::Keyboard(event) if *focused => Press::of(event.clone()),
            _ => None,
        };
        if press.is_some_and(|press| matches!(press.key, Key::Named(Named::Enter | Named::Space))) {
            if let Some(message) = &self.message {
                input.shell.publish(message.clone());
            }
            return input.shell.capture_event();
        }
        // An arrow or a click hands the keys back to the board.
        let clicked = matches!(input.event, Event::Mouse(mouse::Event::ButtonPressed(_)));
        if *focused && (clicked || press.is_some_and(|press| press.arrow().is_some())) {
            *focused = false;
            input.shell.request_redraw();
        }
        pass(input);
    }

    fn operate(&self, focused: &mut Focused, bounds: Rectangle, operation: &mut dyn Operation) {
        if self.message.is_some() || focused.0 {
            operation.focusable(None, bounds, focused);
        }
    }

    fn draw(&self, focused: &Focused, bounds: Rectangle, renderer: &mut Renderer) {
        if focused.0 {
            let border = border::rounded(8).width(2).color(self.ring);
            renderer.fill_quad(
                renderer::Quad { bounds, border, ..Default::default() },
                Color::TRANSPARENT,
            );
        }
    }
}

pub(in crate::app) fn first_field<Message: Send + 'static>() -> Task<Message> {
    use iced::widget::operation::{focus, move_cursor_to_end};
    shift(0).chain(focus(FIRST_FIELD)).chain(move_cursor_to_end(FIRST_FIELD))
}

/// Handles Tab and Escape, when no screen or dialog has used the key.
pub(in crate::app) fn navigate<Message: Send + 'static>(press: Press) -> Task<Message> {
    match press.key {
        Key::Named(Named::Tab) => shift(if press.shift { -1 } else { 1 }),
        Key::Named(Named::Escape) => shift(0),
        _ => Task::none(),
    }
}

/// Moves the focus `by` places, and scrolls to where it lands. 0 takes the focus away.
pub(in crate::app) fn shift<Message: Send + 'static>(by: isize) -> Task<Message> {
    operate::<()>(Finder { by, ..Finder::default() }).discard()
}

/// The first pass: finds all that can hold the focus.
#[derive(Default)]
struct Finder {
    by: isize,
    places: Vec<Rectangle>,
    first_allowed: usize,
    focused: Option<usize>,
}

impl Operation for Finder {
    fn traverse(&mut self, operate: &mut dyn FnMut(&mut dyn Operation)) {
        operate(self);
    }

    fn container(&mut self, id: Option<&Id>, _: Rectangle) {
        if id == Some(&DIALOG) {
            (self.first_allowed, self.focused) = (self.places.len(), None);
        }
    }

    fn focusable(
        &mut self,
        _: Option<&Id>,
        bounds: Rectangle,
        state: &mut dyn operation::Focusable,
    ) {
        if state.is_focused() {
            self.focused = Some(self.places.len() - self.first_allowed);
        }
        self.places.push(bounds);
    }

    fn finish(&self) -> Outcome<()> {
        let count = (self.places.len() - self.first_allowed) as isize;
        let from = self.focused.map_or(-self.by.max(0), |index| index as isize);
        let target = (self.by != 0 && count > 0)
            .then(|| self.first_allowed + (from + self.by).rem_euclid(count) as usize);
        let target = target.map(|index| (index, self.places[index]));
        Outcome::Chain(Box::new(Focuser { target, passed: 0 }))
    }
}

/// The second pass: gives the focus to one place.
struct Focuser {
    target: Option<(usize, Rectangle)>,
    passed: usize,
}

impl Operation for Focuser {
    fn traverse(&mut self, operate: &mut dyn FnMut(&mut dyn Operation)) {
        operate(self);
    }

    fn scrollable(
        &mut self,
        _: Option<&Id>,
        bounds: Rectangle,
        content: Rectangle,
        scrolled: Vector,
        state: &mut dyn operation::Scrollable,
    ) {
        if let Some((_, place)) = self.target.filter(|(_, place)| content.contains(place.center()))
        {
            let top = place.y - bounds.y;
            let y =
                scrolled.y.max(top + place.height + 12.0 - bounds.height).min(top - 12.0).max(0.0);
            state.scroll_to(AbsoluteOffset { x: None, y: Some(y) });
        }
    }

    fn focusable(&mut self, _: Option<&Id>, _: Rectangle, state: &mut dyn operation::Focusable) {
        if self.target.is_some_and(|(index, _)| index == self.passed) {
            state.focus()
        } else {
            state.unfocus()
        }
        self.passed += 1;
    }

    fn finish(&self) -> Outcome<()> {
        self.target.map_or(Outcome::None, |(_, place)| Outcome::Chain(Box::new(SelectText(place))))
    }
}

/// The third pass: selects the text of the field at this place, so that typing replaces it.
struct SelectText(Rectangle);

impl Operation for SelectText {
    fn traverse(&mut self, operate: &mut dyn FnMut(&mut dyn Operation)) {
        operate(self);
    }

    fn text_input(
        &mut self,
        _: Option<&Id>,
        bounds: Rectangle,
        state: &mut dyn operation::TextInput,
    ) {
        if bounds == self.0 {
            state.select_all();
        }
    }
}
