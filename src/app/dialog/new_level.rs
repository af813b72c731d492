//! Asks which game a new level is for. Its message is the blank level.

use iced::widget::{Column, column, row};
use iced::{Center, Fill};
use repop_core::level::{About, Game, Level};

use crate::app::controls::Tone;
use crate::app::shared::Shared;

pub(super) fn view(shared: &Shared) -> Column<'_, Level> {
    let look = &shared.look;
    let option = |game: Game| {
        let (sample, blank, idea): (&[&str], &[&str], _) = match game {
            Game::SameGame => {
                (&["RGGB", "RYGB", "YYBB"], &["........"; 8], "Tiles that pop in groups")
            }
            Game::Bubble => {
                (&["RRGBB", "RGGB", "Y.G.Y"], &["........"], "Bubbles to match and drop")
            }
            _ => unreachable!(),
        };
        let about = About { author: shared.settings.own_name().to_owned(), ..About::default() };
        let [sample, blank] =
            [sample, blank].map(|rows| Level::new(game, rows).expect("these rows are fixed"));
        let blank = blank.clone().with_about(about).unwrap_or(blank);
        let picture = look.thumbnail(&sample, Fill, 96.0);
        let content = column![picture, look.strong(game.title(), 15.0), look.dim(idea)];
        let content = content.spacing(4).align_x(Center);
        look.clickable(content, blank).tone(Tone::Usual).padding(14).wide().into()
    };
    column![row(Game::ALL.map(option)).spacing(12)]
}
