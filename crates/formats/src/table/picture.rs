//! A PNG as a table of its pixels.

use std::collections::BTreeMap;

use png::{Decoder, Transformations};
use repop_core::ReadError;
use repop_core::board::Colour;
use repop_core::level::MAX_SIDE;
use repop_core::text::grouped;

use super::legend::distinct;
use super::{Block, Table};

/// The most pixels that are decoded: 4096 by 4096.
const MAX_PIXELS: u64 = 1 << 24;
/// A picture of up to this many colours keeps them apart, so that each can be given a meaning.
const MOST_PAINTS: usize = 16;
/// The pixels along each side of a cell that vote on its colour.
const VOTERS: usize = 7;
/// Art that was enlarged by a fraction is known by its edges only if its cells are this large.
const LEAST_PITCH: usize = 4;
/// A paint with no channel as high as this is dark.
const DARK: u8 = 160;
/// A grey below this is nearly black.
const BLACK: u8 = 96;
/// The cell for a pixel that is more than half transparent.
const CLEAR: &str = "transparent";

/// The colours at their purest, as drawing programs offer them.
const PURE: [[u8; 3]; 9] = [
    [255, 0, 0],
    [0, 255, 0],
    [0, 0, 255],
    [255, 255, 0],
    [160, 32, 240],
    [255, 165, 0],
    [0, 255, 255],
    [255, 0, 255],
    [255, 255, 255],
];

pub(crate) fn is_png(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG\r\n\x1a\n")
}

/// Red, green and blue, unless it is transparent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pixel(pub Option<[u8; 3]>);

impl Pixel {
    fn of(samples: &[u8]) -> Self {
        let (paint, alpha) = match *samples {
            [grey, alpha] => ([grey; 3], alpha),
            [red, green, blue, alpha] => ([red, green, blue], alpha),
            _ => unreachable!("the decoder adds alpha to grey or to three channels"),
        };
        Self((alpha >= 128).then_some(paint))
    }

    pub fn cell(self) -> String {
        self.0.map_or(CLEAR.to_owned(), |[r, g, b]| format!("#{r:02x}{g:02x}{b:02x}"))
    }

    pub fn from_cell(cell: &str) -> Self {
        let code = cell.strip_prefix('#').and_then(|hex| u32::from_str_radix(hex, 16).ok());
        Self(code.map(u32::to_be_bytes).map(|[_, red, green, blue]| [red, green, blue]))
    }

    /// The nearest colour, whether as Repop paints it or at its purest.
    pub fn nearest(self) -> Option<Colour> {
        let bright = self.brightened();
        self.0.and(Colour::ALL.iter().copied().min_by_key(|&colour| bright.distance_to(colour)))
    }

    pub fn distance_to(self, colour: Colour) -> u32 {
        let paints = [colour.rgb(), PURE[colour.index()]];
        paints.map(|paint| self.distance(Self(Some(paint)))).into_iter().fold(u32::MAX, u32::min)
    }

    /// A dark paint's hue at its brightest. No colour of Repop's is dark, so by distance alone most dark
    /// paints would be its green. What is nearly black has no hue, and is taken for blue.
    fn brightened(self) -> Self {
        Self(self.0.map(|paint| {
            let mut sorted = paint;
            sorted.sort_unstable();
            match sorted {
                [.., most] if most >= DARK => paint,
                [least, _, most] if most < BLACK && most - least < BLACK / 4 => {
                    PURE[Colour::Blue.index()]
                }
                [.., most] => paint.map(|it| (u32::from(it) * 255 / u32::from(most)) as u8),
            }
        }))
    }

    /// The square of the distance between two paints. A transparent pixel is far from all others.
    pub fn distance(self, other: Self) -> u32 {
        match (self.0, other.0) {
            (Some(a), Some(b)) => (0..3).map(|at| u32::from(a[at].abs_diff(b[at])).pow(2)).sum(),
            (a, b) => u32::from(a != b) * u32::MAX,
        }
    }

