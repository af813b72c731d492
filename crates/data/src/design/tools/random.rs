//! The brush of random colours.

use std::collections::BTreeMap;

use repop_core::board::{Cell, Colour, Piece};
use repop_solve::generate::BLANK;

use super::Workbench;
use crate::design::Sheet;

/// The colours that are on `sheet`, and then the others.
fn own_first(sheet: &Sheet) -> (Vec<Colour>, Vec<Colour>) {
    let counts = sheet.counts();
    let count = |piece: Piece| counts[usize::from(piece.byte())];
    Colour::ALL.iter().partition(|&&it| count(Piece::Coloured(it)) + count(Piece::Ice(it)) > 0)
}

impl Workbench {
    /// Takes the random brush, with as many colours as `sheet` has if that is a mixture.
    pub fn take_random(&mut self, sheet: &Sheet) {
        if let own @ 2.. = own_first(sheet).0.len() {
            self.colours = own;
        }
        self.take_piece(BLANK);
    }

    /// The colours that the random brush draws from: those on `sheet` first.
    pub fn palette(&self, sheet: &Sheet) -> Vec<Colour> {
        let (own, others) = own_first(sheet);
        own.into_iter().chain(others).take(self.colours).collect()
    }

    /// A cell's colour depends on the `seed` alone, and not on which other `cells` are painted.
    pub(super) fn random_colours(
        &self,
        sheet: &Sheet,
        cells: Vec<Cell>,
        seed: u64,
    ) -> BTreeMap<Cell, u8> {
        let (palette, mut random) = (self.palette(sheet), fastrand::Rng::with_seed(seed));
        let draw = |(cell, _)| (cell, palette[random.usize(..palette.len())].byte());
        let drawn: BTreeMap<Cell, u8> = sheet.cells().map(draw).collect();
        cells.into_iter().filter_map(|cell| Some((cell, *drawn.get(&cell)?))).collect()
    }
}
