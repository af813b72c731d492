//! A key press, reduced to what shortcuts need.

use iced::keyboard::{self, Modifiers, key::Named};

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
    /// `None` for a key with a modifier that belongs to the desktop, and for one that is only
    /// being held, unless it steps through something.
    pub fn of(event: keyboard::Event) -> Option<Self> {
        let keyboard::Event::KeyPressed {
            key, modified_key, physical_key, modifiers, repeat, ..
        } = event
        else {
            return None;
        };
        (Modifiers::SHIFT | Modifiers::COMMAND).contains(modifiers).then_some(())?;
        let latin = |key: &keyboard::Key| Some(key.to_latin(physical_key)?.to_ascii_lowercase());
        // Only the modified key heeds NumLock.
        let key = match modified_key {
            // The key labelled Delete on a Mac sends Backspace.
            keyboard::Key::Named(Named::Backspace) if cfg!(target_os = "macos") => {
                Key::Named(Named::Delete)
            }
            keyboard::Key::Named(named) => Key::Named(named),
            _ if modifiers.command() => Key::Command(latin(&key)?),
            _ => Key::Plain(latin(&modified_key)?),
        };
        Some(Self { key, shift: modifiers.shift() }).filter(|press| !repeat || press.is_step())
    }

    fn is_step(self) -> bool {
        use Named::{PageDown, PageUp, Tab};
        let steps =
            matches!(self.key, Key::Named(PageUp | PageDown | Tab) | Key::Plain('+' | '=' | '-'));
        steps || self.arrow().is_some() || self.is_undo() || self.is_redo()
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

#[cfg(test)]
mod tests {
    use iced::keyboard::key::{Code, Physical};

    use super::*;

    fn pressed(
        [key, modified_key]: [keyboard::Key; 2],
        modifiers: Modifiers,
        repeat: bool,
    ) -> Option<Key> {
        let (physical_key, location) = (Physical::Code(Code::KeyF), keyboard::Location::Standard);
        let event = keyboard::Event::KeyPressed {
            key,
            modified_key,
            physical_key,
            location,
            modifiers,
            text: None,
            repeat,
        };
        Press::of(event).map(|press| press.key)
    }

    #[test]
    fn only_a_key_that_is_meant_counts() {
        let named = |named| [named; 2].map(keyboard::Key::Named);
        let f = || ["f"; 2].map(|letter| keyboard::Key::Character(letter.into()));
        let keypad = [keyboard::Key::Named(Named::Delete), keyboard::Key::Character(".".into())];
        let none = Modifiers::empty();
        assert_eq!(pressed(f(), none, false), Some(Key::Plain('f')));
        assert_eq!(pressed(f(), Modifiers::COMMAND, false), Some(Key::Command('f')));
        assert_eq!(pressed(f(), Modifiers::ALT, false), None);
        assert_eq!(pressed(f(), Modifiers::LOGO | Modifiers::CTRL, false), None);
        assert_eq!(pressed(named(Named::Space), none, true), None);
        let left = Named::ArrowLeft;
        assert_eq!(pressed(named(left), none, true), Some(Key::Named(left)));
        assert_eq!(pressed(keypad, none, false), Some(Key::Plain('.')));
    }
}
