//! The levels that the library shows, in groups: built in, the user's own, opened, and packs.

use std::sync::Arc;

use repop_core::game::State;
use repop_core::level::Level;
use repop_core::problems::is_proven;

use super::catalogue::Chapter;
use super::{Catalogue, LinkedPack, Slot};
use crate::store::{FileId, Filed};

/// Where the user found a level. Two levels may be alike and still not be the same one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// One of the levels that come with Repop.
    BuiltIn,
    /// The user's own design, in this journal.
    Mine(FileId),
    /// A level from outside, kept in this file.
    Opened(FileId),
    /// A level of a stored pack.
    Pack {
        /// The pack's file.
        pack: FileId,
        /// The level's place in the pack, from 0.
        index: usize,
    },
    /// A file, a code or a generator.
    Outside,
}

/// A level as the library lists it.
#[derive(Clone, Debug)]
pub struct Card {
    /// The level, with its title and stars.
    pub level: Level,
    /// Where the level is kept.
    pub origin: Origin,
    /// Whether the level's solution clears it.
    pub proven: bool,
    /// Whether the level has a first move.
    pub playable: bool,
}

/// Tells a collection from every other, also after the folder is read again.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum CollectionId {
    /// The chapter of built-in levels at this place in their playing order.
    BuiltIn(usize),
    /// The user's own levels.
    Mine,
    /// The single levels that came from outside.
    Opened,
    /// The pack in this file.
    Pack(FileId),
}

/// A group of levels under one heading.
#[derive(Clone, Debug)]
pub struct Collection {
    /// Stays the same when the folder is read again.
    pub id: CollectionId,
    /// The heading. A pack's may be blank.
    pub title: String,
    /// The levels. Only a pack that is being made can have none.
    pub cards: Arc<[Card]>,
    /// `None` unless the collection is a pack.
    pub pack: Option<Arc<LinkedPack>>,
    /// How far the user has got.
    pub tally: Completion,
}

/// How far the user has got in a collection.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Completion {
    /// Some level has been played to its end.
    pub played: bool,
    pub cleared: usize,
    pub stars: usize,
    pub stars_offered: usize,
    pub first_uncleared: Option<usize>,
}

impl Card {
    pub(super) fn new(level: Level, origin: Origin) -> Self {
        Self { proven: is_proven(&level), playable: State::new(&level).has_moves(), level, origin }
    }

    /// The stored file that holds this level alone.
    pub fn file(&self) -> Option<&FileId> {
        match &self.origin {
            Origin::Mine(file) | Origin::Opened(file) => Some(file),
            Origin::BuiltIn | Origin::Pack { .. } | Origin::Outside => None,
        }
    }

    /// The slot that puts this level in a pack. It follows later edits of the user's own level.
    pub(crate) fn slot(&self) -> Slot {
        let design = self.file().filter(|_| matches!(self.origin, Origin::Mine(_))).cloned();
        Slot { level: self.level.clone(), design }
    }
}

impl Collection {
    /// Whether the levels have a playing order.
    pub fn is_ordered(&self) -> bool {
        matches!(self.id, CollectionId::BuiltIn(_) | CollectionId::Pack(_))
    }

    pub(super) fn all(catalogue: &Catalogue) -> Vec<Self> {
        let new = |id, title: &str, cards: Arc<[Card]>| {
            let tally = Completion::of(&cards, catalogue);
            Self { id, title: title.to_owned(), cards, pack: None, tally }
        };
        let loose =
            |files: &[Filed<Arc<Card>>]| files.iter().map(|f| Card::clone(&f.item)).collect();
        let packs = catalogue.packs.iter().map(|Filed { file, item, .. }| Self {
            pack: Some(Arc::clone(&item.linked)),
            ..new(CollectionId::Pack(file.clone()), item.linked.pack().title(), item.cards.clone())
        });
        let chapter = |(index, (title, cards)): (usize, &Chapter)| {
            new(CollectionId::BuiltIn(index), title, Arc::clone(cards))
        };
        // The games take turns, so that the first chapter of each is in sight.
        let mut chapters = Vec::from_iter(catalogue.built_in.iter().enumerate());
        chapters.sort_by_key(|&(index, (_, cards))| {
            let earlier = catalogue.built_in[..index].iter();
            earlier.filter(|(_, other)| other[0].level.game() == cards[0].level.game()).count()
        });
        let mut all = vec![new(CollectionId::Mine, "My levels", loose(&catalogue.designs))];
        all.extend(packs);
        all.push(new(CollectionId::Opened, "Opened levels", loose(&catalogue.levels)));
        all.extend(chapters.into_iter().map(chapter));
        all.retain(|collection| !collection.cards.is_empty() || collection.pack.is_some());
        all
    }
}

