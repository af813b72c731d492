//! A game in progress, without a screen: its tree of moves, its players, timings and assists.

mod advice;
mod comparing;
mod credit;
mod ending;
mod lines;
mod notes;
mod sealing;
mod turn;

use std::collections::{BTreeMap, HashMap};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

pub use advice::Plans;
pub use credit::Credit;
pub use ending::{Ending, winner};
pub use lines::ListRow;
pub use sealing::signed;
pub(crate) use turn::{Move, Source, Turn};

use crate::event::Event;
use crate::game::{IllegalMove, State};
use crate::history::{History, Node};
use crate::level::{Level, MAX_EVENTS, MAX_NAME};
use crate::replay::Replay;
use crate::study::{Heading, Note, Study};

/// Who plays a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Seating {
    /// The user alone.
    #[default]
    Solo,
    /// Two people, in turn.
    Pair,
    /// The user against the computer.
    Computer {
        /// How well the computer plays.
        strength: Strength,
        /// Whether the computer moves first.
        first: bool,
    },
}

impl Seating {
    /// The number of players: 1 or 2.
    pub fn seats(self) -> usize {
        if self == Self::Solo { 1 } else { 2 }
    }

    /// The computer's seat, from 0, if it plays.
    pub fn computer_seat(self) -> Option<usize> {
        match self {
            Self::Computer { first, .. } => Some(usize::from(!first)),
            _ => None,
        }
    }
}

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
pub enum Strength {
    /// Any legal move.
    Easy,
    /// The move that scores most at once.
    Normal,
    /// The move that leads by most after the best replies, as far as it can see.
    Hard,
}

impl Strength {
    /// From the weakest to the strongest.
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];
}

/// What a game starts from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Setup {
    /// The level to play.
    pub level: Level,
    /// Who plays.
    #[serde(rename = "table")]
    pub seating: Seating,
}

/// A change to a [`Play`]. Applying a journal of these restores the game.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PlayChange {
    /// Plays a move at the cursor.
    Move {
        /// The move.
        event: Event,
        /// The milliseconds since the move before, if known.
        ms: Option<u32>,
    },
    /// Gives the time at which the moves that follow are made.
    Clock(#[serde(with = "jiff::fmt::serde::timestamp::second::required")] Timestamp),
    /// Moves the cursor back to this node, and counts an undo.
    Undo(Node),
    /// Moves the cursor to this node.
    GoTo(Node),
    /// A hint was shown at the cursor.
    Hint,
    /// Adds a line from the solver, a review or a solution, and goes to where it starts.
    Suggest {
        /// Where the line starts.
        from: Node,
        /// The line's moves.
        events: Vec<Event>,
    },
    /// Adds a replay up to its first bad move, and goes to where it leaves the existing lines.
    Open {
        /// The replay, which may be invalid.
        #[serde(with = "as_written")]
        replay: Box<Replay>,
        /// Whether the replay is the user's own.
        mine: bool,
    },
    /// Names a player.
    NamePlayer {
        /// The player's seat, from 0.
        seat: usize,
        /// The name, which is cut to 200 characters.
        name: String,
    },
    /// Names a line.
    NameLine {
        /// The end of the line.
        at: Node,
        /// The new name.
        name: String,
    },
    /// Replaces the note on a position.
    Note {
        /// The position.
        at: Node,
        /// The new note. An empty note removes the old one.
        note: Note,
    },
    /// Adds every line of a study, with its names and notes, and goes to the start.
    Study(Study),
    /// Gives a title and an author to the study that this game makes. Each is cut to 200 characters.
    NameStudy(Heading),
    /// Deletes a line. Going there again brings it back.
    Cut(Node),
    /// Takes the title, stars and so on of a level with the same id.
    Relabel(Level),
}

/// Why a [`PlayChange`] was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// The rules refuse the move.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// The line would pass the limit on moves.
    #[error("a game is limited to 50,000 moves")]
    TooLong,
    /// The item does not match this game's level or number of players.
    #[error("it is of another level, or for another number of players")]
    OtherGame,
    /// The node or the seat does not exist.
    #[error("it names a move or a player that is not there")]
    Unknown,
    /// The note is over a limit, or marks a cell off the board.
    #[error("a note is limited to 2,000 characters, and to 20 marked cells")]
    BadNote,
}

