//! Bubble Shooter at rest, and a shot or a swap in progress. Times are in seconds.

use repop_core::board::{Lattice, Piece};
use repop_core::game::State;
use repop_core::plane::PITCH;

use super::motion::RETURNING;
use super::shot::Shot;
use super::{Arena, Art, Field, Motion, Palette, Point, Scene, Sprite};
use super::{bursts, ease, hop, launcher, phase};

pub(super) const SWAPPING: f32 = 0.16;
const RECOILING: f32 = 0.18;
const RELOADING: f32 = 0.15;
const DROPPING: f32 = 0.42;

pub(super) fn bubble(piece: Piece, centre: Point) -> Sprite {
    Sprite::new(Art::Piece(Lattice::Bubble, piece), centre)
}

pub(super) fn still(field: Field, state: &State, palette: &Palette) -> Scene {
    let mut scene = unloaded(field, state, palette, (0.0, 0.0));
    launcher::hold(&mut scene, field, state, 1.0);
    scene
}

/// All of `state` but the held bubbles, with the launcher at this aim and recoil. The launcher is
/// sprite 0, and the pieces follow in reading order.
fn unloaded(field: Field, state: &State, palette: &Palette, (aim, recoil): (f32, f32)) -> Scene {
    let (mut scene, plane) = (field.backdrop(palette), field.plane());
    // The launcher is drawn first, so that it hides no bubble that has crossed the line.
    launcher::stand(&mut scene, field, aim, recoil);
    let pieces = state.board().pieces();
    scene.sprites.extend(pieces.map(|(cell, piece)| bubble(piece, plane.centre(cell))));
    launcher::flank(&mut scene, field, state, palette);
    field.warn(&mut scene, state, palette);
    scene
}

/// The field once `shot` has been played.
fn field_after(motion: &Motion, shot: Shot) -> Field {
    match Arena::of(&motion.after) {
        Arena::Bubbles(field) => field,
        Arena::Tiles(_) => shot.field,
    }
}

/// When the ceiling, a new row, the launcher or the view starts and stops moving, after landing.
fn shifting(motion: &Motion, shot: Shot) -> Option<(f32, f32)> {
    if shot.rise() > 0.0 {
        Some((0.45, 0.85))
    } else {
        (field_after(motion, shot) != shot.field).then_some((0.14, 0.46))
    }
}

/// Roughly how many bubbles in view move when the field shifts, or 0 if it does not.
pub(super) fn carried(motion: &Motion, shot: Shot) -> usize {
    let board = motion.after.board();
    let in_view = board.width() * shot.field.rows_in_view();
    shifting(motion, shot).map_or(0, |_| board.pieces().take(in_view).count())
}

/// How long after the landing everything is at rest.
pub(super) fn settling(motion: &Motion, shot: Shot) -> f32 {
    let own = if motion.effects.dropped().is_empty() { bursts::LEAVING } else { DROPPING };
    shifting(motion, shot).map_or(own, |(_, end)| end.max(own))
}

pub(super) fn moving(field: Field, motion: &Motion, now: f32, palette: &Palette) -> Scene {
    let Some(hand) = motion.before.hand() else { return still(field, &motion.after, palette) };
    let Some(shot) = motion.shot else {
        let mut scene = unloaded(field, &motion.before, palette, (0.0, 0.0));
        let t = ease(phase(now, 0.0, SWAPPING));
        scene.sprites.extend([
            launcher::held(field, hand.current, 1.0 - t),
            launcher::held(field, hand.next, t),
        ]);
        return scene;
    };
    let settles = shot.seconds() + settling(motion, shot);
    let aim = shot.aim as f32 * (1.0 - ease(phase(now, settles, settles + RETURNING)));
    let stance = (aim, 0.22 * hop(phase(now, 0.0, RECOILING).sqrt()));
    if now >= shot.seconds() {
        return landed(motion, shot, now - shot.seconds(), stance, palette);
    }
    let (mut scene, flown) =
        (unloaded(field, &motion.before, palette, stance), now / shot.seconds());
    let flying = bubble(Piece::Coloured(hand.current), shot.at(flown));
    scene.sprites.extend([launcher::held(field, hand.next, 0.0), flying]);
    scene.look_up(shot.rise() * ease(flown));
    scene
}

fn landed(motion: &Motion, shot: Shot, since: f32, stance: (f32, f32), palette: &Palette) -> Scene {
    let shifted = shifting(motion, shot).map_or(1.0, |(start, end)| ease(phase(since, start, end)));
    let field = shot.field.towards(field_after(motion, shot), shifted);
    let mut scene = unloaded(field, &motion.after, palette, stance);
    scene.look_up(shot.rise() * (1.0 - shifted));

    // A push has already renumbered the rows, so the bubbles are drawn short of their new places.
    let pushed = usize::from(!motion.effects.pushed().is_empty());
    let short = Point::new(0.0, -PITCH * pushed as f32 * (1.0 - shifted));
    let landing = shot.field.plane().centre(shot.landing);
    let unsnapped = (shot.at(1.0) - landing) * (1.0 - phase(since, 0.0, 0.05));
    for ((cell, _), sprite) in motion.after.board().pieces().zip(&mut scene.sprites[1..]) {
        if cell.row < pushed {
            sprite.centre.y = field.ceiling() + shifted / 2.0;
            *sprite = sprite.sized(shifted).faded(phase(shifted, 0.0, 0.2));
        } else if (cell.row - pushed, cell.col) == (shot.landing.row, shot.landing.col) {
            *sprite =
                sprite.moved(short + unsnapped).sized(1.0 + 0.1 * hop(phase(since, 0.03, 0.18)));
        } else {
            *sprite = sprite.moved(short);
        }
    }
    launcher::hold(&mut scene, field, &motion.after, ease(phase(since, 0.0, RELOADING)));

    let dropped = motion.effects.dropped().iter();
    let floaters = dropped.filter(|&&(_, piece)| piece != Piece::Gem && since < DROPPING);
    scene.sprites.extend(floaters.map(|&(cell, piece)| {
        // Each starts a little apart from its neighbours, so that a cluster comes loose as it falls.
        let t = phase(since, 0.02 * ((cell.row + 2 * cell.col) % 4) as f32, DROPPING);
        let start = shot.field.plane().centre(cell);
        let depth = (shot.field.launcher().y - start.y).min(6.0);
        bubble(piece, start + Point::new(0.0, depth * t * t)).faded(1.0 - phase(t, 0.6, 1.0))
    }));
    bursts::leave(&mut scene, motion, since);
    scene
}
