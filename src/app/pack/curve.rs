//! A pack's difficulty from level to level. A click chooses that level.

use iced::widget::canvas::{self, Action, Canvas, Frame, Geometry, Path, Stroke};
use iced::widget::{column, container, row};
use iced::{Element, Event, Fill, Point, Rectangle, Renderer, Theme, mouse};
use repop_picture::Palette;

use super::{Message, PackScreen};
use crate::app::look::{Look, colour};

/// The height of each of the five difficulties.
const BAND: f32 = 20.0;
/// With more levels than this, their dots would run together.
const MOST_DOTS: usize = 40;

struct Curve {
    palette: Palette,
    /// For each level, its difficulty if that is known.
    levels: Vec<Option<f32>>,
    /// How many levels come before each chapter.
    chapters: Vec<usize>,
    chosen: Option<usize>,
}

impl PackScreen {
    pub(super) fn curve<'a>(&self, look: &'a Look) -> Element<'a, Message> {
        let pack = self.pack();
        let curve = Curve {
            palette: look.palette,
            levels: pack.levels().iter().map(|level| self.ratings.difficulty(level)).collect(),
            chapters: pack.chapters().iter().map(|chapter| chapter.start).collect(),
            chosen: self.chosen.map(|entry| self.pack.index(entry)),
        };
        let label = |band: u8| container(look.dim(band.to_string()).size(11)).center_y(BAND).into();
        let curve = Canvas::new(curve).width(Fill).height(5.0 * BAND + 8.0);
        let labels = column((1..=5).rev().map(label)).padding([4, 0]);
        row![labels, container(curve).id("curve")].spacing(6).into()
    }
}

impl canvas::Program<Message> for Curve {
    type State = ();

    fn update(
        &self,
        (): &mut (),
        event: &Event,
        bounds: Rectangle,
        cursor: mouse::Cursor,
    ) -> Option<Action<Message>> {
        matches!(event, Event::Mouse(mouse::Event::ButtonPressed(_))).then_some(())?;
        let index = cursor.position_in(bounds)?.x / bounds.width * self.levels.len() as f32;
        Some(Action::publish(Message::ChooseLevel(index as usize)))
    }

    fn draw(
        &self,
        (): &(),
        renderer: &Renderer,
        _: &Theme,
        bounds: Rectangle,
        _: mouse::Cursor,
    ) -> Vec<Geometry> {
        let (palette, pitch) = (self.palette, bounds.width / self.levels.len().max(1) as f32);
        let height = |difficulty: f32| 4.0 + (6.0 - difficulty) * BAND;
        let mut frame = Frame::new(renderer, bounds.size());
        let mut fill = |corner: (f32, f32), size: (f32, f32), ink| {
            frame.fill_rectangle(corner.into(), size.into(), colour(ink));
        };
        // The software renderer repaints only a path's own box, which leaves out the width of its stroke.
        fill((0.0, 0.0), (bounds.width, bounds.height), palette.panel);
        for top in [2.0, 4.0, 6.0] {
            fill((0.0, height(top)), (bounds.width, BAND), palette.panel.mix(palette.raised, 0.6));
        }
        if let Some(chosen) = self.chosen {
            let tint = palette.panel.mix(palette.accent, 0.25);
            fill((chosen as f32 * pitch, height(6.0)), (pitch.max(2.0), 5.0 * BAND), tint);
        }
        for &start in self.chapters.iter().filter(|&&start| (1..self.levels.len()).contains(&start))
        {
            fill(((start as f32 * pitch).round(), height(6.0)), (1.0, 5.0 * BAND), palette.dim);
        }
        let point = |(index, difficulty): (usize, &Option<f32>)| {
            Some(Point::new((index as f32 + 0.5) * pitch, height((*difficulty)?)))
        };
        let points = Vec::from_iter(self.levels.iter().enumerate().filter_map(point));
        if let [first, others @ ..] = &points[..]
            && !others.is_empty()
        {
            let line = Path::new(|path| {
                path.move_to(*first);
                others.iter().for_each(|&point| path.line_to(point));
            });
            let pen = Stroke::default().with_line_join(canvas::LineJoin::Round).with_width(2.0);
            frame.stroke(&line, pen.with_color(colour(palette.accent)));
        }
        for &point in points.iter().filter(|_| points.len() <= MOST_DOTS) {
            frame.fill(&Path::circle(point, 3.5), colour(palette.accent));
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
