//! The contest's own small dialogs.

use iced::widget::{Column, TextInput, column, row, stack};
use iced::{Center, Element, Fill};
use repop_core::text::printable;
use repop_data::contest::{Amendment, Exclusion};

use super::{ContestScreen, Message};
use crate::app::look::Look;
use crate::app::shared::Shared;
use crate::app::widget::focus::FIRST_FIELD;
use crate::app::words;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::app) enum Menu {
    Name,
    Levels,
    /// The round at this place, or a new one.
    Round(Option<usize>),
    Players,
    /// The entry at this place among the submissions.
    Entry(usize),
    Player(String),
}

fn shown_name(name: &str) -> String {
    words::or(name, "No name")
}

impl ContestScreen {
    pub(super) fn menu<'a>(&'a self, shared: &'a Shared) -> Option<Element<'a, Message>> {
        let look = &shared.look;
        let (title, body) = match self.menu.as_ref()? {
            Menu::Name => ("Name the contest".to_owned(), self.naming(look)),
            Menu::Levels => {
                (format!("Add levels to {}", self.receiving_title()), self.levels_on_offer(shared))
            }
            Menu::Round(place) => {
                let form = Element::from(self.form.view(look).spacing(10)).map(Message::Form);
                (
                    if place.is_some() { "Edit the round" } else { "New round" }.to_owned(),
                    column![form],
                )
            }
            Menu::Players => ("Players' own links".to_owned(), self.players(look)),
            Menu::Entry(index) => ("Entry".to_owned(), self.entry(*index, look)),
            Menu::Player(player) => (shown_name(player), self.player(player, look)),
        };
        // A stray click must not cost what was typed into a form.
        let stray = match self.menu {
            Some(Menu::Round(_)) => Message::Type(String::new()),
            _ => Message::Menu(None),
        };
        Some(look.dialog(title, 500.0, body.spacing(12), Message::Menu(None), stray))
    }

    pub(super) fn field<'a>(&self, hint: &str, look: &Look) -> TextInput<'a, Message> {
        look.field(hint, &self.typed, Message::Type).id(FIRST_FIELD)
    }

    pub(super) fn is_wanted(&self, text: &str) -> bool {
        text.to_lowercase().contains(&self.typed.trim().to_lowercase())
    }

    fn naming<'a>(&self, look: &'a Look) -> Column<'a, Message> {
        let rename = Message::Amend(Amendment::Rename(self.typed.trim().to_owned()));
        column![
            self.field("Such as Winter league", look).on_submit(rename.clone()),
            look.button("Done", rename).primary().wide(),
        ]
    }

    fn entry<'a>(&'a self, index: usize, look: &'a Look) -> Column<'a, Message> {
        let submission = &self.contest.submissions()[index];
        let row = self.results.rows().map(|(_, row)| row).find(|row| row.index == index);
        let left_out = self.results.left_out.iter().find(|out| out.index == index);
        let fact =
            |label, text: String| (!text.is_empty()).then(|| look.labelled(label, look.text(text)));
        let claim = submission.entry().claim.as_ref();
        let player = claim.map(|claim| shown_name(&claim.player)).unwrap_or_default();
        let facts = column![
            fact(if submission.sender.is_some() { "Sent by" } else { "Signed" }, player.clone()),
            submission
                .location
                .said
                .as_ref()
                .and_then(|said| fact("The chat said", words::or(said, ""))),
            fact("Added", words::when(submission.added)),
            fact("Found in", submission.location.to_string()),
            row.and_then(|row| fact("Remarks", printable(&row.remarks()))),
            left_out.and_then(|out| fact("Left out", printable(&words::sentence(&out.why)))),
        ];
        let (entry, reason) = (submission.id, self.typed.clone());
        let news = format!("Struck out an entry by {player}");
        let strike = Message::Decide(Amendment::Strike { entry, reason }, news);
        let counts = submission.entry().fault().is_none()
            && !self.contest.terms().struck.contains_key(&entry);
        let striking = counts.then(|| {
            let reason = self.field("A reason, which its player is told", look);
            let button = look.button("Strike out", strike.clone());
            row![reason.on_submit(strike), button].spacing(8).align_y(Center)
        });
        let admit = left_out.filter(|out| out.why == Exclusion::Late).map(|_| {
            let news = format!("Admitted a late entry by {player}");
            look.button("Admit", Message::Decide(Amendment::Admit(vec![entry]), news)).wide()
        });
        let watch =
            submission.code().map(|_| look.button("Watch", Message::Watch(index)).primary().wide());
        column![facts.spacing(6), striking, row![admit, watch].spacing(8)]
    }

    fn player<'a>(&'a self, player: &str, look: &'a Look) -> Column<'a, Message> {
        let line = |name: &str, label, message| -> Element<'a, Message> {
            let button = look.button(label, message).small().width(76);
            row![look.name(shown_name(name), 14.0), button].align_y(Center).height(32).into()
        };
        let merged = self.contest.terms().merged.iter().filter(|(_, into)| *into == player);
        let separate = |name: &String| Message::Amend(Amendment::Unmerge(name.clone()));
        let merged: Vec<_> =
            merged.map(|(name, _)| line(name, "Separate", separate(name))).collect();
        let names = self.standings.iter().map(|standing| standing.player.as_str());
        let is_other = |name: &&str| !name.is_empty() && *name != player && self.is_wanted(name);
        let mut others: Vec<&str> = names.filter(is_other).collect();
        // Two spellings of one name mostly start alike.
        let letters = |name: &str| name.to_lowercase().into_bytes();
        let own = letters(player);
        others.sort_by_cached_key(|name| {
            std::cmp::Reverse(letters(name).iter().zip(&own).take_while(|(a, b)| a == b).count())
        });
        let merge = |name: &str| {
            let merge = Amendment::Merge { name: name.to_owned(), into: player.to_owned() };
            let news = format!("Merged {} into {}", shown_name(name), shown_name(player));
            line(name, "Merge", Message::Decide(merge, news))
        };
        let none = others.is_empty().then(|| look.dim("There is no other name to merge."));
        let offers = look.short_list(others.into_iter().map(merge), 6.5 * 32.0);
        column![
            (!merged.is_empty()).then(|| column![look.caption("Also entered as")].extend(merged)),
            look.dim(format!(
                "If this player entered under another spelling too, merge it into {}.",
                shown_name(player)
            )),
            self.field("Search the names", look),
            stack![offers, none].width(Fill),
        ]
    }
}
