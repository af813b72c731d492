//! What a move would do, drawn on the position before it.

use repop_core::board::{Cell, Lattice, Piece};
use serde::{Deserialize, Serialize};

use super::bubbles::bubble;
use super::shot::Shot;
use super::{Arena, Art, Motion, Point, Rgb, Scene, Sprite, launcher, plane_of};

/// Outlining more cells than this would make the pointer lag.
const MOST_OUTLINED: usize = 300;
/// From one dot of a path to the next.
const DOT_STEP: f32 = 0.5;
const SHORT_GUIDE_DOTS: usize = 7;

/// How much of a shot is shown before it is fired. A pop is always shown whole.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Guide {
    /// The path, the landing cell and all that would follow.
    #[default]
    Full,
    /// The start of the path.
    Short,
    /// Only the launcher turns.
    Off,
}

impl Motion {
    /// Whether a preview with `guide` gives away what the move does.
    pub fn is_shown_by(&self, guide: Guide) -> bool {
        self.shot.is_none() || guide == Guide::Full
    }

    /// Marks in `ink` what the move would take or thaw, and draws a shot's `path`.
    pub fn preview(&self, scene: &mut Scene, ink: Rgb, path: Rgb, guide: Guide) {
        if self.is_shown_by(guide) {
            self.mark_pieces(scene, ink);
        }
        match (Arena::of(&self.before), self.shot) {
            (Arena::Tiles(_), _) => {}
            (Arena::Bubbles(_), Some(shot)) => {
                self.trace(shot, scene, path, (Art::Disc(path), 0.13), guide);
            }
            (Arena::Bubbles(field), None) => launcher::ring_next(scene, field, path),
        }
    }

    /// Outlines the pieces that go, dashes those that thaw, adds a twinkle to collected gems,
    /// and shows where a bomb would be earned.
    fn mark_pieces(&self, scene: &mut Scene, ink: Rgb) {
        let (plane, effects) = (plane_of(&self.before), &self.effects);
        let going = self.going().filter(|&cell| Some(cell) != effects.landing());
        scene.outline(plane, self.nearest(going), ink);
        let thawing =
            |cell| Sprite::new(Art::Dashed(plane.lattice(), ink), plane.centre(cell)).sized(1.16);
        let thawed = self.nearest(effects.thawed().iter().copied());
        scene.sprites.extend(thawed.into_iter().map(thawing));
        let twinkle = |cell| {
            Sprite::new(Art::Twinkle(ink), plane.centre(cell) + Point::new(0.28, -0.28)).sized(0.6)
        };
        let collected = self.nearest(effects.collected().iter().copied());
        scene.sprites.extend(collected.into_iter().map(twinkle));
        let bomb = |cell| Sprite::new(Art::Piece(plane.lattice(), Piece::Bomb), plane.centre(cell));
        scene.sprites.extend(self.earned_bomb().map(|cell| bomb(cell).sized(0.7)));
    }

    /// Every piece that leaves the board.
    pub(super) fn going(&self) -> impl Iterator<Item = Cell> {
        let effects = &self.effects;
        let taken = effects.popped().iter().chain(effects.dropped()).map(|&(cell, _)| cell);
        let sunk = effects.sunk().iter().map(|&(from, _)| from);
        taken.chain(effects.broken().iter().copied()).chain(sunk)
    }

    /// At most [`MOST_OUTLINED`] of `cells`: those nearest to the move's own cell.
    pub(super) fn nearest(&self, cells: impl Iterator<Item = Cell>) -> Vec<Cell> {
        let (mut cells, chosen) = (Vec::from_iter(cells), self.origin());
        if cells.len() > MOST_OUTLINED {
            cells.select_nth_unstable_by_key(MOST_OUTLINED, |cell| {
                cell.row.abs_diff(chosen.row).pow(2) + cell.col.abs_diff(chosen.col).pow(2)
            });
            cells.truncate(MOST_OUTLINED);
        }
        cells
    }

    /// Turns the launcher, and draws the path as a row of `dot`s of this `size`.
    pub(super) fn trace(
        &self,
        shot: Shot,
        scene: &mut Scene,
        colour: Rgb,
        (dot, size): (Art, f32),
        guide: Guide,
    ) {
        let barrels =
            scene.sprites.iter_mut().filter(|sprite| matches!(sprite.art, Art::Barrel(_)));
        barrels.for_each(|sprite| sprite.art = launcher::barrel(shot.aim as f32));

        let landing = shot.field.plane().centre(shot.landing);
        // The first dot is clear of the barrel.
        let (mut last, mut to_go) = (shot.field.launcher(), 1.4);
        let dots = shot.path().take_while(|point| point.distance(landing) > 0.6).filter(|&point| {
            to_go -= point.distance(std::mem::replace(&mut last, point));
            let is_due = to_go <= 0.0;
            to_go += if is_due { DOT_STEP } else { 0.0 };
            is_due
        });
        let dots = dots.map(|point| Sprite::new(dot, point).sized(size));
        match guide {
            Guide::Full => {
                scene.sprites.extend(dots);
                let ghost =
                    self.before.hand().map(|hand| bubble(Piece::Coloured(hand.current), landing));
                scene.sprites.extend(ghost.map(|ghost| ghost.faded(0.35)));
                scene.sprites.push(Sprite::new(Art::Dashed(Lattice::Bubble, colour), landing));
            }
            Guide::Short => {
                let fading = (0..SHORT_GUIDE_DOTS)
                    .map(|n| 1.0 - (n as f32 / SHORT_GUIDE_DOTS as f32).powi(2));
                scene.sprites.extend(dots.zip(fading).map(|(dot, opacity)| dot.faded(opacity)));
            }
            Guide::Off => {}
        }
    }

    /// On a scene of the state after the move, marks where the group was.
    pub fn recall(&self, scene: &mut Scene, ink: Rgb) {
        let plane = plane_of(&self.before);
        let group = self.going().filter(|&cell| self.effects.is_in_group(cell));
        let mark = |cell| Sprite::new(Art::Dashed(plane.lattice(), ink), plane.centre(cell));
        scene.sprites.extend(self.nearest(group).into_iter().map(mark));
    }
}
