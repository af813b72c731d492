//! Sentences over the screen. An error stays until it is dismissed.

use std::time::Duration;

use iced::widget::{bottom_center, center_x, column, container, opaque, row};
use iced::{Center, Element, Task, padding};
use repop_picture::Icon;

use super::look::Look;
use super::parts::SIDE;
use super::{words, work};

const MOST_SHOWN: usize = 3;

#[derive(Clone, Debug)]
pub(super) struct Notice {
    sentence: String,
    is_error: bool,
}

impl Notice {
    pub fn news(sentence: impl ToString) -> Self {
        Self { sentence: words::sentence(sentence), is_error: false }
    }

    /// Adds a warning under X11 and Wayland, where copied text is lost when the program ends.
    pub fn of_copying(mut self) -> Self {
        if !cfg!(any(windows, target_os = "macos")) {
            self.sentence += " Paste it before you close Repop.";
        }
        self
    }

    pub fn error(cause: impl ToString) -> Self {
        Self { is_error: true, ..Self::news(cause) }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Message {
    Dismiss(u64),
    Undo(u64),
}

struct Shown<Undo> {
    number: u64,
    notice: Notice,
    undo: Option<Undo>,
}

pub(super) struct Notices<Undo> {
    shown: Vec<Shown<Undo>>,
    posted: u64,
}

impl<Undo> Default for Notices<Undo> {
    fn default() -> Self {
        Self { shown: Vec::new(), posted: 0 }
    }
}

impl<Undo> Notices<Undo> {
    pub fn post(&mut self, notice: Notice, undo: Option<Undo>) -> Task<Message> {
        self.shown.retain(|old| {
            old.undo.is_some() || old.notice.is_error && old.notice.sentence != notice.sentence
        });
        self.posted += 1;
        let stay = Duration::from_secs(if undo.is_some() { 12 } else { 5 });
        let dismiss = Message::Dismiss(self.posted);
        let expiry = if notice.is_error { Task::none() } else { work::after(stay, dismiss) };
        self.shown.push(Shown { number: self.posted, notice, undo });
        expiry
    }

    /// Gives what to undo, if that was asked for.
    pub fn update(&mut self, message: Message) -> Option<Undo> {
        let (Message::Dismiss(number) | Message::Undo(number)) = message;
        let shown = self.shown.remove(self.shown.iter().position(|shown| shown.number == number)?);
        shown.undo.filter(|_| matches!(message, Message::Undo(_)))
    }

    /// Removes all but the errors, since news and undo offers apply only where they were posted.
    pub fn withdraw_news(&mut self) {
        self.shown.retain(|shown| shown.notice.is_error);
    }

    pub fn last_undo(&self) -> Option<Message> {
        let undoable = self.shown.iter().rfind(|shown| shown.undo.is_some());
        undoable.map(|shown| Message::Undo(shown.number))
    }

    pub fn last_error(&self) -> Option<Message> {
        let error = self.shown.iter().rfind(|shown| shown.notice.is_error);
        error.map(|shown| Message::Dismiss(shown.number))
    }

    /// In a game, notices go at the top, where they hide neither the board nor its controls.
    pub fn view<'a>(&'a self, look: &'a Look, in_game: bool) -> Option<Element<'a, Message>> {
        let card = |&Shown { number, ref notice, ref undo }: &'a Shown<Undo>| {
            let undo = undo.as_ref().map(|_| look.link("Undo", Message::Undo(number)));
            let close = look.tool(Icon::Cross, "Dismiss", Message::Dismiss(number));
            let words =
                container(look.text(&notice.sentence)).max_width(if in_game { 420 } else { 640 });
            let edge = if notice.is_error { look.palette.bad } else { look.palette.accent };
            let content = row![words, undo, close].spacing(8).align_y(Center);
            opaque(container(content).padding(padding::all(8).left(16)).style(look.outlined(edge)))
        };
        let newest = &self.shown[self.shown.len().saturating_sub(MOST_SHOWN)..];
        let cards = column(newest.iter().map(card)).spacing(6).align_x(Center);
        let placed = if in_game {
            center_x(cards).padding(padding::all(24).top(84).right(SIDE + 36.0))
        } else {
            bottom_center(cards).padding(14)
        };
        (!newest.is_empty()).then(|| placed.into())
    }
}
