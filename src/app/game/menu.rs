//! The game's own small dialogs.

use iced::Element;
use iced::widget::{Column, column, row};
use repop_core::history::Node;
use repop_core::play::{Seating, Setup, Strength};
use repop_core::problems::is_proven;

use super::playback::{self, SPEEDS};
use super::{GameScreen, Message, Role};
use crate::app::look::Look;
use crate::app::opening::Target;
use crate::app::shared::Shared;
use crate::app::widget::focus::FIRST_FIELD;

#[derive(Clone, Copy, Debug)]
pub(in crate::app) enum Menu {
    More,
    Pace,
    Compare,
    NameLine(Node),
    Study,
}

impl GameScreen {
    pub(super) fn menu<'a>(&'a self, shared: &'a Shared) -> Option<Element<'a, Message>> {
        let look = &shared.look;
        let (title, body) = match self.menu? {
            Menu::More => ("More", self.more(shared)),
            Menu::Compare => ("Compare with", self.games_on_offer(shared)),
            Menu::Pace => ("Watching", self.pace(look)),
            Menu::Study => ("This game as a study", self.study_form(look)),
            Menu::NameLine(tip) => {
                let name = self.play.given_name(tip).unwrap_or_default();
                let rename = move |name| Message::NameLine(tip, name);
                let field = look.field("A name for this line", name, rename).id(FIRST_FIELD);
                let done = look.button("Done", Message::Menu(None)).primary().wide();
                ("Name this line", column![field.on_submit(Message::Menu(None)), done])
            }
        };
        Some(look.dialog(title, 440.0, body.spacing(12), Message::Menu(None), Message::Menu(None)))
    }

    pub(super) fn takes_company(&self) -> bool {
        self.role == Role::Own && self.play.level().game().seats().contains(&2)
    }

    fn pace<'a>(&self, look: &'a Look) -> Column<'a, Message> {
        let speeds = SPEEDS.iter().map(|&(_, label)| label).enumerate();
        let paces = [(false, "Even"), (true, "As recorded")];
        let speed = |speed| Message::Playback(playback::Message::Speed(speed));
        let pace = |on| Message::Playback(playback::Message::AsRecorded(on));
        column![
            look.labelled("Speed", look.choice(speeds, self.playback.speed, speed)),
            look.labelled("Pace", look.choice(paces, self.playback.as_recorded, pace)),
        ]
    }

    fn more<'a>(&'a self, shared: &'a Shared) -> Column<'a, Message> {
        let (look, level, seating) = (&shared.look, self.level(shared), self.play.seating());
        let (own, solo) = (self.role == Role::Own, seating == Seating::Solo);
        let item = |title: &str, detail: &str, message: Option<Message>| {
            let content = look.titled(title.to_owned(), detail.to_owned());
            message.map(|message| look.clickable(content, message).padding([6, 10]))
        };
        let setup = |seating| Setup { level: level.clone(), seating };
        let known = shared.catalogue.known(level);
        let solution = known.solution().filter(|_| solo && is_proven(known));
        let compare = Some(super::compare::Message::Choose.into());
        let study = self.play.is_worth_a_study().then_some(Message::Menu(Some(Menu::Study)));
        let solution = solution.map(|line| Message::Demonstrate(line.to_vec()));
        let new = own.then(|| Target::NewGame(setup(seating), self.origin.clone()).into());
        let edit = Some(Message::EditPosition);
        let result = self.copy_result(shared);
        let items = column![
            item("Copy result", "Your best game of this day's board, for a chat", result),
            item("Compare…", "With your best, a contest's entry or a file (C)", compare),
            item("Save as a study…", "Every line and note, under a title and an author", study),
            item("Show the solution", "The author's line; it earns no stars", solution),
            item("Edit this position", "Make a new level from the board as it is now", edit),
            item("New game", "Start with no lines; this game stays under Replays", new),
        ];
        let sit = move |seating| Message::from(Target::Game(setup(seating), self.origin.clone()));
        let against = |label, first| {
            let seat = |strength| (Seating::Computer { strength, first }, strength.to_string());
            let strengths = Strength::ALL.map(seat);
            look.labelled(label, look.choice(strengths, seating, sit))
        };
        let people = [(Seating::Solo, "One player"), (Seating::Pair, "Two at this screen")];
        let players = self.takes_company().then(|| {
            column![
                look.rule(),
                look.caption("Players"),
                row![look.choice(people, seating, sit)],
                look.caption("Against the computer"),
                against("You first", false),
                against("It goes first", true),
            ]
            .spacing(8)
        });
        column![items, players]
    }
}
