//! The boards that Generate offers to the editor.

use iced::widget::{Column, column, container, row};
use iced::{Center, Element, Fill};
use repop_core::level::Level;

use super::Message;
use crate::app::controls::Tone;
use crate::app::look::Look;

pub(super) const CANDIDATES: usize = 4;
const HEIGHT: f32 = 124.0;

#[derive(Clone, Debug)]
pub(in crate::app) struct Candidate {
    pub level: Level,
    pub seed: u64,
}

pub(super) fn view<'a>(made: &[Result<Candidate, String>], look: &'a Look) -> Column<'a, Message> {
    let vacant = |words: String| {
        let surface = look.surface(look.palette.background, 8.0);
        container(look.dim(words)).center_x(Fill).center_y(HEIGHT).style(surface).into()
    };
    let place = |place: usize| -> Element<'a, Message> {
        match made.get(place) {
            Some(Ok(Candidate { level, seed })) => {
                let label = look.dim(format!("Take {} · seed {seed}", place + 1));
                let content = column![look.thumbnail(level, Fill, HEIGHT - 32.0), label];
                let content = container(content.spacing(3).align_x(Center)).height(HEIGHT);
                let button = look.clickable(content.padding(6), Message::Take(place));
                button.tone(Tone::Usual).wide().into()
            }
            Some(Err(_)) => vacant("None for this seed".to_owned()),
            None => vacant(format!("Candidate {}", place + 1)),
        }
    };
    let pair = |first| row![place(first), place(first + 1)].spacing(8).into();
    column((0..CANDIDATES).step_by(2).map(pair)).spacing(8)
}
