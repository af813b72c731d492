//! What each kind of cell stands for.

use std::collections::{HashMap, HashSet};
use std::fmt;

use repop_core::ReadError;
use repop_core::board::{Colour, EMPTY, Piece, WALL};
use repop_core::level::Game;
use repop_core::text::{counted, printable, shorten};

use super::picture::Pixel;

/// No table that makes a level comes near this many kinds of cell.
const MAX_KINDS: usize = 64;
/// The most cells that an error message names.
const MOST_NAMED: usize = 10;

/// What a cell of a level can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// An empty cell.
    Empty,
    /// A wall, which only SameGame has.
    Wall,
    /// A tile, a bubble or a special piece.
    Piece(Piece),
}

impl Meaning {
    /// All that a cell of `game` can be, apart from ice.
    pub fn all(game: Game) -> Vec<Self> {
        let colours = Colour::ALL.iter().map(|colour| colour.byte());
        let symbols = [EMPTY].into_iter().chain(colours).chain(*b"#X*!$+");
        symbols.map(Self::of).filter(|meaning| meaning.suits(game)).collect()
    }

    pub(super) fn suits(self, game: Game) -> bool {
        game.allows(self.symbol().into())
    }

    fn of(symbol: u8) -> Self {
        let bare = if symbol == WALL { Self::Wall } else { Self::Empty };
        Piece::from_byte(symbol).map_or(bare, Self::Piece)
    }

    pub(crate) fn symbol(self) -> u8 {
        match self {
            Self::Empty => EMPTY,
            Self::Wall => WALL,
            Self::Piece(piece) => piece.byte(),
        }
    }
}

impl From<Colour> for Meaning {
    fn from(colour: Colour) -> Self {
        Self::Piece(Piece::Coloured(colour))
    }
}

impl fmt::Display for Meaning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("empty"),
            Self::Wall => f.write_str("wall"),
            Self::Piece(Piece::Ice(colour)) => format!("{} ice", colour.name()).fmt(f),
            Self::Piece(piece) => piece.name().fmt(f),
        }
    }
}

/// All the cells of a table that are written alike, whatever their letter case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kind {
    /// The cell as it is first written.
    pub(crate) cell: String,
    /// The cell's red, green and blue, if the table is a picture.
    pub paint: Option<[u8; 3]>,
    /// How many cells of the table are of this kind.
    pub count: usize,
    /// What the cell stands for, or `None` if no colour was left for it.
    pub meaning: Option<Meaning>,
}

impl Kind {
    /// The cell's text, fit to show.
    pub fn name(&self) -> String {
        if self.cell.is_empty() { "(blank)".to_owned() } else { brief(&self.cell) }
    }
}

/// The kinds of cell in a table, in order of appearance.
#[derive(Clone, Debug, Default)]
pub(super) struct Legend {
    pub kinds: Vec<Kind>,
    /// The place of each kind, by its cell in lower case.
    places: HashMap<String, usize>,
}

impl Legend {
    /// The kinds among `cells`, with no meanings yet.
    pub fn of<'a>(cells: impl Iterator<Item = &'a str>) -> Result<Self, ReadError> {
        let mut legend = Self::default();
        for cell in cells {
            let place = *legend.places.entry(cell.to_lowercase()).or_insert(legend.kinds.len());
            if place == MAX_KINDS {
                return Err(ReadError::new(format!(
                    "it has over {MAX_KINDS} kinds of cell, and there are only nine colours"
                )));
            } else if place == legend.kinds.len() {
                legend.kinds.push(Kind { cell: cell.into(), paint: None, count: 0, meaning: None });
            }
            legend.kinds[place].count += 1;
        }
        Ok(legend)
    }

    /// Repop's cells and the names of pieces keep their meaning, and the rest take the unused colours.
    pub fn read_as_words(&mut self, game: Game, empty: Option<&str>) {
        for kind in &mut self.kinds {
            kind.meaning = match kind.cell.as_bytes() {
                _ if empty.is_some_and(|empty| same(empty, &kind.cell)) => Some(Meaning::Empty),
                &[digit @ b'1'..=b'9'] if empty == Some("0") => {
                    numbered(digit - b'1').map(Meaning::from)
                }
                _ => own_symbol(&kind.cell, game)
                    .map(Meaning::of)
                    .or(named(&kind.cell).filter(|meaning| meaning.suits(game))),
            };
        }
        let used: Vec<Meaning> = self.kinds.iter().filter_map(|kind| kind.meaning).collect();
        let colours = Colour::ALL.iter().copied().map(Meaning::from);
        let mut unused = colours.filter(|colour| !used.contains(colour));
        for kind in &mut self.kinds {
            kind.meaning = kind.meaning.or_else(|| unused.next());
        }
    }

    /// Each pixel takes the nearest colour. `empty` may be a pixel, or the colour that it would take.
    pub fn read_as_pixels(&mut self, empty: Option<&str>) {
        for kind in &mut self.kinds {
            let pixel = Pixel::from_cell(&kind.cell);
            let is_empty = |colour: &Colour| {
                empty.is_some_and(|empty| {
                    same(empty, &kind.cell) || named(empty) == Some((*colour).into())
                })
            };
            let colour = pixel.nearest().filter(|colour| !is_empty(colour));
            kind.paint = pixel.0;
            kind.meaning = Some(colour.map_or(Meaning::Empty, Meaning::from));
        }
    }

    pub fn symbol(&self, cell: &str) -> Option<u8> {
        self.kinds[*self.places.get(&cell.to_lowercase())?].meaning.map(Meaning::symbol)
    }

    /// Refuses a legend in which some cells stand for nothing.
    pub fn check(&self) -> Result<(), ReadError> {
        let lacking = || self.kinds.iter().filter(|kind| kind.meaning.is_none());
        match lacking().count() {
            0 => Ok(()),
            extra => Err(ReadError::new(format!(
                "it needs {}, and there are nine: none is left for {}",
                counted(Colour::ALL.len() + extra, "colour"),
                quoted(lacking().map(|kind| kind.cell.as_str()))
            ))),
        }
    }
}

