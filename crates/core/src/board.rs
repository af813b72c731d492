//! The board: a graph of cells, and a snapshot of the pieces on them. The rules are elsewhere.

mod piece;
mod search;
mod topology;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub use piece::{Colour, EMPTY, Piece, WALL};
pub use topology::{Cell, Indent, Lattice, Layout, Vertex};

pub(crate) use search::Search;
pub(crate) use topology::Topology;

/// An immutable snapshot of the pieces on a graph of cells.
///
/// Every method takes any [`Cell`]: a cell off the board holds nothing and touches nothing.
#[derive(Clone)]
pub struct Board {
    topology: Arc<Topology>,
    /// The topology from before the last push, which the next push brings back.
    shifted: Option<Arc<Topology>>,
    /// One ASCII symbol for each vertex. These bytes are also the text that replays hash.
    symbols: Vec<u8>,
}

impl Board {
    /// The number of rows.
    pub fn height(&self) -> usize {
        self.layout().rows
    }

    /// The number of cells in the longest row.
    pub fn width(&self) -> usize {
        self.layout().cols
    }

    /// Whether `row` starts half a cell to the right, as every other row of a bubble field does.
    pub fn is_indented(&self, row: usize) -> bool {
        self.layout().is_indented(row)
    }

    /// Whether a piece could be at `cell`: the cell is on the board, and is not a wall.
    pub fn contains(&self, cell: Cell) -> bool {
        self.vertex(cell).is_some()
    }

    /// The piece at `cell`, if any.
    pub fn piece(&self, cell: Cell) -> Option<Piece> {
        self.piece_at(self.vertex(cell)?)
    }

    /// Whether `cell` holds a piece.
    pub fn is_occupied(&self, cell: Cell) -> bool {
        self.piece(cell).is_some()
    }

    /// The cells that touch `cell`, occupied or not, in reading order.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + '_ {
        let edges = self.vertex(cell).into_iter().flat_map(|vertex| self.topology.edges(vertex));
        edges.filter(|&vertex| self.symbols[vertex] != WALL).map(|vertex| self.cell(vertex))
    }

    /// Every piece like the one at `cell` that is joined to it, in reading order.
    /// The list is empty if `cell` holds no piece.
    pub fn group(&self, cell: Cell) -> Vec<Cell> {
        let Some(start) = self.vertex(cell).filter(|&vertex| self.holds_piece(vertex)) else {
            return Vec::new();
        };
        let mut group: Vec<Cell> =
            self.group_from(&mut self.search(), start).iter().map(|&v| self.cell(v)).collect();
        group.sort_unstable();
        group
    }

    /// Every piece with its cell, in reading order.
    pub fn pieces(&self) -> impl Iterator<Item = (Cell, Piece)> + '_ {
        self.vertices().filter_map(|vertex| Some((self.cell(vertex), self.piece_at(vertex)?)))
    }

    /// The rows as symbols, top first.
    pub fn rows(&self) -> Vec<String> {
        let text = |row| {
            self.symbols[self.layout().row_span(row)].iter().copied().map(char::from).collect()
        };
        (0..self.height()).map(text).collect()
    }
}

#[doc(hidden)]
impl Board {
    /// Takes the symbols in reading order. Cells past their end are empty.
    pub fn new(layout: Layout, symbols: impl IntoIterator<Item = u8>) -> Self {
        let mut symbols: Vec<u8> = symbols.into_iter().collect();
        symbols.resize(layout.cell_count(), EMPTY);
        Self { topology: Topology::shared(layout), shifted: None, symbols }
    }

    /// How many pieces there are of each colour, ice included, in palette order.
    pub fn colour_counts(&self) -> [usize; Colour::ALL.len()] {
        let mut counts = [0; Colour::ALL.len()];
        for colour in self.symbols.iter().filter_map(|&symbol| Piece::from_byte(symbol)?.colour()) {
            counts[colour.index()] += 1;
        }
        counts
    }

    /// The colours on the board, ice included, in palette order.
    pub(crate) fn colours(&self) -> Vec<Colour> {
        Colour::among(&self.symbols)
    }

    /// The last row that has a piece.
    pub fn lowest_row(&self) -> Option<usize> {
        // Every shot asks this, and most of a large field is often empty.
        let empty_runs =
            self.symbols.as_rchunks().1.iter().rev().take_while(|&&run| run == [EMPTY; 32]);
        let rest = &self.symbols[..self.symbols.len() - 32 * empty_runs.count()];
        Some(self.cell(rest.iter().rposition(|&symbol| is_piece(symbol))?).row)
    }

    /// Moves every row down one, discarding the last, and leaves row 0 empty.
    pub(crate) fn push_down(&mut self) {
        let (kept, layout) =
            (self.layout().row_span(self.height() - 1).start, self.layout().shifted());
        self.symbols.truncate(kept);
        self.symbols.splice(..0, layout.row_span(0).map(|_| EMPTY));
        let topology = self.shifted.take().unwrap_or_else(|| Topology::shared(layout));
        self.shifted = Some(std::mem::replace(&mut self.topology, topology));
    }

    pub fn layout(&self) -> Layout {
        self.topology.layout()
    }

    pub fn topology(&self) -> &Topology {
        &self.topology
    }

    pub fn symbols(&self) -> &[u8] {
        &self.symbols
    }

