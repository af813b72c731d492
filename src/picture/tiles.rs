//! SameGame at rest, and a pop in progress: the group shrinks, and then the rest fall and slide.

use std::collections::HashSet;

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

pub(super) fn moving(motion: &Motion, t: f32) -> Scene {
    let (board, effects) = (motion.after.board(), &motion.effects);
    let (layout, lattice) = (board.layout(), board.layout().lattice);
    let plane = Plane::new(layout);
    let arriving: HashSet<Cell> = effects.moved().map(|(_, to)| to).collect();
    let resting = Scene::of_cells(layout, |cell| match board.piece(cell) {
        Some(piece) if !arriving.contains(&cell) => Some(Art::Piece(lattice, piece)),
        _ => board.contains(cell).then_some(Art::Socket(lattice)),
    });

    let mut scene = walled(resting, board);
    let slides = effects.moved().any(|(from, to)| from.col != to.col);
    let fallen = phase(t, 0.3, if slides { 0.7 } else { 1.0 }).powi(2);
    let slid = ease(phase(t, 0.6, 1.0));
    let popping = effects.popped().iter().filter_map(|&(cell, piece)| {
        Sprite::new(Art::Piece(lattice, piece), plane.centre(cell)).popping(phase(t, 0.0, 0.45))
    });
    let settling = effects.moved().filter_map(|(from, to)| {
        let (start, end) = (plane.centre(from), plane.centre(to));
        let centre = Point::new(start.towards(end, slid).x, start.towards(end, fallen).y);
        Some(Sprite::new(Art::Piece(lattice, board.piece(to)?), centre))
    });
    scene.sprites.extend(popping.chain(settling));
    scene
}
