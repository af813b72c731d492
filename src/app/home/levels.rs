//! The Levels tab: what to do next, and rows of cards for each collection. Every row has a known
//! height, so only those in sight are built.

use iced::widget::tooltip::Position;
use iced::widget::{Row, column, container, row};
use iced::{Center, Element};
use repop_core::level::Level;
use repop_core::text::{grouped, out_of};
use repop_data::library::{Card, Collection, CollectionId};

use super::quick::{self, Quick};
use super::{Action, Home, MARGIN, Message, card};
use crate::app::controls::Tone;
use crate::app::long_list::{LongList, Sight};
use crate::app::look::Look;
use crate::app::opening::Target;
use crate::app::shared::Shared;
use crate::app::words;

const LEAST_CARD: f32 = 176.0;
const BETWEEN: f32 = 14.0;
const BANNER: f32 = 64.0 + BETWEEN;
const HEADING: f32 = 36.0;
const ABOUT: f32 = 22.0;
const CHAPTER: f32 = 26.0;
const CARDS: f32 = card::HEIGHT + BETWEEN;

/// What the banner offers.
pub(super) struct Banner {
    level: Level,
    title: String,
    detail: String,
    label: &'static str,
    pub target: Target,
}

/// The game or the design that was touched last, or else the tutorial.
pub(super) fn next_step(shared: &Shared) -> Option<Banner> {
    let catalogue = &shared.catalogue;
    let resume = |level: &Level, detail, target| Banner {
        level: level.clone(),
        title: words::title(level),
        detail,
        label: "Continue",
        target,
    };
    Some(match (catalogue.games.first(), catalogue.designs.first()) {
        (game, Some(design)) if game.is_none_or(|game| game.changed < design.changed) => {
            let Card { level, origin, .. } = &*design.item;
            resume(level, "In the editor".to_owned(), Target::Editor(level.clone(), origin.clone()))
        }
        (Some(game), _) => resume(
            catalogue.known(&game.item.level),
            words::progress(&game.item),
            Target::StoredGame(game.file.clone()),
        ),
        (None, _) => {
            let is_built_in = |list: &&Collection| matches!(list.id, CollectionId::BuiltIn(_));
            let Card { level, origin, .. } =
                catalogue.collections.iter().find(is_built_in)?.cards.first()?;
            Banner {
                level: level.clone(),
                title: "Welcome to Repop".to_owned(),
                detail: "The first levels teach the rules, one at a time.".to_owned(),
                label: "Start the tutorial",
                target: Target::solo(level.clone(), origin.clone()),
            }
        }
    })
}

/// How cards are laid across the window.
#[derive(Clone, Copy)]
struct Columns {
    count: usize,
    width: f32,
}

