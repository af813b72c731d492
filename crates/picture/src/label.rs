//! Where the words about a move go, so that they hide little of what they describe.

use repop_core::board::{Cell, Piece};
use repop_core::event::Event;

use super::{Art, Label, Motion, Point, Scene, plane_of};

/// How far a label reaches to each side of its place, and above it, in cells of a usual size.
const REACH: Point = Point::new(2.2, 1.0);
/// How many rows a label may move to get out of the way.
const MOST_ROWS_AWAY: i8 = 6;
/// What it costs to hide a gem or another label, where a marked piece or a row away costs 1.
const PRECIOUS: usize = 50;

impl Motion {
    /// Adds a label near the move, clear of the gems, marks and labels that `scene` already has.
    pub fn label(&self, scene: &mut Scene, text: String) {
        let marks = scene.sprites.iter().filter_map(|sprite| match sprite.art {
            Art::Piece(_, Piece::Gem) => Some((sprite.centre, PRECIOUS)),
            Art::Outline(..) | Art::Dashed(..) => Some((sprite.centre, 1)),
            _ => None,
        });
        let middle = Point::new(0.0, -REACH.y / 2.0);
        let pills = scene.labels.iter().filter(|label| label.pill);
        let in_sight = |at: Point| Point::new(at.x, at.y.max(REACH.y)) + middle;
        let kept = Vec::from_iter(marks.chain(pills.map(|it| (in_sight(it.at), PRECIOUS))));

        let (usual, floor) = (self.usual_place(), plane_of(&self.before).extent().y);
        let place = |rows: i8| usual + Point::new(0.0, rows.into());
        let cost = |&rows: &i8| {
            let covers = |gap: Point| gap.x.abs() < REACH.x && gap.y.abs() < 0.8 * REACH.y;
            let hidden = kept.iter().filter(|&&(point, _)| covers(point - in_sight(place(rows))));
            hidden.map(|&(_, cost)| cost).sum::<usize>() + usize::from(rows.unsigned_abs())
        };
        let rows = (-MOST_ROWS_AWAY..=MOST_ROWS_AWAY)
            .filter(|&rows| rows == 0 || (0.5..=floor).contains(&place(rows).y));
        let at = place(rows.min_by_key(cost).unwrap_or(0));
        scene.labels.push(Label { text, at, pill: true });
    }

    /// Under a shot's landing cell, or above a group unless that is far from the pointer.
    fn usual_place(&self) -> Point {
        let plane = plane_of(&self.before);
        let Event::Pop(Cell { row, col }) = self.event else {
            return plane.centre(self.origin()) + Point::new(0.0, 1.45);
        };
        let top = self.effects.popped().first().map_or(0, |(top, _)| top.row);
        plane.centre(Cell::new(top.max(row.saturating_sub(4)), col)) - Point::new(0.0, 0.55)
    }
}

#[cfg(test)]
mod tests {
    use repop_core::game::State;
    use repop_core::level::{Game, Level};

    use super::*;
    use crate::{Guide, Palette};

    /// The row that the label of a pop at the bottom left lies over.
    fn covered_row(rows: &[&str]) -> usize {
        let state = State::new(&Level::new(Game::SameGame, rows).unwrap());
        let motion = Motion::new(&state, Event::Pop(Cell::new(rows.len() - 1, 0))).unwrap();
        let mut scene = Scene::of(&state, &Palette::DARK);
        motion.preview(&mut scene, Palette::DARK.text, Palette::DARK.text, Guide::Full);
        motion.label(&mut scene, String::new());
        scene.labels[0].at.y as usize
    }

    #[test]
    fn a_label_stands_just_above_its_group_unless_a_gem_is_there() {
        assert_eq!(covered_row(&["BG", "GB", "BG", "RR"]), 2);
        assert_eq!(covered_row(&["BG", "GB", "$G", "RR"]), 1);
        assert_eq!(covered_row(&["BG", "G$", "$G", "RR"]), 0);
    }
}
