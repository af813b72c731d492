//! Buttons and fields, styled in one place.

use std::time::Duration;

use iced::advanced::text::highlighter::PlainText;
use iced::widget::text_editor::Binding;
use iced::widget::tooltip::Position;
use iced::widget::{Row, TextEditor, TextInput};
use iced::widget::{button, container, row, slider, text, text_editor, text_input, tooltip};
use iced::{Center, Element, Fill, Length, Padding, Shrink, border};
use repop_picture::{Art, Icon, Palette, Rgb};

use super::keys;
use super::look::{Look, colour};
use super::widget::decorated::Decorated;
use super::widget::focus::Focusable;
use super::workarounds::safe_text;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tone {
    Usual,
    Primary,
    /// No background until the pointer is over it.
    Quiet,
    /// Like `Quiet`, but in the accent colour.
    Link,
    Card,
}

enum Face<'a, Message> {
    Words(Option<Icon>, String),
    Other(Element<'a, Message>),
}

#[must_use]
pub(super) struct Button<'a, Message> {
    look: &'a Look,
    face: Face<'a, Message>,
    message: Option<Message>,
    tone: Tone,
    tip: Option<String>,
    small: bool,
    width: Length,
    padding: Option<Padding>,
}

impl Look {
    fn pressable<'a, M>(&'a self, face: Face<'a, M>, message: M) -> Button<'a, M> {
        let (message, tone, width) = (Some(message), Tone::Usual, Shrink);
        Button { look: self, face, message, tone, tip: None, small: false, width, padding: None }
    }

