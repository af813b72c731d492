//! The Progress tab: today's boards, the user's own figures, and the stars of each collection.

use iced::widget::{Column, column, container, row, space};
use iced::{Center, Element, Fill, FillPortion, Right};
use repop_core::daily::{Daily, Series};
use repop_core::level::Game;
use repop_core::text::{counted, grouped, out_of};
use repop_data::library::Collection;

use super::quick::{self, Quick};
use super::{Action, Message};
use crate::app::look::Look;
use crate::app::shared::{Shared, today};
use crate::app::words;

pub(super) fn view(shared: &Shared) -> Column<'_, Message> {
    let look = &shared.look;
    let dailies = Series::ALL.map(|series| daily(series, shared).into());
    let games = Game::ALL.map(|game| figures(game, shared));
    let offers_stars = |collection: &&Collection| collection.tally.stars_offered > 0;
    let bars = shared.catalogue.collections.iter().filter(offers_stars).map(|list| bar(list, look));
    column![
        row(dailies).spacing(14),
        row(games).spacing(14),
        look.panel(column![look.strong("Stars", 15.0)].extend(bars).spacing(10)),
        look.dim("Every figure comes from playing your kept replays again. A line on which the solver showed you a move earns no stars."),
    ]
}

/// Today's board, over its longest streak and its result.
fn daily(series: Series, shared: &Shared) -> Column<'_, Message> {
    let (look, catalogue, date) = (&shared.look, &shared.catalogue, today());
    let result = catalogue.daily_result(Daily { series, date });
    let copy = look.link("Copy result", Action::Copy(result.clone().unwrap_or_default()).into());
    let longest =
        format!("Best streak: {}", counted(catalogue.streak(series, date).longest, "day"));
    let foot = row![look.dim(longest).width(Fill), copy.when(result.is_some())];
    let foot = foot.align_y(Center).padding(iced::padding::left(12));
    column![quick::tile(Quick::Daily(series), shared), foot].spacing(2).width(Fill)
}

fn figures(game: Game, shared: &Shared) -> Element<'_, Message> {
    let (look, figures) = (&shared.look, shared.catalogue.figures(game));
    let figure = |caption, value: String| {
        column![look.caption(caption), look.strong(value, 20.0)].width(Fill)
    };
    let count = |caption, count: usize| figure(caption, grouped(count as i64));
    let content = column![
        look.strong(game.title(), 15.0),
        row![
            count("Games", figures.games),
            count("Cleared", figures.cleared),
            count("Moves", figures.moves)
        ],
        row![
            count("Stars", figures.stars),
            figure("Best score", figures.best.map_or_else(|| "–".to_owned(), grouped)),
            space::horizontal(),
        ],
    ];
    look.panel(content.spacing(12)).into()
}

fn bar<'a>(collection: &Collection, look: &'a Look) -> Element<'a, Message> {
    let tally = collection.tally;
    let share = (1_000 * tally.stars / tally.stars_offered) as u16;
    let gold = look.surface(look.palette.gold(), 4.0);
    let earned = container(space()).width(FillPortion(share)).height(8).style(gold);
    let rest = (share < 1_000).then(|| space().width(FillPortion(1_000 - share)));
    let track = container(row![(share > 0).then_some(earned), rest]).height(8);
    row![
        container(look.name(words::or(&collection.title, "Untitled pack"), 14.0)).width(270),
        track.width(Fill).style(look.surface(look.palette.raised, 4.0)),
        look.dim(out_of(tally.stars, tally.stars_offered)).width(84).align_x(Right),
    ]
    .spacing(12)
    .align_y(Center)
    .into()
}
