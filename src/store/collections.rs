//! The levels that the library shows, in groups: built in, the user's own, opened, and packs.

use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use super::{Catalogue, Filed};
use crate::design::problems::is_proven;
use crate::game::State;
use crate::level::{Game, Level, Pack};

/// The files in `levels/`, in the order of their names.
const BUILT_IN: &[&str] = include!(concat!(env!("OUT_DIR"), "/levels.rs"));

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    BuiltIn,
    Mine,
    Opened,
    Pack(Filed<Arc<Pack>>),
}

#[derive(Clone, Debug)]
pub(crate) struct Card {
    pub level: Level,
    /// Its solution clears it.
    pub proven: bool,
    /// It is not over before it starts.
    pub playable: bool,
    /// The stored file that holds this level alone.
    pub path: Option<PathBuf>,
}

#[derive(Clone, Debug)]
pub(crate) struct Collection {
    pub title: String,
    pub kind: Kind,
    pub cards: Vec<Card>,
}

impl Card {
    fn new(level: &Level, path: Option<PathBuf>) -> Self {
        let (proven, playable) = (is_proven(level), State::new(level).has_moves());
        Self { level: level.clone(), proven, playable, path }
    }
}

impl Collection {
    /// Tells it from every other collection, also after the folder is read again.
    pub fn key(&self) -> String {
        match &self.kind {
            Kind::Pack(file) => file.path.display().to_string(),
            _ => self.title.clone(),
        }
    }

    pub fn is_ordered(&self) -> bool {
        matches!(self.kind, Kind::BuiltIn | Kind::Pack(_))
    }

    pub(super) fn built_in() -> Vec<Self> {
        static COLLECTIONS: LazyLock<[Collection; 2]> = LazyLock::new(|| {
            let read = |json: &&str| Level::parse(json).expect("a test reads every built-in level");
            let levels: Vec<Level> = BUILT_IN.iter().map(read).collect();
            Game::ALL.map(|game| {
                let levels = levels.iter().filter(|level| level.game() == game);
                let cards = levels.map(|level| Card::new(level, None)).collect();
                Collection { title: game.title().to_owned(), kind: Kind::BuiltIn, cards }
            })
        });
        COLLECTIONS.to_vec()
    }

    pub(super) fn all(catalogue: &Catalogue) -> Vec<Self> {
        let loose = |title: &str, kind, files: &[Filed<Arc<Level>>]| {
            let cards = files.iter().map(|file| Card::new(&file.item, Some(file.path.clone())));
            Self { title: title.to_owned(), kind, cards: cards.collect() }
        };
        let packs = catalogue.packs.iter().map(|file| Self {
            title: file.item.title().to_owned(),
            kind: Kind::Pack(file.clone()),
            cards: file.item.levels().iter().map(|level| Card::new(level, None)).collect(),
        });
        let mut all = vec![loose("My levels", Kind::Mine, &catalogue.designs)];
        all.extend(packs.chain(Self::built_in()));
        all.push(loose("Opened levels", Kind::Opened, &catalogue.levels));
        all.retain(|collection| !collection.cards.is_empty());
        all
    }
}

impl Catalogue {
    /// What there is before the data folder has been read.
    pub fn built_in() -> Self {
        Self { collections: Collection::built_in(), ..Self::default() }
    }

    /// Where `level` is in the library: preferably that very level, in a collection with an order,
    /// and otherwise one with its id.
    pub fn find(&self, level: &Level) -> Option<(&Collection, usize)> {
        let places = self.collections.iter().flat_map(|collection| {
            let cards = collection.cards.iter().enumerate();
            cards
                .filter(|(_, card)| card.level.id() == level.id())
                .map(move |(index, _)| (collection, index))
        });
        places.max_by_key(|&(collection, index)| {
            let built_in = matches!(collection.kind, Kind::BuiltIn);
            (collection.cards[index].level == *level, collection.is_ordered(), built_in)
        })
    }

    /// The place of `level` in a playing order: in the collection with the key `within`, if it is there.
    pub fn place(&self, level: &Level, within: Option<&str>) -> Option<(&Collection, usize)> {
        let chosen = self.collections.iter().find(|collection| Some(&*collection.key()) == within);
        let there = chosen.and_then(|chosen| {
            Some((chosen, chosen.cards.iter().position(|card| card.level == *level)?))
        });
        there.or_else(|| self.find(level)).filter(|(collection, _)| collection.is_ordered())
    }

    /// The library's own copy of `level`. Anyone can change the title and stars in a replay.
    pub fn known<'a>(&'a self, level: &'a Level) -> &'a Level {
        self.find(level).map_or(level, |(collection, index)| &collection.cards[index].level)
    }

    /// The stored design that `level` is the present state of.
    pub fn design_of(&self, level: &Level) -> Option<PathBuf> {
        self.designs.iter().find(|file| *file.item == *level).map(|file| file.path.clone())
    }
}
