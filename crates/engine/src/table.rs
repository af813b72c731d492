//! The screen where a level is played, a replay is watched or a study is read.

mod acting;
mod beside;
mod board;
mod briefing;
mod coach;
mod lines;
mod solver;
mod speech;
mod view;

use jiff::Timestamp;
use jiff::civil::Date;
use repop_core::ReadError;
use repop_core::board::Piece;
use repop_core::game::State;
use repop_core::history::Node;
use repop_core::level::Level;
use repop_core::play::{Play, PlayChange, Seating};
use repop_core::share::Played;
use repop_core::study::Study;
use repop_core::text::counted;
use repop_core::words;
use repop_picture::Motion;
use repop_picture::aiming::Aiming;
use repop_solve::coach::Coach;
use serde::Serialize;

pub use acting::Action;
pub use board::Pointer;

use crate::drawing::Gallery;
use crate::host;
use crate::journal::{self, Journal};
use crate::record::Record;
use crate::route::Route;
use crate::task::Task;
use beside::Beside;
use solver::Help;
use view::{Message, View};

/// Where on the page a table is.
pub struct Place {
    pub route: Route,
    /// The number of levels that this one is among.
    pub among: usize,
    pub today: Date,
    /// Whether the page's author allows the solver's help.
    pub hints: bool,
}

/// Whose game it is. Only the player's own takes moves, and is stored.
enum Role {
    Own(Journal),
    Replay(Box<Played>),
    Study,
}

/// The last step of the cursor, if that was a single move.
struct Step {
    motion: Motion,
    backwards: bool,
}

pub struct Table {
    play: Play,
    role: Role,
    place: Place,
    record: Record,
    beside: Option<Beside>,
    /// Whether the last move beat an earlier best.
    improved: bool,
    aiming: Aiming,
    /// How far up a tall field the player is looking, in cells.
    height: f32,
    step: Option<Step>,
    /// When the cursor came to its position.
    arrived: Timestamp,
    help: Help,
    coach: Coach,
    /// What is said in place of the level's goal, until the cursor moves.
    message: Option<Message>,
    /// The special pieces that the player meets for the first time.
    new_pieces: Vec<Piece>,
    /// Whether the player has yet to make a move in this game, on any level.
    is_novice: bool,
    news: News,
}

/// What the script must do about the last action, beside showing the [`View`].
#[derive(Default, Serialize)]
struct News {
    /// The cursor has moved, so any task is out of date.
    arrived: bool,
    /// The seconds until the pieces rest and until the last spark fades, if there is a move to show.
    motion: Option<[f32; 2]>,
    /// Whether there is a move to hear.
    sounds: bool,
    /// Whether to play the line on from here.
    plays: bool,
    task: Option<Task>,
    /// What a screen reader says.
    spoken: String,
    /// A point of the board to bring into view.
    focus: Option<[f32; 2]>,
}

#[derive(Serialize)]
pub struct Update {
    view: View,
    #[serde(flatten)]
    news: News,
}

/// As in "514 in 3 moves, cleared, with 1 hint, 2 undos".
pub fn result(played: &Played, end: &State) -> String {
    let (assists, moves) = (played.assists(), played.count());
    let undos =
        (assists.undos() > 0).then(|| format!(", {}", counted(assists.undos() as usize, "undo")));
    words::result(played.level(), end.scores(), moves, end.outcome())
        + &words::help(assists)
        + &undos.unwrap_or_default()
}

fn seating(players: usize) -> Seating {
    if players == 1 { Seating::Solo } else { Seating::Pair }
}

impl Table {
    fn new(play: Play, role: Role, place: Place) -> Self {
        Self {
            play,
            role,
            place,
            record: Record::default(),
            beside: None,
            improved: false,
            aiming: Aiming::default(),
            height: 0.0,
            step: None,
            arrived: host::now(),
            help: Help::default(),
            coach: Coach::default(),
            message: None,
            new_pieces: Vec::new(),
            is_novice: false,
            news: News::default(),
        }
    }

    /// The player's game of `level`, where they left it.
    pub fn own(level: &Level, place: Place) -> Self {
        let (journal, play) = Journal::open(level);
        let mut table = Self::new(play, Role::Own(journal), place);
        table.record = Record::of(level);
        table.introduce();
        table
    }

    /// Shows `played`, with the scores of any `other` game beside it. Fails if a move is illegal.
    pub fn watching(
        played: Played,
        other: Option<Played>,
        place: Place,
    ) -> Result<Self, ReadError> {
        let mut play = journal::fresh(played.level(), seating(played.players().len()));
        for (index, &(event, ms)) in played.moves().iter().enumerate() {
            play.apply(&PlayChange::Move { event, ms })
                .map_err(|why| Played::illegal(index, why))?;
        }
        play.apply(&PlayChange::GoTo(Node::ROOT)).expect("every game has a start");
        let beside = other.map(|other| Beside::of(&other)).transpose()?;
        Ok(Self { beside, ..Self::new(play, Role::Replay(played.into()), place) })
    }

    pub fn reading(study: Study, place: Place) -> Self {
        let mut play = journal::fresh(study.level(), seating(study.seats()));
        play.apply(&PlayChange::Study(study)).expect("the game was set up for it");
        Self::new(play, Role::Study, place)
    }

    /// The first update.
    pub fn opened(&mut self, gallery: &mut Gallery) -> Update {
        if self.place.route.made.is_some() && self.level().stars().is_none() {
            self.news.task = Some(Task::Stars(self.level().clone()));
        }
        self.news.spoken = self.introduction();
        self.update(gallery)
    }

    fn update(&mut self, gallery: &mut Gallery) -> Update {
        Update { view: self.view(gallery), news: std::mem::take(&mut self.news) }
    }

    pub fn is_own(&self) -> bool {
        matches!(self.role, Role::Own(_))
    }

    pub fn cursor(&self) -> Node {
        self.play.history().cursor()
    }

    fn level(&self) -> &Level {
        self.play.level()
    }

    /// Whether the solver showed a move of the line up to the cursor.
    fn is_helped(&self) -> bool {
        self.played(self.cursor(), "").assists().is_assisted()
    }

    /// The line to `node`. A replay keeps its own players, and any other line gets `name`.
    pub fn played(&self, node: Node, name: &str) -> Played {
        match &self.role {
            Role::Replay(played) => played.clone().up_to(self.play.history().depth(node)),
            // The best game keeps its seal when it is added as a line.
            Role::Own(_) => match self.play.opened_at(node) {
                Some(best) => Played::of(&best.replay).by(name),
                None => self.play.played(node, name),
            },
            Role::Study => self.play.played(node, ""),
        }
    }
}
