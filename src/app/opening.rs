//! Opening anything: a game, a level to edit, a file or a pasted code. It is one job, off the
//! interface thread, and the last thing asked for wins.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use iced::Task;
use parking_lot::Mutex;
use repop_core::Item;
use repop_core::level::{Game, Level, Pack};
use repop_core::play::{Play, Seating, Setup};
use repop_core::replay::Replay;
use repop_data::contest::Contest;
use repop_data::design::Design;
use repop_data::inputs::Input;
use repop_data::library::{Arrival, Card, Catalogue, Library, OpenPack, Origin, Trashed, gathered};
use repop_data::random::NewBoard;
use repop_data::store::{ContestFile, FileId, Journal, OpenContest, ReplayMark};
use repop_formats::table::Import;
use repop_solve::{Budget, FINISH_TIME, Solver, Stop, recording};

use super::clipboard;
use super::notices::Notice;
use super::offers::{Offers, Sharing};
use super::transfer::Purpose;
use super::words;
use super::work::{Job, Ticket};

#[derive(Clone, Debug)]
pub(super) enum Target {
    /// The latest game of this setup, or else a new one.
    Game(Setup, Origin),
    /// The game of a level in the library, as that level is stored now.
    Card(Card),
    /// A game with an empty tree.
    NewGame(Setup, Origin),
    /// A game on a board that has first to be made.
    Made(NewBoard, Seating),
    /// The solver's best game of a level, to watch.
    BestLine(Level),
    StoredGame(FileId),
    KeptReplay(FileId),
    KeptReplayToSave(FileId),
    Editor(Level, Origin),
    /// Another level of the pack that the editor is in. The editor stays until it has opened.
    NextInPack(Card),
    Contest(PathBuf),
    /// A new contest with its first entries. With `None`, the user is asked to name it.
    NewContest(Option<Input>),
    /// The user's best game on each level of a stored pack, signed with this name.
    BestGames(FileId, String),
    EditPack(FileId),
    SharePack(FileId),
    Trash,
    Share(Sharing),
    Input(Purpose, Input),
    /// The picture on the clipboard.
    Picture(Purpose),
    Path(Purpose, PathBuf),
    /// What an input holds, as the user chose to read it.
    Imported(Purpose, Input, Box<Item>),
}

impl Target {
    pub fn solo(level: Level, origin: Origin) -> Self {
        Self::Game(Setup { level, seating: Seating::Solo }, origin)
    }

    /// This target, with its board already made if the library has that.
    pub fn shortened(self, known: &Catalogue) -> Self {
        match &self {
            Self::Made(board, Seating::Solo) if let Some(level) = board.made_before(known) => {
                Self::solo(level, Origin::Outside)
            }
            _ => self,
        }
    }

    /// The notice to show meanwhile, if opening takes long enough to notice.
    pub fn progress(&self) -> Option<&'static str> {
        match self {
            Self::Made(_, Seating::Solo) => Some("The solver is setting this board's stars"),
            Self::BestLine(_) => Some("The solver is looking for the best line"),
            _ => None,
        }
    }

    /// A clipboard with no `text` may hold a picture.
    pub fn pasted(purpose: Purpose, text: String) -> Self {
        match purpose {
            Purpose::Open | Purpose::Edit if text.is_empty() => Self::Picture(purpose),
            _ => Self::Input(purpose, pasted(text.into_bytes())),
        }
    }
}

fn pasted(bytes: Vec<u8>) -> Input {
    Input::text("the clipboard", bytes)
}

/// A table or a picture that waits for the user to say how it is to be read.
pub(super) struct Pending {
    pub import: Import,
    pub input: Input,
    purpose: Purpose,
}

impl Pending {
    pub fn settled(&self, item: Item) -> Target {
        Target::Imported(self.purpose, self.input.clone(), item.into())
    }
}

pub(super) enum Opened {
    Import(Box<Pending>),
    Game(Box<Journal<Play>>, Origin),
    Editor(Box<Journal<Design>>, Origin),
    /// A single level. Its game is opened next, once the screen has released that game's journal.
    Level(Level),
    Pack(Pack, Arrival),
    PackToEdit(Box<OpenPack>),
    Trash(Vec<Trashed>),
    ToCompare(Box<Replay>, String),
    ToSave(Box<Replay>),
    Offers(Box<Offers>),
    BestGames(Pack, Vec<Option<Replay>>),
    Contest(OpenContest, Box<Contest>),
    /// With any entries to add to it at once.
    NewContest(OpenContest, Box<Contest>, Option<Input>),
    /// Levels for the pack or the contest that is open.
    ToAdd(Vec<Level>),
    Entries(Input),
}

