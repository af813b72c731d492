//! Games in progress, as journals, and finished ones, as replays.

use repop_core::Digest;
use repop_core::daily::Daily;
use repop_core::history::Node;
use repop_core::level::Level;
use repop_core::play::{self, Play, PlayChange, Seating, Setup};
use repop_core::replay::Replay;
use repop_core::study::Study;

use super::journal::ENDING;
use super::{FileId, Journal, Journaled, Shelf, Store, short};
use crate::files::FileError;

/// What a kept replay's name says of it, since the replay itself cannot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplayMark {
    /// An ordinary game of the user's.
    None,
    /// The game branches from someone else's replay.
    Borrowed,
    /// The game's hints cost it its stars. An unmarked game with hints keeps the stars it earned.
    Hinted,
}

impl ReplayMark {
    pub(crate) fn ending(self) -> &'static str {
        match self {
            Self::None => ".replay.json",
            Self::Borrowed => ".borrowed.replay.json",
            Self::Hinted => ".hinted.replay.json",
        }
    }

    /// The mark in the name of `file`.
    pub fn of(file: &FileId) -> Self {
        let is_marked = |mark: &Self| file.name.ends_with(mark.ending());
        [Self::Borrowed, Self::Hinted].into_iter().find(is_marked).unwrap_or(Self::None)
    }
}

/// What starts the names of the journals of one level with one seating.
fn prefix(setup: &Setup) -> String {
    let seating = match setup.seating {
        Seating::Solo => "solo".to_owned(),
        Seating::Pair => "pair".to_owned(),
        Seating::Computer { strength, first } => {
            format!("{strength}{}", u8::from(first)).to_lowercase()
        }
    };
    format!("{}-{seating}-", short(setup.level.id()))
}

impl Store {
    /// Starts a game with an empty tree. It is stored from its first move.
    pub fn new_game(&self, setup: Setup) -> Result<Journal<Play>, play::Refusal> {
        Journal::begin(self, Some(Shelf::Games.fresh_file(&prefix(&setup), ENDING)), setup)
    }

    /// The latest game of this setup, or a new one. A game that had ended is back at its start,
    /// unless it is a daily, which people come back to for its result. It waits for the disk.
    pub fn game(&self, setup: Setup) -> Result<Journal<Play>, play::Refusal> {
        self.flush();
        let games = self.list(Shelf::Games, &prefix(&setup), ENDING);
        let resumed = games.iter().map(|game| Journal::<Play>::resume(self, &game.file));
        let mut resumed = resumed.filter(|game| !game.as_ref().is_err_and(FileError::is_missing));
        let Some(mut game) = resumed.find_map(|game| self.or_report(game)) else {
            return self.new_game(setup);
        };
        if *game.level() != setup.level {
            game.apply(PlayChange::Relabel(setup.level))?;
        }
        if !game.state().has_moves() && Daily::of(game.level()).is_none() {
            game.apply(PlayChange::GoTo(Node::ROOT))?;
        }
        Ok(game)
    }

    /// A game that begins as `replay`. It is stored once the user adds to it.
    pub fn watch(&self, replay: Replay, mine: bool) -> Journal<Play> {
        let (level, seats) = (replay.level().clone(), replay.players().len());
        self.begin_with("watched-", level, seats, PlayChange::Open { replay: replay.into(), mine })
    }

    /// A game that begins as `study`. It is stored at once; or, if the folder has this study as it
    /// came, once the user adds to it. It waits for the disk.
    pub fn study(&self, study: Study) -> Journal<Play> {
        let prefix = format!("study-{}-", short(Digest::of(&[study.to_json().as_bytes()])));
        let (level, seats) = (study.level().clone(), study.seats());
        let mut game = self.begin_with(&prefix, level, seats, PlayChange::Study(study));
        self.flush();
        let files = self.list(Shelf::Games, &prefix, ENDING);
        let mut kept = files.iter().filter_map(|it| Journal::<Play>::peek(self, &it.file).ok()?);
        if !kept.any(|kept| kept.holds_the_same_as(&game)) {
            game.save();
        }
        game
    }

    fn begin_with(
        &self,
        prefix: &str,
        level: Level,
        seats: usize,
        first: PlayChange,
    ) -> Journal<Play> {
        let seating = if seats == 1 { Seating::Solo } else { Seating::Pair };
        let file = Shelf::Games.fresh_file(prefix, ENDING);
        let mut game = Journal::<Play>::begin(self, Some(file), Setup { level, seating })
            .expect("its seats were checked");
        game.apply(first).expect("it fits its own level");
        game
    }

    /// Keeps a finished game, unless the same people have played the same line with the same help before.
    pub fn keep_replay(&self, replay: Replay, borrowed: bool) {
        self.persist(self.root().join(Shelf::Replays.name()), move |store| {
            let line = replay.verify().map_or(replay.seal(), |verified| verified.line());
            let assists = replay.assists().unwrap_or_default();
            let help = [assists.solver(), assists.hints() > 0].map(u8::from);
            let game =
                Digest::of(&[line.as_bytes(), &help, replay.players().join("\n").as_bytes()]);
            let mark = match assists.hints() {
                _ if borrowed => ReplayMark::Borrowed,
                0 => ReplayMark::None,
                _ => ReplayMark::Hinted,
            };
            let file = Shelf::Replays.file(&(short(game) + mark.ending()));
            if store.has(&file) { Ok(()) } else { store.write(&file, replay.to_json()) }
        });
    }
}

impl Journaled for Play {
    const FORMAT: &str = "repop-game";
    type Start = Setup;
    type Record = PlayChange;
    type Refusal = play::Refusal;

    fn start(setup: Setup) -> Result<Self, Self::Refusal> {
        Self::new(setup)
    }

    fn fold(&mut self, change: &PlayChange) -> Result<(), Self::Refusal> {
        self.apply(change)
    }

    fn is_work(change: &PlayChange) -> bool {
        use PlayChange::{Clock, GoTo, Open, Relabel, Study, Undo};
        !matches!(change, Clock(_) | GoTo(_) | Undo(_) | Open { .. } | Study(_) | Relabel(_))
    }
}
