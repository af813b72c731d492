//! The screens, which lie on top of each other: a game, the editor, a pack or a contest, and the home screen.

use repop_data::library::Origin;

use super::contest::{self, ContestScreen};
use super::editor::{self, Editor};
use super::game::{self, GameScreen};
use super::home::{self, Home};
use super::keys::Press;
use super::opening::Target;
use super::pack::{self, PackScreen};
use super::parts::Page;
use super::shared::Shared;
use super::transfer::Purpose;
use super::update::Update;
use super::words;

#[derive(Clone, Debug)]
pub(super) enum Message {
    Home(home::Message),
    Contest(contest::Message),
    Pack(pack::Message),
    Editor(editor::Message),
    Game(game::Message),
}

pub(super) enum Action {
    Home(home::Action),
    Contest(contest::Action),
    Pack(pack::Action),
    Editor(editor::Action),
    Game(game::Action),
}

#[derive(Default)]
pub(super) struct Screens {
    pub home: Home,
    pub contest: Option<ContestScreen>,
    pub pack: Option<PackScreen>,
    pub editor: Option<Editor>,
    pub game: Option<GameScreen>,
}

enum Front<'a> {
    Home(&'a Home),
    Contest(&'a ContestScreen),
    Pack(&'a PackScreen),
    Editor(&'a Editor),
    Game(&'a GameScreen),
}

impl Screens {
    fn front(&self) -> Front<'_> {
        let covering =
            self.game.as_ref().map(Front::Game).or(self.editor.as_ref().map(Front::Editor));
        let under =
            self.pack.as_ref().map(Front::Pack).or(self.contest.as_ref().map(Front::Contest));
        covering.or(under).unwrap_or(Front::Home(&self.home))
    }

    pub fn title(&self, shared: &Shared) -> String {
        words::unmarked(&match self.front() {
            Front::Home(_) => "Repop".to_owned(),
            Front::Contest(contest) => format!("{} – Repop", contest.name()),
            Front::Pack(pack) => format!("Editing {} – Repop", pack.title()),
            Front::Editor(editor) => format!("Editing {} – Repop", words::title(editor.level())),
            Front::Game(game) => format!("{} – Repop", words::title(game.level(shared))),
        })
    }

    /// What a file or a pasted text is for, just now.
    pub fn purpose(&self) -> Purpose {
        match self.front() {
            Front::Home(_) | Front::Game(_) => Purpose::Open,
            Front::Pack(_) => Purpose::AddLevels,
            Front::Contest(_) => Purpose::Entries,
            Front::Editor(_) => Purpose::Edit,
        }
    }

    /// Closes the screen that holds the journal of `target`, which would otherwise open as a copy.
    pub fn make_way(&mut self, target: &Target) {
        match target {
            Target::Game(setup, _) => drop(self.game.take_if(|game| game.is_of(setup))),
            Target::Card(card) => {
                drop(self.game.take_if(|game| game.play().level().id() == card.level.id()))
            }
            Target::StoredGame(_) => self.game = None,
            Target::Editor(_, Origin::Mine(_) | Origin::Pack { .. }) => self.editor = None,
            _ => {}
        }
    }

    pub fn shortcut(&self, press: Press, shared: &Shared) -> Option<Message> {
        match self.front() {
            Front::Home(home) => home.shortcut(press, shared).map(Message::Home),
            Front::Contest(contest) => contest.shortcut(press).map(Message::Contest),
            Front::Pack(pack) => pack.shortcut(press).map(Message::Pack),
            Front::Editor(editor) => editor.shortcut(press).map(Message::Editor),
            Front::Game(game) => game.shortcut(press, shared).map(Message::Game),
        }
    }

    /// A message for a screen that has closed is dropped.
    pub fn update(&mut self, message: Message, shared: &Shared) -> Update<Message, Action> {
        match (message, &mut self.editor, &mut self.game) {
            (Message::Home(message), ..) => {
                self.home.update(message).map(Message::Home, Action::Home)
            }
            (Message::Contest(message), ..) => {
                let update = self.contest.as_mut().map(|contest| contest.update(message));
                update.unwrap_or_else(Update::none).map(Message::Contest, Action::Contest)
            }
            (Message::Pack(message), ..) => {
                let update = self.pack.as_mut().map(|pack| pack.update(message, shared));
                update.unwrap_or_else(Update::none).map(Message::Pack, Action::Pack)
            }
            (Message::Editor(message), Some(editor), _) => {
                editor.update(message).map(Message::Editor, Action::Editor)
            }
            (Message::Game(message), _, Some(game)) => {
                game.update(message, shared).map(Message::Game, Action::Game)
            }
            (Message::Editor(_), None, _) | (Message::Game(_), _, None) => Update::none(),
        }
    }

    pub fn view<'a>(&'a self, shared: &'a Shared) -> Page<'a, Message> {
        let under = self.pack.as_ref().map(|_| "Pack").or(self.contest.as_ref().map(|_| "Contest"));
        let under = under.unwrap_or("Levels");
        match self.front() {
            Front::Home(home) => home.view(shared).map(Message::Home),
            Front::Contest(contest) => contest.view(shared).map(Message::Contest),
            Front::Pack(pack) => pack.view(shared).map(Message::Pack),
            Front::Editor(editor) => editor.view(under, shared).map(Message::Editor),
            Front::Game(game) => {
                let back = if self.editor.is_some() { "Editor" } else { under };
                game.view(back, shared).map(Message::Game)
            }
        }
    }
}
