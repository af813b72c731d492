//! How each piece looks. Each has a shape of its own, so that no one needs to tell colours apart.

use repop_core::board::{Colour, Lattice, Piece};
use tiny_skia::Transform;

use super::{GAP, Pen};
use crate::outline::{around, body, circle, lines, moved, polygon, rounded, square, star, symbol};
use crate::{Palette, Rgb};

pub(super) fn sketch(
    pen: &mut Pen,
    lattice: Lattice,
    piece: Piece,
    palette: &Palette,
    symbols: bool,
) {
    let fill = Rgb::from(piece);
    match piece {
        Piece::Coloured(colour) => coloured(pen, lattice, colour, palette, symbols),
        Piece::Stone => stone(pen, fill),
        Piece::Rainbow => rainbow(pen),
        Piece::Bomb => bomb(pen, fill),
        Piece::Gem => gem(pen, fill),
        Piece::Crate => wooden_crate(pen, lattice, fill),
        Piece::Ice(colour) => ice(pen, lattice, fill, colour, symbols),
        _ => unreachable!(),
    }
}

fn coloured(pen: &mut Pen, lattice: Lattice, colour: Colour, palette: &Palette, symbols: bool) {
    let fill = Rgb::from(colour);
    if colour == Colour::White && !palette.is_dark {
        // White matches the light background, so a rim makes it as visible as the other colours.
        pen.fill(&body(lattice, GAP), palette.dim);
        pen.fill(&body(lattice, GAP + 0.07), Rgb::WHITE);
    } else {
        pen.fill(&body(lattice, GAP), fill);
    }
    if symbols {
        pen.fill(&symbol(colour), fill.mix(Rgb::BLACK, 0.58));
    }
}

fn stone(pen: &mut Pen, grey: Rgb) {
    let rim = [
        (-0.2, -0.46),
        (0.22, -0.44),
        (0.47, -0.12),
        (0.42, 0.3),
        (0.14, 0.47),
        (-0.3, 0.43),
        (-0.48, 0.1),
        (-0.43, -0.24),
    ];
    pen.fill(&rounded(&rim, 0.07), grey);
    let lit = [(-0.18, -0.39), (0.19, -0.37), (0.05, -0.12), (-0.37, -0.02), (-0.36, -0.21)];
    pen.fill(&rounded(&lit, 0.04), grey.mix(Rgb::WHITE, 0.18));
    let cracks: [&[(f32, f32)]; 2] =
        [&[(0.05, -0.1), (-0.05, 0.12), (0.04, 0.34)], &[(0.05, -0.1), (0.31, 0.02)]];
    pen.stroke(&lines(&cracks), grey.mix(Rgb::BLACK, 0.45), 0.045);
}

fn rainbow(pen: &mut Pen) {
    use Colour::{Blue, Green, Orange, Purple, Red, Yellow};
    for (sixth, colour) in [Red, Orange, Yellow, Green, Blue, Purple].into_iter().enumerate() {
        let rim = (0..=8).map(|n| around((sixth as f32 + n as f32 / 8.0) / 6.0, 0.475));
        pen.fill(&polygon(rim.chain([(0.0, 0.0)])), colour.into());
    }
    pen.fill(&circle(0.0, 0.0, 0.17), Rgb::WHITE);
}

