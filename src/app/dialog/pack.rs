//! Gathers levels into a pack, and puts them in order.

use std::path::PathBuf;
use std::sync::Arc;

use iced::widget::{Column, column, container, row};
use iced::{Center, Element, Fill};

use super::FIRST_FIELD;
use crate::app::controls::Tone;
use crate::app::request::Request;
use crate::app::{Shared, words};
use crate::level::{About, Level, Pack};
use crate::picture::Icon;
use crate::store::Filed;

type Outer = super::Message;

const LIST_HEIGHT: f32 = 240.0;
/// A search finds the rest.
const MOST_OFFERED: usize = 100;

#[derive(Clone, Debug)]
pub(in crate::app) enum Message {
    Title(String),
    Author(String),
    Note(String),
    Search(String),
    Add(Level),
    Remove(usize),
    /// Exchanges this level with the one after it.
    Lower(usize),
}

#[derive(Clone, Debug, Default)]
pub(in crate::app) struct PackForm {
    path: Option<PathBuf>,
    about: About,
    levels: Vec<Level>,
    search: String,
    fault: Option<String>,
}

impl PackForm {
    pub fn new(author: &str) -> Self {
        Self { about: About { author: author.to_owned(), ..About::default() }, ..Self::default() }
    }

    pub fn of(stored: &Filed<Arc<Pack>>) -> Self {
        let (about, levels) = (stored.item.about().clone(), stored.item.levels().to_vec());
        Self { path: Some(stored.path.clone()), about, levels, ..Self::default() }
    }

    pub fn update(&mut self, message: Message) {
        self.fault = None;
        match message {
            Message::Title(text) => self.about.title = text,
            Message::Author(text) => self.about.author = text,
            Message::Note(text) => self.about.note = text,
            Message::Search(text) => self.search = text,
            Message::Add(level) => self.levels.push(level),
            Message::Remove(index) if index < self.levels.len() => drop(self.levels.remove(index)),
            Message::Lower(index) if index + 1 < self.levels.len() => {
                self.levels.swap(index, index + 1)
            }
            Message::Remove(_) | Message::Lower(_) => {}
        }
    }

    /// Gives the request that stores the pack, or keeps the form open with the reason.
    pub fn submit(&mut self) -> Option<Request> {
        let pack = Pack::new(self.about.clone(), self.levels.clone());
        self.fault = pack.as_ref().err().map(words::sentence);
        Some(Request::KeepPack(pack.ok()?, self.path.clone()))
    }

    pub fn is_empty(&self) -> bool {
        self.levels.is_empty()
    }

    pub fn view<'a>(&'a self, shared: &'a Shared) -> Column<'a, Outer> {
        let look = &shared.look;
        let field = |hint, value: &str, message: fn(String) -> Message| {
            look.field(hint, value, move |text| Outer::Pack(message(text)))
        };
        let line = |level: &Level, name: String| {
            row![look.thumbnail(level, 30, 30.0), look.name(name, 14.0)].spacing(8).align_y(Center)
        };
        let tool = |icon, tip, message| {
            look.icon_button(icon, tip, Outer::Pack(message)).tone(Tone::Quiet).small()
        };
        let chosen = self.levels.iter().enumerate().map(|(index, level)| -> Element<'a, Outer> {
            let tools = row![
                tool(Icon::Up, "Earlier", Message::Lower(index.saturating_sub(1))).when(index > 0),
                tool(Icon::Down, "Later", Message::Lower(index))
                    .when(index + 1 < self.levels.len()),
                tool(Icon::Cross, "Take out", Message::Remove(index)),
            ];
            line(level, format!("{}. {}", index + 1, words::title(level)))
                .push(tools)
                .padding([3, 6])
                .into()
        });
        let search = self.search.to_lowercase();
        let library = shared
            .catalogue
            .collections
            .iter()
            .flat_map(|collection| &collection.cards)
            .map(|card| &card.level);
        let mut seen = std::collections::HashSet::new();
        let offered = library
            .filter(|level| {
                level.title().to_lowercase().contains(&search) && !self.levels.contains(level)
            })
            .filter(|level| seen.insert((level.id(), level.title())))
            .take(MOST_OFFERED)
            .map(|level| {
                let content = line(level, words::title(level)).push(look.inked(
                    "Add",
                    13.0,
                    look.palette.accent,
                ));
                look.clickable(content, Outer::Pack(Message::Add(level.clone())))
                    .padding([3, 6])
                    .into()
            });
        let list = |rows: Column<'a, Outer>| {
            container(look.scrolling(rows.padding(iced::padding::all(4).right(12))))
                .width(Fill)
                .height(LIST_HEIGHT)
                .style(look.surface(look.palette.background, 8.0))
        };
        let advice = self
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
            look.button("Done", Outer::Submit).primary().wide().when(!self.is_empty()),
        ]
    }
}
