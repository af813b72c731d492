//! How a line ended, and the stars that it earned.

use super::{Credit, Play};
use crate::game::Outcome;
use crate::history::Node;
use crate::level::Level;

/// The result of a finished line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    /// How the game ended.
    pub outcome: Outcome,
    /// The first player's score.
    pub score: i64,
    /// The part of the last move's points that is the bonus or the penalty.
    pub extra: i64,
    /// What the line counts towards.
    pub credit: Credit,
    /// The winning seat, or `None` for a draw or a lone player.
    pub winner: Option<usize>,
}

/// How a score stands against a level's stars.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stars {
    pub earned: usize,
    /// The score for one more star, if there is one to earn.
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

    /// The stars at `node`, or `None` if `level` has none or the line cannot earn any. A star that
    /// needs no points is earned only once the game ends.
    pub fn stars(&self, node: Node, level: &Level) -> Option<Stars> {
        let needed = level.stars().filter(|_| self.credit(node) == Credit::Full)?;
        let score = self.scores(node)[0];
        let earned = if self.is_over(node) || score > 0 { level.stars_earned(score) } else { 0 };
        Some(Stars { earned, next: needed.get(earned).copied() })
    }
}
