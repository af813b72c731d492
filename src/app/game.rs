//! Playing and watching. A replay is a game opened at its start.

mod aiming;
mod board;
mod coach;
mod compare;
mod ending;
mod goals;
mod graph;
mod menu;
mod moves;
mod notes;
mod playback;
mod side;
mod status;
mod view;

use std::time::{Duration, Instant};

use iced::keyboard::key::Named;

use super::keys::{Key, Press};
use super::notices::Notice;
use super::opening::Target;
use super::shared::Shared;
use super::widget::{Camera, focus};
use super::words;
use super::work::{Job, Ticket};
use crate::design::position;
use crate::event::Event;
use crate::game::Outcome;
use crate::history::Node;
use crate::level::Level;
use crate::library::Origin;
use crate::picture::Motion;
use crate::play::{Change, Play, Setup};
use crate::replay::Replay;
use crate::sound::{self, Cue};
use crate::store::Journal;
use aiming::{Aiming, Input};
use coach::{Answer, Coach, Question};
use ending::EndCard;
use menu::Menu;
use playback::{Animation, Playback};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Own,
    /// A try of the editor's level. Nothing is kept, and a clearing line becomes its solution.
    Test,
}

#[derive(Clone, Debug)]
pub(super) enum Message {
    Input(Input),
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
    ScrollMoves(f32),
    Playback(playback::Message),
    Consult(Question),
    Answered(Ticket, Answer),
    CancelCoach,
    /// Add the review's line from the position after this many moves.
    Better(usize),
    /// Add this line from the start, and play it.
    Demonstrate(Vec<Event>),
    Menu(Option<Menu>),
    EditPosition,
    /// The shot in flight has landed.
    Landed(Ticket),
    /// The end card's telling has got this far.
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
    /// Going to this end of it brings it back.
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
    coach: Coach,
    menu: Option<Menu>,
    card: Option<EndCard>,
    /// It runs while a shot is in flight.
    flight: Job,
    /// Help that waits for the user to hear what it costs, and ask again.
    unconfirmed: Option<Message>,
    knows_cost: bool,
    comparing: compare::Comparing,
    writing: Option<notes::Writing>,
    /// How many rows the move list is scrolled away from the cursor.
    scrolled: f32,
    arrived: Instant,
}

