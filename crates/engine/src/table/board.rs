//! The board: what is drawn and heard, and what the pointer is on.

use std::time::Duration;

use repop_core::plane::Point;
use repop_picture::aiming::{Choice, Gesture};
use repop_picture::sound::{self, Cue, Mixer};
use repop_picture::{Advice, Arena, Guide, Palette, Scene, plane_of, scroll_of};
use serde::Deserialize;

use super::acting::UNDO_HASTE;
use super::{Step, Table};

/// Of 100. A phone has its own control.
const VOLUME: u8 = 80;

/// Where the pointer is, in cells of the view.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Pointer {
    Away,
    Mouse {
        x: f32,
        y: f32,
        pressed: bool,
    },
    /// A tap within `reach` of the next bubble is on it. A finger that has slid has no reach.
    Finger {
        x: f32,
        y: f32,
        reach: f32,
    },
}

impl Table {
    /// Moves the pointer, and gives the first cell of the group that it is on.
    pub fn point(&mut self, pointer: Pointer) -> Option<[usize; 2]> {
        let choice = match pointer {
            Pointer::Away => Choice::Nothing,
            Pointer::Mouse { x, y, pressed } => self.choice_at(Point::new(x, y), pressed, None),
            Pointer::Finger { x, y, reach } => self.choice_at(Point::new(x, y), true, Some(reach)),
        };
        if self.is_own() {
            self.aiming.update(Gesture::Point(choice), self.play.state());
        }
        let (first, _) = self.aiming.preview()?.effects.popped().first()?;
        Some([first.row, first.col])
    }

    /// A press on the rail of a tall field looks there.
    fn choice_at(&mut self, point: Point, pressed: bool, reach: Option<f32>) -> Choice {
        let view = scroll_of(self.play.state()).map(|scroll| scroll.raised(self.height));
        if let Some(by) = view.and_then(|view| view.rail_at(point)) {
            self.look_up(if pressed { by } else { 0.0 });
            return Choice::Nothing;
        }
        let (state, point) = (self.play.state(), view.map_or(point, |view| view.in_field(point)));
        match (Arena::of(state), reach) {
            // Beside and under the launcher a finger aims at nothing, so that it can back out.
            (Arena::Bubbles(field), Some(reach)) if point.y > field.launcher().y - 0.4 => {
                if point.distance(field.next()) < reach { Choice::Next } else { Choice::Nothing }
            }
            _ => Choice::at(point, state),
        }
    }

    /// Raises the view of a tall field, as far as there is room.
    pub fn look_up(&mut self, by: f32) -> f32 {
        let room = scroll_of(self.play.state()).map_or(0.0, |scroll| scroll.room_above());
        self.height = (self.height + by).clamp(0.0, room);
        self.height
    }

    /// Whether the move that the pointer is on needs pieces that the last move has set going.
    pub(super) fn is_unsettled(&self) -> bool {
        let (Some(last), Some(next)) = (&self.step, self.aiming.preview()) else { return false };
        let effects = &last.motion.effects;
        let is_taken =
            |(from, to)| next.effects.is_in_group(if last.backwards { from } else { to });
        effects.landing().is_some() || effects.moved().any(is_taken)
    }

    /// The board this many `seconds` into the last step, or at rest.
    pub fn scene(&self, seconds: Option<f32>, palette: &Palette) -> Scene {
        let elapsed = seconds.and_then(|seconds| Duration::try_from_secs_f32(seconds).ok());
        let (mut scene, is_at_rest) = match (&self.step, elapsed) {
            (Some(Step { motion, backwards: false }), Some(elapsed)) => {
                (motion.at(elapsed, palette), elapsed >= motion.settles_at())
            }
            (Some(Step { motion, backwards: true }), Some(elapsed)) => {
                let left = motion.settles_at().saturating_sub(elapsed.mul_f32(UNDO_HASTE));
                (motion.pieces_at(left, palette), false)
            }
            _ => (Scene::of(self.play.state(), palette), true),
        };
        if is_at_rest {
            self.mark(&mut scene, palette);
        }
        scene.look_up(self.height);
        scene
    }

    fn mark(&self, scene: &mut Scene, palette: &Palette) {
        let state = self.play.state();
        if let Some(note) = self.play.note(self.cursor()) {
            scene.outline(plane_of(state), note.marks(), palette.warning);
        }
        let hint = self.help.hint.as_ref();
        if let Some(lines) = self.coach.contrast(&self.play).filter(|_| hint.is_none()) {
            Advice::contrast(scene, state, &lines, palette);
        }
        // A hint is alone on the board until the player aims elsewhere.
        if hint.is_none_or(|hint| Some(hint.motion.event) != self.aiming.choice().event()) {
            self.aiming.mark(scene, state, palette, Guide::Full);
        }
        if let Some(hint) = hint {
            hint.show(scene, palette);
        }
    }

    /// The sound of the last step, with `rate` samples a second.
    pub fn sound(&self, rate: u32, animated: bool) -> Vec<f32> {
        let cues = match &self.step {
            Some(Step { motion, backwards: false }) => {
                sound::of_move(motion, animated.into(), None)
            }
            Some(_) => vec![(Duration::ZERO, Cue::Undo)],
            None => Vec::new(),
        };
        Mixer::render(&cues, VOLUME, rate)
    }
}
