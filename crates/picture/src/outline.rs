//! The outlines of bodies, symbols and icons, each in a box one unit wide around the origin.

use std::f32::consts::TAU;

use repop_core::board::{Colour, Lattice};
use repop_core::plane::HEX_RADIUS;
use tiny_skia::{Path, PathBuilder, Transform};

/// Draws with `pen`, which must leave something to fill or stroke.
fn path(pen: impl FnOnce(&mut PathBuilder)) -> Path {
    let mut builder = PathBuilder::new();
    pen(&mut builder);
    builder.finish().expect("every outline has a size")
}

fn trace(pen: &mut PathBuilder, points: impl IntoIterator<Item = (f32, f32)>) {
    for (index, (x, y)) in points.into_iter().enumerate() {
        if index == 0 { pen.move_to(x, y) } else { pen.line_to(x, y) }
    }
}

pub(super) fn polygon(points: impl IntoIterator<Item = (f32, f32)>) -> Path {
    path(|pen| {
        trace(pen, points);
        pen.close();
    })
}

pub(super) fn lines(lines: &[&[(f32, f32)]]) -> Path {
    path(|pen| lines.iter().for_each(|line| trace(pen, line.iter().copied())))
}

pub(super) fn moved(outline: Path, by: Transform) -> Path {
    outline.transform(by).expect("moving keeps an outline's size")
}

/// The point `turns` of the way round, clockwise from the top.
pub(super) fn around(turns: f32, radius: f32) -> (f32, f32) {
    let (sin, cos) = (turns * TAU).sin_cos();
    (radius * sin, -radius * cos)
}

pub(super) fn circle(x: f32, y: f32, radius: f32) -> Path {
    path(|pen| pen.push_circle(x, y, radius))
}

pub(super) fn star(points: usize, outer: f32, inner: f32) -> Path {
    let corner = |n: usize| around(n as f32 / (2 * points) as f32, [outer, inner][n % 2]);
    polygon((0..2 * points).map(corner))
}

/// A polygon with each corner rounded off from `cut` along its sides.
pub(super) fn rounded(corners: &[(f32, f32)], cut: f32) -> Path {
    let along = |(x, y): (f32, f32), (to_x, to_y): (f32, f32)| {
        let share = (cut / (to_x - x).hypot(to_y - y)).min(0.5);
        (x + (to_x - x) * share, y + (to_y - y) * share)
    };
    path(|pen| {
        let count = corners.len();
        for (index, &corner) in corners.iter().enumerate() {
            let enter = along(corner, corners[(index + count - 1) % count]);
            let leave = along(corner, corners[(index + 1) % count]);
            if index == 0 {
                pen.move_to(enter.0, enter.1)
            } else {
                pen.line_to(enter.0, enter.1)
            }
            pen.quad_to(corner.0, corner.1, leave.0, leave.1);
        }
        pen.close();
    })
}

pub(super) fn square(half: f32, cut: f32) -> Path {
    rounded(&[(-half, -half), (half, -half), (half, half), (-half, half)], cut)
}

/// The body of a piece, `inset` from the edge of its cell.
pub(super) fn body(lattice: Lattice, inset: f32) -> Path {
    match lattice {
        Lattice::Square => square(0.5 - inset, 0.22),
        Lattice::Hex => {
            let corner = |n| around(0.25 + n as f32 / 6.0, HEX_RADIUS * (1.0 - 2.0 * inset));
            rounded(&std::array::from_fn::<_, 6, _>(corner), 0.1)
        }
        Lattice::Bubble => circle(0.0, 0.0, 0.5 - inset * 0.7),
    }
}

