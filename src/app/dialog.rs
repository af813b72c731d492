//! The one dialog that may be open.

mod generate;
mod help;
mod pack;
mod path;
mod settings;
mod share;

use std::path::PathBuf;
use std::sync::Arc;

use iced::keyboard::key::Named;
use iced::widget::{Column, Id, column, operation, row};
use iced::{Center, Element, Fill, Task};

pub(super) use generate::Generate;
pub(super) use pack::PackForm;
pub(super) use share::Share;

use super::controls::Tone;
use super::keys::{Key, Press};
use super::request::Request;
use super::transfer::Errand;
use super::widget::focus;
use super::{App, Shared, words};
use crate::level::{About, Game, Level, Pack};
use crate::store::Filed;
use crate::text::counted;
use path::PathForm;

/// The field that has the focus when a dialog opens.
const FIRST_FIELD: Id = Id::new("first field");

#[derive(Clone, Debug)]
pub(super) enum Dialog {
    Help,
    Settings,
    NewLevel,
    Name { typed: String, then: Request },
    Path(PathForm),
    Share(Share),
    Generate(Generate),
    Pack(PackForm),
    NewerPack { pack: Pack, old: Filed<Arc<Pack>> },
}

#[derive(Clone, Debug)]
pub(super) enum Message {
    Close,
    /// Text typed into the dialog's one field.
    Type(String),
    Submit,
    Set(settings::Change),
    WithSolution(bool),
    Generate(generate::Message),
    Pack(pack::Message),
    Ask(Request),
}

impl From<Request> for Message {
    fn from(request: Request) -> Self {
        Self::Ask(request)
    }
}

impl Dialog {
    /// Asks for a path. One that is `taken` is filled in, with a warning.
    pub fn path(errand: Errand, taken: Option<PathBuf>) -> Self {
        Self::Path(PathForm::new(errand, taken))
    }

    pub fn random_game() -> Self {
        Self::Generate(Generate::random_game())
    }

    pub fn shortcut(&self, press: Press) -> Option<Message> {
        match press.key {
            Key::Named(Named::Escape) => Some(Message::Close),
            Key::Named(Named::Enter) => Some(Message::Submit),
            Key::Plain('?') if matches!(self, Self::Help) => Some(Message::Close),
            _ => None,
        }
    }

    pub fn view<'a>(&'a self, shared: &'a Shared) -> Element<'a, Message> {
        let look = &shared.look;
        let (title, width, body) = match self {
            Self::Help => ("Help", 860.0, help::view(look)),
            Self::Settings => ("Settings", 480.0, settings::view(shared)),
            Self::NewLevel => ("New level", 440.0, new_level(shared)),
            Self::Name { typed, .. } => ("Your name", 420.0, column![
                look.dim("It goes on the replays that you save and share. You can change it in Settings."),
                look.field("Name", typed, Message::Type).id(FIRST_FIELD).on_submit(Message::Submit),
                look.button("Continue", Message::Submit).primary().wide(),
            ]),
            Self::Path(form) => (form.errand.title(), 620.0, form.view(look)),
            Self::Share(share) => ("Share", 560.0, share.view(look)),
            Self::Generate(form) => (form.title(), 460.0, form.view(look)),
            Self::Pack(form) => ("Pack", 820.0, form.view(shared)),
            Self::NewerPack { pack, old } => ("You have a copy of this pack", 500.0, newer_pack(pack, old, shared)),
        };
        look.dialog(title, width, body, Message::Close)
    }
}

