//! The ratings of a pack's levels, worked out one after another.

use std::collections::HashMap;

use iced::Task;
use repop_core::Digest;
use repop_core::level::Level;
use repop_data::design::Rating;
use repop_data::library::Entry;

use crate::app::work::{Job, Ticket};

#[derive(Clone, Debug)]
pub(in crate::app) struct Rated {
    pub level: Level,
    pub rating: Rating,
}

/// What a rating depends on: a level's id, its stars, and the length of its solution.
type Subject = (Digest, Option<[i64; 3]>, Option<usize>);

fn subject(level: &Level) -> Subject {
    (level.id(), level.stars(), level.solution().map(<[_]>::len))
}

#[derive(Default)]
pub(super) struct Ratings {
    known: HashMap<Subject, Rating>,
    job: Job,
}

impl Ratings {
    pub fn of(&self, level: &Level) -> Option<&Rating> {
        self.known.get(&subject(level))
    }

    pub fn difficulty(&self, level: &Level) -> Option<f32> {
        self.of(level)?.difficulty
    }

    /// Starts to rate the first of `levels` that has no rating, unless one is being rated.
    pub fn work_on(&mut self, levels: &[Level]) -> Task<(Ticket, Rated)> {
        match levels.iter().find(|level| self.of(level).is_none()).cloned() {
            Some(level) if !self.job.is_running() => self.job.start(move |stop, send| {
                if let Some(rating) = Rating::of(&level, stop) {
                    send(Rated { level, rating });
                }
            }),
            _ => Task::none(),
        }
    }

    pub fn learn(&mut self, ticket: Ticket, Rated { level, rating }: Rated) {
        if self.job.finishes(ticket) {
            self.known.insert(subject(&level), rating);
        }
    }

    /// What to sort `entries` by: the easiest come first, and levels with no difficulty last.
    pub fn order(&self, entries: &[Entry]) -> Vec<f32> {
        let difficulty = |entry: &Entry| self.difficulty(&entry.slot()?.level);
        entries.iter().map(|entry| difficulty(entry).unwrap_or(f32::INFINITY)).collect()
    }
}
