//! Where the fewest moves win, a file still holds scores. This turns them into moves, and back.

use super::{Level, Quota, Rules};
use crate::game::State;
use crate::game::pieces::{POINTS_GEM, POINTS_UNUSED_MOVE};

/// What clearing a level scores, where every move costs the same.
struct Tariff {
    with_no_move: i64,
    per_move: i64,
    most_moves: i64,
}

#[doc(hidden)]
impl Level {
    /// Whether every clear in fewer moves scores more. Moves cost a point each on some other levels too.
    pub fn counts_moves(&self) -> bool {
        self.tariff().is_some()
    }

    /// The moves in which clearing the level earns three stars, where the fewest moves win.
    pub fn par(&self) -> Option<u32> {
        self.moves_for(self.stars()?[2])
    }

    /// The most moves in which clearing the level makes `score`, where the fewest moves win.
    pub fn moves_for(&self, score: i64) -> Option<u32> {
        let Tariff { with_no_move, per_move, most_moves } = self.tariff()?;
        let moves = (with_no_move - score).div_euclid(per_move);
        (1..=most_moves).contains(&moves).then_some(moves as u32)
    }

    /// What clearing the level in this many `moves` scores, where the fewest moves win.
    pub fn score_for(&self, moves: u32) -> Option<i64> {
        let Tariff { with_no_move, per_move, most_moves } = self.tariff()?;
        Some(with_no_move - per_move * most_moves.min(moves.into()))
    }

    /// The moves that cost exactly this many `points`, where the fewest moves win.
    pub fn moves_worth(&self, points: i64) -> Option<u32> {
        let Tariff { per_move, most_moves, .. } = self.tariff()?;
        let moves = points / per_move;
        (points % per_move == 0 && (0..=most_moves).contains(&moves)).then_some(moves as u32)
    }

    /// `None` too if the score also depends on how many gems beyond the goal are collected.
    fn tariff(&self) -> Option<Tariff> {
        let Rules::SameGame(rules) = self.rules() else { return None };
        let start =
            (self.rules().counts_moves() && !self.is_endless()).then(|| State::new(self))?;
        let (limit, gems) = (i64::from(rules.moves), start.gems());
        let per_unused = if limit > 0 { POINTS_UNUSED_MOVE } else { 0 };
        (rules.goal.is_empty() || rules.goal.get(Quota::Gems) >= gems).then(|| Tariff {
            with_no_move: i64::from(rules.clear_bonus)
                + POINTS_GEM * i64::from(gems)
                + per_unused * limit,
            per_move: 1 + per_unused,
            most_moves: if limit > 0 { limit } else { start.board().pieces().count() as i64 },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::{Game, RuleSet};

    #[test]
    fn a_score_is_so_many_moves() {
        let rules = RuleSet::FewestMoves.rules();
        let free = Level::new(rules, &["RGRG"]).unwrap();
        assert_eq!([996, 995, 1000, -2].map(|it| free.moves_for(it)), [Some(4), None, None, None]);
        // 1,000 for clearing, 100 for the gem, 30 for each of the 7 moves that are left, and −3.
        let limited = Level::new(rules.moves(10), &["$", "R", "G", "R"]).unwrap();
        assert_eq!((limited.score_for(3), limited.moves_for(1307)), (Some(1307), Some(3)));
        assert_eq!(limited.with_stars(Some([0, 0, 1300])).unwrap().par(), Some(3));
        assert_eq!(Level::new(Game::SameGame, &["RR"]).unwrap().moves_for(999), None);
    }
}
