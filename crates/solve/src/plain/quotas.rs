//! How far a game is from meeting its quotas.

use repop_core::game::State;
use repop_core::level::{Quota, Quotas};

/// A crate, ice or a gem takes about as much play as this many tiles of a colour.
const SPECIAL_PIECE: f32 = 4.0;
/// A whole quota of points counts as this many tiles.
const ALL_THE_POINTS: f32 = 40.0;

/// What the quotas of `state` still ask for, measured in tiles of a colour; or `None` if it has none.
pub(crate) fn shortfall(state: &State) -> Option<f32> {
    let weight = |quota| match quota {
        Quota::Colour(_) => 1.0,
        Quota::Score => ALL_THE_POINTS / state.rules().goal().get(quota) as f32,
        _ => SPECIAL_PIECE,
    };
    Some(state.quotas_left()?.iter().map(|(quota, left)| weight(quota) * left as f32).sum())
}

/// The numbers that tell two games apart whose quotas have got unequally far.
pub(super) fn progress(state: &State) -> impl Iterator<Item = u64> {
    let count = move |left: Quotas| {
        state.rules().goal().iter().map(move |(quota, _)| match quota {
            // A score can fall again, so it matters how far past its quota it is.
            Quota::Score => state.scores().iter().sum::<i64>() as u64,
            _ => left.get(quota).into(),
        })
    };
    state.quotas_left().into_iter().flat_map(count)
}
