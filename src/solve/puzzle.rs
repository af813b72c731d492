//! What the search needs to know about a game.

use super::bubbles::Bubbles;
use super::budget::Work;
use super::search::Search;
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

/// Moves that end the game, and what that ending is worth.
pub(super) struct Line<M> {
    pub moves: Vec<M>,
    pub value: i64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Method {
    Beam,
    /// [`Puzzle::playouts`]
    Playouts,
}

/// One step in the spending of a budget.
#[derive(Clone, Copy)]
pub(super) struct Stage {
    pub method: Method,
    /// It starts after this share of the best line, below 1.
    pub kept: f64,
    /// It may take this share of what is left of the budget.
    pub share: f64,
}

impl Stage {
    pub const fn beam(kept: f64, share: f64) -> Self {
        Self { method: Method::Beam, kept, share }
    }

    pub const fn playouts(kept: f64, share: f64) -> Self {
        Self { method: Method::Playouts, kept, share }
    }
}

/// A beam from the start, and then from ever later points of the best line, where its whole width
/// goes to the continuations of that line.
pub(super) const BEAMS: &[Stage] =
    &[Stage::beam(0.0, 0.75), Stage::beam(0.25, 0.6), Stage::beam(0.5, 0.7), Stage::beam(0.7, 0.9)];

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

    /// The stages of a search, to be repeated while the budget lasts.
    fn plan(&self) -> &'static [Stage] {
        BEAMS
    }

    /// The best line from `root` that learning from random games finds before `deadline`, a share of
    /// the budget. Only a game whose plan asks for it needs to have one.
    fn playouts(
        &self,
        _root: &Self::Node,
        _: &mut Search,
        _deadline: f64,
    ) -> Option<Line<Self::Move>> {
        None
    }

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
