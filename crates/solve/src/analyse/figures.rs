//! An analysis in words, the same in the editor and on the command line.

use repop_core::level::{Game, Level};
use repop_core::text::grouped;

use super::Analysis;
use super::exhaustive::MOST_SOLUTIONS;

/// One row of an analysis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    /// From 1 to 5.
    Difficulty,
    /// How many lines clear the level.
    Solutions,
    /// The length of the shortest solution.
    Fewest,
    /// How many first moves can still lead to a clear.
    Openings,
    /// The highest score of any game.
    Best,
    /// The share of games that random play clears.
    Random,
    /// The share of games that greedy play clears.
    Greedy,
    /// The narrowest shot that a solution needs.
    HardestShot,
}

impl Figure {
    /// The row's heading.
    pub fn label(self, game: Game) -> &'static str {
        match (self, game) {
            (Self::Difficulty, _) => "Difficulty",
            (Self::Solutions, _) => "Solutions",
            (Self::Fewest, Game::Bubble) => "Fewest shots",
            (Self::Fewest, _) => "Fewest moves",
            (Self::Openings, _) => "Winning openings",
            (Self::Best, _) => "Best score",
            (Self::Random, _) => "Random play clears",
            (Self::Greedy, _) => "Greedy play clears",
            (Self::HardestShot, _) => "Hardest shot",
        }
    }

    /// Its value, if that is known.
    fn value(self, found: &Analysis) -> Option<String> {
        let bound = |word, exact| if found.complete || exact { "" } else { word };
        let at_least = |exact| bound("at least ", exact);
        let settled = found.shortest.is_some() || found.impossible.is_some();
        Some(match self {
            Self::Solutions | Self::Openings if !settled => return None,
            Self::Difficulty => found.difficulty?.to_string(),
            Self::Solutions if found.solutions == MOST_SOLUTIONS => "over 9 × 10¹⁵".to_owned(),
            Self::Solutions => {
                format!("{}{}", at_least(found.solutions == 0), grouped(found.solutions as i64))
            }
            Self::Fewest => {
                let moves = found.shortest.as_ref()?.moves.len();
                format!("{}{}", bound("at most ", moves == 1), grouped(moves as i64))
            }
            Self::Openings => {
                let exact = found.impossible.is_some()
                    || found.openings.iter().all(|opening| opening.wins.is_some());
                let (winning, all) = (found.winning_openings().count(), found.openings.len());
                format!("{}{winning} of {all}", at_least(exact))
            }
            Self::Best => {
                format!("{}{}", at_least(false), grouped(found.best.as_ref()?.ending.score))
            }
            Self::Random => percent(found.random?),
            Self::Greedy => percent(found.greedy?),
            Self::HardestShot => format!("{}{} wide", at_least(false), found.hardest_shot?),
        })
    }
}

fn percent(share: f64) -> String {
    match 100.0 * share {
        percent if percent > 0.0 && percent < 0.1 => "under 0.1%".to_owned(),
        percent if percent > 0.0 && percent < 10.0 => format!("{percent:.1}%"),
        percent if percent > 99.0 && share < 1.0 - 1e-9 => "over 99%".to_owned(),
        percent => format!("{percent:.0}%"),
    }
}

/// Each figure that `level` has, with its value if that is known.
pub fn figures<'a>(
    level: &'a Level,
    found: &'a Analysis,
) -> impl Iterator<Item = (Figure, Option<String>)> + 'a {
    use Figure::{Best, Difficulty, Fewest, Greedy, HardestShot, Openings, Random, Solutions};
    let all = [Difficulty, Solutions, Fewest, Openings, Best, Random, Greedy].into_iter();
    all.chain((level.game() == Game::Bubble).then_some(HardestShot))
        // Where the fewest moves win, the best score only repeats them.
        .filter(|&figure| if figure == Best { !level.counts_moves() } else { !found.endless })
        .map(|figure| (figure, figure.value(found)))
}
