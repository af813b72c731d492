//! The pack's levels on the left, and the library's on the right.

use iced::widget::operation::{self, AbsoluteOffset};
use iced::widget::{Column, Container, Id, Row, Scrollable, column, container, mouse_area, row};
use iced::{Center, Element, Fill, FillPortion, Task, mouse};
use repop_core::level::Level;
use repop_data::design::Rating;
use repop_picture::Icon;

use super::{Message, PackForm};
use crate::app::look::Look;
use crate::app::shared::Shared;
use crate::app::widget::focus::FIRST_FIELD;
use crate::app::words;

const LIST: Id = Id::new("pack");
const LIST_HEIGHT: f32 = 240.0;
const ROW_HEIGHT: f32 = 44.0;
/// The most levels listed at once.
const MOST_OFFERED: usize = 100;

/// Brings this level of the pack to the middle of its list.
pub(super) fn scroll_to(index: usize) -> Task<Message> {
    let y = ((index as f32 + 0.5) * ROW_HEIGHT - LIST_HEIGHT / 2.0).max(0.0);
    operation::scroll_to(LIST, AbsoluteOffset { x: 0.0, y })
}

fn list<'a>(rows: Scrollable<'a, Message>, look: &Look) -> Container<'a, Message> {
    let surface = look.surface(look.palette.background, 8.0);
    container(rows).width(Fill).height(LIST_HEIGHT).style(surface)
}

impl PackForm {
    pub fn view<'a>(&'a self, shared: &'a Shared) -> Column<'a, Message> {
        let look = &shared.look;
        let field =
            |hint, value: &str, message: fn(String) -> Message| look.field(hint, value, message);
        let scrolling = |rows: Column<'a, Message>| {
            look.scrolling(rows.padding(iced::padding::all(4).right(12)))
        };
        let rated = self.slots.iter().all(|slot| self.rating_of(&slot.level).is_some());
        let sort = look
            .button("Order by difficulty", Message::SortByDifficulty)
            .when(rated && self.slots.len() > 1)
            .small()
            .tip("Easiest first. Or drag a level, or choose it with the arrows and move it with Shift");
        let advice = (self.slots.is_empty())
            .then(|| container(look.dim("Click levels on the right to add them.")).padding(10));
        let chosen = column((0..self.slots.len()).map(|index| self.chosen_level(index, look)));
        let chosen = mouse_area(list(scrolling(chosen.push(advice)).id(LIST), look))
            .on_release(Message::Drop)
            .on_exit(Message::Drop);
        let heading = row![look.caption("In playing order").width(Fill), sort];
        let search = field("Search your library", &self.search, Message::Search);
        let offered = list(scrolling(self.offered(shared)), look);
        let title = field("Title", &self.about.title, Message::Title).id(FIRST_FIELD);
        let left = column![heading.height(32).align_y(Center), chosen].spacing(4);
        let right = column![container(search).center_y(32), offered].spacing(4);
        column![
            row![title, field("Author", &self.about.author, Message::Author)].spacing(12),
            field("A note for the player", &self.about.note, Message::Note),
            row![left.width(FillPortion(8)), right.width(FillPortion(5))].spacing(12),
            self.fault.as_ref().map(|fault| look.problem(fault)),
            row![
                look.button("Cancel", Message::Cancel).wide().tip("Leave it as it was (Esc)"),
                look.button("Done", Message::Submit).primary().wide().when(!self.slots.is_empty())
            ]
            .spacing(12),
        ]
    }

    fn chosen_level<'a>(&'a self, index: usize, look: &'a Look) -> Element<'a, Message> {
        let level = &self.slots[index].level;
        let move_to = |to| Message::Move { from: index, to };
        let tools = row![
            look.tool(Icon::Up, "Earlier (Shift+Up)", move_to(index.saturating_sub(1)))
                .when(index > 0),
            look.tool(Icon::Down, "Later (Shift+Down)", move_to(index + 1))
                .when(index + 1 < self.slots.len()),
            look.tool(Icon::Cross, "Take out (Delete)", Message::Remove(index)),
        ];
        let name = look.name(format!("{}. {}", index + 1, words::title(level)), 14.0);
        let words = column![name, self.facts(level, look)].width(Fill);
        let content =
            row![look.thumbnail(level, 34, 34.0), words, tools].spacing(8).align_y(Center);
        let palette = look.palette;
        let tint = if self.chosen == Some(index) { 0.16 } else { 0.0 };
        let fill = palette.background.mix(palette.accent, tint);
        let pointer =
            if self.dragging { mouse::Interaction::Grabbing } else { mouse::Interaction::Grab };
        let content = container(content).center_y(ROW_HEIGHT).padding([0, 6]);
        let area = mouse_area(content.style(look.surface(fill, 8.0))).interaction(pointer);
        area.on_press(Message::Grab(index)).on_enter(Message::Over(index)).into()
    }

    /// A level's proof, difficulty and stars.
    fn facts<'a>(&self, level: &Level, look: &'a Look) -> Row<'a, Message> {
        let (palette, rating) = (look.palette, self.rating_of(level));
        let (proof, ink) = match rating {
            None => ("Checking…", palette.dim),
            Some(Rating::Proven(_)) => ("Proven", palette.good),
            Some(Rating::Clearable(_)) => ("No proof", palette.warning),
            Some(Rating::Unknown) => ("No clearing line found", palette.warning),
            Some(Rating::Endless) => ("Played for points", palette.good),
            Some(Rating::Impossible) => ("Cannot be cleared", palette.bad),
        };
        let difficulty = rating.and_then(|rating| rating.difficulty());
        let stars = level.stars().map_or("no stars".to_owned(), |it| {
            it.map(|score| words::score(level, score)).join(" / ")
        });
        let difficulty = difficulty.map(|it| look.dim(format!("difficulty {}", it.get())).size(12));
        let stars = row![look.star(level.stars().is_some(), 12.0), look.detail(stars)];
        let stars = stars.spacing(3).align_y(Center);
        row![look.inked(proof, 12.0, ink), difficulty, stars].spacing(8).align_y(Center)
    }

    fn offered<'a>(&'a self, shared: &'a Shared) -> Column<'a, Message> {
        let (look, search) = (&shared.look, self.search.to_lowercase());
        let slots = shared.catalogue.slots().filter(|slot| {
            slot.level.title().to_lowercase().contains(&search) && !self.slots.contains(slot)
        });
        column(slots.take(MOST_OFFERED).map(|slot| {
            let content = row![
                look.thumbnail(&slot.level, 30, 30.0),
                look.name(words::title(&slot.level), 14.0),
                look.inked("Add", 13.0, look.palette.accent)
            ];
            let content = content.spacing(8).align_y(Center);
            look.clickable(content, Message::Add(slot)).padding([3, 6]).into()
        }))
    }
}