/// A colour's symbol. None is a rotation of another, so each can be told at a glance.
pub(super) fn symbol(colour: Colour) -> Path {
    match colour {
        Colour::Red => circle(0.0, 0.0, 0.18),
        Colour::Green => rounded(&[(0.0, -0.24), (0.23, 0.17), (-0.23, 0.17)], 0.04),
        Colour::Blue => square(0.165, 0.03),
        Colour::Yellow => star(5, 0.26, 0.11),
        Colour::Purple => path(|pen| {
            pen.move_to(0.0, 0.22);
            pen.cubic_to(-0.44, -0.08, -0.12, -0.34, 0.0, -0.1);
            pen.cubic_to(0.12, -0.34, 0.44, -0.08, 0.0, 0.22);
        }),
        Colour::Orange => {
            let arm = [(-0.07, -0.22), (0.07, -0.22), (0.07, -0.07)];
            let quarter = |turns| arm.map(|p| (0..turns).fold(p, |(x, y): (f32, f32), _| (-y, x)));
            polygon((0..4).flat_map(quarter))
        }
        Colour::Cyan => polygon([
            (0.08, -0.28),
            (0.04, -0.06),
            (0.19, -0.06),
            (-0.08, 0.28),
            (-0.04, 0.06),
            (-0.19, 0.06),
        ]),
        Colour::Magenta => path(|pen| {
            pen.move_to(0.08, -0.22);
            pen.cubic_to(-0.3, -0.24, -0.3, 0.24, 0.08, 0.22);
            pen.quad_to(0.15, 0.2, 0.19, 0.14);
            pen.cubic_to(-0.08, 0.18, -0.1, -0.12, 0.08, -0.22);
        }),
        Colour::White => path(|pen| {
            pen.push_circle(0.0, 0.0, 0.22);
            pen.push_circle(0.0, 0.0, 0.125);
        }),
        _ => unreachable!(),
    }
}

/// A small sign for a button or a card. Fonts cannot be relied on to have these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Icon {
    /// A chevron that points left.
    Back,
    /// A chevron that points up.
    Up,
    /// A chevron that points down.
    Down,
    /// A filled triangle.
    Play,
    /// Two upright bars.
    Pause,
    /// A filled five-pointed star.
    Star,
    /// A diagonal cross.
    Cross,
    /// A tick.
    Tick,
    /// A slanted pencil.
    Pencil,
    /// Two overlapping sheets.
    Copy,
    /// Three dots.
    More,
    /// A cogwheel.
    Settings,
    /// A question mark.
    Help,
    /// A double arrow, left and right.
    Across,
    /// A double arrow, up and down.
    Upright,
    /// A plus sign.
    Plus,
    /// A minus sign.
    Minus,
    /// A slanted eraser.
    Eraser,
    /// A drop of paint.
    Drop,
    /// A diagonal line.
    Line,
    /// A square's outline.
    Rectangle,
    /// A pipette.
    Dropper,
    /// Two opposed arrows.
    Exchange,
    /// The four corners of a selection.
    Corners,
    /// Crosshairs.
    Target,
}

