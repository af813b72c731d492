//! A shot's path and pace, from the same code that fired it.

use repop_core::board::Cell;
use repop_core::event::Event;
use repop_core::game::State;
use repop_core::game::flight::Flight;

use super::{Arena, Field, Point};

/// How far under the top of the view a shot that is followed comes to rest.
const HEADROOM: f32 = 4.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Shot {
    /// The field at the moment of firing.
    pub field: Field,
    pub aim: i32,
    pub landing: Cell,
    flight: Flight,
    steps: i64,
}

impl Shot {
    pub fn of(before: &State, event: Event) -> Option<Self> {
        let (Arena::Bubbles(field), Event::Shoot(aim)) = (Arena::of(before), event) else {
            return None;
        };
        let board = before.board();
        let flight = Flight::new(board, before.launch_depth()?, aim)?;
        let end = flight.land(board);
        Some(Self { field, aim, landing: board.cell(end.vertex), flight, steps: end.steps })
    }

    /// Where the bubble is, this `share` of the way.
    pub fn at(self, share: f32) -> Point {
        self.field.place(self.flight.at((self.steps as f32 * share) as i64))
    }

    /// Where the bubble is at each step.
    pub fn path(self) -> impl Iterator<Item = Point> {
        (0..self.steps).map(move |step| self.field.place(self.flight.at(step)))
    }

    /// How far the view has to rise to show the landing cell.
    pub fn rise(self) -> f32 {
        let (top, landing) = (self.field.top(), self.field.plane().centre(self.landing).y);
        if landing < top + 1.0 { (top - landing + HEADROOM).min(top).max(0.0) } else { 0.0 }
    }

    /// The shot's time in the air, which is longer when the view has to follow it.
    pub fn seconds(self) -> f32 {
        let flying = (0.09 + 0.0006 * self.steps as f32).min(0.36);
        flying + (0.04 * self.rise()).min(0.5)
    }

    /// The seconds at which the bubble meets a wall.
    pub fn bounces(self) -> impl Iterator<Item = f32> {
        let heading = move |step| (self.flight.at(step).x - self.flight.at(step - 1).x).signum();
        // A step that straddles the wall can go nowhere, and must not count as two turns.
        let turns = (1..self.steps)
            .filter(move |&step| heading(step) != 0 && heading(step) != heading(step + 1));
        turns.map(move |step| self.seconds() * step as f32 / self.steps as f32)
    }
}
