//! The launcher of Bubble Shooter: the held bubbles, the deal, and its counters. It deals SameGame's
//! new tiles too.

use crate::board::Colour;
use crate::level::BubbleRules;

/// The two bubbles that the player holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hand {
    /// The bubble that a shot fires.
    pub current: Colour,
    /// The bubble after that.
    pub next: Colour,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Launcher {
    pub hand: Option<Hand>,
    pub fired: u32,
    pub dealt: u32,
    /// The misses since a push was last due. Stays 0 without the rule `push`.
    pub misses: u32,
    /// The bubbles that pushes have brought in.
    pub pushed: u32,
}

impl Launcher {
    pub fn shots_left(self, rules: &BubbleRules) -> u32 {
        rules.shots - self.fired
    }

    /// Counts a miss, and says whether a push is due.
    pub fn miss(&mut self, rules: &BubbleRules) -> bool {
        let Some(misses) = (self.misses + 1).checked_rem(rules.push) else { return false };
        self.misses = misses;
        misses == 0
    }

    /// Makes `held` current and deals the next. A random deal replaces a colour that is gone.
    pub fn reload(&mut self, rules: &BubbleRules, held: Option<Colour>, on_board: &[Colour]) {
        let on_board = if on_board.is_empty() { &[Colour::Red] } else { on_board };
        let held = held.filter(|colour| !rules.queue.is_empty() || on_board.contains(colour));
        let current = held.unwrap_or_else(|| self.deal(rules, on_board));
        self.hand = Some(Hand { current, next: self.deal(rules, on_board) });
    }

    fn deal(&mut self, rules: &BubbleRules, on_board: &[Colour]) -> Colour {
        self.dealt += 1;
        queued(rules, self.dealt).unwrap_or_else(|| random(rules.seed.into(), self.dealt, on_board))
    }

    /// The next new tile of a SameGame board that refills.
    pub fn deal_tile(&mut self, seed: u32, colours: &[Colour]) -> Colour {
        self.dealt += 1;
        random(seed.into(), self.dealt, colours)
    }

    /// The next bubble of a pushed row. Its seed is over 32 bits, so no player's deal shares it.
    pub fn deal_pushed(&mut self, rules: &BubbleRules, on_board: &[Colour]) -> Colour {
        self.pushed += 1;
        random(u64::from(rules.seed) + (1 << 32), self.pushed, on_board)
    }
}

/// Deal `k`, if the level has a queue.
pub(super) fn queued(rules: &BubbleRules, k: u32) -> Option<Colour> {
    Some(rules.queue[(k as usize - 1).checked_rem(rules.queue.len())?])
}

/// Random deal `k`, by SplitMix64. `on_board` is in palette order, and not empty.
fn random(seed: u64, k: u32, on_board: &[Colour]) -> Colour {
    let z = seed.wrapping_add(u64::from(k).wrapping_mul(0x9E37_79B9_7F4A_7C15));
    let z = (z ^ (z >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    on_board[((z ^ (z >> 31)) % on_board.len() as u64) as usize]
}
