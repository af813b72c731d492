//! An analysis in words, the same in the editor and on the command line.

use repop_core::level::{Game, Level};
use repop_core::text::grouped;

use super::Analysis;

/// Above this many solutions, their number tells an author nothing.
const MANY: u64 = 1_000;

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
    /// The share of games that careful play clears, on which the difficulty rests.
    Careful,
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
            (Self::Careful, _) => "Careful play clears",
            (Self::Random, _) => "Random play clears",
            (Self::Greedy, _) => "Greedy play clears",
            (Self::HardestShot, _) => "Hardest shot",
        }
    }

    /// Its value, if that is known.
    fn value(self, found: &Analysis) -> Option<String> {
        let bound = |word, exact| if found.complete || exact { "" } else { word };
        let at_least = bound("at least ", false);
        let settled = found.shortest.is_some() || found.impossible.is_some();
        Some(match self {
            Self::Solutions | Self::Openings if !settled => return None,
            Self::Difficulty => found.difficulty?.to_string(),
            Self::Solutions if found.solutions > MANY => format!("over {}", grouped(MANY as i64)),
            Self::Solutions => {
                let so_far = if found.complete || found.solutions == 0 { "" } else { " found" };
                format!("{}{so_far}", grouped(found.solutions as i64))
            }
            Self::Fewest => {
                let moves = found.shortest.as_ref()?.moves.len();
                format!("{}{}", bound("at most ", moves == 1), grouped(moves as i64))
            }
            Self::Openings => {
                let (winning, all) = (found.winning_openings().count(), found.openings.len());
                match found.openings.iter().filter(|opening| opening.wins.is_none()).count() {
                    unknown @ 1.. if found.impossible.is_none() => {
                        format!("{winning} ({unknown} unknown)")
                    }
                    _ => format!("{winning} of {all}"),
                }
            }
            Self::Best => {
                format!("{at_least}{}", grouped(found.best.as_ref()?.ending.score))
            }
            Self::Careful => percent(found.careful?),
            Self::Random => percent(found.random?),
            Self::Greedy => percent(found.greedy?),
            Self::HardestShot => format!("{at_least}{} wide", found.hardest_shot?),
        })
    }
}

/// A share from 0 to 1, in words that never round it to none or to all.
pub fn percent(share: f64) -> String {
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
    use Figure::*;
    let all = [Difficulty, Solutions, Fewest, Openings, Best, Careful, Greedy, Random].into_iter();
    all.chain((level.game() == Game::Bubble).then_some(HardestShot))
        // Where the fewest moves win, the best score only repeats them.
        .filter(|&figure| if figure == Best { !level.counts_moves() } else { !found.endless })
        .map(|figure| (figure, figure.value(found)))
}