/// A replay whose line is in the tree.
pub struct OpenedReplay {
    /// The replay as it was opened.
    pub replay: Replay,
    /// Whether the replay is the user's own.
    pub mine: bool,
    /// The end of the replay's line, before any bad move.
    pub tip: Node,
    /// Why the replay is invalid, if it is.
    pub fault: Option<String>,
    /// Whether the tree had no moves when the replay was opened.
    came_first: bool,
    /// The end of the line that the cursor was on when the replay was opened.
    against: Node,
    /// The newest node just after the replay was added.
    newest: Node,
}

/// A game in progress, which changes only through [`apply`](Self::apply).
pub struct Play {
    setup: Setup,
    history: History<Move>,
    /// A blank name stands for the user's own, or for the computer's.
    names: Vec<String>,
    /// The newest node at each undo. A line declares only what came before its end was reached,
    /// so that its seal never changes.
    undos: Vec<Node>,
    /// The time, by the newest node when it was given.
    clocks: BTreeMap<Node, Timestamp>,
    /// The cursor went back without an undo, so playing a different move now counts as an undo.
    rewound: bool,
    /// For each position with a hint, the newest node when the first was shown.
    hinted: HashMap<Node, Node>,
    line_names: HashMap<Node, String>,
    notes: HashMap<Node, Note>,
    opened: Vec<OpenedReplay>,
    /// Whether the game began as a study.
    studied: bool,
    heading: Heading,
}

impl Play {
    /// Starts a game. Fails if the level's game does not take that many players.
    pub fn new(setup: Setup) -> Result<Self, Refusal> {
        let start =
            State::for_players(&setup.level, setup.seating.seats()).ok_or(Refusal::OtherGame)?;
        Ok(Self {
            history: History::new(start),
            names: vec![String::new(); setup.seating.seats()],
            setup,
            undos: Vec::new(),
            clocks: BTreeMap::new(),
            rewound: false,
            hinted: HashMap::new(),
            line_names: HashMap::new(),
            notes: HashMap::new(),
            opened: Vec::new(),
            studied: false,
            heading: Heading::default(),
        })
    }

    /// The level being played.
    pub fn level(&self) -> &Level {
        &self.setup.level
    }

    /// Who plays.
    pub fn seating(&self) -> Seating {
        self.setup.seating
    }

    /// The tree of moves.
    pub fn history(&self) -> &History<Move> {
        &self.history
    }

    /// The state at the cursor.
    pub fn state(&self) -> &State {
        self.history.state()
    }

    /// The name given to each seat, which may be blank.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The replays that were added to the tree, oldest first.
    pub fn opened(&self) -> &[OpenedReplay] {
        &self.opened
    }

    /// The replay that this game began as.
    pub fn watched(&self) -> Option<&OpenedReplay> {
        self.opened.first().filter(|opened| opened.came_first)
    }

    /// Whether the computer has to move at the cursor.
    pub fn is_computers_turn(&self) -> bool {
        self.state().has_moves() && self.seating().computer_seat() == Some(self.state().turn())
    }

