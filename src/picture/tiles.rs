//! SameGame at rest, and a pop in progress: the group shrinks, and then the rest fall and slide.

use std::collections::BTreeMap;

use super::{Art, Motion, Plane, Point, Scene, Sprite, ease, phase};
use crate::board::{Board, Cell, Vertex, WALL};

pub(super) fn still(board: &Board) -> Scene {
    walled(Scene::of_board(board), board)
}

/// Adds the walls that tiles can come up against. The rest would only hide the shape.
fn walled(mut scene: Scene, board: &Board) -> Scene {
    let plane = Plane::new(board.layout());
    let is_wall = |&vertex: &Vertex| board.symbols()[vertex] == WALL;
    let rim = board
        .vertices()
        .filter(is_wall)
        .filter(|&wall| !board.topology().edges(wall).all(|next| is_wall(&next)));
    let brick =
        |wall| Sprite::new(Art::Wall(plane.lattice()), plane.centre(board.cell(wall))).faded(0.6);
    scene.sprites.extend(rim.map(brick));
    scene
}

/// A tile keeps its place in the list of sprites where it can, so that the software renderer, which
/// compares that list with the last one, redraws only what has moved.
pub(super) fn moving(motion: &Motion, t: f32) -> Scene {
    let (before, after, effects) = (motion.before.board(), motion.after.board(), &motion.effects);
    let (plane, lattice) = (Plane::new(after.layout()), after.layout().lattice);
    let slides = effects.moved().any(|(from, to)| from.col != to.col);
    let fallen = phase(t, 0.3, if slides { 0.7 } else { 1.0 }).powi(2);
    let slid = ease(phase(t, 0.6, 1.0));
    let settling = |from: Cell, to: Cell| {
        let (start, end) = (plane.centre(from), plane.centre(to));
        let centre = Point::new(start.towards(end, slid).x, start.towards(end, fallen).y);
        Some(Sprite::new(Art::Piece(lattice, before.piece(from)?), centre))
    };
    let (replaced, uncovering): (BTreeMap<Cell, Cell>, BTreeMap<Cell, Cell>) =
        effects.moved().partition(|&(from, _)| after.is_occupied(from));

    let resting = Scene::of_sprites(after.layout(), |cell| {
        let stays = before.piece(cell).filter(|_| after.is_occupied(cell) && !effects.pops(cell));
        let art = stays.map_or(Art::Socket(lattice), |piece| Art::Piece(lattice, piece));
        match replaced.get(&cell) {
            Some(&to) => settling(cell, to),
            None => after.contains(cell).then(|| Sprite::new(art, plane.centre(cell))),
        }
    });
    let popping = effects.popped().iter().filter_map(|&(cell, piece)| {
        Sprite::new(Art::Piece(lattice, piece), plane.centre(cell)).popping(phase(t, 0.0, 0.45))
    });
    let mut scene = walled(resting, after);
    scene
        .sprites
        .extend(uncovering.into_iter().filter_map(|(from, to)| settling(from, to)).chain(popping));
    scene
}
