//! An open contest: its standings, a table for each level, and what was left out.

mod adding;
mod list;
mod menu;
mod table;
mod view;

use std::path::PathBuf;

use iced::Task;
use iced::keyboard::key::Named;
use iced::widget::operation::{self, AbsoluteOffset};
use repop_core::Item;
use repop_core::level::Level;
use repop_core::scoreboard::Scoreboard;
use repop_core::text::counted;
use repop_data::contest::{Amendment, Contest, Exclusion, Results, Reversal, Standing};
use repop_data::inputs::Input;
use repop_data::store::Journal;

use super::keys::{Key, Press};
use super::notices::Notice;
use super::opening::Target;
use super::transfer::{Export, Purpose, Transfer};
use super::widget::focus;
use super::words;
use super::work::Ticket;
use adding::Adding;
use list::List;
use menu::Menu;

/// Tells Excel that a CSV file is in UTF-8.
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// What the table shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Section {
    Standings,
    /// The level at this place among the rankings.
    Level(usize),
    LeftOut,
}

#[derive(Clone, Debug)]
pub(super) enum Message {
    Show(Section),
    Scrolled(List, f32),
    /// Scroll the table by this many pixels.
    Scroll(f32),
    Amend(Amendment),
    /// Apply the amendment, show this news, and offer to undo it.
    Decide(Amendment, String),
    Undo(Reversal),
    Add(Input),
    AddPath(PathBuf),
    Adding(Ticket, adding::News),
    CancelAdding,
    AddLevels(Vec<Level>),
    /// Watch the entry at this place among the submissions.
    Watch(usize),
    Menu(Option<Menu>),
    Type(String),
    CopyText,
    SavePicture,
    SaveCsv,
    Do(Action),
}

#[derive(Clone, Debug)]
pub(super) enum Action {
    Back,
    Open(Target),
    Pick(Transfer),
    Paste(Purpose),
    HandOut(Box<Item>),
    Copy { text: String, news: Notice },
    Decided { news: String, undo: Reversal },
    Tell(Notice),
}

impl From<Action> for Message {
    fn from(action: Action) -> Self {
        Self::Do(action)
    }
}

type Update = super::update::Update<Message, Action>;

pub(super) struct ContestScreen {
    contest: Journal<Contest>,
    results: Results,
    standings: Vec<Standing>,
    section: Section,
    /// The scroll offset of each [`List`].
    scrolled: [f32; 2],
    adding: Adding,
    menu: Option<Menu>,
    /// What is in the menu's field.
    typed: String,
}

impl ContestScreen {
    /// Starts by adding `entries`, if given. A new contest with none asks for its name.
    pub fn new(contest: Journal<Contest>, entries: Option<Input>) -> (Self, Update) {
        let copied = contest.is_copy().then(|| Action::Tell(Notice::news(words::IN_A_COPY)));
        let mut screen = Self {
            contest,
            results: Results::default(),
            standings: Vec::new(),
            section: Section::Standings,
            scrolled: [0.0; 2],
            adding: Adding::default(),
            menu: None,
            typed: String::new(),
        };
        screen.rank();
        let is_new = screen.contest.file().is_none() && copied.is_none();
        let first = entries.map(Message::Add).or(is_new.then_some(Message::Menu(Some(Menu::Name))));
        (screen, Update::actions(copied).and(first.map_or_else(Task::none, Task::done)))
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
        let levels = self.results.rankings.len();
        Some(match press.key {
            Key::Named(Named::Escape) if self.menu.is_some() => Message::Menu(None),
            Key::Command('v') if self.menu == Some(Menu::Levels) => {
                Action::Paste(Purpose::ContestLevel).into()
            }
            _ if self.menu.is_some() => return None,
            Key::Named(Named::Escape) if self.adding.is_running() => Message::CancelAdding,
            Key::Named(Named::Escape) => Action::Back.into(),
            Key::Command('c') => Message::CopyText,
            Key::Command('s') => Message::SaveCsv,
            Key::Named(Named::PageDown) => Message::Scroll(table::PAGE),
            Key::Named(Named::Home) => Message::Scroll(f32::MIN),
            Key::Named(Named::End) => Message::Scroll(f32::MAX),
            Key::Named(Named::PageUp) => Message::Scroll(-table::PAGE),
            Key::Plain('s') => Message::Show(Section::Standings),
            Key::Plain('o') => Message::Show(Section::LeftOut),
            Key::Plain(digit) => {
                let place = (digit.to_digit(10)? as usize).checked_sub(1)?;
                (place < levels).then_some(Message::Show(Section::Level(place)))?
            }
            _ => return None,
        })
    }

