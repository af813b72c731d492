//! All that the data folder holds, read at one moment.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use jiff::Timestamp;
use repop_core::game::Outcome;
use repop_core::history::Node;
use repop_core::level::Level;
use repop_core::play::{Play, Seating};
use repop_core::replay::Replay;
use repop_core::study::Heading;
use repop_core::{Digest, ReadError};

use super::arrival::LEVEL_ENDING;
use super::progress::{self, Achievement, KeptReplay};
use super::rivals::ContestCard;
use super::{Card, Collection, Library, LinkedPack, Origin, packs};
use crate::design::Design;
use crate::files::FileError;
use crate::store::{FileId, Filed, JOURNAL, Journal, ReplayMark, Shelf};

/// The cache is written by a start that had to play this many replays.
const WORTH_CACHING: usize = 100;

/// Where a stored game stands.
#[derive(Clone, Debug)]
pub struct GameCard {
    /// The level that is played.
    pub level: Level,
    /// Who plays.
    pub seating: Seating,
    /// The number of moves up to the cursor.
    pub moves: usize,
    /// The number of lines in the game's tree.
    pub lines: usize,
    /// Each player's score at the cursor.
    pub scores: Vec<i64>,
    /// The outcome at the cursor.
    pub outcome: Outcome,
    /// The title and the author, if the game is a study.
    pub study: Option<Heading>,
    /// Whether the game began as someone else's replay or study.
    pub(crate) is_borrowed: bool,
    played: Option<Timestamp>,
}

/// Something that may know its own date, which outlasts a copy of its file.
pub trait Dated {
    /// When the user last added to it, if that is recorded.
    fn date(&self) -> Option<Timestamp>;
}

impl<T: Dated> Filed<Arc<T>> {
    /// The item's own date, or else its file's.
    pub fn date(&self) -> Timestamp {
        self.item.date().or(self.changed.try_into().ok()).unwrap_or_default()
    }
}

impl Dated for GameCard {
    fn date(&self) -> Option<Timestamp> {
        self.played
    }
}

fn latest_first<T: Dated>(mut files: Vec<Filed<Arc<T>>>) -> Vec<Filed<Arc<T>>> {
    files.sort_by_key(|filed| std::cmp::Reverse(filed.date()));
    files
}

#[derive(Debug)]
pub struct PackCards {
    pub linked: Arc<LinkedPack>,
    pub cards: Arc<[Card]>,
}

