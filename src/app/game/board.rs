//! The board: the position or the move in progress, all that is marked on it, and how far up a
//! tall field the player is looking.

use std::time::{Duration, Instant};

use repop_picture::aiming::{Choice, Gesture, summary};
use repop_picture::{Advice, Guide, Motion, Scene, ease, extent_of, scroll_of};

use super::playback::Animation;
use super::{GameScreen, Message};
use crate::app::shared::Shared;
use crate::app::widget::{Pointer, Stage, Touch};

const GLIDE: Duration = Duration::from_millis(200);
/// How far a key looks up or down: about half of the view.
pub(super) const LOOK_STEP: f32 = 7.0;

/// How far above the launcher's view the player is looking, in cells.
#[derive(Default)]
pub(super) struct Lookout {
    pub height: f32,
    /// The height that the view is gliding from, and when the glide began.
    glide: Option<(f32, Instant)>,
}

impl Lookout {
    fn at(&self, now: Instant) -> f32 {
        self.glide.map_or(self.height, |(from, started)| {
            let t = now.saturating_duration_since(started).div_duration_f32(GLIDE).min(1.0);
            from + (self.height - from) * ease(t)
        })
    }

    fn still_at(&self) -> Option<Instant> {
        self.glide.map(|(_, started)| started + GLIDE)
    }
}

impl GameScreen {
    /// Looks to this `height`, or as near as the field allows.
    pub(super) fn look_up(&mut self, height: f32, shared: &Shared) {
        let room = scroll_of(self.play.state()).map_or(0.0, |scroll| scroll.room_above());
        let (height, now) = (height.clamp(0.0, room), Instant::now());
        if height != self.lookout.height {
            let glide = shared.settings.animation.then(|| (self.lookout.at(now), now));
            self.lookout = Lookout { height, glide };
        }
    }

    /// The move that led here, if the computer made it.
    pub(super) fn computers_reply(&self) -> Option<Motion> {
        let (history, seat) = (self.play.history(), self.play.seating().computer_seat()?);
        let step = history.step(history.cursor())?;
        let before = Some(history.state_at(step.parent)).filter(|before| before.turn() == seat)?;
        Motion::new(&before, step.event.event).ok()
    }

    /// The next move of an opened replay of the solver's, which is there to be copied.
    fn solvers_next_move(&self) -> Option<Motion> {
        let (history, opened) = (self.play.history(), self.play.opened_at(self.play.tip())?);
        let next =
            history.next().filter(|_| opened.replay.assists().is_some_and(|it| it.solver()))?;
        Motion::new(self.play.state(), history.step(next)?.event.event).ok()
    }

    pub(super) fn stage<'a>(&'a self, shared: &'a Shared) -> Stage<'a, Message> {
        Stage {
            look: &shared.look,
            extent: extent_of(self.play.state()),
            camera: self.camera,
            scene: Box::new(move |now| self.scene(now, shared)),
            still_at: self.animation.as_ref().map(Animation::ends).max(self.lookout.still_at()),
            touch: Touch::Aims,
            on_pointer: Box::new(|pointer| self.pointed(pointer)),
        }
    }

    fn pointed(&self, pointer: Pointer) -> Option<Message> {
        let height = self.lookout.height;
        let view = scroll_of(self.play.state()).map(|scroll| scroll.raised(height));
        let pointer = match (pointer, view) {
            (Pointer::Looked(camera), _) => return Some(Message::Look(camera)),
            (Pointer::Scrolled(by), Some(_)) => return Some(Message::LookUp(height + by)),
            (Pointer::Pressed { at, .. }, Some(view)) if let Some(by) = view.rail_at(at) => {
                return Some(Message::LookUp(height + by));
            }
            (Pointer::Pressed { at, secondary }, Some(view)) => {
                Pointer::Pressed { at: view.in_field(at), secondary }
            }
            (Pointer::Moved(at), Some(view)) if view.rail_at(at).is_some() => Pointer::Left,
            (Pointer::Moved(at), Some(view)) => Pointer::Moved(view.in_field(at)),
            _ => pointer,
        };
        match self.writing {
            Some(_) => self.marking(pointer),
            None => self.gesture(pointer).map(Message::Gesture),
        }
    }

    /// What the pointer means, or `None` if it changes nothing.
    fn gesture(&self, pointer: Pointer) -> Option<Gesture> {
        let state = self.play.state();
        match pointer {
            Pointer::Moved(at) => Some(Choice::at(at, state))
                .filter(|&choice| choice != self.aiming.choice())
                .map(Gesture::Point),
            Pointer::Left if !self.aiming.is_by_keys() => Some(Gesture::Point(Choice::Nothing)),
            Pointer::Pressed { at, secondary: false } => {
                Some(Gesture::Click(Choice::at(at, state)))
            }
            Pointer::Pressed { .. } if state.hand().is_some() => {
                Some(Gesture::Arrow { by: (-1, 0), fine: false })
            }
            _ => None,
        }
    }

    fn scene(&self, now: Instant, shared: &Shared) -> Scene {
        let palette = &shared.look.palette;
        let moving = self.animation.as_ref().and_then(|animation| animation.scene(now, palette));
        let mut scene = moving.unwrap_or_else(|| Scene::of(self.play.state(), palette));
        // The next move is shown as soon as the pieces rest, while the last one's sparks still fade.
        if self.animation.as_ref().is_none_or(|animation| animation.settles() <= now) {
            self.mark(&mut scene, shared);
        }
        scene.look_up(self.lookout.at(now));
        scene
    }

    fn mark(&self, scene: &mut Scene, shared: &Shared) {
        let palette = &shared.look.palette;
        self.draw_marks(scene, palette);
        let is_aiming =
            self.writing.is_none() && !self.playback.is_on() && !self.play.is_computers_turn();
        if let Some(reply) = &self.reply {
            reply.recall(scene, palette.text);
            // Two labels at once would cover each other.
            if !(is_aiming && self.aiming.preview().is_some()) && self.solver.hint.is_none() {
                reply.label(scene, format!("The computer: {}", summary(reply)));
            }
        }
        let contrast = self.coach.contrast(&self.play).filter(|_| self.solver.hint.is_none());
        if let Some(lines) = &contrast {
            Advice::contrast(scene, self.play.state(), lines, palette);
        }
        if is_aiming {
            self.aiming.mark(scene, self.play.state(), palette, shared.settings.guide);
        }
        if is_aiming
            && self.aiming.preview().is_none()
            && contrast.is_none()
            && let Some(next) = self.solvers_next_move()
        {
            next.preview(scene, palette.text, palette.good, Guide::Full);
        }
        if let Some(hint) = &self.solver.hint {
            hint.advice.show(scene, palette);
        }
    }
}
