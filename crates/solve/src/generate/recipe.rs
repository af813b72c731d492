//! What to generate: the rules, the cells to fill, and the colours to fill them with.

use std::ops::RangeInclusive;

use fastrand::Rng;
use repop_core::ReadError;
use repop_core::board::Colour;
use repop_core::level::{
    BubbleRules, Game, Level, MAX_SIDE, Quota, Quotas, Refill, RuleSet, Rules,
};
use serde::{Deserialize, Serialize};

use super::{Clumping, GenerateError, SEED, pick};
use crate::analyse::Difficulty;

/// The symbol of a cell to fill.
pub const BLANK: u8 = b'?';
/// How many colours may be asked for.
pub const COLOURS: RangeInclusive<usize> = 1..=Colour::ALL.len();
/// How many colours a board has unless the user chooses.
pub const USUAL_COLOURS: usize = 5;

/// On a larger board than this, a move pops hardly more.
const MOST_CELLS_FOR_A_GOAL: usize = 120;

/// The default width and height of a board.
pub fn usual_size(game: Game) -> (usize, usize) {
    match game {
        Game::SameGame => (15, 15),
        Game::Bubble => (8, 6),
        _ => unreachable!(),
    }
}

/// A size at which boards of five colours are often of this `difficulty`, which grows with size.
pub fn size_for(game: Game, difficulty: Difficulty) -> (usize, usize) {
    let sizes = match game {
        Game::SameGame => [(5, 5), (6, 6), (7, 7), (9, 9), (15, 15)],
        Game::Bubble => [(6, 2), (8, 3), (8, 6), (10, 7), (14, 10)],
        _ => unreachable!(),
    };
    sizes[usize::from(difficulty.get()) - 1]
}

/// What a generated level must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Demand {
    /// It has a move, if its shape allows one.
    Playable,
    /// It comes with a line that clears it.
    Clearable,
    /// It is clearable, and the analysis gives it this difficulty.
    Difficulty(Difficulty),
}

/// All that decides a generated level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recipe {
    /// The level's title, before its seed.
    pub name: String,
    /// The level's rules.
    pub rules: Rules,
    /// The rows of a level. Each [`BLANK`] gets a colour, and every other symbol stays.
    pub shape: Vec<String>,
    /// What the blanks draw from.
    pub palette: Vec<Colour>,
    /// Fixes every random choice.
    pub seed: u64,
    /// What the level must be.
    pub demand: Demand,
}

impl Recipe {
    /// A full board with the default rules, but for the rows and shots that many bubbles need.
    pub fn rectangle(
        game: Game,
        width: usize,
        height: usize,
        colours: usize,
        seed: u64,
    ) -> Result<Self, GenerateError> {
        if !game.widths().contains(&width) || !(1..=MAX_SIDE).contains(&height) {
            return Err(GenerateError::Size(game));
        }
        let rules = match game {
            Game::Bubble => dealt_by(seed).with_room_for(width, height).into(),
            _ => game.into(),
        };
        Self::full(rules, (width, height), Vec::new(), seed).with_colours(colours)
    }

    /// This recipe under the rules of `set`, with a seed for any new tiles, and a goal for Blast.
    /// That goal is drawn from the palette, so the colours must be chosen first.
    #[must_use]
    pub fn under(self, set: RuleSet) -> Self {
        let mut rules = set.rules();
        if rules.refill != Refill::None {
            rules.seed = self.seed as u32;
        }
        if set == RuleSet::Blast {
            rules.goal = self.blast_goal();
        }
        let name = match set {
            RuleSet::Standard => self.name,
            _ => self.name.replacen("Random", set.title(), 1),
        };
        Self { name, rules: rules.into(), ..self }
    }

    /// Two colours of the palette, each in about the amount that fair play pops in Blast's moves.
    fn blast_goal(&self) -> Quotas {
        let (mut rng, mut colours) = (Rng::with_seed(!self.seed), self.palette.clone());
        colours.sort_by_cached_key(|_| rng.u32(..));
        let cells = self.blanks().len().min(MOST_CELLS_FOR_A_GOAL) as u32;
        let usual = 6 * cells / (colours.len() as u32).max(3).pow(2);
        let amount = |colour| (Quota::Colour(colour), (usual + rng.u32(..=usual / 4)).max(2));
        colours.into_iter().take(2).map(amount).collect()
    }

