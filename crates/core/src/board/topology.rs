//! Which cells there are, and which of them touch.

use std::cell::RefCell;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_with::{DeserializeFromStr, SerializeDisplay};
use strum::{Display, EnumString, VariantNames};

use crate::ReadError;
use crate::json::unknown_name;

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
pub type Vertex = usize;

/// How cells are packed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Lattice {
    /// Rows and columns, in which a cell has four neighbours.
    Square,
    /// Odd columns sit half a cell lower.
    Hex,
    /// Every other row sits half a cell to the right.
    Bubble,
}

/// Which rows of a bubble field start half a cell to the right.
#[derive(Display, EnumString, VariantNames, SerializeDisplay, DeserializeFromStr)]
#[strum(serialize_all = "lowercase", parse_err_ty = ReadError, parse_err_fn = unknown_name::<Self>)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Indent {
    /// Rows 1, 3, 5 and so on.
    Odd,
    /// Rows 0, 2, 4 and so on.
    Even,
}

/// The vertices of a board, and the cell that each one is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    /// How the cells are packed.
    pub lattice: Lattice,
    /// The number of rows.
    pub rows: usize,
    /// The length of a row that is not indented.
    pub cols: usize,
    /// Only bubbles have indented rows.
    pub indent: Indent,
    /// Whether an indented row is as long as the others, and not a cell shorter.
    pub equal_rows: bool,
}

impl Layout {
    /// A layout in which, for bubbles, the odd rows are indented and a cell short.
    pub fn new(lattice: Lattice, rows: usize, cols: usize) -> Self {
        Self { lattice, rows, cols, indent: Indent::Odd, equal_rows: false }
    }

    /// The layout after every row has moved down one, which swaps the indented rows.
    pub fn shifted(self) -> Self {
        let indent = match self.indent {
            Indent::Odd => Indent::Even,
            Indent::Even => Indent::Odd,
        };
        Self { indent, ..self }
    }

    /// Whether `row` starts half a cell to the right.
    pub fn is_indented(self, row: usize) -> bool {
        self.lattice == Lattice::Bubble && (row % 2 == 1) == (self.indent == Indent::Odd)
    }

    /// The steps from `cell` to those it touches, as rows and columns, in reading order.
    fn steps(self, cell: Cell) -> &'static [(isize, isize)] {
        match (self.lattice, self.is_indented(cell.row), cell.col % 2) {
            (Lattice::Square, ..) => &[(-1, 0), (0, -1), (0, 1), (1, 0)],
            (Lattice::Hex, _, 0) => &[(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, 0)],
            (Lattice::Hex, ..) => &[(-1, 0), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)],
            (Lattice::Bubble, false, _) => &[(-1, -1), (-1, 0), (0, -1), (0, 1), (1, -1), (1, 0)],
            (Lattice::Bubble, true, _) => &[(-1, 0), (-1, 1), (0, -1), (0, 1), (1, 0), (1, 1)],
        }
    }

    /// How many cells an indented row lacks.
    fn shortfall(self) -> usize {
        usize::from(self.lattice == Lattice::Bubble && !self.equal_rows)
    }

    fn row_start(self, row: usize) -> Vertex {
        let indented_above = (row + usize::from(self.indent == Indent::Even)) / 2;
        row * self.cols - indented_above * self.shortfall()
    }

    /// The number of cells in `row`.
    pub fn row_len(self, row: usize) -> usize {
        self.cols - usize::from(self.is_indented(row)) * self.shortfall()
    }

    /// The vertices of `row`.
    pub fn row_span(self, row: usize) -> Range<Vertex> {
        self.row_start(row)..self.row_start(row + 1)
    }

    /// The number of cells, walls included.
    pub fn cell_count(self) -> usize {
        self.row_start(self.rows)
    }

    /// The vertex of `cell`, or `None` if the cell is off the board.
    pub fn vertex(self, cell: Cell) -> Option<Vertex> {
        (cell.row < self.rows && cell.col < self.row_len(cell.row))
            .then(|| self.row_start(cell.row) + cell.col)
    }

    /// The cell of `vertex`, which must be on the board.
    pub fn cell(self, vertex: Vertex) -> Cell {
        let two_rows = self.row_start(2);
        let (row, col) = (vertex / two_rows * 2, vertex % two_rows);
        let first = self.row_len(0);
        if col < first { Cell::new(row, col) } else { Cell::new(row + 1, col - first) }
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.rows)
            .flat_map(move |row| (0..self.row_len(row)).map(move |col| Cell::new(row, col)))
    }
}

/// The edges of a board, shared by all the snapshots of a game.
pub struct Topology {
    layout: Layout,
    edges: Vec<Edges>,
}

/// One vertex's neighbours. The largest board has 10,100 vertices, so 16 bits name one.
#[derive(Clone, Copy, Default)]
struct Edges {
    count: u16,
    to: [u16; 6],
}

impl Topology {
    /// Successive boards mostly have one size, so each thread caches the last topology it built.
    pub(crate) fn shared(layout: Layout) -> Arc<Self> {
        thread_local!(static LAST: RefCell<Option<Arc<Topology>>> = const { RefCell::new(None) });
        LAST.with_borrow_mut(|last| {
            last.take_if(|last| last.layout != layout);
            Arc::clone(last.get_or_insert_with(|| Arc::new(Self::new(layout))))
        })
    }

    fn new(layout: Layout) -> Self {
        let mut edges = vec![Edges::default(); layout.cell_count()];
        for (cell, edges) in layout.cells().zip(&mut edges) {
            for &(down, right) in layout.steps(cell) {
                // A step off the top or the left wraps round to a cell that is far off the board.
                let row = cell.row.wrapping_add_signed(down);
                let col = cell.col.wrapping_add_signed(right);
                if let Some(vertex) = layout.vertex(Cell::new(row, col)) {
                    edges.to[usize::from(edges.count)] = vertex as u16;
                    edges.count += 1;
                }
            }
        }
        Self { layout, edges }
    }

    pub(crate) fn layout(&self) -> Layout {
        self.layout
    }

    /// Every move asks this, and [`Layout::cell_count`] would work it out anew.
    pub(crate) fn vertex_count(&self) -> usize {
        self.edges.len()
    }

    /// The vertices that touch `vertex`, in reading order.
    pub fn edges(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> + '_ {
        let edges = &self.edges[vertex];
        edges.to[..usize::from(edges.count)].iter().map(|&to| usize::from(to))
    }
}