fn new_level(shared: &Shared) -> Column<'_, Message> {
    let look = &shared.look;
    let option = |game: Game| {
        let (sample, blank, idea): (&[&str], &[&str], _) = match game {
            Game::SameGame => {
                (&["RGGB", "RYGB", "YYBB"], &["........"; 8], "Tiles that pop in groups")
            }
            Game::Bubble => {
                (&["RRGBB", "RGGB", "Y.G.Y"], &["........"], "Bubbles to match and drop")
            }
        };
        let about = About { author: shared.settings.own_name().to_owned(), ..About::default() };
        let [sample, blank] =
            [sample, blank].map(|rows| Level::new(game, rows).expect("these rows are fixed"));
        let blank = blank.clone().with_about(about).unwrap_or(blank);
        let content = column![
            look.thumbnail(&sample, Fill, 96.0),
            look.strong(game.title(), 15.0),
            look.dim(idea)
        ]
        .spacing(4)
        .align_x(Center);
        look.clickable(content, Request::Create(blank).into())
            .tone(Tone::Usual)
            .padding(14)
            .wide()
            .into()
    };
    column![row(Game::ALL.map(option)).spacing(12)]
}

fn newer_pack<'a>(pack: &Pack, old: &Filed<Arc<Pack>>, shared: &'a Shared) -> Column<'a, Message> {
    let look = &shared.look;
    let describe = |which: &str, pack: &Pack| {
        look.titled(
            words::or(pack.title(), "Untitled pack"),
            format!("{which}, with {}", counted(pack.levels().len(), "level")),
        )
    };
    let replace =
        look.button("Replace", Request::ReplacePack(pack.clone(), old.path.clone()).into());
    let keep = look.button("Keep both", Request::KeepPack(pack.clone(), None).into());
    column![
        describe("In your library", &old.item),
        describe("Just opened", pack),
        look.dim("Either way your replays stay, and so do your scores on the levels that have not changed."),
        row![replace.primary().wide(), keep.wide()].spacing(8),
    ]
}

impl App {
    pub(super) fn open_dialog(&mut self, dialog: Dialog) -> Task<super::Message> {
        self.generating.stop();
        self.dialog = Some(dialog);
        focus::shift(0)
            .chain(operation::focus(FIRST_FIELD))
            .chain(operation::move_cursor_to_end(FIRST_FIELD))
    }

    pub(super) fn answer(&mut self, message: Message) -> Task<super::Message> {
        let Some(dialog) = &mut self.dialog else { return Task::none() };
        match (dialog, message) {
            // A stray click outside must not lose a pack that was being put together.
            (Dialog::Pack(form), Message::Close) if !form.is_empty() => {
                return self.answer(Message::Submit);
            }
            (_, Message::Close) => {
                self.generating.stop();
                self.dialog = None;
            }
            (_, Message::Set(change)) => self.set(change),
            (Dialog::Name { typed, .. }, Message::Type(text)) => *typed = text,
            (Dialog::Name { typed, then }, Message::Submit) => {
                let (name, then) = (typed.trim().to_owned(), then.clone());
                self.set(settings::Change::Name(name));
                self.dialog = None;
                return self.grant(then);
            }
            (Dialog::Path(form), Message::Type(text)) => form.type_in(text),
            (Dialog::Path(form), Message::Submit) => {
                if let Some((errand, path)) = form.submit() {
                    self.dialog = None;
                    return self.run_errand(errand, path);
                }
            }
            (Dialog::Share(share), Message::WithSolution(on)) => share.with_solution = on,
            (Dialog::Share(share), Message::Submit) => {
                let first = share.first();
                return self.grant(Request::Copy(first.into()));
            }
            (Dialog::Generate(form), Message::Submit) => {
                return form.start(&mut self.generating).map(super::Message::Dialog);
            }
            (Dialog::Generate(form), Message::Generate(message)) => {
                if let Some(request) = form.update(message, &mut self.generating) {
                    self.dialog = None;
                    return self.grant(request);
                }
            }
            (Dialog::Pack(form), Message::Pack(message)) => form.update(message),
            (Dialog::Pack(form), Message::Submit) => {
                return form.submit().map_or_else(Task::none, |request| self.grant(request));
            }
            _ => {}
        }
        Task::none()
    }
}
