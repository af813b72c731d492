//! The window. Each screen and dialog owns its `Message`, `update` and `view`, and gives back an
//! `Action` for whatever lies beyond it. Only this module, `routes`, `navigation` and `upkeep` know more than
//! one screen or dialog.

mod clipboard;
mod contest;
mod controls;
mod dialog;
mod editor;
mod frame;
mod game;
mod home;
mod hosting;
mod keys;
mod launch;
mod long_list;
mod look;
mod navigation;
mod notices;
mod offers;
mod opening;
mod pack;
mod parts;
mod picker;
mod routes;
mod rule_sets;
mod screens;
mod settings;
mod shared;
mod speaker;
mod transfer;
mod update;
mod upkeep;
mod widget;
mod words;
mod work;
mod workarounds;

use std::path::{Path, PathBuf};

use iced::futures::channel::mpsc;
use iced::keyboard::key::Named;
use iced::theme::Mode;
use iced::widget::{column, space, stack};
use iced::{Element, Event, Subscription, Task, event, mouse, window};
use repop_core::history::Node;
use repop_core::replay::Replay;
use repop_data::contest::Amendment;
use repop_data::files::FileError;
use repop_data::inputs::Input;
use repop_data::library::LibraryChange;
use repop_data::store::Store;

use dialog::Dialog;
use frame::Frame;
use keys::{Key, Press};
use notices::{Notice, Notices};
use opening::{Opener, Target};
use picker::Picker;
use routes::{to_contest, to_game};
use screens::Screens;
use shared::Shared;
use transfer::{Purpose, Transfer};
use widget::focus;
use work::{Job, Ticket};

struct App {
    shared: Shared,
    frame: Frame,
    screens: Screens,
    dialog: Option<Dialog>,
    notices: Notices<Undo>,
    opener: Opener,
    cataloguing: Job,
    picker: Picker,
    /// The message to send again once the user has given their name.
    after_naming: Option<Message>,
}

#[derive(Clone, Debug)]
enum Message {
    Screen(screens::Message),
    Dialog(dialog::Message),
    Notice(notices::Message),
    Frame(frame::Message),
    Key(Press),
    Show(Standard),
    Picker(picker::Message),
    TypePath(Transfer),
    Paste(Purpose),
    Dropped(PathBuf),
    Open(Target),
    Opened(Ticket),
    SaveKept(Box<Replay>),
    /// The library has made a change. Holds the change that undoes it, and the news to show.
    Changed(Result<LibraryChange, FileError>, Option<String>),
    Upkeep(upkeep::Message),
    HostingStarted(Ticket),
    SystemTheme(Mode),
    ToggleSound,
}

/// The dialogs that open from anywhere.
#[derive(Clone, Copy, Debug)]
enum Standard {
    NewLevel,
    RandomGame,
    Settings,
    Help,
}

/// What a notice offers to undo.
enum Undo {
    Library(LibraryChange),
    DeletedLine(Node),
    Contest(Amendment),
}

/// Runs until the window closes, starting on `input` if there is one.
pub(crate) fn run(input: Option<Input>) -> Result<(), String> {
    #[cfg(all(unix, not(target_os = "macos")))]
    let _connection = workarounds::display::check()?;
    let (app, task) = App::new(&Store::default_root(), input);
    app.shared.store().log_panics();
    app.shared.store().finish_at_exit();
    let window = launch::window(frame::first_size(&app.shared.settings));
    let store = app.shared.store().clone();
    let first = std::cell::Cell::new(Some((app, task)));
    let boot = move || first.take().expect("the window starts once");
    let application = iced::application(boot, App::update, App::view)
        .settings(launch::settings())
        .window(window)
        .title(|app: &App| app.screens.title(&app.shared))
        .theme(|app: &App| app.shared.look.theme())
        .subscription(|_| subscription());
    workarounds::restart_on_gpu_panic(&store, || {
        application.run().map_err(|cause| words::no_window(&cause.to_string()))
    })
}

