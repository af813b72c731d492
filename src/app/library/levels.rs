//! The Levels tab: what to do next, and a row of cards for each collection.

use iced::widget::tooltip::Position;
use iced::widget::{Column, Row, column, container, row, space};
use iced::{Center, Element, Fill};

use super::{Library, Message};
use crate::app::controls::Tone;
use crate::app::dialog::{Dialog, PackForm, Share};
use crate::app::request::Request;
use crate::app::{Shared, words};
use crate::level::Level;
use crate::picture::Icon;
use crate::store::{Card, Collection, Kind};
use crate::text::grouped;

const LEAST_CARD: f32 = 176.0;
const BETWEEN: f32 = 14.0;

/// What the banner offers.
pub(super) struct Step {
    level: Level,
    title: String,
    detail: String,
    label: &'static str,
    pub request: Request,
}

/// The game or the design that was touched last, or else the tutorial.
pub(super) fn next_step(shared: &Shared) -> Option<Step> {
    let (game, design) = (shared.catalogue.games.first(), shared.catalogue.designs.first());
    let resume = |level: &Level, detail, request| Step {
        level: level.clone(),
        title: words::title(level),
        detail,
        label: "Continue",
        request,
    };
    Some(match (game, design) {
        (game, Some(design)) if game.is_none_or(|game| game.changed < design.changed) => resume(
            &design.item,
            "In the editor".to_owned(),
            Request::ResumeDesign(design.path.clone()),
        ),
        (Some(game), _) => resume(
            shared.catalogue.known(&game.item.level),
            super::replays::standing(&game.item),
            Request::Resume(game.path.clone()),
        ),
        (None, _) => {
            let tutorial = shared
                .catalogue
                .collections
                .iter()
                .find(|collection| matches!(collection.kind, Kind::BuiltIn))?;
            let level = tutorial.cards[0].level.clone();
            let detail = "Each game starts with one idea a level.".to_owned();
            Step {
                title: "Welcome to Repop".to_owned(),
                detail,
                label: "Start the tutorial",
                request: Request::solo(level.clone()),
                level,
            }
        }
    })
}

impl Library {
    pub(super) fn levels<'a>(&'a self, width: f32, shared: &'a Shared) -> Column<'a, Message> {
        let look = &shared.look;
        let banner = next_step(shared).map(|Step { level, title, detail, label, request }| {
            let go = look.button(label, request.into()).primary().tip("Enter");
            let content = row![look.thumbnail(&level, 44, 44.0), look.titled(title, detail), go];
            look.panel(content.spacing(14).align_y(Center)).padding([10, 14])
        });
        let new_pack = Request::from(Dialog::Pack(PackForm::new(shared.settings.own_name())));
        let new_pack = look
            .button("New pack", new_pack.into())
            .tip("Gather levels to send as one file or code");
        let top = row![banner, self.search_field("Search levels", shared), new_pack]
            .spacing(BETWEEN)
            .align_y(Center);
        let columns = (((width + BETWEEN) / (LEAST_CARD + BETWEEN)) as usize).max(1);
        let card_width = ((width + BETWEEN) / columns as f32 - BETWEEN).floor();
        let collections = shared.catalogue.collections.iter();
        let mut sections = collections
            .filter_map(|collection| self.section(collection, columns, card_width, shared))
            .peekable();
        let nothing = sections.peek().is_none().then(|| {
            look.empty("No level matches", "Try fewer words, or press Esc to see them all.")
        });
        column![top, nothing].extend(sections)
    }

