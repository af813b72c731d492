//! How pieces leave, in both games, and the sparks and points that follow. Times are in seconds
//! since the pop or the landing.

use std::f32::consts::TAU;

use repop_core::board::{Cell, Piece};

use super::{Art, Motion, Palette, Point, Rgb, Scene, Sprite};
use super::{ease_out, hop, phase, plane_of, tiles};

/// How long popping, breaking and thawing take.
pub(super) const LEAVING: f32 = 0.22;
const SPARKING: f32 = 0.42;
const FLOATING: f32 = 0.62;
/// How long a gem shines once it is free.
const SHINING: f32 = 0.42;
/// The most sparks in one move. Each is drawn in every frame, so there are few.
const MOST_SPARKS: usize = 24;
/// On a board longer than this, sparks are too small to see, and still cost a repaint each.
const LONGEST_WITH_SPARKS: f32 = 40.0;
/// The most bombs, crates, ice or gems of one move that get a flash or fragments.
const MOST_THROWING: usize = 6;
/// The smallest group that sends a ring out.
const LARGE_GROUP: usize = 8;
/// Turning by this again and again spreads any number of things evenly round a circle.
const GOLDEN_TURN: f32 = 0.381_966;

/// How long it is until the last spark, gem or floating score has faded.
pub(super) fn length(motion: &Motion) -> f32 {
    let gems = gems(motion).map(|(.., free)| free + SHINING);
    let is_quiet = motion.effects.move_points() == 0 && motion.effects.popped().is_empty();
    let rest = if !is_quiet {
        FLOATING
    } else if motion.effects.thawed().is_empty() {
        0.0
    } else {
        SPARKING
    };
    gems.fold(rest, f32::max)
}

/// Each collected gem: where it was, where it comes free, and when.
fn gems(motion: &Motion) -> impl Iterator<Item = (Point, Point, f32)> {
    let (plane, sunk) = (plane_of(&motion.before), motion.effects.sunk());
    motion.effects.collected().iter().map(move |&cell| {
        let (exit, free) = match sunk.iter().find(|&&(from, _)| from == cell) {
            Some(&(_, exit)) => (exit, tiles::FALLING.1),
            None => (cell, 0.0),
        };
        (plane.centre(cell), plane.centre(exit), free)
    })
}

/// Adds the pieces that are on their way out, each in its own manner.
pub(super) fn leave(scene: &mut Scene, motion: &Motion, since: f32) {
    let (plane, effects) = (plane_of(&motion.before), &motion.effects);
    let at = |cell, piece| Sprite::new(Art::Piece(plane.lattice(), piece), plane.centre(cell));
    let start = plane.centre(motion.origin());
    let mut show = |t: f32, sprite: Sprite| scene.sprites.extend((t < 1.0).then_some(sprite));

    for &(cell, piece) in effects.popped().iter().filter(|&&(_, piece)| piece != Piece::Gem) {
        // The pop ripples out from where it began.
        let delay = (0.014 * plane.centre(cell).distance(start)).min(0.07);
        let t = phase(since, delay, delay + LEAVING - 0.07);
        let size = if piece == Piece::Bomb { 1.0 + 0.5 * t } else { 1.0 + 0.7 * t - 1.7 * t * t };
        show(t, at(cell, piece).sized(size));
    }
    for &cell in effects.broken() {
        let t = phase(since, 0.0, 0.12);
        show(t, at(cell, Piece::Crate).moved(Point::new(0.07 * (2.0 * TAU * t).sin(), 0.0)));
    }
    for (cell, ice) in thawed(motion) {
        let t = phase(since, 0.0, LEAVING - 0.04);
        show(t, at(cell, ice).sized(1.0 + 0.3 * t).faded(1.0 - t * t));
    }
    for (from, exit, free) in gems(motion) {
        let t = phase(since, free, free + SHINING);
        let centre =
            tiles::travelling(from, exit, since) - Point::new(0.0, lift(exit) * ease_out(t));
        let gem = Sprite::new(Art::Piece(plane.lattice(), Piece::Gem), centre);
        show(t, gem.sized(1.0 + 0.45 * ease_out(t)).faded(1.0 - phase(t, 0.65, 1.0)));
    }
}

/// How far something can float up from `from` and stay on the board.
fn lift(from: Point) -> f32 {
    (from.y - 0.6).clamp(0.0, 0.8)
}

fn thawed(motion: &Motion) -> impl Iterator<Item = (Cell, Piece)> {
    let board = motion.before.board();
    motion.effects.thawed().iter().filter_map(|&cell| Some((cell, board.piece(cell)?)))
}