/// What was opened, if anything, and what the user should know.
#[derive(Default)]
pub(super) struct Report {
    pub opened: Option<Opened>,
    pub notices: Vec<Notice>,
}

#[derive(Default)]
pub(super) struct Opener {
    job: Job,
    /// A result waits here, and not in a message, so that the next job can let go of its journal
    /// before it claims one.
    result: Arc<Mutex<Option<Report>>>,
}

impl Opener {
    /// Starts to open `target`. Its report begins with `notices`.
    pub fn open(
        &mut self,
        target: Target,
        library: Library,
        known: Arc<Catalogue>,
        editing: Option<Game>,
        notices: Vec<Notice>,
    ) -> Task<Ticket> {
        let result = Arc::clone(&self.result);
        let task = self.job.start(move |stop, send| {
            let mut result = result.lock();
            if stop.is_stopped() {
                return;
            }
            *result = None;
            let mut work = Loader { library, known, editing, notices };
            let opened =
                work.open(target, stop).map_err(|cause| work.notices.push(Notice::error(cause)));
            *result = Some(Report { opened: opened.ok(), notices: work.notices });
            drop(result);
            send(());
        });
        task.map(|(ticket, ())| ticket)
    }

    /// The result with this ticket, unless something else has been asked for since.
    pub fn finish(&mut self, ticket: Ticket) -> Option<Report> {
        self.job.finishes(ticket).then_some(())?;
        self.result.lock().take()
    }
}

struct Loader {
    library: Library,
    known: Arc<Catalogue>,
    /// The game of the level in the editor.
    editing: Option<Game>,
    notices: Vec<Notice>,
}

impl Loader {
    fn open(&mut self, target: Target, stop: &Stop) -> Result<Opened, Box<dyn Error>> {
        let store = &self.library.store;
        Ok(match target {
            Target::Game(setup, origin) => Opened::Game(store.game(setup)?.into(), origin),
            Target::Card(card) => {
                return self.open(Target::solo(self.library.current(&card), card.origin), stop);
            }
            Target::NewGame(setup, origin) => Opened::Game(store.new_game(setup)?.into(), origin),
            Target::Made(board, seating) => {
                let level = board.make(seating.seats(), stop)?;
                Opened::Game(store.game(Setup { level, seating })?.into(), Origin::Outside)
            }
            Target::BestLine(level) => {
                let mut recorder = recording(&Item::Level(level))?;
                let best =
                    Solver::new(Budget::Time(FINISH_TIME)).stop_on(stop).run(recorder.state());
                best.events().iter().try_for_each(|&event| recorder.push(event))?;
                self.game(store.watch(recorder.finish(), false))
            }
            Target::StoredGame(file) => self.game(Journal::resume(store, &file)?),
            Target::KeptReplay(file) => {
                let mine = ReplayMark::of(&file) != ReplayMark::Borrowed;
                self.game(store.watch(self.library.replay(&file)?, mine))
            }
            Target::KeptReplayToSave(file) => Opened::ToSave(self.library.replay(&file)?.into()),
            Target::Editor(level, origin) | Target::NextInPack(Card { level, origin, .. }) => {
                Opened::Editor(self.library.edit(&origin, level)?.into(), origin)
            }
            Target::Contest(path) => {
                let file = store.contest(&path)?;
                Opened::Contest(file.clone(), file.latest().into())
            }
            Target::NewContest(entries) => {
                let name = jiff::ZonedDateTime::now().strftime("Contest of %-d %B").to_string();
                let file = store.new_contest(&name);
                Opened::NewContest(file.clone(), file.latest().into(), entries)
            }
            Target::BestGames(file, name) => {
                let (pack, now) = (self.library.pack(&file)?, self.library.catalogue(&self.known));
                let games = self.library.best_games(pack.pack().levels(), &name, &now)?;
                Opened::BestGames(pack.pack().clone(), games)
            }
            Target::EditPack(file) => {
                let pack = self.library.pack(&file)?;
                Opened::PackToEdit(self.library.open_pack(file, pack).into())
            }
            Target::Trash => Opened::Trash(self.library.trash()),
            Target::SharePack(file) => {
                let pack = self.library.finished_pack(&file)?;
                Opened::Offers(Offers::of(Sharing::Pack(pack), stop).into())
            }
            Target::Share(sharing) => Opened::Offers(Offers::of(sharing, stop).into()),
            Target::Input(purpose, input) => self.read(purpose, input)?,
            Target::Picture(purpose) => {
                self.read(purpose, pasted(clipboard::picture().unwrap_or_default()))?
            }
            Target::Path(purpose, path) => self.read(purpose, Input::file(&path)?)?,
            Target::Imported(purpose, input, item) => self.take(purpose, *item, &input)?,
        })
    }

