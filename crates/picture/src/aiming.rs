//! The move that the pointer or the keys are on, shown before it is made.

use repop_core::board::Cell;
use repop_core::event::Event;
use repop_core::game::{State, flight};
use repop_core::level::Game;
use repop_core::plane::Point;
use repop_core::text::{counted, gain};

use super::{Arena, Art, Guide, Motion, Palette, Rgb, Scene, Sprite, plane_of, scroll_of};

/// What the player did with the pointer or the keys.
#[derive(Clone, Copy, Debug)]
pub enum Gesture {
    /// The pointer has come to this.
    Point(Choice),
    /// The pointer was pressed on this.
    Click(Choice),
    /// An arrow key.
    Arrow {
        /// Rows down and columns right.
        by: (isize, isize),
        /// Whether an aim turns by one unit, and not to the next landing cell.
        fine: bool,
    },
    /// The key that makes the move.
    Act,
}

impl Gesture {
    /// Whether the gesture is meant to make a move.
    pub fn acts(self) -> bool {
        matches!(self, Self::Click(_) | Self::Act)
    }
}

/// What the pointer or the keys are on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Choice {
    /// No part of the game.
    #[default]
    Nothing,
    /// A cell of SameGame.
    Cell(Cell),
    /// The direction of a shot.
    Aim(i32),
    /// The next bubble, for a swap.
    Next,
}

impl Choice {
    /// What is under a `point` of the scene of `state`.
    pub fn at(point: Point, state: &State) -> Self {
        match Arena::of(state) {
            Arena::Bubbles(field) if field.is_on_next(point) => Self::Next,
            Arena::Bubbles(field) => Self::Aim(field.aim_at(point)),
            Arena::Tiles(plane) => plane.cell_at(point).map_or(Self::Nothing, Self::Cell),
        }
    }

    /// The move that this stands for, which may be illegal.
    pub fn event(self) -> Option<Event> {
        match self {
            Self::Nothing => None,
            Self::Cell(cell) => Some(Event::Pop(cell)),
            Self::Aim(aim) => Some(Event::Shoot(aim)),
            Self::Next => Some(Event::Swap),
        }
    }
}

/// The player's choice, and a preview of its move.
#[derive(Default)]
pub struct Aiming {
    choice: Choice,
    by_keys: bool,
    /// An arrow was pressed since the last hint.
    steered: bool,
    /// What acting now would do.
    preview: Option<Motion>,
}

impl Aiming {
    /// What the pointer or the keys are on.
    pub fn choice(&self) -> Choice {
        self.choice
    }

    /// Whether the keys made the choice, and not the pointer.
    pub fn is_by_keys(&self) -> bool {
        self.by_keys
    }

    /// Whether `input` makes the move of a hint on show, wherever the pointer is.
    pub fn takes_hint(&self, input: Gesture) -> bool {
        matches!(input, Gesture::Act) && !self.steered
    }

    /// Gives the move to make, if `input` makes a legal one.
    pub fn update(&mut self, input: Gesture, state: &State) -> Option<Event> {
        let swaps = state.hand().is_some() && matches!(input, Gesture::Arrow { by: (-1, _), .. });
        self.steered |= matches!(input, Gesture::Arrow { .. }) && !swaps;
        let acts = match (input, state.rules().game()) {
            (Gesture::Point(choice) | Gesture::Click(choice), _) => {
                (self.choice, self.by_keys) = (choice, false);
                matches!(input, Gesture::Click(_))
            }
            _ if swaps => return state.apply(Event::Swap).ok().map(|_| Event::Swap),
            (Gesture::Arrow { by: (_, side), fine }, Game::Bubble) => {
                self.take(Choice::Aim(turned(self.aim(), side as i32, fine, state)));
                false
            }
            (Gesture::Act, Game::Bubble) => {
                self.take(Choice::Aim(self.aim()));
                true
            }
            (Gesture::Arrow { by, .. }, _) => {
                self.take(Choice::Cell(self.stepped(by, state)));
                false
            }
            (Gesture::Act, _) => {
                let placed = matches!(self.choice, Choice::Cell(_));
                self.take(Choice::Cell(self.stepped((0, 0), state)));
                placed
            }
        };
        self.refresh(state);
        self.preview.as_ref().filter(|_| acts).map(|motion| motion.event)
    }

    fn take(&mut self, choice: Choice) {
        (self.choice, self.by_keys) = (choice, true);
    }

    /// Puts the keyboard's cursor on `event`, so that Space makes that move.
    pub fn point_at(&mut self, event: Event, state: &State) {
        self.steered = false;
        match event {
            Event::Pop(cell) => self.take(Choice::Cell(cell)),
            Event::Shoot(aim) => self.take(Choice::Aim(aim)),
            Event::Swap => self.take(Choice::Nothing),
            _ => unreachable!(),
        }
        self.refresh(state);
    }

