//! Gives the software renderer a board as one picture, cut into bands from side to side.
//!
//! It is slow to start each picture, and a board may have 10,000. It also repaints a rectangle for each
//! cluster of changes, and those overlap. Changed bands never do, so no pixel is painted twice.
//!
//! Upstream: <https://github.com/iced-rs/iced/issues/2603>

use tiny_skia::Pixmap;

use crate::app::look::Stamp;

/// In real pixels. The bands on either side of a change are painted too.
const HEIGHT: usize = 12;

/// The bands of the last frame, from the top down.
#[derive(Default)]
pub(in crate::app) struct Bands(Vec<Stamp>);

impl Bands {
    /// Cuts up an opaque `picture`. A band that looks as it did keeps its handle, and is not repainted.
    pub fn of(&mut self, picture: &Pixmap) -> &[Stamp] {
        let (width, row) = (picture.width(), 4 * picture.width() as usize);
        let mut before = std::mem::take(&mut self.0).into_iter();
        let band = |pixels: &[u8]| {
            let is_same = |old: &Stamp| old.width == width && old.pixels() == pixels;
            before
                .next()
                .filter(is_same)
                .unwrap_or_else(|| Stamp::new(width, (pixels.len() / row) as u32, pixels.to_vec()))
        };
        self.0 = picture.data().chunks(HEIGHT * row).map(band).collect();
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_band_that_changes_is_new() {
        let (mut bands, mut picture) = (Bands::default(), Pixmap::new(5, 30).unwrap());
        let before = bands.of(&picture).to_vec();
        picture.data_mut()[4 * 5 * HEIGHT] = 9;
        let after = bands.of(&picture);
        let kept = Vec::from_iter(before.iter().zip(after).map(|(old, new)| old == new));
        assert_eq!(kept, [true, false, true]);
        assert_eq!(Vec::from_iter(after.iter().map(Stamp::pixels)).concat(), picture.data());
        assert_eq!(Vec::from_iter(after.iter().map(|band| band.height)), [12, 12, 6]);
    }
}
