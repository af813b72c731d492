//! Follows a drag wherever the pointer goes. A mouse area hears nothing outside its own bounds.

use iced::{Element, Event, Point, Vector, mouse, touch};

use super::decorated::{Decorated, Decoration, Input};

struct Dragging<M> {
    /// The message for a move of the pointer, from the content's corner. `None` while nothing is held.
    moved: Option<fn(Point) -> M>,
    released: M,
}

#[derive(Default)]
struct Stateless;

/// `content`, which sends `moved`, if it is given, and `released`.
pub(in crate::app) fn dragging<'a, M: Clone + 'a>(
    content: impl Into<Element<'a, M>>,
    moved: Option<fn(Point) -> M>,
    released: M,
) -> Element<'a, M> {
    Element::new(Decorated(content.into(), Dragging { moved, released }))
}

impl<M: Clone> Decoration<M> for Dragging<M> {
    type State = Stateless;

    fn update(
        &self,
        _: &mut Stateless,
        input: Input<'_, '_, M>,
        pass: impl FnOnce(Input<'_, '_, M>),
    ) {
        let corner = Vector::new(input.bounds.x, input.bounds.y);
        match (input.event, self.moved) {
            (
                Event::Mouse(mouse::Event::CursorMoved { position })
                | Event::Touch(touch::Event::FingerMoved { position, .. }),
                Some(moved),
            ) => input.shell.publish(moved(*position - corner)),
            // A quick click is over before the view learns that it began, so every release is told.
            (
                Event::Mouse(mouse::Event::ButtonReleased(mouse::Button::Left))
                | Event::Touch(touch::Event::FingerLifted { .. } | touch::Event::FingerLost { .. }),
                _,
            ) => input.shell.publish(self.released.clone()),
            _ => {}
        }
        pass(input);
    }
}
