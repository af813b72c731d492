//! The contest's two lists.

use iced::Element;
use iced::widget::{Id, responsive};

use super::{ContestScreen, Message};
use crate::app::long_list::{LongList, Sight};
use crate::app::look::Look;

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
        let view = move |room: iced::Size| {
            let sight = Sight { offset: self.scrolled[list as usize], height: room.height };
            let mut rows = LongList::new(sight.within(count as f32 * height), height);
            (0..count).for_each(|index| rows.push(height, || build(index)));
            let ((rows, whole), scrolled) = (rows.finish(), move |to| Message::Scrolled(list, to));
            sight.scrolling(rows, Some(whole), (list.id(), scrolled), look)
        };
        responsive(view).into()
    }
}
