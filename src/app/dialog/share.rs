//! Sends a game, a level or a pack: as a code, a file or a picture.

use iced::widget::{Column, column, row};
use iced::{Center, Element};

use crate::app::look::Look;
use crate::app::notices::Notice;
use crate::app::transfer::Export;
use crate::app::words;
use crate::formats::{Item, share};
use crate::game::State;
use crate::level::{Level, Pack};
use crate::replay::Replay;
use crate::text::counted;

#[derive(Clone, Copy, Debug)]
pub(in crate::app) enum Message {
    /// Copy the first thing on offer.
    Submit,
    Copy(Part),
    Save(Part),
    SavePng,
    SaveGif,
    WithSolution(bool),
}

#[derive(Clone, Copy, Debug)]
pub(in crate::app) enum Part {
    Game,
    /// The level, or the pack.
    Subject,
}

pub(in crate::app) enum Action {
    Copy { code: String, news: Notice },
    Save(Export),
}

pub(in crate::app) struct Share {
    /// A valid replay with at least one move, and what it proves.
    game: Option<(Box<Replay>, String)>,
    subject: Subject,
    with_solution: bool,
}

enum Subject {
    /// A level, and the position to make a picture of.
    Level(Level, Option<State>),
    Pack(Pack),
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
    pub fn pack(pack: Pack) -> Self {
        Self { game: None, subject: Subject::Pack(pack), with_solution: true }
    }

    fn item(&self, part: Part) -> Item {
        let item = match (part, &self.game, &self.subject) {
            (Part::Game, Some((replay, _)), _) => Item::Replay(Replay::clone(replay)),
            (.., Subject::Level(level, _)) => Item::Level(level.clone()),
            (.., Subject::Pack(pack)) => Item::Pack(pack.clone()),
        };
        if self.with_solution { item } else { item.without_solutions() }
    }

    pub fn update(&mut self, message: Message) -> Option<Action> {
        Some(match (message, &self.subject) {
            (Message::WithSolution(on), _) => {
                self.with_solution = on;
                return None;
            }
            (Message::Submit, _) => copy(&self.item(Part::Game)),
            (Message::Copy(part), _) => copy(&self.item(part)),
            (Message::Save(part), _) => Action::Save(self.item(part).into()),
            (Message::SavePng, Subject::Level(level, position)) => Action::Save(Export::Png {
                title: level.title().to_owned(),
                state: position.clone().unwrap_or_else(|| State::new(level)),
            }),
            (Message::SaveGif, Subject::Level(level, _)) => {
                let (replay, _) = self.game.as_ref()?;
                let (start, events) = (replay.start(), replay.events().collect());
                Action::Save(Export::Gif {
                    title: level.title().to_owned(),
                    players: replay.players().to_vec(),
                    start,
                    events,
                })
            }
            (Message::SavePng | Message::SaveGif, Subject::Pack(_)) => return None,
        })
    }

    pub fn view<'a>(&'a self, look: &'a Look) -> Column<'a, Message> {
        let offer = |title: &str, detail: String, part: Part, first: bool| {
            row![
                column![look.strong(title.to_owned(), 15.0), look.dim(detail)].width(iced::Fill),
                look.button("Save file…", Message::Save(part)),
                look.button("Copy code", Message::Copy(part)).lit(first),
            ]
            .spacing(8)
            .align_y(Center)
        };
        let game = self
            .game
            .as_ref()
            .map(|(_, summary)| offer("This game", summary.clone(), Part::Game, true));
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
            offer(title, detail, Part::Subject, self.game.is_none()),
            solved.then(|| look.labelled("Solution", solution)),
            self.pictures(look),
            look.dim(
                "To open a code, copy it, with any message round it, and press Ctrl+V in Repop."
            ),
        ]
    }

    fn pictures<'a>(&self, look: &'a Look) -> Option<Element<'a, Message>> {
        let save = |label, message| look.button(label, message).small().wide();
        let gif = self.game.is_some().then(|| save("GIF of this game…", Message::SaveGif));
        let buttons = row![save("PNG of this position…", Message::SavePng), gif].spacing(4);
        matches!(self.subject, Subject::Level(..))
            .then(|| look.labelled("Pictures", buttons).into())
    }
}

fn copy(item: &Item) -> Action {
    let code = share::encode(item);
    let length = counted(code.len(), "character");
    Action::Copy {
        code,
        news: Notice::news(format!("Copied a code of {length} for this {}", item.noun())),
    }
}
