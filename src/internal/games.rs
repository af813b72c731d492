//! Games with their history and journal, for their benchmark.

use std::path::Path;

use crate::event::Event;
use crate::game::State;
use crate::history::Node;
use crate::level::Level;
use crate::play::{Change, Play, Seating, Setup};
use crate::store::{Journal, Shelf, Store};

/// A game in progress.
pub struct StoredGame(Journal<Play>);

fn store(home: &Path) -> Store {
    Store::new(home, |trouble| panic!("{trouble}"))
}

impl StoredGame {
    /// Plays at random until the tree has `moves` moves, going back whenever a line ends.
    /// Gives the journal's name, and every position.
    pub fn record(home: &Path, level: Level, moves: usize) -> (String, Vec<Bookmark>) {
        let (store, mut random) = (store(home), fastrand::Rng::with_seed(1));
        let mut game =
            store.new_game(Setup { level, seating: Seating::Solo }).expect("one may play");
        let mut positions = vec![Bookmark(Node::ROOT)];
        while positions.len() <= moves {
            let newest = game.history().newest();
            let change = match random.choice(game.state().legal_moves()) {
                Some(event) => Change::Move { event, ms: Some(random.u32(..5_000)) },
                None => Change::GoTo(positions[random.usize(..positions.len())].0),
            };
            game.apply(change).expect("the move is legal");
            positions.extend(Some(Bookmark(game.history().newest())).filter(|new| new.0 != newest));
        }
        let name = game.file().expect("a move was made").name.to_string();
        drop(game);
        store.flush();
        (name, positions)
    }

    /// Takes up a journal, as Continue does.
    pub fn resume(home: &Path, journal: &str) -> Self {
        Self(
            Journal::resume(&store(home), &Shelf::Games.file(journal))
                .expect("the journal is whole"),
        )
    }

    /// Moves the cursor, as a click in the move list does.
    pub fn jump(&mut self, to: Bookmark) {
        self.0.apply(Change::GoTo(to.0)).expect("the position is of this game");
    }
}

/// A place in a game's tree.
#[derive(Clone, Copy)]
pub struct Bookmark(Node);

/// What `repop render` writes for a line.
pub fn gif(start: &State, events: &[Event]) -> Vec<u8> {
    crate::picture::gif("Benchmark", &[], start, events)
}
