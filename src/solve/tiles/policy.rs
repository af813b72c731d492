//! The odds of each move in a playout, and how they lean towards a good game.
//!
//! The arithmetic is only what IEEE 754 defines exactly, so every machine gets the same bits.

/// A move, as a hash of its cells and colour. Two moves that share one only blur the policy.
pub(super) type Code = u16;

const CODES: usize = 1 << Code::BITS;
/// Odds stay between this and its inverse, so that their sums are finite.
const LONGEST_ODDS: f32 = 1e30;

/// The choice at each move of a game, kept so that learning needs no replay.
#[derive(Default)]
pub(super) struct Offers {
    codes: Vec<Code>,
    /// For each move, how many codes were on offer, and the one that was taken.
    moves: Vec<(usize, Code)>,
}

impl Offers {
    pub fn len(&self) -> usize {
        self.codes.len()
    }

    pub fn clear(&mut self) {
        self.codes.clear();
        self.moves.clear();
    }

    #[inline(always)]
    pub fn push(&mut self, offered: impl ExactSizeIterator<Item = Code>, taken: Code) {
        self.moves.push((offered.len(), taken));
        self.codes.extend(offered);
    }
}

pub(super) struct Policy {
    odds: Box<[f32; CODES]>,
    /// Room for `adapt` to work in.
    chances: Vec<f32>,
}

impl Policy {
    pub fn uniform() -> Self {
        Self {
            odds: vec![1.0; CODES].try_into().expect("the length is right"),
            chances: Vec::new(),
        }
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.odds.copy_from_slice(&other.odds[..]);
    }

    #[inline(always)]
    pub fn odds(&self, code: Code) -> f32 {
        self.odds[usize::from(code)]
    }

    /// Makes a game likelier: one step up the gradient of its log-probability. The log of each
    /// move's odds gains 1 where it was taken, and loses its chance wherever it was on offer.
    #[inline(always)]
    pub fn adapt(&mut self, game: &Offers) {
        let (odds, chances) = (&mut *self.odds, &mut self.chances);
        chances.clear();
        chances.extend(game.codes.iter().map(|&code| odds[usize::from(code)]));
        let mut rest = &mut chances[..];
        for &(count, taken) in &game.moves {
            let offered;
            (offered, rest) = rest.split_at_mut(count);
            let scale = 1.0 / offered.iter().sum::<f32>();
            offered.iter_mut().for_each(|chance| *chance *= scale);
            let taken = &mut odds[usize::from(taken)];
            *taken = (*taken * exp(1.0)).min(LONGEST_ODDS);
        }
        chances.iter_mut().for_each(|chance| *chance = 1.0 / exp(*chance));
        for (&code, factor) in game.codes.iter().zip(chances) {
            let offered = &mut odds[usize::from(code)];
            *offered = (*offered * *factor).max(1.0 / LONGEST_ODDS);
        }
    }
}

/// Near enough from 0 to 1. The platform's own differs between machines.
#[inline(always)]
fn exp(x: f32) -> f32 {
    1.0 + x * (1.0 + x * (0.5 + x * (1.0 / 6.0 + x / 20.0)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn adapting_follows_the_gradient() {
        let mut game = Offers::default();
        game.push([1, 2, 3, 4].into_iter(), 1);
        game.push([2, 3].into_iter(), 2);
        let mut policy = Policy::uniform();
        policy.adapt(&game);
        let expected = [0.0, 1.0 - 0.25, 1.0 - 0.25 - 0.5, -0.25 - 0.5, -0.25];
        for (code, log_odds) in (0..).zip(expected) {
            assert!((policy.odds(code).ln() - log_odds).abs() < 0.002, "{code}");
        }
    }
}
