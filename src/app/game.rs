//! Playing and watching. A replay is a game opened at its start.

mod board;
mod coach;
mod compare;
mod ending;
mod goals;
mod graph;
mod keys;
mod menu;
mod moves;
mod notes;
mod playback;
mod side;
mod solver;
mod status;
mod stepping;
mod study;
mod view;

use std::time::{Duration, Instant};

use repop_core::event::Event;
use repop_core::history::Node;
use repop_core::level::Level;
use repop_core::play::{Play, PlayChange, Setup};
use repop_core::replay::Replay;
use repop_core::study::Heading;
use repop_data::design::position;
use repop_data::library::Origin;
use repop_data::store::Journal;
use repop_picture::Motion;
use repop_picture::aiming::{Aiming, Gesture};
use repop_solve::coach::{Coach, Step};

use super::notices::Notice;
use super::offers::{SharedGame, Sharing};
use super::opening::Target;
use super::shared::Shared;
use super::widget::{Camera, focus};
use super::words;
use super::work::{Job, Ticket};
use ending::EndCard;
use menu::Menu;
use playback::{Animation, Playback};
use solver::{Answer, Consultation, Question};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Own,
    /// A try of the editor's level. Nothing is kept, and a clearing line becomes its solution.
    Test,
}

#[derive(Clone, Debug)]
pub(super) enum Message {
    Gesture(Gesture),
    Look(Camera),
    /// Look this far up a tall field.
    LookUp(f32),
    Undo,
    Redo,
    Restart,
    /// Go this many moves along the line.
    Step(isize),
    /// Go to the position after this many moves of the line.
    Scrub(u32),
    GoTo(Node),
    Best,
    Cut(Node),
    Compare(compare::Message),
    Note(notes::Message),
    NameLine(Node, String),
    NamePlayer(usize, String),
    NameStudy(Heading),
    ScrollMoves(f32),
    Playback(playback::Message),
    Consult(Question),
    Answered(Ticket, Answer),
    CancelSolver,
    Coach(Step),
    /// Add this line from the start, and play it.
    Demonstrate(Vec<Event>),
    Menu(Option<Menu>),
    EditPosition,
    /// The shot in flight has landed.
    Landed(Ticket),
    /// Elapsed time of the end card's animation.
    Tell(Ticket, Duration),
    CloseCard,
    Do(Action),
}

#[derive(Clone, Debug)]
pub(super) enum Action {
    Back,
    Open(Target),
    /// Choose a file to compare with.
    Compare,
    Share,
    Save,
    Copy(String),
    SaveStudy,
    Moved,
    /// Keep a finished game.
    Keep {
        replay: Box<Replay>,
        borrowed: bool,
    },
    /// This line clears the editor's level.
    Prove(Vec<Event>),
    /// A line was deleted. Going to this node, its end, brings it back.
    DeletedLine(Node),
    Tell(Notice),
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

type Update = super::update::Update<Message, Action>;

pub(super) struct GameScreen {
    play: Journal<Play>,
    role: Role,
    origin: Origin,
    aiming: Aiming,
    camera: Camera,
    lookout: board::Lookout,
    reply: Option<Motion>,
    animation: Option<Animation>,
    playback: Playback,
    solver: Consultation,
    coach: Coach,
    menu: Option<Menu>,
    card: Option<EndCard>,
    /// A timer that runs while a shot is in flight.
    flight: Job,
    /// A request for help that awaits confirmation, since help costs the line its stars.
    unconfirmed: Option<Message>,
    knows_cost: bool,
    comparing: compare::Comparing,
    writing: Option<notes::Writing>,
    /// How many rows the move list is scrolled away from the cursor.
    scrolled: f32,
    arrived: Instant,
}

impl GameScreen {
    pub fn new(play: Journal<Play>, role: Role, origin: Origin) -> (Self, Update) {
        let mut game = Self {
            play,
            role,
            origin,
            aiming: Aiming::default(),
            camera: Camera::default(),
            lookout: board::Lookout::default(),
            reply: None,
            animation: None,
            playback: Playback::default(),
            solver: Consultation::default(),
            coach: Coach::default(),
            menu: None,
            card: None,
            flight: Job::default(),
            unconfirmed: None,
            knows_cost: role == Role::Test,
            comparing: compare::Comparing::default(),
            writing: None,
            scrolled: 0.0,
            arrived: Instant::now(),
        };
        let copied = game.play.is_copy().then(|| Action::Tell(Notice::news(words::IN_A_COPY)));
        let update = game.arrive().and(Update::actions(copied));
        (game, update)
    }

    /// The level, with the title and stars that the library has for it.
    pub fn level<'a>(&'a self, shared: &'a Shared) -> &'a Level {
        if self.play.watched().is_some() || self.play.is_study() {
            shared.catalogue.known(self.play.level())
        } else {
            self.play.level()
        }
    }

