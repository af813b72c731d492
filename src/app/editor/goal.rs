//! The level's quotas, which are set with the pictures of their pieces.

use iced::widget::{Column, column, container, row};
use iced::{Center, Element, Right};
use repop_core::level::Quota;
use repop_data::design::{Property, usual_amount};
use repop_picture::{Art, Icon};

use super::form::set;
use super::{Editor, Message};
use crate::app::look::Look;

impl Editor {
    /// Buttons that add a quota and, below them so that they never move, a field for each that is set.
    pub(super) fn goal<'a>(&'a self, look: &'a Look) -> Column<'a, Message> {
        let (level, lattice) = (self.level(), self.level().rules().lattice());
        let picture = |quota: Quota, size| {
            let star = Art::Icon(Icon::Star, look.palette.gold());
            look.art(quota.piece().map_or(star, |piece| Art::Piece(lattice, piece)), size)
        };
        let offer = |quota: Quota| {
            let is_set = level.rules().goal().get(quota) > 0;
            let amount = if is_set { 0 } else { usual_amount(level, quota) };
            let button = look
                .clickable(picture(quota, 18.0), set(Property::Quota(quota), amount.to_string()));
            let verb = if is_set { "Do not ask for" } else { "Ask for" };
            button
                .padding(2)
                .lit(is_set)
                .tip(format!("{verb} {}", quota.label().to_lowercase()))
                .into()
        };
        let field = |(quota, _): (Quota, _)| -> Element<'a, Message> {
            let property = Property::Quota(quota);
            let label = row![look.dim(quota.label()).size(13), picture(quota, 22.0)];
            let label = container(label.spacing(6).align_y(Center)).width(98).align_x(Right);
            let remove = look.tool(Icon::Cross, "Remove this quota", set(property, "0"));
            let line =
                row![label, self.input(property, "", look), remove].spacing(6).align_y(Center);
            let refusal = self.typing.refusal(property).map(|it| look.problem(it.to_string()));
            column![line, refusal].spacing(3).into()
        };
        column![look.labelled("Goal", row(Quota::all().map(offer)).wrap())]
            .extend(level.rules().goal().iter().map(field))
            .spacing(4)
    }
}
