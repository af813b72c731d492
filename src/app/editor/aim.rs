//! The first shot of the level, tried without leaving the editor.

use repop_core::event::Event;
use repop_core::game::{State, flight};
use repop_core::level::Level;
use repop_core::plane::Point;
use repop_picture::{Arena, Guide, Motion, Palette, Scene, scroll_of};

use crate::app::words;

/// How far an arrow turns the aim. With Shift, it turns by 1.
const TURN: i32 = 20;

pub(super) struct Aim {
    pub state: State,
    aim: i32,
}

impl Aim {
    /// `None` if there is nothing to shoot.
    pub fn at_start(level: &Level) -> Option<Self> {
        let state = State::new(level);
        state.hand().map(|_| Self { state, aim: 0 })
    }

    pub fn point_at(&mut self, point: Point) {
        let point = scroll_of(&self.state).map_or(point, |view| view.in_field(point));
        self.aim = match Arena::of(&self.state) {
            Arena::Bubbles(field) => field.aim_at(point),
            Arena::Tiles(_) => 0,
        };
    }

    pub fn turn(&mut self, side: isize, finely: bool) {
        let aim = self.aim + side as i32 * if finely { 1 } else { TURN };
        self.aim = aim.clamp(*flight::AIMS.start(), *flight::AIMS.end());
    }

    /// Loads the other bubble, if the level allows that.
    pub fn swap(&mut self) {
        if let Ok(swapped) = self.state.after(&[Event::Swap]) {
            self.state = swapped;
        }
    }

    fn shot(&self) -> Option<Motion> {
        Motion::new(&self.state, Event::Shoot(self.aim)).ok()
    }

    pub fn scene(&self, palette: &Palette) -> Scene {
        let mut scene = Scene::of(&self.state, palette);
        if let Some(shot) = self.shot() {
            shot.preview(&mut scene, palette.text, palette.text, Guide::Full);
        }
        scene
    }

    pub fn describe(&self) -> Option<String> {
        let effects = self.shot()?.effects;
        let swap = if self.state.apply(Event::Swap).is_ok() { ". Click to swap" } else { "" };
        Some(format!("{} at {}{swap}", words::gain(effects.points()), effects.landing()?))
    }
}
