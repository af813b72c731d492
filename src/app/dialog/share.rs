//! Sends a game, a level or a pack: as a code, a file or a picture.

use std::sync::Arc;

use iced::widget::{Column, column, row};
use iced::{Center, Element};

use super::Message;
use crate::app::look::Look;
use crate::app::request::Request;
use crate::app::transfer::Export;
use crate::app::words;
use crate::formats::Item;
use crate::game::State;
use crate::level::{Level, Pack};
use crate::replay::Replay;
use crate::text::counted;

#[derive(Clone, Debug)]
pub(in crate::app) struct Share {
    /// A valid replay with at least one move, and what it proves.
    game: Option<(Box<Replay>, String)>,
    subject: Subject,
    pub with_solution: bool,
}

#[derive(Clone, Debug)]
enum Subject {
    /// A level, and the position to make a picture of.
    Level(Level, Option<State>),
    Pack(Arc<Pack>),
}

impl Share {
    pub fn game(level: &Level, replay: Replay, position: &State) -> Self {
        let verified = replay.verify().ok().filter(|_| replay.events().len() > 0);
        let game = verified.map(|verified| {
            let result =
                words::result(verified.scores(), replay.events().len(), verified.outcome());
            let help = words::help(replay.assists().unwrap_or_default());
            let summary = format!("{result}{help} · {}", words::players(replay.players()));
            (replay.into(), summary)
        });
        Self {
            game,
            subject: Subject::Level(level.clone(), Some(position.clone())),
            with_solution: false,
        }
    }

    pub fn level(level: &Level) -> Self {
        Self { game: None, subject: Subject::Level(level.clone(), None), with_solution: false }
    }

    /// A pack's cards show which levels are proven, so its solutions go along unless that is turned off.
    pub fn pack(pack: Arc<Pack>) -> Self {
        Self { game: None, subject: Subject::Pack(pack), with_solution: true }
    }

    fn item(&self) -> Item {
        let item = match &self.subject {
            Subject::Level(level, _) => Item::Level(level.clone()),
            Subject::Pack(pack) => Item::Pack(Pack::clone(pack)),
        };
        if self.with_solution { item } else { item.without_solutions() }
    }

    /// What Enter copies.
    pub fn first(&self) -> Item {
        self.game
            .as_ref()
            .map_or_else(|| self.item(), |(replay, _)| Item::Replay(Replay::clone(replay)))
    }

    pub fn view<'a>(&'a self, look: &'a Look) -> Column<'a, Message> {
        let offer =
            |title: &str, detail: String, item: Item, first: bool| -> Element<'a, Message> {
                let save =
                    look.button("Save file…", Request::save(Export::from(item.clone())).into());
                let copy = look.button("Copy code", Request::Copy(item.into()).into()).lit(first);
                row![
                    column![look.strong(title.to_owned(), 15.0), look.dim(detail)]
                        .width(iced::Fill),
                    save,
                    copy
                ]
                .spacing(8)
                .align_y(Center)
                .into()
            };
        let game = self
            .game
            .as_ref()
            .map(|(_, summary)| offer("This game", summary.clone(), self.first(), true));
        let (title, detail, levels) = match &self.subject {
            Subject::Level(level, _) => {
                ("This level", words::title(level), std::slice::from_ref(level))
            }
            Subject::Pack(pack) => {
                let detail = format!(
                    "{}, with {}",
                    words::or(pack.title(), "Untitled"),
                    counted(pack.levels().len(), "level")
                );
                ("This pack", detail, pack.levels())
            }
        };
        let solved = levels.iter().any(|level| level.solution().is_some());
        let solution = look.choice(
            [(false, "Leave out"), (true, "Include")],
            self.with_solution,
            Message::WithSolution,
        );
        column![
            game,
            offer(title, detail, self.item(), self.game.is_none()),
            solved.then(|| look.labelled("Solution", solution)),
            self.pictures(look),
            look.dim(
                "To open a code, copy it, with any message round it, and press Ctrl+V in Repop."
            ),
        ]
    }

    fn pictures<'a>(&self, look: &'a Look) -> Option<Element<'a, Message>> {
        let Subject::Level(level, position) = &self.subject else { return None };
        let title = level.title().to_owned();
        let png = Export::Png {
            title: title.clone(),
            state: position.clone().unwrap_or_else(|| State::new(level)),
        };
        let gif = self.game.as_ref().map(|(replay, _)| Export::Gif {
            title,
            start: replay.start(),
            events: replay.events().collect(),
        });
        let save = |label, export| look.button(label, Request::save(export).into()).small().wide();
        let buttons =
            row![save("PNG of this position…", png), gif.map(|gif| save("GIF of this game…", gif))]
                .spacing(4);
        Some(look.labelled("Pictures", buttons).into())
    }
}