impl Icon {
    /// The icon's outline, and whether that is filled as well as stroked.
    pub(super) fn outline(self) -> (Path, bool) {
        let arc = |from: f32, to: f32, radius: f32, rise: f32| -> Vec<(f32, f32)> {
            let point = |n| around(from + (to - from) * n as f32 / 20.0, radius);
            (0..=20).map(point).map(|(x, y)| (x, y - rise)).collect()
        };
        let arrows: [&[(f32, f32)]; 3] = [
            &[(-0.4, 0.0), (0.4, 0.0)],
            &[(-0.22, -0.18), (-0.4, 0.0), (-0.22, 0.18)],
            &[(0.22, -0.18), (0.4, 0.0), (0.22, 0.18)],
        ];
        let turned = |outline, degrees| moved(outline, Transform::from_rotate(degrees));
        let chevron = || lines(&[&[(0.12, -0.28), (-0.16, 0.0), (0.12, 0.28)]]);
        let plus = || lines(&[&[(-0.32, 0.0), (0.32, 0.0)], &[(0.0, -0.32), (0.0, 0.32)]]);
        let outline = match self {
            Self::Back => chevron(),
            Self::Up => turned(chevron(), 90.0),
            Self::Down => turned(chevron(), -90.0),
            Self::Play => polygon([(-0.22, -0.3), (0.3, 0.0), (-0.22, 0.3)]),
            Self::Pause => path(|pen| {
                for x in [-0.22, 0.14] {
                    trace(pen, [(x, -0.3), (x + 0.08, -0.3), (x + 0.08, 0.3), (x, 0.3)]);
                    pen.close();
                }
            }),
            Self::Star => star(5, 0.4, 0.17),
            Self::Cross => turned(plus(), 45.0),
            Self::Tick => lines(&[&[(-0.28, 0.02), (-0.08, 0.22), (0.28, -0.2)]]),
            Self::Pencil => {
                polygon([(-0.34, 0.34), (-0.29, 0.1), (0.16, -0.35), (0.35, -0.16), (-0.1, 0.29)])
            }
            Self::Copy => lines(&[
                &[(-0.34, -0.12), (0.12, -0.12), (0.12, 0.34), (-0.34, 0.34), (-0.34, -0.12)],
                &[(-0.12, -0.34), (0.34, -0.34), (0.34, 0.12)],
            ]),
            Self::More => path(|pen| {
                [-0.32, 0.0, 0.32].into_iter().for_each(|x| pen.push_circle(x, 0.0, 0.03));
            }),
            Self::Settings => path(|pen| {
                let tooth = |n: usize| around((n as f32 - 0.5) / 24.0, [0.42, 0.29][n / 2 % 2]);
                trace(pen, (0..24).map(tooth));
                pen.close();
                pen.push_circle(0.0, 0.0, 0.1);
            }),
            Self::Help => {
                let hook = [arc(-0.22, 0.42, 0.2, 0.18), vec![(0.0, 0.08), (0.0, 0.14)]].concat();
                lines(&[&hook, &[(0.0, 0.36), (0.0, 0.38)]])
            }
            Self::Across => lines(&arrows),
            Self::Upright => turned(lines(&arrows), 90.0),
            Self::Eraser => lines(&[
                &[
                    (-0.4, 0.14),
                    (0.08, -0.36),
                    (0.4, -0.04),
                    (0.0, 0.36),
                    (-0.2, 0.36),
                    (-0.4, 0.14),
                ],
                &[(-0.18, -0.09), (0.14, 0.22)],
                &[(0.0, 0.36), (0.38, 0.36)],
            ]),
            Self::Drop => polygon([vec![(0.0, -0.42)], arc(0.16, 0.84, 0.28, -0.12)].concat()),
            Self::Line => lines(&[&[(-0.34, 0.34), (0.34, -0.34)]]),
            Self::Rectangle => square(0.34, 0.06),
            Self::Dropper => lines(&[
                &[(0.02, -0.18), (-0.32, 0.18), (-0.38, 0.38), (-0.18, 0.32), (0.18, -0.02)],
                &[(-0.06, -0.28), (0.28, 0.06)],
                &[(0.1, -0.18), (0.29, -0.37), (0.37, -0.29), (0.18, -0.1)],
            ]),
            Self::Exchange => lines(&[
                &[(-0.36, -0.18), (0.36, -0.18), (0.18, -0.36)],
                &[(0.36, 0.18), (-0.36, 0.18), (-0.18, 0.36)],
            ]),
            Self::Corners => path(|pen| {
                for (x, y) in [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)] {
                    trace(pen, [(0.15 * x, 0.36 * y), (0.36 * x, 0.36 * y), (0.36 * x, 0.15 * y)]);
                }
            }),
            Self::Target => path(|pen| {
                pen.push_circle(0.0, 0.0, 0.3);
                for turns in [0.0, 0.25, 0.5, 0.75] {
                    trace(pen, [around(turns, 0.16), around(turns, 0.44)]);
                }
            }),
            Self::Plus => plus(),
            Self::Minus => lines(&[&[(-0.32, 0.0), (0.32, 0.0)]]),
        };
        (outline, matches!(self, Self::Play | Self::Pause | Self::Star | Self::More))
    }
}