fn bomb(pen: &mut Pen, iron: Rgb) {
    // The pale rim shows the bomb against a dark field.
    let steel = iron.mix(Rgb::WHITE, 0.55);
    pen.stroke(&lines(&[&[(0.2, -0.2), (0.24, -0.3), (0.33, -0.33)]]), Piece::Crate.into(), 0.06);
    pen.fill(&rounded(&[(0.03, -0.22), (0.13, -0.32), (0.31, -0.14), (0.21, -0.04)], 0.03), steel);
    pen.fill(&circle(-0.07, 0.09, 0.39), steel);
    pen.fill(&circle(-0.07, 0.09, 0.355), iron);
    let arc = (0..=6).map(|n| around(0.76 + n as f32 * 0.03, 0.24));
    let shine: Vec<(f32, f32)> = arc.map(|(x, y)| (x - 0.07, y + 0.09)).collect();
    pen.stroke(&lines(&[&shine]), Rgb::WHITE, 0.06);
    let spark = |size: f32| {
        moved(star(6, 0.16 * size, 0.07 * size), Transform::from_translate(0.34, -0.34))
    };
    pen.fill(&spark(1.0), Colour::Orange.into());
    pen.fill(&spark(0.55), Colour::Yellow.into());
}

fn gem(pen: &mut Pen, gold: Rgb) {
    let (top, waist, tip) = (-0.35, -0.09, (0.0, 0.44));
    let rim = polygon([(-0.25, top), (0.25, top), (0.46, waist), tip, (-0.46, waist)]);
    let facets = [
        (vec![(-0.25, top), (-0.17, waist), (-0.46, waist)], Rgb::WHITE, 0.45),
        (vec![(0.0, top), (0.17, waist), (-0.17, waist)], Rgb::WHITE, 0.85),
        (vec![(0.25, top), (0.46, waist), (0.17, waist)], Rgb::BLACK, 0.08),
        (vec![(-0.17, waist), (0.17, waist), tip], Rgb::WHITE, 0.4),
        (vec![(0.17, waist), (0.46, waist), tip], Rgb::BLACK, 0.25),
    ];
    pen.fill(&rim, gold);
    for (corners, tint, share) in facets {
        pen.fill(&polygon(corners), gold.mix(tint, share));
    }
    pen.stroke(&rim, gold.mix(Rgb::BLACK, 0.4), 0.035);
}

fn wooden_crate(pen: &mut Pen, lattice: Lattice, wood: Rgb) {
    // Among round or six-sided pieces a crate is smaller, so that its corners do not touch them.
    let half = if lattice == Lattice::Square { 0.5 - GAP } else { 0.395 };
    let inner = half - 0.12;
    pen.fill(&square(half, 0.06), wood);
    pen.fill(&square(inner, 0.01), wood.mix(Rgb::BLACK, 0.45));
    let braces = lines(&[&[(-inner, -inner), (inner, inner)], &[(inner, -inner), (-inner, inner)]]);
    pen.stroke(&braces, wood, 0.12);
    for (x, y) in [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)] {
        let nail = circle(x * (half - 0.075), y * (half - 0.075), 0.025);
        pen.fill(&nail, wood.mix(Rgb::BLACK, 0.58));
    }
}

fn ice(pen: &mut Pen, lattice: Lattice, frost: Rgb, colour: Colour, symbols: bool) {
    let block = match lattice {
        Lattice::Square => square(0.44, 0.03),
        Lattice::Hex => body(lattice, 0.06),
        Lattice::Bubble => polygon((0..6).map(|n| around(n as f32 / 6.0, 0.48))),
    };
    pen.fill(&block, frost);
    pen.stroke(&block, frost.mix(Colour::Blue.into(), 0.45), 0.04);
    let (inside, shrunk) = (Rgb::from(colour), Transform::from_scale(0.64, 0.64));
    pen.fill(&moved(body(lattice, 0.0), shrunk), inside.mix(Rgb::BLACK, 0.3));
    pen.fill(&moved(body(lattice, GAP), shrunk), inside);
    if symbols {
        let small = moved(symbol(colour), Transform::from_scale(0.75, 0.75));
        pen.fill(&small, inside.mix(Rgb::BLACK, 0.58));
    }
    let glints: [&[(f32, f32)]; 2] =
        [&[(-0.33, -0.06), (-0.06, -0.33)], &[(0.16, 0.31), (0.31, 0.16)]];
    pen.stroke(&lines(&glints), Rgb::WHITE, 0.055);
}
