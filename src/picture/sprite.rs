//! Small pictures, drawn once at a size and then stamped. Stamping is what keeps 10,000 tiles quick.

mod pieces;

use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, Pixmap, Stroke, StrokeDash, Transform};

use super::outline::{Icon, body, circle, lines};
use super::plane::HEX_RADIUS;
use super::{Palette, Rgb};
use crate::board::{Lattice, Piece};

const GAP: f32 = 0.035;
/// Below this many pixels a symbol is only noise.
const SMALLEST_WITH_SYMBOL: u32 = 12;

/// What a sprite shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Art {
    Piece(Lattice, Piece),
    /// An empty cell.
    Socket(Lattice),
    Wall(Lattice),
    Outline(Lattice, Rgb),
    /// The dashed ring where a shot will land.
    Landing(Rgb),
    Disc(Rgb),
    Icon(Icon, Rgb),
}

/// The user's choices about how things look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Style {
    pub palette: Palette,
    pub symbols: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self { palette: Palette::DARK, symbols: true }
    }
}

pub(super) fn paint(colour: Rgb) -> Paint<'static> {
    let mut paint = Paint::default();
    let [red, green, blue] = colour.0;
    paint.set_color_rgba8(red, green, blue, 255);
    paint
}

struct Pen {
    pixmap: Pixmap,
    transform: Transform,
    /// One pixel, in units.
    pixel: f32,
}

impl Pen {
    fn fill(&mut self, path: &Path, colour: Rgb) {
        self.pixmap.fill_path(path, &paint(colour), FillRule::EvenOdd, self.transform, None);
    }

    fn stroke(&mut self, path: &Path, colour: Rgb, width: f32) {
        let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
        let stroke =
            Stroke { width: width.max(self.pixel), line_cap, line_join, ..Stroke::default() };
        self.pixmap.stroke_path(path, &paint(colour), &stroke, self.transform, None);
    }
}

impl Art {
    /// Draws it for cells that are `size` pixels high, in the middle of a picture that just holds it.
    pub fn draw(self, size: u32, style: &Style) -> Pixmap {
        let size = size.max(1);
        let unit = size as f32;
        let overhang = match self {
            Self::Piece(Lattice::Hex, _)
            | Self::Socket(Lattice::Hex)
            | Self::Wall(Lattice::Hex)
            | Self::Outline(Lattice::Hex, _) => ((HEX_RADIUS - 0.5) * unit).ceil() as u32,
            _ => 0,
        };
        let pixmap = Pixmap::new(size + 2 * overhang, size).expect("a sprite has a size");
        let middle = (pixmap.width() as f32 / 2.0, unit / 2.0);
        let transform = Transform::from_row(unit, 0.0, 0.0, unit, middle.0, middle.1);
        let mut pen = Pen { pixmap, transform, pixel: 1.0 / unit };
        self.sketch(&mut pen, &style.palette, style.symbols && size >= SMALLEST_WITH_SYMBOL);
        pen.pixmap
    }

    fn sketch(self, pen: &mut Pen, palette: &Palette, symbols: bool) {
        match self {
            Self::Piece(lattice, piece) => pieces::sketch(pen, lattice, piece, palette, symbols),
            Self::Socket(lattice) => {
                pen.fill(&body(lattice, GAP), palette.socket());
            }
            Self::Wall(lattice) => {
                pen.fill(&body(lattice, GAP), palette.line);
                let joints: [&[(f32, f32)]; 5] = [
                    &[(-0.36, -0.14), (0.36, -0.14)],
                    &[(-0.36, 0.14), (0.36, 0.14)],
                    &[(0.0, -0.14), (0.0, 0.14)],
                    &[(-0.16, -0.38), (-0.16, -0.14)],
                    &[(0.16, 0.14), (0.16, 0.38)],
                ];
                pen.stroke(&lines(&joints), palette.panel, 0.03);
            }
            Self::Outline(lattice, colour) => pen.stroke(&body(lattice, 0.045), colour, 0.065),
            Self::Landing(colour) => {
                let dashes = StrokeDash::new(vec![0.13, 0.105], 0.0);
                let ring = dashes.and_then(|dashes| circle(0.0, 0.0, 0.45).dash(&dashes, 50.0));
                ring.iter().for_each(|ring| pen.stroke(ring, colour, 0.05));
            }
            Self::Disc(colour) => pen.fill(&circle(0.0, 0.0, 0.5), colour),
            Self::Icon(icon, colour) => {
                let (outline, filled) = icon.outline();
                if filled {
                    pen.fill(&outline, colour);
                }
                pen.stroke(&outline, colour, 0.11);
            }
        }
    }
}
