//! Going from one position to another: by a move, along the tree, or on a line that the solver adds.

use std::time::Instant;

use repop_core::event::Event;
use repop_core::game::Outcome;
use repop_core::history::Node;
use repop_core::play::PlayChange;
use repop_picture::Motion;
use repop_picture::aiming::Gesture;
use repop_picture::sound::{self, Cue};

use super::ending::EndCard;
use super::playback::Animation;
use super::solver::Question;
use super::{Action, GameScreen, Message, Role, Update, playback};
use crate::app::shared::Shared;

impl GameScreen {
    /// What follows every change of position.
    pub(super) fn arrive(&mut self) -> Update {
        (self.scrolled, self.arrived) = (0.0, Instant::now());
        (self.card, self.unconfirmed) = (None, None);
        self.writing = None;
        self.solver.moved_on();
        self.solver.resume_hint(&self.play);
        self.aiming.refresh(self.play.state());
        self.reply = self.computers_reply();
        let is_at_tip = self.play.history().next().is_none();
        Update::all(is_at_tip.then(|| self.prompt_computer())).and(self.prompt_coach())
    }

    pub(super) fn prompt_computer(&mut self) -> Update {
        let due = self.play.is_computers_turn() && self.solver.question != Some(Question::Reply);
        if due { self.solver.ask(Question::Reply, &self.play) } else { Update::none() }
    }

    pub(super) fn go(&mut self, node: Node, shared: &Shared) -> Update {
        let moved = node != self.play.history().cursor();
        self.travel(moved.then_some(PlayChange::GoTo(node)), shared)
    }

    /// Moves the cursor at the user's wish, which ends playback.
    pub(super) fn travel(&mut self, change: Option<PlayChange>, shared: &Shared) -> Update {
        self.playback.stop();
        change.map_or_else(Update::none, |change| self.shift(change, shared))
    }

    /// Applies a change that moves the cursor, and shows and sounds it if it is one step.
    pub(super) fn shift(&mut self, change: PlayChange, shared: &Shared) -> Update {
        let (from, old) = (self.play.history().cursor(), self.play.state().clone());
        let is_undo = matches!(change, PlayChange::Undo(_));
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

    /// The position whose score is shown. It is the previous one until a move has played out.
    pub(super) fn shown(&self) -> Node {
        let history = self.play.history();
        let is_early =
            self.flight.is_running() || self.card.as_ref().is_some_and(EndCard::is_waiting);
        history.previous().filter(|_| is_early).unwrap_or(history.cursor())
    }

    pub(super) fn input(&mut self, input: Gesture, shared: &Shared) -> Update {
        if let Some(hint) = self.solver.hint.as_ref().filter(|_| self.aiming.takes_hint(input)) {
            let events = hint.advice.events().into_iter();
            return Update::all(events.map(|event| self.make(event, shared)));
        }
        let event = self.aiming.update(input, self.play.state());
        if let (Gesture::Arrow { .. }, Some(focus)) = (input, self.aiming.focus(self.play.state()))
        {
            self.camera.centre = focus;
        }
        match event {
            _ if self.play.is_computers_turn() && input.acts() => self.prompt_computer(),
            Some(event) => self.make(event, shared),
            None => Update::none(),
        }
    }

    pub(super) fn make(&mut self, event: Event, shared: &Shared) -> Update {
        let ms = Some(self.arrived.elapsed().as_millis().try_into().unwrap_or(u32::MAX));
        let moved = self.extend(PlayChange::Move { event, ms }, shared);
        let end = self.play.history().cursor();
        // After a try that fails, the coach offers the way on.
        let ending = self.play.ending(end).filter(|ending| {
            !self.coach.is_judging(&self.play) || self.play.level().is_completed_by(ending.outcome)
        });
        let told = ending.map(|ending| {
            let best = shared.catalogue.record(self.play.level()).best;
            let (card, told) =
                EndCard::new(ending, best, self.animation.as_ref().map(Animation::settles));
            self.card = Some(card);
            told
        });
        let updates = [moved, Update::action(Action::Moved), self.conclude(end, shared)];
        Update::all(updates).and(self.prompt_computer()).and(Update::all(told))
    }

    pub(super) fn suggest(&mut self, from: Node, events: Vec<Event>, shared: &Shared) -> Update {
        let length = events.len();
        let added = self.extend(PlayChange::Suggest { from, events }, shared);
        let end = self.play.history().onwards(from).nth(length).filter(|_| self.role == Role::Own);
        let kept = end.map_or_else(Update::none, |end| self.conclude(end, shared));
        Update::all([added, kept, self.run_playback(playback::Message::Toggle, shared)])
    }

    /// Applies a change that adds moves, and dates them.
    fn extend(&mut self, change: PlayChange, shared: &Shared) -> Update {
        self.act(PlayChange::Clock(jiff::Timestamp::now())).and(self.travel(Some(change), shared))
    }

    /// Keeps the game that ends at `end`, unless it is unfinished or came from a file.
    fn conclude(&self, end: Node, shared: &Shared) -> Update {
        match (self.role, self.play.turn(end).map(|turn| turn.outcome)) {
            (_, None | Some(Outcome::Playing)) => Update::none(),
            (Role::Test, Some(outcome)) if self.play.level().is_completed_by(outcome) => {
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
}
