//! Asks before the window closes on work that the disk has refused.

use iced::widget::{Column, column, row};
use repop_data::files::FileError;

use super::Action;
use crate::app::look::Look;
use crate::app::words;

#[derive(Clone, Copy, Debug)]
pub(in crate::app) enum Message {
    Stay,
    Exit,
}

impl From<Message> for Action {
    fn from(message: Message) -> Self {
        match message {
            Message::Stay => Self::Close,
            Message::Exit => Self::Exit,
        }
    }
}

pub(super) fn view<'a>(cause: &FileError, look: &'a Look) -> Column<'a, Message> {
    column![
        look.problem(words::sentence(cause)).size(14),
        look.text(
            "While Repop is open, it keeps your work and saves it as soon as the disk allows."
        ),
        row![
            look.button("Stay open", Message::Stay).primary().wide(),
            look.button("Close and lose it", Message::Exit).wide(),
        ]
        .spacing(8),
    ]
}
