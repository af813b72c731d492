//! The deleted levels and packs, and the earlier versions of those that were changed.

use iced::widget::{Column, column, container, row};
use iced::{Center, Element};
use repop_core::Item;
use repop_core::text::counted;
use repop_data::library::Trashed;

use super::Action;
use crate::app::look::Look;
use crate::app::words;

const HEIGHT: f32 = 340.0;

#[derive(Clone, Debug)]
pub(in crate::app) enum Message {
    ShowDeleted(bool),
    Restore(Box<Trashed>),
}

pub(in crate::app) struct Trash {
    items: Vec<Trashed>,
    shows_deleted: bool,
}

fn title(item: &Item) -> String {
    words::or(item.title(), &format!("Untitled {}", item.noun()))
}

impl Trash {
    pub fn new(items: Vec<Trashed>) -> Self {
        Self { items, shows_deleted: true }
    }

    pub fn update(&mut self, message: Message) -> Option<Action> {
        match message {
            Message::ShowDeleted(shows_deleted) => self.shows_deleted = shows_deleted,
            Message::Restore(trashed) => {
                let news = format!("Restored {}", title(&trashed.item));
                return Some(Action::Change(trashed.restore, news));
            }
        }
        None
    }

    pub fn view<'a>(&'a self, look: &'a Look) -> Column<'a, Message> {
        let (nothing, about) = match self.shows_deleted {
            true => (
                "Nothing is deleted",
                "A level comes back with its edits, and a pack follows its levels again.",
            ),
            false => (
                "No earlier versions",
                "An earlier version comes back beside the one that you have.",
            ),
        };
        let items = self.items.iter().filter(|trashed| trashed.is_deleted == self.shows_deleted);
        let list: Element<_> = match Vec::from_iter(items) {
            items if items.is_empty() => look.empty(nothing, "Repop never empties the trash."),
            items => look.short_list(items.into_iter().map(|it| line(it, look)), HEIGHT).into(),
        };
        let kinds = [(true, "Deleted"), (false, "Earlier versions")];
        column![
            look.choice(kinds, self.shows_deleted, Message::ShowDeleted),
            container(list).height(HEIGHT),
            look.dim(about),
        ]
    }
}

fn line<'a>(trashed: &Trashed, look: &'a Look) -> Element<'a, Message> {
    let Trashed { item, when, .. } = trashed;
    let kind = match item {
        Item::Pack(pack) => format!("A pack of {}", counted(pack.levels().len(), "level")),
        _ => item.levels()[0].game().title().to_owned(),
    };
    let picture = row![item.levels().first().map(|level| look.thumbnail(level, 48, 48.0))];
    row![
        picture.width(48),
        look.titled(title(item), format!("{kind} · {}", when.strftime(words::DATE_AND_TIME))),
        look.button("Restore", Message::Restore(trashed.clone().into())).small(),
    ]
    .spacing(12)
    .align_y(Center)
    .height(56)
    .into()
}