impl GameScreen {
    pub fn new(play: Journal<Play>, role: Role, origin: Origin, _: &Shared) -> (Self, Update) {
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

    pub fn is_behind(&self) -> bool {
        self.play.is_behind()
    }

    pub fn shortcut(&self, press: Press, shared: &Shared) -> Option<Message> {
        let escape = press.key == Key::Named(Named::Escape);
        if self.menu.is_some() {
            return escape.then_some(Message::Menu(None));
        }
        if let Some(message) = self.note_shortcut(press) {
            return Some(message);
        }
        Some(match press.key {
            _ if press.is_undo() => Message::Undo,
            _ if press.is_redo() => Message::Redo,
            _ if escape && (self.unconfirmed.is_some() || self.coach.is_cancellable()) => {
                Message::CancelCoach
            }
            _ if escape => Action::Back.into(),
            Key::Command('s') if press.shift => Action::Share.into(),
            Key::Command('s') if self.play.is_study() => Action::SaveStudy.into(),
            Key::Command('s') => Action::Save.into(),
            Key::Command('c') => Action::Share.into(),
            Key::Named(Named::Enter) if self.unconfirmed.is_some() => self.unconfirmed.clone()?,
            Key::Named(Named::Enter) => {
                let ending = self.play.ending(self.play.history().cursor())?;
                self.ways_on(ending, shared).into_iter().next()?.1
            }
            Key::Named(Named::PageUp) => Message::Step(-1),
            Key::Named(Named::PageDown) => Message::Step(1),
            Key::Named(Named::Home) => Message::Scrub(0),
            Key::Named(Named::End) => Message::Scrub(u32::MAX),
            Key::Named(Named::Space) => Message::Input(Input::Act),
            Key::Named(Named::Delete) if self.play.tip() != Node::ROOT => {
                Message::Cut(self.play.fork(self.play.tip()))
            }
            Key::Plain('z') => {
                let centre = self.aiming.focus(self.play.state()).unwrap_or(self.camera.centre);
                Message::Look(Camera {
                    centre,
                    ..self.camera.zoomed(if press.shift { -2.0 } else { 2.0 })
                })
            }
            Key::Plain('u') if press.shift => {
                Message::LookUp(self.lookout.height - board::LOOK_STEP)
            }
            Key::Plain('u') => Message::LookUp(self.lookout.height + board::LOOK_STEP),
            Key::Plain('r') => Message::Restart,
            Key::Plain('b') => Message::Best,
            Key::Plain('h') => Message::Consult(Question::Hint),
            Key::Plain('f') => Message::Consult(Question::Finish),
            Key::Plain('v') => Message::Consult(Question::Review),
            Key::Plain('c') => compare::Message::Choose.into(),
            Key::Plain('m') => Message::Menu(Some(Menu::More)),
            Key::Plain('p') => Message::Playback(playback::Message::Toggle),
            Key::Plain('-') => Message::Playback(self.playback.faster(-1)),
            Key::Plain('+' | '=') => Message::Playback(self.playback.faster(1)),
            _ => Message::Input(Input::Arrow { by: press.arrow()?, fine: press.shift }),
        })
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
                self.card.iter_mut().for_each(|card| card.advance(ticket, told))
            }
            Message::CloseCard => self.card = None,
            Message::Input(input) => return self.input(input, shared),
            Message::Look(camera) => self.camera = camera,
            Message::LookUp(height) => self.look_up(height, shared),
            Message::Undo => return self.travel(self.play.undo_target().map(Change::Undo), shared),
            Message::Redo => return self.travel(self.play.redo_target().map(Change::GoTo), shared),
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
                return self.travel(Some(Change::Cut(node)), shared).and(deleted);
            }
            Message::Compare(message) => return self.compare(message, shared),
            Message::Note(message) => return self.annotate(message),
            Message::NameLine(at, name) => return self.act(Change::NameLine { at, name }),
            Message::NamePlayer(seat, name) => return self.act(Change::NamePlayer { seat, name }),
            Message::ScrollMoves(scrolled) => self.scrolled = scrolled,
            Message::Playback(message) => return self.run_playback(message, shared),
            Message::Consult(question) => {
                self.card = None;
                return self.coach.ask(question, &self.play);
            }
            Message::Answered(ticket, answer) => return self.answered(ticket, answer, shared),
            Message::CancelCoach => {
                self.unconfirmed = None;
                self.coach.moved_on();
            }
            Message::Better(depth) => {
                let line = self.coach.better_line(depth);
                return line.map_or_else(Update::none, |(from, events)| {
                    self.suggest(from, events, shared)
                });
            }
            Message::Demonstrate(events) => {
                self.menu = None;
                return self.suggest(Node::ROOT, events, shared);
            }
            Message::Menu(menu) => {
                let typing = matches!(menu, Some(Menu::NameLine(_)));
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
    fn act(&mut self, change: Change) -> Update {
        self.play.apply(change).map_or_else(
            |refusal| Update::action(Action::Tell(Notice::error(refusal))),
            |()| Update::none(),
        )
    }

    /// What follows every change of position.
    fn arrive(&mut self) -> Update {
        (self.scrolled, self.arrived) = (0.0, Instant::now());
        (self.card, self.unconfirmed) = (None, None);
        self.writing = None;
        self.coach.moved_on();
        self.aiming.refresh(self.play.state());
        self.reply = self.computers_reply();
        if self.play.history().next().is_none() { self.prompt_computer() } else { Update::none() }
    }

    fn prompt_computer(&mut self) -> Update {
        let due = self.play.is_computers_turn() && self.coach.question() != Some(Question::Reply);
        if due { self.coach.ask(Question::Reply, &self.play) } else { Update::none() }
    }

    fn go(&mut self, node: Node, shared: &Shared) -> Update {
        let moved = node != self.play.history().cursor();
        self.travel(moved.then_some(Change::GoTo(node)), shared)
    }

    /// Moves the cursor at the user's wish, which ends playback.
    fn travel(&mut self, change: Option<Change>, shared: &Shared) -> Update {
        self.playback.stop();
        change.map_or_else(Update::none, |change| self.shift(change, shared))
    }

    /// Applies a change that moves the cursor, and shows and sounds it if it is one step.
    fn shift(&mut self, change: Change, shared: &Shared) -> Update {
        let (from, old) = (self.play.history().cursor(), self.play.state().clone());
        let is_undo = matches!(change, Change::Undo(_));
        let told = self.act(change);
        self.look_up(0.0, shared);
        let (history, to) = (self.play.history(), self.play.history().cursor());
        let motion = |before, parent, child| {
            let step = history.step(child).filter(|step| step.parent == parent)?;
            Motion::new(before, step.event.event).ok()
        };
        let (forwards, backwards) = (motion(&old, from, to), motion(history.state(), to, from));
        let shown = forwards.clone().or(backwards.clone()).filter(|_| shared.settings.animation);
        self.animation = shown.and_then(|it| self.playback.animate(it, backwards.is_some()));
        if let Some(motion) = forwards {
            let pace = self.animation.as_ref().map_or(0.0, Animation::pace);
            shared.sound(&sound::of_move(&motion, pace, self.play.seating().computer_seat()));
        } else if is_undo || backwards.is_some() {
            shared.interrupt(Cue::Undo);
        }
        self.flight.stop();
        let flight = self.animation.as_ref().and_then(Animation::flight);
        let landed = flight.map(|flight| self.flight.after(flight).map(Message::Landed).into());
        Update::all([told, self.arrive()].into_iter().chain(landed))
    }

    /// The position whose score is on show. That of a move is not given away before it has played out.
    fn shown(&self) -> Node {
        let history = self.play.history();
        let is_early =
            self.flight.is_running() || self.card.as_ref().is_some_and(EndCard::is_waiting);
        history.previous().filter(|_| is_early).unwrap_or(history.cursor())
    }

    fn input(&mut self, input: Input, shared: &Shared) -> Update {
        let hinted = self.coach.hint.as_ref().map(|hint| hint.motion.event);
        let event = self.aiming.update(input, self.play.state(), hinted);
        if let (Input::Arrow { .. }, Some(focus)) = (input, self.aiming.focus(self.play.state())) {
            self.camera.centre = focus;
        }
        match event {
            _ if self.play.is_computers_turn() && input.acts() => self.prompt_computer(),
            Some(event) => self.make(event, shared),
            None => Update::none(),
        }
    }

    fn make(&mut self, event: Event, shared: &Shared) -> Update {
        let ms = Some(self.arrived.elapsed().as_millis().try_into().unwrap_or(u32::MAX));

        let moved = self.travel(Some(Change::Move { event, ms }), shared);
        let end = self.play.history().cursor();
        let told = self.play.ending(end).map(|ending| {
            let best = shared.catalogue.record(self.play.level()).best;
            let (card, told) =
                EndCard::new(ending, best, self.animation.as_ref().map(Animation::settles));
            self.card = Some(card);
            told
        });
        let updates = [
            moved,
            Update::action(Action::Moved),
            self.conclude(end, shared),
            self.prompt_computer(),
        ];
        Update::all(updates.into_iter().chain(told))
    }

    fn suggest(&mut self, from: Node, events: Vec<Event>, shared: &Shared) -> Update {
        let length = events.len();
        let added = self.travel(Some(Change::Suggest { from, events }), shared);
        let end = self.play.history().onwards(from).nth(length).filter(|_| self.role == Role::Own);
        let kept = end.map_or_else(Update::none, |end| self.conclude(end, shared));
        Update::all([added, kept, self.run_playback(playback::Message::Toggle, shared)])
    }

    /// Keeps the game that ends at `end`, unless it is unfinished or came from a file.
    fn conclude(&self, end: Node, shared: &Shared) -> Update {
        match (self.role, self.play.turn(end).map(|turn| turn.outcome)) {
            (_, None | Some(Outcome::Playing)) => Update::none(),
            (Role::Test, Some(Outcome::Cleared)) => {
                Update::action(Action::Prove(self.play.events(end)))
            }
            (Role::Own, _) if self.play.opened_at(end).is_none() => {
                let (replay, borrowed) =
                    (self.replay(end, shared).into(), self.play.is_borrowed(end));
                Update::action(Action::Keep { replay, borrowed })
            }
            _ => Update::none(),
        }
    }

    fn replay(&self, end: Node, shared: &Shared) -> Replay {
        self.play.replay(end, shared.settings.own_name(), jiff::Timestamp::now())
    }

    /// The whole of the line that the cursor is on.
    pub fn line_as_replay(&self, shared: &Shared) -> Replay {
        self.replay(self.play.tip(), shared)
    }

    pub fn better_line_as_replay(&self, shared: &Shared) -> Option<Replay> {
        self.play.better_line().map(|end| self.replay(end, shared))
    }

    /// Whether a replay of this line would bear the user's name, and they have yet to give one.
    pub fn needs_name(&self, shared: &Shared) -> bool {
        let is_own = self.play.opened_at(self.play.tip()).is_none_or(|opened| opened.mine);
        is_own && shared.settings.name.is_none()
    }
}
