//! The home screen: the library's levels as cards, kept games and replays, and contests.

mod card;
mod contests;
mod levels;
mod progress;
mod quick;
mod replays;

use std::collections::HashSet;

use iced::keyboard::key::Named;
use iced::widget::scrollable::AbsoluteOffset;
use iced::widget::{Id, container, operation, responsive, row, space};
use iced::{Element, Fill, Task};
use repop_data::library::{CollectionId, LibraryChange};
use repop_data::store::FileId;
use repop_picture::emblem;

use super::keys::{Key, Press};
use super::long_list::Sight;
use super::opening::Target;
use super::parts::Page;
use super::shared::Shared;
use super::transfer::{Purpose, Transfer};

const LIST: Id = Id::new("list");
const SEARCH: Id = Id::new("search");
const MARGIN: f32 = 22.0;
/// A long list shows this many rows, and as many more on request.
const PAGE: usize = 40;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Tab {
    #[default]
    Levels,
    Replays,
    Contests,
    Progress,
}

const TABS: [(Tab, &str); 4] = [
    (Tab::Levels, "Levels"),
    (Tab::Replays, "Replays"),
    (Tab::Contests, "Contests"),
    (Tab::Progress, "Progress"),
];

#[derive(Clone, Debug)]
pub(super) enum Message {
    Tab(Tab),
    Find,
    Search(String),
    /// Show all of a collection, or one row of it again.
    Unfold(CollectionId),
    Scrolled(f32),
    ShowMore,
    Play(quick::Quick),
    Do(Action),
}

#[derive(Clone, Debug)]
pub(super) enum Action {
    Open(Target),
    Pick(Transfer),
    Paste(Purpose),
    /// Change the library, and say so in these words.
    Change(LibraryChange, String),
    Copy(String),
    NewLevel,
    RandomGame,
    NewPack,
    Calendar,
    /// Send the best game on each level of this pack.
    SendBest(FileId),
}

impl From<Action> for Message {
    fn from(action: Action) -> Self {
        Self::Do(action)
    }
}

impl From<Target> for Message {
    fn from(target: Target) -> Self {
        Action::Open(target).into()
    }
}

fn delete(file: &FileId, name: &str) -> Message {
    Action::Change(LibraryChange::Delete(file.clone()), format!("Deleted {name}")).into()
}

type Update = super::update::Update<Message, Action>;

#[derive(Default)]
pub(super) struct Home {
    tab: Tab,
    search: String,
    unfolded: HashSet<CollectionId>,
    scrolled: f32,
    more_pages: usize,
}

impl Home {
    pub fn show_contests(&mut self) {
        (self.tab, self.scrolled) = (Tab::Contests, 0.0);
    }

    pub fn show_levels(&mut self) {
        (self.tab, self.scrolled) = (Tab::Levels, 0.0);
        self.search.clear();
    }

    /// Restores the scroll offset, which the list loses while another screen covers it.
    pub fn scroll_back<M>(&self) -> Task<M> {
        operation::scroll_to(LIST, AbsoluteOffset { x: 0.0, y: self.scrolled })
    }

    fn scroll_to_top(&mut self) -> Update {
        self.scrolled = 0.0;
        self.scroll_back().into()
    }

    pub fn shortcut(&self, press: Press, shared: &Shared) -> Option<Message> {
        match press.key {
            Key::Command('f') | Key::Plain('/') => Some(Message::Find),
            Key::Plain(digit @ '1'..='4') => {
                Some(Message::Tab(TABS[digit as usize - '1' as usize].0))
            }
            Key::Named(Named::Enter) if self.tab == Tab::Levels => {
                Some(levels::next_step(shared)?.target.into())
            }
            Key::Named(Named::Escape) if !self.search.is_empty() => {
                Some(Message::Search(String::new()))
            }
            _ => None,
        }
    }

    pub fn update(&mut self, message: Message) -> Update {
        match message {
            Message::Tab(tab) => {
                (self.tab, self.more_pages) = (tab, 0);
                return self.scroll_to_top();
            }
            Message::Find => return self.scroll_to_top().and(operation::focus(SEARCH)),
            Message::Scrolled(scrolled) => self.scrolled = scrolled,
            Message::Search(search) => self.search = search,
            Message::Unfold(key) => {
                if !self.unfolded.remove(&key) {
                    self.unfolded.insert(key);
                }
            }
            Message::ShowMore => self.more_pages += 1,
            Message::Play(quick) => return Update::action(quick.action()),
            Message::Do(action) => return Update::action(action),
        }
        Update::none()
    }

    /// Whether every word of the search is in one of `texts`.
    fn matches(&self, texts: &[&str]) -> bool {
        let all = texts.join(" ").to_lowercase();
        self.search.to_lowercase().split_whitespace().all(|word| all.contains(word))
    }

    fn shown(&self) -> usize {
        PAGE * (1 + self.more_pages)
    }

    pub fn view<'a>(&'a self, shared: &'a Shared) -> Page<'a, Message> {
        let look = &shared.look;
        let tab = |((tab, name), key): ((Tab, &str), u8)| {
            let button = look.button(name, Message::Tab(tab)).chosen(self.tab == tab);
            button.tip(format!("Or press {key}")).into()
        };
        let bar = row![
            container(look.thumbnail(&emblem(), 26, 26.0)).padding([0, 6]),
            row(TABS.into_iter().zip(1..).map(tab)).spacing(2),
            space::horizontal(),
            look.button("Paste code", Action::Paste(Purpose::Open).into())
                .tip("Open a share code from the clipboard (Ctrl+V)"),
            look.button("Open…", Action::Pick(Transfer::Read(Purpose::Open)).into())
                .tip("Open a file (Ctrl+O), or type its path (Ctrl+L)"),
            look.button("Random game", Action::RandomGame.into()).tip("Ctrl+R"),
            look.button("New level", Action::NewLevel.into()).primary().tip("Ctrl+N"),
        ];
        let body = responsive(move |size| {
            let sight = Sight { offset: self.scrolled, height: size.height };
            let (content, whole) = match self.tab {
                Tab::Levels => {
                    let (rows, whole) = self.levels(size.width, sight, shared);
                    (rows, Some(whole))
                }
                Tab::Replays => (self.replays(shared).spacing(14).into(), None),
                Tab::Contests => (contests::view(shared).spacing(14).into(), None),
                Tab::Progress => (progress::view(shared).spacing(14).into(), None),
            };
            let content = container(content).padding([16.0, MARGIN]).width(Fill);
            sight.scrolling(content, whole, (LIST, Message::Scrolled), look)
        });
        Page::new(bar, body)
    }

    fn search_field<'a>(&self, hint: &str, shared: &Shared) -> Element<'a, Message> {
        let field = shared.look.field(hint, &self.search, Message::Search);
        field.id(SEARCH).padding([8, 12]).width(220).into()
    }
}