    /// Where in the view the cursor is, or the shot would land.
    pub fn focus(&self, state: &State) -> Option<Point> {
        let cell = match self.choice {
            Choice::Cell(cell) => cell,
            _ => self.preview.as_ref()?.effects.landing()?,
        };
        let centre = plane_of(state).centre(cell);
        Some(scroll_of(state).map_or(centre, |scroll| scroll.in_view(centre)))
    }

    fn aim(&self) -> i32 {
        if let Choice::Aim(aim) = self.choice { aim } else { 0 }
    }

    /// The cursor starts at the bottom left, where there are tiles for longest.
    fn stepped(&self, (down, right): (isize, isize), state: &State) -> Cell {
        let (last_row, last_col) = (state.board().height() - 1, state.board().width() - 1);
        let Choice::Cell(Cell { row, col }) = self.choice else { return Cell::new(last_row, 0) };
        let row = row.saturating_add_signed(down).min(last_row);
        Cell::new(row, col.saturating_add_signed(right).min(last_col))
    }

    /// Works out the preview again, as is needed once `state` has changed.
    pub fn refresh(&mut self, state: &State) {
        let event = self.choice.event();
        // Within one group only the cell changes, and a group can have 10,000 tiles.
        if let (Some(motion), Some(Event::Pop(cell))) = (&mut self.preview, event)
            && motion.before == *state
            && motion.effects.is_in_group(cell)
        {
            motion.event = Event::Pop(cell);
            return;
        }
        self.preview = event.and_then(|event| Motion::new(state, event).ok());
    }

    /// What acting now would do.
    pub fn preview(&self) -> Option<&Motion> {
        self.preview.as_ref()
    }

    /// Draws the preview, and the cursor of the keys.
    pub fn mark(&self, scene: &mut Scene, state: &State, palette: &Palette, guide: Guide) {
        let plane = plane_of(state);
        if let Some(motion) = &self.preview {
            let own_colour =
                state.hand().filter(|_| palette.is_dark).map(|hand| Rgb::from(hand.current));
            motion.preview(scene, palette.text, own_colour.unwrap_or(palette.text), guide);
            let text = summary(motion);
            if motion.is_shown_by(guide) && !text.is_empty() {
                motion.label(scene, text);
            }
        }
        if let (Choice::Cell(cell), true) = (self.choice, self.by_keys && state.has_moves()) {
            let ring = Art::Outline(plane.lattice(), palette.accent);
            scene.sprites.push(Sprite::new(ring, plane.centre(cell)).sized(1.14));
        }
    }
}

/// What a move takes and scores, as in "5 tiles, 1 gem  +109, then -201".
pub fn summary(motion: &Motion) -> String {
    let effects = &motion.effects;
    let is_pop = matches!(motion.event, Event::Pop(_));
    let taken = [
        is_pop.then(|| counted(effects.group_len(), "tile")),
        (!effects.collected().is_empty()).then(|| counted(effects.collected().len(), "gem")),
        (!effects.pushed().is_empty()).then(|| "new row".to_owned()),
        motion.earned_bomb().map(|_| "a bomb".to_owned()),
    ];
    let taken = Vec::from_iter(taken.into_iter().flatten()).join(", ");
    let points = motion.shown_points().filter(|&points| is_pop || points != 0);
    let ending = match motion.shown_points().map_or(0, |_| effects.ending()) {
        0 if is_pop && !motion.after.has_moves() => ", last move".to_owned(),
        0 => String::new(),
        ending => format!(", then {}", gain(ending)),
    };
    let points = points.map(|points| format!("  {}", gain(points))).unwrap_or_default();
    format!("{taken}{points}{ending}").trim().to_owned()
}

/// One unit to the `side`, or the middle of the next run of aims that lands somewhere else.
fn turned(aim: i32, side: i32, fine: bool, state: &State) -> i32 {
    let Some(depth) = state.launch_depth().filter(|_| !fine && side != 0) else {
        return (aim + side).clamp(*flight::AIMS.start(), *flight::AIMS.end());
    };
    let runs = flight::runs(state.board(), depth);
    let here = runs.iter().position(|(aims, _)| aims.contains(&aim));
    let next = here.and_then(|here| runs.get(here.checked_add_signed(side as isize)?));
    next.map_or(aim, |(aims, _)| aims.start().midpoint(*aims.end()))
}

#[cfg(test)]
mod tests {
    use repop_core::level::Level;

    use super::*;

    #[test]
    fn a_label_keeps_the_ending_apart_from_the_move() {
        let label = |rows: &[&str]| {
            let state = State::new(&Level::new(Game::SameGame, rows).unwrap());
            summary(&Motion::new(&state, Event::Pop(Cell::new(rows.len() - 1, 0))).unwrap())
        };
        assert_eq!(label(&["RRR!GBB"]), "3 tiles  +1");
        assert_eq!(label(&["RRRGBGBGBGBG"]), "3 tiles  +1, then -13");
        assert_eq!(label(&["$..", "RRR"]), "3 tiles, 1 gem  +101, then +1,000");
    }
}
