//! Keeps the window in step with what changes outside it: the data folder, and the date.

use std::path::PathBuf;
use std::sync::Arc;

use iced::Task;
use repop_core::text::printable;
use repop_data::inputs::Input;
use repop_data::library::Catalogue;
use repop_data::store::Report;

use super::App;
use super::dialog::{Dialog, Recovery};
use super::notices::Notice;
use super::opening::Target;
use super::settings::Settings;
use super::shared::until_tomorrow;
use super::transfer::Purpose;
use super::work::{self, Ticket};

#[derive(Clone, Debug)]
pub(super) enum Message {
    Report(Report),
    Catalogued(Ticket, Arc<Catalogue>),
    /// The user has come back to the window, perhaps from another one.
    Returned,
    /// The settings as this window had them, and as the disk has them.
    Settings(Box<[Settings; 2]>),
    Midnight,
    /// Files were set aside after a panic. Tell of them, and start on the input.
    Recovered(Vec<Notice>, Option<Input>),
}

/// Any message draws the window again, with the new day's boards.
pub(super) fn at_midnight() -> Task<super::Message> {
    work::after(until_tomorrow(), super::Message::Upkeep(Message::Midnight))
}

impl App {
    /// Reads the library and opens `input`. After a panic, either might cause another, so it asks first.
    pub(super) fn start(&mut self, input: Option<Input>) -> Task<super::Message> {
        match self.shared.store().take_crash() {
            Some(crash) => self.open_dialog(Dialog::Recovery(Recovery::new(crash, input))),
            None => self.keep_up(Message::Recovered(Vec::new(), input)),
        }
    }

    pub(super) fn recover(
        &self,
        paths: Vec<PathBuf>,
        input: Option<Input>,
    ) -> Task<super::Message> {
        let store = self.shared.store().clone();
        let set_aside = move |path: PathBuf| match store.move_aside(&path) {
            Ok(aside) => {
                let folder = path.parent().unwrap_or(&path).display();
                Notice::trouble(printable(&format!(
                    "Set aside as {}. To restore it, move it into {folder}",
                    aside.display()
                )))
            }
            Err(error) => Notice::trouble(error),
        };
        let recovered =
            move || Message::Recovered(paths.into_iter().map(set_aside).collect(), input);
        work::writing(self.shared.store(), recovered).map(super::Message::Upkeep)
    }

    pub(super) fn recatalogue(&mut self) -> Task<super::Message> {
        if let Some(Dialog::Recovery(_)) = self.dialog {
            return Task::none();
        }
        let (library, known) = (self.shared.library.clone(), Arc::clone(&self.shared.catalogue));
        let task = self.cataloguing.start(move |_, send| send(Arc::new(library.catalogue(&known))));
        task.map(|(ticket, read)| super::Message::Upkeep(Message::Catalogued(ticket, read)))
    }

    pub(super) fn keep_up(&mut self, message: Message) -> Task<super::Message> {
        match message {
            Message::Report(Report::Trouble(error)) => return self.tell(Notice::trouble(error)),
            Message::Report(Report::Behind(cause)) => self.shared.behind = Some(cause),
            Message::Report(Report::CaughtUp) => {
                self.shared.behind = None;
                self.notices.withdraw_all();
                self.dialog = self.dialog.take().and_then(Dialog::uncovered);
                return Task::batch([
                    self.tell(Notice::news("All your work is saved now")),
                    self.recatalogue(),
                ]);
            }
            Message::Catalogued(ticket, catalogue) if self.cataloguing.finishes(ticket) => {
                self.shared.catalogue = catalogue;
            }
            Message::Returned if !self.cataloguing.is_running() => {
                let (store, had) = (self.shared.store().clone(), self.shared.settings.clone());
                let read = work::background(move || {
                    store.flush();
                    Some(Message::Settings([had, Settings::of(&store)?].into()))
                });
                let read = read.and_then(|read| Task::done(super::Message::Upkeep(read)));
                // Each reading would bring the edited level's packs up to date, and fill the trash.
                let library = self
                    .screens
                    .editor
                    .is_none()
                    .then(|| Task::batch([self.recatalogue(), self.reread_pack()]));
                return Task::batch([read].into_iter().chain(library));
            }
            Message::Settings(both) => {
                let [had, stored] = *both;
                // A choice that is not on the disk yet must not be taken back.
                if had == self.shared.settings && self.shared.behind.is_none() {
                    self.shared.settings = stored;
                    self.shared.rescale(self.shared.look.scale);
                }
            }
            Message::Midnight => return at_midnight(),
            Message::Recovered(notices, input) => {
                let mut tasks = vec![self.recatalogue()];
                tasks.extend(input.map(|input| self.open(Target::Input(Purpose::Open, input))));
                tasks.extend(notices.into_iter().map(|notice| self.tell(notice)));
                return Task::batch(tasks);
            }
            Message::Catalogued(..) | Message::Returned => {}
        }
        Task::none()
    }
}
