//! Edits of the whole board: resizing, inserting and deleting rows and columns, and flipping. Each
//! gives the board and rules of a level to adopt, and none shears what is drawn.

use repop_core::board::{Cell, EMPTY, Lattice, WALL, is_piece};
use repop_core::level::{Game, Level, MAX_SIDE, Rules};

use super::draft::Refusal;
use super::selection::Selection;
use super::sheet::Sheet;
use super::spot::{Axis, Mirror, Spot};

/// A part of the board's width or height.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The left, or the top.
    Start,
    /// The centre.
    Middle,
    /// The right, or the bottom.
    End,
}

impl Side {
    /// The sides, from start to end.
    pub const ALL: [Self; 3] = [Self::Start, Self::Middle, Self::End];

    /// How far the cells move when the board goes from one length to another.
    fn shift(self, old: usize, new: usize) -> isize {
        let grown = new as isize - old as isize;
        match self {
            Self::Start => 0,
            Self::Middle => grown / 2,
            Self::End => grown,
        }
    }
}

/// The part of the board that a resize keeps in place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Anchor {
    /// Left, centre or right.
    pub across: Side,
    /// Top, middle or bottom.
    pub upright: Side,
}

impl Anchor {
    /// Tiles stay on the floor, and bubbles on the ceiling.
    pub fn of(game: Game) -> Self {
        let upright = match game {
            Game::Bubble => Side::Start,
            _ => Side::End,
        };
        Self { across: Side::Start, upright }
    }
}

/// `level` with this many columns and rows. For bubbles, only the rows above the line count.
pub(crate) fn resized(
    level: &Level,
    (cols, rows): (usize, usize),
    anchor: Anchor,
) -> Result<Level, Refusal> {
    let sheet = Sheet::of(level);
    let pair = Strip::Column.at_once(sheet.layout.lattice) as isize;
    let right = anchor.across.shift(sheet.layout.cols, cols) / pair * pair;
    let step = Spot::whole(anchor.upright.shift(sheet.layout.rows, rows), right);
    let moved = spots(&sheet).map(|(spot, symbol)| (spot + step, symbol));
    laid_out(level, (cols, rows), moved.collect())
}

/// A row or a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strip {
    /// A line of cells from left to right.
    Row,
    /// A line of cells from top to bottom.
    Column,
}

impl Strip {
    /// "row" or "column".
    pub fn name(self) -> &'static str {
        match self {
            Self::Row => "row",
            Self::Column => "column",
        }
    }

    /// How many strips are inserted or deleted together. Where every second strip is staggered, one
    /// alone would shear all that lies beyond it.
    fn at_once(self, lattice: Lattice) -> usize {
        match (self, lattice) {
            (Self::Row, Lattice::Bubble) | (Self::Column, Lattice::Hex) => 2,
            _ => 1,
        }
    }

    /// The number of the row or column that `cell` is in.
    fn of(self, cell: Cell) -> usize {
        match self {
            Self::Row => cell.row,
            Self::Column => cell.col,
        }
    }

    /// How many rows or columns are inserted or deleted for `area`.
    pub fn count(self, area: Selection, lattice: Lattice) -> usize {
        (self.of(area.last) + 1 - self.of(area.first)).next_multiple_of(self.at_once(lattice))
    }

    /// `level` with empty rows or columns before `area`.
    pub fn inserted(self, level: &Level, area: Selection) -> Result<Level, Refusal> {
        let count = self.count(area, level.layout().lattice);
        self.spliced(level, self.of(area.first), 0, count)
    }

    /// `level` without the rows or columns of `area`.
    pub fn deleted(self, level: &Level, area: Selection) -> Result<Level, Refusal> {
        self.spliced(level, self.of(area.first), self.count(area, level.layout().lattice), 0)
    }

    fn spliced(self, level: &Level, at: usize, gone: usize, new: usize) -> Result<Level, Refusal> {
        let sheet = Sheet::of(level);
        let (layout, grown) = (sheet.layout, new as isize - gone as isize);
        let (down, right, all) = match self {
            Self::Row => (grown, 0, layout.rows),
            Self::Column => (0, grown, layout.cols),
        };
        let at = at.min(all.saturating_sub(gone));
        let kept = sheet.cells().filter(|&(cell, _)| !(at..at + gone).contains(&self.of(cell)));
        let moved = kept.map(|(cell, symbol)| {
            let step = if self.of(cell) < at { Spot::default() } else { Spot::whole(down, right) };
            (Spot::of(layout, cell) + step, symbol)
        });
        let size =
            (layout.cols.saturating_add_signed(right), layout.rows.saturating_add_signed(down));
        laid_out(level, size, moved.collect())
    }
}

