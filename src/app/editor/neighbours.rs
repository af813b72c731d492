//! The levels beside this one in its pack.

use iced::Center;
use iced::widget::{Row, row};
use repop_core::text::out_of;
use repop_data::library::Card;
use repop_picture::Icon;

use super::{Action, Editor, Message};
use crate::app::shared::Shared;

impl Editor {
    /// The level `by` places on in the pack.
    pub fn neighbour<'a>(&self, by: isize, shared: &'a Shared) -> Option<&'a Card> {
        let (cards, place) = shared.catalogue.pack_around(&self.origin)?;
        cards.get(place.checked_add_signed(by)?)
    }

    pub(super) fn neighbours<'a>(&self, shared: &'a Shared) -> Option<Row<'a, Message>> {
        let ((cards, place), look) = (shared.catalogue.pack_around(&self.origin)?, &shared.look);
        let turn = |icon, tip, by| {
            look.tool(icon, tip, Action::Turn(by).into()).when(self.neighbour(by, shared).is_some())
        };
        let buttons = row![
            turn(Icon::Up, "The pack's previous level (Page Up)", -1),
            look.dim(out_of(place + 1, cards.len())),
            turn(Icon::Down, "The pack's next level (Page Down)", 1),
        ];
        Some(buttons.align_y(Center))
    }
}