    /// For the rules, which change only their own copy of a board.
    pub fn symbols_mut(&mut self) -> &mut [u8] {
        &mut self.symbols
    }

    pub fn vertices(&self) -> std::ops::Range<Vertex> {
        0..self.symbols.len()
    }

    pub(crate) fn vertex(&self, cell: Cell) -> Option<Vertex> {
        self.layout().vertex(cell).filter(|&vertex| self.symbols[vertex] != WALL)
    }

    pub fn cell(&self, vertex: Vertex) -> Cell {
        self.layout().cell(vertex)
    }

    pub fn piece_at(&self, vertex: Vertex) -> Option<Piece> {
        Piece::from_byte(self.symbols[vertex])
    }

    pub fn holds_piece(&self, vertex: Vertex) -> bool {
        is_piece(self.symbols[vertex])
    }

    pub fn search(&self) -> Search<'_> {
        Search::new(&self.topology)
    }

    /// The group at `start`, or an empty list if `search` has already reached it.
    pub fn group_from(&self, search: &mut Search, start: Vertex) -> Vec<Vertex> {
        let symbol = self.symbols[start];
        search.breadth_first(start, |vertex| self.symbols[vertex] == symbol)
    }
}

/// Whether `symbol` is neither an empty cell nor a wall.
pub fn is_piece(symbol: u8) -> bool {
    symbol != EMPTY && symbol != WALL
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.layout() == other.layout() && self.symbols == other.symbols
    }
}

impl Eq for Board {}

impl Hash for Board {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.layout(), &self.symbols).hash(hasher);
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.rows()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn board(lattice: Lattice, rows: &[&str]) -> Board {
        let layout = Layout::new(lattice, rows.len(), rows[0].len());
        Board::new(layout, rows.concat().bytes())
    }

    fn neighbours(board: &Board, row: usize, col: usize) -> Vec<(usize, usize)> {
        board.neighbours(Cell::new(row, col)).map(|cell| (cell.row, cell.col)).collect()
    }

    #[test]
    fn a_wall_is_no_neighbour() {
        let board = board(Lattice::Square, &["R#R", "RR.", "RRR"]);
        assert_eq!(neighbours(&board, 1, 1), [(1, 0), (1, 2), (2, 1)]);
        assert_eq!(neighbours(&board, 0, 1), []);
    }

    #[test]
    fn odd_hex_columns_sit_lower() {
        let board = board(Lattice::Hex, &["RRRR"; 3]);
        assert_eq!(neighbours(&board, 1, 1), [(0, 1), (1, 0), (1, 2), (2, 0), (2, 1), (2, 2)]);
        assert_eq!(neighbours(&board, 1, 2), [(0, 1), (0, 2), (0, 3), (1, 1), (1, 3), (2, 2)]);
    }

    #[test]
    fn odd_bubble_rows_sit_to_the_right() {
        let board = board(Lattice::Bubble, &["RRR", "RR", "RRR", "RR"]);
        assert_eq!(neighbours(&board, 1, 1), [(0, 1), (0, 2), (1, 0), (2, 1), (2, 2)]);
        assert_eq!(neighbours(&board, 2, 0), [(1, 0), (2, 1), (3, 0)]);
    }

    #[test]
    fn a_push_changes_which_rows_are_indented() {
        let mut board = board(Lattice::Bubble, &["RGB", "YP", "...", ".."]);
        board.push_down();
        assert_eq!(board.rows(), ["..", "RGB", "YP", "..."]);
        assert_eq!(neighbours(&board, 1, 0), [(0, 0), (1, 1), (2, 0)]);
        board.push_down();
        assert_eq!(board.rows(), ["...", "..", "RGB", "YP"]);
        assert_eq!(neighbours(&board, 1, 0), [(0, 0), (0, 1), (1, 1), (2, 0), (2, 1)]);
    }

    #[test]
    fn a_cell_off_the_board_holds_nothing() {
        let board = board(Lattice::Bubble, &["RRR", "RR"]);
        for cell in [Cell::new(1, 2), Cell::new(2, 0), Cell::new(usize::MAX, usize::MAX)] {
            assert!(!board.contains(cell) && !board.is_occupied(cell));
            assert_eq!(board.group(cell), []);
            assert_eq!(board.neighbours(cell).count(), 0);
        }
    }

    #[test]
    fn the_lowest_row_is_found_above_any_stretch_of_empty_cells() {
        for (vertex, row) in [(0, 0), (35, 3), (36, 3), (67, 6), (68, 6), (99, 9)] {
            let mut board = board(Lattice::Square, &[".........."; 10]);
            assert_eq!(board.lowest_row(), None);
            board.symbols_mut()[vertex] = b'R';
            assert_eq!(board.lowest_row(), Some(row));
        }
    }

    #[test]
    fn only_a_colours_symbol_is_a_letter() {
        for symbol in (0..=u8::MAX).filter(|&it| Piece::from_byte(it).is_some() || !is_piece(it)) {
            assert_eq!(Colour::is_letter(symbol), b"RGBYPOCMW".contains(&symbol));
        }
    }

    #[test]
    fn the_largest_board_is_one_group() {
        let row = "R".repeat(100);
        let board = board(Lattice::Square, &[row.as_str(); 100]);
        assert_eq!(board.group(Cell::new(50, 50)).len(), 10_000);
    }
}
