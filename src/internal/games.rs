//! Games with their history and journal, for their benchmark.

use std::path::{Path, PathBuf};

use crate::event::Event;
use crate::game::State;
use crate::history::Node;
use crate::level::Level;
use crate::play::{Action, Play, Setup, Table};
use crate::store::{Journal, Store};

/// A game in progress.
pub struct Game(Journal<Play>);

fn store(home: &Path) -> Store {
    Store::new(home, |trouble| panic!("{trouble}"))
}

impl Game {
    /// Plays at random until the tree has `moves` moves, going back whenever a line ends.
    /// Gives the journal, and every position.
    pub fn record(home: &Path, level: Level, moves: usize) -> (PathBuf, Vec<Position>) {
        let (store, mut random) = (store(home), fastrand::Rng::with_seed(1));
        let mut game = store.new_game(Setup { level, table: Table::Solo }).expect("one may play");
        let mut positions = vec![Position(Node::ROOT)];
        while positions.len() <= moves {
            let newest = game.history().newest();
            let action = match random.choice(game.state().legal_moves()) {
                Some(event) => Action::Move { event, ms: Some(random.u32(..5_000)) },
                None => Action::GoTo(positions[random.usize(..positions.len())].0),
            };
            game.apply(action).expect("the move is legal");
            positions.extend(Some(Position(game.history().newest())).filter(|new| new.0 != newest));
        }
        let path = game.path().expect("a move was made").to_owned();
        drop(game);
        store.flush();
        (path, positions)
    }

    /// Takes up a journal, as Continue does.
    pub fn resume(home: &Path, journal: &Path) -> Self {
        Self(Journal::resume(&store(home), journal).expect("the journal is whole"))
    }

    /// Moves the cursor, as a click in the move list does.
    pub fn jump(&mut self, to: Position) {
        self.0.apply(Action::GoTo(to.0)).expect("the position is of this game");
    }
}

/// A place in a game's tree.
#[derive(Clone, Copy)]
pub struct Position(Node);

/// What `repop render` writes for a line.
pub fn gif(start: &State, events: &[Event]) -> Vec<u8> {
    crate::picture::gif("Benchmark", start, events)
}
