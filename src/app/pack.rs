//! A pack: its levels as cards on the left, and its words and its curve of difficulty on the right.

mod adding;
mod cards;
mod curve;
mod grid;
mod ratings;
mod view;

use std::time::Duration;

use iced::keyboard::key::Named;
use iced::widget::operation::{self, AbsoluteOffset};
use iced::{Point, Size, Task};
use repop_core::ReadError;
use repop_core::level::Pack;
use repop_data::design::Proof;
use repop_data::library::{Entry, LinkedPack, OpenPack, PackEdit};
use repop_data::store::FileId;

use super::keys::{Key, Press};
use super::notices::Notice;
use super::opening::Target;
use super::shared::Shared;
use super::widget::focus;
use super::words;
use super::work::{Job, Ticket};
use grid::{Gap, Grid};
use ratings::{Rated, Ratings};

/// How often the cards scroll while a level is held near their top or their foot.
const SCROLL_EVERY: Duration = Duration::from_millis(30);
/// A press that moves less than this is a click.
const LEAST_DRAG: f32 = 6.0;

/// Each number is a place among the pack's entries.
#[derive(Clone, Debug)]
pub(super) enum Message {
    Edit(PackEdit),
    Undo,
    Redo,
    SortByDifficulty,
    Choose(usize),
    /// Choose the level at this place in the playing order.
    ChooseLevel(usize),
    OpenEditor(usize),
    Play(usize),
    Grab(usize),
    /// The pointer is here, from the corner of the cards, with a level in hand.
    Drag(Point),
    Drop,
    Pull(Ticket),
    Scrolled(f32),
    Resized(Size),
    ShowAdding,
    Search(String),
    Entered,
    Cancel,
    Share,
    Delete,
    Rated(Ticket, Box<Rated>),
    Read(Ticket, Box<LinkedPack>),
    Back,
}

pub(super) enum Action {
    Back,
    Open(Target),
    /// Move this pack to the trash, and say so in these words.
    Delete(FileId, String),
    Tell(Notice),
}

type Update = super::update::Update<Message, Action>;

/// The pointer, while it holds the chosen level.
#[derive(Default)]
struct Hold {
    first: Option<Point>,
    /// `None` until the pointer has moved far enough to be dragging.
    at: Option<Point>,
    pulling: Job,
}

pub(super) struct PackScreen {
    pack: OpenPack,
    ratings: Ratings,
    reading: Job,
    /// The level that the keys, the pointer and the side panel act on.
    chosen: Option<usize>,
    hold: Option<Hold>,
    /// The room that the cards are seen in, and how far they are scrolled.
    room: Size,
    scrolled: f32,
    /// What is searched for, while levels are being added.
    adding: Option<String>,
}

impl PackScreen {
    pub fn new(pack: OpenPack) -> (Self, Update) {
        let mut screen = Self {
            pack,
            ratings: Ratings::default(),
            reading: Job::default(),
            chosen: None,
            hold: None,
            room: Size::ZERO,
            scrolled: 0.0,
            adding: None,
        };
        let is_new = screen.pack.file().is_none();
        let focus = if is_new { operation::focus(view::TITLE) } else { focus::shift(0) };
        let update = screen.rate().and(focus);
        (screen, update)
    }

    pub fn title(&self) -> String {
        words::or(self.pack().title(), "Untitled pack")
    }

    fn pack(&self) -> &Pack {
        self.pack.pack()
    }

    fn grid(&self) -> Grid {
        Grid::new(self.pack.entries(), self.room.width)
    }

    /// Where the level in hand would go.
    fn gap(&self) -> Option<Gap> {
        let at = self.hold.as_ref()?.at?;
        self.grid().gap_at(Point::new(at.x, at.y.clamp(0.0, self.room.height) + self.scrolled))
    }

    /// Reads the pack again, since the editor or another window may have changed it.
    pub fn reread(&mut self, shared: &Shared) -> Task<Message> {
        let Some(file) = self.pack.file().cloned() else { return Task::none() };
        let library = shared.library.clone();
        // A pack that another window has deleted stays on the screen, and an edit brings it back.
        let read =
            self.reading.start(move |_, send| library.pack(&file).into_iter().for_each(send));
        read.map(|(ticket, pack)| Message::Read(ticket, pack.into()))
    }

    /// Restores the scroll offset, which the cards lose while another screen covers them.
    pub fn scroll_back<M>(&self) -> Task<M> {
        operation::scroll_to(cards::LIST, AbsoluteOffset { x: 0.0, y: self.scrolled })
    }

