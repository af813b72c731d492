//! Random levels from a seed, proven clearable or of a given difficulty on request.

mod mending;
mod recipe;

use std::ops::RangeInclusive;

use fastrand::Rng;

pub use recipe::{BLANK, COLOURS, Demand, Recipe, USUAL_COLOURS, size_for, usual_size};

use repop_core::ReadError;
use repop_core::event::Event;
use repop_core::game::State;
use repop_core::level::{About, Game, Level, MAX_NAME, MAX_SIDE, Rules};
use repop_core::obstacles::obstacles;
use repop_core::problems::is_proven;
use repop_core::text::shorten;

use crate::analyse::{self, Difficulty};
use crate::{Stop, Work};

/// In a title, between the name and the seed.
const SEED: &str = ", seed ";
/// Limits on the boards tried and on their cells, so that an impossible request fails quickly.
const MOST_BOARDS: usize = 40;
const MOST_CELLS: usize = 50_000;
/// The work spent on proving the first board. Each later board gets this much more.
const PROOF_WORK: Work = 30_000;

/// The percentage of pieces that copy a neighbour's colour or, below 0, that shun their neighbours'.
/// Larger patches of colour make an easier board.
type Clumping = i32;

/// Above this range, most boards would be of one colour.
const CLUMPINGS: RangeInclusive<Clumping> = -100..=85;
/// The change for each step of difficulty by which a board misses.
const CLUMPING_STEP: Clumping = 12;
/// A difficulty is given up after missing by this many steps in all, with clumping at its limit.
const MOST_MISSES: i32 = 10;

/// Why no level was generated. Its text is a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GenerateError {
    /// The board is too large or too small for this game.
    #[error("A {} board must be {} to {MAX_SIDE} cells wide and 1 to {MAX_SIDE} high.", .0.title(), .0.widths().start())]
    Size(Game),
    /// Too many colours, or none.
    #[error("There must be {} to {} colours.", COLOURS.start(), COLOURS.end())]
    Colours,
    /// The shape does not fit the rules.
    #[error("That would not be a level: {0}.")]
    Invalid(#[from] ReadError),
    /// No board that was tried could be cleared.
    #[error("No board of this shape was found that can be cleared under these rules.")]
    NotClearable,
    /// Every board that was tried had too little for a quota, as this sentence says.
    #[error("{0}")]
    Goal(String),
    /// A difficulty was asked of a level that has no goal.
    #[error("A level with these rules has no goal, so it has no difficulty.")]
    Endless,
    /// No board that was tried had the difficulty.
    #[error("No board of difficulty {} was found: the nearest was {}. Try {}.", .wanted.get(), .nearest.get(),
        if .nearest < .wanted { "a larger board or more colours" } else { "a smaller board or fewer colours" })]
    Difficulty {
        /// The difficulty that was asked for.
        wanted: Difficulty,
        /// The closest that any board came.
        nearest: Difficulty,
    },
    /// The caller stopped it.
    #[error("Generating was stopped.")]
    Stopped,
}

/// The classic Bubble Shooter, with the board and the deal of this `seed`.
pub fn classic(seed: u64) -> Level {
    generate(&Recipe::classic(seed), &Stop::default()).expect("any such field can be played")
}

/// The level for `recipe`. It depends on nothing else, so a seed names it on every machine.
pub fn generate(recipe: &Recipe, stop: &Stop) -> Result<Level, GenerateError> {
    let mut rng = Rng::with_seed(recipe.seed);
    let found = match recipe.demand {
        Demand::Playable => playable(recipe, &mut rng),
        Demand::Clearable => clearable(recipe, None, &mut rng, stop),
        Demand::Difficulty(wanted) => clearable(recipe, Some(wanted), &mut rng, stop),
    };
    // A search that was cut short would make the level depend on when that happened.
    if stop.is_stopped() {
        return Err(GenerateError::Stopped);
    }
    let seed = format!("{SEED}{}", recipe.seed);
    Ok(found?.with_about(About::titled(shorten(&recipe.name, MAX_NAME - seed.len()) + &seed))?)
}

fn attempts(recipe: &Recipe) -> usize {
    let width = recipe.shape.first().map_or(0, String::len);
    (MOST_CELLS / (width * recipe.shape.len()).max(1)).min(MOST_BOARDS)
}

