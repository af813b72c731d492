//! Opens or saves a file: asks for its path, and then reads or writes it.

use std::path::PathBuf;

use iced::Task;
use repop_core::text::printable;
use repop_data::files::FileError;

use super::notices::Notice;
use super::opening::Target;
use super::shared::Shared;
use super::transfer::{self, Picked, Transfer};
use super::update::Update;
use super::work;

#[derive(Clone, Debug)]
pub(super) enum Message {
    Pick(Transfer),
    Picked(Transfer, Picked),
    Saved(Result<PathBuf, FileError>),
}

pub(super) enum Action {
    /// Have the user type a path. One that is taken is filled in, with a warning.
    AskPath(Transfer, Option<PathBuf>),
    Open(Target),
    Tell(Notice),
    Failed(FileError),
}

#[derive(Default)]
pub(super) struct Picker {
    /// Whether the system's file dialog is open. The system would let a second one open too.
    is_asking: bool,
}

fn news(verb: &str, path: &std::path::Path) -> Action {
    Action::Tell(Notice::news(printable(&format!("{verb} {}", path.display()))))
}

impl Picker {
    pub fn update(&mut self, message: Message, shared: &Shared) -> Update<Message, Action> {
        match message {
            Message::Pick(transfer) if !shared.settings.file_dialog => {
                Update::action(Action::AskPath(transfer, None))
            }
            Message::Pick(_) if self.is_asking => Update::none(),
            Message::Pick(transfer) => {
                self.is_asking = true;
                let asking = transfer::pick(transfer.clone());
                Task::perform(asking, |picked| Message::Picked(transfer, picked)).into()
            }
            Message::Picked(transfer, picked) => {
                self.is_asking = false;
                go_on(transfer, picked, shared)
            }
            Message::Saved(Ok(path)) => Update::action(news("Saved", &path)),
            Message::Saved(Err(error)) => Update::action(Action::Failed(error)),
        }
    }
}

fn go_on(transfer: Transfer, picked: Picked, shared: &Shared) -> Update<Message, Action> {
    match (picked, transfer) {
        (Picked::Cancelled, _) => Update::none(),
        (Picked::NoDialog, transfer) => Update::action(Action::AskPath(transfer, None)),
        (Picked::Taken(path), transfer) => Update::action(Action::AskPath(transfer, Some(path))),
        (Picked::File(path), Transfer::Read(purpose)) => {
            Update::action(Action::Open(Target::Path(purpose, path)))
        }
        (Picked::File(path), Transfer::Write(export)) => {
            let saving = Update::action(news("Saving", &path));
            let write = move || Message::Saved(export.write(&path).map(|()| path));
            saving.and(work::writing(shared.store(), write))
        }
    }
}
