//! Gives the software renderer a board as one picture, cut into upright strips.
//!
//! It is slow to start each picture, and a board may have 10,000. It also repaints a rectangle for each
//! cluster of changes, and those overlap. Changed strips never do, and a fall changes only a few.
//!
//! Upstream: <https://github.com/iced-rs/iced/issues/2603>

use tiny_skia::Pixmap;

use crate::app::look::Stamp;

/// In real pixels. The strips on either side of a change are painted too.
const WIDTH: usize = 32;
const PIXEL_BYTES: usize = 4;

/// The strips of the last frame, from left to right.
#[derive(Default)]
pub(in crate::app) struct Strips(Vec<Stamp>);

impl Strips {
    /// Cuts up an opaque `picture`. A strip that looks as it did keeps its handle, and is not repainted.
    pub fn of(&mut self, picture: &Pixmap) -> &[Stamp] {
        let (whole, height) = (picture.width() as usize, picture.height());
        let mut before = std::mem::take(&mut self.0).into_iter();
        let strip = |left: usize| {
            let width = WIDTH.min(whole - left);
            let rows = picture.data().chunks(whole * PIXEL_BYTES);
            let rows = rows.map(|row| &row[left * PIXEL_BYTES..][..width * PIXEL_BYTES]);
            let is_same = |old: &Stamp| {
                old.height == height && old.pixels().chunks(width * PIXEL_BYTES).eq(rows.clone())
            };
            let kept = before.next().filter(is_same);
            kept.unwrap_or_else(|| Stamp::new(width as u32, height, Vec::from_iter(rows).concat()))
        };
        self.0 = (0..whole).step_by(WIDTH).map(strip).collect();
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_strip_that_changes_is_new() {
        let (mut strips, mut picture) = (Strips::default(), Pixmap::new(70, 2).unwrap());
        let before = strips.of(&picture).to_vec();
        // The second row's pixel 33, which is pixel 1 of that row in the second strip.
        picture.data_mut()[4 * (70 + 33)] = 9;
        let after = strips.of(&picture);
        let kept = Vec::from_iter(before.iter().zip(after).map(|(old, new)| old == new));
        assert_eq!(kept, [true, false, true]);
        assert_eq!(after[1].pixels().iter().position(|&byte| byte == 9), Some(4 * (32 + 1)));
        assert_eq!(Vec::from_iter(after.iter().map(|strip| strip.width)), [32, 32, 6]);
    }
}
