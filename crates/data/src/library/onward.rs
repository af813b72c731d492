//! Where a finished game leads.

use repop_core::daily::Daily;
use repop_core::level::Level;
use repop_core::play::{Credit, Ending};

use super::{Card, Catalogue, Origin};

/// What to offer the player after a game.
#[derive(Clone, Debug)]
pub enum Onward {
    /// The next level of the collection.
    Next(Card),
    /// The same level again, alone.
    TryAgain,
    /// A new random board like this one.
    AnotherBoard,
    /// The same level again, with the same two players.
    Rematch,
}

impl Catalogue {
    /// One or two ways on, the likeliest first.
    pub fn onward(
        &self,
        level: &Level,
        origin: &Origin,
        ending: Ending,
        players: usize,
    ) -> Vec<Onward> {
        let is_random = ending.credit != Credit::Borrowed
            && self.find(level).is_none()
            && Daily::of(level).is_none();
        let next = self.place(level, origin).and_then(|(list, index)| {
            let mut later = list.cards[index + 1..].iter().chain(self.later_chapters(list));
            later.find(|card| card.playable).cloned()
        });
        let other = if is_random { Some(Onward::AnotherBoard) } else { next.map(Onward::Next) };
        let mut ways = vec![if players > 1 { Onward::Rematch } else { Onward::TryAgain }];
        let moves_on = players == 1 && (is_random || level.is_completed_by(ending.outcome));
        ways.extend(other);
        if moves_on {
            ways.reverse();
        }
        ways
    }
}
