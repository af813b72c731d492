//! Plays the line by itself, and times the animation of each move.

use std::time::{Duration, Instant};

use repop_core::history::Node;
use repop_core::play::PlayChange;
use repop_picture::{Motion, Palette, Scene};

use super::{GameScreen, Update};
use crate::app::shared::Shared;
use crate::app::work::{Job, Ticket};

pub(super) const SPEEDS: [(f32, &str); 6] =
    [(0.25, "¼×"), (0.5, "½×"), (1.0, "1×"), (2.0, "2×"), (4.0, "4×"), (8.0, "8×")];
const EVEN_PACE: Duration = Duration::from_millis(700);
/// A player may have left for the night in the middle of a game.
const LONGEST_PAUSE: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug)]
pub(in crate::app) enum Message {
    Toggle,
    Due(Ticket),
    /// An index into [`SPEEDS`].
    Speed(usize),
    AsRecorded(bool),
}

pub(super) struct Playback {
    pub speed: usize,
    pub as_recorded: bool,
    timer: Job,
}

impl Default for Playback {
    fn default() -> Self {
        Self { speed: 2, as_recorded: false, timer: Job::default() }
    }
}

pub(super) struct Animation {
    motion: Motion,
    backwards: bool,
    started: Instant,
    /// How many times as fast as usual.
    haste: f32,
}

impl Animation {
    /// The animation's length, as a multiple of the usual one.
    pub fn pace(&self) -> f32 {
        self.haste.recip()
    }

    /// When the pieces are at rest.
    pub fn settles(&self) -> Instant {
        self.started + self.motion.settles_at().div_f32(self.haste)
    }

    pub fn ends(&self) -> Instant {
        if self.backwards {
            self.settles()
        } else {
            self.started + self.motion.duration().div_f32(self.haste)
        }
    }

    /// How long the bubble is in the air. `None` unless the move is a shot, played forwards.
    pub fn flight(&self) -> Option<Duration> {
        let is_shot = self.motion.effects.landing().is_some() && !self.backwards;
        is_shot.then(|| self.motion.lands_at().div_f32(self.haste))
    }

    /// The frame at `now`. `None` once the animation is over.
    pub fn scene(&self, now: Instant, palette: &Palette) -> Option<Scene> {
        let elapsed = now.saturating_duration_since(self.started).mul_f32(self.haste);
        (now < self.ends()).then(|| match self.backwards {
            true => {
                self.motion.pieces_at(self.motion.settles_at().saturating_sub(elapsed), palette)
            }
            false => self.motion.at(elapsed, palette),
        })
    }
}

impl Playback {
    pub fn is_on(&self) -> bool {
        self.timer.is_running()
    }

    pub fn stop(&mut self) {
        self.timer.stop();
    }

    pub fn faster(&self, steps: isize) -> Message {
        Message::Speed(self.speed.saturating_add_signed(steps).min(SPEEDS.len() - 1))
    }

    pub fn animate(&self, motion: Motion, backwards: bool) -> Option<Animation> {
        let haste = if backwards {
            1.6
        } else if self.is_on() {
            SPEEDS[self.speed].0.max(0.5)
        } else {
            1.0
        };
        let started = Instant::now();
        (!motion.is_too_large_to_animate()).then_some(Animation {
            motion,
            backwards,
            started,
            haste,
        })
    }
}

impl GameScreen {
    pub(super) fn run_playback(&mut self, message: Message, shared: &Shared) -> Update {
        let next = self.play.history().next();
        let stepped = match message {
            Message::Toggle if self.playback.is_on() => return self.travel(None, shared),
            Message::Toggle if next.is_none() => self.go(Node::ROOT, shared),
            Message::Toggle => Update::none(),
            Message::Due(ticket) if self.playback.timer.wants(ticket) => {
                next.map_or_else(Update::none, |next| self.shift(PlayChange::GoTo(next), shared))
            }
            Message::Due(_) => return Update::none(),
            Message::Speed(speed) => return self.repace(|playback| playback.speed = speed),
            Message::AsRecorded(on) => return self.repace(|playback| playback.as_recorded = on),
        };
        Update::all([stepped, self.schedule()])
    }

    fn repace(&mut self, change: impl FnOnce(&mut Playback)) -> Update {
        change(&mut self.playback);
        if self.playback.is_on() { self.schedule() } else { Update::none() }
    }

    /// Sets the timer for the next move, or stops at the end of the line.
    fn schedule(&mut self) -> Update {
        let (history, playback) = (self.play.history(), &mut self.playback);
        playback.stop();
        let Some(step) = history.next().and_then(|next| history.step(next)) else {
            return Update::none();
        };
        let recorded = step.event.ms.filter(|_| playback.as_recorded);
        let recorded = recorded.map(|ms| Duration::from_millis(ms.into()));
        // At an even pace a long shot is seen to its end.
        let busy = self.animation.as_ref().map(|animation| animation.motion.settles_at());
        let even = EVEN_PACE.max(busy.unwrap_or_default());
        let pause = recorded.unwrap_or(even).min(LONGEST_PAUSE).div_f32(SPEEDS[playback.speed].0);
        let due = playback.timer.after(pause);
        due.map(|ticket| super::Message::Playback(Message::Due(ticket))).into()
    }
}
