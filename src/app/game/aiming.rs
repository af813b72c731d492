//! The move that the pointer or the keys are on, shown before it is made.

use repop_core::board::Cell;
use repop_core::event::Event;
use repop_core::game::{State, flight};
use repop_core::level::Game;
use repop_core::plane::Point;
use repop_core::text::counted;
use repop_picture::{
    Arena, Art, Guide, Label, Motion, Palette, Rgb, Scene, Sprite, plane_of, scroll_of,
};

use crate::app::widget::Pointer;
use crate::app::words;

#[derive(Clone, Copy, Debug)]
pub(in crate::app) enum Gesture {
    Point(Mark),
    Click(Mark),
    /// Rows down and columns right.
    Arrow {
        by: (isize, isize),
        fine: bool,
    },
    Act,
}

impl Gesture {
    /// Whether the gesture is meant to make a move.
    pub fn acts(self) -> bool {
        matches!(self, Self::Click(_) | Self::Act)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::app) enum Mark {
    #[default]
    Nothing,
    Cell(Cell),
    Aim(i32),
    Next,
}

#[derive(Default)]
pub(super) struct Aiming {
    target: Mark,
    by_keys: bool,
    /// An arrow was pressed since the last hint.
    steered: bool,
    /// What acting now would do.
    preview: Option<Motion>,
}

impl Aiming {
    /// What the pointer means, or `None` if it changes nothing.
    pub fn input(&self, pointer: Pointer, state: &State) -> Option<Gesture> {
        let target = |at: Point| match Arena::of(state) {
            Arena::Bubbles(field) if field.is_on_next(at) => Mark::Next,
            Arena::Bubbles(field) => Mark::Aim(field.aim_at(at)),
            Arena::Tiles(plane) => plane.cell_at(at).map_or(Mark::Nothing, Mark::Cell),
        };
        match pointer {
            Pointer::Moved(at) => {
                Some(target(at)).filter(|&target| target != self.target).map(Gesture::Point)
            }
            Pointer::Left if !self.by_keys => Some(Gesture::Point(Mark::Nothing)),
            Pointer::Pressed { at, secondary: false } => Some(Gesture::Click(target(at))),
            Pointer::Pressed { .. } if state.hand().is_some() => {
                Some(Gesture::Arrow { by: (-1, 0), fine: false })
            }
            _ => None,
        }
    }

    /// Gives the move to make, if `input` makes a legal one.
    pub fn update(
        &mut self,
        input: Gesture,
        state: &State,
        hinted: Option<Event>,
    ) -> Option<Event> {
        self.steered |= matches!(input, Gesture::Arrow { .. });
        let acts = match (input, state.rules().game()) {
            (Gesture::Act, _) if hinted.is_some() && !self.steered => return hinted,
            (Gesture::Point(target) | Gesture::Click(target), _) => {
                (self.target, self.by_keys) = (target, false);
                matches!(input, Gesture::Click(_))
            }
            (Gesture::Arrow { by: (-1, _), .. }, Game::Bubble) => {
                return state.apply(Event::Swap).ok().map(|_| Event::Swap);
            }
            (Gesture::Arrow { by: (_, side), fine }, Game::Bubble) => {
                self.take(Mark::Aim(turned(self.aim(), side as i32, fine, state)));
                false
            }
            (Gesture::Act, Game::Bubble) => {
                self.take(Mark::Aim(self.aim()));
                true
            }
            (Gesture::Arrow { by, .. }, _) => {
                self.take(Mark::Cell(self.stepped(by, state)));
                false
            }
            (Gesture::Act, _) => {
                let placed = matches!(self.target, Mark::Cell(_));
                self.take(Mark::Cell(self.stepped((0, 0), state)));
                placed
            }
        };
        self.refresh(state);
        self.preview.as_ref().filter(|_| acts).map(|motion| motion.event)
    }

    fn take(&mut self, target: Mark) {
        (self.target, self.by_keys) = (target, true);
    }

