//! The score along the line. A click goes to that move, or on a mistake's dot to its lesson.

use iced::widget::canvas::{self, Action, Canvas, Frame, Geometry, Path, Stroke};
use iced::widget::column;
use iced::{Element, Event, Fill, Point, Rectangle, Renderer, Size, Theme, mouse};
use repop_core::history::Node;
use repop_picture::{Palette, Rgb};
use repop_solve::coach::Step;

use super::{GameScreen, Message};
use crate::app::look::{Look, colour};

const INSET: f32 = 4.0;
/// How far from a dot a click is still on it.
const DOT_REACH: f32 = 7.0;
/// More points than this would not show.
const MOST_POINTS: usize = 200;

struct Graph {
    palette: Palette,
    /// Each curve's scores and colour. The last curve is the current line.
    curves: Vec<(Vec<i64>, Rgb)>,
    /// Moves to mark with a dot, each on the curve with this index.
    dots: Vec<(usize, usize)>,
    /// For each mistake with a dot: its move, and its index among the coach's.
    lessons: Vec<(usize, usize)>,
    cursor: usize,
}

impl GameScreen {
    pub(super) fn graph<'a>(&self, look: &'a Look) -> Element<'a, Message> {
        let (play, history, palette) = (&self.play, self.play.history(), look.palette);
        let curve = |tip: Node, seat: usize| -> Vec<i64> {
            let path = history.path(tip);
            [0].into_iter().chain(path.iter().map(|step| step.summary.scores[seat])).collect()
        };
        let line = play.line();
        let mut curves = vec![(self.coach.reachable(&line), palette.warning)];
        let mistakes =
            self.coach.mistakes().iter().zip(0..).filter(|(it, _)| line.contains(&it.to));
        let lessons = Vec::from_iter(mistakes.map(|(it, index)| (history.depth(it.to), index)));
        let mut dots = Vec::from_iter(lessons.iter().map(|&(number, _)| (0, number)));
        let mut labels = Vec::new();
        if curves[0].0.len() > 1 {
            labels.push(("Within reach".to_owned(), palette.warning));
        }
        if let Some(other) = play.rival() {
            dots.extend(play.parting().map(|number| (curves.len(), number)));
            curves.push((curve(other, 0), palette.dim));
            labels.push((self.line_label(other), palette.dim));
        }
        if play.seating().seats() == 2 {
            curves.push((curve(play.tip(), 1), palette.good));
        }
        curves.push((curve(play.tip(), 0), palette.accent));
        labels.push((self.line_label(play.tip()), palette.accent));
        let graph =
            Graph { palette, curves, dots, lessons, cursor: history.depth(history.cursor()) };
        column![Canvas::new(graph).width(Fill).height(58), self.legend(labels, look)].into()
    }
}

impl Graph {
    fn moves(&self) -> usize {
        self.curves.iter().map(|(scores, _)| scores.len()).max().unwrap_or(0).max(2) - 1
    }

    /// Gives the point of a score after some number of moves, on a graph of this `size`.
    fn scale(&self, size: Size) -> impl Fn(usize, i64) -> Point {
        let scores = || self.curves.iter().flat_map(|(scores, _)| scores).copied();
        let (low, high) = (scores().min().unwrap_or(0), scores().max().unwrap_or(0).max(1));
        let (moves, room) = (self.moves(), Rectangle::with_size(size).shrink(INSET));
        move |number, score| {
            let (along, up) =
                (number as f32 / moves as f32, (score - low) as f32 / (high - low) as f32);
            Point::new(INSET + along * room.width, INSET + (1.0 - up) * room.height)
        }
    }

    /// The lesson whose dot is under the `cursor`.
    fn lesson_at(&self, cursor: mouse::Cursor, bounds: Rectangle) -> Option<usize> {
        let (point, at) = (cursor.position_in(bounds)?, self.scale(bounds.size()));
        let gap = |number: usize| at(number, self.curves[0].0[number]).distance(point);
        let gaps = self.lessons.iter().map(|&(number, index)| (gap(number), index));
        let nearest = gaps.min_by(|one, other| one.0.total_cmp(&other.0));
        nearest.filter(|&(gap, _)| gap <= DOT_REACH).map(|(_, index)| index)
    }
}

impl canvas::Program<Message> for Graph {
    /// Whether the pointer is dragging along the graph.
    type State = bool;

    fn update(
        &self,
        held: &mut bool,
        event: &Event,
        bounds: Rectangle,
        cursor: mouse::Cursor,
    ) -> Option<Action<Message>> {
        match event {
            Event::Mouse(mouse::Event::ButtonPressed(mouse::Button::Left)) => {
                if let Some(index) = self.lesson_at(cursor, bounds) {
                    return Some(Action::publish(Message::Coach(Step::Show(index))));
                }
                *held = cursor.is_over(bounds)
            }
            Event::Mouse(mouse::Event::ButtonReleased(_)) => *held = false,
            Event::Mouse(mouse::Event::CursorMoved { .. }) => {}
            _ => return None,
        }
        let share = (cursor.position().filter(|_| *held)?.x - bounds.x - INSET)
            / (bounds.width - 2.0 * INSET);
        Some(Action::publish(Message::Scrub((share * self.moves() as f32).round() as u32)))
    }

    fn draw(
        &self,
        _: &bool,
        renderer: &Renderer,
        _: &Theme,
        bounds: Rectangle,
        _: mouse::Cursor,
    ) -> Vec<Geometry> {
        let (moves, at) = (self.moves(), self.scale(bounds.size()));
        let pen = |ink, width| {
            let stroke = Stroke::default().with_line_join(canvas::LineJoin::Round);
            stroke.with_color(colour(ink)).with_width(width)
        };
        let mut frame = Frame::new(renderer, bounds.size());
        // The software renderer repaints only a path's own box, which leaves out the width of its stroke.
        frame.fill_rectangle(Point::ORIGIN, bounds.size(), colour(self.palette.panel));
        frame.stroke(&Path::line(at(0, 0), at(moves, 0)), pen(self.palette.line, 1.0));
        if self.cursor > 0 {
            let x = at(self.cursor, 0).x;
            let cursor = Path::line(Point::new(x, INSET), Point::new(x, bounds.height - INSET));
            frame.stroke(&cursor, pen(self.palette.dim, 1.0));
        }
        for (scores, ink) in self.curves.iter().filter(|(scores, _)| scores.len() > 1) {
            let last = scores.len() - 1;
            let numbers = (0..last).step_by(moves.div_ceil(MOST_POINTS)).chain([last]);
            let curve = Path::new(|path| {
                path.move_to(at(0, scores[0]));
                numbers.skip(1).for_each(|number| path.line_to(at(number, scores[number])));
            });
            frame.stroke(&curve, pen(*ink, 2.0));
        }
        for &(curve, number) in &self.dots {
            let (scores, ink) = &self.curves[curve];
            if let Some(&score) = scores.get(number) {
                frame.fill(&Path::circle(at(number, score), 3.5), colour(*ink));
            }
        }
        vec![frame.into_geometry()]
    }

    fn mouse_interaction(
        &self,
        _: &bool,
        bounds: Rectangle,
        cursor: mouse::Cursor,
    ) -> mouse::Interaction {
        if cursor.is_over(bounds) { mouse::Interaction::Pointer } else { mouse::Interaction::None }
    }
}
