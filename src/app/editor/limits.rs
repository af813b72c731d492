//! How often the level is cleared under each limit on moves or shots. A click sets the limit.

use std::ops::RangeInclusive;

use iced::widget::canvas::{self, Action, Canvas, Frame, Geometry};
use iced::widget::{Column, column, container, row};
use iced::{Element, Event, Fill, Point, Rectangle, Renderer, Size, Theme, mouse};
use repop_core::text::counted;
use repop_picture::{Icon, Palette};
use repop_solve::analyse::{Clears, Line, limit_of, percent, with_limit};

use super::checks::{Check, move_name};
use super::{Editor, Message};
use crate::app::look::{Look, colour};

/// The height of a bar for a limit under which no game is cleared.
const STUB: f32 = 2.0;

impl Editor {
    pub(super) fn limits<'a>(&'a self, look: &'a Look) -> Column<'a, Message> {
        let (level, clears) = (self.level(), self.findings.analysis.clears.as_ref());
        let (limit, span) = (limit_of(level), clears.and_then(Clears::span));
        let chart: Element<_> = match clears.zip(span.clone()) {
            Some((clears, span)) => self.chart(clears, span, look).into(),
            None if !self.findings.finished && clears.is_none() => look.dim("").into(),
            None => look.dim("Careful play never cleared it, whatever the limit.").into(),
        };
        let set = |to: Option<u32>| Message::Check(Check::SetLimit(to));
        let can_set = |to| to != limit && with_limit(level, to).is_some();
        let fewer = limit.map(|limit| limit - 1).or(span.map(|span| *span.end()));
        let more = limit.map(|limit| limit + 1);
        let fewest = self.findings.analysis.shortest.as_ref().map(Line::limit);
        let step = |icon, tip, to: Option<u32>| {
            look.icon_button(icon, tip, set(to)).small().when(to.is_some() && can_set(to))
        };
        let buttons = row![
            step(Icon::Minus, "Allow one fewer", fewer),
            step(Icon::Plus, "Allow one more", more),
            look.button("Fewest", set(fewest))
                .small()
                .wide()
                .when(fewest.is_some() && can_set(fewest))
                .tip("Allow just enough for the shortest solution"),
            look.button("No limit", set(None)).small().wide().when(can_set(None)),
        ];
        let chart = container(chart).height(Fill);
        column![self.reading(clears, look), chart, buttons.spacing(4)].spacing(5)
    }

    /// The figures of the limit under the pointer, or else of the level's own.
    fn reading<'a>(&self, clears: Option<&Clears>, look: &'a Look) -> Column<'a, Message> {
        let limit = self.pointed_limit.or(limit_of(self.level()));
        let name = limit.map_or("No limit".to_owned(), |limit| {
            counted(limit as usize, move_name(self.level().game()))
        });
        let figures = match (clears, self.findings.impossible()) {
            (_, Some(_)) if limit == limit_of(self.level()) => "Cannot be cleared".to_owned(),
            (Some(clears), _) => {
                format!("{} cleared · {}", percent(clears.share(limit)), clears.difficulty(limit))
            }
            (None, _) => "–".to_owned(),
        };
        column![look.strong(name, 15.0), look.dim(figures)]
    }

    fn chart<'a>(
        &self,
        clears: &'a Clears,
        span: RangeInclusive<u32>,
        look: &'a Look,
    ) -> Column<'a, Message> {
        let label = |words: String| look.dim(words).size(11);
        let axis = row![
            label(span.start().to_string()),
            container(label("Click to set the limit".to_owned())).center_x(Fill),
            label(span.end().to_string()),
        ];
        let (limit, pointed) = (limit_of(self.level()), self.pointed_limit);
        let chart = Chart { palette: look.palette, clears, span, limit, pointed };
        let chart = container(Canvas::new(chart).width(Fill).height(Fill)).id("limits");
        column![chart, axis].spacing(2)
    }
}

/// A bar for each limit, as high as the share of games that are cleared under it.
struct Chart<'a> {
    palette: Palette,
    clears: &'a Clears,
    span: RangeInclusive<u32>,
    limit: Option<u32>,
    pointed: Option<u32>,
}

impl Chart<'_> {
    fn bar_width(&self, bounds: Rectangle) -> f32 {
        bounds.width / self.span.clone().count() as f32
    }

    fn limit_at(&self, bounds: Rectangle, cursor: mouse::Cursor) -> Option<u32> {
        let bar = cursor.position_in(bounds)?.x / self.bar_width(bounds);
        self.span.clone().nth(bar as usize)
    }
}

impl canvas::Program<Message> for Chart<'_> {
    type State = ();

    fn update(
        &self,
        (): &mut (),
        event: &Event,
        bounds: Rectangle,
        cursor: mouse::Cursor,
    ) -> Option<Action<Message>> {
        let limit = self.limit_at(bounds, cursor);
        let check = match event {
            Event::Mouse(mouse::Event::ButtonPressed(mouse::Button::Left)) if limit.is_some() => {
                Check::SetLimit(limit)
            }
            Event::Mouse(_) if limit != self.pointed => Check::PointAt(limit),
            _ => return None,
        };
        Some(Action::publish(Message::Check(check)))
    }

    fn draw(
        &self,
        (): &(),
        renderer: &Renderer,
        _: &Theme,
        bounds: Rectangle,
        _: mouse::Cursor,
    ) -> Vec<Geometry> {
        let (palette, step) = (self.palette, self.bar_width(bounds));
        let width = (step - (step / 6.0).floor().min(2.0)).max(1.0);
        let mut frame = Frame::new(renderer, bounds.size());
        for (index, limit) in self.span.clone().enumerate() {
            let ink = match Some(limit) {
                it if it == self.limit => palette.accent,
                it if it == self.pointed => palette.text,
                _ => palette.dim.mix(palette.panel, 0.3),
            };
            let filled = STUB + self.clears.share(Some(limit)) as f32 * (bounds.height - STUB);
            for (height, ink) in [(bounds.height, ink.mix(palette.panel, 0.8)), (filled, ink)] {
                let corner = Point::new(index as f32 * step, bounds.height - height);
                frame.fill_rectangle(corner, Size::new(width, height), colour(ink));
            }
        }
        vec![frame.into_geometry()]
    }

    fn mouse_interaction(
        &self,
        (): &(),
        bounds: Rectangle,
        cursor: mouse::Cursor,
    ) -> mouse::Interaction {
        if cursor.is_over(bounds) { mouse::Interaction::Pointer } else { mouse::Interaction::None }
    }
}
