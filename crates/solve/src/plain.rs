//! Any level as a puzzle. The rules themselves make each move, so no rule is written twice.

mod bubbles;
mod quotas;
mod samegame;

use std::cmp::Reverse;

pub(super) use bubbles::{Bubbles, clusters_to_go, joined_by};
pub(super) use quotas::shortfall;
pub(super) use samegame::{SameGame, hindrances};

use repop_core::event::Event;
use repop_core::game::{IllegalMove, State};

use super::budget::Work;
use super::puzzle::{Goal, Prospect, Puzzle, mix};

/// What a search must know of a game beyond its rules.
pub(super) trait Guide: Sync {
    type Move: Copy + PartialEq + Send + Sync;

    /// See [`Puzzle::JITTER`].
    const JITTER: u64 = 0;

    /// The legal moves, without any two that give the same position.
    fn moves(&self, state: &State) -> Vec<Self::Move>;

    fn events(step: Self::Move) -> impl Iterator<Item = Event>;

    fn advance(state: &mut State, step: Self::Move) -> Result<(), IllegalMove> {
        Self::events(step).try_for_each(|event| state.advance(event))
    }

    /// A quick guess at how much a move removes.
    fn yield_of(state: &State, step: Self::Move) -> usize;

    /// What an unfinished game may still be worth.
    fn prospect(&self, state: &State) -> Prospect;
}

pub(super) struct Plain<'a, G> {
    pub root: &'a State,
    pub goal: Goal,
    pub guide: G,
}

impl<G: Guide> Puzzle for Plain<'_, G> {
    type Node = State;
    type Move = G::Move;

    const JITTER: u64 = G::JITTER;

    fn root(&self) -> State {
        self.root.clone()
    }

    fn expand(
        &self,
        state: &State,
        limit: usize,
        rng: &mut fastrand::Rng,
        mut visit: impl FnMut(G::Move, &State),
    ) -> bool {
        let mut moves = self.guide.moves(state);
        let complete = moves.len() <= limit;
        if !complete {
            moves.sort_by_cached_key(|&step| (Reverse(G::yield_of(state, step)), rng.u32(..)));
        }
        for &step in moves.iter().take(limit) {
            if let Some(child) = after::<G>(state, step) {
                visit(step, &child);
            }
        }
        complete
    }

    fn moves(&self, state: &State) -> Vec<G::Move> {
        let mut moves = self.guide.moves(state);
        moves.sort_by_cached_key(|&step| Reverse(G::yield_of(state, step)));
        moves
    }

    /// A move that the rules refuse changes nothing.
    fn play(&self, state: &State, step: G::Move) -> State {
        after::<G>(state, step).unwrap_or_else(|| state.clone())
    }

    fn earned(&self, state: &State) -> i64 {
        self.goal.earned(state)
    }

    fn key(&self, state: &State) -> u64 {
        let hand = state.hand().map_or(0, |hand| 16 * hand.current.index() + hand.next.index());
        let counts = [state.moves_left(), state.misses_until_push()].map(|it| it.unwrap_or(0));
        let [left, misses, dealt, pushed] =
            [counts[0], counts[1], state.dealt(), state.pushed()].map(u64::from);
        let start = mix(mix(0, [hand as u64, left << 32 | misses]), [dealt, pushed]);
        let start = quotas::progress(state).fold(start, |hash, left| mix(hash, [left, 0]));
        state.board().symbols().chunks(16).fold(start, |hash, symbols| {
            let mut bytes = [0; 16];
            bytes[..symbols.len()].copy_from_slice(symbols);
            let bits = u128::from_le_bytes(bytes);
            mix(hash, [bits as u64, (bits >> 64) as u64])
        })
    }

    fn ending(&self, state: &State) -> Option<i64> {
        (!state.has_moves()).then(|| self.goal.value(state))
    }

    fn prospect(&self, state: &State) -> Prospect {
        self.ending(state).map_or_else(|| self.guide.prospect(state), Prospect::Over)
    }

    fn events(&self, step: G::Move) -> impl Iterator<Item = Event> {
        G::events(step)
    }

    fn cost(&self) -> Work {
        16 + self.root.board().symbols().len() as Work / 4
    }

    fn node_bytes(&self) -> usize {
        128 + self.root.board().symbols().len()
    }
}

fn after<G: Guide>(state: &State, step: G::Move) -> Option<State> {
    let mut next = state.clone();
    G::advance(&mut next, step).ok().map(|()| next)
}
