//! The larger sprites that are not pieces.

use repop_core::board::Colour;
use repop_core::plane::Point;
use repop_core::text::gain;
use tiny_skia::{Pixmap, Transform};

use super::Pen;
use crate::lettering::Words;
use crate::outline::{circle, moved, rounded, star};
use crate::{Palette, Rgb};

pub(super) fn barrel(pen: &mut Pen, degrees: f32, palette: &Palette) {
    let metal = palette.line.mix(palette.dim, 0.3);
    let part =
        |corners: &[(f32, f32)]| moved(rounded(corners, 0.03), Transform::from_rotate(degrees));
    pen.fill(&part(&[(-0.21, -0.1), (-0.14, -0.43), (0.14, -0.43), (0.21, -0.1)]), metal);
    pen.fill(&part(&[(-0.17, -0.39), (-0.17, -0.465), (0.17, -0.465), (0.17, -0.39)]), palette.dim);
    pen.fill(&circle(0.0, 0.0, 0.31), metal);
    pen.fill(&circle(0.0, 0.0, 0.25), palette.background);
}

pub(super) fn flash(pen: &mut Pen) {
    pen.fill(&star(11, 0.5, 0.33), Colour::Orange.into());
    pen.fill(&star(8, 0.34, 0.22), Colour::Yellow.into());
    pen.fill(&circle(0.0, 0.0, 0.13), Rgb::WHITE);
}

/// A move's points, with a halo so that they can be read over any tile.
pub(super) fn points(points: i64, height: u32, palette: &Palette) -> Pixmap {
    let size = height as f32;
    let (words, halo) = (Words::new(&gain(points), 0.95 * size, true), 0.1 * size);
    let width = (words.width() + 2.0 * halo).ceil() as u32;
    let mut pixmap = Pixmap::new(width.max(1), height).expect("a sprite has a size");
    let baseline = Point::new(halo, 0.8 * size);
    words.outline(baseline, palette.panel, halo, &mut pixmap);
    words.draw(baseline, if points < 0 { palette.bad } else { palette.text }, &mut pixmap);
    pixmap
}
