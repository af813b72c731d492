//! What each key does in the editor.

use iced::keyboard::key::Named;

use super::toolbox::{AIM_KEY, AXES, RANDOM_KEY, STRIPS, TOOLS};
use super::{Action, Editor, Message};
use crate::app::keys::{Key, Press};

impl Editor {
    pub fn shortcut(&self, press: Press) -> Option<Message> {
        Some(match press.key {
            _ if press.is_undo() => Message::Undo,
            _ if press.is_redo() => Message::Redo,
            Key::Command('s') if press.shift => Action::Share.into(),
            Key::Command('s') => Action::Save.into(),
            Key::Command('a') => Message::SelectAll,
            Key::Command('c') => Message::Copy,
            Key::Command('x') => Message::Cut,
            Key::Command('v') => Message::Paste,
            Key::Named(Named::Delete | Named::Backspace) => Message::Delete,
            Key::Named(Named::Escape) => Message::Cancel,
            Key::Named(Named::Enter) => Message::PutDown,
            Key::Named(Named::Space) => Message::Act,
            Key::Named(Named::PageUp) => Action::Turn(-1).into(),
            Key::Named(Named::PageDown) => Action::Turn(1).into(),
            Key::Plain('t') => Action::TestPlay(None).into(),
            Key::Plain('g') => Message::Generate,
            Key::Plain(AIM_KEY) => Message::TryAim,
            Key::Plain(RANDOM_KEY) => Message::RandomBrush,
            Key::Plain('+' | '=') => Message::Zoom(1.0),
            Key::Plain('-') => Message::Zoom(-1.0),
            Key::Plain('0') => Message::Zoom(f32::NEG_INFINITY),
            Key::Plain(letter) => return self.toolbox_key(letter, press.shift),
            _ => Message::Arrow(press.arrow()?, press.shift),
        })
    }

    fn toolbox_key(&self, letter: char, shift: bool) -> Option<Message> {
        let tools = TOOLS.iter().map(|it| (it.key, Message::Tool(it.tool)));
        let pieces = self.swatches().into_iter().map(|it| (it.key, Message::Piece(it.symbol)));
        let axes = AXES.map(|(axis, .., key)| {
            (key, if shift { Message::Flip(axis) } else { Message::Mirror(axis) })
        });
        let strips = STRIPS.map(|(strip, key)| {
            (key, if shift { Message::Remove(strip) } else { Message::Insert(strip) })
        });
        let mut all = tools.chain(pieces).chain(axes).chain(strips);
        all.find(|&(key, _)| key == letter).map(|(_, message)| message)
    }
}
