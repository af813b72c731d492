//! What a level or a pack carries beside its boards and rules. None of it is part of an id.

use std::sync::Arc;

use super::{Level, MAX_EVENTS, MAX_NAME, MAX_NOTE, Pack};
use crate::ReadError;
use crate::event::Event;
use crate::json::SAFE_INTEGER;
use crate::text::grouped;

/// The title, author and note of a level or a pack. Each may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct About {
    /// At most 200 characters.
    pub title: String,
    /// At most 200 characters.
    pub author: String,
    /// At most 2,000 characters.
    pub note: String,
}

impl About {
    /// An `About` with only a title.
    pub fn titled(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    pub(super) fn check(&self) -> Result<(), ReadError> {
        check_length("title", &self.title, MAX_NAME)?;
        check_length("author", &self.author, MAX_NAME)?;
        check_length("note", &self.note, MAX_NOTE)
    }
}

pub(crate) fn check_length(key: &str, text: &str, limit: usize) -> Result<(), ReadError> {
    if text.chars().nth(limit).is_none() {
        return Ok(());
    }
    Err(ReadError::new(format!("{key}: over the limit of {} characters", grouped(limit as i64))))
}

/// The public setters of an [`About`], for a type that has `about` and `with_about`.
macro_rules! about_setters {
    () => {
        /// Replaces the title.
        ///
        /// # Errors
        /// If the title is over 200 characters.
        pub fn with_title(self, title: impl Into<String>) -> Result<Self, ReadError> {
            let about = About { title: title.into(), ..self.about().clone() };
            self.with_about(about)
        }

        /// Replaces the author.
        ///
        /// # Errors
        /// If the author is over 200 characters.
        pub fn with_author(self, author: impl Into<String>) -> Result<Self, ReadError> {
            let about = About { author: author.into(), ..self.about().clone() };
            self.with_about(about)
        }

        /// Replaces the note.
        ///
        /// # Errors
        /// If the note is over 2,000 characters.
        pub fn with_note(self, note: impl Into<String>) -> Result<Self, ReadError> {
            let about = About { note: note.into(), ..self.about().clone() };
            self.with_about(about)
        }
    };
}

impl Level {
    about_setters!();

    #[doc(hidden)]
    pub fn with_about(mut self, about: About) -> Result<Self, ReadError> {
        about.check()?;
        Arc::make_mut(&mut self.0).about = about;
        Ok(self)
    }

    /// The same level with these scores for one, two and three stars, or with none.
    ///
    /// # Errors
    /// If a score is below the one before, or is beyond ±(2^53 − 1).
    pub fn with_stars(mut self, stars: Option<[i64; 3]>) -> Result<Self, ReadError> {
        if stars.iter().flatten().any(|score| !(-SAFE_INTEGER..=SAFE_INTEGER).contains(score)) {
            return Err(ReadError::new("stars: a score is too large for a file to hold"));
        }
        if stars.is_some_and(|stars| !stars.is_sorted()) {
            return Err(ReadError::new("stars: no score may be below the one before"));
        }
        Arc::make_mut(&mut self.0).stars = stars;
        Ok(self)
    }

    /// The same level with `moves` as its [`solution`](Self::solution). They are not played.
    ///
    /// # Errors
    /// If there are over 50,000 moves, or a number in a move has more than nine digits.
    pub fn solved_by(self, moves: impl IntoIterator<Item = Event>) -> Result<Self, ReadError> {
        let written = moves.into_iter().take(MAX_EVENTS + 1).map(|event| event.to_string().parse());
        let moves: Result<Vec<Event>, _> = written.collect();
        match moves {
            Ok(moves) if moves.len() <= MAX_EVENTS => Ok(self.with_solution(Some(moves))),
            Ok(_) => Err(ReadError::new("solution: over the limit of 50,000 moves")),
            Err(cause) => Err(ReadError::new(cause).within("solution")),
        }
    }

    #[doc(hidden)]
    pub fn with_solution(mut self, solution: Option<Vec<Event>>) -> Self {
        Arc::make_mut(&mut self.0).solution = solution;
        self
    }
}

impl Pack {
    about_setters!();
}
