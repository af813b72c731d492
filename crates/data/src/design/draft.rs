//! A level being edited. Every edit gives a whole, checked level, so a draft can always be saved.

use std::collections::HashMap;

use repop_core::Digest;
use repop_core::event::Event;
use repop_core::game::State;
use repop_core::history::{Fold, History, Node};
use repop_core::level::{Game, Level, Rules};
use repop_core::problems::is_proven;
use serde::{Deserialize, Serialize};

use super::fields::{FieldValue, Property};
use super::patch::Patch;
use super::sheet::Sheet;

/// Why an edit was refused, in words that fit beside the field that caused it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub(super) String);

impl From<repop_core::ReadError> for Refusal {
    fn from(error: repop_core::ReadError) -> Self {
        Self(error.to_string())
    }
}

/// One step of a design's undo history.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edit {
    /// Writes the patch's cells.
    Paint(Patch),
    /// Gives a property a value.
    Put(Property, FieldValue),
    /// The same, from the text that was typed. Only older journals have it.
    Set(Property, String),
    /// Stores a line that clears the level as its solution.
    Prove(Vec<Event>),
    /// Takes the rules, the board and the solution of another level.
    Adopt(Level),
}

/// Everything that changes a [`Design`]. A journal of these brings one back.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DesignChange {
    /// Adds an edit to the history.
    Edit(Edit),
    /// Replaces the last edit. Typing a width of 12 passes through 1, which must not cut the board.
    Amend(Edit),
    /// Steps back one edit, if there is one.
    Undo,
    /// Steps forward one edit, if there is one.
    Redo,
    /// A line that the check found. It is the solution whenever the level has this id and no
    /// solution of its own. It is not an edit, or each undo would trigger a new edit and lose redo.
    Found(Vec<Event>),
}

impl Fold for Edit {
    type State = Level;
    /// Whether the edit broke the solution, which was then dropped.
    type Summary = bool;
    type Refusal = Refusal;

    fn fold(&self, level: &mut Level) -> Result<bool, Refusal> {
        let mut edited = match self {
            Self::Paint(patch) => {
                let mut sheet = Sheet::of(level);
                patch.cells().for_each(|(cell, symbol)| sheet.set(cell, symbol));
                redrawn(level, level.rules().clone(), &sheet.rows())?
            }
            Self::Put(field, value) => field.set(level, value)?,
            Self::Set(field, text) => field.set(level, &field.stored(text))?,
            Self::Prove(events) => level.clone().with_solution(Some(events.clone())),
            Self::Adopt(other) => redrawn(level, other.rules().clone(), other.rows())?
                .with_solution(other.solution().or(level.solution()).map(<[Event]>::to_vec)),
        };
        let changed = edited.id() != level.id() || edited.solution() != level.solution();
        let broken = changed && edited.solution().is_some() && !is_proven(&edited);
        if broken && matches!(self, Self::Prove(_)) {
            return Err(Refusal("that line does not clear the level".to_owned()));
        } else if broken {
            edited = edited.with_solution(None);
        }
        *level = edited;
        Ok(broken)
    }
}

/// `level` with other rules and rows, and all else as it was.
pub(super) fn redrawn(level: &Level, rules: Rules, rows: &[String]) -> Result<Level, Refusal> {
    let redrawn =
        Level::new(rules, rows)?.with_about(level.about().clone())?.with_stars(level.stars())?;
    Ok(redrawn.with_solution(level.solution().map(<[Event]>::to_vec)))
}

/// A level with all its edits.
pub struct Design {
    history: History<Edit>,
    /// The lines that the check found, by the id of the level that they clear.
    found: HashMap<Digest, Vec<Event>>,
    /// The level at the cursor, with its line from `found` if it needs one.
    level: Level,
}

impl Design {
    pub(crate) fn new(level: Level) -> Self {
        Self { history: History::new(level.clone()), found: HashMap::new(), level }
    }

    /// The level as it stands, with the found solution if it has none of its own.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The level that [`DesignChange::Amend`] edits.
    pub(crate) fn before_last_edit(&self) -> Level {
        self.history.state_at(self.history.previous().unwrap_or(Node::ROOT))
    }

    /// Whether the level has no solution, or only a found one that scores less than `score`.
    pub fn wants_proof_scoring(&self, score: i64) -> bool {
        let end = |line| State::new(&self.level).after(line).ok();
        let found = self.found.get(&self.level.id()).and_then(|line| end(line));
        !is_proven(self.history.state()) && found.is_none_or(|end| end.score() < score)
    }

    /// Whether the author's `line` should be the solution: it scores more than the one that is stored,
    /// or as much as one that the check found.
    pub fn is_improved_by(&self, line: &[Event]) -> bool {
        let score = |line| State::new(&self.level).after(line).ok().map(|end| end.score());
        let stored = self.level.solution().filter(|_| is_proven(&self.level)).and_then(score);
        if is_proven(self.history.state()) { score(line) > stored } else { score(line) >= stored }
    }

    /// The edits, for undo and redo.
    pub fn history(&self) -> &History<Edit> {
        &self.history
    }

    /// Whether the edit that led here dropped the solution, and no other has been found.
    pub fn broke_solution(&self) -> bool {
        let step = self.history.step(self.history.cursor());
        step.is_some_and(|step| step.summary) && self.level.solution().is_none()
    }

    /// A refusal changes nothing.
    pub(crate) fn apply(&mut self, change: &DesignChange) -> Result<(), Refusal> {
        let here = self.history.cursor();
        let history = &mut self.history;
        match change {
            DesignChange::Edit(edit) => drop(history.push(edit.clone())?),
            DesignChange::Amend(edit) => {
                history.go_to(history.previous().unwrap_or(Node::ROOT));
                history.push(edit.clone()).inspect_err(|_| history.go_to(here))?;
            }
            DesignChange::Undo => history.go_to(history.previous().unwrap_or(here)),
            DesignChange::Redo => history.go_to(history.next().unwrap_or(here)),
            DesignChange::Found(line) => {
                Edit::Prove(line.clone()).fold(&mut self.level.clone())?;
                self.found.insert(self.level.id(), line.clone());
            }
        }
        let edited = self.history.state().clone();
        self.level = match self.found.get(&edited.id()) {
            Some(line) if !is_proven(&edited) => edited.with_solution(Some(line.clone())),
            _ => edited,
        };
        Ok(())
    }
}

/// A level with nothing drawn, by `author` unless that name is too long.
pub fn blank(game: Game, author: &str) -> Level {
    let rows = if game == Game::Bubble { 1 } else { 8 };
    let blank = Level::new(game, &["........"; 8][..rows]).expect("these rows are fixed");
    blank.clone().with_author(author).unwrap_or(blank)
}
