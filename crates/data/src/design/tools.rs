//! The drawing tools. A gesture builds up a set of cells, which becomes one edit when it ends.

mod random;
mod selecting;

use std::collections::BTreeMap;

use repop_core::board::{Cell, Colour, EMPTY, Lattice, Layout, Piece};
use repop_core::plane::{Plane, Point};

use repop_solve::generate::{BLANK, USUAL_COLOURS};

use super::floating::Floating;
use super::patch::Patch;
use super::selection::Selection;
use super::sheet::Sheet;
use super::spot::{Axis, Mirror};

/// What a press and a drag do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    /// Draws freehand.
    Paint,
    /// Empties cells freehand.
    Erase,
    /// Paints the joined cells that are like the clicked one.
    Fill,
    /// Draws a straight line.
    Line,
    /// Draws a filled rectangle.
    Rectangle,
    /// Takes the clicked cell's piece as the brush.
    Pick,
    /// Paints every cell that is like the clicked one.
    Replace,
    /// Drags out a selection, or moves it.
    Select,
}

struct Gesture {
    tool: Tool,
    symbol: u8,
    from: Cell,
    to: Cell,
    /// Every cell that a freehand stroke has passed.
    trail: Vec<Cell>,
    /// Whether it moves the selection.
    carrying: bool,
    /// Gives each cell its random colour, so that the preview is what is painted.
    seed: u64,
}

/// The tool, brush and selection. The caller must paint each [`Patch`] that a method gives.
pub struct Workbench {
    /// The tool in use.
    pub tool: Tool,
    /// The symbol that the brush paints. [`BLANK`] stands for random colours.
    pub symbol: u8,
    /// How many colours the random brush draws from.
    pub colours: usize,
    /// The axes across which each stroke is mirrored.
    pub mirrors: Vec<Axis>,
    floating: Option<Floating>,
    gesture: Option<Gesture>,
    /// The text that was copied last.
    copied: String,
}

impl Default for Workbench {
    fn default() -> Self {
        Self {
            tool: Tool::Paint,
            symbol: Colour::Red.byte(),
            colours: USUAL_COLOURS,
            mirrors: Vec::new(),
            floating: None,
            gesture: None,
            copied: String::new(),
        }
    }
}

impl Workbench {
    /// Changes tool. Any tool but Select puts the selection down.
    pub fn take_tool(&mut self, tool: Tool) {
        self.cancel_gesture();
        self.floating.take_if(|_| tool != Tool::Select);
        self.tool = tool;
    }

    /// Sets the brush, and changes to Paint if the tool does not draw.
    pub fn take_piece(&mut self, symbol: u8) {
        self.symbol = symbol;
        if matches!(self.tool, Tool::Erase | Tool::Pick | Tool::Select) {
            self.take_tool(Tool::Paint);
        }
    }

    /// Turns mirrored drawing across `axis` on or off.
    pub fn toggle_mirror(&mut self, axis: Axis) {
        if self.mirrors.extract_if(.., |on| *on == axis).count() == 0 {
            self.mirrors.push(axis);
        }
    }

    /// Ends any gesture, and puts the selection down where it is.
    pub fn put_down(&mut self) {
        (self.floating, self.gesture) = (None, None);
    }

    /// Whether a gesture is in progress.
    pub fn is_drawing(&self) -> bool {
        self.gesture.is_some()
    }

    /// Starts a gesture. With `erasing` it takes pieces away, whatever the tool.
    pub fn press(&mut self, cell: Cell, erasing: bool) {
        let tool = match self.tool {
            Tool::Pick | Tool::Select if erasing => Tool::Erase,
            tool => tool,
        };
        let symbol = if erasing || tool == Tool::Erase { EMPTY } else { self.symbol };
        self.floating.take_if(|floating| tool != Tool::Select || !floating.covers(cell));
        let carrying = self.floating.is_some();
        let (trail, seed) = (vec![cell], fastrand::u64(..));
        self.gesture = Some(Gesture { tool, symbol, from: cell, to: cell, trail, carrying, seed });
    }

