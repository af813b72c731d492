//! A level's limit on moves or shots.

use repop_core::level::{Level, Rules};

/// The highest limit that a level can have.
const HIGHEST: u32 = 10_000;

/// The most moves or shots that `level` allows, if it has a limit.
pub fn limit_of(level: &Level) -> Option<u32> {
    match level.rules() {
        Rules::SameGame(rules) => Some(rules.moves).filter(|&moves| moves > 0),
        Rules::Bubble(rules) => Some(rules.shots),
        _ => unreachable!(),
    }
}

/// The board and rules of `level` with this `limit`, or with none, if the rules allow that.
pub fn with_limit(level: &Level, limit: Option<u32>) -> Option<Level> {
    let mut rules = level.rules().clone();
    match &mut rules {
        Rules::SameGame(rules) => rules.moves = limit.unwrap_or(0),
        Rules::Bubble(rules) => rules.shots = limit?,
        _ => unreachable!(),
    }
    Level::new(rules, level.rows()).ok().filter(|_| limit != Some(0))
}

/// `level` with as many moves or shots as can be had. It is the same whatever the limit was.
pub(super) fn lifted(level: &Level) -> Level {
    with_limit(level, Some(HIGHEST)).expect("any rules allow the highest limit")
}
