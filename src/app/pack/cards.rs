//! A pack's levels as cards, under their chapters' titles.

use iced::widget::{Id, column, container, mouse_area, row, sensor, space};
use iced::{Center, Element, Fill, border, mouse, padding};
use repop_core::level::Level;
use repop_core::text::{counted, out_of};
use repop_data::design::Proof;
use repop_data::library::{Entry, Field, PackEdit};
use repop_picture::{Art, Icon, Rgb};
use repop_solve::analyse::Difficulty;

use super::grid::{Gap, Row};
use super::{Message, PackScreen};
use crate::app::long_list::{LongList, Sight};
use crate::app::look::{Look, colour};
use crate::app::widget::dragging;
use crate::app::words;

pub(super) const LIST: Id = Id::new("pack");
/// Between cards.
const GUTTER: f32 = 10.0;

pub(super) fn chapter_field(entry: usize) -> Id {
    Id::from(format!("chapter at {entry}"))
}

impl PackScreen {
    pub(super) fn cards<'a>(&'a self, look: &'a Look) -> Element<'a, Message> {
        let (grid, gap) = (self.grid(), self.gap());
        let sight = Sight { offset: self.scrolled, height: self.room.height }.within(grid.height());
        let mut list = LongList::new(sight, sight.height / 2.0);
        for (number, row) in grid.rows.iter().enumerate() {
            let before = gap.filter(|gap| gap.row == number).map(|Gap { before, .. }| before);
            list.push(row.height(), || match row {
                Row::Heading(entry) => self.heading(*entry, look),
                Row::Cards(cards) if cards.is_empty() => empty_chapter(before.is_some(), look),
                Row::Cards(cards) => {
                    let mark = |entry| gutter(before == Some(entry), look);
                    let card = |entry| self.card(entry, grid.pitch - GUTTER, look);
                    let parts = cards.clone().flat_map(|entry| [mark(entry), card(entry)]);
                    row![]
                        .extend(parts)
                        .push(mark(cards.end))
                        .padding(padding::bottom(GUTTER))
                        .into()
                }
            });
        }
        if self.pack.entries().is_empty() {
            let advice = "Press Add levels, to draw a new one or to take some from your library. \
                          A pasted code or a dropped file is added too.";
            list.push(200.0, || look.empty("No levels yet", advice));
        }
        let (rows, height) = list.finish();
        let list = sight.scrolling(rows, Some(height), (LIST, Message::Scrolled), look);
        let list = sensor(container(list).width(Fill).height(Fill)).on_resize(Message::Resized);
        dragging(list, self.hold.is_some().then_some(Message::Drag as _), Message::Drop)
    }

    fn heading<'a>(&'a self, entry: usize, look: &'a Look) -> Element<'a, Message> {
        let entries = self.pack.entries();
        let title = if let Entry::Chapter(title) = &entries[entry] { title } else { "" };
        let levels = entries[entry + 1..].iter().map_while(Entry::slot).count();
        let next = entry + 1 + levels;
        let typed = move |text| Message::Edit(PackEdit::Type(Field::Chapter(entry), text));
        let tool = |icon, tip, edit| look.tool(icon, tip, Message::Edit(edit));
        let title = look.field("The chapter's title", title, typed).on_submit(Message::Entered);
        row![
            title.id(chapter_field(entry)).width(260),
            look.dim(counted(levels, "level")).width(Fill),
            tool(Icon::Up, "Move the chapter up", PackEdit::RaiseChapter(entry))
                .when(self.pack.index(entry) < entry),
            tool(Icon::Down, "Move the chapter down", PackEdit::RaiseChapter(next))
                .when(next < entries.len()),
            tool(Icon::Cross, "Take out the title, and keep its levels", PackEdit::Remove(entry)),
        ]
        .spacing(8)
        .align_y(Center)
        .padding(padding::left(GUTTER).right(GUTTER + 4.0))
        .into()
    }

    fn card<'a>(&'a self, entry: usize, width: f32, look: &'a Look) -> Element<'a, Message> {
        let (level, palette) = (self.pack.level(entry).expect("a card is a level"), look.palette);
        let picture = container(look.thumbnail(level, Fill, 76.0)).padding(4);
        let (proof, ink) = self.proof(level, look);
        let difficulty = self.ratings.difficulty(level).map(Difficulty::of_fine);
        let difficulty =
            difficulty.map(|it| look.dim(out_of(it.get().into(), Difficulty::ALL.len())).size(12));
        let content = column![
            picture.style(look.surface(palette.background, 6.0)),
            look.name(format!("{}. {}", self.pack.index(entry) + 1, words::title(level)), 13.5)
                .bold(),
            row![look.inked(proof, 12.0, ink).width(Fill), difficulty],
            self.stars(level, look),
        ];
        let edge = if self.chosen == Some(entry) { 2.0 } else { 0.0 };
        let surface = look.surface(palette.panel, 0.0);
        let border = border::rounded(10).width(edge).color(colour(palette.accent));
        let card = container(content.spacing(3)).padding(7).width(width).height(Fill);
        let pointer = if self.hold.is_some() {
            mouse::Interaction::Grabbing
        } else {
            mouse::Interaction::Grab
        };
        mouse_area(card.style(move |theme| surface(theme).border(border)))
            .interaction(pointer)
            .on_press(Message::Grab(entry))
            .on_double_click(Message::OpenEditor(entry))
            .into()
    }

    pub(super) fn proof(&self, level: &Level, look: &Look) -> (&'static str, Rgb) {
        let palette = look.palette;
        match self.ratings.of(level).map(|rating| &rating.proof) {
            None => ("Checking…", palette.dim),
            Some(Proof::Stored) => ("Proven", palette.good),
            Some(Proof::Found(_)) => ("No proof", palette.warning),
            Some(Proof::Unknown) => ("No clear found", palette.warning),
            Some(Proof::Unplayable) => ("No move to make", palette.warning),
            Some(Proof::Endless) => ("Played for points", palette.good),
            Some(Proof::Impossible) => ("Cannot be cleared", palette.bad),
        }
    }

    fn stars<'a>(&self, level: &Level, look: &'a Look) -> Element<'a, Message> {
        let is_unreached = self.ratings.of(level).is_some_and(|it| it.unreached_star.is_some());
        let (ink, words): (_, Element<_>) = match level.stars() {
            None => (look.palette.line, look.dim("No stars").size(12).into()),
            Some(_) if is_unreached => {
                (look.palette.bad, look.problem("Out of reach").size(12).into())
            }
            Some([.., top]) => (look.palette.gold(), look.detail(words::score(level, top)).into()),
        };
        let stars = row((0..3).map(|_| look.art(Art::Icon(Icon::Star, ink), 11.0).into()));
        row![stars, words].spacing(4).align_y(Center).into()
    }
}

/// The gap before a card. It is marked if the level in hand would go there.
fn gutter<'a>(is_marked: bool, look: &Look) -> Element<'a, Message> {
    let mark =
        container(space()).width(4).height(Fill).style(look.surface(look.palette.accent, 2.0));
    container(row![is_marked.then_some(mark)]).center_x(GUTTER).into()
}

fn empty_chapter<'a>(is_marked: bool, look: &Look) -> Element<'a, Message> {
    let edge = if is_marked { look.palette.accent } else { look.palette.line };
    let room = container(look.dim("Drag levels here")).center(Fill).style(look.outlined(edge));
    container(room).padding(padding::all(GUTTER).top(0).right(GUTTER + 4.0)).into()
}
