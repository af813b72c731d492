//! Adds levels to a pack: a new one, or any that the library has.

use iced::widget::{Id, column, row};
use iced::{Center, Element};
use repop_core::level::Game;
use repop_data::design::blank;
use repop_data::library::{Entry, PackEdit, Slot};

use super::{Message, PackScreen};
use crate::app::shared::Shared;
use crate::app::words;

pub(super) const SEARCH: Id = Id::new("search to add");

impl PackScreen {
    pub(super) fn adding<'a>(&'a self, search: &str, shared: &'a Shared) -> Element<'a, Message> {
        let look = &shared.look;
        let new = Game::ALL.map(|game| {
            let create = PackEdit::Create(blank(game, self.pack().author()));
            look.button(format!("New {} level", game.title()), Message::Edit(create)).wide().into()
        });
        let wanted = search.to_lowercase();
        let is_wanted = |slot: &Slot| slot.level.title().to_lowercase().contains(&wanted);
        let slots = Vec::from_iter(shared.catalogue.slots().filter(is_wanted));
        let none = slots.is_empty().then(|| look.dim("No level has that title."));
        let offer = |slot: Slot| {
            let mut had = self.pack.entries().iter().filter_map(Entry::slot);
            let is_new = !had.any(|had| had.is_same(&slot));
            let (label, ink) =
                if is_new { ("Add", look.palette.accent) } else { ("Added", look.palette.dim) };
            let content = row![
                look.thumbnail(&slot.level, 34, 34.0),
                look.name(words::title(&slot.level), 14.0),
                look.inked(label, 13.0, ink)
            ];
            let add = Message::Edit(PackEdit::Add(vec![slot]));
            look.clickable(content.spacing(10).align_y(Center), add)
                .when(is_new)
                .padding([3, 6])
                .into()
        };
        let body = column![
            row(new).spacing(8),
            look.field("Or search your library", search, Message::Search).id(SEARCH),
            none,
            look.short_list(slots.into_iter().map(offer), 280.0),
            look.button("Done", Message::Cancel).primary().wide(),
        ];
        look.dialog("Add levels", 500.0, body.spacing(12), Message::Cancel, Message::Cancel)
    }
}
