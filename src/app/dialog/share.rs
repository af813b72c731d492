//! Sends a game, a study, a level or a pack: as a code, a link, a file, a web page or a picture.

mod offer;

use iced::widget::{Column, column, row};
use iced::{Center, Element, Fill};

use crate::ReadError;
use crate::app::controls::Tone;
use crate::app::look::Look;
use crate::app::notices::Notice;
use crate::app::shared::Shared;
use crate::app::transfer::Export;
use crate::design::problems::is_proven;
use crate::formats::Item;
use crate::game::State;
use crate::level::{Level, Pack};
use crate::play::Play;
use crate::replay::Replay;
use crate::text::counted;
use offer::{Form, Offer};

/// The most levels that a warning names.
const MOST_NAMED: usize = 5;

#[derive(Clone, Debug)]
pub(in crate::app) enum Message {
    /// Copy the first thing on offer.
    Submit,
    Send(Part, Form),
    /// Offer the line that scores more, in place of this one.
    TakeBetter,
    SavePng,
    SaveGif,
    WithSolution(bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::app) enum Part {
    Game,
    Study,
    /// The level, or the pack.
    Subject,
}

pub(in crate::app) enum Action {
    Copy { code: String, news: Notice },
    Save(Export),
}

pub(in crate::app) struct Share {
    game: Option<Offer>,
    /// Another of the player's lines, which scores more than `game`.
    better: Option<Offer>,
    /// The whole tree, if that holds more than the game does; or why it cannot be sent.
    study: Option<Result<Offer, ReadError>>,
    /// What Enter copies.
    first: Part,
    /// The level or the pack, with its solutions.
    whole: Item,
    subject: Offer,
    with_solution: bool,
    /// What a PNG would show. A pack has none.
    position: Option<State>,
    unproven: Option<String>,
}

impl Share {
    /// With no word on proofs, for levels that are kept without their solutions.
    pub fn of(whole: Item) -> Self {
        let subject = Offer::new(whole.clone().without_solutions());
        let (game, better, position, unproven) = (None, None, None, None);
        Self {
            game,
            better,
            study: None,
            first: Part::Subject,
            whole,
            subject,
            with_solution: false,
            position,
            unproven,
        }
    }

    pub fn game(level: &Level, replay: Replay, better: Option<Replay>, position: &State) -> Self {
        let offer = |replay: Replay| {
            let is_game = replay.events().len() > 0 && replay.verify().is_ok();
            is_game.then(|| Offer::new(Item::Replay(replay)))
        };
        let game = offer(replay);
        Self {
            first: if game.is_some() { Part::Game } else { Part::Subject },
            game,
            better: better.and_then(offer),
            position: Some(position.clone()),
            ..Self::level(level)
        }
    }

    /// Offers the tree of `play` too, if it is worth it. An opened study is passed on as one.
    pub fn with_study(self, play: &Play) -> Self {
        let study = play.is_worth_a_study().then(|| play.study().map(Item::Study).map(Offer::new));
        let leads = play.is_study() && matches!(study, Some(Ok(_)));
        Self { study, first: if leads { Part::Study } else { self.first }, ..self }
    }

    pub fn level(level: &Level) -> Self {
        Self { position: Some(State::new(level)), ..Self::of(Item::Level(level.clone())) }
    }

    pub fn pack(pack: Pack) -> Self {
        Self { unproven: unproven(pack.levels()), ..Self::of(Item::Pack(pack)) }
    }

    fn offer(&self, part: Part) -> &Offer {
        match part {
            Part::Game => self.game.as_ref().unwrap_or(&self.subject),
            Part::Study => self.study.iter().flatten().next().unwrap_or(&self.subject),
            Part::Subject => &self.subject,
        }
    }

    pub fn update(&mut self, message: Message) -> Option<Action> {
        let title = self.whole.levels()[0].title().to_owned();
        match message {
            Message::Submit => Some(self.offer(self.first).send(Form::Code)),
            Message::Send(part, form) => Some(self.offer(part).send(form)),
            Message::TakeBetter => {
                self.game = Some(self.better.take()?);
                None
            }
            Message::WithSolution(on) => {
                let whole = self.whole.clone();
                self.subject = Offer::new(if on { whole } else { whole.without_solutions() });
                self.with_solution = on;
                None
            }
            Message::SavePng => {
                Some(Action::Save(Export::Png { title, state: self.position.clone()? }))
            }
            Message::SaveGif => {
                let Item::Replay(replay) = &self.game.as_ref()?.item else { return None };
                let (start, events) = (replay.start(), replay.events().collect());
                let players = replay.players().to_vec();
                Some(Action::Save(Export::Gif { title, players, start, events }))
            }
        }
    }

    pub fn view<'a>(&'a self, shared: &'a Shared) -> Column<'a, Message> {
        let look = &shared.look;
        let offered = |part| {
            self.offer(part)
                .view(shared, part == self.first)
                .map(move |form| Message::Send(part, form))
        };
        let better = self.better.as_ref().map(|better| {
            let words = format!("Another of your lines scores more: {}", better.detail);
            let take = look.button("Use that line", Message::TakeBetter).tone(Tone::Link).small();
            row![offer::warning(look, words).width(Fill), take].spacing(8).align_y(Center)
        });
        let study = self.study.as_ref().map(|study| match study {
            Ok(_) => offered(Part::Study),
            Err(cause) => {
                offer::warning(look, format!("This is too large for a study: {cause}.")).into()
            }
        });
        let solved = self.whole.levels().iter().any(|level| level.solution().is_some());
        let solution = look.choice(
            [(false, "Leave out"), (true, "Include")],
            self.with_solution,
            Message::WithSolution,
        );
        column![
            self.game.is_some().then(|| offered(Part::Game)),
            better,
            study,
            offered(Part::Subject),
            self.unproven.clone().map(|words| offer::warning(look, words)),
            solved.then(|| look.labelled("Solution", solution)),
            self.pictures(look),
            look.dim(
                "A web page plays in any browser, also on a phone. To open a code, copy it, with \
                 any message round it, and press Ctrl+V in Repop."
            ),
        ]
    }

    fn pictures<'a>(&self, look: &'a Look) -> Option<Element<'a, Message>> {
        let save = |label, message| look.button(label, message).small().wide();
        let gif = self.game.is_some().then(|| save("GIF of this game…", Message::SaveGif));
        let buttons = row![save("PNG of this position…", Message::SavePng), gif].spacing(4);
        self.position.is_some().then(|| look.labelled("Pictures", buttons).into())
    }
}

/// Names the levels that have no solution which clears them.
fn unproven(levels: &[Level]) -> Option<String> {
    let numbers = (1..).zip(levels).filter(|(_, level)| !is_proven(level));
    let mut numbers: Vec<String> = numbers.map(|(number, _)| format!("{number}")).collect();
    if numbers.len() > MOST_NAMED {
        let others = numbers.split_off(MOST_NAMED).len();
        numbers.push(counted(others, "other"));
    }
    let named = match numbers.split_last()? {
        (only, []) => format!("level {only}"),
        (last, rest) => format!("levels {} and {last}", rest.join(", ")),
    };
    Some(format!("Nothing proves that {named} can be cleared."))
}
