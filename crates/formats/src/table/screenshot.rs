//! A cropped screenshot of a game's board, as a table of its tiles.
//!
//! Tiles are shapes on a background, so the commonest paint of a cell is often not its tile's. This
//! finds the grid by how the edges repeat, and then tells each tile from the ground round it.

mod side;

use repop_core::board::Colour;

use super::picture::{Picture, Pixel};
use super::{Block, Table};
use side::Side;

/// Paints are alike within this squared distance.
const ALIKE: u32 = 32 * 32;
/// The places in a cell whose pixels vote on its paint, as shares of its side from its middle.
const VOTERS: [f32; 9] = [-0.34, -0.26, -0.17, -0.09, 0.0, 0.09, 0.17, 0.26, 0.34];
/// Fewer voters than this, off the ground, make no tile.
const FEWEST_VOTES: usize = 10;

/// The board that `picture` shows, if it is a grid of two to nine kinds of tile that are all at rest.
/// With a `size`, it looks only for a grid of so many columns and rows.
pub(super) fn read(picture: &Picture, size: Option<(usize, usize)>) -> Option<Table> {
    let (width, height) = picture.size();
    let across = Side::ways(width, height, size.map(|it| it.0), |x, y| picture.at(x, y));
    let down = Side::ways(height, width, size.map(|it| it.1), |y, x| picture.at(x, y));
    let mut grids = across
        .iter()
        .flat_map(|across| down.iter().map(move |down| Grid { picture, across, down }));
    grids.find_map(|grid| table(&grid.paints(), grid.across.cells))
}

/// `paints` in rows of this `width`, if they look like a board.
fn table(paints: &[Option<Pixel>], width: usize) -> Option<Table> {
    let blank_rows = paints.chunks(width).take_while(|row| row.iter().all(Option::is_none));
    let paints = &paints[width * blank_rows.count()..];
    let kinds = kinds(paints.iter().flatten().copied())?;
    let colour = |paint: &Option<Pixel>| {
        let nearest = |paint| kinds.iter().min_by_key(|(kind, _)| kind.distance(paint));
        paint.and_then(nearest).map(|&(_, colour)| colour)
    };
    let tiles = Vec::from_iter(paints.iter().map(colour));
    // Cells that are half a step out show mostly the ground.
    let count = |colour| tiles.iter().filter(|&&tile| tile == Some(colour)).count();
    let commonest = kinds.iter().map(|&(_, colour)| count(colour)).max()?;
    let floats = |(above, below): (&Option<_>, &Option<_>)| above.is_some() && below.is_none();
    if 4 * commonest > 3 * tiles.iter().flatten().count()
        || tiles.iter().zip(&tiles[width..]).any(floats)
    {
        return None;
    }
    let cell = |tile: &Option<Colour>| Pixel(tile.map(Colour::rgb)).cell().into();
    let rows = tiles.chunks(width).map(|row| row.iter().map(cell).collect());
    Some(Table { blocks: vec![Block::of(rows)], ..Table::default() })
}

/// One way to lay cells over a picture.
struct Grid<'a> {
    picture: &'a Picture,
    across: &'a Side,
    down: &'a Side,
}

impl Grid<'_> {
    /// Each cell in reading order, as its column and its row.
    fn cells(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.down.cells).flat_map(|row| (0..self.across.cells).map(move |col| (col, row)))
    }

    fn pixel(&self, (col, row): (usize, usize), x: f32, y: f32) -> Pixel {
        self.picture.at(self.across.pixel(col, x), self.down.pixel(row, y))
    }

    fn votes(&self, cell: (usize, usize)) -> impl Iterator<Item = Pixel> {
        VOTERS.iter().flat_map(move |&y| VOTERS.map(|x| self.pixel(cell, x, y)))
    }

    /// The corner of `cell` that faces the middle of the board, since the others may be cropped away.
    fn corner(&self, cell @ (col, row): (usize, usize)) -> Pixel {
        let inwards = |index, side: &Side| if index < side.cells / 2 { 0.5 } else { -0.5 };
        self.pixel(cell, inwards(col, self.across), inwards(row, self.down))
    }

    /// The paint of the tile in each cell, if it has one.
    fn paints(&self) -> Vec<Option<Pixel>> {
        // Where tiles touch, their corners do not agree on a ground.
        let corners = Vec::from_iter(self.cells().map(|cell| self.corner(cell)));
        let agreeing = corners.windows(2).filter(|pair| pair[0].distance(pair[1]) <= ALIKE).count();
        let has_ground = 4 * agreeing > 3 * corners.len();
        let paint = |(cell, &ground): (_, &Pixel)| {
            let is_tile =
                |vote: &Pixel| vote.0.is_some() && (!has_ground || vote.distance(ground) > ALIKE);
            let votes = Vec::from_iter(self.votes(cell).filter(is_tile));
            (votes.len() >= FEWEST_VOTES).then(|| commonest(&votes))
        };
        self.cells().zip(&corners).map(paint).collect()
    }
}

/// The mean of the largest set of `paints` that are like one of them. None may be transparent.
fn commonest(paints: &[Pixel]) -> Pixel {
    let like = |paint: &Pixel| {
        Vec::from_iter(
            paints.iter().filter(|it| it.distance(*paint) <= ALIKE).filter_map(|it| it.0),
        )
    };
    let most = paints.iter().map(like).max_by_key(Vec::len).expect("there are some");
    let mean =
        |at: usize| most.iter().map(|paint| usize::from(paint[at])).sum::<usize>() / most.len();
    Pixel(Some([0, 1, 2].map(|at| mean(at) as u8)))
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
