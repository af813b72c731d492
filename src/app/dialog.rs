//! The one dialog that may be open. Escape, or a click outside, closes it and commits nothing.

mod best;
mod calendar;
mod generate;
mod help;
mod import;
mod name;
mod new_level;
mod newer_pack;
mod path;
mod recovery;
mod settings;
mod share;
mod trash;
mod unsaved;

use std::convert::identity;
use std::path::PathBuf;

use iced::Element;
use iced::keyboard::key::Named;
use iced::widget::Column;

pub(super) use best::BestGames;
pub(super) use calendar::Calendar;
pub(super) use generate::Generate;
pub(super) use import::ImportForm;
pub(super) use name::NameForm;
pub(super) use newer_pack::NewerPack;
pub(super) use recovery::Recovery;
pub(super) use share::Share;
pub(super) use trash::Trash;

use repop_core::level::Level;
use repop_data::files::FileError;
use repop_data::inputs::Input;
use repop_data::library::{LibraryChange, Origin};

use super::keys::{Key, Press};
use super::notices::Notice;
use super::opening::Target;
use super::settings::Setting;
use super::shared::Shared;
use super::transfer::{Export, Transfer};
use super::update::Update;
use path::PathForm;

pub(super) enum Dialog {
    Help,
    Settings,
    NewLevel,
    Name(NameForm),
    Path(PathForm),
    Share(Box<Share>),
    Best(BestGames),
    Generate(Generate),
    Import(Box<ImportForm>),
    Calendar(Calendar),
    Trash(Trash),
    NewerPack(NewerPack),
    Recovery(Recovery),
    /// Why some work is not saved, and the dialog that was open when the user tried to close.
    Unsaved(FileError, Option<Box<Self>>),
}

#[derive(Clone, Debug)]
pub(super) enum Message {
    Close,
    /// A click outside.
    Stray,
    Settings(Setting),
    NewLevel(Level),
    Name(name::Message),
    Path(path::Message),
    Share(share::Message),
    Best(best::Message),
    Generate(generate::Message),
    Import(import::Message),
    Calendar(calendar::Message),
    Trash(trash::Message),
    NewerPack(newer_pack::Message),
    Recovery(recovery::Message),
    Unsaved(unsaved::Message),
}

pub(super) enum Action {
    Close,
    /// Close the window, whatever is lost.
    Exit,
    /// Set these files aside, and then start on the input.
    Recover(Vec<PathBuf>, Option<Input>),
    Set(Setting),
    Named(String),
    Open(Target),
    Chose(Transfer, PathBuf),
    Save(Export),
    Copy {
        code: String,
        news: Notice,
    },
    /// The editor is to take this level's board.
    Adopt(Level),
    /// Change the library, and say so in these words.
    Change(LibraryChange, String),
}

impl Dialog {
    /// Asks for a path. One that is `taken` is filled in, with a warning.
    pub fn path(transfer: Transfer, taken: Option<PathBuf>) -> Self {
        Self::Path(PathForm::new(transfer, taken))
    }

    /// This dialog or, if it only asks whether to close, the one that it covers.
    pub fn uncovered(self) -> Option<Self> {
        match self {
            Self::Unsaved(_, covered) => covered.map(|covered| *covered),
            other => Some(other),
        }
    }

    pub fn shortcut(&self, press: Press) -> Option<Message> {
        Some(match (press.key, self) {
            (Key::Named(Named::Escape), _) | (Key::Plain('?'), Self::Help) => Message::Close,
            (Key::Named(Named::Enter), Self::Name(_)) => Message::Name(name::Message::Submit),
            (Key::Named(Named::Enter), Self::Path(_)) => Message::Path(path::Message::Submit),
            (Key::Named(Named::Enter), Self::Best(_)) => Message::Best(best::Message::Copy),
            (Key::Named(Named::Enter), Self::Share(_)) => Message::Share(share::Message::Submit),
            (_, Self::Generate(form)) => Message::Generate(form.shortcut(press)?),
            (Key::Named(Named::Enter), Self::Import(_)) => Message::Import(import::Message::Submit),
            (_, Self::Calendar(_)) => Message::Calendar(Calendar::shortcut(press)?),
            _ => return None,
        })
    }

