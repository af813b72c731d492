//! Gathers levels into a pack, and puts them in order.

use std::sync::Arc;

use iced::widget::{Column, column, container, row};
use iced::{Center, Element, Fill};

use crate::app::controls::Tone;
use crate::app::shared::Shared;
use crate::app::widget::focus::FIRST_FIELD;
use crate::app::words;
use crate::level::{About, Level};
use crate::library::{Change, LinkedPack, Slot};
use crate::picture::Icon;
use crate::store::FileId;

const LIST_HEIGHT: f32 = 240.0;
/// A search finds the rest.
const MOST_OFFERED: usize = 100;

#[derive(Clone, Debug)]
pub(in crate::app) enum Message {
    Title(String),
    Author(String),
    Note(String),
    Search(String),
    Add(Slot),
    Remove(usize),
    /// Exchanges this level with the one after it.
    Lower(usize),
    Submit,
    Cancel,
}

pub(in crate::app) enum Action {
    Cancel,
    /// Change the library, and say so in these words.
    Keep(Change, String),
}

#[derive(Default)]
pub(in crate::app) struct PackForm {
    /// The stored pack, as it was when the form opened.
    stored: Option<(FileId, Arc<LinkedPack>)>,
    about: About,
    slots: Vec<Slot>,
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

    pub fn update(&mut self, message: Message) -> Option<Action> {
        self.fault = None;
        match message {
            Message::Title(text) => self.about.title = text,
            Message::Author(text) => self.about.author = text,
            Message::Note(text) => self.about.note = text,
            Message::Search(text) => self.search = text,
            Message::Add(slot) => self.slots.push(slot),
            Message::Remove(index) if index < self.slots.len() => drop(self.slots.remove(index)),
            Message::Lower(index) if index + 1 < self.slots.len() => {
                self.slots.swap(index, index + 1)
            }
            Message::Remove(_) | Message::Lower(_) => {}
            Message::Submit if self.has_changes() || self.stored.is_none() => return self.submit(),
            Message::Submit | Message::Cancel => return Some(Action::Cancel),
        }
        None
    }

    /// Keeps the form open, with the reason, if it does not make a pack.
    fn submit(&mut self) -> Option<Action> {
        let pack = LinkedPack::new(self.about.clone(), self.slots.clone(), true);
        self.fault = pack.as_ref().err().map(words::sentence);
        let (after, name) =
            (Arc::new(pack.ok()?), words::or(&self.about.title, "an untitled pack"));
        Some(match self.stored.clone() {
            Some((file, before)) => {
                Action::Keep(Change::RevisePack { file, before, after }, format!("Changed {name}"))
            }
            None => Action::Keep(Change::AddPack(after), format!("Made {name}")),
        })
    }

    pub fn view<'a>(&'a self, shared: &'a Shared) -> Column<'a, Message> {
        let look = &shared.look;
        let field =
            |hint, value: &str, message: fn(String) -> Message| look.field(hint, value, message);
        let line = |level: &Level, name: String| {
            row![look.thumbnail(level, 30, 30.0), look.name(name, 14.0)].spacing(8).align_y(Center)
        };
        let tool =
            |icon, tip, message| look.icon_button(icon, tip, message).tone(Tone::Quiet).small();
        let chosen = self.slots.iter().enumerate().map(
            |(index, Slot { level, .. })| -> Element<'a, Message> {
                let tools = row![
                    tool(Icon::Up, "Earlier", Message::Lower(index.saturating_sub(1)))
                        .when(index > 0),
                    tool(Icon::Down, "Later", Message::Lower(index))
                        .when(index + 1 < self.slots.len()),
                    tool(Icon::Cross, "Take out", Message::Remove(index)),
                ];
                line(level, format!("{}. {}", index + 1, words::title(level)))
                    .push(tools)
                    .padding([3, 6])
                    .into()
            },
        );
        let search = self.search.to_lowercase();
        let offered = shared
            .catalogue
            .slots()
            .filter(|slot| {
                slot.level.title().to_lowercase().contains(&search) && !self.slots.contains(slot)
            })
            .take(MOST_OFFERED)
            .map(|slot| {
                let content = line(&slot.level, words::title(&slot.level)).push(look.inked(
                    "Add",
                    13.0,
                    look.palette.accent,
                ));
                look.clickable(content, Message::Add(slot)).padding([3, 6]).into()
            });
        let list = |rows: Column<'a, Message>| {
            container(look.scrolling(rows.padding(iced::padding::all(4).right(12))))
                .width(Fill)
                .height(LIST_HEIGHT)
                .style(look.surface(look.palette.background, 8.0))
        };
        let advice = self
            .slots
            .is_empty()
            .then(|| container(look.dim("Click levels on the right to add them.")).padding(10));
        let heading = |content| container(content).center_y(32).width(Fill);
        column![
            row![
                field("Title", &self.about.title, Message::Title).id(FIRST_FIELD),
                field("Author", &self.about.author, Message::Author)
            ]
            .spacing(12),
            field("A note for the player", &self.about.note, Message::Note),
            row![
                column![
                    heading(Element::from(look.caption("In playing order"))),
                    list(column(chosen).push(advice))
                ]
                .spacing(4),
                column![
                    heading(field("Search your library", &self.search, Message::Search).into()),
                    list(column(offered))
                ]
                .spacing(4),
            ]
            .spacing(12),
            self.fault.as_ref().map(|fault| look.problem(fault)),
            row![
                look.button("Cancel", Message::Cancel).wide().tip("Leave it as it was (Esc)"),
                look.button("Done", Message::Submit).primary().wide().when(!self.slots.is_empty())
            ]
            .spacing(12),
        ]
    }
}
