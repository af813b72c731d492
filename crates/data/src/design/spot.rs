//! Where cells lie, in half cells. Two cells touch or not by the step between their spots alone, so
//! a shape that is moved or reflected as spots keeps which of its pieces touch, on every grid.

use std::ops::{Add, Sub};

use repop_core::board::{Cell, Lattice, Layout};

/// A line through the middle of the sheet, or of a selection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// Left and right change places.
    Across,
    /// Top and bottom change places.
    Upright,
}

/// A place on the sheet or beyond its edges, or a step between two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Spot {
    pub x: isize,
    pub y: isize,
}

impl Spot {
    /// The step of this many whole rows and columns.
    pub fn whole(down: isize, right: isize) -> Self {
        Self { x: 2 * right, y: 2 * down }
    }

    /// The step by which every second row or column of `lattice` is out of line.
    pub fn stagger(lattice: Lattice) -> Self {
        match lattice {
            Lattice::Square => Self { x: 0, y: 0 },
            Lattice::Hex => Self { x: 0, y: 1 },
            Lattice::Bubble => Self { x: 1, y: 0 },
        }
    }

    pub fn of(layout: Layout, cell: Cell) -> Self {
        Self::at(layout, cell.row as isize, cell.col as isize)
    }

    fn at(layout: Layout, row: isize, col: isize) -> Self {
        let staggered = match layout.lattice {
            Lattice::Square => false,
            Lattice::Hex => col % 2 != 0,
            Lattice::Bubble => layout.is_indented(row.rem_euclid(2) as usize),
        };
        Self::whole(row, col)
            + if staggered { Self::stagger(layout.lattice) } else { Self::default() }
    }

    /// Whether a cell would be here, if the sheet had no edges.
    pub fn is_on_grid(self, layout: Layout) -> bool {
        self == Self::at(layout, self.y.div_euclid(2), self.x.div_euclid(2))
    }

    pub fn cell(self, layout: Layout) -> Option<Cell> {
        let [row, col] = [self.y, self.x].map(|halves| usize::try_from(halves.div_euclid(2)).ok());
        let cell = Cell::new(row?, col?);
        layout.vertex(cell).filter(|_| self.is_on_grid(layout)).map(|_| cell)
    }

    fn along(self, axis: Axis) -> isize {
        match axis {
            Axis::Across => self.x,
            Axis::Upright => self.y,
        }
    }

    /// The top left corner of the box round `spots`.
    pub fn corner(spots: impl Iterator<Item = Self>) -> Self {
        spots.reduce(|a, b| Self { x: a.x.min(b.x), y: a.y.min(b.y) }).unwrap_or_default()
    }
}

impl Add for Spot {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Spot {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

/// A reflection.
#[derive(Clone, Copy, Debug)]
pub struct Mirror {
    axis: Axis,
    /// What a spot and its image add up to, along the axis.
    sum: isize,
}

impl Mirror {
    /// The mirror through the middle of `spots`. Their images may all be half a cell off the grid.
    pub(super) fn through(axis: Axis, spots: &[Spot]) -> Self {
        let along = spots.iter().map(|spot| spot.along(axis));
        Self { axis, sum: along.clone().min().unwrap_or(0) + along.max().unwrap_or(0) }
    }

    /// The mirror nearest to the middle of the sheet that takes cells to cells.
    pub fn of_sheet(axis: Axis, layout: Layout) -> Self {
        let spots: Vec<Spot> = layout.cells().map(|cell| Spot::of(layout, cell)).collect();
        let mut mirror = Self::through(axis, &spots);
        while !mirror.image(Spot::of(layout, Cell::default())).is_on_grid(layout) {
            mirror.sum -= 1;
        }
        mirror
    }

    pub(super) fn image(self, spot: Spot) -> Spot {
        match self.axis {
            Axis::Across => Spot { x: self.sum - spot.x, ..spot },
            Axis::Upright => Spot { y: self.sum - spot.y, ..spot },
        }
    }

    /// The cell opposite `cell`, unless that is off the sheet.
    pub(crate) fn opposite(self, cell: Cell, layout: Layout) -> Option<Cell> {
        self.image(Spot::of(layout, cell)).cell(layout)
    }

    /// Two cells that the mirror is halfway between.
    pub fn between(self, layout: Layout) -> Option<[Cell; 2]> {
        layout.cells().find_map(|cell| Some([cell, self.opposite(cell, layout)?]))
    }
}
