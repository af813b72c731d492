//! Keeps paragraph separators from iced's text layout. It splits lines only at CR and LF, and
//! panics on a line whose paragraphs run in different directions.

use std::borrow::Cow;

use iced::advanced::Clipboard;
use iced::advanced::clipboard::Kind;
use iced::{Element, Event, keyboard};

use crate::app::widget::decorated::{Decorated, Decoration, Input};

const SEPARATORS: [char; 5] = ['\u{1c}', '\u{1d}', '\u{1e}', '\u{85}', '\u{2029}'];

/// `text` with a space for each paragraph separator.
pub(in crate::app) fn safe_text<'a>(text: impl Into<Cow<'a, str>>) -> Cow<'a, str> {
    let text = text.into();
    if text.contains(SEPARATORS) { text.replace(SEPARATORS, " ").into() } else { text }
}

/// `content`, whose fields get no paragraph separator from the keyboard or the clipboard. A field
/// lays out what it is given before the app sees it.
pub(in crate::app) fn safe_input<'a, M: 'a>(content: impl Into<Element<'a, M>>) -> Element<'a, M> {
    Element::new(Decorated(content.into(), SafeInput))
}

#[derive(Default)]
struct SafeInput;

impl<M> Decoration<M> for SafeInput {
    type State = Self;

    fn update(&self, _: &mut Self, input: Input<'_, '_, M>, pass: impl FnOnce(Input<'_, '_, M>)) {
        use iced::advanced::input_method::Event::{Commit, Preedit};
        let typed = match input.event {
            Event::Keyboard(keyboard::Event::KeyPressed { text: Some(text), .. }) => text,
            Event::InputMethod(Commit(text) | Preedit(text, _)) => text.as_str(),
            _ => "",
        };
        if !typed.contains(SEPARATORS) {
            pass(Input { clipboard: &mut SafeClipboard(input.clipboard), ..input });
        }
    }
}

struct SafeClipboard<'a>(&'a mut dyn Clipboard);

impl Clipboard for SafeClipboard<'_> {
    fn read(&self, kind: Kind) -> Option<String> {
        self.0.read(kind).map(|text| safe_text(text).into_owned())
    }

    fn write(&mut self, kind: Kind, text: String) {
        self.0.write(kind, text);
    }
}
