//! A picture on the clipboard. iced reads only text from it.

use arboard::{Clipboard, ImageData};
use png::{ColorType, Encoder};

/// The picture that was copied, if there is one, as a PNG. It waits for the program that holds it.
pub(super) fn picture() -> Option<Vec<u8>> {
    let ImageData { width, height, bytes } = Clipboard::new().ok()?.get_image().ok()?;
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, width.try_into().ok()?, height.try_into().ok()?);
    encoder.set_color(ColorType::Rgba);
    encoder.write_header().ok()?.write_image_data(&bytes).ok()?;
    Some(file)
}