/// Some of the built-in levels, with their title.
pub(super) type Chapter = (&'static str, Arc<[Card]>);

/// The contents of the data folder. In each list, the latest comes first.
#[derive(Clone, Debug, Default)]
pub struct Catalogue {
    /// The user's own levels.
    pub designs: Vec<Filed<Arc<Card>>>,
    pub(crate) levels: Vec<Filed<Arc<Card>>>,
    /// The stored packs.
    pub packs: Vec<Filed<Arc<PackCards>>>,
    /// The games that can be continued.
    pub games: Vec<Filed<Arc<GameCard>>>,
    /// The finished games, verified.
    pub replays: Vec<Filed<Arc<KeptReplay>>>,
    /// The stored contests.
    pub contests: Vec<Filed<Arc<ContestCard>>>,
    /// The levels, grouped as the home screen shows them.
    pub collections: Vec<Collection>,
    pub(super) built_in: Arc<[Chapter]>,
    records: HashMap<Digest, Achievement>,
}

impl Catalogue {
    /// Only the built-in `chapters`, each with its title, as before the data folder has been read.
    pub fn of_built_in(chapters: impl Iterator<Item = (&'static str, Vec<Level>)>) -> Self {
        let card = |level| Card::new(level, Origin::BuiltIn);
        let built_in =
            chapters.map(|(title, levels)| (title, levels.into_iter().map(card).collect()));
        let built_in = built_in.collect();
        Self { built_in, ..Self::default() }.with_collections()
    }

    fn with_collections(self) -> Self {
        Self { collections: Collection::all(&self), ..self }
    }

    /// The user's best score on `level`, and whether they have cleared it.
    pub fn record(&self, level: &Level) -> Achievement {
        self.records.get(&level.id()).copied().unwrap_or_default()
    }
}

impl From<Play> for GameCard {
    fn from(play: Play) -> Self {
        Self {
            level: play.level().clone(),
            seating: play.seating(),
            moves: play.moves(play.history().cursor()),
            lines: play.history().leaves().len(),
            scores: play.state().scores().to_vec(),
            outcome: play.state().outcome(),
            study: play.heading().cloned(),
            is_borrowed: play.is_borrowed(Node::ROOT),
            played: play.time_of(play.history().newest()),
        }
    }
}

impl PackCards {
    fn new(file: &FileId, linked: LinkedPack) -> Self {
        let card = |(index, level): (usize, &Level)| {
            Card::new(level.clone(), Origin::Pack { pack: file.clone(), index })
        };
        let cards = linked.pack().levels().iter().enumerate().map(card).collect();
        Self { cards, linked: linked.into() }
    }
}

impl Library {
    /// Reads the folder, apart from the files that are unchanged since `known`. Packs catch up here
    /// with the levels that they follow, so it does not matter how an editor was left.
    pub fn catalogue(&self, known: &Catalogue) -> Catalogue {
        let store = &self.store;
        store.flush();
        let designs = self.scan(Shelf::Designs, JOURNAL, &known.designs, |file| {
            let design = Journal::<Design>::peek(store, file)?;
            Ok(design.map(|design| Card::new(design.level().clone(), Origin::Mine(file.clone()))))
        });
        let games = self.scan(Shelf::Games, JOURNAL, &known.games, |file| {
            Ok(Journal::<Play>::peek(store, file)?.map(GameCard::from))
        });
        let levels = self.scan(Shelf::Levels, LEVEL_ENDING, &known.levels, |file| {
            let level = store.load(file, |bytes| Level::from_json(bytes))?;
            Ok(level.map(|level| Card::new(level, Origin::Opened(file.clone()))))
        });
        let mut packs = self.scan(Shelf::Packs, packs::ENDING, &known.packs, |file| {
            Ok(self.read_pack(file)?.map(|pack| PackCards::new(file, pack)))
        });
        self.follow(&mut packs, &designs);
        let replays = self.kept_replays(&known.replays);
        let contests = self.scan(Shelf::Contests, JOURNAL, &known.contests, |file| {
            Ok(store.peek_contest(file)?.map(ContestCard::from))
        });
        let records = progress::records(replays.iter().map(|filed| &*filed.item));
        let (built_in, collections) = (Arc::clone(&known.built_in), Vec::new());
        Catalogue {
            designs,
            levels,
            packs,
            games: latest_first(games),
            replays: latest_first(replays),
            contests: latest_first(contests),
            records,
            built_in,
            collections,
        }
        .with_collections()
    }

    /// A kept replay, as it is stored.
    pub fn replay(&self, file: &FileId) -> Result<Replay, FileError> {
        let path = self.store.path(file);
        Replay::from_json(crate::files::read(&path)?)
            .map_err(|cause| FileError::new("read", &path, cause))
    }

    /// At a start, when none is `known`, the cache takes their place.
    fn kept_replays(&self, known: &[Filed<Arc<KeptReplay>>]) -> Vec<Filed<Arc<KeptReplay>>> {
        let is_start = known.is_empty();
        let cached = if is_start { self.store.cached(Shelf::Replays) } else { Vec::new() };
        let (known, mut played) = (if is_start { &cached } else { known }, 0);
        let replays = self.scan(Shelf::Replays, ReplayMark::None.ending(), known, |file| {
            played += 1;
            self.verify(file)
        });
        if is_start && played >= WORTH_CACHING {
            let settled = replays.iter().filter(|filed| filed.is_settled());
            self.store.cache(Shelf::Replays, settled.cloned().collect());
        }
        replays
    }

    fn verify(&self, file: &FileId) -> Result<Option<KeptReplay>, FileError> {
        let Some(replay) = self.store.load(file, |bytes| Replay::from_json(bytes))? else {
            return Ok(None);
        };
        KeptReplay::of(&replay, ReplayMark::of(file)).map(Some).or_else(|invalid| {
            self.store.set_aside(&self.store.path(file), ReadError::new(invalid)).map(|()| None)
        })
    }

    fn follow(&self, packs: &mut [Filed<Arc<PackCards>>], designs: &[Filed<Arc<Card>>]) {
        let levels: HashMap<_, _> = designs.iter().map(|d| (&d.file, &d.item.level)).collect();
        for Filed { file, item, .. } in packs {
            let latest = |design: &FileId| levels.get(design).map(|&level| level.clone());
            if let Some(followed) = item.linked.following(latest) {
                let written = self.store.take_turn().and_then(|_turn| self.update_pack(file));
                self.store.or_report(written);
                *item = PackCards::new(file, followed).into();
            }
        }
    }

    fn scan<T>(
        &self,
        shelf: Shelf,
        ending: &str,
        known: &[Filed<Arc<T>>],
        mut read: impl FnMut(&FileId) -> Result<Option<T>, FileError>,
    ) -> Vec<Filed<Arc<T>>> {
        let settled = known.iter().filter(|filed| filed.is_settled());
        let known: HashMap<_, _> = settled.map(|it| ((&it.file, it.changed), &it.item)).collect();
        let filed = |Filed { file, changed, .. }| {
            let item = match known.get(&(&file, changed)) {
                Some(&item) => Arc::clone(item),
                // An item that makes Repop panic must not hide all the others.
                None => {
                    let read =
                        catch_unwind(AssertUnwindSafe(|| read(&file))).unwrap_or_else(|_| {
                            let cause = ReadError::new("Repop met a fault of its own in it");
                            self.store.set_aside(&self.store.path(&file), cause).map(|()| None)
                        });
                    self.store.or_report(read)??.into()
                }
            };
            Some(Filed { file, changed, item })
        };
        self.store.list(shelf, "", ending).into_iter().filter_map(filed).collect()
    }
}
