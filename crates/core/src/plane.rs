//! Where cells are, in units of one cell.

use std::ops::{Add, Mul, Sub};

use crate::board::{Cell, Lattice, Layout};
use crate::game::flight::{BUBBLE, ROW};

/// The distance between rows of bubbles, or columns of hexagons.
pub const PITCH: f32 = ROW as f32 / BUBBLE as f32;

/// From the centre of a hexagon to a corner.
pub const HEX_RADIUS: f32 = 0.5 / PITCH;

/// A place, an offset or a size.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// Rightwards.
    pub x: f32,
    /// Downwards.
    pub y: f32,
}

impl Point {
    /// The point at `x` and `y`.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The point `share` of the way to `other`, from 0 to 1.
    pub fn towards(self, other: Self, share: f32) -> Self {
        self + (other - self) * share
    }

    /// The straight-line distance to `other`.
    pub fn distance(self, other: Self) -> f32 {
        (self.x - other.x).hypot(self.y - other.y)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    /// The top left corner.
    pub corner: Point,
    /// The width and height.
    pub size: Point,
}

impl Rect {
    /// The rectangle whose top left corner is at `x` and `y`.
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { corner: Point::new(x, y), size: Point::new(width, height) }
    }
}

/// A layout, laid down with its top left corner at `origin`.
#[derive(Clone, Copy, Debug)]
pub struct Plane {
    layout: Layout,
    origin: Point,
}

impl Plane {
    /// Lays `layout` down at (0, 0).
    pub fn new(layout: Layout) -> Self {
        Self { layout, origin: Point::default() }
    }

    /// This plane with its top left corner moved to `origin`.
    pub fn at(self, origin: Point) -> Self {
        Self { origin, ..self }
    }

    /// How the cells are packed.
    pub fn lattice(self) -> Lattice {
        self.layout.lattice
    }

    /// From one column to the next, and from one row to the next.
    fn spacing(self) -> Point {
        match self.lattice() {
            Lattice::Square => Point::new(1.0, 1.0),
            Lattice::Hex => Point::new(PITCH, 1.0),
            Lattice::Bubble => Point::new(1.0, PITCH),
        }
    }

    /// From the centre of a cell to the corner of the box round it.
    pub fn half_cell(self) -> Point {
        Point::new(if self.lattice() == Lattice::Hex { HEX_RADIUS } else { 0.5 }, 0.5)
    }

    /// The centre of `cell`.
    pub fn centre(self, cell: Cell) -> Point {
        let stagger = match self.lattice() {
            Lattice::Square => Point::default(),
            Lattice::Hex => Point::new(0.0, (cell.col % 2) as f32 / 2.0),
            Lattice::Bubble => Point::new(f32::from(self.layout.is_indented(cell.row)) / 2.0, 0.0),
        };
        let step = self.spacing();
        let along = Point::new(cell.col as f32 * step.x, cell.row as f32 * step.y);
        self.origin + self.half_cell() + along + stagger
    }

    /// The far corner of the last cell.
    pub fn extent(self) -> Point {
        let Layout { rows, cols, .. } = self.layout;
        let end = |row| self.centre(Cell::new(row, self.layout.row_len(row) - 1)).x;
        let right = end(0).max(end(1));
        let bottom = self.centre(Cell::new(rows - 1, 1.min(cols - 1))).y;
        Point::new(right, bottom) + self.half_cell()
    }

    /// The cell nearest to `point`, however far off it is.
    pub fn nearest(self, point: Point) -> Cell {
        let (inside, step) = (point - self.origin, self.spacing());
        let near = |along: f32, count: usize| {
            let index = (along as usize).min(count - 1);
            index.saturating_sub(1)..(index + 2).min(count)
        };
        let cells = near(inside.y / step.y, self.layout.rows).flat_map(|row| {
            near(inside.x / step.x, self.layout.row_len(row)).map(move |col| Cell::new(row, col))
        });
        let distance = |&cell: &Cell| self.centre(cell).distance(point);
        cells.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or_default()
    }

    /// The cell under `point`.
    pub fn cell_at(self, point: Point) -> Option<Cell> {
        let cell = self.nearest(point);
        let (off, reach) = (point - self.centre(cell), self.half_cell());
        let slack = if self.lattice() == Lattice::Square { 0.0 } else { 0.08 };
        (off.x.abs() <= reach.x && off.y.abs() <= reach.y + slack).then_some(cell)
    }
}
