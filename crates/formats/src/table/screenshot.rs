//! A cropped screenshot of a game's board, as a table of its tiles.
//!
//! Tiles are shapes on a background, so the commonest paint of a cell is often not its tile's. This
//! finds the grid by how the edges repeat, and looks only at the middle of each cell.

use std::ops::Range;

use repop_core::board::Colour;

use super::picture::{Picture, Pixel};
use super::{Block, Table};

/// Paints are alike within this squared distance: at an edge, and among the tiles of one kind.
const FLAT: u32 = 24 * 24;
const ALIKE: u32 = 56 * 56;
/// The fewest pixels from one cell to the next, and the fewest cells along a side.
const LEAST_PITCH: usize = 12;
const FEWEST_CELLS: usize = 3;
/// Edges repeat if they match themselves this well a cell further on, where 1 is a perfect match.
const LEAST_ECHO: f32 = 0.45;
/// The pitch is the shortest shift whose match is at least this share of the best one.
const NEARLY_BEST: f32 = 0.8;
/// The places in a cell whose pixels vote on its paint, in hundredths of its side.
const VOTERS: [usize; 7] = [24, 33, 42, 50, 58, 67, 76];

/// The board that `picture` shows, if it is a grid of up to nine kinds of tile.
pub(super) fn read(picture: &Picture) -> Option<Table> {
    let (width, height) = picture.size();
    let across = Side::of(width, height, |x, y| picture.at(x, y))?;
    let down = Side::of(height, width, |y, x| picture.at(x, y))?;
    let cells = || (0..down.cells).flat_map(|row| (0..across.cells).map(move |col| (col, row)));
    let pixel = |(col, row), x, y| picture.at(across.pixel(col, x), down.pixel(row, y));
    let paint =
        |cell| commonest(VOTERS.map(|y| VOTERS.map(|x| pixel(cell, x, y))).as_flattened()).0;
    let paints: Vec<Pixel> = cells().map(paint).collect();

    // Where tiles leave no gap between them, their corners do not agree on a background.
    let corners: Vec<Pixel> =
        cells().filter(|&(col, row)| col * row > 0).map(|cell| pixel(cell, 0, 0)).collect();
    let (corner, agreeing) = commonest(&corners);
    let is_empty = |paint: Pixel| {
        paint.0.is_none() || 4 * agreeing >= 3 * corners.len() && paint.distance(corner) <= FLAT
    };
    let kinds = kinds(paints.iter().copied().filter(|&paint| !is_empty(paint)))?;
    let cell = |&paint: &Pixel| {
        let kind = kinds.iter().min_by_key(|(kind, _)| kind.distance(paint));
        Pixel(kind.filter(|_| !is_empty(paint)).map(|(_, colour)| colour.rgb())).cell().into()
    };
    let rows = paints.chunks(across.cells).map(|row| row.iter().map(cell).collect());
    (kinds.len() > 1).then(|| Table { blocks: vec![Block::of(rows)], ..Table::default() })
}

/// The one of `paints` that the most are like, and how many are.
fn commonest(paints: &[Pixel]) -> (Pixel, usize) {
    const MOST_TRIED: usize = 100;
    let like =
        |&paint: &Pixel| (paint, paints.iter().filter(|it| it.distance(paint) <= FLAT).count());
    let tried = paints.iter().step_by(paints.len().div_ceil(MOST_TRIED));
    tried.map(like).max_by_key(|&(_, like)| like).expect("a grid has cells")
}

/// A paint for each kind of tile, with a colour that no other kind has. `None` if there are too many.
fn kinds(paints: impl Iterator<Item = Pixel>) -> Option<Vec<(Pixel, Colour)>> {
    let mut unnamed: Vec<Pixel> = Vec::new();
    for paint in paints {
        if unnamed.iter().all(|kind| kind.distance(paint) > ALIKE) {
            (unnamed.len() < Colour::ALL.len()).then(|| unnamed.push(paint))?;
        }
    }
    let mut pairs = Vec::from_iter(
        unnamed.iter().flat_map(|&kind| Colour::ALL.iter().map(move |&colour| (kind, colour))),
    );
    pairs.sort_by_key(|&(kind, colour)| kind.distance_to(colour));
    let mut named: Vec<(Pixel, Colour)> = Vec::new();
    for (kind, colour) in pairs {
        if named.iter().all(|taken| taken.0 != kind && taken.1 != colour) {
            named.push((kind, colour));
        }
    }
    Some(named)
}

/// How cells lie along one side of a picture.
struct Side {
    /// The pixels between the margins.
    span: Range<usize>,
    cells: usize,
}

impl Side {
    /// `pixel` takes a place along the side, which has this `length`, and one within the `breadth`.
    fn of(length: usize, breadth: usize, pixel: impl Fn(usize, usize) -> Pixel) -> Option<Self> {
        let changes = |at: usize, other: &dyn Fn(usize) -> Pixel| {
            (0..breadth).filter(|&within| pixel(at, within).distance(other(within)) > FLAT).count()
        };
        // A margin is a run of lines with no edge across them.
        let is_busy = |&at: &usize| changes(at, &|within| pixel(at, within.saturating_sub(2))) > 0;
        let span = (0..length).find(is_busy)?..(0..length).rfind(is_busy)? + 1;
        let edges =
            span.clone().map(|at| changes(at, &|within| pixel(at.saturating_sub(2), within)));
        let pitch = pitch(&Vec::from_iter(edges.map(|edges| edges as f32)))?;
        // The span lacks the gap round the outer tiles, so it is rounded up more readily than down.
        let cells = (span.len() as f32 / pitch + 0.65) as usize;
        (cells >= FEWEST_CELLS).then_some(Self { span, cells })
    }

    /// The pixel this many hundredths of the way through `cell`.
    fn pixel(&self, cell: usize, hundredths: usize) -> usize {
        self.span.start + (100 * cell + hundredths) * self.span.len() / (100 * self.cells)
    }
}

/// The distance at which `edges` repeat, if they do.
fn pitch(edges: &[f32]) -> Option<f32> {
    let mean = edges.iter().sum::<f32>() / edges.len() as f32;
    let echo = |shift: usize| {
        let pairs = edges.iter().zip(&edges[shift..]);
        pairs.map(|(a, b)| (a - mean) * (b - mean)).sum::<f32>() / (edges.len() - shift) as f32
    };
    let echoes: Vec<f32> = (0..edges.len() * 3 / 5).map(echo).collect();
    let is_peak = |&shift: &usize| echoes[shift - 1].max(echoes[shift + 1]) <= echoes[shift];
    let peaks = Vec::from_iter((LEAST_PITCH..echoes.len().checked_sub(1)?).filter(is_peak));
    let best = peaks.iter().map(|&shift| echoes[shift]).fold(0.0, f32::max);
    let first = *peaks.iter().find(|&&shift| echoes[shift] >= NEARLY_BEST * best)?;
    (best > LEAST_ECHO * echoes[0]).then_some(first as f32)
}