impl Home {
    /// The tab, and its whole height.
    pub(super) fn levels<'a>(
        &'a self,
        width: f32,
        sight: Sight,
        shared: &'a Shared,
    ) -> (Element<'a, Message>, f32) {
        let room = width - 2.0 * MARGIN + BETWEEN;
        let count = ((room / (LEAST_CARD + BETWEEN)) as usize).max(1);
        let columns = Columns { count, width: (room / count as f32 - BETWEEN).floor() };
        let mut list = LongList::new(Sight { offset: sight.offset - BANNER, ..sight }, CARDS);
        for collection in &shared.catalogue.collections {
            if collection.id == CollectionId::BuiltIn(0) && self.search.is_empty() {
                quick_games(&mut list, shared);
            }
            self.section(collection, columns, &mut list, shared);
        }
        if list.rows == 0 {
            let advice = "Try fewer words, or press Esc to see them all.";
            list.push(CARDS, || shared.look.empty("No level matches", advice));
        }
        // The search field is outside the list, whose rows lose the focus when their number changes.
        let (rows, height) = list.finish();
        (column![container(self.banner(shared)).height(BANNER), rows].into(), BANNER + height)
    }

    fn banner<'a>(&'a self, shared: &'a Shared) -> Element<'a, Message> {
        let look = &shared.look;
        let step = next_step(shared).map(|Banner { level, title, detail, label, target }| {
            let go = look.button(label, target.into()).primary().tip("Enter");
            let content = row![look.thumbnail(&level, 44, 44.0), look.titled(title, detail), go];
            look.panel(content.spacing(14).align_y(Center)).padding([10, 14])
        });
        let new_pack = look.button("New pack", Action::NewPack.into());
        let new_pack = new_pack.tip("Gather levels to send as one file or code");
        let search = self.search_field("Search levels", shared);
        let trash = look.button("Trash", Target::Trash.into()).tone(Tone::Quiet);
        let trash = trash.tip("Restore a level or a pack that you deleted");
        row![step, search, row![new_pack, trash].spacing(4)].spacing(BETWEEN).align_y(Center).into()
    }

    fn section<'a>(
        &self,
        collection: &'a Collection,
        columns: Columns,
        list: &mut LongList<'a, Message>,
        shared: &'a Shared,
    ) {
        let matches = |Card { level, .. }: &&Card| {
            self.matches(&[level.title(), level.author(), level.game().title(), &collection.title])
        };
        let searching = !self.search.is_empty();
        let cards: Vec<&Card> =
            collection.cards.iter().filter(|card| !searching || matches(card)).collect();
        if cards.is_empty() && searching {
            return;
        }
        let unfolded = self.unfolded.contains(&collection.id);
        // A folded collection shows the row that the player has reached.
        let reached =
            collection.tally.first_uncleared.filter(|_| collection.is_ordered() && !searching);
        let first =
            reached.unwrap_or(0).saturating_sub(1).min(cards.len().saturating_sub(columns.count));
        let shown = if unfolded {
            &cards[..]
        } else {
            &cards[first..cards.len().min(first + columns.count)]
        };
        let fold = (cards.len() > columns.count).then(|| match unfolded {
            true => "Show fewer".to_owned(),
            false => format!("Show all {}", grouped(cards.len() as i64)),
        });
        list.push(HEADING, || heading(collection, fold, &shared.look).into());
        if let Some(about) = about(collection) {
            let look = &shared.look;
            list.push(ABOUT, || {
                look.tipped(look.detail(about.clone()), &about, Position::FollowCursor)
            });
        }
        if cards.is_empty() {
            list.push(HEADING, || shared.look.dim("No levels yet. Press Edit to add some.").into());
        }
        let pack = collection.pack.as_ref().filter(|_| !searching && shown.len() == cards.len());
        let chapters = match pack {
            Some(pack) => pack.pack().sections().map(|(title, at)| (title, &shown[at])).collect(),
            None => vec![("", shown)],
        };
        for (title, cards) in chapters {
            if !title.trim().is_empty() {
                list.push(CHAPTER, || shared.look.name(words::or(title, ""), 14.0).bold().into());
            }
            for cards in cards.chunks(columns.count) {
                let cards = cards.iter().map(|card| card::view(card, columns.width, shared));
                list.push(CARDS, || row(cards).spacing(BETWEEN).into());
            }
        }
    }
}

fn quick_games<'a>(list: &mut LongList<'a, Message>, shared: &'a Shared) {
    for games in Quick::ALL.chunks(3) {
        let tiles = games.iter().map(|&game| quick::tile(game, shared));
        list.push(quick::HEIGHT + BETWEEN, || row(tiles).spacing(BETWEEN).into());
    }
}

fn heading<'a>(collection: &Collection, fold: Option<String>, look: &'a Look) -> Row<'a, Message> {
    let (tally, title) = (collection.tally, words::or(&collection.title, "Untitled pack"));
    let tools = match &collection.id {
        CollectionId::Pack(file) => Some(row![
            tally.played.then(|| look.link("Send my best", Action::SendBest(file.clone()).into())),
            look.link("Edit", Target::EditPack(file.clone()).into()),
            look.link("Share", Target::SharePack(file.clone()).into())
                .when(!collection.cards.is_empty()),
        ]),
        _ => None,
    };
    let stars = (tally.stars_offered > 0).then(|| {
        let earned = look.dim(out_of(tally.stars, tally.stars_offered));
        row![look.star(true, 15.0), earned].spacing(4).align_y(Center)
    });
    row![
        look.name(title, 17.0).bold(),
        stars,
        tools,
        look.dim(format!("{} cleared", out_of(tally.cleared, collection.cards.len()))),
        fold.map(|fold| look.link(fold, Message::Unfold(collection.id.clone()))),
    ]
    .spacing(10)
    .align_y(Center)
    .height(30)
}

/// A pack's author and note.
fn about(collection: &Collection) -> Option<String> {
    let pack = collection.pack.as_ref()?.pack();
    let texts = [pack.author(), pack.note()].into_iter().filter(|text| !text.is_empty());
    let texts = texts.map(|text| words::or(&text.replace('\n', " "), ""));
    texts.reduce(|author, note| format!("{author} · {note}"))
}
