//! Keeps the software renderer from painting one part of a list several times in a frame.
//!
//! It repaints a rectangle for each cluster of changes, and with many changes those overlap. But it
//! repaints a layer whose bounds have changed once, as a whole. So Repop moves the bounds by less
//! than a pixel.
//!
//! Upstream: <https://github.com/iced-rs/iced/issues/2603>

use iced::widget::{Scrollable, container};
use iced::{Element, Fill, padding};

/// A list that is scrolled by `offset`, with a height that differs slightly from one offset to the next.
pub(in crate::app) fn repainted_once<'a, M: 'a>(
    list: Scrollable<'a, M>,
    offset: f32,
) -> Element<'a, M> {
    // The modulus is prime, so that a steady scroll seldom gives the same height twice running.
    let nudge = (offset as usize % 97) as f32 / 1000.0;
    container(list.height(Fill)).padding(padding::bottom(nudge)).into()
}
