//! After a panic, offers to set aside what was open. It shows none of the user's text, which may
//! have been the cause.

use std::collections::BTreeSet;

use iced::widget::{Column, column, row};
use iced::{Center, Element};
use repop_core::text::{counted, printable};
use repop_data::inputs::Input;
use repop_data::store::{Crash, Suspect};

use super::Action;
use crate::app::look::Look;
use crate::app::words;

const ROW: f32 = 46.0;

#[derive(Clone, Copy, Debug)]
pub(in crate::app) enum Message {
    /// Whether to set aside the suspect at this place.
    Choose(usize, bool),
    SetAside,
    KeepAll,
}

pub(in crate::app) struct Recovery {
    crash: Crash,
    chosen: BTreeSet<usize>,
    /// What Repop was started on, which opens afterwards.
    input: Option<Input>,
}

impl Recovery {
    /// Chooses what was open. If only the library was, the likeliest cause is its latest item.
    pub fn new(crash: Crash, input: Option<Input>) -> Self {
        let open = crash.suspects.iter().filter(|suspect| suspect.was_open).count();
        Self { chosen: (0..open.max(1).min(crash.suspects.len())).collect(), crash, input }
    }

    pub fn update(&mut self, message: Message) -> Option<Action> {
        match message {
            Message::Choose(place, true) => drop(self.chosen.insert(place)),
            Message::Choose(place, false) => drop(self.chosen.remove(&place)),
            Message::KeepAll => return Some(Action::Recover(Vec::new(), self.input.take())),
            Message::SetAside => {
                let paths =
                    self.chosen.iter().map(|&place| self.crash.suspects[place].path.clone());
                return Some(Action::Recover(paths.collect(), self.input.take()));
            }
        }
        None
    }

    pub fn view<'a>(&'a self, look: &'a Look) -> Column<'a, Message> {
        let line = |(place, suspect): (usize, &Suspect)| -> Element<'a, Message> {
            let open = if suspect.was_open { ", which was open" } else { "" };
            let about = look.titled(
                format!("{}{open}", suspect.kind),
                format!("Changed {}", words::when(suspect.changed)),
            );
            let ways = [(false, "Keep"), (true, "Set aside")];
            let choice =
                look.choice(ways, self.chosen.contains(&place), |on| Message::Choose(place, on));
            row![about, choice.width(170)].align_y(Center).height(ROW).into()
        };
        let suspects = &self.crash.suspects;
        let set_aside = format!("Set aside {}", counted(self.chosen.len(), "item"));
        column![
            look.text("Your work is kept. If the fault comes back, one of these may cause it. What you set aside is moved out of the library, and never deleted."),
            look.short_list(suspects.iter().enumerate().map(line), ROW * (suspects.len() as f32).min(4.5)),
            look.dim(printable(&format!("The details are in {}", self.crash.log.display()))),
            row![
                look.button("Keep everything", Message::KeepAll).primary().wide(),
                look.button(set_aside, Message::SetAside).when(!self.chosen.is_empty()).wide(),
            ]
            .spacing(8),
        ]
    }
}
