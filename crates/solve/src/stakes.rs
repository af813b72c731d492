//! What a SameGame position is worth under the goal, however its board is held.

use repop_core::board::{Colour, Piece};
use repop_core::game::State;
use repop_core::game::pieces::{POINTS_GEM, POINTS_UNUSED_MOVE};
use repop_core::game::samegame::penalty;
use repop_core::level::{SameGameRules, Scoring};

use super::puzzle::{Goal, Prospect};

/// A beam's penalty, in points, for a tile that touches none of its colour.
const LONE_TILE: f32 = 15.0;
/// Its penalties on a level with gems: for such a tile, for a gem, and for each piece under a gem.
const LONE_TILE_AMONG_GEMS: f32 = 1.0;
const GEM: f32 = 20.0;
const UNDER_GEM: f32 = 30.0;

/// The counts that decide how a game ends.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    /// The tiles of each colour, ice included, in any order.
    pub colours: [u16; Colour::ALL.len()],
    pub gems: u16,
    /// The pops since the search's root.
    pub pops: u16,
}

/// What makes a position hard to clear.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Hindrances {
    /// Tiles that touch none of their colour.
    pub lone: u32,
    /// The pieces that must go before the gems can leave, with those that are not tiles counted twice.
    pub under_gems: u32,
}

/// The rules as a search from one position sees them.
pub(super) struct Stakes {
    rules: SameGameRules,
    pub goal: Goal,
    /// What a group is worth under the goal, by its size.
    points: Vec<i64>,
    /// The pops allowed from the root.
    pub limit: Option<u16>,
    pub seeks_gems: bool,
    has_bombs: bool,
}

impl Stakes {
    pub fn new(rules: &SameGameRules, root: &State, goal: Goal) -> Self {
        let worth = |tiles: usize| match goal {
            Goal::Score if tiles >= rules.min_group as usize => rules.scoring.points(tiles),
            Goal::Score | Goal::Clear => 0,
        };
        let most = root.board().colour_counts().into_iter().max().unwrap_or(0);
        Self {
            rules: rules.penalty(rules.penalty && root.scores().len() == 1),
            goal,
            points: (0..=most).map(worth).collect(),
            limit: root.moves_left().map(|pops| pops as u16),
            seeks_gems: root.gems_left().is_some(),
            has_bombs: root.board().pieces().any(|(_, piece)| piece == Piece::Bomb),
        }
    }

    #[inline(always)]
    pub fn can_pop(&self, tiles: usize) -> bool {
        tiles >= self.rules.min_group as usize
    }

    /// What a move is worth that pops this many tiles, and by which this many gems leave.
    #[inline(always)]
    pub fn gain(&self, tiles: usize, gems: u16) -> i64 {
        self.points[tiles] + i64::from(gems) * self.scored(POINTS_GEM)
    }

    #[inline(always)]
    fn scored(&self, points: i64) -> i64 {
        if self.goal == Goal::Score { points } else { 0 }
    }

    pub fn clear_bonus(&self) -> i64 {
        self.scored(self.rules.clear_bonus.into())
    }

    /// Whether it pays to let a colour gather.
    pub fn rewards_large_groups(&self) -> bool {
        self.goal == Goal::Score && self.rules.scoring != Scoring::Linear
    }

    /// Whether the game ends here, though a group may be left.
    #[inline(always)]
    pub fn ends_early(&self, gems: u16, pops: u16) -> bool {
        self.seeks_gems && gems == 0 || self.limit == Some(pops)
    }

    /// How many pieces must still go for the level to be cleared.
    #[inline(always)]
    pub fn wanted(&self, tally: &Tally) -> u16 {
        if self.seeks_gems { tally.gems } else { tally.colours.iter().sum() }
    }

    /// What the mover gains by ending the game here.
    #[inline]
    pub fn ending(&self, tally: &Tally) -> i64 {
        let unused = self.limit.map_or(0, |limit| limit - tally.pops);
        match (self.goal, self.wanted(tally)) {
            (Goal::Clear, wanted) => -i64::from(wanted),
            (Goal::Score, 0) => self.clear_bonus() + POINTS_UNUSED_MOVE * i64::from(unused),
            (Goal::Score, _) if self.rules.penalty => -penalty(tally.colours.map(usize::from)),
            (Goal::Score, _) => 0,
        }
    }

    /// The most that can still be gained in a game that goes on: each colour popped as one group, and
    /// all cleared with the next move, but for colours that are too few for a group.
    #[inline(always)]
    pub fn most_to_gain(&self, tally: &Tally) -> i64 {
        let mut best_end = Tally { pops: tally.pops + 1, ..Tally::default() };
        let mut points = self.gain(0, tally.gems);
        for (&count, left) in tally.colours.iter().zip(&mut best_end.colours) {
            points += self.points[usize::from(count)];
            *left = if self.has_bombs || self.can_pop(count.into()) { 0 } else { count };
        }
        points + self.ending(&best_end)
    }

    /// What an unfinished game may still be worth. The commonest colour may yet go in one group.
    #[inline(always)]
    pub fn prospect(&self, earned: i64, tally: &Tally, hindrances: Hindrances) -> Prospect {
        let (lone, under_gems) = (hindrances.lone as f32, hindrances.under_gems as f32);
        let most = tally.colours.into_iter().max().unwrap_or(0);
        let promise = if self.seeks_gems {
            -LONE_TILE_AMONG_GEMS * lone - GEM * f32::from(tally.gems) - UNDER_GEM * under_gems
        } else {
            self.points[usize::from(most)] as f32 - LONE_TILE * lone
        };
        Prospect::Open { promise, ceiling: earned + self.most_to_gain(tally) }
    }
}
