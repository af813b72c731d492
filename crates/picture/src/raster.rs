//! A scene as pixels, with no display.

use std::collections::HashMap;

use tiny_skia::{FillRule, Pixmap, Transform};

use super::sprite::paint;
use super::{Art, Point, Rgb, Scene, Slab, Sprite, Style, lettering, outline};

/// Past this many bytes of sprites, a [`Raster`] starts afresh.
const MOST_BYTES: usize = 24 << 20;

/// Where a scene lies among pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// The pixel at the scene's top left corner.
    pub origin: Point,
    /// Pixels to a cell. It is whole where there is room, which keeps the gaps between tiles even.
    pub unit: f32,
}

impl Placement {
    /// The largest placement of `extent` in the middle of `room`, with cells of at most `largest` pixels.
    pub fn fit(extent: Point, room: Point, largest: f32) -> Self {
        let unit = (room.x / extent.x).min(room.y / extent.y).min(largest);
        let unit = if unit >= 1.0 { unit.floor() } else { unit.max(0.01) };
        let spare = (room - extent * unit) * 0.5;
        Self { origin: Point::new(spare.x.round(), spare.y.round()), unit }
    }

    /// Converts a `point` of the scene to pixels.
    pub fn of(self, point: Point) -> Point {
        self.origin + point * self.unit
    }

    /// The size at which to draw `sprite`.
    pub fn size(self, sprite: &Sprite) -> u32 {
        (sprite.size * self.unit).round().max(1.0) as u32
    }

    /// The top left pixel of `sprite`, whose picture is `width` by `height`.
    pub fn corner(self, sprite: &Sprite, width: u32, height: u32) -> Point {
        let corner = self.of(sprite.centre) - Point::new(width as f32, height as f32) * 0.5;
        // The nudge sends every half pixel the same way, whatever its rounding error.
        Point::new((corner.x + 0.01).round(), (corner.y + 0.01).round())
    }
}

/// Draws scenes, and keeps the sprites for the next one.
#[derive(Default)]
pub struct Raster {
    style: Style,
    sprites: HashMap<(Art, u32), Pixmap>,
    bytes: usize,
}

impl Raster {
    /// A rasteriser that draws in `style`.
    pub fn new(style: Style) -> Self {
        Self { style, ..Self::default() }
    }

    /// Draws `scene` on a clear ground, as large as fits, with cells of at most `largest` pixels.
    pub fn thumbnail(&mut self, scene: &Scene, width: u32, height: u32, largest: f32) -> Pixmap {
        let mut pixmap = Pixmap::new(width.max(1), height.max(1)).expect("a picture has a size");
        let room = Point::new(width as f32, height as f32);
        self.draw(scene, Placement::fit(scene.extent, room, largest), &mut pixmap);
        pixmap
    }

    /// Draws `scene` over what is already there.
    pub fn draw(&mut self, scene: &Scene, placement: Placement, onto: &mut Pixmap) {
        if self.bytes > MOST_BYTES {
            *self = Self::new(self.style);
        }
        scene.slabs.iter().for_each(|slab| fill(slab, placement, onto));
        for sprite in &scene.sprites {
            let size = placement.size(sprite);
            let art = self.sprites.entry((sprite.art, size));
            let art = art.or_insert_with(|| {
                let art = sprite.art.draw(size, &self.style);
                self.bytes += art.data().len();
                art
            });
            stamp(art, placement.corner(sprite, art.width(), art.height()), sprite.opacity, onto);
        }
        scene.frames.iter().for_each(|slab| fill(slab, placement, onto));
        for label in &scene.labels {
            let at = placement.of(label.at) + Point::new(0.0, 13.0);
            let words = lettering::Words::new(&label.text, 11.0, false);
            words.draw(at - Point::new(words.width() / 2.0, 0.0), self.style.palette.dim, onto);
        }
    }
}

/// A picture that is all of one colour.
pub fn blank(width: u32, height: u32, Rgb([red, green, blue]): Rgb) -> Pixmap {
    let mut pixmap = Pixmap::new(width.max(1), height.max(1)).expect("a picture has a size");
    pixmap.fill(tiny_skia::Color::from_rgba8(red, green, blue, 255));
    pixmap
}

pub(super) fn fill(slab: &Slab, placement: Placement, onto: &mut Pixmap) {
    let near = placement.of(slab.rect.corner);
    let size = slab.rect.size * placement.unit;
    let far = near + Point::new(size.x.max(1.0), size.y.max(1.0));
    let corners = [(near.x, near.y), (far.x, near.y), (far.x, far.y), (near.x, far.y)];
    let corners = corners.map(|(x, y)| (x.round(), y.round()));
    let path = outline::rounded(&corners, slab.radius * placement.unit);
    onto.fill_path(&path, &paint(slab.colour), FillRule::Winding, Transform::identity(), None);
}

/// Blends pixel for pixel. The rasteriser's general way is far slower, and a GIF stamps every tile of every frame.
fn stamp(art: &Pixmap, corner: Point, opacity: f32, onto: &mut Pixmap) {
    let (left, top, opacity) = (corner.x as isize, corner.y as isize, (opacity * 256.0) as u32);
    let (art_width, width) = (art.width() as usize, onto.width() as usize);
    let skipped = |start: isize| (start.min(0).unsigned_abs(), start.max(0).unsigned_abs());
    let ((art_left, left), (art_top, top)) = (skipped(left), skipped(top));
    let art_rows = art.data().as_chunks::<4>().0.chunks(art_width).skip(art_top);
    let rows = onto.data_mut().as_chunks_mut::<4>().0.chunks_mut(width).skip(top);
    for (art_row, row) in art_rows.zip(rows) {
        for (over, under) in art_row.iter().skip(art_left).zip(row.iter_mut().skip(left)) {
            if over[3] == u8::MAX && opacity == 256 {
                *under = *over;
            } else if over[3] > 0 {
                let over = over.map(|channel| u32::from(channel) * opacity / 256);
                let blend =
                    |i: usize| (over[i] + u32::from(under[i]) * (255 - over[3]) / 255) as u8;
                *under = std::array::from_fn(blend);
            }
        }
    }
}