/// The mirror image of `level`. Bubbles turn over within the rows that are drawn, so that they stay
/// at the ceiling.
pub fn flipped(level: &Level, axis: Axis) -> Result<Level, Refusal> {
    let sheet = Sheet::of(level);
    let layout = sheet.layout;
    let drawn = match axis {
        Axis::Across => layout.cell_count(),
        Axis::Upright => layout.row_span(sheet.rows().len() - 1).end,
    };
    let (spots, symbols): (Vec<Spot>, Vec<u8>) = spots(&sheet).take(drawn).unzip();
    let mirror = Mirror::through(axis, &spots);
    let image: Vec<(Spot, u8)> =
        spots.iter().map(|&spot| mirror.image(spot)).zip(symbols).collect();
    if layout.lattice == Lattice::Hex && !image[0].0.is_on_grid(layout) {
        return half_a_row_lower(level, &sheet, &image);
    }
    laid_out(level, (layout.cols, layout.rows), image)
}

/// Hexagons whose high and low columns have changed places. Walls fill the gaps that this leaves
/// under them, or they would fall out of their shape.
fn half_a_row_lower(level: &Level, old: &Sheet, cells: &[(Spot, u8)]) -> Result<Level, Refusal> {
    let layout = level.rules().layout(old.layout.rows + 1, old.layout.cols);
    let mut sheet = Sheet::blank(layout);
    layout.cells().for_each(|cell| sheet.set(cell, WALL));
    for &(spot, symbol) in cells {
        sheet.set_spot(spot + Spot::stagger(Lattice::Hex), symbol);
    }
    let mut rows = sheet.rows();
    rows.pop_if(|row| row.bytes().all(|symbol| symbol == WALL));
    let is_spare = |row: &String| {
        row.bytes().all(|symbol| symbol == WALL)
            || rows.len() > old.layout.rows && !row.bytes().any(is_piece)
    };
    let spare = usize::from(rows.len() > 1 && is_spare(&rows[0]));
    check_size(level.game(), (layout.cols, rows.len() - spare))?;
    Ok(Level::new(level.rules().clone(), &rows[spare..])?)
}

fn spots(sheet: &Sheet) -> impl Iterator<Item = (Spot, u8)> + '_ {
    sheet.cells().map(|(cell, symbol)| (Spot::of(sheet.layout, cell), symbol))
}

fn check_size(game: Game, (cols, rows): (usize, usize)) -> Result<(), Refusal> {
    let least = *game.widths().start();
    if !(1..=MAX_SIDE).contains(&rows) {
        Err(Refusal(format!("A board has from 1 to {MAX_SIDE} rows.")))
    } else if !game.widths().contains(&cols) {
        Err(Refusal(format!("A board has from {least} to {MAX_SIDE} columns.")))
    } else {
        Ok(())
    }
}

/// A level of this size with `cells`, less those beyond its edges. Where bubbles are half a cell off
/// the grid, the other rows become the indented ones.
fn laid_out(level: &Level, size: (usize, usize), cells: Vec<(Spot, u8)>) -> Result<Level, Refusal> {
    check_size(level.game(), size)?;
    let ((cols, rows), mut rules) = (size, level.rules().clone());
    let layout = rules.layout(rows, cols);
    let on_grid = cells.first().is_none_or(|(spot, _)| spot.is_on_grid(layout));
    if let Rules::Bubble(rules) = &mut rules {
        rules.rows = rows as u32;
        rules.indent = if on_grid { layout } else { layout.shifted() }.indent;
    }
    let mut sheet = Sheet::blank(rules.layout(rows, cols));
    for (spot, symbol) in cells.into_iter().filter(|&(_, symbol)| symbol != EMPTY) {
        sheet.set_spot(spot, symbol);
    }
    Ok(Level::new(rules, &sheet.rows())?)
}
