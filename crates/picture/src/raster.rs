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
    let opacity = (opacity.min(1.0) * 256.0) as u32;
    let overlap = |start: f32, length: u32, room: u32| {
        let (start, length, room) = (start as i64, i64::from(length), i64::from(room));
        let (first, end) = (start.max(0), (start + length).min(room));
        (first < end).then(|| [first - start, first, end - first].map(|it| it as usize))
    };
    let Some([art_left, left, width]) = overlap(corner.x, art.width(), onto.width()) else {
        return;
    };
    let Some([art_top, top, height]) = overlap(corner.y, art.height(), onto.height()) else {
        return;
    };
    let (art_row, row) = (art.width() as usize, onto.width() as usize);
    let (over, under) = (art.data().as_chunks().0, onto.data_mut().as_chunks_mut().0);
    for down in 0..height {
        let over = &over[(art_top + down) * art_row + art_left..][..width];
        for (over, under) in over.iter().zip(&mut under[(top + down) * row + left..]) {
            *under = blend(*over, opacity, *under);
        }
    }
}

/// One pixel over another, with an `opacity` out of 256. It takes two channels at a time and has no
/// branch, so that a row of it becomes vector instructions.
fn blend(over: [u8; 4], opacity: u32, under: [u8; 4]) -> [u8; 4] {
    const EVEN: u32 = 0x00ff_00ff;
    let pairs = |pixel| [0, 8].map(|shift| u32::from_le_bytes(pixel) >> shift & EVEN);
    let over = pairs(over).map(|pair| (pair * opacity) >> 8 & EVEN);
    let shown = pairs(under).map(|pair| pair * (255 - (over[1] >> 16)));
    // This divides each channel by 255.
    let shown = shown.map(|pair| (pair + 0x0001_0001 + (pair >> 8 & EVEN)) >> 8 & EVEN);
    ((over[0] + shown[0]) | (over[1] + shown[1]) << 8).to_le_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_blend_shows_what_the_upper_pixel_leaves_of_the_lower() {
        for (alpha, lower) in (0..=255).flat_map(|alpha| (0..=255).map(move |it| (alpha, it))) {
            let left = (u32::from(lower) * u32::from(255 - alpha) / 255) as u8;
            let blended = blend([alpha, 0, alpha / 2, alpha], 256, [lower, lower, lower, 255]);
            assert_eq!(blended, [alpha + left, left, alpha / 2 + left, 255]);
        }
        assert_eq!(blend([200, 100, 0, 255], 128, [0, 0, 255, 255]), [100, 50, 128, 255]);
    }

    #[test]
    fn a_stamp_is_cut_off_at_each_edge() {
        let art = blank(2, 2, Rgb([9, 9, 9]));
        let inked = |x, y| {
            let mut onto = Pixmap::new(3, 2).unwrap();
            stamp(&art, Point::new(x, y), 1.0, &mut onto);
            String::from_iter(onto.pixels().iter().map(|it| if it.red() == 9 { '#' } else { '.' }))
        };
        let cases = [inked(-1.0, -1.0), inked(2.0, 1.0), inked(1.0, 0.0), inked(3.0, -2.0)];
        assert_eq!(cases, ["#.....", ".....#", ".##.##", "......"]);
    }
}
