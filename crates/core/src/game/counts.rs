//! A state's counters: the figures that a player watches.

use super::launcher::queued;
use super::{State, bubble};
use crate::board::{Colour, Piece};
use crate::level::{BubbleRules, Quotas, Rules};

impl State {
    /// The gems still to collect, on a level that has any and no quota.
    pub fn gems_left(&self) -> Option<u32> {
        self.position.gems.filter(|_| self.position.wanted.is_none())
    }

    /// What the quotas still ask for, on a level that has any.
    pub fn quotas_left(&self) -> Option<Quotas> {
        Some(self.position.wanted.as_ref()?.left())
    }

    /// The shots, or the pops under a limit, that are still allowed. A swap uses none.
    pub fn moves_left(&self) -> Option<u32> {
        match self.rules() {
            Rules::SameGame(_) => self.position.pops_left,
            Rules::Bubble(rules) => Some(self.position.launcher.shots_left(rules)),
        }
    }

    /// The shots so far, which is 0 in SameGame.
    pub fn fired(&self) -> u32 {
        self.position.launcher.fired
    }

    /// With the rule `descend`, the shots until the ceiling drops: 1 if the next brings it down.
    pub fn shots_until_descent(&self) -> Option<u32> {
        let descend = self.bubble_rules()?.descend;
        Some(descend - self.fired().checked_rem(descend)?)
    }

    /// With the rule `push`, the misses until a new row: 1 if the next brings it in.
    pub fn misses_until_push(&self) -> Option<u32> {
        let push = self.bubble_rules()?.push;
        (push > 0).then(|| push - self.position.launcher.misses)
    }

    /// With the rule `queue`, the bubbles that follow the [`hand`](Self::hand), as far as the last shot.
    pub fn upcoming(&self) -> impl Iterator<Item = Colour> + '_ {
        let beyond_hand = self.hand().and(self.moves_left()).unwrap_or(0).saturating_sub(2);
        (1..=beyond_hand).map_while(|ahead| queued(self.bubble_rules()?, self.dealt() + ahead))
    }
}

#[doc(hidden)]
impl State {
    /// The gems on the board, whether or not they are the goal.
    pub fn gems(&self) -> u32 {
        self.position.gems.unwrap_or(0)
    }

    /// Whether the level has no goal, and is played for points until it is stuck.
    pub fn is_endless(&self) -> bool {
        let position = &self.position;
        position.refills.is_some() && position.wanted.is_none() && position.gems.is_none()
    }

    /// Whether a bomb is on the board, or can be earned.
    pub fn may_blast(&self) -> bool {
        matches!(self.rules(), Rules::SameGame(rules) if rules.earn_bomb > 0)
            || self.board().symbols().contains(&Piece::Bomb.byte())
    }

    /// The colours of new tiles, with the rule `refill`.
    pub fn refill_colours(&self) -> &[Colour] {
        self.position.refills.as_deref().map_or(&[], Vec::as_slice)
    }

    /// How many bubbles, or new tiles, have been dealt. This count and the hand decide all later deals.
    pub fn dealt(&self) -> u32 {
        self.position.launcher.dealt
    }

    /// How many bubbles have been pushed in. This count decides the colours of the next row.
    pub fn pushed(&self) -> u32 {
        self.position.launcher.pushed
    }

    /// The first row that is past the line, in a game that has one.
    pub fn depth(&self) -> Option<usize> {
        Some(bubble::depth(self.bubble_rules()?, self.fired()))
    }

    /// The row just above the launcher, in a game that has one.
    pub fn launch_depth(&self) -> Option<usize> {
        Some(bubble::launch_depth(self.bubble_rules()?, self.board(), self.fired()))
    }

    fn bubble_rules(&self) -> Option<&BubbleRules> {
        match self.rules() {
            Rules::SameGame(_) => None,
            Rules::Bubble(rules) => Some(rules),
        }
    }
}