/// Adds the sparks, the rings and the floating points.
pub(super) fn flourish(scene: &mut Scene, motion: &Motion, since: f32, palette: &Palette) {
    let (plane, effects) = (plane_of(&motion.before), &motion.effects);
    let after = |start: f32| phase(since, start, start + SPARKING);
    let shade = |colour: Rgb| {
        if palette.is_dark { colour.mix(Rgb::WHITE, 0.3) } else { colour.mix(Rgb::BLACK, 0.2) }
    };

    let (popped, group) = (effects.popped(), effects.group_len());
    let longest = scene.extent.x.max(scene.extent.y);
    let sparks =
        if longest > LONGEST_WITH_SPARKS { 0 } else { (2 * popped.len()).min(MOST_SPARKS) };
    let reach = (0.35 + 0.28 * (popped.len() as f32).sqrt()).min(2.2);
    for n in 0..sparks {
        let (cell, piece) = popped[n * popped.len() / sparks];
        let spark = Sprite::new(Art::Disc(shade(piece.into())), plane.centre(cell));
        scene.sprites.extend(thrown(spark.sized(0.16 + 0.06 * reach), n, reach, after(0.05)));
    }
    let start = plane.centre(motion.origin());
    if let Some(&(_, piece)) =
        popped.iter().find(|&&(cell, _)| group >= LARGE_GROUP && effects.is_in_group(cell))
    {
        scene.sprites.extend(ring(start, shade(piece.into()), 2.0 * reach, after(0.0)));
    }

    let bombs = effects.blasted().iter().filter(|&&(_, piece)| piece == Piece::Bomb);
    for centre in bombs.take(MOST_THROWING).map(|&(cell, _)| plane.centre(cell)) {
        let t = phase(since, 0.08, 0.36);
        let flash = Sprite::new(Art::Flash, centre).sized(in_steps(1.2 + 1.9 * ease_out(t)));
        scene.sprites.extend((0.0 < t && t < 1.0).then(|| flash.faded(1.0 - t * t)));
    }

    let mut throw = |art, size, centre: Point, start: f32| {
        let piece = |n| {
            thrown(Sprite::new(art, centre).sized(size), n + centre.x as usize, 1.0, after(start))
        };
        scene.sprites.extend((0..4).filter_map(piece));
    };
    for &cell in effects.broken().iter().take(MOST_THROWING) {
        throw(Art::Splinter(Piece::Crate.into()), 0.62, plane.centre(cell), 0.1);
    }
    for (cell, ice) in thawed(motion).take(MOST_THROWING) {
        let frost =
            if palette.is_dark { ice.into() } else { Rgb::from(ice).mix(palette.accent, 0.4) };
        throw(Art::Splinter(frost), 0.42, plane.centre(cell), 0.0);
    }
    for (_, exit, free) in gems(motion).take(MOST_THROWING) {
        let top = exit - Point::new(0.0, lift(exit));
        throw(Art::Twinkle(shade(Piece::Gem.into())), 0.55, top, free);
    }

    let (points, t) = (motion.shown_points().unwrap_or(0), phase(since, 0.04, FLOATING));
    if points != 0 && 0.0 < t && t < 1.0 {
        // Larger for a larger pop, and never too small to read on a large board.
        let size = (0.5 + 0.2 * reach).max(longest / 26.0);
        let margin = (0.3 * size * (points.to_string().len() + 1) as f32).min(scene.extent.x / 2.0);
        let from = Point::new(start.x.clamp(margin, scene.extent.x - margin), start.y);
        let figure =
            Sprite::new(Art::Points(points), from - Point::new(0.0, lift(from) * ease_out(t)));
        scene.sprites.push(figure.sized(size).faded(phase(t, 0.0, 0.1) - phase(t, 0.7, 1.0)));
    }
}

/// Fragment number `n`, which flies out about as far as `reach` and shrinks as it falls.
fn thrown(sprite: Sprite, n: usize, reach: f32, t: f32) -> Option<Sprite> {
    let (sin, cos) = (n as f32 * GOLDEN_TURN * TAU + 0.6).sin_cos();
    let out = reach * [1.0, 0.65, 0.85][n % 3] * ease_out(t);
    let path = Point::new(sin * out, 0.3 * t * t - cos * out - 0.15 * hop(t));
    (0.0 < t && t < 1.0).then(|| sprite.moved(path).sized(sprite.size * (1.0 - t * t)))
}

fn ring(centre: Point, colour: Rgb, size: f32, t: f32) -> Option<Sprite> {
    let ring =
        Sprite::new(Art::Ring(colour), centre).sized(in_steps(1.0 + (size - 1.0) * ease_out(t)));
    (0.0 < t && t < 0.7).then(|| ring.faded(1.0 - t / 0.7))
}

/// Rounds a size, since each size is cached as its own picture and a large one is slow to draw.
fn in_steps(size: f32) -> f32 {
    (size * 6.0).round() / 6.0
}
