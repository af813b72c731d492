//! The window. Each screen has its own `Message`, `update` and `view`, and asks for whatever lies
//! beyond itself with a [`Request`].

mod controls;
mod dialog;
mod editor;
mod game;
mod keys;
mod launch;
mod library;
mod look;
mod notices;
mod opening;
mod parts;
mod request;
mod transfer;
mod widget;
mod words;
mod work;

use std::path::Path;
use std::sync::Arc;

use iced::futures::channel::mpsc;
use iced::keyboard::key::Named;
use iced::theme::Mode;
use iced::widget::{space, stack};
use iced::{Element, Event, Subscription, Task, event, window};

pub(crate) use launch::run;

use crate::design::Design;
use crate::inputs::Input;
use crate::picture::{Palette, Style};
use crate::play::Play;
use crate::store::{Catalogue, Journal, Settings, Store, Theme};
use keys::{Key, Press};
use look::Look;
use notices::{Notice, Notices};
use request::Request;
use transfer::{Errand, Reading};
use widget::focus;
use work::{Job, Ticket};

/// What every screen may read.
struct Shared {
    store: Store,
    settings: Settings,
    catalogue: Arc<Catalogue>,
    look: Look,
    /// The key of the collection whose card was last played. A level may be in several.
    playing_from: Option<String>,
}

/// The screens lie on top of each other: a game covers the editor, which covers the library.
struct App {
    shared: Shared,
    library: library::Library,
    editor: Option<editor::Editor>,
    game: Option<game::Game>,
    dialog: Option<dialog::Dialog>,
    notices: Notices,
    cataloguing: Job,
    /// The work that a dialog is waiting for.
    generating: Job,
    /// The system's file dialog is open. It would let a second one open too.
    picking: bool,
    system_theme: Mode,
}

enum Message {
    Library(library::Message),
    Game(game::Message),
    Editor(editor::Message),
    Dialog(dialog::Message),
    Notice(notices::Message),
    Ask(Request),
    Key(Press),
    Opened(window::Id),
    Scaled(f32),
    SystemTheme(Mode),
    Catalogued(Ticket, Arc<Catalogue>),
    Picked(Errand, transfer::Picked),
    Read(Reading, opening::Found),
    Playing(Box<Journal<Play>>),
    Editing(Box<Journal<Design>>),
}

impl From<Request> for Message {
    fn from(request: Request) -> Self {
        Self::Ask(request)
    }
}

impl App {
    fn new(home: &Path, input: Option<Input>) -> (Self, Task<Message>) {
        let (reports, troubles) = mpsc::unbounded();
        let store = Store::new(home, move |sentence| drop(reports.unbounded_send(sentence)));
        let (settings, look) = (store.settings(), Look::new(Style::default(), 1.0));
        let mut app = Self {
            shared: Shared {
                store,
                settings,
                catalogue: Catalogue::built_in().into(),
                look,
                playing_from: None,
            },
            library: library::Library::default(),
            editor: None,
            game: None,
            dialog: None,
            notices: Notices::default(),
            cataloguing: Job::default(),
            generating: Job::default(),
            picking: false,
            system_theme: Mode::None,
        };
        app.restyle(1.0);
        let tasks = [
            Task::run(troubles, |sentence| Request::Tell(Notice::error(sentence)).into()),
            iced::system::theme().map(Message::SystemTheme),
            app.recatalogue(),
            input.map_or_else(Task::none, |input| opening::read(Reading::Open, input)),
        ];
        (app, Task::batch(tasks))
    }

    fn title(&self) -> String {
        match (&self.game, &self.editor) {
            (Some(game), _) => format!("{} – Repop", words::title(game.level(&self.shared))),
            (None, Some(editor)) => format!("Editing {} – Repop", words::title(editor.level())),
            (None, None) => "Repop".to_owned(),
        }
    }

    fn subscription(&self) -> Subscription<Message> {
        let events = event::listen_with(|event, status, window| match event {
            Event::Keyboard(event) if status == event::Status::Ignored => {
                Press::of(event).map(Message::Key)
            }
            Event::Window(window::Event::Opened { .. }) => Some(Message::Opened(window)),
            Event::Window(window::Event::Rescaled(scale)) => Some(Message::Scaled(scale)),
            Event::Window(window::Event::FileDropped(path)) => Some(Request::Dropped(path).into()),
            _ => None,
        });
        Subscription::batch([events, iced::system::theme_changes().map(Message::SystemTheme)])
    }