/// A board with a move on it and enough for its quotas, unless the shape allows none.
fn playable(recipe: &Recipe, rng: &mut Rng) -> Result<Level, GenerateError> {
    for _ in 0..attempts(recipe) {
        let level = recipe.draw(0, rng)?;
        if State::new(&level).has_moves() && shortage(&level).is_none() {
            return Ok(level);
        }
    }
    let level = recipe.draw(0, rng)?;
    shortage(&level).map_or(Ok(level), Err)
}

/// Why `level` cannot meet its quotas, if that is plain without a search.
fn shortage(level: &Level) -> Option<GenerateError> {
    let start = Some(State::new(level)).filter(|start| start.quotas_left().is_some())?;
    obstacles(&start).first().map(|obstacle| GenerateError::Goal(obstacle.to_string()))
}

/// Draws boards in larger or smaller patches, as the last was too hard or too easy.
fn clearable(
    recipe: &Recipe,
    wanted: Option<Difficulty>,
    rng: &mut Rng,
    stop: &Stop,
) -> Result<Level, GenerateError> {
    let (mut clumping, mut misses, mut ratings) = (0, 0, Vec::new());
    for attempt in 1..=attempts(recipe) {
        let drawn = recipe.draw(clumping, rng)?;
        if drawn.is_endless() && wanted.is_some() {
            return Err(GenerateError::Endless);
        }
        let proven = match drawn.rules() {
            Rules::SameGame(rules) if mending::suits(&drawn, rules) => {
                mending::make_clearable(&drawn, rules, recipe, rng, stop)
            }
            _ => prove(&drawn, attempt as Work * PROOF_WORK, stop),
        };
        let too_hard_by = match (proven, wanted) {
            (Some(level), None) => return Ok(level),
            (Some(level), Some(wanted)) => {
                let rating = analyse::difficulty(&level, stop).ok_or(GenerateError::Stopped)?;
                if rating == wanted {
                    return Ok(level);
                }
                ratings.push(rating);
                i32::from(rating.get()) - i32::from(wanted.get())
            }
            // With moves to spare, it is the search that fell short, and not the board.
            (None, _) => i32::from(wanted.is_some() || is_tight(&drawn)),
        };
        let next = clumping + CLUMPING_STEP * too_hard_by;
        clumping = next.clamp(*CLUMPINGS.start(), *CLUMPINGS.end());
        misses += if clumping == next || ratings.is_empty() { 0 } else { too_hard_by.abs() };
        if misses >= MOST_MISSES || stop.is_stopped() {
            break;
        }
    }
    let nearest = |wanted: Difficulty| {
        let nearest =
            ratings.into_iter().min_by_key(|rating| rating.get().abs_diff(wanted.get()))?;
        Some(GenerateError::Difficulty { wanted, nearest })
    };
    let cause = wanted.and_then(nearest).or(playable(recipe, rng).err());
    Err(cause.unwrap_or(GenerateError::NotClearable))
}

/// Whether its moves are too few, or its deal too fixed, for a well-mixed board.
fn is_tight(level: &Level) -> bool {
    match level.rules() {
        Rules::SameGame(rules) => !mending::suits(level, rules),
        Rules::Bubble(rules) => {
            !rules.queue.is_empty() || (rules.shots as usize) < level.drawn_board().pieces().count()
        }
        _ => unreachable!(),
    }
}

/// `level` with a solution, if this much work finds one.
fn prove(level: &Level, work: Work, stop: &Stop) -> Option<Level> {
    let found =
        crate::fewest_left(&State::new(level), if level.is_endless() { 0 } else { work }, stop);
    solved_by(level.clone(), found.events().to_vec())
}

/// `level` with `line` as its solution, if it is one. An empty line is refused.
fn solved_by(level: Level, line: Vec<Event>) -> Option<Level> {
    (!line.is_empty()).then(|| level.with_solution(Some(line))).filter(is_proven)
}

/// A random one of `items`. The draw is of 32 bits, so that it is the same on every machine.
fn pick<'a, T>(rng: &mut Rng, items: &'a [T]) -> Option<&'a T> {
    items.get(rng.u32(..items.len().max(1) as u32) as usize)
}

#[cfg(test)]
mod tests;
