//! Moving, flipping, mirroring and reshaping keep which pieces touch, on every grid.

use std::collections::BTreeSet;

use fastrand::Rng;
use repop_core::board::{Board, EMPTY, Indent};
use repop_core::level::{BubbleRules, Grid, Rules, SameGameRules};

use super::*;
use crate::design::reshape::resized;

/// No two pieces of a drawing are alike, so each can be followed.
const PIECES: &[u8] = b"RGBYPOCMW123456789$+X!";
const AXES: [Axis; 2] = [Axis::Across, Axis::Upright];

fn grids(rows: usize) -> Vec<Rules> {
    let tiles = |grid| SameGameRules::default().grid(grid).into();
    let bubbles = |indent, equal_rows| {
        BubbleRules::default().rows(rows as u32).indent(indent).equal_rows(equal_rows).into()
    };
    let indents = [Indent::Odd, Indent::Even].into_iter();
    let bubbles = indents.flat_map(|indent| [false, true].map(|equal| bubbles(indent, equal)));
    [Grid::Square, Grid::Hex].map(tiles).into_iter().chain(bubbles).collect()
}

/// Levels on every grid, with sides from `least` to one more, and a drawing that fills `area`.
fn drawings(
    least: usize,
    area: fn(&mut Rng) -> Selection,
) -> impl Iterator<Item = (Level, Selection, Rng)> {
    (0..40).flat_map(move |seed| {
        let mut rng = Rng::with_seed(seed);
        let [rows, cols] = [(); 2].map(|()| rng.usize(least..=least + 1));
        grids(rows).into_iter().map(move |rules| {
            let (mut sheet, area) = (Sheet::blank(rules.layout(rows, cols)), area(&mut rng));
            let cells = sheet.layout.cells().filter(|&cell| area.contains(cell));
            for (cell, &piece) in cells.zip(PIECES) {
                sheet.set(cell, if rng.u8(..6) == 0 { EMPTY } else { piece });
            }
            (Level::new(rules, &sheet.rows()).unwrap(), area, rng.fork())
        })
    })
}

fn in_the_middle(rng: &mut Rng) -> Selection {
    let first = Cell::new(rng.usize(6..8), rng.usize(6..8));
    Selection::between(first, Cell::new(first.row + rng.usize(..4), first.col + rng.usize(..4)))
}

fn everywhere(_: &mut Rng) -> Selection {
    Selection::between(Cell::new(0, 0), Cell::new(99, 99))
}

/// Each pair of pieces that touch, by the board's own graph. A piece is paired with itself too.
fn touching(board: &Board) -> BTreeSet<(char, char)> {
    let pairs = board.pieces().flat_map(|(cell, piece)| {
        let others = board.neighbours(cell).chain([cell]).filter_map(|other| board.piece(other));
        others.map(move |other| (piece.symbol(), other.symbol()))
    });
    pairs.collect()
}

#[track_caller]
fn assert_same_shape(before: &Level, after: &Level) {
    let [before, after] = [before, after].map(Level::drawn_board);
    assert_eq!(touching(&before), touching(&after), "{before:?} became {after:?}");
}

#[test]
fn a_selection_keeps_its_shape_when_moved_flipped_cut_and_pasted() {
    for (level, area, mut rng) in drawings(18, in_the_middle) {
        let (mut design, mut bench) = (Design::new(level.clone()), Workbench::default());
        bench.select(&Sheet::of(&level), area);
        for _ in 0..4 {
            let (sheet, to) = (Sheet::of(design.level()), in_the_middle(&mut rng).first);
            let patch = match rng.u8(..4) {
                0 => bench.flip(&sheet, AXES[rng.usize(..2)]),
                1 => bench.nudge(&sheet, (rng.isize(-1..=1), rng.isize(-1..=1))),
                2 => {
                    bench.press(bench.selected(&sheet)[0], false);
                    bench.drag(&sheet, to);
                    bench.release(&sheet)
                }
                _ => {
                    let text = bench.copy(&sheet);
                    paint(&mut design, bench.delete(&sheet));
                    bench.paste(&Sheet::of(design.level()), level.game(), &text, Some(to)).unwrap()
                }
            };
            paint(&mut design, patch);
            assert_same_shape(&level, design.level());
        }
    }
}

