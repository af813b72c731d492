//! A game in progress, without a screen: its tree of moves, its players, timings and assists.

mod advice;
mod comparing;
mod credit;
mod ending;
mod lines;
mod notes;
mod sealing;
mod turn;

use std::collections::{HashMap, HashSet};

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
use crate::study::{Note, Study};

/// Who sits at the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Seating {
    #[default]
    Solo,
    Pair,
    Computer {
        strength: Strength,
        first: bool,
    },
}

impl Seating {
    pub fn seats(self) -> usize {
        if self == Self::Solo { 1 } else { 2 }
    }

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
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];
}

/// What a game starts from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Setup {
    pub level: Level,
    #[serde(rename = "table")]
    pub seating: Seating,
}

/// Everything that changes a [`Play`]. A journal of these brings one back.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PlayChange {
    Move {
        event: Event,
        ms: Option<u32>,
    },
    Undo(Node),
    GoTo(Node),
    /// A hint was shown at the cursor.
    Hint,
    /// Adds a line from the solver, a review or a solution, and goes to where it starts.
    Suggest {
        from: Node,
        events: Vec<Event>,
    },
    /// Adds as much of a replay as holds, and goes to where it leaves the lines already there.
    Open {
        #[serde(with = "as_written")]
        replay: Box<Replay>,
        mine: bool,
    },
    NamePlayer {
        seat: usize,
        name: String,
    },
    NameLine {
        at: Node,
        name: String,
    },
    /// Replaces the note on a position. An empty one takes it away.
    Note {
        at: Node,
        note: Note,
    },
    /// Adds every line of a study, with its names and notes, and goes to the start.
    Study(Study),
    /// Deletes a line. Going there again brings it back.
    Cut(Node),
    /// Takes the title, stars and so on of a level with the same id.
    Relabel(Level),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    #[error("a game is limited to 50,000 moves")]
    TooLong,
    #[error("it is of another level, or for another number of players")]
    OtherGame,
    #[error("it names a move or a player that is not there")]
    Unknown,
    #[error("a note is limited to 2,000 characters, and to 20 marked cells")]
    BadNote,
}

/// A replay whose line is in the tree.
pub struct OpenedReplay {
    pub replay: Replay,
    pub mine: bool,
    pub tip: Node,
    /// Why it is invalid, if it is.
    pub fault: Option<String>,
    /// The tree had no move before it.
    came_first: bool,
    /// The end of the line that the cursor was on before.
    against: Node,
    /// The newest position once it was in.
    newest: Node,
}

pub struct Play {
    setup: Setup,
    history: History<Move>,
    /// A blank name stands for the user's own, or for the computer's.
    names: Vec<String>,
    undos: u64,
    /// The cursor went back by other means than undo, so a different move now amounts to one.
    rewound: bool,
    hinted: HashSet<Node>,
    line_names: HashMap<Node, String>,
    notes: HashMap<Node, Note>,
    opened: Vec<OpenedReplay>,
    /// It began as a study.
    studied: bool,
}

impl Play {
    pub fn new(setup: Setup) -> Result<Self, Refusal> {
        let start =
            State::for_players(&setup.level, setup.seating.seats()).ok_or(Refusal::OtherGame)?;
        Ok(Self {
            history: History::new(start),
            names: vec![String::new(); setup.seating.seats()],
            setup,
            undos: 0,
            rewound: false,
            hinted: HashSet::new(),
            line_names: HashMap::new(),
            notes: HashMap::new(),
            opened: Vec::new(),
            studied: false,
        })
    }

    pub fn level(&self) -> &Level {
        &self.setup.level
    }

    pub fn seating(&self) -> Seating {
        self.setup.seating
    }

    pub fn history(&self) -> &History<Move> {
        &self.history
    }

    pub fn state(&self) -> &State {
        self.history.state()
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn opened(&self) -> &[OpenedReplay] {
        &self.opened
    }

    /// The replay that this game began as.
    pub fn watched(&self) -> Option<&OpenedReplay> {
        self.opened.first().filter(|opened| opened.came_first)
    }

    pub fn is_computers_turn(&self) -> bool {
        self.state().has_moves() && self.seating().computer_seat() == Some(self.state().turn())
    }

    /// A refusal changes nothing.
    pub fn apply(&mut self, change: &PlayChange) -> Result<(), Refusal> {
        let known = |&node: &Node| self.history.knows(node).then_some(node).ok_or(Refusal::Unknown);
        match change {
            &PlayChange::Move { event, ms } => {
                let expected = self.history.next();
                let node = self.push(Move { event, ms, source: Source::Player })?;
                if expected != Some(node) {
                    self.undos +=
                        u64::from(std::mem::take(&mut self.rewound) && expected.is_some());
                }
            }
            PlayChange::Undo(node) => {
                self.history.go_to(known(node)?);
                (self.undos, self.rewound) = (self.undos + 1, false);
            }
            PlayChange::GoTo(node) => {
                let (node, old) = (known(node)?, self.history.cursor());
                self.rewound |= self.history.depth(node) < self.history.depth(old);
                self.history.go_to(node);
            }
            PlayChange::Hint => drop(self.hinted.insert(self.history.cursor())),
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

/// As much of a player's name as a replay holds.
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
        Replay::from_document(Deserialize::deserialize(from)?)
            .map(Box::new)
            .map_err(serde::de::Error::custom)
    }
}

#[cfg(test)]
mod tests;
