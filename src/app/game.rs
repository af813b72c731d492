//! Playing and watching. A replay is a game opened at its start.

mod aiming;
mod coach;
mod graph;
mod menu;
mod moves;
mod playback;
mod side;
mod status;
mod view;

use std::time::Instant;

use iced::Task;
use iced::keyboard::key::Named;

use super::Shared;
use super::dialog::{Dialog, Share};
use super::keys::{Key, Press};
use super::notices::Notice;
use super::request::Request;
use super::transfer::Export;
use super::widget::{Camera, focus};
use super::work::Ticket;
use crate::design::{Edit, position};
use crate::event::Event;
use crate::formats::Item;
use crate::game::Outcome;
use crate::history::Node;
use crate::level::Level;
use crate::picture::Motion;
use crate::play::{Action, Play, Setup};
use crate::replay::Replay;
use crate::store::Journal;
use aiming::{Aiming, Input};
use coach::{Answer, Coach, Question};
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
    Compare(Box<Replay>, String),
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
    Share,
    Save,
    Ask(Request),
}

impl From<Request> for Message {
    fn from(request: Request) -> Self {
        Self::Ask(request)
    }
}

pub(super) struct Game {
    play: Journal<Play>,
    role: Role,
    aiming: Aiming,
    camera: Camera,
    animation: Option<Animation>,
    playback: Playback,
    coach: Coach,
    menu: Option<Menu>,
    /// How many rows the move list is scrolled away from the cursor.
    scrolled: f32,
    arrived: Instant,
}

impl Game {
    pub fn new(play: Journal<Play>, role: Role) -> (Self, Task<Message>) {
        let mut game = Self {
            play,
            role,
            aiming: Aiming::default(),
            camera: Camera::default(),
            animation: None,
            playback: Playback::default(),
            coach: Coach::default(),
            menu: None,
            scrolled: 0.0,
            arrived: Instant::now(),
        };
        let task = game.arrive();
        (game, task)
    }

    /// The level, with the title and stars that the library has for it.
    pub fn level<'a>(&'a self, shared: &'a Shared) -> &'a Level {
        if self.play.watched().is_some() {
            shared.catalogue.known(self.play.level())
        } else {
            self.play.level()
        }
    }

    #[cfg(test)]
    pub fn play(&self) -> &Play {
        &self.play
    }

    pub fn is_of(&self, setup: &Setup) -> bool {
        (self.play.level().id(), self.play.table()) == (setup.level.id(), setup.table)
    }

    pub fn close_menu(&mut self) {
        self.menu = None;
    }

    pub fn shortcut(&self, press: Press) -> Option<Message> {
        let escape = press.key == Key::Named(Named::Escape);
        if self.menu.is_some() {
            return escape.then_some(Message::Menu(None));
        }
        Some(match press.key {
            _ if press.is_undo() => Message::Undo,
            _ if press.is_redo() => Message::Redo,
            _ if escape && self.coach.is_cancellable() => Message::CancelCoach,
            _ if escape => Request::Back.into(),
            Key::Command('s') if press.shift => Message::Share,
            Key::Command('s') => Message::Save,
            Key::Command('c') => Message::Share,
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
            Key::Plain('r') => Message::Restart,
            Key::Plain('b') => Message::Best,
            Key::Plain('h') => Message::Consult(Question::Hint),
            Key::Plain('f') => Message::Consult(Question::Finish),
            Key::Plain('v') => Message::Consult(Question::Review),
            Key::Plain('m') => Message::Menu(Some(Menu::More)),
            Key::Plain('p') => Message::Playback(playback::Message::Toggle),
            Key::Plain('-') => Message::Playback(self.playback.faster(-1)),
            Key::Plain('+' | '=') => Message::Playback(self.playback.faster(1)),
            _ => Message::Input(Input::Arrow { by: press.arrow()?, fine: press.shift }),
        })
    }

