//! Games that start with one click: today's boards, the classic Bubble Shooter and the computer;
//! and the way to past days' boards.

use std::sync::LazyLock;

use iced::widget::{Row, column, row};
use iced::{Center, Element, Fill};
use repop_core::daily::{Daily, Series};
use repop_core::level::{Game, Level};
use repop_core::play::{Seating, Strength};
use repop_core::text::counted;
use repop_data::random::NewBoard;

use super::{Action, Message};
use crate::app::controls::Tone;
use crate::app::opening::Target;
use crate::app::shared::{Shared, today};
use crate::app::words;

pub(super) const HEIGHT: f32 = 64.0;

#[derive(Clone, Copy, Debug)]
pub(in crate::app) enum Quick {
    Daily(Series),
    Classic,
    Duel,
    PastDays,
}

impl Quick {
    pub const ALL: [Self; 6] = [
        Self::Daily(Series::SameGame),
        Self::Daily(Series::Bubble),
        Self::Daily(Series::Fewest),
        Self::Classic,
        Self::Duel,
        Self::PastDays,
    ];

    /// What a click opens now. The day may have changed since the tile was drawn.
    pub fn action(self) -> Action {
        let computer = Seating::Computer { strength: Strength::Normal, first: false };
        Action::Open(match self {
            Self::Daily(series) => {
                Target::Made(NewBoard::Daily(Daily { series, date: today() }), Seating::Solo)
            }
            Self::Classic => Target::Made(NewBoard::Classic, Seating::Solo),
            Self::Duel => Target::Made(NewBoard::Duel, computer),
            Self::PastDays => return Action::Calendar,
        })
    }
}

pub(super) fn tile(quick: Quick, shared: &Shared) -> Element<'_, Message> {
    static SAMPLES: LazyLock<[Level; 2]> = LazyLock::new(|| {
        let bubbles = Level::new(Game::Bubble, &["RPGBY", "CRPG", "YBCRP"]);
        let tiles = Level::new(Game::SameGame, &["RGGB", "RYGB", "YYBB", "GRRY"]);
        [bubbles, tiles].map(|level| level.expect("these rows are fixed"))
    });
    let look = &shared.look;
    let dim = |words: &str| row![look.detail(words.to_owned())];
    let (level, title, detail) = match quick {
        Quick::Daily(series) => {
            let daily = Daily { series, date: today() };
            let title = format!("Today's {}", daily.series.title());
            (daily.level(), title, standing(daily, shared))
        }
        Quick::Classic => (
            SAMPLES[0].clone(),
            "Classic Bubble Shooter".to_owned(),
            dim("A new row after five misses"),
        ),
        Quick::Duel => {
            (SAMPLES[1].clone(), "Play the computer".to_owned(), dim("Take turns on a new board"))
        }
        Quick::PastDays => {
            let date = today().yesterday().unwrap_or(today());
            let level = Daily { series: Series::SameGame, date }.level();
            (level, "Past days".to_owned(), dim("A calendar of boards and results"))
        }
    };
    let words =
        column![look.name(title, 14.0).bold(), detail.spacing(6).align_y(Center)].spacing(2);
    let content =
        row![look.thumbnail(&level, 44, 44.0), words.width(Fill)].spacing(12).align_y(Center);
    look.clickable(content, Message::Play(quick)).tone(Tone::Card).padding([10, 12]).wide().into()
}

fn standing(daily: Daily, shared: &Shared) -> Row<'_, Message> {
    let (look, days) = (&shared.look, shared.catalogue.streak(daily.series, daily.date).current);
    let streak = format!("{} in a row", counted(days, "day"));
    match shared.catalogue.best_daily(daily) {
        Some(best) => {
            let words =
                format!("{} · {streak}", words::standing(&best.level, &best.scores, best.moves));
            row![look.stars(best.stars(), 13.0), look.detail(words)]
        }
        None if days > 0 => row![look.detail(format!("Not played yet · {streak}"))],
        None => row![look.detail("The same board for everyone".to_owned())],
    }
}
