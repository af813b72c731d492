//! The library: levels as cards, kept games and replays, and contests.

mod contest;
mod levels;
mod replays;

use std::collections::HashSet;

use iced::keyboard::key::Named;
use iced::widget::{Id, container, operation, responsive, row, space};
use iced::{Element, Fill, Task};

use super::Shared;
use super::keys::{Key, Press};
use super::request::Request;
use super::transfer::{Errand, Reading};
use crate::inputs::Input;
use crate::level::Level;

const SEARCH: Id = Id::new("search");
const MARGIN: f32 = 22.0;
/// A long list shows this many rows, and as many more on request.
const PAGE: usize = 40;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Tab {
    #[default]
    Levels,
    Replays,
    Scores,
}

const TABS: [(Tab, &str); 3] =
    [(Tab::Levels, "Levels"), (Tab::Replays, "Replays"), (Tab::Scores, "Scores")];

#[derive(Clone, Debug)]
pub(super) enum Message {
    Tab(Tab),
    Find,
    Search(String),
    /// Show all of a collection, or one row of it again.
    Unfold(String),
    ShowMore,
    Expect(Option<Level>),
    Judge(Input),
    Contest(contest::Message),
    Ask(Request),
}

impl From<Request> for Message {
    fn from(request: Request) -> Self {
        Self::Ask(request)
    }
}

#[derive(Default)]
pub(super) struct Library {
    tab: Tab,
    search: String,
    unfolded: HashSet<String>,
    more_pages: usize,
    judging: contest::Judging,
}

impl Library {
    pub fn is_judging(&self) -> bool {
        self.tab == Tab::Scores
    }

    pub fn show_levels(&mut self) {
        self.tab = Tab::Levels;
        self.search.clear();
    }

    pub fn shortcut(&self, press: Press, shared: &Shared) -> Option<Message> {
        match press.key {
            Key::Command('f') | Key::Plain('/') => Some(Message::Find),
            Key::Command('v') if self.is_judging() => Some(Request::Paste(Reading::Entries).into()),
            Key::Plain(digit @ '1'..='3') => {
                Some(Message::Tab(TABS[digit as usize - '1' as usize].0))
            }
            Key::Named(Named::Enter) if self.tab == Tab::Levels => {
                Some(levels::next_step(shared)?.request.into())
            }
            Key::Named(Named::Escape) if !self.search.is_empty() => {
                Some(Message::Search(String::new()))
            }
            _ => None,
        }
    }

    pub fn update(&mut self, message: Message) -> Task<Message> {
        match message {
            Message::Tab(tab) => (self.tab, self.more_pages) = (tab, 0),
            Message::Find => return operation::focus(SEARCH),
            Message::Search(search) => self.search = search,
            Message::Unfold(key) => {
                if !self.unfolded.remove(&key) {
                    self.unfolded.insert(key);
                }
            }
            Message::ShowMore => self.more_pages += 1,
            Message::Expect(level) => return self.judging.expect(level),
            Message::Judge(input) => {
                self.tab = Tab::Scores;
                return self.judging.enter(input);
            }
            Message::Contest(message) => return self.judging.update(message),
            Message::Ask(request) => return request.task(),
        }
        Task::none()
    }

    /// Whether every word of the search is in one of `texts`.
    fn matches(&self, texts: &[&str]) -> bool {
        let all = texts.join(" ").to_lowercase();
        self.search.to_lowercase().split_whitespace().all(|word| all.contains(word))
    }

    fn shown(&self) -> usize {
        PAGE * (1 + self.more_pages)
    }

    pub fn view<'a>(&'a self, shared: &'a Shared) -> Element<'a, Message> {
        let look = &shared.look;
        let tab = |((tab, name), key): ((Tab, &str), u8)| {
            look.button(name, Message::Tab(tab))
                .chosen(self.tab == tab)
                .tip(format!("Key {key}"))
                .into()
        };
        let pasting = if self.is_judging() { Reading::Entries } else { Reading::Open };
        let bar = row![
            container(look.strong("Repop", 20.0)).padding([0, 10]),
            row(TABS.into_iter().zip(1..).map(tab)).spacing(2),
            space::horizontal(),
            look.button("Paste code", Request::Paste(pasting).into())
                .tip("Open a share code from the clipboard (Ctrl+V)"),
            look.button("Open…", Request::Pick(Errand::Read(Reading::Open)).into())
                .tip("Open a file (Ctrl+O), or type its path (Ctrl+L)"),
            look.button("Random game", Request::RandomGame.into()).tip("Ctrl+R"),
            look.button("New level", Request::NewLevel.into()).primary().tip("Ctrl+N"),
        ];
        let body = responsive(move |size| {
            let content = match self.tab {
                Tab::Levels => self.levels(size.width - 2.0 * MARGIN, shared),
                Tab::Replays => self.replays(shared),
                Tab::Scores => self.judging.view(self.shown(), shared),
            };
            look.scrolling(content.spacing(14).padding([16.0, MARGIN]).width(Fill)).into()
        });
        look.screen(bar, body)
    }

    fn search_field<'a>(&self, hint: &str, shared: &Shared) -> Element<'a, Message> {
        shared
            .look
            .field(hint, &self.search, Message::Search)
            .id(SEARCH)
            .padding([8, 12])
            .width(220)
            .into()
    }
}
