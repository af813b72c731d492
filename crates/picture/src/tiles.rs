//! SameGame at rest, and a pop in progress: the group shrinks, the rest fall and slide,
//! and new pieces come in.
//! Times are in seconds.

use repop_core::board::{Board, Cell, Piece, Vertex, WALL};
use repop_core::level::{Refill, Rules};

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

/// When an earned bomb starts and stops growing.
const GROWING: (f32, f32) = (0.06, 0.2);
/// New columns wait this long, for the old ones to slide out of their way.
const NEW_COLUMNS_WAIT: f32 = 0.2;

/// How long after a pop everything is at rest.
pub(super) fn settling(motion: &Motion) -> f32 {
    let effects = &motion.effects;
    match (effects.added().len(), effects.moved().len() + effects.sunk().len()) {
        (0, 0) => bursts::LEAVING,
        (0, _) => SLIDING.1,
        _ => SLIDING.1 + wait(motion),
    }
}

/// How long new tiles wait before they fall.
fn wait(motion: &Motion) -> f32 {
    let in_columns =
        matches!(motion.after.rules(), Rules::SameGame(it) if it.refill == Refill::Columns);
    if in_columns { NEW_COLUMNS_WAIT } else { 0.0 }
}

/// The new pieces. A bomb grows where its group was, and tiles drop in from above the board.
fn arriving(plane: Plane, motion: &Motion, now: f32) -> impl Iterator<Item = Sprite> {
    let (after, added) = (motion.after.board(), motion.effects.added());
    let mut stacked = vec![0.0; after.width()];
    let tiles = added.iter().filter(|&&(_, to)| after.piece(to) != Some(Piece::Bomb));
    tiles.for_each(|(from, _)| stacked[from.col] += 1.0);
    added.iter().filter_map(move |&(from, to)| {
        let (piece, start, end) = (after.piece(to)?, plane.centre(from), plane.centre(to));
        let sprite = |centre| Sprite::new(Art::Piece(plane.lattice(), piece), centre);
        if piece == Piece::Bomb {
            let size = phase(now, GROWING.0, GROWING.1);
            return (size > 0.0).then(|| sprite(travelling(start, end, now)).sized(size));
        }
        let now = now - wait(motion);
        let centre = travelling(start - Point::new(0.0, stacked[from.col]), end, now);
        // Under a wall, a tile has no way in from above, so it fades in as it falls.
        let opacity = phase(centre.y, 0.0, 0.5).min(phase(now, FALLING.0, FALLING.0 + 0.08));
        (opacity > 0.0).then(|| sprite(centre).faded(opacity))
    })
}

/// Where a tile is on its way from `start` to `end`. The further it falls, the higher it bounces.
pub(super) fn travelling(start: Point, end: Point, now: f32) -> Point {
    let during = |(from, to)| phase(now, from, to);
    let bounce = (0.07 * (end.y - start.y)).clamp(0.0, 0.16) * hop(during(BOUNCING));
    let y = start.towards(end, during(FALLING).powi(2)).y - bounce;
    Point::new(start.towards(end, ease(during(SLIDING))).x, y)
}

/// A cell that one tile leaves and another fills gets no socket, which halves the sprites of a slide.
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
    motion.effects.added().iter().for_each(|&(_, to)| filled[index(to)] = true);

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
    scene.sprites.extend(arriving(plane, motion, now));
    bursts::leave(&mut scene, motion, now);
    scene
}
