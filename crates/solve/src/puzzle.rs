//! What the search needs to know about a game.

use repop_core::event::Event;
use repop_core::game::State;
use repop_core::level::Rules;

use super::budget::Work;
use super::plain::{Bubbles, Plain, SameGame};
use super::search::Search;
use super::tiles::Packing;

/// How positions are held and moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    /// A packed board if one takes the level, with the processor's vector instructions.
    Fastest,
    /// A packed board without vector instructions. It finds the same lines.
    Portable,
    /// The rules' own `State`.
    Plain,
}

/// What makes one ending better than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    /// Its score.
    Score,
    /// Less left of what the level asks for: its quotas, or else its gems, or else its coloured pieces.
    /// An ending is worth minus their number, so a cleared level is worth 0.
    Clear,
}

impl Goal {
    /// The value earned so far at `state`.
    pub fn earned(self, state: &State) -> i64 {
        match self {
            Self::Score => state.scores().iter().sum(),
            Self::Clear => 0,
        }
    }

    /// What a game is worth that has ended at `state`.
    pub fn value(self, state: &State) -> i64 {
        match (self, state.quotas_left(), state.gems_left()) {
            (Self::Score, ..) => self.earned(state),
            (Self::Clear, Some(left), _) => -left.iter().map(|(_, n)| i64::from(n)).sum::<i64>(),
            (Self::Clear, _, Some(gems)) => -i64::from(gems),
            (Self::Clear, ..) => -(state.board().colour_counts().iter().sum::<usize>() as i64),
        }
    }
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
pub(super) struct Playout<M> {
    pub moves: Vec<M>,
    pub value: i64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Method {
    Beam,
    /// [`Puzzle::anneal`]
    Annealing,
}

/// One step in the spending of a budget.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Stage {
    pub method: Method,
    /// The stage starts after this share of the best line, below 1.
    pub kept: f64,
    /// The stage may take this share of what is left of the budget.
    pub share: f64,
}

impl Stage {
    pub const fn beam(kept: f64, share: f64) -> Self {
        Self { method: Method::Beam, kept, share }
    }

    pub const fn annealing(kept: f64, share: f64) -> Self {
        Self { method: Method::Annealing, kept, share }
    }
}

/// A beam from the start, and then from ever later points of the best line, where its whole width
/// goes to the continuations of that line.
pub(super) const BEAMS: &[Stage] =
    &[Stage::beam(0.0, 0.75), Stage::beam(0.25, 0.6), Stage::beam(0.5, 0.7), Stage::beam(0.7, 0.9)];

/// A game from some position on, with a goal.
pub(super) trait Puzzle: Sync {
    type Node: Clone + Send + Sync;
    type Move: Copy + PartialEq + Send + Sync;

    /// The most points that chance adds to a promise, so that a layer's nodes are not all alike.
    const JITTER: u64 = 0;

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

    /// Every move, from the largest group down.
    fn moves(&self, node: &Self::Node) -> Vec<Self::Move>;

    fn play(&self, node: &Self::Node, step: Self::Move) -> Self::Node;

    /// The value earned so far.
    fn earned(&self, node: &Self::Node) -> i64;

    /// A hash of all that decides the rest of the game.
    fn key(&self, node: &Self::Node) -> u64;

    /// The value of the game, if it has ended.
    fn ending(&self, node: &Self::Node) -> Option<i64>;

    fn prospect(&self, node: &Self::Node) -> Prospect;

    fn events(&self, step: Self::Move) -> impl Iterator<Item = Event>;

    /// A legal game from the root to its end as a line, if the search can make use of one.
    fn line_of(&self, _events: &[Event]) -> Option<Playout<Self::Move>> {
        None
    }

    /// The stages of a search, to be repeated while the budget lasts.
    fn plan(&self) -> &'static [Stage] {
        BEAMS
    }

    /// The best line from `root` that annealing finds before `until`, a share of the budget.
    /// It is given the best whole line so far. Only a puzzle whose plan anneals implements this.
    fn anneal(
        &self,
        _root: &Self::Node,
        _best: &[Self::Move],
        _: &mut Search,
        _deadline: f64,
    ) -> Option<Playout<Self::Move>> {
        None
    }

    /// The work of making and judging one node.
    fn cost(&self) -> Work;

    /// About the memory that one node takes. It decides how wide a beam may be, so it must not
    /// depend on the machine.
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
pub(super) fn run<T: Task>(task: T, state: &State, goal: Goal, engine: Engine) -> T::Output {
    match (engine, Packing::of(state, goal)) {
        (Engine::Fastest, Some(packing)) => packing.run_fastest(task),
        (Engine::Portable, Some(packing)) => packing.run_portable(task),
        (Engine::Plain, _) | (_, None) => match state.rules() {
            Rules::SameGame(rules) => {
                task.run(&Plain { root: state, goal, guide: SameGame::new(rules, state, goal) })
            }
            Rules::Bubble(_) => {
                task.run(&Plain { root: state, goal, guide: Bubbles::new(state, goal) })
            }
            _ => unreachable!(),
        },
    }
}

/// Folds two words into a hash, by the full product of two numbers that look random.
#[inline(always)]
pub(super) fn mix(hash: u64, words: [u64; 2]) -> u64 {
    let product = u128::from(words[0] ^ hash ^ 0x243F_6A88_85A3_08D3)
        * u128::from(words[1] ^ 0x9E37_79B9_7F4A_7C15);
    product as u64 ^ (product >> 64) as u64
}