    pub fn shortcut(&self, press: Press) -> Option<Message> {
        let chosen = self.chosen;
        Some(match press.key {
            Key::Named(Named::Escape) => Message::Cancel,
            _ if self.adding.is_some() => return None,
            _ if press.is_undo() => Message::Undo,
            _ if press.is_redo() => Message::Redo,
            Key::Command('s') => Message::Share,
            Key::Command('n') | Key::Plain('a') => Message::ShowAdding,
            Key::Command('d') => Message::Edit(PackEdit::Duplicate(chosen?)),
            Key::Plain('t') => Message::Play(chosen?),
            Key::Named(Named::Enter) => Message::OpenEditor(chosen?),
            Key::Named(Named::Delete | Named::Backspace) => {
                Message::Edit(PackEdit::Remove(chosen?))
            }
            _ => match (press.arrow()?, chosen) {
                (_, None) => Message::ChooseLevel(0),
                (step, Some(from)) if press.shift => {
                    Message::Edit(PackEdit::Move { from, to: self.grid().moved(from, step)? })
                }
                (step, Some(from)) => Message::Choose(self.grid().beside(from, step)?),
            },
        })
    }

    pub fn update(&mut self, message: Message, shared: &Shared) -> Update {
        match message {
            Message::Edit(edit) => return self.edit(edit, shared),
            Message::Undo => return self.step(OpenPack::undo, shared),
            Message::Redo => return self.step(OpenPack::redo, shared),
            Message::SortByDifficulty => {
                return self.edit(PackEdit::Sort(self.ratings.order(self.pack.entries())), shared);
            }
            Message::Choose(entry) => return self.choose(entry),
            Message::ChooseLevel(index) => {
                return self.pack.entry(index).map_or_else(Update::none, |it| self.choose(it));
            }
            Message::OpenEditor(entry) => return self.open_editor(entry),
            Message::Play(entry) => {
                let level = self.pack.level(entry).cloned();
                let game = level.map(|level| Target::solo(level, self.pack.origin(entry)));
                return Update::actions(game.map(Action::Open));
            }
            Message::Grab(entry) => {
                self.chosen = Some(entry).filter(|&entry| self.pack.level(entry).is_some());
                self.hold = Some(Hold::default());
            }
            Message::Drag(at) => return self.drag(at),
            Message::Drop => {
                let moved = self.chosen.zip(self.gap()).map(|(from, gap)| gap.moving(from));
                self.hold = None;
                return moved.map_or_else(Update::none, |edit| self.edit(edit, shared));
            }
            Message::Pull(ticket) => return self.pull(ticket),
            Message::Scrolled(scrolled) => self.scrolled = scrolled,
            Message::Resized(room) => self.room = room,
            Message::ShowAdding => {
                self.adding = Some(String::new());
                return Update::from(focus::shift(0).chain(operation::focus(adding::SEARCH)));
            }
            Message::Search(search) => self.adding = Some(search),
            Message::Entered => return focus::shift(0).into(),
            Message::Cancel if self.hold.take().is_some() || self.adding.take().is_some() => {}
            Message::Cancel | Message::Back => return Update::action(Action::Back),
            Message::Share => {
                let file = self.pack.file().filter(|_| !self.pack().levels().is_empty());
                return Update::actions(file.cloned().map(Target::SharePack).map(Action::Open));
            }
            Message::Delete => {
                let news = format!("Deleted {}", self.title());
                let delete = self.pack.file().map(|file| Action::Delete(file.clone(), news));
                return Update::action(delete.unwrap_or(Action::Back));
            }
            Message::Rated(ticket, rated) => {
                if let Proof::Found(line) = &rated.rating.proof {
                    self.pack.prove(&rated.level, line);
                }
                self.ratings.learn(ticket, *rated);
                return self.rate();
            }
            Message::Read(ticket, stored) if self.reading.finishes(ticket) => {
                // The editor may have changed the chosen level beyond knowing, but not its place.
                self.pack.refresh(*stored);
                self.chosen.take_if(|&mut entry| self.pack.level(entry).is_none());
                return self.rate();
            }
            Message::Read(..) => {}
        }
        Update::none()
    }

