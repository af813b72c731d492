//! What a screen or a dialog asks of the window as a whole.

use std::path::PathBuf;

use iced::Task;

use super::dialog::Dialog;
use super::notices::Notice;
use super::transfer::{Errand, Export, Reading};
use super::widget::focus;
use super::{App, Message, editor, game, opening, work};
use crate::design::{Design, Edit};
use crate::event::Event;
use crate::files::{self, FileError};
use crate::formats::{Item, share};
use crate::inputs::Input;
use crate::level::{Level, Pack};
use crate::play::{self, Play, Setup, Table};
use crate::replay::Replay;
use crate::store::Journal;
use crate::text::counted;

#[derive(Clone, Debug)]
pub(super) enum Request {
    /// Close the screen in front.
    Back,
    Tell(Notice),

    /// Go on with the latest game of this setup, or start one.
    Play(Setup),
    /// Play a card of the collection with this key.
    PlayFrom(String, Level),
    /// Start a game with an empty tree.
    PlayAfresh(Setup),
    Resume(PathBuf),
    Watch {
        replay: Box<Replay>,
        mine: bool,
    },
    /// Keep a finished game.
    Keep {
        replay: Box<Replay>,
        borrowed: bool,
    },
    WatchKept {
        path: PathBuf,
        mine: bool,
    },
    ExportKept(PathBuf),

    /// Revise this level if it is the user's, or else a copy of it.
    Edit(Level),
    Create(Level),
    ResumeDesign(PathBuf),
    /// Try the editor's level, or watch a line on it.
    TestPlay(Level, Option<Vec<Event>>),
    Apply(Edit),

    /// Store a pack, over the one at the path if there is one.
    KeepPack(Pack, Option<PathBuf>),
    /// Store a pack, and move the one at the path to the trash.
    ReplacePack(Pack, PathBuf),
    Discard {
        path: PathBuf,
        name: String,
    },
    Restore(PathBuf),

    Pick(Errand),
    TypePath(Errand),
    Read(Reading, Input),
    Paste(Reading),
    Dropped(PathBuf),
    Copy(Box<Item>),

    NewLevel,
    RandomGame,
    Settings,
    Help,
    Open(Box<Dialog>),
    /// Ask for the user's name if it is not known, and then go on.
    Named(Box<Request>),
    ToGame(Box<game::Message>),
}

impl Request {
    pub fn solo(level: Level) -> Self {
        Self::Play(Setup { level, table: Table::Solo })
    }

    pub fn save(export: Export) -> Self {
        Self::Pick(Errand::Write(export.into()))
    }

    pub fn task<M: From<Self> + Send + 'static>(self) -> Task<M> {
        Task::done(self.into())
    }
}

impl From<Dialog> for Request {
    fn from(dialog: Dialog) -> Self {
        Self::Open(dialog.into())
    }
}

/// Does `work` in the background. If it fails, the user is told.
pub(super) fn attempt<E: ToString>(
    work: impl FnOnce() -> Result<Message, E> + Send + 'static,
) -> Task<Message> {
    work::background(|| work().unwrap_or_else(|cause| Request::Tell(Notice::error(cause)).into()))
}

fn kept(path: &std::path::Path) -> Result<Replay, FileError> {
    Replay::from_json(files::read(path)?).map_err(|cause| FileError::new("read", path, cause))
}

