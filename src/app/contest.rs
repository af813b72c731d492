//! An open contest: its standings, its rounds, a table for each level, and what was left out.

mod adding;
mod following;
mod host;
mod levels;
mod list;
mod menu;
mod posting;
mod round_form;
mod sections;
mod table;
mod view;

use std::net::IpAddr;
use std::path::PathBuf;

use iced::Task;
use iced::keyboard::key::Named;
use iced::widget::operation::{self, AbsoluteOffset};
use repop_core::Item;
use repop_core::level::Level;
use repop_data::contest::{Amendment, Contest, Results, Standing};
use repop_data::inputs::Input;
use repop_data::store::OpenContest;

use super::keys::{Key, Press};
use super::notices::Notice;
use super::opening::Target;
use super::transfer::{Purpose, Transfer};
use super::widget::focus;
use super::words;
use super::work::Ticket;
use adding::Adding;
use following::Following;
use list::List;
use menu::Menu;
use posting::Post;
use round_form::RoundForm;
use sections::Section;

#[derive(Clone, Debug)]
pub(super) enum Message {
    Show(Section),
    Scrolled(List, f32),
    /// Scroll the table by this many pixels.
    Scroll(f32),
    Amend(Amendment),
    /// Apply the amendment, show this news, and offer to undo it.
    Decide(Amendment, String),
    Following(Ticket, following::News),
    Add(Input),
    AddPath(PathBuf),
    Adding(Ticket, adding::News),
    CancelAdding,
    AddLevels(Vec<Level>),
    MakeLevel(levels::Board),
    Form(round_form::Message),
    /// Open the round at this place now or, if it is open, close it now.
    Hasten(usize),
    Host(host::Message),
    /// Watch the entry at this place among the submissions.
    Watch(usize),
    Menu(Option<Menu>),
    Type(String),
    Post(Post),
    Do(Action),
}

#[derive(Clone, Debug)]
pub(super) enum Action {
    Back,
    Open(Target),
    Pick(Transfer),
    Paste(Purpose),
    HandOut { levels: Box<Item>, hints: bool },
    Host(PathBuf, IpAddr),
    StopHosting,
    Copy { text: String, news: Notice },
    Decided { news: String, undo: Amendment },
    Tell(Notice),
}

impl From<Action> for Message {
    fn from(action: Action) -> Self {
        Self::Do(action)
    }
}

type Update = super::update::Update<Message, Action>;

pub(super) struct ContestScreen {
    file: OpenContest,
    /// It has each amendment at once. The results follow.
    contest: Contest,
    results: Results,
    standings: Vec<Standing>,
    /// The same for the round on show alone.
    of_round: Option<(Vec<Standing>, Results)>,
    following: Following,
    section: Section,
    /// The scroll offset of each [`List`].
    scrolled: [f32; 2],
    adding: Adding,
    menu: Option<Menu>,
    /// What is in the menu's field.
    typed: String,
    form: RoundForm,
    /// The addresses that the contest could be hosted on.
    networks: Vec<IpAddr>,
}

impl ContestScreen {
    /// A new contest starts with its `first` message.
    pub fn new(file: OpenContest, contest: Contest, first: Option<Message>) -> (Self, Update) {
        let mut screen = Self {
            file,
            contest,
            results: Results::default(),
            standings: Vec::new(),
            of_round: None,
            following: Following::default(),
            section: Section::Standings,
            scrolled: [0.0; 2],
            adding: Adding::default(),
            menu: None,
            typed: String::new(),
            form: RoundForm::default(),
            networks: Vec::new(),
        };
        let update = screen.follow().and(first.map_or_else(Task::none, Task::done));
        (screen, update)
    }

    pub fn name(&self) -> String {
        words::or(self.contest.name(), "Untitled contest")
    }

