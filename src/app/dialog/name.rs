//! Asks for the user's name, the first time that a replay needs it.

use iced::widget::{Column, column};

use crate::app::look::Look;
use crate::app::widget::focus::FIRST_FIELD;

#[derive(Clone, Debug)]
pub(in crate::app) enum Message {
    Type(String),
    Submit,
}

#[derive(Default)]
pub(in crate::app) struct NameForm {
    typed: String,
}

impl NameForm {
    /// Gives the name, once it is submitted.
    pub fn update(&mut self, message: Message) -> Option<String> {
        match message {
            Message::Type(text) => self.typed = text,
            Message::Submit => return Some(self.typed.trim().to_owned()),
        }
        None
    }

    pub fn view<'a>(&'a self, look: &'a Look) -> Column<'a, Message> {
        let advice =
            "It goes on the replays that you save and share. You can change it in Settings.";
        let field = look.field("Name", &self.typed, Message::Type).id(FIRST_FIELD);
        column![
            look.dim(advice),
            field.on_submit(Message::Submit),
            look.button("Continue", Message::Submit).primary().wide(),
        ]
    }
}
