//! A selection that is held above the sheet. Until it is put down, what it covers and what it takes
//! over an edge are only out of sight.

use repop_core::board::{Cell, EMPTY, Lattice, Layout};
use repop_core::level::{Game, MAX_SIDE};
use repop_core::text;

use super::sheet::Sheet;
use super::spot::{Axis, Mirror, Spot};

pub struct Floating {
    /// The selected cells. Empty ones are part of the outline, but cover nothing.
    held: Vec<(Spot, u8)>,
    /// The sheet without the selection.
    pub(super) under: Sheet,
    /// The sheet before the selection was lifted or pasted.
    pub(super) before: Sheet,
    /// The next half step back onto the grid. It alternates, so that the selection does not drift.
    half_step: Spot,
}

impl Floating {
    fn new(held: Vec<(Spot, u8)>, under: Sheet, before: &Sheet) -> Self {
        Self { held, half_step: Spot::stagger(under.layout.lattice), under, before: before.clone() }
    }

    pub(super) fn lifted(sheet: &Sheet, cells: impl Iterator<Item = (Cell, u8)>) -> Self {
        let mut under = sheet.clone();
        let held = cells.map(|(cell, symbol)| {
            under.set(cell, EMPTY);
            (Spot::of(sheet.layout, cell), symbol)
        });
        Self::new(held.collect(), under, sheet)
    }

    /// Reads rows of `game`'s symbols, in any letter case and spacing, to start at `corner`.
    pub(super) fn pasted(sheet: &Sheet, game: Game, text: &str, corner: Cell) -> Option<Self> {
        let lines = text::lines(text).map(|(_, line)| line).filter(|line| !line.trim().is_empty());
        let lines: Vec<&str> = lines.take(MAX_SIDE + 1).collect();
        let squeezed =
            |line: &&str| line.split_whitespace().collect::<String>().to_ascii_uppercase();
        let rows: Vec<String> = lines.iter().map(squeezed).collect();
        let fits = |row: &String| row.len() <= MAX_SIDE && row.chars().all(|it| game.allows(it));
        if !(1..=MAX_SIDE).contains(&rows.len()) || !rows.iter().all(fits) {
            return None;
        }
        let lattice = sheet.layout.lattice;
        let first_indented = lattice == Lattice::Bubble && starts_indented(&lines, &rows);
        let padded = lattice == Lattice::Hex
            && rows.iter().all(|row| row.len() > 1 && row.as_bytes()[0] == EMPTY);
        let cells = (0..).zip(&rows).flat_map(|(row, symbols)| {
            (0..).zip(symbols.bytes()).skip(padded.into()).map(move |(col, symbol)| {
                let staggered = match lattice {
                    Lattice::Square | Lattice::Hex => col % 2 == 1,
                    Lattice::Bubble => (row % 2 == 1) != first_indented,
                };
                let stagger = if staggered { Spot::stagger(lattice) } else { Spot::default() };
                (Spot::whole(row, col) + stagger, symbol)
            })
        });
        let mut floating = Self::new(cells.collect(), sheet.clone(), sheet);
        floating.shift(Spot::whole(corner.row as isize, corner.col as isize) - floating.corner());
        floating.meet_grid();
        Some(floating)
    }

    /// The selection as rows of letters. Indented rows of bubbles start with a space, and hexagons
    /// that start with a low column have an empty high one before it.
    pub(super) fn text(&self) -> String {
        let mut corner = self.corner();
        if self.layout().lattice == Lattice::Hex
            && self.held.iter().all(|&(spot, _)| spot != corner)
        {
            corner.x -= 2;
        }
        let mut rows: Vec<Vec<u8>> = Vec::new();
        let mut held: Vec<(Spot, u8)> =
            self.held.iter().map(|&(at, it)| (at - corner, it)).collect();
        held.sort_by_key(|(spot, _)| spot.x);
        for (Spot { x, y }, symbol) in held {
            let (row, col, indent) = (y as usize / 2, x as usize / 2, x as usize % 2);
            rows.resize(rows.len().max(row + 1), Vec::new());
            if rows[row].is_empty() {
                rows[row].resize(indent, b' ');
            }
            rows[row].resize(indent + col, EMPTY);
            rows[row].push(symbol);
        }
        rows.iter().flat_map(|row| row.iter().chain(b"\n")).map(|&byte| char::from(byte)).collect()
    }

    fn layout(&self) -> Layout {
        self.under.layout
    }

    fn corner(&self) -> Spot {
        Spot::corner(self.held.iter().map(|&(spot, _)| spot))
    }

    /// The sheet with the selection put down on it.
    pub(super) fn laid_down(&self) -> Sheet {
        let mut sheet = self.under.clone();
        for &(spot, symbol) in self.held.iter().filter(|&&(_, symbol)| symbol != EMPTY) {
            sheet.set_spot(spot, symbol);
        }
        sheet
    }

    /// The cells of the sheet that the selection is over.
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.held.iter().filter_map(|(spot, _)| spot.cell(self.layout()))
    }

    pub(crate) fn covers(&self, cell: Cell) -> bool {
        self.cells().any(|covered| covered == cell)
    }

    /// How many of its pieces are beyond the edges, where putting it down would cut them off.
    pub fn overhang(&self) -> usize {
        self.overhang_after(Spot::default())
    }

    fn overhang_after(&self, step: Spot) -> usize {
        let pieces = self.held.iter().filter(|&&(_, symbol)| symbol != EMPTY);
        pieces.filter(|&&(spot, _)| (spot + step).cell(self.layout()).is_none()).count()
    }

    fn shift(&mut self, step: Spot) {
        self.held.iter_mut().for_each(|(spot, _)| *spot = *spot + step);
    }

    /// Moves the selection by the step from one cell to another.
    pub(super) fn carry(&mut self, from: Cell, to: Cell) {
        self.shift(Spot::of(self.layout(), to) - Spot::of(self.layout(), from));
    }

    /// Moves the selection, unless that would take it wholly off the sheet.
    pub(super) fn nudge(&mut self, down: isize, right: isize) {
        let held = self.held.clone();
        self.shift(Spot::whole(down, right));
        self.meet_grid();
        if self.cells().next().is_none() {
            self.held = held;
        }
    }

    pub(super) fn flip(&mut self, axis: Axis) {
        let spots: Vec<Spot> = self.held.iter().map(|&(spot, _)| spot).collect();
        let mirror = Mirror::through(axis, &spots);
        self.held.iter_mut().for_each(|(spot, _)| *spot = mirror.image(*spot));
        self.meet_grid();
    }

    /// If the selection is half a cell off the grid, takes the half step that keeps more in sight.
    fn meet_grid(&mut self) {
        if self.held.first().is_some_and(|(spot, _)| !spot.is_on_grid(self.layout())) {
            let back = Spot::default() - self.half_step;
            let keeps_more = self.overhang_after(back) < self.overhang_after(self.half_step);
            let step = if keeps_more { back } else { self.half_step };
            self.shift(step);
            self.half_step = Spot::default() - step;
        }
    }
}

/// Whether the first of some rows of bubbles is the indented one, by their spaces or else their lengths.
fn starts_indented(lines: &[&str], rows: &[String]) -> bool {
    let spaces = |line: &str| line.len() - line.trim_start().len();
    match (lines, rows) {
        ([first, second, ..], _) if spaces(first) != spaces(second) => {
            spaces(first) > spaces(second)
        }
        (_, [first, second, ..]) => first.len() < second.len(),
        _ => false,
    }
}