    /// The game that most people mean by Bubble Shooter: even rows, and a new one after five misses.
    pub fn classic(seed: u64) -> Self {
        // With the most shots, the bonus for those left would drown the rest of the score.
        let rules = dealt_by(seed).rows(15).shots(500).equal_rows(true).push(5);
        let full = Self::full(rules.into(), (17, 9), Colour::ALL[..6].to_vec(), seed);
        Self { name: "Classic".to_owned(), ..full }
    }

    fn full(
        rules: Rules,
        (width, height): (usize, usize),
        palette: Vec<Colour>,
        seed: u64,
    ) -> Self {
        let layout = rules.layout(height, width);
        let row = |row| char::from(BLANK).to_string().repeat(layout.row_len(row));
        let (name, shape) = (format!("Random {width}×{height}"), (0..height).map(row).collect());
        Self { name, rules, shape, palette, seed, demand: Demand::Playable }
    }

    /// A recipe with the rules and the colours of `level`, for the blanks in `shape`.
    pub fn like(level: &Level, shape: Vec<String>, seed: u64) -> Self {
        let counts = level.drawn_board().colour_counts();
        let own = Colour::ALL.iter().copied().filter(|colour| counts[colour.index()] > 0);
        let own: Vec<Colour> = own.collect();
        let palette = if own.is_empty() { Colour::ALL[..USUAL_COLOURS].to_vec() } else { own };
        let name = match (level.title(), level.title().rsplit_once(SEED)) {
            ("", _) => "Random".to_owned(),
            (_, Some((generated, _))) => generated.to_owned(),
            (title, None) => format!("Like {title}"),
        };
        Self { name, rules: level.rules().clone(), shape, palette, seed, demand: Demand::Playable }
    }

    /// This recipe with a palette of so many `colours`. Any extra ones come in Repop's order.
    pub fn with_colours(mut self, colours: usize) -> Result<Self, GenerateError> {
        let others: Vec<Colour> =
            Colour::ALL.iter().copied().filter(|it| !self.palette.contains(it)).collect();
        self.palette.extend(others);
        self.palette.truncate(colours);
        COLOURS.contains(&colours).then_some(self).ok_or(GenerateError::Colours)
    }

    /// For each cell in reading order, whether it is to be filled.
    pub(super) fn blanks(&self) -> Vec<bool> {
        self.shape.concat().bytes().map(|symbol| symbol == BLANK).collect()
    }

    /// The level with random colours in its blanks.
    pub(super) fn draw(&self, clumping: Clumping, rng: &mut Rng) -> Result<Level, ReadError> {
        let mut any = |symbol| match symbol {
            BLANK => pick(rng, &self.palette).map_or(symbol, |colour| colour.byte()),
            _ => symbol,
        };
        let rows: Vec<String> = self
            .shape
            .iter()
            .map(|row| row.bytes().map(&mut any).map(char::from).collect())
            .collect();
        let level = Level::new(self.rules.clone(), &rows)?;
        if clumping == 0 { Ok(level) } else { self.clumped(&level, clumping, rng) }
    }

    fn clumped(
        &self,
        level: &Level,
        clumping: Clumping,
        rng: &mut Rng,
    ) -> Result<Level, ReadError> {
        let mut board = level.drawn_board();
        for (vertex, _) in self.blanks().into_iter().enumerate().filter(|&(_, is_blank)| is_blank) {
            if rng.i32(0..100) < clumping.abs() {
                let earlier = board.topology().edges(vertex).filter(|&next| next < vertex);
                let beside: Vec<u8> = earlier.map(|next| board.symbols()[next]).collect();
                let symbols = self.palette.iter().map(|colour| colour.byte());
                let choices: Vec<u8> =
                    symbols.filter(|symbol| beside.contains(symbol) == (clumping > 0)).collect();
                if let Some(&symbol) = pick(rng, &choices) {
                    board.symbols_mut()[vertex] = symbol;
                }
            }
        }
        Level::new(self.rules.clone(), &board.rows()[..self.shape.len()])
    }
}

fn dealt_by(seed: u64) -> BubbleRules {
    BubbleRules::default().seed(seed as u32)
}