    pub(super) fn button<M>(&self, label: impl Into<String>, message: M) -> Button<'_, M> {
        self.pressable(Face::Words(None, label.into()), message)
    }

    /// A button with no words, so it needs a `tip`.
    pub(super) fn icon_button<M>(&self, icon: Icon, tip: &str, message: M) -> Button<'_, M> {
        self.pressable(Face::Words(Some(icon), String::new()), message).tip(tip)
    }

    /// The button that leaves a screen.
    pub(super) fn back<M>(&self, label: &str, tip: &str, message: M) -> Button<'_, M> {
        self.button(label, message).icon(Icon::Back).tip(tip)
    }

    /// A small, quiet icon button.
    pub(super) fn tool<M>(&self, icon: Icon, tip: &str, message: M) -> Button<'_, M> {
        self.icon_button(icon, tip, message).tone(Tone::Quiet).small()
    }

    /// A small button that looks like a link.
    pub(super) fn link<M>(&self, label: impl Into<String>, message: M) -> Button<'_, M> {
        self.button(label, message).tone(Tone::Link).small()
    }

    /// A link that is no taller than its text.
    pub(super) fn inline_link<'a, M: 'a>(
        &'a self,
        label: &'a str,
        size: f32,
        message: M,
    ) -> Button<'a, M> {
        self.clickable(self.inked(label, size, self.palette.accent), message).padding([0, 4])
    }

    /// Any content, made into a quiet button.
    pub(super) fn clickable<'a, M>(
        &'a self,
        content: impl Into<Element<'a, M>>,
        message: M,
    ) -> Button<'a, M> {
        let content = content.into();
        let width = content.as_widget().size_hint().width.fluid();
        self.pressable(Face::Other(content), message).tone(Tone::Quiet).width(width)
    }

    /// A row of buttons, of which the one that is `chosen` stands out.
    pub(super) fn choice<'a, T: PartialEq, M: Clone + 'a>(
        &'a self,
        options: impl IntoIterator<Item = (T, impl Into<String>)>,
        chosen: T,
        choose: impl Fn(T) -> M,
    ) -> Row<'a, M> {
        let option = |(value, label): (T, _)| {
            let on = value == chosen;
            self.button(label, choose(value)).lit(on).small().wide().into()
        };
        row(options.into_iter().map(option)).spacing(4)
    }

    pub(super) fn switch<'a, M: Clone + 'a>(
        &'a self,
        on: bool,
        choose: impl Fn(bool) -> M,
    ) -> Row<'a, M> {
        self.choice([(true, "On"), (false, "Off")], on, choose)
    }

    pub(super) fn field<'a, M: Clone + 'a>(
        &self,
        hint: &str,
        value: &str,
        on_input: impl Fn(String) -> M + 'a,
    ) -> TextInput<'a, M> {
        let palette = self.palette;
        let [hint, value] = [hint, value].map(|text| safe_text(text).replace(['\n', '\r'], " "));
        text_input(&hint, &value).on_input(on_input).padding([6, 10]).style(move |_, status| {
            field_style(&palette, matches!(status, text_input::Status::Focused { .. }))
        })
    }

    /// A field of several lines.
    pub(super) fn text_area<'a, M: Clone + 'a>(
        &self,
        hint: String,
        content: &'a text_editor::Content,
        on_edit: impl Fn(text_editor::Action) -> M + 'a,
    ) -> TextEditor<'a, PlainText, M> {
        let palette = self.palette;
        let style = move |_: &_, status| {
            let text_input::Style { background, border, placeholder, value, selection, .. } =
                field_style(&palette, matches!(status, text_editor::Status::Focused { .. }));
            text_editor::Style { background, border, placeholder, value, selection }
        };
        // Escape only leaves the area, as it does a field. iced passes a lone `Unfocus` on as a key.
        let keys = |press| match Binding::from_key_press(press)? {
            Binding::Unfocus => Some(Binding::Sequence(vec![Binding::Unfocus])),
            binding => Some(binding),
        };
        let area = text_editor(content).placeholder(hint).on_action(on_edit).key_binding(keys);
        area.wrapping(text::Wrapping::WordOrGlyph).size(13).padding([6, 10]).style(style)
    }

    pub(super) fn slider<'a, M: Clone + 'a>(
        &self,
        last: u32,
        at: u32,
        on_change: impl Fn(u32) -> M + 'a,
    ) -> Element<'a, M> {
        let palette = self.palette;
        let style = move |theme: &_, status| {
            let mut style = slider::default(theme, status);
            style.rail.backgrounds = (colour(palette.accent).into(), colour(palette.line).into());
            style.handle.background = colour(palette.accent).into();
            style
        };
        slider(0..=last, at, on_change).style(style).into()
    }

    pub(super) fn tipped<'a, M: 'a>(
        &self,
        content: impl Into<Element<'a, M>>,
        tip: &str,
        side: Position,
    ) -> Element<'a, M> {
        let words = text(safe_text(keys::spelt(tip))).size(12).color(colour(self.palette.panel));
        let surface = self.surface(self.palette.text, 6.0);
        let bubble = container(words).max_width(280).padding([4, 8]).style(surface);
        tooltip(content, bubble, side).gap(4).delay(Duration::from_millis(450)).into()
    }
}

/// What a [text area](Look::text_area) holds at first.
pub(super) fn area_of(text: &str) -> text_editor::Content {
    text_editor::Content::with_text(&safe_text(text))
}

fn field_style(palette: &Palette, focused: bool) -> text_input::Style {
    let edge = if focused { palette.accent } else { palette.raised.mix(palette.line, 0.6) };
    text_input::Style {
        background: colour(palette.raised).into(),
        border: border::rounded(7).width(1).color(colour(edge)),
        icon: colour(palette.dim),
        placeholder: colour(palette.dim.mix(palette.raised, 0.2)),
        value: colour(palette.text),
        selection: colour(palette.accent.mix(palette.raised, 0.55)),
    }
}