fn subscription() -> Subscription<Message> {
    let themes = iced::system::theme_changes().map(Message::SystemTheme);
    Subscription::batch([event::listen_with(message_for), themes])
}

/// What the app makes of an `event`, once the widgets have seen it.
fn message_for(event: Event, status: event::Status, id: window::Id) -> Option<Message> {
    let frame = |message| Some(Message::Frame(message));
    match event {
        Event::Keyboard(event) if status == event::Status::Ignored => {
            Press::of(event).map(Message::Key)
        }
        Event::Window(window::Event::Opened { .. }) => frame(frame::Message::Opened(id)),
        Event::Window(window::Event::Rescaled(scale)) => frame(frame::Message::Scaled(id, scale)),
        Event::Window(window::Event::Resized(size)) => frame(frame::Message::Resized(size)),
        Event::Window(window::Event::CloseRequested) => frame(frame::Message::CloseRequested),
        Event::Window(window::Event::Focused) | Event::Mouse(mouse::Event::CursorEntered) => {
            Some(Message::Upkeep(upkeep::Message::Returned))
        }
        Event::Window(window::Event::FileDropped(path)) => Some(Message::Dropped(path)),
        _ => None,
    }
}

impl App {
    /// Only the settings and the log of a panic are read here, since they decide what is shown first.
    fn new(home: &Path, input: Option<Input>) -> (Self, Task<Message>) {
        let (sender, reports) = mpsc::unbounded();
        let store = Store::new(home, move |report| drop(sender.unbounded_send(report)));
        let mut app = Self {
            shared: Shared::new(store.clone(), settings::Settings::of(&store).unwrap_or_default()),
            frame: Frame::default(),
            screens: Screens::default(),
            dialog: None,
            notices: Notices::default(),
            opener: Opener::default(),
            cataloguing: Job::default(),
            picker: Picker::default(),
            after_naming: None,
        };
        let tasks = [
            Task::run(reports, |report| Message::Upkeep(upkeep::Message::Report(report))),
            iced::system::theme().map(Message::SystemTheme),
            app.start(input),
            upkeep::at_midnight(),
        ];
        (app, Task::batch(tasks))
    }

    fn update(&mut self, message: Message) -> Task<Message> {
        let message = match message {
            Message::Key(press) => self.shortcut(press).unwrap_or(message),
            other => other,
        };
        match message {
            Message::Screen(message) => return self.update_screen(message),
            Message::Dialog(message) => return self.update_dialog(message),
            Message::Frame(message) => return self.update_frame(message),
            Message::Notice(message) => {
                let undo = self.notices.update(message);
                return undo.map_or_else(Task::none, |undo| self.undo(undo));
            }
            Message::Key(press) => return focus::navigate(press),
            Message::Show(standard) => return self.show(standard),
            Message::Picker(message) => return self.update_picker(message),
            Message::TypePath(transfer) => return self.open_dialog(Dialog::path(transfer, None)),
            Message::Paste(purpose) => return paste(purpose),
            Message::Dropped(path) => return self.open(Target::Path(self.screens.purpose(), path)),
            Message::Open(target) => return self.open(target),
            Message::Opened(ticket) => return self.opened(ticket),
            Message::SaveKept(replay) => return self.save_kept(replay),
            Message::Changed(undo, news) => return self.changed(undo, news),
            Message::Upkeep(message) => return self.keep_up(message),
            Message::HostingStarted(ticket) => {
                let failed = self.shared.hosting.finish_starting(ticket).err();
                return failed.map_or_else(Task::none, |cause| self.tell(Notice::error(cause)));
            }
            Message::SystemTheme(mode) => self.shared.follow_system(mode),
            Message::ToggleSound => return self.toggle_sound(),
        }
        Task::none()
    }

