//! Sends the user's best game on every level of a pack, in one go.

use iced::widget::{Column, column, row};
use iced::{Center, Element};
use repop_core::level::Pack;
use repop_core::replay::Replay;
use repop_core::text::counted;
use repop_core::{Item, share};

use super::Action;
use crate::app::look::Look;
use crate::app::notices::Notice;
use crate::app::transfer::Export;
use crate::app::words;

/// A longer pack lists only its first levels.
const MOST_LISTED: usize = 50;

#[derive(Clone, Copy, Debug)]
pub(in crate::app) enum Message {
    Copy,
    Save,
}

pub(in crate::app) struct BestGames {
    title: String,
    /// Each level's title, and what is sent for it.
    lines: Vec<(String, Option<String>)>,
    /// A code on each line.
    codes: String,
}

impl BestGames {
    /// `games` has an element for each level of `pack`.
    pub fn new(pack: &Pack, games: Vec<Option<Replay>>) -> Self {
        let summary = |replay: &Replay| {
            let verified = replay.verify().ok()?;
            let result = words::result(
                replay.level(),
                verified.scores(),
                replay.moves(),
                verified.outcome(),
            );
            Some(result + &words::help(replay.assists().unwrap_or_default()))
        };
        let summaries = games.iter().map(|game| game.as_ref().and_then(summary));
        let lines = pack.levels().iter().map(words::title).zip(summaries).collect();
        let code = |replay| share::encode(&Item::Replay(replay)) + "\n";
        let codes = games.into_iter().flatten().map(code).collect();
        Self { title: format!("{} best", pack.title()), lines, codes }
    }

    pub fn update(&self, message: Message) -> Action {
        match message {
            Message::Copy => {
                let games = counted(self.codes.lines().count(), "game");
                let news = format!("Copied {games}, in {}", counted(self.codes.len(), "character"));
                Action::Copy { code: self.codes.clone(), news: Notice::news(news) }
            }
            Message::Save => {
                let (title, bytes) = (self.title.clone(), self.codes.clone().into_bytes());
                Action::Save(Export::Bytes { title, ending: ".txt", bytes })
            }
        }
    }

    pub fn view<'a>(&'a self, look: &'a Look) -> Column<'a, Message> {
        let line = |(title, game): &'a (String, Option<String>)| -> Element<'a, Message> {
            let game =
                game.as_ref().map_or_else(|| look.dim("not finished yet"), |game| look.text(game));
            row![look.name(title.clone(), 14.0), game].spacing(12).align_y(Center).into()
        };
        let unlisted = self.lines.len().saturating_sub(MOST_LISTED);
        let more =
            (unlisted > 0).then(|| look.dim(format!("and {}", counted(unlisted, "more level"))));
        column![
            look.dim("One code for each level, under your name. A game that had help is sent only where you have no other, and says so."),
            column(self.lines.iter().take(MOST_LISTED).map(line)).push(more).spacing(6),
            row![
                look.button("Save file…", Message::Save).wide().tip("For a chat that takes no message this long"),
                look.button("Copy codes", Message::Copy).primary().wide().tip("Enter"),
            ]
            .spacing(8),
        ]
    }
}
