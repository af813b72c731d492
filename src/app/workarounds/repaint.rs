//! Keeps the software renderer from painting one area several times in a frame.
//!
//! It repaints a rectangle for each cluster of changes, and with many changes those overlap. But it
//! repaints a layer whose bounds have changed once, as a whole. So Repop moves the bounds by less
//! than a pixel.
//!
//! Upstream: <https://github.com/iced-rs/iced/issues/2603>

use iced::widget::{Scrollable, container};
use iced::{Element, Fill, Rectangle, padding};
use repop_picture::Sprite;

const MANY_CHANGES: usize = 40;
/// Past this, painting every sprite once costs more than the overlaps do.
const MOST_SPRITES: usize = 1_500;

/// Decides when a board is repainted as a whole.
#[derive(Default)]
pub(in crate::app) struct Repaint {
    drawn: Vec<Sprite>,
    nudged: bool,
}

impl Repaint {
    /// `bounds`, very slightly different from last time if many `sprites` have changed since then.
    pub fn layer(&mut self, bounds: Rectangle, sprites: &[Sprite]) -> Rectangle {
        if sprites.len() <= MOST_SPRITES {
            let same = self.drawn.iter().zip(sprites).filter(|(old, new)| old == new).count();
            self.nudged ^= self.drawn.len().max(sprites.len()) - same > MANY_CHANGES;
            sprites.clone_into(&mut self.drawn);
        }
        bounds.expand(if self.nudged { 0.01 } else { 0.0 })
    }
}

/// A list that is scrolled by `offset`, with a height that differs slightly from one offset to the next.
pub(in crate::app) fn repainted_once<'a, M: 'a>(
    list: Scrollable<'a, M>,
    offset: f32,
) -> Element<'a, M> {
    // The modulus is prime, so that a steady scroll seldom gives the same height twice running.
    let nudge = (offset as usize % 97) as f32 / 1000.0;
    container(list.height(Fill)).padding(padding::bottom(nudge)).into()
}
