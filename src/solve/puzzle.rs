//! What the search needs to know about a game.

use super::bubbles::Bubbles;
use super::budget::Work;
use super::tiles::{self, Instructions, Mask, TileTask, Tiles};
use crate::event::Event;
use crate::game::State;
use crate::level::Rules;

/// What makes one ending better than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    /// Its score.
    Score,
    /// Fewer pieces left. An ending is worth minus their number, so a cleared board is worth 0.
    Clear,
}

/// What a position is worth under the goal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Prospect {
    /// The game has ended, with this value.
    Over(i64),
    Open {
        /// A guess at what is still to gain, good for comparing positions equally many moves in.
        promise: f32,
        /// No ending from here is worth more.
        ceiling: i64,
    },
}

/// A game from some position on, with a goal.
pub(super) trait Puzzle: Sync {
    type Node: Clone + Send + Sync;
    type Move: Copy + Send + Sync;

    fn root(&self) -> Self::Node;

    /// Visits every move with the node that it leads to; or, if there may be more than `limit`, a
    /// sample of up to that many. Returns whether it left none out.
    fn expand(
        &self,
        node: &Self::Node,
        limit: usize,
        rng: &mut fastrand::Rng,
        visit: impl FnMut(Self::Move, &Self::Node),
    ) -> bool;

    fn random_move(&self, node: &Self::Node, rng: &mut fastrand::Rng) -> Option<Self::Move>;

    fn play(&self, node: &Self::Node, step: Self::Move) -> Self::Node;

    /// The value in hand.
    fn earned(&self, node: &Self::Node) -> i64;

    /// A hash of all that decides the rest of the game.
    fn key(&self, node: &Self::Node) -> u64;

    fn prospect(&self, node: &Self::Node) -> Prospect;

    fn events(&self, step: Self::Move) -> impl Iterator<Item = Event>;

    /// The work of making and judging one node.
    fn cost(&self) -> Work;

    /// The memory that one node takes.
    fn node_bytes(&self) -> usize;

    /// Runs `hot`, compiled with any special instructions that this puzzle's methods use.
    fn accelerated<T>(hot: impl FnOnce() -> T) -> T {
        hot()
    }
}

/// Something to do with a puzzle, whose type is known only at run time.
pub(super) trait Task {
    type Output;

    fn run(self, puzzle: &impl Puzzle) -> Self::Output;
}

/// Runs `task` on the game that goes on from `state`, which must have a move left.
pub(super) fn pose<T: Task>(
    state: &State,
    goal: Goal,
    instructions: Instructions,
    task: T,
) -> T::Output {
    struct OnTiles<T>(T);

    impl<T: Task> TileTask for OnTiles<T> {
        type Output = T::Output;

        fn run<M: Mask>(self, tiles: Tiles<M>) -> T::Output {
            self.0.run(&tiles)
        }
    }

    match state.rules() {
        Rules::SameGame(rules) => tiles::pack(rules, state, goal, instructions, OnTiles(task)),
        Rules::Bubble(rules) => task.run(&Bubbles::new(rules, state, goal)),
    }
}

/// Folds two words into a hash, by the full product of two numbers that look random.
#[inline(always)]
pub(super) fn mix(hash: u64, words: [u64; 2]) -> u64 {
    let product = u128::from(words[0] ^ hash ^ 0x243F_6A88_85A3_08D3)
        * u128::from(words[1] ^ 0x9E37_79B9_7F4A_7C15);
    product as u64 ^ (product >> 64) as u64
}
