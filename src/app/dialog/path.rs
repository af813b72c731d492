//! Open and Save by a typed path, which works where there is no file dialog.

use std::path::PathBuf;

use iced::widget::{Column, column};

use super::{FIRST_FIELD, Message};
use crate::app::look::Look;
use crate::app::transfer::Errand;
use crate::app::words;
use crate::inputs::Input;
use crate::text::printable;

#[derive(Clone, Debug)]
pub(in crate::app) struct PathForm {
    pub errand: Errand,
    typed: String,
    /// A file that is there already. Submitting again replaces it.
    taken: Option<PathBuf>,
    fault: Option<String>,
}

impl PathForm {
    pub fn new(errand: Errand, taken: Option<PathBuf>) -> Self {
        let folder = std::env::current_dir().unwrap_or_default();
        let offered = match &errand {
            Errand::Write(export) => {
                taken.clone().unwrap_or_else(|| folder.join(export.file_name()))
            }
            Errand::Read(_) => PathBuf::new(),
        };
        Self { errand, typed: offered.display().to_string(), taken, fault: None }
    }

    pub fn type_in(&mut self, typed: String) {
        (self.typed, self.taken, self.fault) = (typed, None, None);
    }

    /// The path as a shell would read it: file managers copy one with quotes, and people type `~`.
    fn path(&self) -> PathBuf {
        let typed = self.typed.trim().trim_matches(['"', '\'']);
        let in_home = typed.strip_prefix("~/").zip(std::env::home_dir());
        in_home.map_or_else(|| typed.into(), |(rest, home)| home.join(rest))
    }

    /// Gives the errand to run, or keeps the form open with the reason.
    pub fn submit(&mut self) -> Option<(Errand, PathBuf)> {
        let mut path = Some(self.path()).filter(|path| !path.as_os_str().is_empty())?;
        match &self.errand {
            Errand::Read(_) => self.fault = Input::file(&path).err().map(words::sentence),
            Errand::Write(_) if self.taken.is_some() => path = self.taken.take()?,
            Errand::Write(export) => {
                path = if path.is_dir() {
                    path.join(export.file_name())
                } else {
                    export.completed(&path)
                };
                self.taken = path.exists().then(|| path.clone());
            }
        }
        (self.fault.is_none() && self.taken.is_none()).then(|| (self.errand.clone(), path))
    }

    pub fn view<'a>(&'a self, look: &'a Look) -> Column<'a, Message> {
        let label = match self.errand {
            Errand::Read(_) => "Open",
            Errand::Write(_) if self.taken.is_some() => "Replace",
            Errand::Write(_) => "Save",
        };
        let taken = self
            .taken
            .as_ref()
            .map(|path| printable(&format!("{} is there already.", path.display())));
        column![
            look.field("Type or paste a path", &self.typed, Message::Type)
                .id(FIRST_FIELD)
                .on_submit(Message::Submit),
            self.fault.clone().or(taken).map(|fault| look.problem(fault)),
            look.button(label, Message::Submit).primary().wide(),
        ]
    }
}
