//! A drawn picture as bytes for other programs.

use png::{ColorType, Encoder};
use tiny_skia::Pixmap;

/// Red, green, blue and alpha for each pixel, with the colour not multiplied by the alpha.
pub fn straight_rgba(picture: &Pixmap) -> Vec<u8> {
    let pixels = picture.pixels().iter().map(|pixel| pixel.demultiply());
    pixels.flat_map(|pixel| [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()]).collect()
}

/// A PNG of [`straight_rgba`] bytes, or `None` if they are not as many as the size needs.
pub fn rgba_to_png(width: u32, height: u32, rgba: &[u8]) -> Option<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, width, height);
    encoder.set_color(ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    encoder.write_header().ok()?.write_image_data(rgba).ok()?;
    Some(file)
}

/// The contents of a PNG file.
pub fn to_png(picture: &Pixmap) -> Vec<u8> {
    rgba_to_png(picture.width(), picture.height(), &straight_rgba(picture))
        .expect("a picture fills its size")
}