fn same(a: &str, b: &str) -> bool {
    a.to_lowercase() == b.to_lowercase()
}

fn numbered(index: u8) -> Option<Colour> {
    Colour::ALL.get(usize::from(index)).copied()
}

/// What has this English name, such as "gem", "red" or "red ice". Ice with no colour is red.
pub(super) fn named(cell: &str) -> Option<Meaning> {
    let letters = |name: &str| name.to_lowercase().replace([' ', '_', '-'], "");
    let cell = Some(cell).filter(|cell| cell.len() > 2).map(letters)?;
    let cell = cell.strip_prefix("ice").map_or(cell.clone(), |colour| format!("{colour}ice"));
    let mut all = (b'!'..=b'Z').map(Meaning::of);
    all.find(|meaning| {
        letters(&meaning.to_string()) == if cell == "ice" { "redice" } else { &cell }
    })
}

/// The symbol for a colour, an empty cell or a wall, as Repop spells them in a table.
fn basic_symbol(cell: &str) -> Option<u8> {
    match cell.as_bytes() {
        b"" | b"." | b"-" | b"-1" => Some(EMPTY),
        b"#" => Some(WALL),
        &[digit @ b'0'..=b'9'] => numbered(digit - b'0').map(Colour::byte),
        &[letter] => Colour::from_letter(letter.into()).map(Colour::byte),
        _ => None,
    }
}

/// Whether `cell` is a colour, empty or a wall. Special pieces' symbols are too common in titles.
pub(super) fn is_basic(cell: &str) -> bool {
    basic_symbol(cell).is_some()
}

/// The symbol of a cell that `game` has. Digits are colours here, so ice has no cell.
pub(super) fn own_symbol(cell: &str, game: Game) -> Option<u8> {
    let special = match cell.as_bytes() {
        [symbol] if !symbol.is_ascii_digit() => Some(symbol.to_ascii_uppercase()),
        _ => None,
    };
    basic_symbol(cell).or(special).filter(|&symbol| game.allows(symbol.into()))
}

/// Whether either game has this cell.
pub(super) fn is_own(cell: &str) -> bool {
    Game::ALL.iter().any(|&game| own_symbol(cell, game).is_some())
}

/// `cells` without repeats, in order.
pub(super) fn distinct<'a>(cells: impl Iterator<Item = &'a str>) -> impl Iterator<Item = &'a str> {
    let mut seen = HashSet::new();
    cells.filter(move |&cell| seen.insert(cell))
}

fn brief(cell: &str) -> String {
    printable(&shorten(cell, 14))
}

/// The first few of `cells`, for a message.
pub(super) fn quoted<'a>(mut cells: impl Iterator<Item = &'a str>) -> String {
    let quote = |cell| format!("\"{}\"", brief(cell));
    let mut named: Vec<String> = cells.by_ref().take(MOST_NAMED).map(quote).collect();
    named.extend(cells.next().map(|_| "…".to_owned()));
    named.join(", ")
}