    pub fn update(&mut self, message: Message) -> Update<Message, Action> {
        match (self, message) {
            (Self::Import(_) | Self::Recovery(_), Message::Stray) => Update::none(),
            (Self::Recovery(it), Message::Close) => {
                Update::actions(it.update(recovery::Message::KeepAll))
            }
            (Self::Recovery(it), Message::Recovery(message)) => Update::actions(it.update(message)),
            (_, Message::Unsaved(message)) => Update::action(message.into()),
            (_, Message::Close | Message::Stray) => Update::action(Action::Close),
            (_, Message::Settings(setting)) => Update::action(Action::Set(setting)),
            (_, Message::NewLevel(level)) => {
                Update::action(Action::Open(Target::Editor(level, Origin::Outside)))
            }
            (Self::Name(form), Message::Name(message)) => {
                Update::actions(form.update(message).map(Action::Named))
            }
            (Self::Path(form), Message::Path(message)) => {
                form.update(message).map(Message::Path, identity)
            }
            (Self::Share(share), Message::Share(message)) => Update::actions(share.update(message)),
            (Self::Best(games), Message::Best(message)) => Update::action(games.update(message)),
            (Self::Generate(form), Message::Generate(message)) => {
                form.update(message).map(Message::Generate, identity)
            }
            (Self::Import(form), Message::Import(message)) => Update::actions(form.update(message)),
            (Self::Calendar(it), Message::Calendar(message)) => Update::actions(it.update(message)),
            (Self::Trash(it), Message::Trash(message)) => Update::actions(it.update(message)),
            (Self::NewerPack(choice), Message::NewerPack(message)) => {
                Update::action(choice.update(message))
            }
            // The message was meant for a dialog that has closed.
            _ => Update::none(),
        }
    }

    pub fn view<'a>(&'a self, shared: &'a Shared) -> Element<'a, Message> {
        fn part<'a, M: 'a>(body: Column<'a, M>, wrap: fn(M) -> Message) -> Element<'a, Message> {
            Element::from(body.spacing(12)).map(wrap)
        }
        let look = &shared.look;
        let (title, width, body) = match self {
            Self::Help => ("Help", 860.0, help::view(look).spacing(12).into()),
            Self::Settings => ("Settings", 480.0, part(settings::view(shared), Message::Settings)),
            Self::NewLevel => {
                ("New level", 440.0, part(new_level::view(shared), Message::NewLevel))
            }
            Self::Name(form) => ("Your name", 420.0, part(form.view(look), Message::Name)),
            Self::Path(form) => (form.title(), 620.0, part(form.view(look), Message::Path)),
            Self::Best(games) => ("Send my best", 520.0, part(games.view(look), Message::Best)),
            Self::Share(share) => ("Share", 700.0, part(share.view(shared), Message::Share)),
            Self::Generate(form) => (form.title(), 820.0, part(form.view(look), Message::Generate)),
            Self::Import(form) => ("Import", 876.0, part(form.view(look), Message::Import)),
            Self::Calendar(it) => ("Daily boards", 720.0, part(it.view(shared), Message::Calendar)),
            Self::Trash(trash) => ("Trash", 560.0, part(trash.view(look), Message::Trash)),
            Self::Recovery(it) => {
                ("Repop met a fault of its own", 560.0, part(it.view(look), Message::Recovery))
            }
            Self::Unsaved(cause, _) => (
                "Some of your work is not saved",
                500.0,
                part(unsaved::view(cause, look), Message::Unsaved),
            ),
            Self::NewerPack(choice) => {
                ("You have a copy of this pack", 500.0, part(choice.view(look), Message::NewerPack))
            }
        };
        look.dialog(title, width, body, Message::Close, Message::Stray)
    }
}
