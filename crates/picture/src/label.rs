//! Where the words about a move go, so that they hide little of what they describe.

use repop_core::board::{Cell, Piece};
use repop_core::event::Event;

use super::{Art, Label, Motion, Point, Scene, Sprite, plane_of};

/// How tall a label is, in cells of a usual size.
const HEIGHT: f32 = 1.0;
/// How many rows a label may move to get out of the way.
const MOST_ROWS_AWAY: i8 = 6;

/// Something that a label had better not hide.
struct Obstacle {
    centre: Point,
    /// How far to its side a label still hides it, in cells.
    reach: f32,
    /// How many rows it is worth moving to get clear of it.
    worth: usize,
}

impl Motion {
    /// Adds a label near the move, clear of the gems, marks and labels that `scene` already has.
    pub fn label(&self, scene: &mut Scene, text: String) {
        let middle = |at: Point| Point::new(at.x, at.y.max(HEIGHT) - HEIGHT / 2.0);
        let marks = scene.sprites.iter().filter_map(|&Sprite { art, centre, .. }| match art {
            Art::Piece(_, Piece::Gem) | Art::Barrel(_) => {
                Some(Obstacle { centre, reach: 2.2, worth: 50 })
            }
            Art::Icon(..) => Some(Obstacle { centre, reach: 1.6, worth: 10 }),
            Art::Outline(..) | Art::Dashed(..) => Some(Obstacle { centre, reach: 0.9, worth: 2 }),
            _ => None,
        });
        let pills = scene.labels.iter().filter(|label| label.pill);
        let pills = pills.map(|it| Obstacle { centre: middle(it.at), reach: 3.5, worth: 50 });
        let obstacles = Vec::from_iter(marks.chain(pills));

        let (usual, floor) = (self.usual_place(), plane_of(&self.before).extent().y);
        let place = |rows: i8| usual + Point::new(0.0, rows.into());
        let cost = |&rows: &i8| {
            let hidden = obstacles.iter().filter(|it| {
                let gap = it.centre - middle(place(rows));
                gap.x.abs() < it.reach && gap.y.abs() < 0.7 * HEIGHT
            });
            hidden.map(|it| it.worth).sum::<usize>() + usize::from(rows.unsigned_abs())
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
    use crate::{Advice, Guide, Palette};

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
    fn the_better_moves_label_keeps_off_the_played_group() {
        let rows = ["GBGGB", "BGGBG", "GRGBB", "GGRRG"];
        let state = State::new(&Level::new(Game::SameGame, &rows).unwrap());
        let lines = [(0, 2), (1, 3)].map(|(row, col)| vec![Event::Pop(Cell::new(row, col))]);
        let mut scene = Scene::of(&state, &Palette::DARK);
        Advice::contrast(&mut scene, &state, &lines, &Palette::DARK);
        let better = scene.labels.iter().find(|label| label.text.ends_with("Better")).unwrap();
        assert_eq!(better.at.y as usize, 3);
    }

    #[test]
    fn a_label_stands_just_above_its_group_unless_a_gem_is_there() {
        assert_eq!(covered_row(&["BG", "GB", "BG", "RR"]), 2);
        assert_eq!(covered_row(&["BG", "GB", "$G", "RR"]), 1);
        assert_eq!(covered_row(&["BG", "G$", "$G", "RR"]), 0);
    }
}
