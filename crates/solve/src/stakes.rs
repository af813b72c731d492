//! What a SameGame position is worth under the goal, however its board is held.

use repop_core::board::Colour;
use repop_core::game::State;
use repop_core::game::pieces::{POINTS_GEM, POINTS_UNUSED_MOVE};
use repop_core::game::samegame::penalty;
use repop_core::level::{LeftBonus, SameGameRules, Scoring};

use super::puzzle::{Goal, Prospect};

/// A beam's penalty, in points, for a tile that touches none of its colour.
const LONE_TILE: f32 = 15.0;
/// Its penalties on a level with gems: for such a tile, for a gem, and for each piece under a gem.
const LONE_TILE_AMONG_GEMS: f32 = 1.0;
const GEM: f32 = 20.0;
const UNDER_GEM: f32 = 30.0;
/// Where the fewest moves win and any tile pops, a lone tile is this much less of a burden than a
/// larger group, since it is likelier to fall in with others.
const LONE_TILE_RELIEF: f32 = 0.3;

/// With more tiles than this for each pop that is allowed, a search is [hurried](Stakes::is_hurried).
const HURRIED: usize = 5;
/// Up to this size, annealing does better from a beam that is not hurried.
const WIDEST_ANNEALED: usize = 32;
/// The tiles in a fairly large group of a random board.
const USUAL_GROUP: usize = 6;
/// A lone tile's penalty then, as a share of about what popping a tile is worth.
const LONE_TILE_IN_A_HURRY: f32 = 0.5;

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

/// How a board is broken up, which is what matters where the fewest moves win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Spread {
    /// About how many groups there are, lone tiles included.
    pub groups: u32,
    pub lone: u32,
    /// No fewer pops clear the board.
    pub pops_needed: u32,
}

/// The rules as a search from one position sees them.
pub(super) struct Stakes {
    rules: SameGameRules,
    pub goal: Goal,
    /// What a group is worth under the goal, by its size.
    points: Vec<i64>,
    /// The most that a colour is worth under the goal, by the number of its tiles.
    most_points: Vec<i64>,
    /// The pops allowed from the root.
    pub limit: Option<u16>,
    pub seeks_gems: bool,
    /// So few pops are allowed that no colour can be gathered, and each pop should take many tiles.
    pub is_hurried: bool,
    /// What each tile of a fairly large group earns.
    usual_pop: f32,
    may_blast: bool,
    /// The most that being stuck can pay under the goal.
    best_left_bonus: i64,
}

impl Stakes {
    pub fn new(rules: &SameGameRules, root: &State, goal: Goal) -> Self {
        // Only a lone player pays or earns for the tiles that are left.
        let rules = match root.scores().len() {
            1 => *rules,
            _ => rules.penalty(false).left_bonus(LeftBonus::default()),
        };
        let scored = |points: i64| if goal == Goal::Score { points } else { 0 };
        let worth =
            |tiles| if tiles < rules.min_group as usize { 0 } else { rules.scoring.points(tiles) };
        let sizes = 0..=root.board().colour_counts().into_iter().max().unwrap_or(0);
        let tiles: usize = root.board().colour_counts().iter().sum();
        let is_tight = root.moves_left().is_some_and(|pops| pops as usize * HURRIED < tiles);
        let is_large = root.board().width().max(root.board().height()) > WIDEST_ANNEALED;
        Self {
            is_hurried: is_large && is_tight && goal == Goal::Score && root.gems_left().is_none(),
            rules,
            goal,
            points: sizes.clone().map(worth).map(scored).collect(),
            most_points: sizes.map(|tiles| scored(rules.most_points(tiles))).collect(),
            limit: root.moves_left().map(|pops| pops as u16),
            seeks_gems: root.gems_left().is_some(),
            usual_pop: rules.scoring.points(USUAL_GROUP) as f32 / USUAL_GROUP as f32,
            may_blast: root.may_blast(),
            best_left_bonus: scored(
                rules.left_bonus.points().iter().max().map_or(0, |&it| it.into()),
            ),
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
        self.goal == Goal::Score
            && !matches!(self.rules.scoring, Scoring::Linear | Scoring::FewestMoves)
    }

    /// Whether a board is judged by its [`Spread`].
    #[inline(always)]
    pub fn counts_moves(&self) -> bool {
        self.rules.scoring == Scoring::FewestMoves && !self.seeks_gems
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
            (Goal::Score, _) if self.rules.penalty => {
                self.left_bonus(tally) - penalty(tally.colours.map(usize::from))
            }
            (Goal::Score, _) => self.left_bonus(tally),
        }
    }

