//! Another game of the level, whose score is shown beside that of a replay.

use repop_core::ReadError;
use repop_core::game::State;
use repop_core::level::Level;
use repop_core::share::Played;
use repop_core::text::grouped;
use repop_core::words;

pub struct Beside {
    player: String,
    /// At the start, and after each move.
    scores: Vec<i64>,
}

impl Beside {
    pub fn of(played: &Played) -> Result<Self, ReadError> {
        let mut state = State::new(played.level());
        let mut scores = vec![state.score()];
        for (index, &(event, _)) in played.moves().iter().enumerate() {
            state.advance(event).map_err(|why| Played::illegal(index, why))?;
            scores.push(state.score());
        }
        Ok(Self { player: words::players(played.players()), scores })
    }

    /// As in "Ada: 340 of 1,204", after this many `moves`.
    pub fn standing(&self, level: &Level, moves: usize) -> String {
        let last = self.scores.len() - 1;
        let end = words::standing(level, &self.scores[last..], last);
        match self.scores.get(moves).filter(|_| moves < last && !level.counts_moves()) {
            Some(&score) => format!("{}: {} of {end}", self.player, grouped(score)),
            None => format!("{}: {end}", self.player),
        }
    }
}
