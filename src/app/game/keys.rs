//! What each key does in a game.

use iced::keyboard::key::Named;
use repop_core::history::Node;
use repop_picture::aiming::Gesture;
use repop_solve::coach::Step;

use super::menu::Menu;
use super::solver::Question;
use super::{Action, GameScreen, Message, board, compare, playback};
use crate::app::keys::{Key, Press};
use crate::app::shared::Shared;
use crate::app::widget::Camera;

impl GameScreen {
    pub(in crate::app) fn shortcut(&self, press: Press, shared: &Shared) -> Option<Message> {
        let escape = press.key == Key::Named(Named::Escape);
        if self.menu.is_some() {
            return escape.then_some(Message::Menu(None));
        }
        if let Some(message) = self.note_shortcut(press) {
            return Some(message);
        }
        let talk = self.coach.talk(&self.play);
        Some(match press.key {
            _ if press.is_undo() => Message::Undo,
            _ if press.is_redo() => Message::Redo,
            _ if escape && (self.unconfirmed.is_some() || self.solver.is_cancellable()) => {
                Message::CancelSolver
            }
            _ if escape && talk.is_some() => Message::Coach(Step::Done),
            _ if escape => Action::Back.into(),
            Key::Command('s') if press.shift => Action::Share.into(),
            Key::Command('s') if self.play.is_study() => Action::SaveStudy.into(),
            Key::Command('s') => Action::Save.into(),
            Key::Command('c') => Action::Share.into(),
            Key::Named(Named::Enter) if self.unconfirmed.is_some() => self.unconfirmed.clone()?,
            Key::Named(Named::Enter) if talk.is_some() && self.card.is_none() => {
                Message::Coach(talk?.steps.last()?.1)
            }
            Key::Named(Named::Enter) => {
                let ending = self.play.ending(self.play.history().cursor())?;
                self.ways_on(ending, shared).into_iter().next()?.1
            }
            Key::Named(Named::PageUp) => Message::Step(-1),
            Key::Named(Named::PageDown) => Message::Step(1),
            Key::Named(Named::Home) => Message::Scrub(0),
            Key::Named(Named::End) => Message::Scrub(u32::MAX),
            Key::Named(Named::Space) => Message::Gesture(Gesture::Act),
            Key::Named(Named::Delete) if self.play.tip() != Node::ROOT => {
                Message::Cut(self.play.fork(self.play.tip()))
            }
            Key::Plain('z') => {
                let centre = self.aiming.focus(self.play.state()).unwrap_or(self.camera.centre);
                let steps = if press.shift { -2.0 } else { 2.0 };
                Message::Look(Camera { centre, ..self.camera.zoomed(steps) })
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
            _ => Message::Gesture(Gesture::Arrow { by: press.arrow()?, fine: press.shift }),
        })
    }
}
