//! A table or a picture, with the choices that its content leaves open.

use std::sync::Arc;

use repop_core::ReadError;
use repop_core::board::EMPTY;
use repop_core::level::{Game, MAX_SIDE};
use smol_str::SmolStr;

use super::legend::{Kind, Legend, Meaning, own_symbol};
use super::picture::Picture;
use super::{Block, Row, Table, is_png, lines, screenshot};
use crate::{Contents, Format, Reading, fence, text_of, tiled};

/// The longer side, in cells, at which a picture too large for a board is first offered.
const OFFERED_SIDE: usize = 20;

/// One way to read a table or a picture.
#[derive(Clone, Debug)]
pub struct Import {
    table: Arc<Table>,
    picture: Option<Arc<Picture>>,
    name: String,
    game: Game,
    empty: Option<String>,
    legend: Legend,
    /// Whether the rows are stored from the bottom up.
    pub is_flipped: bool,
    /// Whether a picture was taken for a screenshot of a board.
    pub is_screenshot: bool,
}

impl Import {
    /// Reads `bytes` as a table whatever its cells are, or gives nothing if they are in another format.
    ///
    /// A picture is scaled to `size`, if there is one.
    pub fn of(bytes: &[u8], size: Option<(usize, usize)>) -> Result<Option<Self>, ReadError> {
        if is_png(bytes) {
            return Self::of_png(bytes, size).map(Some);
        }
        let text = text_of(bytes)?;
        let text = fence::only(&text);
        let table = match Format::of(text) {
            Format::Tiled => return Self::of_tiled(text).map(Some),
            Format::OtherJson => super::of_json(text)?,
            Format::Lines | Format::FrozenBubble => Some(lines::read(text)?),
            _ => None,
        };
        table.map(|table| Self::new(table, None)).transpose()
    }

    /// The likeliest reading of `bytes`, if they are a table or a picture with several readings.
    ///
    /// `wanted` is the game that the user is working on.
    pub fn in_doubt(bytes: &[u8], wanted: Option<Game>) -> Option<Self> {
        let mut import = if let Some(screenshot) = Self::of_screenshot(bytes, None) {
            screenshot
        } else if is_png(bytes) {
            let picture = Picture::decode(bytes).ok()?;
            let size = picture.own_size().unwrap_or_else(|_| scaled(picture.size(), OFFERED_SIDE));
            Self::of_picture(picture.into(), size).ok()?
        } else {
            let text = text_of(bytes).ok()?;
            let text = fence::only(&text);
            let has_no_choice = match Format::of(text) {
                Format::Lines => lines::check_is_table(text).is_err(),
                // With no `-` for an empty cell, the file may be from a game in which `0` is empty.
                Format::FrozenBubble => text.contains('-'),
                _ => false,
            };
            Self::of(bytes, None).ok()?.filter(|_| !has_no_choice)?
        };
        let plain = import.game;
        let is_staggered = import.table.blocks.iter().any(|block| block.shape().is_staggered());
        // Only a Tiled map comes with an empty cell, and it also says which game it is for.
        if import.empty.is_some() {
            return Some(import);
        }
        let looks_like_bubbles = is_staggered || import.is_padded_field();
        import.set_game(if looks_like_bubbles { Game::Bubble } else { wanted.unwrap_or(plain) });
        if import.is_zero_likely_empty() {
            import.set_empty(Some("0".to_owned()));
        }
        // Programs number their colours from 0 or from 1, so a digit is never certain.
        let is_certain = |kind: &Kind| {
            own_symbol(&kind.cell, plain).is_some() && !kind.cell.starts_with(char::is_numeric)
        };
        let is_settled = import.game == plain && import.kinds().iter().all(is_certain);
        // No choice would mend rows of the wrong length, so they are refused without asking.
        let fits = |block: &Block| block.shape().check(&block.rows, import.game).is_ok();
        (!is_settled && import.table.blocks.iter().any(fits)).then_some(import)
    }