    fn section<'a>(
        &self,
        collection: &'a Collection,
        columns: usize,
        card_width: f32,
        shared: &'a Shared,
    ) -> Option<Element<'a, Message>> {
        let look = &shared.look;
        let matches = |card: &&Card| {
            self.matches(&[
                card.level.title(),
                card.level.author(),
                card.level.game().title(),
                &collection.title,
            ])
        };
        let cards: Vec<&Card> = collection.cards.iter().filter(matches).collect();
        let is_cleared = |card: &&Card| {
            shared.catalogue.progress.get(&card.level.id()).is_some_and(|progress| progress.cleared)
        };
        let key = collection.key();
        let unfolded = self.unfolded.contains(&key);
        // Folded, it shows the row that the player has got to.
        let reached = cards
            .iter()
            .position(|card| !is_cleared(card))
            .filter(|_| collection.is_ordered() && self.search.is_empty());
        let first = reached
            .unwrap_or(0)
            .saturating_sub(1)
            .min(cards.len().checked_sub(1)?.saturating_sub(columns - 1));
        let shown =
            if unfolded { &cards[..] } else { &cards[first..cards.len().min(first + columns)] };
        let fold =
            if unfolded { "Show fewer".to_owned() } else { format!("Show all {}", cards.len()) };
        let heading = row![
            look.name(words::or(&collection.title, "Untitled pack"), 17.0).bold(),
            pack_tools(collection, shared),
            look.dim(format!(
                "{} of {} cleared",
                collection.cards.iter().filter(is_cleared).count(),
                collection.cards.len()
            )),
            (cards.len() > columns)
                .then(|| look.button(fold, Message::Unfold(key.clone())).tone(Tone::Link).small()),
        ];
        let about = match &collection.kind {
            Kind::Pack(file) => [file.item.author(), file.item.note()]
                .into_iter()
                .filter(|text| !text.is_empty())
                .map(|text| words::or(text, ""))
                .reduce(|author, note| format!("{author} · {note}")),
            _ => None,
        };
        let rows = shown.chunks(columns).map(|cards| {
            row(cards.iter().map(|one| card(one, &key, card_width, shared))).spacing(BETWEEN).into()
        });
        Some(
            column![
                heading.spacing(10).align_y(Center).height(30),
                about.map(|about| look.dim(about)),
                column(rows).spacing(BETWEEN)
            ]
            .spacing(6)
            .into(),
        )
    }
}

fn pack_tools<'a>(collection: &Collection, shared: &'a Shared) -> Option<Row<'a, Message>> {
    let Kind::Pack(file) = &collection.kind else { return None };
    let tool = |label, request: Request| {
        shared.look.button(label, request.into()).tone(Tone::Link).small()
    };
    Some(row![
        tool("Edit", Dialog::Pack(PackForm::of(file)).into()),
        tool("Share", Dialog::Share(Share::pack(file.item.clone())).into()),
        tool(
            "Delete",
            Request::Discard {
                path: file.path.clone(),
                name: words::or(file.item.title(), "a pack")
            }
        ),
    ])
}

fn card<'a>(card: &Card, collection: &str, width: f32, shared: &'a Shared) -> Element<'a, Message> {
    let (look, level) = (&shared.look, &card.level);
    let design = card
        .path
        .clone()
        .filter(|path| shared.catalogue.designs.iter().any(|file| file.path == *path));
    let edit = design.map_or_else(|| Request::Edit(level.clone()), Request::ResumeDesign);
    let tool = |icon, tip, request: Request| {
        look.icon_button(icon, tip, request.into()).tone(Tone::Quiet).small().padding([0, 4])
    };
    let delete = card.path.clone().map(|path| {
        tool(Icon::Cross, "Delete", Request::Discard { path, name: words::title(level) })
    });
    let proven = card.proven.then(|| {
        look.tipped(
            look.dim("proven").size(11),
            "It comes with a solution that clears it",
            Position::Top,
        )
    });
    let record = match shared.catalogue.progress.get(&level.id()) {
        Some(progress) => row![
            level.stars().map(|_| look.stars(level.stars_earned(progress.best), 15.0)),
            look.detail(format!("best {}", grouped(progress.best))),
        ],
        None => {
            let begun =
                shared.catalogue.games.iter().any(|game| game.item.level.id() == level.id());
            row![look.dim(if begun { "Begun" } else { "Not played" }), space::horizontal()]
        }
    };
    let picture = container(look.thumbnail(level, Fill, 132.0))
        .padding(8)
        .style(look.surface(look.palette.background, 8.0));
    let title = row![look.name(words::title(level), 14.5).bold(), proven]
        .spacing(4)
        .align_y(Center)
        .padding(4);
    let foot =
        row![record.spacing(8).align_y(Center), tool(Icon::Pencil, "Edit", edit.clone()), delete]
            .align_y(Center)
            .padding(iced::padding::left(4));
    let open =
        if card.playable { Request::PlayFrom(collection.to_owned(), level.clone()) } else { edit };
    look.clickable(column![picture, space().height(4), title, foot], open.into())
        .tone(Tone::Card)
        .padding(iced::padding::all(9).bottom(4))
        .width(width)
        .into()
}
