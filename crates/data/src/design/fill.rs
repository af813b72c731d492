//! Asks the generator for new colours in some cells of a level.

use std::collections::BTreeSet;

use repop_core::board::{Cell, Colour, EMPTY, WALL, is_piece};
use repop_core::level::{Level, Rules};
use repop_solve::generate::{BLANK, Recipe};

use super::Sheet;

/// Which cells of a level get new colours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fill {
    /// This many rows from the top, whatever is in them. The rest are emptied.
    Rows(usize),
    /// The plain colours, or every empty cell if there are none. Walls and special pieces stay.
    Shape,
    /// The plain colours and the empty cells among these.
    Selection(BTreeSet<Cell>),
}

impl Fill {
    /// What an author most likely means: the selection, or what they drew, or else a whole board.
    pub fn usual(level: &Level, selected: &BTreeSet<Cell>) -> Self {
        let is_drawn = level.rows().concat().bytes().any(|symbol| symbol != EMPTY);
        let whole = if is_drawn { Self::Shape } else { Self::Rows(Self::usual_rows(level)) };
        if selected.is_empty() { whole } else { Self::Selection(selected.clone()) }
    }

    /// The rows of `level` that a new board fills: bubbles need room above the line.
    pub fn usual_rows(level: &Level) -> usize {
        match level.rules() {
            Rules::Bubble(rules) => (rules.rows as usize).div_ceil(2),
            _ => level.rows().len(),
        }
    }

    /// The recipe for `level` with new colours in these cells.
    pub fn recipe(&self, level: &Level, seed: u64) -> Recipe {
        let mut sheet = Sheet::of(level);
        let is_plain = |symbol| Colour::from_byte(symbol).is_some();
        let has_colours = sheet.cells().any(|(_, symbol)| is_plain(symbol));
        let open_rows = Self::usual_rows(level);
        let redrawn = |(cell, symbol): (Cell, u8)| {
            let is_open = !is_piece(symbol) && symbol != WALL;
            let is_blank = match self {
                Self::Rows(rows) => cell.row < *rows,
                Self::Shape => {
                    is_plain(symbol) || (is_open && !has_colours && cell.row < open_rows)
                }
                Self::Selection(selection) => {
                    selection.contains(&cell) && (is_open || is_plain(symbol))
                }
            };
            let kept = if matches!(self, Self::Rows(_)) { EMPTY } else { symbol };
            (cell, if is_blank { BLANK } else { kept })
        };
        let cells: Vec<(Cell, u8)> = sheet.cells().map(redrawn).collect();
        for (cell, symbol) in cells {
            sheet.set(cell, symbol);
        }
        Recipe::like(level, sheet.rows(), seed)
    }
}

#[cfg(test)]
mod tests {
    use repop_core::level::Game;

    use super::*;

    #[test]
    fn only_the_cells_asked_for_are_drawn_again() {
        let shape = |rows: &[&str], game: Game, fill: Fill| {
            fill.recipe(&Level::new(game, rows).unwrap(), 1).shape.join("/")
        };
        let (drawn, corner) =
            ([".Y$.", "#W1Y"], [0, 1, 2].map(|col| [0, 1].map(|row| Cell::new(row, col))));
        assert_eq!(shape(&drawn, Game::SameGame, Fill::Shape), ".?$./#?1?");
        assert_eq!(
            shape(&drawn, Game::SameGame, Fill::Selection(corner.into_iter().flatten().collect())),
            "??$./#?1Y"
        );
        assert_eq!(shape(&drawn, Game::SameGame, Fill::Rows(2)), "????/????");
        assert_eq!(shape(&["#.$", "..."], Game::SameGame, Fill::Shape), "#?$/???");
        assert_eq!(shape(&["RGB", "X!", "RRR"], Game::Bubble, Fill::Rows(2)), "???/??");
    }

    #[test]
    fn a_like_level_draws_from_its_models_colours_first() {
        let recipe = Fill::Shape.recipe(&Level::new(Game::SameGame, &["WYYW"]).unwrap(), 1);
        assert_eq!(recipe.palette, [Colour::Yellow, Colour::White]);
        let palette = recipe.with_colours(3).unwrap().palette;
        assert_eq!(palette, [Colour::Yellow, Colour::White, Colour::Red]);
    }
}
