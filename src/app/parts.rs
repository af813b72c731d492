//! Text, panels, bars and dialogs, styled in one place.

use iced::widget::{Column, Container, Row, Scrollable, Stack, Text};
use iced::widget::{
    center, column, container, mouse_area, opaque, row, scrollable, space, stack, text,
};
use iced::{Center, Color, Element, Fill, Theme, border};
use repop_core::text::grouped;
use repop_picture::{Art, Icon, Rgb};

use super::controls::Tone;
use super::look::{BOLD, Look, colour};
use super::widget::{Clipped, focus};
use super::workarounds::{Backdrop, safe_text};

/// Between panels, and round the edge of the window.
pub(super) const GAP: f32 = 12.0;
/// The width of the panel beside the board.
pub(super) const SIDE: f32 = 296.0;

/// The most rows that a list in a dialog builds.
const MOST_LISTED: usize = 100;

/// What a screen shows.
pub(super) struct Page<'a, M> {
    bar: Element<'a, M>,
    body: Element<'a, M>,
    /// The screen's own small dialog, drawn over all the rest.
    pub menu: Option<Element<'a, M>>,
}

impl<'a, M: 'a> Page<'a, M> {
    pub fn new(bar: Row<'a, M>, body: impl Into<Element<'a, M>>) -> Self {
        let bar = bar.spacing(8).align_y(Center).width(Fill).into();
        Self { bar, body: body.into(), menu: None }
    }

    pub fn map<N: 'a>(self, wrap: fn(M) -> N) -> Page<'a, N> {
        let menu = self.menu.map(|menu| menu.map(wrap));
        Page { bar: self.bar.map(wrap), body: self.body.map(wrap), menu }
    }
}

impl Look {
    pub(super) fn surface(
        &self,
        fill: Rgb,
        radius: f32,
    ) -> impl Fn(&Theme) -> container::Style + use<> {
        move |_| {
            container::Style::default().background(colour(fill)).border(border::rounded(radius))
        }
    }