    fn edit(&mut self, edit: PackEdit, shared: &Shared) -> Update {
        let (end, chosen) = (self.pack.entries().len(), self.chosen);
        if let Err(refusal) = self.change(|pack| pack.apply(edit.clone())) {
            return Update::action(Action::Tell(Notice::error(refusal)));
        }
        let shown = match edit {
            PackEdit::Add(_) => self.choose(end),
            PackEdit::Create(_) => {
                self.adding = None;
                self.choose(end).and(self.open_editor(end))
            }
            PackEdit::Duplicate(entry) => self.choose(entry + 1),
            PackEdit::Move { to, .. } => self.choose(to),
            PackEdit::Remove(entry) if chosen == Some(entry) => {
                let next = self.pack.index(entry).min(self.pack().levels().len().saturating_sub(1));
                self.update(Message::ChooseLevel(next), shared)
            }
            PackEdit::StartChapter(entry) => {
                let field = cards::chapter_field(entry);
                let naming = operation::focus(field.clone()).chain(operation::select_all(field));
                self.bring_into_sight(entry).chain(naming).into()
            }
            _ => Update::none(),
        };
        // What was being read is older than this edit.
        let reread = if self.reading.is_running() { self.reread(shared) } else { Task::none() };
        shown.and(self.rate()).and(reread)
    }

    /// Undoes or redoes. A level that comes back may have been revised since, so the pack is read again.
    fn step(
        &mut self,
        step: fn(&mut OpenPack) -> Result<(), ReadError>,
        shared: &Shared,
    ) -> Update {
        let refusal = self.change(step).err().map(|it| Action::Tell(Notice::error(it)));
        Update::actions(refusal).and(self.rate()).and(self.reread(shared))
    }

    /// Makes a `change` to the pack. The chosen level stays chosen, wherever it goes.
    fn change<T>(&mut self, change: impl FnOnce(&mut OpenPack) -> T) -> T {
        let held = self.chosen.and_then(|entry| self.pack.entries()[entry].slot().cloned());
        let result = change(&mut self.pack);
        let is_held = |entry: &Entry| {
            entry.slot().zip(held.as_ref()).is_some_and(|(it, held)| it.is_same(held))
        };
        self.chosen = self.pack.entries().iter().position(is_held);
        result
    }

    fn rate(&mut self) -> Update {
        let rated = self.ratings.work_on(self.pack.pack().levels());
        rated.map(|(ticket, rated)| Message::Rated(ticket, rated.into())).into()
    }

    fn choose(&mut self, entry: usize) -> Update {
        self.chosen = Some(entry).filter(|&entry| self.pack.level(entry).is_some());
        self.bring_into_sight(entry).into()
    }

    fn bring_into_sight(&mut self, entry: usize) -> Task<Message> {
        let span = self.grid().span(entry);
        self.scrolled = self.scrolled.max(span.end - self.room.height).min(span.start);
        self.scroll_back()
    }

    fn open_editor(&mut self, entry: usize) -> Update {
        self.hold = None;
        let Some(level) = self.pack.level(entry).cloned() else { return Update::none() };
        self.pack.claim();
        Update::action(Action::Open(Target::Editor(level, self.pack.origin(entry))))
    }

    fn drag(&mut self, at: Point) -> Update {
        let Some(hold) = &mut self.hold else { return Update::none() };
        if hold.at.is_some() || hold.first.get_or_insert(at).distance(at) >= LEAST_DRAG {
            hold.at = Some(at);
        }
        if hold.pulling.is_running() { Update::none() } else { self.keep_pulling() }
    }

    /// How far the cards scroll in one step, towards a level that is held near their top or foot.
    fn pull_step(&self) -> Option<f32> {
        let furthest = (self.grid().height() - self.room.height).max(0.0);
        let pull = grid::pull(self.hold.as_ref()?.at?.y, self.room.height);
        Some((self.scrolled + pull).clamp(0.0, furthest) - self.scrolled).filter(|&by| by != 0.0)
    }

    fn keep_pulling(&mut self) -> Update {
        let hold = self.pull_step().and(self.hold.as_mut());
        hold.map_or_else(Task::none, |it| it.pulling.after(SCROLL_EVERY).map(Message::Pull)).into()
    }

    fn pull(&mut self, ticket: Ticket) -> Update {
        if !self.hold.as_mut().is_some_and(|hold| hold.pulling.finishes(ticket)) {
            return Update::none();
        }
        self.scrolled += self.pull_step().unwrap_or(0.0);
        self.keep_pulling().and(self.scroll_back())
    }
}
