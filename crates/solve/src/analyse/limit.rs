//! A level's limit on moves or shots.

use repop_core::level::{Level, Rules};

use super::moves::Line;

/// The most moves or shots that `level` allows, if it has a limit.
pub fn limit_of(level: &Level) -> Option<u32> {
    match level.rules() {
        Rules::SameGame(rules) => Some(rules.moves).filter(|&moves| moves > 0),
        Rules::Bubble(rules) => Some(rules.shots),
        _ => unreachable!(),
    }
}

fn with_limit(level: &Level, limit: u32) -> Option<Level> {
    let mut rules = level.rules().clone();
    match &mut rules {
        Rules::SameGame(rules) => rules.moves = limit,
        Rules::Bubble(rules) => rules.shots = limit,
        _ => unreachable!(),
    }
    Level::new(rules, level.rows()).ok().filter(|_| limit > 0)
}

/// The board and rules of `level`, with just the moves or shots for `line`.
pub fn limited_to(level: &Level, line: &Line) -> Option<Level> {
    with_limit(level, line.limit())
}

/// The board and rules of `level`, with one move or shot too few for `line`.
pub(super) fn tighter_than(level: &Level, line: &Line) -> Option<Level> {
    with_limit(level, line.limit().checked_sub(1)?)
}
