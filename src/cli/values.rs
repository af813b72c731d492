//! The values that several commands take.

use repop_core::level::Game;

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum GameName {
    Samegame,
    Bubble,
}

impl From<GameName> for Game {
    fn from(name: GameName) -> Self {
        match name {
            GameName::Samegame => Self::SameGame,
            GameName::Bubble => Self::Bubble,
        }
    }
}

pub(super) fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let sides = text.split_once(['x', 'X', '×']);
    let size = sides.and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
    size.ok_or("expected a width and a height, such as 15x15")
}
