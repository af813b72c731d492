//! How a line ended, as a player wants it told.

use super::{Credit, Play};
use crate::game::Outcome;
use crate::history::Node;
use crate::level::Level;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    pub outcome: Outcome,
    /// The first player's.
    pub score: i64,
    /// The bonus or the penalty within it.
    pub extra: i64,
    pub credit: Credit,
    pub winner: Option<usize>,
}

/// How a score stands against a level's stars.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stars {
    pub earned: usize,
    /// The score for one more.
    pub next: Option<i64>,
}

/// The seat with the higher score, where there are two and they differ.
pub fn winner(scores: &[i64]) -> Option<usize> {
    let [first, second] = scores else { return None };
    (first != second).then_some(usize::from(second > first))
}

impl Play {
    /// `None` while the game can go on at `node`, or if it was over before it began.
    pub fn ending(&self, node: Node) -> Option<Ending> {
        let step =
            self.history.step(node).filter(|step| step.summary.outcome != Outcome::Playing)?;
        let (_, effects) = self.history.state_at(step.parent).apply(step.event.event).ok()?;
        Some(Ending {
            outcome: step.summary.outcome,
            score: step.summary.scores[0],
            extra: effects.ending(),
            credit: self.credit(node),
            winner: winner(&step.summary.scores[..self.seating().seats()]),
        })
    }

    /// `None` if `level` has no stars, or the line to `node` earns none. A star that takes no points
    /// is won by finishing, and not before.
    pub fn stars(&self, node: Node, level: &Level) -> Option<Stars> {
        let needed = level.stars().filter(|_| self.credit(node) == Credit::Full)?;
        let score = self.scores(node)[0];
        let is_over = self.turn(node).is_some_and(|turn| turn.outcome != Outcome::Playing);
        let earned = if is_over || score > 0 { level.stars_earned(score) } else { 0 };
        Some(Stars { earned, next: needed.get(earned).copied() })
    }
}
