//! Where everything is on a field of Bubble Shooter, and its backdrop: ceiling, line and warning.

use repop_core::board::Layout;
use repop_core::game::flight::{self, BUBBLE, STEP};
use repop_core::game::{State, bubble};
use repop_core::level::BubbleRules;
use repop_core::plane::PITCH;

use super::scroll::{RAIL, Scroll};
use super::{Palette, Plane, Point, Rect, Scene, Slab};

const CEILING: f32 = 0.22;
/// A narrow field still needs room for the next bubble beside the launcher.
const LEAST_WIDTH: f32 = 5.4;
/// From the middle of the launcher to the bottom of the field.
const FOOT: f32 = 1.25;
/// With `scroll`, the rows above the launcher that are in view.
const ROWS_IN_VIEW: usize = 16;

/// A field at one moment. Its line stays put as the ceiling comes down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Field {
    layout: Layout,
    /// How many rows the ceiling has come down.
    lowered: f32,
    /// How many rows the launcher has gone up from under the line.
    climbed: f32,
    /// Whether only a part of the field is in view.
    is_tall: bool,
    pub(super) swaps: bool,
}

impl Field {
    pub(super) fn of(rules: &BubbleRules, state: &State) -> Self {
        let (rows, depth) = (rules.rows as usize, bubble::depth(rules, state.fired()));
        Self {
            layout: state.board().layout(),
            lowered: (rows - depth) as f32,
            climbed: (depth - bubble::launch_depth(rules, state.board(), state.fired())) as f32,
            is_tall: rules.scroll && rows > ROWS_IN_VIEW,
            swaps: rules.swap,
        }
    }

    /// The field this `share` of the way to `later`, with the layout of `later`.
    pub(super) fn towards(self, later: Self, share: f32) -> Self {
        let between = |from: f32, to: f32| to + (from - to) * (1.0 - share);
        let lowered = between(self.lowered, later.lowered);
        let climbed = between(self.climbed, later.climbed);
        Self { lowered, climbed, ..later }
    }

    pub(super) fn width(self) -> f32 {
        Plane::new(self.layout).extent().x
    }

    fn left(self) -> f32 {
        (LEAST_WIDTH - self.width()).max(0.0) / 2.0
    }

    pub(super) fn ceiling(self) -> f32 {
        CEILING + self.lowered * PITCH
    }

    /// The y of the middle of a row, counted from the top row before the ceiling has come down.
    fn level(rows: f32) -> f32 {
        CEILING + 0.5 + rows * PITCH
    }

    pub(super) fn plane(self) -> Plane {
        Plane::new(self.layout).at(Point::new(self.left(), self.ceiling()))
    }

    /// The middle of the launcher.
    pub fn launcher(self) -> Point {
        let y = Self::level(self.layout.rows as f32 - self.climbed);
        Point::new(self.left() + self.width() / 2.0, y)
    }

    /// Where the next bubble waits.
    pub fn next(self) -> Point {
        self.launcher() + Point::new(1.7, 0.25)
    }

    /// The rows from the ceiling to the launcher that can be seen at once.
    pub(super) fn rows_in_view(self) -> usize {
        if self.is_tall { ROWS_IN_VIEW + 1 } else { self.layout.rows }
    }

    pub(super) fn extent(self) -> Point {
        let width = self.width().max(LEAST_WIDTH) + if self.is_tall { RAIL } else { 0.0 };
        Point::new(width, Self::level(self.rows_in_view() as f32) + FOOT)
    }

    fn height(self) -> f32 {
        Self::level(self.layout.rows as f32) + FOOT
    }

    /// The y at the top of the view. Near the end of a tall field, that is inside the ceiling.
    pub(super) fn top(self) -> f32 {
        if self.is_tall { self.launcher().y + FOOT - self.extent().y } else { 0.0 }
    }

    pub(super) fn scroll(self) -> Option<Scroll> {
        self.is_tall.then(|| Scroll {
            top: self.top(),
            height: self.height(),
            extent: self.extent(),
        })
    }

    /// The aim that points from the launcher at `point`.
    pub fn aim_at(self, point: Point) -> i32 {
        let off = point - self.launcher();
        let aim = STEP as f32 * off.x / (off.x.abs() + (-off.y).max(0.001));
        (aim.round() as i32).clamp(*flight::AIMS.start(), *flight::AIMS.end())
    }

    /// Whether `point` is on the next bubble, where a click swaps.
    pub fn is_on_next(self, point: Point) -> bool {
        self.swaps && point.distance(self.next() + Point::new(0.0, 0.15)) < 0.65
    }

    pub(super) fn place(self, point: flight::Point) -> Point {
        Point::new(point.x as f32, point.y as f32) * (1.0 / BUBBLE as f32)
            + Point::new(self.left(), self.ceiling() + 0.5)
    }

    pub(super) fn backdrop(self, palette: &Palette) -> Scene {
        let (left, width, roof) = (self.left(), self.width(), self.top().min(0.0));
        let slab = |rect, radius, colour| Slab { rect, radius, colour };
        let mut slabs = vec![
            slab(Rect::new(left, roof, width, self.height() - roof), 0.12, palette.background),
            slab(Rect::new(left, roof, width, self.ceiling() - roof), 0.09, palette.line),
        ];
        // A launcher that has climbed has left the line behind it.
        if self.climbed < 1.0 {
            let line = Self::level(self.layout.rows as f32 - 2.0) + 0.52;
            let danger = palette.bad.mix(palette.background, 0.3);
            let dash = |n| Rect::new(left + (n as f32 + 0.2) / 3.0, line, 0.2, 0.04);
            slabs.extend((0..(3.0 * width) as usize).map(|n| slab(dash(n), 0.0, danger)));
        }
        Scene { extent: self.extent(), scroll: self.scroll(), slabs, ..Scene::default() }
    }

    /// Stripes the edge of the ceiling, or of the view, if the next shot can bring the bubbles down.
    pub(super) fn warn(self, scene: &mut Scene, state: &State, palette: &Palette) {
        let is_due = [state.shots_until_descent(), state.misses_until_push()].contains(&Some(1));
        if !is_due || !state.has_moves() {
            return;
        }
        let (left, width, y) =
            (self.left(), self.width(), (self.ceiling() - CEILING).max(self.top()));
        let band = Rect::new(left, y, width, CEILING);
        scene.frames.push(Slab { rect: band, radius: 0.06, colour: palette.warning });
        for n in 0..(2.0 * width) as usize {
            let rect = Rect::new(left + 0.125 + n as f32 / 2.0, y + 0.06, 0.25, CEILING - 0.12);
            scene.frames.push(Slab { rect, radius: 0.0, colour: palette.background });
        }
    }
}
