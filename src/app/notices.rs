//! Sentences over the screen. An error stays until it is dismissed, or its screen is left.

use std::time::{Duration, Instant};

use iced::widget::{bottom_center, center_x, column, container, opaque, row};
use iced::{Center, Element, Fill, Task, padding};
use repop_data::files::FileError;
use repop_picture::Icon;

use super::look::Look;
use super::parts::SIDE;
use super::{words, work};

const MOST_SHOWN: usize = 3;
/// How long a notice takes to read.
const READING: Duration = Duration::from_secs(5);

#[derive(Clone, Debug)]
pub(super) struct Notice {
    sentence: String,
    kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    News,
    /// Like news, but it stays longer.
    Warning,
    Error,
    /// An error that concerns no screen in particular.
    Trouble,
}

impl Notice {
    pub fn news(sentence: impl ToString) -> Self {
        Self { sentence: words::sentence(sentence), kind: Kind::News }
    }

    /// Adds a warning under X11 and Wayland, where copied text is lost when the program ends.
    pub fn of_copying(mut self) -> Self {
        if !cfg!(any(windows, target_os = "macos")) {
            self.sentence += " Paste it before you close Repop.";
        }
        self
    }

    pub fn error(cause: impl ToString) -> Self {
        Self { kind: Kind::Error, ..Self::news(cause) }
    }

    pub fn warning(sentence: impl ToString) -> Self {
        Self { kind: Kind::Warning, ..Self::news(sentence) }
    }

    /// What must be read even if the screen changes at once, such as a file that was not saved.
    pub fn trouble(cause: impl ToString) -> Self {
        Self { kind: Kind::Trouble, ..Self::news(cause) }
    }

    fn is_error(&self) -> bool {
        self.kind >= Kind::Error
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
    since: Instant,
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
            old.undo.is_some()
                || old.notice.kind != Kind::News && old.notice.sentence != notice.sentence
        });
        self.posted += 1;
        let stay = if undo.is_some() || notice.kind == Kind::Warning {
            Duration::from_secs(12)
        } else {
            READING
        };
        let dismiss = Message::Dismiss(self.posted);
        let expiry = if notice.is_error() { Task::none() } else { work::after(stay, dismiss) };
        self.shown.push(Shown { number: self.posted, notice, undo, since: Instant::now() });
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
        self.shown.retain(|shown| shown.notice.is_error());
    }

    /// Removes all that concerns the screen that is being left, and all that has been read.
    pub fn withdraw_all(&mut self) {
        self.shown
            .retain(|shown| shown.notice.kind == Kind::Trouble && shown.since.elapsed() < READING);
    }

    pub fn last_undo(&self) -> Option<Message> {
        let undoable = self.shown.iter().rfind(|shown| shown.undo.is_some());
        undoable.map(|shown| Message::Undo(shown.number))
    }

    pub fn last_error(&self) -> Option<Message> {
        let error = self.shown.iter().rfind(|shown| shown.notice.is_error());
        error.map(|shown| Message::Dismiss(shown.number))
    }

    /// In a game, notices go at the top, where they hide neither the board nor its controls.
    pub fn view<'a>(&'a self, look: &'a Look, in_game: bool) -> Option<Element<'a, Message>> {
        let card = |&Shown { number, ref notice, ref undo, .. }: &'a Shown<Undo>| {
            let undo = undo.as_ref().map(|_| look.link("Undo", Message::Undo(number)));
            let close = look.tool(Icon::Cross, "Dismiss", Message::Dismiss(number));
            let words =
                container(look.text(&notice.sentence)).max_width(if in_game { 420 } else { 640 });
            let edge = match notice.kind {
                Kind::News => look.palette.accent,
                Kind::Warning => look.palette.warning,
                Kind::Error | Kind::Trouble => look.palette.bad,
            };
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

/// The bar that stays under every screen while the disk refuses some of the user's work.
pub(super) fn unsaved<'a, M: 'a>(cause: &FileError, look: &Look) -> Element<'a, M> {
    let words = format!(
        "Some of your work is not saved yet, and Repop keeps trying. {}",
        words::sentence(cause)
    );
    let words = look.inked(words, 13.0, look.palette.panel).width(Fill);
    container(words).padding([6, 14]).style(look.surface(look.palette.bad, 0.0)).into()
}