    fn update(&mut self, message: Message) -> Task<Message> {
        let shared = &self.shared;
        match message {
            Message::Ask(request)
            | Message::Library(library::Message::Ask(request))
            | Message::Editor(editor::Message::Ask(request))
            | Message::Dialog(dialog::Message::Ask(request)) => return self.grant(request),
            Message::Game(game::Message::Ask(request)) => {
                self.game.iter_mut().for_each(game::Game::close_menu);
                return self.grant(request);
            }
            Message::Library(message) => return self.library.update(message).map(Message::Library),
            Message::Game(message) => {
                if matches!(message, game::Message::Input(input) if input.acts()) {
                    // After a move, Ctrl+Z must undo that move.
                    self.notices.withdraw_offers();
                }
                let task = self.game.as_mut().map(|game| game.update(message, shared));
                return task.unwrap_or_else(Task::none).map(Message::Game);
            }
            Message::Editor(message) => {
                let task = self.editor.as_mut().map(|editor| editor.update(message));
                return task.unwrap_or_else(Task::none).map(Message::Editor);
            }
            Message::Dialog(message) => return self.answer(message),
            Message::Notice(message) => {
                return self
                    .notices
                    .update(message)
                    .map_or_else(Task::none, |undo| self.grant(undo));
            }
            Message::Key(press) => {
                return self
                    .shortcut(press)
                    .map_or_else(|| Self::navigate(press), |m| self.update(m));
            }
            Message::Opened(window) => return window::scale_factor(window).map(Message::Scaled),
            Message::Scaled(scale) => self.restyle(scale),
            Message::SystemTheme(mode) => {
                self.system_theme = mode;
                self.restyle(self.shared.look.scale);
            }
            Message::Catalogued(ticket, catalogue) => {
                if self.cataloguing.finishes(ticket) {
                    self.shared.catalogue = catalogue;
                }
            }
            Message::Picked(errand, picked) => return self.picked(errand, picked),
            Message::Read(reading, found) => return self.take(reading, found),
            Message::Playing(journal) => return self.show_game(*journal, game::Role::Own),
            Message::Editing(journal) => return self.show_editor(*journal),
        }
        Task::none()
    }

    /// What a key means on whatever is in front.
    fn shortcut(&self, press: Press) -> Option<Message> {
        let escape = press.key == Key::Named(Named::Escape);
        if let Some(dialog) = &self.dialog {
            return dialog.shortcut(press).map(Message::Dialog);
        } else if let Some(dismiss) = self.notices.last_error().filter(|_| escape) {
            return Some(Message::Notice(dismiss));
        } else if let Some(undo) =
            self.notices.last_undo().filter(|_| press.is_undo() && self.editor.is_none())
        {
            return Some(Message::Notice(undo));
        }
        let own = match (&self.game, &self.editor) {
            (Some(game), _) => game.shortcut(press).map(Message::Game),
            (None, Some(editor)) => editor.shortcut(press).map(Message::Editor),

            (None, None) => self.library.shortcut(press, &self.shared).map(Message::Library),
        };
        let reading = if self.game.is_none() && self.editor.is_some() {
            Reading::Edit
        } else {
            Reading::Open
        };
        let anywhere = match press.key {
            Key::Command('o') => Request::Pick(Errand::Read(reading)),
            Key::Command('l') => Request::TypePath(Errand::Read(reading)),
            Key::Command('v') => Request::Paste(reading),
            Key::Command('n') => Request::NewLevel,
            Key::Command('r') => Request::RandomGame,
            Key::Command(',') => Request::Settings,
            Key::Plain('?') | Key::Named(Named::F1) => Request::Help,
            _ => return own,
        };
        own.or(Some(anywhere.into()))
    }

    fn navigate(press: Press) -> Task<Message> {
        match press.key {
            Key::Named(Named::Tab) => focus::shift(if press.shift { -1 } else { 1 }),
            Key::Named(Named::Escape) => focus::shift(0),
            _ => Task::none(),
        }
    }

    fn view(&self) -> Element<'_, Message> {
        let shared = &self.shared;
        let screen = match (&self.game, &self.editor) {
            (Some(game), _) => game.view(shared).map(Message::Game),
            (None, Some(editor)) => editor.view(shared).map(Message::Editor),
            (None, None) => self.library.view(shared).map(Message::Library),
        };
        let menu = self
            .game
            .as_ref()
            .and_then(|game| game.menu(shared))
            .map(|menu| menu.map(Message::Game));
        let dialog = self.dialog.as_ref().map(|dialog| dialog.view(shared).map(Message::Dialog));
        let notices = self
            .notices
            .view(&shared.look, self.game.is_some())
            .map(|notices| notices.map(Message::Notice));
        // Each keeps its place in the stack, so that a field keeps its focus as a notice comes and goes.
        stack![screen, dialog.or(menu).unwrap_or_else(|| space().into()), notices].into()
    }

    fn restyle(&mut self, scale: f32) {
        let palette = match (self.shared.settings.theme, self.system_theme) {
            (Theme::Light, _) | (Theme::System, Mode::Light) => Palette::LIGHT,
            _ => Palette::DARK,
        };
        let style = Style { palette, symbols: self.shared.settings.symbols };
        if (style, scale) != (self.shared.look.style(), self.shared.look.scale) {
            self.shared.look = Look::new(style, scale);
        }
    }

    fn recatalogue(&mut self) -> Task<Message> {
        let (store, known) = (self.shared.store.clone(), Arc::clone(&self.shared.catalogue));
        let task = self.cataloguing.start(move |_, send| send(Arc::new(store.catalogue(&known))));
        task.map(|(ticket, catalogue)| Message::Catalogued(ticket, catalogue))
    }
}

impl Drop for App {
    fn drop(&mut self) {
        self.game = None;
        self.close_editor();
        self.shared.store.flush();
    }
}

#[cfg(test)]
mod tests;