impl App {
    pub(super) fn grant(&mut self, request: Request) -> Task<Message> {
        let store = self.shared.store.clone();
        let playing = |journal: Journal<Play>| Message::Playing(journal.into());
        match request {
            Request::Back => self.back(),
            Request::Tell(notice) => self.notices.post(notice).map(Message::Notice),

            Request::Play(setup) => {
                // The game in front may hold the very journal that is wanted.
                self.game.take_if(|game| game.is_of(&setup));
                attempt(move || store.game(setup).map(playing))
            }
            Request::PlayFrom(key, level) => {
                self.shared.playing_from = Some(key);
                self.grant(Request::solo(level))
            }
            Request::PlayAfresh(setup) => attempt(move || store.new_game(setup).map(playing)),
            Request::Resume(path) => attempt(move || Journal::resume(&store, &path).map(playing)),
            Request::Watch { replay, mine } => {
                work::background(move || playing(store.watch(*replay, mine)))
            }
            Request::Keep { replay, borrowed } => {
                store.keep_replay(*replay, borrowed);
                self.recatalogue()
            }
            Request::WatchKept { path, mine } => {
                attempt(move || kept(&path).map(|replay| playing(store.watch(replay, mine))))
            }
            Request::ExportKept(path) => {
                let name = self.shared.settings.own_name().to_owned();
                let export = move |replay| Export::from(Item::Replay(play::signed(replay, &name)));
                attempt(move || kept(&path).map(|replay| Request::save(export(replay)).into()))
            }

            Request::Edit(level) => match self.shared.catalogue.design_of(&level) {
                Some(path) => self.grant(Request::ResumeDesign(path)),
                None => self.grant(Request::Create(level)),
            },
            Request::Create(level) => self.show_editor(store.new_design(level)),
            Request::ResumeDesign(path) => {
                self.close_editor();
                attempt(move || {
                    Journal::<Design>::resume(&store, &path)
                        .map(|design| Message::Editing(design.into()))
                })
            }
            Request::TestPlay(level, line) => {
                let journal = Journal::begin(&store, None, Setup { level, table: Table::Solo });
                let shown =
                    self.show_game(journal.expect("every game takes one player"), game::Role::Test);
                let watch =
                    line.map(|line| self.update(Message::Game(game::Message::Demonstrate(line))));
                Task::batch([shown].into_iter().chain(watch))
            }
            Request::Apply(edit) => self.update(Message::Editor(editor::Message::Apply(edit))),

            Request::KeepPack(pack, path) => {
                store.keep_pack(pack, path);
                self.dialog = None;
                self.show_library()
            }
            Request::ReplacePack(pack, old) => {
                let kept = self.grant(Request::KeepPack(pack, None));
                Task::batch([
                    kept,
                    self.grant(Request::Discard { path: old, name: "the older copy".to_owned() }),
                ])
            }
            Request::Discard { path, name } => {
                store.discard(path.clone());
                let notice =
                    Notice::news(format!("Deleted {name}")).undone_by(Request::Restore(path));
                Task::batch([self.recatalogue(), self.grant(Request::Tell(notice))])
            }
            Request::Restore(path) => {
                store.restore(path);
                self.recatalogue()
            }

            Request::Pick(errand) => self.pick(errand),
            Request::TypePath(errand) => self.open_dialog(Dialog::path(errand, None)),
            Request::Read(reading, input) => opening::read(reading, input),
            Request::Paste(reading) => iced::clipboard::read().then(move |text| {
                opening::read(reading, opening::pasted(text.unwrap_or_default()))
            }),
            Request::Dropped(path) => {
                let in_library = self.game.is_none() && self.editor.is_none();
                let entries = path.is_dir() || in_library && self.library.is_judging();
                self.run_errand(
                    Errand::Read(if entries { Reading::Entries } else { Reading::Open }),
                    path,
                )
            }
            Request::Copy(item) => self.copy(&item),

            Request::NewLevel => self.open_dialog(Dialog::NewLevel),
            Request::RandomGame => self.open_dialog(Dialog::random_game()),
            Request::Settings => self.open_dialog(Dialog::Settings),
            Request::Help => self.open_dialog(Dialog::Help),
            Request::Open(dialog) => self.open_dialog(*dialog),
            Request::Named(then) if self.shared.settings.name.is_some() => self.grant(*then),
            Request::Named(then) => {
                self.open_dialog(Dialog::Name { typed: String::new(), then: *then })
            }
            Request::ToGame(message) => self.update(Message::Game(*message)),
        }
    }

    fn copy(&mut self, item: &Item) -> Task<Message> {
        let code = share::encode(item);
        let news = format!(
            "Copied a code of {} for this {}",
            counted(code.len(), "character"),
            item.noun()
        );
        self.dialog = None;
        Task::batch([iced::clipboard::write(code), self.grant(Request::Tell(Notice::news(news)))])
    }

    fn back(&mut self) -> Task<Message> {
        if self.game.take().is_some() && self.editor.is_some() {
            focus::shift(0)
        } else {
            self.show_library()
        }
    }

    pub(super) fn show_library(&mut self) -> Task<Message> {
        self.game = None;
        self.notices.withdraw_offers();
        self.close_editor();
        Task::batch([self.recatalogue(), focus::shift(0)])
    }

    pub(super) fn show_game(&mut self, journal: Journal<Play>, role: game::Role) -> Task<Message> {
        let left_editor = role == game::Role::Own && self.editor.is_some();
        let refreshed = if left_editor { self.show_library() } else { Task::none() };
        self.notices.withdraw_offers();
        let (game, task) = game::Game::new(journal, role);
        (self.game, self.dialog) = (Some(game), None);
        Task::batch([refreshed, task.map(Message::Game), focus::shift(0)])
    }

    pub(super) fn show_editor(&mut self, journal: Journal<Design>) -> Task<Message> {
        self.close_editor();
        let (editor, task) = editor::Editor::new(journal);
        (self.editor, self.game, self.dialog) = (Some(editor), None, None);
        Task::batch([task.map(Message::Editor), focus::shift(0)])
    }

    /// Packs hold copies of their levels, so a revision goes into each pack that has the level.
    pub(super) fn close_editor(&mut self) {
        let Some(editor) = self.editor.take() else { return };
        for file in &self.shared.catalogue.packs {
            if let Some(revised) = editor.revise(&file.item) {
                self.shared.store.keep_pack(revised, Some(file.path.clone()));
            }
        }
    }
}
