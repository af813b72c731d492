//! Keeps the software renderer from painting a board several times in one frame.
//!
//! It repaints a rectangle for each cluster of changes, and with many changes those overlap. A layer
//! whose bounds have changed is instead repainted once, as a whole.

use iced::Rectangle;

use crate::picture::Sprite;

const MANY_CHANGES: usize = 40;
/// Past this, painting every sprite once costs more than the overlaps do.
const MOST_SPRITES: usize = 1_500;

#[derive(Default)]
pub(super) struct Repaint {
    drawn: Vec<Sprite>,
    nudged: bool,
}

impl Repaint {
    /// `bounds`, a hair different from last time if many `sprites` have changed since then.
    pub fn layer(&mut self, bounds: Rectangle, sprites: &[Sprite]) -> Rectangle {
        if sprites.len() <= MOST_SPRITES {
            let same = self.drawn.iter().zip(sprites).filter(|(old, new)| old == new).count();
            self.nudged ^= self.drawn.len().max(sprites.len()) - same > MANY_CHANGES;
            sprites.clone_into(&mut self.drawn);
        }
        bounds.expand(if self.nudged { 0.01 } else { 0.0 })
    }
}
