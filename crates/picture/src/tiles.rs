//! SameGame at rest, and a pop in progress: the group shrinks, and then the rest fall and slide.
//! Times are in seconds.

use repop_core::board::{Board, Cell, Vertex, WALL};
use repop_core::game::Effects;

use super::{Art, Motion, Plane, Point, Scene, Sprite, bursts, ease, hop, phase};

pub(super) fn still(board: &Board) -> Scene {
    walled(Scene::of_board(board), board)
}

/// Adds the walls that tiles can come up against. Other walls would hide the board's shape.
fn walled(mut scene: Scene, board: &Board) -> Scene {
    let plane = Plane::new(board.layout());
    let is_wall = |&vertex: &Vertex| board.symbols()[vertex] == WALL;
    let walls = board.vertices().filter(is_wall);
    let rim = walls.filter(|&wall| !board.topology().edges(wall).all(|next| is_wall(&next)));
    let brick =
        |wall| Sprite::new(Art::Wall(plane.lattice()), plane.centre(board.cell(wall))).faded(0.6);
    scene.sprites.extend(rim.map(brick));
    scene
}

/// When the tiles start and stop falling.
pub(super) const FALLING: (f32, f32) = (0.1, 0.27);
const SLIDING: (f32, f32) = (0.23, 0.38);
const BOUNCING: (f32, f32) = (FALLING.1, SLIDING.1);

/// How long after a pop everything is at rest.
pub(super) fn settling(effects: &Effects) -> f32 {
    if effects.moved().len() + effects.sunk().len() > 0 { SLIDING.1 } else { bursts::LEAVING }
}

/// Where a tile is on its way from `start` to `end`. The further it falls, the higher it bounces.
pub(super) fn travelling(start: Point, end: Point, now: f32) -> Point {
    let during = |(from, to)| phase(now, from, to);
    let bounce = (0.07 * (end.y - start.y)).clamp(0.0, 0.16) * hop(during(BOUNCING));
    let y = start.towards(end, during(FALLING).powi(2)).y - bounce;
    Point::new(start.towards(end, ease(during(SLIDING))).x, y)
}

/// A tile keeps its place in the list of sprites where it can, so that the software renderer, which
/// compares that list with the last one, redraws only what has moved.
pub(super) fn moving(plane: Plane, motion: &Motion, now: f32) -> Scene {
    let (after, lattice) = (motion.after.board(), plane.lattice());
    let tile = |from: Cell, to: Cell| {
        let centre = travelling(plane.centre(from), plane.centre(to), now);
        Some(Sprite::new(Art::Piece(lattice, after.piece(to)?), centre))
    };
    // These are looked up for every cell in every frame, so they are tables.
    let index = |cell: Cell| cell.row * after.width() + cell.col;
    let (mut filled, mut replaced) =
        (vec![false; after.vertices().len()], vec![None; after.vertices().len()]);
    motion.effects.moved().for_each(|(_, to)| filled[index(to)] = true);
    let (covered, mut uncovering): (Vec<_>, Vec<_>) =
        motion.effects.moved().partition(|&(from, _)| filled[index(from)]);
    covered.into_iter().for_each(|(from, to)| replaced[index(from)] = Some(to));
    uncovering.sort_unstable();

    let resting = Scene::of_sprites(after.layout(), |cell| {
        let stays = after.piece(cell).filter(|_| !filled[index(cell)]);
        let art = stays.map_or(Art::Socket(lattice), |piece| Art::Piece(lattice, piece));
        match replaced[index(cell)] {
            Some(to) => tile(cell, to),
            None => after.contains(cell).then(|| Sprite::new(art, plane.centre(cell))),
        }
    });
    let mut scene = walled(resting, after);
    scene.sprites.extend(uncovering.into_iter().filter_map(|(from, to)| tile(from, to)));
    bursts::leave(&mut scene, motion, now);
    scene
}