    pub fn update(&mut self, message: Message, shared: &Shared) -> Task<Message> {
        let history = self.play.history();
        match message {
            Message::Input(input) => return self.input(input, shared),
            Message::Look(camera) => self.camera = camera,
            Message::Undo => return self.travel(self.play.undo_target().map(Action::Undo), shared),
            Message::Redo => return self.travel(self.play.redo_target().map(Action::GoTo), shared),
            Message::Restart => return self.go(Node::ROOT, shared).chain(self.prompt_computer()),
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
                let undo = Request::ToGame(Message::GoTo(history.tip(node)).into());
                let told = Request::Tell(Notice::news("Deleted a line").undone_by(undo));
                return Task::batch([self.travel(Some(Action::Cut(node)), shared), told.task()]);
            }
            Message::Compare(replay, source) => return self.compare(replay, &source),
            Message::NameLine(at, name) => return self.act(Action::NameLine { at, name }),
            Message::NamePlayer(seat, name) => return self.act(Action::NamePlayer { seat, name }),
            Message::ScrollMoves(scrolled) => self.scrolled = scrolled,
            Message::Playback(message) => return self.run_playback(message, shared),
            Message::Consult(question) => return self.coach.ask(question, &self.play),
            Message::Answered(ticket, answer) => return self.answered(ticket, answer, shared),
            Message::CancelCoach => self.coach.moved_on(),
            Message::Better(depth) => {
                let line = self.coach.better_line(depth);
                return line
                    .map_or_else(Task::none, |(from, events)| self.suggest(from, events, shared));
            }
            Message::Demonstrate(events) => {
                self.close_menu();
                return self.suggest(Node::ROOT, events, shared);
            }
            Message::Menu(menu) => {
                let typing = matches!(menu, Some(Menu::NameLine(_)));
                self.menu = menu;
                return focus::shift(0).chain(if typing {
                    iced::widget::operation::focus(menu::FIELD)
                } else {
                    Task::none()
                });
            }
            Message::EditPosition => {
                return Request::Edit(position(self.level(shared), self.play.state())).task();
            }
            message @ (Message::Share | Message::Save) => return self.send(message, shared).task(),
            Message::Ask(request) => return request.task(),
        }
        Task::none()
    }

    /// Applies `action`. The window offers only what is possible, so a refusal is worth telling.
    fn act(&mut self, action: Action) -> Task<Message> {
        self.play
            .apply(action)
            .map_or_else(|refusal| Request::Tell(Notice::error(refusal)).task(), |()| Task::none())
    }

    /// What follows every change of position.
    fn arrive(&mut self) -> Task<Message> {
        (self.scrolled, self.arrived) = (0.0, Instant::now());
        self.coach.moved_on();
        self.aiming.refresh(self.play.state());
        if self.play.history().next().is_none() { self.prompt_computer() } else { Task::none() }
    }

    fn prompt_computer(&mut self) -> Task<Message> {
        let due = self.play.is_computers_turn() && self.coach.question() != Some(Question::Reply);
        if due { self.coach.ask(Question::Reply, &self.play) } else { Task::none() }
    }

    fn go(&mut self, node: Node, shared: &Shared) -> Task<Message> {
        let moved = node != self.play.history().cursor();
        self.travel(moved.then_some(Action::GoTo(node)), shared)
    }

    /// Moves the cursor at the user's wish, which ends playback.
    fn travel(&mut self, action: Option<Action>, shared: &Shared) -> Task<Message> {
        self.playback.stop();
        action.map_or_else(Task::none, |action| self.shift(action, shared))
    }

    /// Applies an action that moves the cursor, and animates it if it is one step.
    fn shift(&mut self, action: Action, shared: &Shared) -> Task<Message> {
        let (from, old) = (self.play.history().cursor(), self.play.state().clone());
        let told = self.act(action);
        let (history, to) = (self.play.history(), self.play.history().cursor());
        let motion = |before, parent, child| {
            let step = history.step(child).filter(|step| step.parent == parent)?;
            Motion::new(before, step.event.event).ok().filter(|_| shared.settings.animation)
        };
        let forwards =
            motion(&old, from, to).and_then(|motion| self.playback.animate(motion, false));
        self.animation =
            forwards.or_else(|| self.playback.animate(motion(history.state(), to, from)?, true));
        Task::batch([told, self.arrive()])
    }

    fn input(&mut self, input: Input, shared: &Shared) -> Task<Message> {
        let hinted = self.coach.hint.as_ref().map(|hint| hint.motion.event);
        let event = self.aiming.update(input, self.play.state(), hinted);
        if let (Input::Arrow { .. }, Some(focus)) = (input, self.aiming.focus(self.play.state())) {
            self.camera.centre = focus;
        }
        match event {
            _ if self.play.is_computers_turn() && input.acts() => self.prompt_computer(),
            Some(event) => self.make(event, shared),
            None => Task::none(),
        }
    }

    fn make(&mut self, event: Event, shared: &Shared) -> Task<Message> {
        let ms = Some(self.arrived.elapsed().as_millis().try_into().unwrap_or(u32::MAX));

        let moved = self.travel(Some(Action::Move { event, ms }), shared);
        let end = self.play.history().cursor();
        Task::batch([moved, self.conclude(end, shared), self.prompt_computer()])
    }

    fn suggest(&mut self, from: Node, events: Vec<Event>, shared: &Shared) -> Task<Message> {
        let length = events.len();
        let added = self.travel(Some(Action::Suggest { from, events }), shared);
        let end = self.play.history().onwards(from).nth(length).filter(|_| self.role == Role::Own);
        let kept = end.map_or_else(Task::none, |end| self.conclude(end, shared));
        Task::batch([added, kept, self.run_playback(playback::Message::Toggle, shared)])
    }

    /// Keeps the game that ends at `end`, unless it is unfinished or came from a file.
    fn conclude(&self, end: Node, shared: &Shared) -> Task<Message> {
        match (self.role, self.play.turn(end).map(|turn| turn.outcome)) {
            (_, None | Some(Outcome::Playing)) => Task::none(),
            (Role::Test, Some(Outcome::Cleared)) => {
                Request::Apply(Edit::Prove(self.play.events(end))).task()
            }
            (Role::Own, _) if self.play.opened_at(end).is_none() => {
                let (replay, borrowed) =
                    (self.replay(end, shared).into(), self.play.is_borrowed(end));
                Request::Keep { replay, borrowed }.task()
            }
            _ => Task::none(),
        }
    }

    fn compare(&mut self, replay: Box<Replay>, source: &str) -> Task<Message> {
        self.playback.stop();
        let notice = match self.play.apply(Action::Open { replay, mine: false }) {
            Err(refusal) => Notice::error(format!("cannot compare with {source}: {refusal}")),
            Ok(()) => match (
                self.play.opened().last().and_then(|opened| opened.fault.as_ref()),
                self.play.parting(),
            ) {
                (Some(fault), _) => Notice::error(format!("{source} is invalid: {fault}")),
                (None, Some(number)) => Notice::news(format!(
                    "Verified, and added as a line. Move {number} is the first that differs"
                )),
                (None, None) => Notice::news("Verified. No move of it differs from this game's"),
            },
        };
        self.animation = None;
        Task::batch([self.arrive(), Request::Tell(notice).task()])
    }

    fn replay(&self, end: Node, shared: &Shared) -> Replay {
        self.play.replay(end, shared.settings.own_name(), jiff::Timestamp::now())
    }

    /// Shares or saves the whole of the line that the cursor is on.
    fn send(&self, message: Message, shared: &Shared) -> Request {
        let tip = self.play.tip();
        if shared.settings.name.is_none()
            && self.play.opened_at(tip).is_none_or(|opened| opened.mine)
        {
            return Request::Named(Request::ToGame(message.into()).into());
        }
        let replay = self.replay(tip, shared);
        match message {
            Message::Save => Request::save(Export::from(Item::Replay(replay))),
            _ => Dialog::Share(Share::game(self.level(shared), replay, self.play.state())).into(),
        }
    }
}
