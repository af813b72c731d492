//! Small pictures, drawn once at a size and then stamped. Stamping is what keeps 10,000 tiles quick.

use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, Pixmap, Stroke, StrokeDash, Transform};

use super::outline::{self, Icon, around, body, circle, lines, polygon};
use super::plane::HEX_RADIUS;
use super::{Palette, Rgb};
use crate::board::{Colour, Lattice, Piece};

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
            Self::Piece(lattice, Piece::Coloured(colour)) => {
                let (outline, fill) = (body(lattice, GAP), Rgb::from(colour));
                pen.fill(&outline, fill);
                if colour == Colour::White && !palette.is_dark {
                    pen.stroke(&body(lattice, GAP + 0.01), palette.dim.mix(fill, 0.4), 0.03);
                }
                if symbols {
                    pen.fill(&outline::symbol(colour), fill.mix(Rgb::BLACK, 0.58));
                }
            }
            Self::Piece(_, Piece::Stone) => stone(pen),
            Self::Piece(_, Piece::Rainbow) => rainbow(pen),
            Self::Piece(_, Piece::Bomb) => bomb(pen),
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

fn stone(pen: &mut Pen) {
    let grey = Rgb::hex(0x6b7284);
    pen.fill(&body(Lattice::Bubble, GAP), grey);
    let cracks: [&[(f32, f32)]; 2] = [
        &[(-0.12, -0.32), (0.04, -0.08), (-0.08, 0.1), (0.02, 0.32)],
        &[(0.04, -0.08), (0.28, 0.0)],
    ];
    pen.stroke(&lines(&cracks), grey.mix(Rgb::BLACK, 0.45), 0.05);
}

fn rainbow(pen: &mut Pen) {
    use Colour::{Blue, Green, Orange, Purple, Red, Yellow};
    for (sixth, colour) in [Red, Orange, Yellow, Green, Blue, Purple].into_iter().enumerate() {
        let rim = (0..=8).map(|n| around((sixth as f32 + n as f32 / 8.0) / 6.0, 0.475));
        pen.fill(&polygon(rim.chain([(0.0, 0.0)])), colour.into());
    }
    pen.fill(&circle(0.0, 0.0, 0.17), Rgb::WHITE);
}

fn bomb(pen: &mut Pen) {
    pen.fill(&body(Lattice::Bubble, GAP), Rgb::hex(0xffe2b0));
    let iron = Rgb::hex(0x20232c);
    pen.stroke(&lines(&[&[(0.0, 0.0), (0.22, -0.22)]]), iron, 0.11);
    pen.fill(&circle(-0.04, 0.05, 0.27), iron);
    pen.fill(&circle(-0.13, -0.04, 0.055), Rgb::WHITE);
    pen.fill(&circle(0.25, -0.25, 0.085), Colour::Red.into());
}