    /// The part of being stuck here that is the bonus for few tiles.
    #[inline(always)]
    pub fn left_bonus(&self, tally: &Tally) -> i64 {
        match self.best_left_bonus {
            0 => 0,
            _ => self.rules.left_bonus.for_tiles(tally.colours.iter().sum::<u16>().into()),
        }
    }

    /// The most that any ending pays, in a game that takes at least this many `pops` from the root.
    pub fn best_ending(&self, pops: u16) -> i64 {
        self.ending(&Tally { pops, ..Tally::default() }).max(self.best_left_bonus)
    }

    /// The most that can still be gained in a game that goes on: each colour popped as one group, and
    /// all cleared with the next move, but for colours that are too few for a group.
    #[inline(always)]
    pub fn most_to_gain(&self, tally: &Tally) -> i64 {
        let mut best_end = Tally { pops: tally.pops + 1, ..Tally::default() };
        let mut points = self.gain(0, tally.gems);
        for (&count, left) in tally.colours.iter().zip(&mut best_end.colours) {
            points += self.most_points[usize::from(count)];
            *left = if self.may_blast || self.can_pop(count.into()) { 0 } else { count };
        }
        match self.best_left_bonus {
            0 => points + self.ending(&best_end),
            _ => points + self.best_ending(best_end.pops),
        }
    }

    /// What an unfinished game may still be worth. The commonest colour may yet go in one group.
    #[inline(always)]
    pub fn prospect(&self, earned: i64, tally: &Tally, hindrances: Hindrances) -> Prospect {
        let (lone, under_gems) = (hindrances.lone as f32, hindrances.under_gems as f32);
        let most = tally.colours.into_iter().max().unwrap_or(0);
        let promise = if self.seeks_gems {
            -LONE_TILE_AMONG_GEMS * lone - GEM * f32::from(tally.gems) - UNDER_GEM * under_gems
        } else if self.is_hurried {
            let owed = if self.rules.penalty { penalty(tally.colours.map(usize::from)) } else { 0 };
            let at_stake = if self.rules.penalty { f32::from(most) } else { self.usual_pop };
            -(owed as f32) - LONE_TILE_IN_A_HURRY * at_stake * lone
        } else {
            self.points[usize::from(most)] as f32 - LONE_TILE * lone
        };
        Prospect::Open { promise, ceiling: earned + self.most_to_gain(tally) }
    }

    /// The same, where the stakes [count moves](Self::counts_moves).
    #[inline(always)]
    pub fn prospect_in_moves(&self, earned: i64, tally: &Tally, spread: Spread) -> Prospect {
        let Spread { groups, lone, pops_needed } = spread;
        let lone_tile = if self.can_pop(1) { -LONE_TILE_RELIEF } else { 1.0 };
        let promise = -((groups + pops_needed) as f32 + lone_tile * lone as f32);
        // Under either goal, a game that does not clear is worth −1 at best, before any bonus.
        let stuck = self.best_left_bonus - 1;
        let pops = tally.pops + pops_needed as u16;
        let cleared = self.limit.is_none_or(|limit| pops <= limit).then(|| {
            self.ending(&Tally { pops, ..Tally::default() }) - self.scored(pops_needed.into())
        });
        Prospect::Open { promise, ceiling: earned + cleared.unwrap_or(stuck).max(stuck) }
    }
}