impl Completion {
    fn of(cards: &[Card], catalogue: &Catalogue) -> Self {
        let mut tally = Self::default();
        for (index, Card { level, .. }) in cards.iter().enumerate() {
            let record = catalogue.record(level);
            tally.played |= record.cleared || record.best.is_some();
            tally.cleared += usize::from(record.cleared);
            tally.stars += record.stars(level);
            tally.stars_offered += level.stars().map_or(0, |stars| stars.len());
            tally.first_uncleared = tally.first_uncleared.or((!record.cleared).then_some(index));
        }
        tally
    }
}

impl Catalogue {
    /// Where `level` is in the library: preferably that very level, in a collection with an order,
    /// and otherwise one with its id.
    pub(crate) fn find(&self, level: &Level) -> Option<(&Collection, usize)> {
        self.places(level).max_by_key(|&(collection, index)| {
            let card = &collection.cards[index];
            (card.level == *level, collection.is_ordered(), card.origin == Origin::BuiltIn)
        })
    }

    fn places(&self, level: &Level) -> impl Iterator<Item = (&Collection, usize)> {
        let id = level.id();
        self.collections.iter().flat_map(move |collection| {
            let cards = collection.cards.iter().enumerate();
            cards.filter_map(move |(at, card)| (card.level.id() == id).then_some((collection, at)))
        })
    }

    /// The place of `level` in a playing order: the one that it came from, if it is still there.
    pub fn place(&self, level: &Level, origin: &Origin) -> Option<(&Collection, usize)> {
        let there = self.places(level).find(|&(list, index)| list.cards[index].origin == *origin);
        let is_ordered = |(list, _): &(&Collection, usize)| list.is_ordered();
        there.filter(is_ordered).or_else(|| self.find(level)).filter(is_ordered)
    }

    /// The cards of the pack that the level at `origin` is edited in, and its place among them. For a
    /// level of the user's, that is the latest pack that follows it.
    pub fn pack_around(&self, origin: &Origin) -> Option<(&[Card], usize)> {
        self.packs.iter().find_map(|Filed { item, .. }| {
            let place = match origin {
                Origin::Mine(design) => {
                    item.linked.designs.iter().position(|link| link.as_ref() == Some(design))
                }
                _ => item.cards.iter().position(|card| card.origin == *origin),
            };
            Some((&*item.cards, place?))
        })
    }

    /// The built-in levels of the same game that follow `collection`, if it is a chapter.
    pub(super) fn later_chapters(&self, collection: &Collection) -> impl Iterator<Item = &Card> {
        let later = match collection.id {
            CollectionId::BuiltIn(index) => &self.built_in[index + 1..],
            CollectionId::Mine | CollectionId::Opened | CollectionId::Pack(_) => &[],
        };
        let game = collection.cards[0].level.game();
        later.iter().flat_map(|(_, cards)| cards.iter()).filter(move |it| it.level.game() == game)
    }

    /// The library's own copy of `level`. Anyone can change the title and stars in a replay.
    pub fn known<'a>(&'a self, level: &'a Level) -> &'a Level {
        self.find(level).map_or(level, |(collection, index)| &collection.cards[index].level)
    }

    /// Where the level of a stored game most likely came from.
    pub fn origin(&self, level: &Level) -> Origin {
        let cards = self.places(level).map(|(collection, index)| &collection.cards[index]);
        let is_mine = |card: &&Card| matches!(card.origin, Origin::Mine(_));
        let card = cards.filter(|card| card.level == *level).max_by_key(is_mine);
        card.map_or(Origin::Outside, |card| card.origin.clone())
    }

    /// Every level that a pack can take, once each: the library's, and those that were only played.
    pub fn slots(&self) -> impl Iterator<Item = Slot> {
        let cards = self.collections.iter().flat_map(|list| list.cards.iter()).map(Card::slot);
        let games = self.games.iter().map(|game| &game.item.level);
        let played = games.chain(self.replays.iter().map(|kept| &kept.item.level));
        let mut seen = std::collections::HashSet::new();
        let slots = cards.chain(played.map(|level| level.clone().into()));
        slots.filter(move |Slot { level, design }| {
            seen.insert((level.id(), level.title().to_owned())) || design.is_some()
        })
    }
}
