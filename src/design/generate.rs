//! Random levels from a seed, proven clearable on request.

mod mending;

use std::ops::RangeInclusive;

use fastrand::Rng;

use crate::ReadError;
use crate::board::Colour;
use crate::event::Event;
use crate::game::{Outcome, State};
use crate::level::{About, BubbleRules, Game, Level, MAX_SIDE, Rules};
use crate::solve::{self, Stop, Work};

/// The symbol of a cell to fill.
pub(crate) const BLANK: char = '?';
/// How many colours may be asked for.
pub(crate) const COLOURS: RangeInclusive<usize> = 1..=Colour::ALL.len();
pub(crate) const USUAL_COLOURS: usize = 5;

/// The boards to try, at most, and the cells in all of them. These make a refusal prompt.
const MOST_BOARDS: usize = 40;
const MOST_CELLS: usize = 50_000;
/// The search that the first board of bubbles gets. Each later one gets this much more.
const BUBBLE_WORK: Work = 30_000;

/// The width and height of a board that no one gave a size.
pub(crate) fn usual_size(game: Game) -> (usize, usize) {
    match game {
        Game::SameGame => (15, 15),
        Game::Bubble => (8, 6),
    }
}

/// What to generate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Request {
    pub rules: Rules,
    /// The rows of a level. Each [`BLANK`] gets a colour, and every other symbol stays.
    pub shape: Vec<String>,
    /// The blanks draw from this many colours, the first of the palette.
    pub colours: usize,
    pub seed: u64,
    /// Whether the level must come with a line that clears it.
    pub clearable: bool,
}

/// Why there is no level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum GenerateError {
    #[error("A {} board must be {} to {MAX_SIDE} cells wide and 1 to {MAX_SIDE} high.", .0.title(), .0.widths().start())]
    Size(Game),
    #[error("There must be {} to {} colours.", COLOURS.start(), COLOURS.end())]
    Colours,
    #[error("That would not be a level: {0}.")]
    Invalid(#[from] ReadError),
    #[error("No board of this shape was found that can be cleared under these rules.")]
    NotClearable,
    #[error("Generating was stopped.")]
    Stopped,
}

impl Request {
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
        let rules: Rules = match game {
            Game::SameGame => game.into(),
            Game::Bubble => BubbleRules { seed: seed as u32, ..BubbleRules::default() }
                .with_room_for(width, height)
                .into(),
        };
        let layout = rules.layout(height, width);
        let shape = (0..height).map(|row| BLANK.to_string().repeat(layout.row_len(row))).collect();
        Ok(Self { rules, shape, colours, seed, clearable: false })
    }

    fn palette(&self) -> &'static [Colour] {
        &Colour::ALL[..self.colours]
    }

    /// For each cell in reading order, whether it is to be filled.
    fn blanks(&self) -> Vec<bool> {
        self.shape.concat().chars().filter(|&c| c != ' ').map(|symbol| symbol == BLANK).collect()
    }

    fn fill(&self, rng: &mut Rng) -> Result<Level, ReadError> {
        let mut paint = |symbol| match symbol {
            BLANK => pick(rng, self.palette()).map_or(symbol, |colour| colour.letter()),
            _ => symbol,
        };
        let rows: Vec<String> =
            self.shape.iter().map(|row| row.chars().map(&mut paint).collect()).collect();
        Level::new(self.rules.clone(), &rows)
    }
}

/// The level for `request`. It depends on nothing else, so a seed names it on every machine.
pub(crate) fn generate(request: &Request, stop: &Stop) -> Result<Level, GenerateError> {
    if !COLOURS.contains(&request.colours) {
        return Err(GenerateError::Colours);
    }
    let mut rng = Rng::with_seed(request.seed);
    let mut level = request.fill(&mut rng)?;
    let (width, height) = (level.width(), level.rows().len());
    let about = About::titled(format!("Random {width}×{height}, seed {}", request.seed));

    for attempt in 1..=(MOST_CELLS / (width * height)).min(MOST_BOARDS) {
        let accepted = match &request.rules {
            _ if !request.clearable => State::new(&level).has_moves().then_some(level),
            Rules::SameGame(rules) => {
                mending::make_clearable(&level, rules, request, &mut rng, stop)
            }
            Rules::Bubble(_) => prove(level, attempt as Work * BUBBLE_WORK, stop),
        };
        // A search that was cut short would make the level depend on when that happened.
        if stop.is_stopped() {
            return Err(GenerateError::Stopped);
        }
        if let Some(level) = accepted {
            return Ok(level.with_about(about)?);
        }
        level = request.fill(&mut rng)?;
    }
    if request.clearable { Err(GenerateError::NotClearable) } else { Ok(level.with_about(about)?) }
}

/// `level` with a solution, if this much work finds one.
fn prove(level: Level, work: Work, stop: &Stop) -> Option<Level> {
    let found = solve::fewest_left(&State::new(&level), work, stop);
    solved_by(level, found.events().to_vec())
}

/// `level` with `line` as its solution, if the rules agree that it is one.
fn solved_by(level: Level, line: Vec<Event>) -> Option<Level> {
    let cleared = State::new(&level).after(&line).ok()?.outcome() == Outcome::Cleared;
    (cleared && !line.is_empty()).then(|| level.with_solution(Some(line)))
}

/// A random one of `items`. The draw is of 32 bits, so that it is the same on every machine.
fn pick<'a, T>(rng: &mut Rng, items: &'a [T]) -> Option<&'a T> {
    items.get(rng.u32(..items.len().max(1) as u32) as usize)
}

#[cfg(test)]
mod tests;
