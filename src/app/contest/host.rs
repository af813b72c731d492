//! The Host section: starting the server, its link and QR code, and players' own links.

use std::net::IpAddr;

use iced::widget::{Column, column, qr_code, row, stack};
use iced::{Center, Color, Element, Fill};
use repop_core::text::{counted, printable};
use repop_data::contest::{Amendment, Token};

use super::{Action, ContestScreen, Menu, Update};
use crate::app::look::Look;
use crate::app::notices::Notice;
use crate::app::shared::Shared;
use crate::app::{words, work};

const QR_SIDE: f32 = 180.0;
const PLAYER: f32 = 32.0;

#[derive(Clone, Debug)]
pub(in crate::app) enum Message {
    Networks(Vec<IpAddr>),
    Start(IpAddr),
    /// Give the player with this name a new token, and copy its link.
    Link(String),
}

pub(super) fn find_networks() -> Update {
    work::background(repop_server::networks)
        .map(|found| super::Message::Host(Message::Networks(found)))
        .into()
}

impl ContestScreen {
    pub(super) fn host(&mut self, message: Message) -> Update {
        match message {
            Message::Networks(found) => {
                self.networks = found;
                Update::none()
            }
            Message::Start(ip) => {
                let start = Action::Host(self.file.path().to_owned(), ip);
                match self.contest.invitation() {
                    Some(_) => Update::action(start),
                    // That also gives a file to a contest which has had no amendment yet.
                    None => self.amend(Amendment::Invite(Token::random()), Some(start)),
                }
            }
            Message::Link(name) => {
                let (token, shown) = (Token::random(), words::or(&name, ""));
                let news = Notice::news(format!(
                    "Copied a new link for {shown} alone. Their old one no longer works"
                ));
                let copy = Action::Copy { text: token.link(self.contest.address()), news };
                self.menu = None;
                self.amend(Amendment::Player { name, token: token.hash() }, Some(copy))
            }
        }
    }

    pub(super) fn hosting<'a>(&'a self, shared: &'a Shared) -> Element<'a, super::Message> {
        let look = &shared.look;
        let Some(hosted) = shared.hosting.of(self.file.path()) else {
            return self.before_hosting(shared).into();
        };
        // A camera needs dark on light, in either theme.
        let code = qr_code(&hosted.code).total_size(QR_SIDE);
        let code = code.style(|_| qr_code::Style { cell: Color::BLACK, background: Color::WHITE });
        let copy = Action::Copy {
            text: hosted.link.clone(),
            news: Notice::news("Copied the link to hand out"),
        };
        let joined = counted(self.contest.players().len(), "player");
        let reach = match hosted.is_loopback {
            true => "Only this computer can open it",
            false => "Phones must be on this network",
        };
        let about = column![
            look.strong("Scan the code, or tap the link", 16.0),
            look.text(hosted.link.replace('#', "\n#")),
            look.dim(format!("{joined} joined. {reach}, and Repop must stay open.")),
            row![
                look.button("Copy link", copy.into()).primary().small(),
                look.button("Players…", super::Message::Menu(Some(Menu::Players)))
                    .small()
                    .tip("For one who has lost their link"),
                look.button("Stop hosting", Action::StopHosting.into()).small(),
            ]
            .spacing(4),
        ];
        let head = row![code, about.spacing(10).width(Fill)].spacing(16).align_y(Center);
        column![head, look.rule(), self.table(look)].spacing(10).into()
    }

    fn before_hosting<'a>(&'a self, shared: &'a Shared) -> Column<'a, super::Message> {
        let (look, is_starting) = (&shared.look, shared.hosting.is_starting());
        let start = |(place, &ip): (usize, &IpAddr)| {
            let label = if ip.is_loopback() {
                "Try it on this computer only".to_owned()
            } else {
                format!("Host on {ip}")
            };
            let button = look.button(label, super::Message::Host(Message::Start(ip)));
            button.lit(place == 0).when(!is_starting).into()
        };
        let command = format!("repop serve \"{}\"", self.file.path().display());
        let copy = Action::Copy { text: command.clone(), news: Notice::news("Copied the command") };
        column![
            look.text(
                "Players on your network open one link on any phone, give a name, and play. Their games arrive by themselves, and stay secret until the deadline."
            ),
            row(self.networks.iter().enumerate().map(start)).spacing(6).wrap(),
            is_starting.then(|| look.dim("Starting…")),
            shared.hosting.is_on().then(|| look.dim("That ends the hosting of your other contest.")),
            look.rule(),
            look.dim("For players elsewhere, or for longer than Repop stays open, run it on a server:"),
            row![look.dim(printable(&command)).wrapping(iced::widget::text::Wrapping::WordOrGlyph).width(Fill), look.button("Copy", copy.into()).small()]
                .spacing(8)
                .align_y(Center),
        ]
        .spacing(14)
    }

    pub(super) fn players<'a>(&'a self, look: &'a Look) -> Column<'a, super::Message> {
        let signed = self.standings.iter().map(|standing| standing.player.as_str());
        let unjoined =
            signed.filter(|name| !name.is_empty() && self.contest.player(name).is_none());
        let mut names = Vec::from_iter(
            self.contest.players().chain(unjoined).filter(|name| self.is_wanted(name)),
        );
        names.sort_unstable();
        let line = |name: &str| -> Element<'a, super::Message> {
            let link =
                look.button("New link", super::Message::Host(Message::Link(name.to_owned())));
            row![look.name(words::or(name, ""), 14.0), link.small()]
                .align_y(Center)
                .height(PLAYER)
                .into()
        };
        let none = names.is_empty().then(|| look.dim("There is no such player."));
        column![
            look.dim("A player's own link lets them in under their name, on any device. Send it to them alone."),
            self.field("Search the names", look),
            stack![look.short_list(names.into_iter().map(line), 6.5 * PLAYER), none].width(Fill),
        ]
    }
}
