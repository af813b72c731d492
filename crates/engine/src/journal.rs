//! The player's game of a level, stored as one line of JSON for each change to it.

use repop_core::level::Level;
use repop_core::play::{Play, PlayChange, Refusal, Seating, Setup};

use crate::{host, older};

/// A form feed, which no line of JSON holds.
const BETWEEN_GAMES: &str = "\u{c}";

/// A stored game, as this tab last saw it.
pub struct Journal {
    level: Level,
    /// What storage held.
    stored: String,
    /// The changes that give the game. They differ from `stored` only if that is damaged or empty.
    changes: String,
}

/// A game of `level` with no move yet.
pub fn fresh(level: &Level, seating: Seating) -> Play {
    Play::new(Setup { level: level.clone(), seating }).expect("the players were checked")
}

fn key(kind: &str, level: &Level) -> String {
    format!("{kind} {}", level.id())
}

fn line(change: &PlayChange) -> String {
    serde_json::to_string(change).expect("a change is plain data") + "\n"
}

impl Journal {
    /// Restores the game of `level`. It writes nothing.
    pub fn open(level: &Level) -> (Self, Play) {
        let stored = host::recall(&key("journal", level));
        let text = match stored.as_str() {
            "" => older::game(level).iter().map(line).collect(),
            stored => stored.to_owned(),
        };
        let mut play = fresh(level, Seating::Solo);
        let holds = |line: &&str| {
            line.trim().is_empty()
                || serde_json::from_str(line).is_ok_and(|change| play.apply(&change).is_ok())
        };
        let changes = text.split_inclusive('\n').take_while(holds).collect();
        (Self { level: level.clone(), stored, changes }, play)
    }

    /// Whether another tab has changed the game.
    pub fn is_stale(&self) -> bool {
        host::recall(&key("journal", &self.level)) != self.stored
    }

    /// Applies `change` to `play`, and stores it.
    pub fn apply(&mut self, play: &mut Play, change: &PlayChange) -> Result<(), Refusal> {
        play.apply(change)?;
        self.keep_damaged();
        self.changes += &line(change);
        self.stored.clone_from(&self.changes);
        host::keep(&key("journal", &self.level), &self.stored);
        Ok(())
    }

    /// The part that could not be read may be a newer page's, so it is kept before it is replaced.
    fn keep_damaged(&self) {
        if !self.changes.starts_with(&self.stored) {
            host::keep(&key("damaged", &self.level), &self.stored);
        }
    }

    /// Whether nothing has been done in this game.
    pub fn is_empty(&self) -> bool {
        self.changes.trim().is_empty()
    }

    /// Whether a game was set aside for this one.
    pub fn has_earlier(&self) -> bool {
        !host::recall(&key("earlier", &self.level)).is_empty()
    }

    /// Sets this game aside, and stores in its place a new one, or else the last that was set aside.
    /// Doing that again goes round all of them.
    pub fn set_aside(&self, for_new: bool) {
        self.keep_damaged();
        let [journal, earlier] = ["journal", "earlier"].map(|kind| key(kind, &self.level));
        let stored = host::recall(&earlier);
        let mut games = Vec::from_iter(stored.split_terminator(BETWEEN_GAMES));
        let next = if for_new { None } else { games.pop() };
        if !self.is_empty() {
            games.insert(if for_new { games.len() } else { 0 }, &self.changes);
        }
        // Emptying the journal first makes room in a storage that is nearly full.
        host::keep(&journal, "");
        host::keep(&earlier, &games.join(BETWEEN_GAMES));
        // With no line at all, the journal would be filled from an older page's game again.
        host::keep(&journal, next.unwrap_or("\n"));
    }

    /// Frees the room of a game that nothing leads to any more.
    pub fn remove(level: &Level) {
        for kind in ["journal", "earlier", "stars", "finished"] {
            host::keep(&key(kind, level), "");
        }
    }
}
