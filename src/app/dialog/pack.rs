//! Gathers levels into a pack, and puts them in order.

mod view;

use std::collections::HashMap;
use std::sync::Arc;

use iced::keyboard::key::Named;
use repop_core::Digest;
use repop_core::level::{About, Level};
use repop_data::design::Rating;
use repop_data::library::{LibraryChange, LinkedPack, Slot};
use repop_data::store::FileId;

use super::Action;
use crate::app::keys::{Key, Press};
use crate::app::words;
use crate::app::work::{Job, Ticket};

#[derive(Clone, Debug)]
pub(in crate::app) enum Message {
    Title(String),
    Author(String),
    Note(String),
    Search(String),
    Add(Slot),
    Remove(usize),
    Move {
        from: usize,
        to: usize,
    },
    /// Select this level with the keyboard.
    Choose(usize),
    /// The pointer is pressed on this level, passes over it, or lets go.
    Grab(usize),
    Over(usize),
    Drop,
    SortByDifficulty,
    /// Rates each level that has no rating.
    Rate,
    Rated(Ticket, Subject, Rating),
    Submit,
    Cancel,
}

type Update = crate::app::update::Update<Message, Action>;

/// What a rating is of: a level's id, and whether it has a solution.
type Subject = (Digest, bool);

fn subject(level: &Level) -> Subject {
    (level.id(), level.solution().is_some())
}

#[derive(Default)]
pub(in crate::app) struct PackForm {
    /// The stored pack, as it was when the form opened.
    stored: Option<(FileId, Arc<LinkedPack>)>,
    about: About,
    slots: Vec<Slot>,
    /// The level that the keys or the pointer move.
    chosen: Option<usize>,
    dragging: bool,
    ratings: HashMap<Subject, Rating>,
    rating: Job,
    search: String,
    fault: Option<String>,
}

impl PackForm {
    pub fn new(author: &str) -> Self {
        Self { about: About { author: author.to_owned(), ..About::default() }, ..Self::default() }
    }

    pub fn of(file: FileId, pack: Arc<LinkedPack>) -> Self {
        let (about, slots) = (pack.pack().about().clone(), pack.slots());
        Self { stored: Some((file, pack)), about, slots, ..Self::default() }
    }

    pub fn has_changes(&self) -> bool {
        match &self.stored {
            Some((_, old)) => *old.pack().about() != self.about || old.slots() != self.slots,
            None => !self.slots.is_empty(),
        }
    }

    pub fn shortcut(&self, press: Press) -> Option<Message> {
        let next = |by| self.chosen.map_or(Some(0), |index| index.checked_add_signed(by));
        Some(match (press.key, press.arrow()) {
            (Key::Named(Named::Enter), _) => Message::Submit,
            (Key::Named(Named::Delete | Named::Backspace), _) => Message::Remove(self.chosen?),
            (_, Some((by, 0))) if press.shift => {
                Message::Move { from: self.chosen?, to: next(by)? }
            }
            (_, Some((by, 0))) => Message::Choose(next(by)?),
            _ => return None,
        })
    }

    pub fn update(&mut self, message: Message) -> Update {
        let count = self.slots.len();
        self.fault.take_if(|_| !matches!(message, Message::Rated(..) | Message::Drop));
        match message {
            Message::Title(text) => self.about.title = text,
            Message::Author(text) => self.about.author = text,
            Message::Note(text) => self.about.note = text,
            Message::Search(text) => self.search = text,
            Message::Add(slot) => {
                self.slots.push(slot);
                return self.rate().and(self.choose(count));
            }
            Message::Remove(index) if index < count => {
                self.slots.remove(index);
                self.chosen = self.slots.len().checked_sub(1).map(|last| index.min(last));
            }
            Message::Move { from, to } if from.max(to) < count => {
                self.shift(from, to);
                return self.choose(to);
            }
            Message::Choose(index) if index < count => return self.choose(index),
            Message::Grab(index) if index < count => {
                (self.chosen, self.dragging) = (Some(index), true)
            }
            Message::Over(to) if self.dragging && to < count => {
                self.shift(self.chosen.unwrap_or(to), to)
            }
            Message::Drop => self.dragging = false,
            Message::SortByDifficulty => self.sort_by_difficulty(),
            Message::Rate => return self.rate(),
            Message::Rated(ticket, subject, rating) if self.rating.wants(ticket) => {
                self.ratings.insert(subject, rating);
            }
            Message::Submit if self.has_changes() || self.stored.is_none() => {
                return Update::actions(self.submit());
            }
            Message::Submit | Message::Cancel => return Update::action(Action::Close),
            // These messages were meant for a level or a job that is gone.
            Message::Remove(_)
            | Message::Move { .. }
            | Message::Choose(_)
            | Message::Grab(_)
            | Message::Over(_)
            | Message::Rated(..) => {}
        }
        Update::none()
    }

    fn shift(&mut self, from: usize, to: usize) {
        let slot = self.slots.remove(from);
        self.slots.insert(to, slot);
        self.chosen = Some(to);
    }

    fn choose(&mut self, index: usize) -> Update {
        self.chosen = Some(index);
        view::scroll_to(index).into()
    }

    fn rating_of(&self, level: &Level) -> Option<&Rating> {
        self.ratings.get(&subject(level))
    }

    /// Equals keep their order, and levels with no difficulty go last.
    fn sort_by_difficulty(&mut self) {
        let mut slots = std::mem::take(&mut self.slots);
        slots.sort_by_key(|slot| {
            let difficulty = self.rating_of(&slot.level).and_then(|rating| rating.difficulty());
            (difficulty.is_none(), difficulty)
        });
        (self.slots, self.chosen) = (slots, None);
    }

    fn rate(&mut self) -> Update {
        let levels = self.slots.iter().map(|slot| slot.level.clone());
        let unrated: Vec<Level> = levels.filter(|level| self.rating_of(level).is_none()).collect();
        let task = self.rating.start(move |stop, send| {
            let rated = unrated.iter().map_while(|it| Some((subject(it), Rating::of(it, stop)?)));
            rated.for_each(send);
        });
        task.map(|(ticket, (subject, rating))| Message::Rated(ticket, subject, rating)).into()
    }

    /// Stores the pack or, if it is not valid, keeps the form open with the reason.
    fn submit(&mut self) -> Option<Action> {
        let pack = LinkedPack::new(self.about.clone(), self.slots.clone(), true);
        self.fault = pack.as_ref().err().map(words::sentence);
        let (after, name) =
            (Arc::new(pack.ok()?), words::or(&self.about.title, "an untitled pack"));
        let (change, verb) = match self.stored.clone() {
            Some((file, before)) => (LibraryChange::RevisePack { file, before, after }, "Changed"),
            None => (LibraryChange::AddPack(after), "Made"),
        };
        Some(Action::Change(change, format!("{verb} {name}")))
    }
}
