//! Asks which game a new level is for. Its message is the blank level.

use iced::widget::{Column, column, row};
use iced::{Center, Fill};
use repop_core::level::{Game, Level};
use repop_data::design::blank;

use crate::app::controls::Tone;
use crate::app::shared::Shared;

pub(super) fn view(shared: &Shared) -> Column<'_, Level> {
    let look = &shared.look;
    let option = |game: Game| {
        let (sample, idea) = match game {
            Game::SameGame => (["RGGB", "RYGB", "YYBB"], "Tiles that pop in groups"),
            Game::Bubble => (["RRGBB", "RGGB", "Y.G.Y"], "Bubbles to match and drop"),
            _ => unreachable!(),
        };
        let sample = Level::new(game, &sample).expect("these rows are fixed");
        let blank = blank(game, shared.settings.own_name());
        let picture = look.thumbnail(&sample, Fill, 96.0);
        let content = column![picture, look.strong(game.title(), 15.0), look.dim(idea)];
        let content = content.spacing(4).align_x(Center);
        look.clickable(content, blank).tone(Tone::Usual).padding(14).wide().into()
    };
    column![row(Game::ALL.map(option)).spacing(12)]
}
