//! The theme in force, and the pictures that have been drawn in it.

use std::cell::RefCell;
use std::collections::HashMap;

use iced::advanced::image::{FilterMethod, Handle, Image, Renderer as _};
use iced::{Color, Font, Rectangle, Renderer, Theme, font};
use repop_core::Digest;
use repop_core::level::Level;
use repop_core::plane::Point;
use repop_picture::{Art, Palette, Placement, Raster, Rgb, Scene, Style, blank, straight_rgba};
use tiny_skia::Pixmap;

pub(super) const REGULAR: Font = Font::with_name(repop_picture::TYPEFACE);
pub(super) const BOLD: Font = Font { weight: font::Weight::Semibold, ..REGULAR };

/// Past this many bytes of pictures, the cache starts afresh.
const CACHE_BYTES: usize = 24 << 20;

pub(super) fn colour(Rgb([red, green, blue]): Rgb) -> Color {
    Color::from_rgb8(red, green, blue)
}

/// Something to draw, with its size in real pixels.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Subject {
    Art(Art, u32),
    Thumbnail(Digest, u32, u32),
}

/// A picture that is ready to stamp.
#[derive(Clone, PartialEq)]
pub(super) struct Stamp {
    handle: Handle,
    pub width: u32,
    pub height: u32,
}

impl Stamp {
    /// Takes red, green, blue and alpha for each pixel.
    pub fn new(width: u32, height: u32, pixels: Vec<u8>) -> Self {
        Self { handle: Handle::from_rgba(width, height, pixels), width, height }
    }

    pub fn pixels(&self) -> &[u8] {
        match &self.handle {
            Handle::Rgba { pixels, .. } => pixels,
            _ => unreachable!("a stamp is made from pixels"),
        }
    }
}

pub(super) struct Look {
    pub palette: Palette,
    symbols: bool,
    /// Physical pixels per logical pixel.
    pub scale: f32,
    stamps: RefCell<(HashMap<Subject, Stamp>, usize)>,
    raster: RefCell<Raster>,
}

impl Look {
    pub fn new(style: Style, scale: f32) -> Self {
        let (stamps, raster) = (RefCell::default(), Raster::new(style).into());
        Self { palette: style.palette, symbols: style.symbols, scale, stamps, raster }
    }

    pub fn style(&self) -> Style {
        Style { palette: self.palette, symbols: self.symbols }
    }

    pub fn theme(&self) -> Theme {
        let Palette { background, text, accent, good, warning, bad, is_dark, .. } = self.palette;
        let [background, text, primary, success, warning, danger] =
            [background, text, accent, good, warning, bad].map(colour);
        let name = if is_dark { "Dark" } else { "Light" };
        let palette = iced::theme::Palette { background, text, primary, success, warning, danger };
        Theme::custom(name, palette)
    }

    fn cached(&self, subject: Subject, draw: impl FnOnce() -> Pixmap) -> Stamp {
        let (stamps, bytes) = &mut *self.stamps.borrow_mut();
        if *bytes > CACHE_BYTES {
            (*stamps, *bytes) = Default::default();
        }
        let stamp = stamps.entry(subject).or_insert_with(|| {
            let picture = draw();
            *bytes += picture.data().len();
            Stamp::new(picture.width(), picture.height(), straight_rgba(&picture))
        });
        stamp.clone()
    }

    pub fn stamp_of(&self, art: Art, size: u32) -> Stamp {
        self.cached(Subject::Art(art, size), || art.draw(size, &self.style()))
    }

    pub fn thumbnail_of(&self, level: &Level, width: u32, height: u32) -> Stamp {
        self.cached(Subject::Thumbnail(level.id(), width, height), || {
            let scene = Scene::of_board(&level.drawn_board());
            let (room, largest) = (Point::new(width as f32, height as f32), 34.0 * self.scale);
            // Clear pixels take as long to paint as any others, so it has no margins.
            let size = scene.extent * Placement::fit(scene.extent, room, largest).unit;
            let [width, height] = [size.x, size.y].map(|side| side.ceil() as u32);
            self.raster.borrow_mut().thumbnail(&scene, width, height, largest)
        })
    }

    /// The part of `scene` that is within some real pixels, on a panel.
    pub fn picture_of(&self, scene: &Scene, at: Placement, within: Rectangle<u32>) -> Pixmap {
        let origin = at.origin - Point::new(within.x as f32, within.y as f32);
        let mut picture = blank(within.width, within.height, self.palette.panel);
        self.raster.borrow_mut().draw(scene, Placement { origin, ..at }, &mut picture);
        picture
    }

    /// Draws `stamp` pixel for pixel, with its top left at the real pixel `corner`.
    pub fn put(
        &self,
        renderer: &mut Renderer,
        stamp: Stamp,
        corner: Point,
        opacity: f32,
        clip: Rectangle,
    ) {
        // The software renderer rounds down, so a hair more keeps a whole number whole.
        let (x, y) = (corner.x + 0.02, corner.y + 0.02);
        let real = Rectangle { x, y, width: stamp.width as f32, height: stamp.height as f32 };
        let image = Image::new(stamp.handle).filter_method(FilterMethod::Nearest);
        let image = image.opacity(opacity).snap(true);
        renderer.draw_image(image, real * (1.0 / self.scale), clip);
    }
}
