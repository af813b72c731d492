//! A picture on the clipboard. iced reads only text from it.

use arboard::{Clipboard, ImageData};

/// The picture that was copied, if there is one, as a PNG. It waits for the program that holds it.
pub(super) fn picture() -> Option<Vec<u8>> {
    let ImageData { width, height, bytes } = Clipboard::new().ok()?.get_image().ok()?;
    repop_picture::rgba_to_png(width.try_into().ok()?, height.try_into().ok()?, &bytes)
}
