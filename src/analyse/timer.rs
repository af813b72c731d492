//! The time that one stage of an analysis has.

use std::time::{Duration, Instant};

use crate::solve::Stop;

#[derive(Clone, Copy)]
pub(super) struct Timer<'a> {
    started: Instant,
    allowed: Duration,
    stop: &'a Stop,
}

impl<'a> Timer<'a> {
    pub fn new(allowed: Duration, stop: &'a Stop) -> Self {
        Self { started: Instant::now(), allowed, stop }
    }

    pub fn left(self) -> Duration {
        self.allowed.saturating_sub(self.started.elapsed())
    }

    pub fn is_up(self) -> bool {
        self.left().is_zero() || self.stop.is_stopped()
    }
}
