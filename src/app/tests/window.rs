//! A window with no display, run as iced runs a real one. Its widgets keep their state, such as the
//! focus and the scrolling, from event to event, and the software renderer paints every frame.

use std::time::Instant;

use iced::advanced::clipboard::{Clipboard, Kind};
use iced::advanced::graphics::{Viewport, damage};
use iced::advanced::widget::Operation;
use iced::advanced::widget::operation::Outcome;
use iced::theme::Base;
use iced::window::{self, RedrawRequest};
use iced::{Event, Rectangle, Renderer, Size, Theme, mouse};
use iced_runtime::user_interface::{Cache, State, UserInterface};
use tiny_skia::{Mask, Pixmap};

use super::sight::Sight;
use crate::app::{App, Message, launch, message_for};
use iced_tiny_skia::Layer;

pub struct Window {
    pub cursor: mouse::Cursor,
    /// What the last frame showed.
    pub sight: Sight,
    size: Size,
    widgets: Cache,
    renderer: Renderer,
    pixels: Pixmap,
    painted: Vec<Layer>,
    next_frame: RedrawRequest,
}

struct TextClipboard<'a>(&'a mut String);

impl Clipboard for TextClipboard<'_> {
    fn read(&self, _: Kind) -> Option<String> {
        Some(self.0.clone())
    }

    fn write(&mut self, _: Kind, text: String) {
        *self.0 = text;
    }
}

type Interface<'a> = UserInterface<'a, Message, Theme, Renderer>;

impl Window {
    pub fn new(size: Size) -> Self {
        let settings = launch::settings();
        let renderer =
            iced_tiny_skia::Renderer::new(settings.default_font, settings.default_text_size);
        Self {
            cursor: mouse::Cursor::Unavailable,
            sight: Sight::new(Rectangle::with_size(size)),
            size,
            widgets: Cache::new(),
            renderer: Renderer::Secondary(renderer),
            pixels: Pixmap::new(size.width as u32, size.height as u32).unwrap(),
            painted: Vec::new(),
            next_frame: RedrawRequest::NextFrame,
        }
    }

    fn with_interface<T>(
        &mut self,
        app: &App,
        act: impl FnOnce(&mut Interface, &mut Self) -> T,
    ) -> T {
        let widgets = std::mem::take(&mut self.widgets);
        let mut interface = Interface::build(app.view(), self.size, widgets, &mut self.renderer);
        let result = act(&mut interface, self);
        self.widgets = interface.into_cache();
        result
    }

    /// Gives `event` to the widgets and then to the app's subscription, and returns what they send.
    pub(super) fn deliver(
        &mut self,
        app: &App,
        event: Event,
        clipboard: &mut String,
    ) -> Vec<Message> {
        self.invalidate();
        self.with_interface(app, |interface, window| window.update(interface, event, clipboard))
    }

    fn update(
        &mut self,
        interface: &mut Interface,
        event: Event,
        clipboard: &mut String,
    ) -> Vec<Message> {
        let (events, mut messages) = ([event.clone()], Vec::new());
        let clipboard = &mut TextClipboard(clipboard);
        let (state, statuses) =
            interface.update(&events, self.cursor, &mut self.renderer, clipboard, &mut messages);
        if let State::Updated { redraw_request, .. } = state {
            self.next_frame = self.next_frame.min(redraw_request);
        }
        messages.extend(message_for(event, statuses[0], window::Id::unique()));
        messages
    }

    pub(super) fn operate(&mut self, app: &App, mut operation: Box<dyn Operation>) {
        self.invalidate();
        self.with_interface(app, |interface, window| {
            loop {
                interface.operate(&window.renderer, operation.as_mut());
                let Outcome::Chain(next) = operation.finish() else { break };
                operation = next;
            }
        });
    }

    /// Asks for a frame.
    pub fn invalidate(&mut self) {
        self.next_frame = RedrawRequest::NextFrame;
    }

    /// Draws a frame if one is due, and returns what the widgets send as it begins.
    pub(super) fn draw(&mut self, app: &App, clipboard: &mut String) -> Vec<Message> {
        let now = Instant::now();
        if self.next_frame > RedrawRequest::At(now) {
            return Vec::new();
        }
        self.next_frame = RedrawRequest::Wait;
        let theme = app.shared.look.theme();
        let messages = self.with_interface(app, |interface, window| {
            let messages = window.update(
                interface,
                Event::Window(window::Event::RedrawRequested(now)),
                clipboard,
            );
            let style = iced::advanced::renderer::Style { text_color: theme.base().text_color };
            interface.draw(&mut window.renderer, &theme, &style, window.cursor);
            window.sight = Sight::new(Rectangle::with_size(window.size));
            interface.operate(&window.renderer, &mut window.sight);
            messages
        });
        self.paint(theme.base().background_color);
        messages
    }

    /// Whether the pixels within `bounds` are of more than one colour.
    pub fn has_ink(&self, bounds: Rectangle) -> bool {
        let Rectangle { x, y, width, height } = bounds.shrink(1.0).snap().unwrap();
        let mut pixels = (y..y + height).flat_map(|y| (x..x + width).map(move |x| (x, y)));
        pixels.any(|(across, down)| self.pixels.pixel(across, down) != self.pixels.pixel(x, y))
    }

    /// Paints what has changed since the last frame.
    fn paint(&mut self, background: iced::Color) {
        let Renderer::Secondary(renderer) = &mut self.renderer else {
            panic!("it draws in software")
        };
        let (width, height) = (self.pixels.width(), self.pixels.height());
        let changed = damage::diff(
            &self.painted,
            renderer.layers(),
            |layer| vec![layer.bounds],
            Layer::damage,
        );
        self.painted = renderer.layers().to_vec();
        renderer.draw(
            &mut self.pixels.as_mut(),
            &mut Mask::new(width, height).unwrap(),
            &Viewport::with_physical_size(Size::new(width, height), 1.0),
            &damage::group(changed, Rectangle::with_size(self.size)),
            background,
        );
    }
}
