//! The launcher, with the bubbles to come on its right and the countdown on its left.

use repop_core::board::{Colour, Lattice, Piece};
use repop_core::game::State;
use repop_core::game::flight::STEP;

use super::bubbles::bubble;
use super::{Art, Field, Label, Palette, Point, Rgb, Scene, Sprite};

pub(super) const NEXT_SIZE: f32 = 0.62;
const QUEUED_SIZE: f32 = 0.46;
/// From one bubble of the queue to the next.
const QUEUE_STEP: f32 = 0.54;
const MOST_QUEUED: usize = 8;
/// From one dot of the countdown to the next.
const DOT_STEP: f32 = 0.3;
/// Each angle is a picture of its own, so the barrel turns in steps of this many degrees.
const TURN_STEP: f32 = 1.5;

/// The barrel, pointing along `aim`.
pub(super) fn barrel(aim: f32) -> Art {
    let degrees = aim.atan2(STEP as f32 - aim.abs()).to_degrees();
    Art::Barrel(((degrees / TURN_STEP).round() * TURN_STEP) as i8)
}

/// Draws the launcher along `aim`, pushed back by `recoil`.
pub(super) fn stand(scene: &mut Scene, field: Field, aim: f32, recoil: f32) {
    let back = Point::new(-aim, STEP as f32 - aim.abs());
    let centre = field.launcher() + back * (recoil / back.distance(Point::default()));
    scene.sprites.push(Sprite::new(barrel(aim), centre).sized(2.3));
}

/// A held bubble, `loaded` of the way from the next place to the launcher.
pub(super) fn held(field: Field, colour: Colour, loaded: f32) -> Sprite {
    bubble(Piece::Coloured(colour), field.next().towards(field.launcher(), loaded))
        .sized(NEXT_SIZE + (1.0 - NEXT_SIZE) * loaded)
}

/// Draws the hand of `state`, `loaded` of the way to its places.
pub(super) fn hold(scene: &mut Scene, field: Field, state: &State, loaded: f32) {
    let Some(hand) = state.hand() else { return };
    scene.sprites.push(held(field, hand.next, 0.0).faded(loaded));
    scene.sprites.push(held(field, hand.current, loaded));
}

/// Draws a ring round the next bubble, which stands for a swap.
pub(super) fn ring_next(scene: &mut Scene, field: Field, ink: Rgb) {
    let ring = Sprite::new(Art::Outline(Lattice::Bubble, ink), field.next());
    scene.sprites.push(ring.sized(NEXT_SIZE + 0.16));
}

/// Draws the labels, the countdown and the queue beside the launcher.
pub(super) fn flank(scene: &mut Scene, field: Field, state: &State, palette: &Palette) {
    if state.hand().is_none() {
        return;
    }
    let mut name = |text: &str, over: Point| {
        let at = over + Point::new(0.0, NEXT_SIZE / 2.0);
        scene.labels.push(Label { text: text.to_owned(), at, pill: false });
    };
    name(if field.swaps { "next · swap" } else { "next" }, field.next());

    let (reach, beside) = (field.width() / 2.0, field.next() - field.launcher());
    let countdowns =
        [(state.misses_until_push(), "new row"), (state.shots_until_descent(), "ceiling")];
    let soonest = countdowns.into_iter().filter_map(|(left, what)| Some((left?, what))).min();
    let room = (((reach - 1.3) / DOT_STEP) as u32).clamp(4, 10);
    if let Some((left, what)) = soonest.filter(|&(left, _)| left <= room && state.has_moves()) {
        let first = field.launcher() + Point::new(-1.45, beside.y);
        name(what, first - Point::new(DOT_STEP * (left - 1) as f32 / 2.0, 0.0));
        let (ink, size) = if left == 1 { (palette.warning, 0.36) } else { (palette.dim, 0.22) };
        let dot = |n| {
            Sprite::new(Art::Disc(ink), first - Point::new(DOT_STEP * n as f32, 0.0)).sized(size)
        };
        scene.sprites.extend((0..left).map(dot));
    }

    let places = (0..MOST_QUEUED).map(|n| beside + Point::new(0.66 + QUEUE_STEP * n as f32, 0.0));
    let places = places.take_while(|place| place.x + QUEUED_SIZE / 2.0 < reach);
    let queued = |(colour, place)| {
        bubble(Piece::Coloured(colour), field.launcher() + place).sized(QUEUED_SIZE)
    };
    scene.sprites.extend(state.upcoming().zip(places).map(queued));
}
