//! A long list. Its rows have one height, so only those in sight are built.

use iced::widget::scrollable::Viewport;
use iced::widget::{Id, column, container, keyed_column, responsive, right, space, stack};
use iced::{Element, Fill, padding};

use super::{ContestScreen, Message};
use crate::app::look::Look;
use crate::app::parts::painted_whole;

/// The scroll bar's own thumb shrinks to a dot, so one of this length is drawn over it.
const SHORTEST_THUMB: f32 = 28.0;

#[derive(Clone, Copy, Debug)]
pub(in crate::app) enum List {
    Sections,
    Rows,
}

impl List {
    pub fn id(self) -> Id {
        Id::new(match self {
            Self::Sections => "sections",
            Self::Rows => "rows",
        })
    }
}

impl ContestScreen {
    pub(super) fn list<'a>(
        &'a self,
        list: List,
        count: usize,
        height: f32,
        look: &'a Look,
        build: impl Fn(usize) -> Element<'a, Message> + 'a,
    ) -> Element<'a, Message> {
        let (offset, whole) = (self.scrolled[list as usize], count as f32 * height);
        let view = move |room: iced::Size| {
            // A row more at each end, so that Tab can reach it.
            let in_sight = (room.height / height) as usize + 4;
            let first =
                ((offset / height) as usize).saturating_sub(1).min(count.saturating_sub(in_sight));
            let last = count.min(first + in_sight);
            let gap = |rows: usize| space().height(rows as f32 * height);
            let rows =
                (first..last).map(|index| (index, container(build(index)).height(height).into()));
            let content = column![gap(first), keyed_column(rows).width(Fill), gap(count - last)];
            let scrolled = move |view: Viewport| Message::Scrolled(list, view.absolute_offset().y);
            let rows = look.scrolling(content.width(Fill)).id(list.id()).on_scroll(scrolled);
            let thumb = (room.height * room.height < SHORTEST_THUMB * whole).then(|| {
                let top =
                    (room.height - SHORTEST_THUMB) * (offset / (whole - room.height)).min(1.0);
                let thumb = container(space()).width(6).height(SHORTEST_THUMB);
                right(thumb.style(look.surface(look.palette.dim, 3.0)))
                    .padding(padding::top(top).right(3))
            });
            stack![painted_whole(rows, offset), thumb].into()
        };
        responsive(view).into()
    }
}
