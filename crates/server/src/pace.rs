//! A limit on how often something is done.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::failure::Failure;

const MINUTE: Duration = Duration::from_secs(60);

/// The times within the last minute at which something was done.
#[derive(Default)]
pub(super) struct Pace(VecDeque<Instant>);

impl Pace {
    /// Counts one more at `now`, unless there have been `most` in the minute before.
    pub fn count(&mut self, most: usize, now: Instant) -> Result<(), Failure> {
        self.0.drain(..self.0.partition_point(|&time| now - time >= MINUTE));
        if self.0.len() >= most {
            return Err(Failure::TooOften(MINUTE - (now - self.0[0])));
        }
        self.0.push_back(now);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_minute_slides_and_a_refusal_does_not_count() {
        let (start, mut pace) = (Instant::now(), Pace::default());
        let wait = |second| match pace.count(2, start + Duration::from_secs(second)) {
            Err(Failure::TooOften(wait)) => wait.as_secs(),
            _ => 0,
        };
        assert_eq!([0, 30, 45, 59, 60, 61, 90].map(wait), [0, 0, 15, 1, 0, 29, 0]);
    }
}
