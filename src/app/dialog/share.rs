//! Sends a game, a study, a level or a pack: as a code, a link, a file, a web page or a picture.

mod offer;

use iced::widget::{Column, column, row};
use iced::{Center, Element, Fill};
use repop_core::Item;

use super::Action;
use crate::app::look::Look;
use crate::app::offers::{Offer, Offers, Part};
use crate::app::shared::Shared;
use crate::app::transfer::Export;
use offer::Form;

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
    WithHints(bool),
}

pub(in crate::app) struct Share {
    offers: Offers,
    with_solution: bool,
}

impl Share {
    pub fn new(offers: Offers) -> Self {
        Self { offers, with_solution: false }
    }

    fn offer(&self, part: Part) -> &Offer {
        let offer = match part {
            Part::Game => self.offers.game.as_ref(),
            Part::Study => self.offers.study.iter().flatten().next(),
            Part::Subject => self.offers.solved.as_ref().filter(|_| self.with_solution),
        };
        offer.unwrap_or(&self.offers.subject)
    }

    pub fn update(&mut self, message: Message) -> Option<Action> {
        let level = self.offers.subject.item.levels()[0].clone();
        match message {
            Message::Submit => {
                Some(offer::send(self.offer(self.offers.first), Form::Code, self.offers.hints))
            }
            Message::Send(part, form) => {
                Some(offer::send(self.offer(part), form, self.offers.hints))
            }
            Message::TakeBetter => {
                self.offers.game = Some(self.offers.better.take()?);
                None
            }
            Message::WithSolution(on) => {
                self.with_solution = on;
                None
            }
            Message::WithHints(on) => {
                self.offers.hints = on;
                None
            }
            Message::SavePng => {
                let (state, moves) = self.offers.position.clone()?;
                Some(Action::Save(Export::Png { level, state, moves }))
            }
            Message::SaveGif => {
                let Item::Replay(replay) = &self.offers.game.as_ref()?.item else { return None };
                let (start, events) = (replay.start(), replay.events().collect());
                let players = replay.players().to_vec();
                Some(Action::Save(Export::Gif { level, players, start, events }))
            }
        }
    }

    pub fn view<'a>(&'a self, shared: &'a Shared) -> Column<'a, Message> {
        let look = &shared.look;
        let offered = |part| {
            offer::view(self.offer(part), shared, part == self.offers.first)
                .map(move |form| Message::Send(part, form))
        };
        let better = self.offers.better.as_ref().map(|better| {
            let words = format!("Another of your lines scores more: {}", better.detail);
            let take = look.link("Use that line", Message::TakeBetter);
            row![offer::warning(look, words).width(Fill), take].spacing(8).align_y(Center)
        });
        let study = self.offers.study.as_ref().map(|study| match study {
            Ok(_) => offered(Part::Study),
            Err(cause) => {
                offer::warning(look, format!("This is too large for a study: {cause}.")).into()
            }
        });
        let ways = [(false, "Leave out"), (true, "Include")];
        let solution = look.choice(ways, self.with_solution, Message::WithSolution);
        let hints = look.switch(self.offers.hints, Message::WithHints);
        let linking = match repop_web::link_start(&shared.settings.page_address) {
            Some(_) => "send it a link",
            None => "it needs a link, which a hosted page in Settings gives you",
        };
        column![
            self.offers.game.is_some().then(|| offered(Part::Game)),
            better,
            study,
            offered(Part::Subject),
            (!self.offers.warnings.is_empty())
                .then(|| offer::warning(look, self.offers.warnings.join(" "))),
            self.offers.solved.is_some().then(|| look.labelled("Solution", solution)),
            look.labelled("Hints on a page", hints),
            self.pictures(look),
            look.dim(format!(
                "A web page plays on a computer or on Android. An iPhone runs no attached page: \
                 {linking}. To open a code, copy it and press Ctrl+V in Repop."
            )),
        ]
    }

    fn pictures<'a>(&self, look: &'a Look) -> Option<Element<'a, Message>> {
        let save = |label, message| look.button(label, message).small().wide();
        let gif = self.offers.game.is_some().then(|| save("GIF of this game…", Message::SaveGif));
        let buttons = row![save("PNG of this position…", Message::SavePng), gif].spacing(4);
        self.offers.position.is_some().then(|| look.labelled("Pictures", buttons).into())
    }
}
