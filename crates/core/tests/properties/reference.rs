//! Both games on rows of letters, word for word as `docs/rules.md` has them, with none of the
//! engine's code or short cuts.

pub mod bubbles;
pub mod tiles;

use std::collections::{BTreeMap, BTreeSet};

use repop_core::level::Quotas;

/// A row and a column.
pub type At = (i64, i64);
pub type Cells = BTreeSet<At>;

const PALETTE: &[u8] = b"RGBYPOCMW";

/// The symbols of a board, and a way to find the cells that might touch one.
#[derive(Clone)]
pub struct Graph {
    pub rows: Vec<Vec<u8>>,
    pub shape: Shape,
    /// What has left or thawed since the first move, by the key of its quota.
    gone: BTreeMap<String, i64>,
}

#[derive(Clone, Copy)]
pub enum Shape {
    Square,
    Hex,
    /// With the remainder, after dividing by 2, of the rows that are indented.
    Bubbles(i64),
}

/// The letter of a tile, a bubble or ice.
fn colour(symbol: u8) -> Option<u8> {
    match symbol {
        b'1'..=b'9' => Some(PALETTE[usize::from(symbol - b'1')]),
        _ => PALETTE.contains(&symbol).then_some(symbol),
    }
}

fn is_piece(symbol: &u8) -> bool {
    !b".#".contains(symbol)
}

fn random_deal(seed: u64, k: u64, colours: &[u8]) -> u8 {
    let mut z = seed.wrapping_add(k.wrapping_mul(0x9E37_79B9_7F4A_7C15));
    for (shift, factor) in [(30, 0xBF58_476D_1CE4_E5B9), (27, 0x94D0_49BB_1331_11EB), (31, 1)] {
        z = (z ^ (z >> shift)).wrapping_mul(factor);
    }
    colours.get((z % colours.len().max(1) as u64) as usize).copied().unwrap_or(b'R')
}

impl Graph {
    fn new(rows: &[String], shape: Shape) -> Self {
        let rows = rows.iter().map(|row| row.clone().into_bytes()).collect();
        Self { rows, shape, gone: BTreeMap::new() }
    }

    pub fn text(&self) -> Vec<String> {
        self.rows.iter().map(|row| String::from_utf8(row.clone()).unwrap()).collect()
    }

    /// The symbol at a cell. A cell off the board reads as a wall.
    fn get(&self, (row, col): At) -> u8 {
        *self.rows.get(row as usize).and_then(|row| row.get(col as usize)).unwrap_or(&b'#')
    }

    fn set(&mut self, (row, col): At, symbol: u8) {
        self.rows[row as usize][col as usize] = symbol;
    }

    fn find(&self, wanted: impl Fn(&u8) -> bool) -> Cells {
        let cells = (0..)
            .zip(&self.rows)
            .flat_map(|(row, symbols)| (0..symbols.len() as i64).map(move |col| (row, col)));
        cells.filter(|&at| wanted(&self.get(at))).collect()
    }

    fn gems(&self) -> i64 {
        self.find(|&symbol| symbol == b'$').len() as i64
    }

    /// The letters of the colours on the board, in palette order.
    fn colours(&self) -> Vec<u8> {
        let on_board =
            |letter: &u8| !self.find(|&symbol| colour(symbol) == Some(*letter)).is_empty();
        PALETTE.iter().copied().filter(on_board).collect()
    }

    /// The keys of the quotas in `goal` that are not met, when the players have this `score`.
    fn unmet(&self, goal: &Quotas, score: i64) -> Vec<String> {
        let reached =
            |key: &str| if key == "score" { score } else { *self.gone.get(key).unwrap_or(&0) };
        let quotas = goal.iter().map(|(quota, amount)| (quota.key(), i64::from(amount)));
        quotas.filter(|(key, amount)| reached(key) < *amount).map(|(key, _)| key).collect()
    }

    fn goal_is_met(&self, goal: &Quotas, score: i64, drawn_with_gems: bool) -> bool {
        if !goal.is_empty() {
            self.unmet(goal, score).is_empty()
        } else if drawn_with_gems {
            self.gems() == 0
        } else {
            self.colours().is_empty()
        }
    }

    /// Puts `new` at a cell, and counts what that does for the quotas.
    fn replace(&mut self, at: At, new: u8) {
        let old = self.get(at);
        let piece = (new == b'.').then(|| char::from(colour(old).unwrap_or(old)).to_string());
        for key in piece.into_iter().chain(old.is_ascii_digit().then(|| "ice".to_owned())) {
            *self.gone.entry(key).or_default() += 1;
        }
        self.set(at, new);
    }

    /// The `wanted` pieces that touch any of `cells`.
    fn touching(&self, cells: &Cells, wanted: impl Fn(u8) -> bool) -> Cells {
        let around = |&(r, c): &At| {
            let mut near = vec![(r, c - 1), (r, c + 1), (r - 1, c), (r + 1, c)];
            match self.shape {
                Shape::Square => {}
                Shape::Hex if c % 2 == 0 => near.extend([(r - 1, c - 1), (r - 1, c + 1)]),
                Shape::Hex => near.extend([(r + 1, c - 1), (r + 1, c + 1)]),
                Shape::Bubbles(indented) if r % 2 == indented => {
                    near.extend([(r - 1, c + 1), (r + 1, c + 1)])
                }
                Shape::Bubbles(_) => near.extend([(r - 1, c - 1), (r + 1, c - 1)]),
            }
            near
        };
        let is_wanted = |&at: &At| is_piece(&self.get(at)) && wanted(self.get(at));
        cells.iter().flat_map(around).filter(is_wanted).collect()
    }

    /// `cells`, and all that can be reached from them through `open` pieces.
    fn reached(&self, mut cells: Cells, open: impl Fn(u8) -> bool) -> Cells {
        loop {
            let more = &cells | &self.touching(&cells, &open);
            if more == cells {
                return cells;
            }
            cells = more;
        }
    }

    /// Finds the blast from `fuses` and what `knockers` knock, and then removes them with `popped`.
    /// Gives how many pieces went.
    fn pop(&mut self, popped: &Cells, fuses: &Cells, knockers: &Cells) -> i64 {
        let is_bomb = |symbol| symbol == b'!';
        let bombs = self.reached(self.touching(fuses, is_bomb), is_bomb);
        let blast = &bombs | &self.touching(&bombs, |_| true);
        let going = &(popped | &blast) | &self.touching(knockers, |symbol| symbol == b'+');
        for ice in self.touching(knockers, |symbol| symbol.is_ascii_digit()) {
            self.replace(ice, colour(self.get(ice)).unwrap());
        }
        self.remove(&going)
    }

    fn remove(&mut self, cells: &Cells) -> i64 {
        cells.iter().for_each(|&at| self.replace(at, b'.'));
        cells.len() as i64
    }
}