    pub(super) fn inked<'a>(
        &self,
        words: impl text::IntoFragment<'a>,
        size: f32,
        ink: Rgb,
    ) -> Text<'a> {
        text(safe_text(words.into_fragment()))
            .size(size)
            .color(colour(ink))
            .wrapping(text::Wrapping::WordOrGlyph)
    }

    pub(super) fn text<'a>(&self, words: impl text::IntoFragment<'a>) -> Text<'a> {
        self.inked(words, 14.0, self.palette.text)
    }

    pub(super) fn strong<'a>(&self, words: impl text::IntoFragment<'a>, size: f32) -> Text<'a> {
        self.inked(words, size, self.palette.text).font(BOLD)
    }

    pub(super) fn dim<'a>(&self, words: impl text::IntoFragment<'a>) -> Text<'a> {
        self.inked(words, 12.5, self.palette.dim)
    }

    pub(super) fn problem<'a>(&self, words: impl text::IntoFragment<'a>) -> Text<'a> {
        self.inked(words, 12.5, self.palette.bad)
    }

    pub(super) fn caption<'a>(&self, words: &str) -> Text<'a> {
        self.inked(words.to_uppercase(), 11.0, self.palette.dim).font(BOLD)
    }

    /// A name that is cut to fit.
    pub(super) fn name(&self, words: String, size: f32) -> Clipped {
        Clipped::new(words, size, self.palette.text)
    }

    pub(super) fn detail(&self, words: String) -> Clipped {
        Clipped::new(words, 12.5, self.palette.dim)
    }

    /// A name over a line of detail.
    pub(super) fn titled<'a, M: 'a>(&self, title: String, detail: String) -> Column<'a, M> {
        column![self.name(title, 15.0).bold(), self.detail(detail)].spacing(1).width(Fill)
    }

    pub(super) fn star<'a, M: 'a>(&'a self, earned: bool, size: f32) -> Element<'a, M> {
        let ink = if earned { self.palette.gold() } else { self.palette.line };
        self.art(Art::Icon(Icon::Star, ink), size).into()
    }

    pub(super) fn stars<'a, M: 'a>(&'a self, earned: usize, size: f32) -> Row<'a, M> {
        row((0..3).map(|star| self.star(star < earned, size))).spacing(1)
    }

    pub(super) fn panel<'a, M: 'a>(&self, content: impl Into<Element<'a, M>>) -> Container<'a, M> {
        container(content).padding(16).style(self.surface(self.palette.panel, 12.0))
    }

    /// A panel that fills its room, for content that changes from frame to frame.
    pub(super) fn busy_panel<'a, M: 'a>(&self, content: Column<'a, M>) -> Stack<'a, M> {
        let backdrop = Element::new(Backdrop { fill: colour(self.palette.panel), radius: 12.0 });
        stack![content.width(Fill)].push_under(backdrop).width(Fill).height(Fill)
    }

    pub(super) fn rule<'a, M: 'a>(&self) -> Container<'a, M> {
        container(space()).width(Fill).height(1).style(self.surface(self.palette.line, 0.0))
    }

    /// A control with its name at the left.
    pub(super) fn labelled<'a, M: 'a>(
        &self,
        label: &'a str,
        control: impl Into<Element<'a, M>>,
    ) -> Row<'a, M> {
        let label = self.inked(label, 13.0, self.palette.dim).width(98);
        row![label, control.into()].spacing(6).align_y(Center)
    }

    pub(super) fn scrolling<'a, M: 'a>(
        &self,
        content: impl Into<Element<'a, M>>,
    ) -> Scrollable<'a, M> {
        let thumb = colour(self.palette.line.mix(self.palette.dim, 0.3));
        let bar = scrollable::Scrollbar::new().width(6).scroller_width(6).margin(3);
        let scrolling = scrollable(content).direction(scrollable::Direction::Vertical(bar));
        scrolling.style(move |theme, status| {
            let mut style = scrollable::default(theme, status);
            style.vertical_rail.background = None;
            style.vertical_rail.scroller.background = thumb.into();
            style
        })
    }

    /// The first `rows`, in a scrolling list of this `height` that says how many more
    /// there are.
    pub(super) fn short_list<'a, M: 'a>(
        &self,
        rows: impl ExactSizeIterator<Item = Element<'a, M>>,
        height: f32,
    ) -> Scrollable<'a, M> {
        let more = rows.len().saturating_sub(MOST_LISTED);
        let more = (more > 0).then(|| self.dim(format!("And {} more", grouped(more as i64))));
        let rows = column(rows.take(MOST_LISTED)).push(more).padding(iced::padding::right(14));
        self.scrolling(rows).width(Fill).height(height)
    }

    /// A page, with Settings and Help at the end of its bar.
    pub(super) fn screen<'a, M: Clone + 'a>(
        &'a self,
        page: Page<'a, M>,
        settings: M,
        help: M,
    ) -> Element<'a, M> {
        let quiet = |icon, tip, message| self.icon_button(icon, tip, message).tone(Tone::Quiet);
        let always = row![
            quiet(Icon::Settings, "Settings (Ctrl+,)", settings),
            quiet(Icon::Help, "Help and keys (?)", help)
        ];
        let bar = container(row![page.bar, always].spacing(8).align_y(Center))
            .center_y(56)
            .padding([0.0, GAP]);
        column![bar.width(Fill).style(self.surface(self.palette.panel, 0.0)), page.body].into()
    }

    /// A dialog in the middle of the window. Its cross sends `close`, and a click outside it `stray`.
    pub(super) fn dialog<'a, M: Clone + 'a>(
        &'a self,
        title: impl Into<String>,
        width: f32,
        body: impl Into<Element<'a, M>>,
        close: M,
        stray: M,
    ) -> Element<'a, M> {
        let cross = self.tool(Icon::Cross, "Close (Esc)", close);
        let top =
            row![self.name(title.into(), 17.0).bold(), cross].align_y(Center).padding([0, 20]);
        let body = self.scrolling(container(body).padding([0, 20]));
        // The id keeps the keyboard's focus within the dialog.
        let card = container(column![top, body].spacing(12).padding([18, 0])).id(focus::DIALOG);
        let card = card.style(self.outlined(self.palette.line)).width(width);
        let veil = |_: &_| container::Style::default().background(Color::BLACK.scale_alpha(0.55));
        opaque(mouse_area(center(opaque(card)).padding(GAP).style(veil)).on_press(stray))
    }

    pub(super) fn outlined(&self, edge: Rgb) -> impl Fn(&Theme) -> container::Style + use<> {
        let surface = self.surface(self.palette.panel, 0.0);
        move |theme| surface(theme).border(border::rounded(12).width(1).color(colour(edge)))
    }

    /// What an empty list says.
    pub(super) fn empty<'a, M: 'a>(&self, title: &'a str, advice: &'a str) -> Element<'a, M> {
        let words = column![self.strong(title, 16.0), self.dim(advice).size(14).center()];
        let words = words.spacing(6).align_x(Center);
        container(words.max_width(520)).center_x(Fill).padding(48).into()
    }
}
