//! Shows a [`Scene`], and tells where in it the pointer is. It paces its own animation, so a
//! frame rebuilds nothing else, and a still scene asks for no frames.

mod camera;
mod drawing;
mod touch;

use std::cell::RefCell;
use std::time::{Duration, Instant};

use iced::advanced::widget::{Id, Operation, Tree, tree};
use iced::advanced::{Clipboard, Layout, Shell, Widget, layout, renderer};
use iced::{Element, Event, Length, Rectangle, Renderer, Size, Theme, Vector};
use iced::{keyboard, mouse, window};
use repop_core::plane::Point;
use repop_picture::Scene;

use crate::app::keys::Press;
use crate::app::look::Look;
use crate::app::workarounds::Strips;
pub(in crate::app) use camera::Camera;
pub(in crate::app) use touch::Touch;

const FRAME: Duration = Duration::from_millis(14);
const WHEEL_PIXELS: f32 = 60.0;

/// What the pointer does, at a point of the scene.
#[derive(Clone, Copy, Debug)]
pub(in crate::app) enum Pointer {
    Moved(Point),
    Left,
    Pressed {
        at: Point,
        secondary: bool,
    },
    Released,
    Looked(Camera),
    /// The wheel scrolled this many cells up, and the camera could not pan any further.
    Scrolled(f32),
}

pub(in crate::app) struct Stage<'a, Message> {
    pub look: &'a Look,
    pub extent: Point,
    pub camera: Camera,
    pub scene: Box<dyn Fn(Instant) -> Scene + 'a>,
    /// When the scene stops changing with time.
    pub still_at: Option<Instant>,
    pub touch: Touch,
    pub on_pointer: Box<dyn Fn(Pointer) -> Option<Message> + 'a>,
}

#[derive(Default)]
struct State {
    inside: bool,
    held: Option<mouse::Button>,
    last: iced::Point,
    /// The pointer's last reported point in the scene. `None` once the arrow keys take over.
    pointed_at: Option<Point>,
    modifiers: keyboard::Modifiers,
    fingers: touch::Fingers,
    strips: RefCell<Strips>,
}

impl<Message> Stage<'_, Message> {
    pub const ID: Id = Id::new("stage");

    fn pointer(
        &self,
        state: &mut State,
        event: &mouse::Event,
        bounds: Rectangle,
        cursor: mouse::Cursor,
    ) -> Option<Pointer> {
        let placement = self.placement(bounds, self.camera);
        let over = cursor.position_over(bounds);
        match (*event, state.held) {
            (mouse::Event::CursorMoved { position }, Some(mouse::Button::Middle)) => Some(
                self.look_at(bounds, 0.0, std::mem::replace(&mut state.last, position), position),
            ),
            (mouse::Event::CursorMoved { position }, held) if over.is_some() || held.is_some() => {
                state.inside = true;
                Some(Pointer::Moved(*state.pointed_at.insert(self.in_scene(placement, position))))
            }
            (mouse::Event::CursorMoved { .. } | mouse::Event::CursorLeft, None) => {
                std::mem::take(&mut state.inside).then_some(Pointer::Left)
            }
            (mouse::Event::ButtonPressed(button), None) => {
                (state.last, state.held) = (over?, Some(button));
                let secondary = button == mouse::Button::Right;
                let at = self.in_scene(placement, state.last);
                (secondary || button == mouse::Button::Left)
                    .then_some(Pointer::Pressed { at, secondary })
            }
            (mouse::Event::ButtonReleased(button), Some(held)) if button == held => {
                state.held = None;
                Some(Pointer::Released)
            }
            (mouse::Event::WheelScrolled { delta }, _) => {
                let (at, by) = match delta {
                    mouse::ScrollDelta::Lines { x, y } => (over?, Vector::new(x, y) * WHEEL_PIXELS),
                    mouse::ScrollDelta::Pixels { x, y } => (over?, Vector::new(x, y)),
                };
                Some(match state.modifiers {
                    held if held.command() => self.look_at(bounds, by.y / WHEEL_PIXELS, at, at),
                    held if held.shift() => {
                        self.look_at(bounds, 0.0, at, at + Vector::new(by.x + by.y, 0.0))
                    }
                    _ => match self.moved(self.camera, bounds, 0.0, at, at + by) {
                        camera if self.placement(bounds, camera) != placement => {
                            Pointer::Looked(camera)
                        }
                        _ => Pointer::Scrolled(by.y * self.look.scale / placement.unit),
                    },
                })
            }
            _ => None,
        }
    }
}

impl<Message> Widget<Message, Theme, Renderer> for Stage<'_, Message> {
    fn size(&self) -> Size<Length> {
        Size::new(Length::Fill, Length::Fill)
    }

    fn tag(&self) -> tree::Tag {
        tree::Tag::of::<State>()
    }

    fn state(&self) -> tree::State {
        tree::State::new(State::default())
    }

    fn layout(&mut self, _: &mut Tree, _: &Renderer, limits: &layout::Limits) -> layout::Node {
        layout::Node::new(limits.max())
    }

    fn operate(
        &mut self,
        _: &mut Tree,
        layout: Layout<'_>,
        _: &Renderer,
        operation: &mut dyn Operation,
    ) {
        operation
            .container(Some(&Self::ID), self.covered(self.placement(layout.bounds(), self.camera)));
    }

    fn update(
        &mut self,
        tree: &mut Tree,
        event: &Event,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        _: &Renderer,
        _: &mut dyn Clipboard,
        shell: &mut Shell<'_, Message>,
        _: &Rectangle,
    ) {
        let state = tree.state.downcast_mut::<State>();
        let bounds = layout.bounds();
        let mut tell = |pointer: Option<Pointer>| {
            if let Some(message) = pointer.and_then(&self.on_pointer) {
                shell.publish(message);
            }
        };
        if let Event::Window(window::Event::RedrawRequested(_)) = event {
            tell(self.after_looking(state, bounds, cursor));
        }
        match event {
            Event::Keyboard(event @ keyboard::Event::KeyPressed { .. })
                if Press::of(event.clone()).and_then(Press::arrow).is_some() =>
            {
                state.pointed_at = None;
            }
            Event::Window(window::Event::RedrawRequested(now))
                if self.still_at.is_some_and(|end| *now < end) =>
            {
                shell.request_redraw_at(*now + FRAME);
            }
            Event::Keyboard(keyboard::Event::ModifiersChanged(modifiers)) => {
                state.modifiers = *modifiers
            }
            // The event is left uncaptured, so that a text field loses its focus to a click here.
            Event::Mouse(event) => tell(self.pointer(state, event, bounds, cursor)),
            Event::Touch(event) => {
                for pointer in self.touched(&mut state.fingers, event, bounds, cursor) {
                    tell(Some(pointer));
                }
            }
            _ => {}
        }
    }

    fn draw(
        &self,
        tree: &Tree,
        renderer: &mut Renderer,
        _: &Theme,
        _: &renderer::Style,
        layout: Layout<'_>,
        _: mouse::Cursor,
        _: &Rectangle,
    ) {
        let strips = &tree.state.downcast_ref::<State>().strips;
        self.draw_scene(renderer, layout.bounds(), &mut strips.borrow_mut());
    }
}

impl<'a, Message: 'a> From<Stage<'a, Message>> for Element<'a, Message> {
    fn from(stage: Stage<'a, Message>) -> Self {
        Self::new(stage)
    }
}