impl<Message> Button<'_, Message> {
    pub fn tone(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }

    pub fn primary(self) -> Self {
        self.tone(Tone::Primary)
    }

    /// Makes the button stand out if `on`.
    pub fn lit(self, on: bool) -> Self {
        if on { self.primary() } else { self }
    }

    /// Makes a quiet button look pressed if it is `chosen`.
    pub fn chosen(self, chosen: bool) -> Self {
        self.tone(if chosen { Tone::Usual } else { Tone::Quiet })
    }

    pub fn when(self, enabled: bool) -> Self {
        Self { message: self.message.filter(|_| enabled), ..self }
    }

    pub fn tip(self, tip: impl Into<String>) -> Self {
        Self { tip: Some(tip.into()), ..self }
    }

    pub fn icon(mut self, icon: Icon) -> Self {
        if let Face::Words(old, _) = &mut self.face {
            *old = Some(icon);
        }
        self
    }

    pub fn small(self) -> Self {
        Self { small: true, ..self }
    }

    pub fn wide(self) -> Self {
        self.width(Fill)
    }

    pub fn width(self, width: impl Into<Length>) -> Self {
        Self { width: width.into(), ..self }
    }

    pub fn padding(self, padding: impl Into<Padding>) -> Self {
        Self { padding: Some(padding.into()), ..self }
    }
}

impl Tone {
    /// The background at rest, if it has one, and the colour of what is on it.
    fn colours(self, palette: &Palette, enabled: bool) -> (Option<Rgb>, Rgb) {
        let faint = palette.dim.mix(palette.raised, 0.45);
        match self {
            Self::Usual | Self::Primary if !enabled => {
                (Some(palette.raised.mix(palette.panel, 0.4)), faint)
            }
            Self::Usual => (Some(palette.raised), palette.text),
            Self::Primary => (Some(palette.accent), palette.panel),
            Self::Card => (Some(palette.panel), palette.text),
            _ if !enabled => (None, faint),
            Self::Quiet => (None, palette.dim),
            Self::Link => (None, palette.accent),
        }
    }
}

impl<'a, Message: Clone + 'a> From<Button<'a, Message>> for Element<'a, Message> {
    fn from(
        Button { look, face, message, tone, tip, small, width, padding }: Button<'a, Message>,
    ) -> Self {
        let palette = look.palette;
        let (rest, ink) = tone.colours(&palette, message.is_some());
        let (size, height) = if small { (13.0, 28.0) } else { (14.0, 34.0) };
        let (content, usual_padding): (Element<_>, Padding) = match face {
            Face::Other(content) => (content, Padding::ZERO),
            Face::Words(icon, label) => {
                let sides = match () {
                    () if label.is_empty() => (height - size - 2.0) / 2.0,
                    () if width != Shrink => 2.0,
                    () => height * 0.36,
                };
                let icon = icon.map(|icon| look.art(Art::Icon(icon, ink), size + 2.0));
                let label = (!label.is_empty())
                    .then(|| text(safe_text(label)).size(size).wrapping(text::Wrapping::None));
                let face = container(row![icon, label].spacing(4).align_y(Center)).center_y(height);
                let face = face.center_x(if width == Shrink { Shrink } else { Fill });
                (face.into(), [0.0, sides].into())
            }
        };
        let style = move |_: &_, status| {
            let hovered = matches!(status, button::Status::Hovered | button::Status::Pressed);
            let towards = if tone == Tone::Card { palette.accent } else { palette.text };
            let lifted = rest.map_or(palette.raised, |rest| rest.mix(towards, 0.09));
            let edge = if hovered && tone == Tone::Card { 1.5 } else { 0.0 };
            let background = if hovered { Some(lifted) } else { rest };
            let radius = if tone == Tone::Card { 12 } else { 8 };
            button::Style {
                background: background.map(|fill| colour(fill).into()),
                text_color: colour(ink),
                border: border::rounded(radius).width(edge).color(colour(palette.accent)),
                ..button::Style::default()
            }
        };
        let padding = padding.unwrap_or(usual_padding);
        let button = button(content).on_press_maybe(message.clone()).width(width).padding(padding);
        let ring = colour(if tone == Tone::Primary { palette.text } else { palette.accent });
        let button =
            Element::new(Decorated(button.style(style).into(), Focusable { message, ring }));
        match tip {
            Some(tip) => look.tipped(button, &tip, Position::Bottom),
            None => button,
        }
    }
}
