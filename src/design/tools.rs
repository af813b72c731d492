//! The drawing tools. A gesture builds up a set of cells, which becomes one edit when it ends.

use std::collections::BTreeMap;

use super::patch::Patch;
use super::selection::Selection;
use super::sheet::Sheet;
use crate::board::{Cell, Colour, EMPTY, Lattice, Layout};
use crate::picture::{Plane, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tool {
    Paint,
    Erase,
    Fill,
    Line,
    Rectangle,
    Pick,
    Replace,
    Select,
}

/// A line through the middle of the sheet, or of a selection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axis {
    /// Left and right change places.
    Across,
    /// Top and bottom change places.
    Upright,
}

struct Gesture {
    tool: Tool,
    symbol: u8,
    from: Cell,
    to: Cell,
    /// Every cell that a freehand stroke has passed.
    trail: Vec<Cell>,
    /// The selection as it was picked up, if this moves one.
    carried: Option<Selection>,
}

/// What the author holds.
pub(crate) struct Workbench {
    pub tool: Tool,
    pub symbol: u8,
    pub mirrors: Vec<Axis>,
    pub selection: Option<Selection>,
    gesture: Option<Gesture>,
}

impl Default for Workbench {
    fn default() -> Self {
        let symbol = Colour::Red.byte();
        Self { tool: Tool::Paint, symbol, mirrors: Vec::new(), selection: None, gesture: None }
    }
}

impl Workbench {
    pub fn take_tool(&mut self, tool: Tool) {
        self.selection = self.selection.filter(|_| tool == Tool::Select);
        (self.tool, self.gesture) = (tool, None);
    }

    /// Choosing a piece means wanting to draw with it.
    pub fn take_piece(&mut self, symbol: u8) {
        self.symbol = symbol;
        if matches!(self.tool, Tool::Erase | Tool::Pick | Tool::Select) {
            self.take_tool(Tool::Paint);
        }
    }

    pub fn toggle_mirror(&mut self, axis: Axis) {
        if self.mirrors.extract_if(.., |on| *on == axis).count() == 0 {
            self.mirrors.push(axis);
        }
    }

    pub fn select(&mut self, selection: Option<Selection>) {
        self.take_tool(Tool::Select);
        self.selection = selection;
    }

    /// Lets go of every cell, for a sheet of another size.
    pub fn reset(&mut self) {
        (self.selection, self.gesture) = (None, None);
    }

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
        let carried =
            self.selection.filter(|selection| tool == Tool::Select && selection.contains(cell));
        if tool == Tool::Select && carried.is_none() {
            self.selection = Some(Selection::between(cell, cell));
        }
        self.gesture =
            Some(Gesture { tool, symbol, from: cell, to: cell, trail: vec![cell], carried });
    }

    pub fn drag(&mut self, sheet: &Sheet, cell: Cell) {
        let Some(gesture) = &mut self.gesture else { return };
        match (gesture.tool, gesture.carried) {
            (Tool::Paint | Tool::Erase, _) => {
                gesture.trail.extend(line(sheet.layout, gesture.to, cell))
            }
            (Tool::Select, Some(carried)) => {
                self.selection = Some(carried.dragged(gesture.from, cell, sheet.layout))
            }
            (Tool::Select, None) => self.selection = Some(Selection::between(gesture.from, cell)),
            _ => {}
        }
        gesture.to = cell;
    }

    /// Drops the gesture, or else the selection. Says whether there was either.
    pub fn cancel(&mut self) -> bool {
        match self.gesture.take() {
            Some(gesture) if gesture.tool == Tool::Select => self.selection = gesture.carried,
            Some(_) => {}
            None => return self.selection.take().is_some(),
        }
        true
    }

    /// Ends the gesture, and gives what it changes.
    pub fn release(&mut self, sheet: &Sheet) -> Option<Patch> {
        let cells = self.pending(sheet);
        let gesture = self.gesture.take()?;
        if gesture.tool == Tool::Pick {
            match sheet.get(gesture.to)? {
                EMPTY => self.tool = Tool::Erase,
                symbol => (self.tool, self.symbol) = (Tool::Paint, symbol),
            }
        }
        sheet.changes(cells)
    }

    /// What the gesture would write if it ended now.
    pub fn pending(&self, sheet: &Sheet) -> BTreeMap<Cell, u8> {
        let Some(gesture) = &self.gesture else { return BTreeMap::new() };
        if let Some((carried, now)) = gesture.carried.zip(self.selection) {
            return carried.moved(sheet, now);
        }
        let under = sheet.get(gesture.to);
        let mut cells: Vec<Cell> = match gesture.tool {
            Tool::Paint | Tool::Erase => gesture.trail.clone(),
            Tool::Line => line(sheet.layout, gesture.from, gesture.to),
            Tool::Rectangle => Selection::between(gesture.from, gesture.to)
                .cells(sheet)
                .map(|(cell, _)| cell)
                .collect(),
            Tool::Fill => sheet.region(gesture.to),
            Tool::Replace => sheet
                .cells()
                .filter(|&(_, symbol)| Some(symbol) == under)
                .map(|(cell, _)| cell)
                .collect(),
            Tool::Pick | Tool::Select => Vec::new(),
        };
        for &axis in &self.mirrors {
            let whole = Selection::all(sheet.layout);
            cells.extend(
                cells
                    .clone()
                    .into_iter()
                    .filter_map(|cell| whole.reflect(cell, axis, sheet.layout)),
            );
        }
        cells.into_iter().map(|cell| (cell, gesture.symbol)).collect()
    }
}

/// The cells along the straight way between two, with no gap.
fn line(layout: Layout, from: Cell, to: Cell) -> Vec<Cell> {
    let plane = Plane::new(layout);
    // The nudge keeps a line along an edge to one side of it.
    let [start, end] = [from, to].map(|cell| plane.centre(cell) + Point::new(0.003, 0.002));
    let steps = from.row.abs_diff(to.row).max(from.col.abs_diff(to.col)).max(1);
    let steps = if layout.lattice == Lattice::Square { steps } else { 3 * steps };
    let mut cells: Vec<Cell> = (0..=steps)
        .map(|step| plane.nearest(start.towards(end, step as f32 / steps as f32)))
        .collect();
    cells.dedup();
    cells
}