    /// Extends the gesture, if there is one, to `cell`.
    pub fn drag(&mut self, sheet: &Sheet, cell: Cell) {
        let Some(gesture) = &mut self.gesture else { return };
        match (gesture.tool, &mut self.floating) {
            (Tool::Paint | Tool::Erase, _) => {
                gesture.trail.extend(line(sheet.layout, gesture.to, cell))
            }
            (_, Some(floating)) => floating.carry(gesture.to, cell),
            _ => {}
        }
        gesture.to = cell;
    }

    /// Drops the gesture as if it had not begun. Says whether there was one.
    pub fn cancel_gesture(&mut self) -> bool {
        let gesture = self.gesture.take();
        if let Some((gesture, floating)) = gesture.as_ref().zip(self.floating.as_mut()) {
            floating.carry(gesture.to, gesture.from);
        }
        gesture.is_some()
    }

    /// Ends the gesture, and gives what it changes.
    pub fn release(&mut self, sheet: &Sheet) -> Option<Patch> {
        let cells = self.pending(sheet);
        let gesture = self.gesture.take()?;
        match (gesture.tool, sheet.get(gesture.to)?) {
            (Tool::Pick, EMPTY) => self.tool = Tool::Erase,
            (Tool::Pick, symbol) => (self.tool, self.symbol) = (Tool::Paint, symbol),
            (Tool::Select, _) if !gesture.carrying => {
                self.select(sheet, Selection::between(gesture.from, gesture.to))
            }
            _ => {}
        }
        sheet.changes(cells)
    }

    /// What the gesture would write if it ended now.
    pub fn pending(&self, sheet: &Sheet) -> BTreeMap<Cell, u8> {
        let Some(gesture) = &self.gesture else { return BTreeMap::new() };
        if let Some(floating) = &self.floating {
            return floating.laid_down().cells().collect();
        }
        let under = sheet.get(gesture.to);
        let cell = |(cell, _): (Cell, u8)| cell;
        let mut cells: Vec<Cell> = match gesture.tool {
            Tool::Paint | Tool::Erase => gesture.trail.clone(),
            Tool::Line => line(sheet.layout, gesture.from, gesture.to),
            Tool::Rectangle => {
                Selection::between(gesture.from, gesture.to).cells(sheet).map(cell).collect()
            }
            Tool::Fill => sheet.region(gesture.to),
            Tool::Replace => sheet.cells().filter(|&(_, it)| Some(it) == under).map(cell).collect(),
            Tool::Pick | Tool::Select => Vec::new(),
        };
        for &axis in &self.mirrors {
            let mirror = Mirror::of_sheet(axis, sheet.layout);
            let drawn = cells.clone().into_iter();
            cells.extend(drawn.filter_map(|cell| mirror.opposite(cell, sheet.layout)));
        }
        if gesture.symbol == BLANK {
            return self.random_colours(sheet, cells, gesture.seed);
        }
        cells.into_iter().map(|cell| (cell, painted(gesture.symbol, sheet.get(cell)))).collect()
    }
}

/// What `brush` leaves on a cell. Ice freezes the colour that is there.
fn painted(brush: u8, under: Option<u8>) -> u8 {
    match (Piece::from_byte(brush), under.and_then(Piece::from_byte).and_then(Piece::colour)) {
        (Some(Piece::Ice(_)), Some(colour)) => Piece::Ice(colour).byte(),
        _ => brush,
    }
}

/// The cells on the straight line from one cell to another, with no gap.
fn line(layout: Layout, from: Cell, to: Cell) -> Vec<Cell> {
    let plane = Plane::new(layout);
    // The nudge keeps a line along an edge to one side of it.
    let [start, end] = [from, to].map(|cell| plane.centre(cell) + Point::new(0.003, 0.002));
    let steps = from.row.abs_diff(to.row).max(from.col.abs_diff(to.col)).max(1);
    let steps = if layout.lattice == Lattice::Square { steps } else { 3 * steps };
    let cell = |step| plane.nearest(start.towards(end, step as f32 / steps as f32));
    let mut cells: Vec<Cell> = (0..=steps).map(cell).collect();
    cells.dedup();
    cells
}
