//! The window as the desktop knows it: its size, its scale, and closing it without losing work.

use std::time::Duration;

use iced::{Size, Task, window};
use repop_data::files::FileError;

use super::settings::Settings;
use super::shared::Shared;
use super::update::Update;
use super::work::{self, Job, Ticket};

pub(super) const USUAL_SIZE: Size = Size::new(1280.0, 800.0);
pub(super) const LEAST_SIZE: Size = Size::new(900.0, 600.0);
/// The largest surface that the GPU renderer asks a device for, in real pixels.
pub(super) const MOST_PIXELS: f32 = 8192.0;
/// Room for a title bar and a task bar.
const DESKTOP_BARS: f32 = 80.0;
/// A drag gives a new size for every frame, and only the last is worth storing.
const RESIZE_PAUSE: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, Debug)]
pub(super) enum Message {
    Opened(window::Id),
    Scaled(window::Id, f32),
    Resized(Size),
    Rested(Ticket, Size),
    CloseRequested,
    /// All that could be written has been.
    Finished,
}

pub(super) enum Action {
    Rescale(f32),
    KeepSize([u32; 2]),
    /// Ask before closing, since this keeps some work from the disk.
    AskToClose(FileError),
}

#[derive(Default)]
pub(super) struct Frame {
    resizing: Job,
    closing: bool,
}

pub(super) fn first_size(settings: &Settings) -> Size {
    let kept = settings.window_size.map(|[width, height]| Size::new(width as f32, height as f32));
    // The scale is not known yet, and may be as much as 2.
    let most = Size::new(MOST_PIXELS, MOST_PIXELS) * 0.5;
    kept.unwrap_or(USUAL_SIZE).max(LEAST_SIZE).min(most)
}

/// Maximises the window if it would not fit on the screen beside the desktop's bars.
fn fit(window: window::Id, size: Size, screen: Option<Size>) -> Task<Message> {
    let is_small =
        |screen: &Size| size.width > screen.width || size.height + DESKTOP_BARS > screen.height;
    screen.filter(is_small).map_or_else(Task::none, |screen| {
        window::resize(window, size.min(screen)).chain(window::maximize(window, true))
    })
}

impl Frame {
    /// Stays open, so that the user sees why a file was not saved.
    pub fn cancel_closing(&mut self) {
        self.closing = false;
    }

    pub fn update(&mut self, message: Message, shared: &Shared) -> Update<Message, Action> {
        match message {
            Message::Opened(window) => {
                let size = first_size(&shared.settings);
                let scaled =
                    window::scale_factor(window).map(move |scale| Message::Scaled(window, scale));
                let fitted =
                    window::monitor_size(window).then(move |screen| fit(window, size, screen));
                Task::batch([scaled, fitted]).into()
            }
            Message::Scaled(window, scale) => {
                let most = Size::new(MOST_PIXELS, MOST_PIXELS) * (1.0 / scale);
                Update::action(Action::Rescale(scale)).and(window::set_max_size(window, Some(most)))
            }
            Message::Resized(size) => {
                let rested = self.resizing.after(RESIZE_PAUSE);
                rested.map(move |ticket| Message::Rested(ticket, size)).into()
            }
            Message::Rested(ticket, size) => {
                let is_news =
                    self.resizing.finishes(ticket) && size != first_size(&shared.settings);
                let size = [size.width as u32, size.height as u32];
                Update::actions(is_news.then_some(Action::KeepSize(size)))
            }
            Message::CloseRequested => {
                self.closing = true;
                let store = shared.store().clone();
                work::background(move || store.finish()).map(|()| Message::Finished).into()
            }
            Message::Finished if !std::mem::take(&mut self.closing) => Update::none(),
            Message::Finished => match shared.store().behind() {
                Some(cause) => Update::action(Action::AskToClose(cause)),
                None => iced::exit().into(),
            },
        }
    }
}