    /// Puts the keyboard's cursor on `event`, so that Space makes that move.
    pub fn point_at(&mut self, event: Event, state: &State) {
        self.steered = false;
        match event {
            Event::Pop(cell) => self.take(Mark::Cell(cell)),
            Event::Shoot(aim) => self.take(Mark::Aim(aim)),
            Event::Swap => self.take(Mark::Nothing),
            _ => unreachable!(),
        }
        self.refresh(state);
    }

    /// Where in the view the cursor is, or the shot would land.
    pub fn focus(&self, state: &State) -> Option<Point> {
        let cell = match self.target {
            Mark::Cell(cell) => cell,
            _ => self.preview.as_ref()?.effects.landing()?,
        };
        let centre = plane_of(state).centre(cell);
        Some(scroll_of(state).map_or(centre, |scroll| scroll.in_view(centre)))
    }

    fn aim(&self) -> i32 {
        if let Mark::Aim(aim) = self.target { aim } else { 0 }
    }

    /// The cursor starts at the bottom left, where there are tiles for longest.
    fn stepped(&self, (down, right): (isize, isize), state: &State) -> Cell {
        let (last_row, last_col) = (state.board().height() - 1, state.board().width() - 1);
        let Mark::Cell(Cell { row, col }) = self.target else { return Cell::new(last_row, 0) };
        let row = row.saturating_add_signed(down).min(last_row);
        Cell::new(row, col.saturating_add_signed(right).min(last_col))
    }

    pub fn refresh(&mut self, state: &State) {
        let event = match self.target {
            Mark::Nothing => None,
            Mark::Cell(cell) => Some(Event::Pop(cell)),
            Mark::Aim(aim) => Some(Event::Shoot(aim)),
            Mark::Next => Some(Event::Swap),
        };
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

    pub fn has_preview(&self) -> bool {
        self.preview.is_some()
    }

    pub fn mark(&self, scene: &mut Scene, state: &State, palette: &Palette, guide: Guide) {
        let plane = plane_of(state);
        if let Some(motion) = &self.preview {
            let own_colour =
                state.hand().filter(|_| palette.is_dark).map(|hand| Rgb::from(hand.current));
            motion.preview(scene, palette.text, own_colour.unwrap_or(palette.text), guide);
            let text = summary(motion);
            if motion.is_shown_by(guide) && !text.is_empty() {
                scene.labels.push(Label { text, at: label_place(motion), pill: true });
            }
        }
        if let (Mark::Cell(cell), true) = (self.target, self.by_keys && state.has_moves()) {
            let ring = Art::Outline(plane.lattice(), palette.accent);
            scene.sprites.push(Sprite::new(ring, plane.centre(cell)).sized(1.14));
        }
    }
}

/// What a move takes and scores, as in "5 tiles, 1 gem  +109, then -201".
pub(super) fn summary(motion: &Motion) -> String {
    let effects = &motion.effects;
    let is_pop = matches!(motion.event, Event::Pop(_));
    let taken = [
        is_pop.then(|| counted(effects.group_len(), "tile")),
        (!effects.collected().is_empty()).then(|| counted(effects.collected().len(), "gem")),
        (!effects.pushed().is_empty()).then(|| "new row".to_owned()),
    ];
    let taken = Vec::from_iter(taken.into_iter().flatten()).join(", ");
    let points = Some(effects.move_points()).filter(|&points| is_pop || points != 0);
    let ending = match effects.ending() {
        0 if is_pop && !motion.after.has_moves() => ", last move".to_owned(),
        0 => String::new(),
        ending => format!(", then {}", words::gain(ending)),
    };
    format!("{taken}  {}{ending}", points.map(words::gain).unwrap_or_default()).trim().to_owned()
}

/// Where a move's label hides least of what the move takes: under a shot's landing cell, or above a
/// group unless that is far from the pointer.
pub(super) fn label_place(motion: &Motion) -> Point {
    let (plane, origin) = (plane_of(&motion.before), motion.origin());
    let Event::Pop(Cell { row, col }) = motion.event else {
        return plane.centre(origin) + Point::new(0.0, 1.45);
    };
    let top = motion.effects.popped().first().map_or(0, |(top, _)| top.row);
    plane.centre(Cell::new(top.max(row.saturating_sub(4)), col)) - Point::new(0.0, 0.55)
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
