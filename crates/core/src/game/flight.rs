//! Where a shot goes, in whole units of 1/16,000 of a bubble.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::board::{Board, Cell, Layout, Vertex};

/// The width of a bubble.
pub const BUBBLE: i64 = 16_000;
/// The height of a row.
pub const ROW: i64 = 13_856;
/// A shot stops this near a piece: 0.82 of a bubble, so that it can squeeze past.
pub const REACH: i64 = 13_120;
/// The legal aims.
pub const AIMS: RangeInclusive<i32> = -900..=900;
/// The sideways and the upward part of a step add up to this.
pub const STEP: i64 = 1000;

/// A place on the field. `y` grows downwards from the centre of row 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    /// From the left wall.
    pub x: i64,
    /// Down from the centre of row 0.
    pub y: i64,
}

impl Point {
    /// The centre of `cell`.
    pub fn centre_of(layout: Layout, cell: Cell) -> Self {
        let left = BUBBLE / 2 * (1 + i64::from(layout.is_indented(cell.row)));
        Self { x: left + BUBBLE * cell.col as i64, y: ROW * cell.row as i64 }
    }

    pub(crate) fn squared_distance(self, other: Self) -> i64 {
        (self.x - other.x).pow(2) + (self.y - other.y).pow(2)
    }

    /// The cells around this point, in reading order. They include the nearest, and all within [`REACH`].
    pub(crate) fn surrounding(self, layout: Layout) -> impl Iterator<Item = (Vertex, Cell)> {
        let above = (self.y.max(0) / ROW) as usize;
        [above, above + 1].into_iter().flat_map(move |row| {
            let left =
                ((self.x - Self::centre_of(layout, Cell::new(row, 0)).x).max(0) / BUBBLE) as usize;
            [Cell::new(row, left), Cell::new(row, left + 1)]
                .into_iter()
                .filter_map(move |cell| Some((layout.vertex(cell)?, cell)))
        })
    }

    /// The nearest cell, or the first in reading order of those that tie.
    pub fn nearest(self, layout: Layout) -> Vertex {
        let in_row = |row: usize| {
            let from_first = self.x - Self::centre_of(layout, Cell::new(row, 0)).x;
            let col = ((from_first + BUBBLE / 2 - 1) / BUBBLE) as usize;
            let cell = Cell::new(row, col.min(layout.row_len(row) - 1));
            let distance = self.squared_distance(Self::centre_of(layout, cell));
            (distance, layout.row_span(row).start + cell.col)
        };
        let (above, last) = ((self.y.max(0) / ROW) as usize, layout.rows - 1);
        in_row(above.min(last)).min(in_row((above + 1).min(last))).1
    }
}

/// The path of a shot, which bounces off the side walls.
#[derive(Clone, Copy, Debug)]
pub struct Flight {
    span: i64,
    start_y: i64,
    aim: i64,
}

/// The end of a flight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Landing {
    /// The steps flown before the bubble stops.
    pub steps: i64,
    /// The cell that the bubble snaps to.
    pub vertex: Vertex,
}

impl Flight {
    /// A shot from just under row `depth`. `None` if the aim is out of range.
    pub fn new(board: &Board, depth: usize, aim: i32) -> Option<Self> {
        let overhang = if board.layout().equal_rows { BUBBLE / 2 } else { 0 };
        let span = BUBBLE * (board.width() as i64 - 1) + overhang;
        let start_y = ROW * (depth as i64 + 1);
        AIMS.contains(&aim).then_some(Self { span, start_y, aim: aim.into() })
    }

    /// How far a step goes up.
    pub fn rise(self) -> i64 {
        STEP - self.aim.abs()
    }

    /// How far the bubble's centre can go from wall to wall.
    pub fn span(self) -> i64 {
        self.span
    }

    /// Where the bubble would be after `steps` if it went through the walls, with `x` from 0 where
    /// it meets the left one.
    pub fn unfolded(self, steps: i64) -> Point {
        Point { x: self.span / 2 + steps * self.aim, y: self.start_y - steps * self.rise() }
    }

    /// Where the bubble is after `steps`. Step 0 is the launcher.
    pub fn at(self, steps: i64) -> Point {
        let Point { x, y } = self.unfolded(steps);
        // A bounce is a mirror image, so the way to the left repeats the way to the right.
        let x = x.abs() % (2 * self.span);
        Point { x: BUBBLE / 2 + x.min(2 * self.span - x), y }
    }

    /// Flies until the bubble reaches a piece or the ceiling.
    pub fn land(self, board: &Board) -> Landing {
        let layout = board.layout();
        let lowest = board.lowest_row().unwrap_or(0);
        // Below the lowest piece there is nothing to hit.
        let mut steps = ((self.start_y - ROW * lowest as i64 - REACH) / self.rise()).max(1);
        loop {
            let point = self.at(steps);
            let pieces = point.surrounding(layout).filter(|&(vertex, _)| board.holds_piece(vertex));
            let gap = pieces
                .map(|(_, cell)| point.squared_distance(Point::centre_of(layout, cell)))
                .min();
            if point.y <= 0 || gap.is_some_and(|gap| gap < REACH * REACH) {
                return Landing { steps, vertex: point.nearest(layout) };
            }
            steps += 1;
        }
    }
}

/// Each run of neighbouring aims that land in one cell, from left to right.
pub fn runs(board: &Board, depth: usize) -> Vec<(RangeInclusive<i32>, Vertex)> {
    let landings =
        AIMS.filter_map(|aim| Some((aim, Flight::new(board, depth, aim)?.land(board).vertex)));
    let landings: Vec<(i32, Vertex)> = landings.collect();
    let runs = landings.chunk_by(|a, b| a.1 == b.1);
    runs.map(|run| (run[0].0..=run[run.len() - 1].0, run[0].1)).collect()
}

/// For each cell that can be reached, the middle of the widest run of aims that land there; left to right.
pub fn best_aims(board: &Board, depth: usize) -> Vec<i32> {
    let mut runs = runs(board, depth);
    runs.sort_by_key(|(aims, _)| aims.end() - aims.start());
    let middle = |aims: RangeInclusive<i32>| aims.start().midpoint(*aims.end());
    let widest: BTreeMap<Vertex, i32> =
        runs.into_iter().map(|(aims, vertex)| (vertex, middle(aims))).collect();
    let mut aims: Vec<i32> = widest.into_values().collect();
    aims.sort_unstable();
    aims
}
