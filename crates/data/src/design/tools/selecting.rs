//! What can be done with a selection, besides dragging it.

use repop_core::board::Cell;
use repop_core::level::Game;

use super::{Tool, Workbench};
use crate::design::floating::Floating;
use crate::design::{Axis, Patch, Selection, Sheet};

impl Workbench {
    /// Lifts what is in `selection`, and puts down what floated before.
    pub fn select(&mut self, sheet: &Sheet, selection: Selection) {
        self.take_tool(Tool::Select);
        self.floating = Some(Floating::lifted(sheet, selection.cells(sheet)));
    }

    /// Lifts every cell that holds `symbol`, and puts down what floated before.
    pub fn select_alike(&mut self, sheet: &Sheet, symbol: u8) {
        let alike = || sheet.cells().filter(|&(_, held)| held == symbol);
        self.take_tool(Tool::Select);
        self.floating = alike().next().map(|_| Floating::lifted(sheet, alike()));
    }

    /// The selection, if one is held above the sheet.
    pub fn floating(&self) -> Option<&Floating> {
        self.floating.as_ref()
    }

    /// The cells under the selection, or in the box that is being dragged out.
    pub fn selected(&self, sheet: &Sheet) -> Vec<Cell> {
        match (&self.floating, &self.gesture) {
            (Some(floating), _) => floating.cells().collect(),
            (None, Some(gesture)) if gesture.tool == Tool::Select => {
                let boxed = Selection::between(gesture.from, gesture.to);
                boxed.cells(sheet).map(|(cell, _)| cell).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The box round the selection.
    pub fn selection(&self) -> Option<Selection> {
        Selection::around(self.floating.as_ref()?.cells())
    }

    fn alter(&mut self, sheet: &Sheet, change: impl FnOnce(&mut Floating)) -> Option<Patch> {
        self.cancel_gesture();
        let floating = self.floating.as_mut()?;
        change(floating);
        sheet.changes(floating.laid_down().cells())
    }

    /// Moves the selection by rows down and columns right.
    pub fn nudge(&mut self, sheet: &Sheet, (down, right): (isize, isize)) -> Option<Patch> {
        self.alter(sheet, |floating| floating.nudge(down, right))
    }

    /// Reflects the selection within its own box.
    pub fn flip(&mut self, sheet: &Sheet, axis: Axis) -> Option<Patch> {
        self.alter(sheet, |floating| floating.flip(axis))
    }

    /// Throws the selection away, which uncovers what it floated over.
    pub fn delete(&mut self, sheet: &Sheet) -> Option<Patch> {
        self.cancel_gesture();
        sheet.changes(self.floating.take()?.under.cells())
    }

    /// Drops the selection, and restores the sheet to what it was before the lift or the paste.
    pub fn put_back(&mut self, sheet: &Sheet) -> Option<Patch> {
        self.cancel_gesture();
        sheet.changes(self.floating.take()?.before.cells())
    }

    /// The selection, or else the whole sheet, as rows of letters.
    pub fn copy(&mut self, sheet: &Sheet) -> String {
        self.copied = match &self.floating {
            Some(floating) => floating.text(),
            None => Floating::lifted(sheet, sheet.cells()).text(),
        };
        self.copied.clone()
    }

    /// Floats rows of `game`'s letters at `cursor`, or over the selection if the cursor is on that
    /// or off the sheet. `None` if the text is anything else.
    pub fn paste(
        &mut self,
        sheet: &Sheet,
        game: Game,
        text: &str,
        cursor: Option<Cell>,
    ) -> Option<Option<Patch>> {
        // Other programs write colours as digits, which are ice only in Repop's own rows.
        let has = |kind: fn(&u8) -> bool| text.as_bytes().iter().any(kind);
        if has(u8::is_ascii_digit) && !has(u8::is_ascii_alphabetic) && text != self.copied {
            return None;
        }
        let selection = self.selection().filter(|it| cursor.is_none_or(|cell| it.contains(cell)));
        let corner = selection.map(|selection| selection.first).or(cursor).unwrap_or_default();
        let pasted = Floating::pasted(sheet, game, text, corner)?;
        self.take_tool(Tool::Select);
        self.floating = Some(pasted);
        Some(self.alter(sheet, |_| {}))
    }
}
