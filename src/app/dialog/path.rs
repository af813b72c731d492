//! Open and Save by a typed path, which works where there is no file dialog.

use std::path::PathBuf;

use iced::widget::{Column, column};
use repop_core::text::printable;
use repop_data::files::FileError;
use repop_data::inputs::Input;

use super::Action;
use crate::app::look::Look;
use crate::app::transfer::Transfer;
use crate::app::update::Update;
use crate::app::widget::focus::FIRST_FIELD;
use crate::app::words;
use crate::app::work::{Job, Ticket};

#[derive(Clone, Debug)]
pub(in crate::app) enum Message {
    Type(String),
    Submit,
    Checked(Ticket, Checked),
}

#[derive(Clone, Debug)]
pub(in crate::app) enum Checked {
    Usable(PathBuf),
    /// A file is there already. Submitting again replaces it.
    Taken(PathBuf),
    Unreadable(FileError),
}

pub(in crate::app) struct PathForm {
    transfer: Transfer,
    typed: String,
    checking: Job,
    objection: Option<Checked>,
}

fn check(transfer: &Transfer, path: PathBuf) -> Checked {
    match transfer {
        Transfer::Read(_) => {
            Input::file(&path).map_or_else(Checked::Unreadable, |_| Checked::Usable(path))
        }
        Transfer::Write(export) => {
            let path =
                if path.is_dir() { path.join(export.file_name()) } else { export.completed(&path) };
            if path.exists() { Checked::Taken(path) } else { Checked::Usable(path) }
        }
    }
}

impl PathForm {
    pub fn new(transfer: Transfer, taken: Option<PathBuf>) -> Self {
        let folder = std::env::current_dir().unwrap_or_default();
        let offered = match &transfer {
            Transfer::Write(export) => {
                taken.clone().unwrap_or_else(|| folder.join(export.file_name()))
            }
            Transfer::Read(_) => PathBuf::new(),
        };
        let (typed, objection) = (offered.display().to_string(), taken.map(Checked::Taken));
        Self { transfer, typed, checking: Job::default(), objection }
    }

    pub fn title(&self) -> &'static str {
        self.transfer.title()
    }

    /// The path as a shell would read it: file managers copy one with quotes, and people type `~`.
    fn path(&self) -> PathBuf {
        let typed = self.typed.trim().trim_matches(['"', '\'']);
        let in_home = typed.strip_prefix("~/").zip(std::env::home_dir());
        in_home.map_or_else(|| typed.into(), |(rest, home)| home.join(rest))
    }

    /// Gives the path, once it is fit for the transfer.
    pub fn update(&mut self, message: Message) -> Update<Message, Action> {
        match (message, &self.objection) {
            (Message::Type(typed), _) => {
                self.checking.stop();
                (self.typed, self.objection) = (typed, None);
            }
            (Message::Submit, Some(Checked::Taken(path))) => {
                return Update::action(Action::Chose(self.transfer.clone(), path.clone()));
            }
            (Message::Submit, _) if self.path().as_os_str().is_empty() => {}
            (Message::Submit, _) => {
                let (transfer, path) = (self.transfer.clone(), self.path());
                let task = self.checking.start(move |_, send| send(check(&transfer, path)));
                return task.map(|(ticket, checked)| Message::Checked(ticket, checked)).into();
            }
            (Message::Checked(ticket, _), _) if !self.checking.wants(ticket) => {}
            (Message::Checked(_, Checked::Usable(path)), _) => {
                return Update::action(Action::Chose(self.transfer.clone(), path));
            }
            (Message::Checked(_, objection), _) => self.objection = Some(objection),
        }
        Update::none()
    }

    pub fn view<'a>(&'a self, look: &'a Look) -> Column<'a, Message> {
        let (label, objection) = match (&self.transfer, &self.objection) {
            (_, Some(Checked::Taken(path))) => {
                ("Replace", Some(printable(&format!("{} is there already.", path.display()))))
            }
            (_, Some(Checked::Unreadable(error))) => ("Open", Some(words::sentence(error))),
            (Transfer::Read(_), _) => ("Open", None),
            (Transfer::Write(_), _) => ("Save", None),
        };
        column![
            look.field("Type or paste a path", &self.typed, Message::Type)
                .id(FIRST_FIELD)
                .on_submit(Message::Submit),
            objection.map(|objection| look.problem(objection)),
            look.button(label, Message::Submit).primary().wide(),
        ]
    }
}
