//! The lengths of a table's rows, and the field that they make in each game.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use repop_core::ReadError;
use repop_core::board::{EMPTY, Indent};
use repop_core::level::{BubbleRules, Game, Level, MAX_SIDE, Rules};
use repop_core::text::counted;

use super::Row;

/// With fewer rows than this, alternating lengths are as likely to be a mistake.
const STAGGERED_ROWS: usize = 4;
/// The default line stays where it is while it leaves this many empty rows.
const LEAST_ROOM: usize = 2;

/// How long the even and the odd rows are meant to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape([usize; 2]);

impl Shape {
    /// The shape that most rows have, so that the odd one out is blamed even if it is the first.
    pub fn of(rows: &[Row]) -> Self {
        let even = Self([usual_length(rows.iter()); 2]);
        let by_turns = Self([0, 1].map(|first| usual_length(rows.iter().skip(first).step_by(2))));
        let is_better =
            by_turns.is_staggered() && by_turns.misfits(rows).count() < even.misfits(rows).count();
        if is_better { by_turns } else { even }
    }

    pub fn width(self) -> usize {
        self.0[0].max(self.0[1])
    }

    pub fn row_len(self, row: usize) -> usize {
        self.0[row % 2]
    }

    pub fn is_staggered(self) -> bool {
        self.0[0].abs_diff(self.0[1]) == 1
    }

    /// The game assumed for so many rows of this shape, when the user names none.
    pub fn game(self, rows: usize) -> Game {
        if self.is_staggered() && rows >= STAGGERED_ROWS { Game::Bubble } else { Game::SameGame }
    }

    fn misfits(self, rows: &[Row]) -> impl Iterator<Item = (&Row, usize)> {
        let expected = (0..).map(move |row| self.row_len(row));
        rows.iter().zip(expected).filter(|(row, length)| row.cells.len() != *length)
    }

    /// Refuses `rows` unless they are all as long as `game` needs.
    pub fn check(self, rows: &[Row], game: Game) -> Result<(), ReadError> {
        let found = |row: &Row| counted(row.cells.len(), "cell");
        // A reader keeps only enough of a huge board to refuse it, so these errors give no count.
        if let Some(row) = rows.iter().find(|row| row.cells.len() > MAX_SIDE) {
            return Err(row.refusal(format!("it has too many cells: the limit is {MAX_SIDE}")));
        } else if let Some(row) = rows.get(MAX_SIDE) {
            return Err(row.refusal(format!("it is a row too many: the limit is 1 to {MAX_SIDE}")));
        }
        let (needed, others, advice) = match (game, self.is_staggered()) {
            (_, false) => (self, "the other rows", ""),
            (Game::Bubble, true) => (self, "every second row from it should", ""),
            (_, true) => (
                Self([self.0[0]; 2]),
                "the other rows",
                ". If they are rows of bubbles, use `repop convert --game bubble`",
            ),
        };
        needed.misfits(rows).next().map_or(Ok(()), |(row, length)| {
            Err(row.refusal(format!("it has {}, where {others} have {length}{advice}", found(row))))
        })
    }

    /// The level with these `rows` of symbols, which have this shape.
    pub fn level(
        self,
        game: Game,
        mut rows: Vec<Vec<u8>>,
        indent: Indent,
    ) -> Result<Level, ReadError> {
        let rules: Rules = match game {
            Game::Bubble => self.bubble_rules(&mut rows, indent).into(),
            _ => game.into(),
        };
        let text = |row: Vec<u8>| row.into_iter().map(char::from).collect();
        Level::new(rules, &rows.into_iter().map(text).collect::<Vec<String>>())
    }

    /// The default rules, changed as far as is needed to hold `rows`. Removes the rows' padding.
    fn bubble_rules(self, rows: &mut Vec<Vec<u8>>, indent: Indent) -> BubbleRules {
        let mut rules = BubbleRules::default();
        rules.indent = if self.0[0] < self.0[1] { Indent::Even } else { indent };
        let shifted = rows.iter_mut().skip(usize::from(indent == Indent::Odd)).step_by(2);
        let shifted: Vec<&mut Vec<u8>> = shifted.filter(|_| !self.is_staggered()).collect();
        // In a rectangular table, a short row ends in an empty cell.
        rules.equal_rows = shifted.iter().any(|row| row.last() != Some(&EMPTY));
        for row in shifted.into_iter().filter(|_| !rules.equal_rows) {
            row.pop();
        }
        let is_filled = |row: &Vec<u8>| row.iter().any(|&symbol| symbol != EMPTY);
        let height = rows.iter().rposition(is_filled).map_or(0, |last| last + 1);
        if height + LEAST_ROOM > rules.rows as usize {
            rules = rules.with_room_for(self.width(), height);
        }
        rows.truncate(height.max(rules.rows as usize));
        rules
    }
}

/// The commonest length. On a tie, the one that appears first.
fn usual_length<'a>(rows: impl Iterator<Item = &'a Row>) -> usize {
    let mut counts = BTreeMap::new();
    for (index, row) in rows.enumerate() {
        counts.entry(row.cells.len()).or_insert((0, Reverse(index))).0 += 1;
    }
    counts.into_iter().max_by_key(|&(_, count)| count).map_or(0, |(length, _)| length)
}