    pub fn play(&self) -> &Journal<Play> {
        &self.play
    }

    pub fn is_of(&self, setup: &Setup) -> bool {
        (self.play.level().id(), self.play.seating()) == (setup.level.id(), setup.seating)
    }

    pub fn update(&mut self, message: Message, shared: &Shared) -> Update {
        if self.needs_confirming(&message) {
            (self.unconfirmed, self.menu) = (Some(message), None);
            return Update::none();
        }
        let history = self.play.history();
        match message {
            Message::Landed(ticket) => drop(self.flight.finishes(ticket)),
            Message::Tell(ticket, told) => {
                if let Some(card) = &mut self.card {
                    card.advance(ticket, told);
                }
            }
            Message::CloseCard => self.card = None,
            Message::Gesture(input) => return self.input(input, shared),
            Message::Look(camera) => self.camera = camera,
            Message::LookUp(height) => self.look_up(height, shared),
            Message::Undo => {
                return self.travel(self.play.undo_target().map(PlayChange::Undo), shared);
            }
            Message::Redo => {
                return self.travel(self.play.redo_target().map(PlayChange::GoTo), shared);
            }
            Message::Restart => return self.go(Node::ROOT, shared).and(self.prompt_computer()),
            Message::Step(by) => {
                let depth = history.depth(history.cursor()).saturating_add_signed(by);
                return self.update(Message::Scrub(depth as u32), shared);
            }
            Message::Scrub(depth) => {
                let node = history.onwards(Node::ROOT).take(depth as usize + 1).last();
                return self.go(node.unwrap_or(Node::ROOT), shared);
            }
            Message::GoTo(node) => return self.go(node, shared),
            Message::Best => return self.go(self.play.best(), shared),
            Message::Cut(node) => {
                let deleted = Update::action(Action::DeletedLine(history.tip(node)));
                return self.travel(Some(PlayChange::Cut(node)), shared).and(deleted);
            }
            Message::Compare(message) => return self.compare(message, shared),
            Message::Note(message) => return self.annotate(message),
            Message::NameLine(at, name) => return self.act(PlayChange::NameLine { at, name }),
            Message::NamePlayer(seat, name) => {
                return self.act(PlayChange::NamePlayer { seat, name });
            }
            Message::NameStudy(heading) => return self.act(PlayChange::NameStudy(heading)),
            Message::ScrollMoves(scrolled) => self.scrolled = scrolled,
            Message::Playback(message) => return self.run_playback(message, shared),
            Message::Consult(question) => {
                self.card = None;
                return self.solver.ask(question, &self.play);
            }
            Message::Answered(ticket, answer) => return self.answered(ticket, answer, shared),
            Message::CancelSolver => {
                self.unconfirmed = None;
                self.solver.moved_on();
                return self.prompt_coach();
            }
            Message::Coach(step) => return self.take_step(step, shared),
            Message::Demonstrate(events) => {
                self.menu = None;
                return self.suggest(Node::ROOT, events, shared);
            }
            Message::Menu(menu) => {
                let typing = matches!(menu, Some(Menu::NameLine(_) | Menu::Study));
                self.menu = menu;
                return if typing { focus::first_field() } else { focus::shift(0) }.into();
            }
            Message::EditPosition => {
                let level = position(self.level(shared), self.play.state());
                return Update::action(Action::Open(Target::Editor(level, Origin::Outside)));
            }
            Message::Do(action) => {
                self.menu = None;
                return Update::action(action);
            }
        }
        Update::none()
    }

    /// Applies `change`. The window offers only what is possible, so a refusal is worth telling.
    fn act(&mut self, change: PlayChange) -> Update {
        let refusal = self.play.apply(change).err();
        Update::actions(refusal.map(|refusal| Action::Tell(Notice::error(refusal))))
    }

    fn replay(&self, end: Node, shared: &Shared) -> Replay {
        self.play.replay(end, shared.settings.own_name())
    }

    /// The whole of the line that the cursor is on.
    pub fn line_as_replay(&self, shared: &Shared) -> Replay {
        self.replay(self.play.tip(), shared)
    }

    pub fn sharing(&self, shared: &Shared) -> Sharing {
        let game = SharedGame {
            level: self.level(shared).clone(),
            position: (
                self.play.state().clone(),
                self.play.history().depth(self.play.history().cursor()),
            ),
            line: self.line_as_replay(shared),
            better: self.play.better_line().map(|end| self.replay(end, shared)),
            study: self.play.is_worth_a_study().then(|| self.play.study()),
            is_study: self.play.is_study(),
        };
        Sharing::Game(game.into())
    }

    /// Whether a replay of this line would bear the user's name, and they have yet to give one.
    pub fn needs_name(&self, shared: &Shared) -> bool {
        let is_own = self.play.opened_at(self.play.tip()).is_none_or(|opened| opened.mine);
        is_own && shared.settings.name.is_none()
    }
}