    fn in_palette(self) -> Self {
        Self(self.nearest().map(Colour::rgb))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Picture {
    width: usize,
    height: usize,
    pixels: Vec<Pixel>,
}

impl Picture {
    pub fn decode(bytes: &[u8]) -> Result<Self, ReadError> {
        let damaged = |error| ReadError::new(format!("it is a damaged PNG: {error}"));
        let mut decoder = Decoder::new(std::io::Cursor::new(bytes));
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
        decoder.set_ignore_text_chunk(true);
        let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
        if u64::from(width) * u64::from(height) > MAX_PIXELS {
            return Err(ReadError::new(format!(
                "the picture is {width}x{height}, over the limit of {} pixels",
                grouped(MAX_PIXELS as i64)
            )));
        }
        let mut reader = decoder.read_info().map_err(damaged)?;
        // The decoder would panic on it.
        if reader.info().palette.as_ref().is_some_and(|it| it.len() % 3 != 0 || it.len() > 3 * 256)
        {
            return Err(ReadError::new("it is a damaged PNG: its palette has a wrong length"));
        }
        let mut samples = vec![0; reader.output_buffer_size().expect("its size was checked")];
        let frame = reader.next_frame(&mut samples).map_err(damaged)?;
        let pixels = samples[..frame.buffer_size()].chunks(frame.color_type.samples());
        let (width, height) = (frame.width as usize, frame.height as usize);
        Ok(Self { width, height, pixels: pixels.map(Pixel::of).collect() })
    }

    pub fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    pub fn at(&self, x: usize, y: usize) -> Pixel {
        self.pixels[y * self.width + x]
    }

    /// The picture's columns and rows before any enlarging. Fails if a board cannot have so many.
    pub fn own_size(&self) -> Result<(usize, usize), ReadError> {
        let at = |x, y| self.at(x, y);
        let across = edges(self.width, |x| (0..self.height).any(|y| at(x, y) != at(x - 1, y)));
        let down = edges(self.height, |y| (0..self.width).any(|x| at(x, y) != at(x, y - 1)));
        let fits = |&(width, height): &(usize, usize)| width.max(height) <= MAX_SIDE;
        // A picture of one colour says nothing of how large its cells are.
        let scale = match across.iter().chain(&down).copied().reduce(gcd) {
            Some(pitch) => gcd(pitch, gcd(self.width, self.height)),
            None => 1,
        };
        let stretched = (2..=self.width / LEAST_PITCH)
            .take(MAX_SIDE)
            .map(|columns| (columns, (columns * self.height + self.width / 2) / self.width));
        let mut stretched = stretched.filter(|&(columns, rows)| {
            !across.is_empty()
                && rows > 0
                && on_lines(&across, self.width, columns)
                && on_lines(&down, self.height, rows)
        });
        let whole = Some((self.width / scale, self.height / scale));
        whole.filter(fits).or_else(|| stretched.find(fits)).ok_or_else(|| {
            ReadError::new(format!(
                "the picture is {}x{}, and a board is at most {MAX_SIDE} cells each way: scale \
                 it with `repop convert --size WxH`; or, for a screenshot of a board, crop it to \
                 its tiles and give `--rules`",
                self.width, self.height
            ))
        })
    }

    /// The picture as a table of this size. Each cell takes the commonest colour in its area.
    pub fn table(&self, (columns, rows): (usize, usize)) -> Table {
        let cells = |paint: fn(Pixel) -> Pixel| {
            let cell = |column, row| {
                let mut votes = BTreeMap::new();
                for y in voters(row, rows, self.height) {
                    for x in voters(column, columns, self.width) {
                        *votes.entry(paint(self.at(x, y))).or_insert(0) += 1;
                    }
                }
                let winner = votes.into_iter().max_by_key(|&(_, votes)| votes);
                winner.expect("a cell has voters").0.cell().into()
            };
            Block::of((0..rows).map(|row| (0..columns).map(|column| cell(column, row)).collect()))
        };
        let exact = cells(|pixel| pixel);
        let is_art = distinct(exact.cells()).nth(MOST_PAINTS).is_none();
        let block = if is_art { exact } else { cells(Pixel::in_palette) };
        Table { blocks: vec![block], ..Table::default() }
    }
}

/// The places along a side where a line of pixels differs from the one before.
fn edges(length: usize, differs: impl Fn(usize) -> bool) -> Vec<usize> {
    (1..length).filter(|&at| differs(at)).collect()
}

/// Whether each of `edges` is within a pixel of where `length` pixels part into so many `cells`.
fn on_lines(edges: &[usize], length: usize, cells: usize) -> bool {
    edges.iter().map(|edge| edge * cells % length).all(|off| off.min(length - off) < cells)
}

/// Pixels spread evenly over cell `index` of so many `cells`, on a side of `length` pixels.
fn voters(index: usize, cells: usize, length: usize) -> impl Iterator<Item = usize> {
    let count = VOTERS.min(length.div_ceil(cells));
    (0..count).map(move |voter| (2 * (index * count + voter) + 1) * length / (2 * cells * count))
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dark_paint_keeps_its_hue() {
        // The names and the values are those of CSS.
        let paints = [
            ("navy", "#000080", 'B'),
            ("midnightblue", "#191970", 'B'),
            ("maroon", "#800000", 'R'),
            ("darkgreen", "#006400", 'G'),
            ("olive", "#808000", 'Y'),
            ("indigo", "#4b0082", 'P'),
            ("saddlebrown", "#8b4513", 'O'),
            ("teal", "#008080", 'C'),
            ("gray", "#808080", 'W'),
            ("black", "#000000", 'B'),
        ];
        for (name, code, letter) in paints {
            assert_eq!(Pixel::from_cell(code).nearest().unwrap().letter(), letter, "{name}");
        }
        for &colour in Colour::ALL {
            assert_eq!(Pixel(Some(colour.rgb())).nearest(), Some(colour));
        }
    }
}
