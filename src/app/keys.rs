//! A key press, reduced to what shortcuts need.

use iced::keyboard::{self, key::Named};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    /// A character typed with no Ctrl or Cmd. Letters are in lower case.
    Plain(char),
    /// A letter with Ctrl, or Cmd on a Mac.
    Command(char),
    Named(Named),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Press {
    pub key: Key,
    pub shift: bool,
}

impl Press {
    pub fn of(event: keyboard::Event) -> Option<Self> {
        let keyboard::Event::KeyPressed { key, modified_key, physical_key, modifiers, .. } = event
        else {
            return None;
        };
        let latin = |key: &keyboard::Key| Some(key.to_latin(physical_key)?.to_ascii_lowercase());
        let key = match key {
            keyboard::Key::Named(named) => Key::Named(named),
            _ if modifiers.command() => Key::Command(latin(&key)?),
            _ => Key::Plain(latin(&modified_key)?),
        };
        Some(Self { key, shift: modifiers.shift() })
    }

    /// The rows down and the columns right that an arrow key stands for.
    pub fn arrow(self) -> Option<(isize, isize)> {
        match self.key {
            Key::Named(Named::ArrowUp) => Some((-1, 0)),
            Key::Named(Named::ArrowDown) => Some((1, 0)),
            Key::Named(Named::ArrowLeft) => Some((0, -1)),
            Key::Named(Named::ArrowRight) => Some((0, 1)),
            _ => None,
        }
    }

    pub fn is_undo(self) -> bool {
        self.key == Key::Command('z') && !self.shift
    }

    pub fn is_redo(self) -> bool {
        self.key == Key::Command('y') || self.key == Key::Command('z') && self.shift
    }
}

/// Spells the shortcuts in `text` as this platform does.
pub(super) fn spelt(text: &str) -> String {
    if cfg!(target_os = "macos") { text.replace("Ctrl", "Cmd") } else { text.to_owned() }
}
