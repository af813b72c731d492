//! Choosing a file, with the system's dialog or a typed path, and writing what is saved there.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use iced::Task;
use rfd::AsyncFileDialog;

use super::dialog::Dialog;
use super::notices::Notice;
use super::request::{Request, attempt};
use super::{App, Message, opening};
use crate::event::Event;
use crate::files::{self, FileError};
use crate::formats::Item;
use crate::game::State;
use crate::inputs::Input;
use crate::picture;
use crate::text::{MAX_FILE_BYTES, TextError, file_stem, printable};

/// Where there is no dialog, asking for one comes back at once, just as if it had been cancelled.
const TOO_QUICK_FOR_A_PERSON: Duration = Duration::from_millis(400);

/// What a file is being read for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reading {
    Open,
    Edit,
    Compare,
    ContestLevel,
    Entries,
    EntriesFolder,
}

#[derive(Clone, Debug)]
pub(super) enum Export {
    Item(Box<Item>),
    Png { title: String, state: State },
    Gif { title: String, start: State, events: Vec<Event> },
    Csv(Vec<u8>),
}

#[derive(Clone, Debug)]
pub(super) enum Errand {
    Read(Reading),
    Write(Arc<Export>),
}

pub(super) enum Picked {
    File(PathBuf),
    Cancelled,
    NoDialog,
}

impl From<Item> for Export {
    fn from(item: Item) -> Self {
        Self::Item(item.into())
    }
}

impl Export {
    fn ending(&self) -> String {
        match self {
            Self::Item(item) => format!(".{}.json", item.noun()),
            Self::Png { .. } => ".png".to_owned(),
            Self::Gif { .. } => ".gif".to_owned(),
            Self::Csv(_) => ".csv".to_owned(),
        }
    }

    pub fn file_name(&self) -> String {
        let title = match self {
            Self::Item(item) => match &**item {
                Item::Pack(pack) => pack.title(),
                item => item.levels()[0].title(),
            },
            Self::Png { title, .. } | Self::Gif { title, .. } => title,
            Self::Csv(_) => "scores",
        };
        file_stem(title) + &self.ending()
    }

    /// `path` with the ending that lets Repop, and other programs, know the file.
    pub fn completed(&self, path: &Path) -> PathBuf {
        let ending = self.ending();
        if path.to_string_lossy().to_lowercase().ends_with(&ending) {
            return path.to_owned();
        }
        let half_done =
            path.extension().is_some_and(|last| ending.ends_with(&*last.to_string_lossy()));
        let mut name =
            if half_done { path.with_extension("") } else { path.to_owned() }.into_os_string();
        name.push(ending);
        name.into()
    }

    fn write(&self, path: &Path) -> Result<(), FileError> {
        let bytes = match self {
            Self::Item(item) => item.to_json().into_bytes(),
            Self::Png { title, state } => picture::png(title, state),
            Self::Gif { title, start, events } => picture::gif(title, start, events),
            Self::Csv(bytes) => bytes.clone(),
        };
        if matches!(self, Self::Item(_)) && bytes.len() > MAX_FILE_BYTES {
            return Err(FileError::new("write", path, TextError::TooLarge));
        }
        files::write(path, &bytes)
    }
}

impl Errand {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Read(Reading::Open) => "Open a level, a pack or a replay",
            Self::Read(Reading::Edit) => "Open a level to edit",
            Self::Read(Reading::Compare) => "Compare with a replay",
            Self::Read(Reading::ContestLevel) => "Open the contest's level",
            Self::Read(Reading::Entries) => "Open a file of entries",
            Self::Read(Reading::EntriesFolder) => "Open a folder of entries",
            Self::Write(_) => "Save as",
        }
    }
}

impl App {
    pub(super) fn pick(&mut self, errand: Errand) -> Task<Message> {
        if !self.shared.settings.file_dialog {
            return self.grant(Request::TypePath(errand));
        } else if std::mem::replace(&mut self.picking, true) {
            return Task::none();
        }
        self.dialog.take_if(|dialog| matches!(dialog, Dialog::Share(_)));
        Task::future(async move {
            let (dialog, asked) =
                (AsyncFileDialog::new().set_title(errand.title()), Instant::now());
            let file = match &errand {
                Errand::Read(Reading::EntriesFolder) => dialog.pick_folder().await,
                Errand::Read(_) => dialog.pick_file().await,
                Errand::Write(export) => dialog.set_file_name(export.file_name()).save_file().await,
            };
            Message::Picked(
                errand,
                match file {
                    Some(file) => Picked::File(file.path().to_owned()),
                    None if asked.elapsed() < TOO_QUICK_FOR_A_PERSON => Picked::NoDialog,
                    None => Picked::Cancelled,
                },
            )
        })
    }

    pub(super) fn picked(&mut self, errand: Errand, picked: Picked) -> Task<Message> {
        self.picking = false;
        match (picked, &errand) {
            (Picked::Cancelled, _) => Task::none(),
            (Picked::NoDialog, _) => self.grant(Request::TypePath(errand)),
            // The dialog asked before replacing the name that was typed, but not the completed one.
            (Picked::File(path), Errand::Write(export))
                if export.completed(&path) != path && export.completed(&path).exists() =>
            {
                let taken = export.completed(&path);
                self.open_dialog(Dialog::path(errand, Some(taken)))
            }
            (Picked::File(path), _) => self.run_errand(errand, path),
        }
    }

    pub(super) fn run_errand(&mut self, errand: Errand, path: PathBuf) -> Task<Message> {
        match errand {
            Errand::Read(reading) => match Input::file(&path) {
                Ok(input) => opening::read(reading, input),
                Err(error) => self.grant(Request::Tell(Notice::error(error))),
            },
            Errand::Write(export) => {
                let path = export.completed(&path);
                let news = |verb| {
                    Request::Tell(Notice::news(printable(&format!("{verb} {}", path.display()))))
                };
                let (saving, saved) = (self.grant(news("Saving")), news("Saved"));
                Task::batch([saving, attempt(move || export.write(&path).map(|()| saved.into()))])
            }
        }
    }
}
