//! The solver's work, which an engine in a worker does so that the page stays alive.

use repop_core::ReadError;
use repop_core::event::Event;
use repop_core::game::State;
use repop_core::level::Level;
use repop_core::share::Played;
use repop_solve::analyse::{STARS_EFFORT, stars};
use repop_solve::review::{Outlook, review, usual_time};
use repop_solve::{Budget, HINT_TIME, Solver, Stop};
use serde::{Deserialize, Serialize};

use crate::host;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Task {
    /// The best line after `moves`, which is no worse than the `known` one.
    Hint {
        level: Level,
        moves: Vec<Event>,
        known: Vec<Event>,
    },
    Review {
        level: Level,
        moves: Vec<Event>,
    },
    /// What is within reach after `moves`.
    Outlook {
        level: Level,
        moves: Vec<Event>,
    },
    Stars(Level),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Answer {
    Hint(Vec<Event>),
    Review(Vec<Outlook>),
    Outlook(Outlook),
    Stars(Option<[i64; 3]>),
}

impl Task {
    pub fn run(self) -> Result<Answer, ReadError> {
        // The script cancels a task by ending its worker.
        let stop = Stop::default();
        Ok(match self {
            Self::Hint { level, moves, known } => {
                let state = after(&level, &moves)?;
                let best = Solver::new(Budget::Time(HINT_TIME)).beating(&known).run(&state);
                Answer::Hint(best.events().to_vec())
            }
            Self::Review { level, moves } => {
                let (start, time) = (State::new(&level), usual_time(moves.len()));
                let progress = |done, all| host::progress(100 * done / all);
                Answer::Review(review(&start, &moves, time, &stop, progress))
            }
            Self::Outlook { level, moves } => {
                Answer::Outlook(Outlook::of(&after(&level, &moves)?, &stop))
            }
            Self::Stars(level) => Answer::Stars(stars(&level, STARS_EFFORT, &stop)),
        })
    }
}

fn after(level: &Level, moves: &[Event]) -> Result<State, ReadError> {
    State::new(level).after(moves).map_err(|(index, why)| Played::illegal(index, why))
}
