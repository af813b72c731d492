//! Measures a level: its solutions, its first moves, how simple players do, its difficulty and stars.

mod careful;
mod clears;
mod difficulty;
mod exhaustive;
mod figures;
mod limit;
mod moves;
mod stages;
mod stars;
mod trials;

pub use clears::Clears;
pub use difficulty::{Difficulty, difficulty, fine_difficulty};
pub use figures::{Figure, figures, percent};
pub use limit::{limit_of, with_limit};
pub(crate) use moves::Width;
pub use moves::{Line, Move};
pub use stages::{analyse, analyse_further};
pub use stars::{STARS_EFFORT, stars};

/// What is known of a level. Unless it is `complete`, each figure is the best found so far.
#[derive(Clone, Debug, Default)]
pub struct Analysis {
    /// The level has no goal, so that only its best score and its stars mean anything.
    pub endless: bool,
    /// Every position was searched.
    pub complete: bool,
    /// How many lines clear the level, up to the largest number that JSON holds exactly.
    pub solutions: u64,
    /// Some of those lines, from the highest score down. The shortest is among them.
    pub examples: Vec<Line>,
    /// The clearing line with the fewest moves.
    pub shortest: Option<Line>,
    /// The line with the highest score. It may not clear the level.
    pub best: Option<Line>,
    /// Why no line clears the level, if that is proven.
    pub impossible: Option<String>,
    /// Every first move.
    pub openings: Vec<Opening>,
    /// The share of its games that random play clears, from 0 to 1.
    pub random: Option<f64>,
    /// That share for greedy play, which takes the move that scores most at once.
    pub greedy: Option<f64>,
    /// That share for careful play, which goes for the goal.
    pub careful: Option<f64>,
    /// How often careful play clears the level under each limit.
    pub clears: Option<Clears>,
    /// The narrowest shot of the clearing line that is easiest to aim.
    pub hardest_shot: Option<Width>,
    /// The difficulty, if the level can be cleared.
    pub difficulty: Option<Difficulty>,
    /// The suggested scores for one, two and three stars.
    pub stars: Option<[i64; 3]>,
    /// How many rounds of the search are finished.
    rounds: u32,
}

/// A first move.
#[derive(Clone, Copy, Debug)]
pub struct Opening {
    pub(crate) first: Move,
    /// Whether the level can still be cleared after it, if that is known.
    pub(crate) wins: Option<bool>,
}

impl Analysis {
    /// The first moves after which the level is known to be clearable.
    pub fn winning_openings(&self) -> impl Iterator<Item = Move> + '_ {
        let winning = self.openings.iter().filter(|opening| opening.wins == Some(true));
        winning.map(|opening| opening.first)
    }

    /// The line to show a player: the best, or else the shortest that clears.
    pub fn proof(&self) -> Option<&Line> {
        self.best
            .as_ref()
            .filter(|line| line.ending.cleared || self.endless)
            .or(self.shortest.as_ref())
    }
}

#[cfg(test)]
mod tests;
