//! A line of text as an outline, in the window's typeface.

use tiny_skia::{FillRule, LineJoin, Path, PathBuilder, Pixmap, Stroke, Transform};
use ttf_parser::{Face, OutlineBuilder, Tag};

use super::sprite::paint;
use super::{Point, Rgb};

pub(super) struct Words {
    pen: PathBuilder,
    /// Where the next letter starts, in the font's units.
    advance: f32,
    scale: f32,
}

impl Words {
    /// Lays out `text` at `size` pixels. Letters that the font lacks are left out.
    pub fn new(text: &str, size: f32, bold: bool) -> Self {
        let mut face = Face::parse(super::TYPEFACE, 0).expect("the font is built in");
        face.set_variation(Tag::from_bytes(b"wght"), if bold { 600.0 } else { 400.0 });
        let scale = size / f32::from(face.units_per_em());
        let mut words = Self { pen: PathBuilder::new(), advance: 0.0, scale };
        for glyph in text.chars().filter_map(|letter| face.glyph_index(letter)) {
            face.outline_glyph(glyph, &mut words);
            words.advance += f32::from(face.glyph_hor_advance(glyph).unwrap_or(0));
        }
        words
    }

    pub fn width(&self) -> f32 {
        self.advance * self.scale
    }

    /// Draws with the start of the baseline `at` a pixel.
    pub fn draw(&self, at: Point, colour: Rgb, onto: &mut Pixmap) {
        if let Some(path) = self.path(at) {
            onto.fill_path(&path, &paint(colour), FillRule::Winding, Transform::identity(), None);
        }
    }

    /// Draws a line this many pixels wide round each letter.
    pub fn outline(&self, at: Point, colour: Rgb, width: f32, onto: &mut Pixmap) {
        let stroke = Stroke { width, line_join: LineJoin::Round, ..Stroke::default() };
        if let Some(path) = self.path(at) {
            onto.stroke_path(&path, &paint(colour), &stroke, Transform::identity(), None);
        }
    }

    fn path(&self, at: Point) -> Option<Path> {
        let transform = Transform::from_row(self.scale, 0.0, 0.0, -self.scale, at.x, at.y);
        self.pen.clone().finish()?.transform(transform)
    }
}

impl OutlineBuilder for Words {
    fn move_to(&mut self, x: f32, y: f32) {
        self.pen.move_to(self.advance + x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.pen.line_to(self.advance + x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.pen.quad_to(self.advance + x1, y1, self.advance + x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.pen.cubic_to(self.advance + x1, y1, self.advance + x2, y2, self.advance + x, y);
    }

    fn close(&mut self) {
        self.pen.close();
    }
}