    /// Restores the scroll offsets, which the lists lose while a game covers them.
    pub fn scroll_back<M: Send + 'static>(&self) -> Task<M> {
        let back = |list: List| {
            let y = self.scrolled[list as usize];
            operation::scroll_to(list.id(), AbsoluteOffset { x: 0.0, y })
        };
        Task::batch([List::Sections, List::Rows].map(back))
    }

    pub fn shortcut(&self, press: Press) -> Option<Message> {
        Some(match press.key {
            Key::Named(Named::Escape) if self.menu.is_some() => Message::Menu(None),
            Key::Command('v') if self.menu == Some(Menu::Levels) => {
                Action::Paste(Purpose::AddLevels).into()
            }
            _ if self.menu.is_some() => return None,
            Key::Named(Named::Escape) if self.adding.is_running() => Message::CancelAdding,
            Key::Named(Named::Escape) => Action::Back.into(),
            Key::Command('c') => Message::Post(Post::Text),
            Key::Command('s') => Message::Post(Post::Csv),
            Key::Named(Named::PageDown) => Message::Scroll(table::PAGE),
            Key::Named(Named::Home) => Message::Scroll(f32::MIN),
            Key::Named(Named::End) => Message::Scroll(f32::MAX),
            Key::Named(Named::PageUp) => Message::Scroll(-table::PAGE),
            Key::Plain('s') => Message::Show(Section::Standings),
            Key::Plain('o') => Message::Show(Section::LeftOut),
            Key::Plain('h') => Message::Show(Section::Host),
            Key::Plain('r') => Message::Menu(Some(Menu::Round(None))),
            Key::Plain(digit) => {
                let mut levels =
                    self.listed().into_iter().filter(|it| matches!(it, Section::Level(_)));
                Message::Show(levels.nth((digit.to_digit(10)? as usize).checked_sub(1)?)?)
            }
            _ => return None,
        })
    }

    pub fn update(&mut self, message: Message) -> Update {
        match message {
            Message::Show(section) => return self.show(section),
            Message::Scrolled(list, offset) => self.scrolled[list as usize] = offset,
            Message::Scroll(y) => {
                return operation::scroll_by(List::Rows.id(), AbsoluteOffset { x: 0.0, y }).into();
            }
            Message::Amend(amendment) => {
                self.menu = None;
                return self.amend(amendment, None);
            }
            Message::Decide(amendment, news) => {
                self.menu = None;
                return self.decide(amendment, news);
            }
            Message::Following(ticket, news) => return self.followed(ticket, news),
            Message::Add(input) => return self.add(input),
            Message::AddPath(path) => return adding::find(path).into(),
            Message::Adding(ticket, news) => return self.added(ticket, news),
            Message::CancelAdding => self.adding = Adding::default(),
            Message::AddLevels(levels) => return self.add_levels(&levels),
            Message::MakeLevel(board) => {
                self.menu = None;
                return levels::make(board);
            }
            Message::Form(message) => return self.fill_in(message),
            Message::Hasten(round) => return self.hasten(round),
            Message::Host(message) => return self.host(message),
            Message::Watch(index) => {
                let code = self.contest.submissions().get(index).and_then(|each| each.code());
                let open = |code: &str| {
                    Action::Open(Target::pasted(Purpose::Open, code.to_owned())).into()
                };
                return self.update(code.map_or(Message::Menu(Some(Menu::Entry(index))), open));
            }
            Message::Menu(menu) => return self.open_menu(menu),
            Message::Type(text) => self.typed = text,
            Message::Post(post) => return self.post(post),
            Message::Do(action) => {
                self.menu = None;
                return Update::action(action);
            }
        }
        Update::none()
    }

    fn open_menu(&mut self, menu: Option<Menu>) -> Update {
        let name = (menu == Some(Menu::Name)).then(|| self.contest.name().to_owned());
        if let Some(Menu::Round(place)) = menu {
            let round = place.and_then(|place| self.contest.terms().rounds.get(place));
            self.form = round.map(|round| RoundForm::of(&round.plan)).unwrap_or_default();
        }
        (self.menu, self.typed) = (menu, name.unwrap_or_default());
        match self.menu {
            Some(_) => focus::first_field().chain(operation::select_all(focus::FIRST_FIELD)),
            None => focus::shift(0),
        }
        .into()
    }

    /// Applies `amendment`, and `then` follows unless it is refused.
    fn amend(&mut self, amendment: Amendment, then: Option<Action>) -> Update {
        if let Err(refusal) = self.contest.apply(&amendment) {
            return Update::action(Action::Tell(Notice::error(refusal)));
        }
        self.file.amend(amendment);
        self.add_up();
        self.follow().and(Update::actions(then))
    }

    fn decide(&mut self, amendment: Amendment, news: String) -> Update {
        let offer = self.contest.reversal(&amendment).map(|undo| Action::Decided { news, undo });
        self.amend(amendment, offer)
    }
}

impl Message {
    /// What a new contest starts with: its first `entries`, or else asking for its name.
    pub fn beginning(entries: Option<Input>) -> Self {
        entries.map_or(Self::Menu(Some(Menu::Name)), Self::Add)
    }
}