    /// Changes the library in the background. With `news`, a notice offers to undo the change.
    fn change(&mut self, change: LibraryChange, news: Option<String>) -> Task<Message> {
        let library = self.shared.library.clone();
        work::writing(self.shared.store(), move || Message::Changed(library.apply(change), news))
    }

    fn changed(
        &mut self,
        undo: Result<LibraryChange, FileError>,
        news: Option<String>,
    ) -> Task<Message> {
        let told = match (undo, news) {
            (Err(error), _) => self.tell(Notice::error(error)),
            (Ok(undo), Some(news)) => self.offer_undo(news, Undo::Library(undo)),
            (Ok(_), None) => Task::none(),
        };
        Task::batch([told, self.recatalogue()])
    }

    fn undo(&mut self, undo: Undo) -> Task<Message> {
        match undo {
            Undo::Library(change) => self.change(change, None),
            Undo::Contest(amendment) => Task::done(to_contest(contest::Message::Amend(amendment))),
            Undo::DeletedLine(tip) => Task::done(to_game(game::Message::GoTo(tip))),
        }
    }

    fn tell(&mut self, notice: Notice) -> Task<Message> {
        self.notices.post(notice, None).map(Message::Notice)
    }

    fn offer_undo(&mut self, news: impl ToString, undo: Undo) -> Task<Message> {
        self.notices.post(Notice::news(news), Some(undo)).map(Message::Notice)
    }

    fn fail(&mut self, error: FileError) -> Task<Message> {
        self.frame.cancel_closing();
        self.tell(Notice::trouble(error))
    }

    /// What a key means on whatever is in front.
    fn shortcut(&self, press: Press) -> Option<Message> {
        if let Some(dialog) = &self.dialog {
            return dialog.shortcut(press).map(Message::Dialog);
        }
        let notice = match press.key {
            Key::Named(Named::Escape) => self.notices.last_error(),
            _ => self.notices.last_undo().filter(|_| press.is_undo()),
        };
        let purpose = self.screens.purpose();
        let anywhere = match press.key {
            Key::Command('o') => {
                Some(Message::Picker(picker::Message::Pick(Transfer::Read(purpose))))
            }
            Key::Command('l') => Some(Message::TypePath(Transfer::Read(purpose))),
            Key::Command('v') => Some(Message::Paste(purpose)),
            Key::Command('n') => Some(Message::Show(Standard::NewLevel)),
            Key::Command('r') => Some(Message::Show(Standard::RandomGame)),
            Key::Command(',') => Some(Message::Show(Standard::Settings)),
            Key::Plain('s') => Some(Message::ToggleSound),
            Key::Plain('?') | Key::Named(Named::F1) => Some(Message::Show(Standard::Help)),
            _ => None,
        };
        let own = || self.screens.shortcut(press, &self.shared).map(Message::Screen);
        notice.map(Message::Notice).or_else(own).or(anywhere)
    }

    fn view(&self) -> Element<'_, Message> {
        let (shared, look) = (&self.shared, &self.shared.look);
        let mut page = self.screens.view(shared).map(Message::Screen);
        let dialog = self.dialog.as_ref().map(|dialog| dialog.view(shared).map(Message::Dialog));
        let cover = dialog.or(page.menu.take()).unwrap_or_else(|| space().into());
        let screen =
            look.screen(page, Message::Show(Standard::Settings), Message::Show(Standard::Help));
        let notices = self.notices.view(look, self.screens.game.is_some());
        // Each layer keeps its place, so that a field keeps its focus as a notice comes and goes.
        let layers = stack![screen, cover, notices.map(|notices| notices.map(Message::Notice))];
        let unsaved = shared.behind.as_ref().map(|cause| notices::unsaved(cause, look));
        workarounds::safe_input(column![layers, unsaved])
    }
}

fn paste(purpose: Purpose) -> Task<Message> {
    let open = move |text: Option<String>| Target::pasted(purpose, text.unwrap_or_default());
    iced::clipboard::read().map(open).map(Message::Open)
}

#[cfg(test)]
mod tests;