    pub fn update(&mut self, message: Message) -> Update {
        match message {
            Message::Show(section) => {
                (self.section, self.scrolled[List::Rows as usize]) = (section, 0.0);
                return self.scroll_back().into();
            }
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
            Message::Undo(reversal) => return self.amend(self.contest.reversing(reversal), None),
            Message::Add(input) => return self.add(input),
            Message::AddPath(path) => return adding::find(path).into(),
            Message::Adding(ticket, news) => return self.added(ticket, news),
            Message::CancelAdding => self.adding = Adding::default(),
            Message::AddLevels(levels) => return self.add_levels(&levels),
            Message::Watch(index) => {
                let code = self.contest.submissions()[index].code().map(str::to_owned);
                let open =
                    code.map(|code| Action::Open(Target::pasted(Purpose::Open, code)).into());
                return self.update(open.unwrap_or(Message::Menu(Some(Menu::Entry(index)))));
            }
            Message::Menu(menu) => {
                let name = (menu == Some(Menu::Name)).then(|| self.contest.name().to_owned());
                (self.menu, self.typed) = (menu, name.unwrap_or_default());
                return match self.menu {
                    Some(_) => {
                        focus::first_field().chain(operation::select_all(focus::FIRST_FIELD))
                    }
                    None => focus::shift(0),
                }
                .into();
            }
            Message::Type(text) => self.typed = text,
            Message::CopyText | Message::SavePicture | Message::SaveCsv
                if self.standings.is_empty() => {}
            Message::CopyText => {
                let text = repop_core::scoreboard::markdown(&[self.scoreboard()]);
                let length = counted(text.chars().count(), "character");
                let news =
                    Notice::news(format!("Copied the table, as {length} to paste into a chat"));
                return Update::action(Action::Copy { text, news });
            }
            Message::SavePicture => {
                let picture = Export::Results {
                    title: words::unmarked(&self.name()),
                    board: self.scoreboard(),
                };
                return Update::action(Action::Pick(picture.into()));
            }
            Message::SaveCsv => {
                let csv = match self.section {
                    Section::Level(_) => self.results.to_csv(),
                    Section::Standings | Section::LeftOut => {
                        self.results.standings_to_csv(&self.standings)
                    }
                };
                let bytes = [BYTE_ORDER_MARK, &csv].concat();
                let csv = Export::Bytes { title: self.name(), ending: ".csv", bytes };
                return Update::action(Action::Pick(csv.into()));
            }
            Message::Do(action) => {
                self.menu = None;
                return Update::action(action);
            }
        }
        Update::none()
    }

    /// Applies `amendment`, and `then` follows unless it is refused.
    fn amend(&mut self, amendment: Amendment, then: Option<Action>) -> Update {
        let refused = self.contest.apply(amendment).err();
        self.rank();
        Update::actions(refused.map(|refusal| Action::Tell(Notice::error(refusal))).or(then))
    }

    fn add_levels(&mut self, levels: &[Level]) -> Update {
        let news = match levels {
            [level] => format!("{} is in the contest", words::title(level)),
            _ => format!("Those {} are in the contest", counted(levels.len(), "level")),
        };
        self.decide(self.contest.adding(levels), news)
    }

    fn decide(&mut self, amendment: Amendment, news: String) -> Update {
        let offer = self.contest.reversal(&amendment).map(|undo| Action::Decided { news, undo });
        self.amend(amendment, offer)
    }

    fn rank(&mut self) {
        self.results = self.contest.results();
        self.standings = self.results.standings(self.contest.totals());
        // Entries that may need the organiser's attention come first, the latest at the top.
        self.results.left_out.reverse();
        self.results.left_out.sort_by_key(|out| out.why == Exclusion::Bettered);
        if matches!(self.section, Section::Level(place) if place >= self.results.rankings.len()) {
            self.section = Section::Standings;
        }
    }

    /// The table to post.
    fn scoreboard(&self) -> Scoreboard {
        match self.section {
            Section::Level(place) => self.results.level_table(place, false),
            Section::Standings | Section::LeftOut => {
                self.results.standings_table(&self.standings, self.contest.totals())
            }
        }
    }
}
