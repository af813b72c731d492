//! All that the data folder holds. Every score in it comes from playing moves, never from a stored number.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use super::journal::peek;
use super::{BORROWED, Collection, Shelf, Store};
use crate::Digest;
use crate::design::Design;
use crate::files::FileError;
use crate::game::Outcome;
use crate::level::{Level, Pack};
use crate::play::{Play, Table};
use crate::replay::{Assists, Replay};

/// Something, and the file that it came from.
#[derive(Clone, Debug)]
pub(crate) struct Filed<T> {
    pub path: PathBuf,
    pub changed: SystemTime,
    pub item: T,
}

/// Where a stored game stands.
#[derive(Clone, Debug)]
pub(crate) struct GameCard {
    pub level: Level,
    pub table: Table,
    pub moves: usize,
    pub lines: usize,
    pub scores: Vec<i64>,
    pub outcome: Outcome,
}

/// What verifying a kept replay showed.
#[derive(Clone, Debug)]
pub(crate) struct KeptReplay {
    pub level: Level,
    pub players: Vec<String>,
    pub moves: usize,
    pub scores: Vec<i64>,
    pub outcome: Outcome,
    pub assists: Assists,
    pub borrowed: bool,
}

/// The user's own record on one level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Progress {
    pub best: i64,
    pub cleared: bool,
}

/// Each list has the last changed first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Catalogue {
    pub designs: Vec<Filed<Arc<Level>>>,
    pub levels: Vec<Filed<Arc<Level>>>,
    pub packs: Vec<Filed<Arc<Pack>>>,
    pub games: Vec<Filed<Arc<GameCard>>>,
    pub replays: Vec<Filed<Arc<KeptReplay>>>,
    pub progress: HashMap<Digest, Progress>,
    pub collections: Vec<Collection>,
}

impl KeptReplay {
    fn read(path: &Path, bytes: &[u8]) -> Result<Self, crate::replay::Invalid> {
        let replay = Replay::from_json(bytes)?;
        let verified = replay.verify()?;
        Ok(Self {
            level: replay.level().clone(),
            players: replay.players().to_vec(),
            moves: replay.events().len(),
            scores: verified.scores().to_vec(),
            outcome: verified.outcome(),
            assists: replay.assists().unwrap_or_default(),
            borrowed: path.to_string_lossy().ends_with(BORROWED),
        })
    }

    /// Whether it earns stars and a best score.
    pub fn counts(&self) -> bool {
        self.players.len() == 1
            && self.outcome != Outcome::Playing
            && !self.borrowed
            && !self.assists.solver()
    }
}

impl From<Play> for GameCard {
    fn from(play: Play) -> Self {
        Self {
            level: play.level().clone(),
            table: play.table(),
            moves: play.history().depth(play.history().cursor()),
            lines: play.history().leaves().len(),
            scores: play.state().scores().to_vec(),
            outcome: play.state().outcome(),
        }
    }
}

impl Store {
    /// Reads the folder, apart from the files that are unchanged since `known`. It waits for the disk.
    pub fn catalogue(&self, known: &Catalogue) -> Catalogue {
        self.flush();
        let designs = self.scan(Shelf::Designs, ".journal", &known.designs, |path| {
            Ok(peek::<Design>(self, path)?.map(|design| design.level().clone()))
        });
        let games = self.scan(Shelf::Games, ".journal", &known.games, |path| {
            Ok(peek::<Play>(self, path)?.map(GameCard::from))
        });
        let levels = self.scan(Shelf::Levels, ".level.json", &known.levels, |path| {
            self.load(path, |bytes| Level::from_json(bytes))
        });
        let packs = self.scan(Shelf::Packs, ".pack.json", &known.packs, |path| {
            self.load(path, |bytes| Pack::from_json(bytes))
        });
        let replays = self.scan(Shelf::Replays, ".replay.json", &known.replays, |path| {
            self.load(path, |bytes| KeptReplay::read(path, bytes))
        });
        let mut progress = HashMap::new();
        for kept in replays.iter().map(|filed| &filed.item).filter(|kept| kept.counts()) {
            let this = Progress { best: kept.scores[0], cleared: kept.outcome == Outcome::Cleared };
            let so_far = progress.entry(kept.level.id()).or_insert(this);
            *so_far = Progress {
                best: so_far.best.max(this.best),
                cleared: so_far.cleared || this.cleared,
            };
        }
        let files =
            Catalogue { designs, levels, packs, games, replays, progress, collections: Vec::new() };
        Catalogue { collections: Collection::all(&files), ..files }
    }

    fn scan<T>(
        &self,
        shelf: Shelf,
        suffix: &str,
        known: &[Filed<Arc<T>>],
        read: impl Fn(&Path) -> Result<Option<T>, FileError>,
    ) -> Vec<Filed<Arc<T>>> {
        // A clock may be too coarse to tell two quick changes apart, so what is recent is read again.
        let settled =
            |filed: &&Filed<_>| filed.changed.elapsed().is_ok_and(|age| age.as_secs() > 60);
        let known: HashMap<_, _> =
            known.iter().filter(settled).map(|f| ((&f.path, f.changed), &f.item)).collect();
        let found = self.list(shelf, "", suffix).into_iter().filter_map(
            |Filed { path, changed, .. }| {
                let item = match known.get(&(&path, changed)) {
                    Some(&item) => Arc::clone(item),
                    None => {
                        read(&path).map_err(|error| (self.report)(error.to_string())).ok()??.into()
                    }
                };
                Some(Filed { path, changed, item })
            },
        );
        found.collect()
    }
}
