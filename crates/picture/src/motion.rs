//! One move, and the times at which its parts are shown.

use std::time::Duration;

use repop_core::board::{Cell, Piece};
use repop_core::event::Event;
use repop_core::game::{Effects, IllegalMove, State};

use super::shot::Shot;
use super::{Arena, Palette, Scene, bubbles, bursts, tiles};

/// The seconds that a launcher takes to turn back upright, once the pieces are at rest.
pub(super) const RETURNING: f32 = 0.12;

const MOST_ANIMATED: usize = 500;

/// One move, with all that is needed to show it before or as it happens.
#[derive(Clone, Debug)]
pub struct Motion {
    /// The state before the move.
    pub before: State,
    /// The move.
    pub event: Event,
    /// The state after the move.
    pub after: State,
    /// What the move did.
    pub effects: Effects,
    pub(super) shot: Option<Shot>,
}

impl Motion {
    /// Plays `event` on `before`. Fails if the move is illegal.
    pub fn new(before: &State, event: Event) -> Result<Self, IllegalMove> {
        let (after, effects) = before.apply(event)?;
        let shot = Shot::of(before, event);
        Ok(Self { before: before.clone(), event, after, effects, shot })
    }

    /// The cell that was popped, or that the shot lands in.
    pub fn origin(&self) -> Cell {
        match self.event {
            Event::Pop(cell) => cell,
            Event::Shoot(_) | Event::Swap => self.effects.landing().unwrap_or_default(),
            _ => unreachable!(),
        }
    }

    /// Whether the view has to leave the launcher to show the move.
    pub(super) fn leaves_view(&self) -> bool {
        self.shot.is_some_and(|shot| shot.rise() > 0.0)
    }

    /// Whether so many pieces go or move that the frames would be too slow.
    pub fn is_too_large_to_animate(&self) -> bool {
        self.size() > MOST_ANIMATED
    }

    /// How many pieces go or move.
    pub(crate) fn size(&self) -> usize {
        let effects = &self.effects;
        let carried = self.shot.map_or(0, |shot| bubbles::carried(self, shot));
        let going = effects.popped().len() + effects.dropped().len();
        going + effects.moved().len() + effects.added().len() + carried
    }

    /// Where the move puts a bomb that it has earned.
    pub(crate) fn earned_bomb(&self) -> Option<Cell> {
        let is_bomb = |&&(_, to): &&(Cell, Cell)| self.after.board().piece(to) == Some(Piece::Bomb);
        self.effects.added().iter().find(is_bomb).map(|&(from, _)| from)
    }

    /// The move's own points, unless it is the moves that matter to the player.
    pub(crate) fn shown_points(&self) -> Option<i64> {
        let counts_moves = self.after.rules().counts_moves() && self.after.scores().len() == 1;
        (!counts_moves).then(|| self.effects.move_points())
    }

    /// When a shot lands. A pop has no flight.
    pub fn lands_at(&self) -> Duration {
        Duration::from_secs_f32(self.shot.map_or(0.0, Shot::seconds))
    }

    /// When a shot meets a wall, each time.
    pub(crate) fn bounces(&self) -> Vec<Duration> {
        self.shot.into_iter().flat_map(Shot::bounces).map(Duration::from_secs_f32).collect()
    }

    /// When every piece is in its new place.
    pub fn settles_at(&self) -> Duration {
        let settling = match (Arena::of(&self.before), self.shot) {
            (Arena::Tiles(_), _) => tiles::settling(self),
            (Arena::Bubbles(_), Some(shot)) => bubbles::settling(self, shot),
            (Arena::Bubbles(_), None) => bubbles::SWAPPING,
        };
        self.lands_at() + Duration::from_secs_f32(settling)
    }

    /// When the last spark has faded too.
    pub fn duration(&self) -> Duration {
        let fades = self.lands_at() + Duration::from_secs_f32(bursts::length(self));
        fades.max(self.settles_at() + Duration::from_secs_f32(RETURNING))
    }

    /// The move in progress.
    pub fn at(&self, elapsed: Duration, palette: &Palette) -> Scene {
        let mut scene = self.pieces_at(elapsed, palette);
        if let Some(since) = elapsed.checked_sub(self.lands_at()) {
            bursts::flourish(&mut scene, self, since.as_secs_f32(), palette);
        }
        scene
    }

    /// As [`at`](Self::at), but without sparks and points, which make no sense played backwards.
    pub fn pieces_at(&self, elapsed: Duration, palette: &Palette) -> Scene {
        match Arena::of(&self.before) {
            Arena::Tiles(plane) => tiles::moving(plane, self, elapsed.as_secs_f32()),
            Arena::Bubbles(field) => bubbles::moving(field, self, elapsed.as_secs_f32(), palette),
        }
    }
}
