//! Which cells there are, and which of them touch.

use std::fmt;
use std::ops::Range;

use serde::{Deserialize, Serialize};

/// The name of a cell: its row and column, from 0, from the top left. Cells sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// From the top.
    pub row: usize,
    /// From the left.
    pub col: usize,
}

impl Cell {
    /// The cell in `row` and `col`.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row, self.col)
    }
}

/// A cell's place in reading order.
pub(crate) type Vertex = usize;

/// How cells are packed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Lattice {
    Square,
    /// Odd columns sit half a cell lower.
    Hex,
    /// Odd rows are a cell shorter, and sit half a cell to the right.
    Bubble,
}

impl Lattice {
    /// The steps from `cell` to those it touches, as rows and columns, in reading order.
    fn steps(self, cell: Cell) -> &'static [(isize, isize)] {
        match (self, cell.row % 2, cell.col % 2) {
            (Self::Square, ..) => &[(-1, 0), (0, -1), (0, 1), (1, 0)],
            (Self::Hex, _, 0) => &[(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, 0)],
            (Self::Hex, ..) => &[(-1, 0), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)],
            (Self::Bubble, 0, _) => &[(-1, -1), (-1, 0), (0, -1), (0, 1), (1, -1), (1, 0)],
            (Self::Bubble, ..) => &[(-1, 0), (-1, 1), (0, -1), (0, 1), (1, 0), (1, 1)],
        }
    }
}

/// The vertices of a board, and the cell that each one is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Layout {
    pub lattice: Lattice,
    pub rows: usize,
    /// The length of row 0.
    pub cols: usize,
}

impl Layout {
    /// How many cells an odd row lacks.
    fn shortfall(self) -> usize {
        usize::from(self.lattice == Lattice::Bubble)
    }

    fn row_start(self, row: usize) -> Vertex {
        row * self.cols - row / 2 * self.shortfall()
    }

    pub fn row_len(self, row: usize) -> usize {
        self.cols - row % 2 * self.shortfall()
    }

    pub fn row_span(self, row: usize) -> Range<Vertex> {
        self.row_start(row)..self.row_start(row + 1)
    }

    pub fn len(self) -> usize {
        self.row_start(self.rows)
    }

    pub fn vertex(self, cell: Cell) -> Option<Vertex> {
        (cell.row < self.rows && cell.col < self.row_len(cell.row))
            .then(|| self.row_start(cell.row) + cell.col)
    }

    pub fn cell(self, vertex: Vertex) -> Cell {
        let two_rows = self.row_start(2);
        let (row, col) = (vertex / two_rows * 2, vertex % two_rows);
        if col < self.cols { Cell::new(row, col) } else { Cell::new(row + 1, col - self.cols) }
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.rows)
            .flat_map(move |row| (0..self.row_len(row)).map(move |col| Cell::new(row, col)))
    }
}

/// The edges of a board. It is built once a game, and shared by all its snapshots.
pub(crate) struct Topology {
    layout: Layout,
    edges: Vec<Edges>,
}

/// The largest board has 10,050 vertices, so 16 bits name one.
#[derive(Clone, Copy, Default)]
struct Edges {
    count: u16,
    to: [u16; 6],
}

impl Topology {
    pub fn new(layout: Layout) -> Self {
        let mut edges = vec![Edges::default(); layout.len()];
        for (cell, edges) in layout.cells().zip(&mut edges) {
            for &(down, right) in layout.lattice.steps(cell) {
                // A step off the top or the left wraps round to a cell that is far off the board.
                let next = Cell::new(
                    cell.row.wrapping_add_signed(down),
                    cell.col.wrapping_add_signed(right),
                );
                if let Some(vertex) = layout.vertex(next) {
                    edges.to[usize::from(edges.count)] = vertex as u16;
                    edges.count += 1;
                }
            }
        }
        Self { layout, edges }
    }

    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// The vertices that touch `vertex`, in reading order.
    pub fn edges(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> + '_ {
        let edges = &self.edges[vertex];
        edges.to[..usize::from(edges.count)].iter().map(|&to| usize::from(to))
    }
}
