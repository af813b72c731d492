//! Crosses two games: in a few columns, one takes the moves that the other made there.
//!
//! A pop disturbs only its own columns, so what one chain has found on the left often goes with what
//! another has found on the right. That ends with the great pop, which moves the whole board.

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::repair::Step;

/// How many columns are taken. They may reach past a side of the board.
const WIDTHS: RangeInclusive<u8> = 3..=8;

/// Some neighbouring columns of a `game`, by the numbers in its tags.
pub(super) fn random_columns(game: &[Step], rng: &mut Rng) -> RangeInclusive<u8> {
    let (width, highest) =
        (rng.u8(WIDTHS), game.iter().map(|step| step.tag.column).max().unwrap_or(1));
    let last = rng.u8(1..highest + width);
    last.saturating_sub(width - 1)..=last
}

/// Makes `child` the steps of `own`, with those of `mate` in these `columns` before the `great` pop.
/// Returns the first step at which it differs from `own`.
pub(super) fn cross(
    [own, mate]: [&[Step]; 2],
    great: &Step,
    columns: RangeInclusive<u8>,
    child: &mut Vec<Step>,
) -> Option<usize> {
    let is_crossed = |step: &&Step| {
        columns.contains(&step.tag.column)
            && step.pieces > great.pieces
            && step.size < great.size / 2
    };
    let mut taken = mate.iter().filter(is_crossed).peekable();
    child.clear();
    // The pieces that are left tell how far on a game is.
    for step in own.iter().filter(|step| !is_crossed(step)) {
        child.extend(std::iter::from_fn(|| taken.next_if(|it| it.pieces > step.pieces)));
        child.push(*step);
    }
    own.iter().zip(child).position(|(old, new)| old.tag != new.tag)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// From each step's column, the pieces before it, and its size.
    fn game(steps: &[(u8, u16, u16)]) -> Vec<Step> {
        let step = |&(column, pieces, size)| {
            let mut step = Step { pieces, size, ..Step::default() };
            step.tag.column = column;
            step
        };
        steps.iter().map(step).collect()
    }

    #[test]
    fn only_small_pops_in_the_columns_and_before_the_great_pop_are_exchanged() {
        let own = game(&[(1, 60, 2), (5, 58, 2), (2, 56, 6), (5, 50, 20), (6, 30, 2)]);
        let mate = game(&[(1, 60, 3), (6, 57, 2), (4, 55, 3), (5, 52, 20), (5, 32, 2)]);
        let mut child = Vec::new();
        assert_eq!(cross([&own, &mate], &own[3], 4..=6, &mut child), Some(1));
        let columns = Vec::from_iter(child.iter().map(|step| (step.tag.column, step.pieces)));
        assert_eq!(columns, [(1, 60), (6, 57), (2, 56), (4, 55), (5, 50), (6, 30)]);
        assert_eq!(cross([&own, &mate], &own[3], 7..=9, &mut child), None);
    }
}