    fn game(&self, game: Journal<Play>) -> Opened {
        let origin = self.known.origin(self.known.known(game.level()));
        Opened::Game(game.into(), origin)
    }

    fn read(&mut self, purpose: Purpose, input: Input) -> Result<Opened, Box<dyn Error>> {
        if input.is_folder() || matches!(purpose, Purpose::Entries | Purpose::EntriesFolder) {
            return Ok(Opened::Entries(input));
        }
        if let Some(path) = input.path().filter(|_| ContestFile::recognises(&input)) {
            return self.open(Target::Contest(std::path::absolute(path)?), &Stop::default());
        }
        let name = input.path().and_then(Path::file_prefix).unwrap_or_default().to_string_lossy();
        if matches!(purpose, Purpose::Open | Purpose::Edit)
            && let Some(import) =
                input.bytes().ok().and_then(|it| Import::in_doubt(&it, self.editing))
        {
            let import = import.named(&name);
            return Ok(Opened::Import(Pending { import, input, purpose }.into()));
        }
        let contents = input.contents();
        let warnings = (!contents.warnings.is_empty()).then(|| words::warnings(&contents.warnings));
        let entries = contents.items();
        let replays = entries.iter().filter(|entry| matches!(entry, Ok(Item::Replay(_)))).count();
        if purpose == Purpose::Open && replays > 1 {
            return Ok(Opened::Entries(input));
        }
        let (items, faults): (Vec<_>, Vec<_>) = entries.into_iter().partition(Result::is_ok);
        let fault =
            faults.iter().find_map(|fault| fault.as_ref().err()).map(|first| match faults.len() {
                1 => format!("{input}: {first}"),
                all => format!("{input}: {first} (and {} more)", all - 1),
            });
        let Some(item) = gathered(items.into_iter().flatten().collect(), &name) else {
            return Err(format!("cannot read {}", fault.unwrap_or_default()).into());
        };
        self.notices
            .extend(warnings.map(|warnings| Notice::warning(format!("In {input}, {warnings}"))));
        self.notices.extend(fault.map(|fault| Notice::error(format!("left out part of {fault}"))));
        self.take(purpose, item, &input)
    }

    fn take(&self, purpose: Purpose, item: Item, input: &Input) -> Result<Opened, Box<dyn Error>> {
        let (library, known) = (&self.library, &self.known);
        let refuse = |why: String| Err(format!("cannot use {input}: {why}").into());
        Ok(match (purpose, item) {
            (Purpose::Compare, Item::Replay(replay)) => {
                Opened::ToCompare(replay.into(), input.to_string())
            }
            (Purpose::Compare, item) => {
                return refuse(format!("it is a {}, not a replay", item.noun()));
            }
            (Purpose::AddLevels, item) => Opened::ToAdd(item.levels().to_vec()),
            (_, Item::Pack(pack)) => {
                let arrival = library.receive_pack(&pack, known)?;
                Opened::Pack(pack, arrival)
            }
            (_, Item::Replay(replay)) => self.game(library.store.watch(replay, false)),
            (_, Item::Study(study)) => self.game(library.store.study(study)),
            (Purpose::Edit, Item::Level(level)) => {
                Opened::Editor(library.import(level, known).into(), Origin::Outside)
            }
            (_, Item::Level(level)) => {
                // The level can be played even if it cannot be stored.
                library.store.or_report(library.receive_level(&level, known));
                Opened::Level(level)
            }
            (_, item) => return refuse(format!("the window opens no {}", item.noun())),
        })
    }
}
