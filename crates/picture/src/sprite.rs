//! Small pictures, drawn once at a size and then stamped. Stamping is what keeps 10,000 tiles quick.

mod figures;
mod pieces;

use repop_core::board::{Lattice, Piece};
use repop_core::plane::HEX_RADIUS;
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, Pixmap, Stroke, StrokeDash, Transform};

use super::outline::{Icon, body, circle, lines, polygon, star};
use super::{Palette, Rgb};

const GAP: f32 = 0.035;
/// Below this many pixels a symbol is only noise.
const SMALLEST_WITH_SYMBOL: u32 = 12;

/// What a sprite shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Art {
    /// A tile, a bubble or a special piece.
    Piece(Lattice, Piece),
    /// An empty cell.
    Socket(Lattice),
    /// A brick wall.
    Wall(Lattice),
    /// A solid line round a cell.
    Outline(Lattice, Rgb),
    /// A dashed line round a cell.
    Dashed(Lattice, Rgb),
    /// The launcher, turned this many degrees to the right.
    Barrel(i8),
    /// The fire of a bomb.
    Flash,
    /// The thin circle that a large pop sends out.
    Ring(Rgb),
    /// A fragment of a crate or of ice.
    Splinter(Rgb),
    /// A four-pointed star.
    Twinkle(Rgb),
    /// The points that a move scored, as tall as the sprite and as wide as they need.
    Points(i64),
    /// A filled circle.
    Disc(Rgb),
    /// An icon in this colour.
    Icon(Icon, Rgb),
}

/// The user's choices about how things look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    /// The theme's colours.
    pub palette: Palette,
    /// Whether each colour also has a symbol, for players who cannot tell colours apart.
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

/// One outline of a sprite, in units of a cell round the origin.
pub struct Mark {
    /// The shape.
    pub path: Path,
    /// The colour of the fill or the stroke.
    pub colour: Rgb,
    /// The stroke's width, or `None` to fill the path by the even-odd rule.
    pub width: Option<f32>,
}

impl Mark {
    /// No stroke is drawn thinner than a `pixel`.
    fn draw(&self, pixmap: &mut Pixmap, transform: Transform, pixel: f32) {
        let paint = paint(self.colour);
        let Some(width) = self.width else {
            return pixmap.fill_path(&self.path, &paint, FillRule::EvenOdd, transform, None);
        };
        let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
        let stroke = Stroke { width: width.max(pixel), line_cap, line_join, ..Stroke::default() };
        pixmap.stroke_path(&self.path, &paint, &stroke, transform, None);
    }
}

#[derive(Default)]
struct Pen(Vec<Mark>);

impl Pen {
    fn fill(&mut self, path: &Path, colour: Rgb) {
        self.0.push(Mark { path: path.clone(), colour, width: None });
    }

    fn stroke(&mut self, path: &Path, colour: Rgb, width: f32) {
        self.0.push(Mark { path: path.clone(), colour, width: Some(width) });
    }
}

impl Art {
    /// Draws the art for cells `size` pixels high, centred in a picture that just holds it.
    pub fn draw(self, size: u32, style: &Style) -> Pixmap {
        let size = size.max(1);
        if let Self::Points(points) = self {
            return figures::points(points, size, &style.palette);
        }
        let unit = size as f32;
        let overhang = match self {
            Self::Piece(Lattice::Hex, _)
            | Self::Socket(Lattice::Hex)
            | Self::Wall(Lattice::Hex)
            | Self::Dashed(Lattice::Hex, _)
            | Self::Outline(Lattice::Hex, _) => ((HEX_RADIUS - 0.5) * unit).ceil() as u32,
            _ => 0,
        };
        let mut pixmap = Pixmap::new(size + 2 * overhang, size).expect("a sprite has a size");
        let middle = (pixmap.width() as f32 / 2.0, unit / 2.0);
        let transform = Transform::from_row(unit, 0.0, 0.0, unit, middle.0, middle.1);
        let symbols = style.symbols && size >= SMALLEST_WITH_SYMBOL;
        for mark in self.marks(&Style { symbols, ..*style }) {
            mark.draw(&mut pixmap, transform, 1.0 / unit);
        }
        pixmap
    }

    /// The art's outlines, from the back to the front.
    pub fn marks(self, style: &Style) -> Vec<Mark> {
        let (mut marks, palette, symbols) = (Pen::default(), &style.palette, style.symbols);
        let pen = &mut marks;
        match self {
            Self::Piece(lattice, piece) => pieces::sketch(pen, lattice, piece, palette, symbols),
            Self::Socket(lattice) => pen.fill(&body(lattice, GAP), palette.socket()),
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
            Self::Dashed(lattice, colour) => {
                let dashes = StrokeDash::new(vec![0.12, 0.125], 0.0);
                if let Some(ring) = dashes.and_then(|it| body(lattice, 0.055).dash(&it, 50.0)) {
                    pen.stroke(&ring, colour, 0.055);
                }
            }
            Self::Barrel(degrees) => figures::barrel(pen, degrees.into(), palette),
            Self::Flash => figures::flash(pen),
            Self::Ring(colour) => pen.stroke(&circle(0.0, 0.0, 0.48), colour, 0.028),
            Self::Splinter(colour) => {
                pen.fill(&polygon([(-0.45, 0.3), (0.1, -0.42), (0.42, -0.2), (-0.2, 0.42)]), colour)
            }
            Self::Twinkle(colour) => pen.fill(&star(4, 0.5, 0.14), colour),
            // Letters overlap, so they need the winding fill rule. `draw` handles them.
            Self::Points(_) => {}
            Self::Disc(colour) => pen.fill(&circle(0.0, 0.0, 0.5), colour),
            Self::Icon(icon, colour) => {
                let (outline, filled) = icon.outline();
                if filled {
                    pen.fill(&outline, colour);
                }
                pen.stroke(&outline, colour, 0.11);
            }
        }
        marks.0
    }
}