    /// The tiles in `bytes`, if they are a screenshot of a board, and one of this `size` if there is one.
    pub fn of_screenshot(bytes: &[u8], size: Option<(usize, usize)>) -> Option<Self> {
        let picture = Arc::new(Picture::decode(bytes).ok()?);
        let import = Self::new(screenshot::read(&picture, size)?, Some(picture.clone())).ok()?;
        // Enlarged pixel art has a grid too, but there a cell is one pixel and not a drawing.
        let is_art = picture.own_size().is_ok_and(|(width, _)| width < 3 * import.size().0);
        (!is_art).then_some(Self { is_screenshot: true, ..import })
    }

    pub(crate) fn of_png(bytes: &[u8], size: Option<(usize, usize)>) -> Result<Self, ReadError> {
        let picture = Picture::decode(bytes)?;
        let size = size.map_or_else(|| picture.own_size(), Ok)?;
        Self::of_picture(picture.into(), size)
    }

    pub(crate) fn of_tiled(text: &str) -> Result<Self, ReadError> {
        let (table, game) = tiled::read(text)?;
        let mut import = Self { game, ..Self::new(table, None)? };
        import.set_empty(Some("0".to_owned()));
        Ok(import)
    }

    fn of_picture(picture: Arc<Picture>, size: (usize, usize)) -> Result<Self, ReadError> {
        if ![size.0, size.1].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(ReadError::new(format!("a board is 1 to {MAX_SIDE} cells each way")));
        }
        Self::new(picture.table(size), Some(picture))
    }

    fn new(table: Table, picture: Option<Arc<Picture>>) -> Result<Self, ReadError> {
        let first = &table.blocks[0];
        let (game, legend) = (first.shape().game(first.rows.len()), Legend::of(table.cells())?);
        let (table, name) = (table.into(), String::new());
        let mut import = Self {
            table,
            picture,
            name,
            game,
            empty: None,
            legend,
            is_flipped: false,
            is_screenshot: false,
        };
        import.read_cells();
        Ok(import)
    }

    fn read_cells(&mut self) {
        match self.picture {
            Some(_) => self.legend.read_as_pixels(self.empty.as_deref()),
            None => self.legend.read_as_words(self.game, self.empty.as_deref()),
        }
    }

    /// Whether the odd rows end early and the first does not, as bubbles do in a spreadsheet.
    fn is_padded_field(&self) -> bool {
        let is_empty = |cell: &SmolStr| cell == "0" || self.legend.symbol(cell) == Some(EMPTY);
        let ends_early = |row: &Row| row.cells.last().is_some_and(is_empty);
        let rows = &self.table.blocks[0].rows;
        self.picture.is_none()
            && rows.len() > 2
            && !ends_early(&rows[0])
            && rows.iter().skip(1).step_by(2).all(ends_early)
    }

    /// Whether nothing else is empty, and the zeros are where a game would have its gaps.
    fn is_zero_likely_empty(&self) -> bool {
        let has = |test: fn(&Kind) -> bool| self.kinds().iter().any(test);
        let is_under_a_tile = |block: &Block| {
            let mut pairs =
                block.rows.windows(2).flat_map(|rows| rows[0].cells.iter().zip(&rows[1].cells));
            pairs.any(|(above, below)| above != "0" && below == "0")
        };
        let is_in_place = match self.game {
            Game::SameGame => !self.table.blocks.iter().any(is_under_a_tile),
            _ => true,
        };
        self.has_zeros()
            && is_in_place
            && !has(|kind| kind.meaning == Some(Meaning::Empty) && !kind.cell.is_empty())
    }

    /// Sets the title for the level or the pack, to use if the table has none.
    pub fn named(mut self, name: &str) -> Self {
        self.name = name.to_owned();
        self
    }

    /// The game that the table is read for.
    pub fn game(&self) -> Game {
        self.game
    }

    /// Changes the game. [Chosen](Self::set_meaning) meanings stay, where `game` has them.
    pub fn set_game(&mut self, game: Game) {
        let chosen = self.legend.kinds.clone();
        self.read_cells();
        let chosen: Vec<_> = (chosen.into_iter().zip(self.kinds()))
            .map(|(chosen, usual)| chosen.meaning.filter(|_| chosen != *usual))
            .collect();
        self.game = game;
        self.read_cells();
        for (kind, chosen) in self.legend.kinds.iter_mut().zip(chosen) {
            kind.meaning = chosen.filter(|it| it.suits(game)).or(kind.meaning);
        }
    }

    /// What stands for an empty cell, beside Repop's own ways to write one.
    pub fn empty(&self) -> Option<&str> {
        self.empty.as_deref()
    }

    /// Sets the empty cell, and resets every meaning, since an empty `0` shifts the other digits.
    pub fn set_empty(&mut self, empty: Option<String>) {
        self.empty = empty;
        self.read_cells();
    }

    /// Whether any cell is what [`empty`](Self::empty) names.
    pub fn has_empty(&self) -> bool {
        let mut unnamed = self.clone();
        unnamed.set_empty(None);
        let is_named = |kind: &Kind| Some(kind.cell.as_str()) == self.empty();
        self.kinds().iter().any(is_named) || unnamed.kinds() != self.kinds()
    }

    /// Whether any cell is `0`, which may mean a colour or an empty cell.
    pub fn has_zeros(&self) -> bool {
        self.kinds().iter().any(|kind| kind.cell == "0")
    }

    /// The table's kinds of cell, in order of appearance.
    pub fn kinds(&self) -> &[Kind] {
        &self.legend.kinds
    }

    /// Lets the kind of cell at `index` in [`kinds`](Self::kinds) stand for `meaning`.
    pub fn set_meaning(&mut self, index: usize, meaning: Meaning) {
        if let Some(kind) = self.legend.kinds.get_mut(index) {
            kind.meaning = Some(meaning);
        }
    }

    /// The width and height of a picture, in pixels.
    pub fn pixels(&self) -> Option<(usize, usize)> {
        self.picture.as_ref().map(|picture| picture.size())
    }

    /// The width and height of the first board, in cells.
    pub fn size(&self) -> (usize, usize) {
        let first = &self.table.blocks[0];
        (first.shape().width(), first.rows.len())
    }

    /// Scales a picture so that its longer side has this many cells. Paints that remain keep their meanings.
    pub fn set_longer_side(&mut self, cells: usize) {
        let Some(picture) = self.picture.clone() else { return };
        let size = scaled(picture.size(), cells);
        let Ok(mut resized) = Self::of_picture(picture, size) else { return };
        for kind in &mut resized.legend.kinds {
            let old = self.kinds().iter().find(|old| old.cell == kind.cell);
            kind.meaning = old.map_or(kind.meaning, |old| old.meaning);
        }
        (self.table, self.legend) = (resized.table, resized.legend);
    }

    /// What was done with each part of the table that was not taken as cells.
    pub fn warnings(&self) -> &[String] {
        &self.table.warnings
    }

    /// The level or the pack that the present choices make, or the first error.
    pub fn item(&self) -> Reading {
        Ok(self.contents().items().into_iter().collect::<Result<Vec<_>, _>>()?.remove(0))
    }

    /// The levels that the present choices make, with any errors.
    pub fn contents(&self) -> Contents {
        let level = |block: &Block| {
            let mut block = block.clone();
            if self.is_flipped {
                block.rows.reverse();
            }
            block.level(self.game, |cell| self.legend.symbol(cell))
        };
        self.legend
            .check()
            .map_or_else(Contents::from, |()| self.table.contents_by(&self.name, level))
    }
}

/// `size`, in its own proportions, with this `longer` side.
fn scaled((width, height): (usize, usize), longer: usize) -> (usize, usize) {
    let whole = width.max(height);
    let side = |pixels: usize| ((pixels * longer + whole / 2) / whole).max(1);
    (side(width), side(height))
}
