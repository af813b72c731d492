//! Boards as tables of cells: typed, drawn, or saved by a spreadsheet or another game.
//!
//! `lines`, `json` and `picture` each find a [`Table`]. A `Legend` says what its cells stand for,
//! and its `Shape` says which game they make. An [`Import`] lets the user overrule both.

mod heading;
mod import;
mod json;
mod labels;
mod legend;
mod lines;
mod picture;
mod screenshot;
mod shape;
mod split;

use std::fmt::Display;

pub use import::Import;
pub(super) use json::{check_json_size, read as of_json};
pub use legend::{Kind, Meaning};
pub(super) use picture::is_png;

use repop_core::board::Indent;
use repop_core::level::{About, Game, Level, MAX_NAME, Pack};
use repop_core::text::{TextError, counted, excerpt, shorten};
use repop_core::{Item, ReadError};
use smol_str::SmolStr;

use super::Contents;
use shape::Shape;

/// The most cells in all the boards of a table.
const MAX_CELLS: usize = 1_000_000;
/// The most warnings that are spelt out.
const MOST_WARNINGS: usize = 100;
/// What decoding leaves of a letter that is not in UTF-8.
const LOST: char = char::REPLACEMENT_CHARACTER;

/// One or more boards, whose cells are still as they were written.
#[derive(Clone, Debug, Default)]
pub struct Table {
    /// The pack's title, if there are several blocks.
    title: String,
    blocks: Vec<Block>,
    warnings: Vec<String>,
}

/// The rows and the title of one level.
#[derive(Clone, Debug, Default)]
pub(super) struct Block {
    pub title: String,
    /// Which rows are shifted, if they are bubbles and their lengths do not say.
    pub indent: Option<Indent>,
    rows: Vec<Row>,
}

#[derive(Clone, Debug)]
struct Row {
    /// Where the row is in its file, as in ("line", 1).
    place: (&'static str, usize),
    cells: Vec<SmolStr>,
}

impl Row {
    fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(SmolStr::as_str).filter(|cell| !cell.is_empty())
    }

    /// The row's length without the blank fields at its end.
    fn filled_len(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    fn is_blank(&self) -> bool {
        self.filled().next().is_none()
    }

    fn refusal(&self, cause: impl Display) -> ReadError {
        ReadError::new(cause).within(format!("{} {}", self.place.0, self.place.1))
    }
}

impl Block {
    pub fn of(rows: impl IntoIterator<Item = Vec<SmolStr>>) -> Self {
        let row = |(cells, number)| Row { place: ("row", number), cells };
        Self { rows: rows.into_iter().zip(1..).map(row).collect(), ..Self::default() }
    }

    fn cells(&self) -> impl Iterator<Item = &str> {
        self.rows.iter().flat_map(|row| &row.cells).map(SmolStr::as_str)
    }

    fn shape(&self) -> Shape {
        Shape::of(&self.rows)
    }

    /// The block's level, if it has only Repop's own cells. Its shape decides the game.
    fn plain_level(&self) -> Result<Level, ReadError> {
        let game = self.shape().game(self.rows.len());
        self.check_cells(game)?;
        self.level(game, |cell| legend::own_symbol(cell, game))
    }

    fn check_cells(&self, game: Game) -> Result<(), ReadError> {
        let is_foreign = |cell: &str| legend::own_symbol(cell, game).is_none();
        let first = |row: &Row| row.cells.iter().position(|cell| is_foreign(cell));
        let Some((row, index)) = self.rows.iter().find_map(|row| Some((row, first(row)?))) else {
            return Ok(());
        };
        let others = legend::distinct(self.cells().filter(|cell| is_foreign(cell))).skip(1);
        let others = match legend::quoted(others) {
            none if none.is_empty() => none,
            others => format!(", and others are {others}"),
        };
        Err(row.refusal(format!(
            "cell {} is \"{}\"{others}: expected a letter of RGBYPOCMW, a digit from 0 to 8, `.` \
             or a piece's symbol. `repop convert --game` gives colours to any other cells",
            index + 1,
            excerpt(&row.cells[index]),
        )))
    }

    /// The block's level in `game`. `symbol` must give a symbol for every cell.
    fn level(&self, game: Game, symbol: impl Fn(&str) -> Option<u8>) -> Result<Level, ReadError> {
        self.shape().check(&self.rows, game)?;
        let symbols = |row: &Row| row.cells.iter().flat_map(|cell| symbol(cell)).collect();
        let level = self.shape().level(
            game,
            self.rows.iter().map(symbols).collect(),
            self.indent.unwrap_or(Indent::Odd),
        )?;
        level.with_about(About::titled(shorten(&self.title, MAX_NAME)))
    }
}

impl Table {
    /// The table in `text`. Text that is not rows of cells is refused as being in no known format.
    pub fn of_lines(text: &str) -> Result<Self, ReadError> {
        lines::check_is_table(text)?;
        lines::read(text)
    }

    pub(super) fn new(
        title: String,
        blocks: Vec<Block>,
        mut warnings: Vec<String>,
    ) -> Result<Self, ReadError> {
        check_size(blocks.iter().flat_map(Block::cells).count())?;
        let mut rows = blocks.iter().flat_map(|block| &block.rows);
        // Two words that differ only in such letters would be taken for one.
        if rows.any(|row| row.filled().any(|cell| cell.contains(LOST))) {
            return Err(TextError::NotText.into());
        }
        let more = warnings.drain(warnings.len().min(MOST_WARNINGS)..).count();
        warnings.extend((more > 0).then(|| format!("and {}", counted(more, "more warning"))));
        if title.contains(LOST) || blocks.iter().any(|block| block.title.contains(LOST)) {
            warnings.push("a title has lost the letters that were not saved as UTF-8".to_owned());
        }
        Ok(Self { title, blocks: super::within_limit(blocks.into_iter())?, warnings })
    }

    fn cells(&self) -> impl Iterator<Item = &str> {
        self.blocks.iter().flat_map(Block::cells)
    }

    /// The table's levels, read with no choices from the user.
    pub fn contents(&self) -> Contents {
        self.contents_by("", Block::plain_level)
    }

    /// The table's levels, each made by `level`. `name` is the title if the table has none.
    fn contents_by(
        &self,
        name: &str,
        level: impl Fn(&Block) -> Result<Level, ReadError>,
    ) -> Contents {
        let about = |own: &str| {
            let title = [own, &self.title].into_iter().find(|title| !title.is_empty());
            About::titled(shorten(title.unwrap_or(name), MAX_NAME))
        };
        let numbered = |(block, number)| {
            level(block).map_err(|error: ReadError| error.within(format!("level {number}")))
        };
        let contents: Contents = if let [block] = &self.blocks[..] {
            level(block).and_then(|it| it.with_about(about(&block.title))).map(Item::Level).into()
        } else {
            let levels: Vec<_> = self.blocks.iter().zip(1..).map(numbered).collect();
            match levels.iter().cloned().collect() {
                Ok(levels) => Pack::new(about(""), levels).map(Item::Pack).into(),
                Err(_) => Contents::set(levels),
            }
        };
        Contents { warnings: self.warnings.clone(), ..contents }
    }
}

pub(super) fn check_size(cells: usize) -> Result<(), ReadError> {
    if cells > MAX_CELLS {
        return Err(ReadError::new("it is over the limit of 1,000,000 cells in a table"));
    }
    Ok(())
}

#[cfg(test)]
mod tests;
