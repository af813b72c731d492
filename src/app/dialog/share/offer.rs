//! One thing that Share can send, in each of its forms.

use iced::widget::{Text, column, row};
use iced::{Center, Element, Fill};
use repop_core::Item;
use repop_core::text::counted;
use repop_web::Options;

use super::Action;
use crate::app::look::Look;
use crate::app::notices::Notice;
use crate::app::offers::Offer;
use crate::app::shared::Shared;
use crate::app::transfer::Export;

/// The most characters in a message on Discord, which is the least among the usual chats.
const CHAT_MESSAGE: usize = 2_000;

#[derive(Clone, Debug)]
pub(in crate::app) enum Form {
    Code,
    /// The code, after this start of a link to a hosted page.
    Link(String),
    File,
    Page,
}

fn noun(offer: &Offer) -> &'static str {
    if matches!(offer.item, Item::Replay(_)) { "game" } else { offer.item.noun() }
}

/// A page gets `hints`, or none.
pub(super) fn send(offer: &Offer, form: Form, hints: bool) -> Action {
    let copy = |what, code: String| {
        let (length, noun) = (counted(code.chars().count(), "character"), noun(offer));
        let news = Notice::news(format!("Copied a {what} of {length} for this {noun}"));
        Action::Copy { code, news }
    };
    match form {
        Form::Code => copy("code", offer.code.clone()),
        Form::Link(start) => copy("link", start + &offer.code),
        Form::File => Action::Save(offer.item.clone().into()),
        Form::Page => {
            Action::Save(Export::Page(offer.item.clone().into(), Options { hints, dailies: false }))
        }
    }
}

/// Enter copies the code of the `first` offer.
pub(super) fn view<'a>(offer: &'a Offer, shared: &'a Shared, first: bool) -> Element<'a, Form> {
    let look = &shared.look;
    let link = repop_web::link_start(&shared.settings.page_address);
    let longest = offer.code.len() + link.as_ref().map_or(0, String::len);
    let too_long = (longest > CHAT_MESSAGE).then(|| {
        let length = counted(longest, "character");
        warning(look, format!("{length} is too long for some chats. Send a file instead."))
    });
    let title = look.strong(format!("This {}", noun(offer)), 15.0);
    let ways = row![
        column![title, look.dim(&offer.detail)].width(Fill),
        look.button("Save file…", Form::File),
        look.button("Web page…", Form::Page),
        link.map(|start| look.button("Copy link", Form::Link(start))),
        look.button("Copy code", Form::Code).lit(first),
    ];
    column![ways.spacing(6).align_y(Center), too_long].spacing(10).into()
}

pub(super) fn warning<'a>(look: &Look, words: String) -> Text<'a> {
    look.inked(words, 13.0, look.palette.warning)
}
