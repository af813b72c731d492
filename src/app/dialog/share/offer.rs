//! One thing that Share can send, in each of its forms.

use iced::widget::{Text, column, row};
use iced::{Center, Element, Fill};

use super::Action;
use crate::app::look::Look;
use crate::app::notices::Notice;
use crate::app::shared::Shared;
use crate::app::transfer::Export;
use crate::app::words;
use crate::formats::{Item, share};
use crate::page;
use crate::text::counted;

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

pub(super) struct Offer {
    pub item: Item,
    pub detail: String,
    code: String,
}

impl Offer {
    pub fn new(item: Item) -> Self {
        Self { detail: detail(&item), code: share::encode(&item), item }
    }

    fn noun(&self) -> &'static str {
        if matches!(self.item, Item::Replay(_)) { "game" } else { self.item.noun() }
    }

    pub fn send(&self, form: Form) -> Action {
        let copy = |what, code: String| {
            let (length, noun) = (counted(code.chars().count(), "character"), self.noun());
            let news = Notice::news(format!("Copied a {what} of {length} for this {noun}"));
            Action::Copy { code, news }
        };
        match form {
            Form::Code => copy("code", self.code.clone()),
            Form::Link(start) => copy("link", start + &self.code),
            Form::File => Action::Save(self.item.clone().into()),
            Form::Page => Action::Save(Export::Page(self.item.clone().into())),
        }
    }

    /// Enter copies the code of the `first` offer.
    pub fn view<'a>(&'a self, shared: &'a Shared, first: bool) -> Element<'a, Form> {
        let look = &shared.look;
        // A page would show a study's level alone.
        let fits_page = !matches!(self.item, Item::Study(_));
        let link = page::link_start(&shared.settings.page_address).filter(|_| fits_page);
        let longest = self.code.len() + link.as_ref().map_or(0, String::len);
        let too_long = (longest > CHAT_MESSAGE).then(|| {
            let length = counted(longest, "character");
            warning(look, format!("{length} is too long for some chats. Send a file instead."))
        });
        let title = look.strong(format!("This {}", self.noun()), 15.0);
        let ways = row![
            column![title, look.dim(&self.detail)].width(Fill),
            look.button("Save file…", Form::File),
            fits_page.then(|| look.button("Web page…", Form::Page)),
            link.map(|start| look.button("Copy link", Form::Link(start))),
            look.button("Copy code", Form::Code).lit(first),
        ];
        column![ways.spacing(6).align_y(Center), too_long].spacing(10).into()
    }
}

fn detail(item: &Item) -> String {
    match item {
        Item::Level(level) => words::title(level),
        Item::Pack(pack) => {
            let levels = counted(pack.levels().len(), "level");
            format!("{}, with {levels}", words::or(pack.title(), "Untitled"))
        }
        Item::Replay(replay) => {
            let moves = replay.events().len();
            let result =
                replay.verify().map(|end| words::result(end.scores(), moves, end.outcome()));
            let help = words::help(replay.assists().unwrap_or_default());
            format!("{}{help} · {}", result.unwrap_or_default(), words::players(replay.players()))
        }
        Item::Study(study) => format!("The whole tree: {}", study.summary()),
    }
}

pub(super) fn warning<'a>(look: &Look, words: String) -> Text<'a> {
    look.inked(words, 13.0, look.palette.warning)
}