#[test]
fn a_flipped_board_loses_no_piece_and_flips_back() {
    for (level, ..) in drawings(3, everywhere) {
        for axis in AXES {
            let image = flipped(&level, axis).unwrap();
            assert_same_shape(&level, &image);
            assert_same_shape(&level, &flipped(&image, axis).unwrap());
        }
    }
}

#[test]
fn a_mirror_takes_touching_cells_to_touching_cells_and_back() {
    for (level, ..) in drawings(5, everywhere) {
        let board = Sheet::of(&level).board();
        let layout = board.layout();
        for mirror in AXES.map(|axis| Mirror::of_sheet(axis, layout)) {
            let pairs = layout.cells().filter_map(|it| Some((it, mirror.opposite(it, layout)?)));
            let pairs: Vec<(Cell, Cell)> = pairs.collect();
            assert!(pairs.len() + layout.rows.max(layout.cols) >= layout.cell_count());
            assert!(pairs.iter().filter(|(cell, image)| cell == image).count() <= 6);
            let touch = |one, other| board.neighbours(one).any(|next| next == other);
            for &(cell, image) in &pairs {
                assert_eq!(mirror.opposite(image, layout), Some(cell));
                assert!(pairs.iter().all(|&(it, its)| touch(cell, it) == touch(image, its)));
            }
        }
    }
}

#[test]
fn growing_and_splicing_keep_the_shape() {
    for (level, area, mut rng) in drawings(14, in_the_middle) {
        let [across, upright] = [(); 2].map(|()| Side::ALL[rng.usize(..3)]);
        let size = (rng.usize(13..19), rng.usize(13..19));
        assert_same_shape(&level, &resized(&level, size, Anchor { across, upright }).unwrap());
        for strip in [Strip::Row, Strip::Column] {
            let grown = strip.inserted(&level, area).unwrap();
            assert_same_shape(&level, &grown);
            assert_eq!(strip.deleted(&grown, area).unwrap(), level);
            let cut = strip.deleted(&level, Selection::at(Cell::new(1, 1))).unwrap();
            assert_same_shape(&level, &cut);
        }
    }
}

#[test]
fn bubbles_turn_over_at_the_ceiling() {
    let rows = ["BB.YY.PP", "X.X.X.X", "RG.GR.YB", "R..G..Y"];
    let image = flipped(&Level::new(Game::Bubble, &rows).unwrap(), Axis::Upright).unwrap();
    assert_eq!(image.rows(), ["R..G..Y", "RG.GR.YB", "X.X.X.X", "BB.YY.PP"]);
}

#[test]
fn hexagons_that_change_columns_stand_on_walls() {
    let rules = SameGameRules::default().grid(Grid::Hex);
    let level = Level::new(rules, &["RG", "BY"]).unwrap();
    let image = flipped(&level, Axis::Across).unwrap();
    assert_eq!(image.rows(), ["#R", "GB", "Y#"]);
    assert_eq!(flipped(&image, Axis::Across).unwrap(), level);
}

#[test]
fn a_resize_keeps_the_chosen_side_and_a_strip_goes_where_it_is_told() {
    let level = Level::new(Game::SameGame, &["RGB", "YPO"]).unwrap();
    let keeping =
        |across, upright, size| resized(&level, size, Anchor { across, upright }).unwrap();
    assert_eq!(keeping(Side::End, Side::Start, (2, 3)).rows(), ["GB", "PO", ".."]);
    assert_eq!(keeping(Side::Middle, Side::End, (5, 1)).rows(), [".YPO."]);
    let cell = Selection::at(Cell::new(1, 1));
    assert_eq!(Strip::Row.inserted(&level, cell).unwrap().rows(), ["RGB", "...", "YPO"]);
    assert_eq!(Strip::Column.deleted(&level, cell).unwrap().rows(), ["RB", "YO"]);
    let last = Strip::Row.deleted(&Strip::Row.deleted(&level, cell).unwrap(), cell);
    assert_eq!(last.unwrap_err().to_string(), "A board has from 1 to 100 rows.");
}