    /// Applies `change`. On an error, the game is unchanged.
    pub fn apply(&mut self, change: &PlayChange) -> Result<(), Refusal> {
        let known = |&node: &Node| self.history.knows(node).then_some(node).ok_or(Refusal::Unknown);
        let newest = self.history.newest();
        match change {
            &PlayChange::Move { event, ms } => {
                let expected = self.history.next();
                let node = self.push(Move { event, ms, source: Source::Player })?;
                if expected != Some(node) {
                    let was_rewound = std::mem::take(&mut self.rewound);
                    self.undos.extend((was_rewound && expected.is_some()).then_some(newest));
                }
            }
            PlayChange::Undo(node) => {
                self.history.go_to(known(node)?);
                self.undos.push(newest);
                self.rewound = false;
            }
            PlayChange::GoTo(node) => {
                let (node, old) = (known(node)?, self.history.cursor());
                self.rewound |= self.history.depth(node) < self.history.depth(old);
                self.history.go_to(node);
            }
            &PlayChange::Clock(time) => drop(self.clocks.insert(newest, time)),
            PlayChange::Hint => drop(self.hinted.entry(self.history.cursor()).or_insert(newest)),
            PlayChange::Suggest { from, events } => self.suggest(known(from)?, events)?,
            PlayChange::Open { replay, mine } => self.open(replay, *mine)?,
            PlayChange::NamePlayer { seat, name } => {
                *self.names.get_mut(*seat).ok_or(Refusal::Unknown)? = fitted_name(name);
            }
            PlayChange::NameLine { at, name } => {
                drop(self.line_names.insert(known(at)?, name.clone()))
            }
            PlayChange::Note { at, note } => self.annotate(known(at)?, note)?,
            PlayChange::Study(study) => self.open_study(study)?,
            PlayChange::NameStudy(Heading { title, author }) => {
                self.heading = Heading { title: fitted_name(title), author: fitted_name(author) };
            }
            PlayChange::Cut(node) => self.history.cut(known(node)?),
            PlayChange::Relabel(level) if level.id() == self.level().id() => {
                self.setup.level = level.clone()
            }
            PlayChange::Relabel(_) => return Err(Refusal::OtherGame),
        }
        Ok(())
    }

    fn push(&mut self, next: Move) -> Result<Node, Refusal> {
        if self.history.depth(self.history.cursor()) == MAX_EVENTS {
            return Err(Refusal::TooLong);
        }
        Ok(self.history.push(next)?)
    }

    fn suggest(&mut self, from: Node, events: &[Event]) -> Result<(), Refusal> {
        self.history.state_at(from).after(events).map_err(|(_, why)| why)?;
        if self.history.depth(from) + events.len() > MAX_EVENTS {
            return Err(Refusal::TooLong);
        }
        self.history.go_to(from);
        for &event in events {
            self.push(Move { event, ms: None, source: Source::Solver })?;
        }
        self.history.go_to(from);
        Ok(())
    }

    fn open(&mut self, replay: &Replay, mine: bool) -> Result<(), Refusal> {
        if replay.level().id() != self.level().id() || replay.players().len() != self.names.len() {
            return Err(Refusal::OtherGame);
        }
        let invalid = replay.verify().err();
        let holding =
            invalid.as_ref().and_then(|invalid| invalid.event()).map_or(usize::MAX, |n| n - 1);
        let (source, newest) =
            (Source::OpenedReplay(self.opened.len() as u32), self.history.newest());
        let (against, mut shared) = (self.tip(), Node::ROOT);
        self.history.go_to(Node::ROOT);
        for (event, ms) in replay.events().zip(replay.timings()).take(holding) {
            let node = self.push(Move { event, ms, source })?;
            shared = if node <= newest { node } else { shared };
        }
        let (tip, fault) = (self.history.cursor(), invalid.map(|invalid| invalid.to_string()));
        self.opened.push(OpenedReplay {
            replay: replay.clone(),
            mine,
            tip,
            fault,
            came_first: newest == Node::ROOT,
            against,
            newest: self.history.newest(),
        });
        self.history.go_to(shared);
        Ok(())
    }
}

/// `name`, cut to the length that a replay allows.
pub fn fitted_name(name: &str) -> String {
    name.chars().take(MAX_NAME).collect()
}

/// A replay inside a journal is spelt as in its own file.
mod as_written {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::replay::Replay;

    pub fn serialize<S: Serializer>(replay: &Replay, to: S) -> Result<S::Ok, S::Error> {
        replay.document().serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Box<Replay>, D::Error> {
        let replay = Replay::from_document(Deserialize::deserialize(from)?);
        replay.map(Box::new).map_err(serde::de::Error::custom)
    }
}

#[cfg(test)]
mod tests;
