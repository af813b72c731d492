//! SameGame as a puzzle, on a board packed into bits.

mod anneal;
#[cfg(target_arch = "x86_64")]
mod avx2;
mod legend;
mod mask;
mod pop;
mod shape;

use std::cmp::Reverse;

use repop_core::board::Board;
use repop_core::event::Event;
use repop_core::game::State;
use repop_core::level::{Close, Grid, Reach, Rules, SameGameRules};

use super::budget::Work;
use super::puzzle::{BEAMS, Goal, Playout, Prospect, Puzzle, Stage, Task, mix};
use super::search::Search;
use super::stakes::{Hindrances, Stakes, Tally};
use anneal::Cooling;
use legend::{KIND_BITS, Kinds, Legend, code_of, occupied, spelling};
use mask::{Large, Mask, Medium, Small, Spot, Wide};
use pop::Group;
use shape::Shape;

const ANNEALING: &[Stage] = &[Stage::annealing(0.0, 1.0)];
/// On a large board annealing is slow to start, and does better from a beam's line.
const ANNEALING_A_BEAM: &[Stage] =
    &[Stage::beam(0.0, 0.3), Stage::annealing(0.0, 0.7), Stage::annealing(0.5, 1.0)];
/// Either may find the way where the other does not.
const CLEARING: &[Stage] =
    &[Stage::beam(0.0, 0.2), Stage::annealing(0.0, 0.85), Stage::beam(0.5, 1.0)];
/// With up to this many pieces, a beam may well be complete. A good line lets it prune.
const PROVABLE_PIECES: u32 = 64;
const PROVING: &[Stage] =
    &[Stage::beam(0.0, 0.02), Stage::annealing(0.0, 0.3), Stage::beam(0.0, 1.0)];

/// A pop near the top breaks up no group below it. A sample on a large board reaches this far down.
const SAMPLED_ROWS: u32 = 8;
/// With this few pops left, a colour that was spared must go now or never.
const LAST_POPS: u16 = 4;

/// The options that packed boards follow. A level that uses any other goes the plain way.
const FOLLOWED_RULES: &[&str] = &[
    "grid",
    "scoring",
    "min_group",
    "moves",
    "clear_bonus",
    "penalty",
    "left_bonus",
    "reach",
    "close",
    "seed",
];

/// A position that a packed board can take.
pub(super) struct Packing<'a> {
    rules: &'a SameGameRules,
    state: &'a State,
    /// The board of `state`, turned so that its columns close to the left.
    board: Board,
    goal: Goal,
    legend: Legend,
    extent: usize,
}

impl<'a> Packing<'a> {
    /// `None` unless the game is SameGame, with no more kinds of piece than a [`Legend`] can name.
    pub fn of(state: &'a State, goal: Goal) -> Option<Self> {
        let Rules::SameGame(rules) = state.rules() else { return None };
        // A mirror may swap the columns of a hex grid that sit higher with those that sit lower.
        if !state.rules().changed().all(|(rule, _)| FOLLOWED_RULES.contains(&rule.key))
            || (rules.grid, rules.close) == (Grid::Hex, Close::Right)
        {
            return None;
        }
        let board = shape::leftwards(state.board(), rules);
        let (legend, extent) = (Legend::of(&board)?, shape::extent(&board));
        (extent <= Large::SIDE).then_some(Self { rules, state, board, goal, legend, extent })
    }

    /// Runs `task` with vector instructions, if the processor has them and the board fits.
    pub fn run_fastest<T: Task>(&self, task: T) -> T::Output {
        #[cfg(target_arch = "x86_64")]
        if self.extent <= Small::SIDE {
            return avx2::run(self, task).unwrap_or_else(|task| self.run_portable(task));
        }
        self.run_portable(task)
    }

    /// Runs `task` on the smallest mask that holds the board.
    pub fn run_portable<T: Task>(&self, task: T) -> T::Output {
        match self.extent {
            ..=Small::SIDE => task.run(&self.tiles::<Small>()),
            // Each mask is a copy of the whole search, and the web page has room for only two.
            _ if cfg!(target_family = "wasm") => task.run(&self.tiles::<Large>()),
            extent if extent <= Medium::SIDE => task.run(&self.tiles::<Medium>()),
            extent if extent <= Wide::SIDE => task.run(&self.tiles::<Wide>()),
            _ => task.run(&self.tiles::<Large>()),
        }
    }

    fn tiles<M: Mask>(&self) -> Tiles<M> {
        let kinds = self.legend.encode(&self.board);
        let earned = self.goal.earned(self.state);
        let in_pairs = self.rules.min_group > 1 && self.rules.reach == Reach::Any;
        let mut tiles = Tiles {
            shape: Shape::of(&self.board, self.rules),
            anneals: in_pairs && !self.state.rules().counts_moves(),
            fewest_handles: if in_pairs { 2 } else { 1 },
            legend: self.legend.clone(),
            stakes: Stakes::new(self.rules, self.state, self.goal),
            root: Node { kinds, tally: Tally::default(), earned },
        };
        tiles.root.tally = tiles.tally(&kinds, 0);
        tiles
    }
}

#[derive(Clone)]
struct Node<M> {
    kinds: Kinds<M>,
    tally: Tally,
    /// Without the bonus or the penalty.
    earned: i64,
}

struct Tiles<M> {
    shape: Shape<M>,
    /// Annealing looks for pairs anywhere, and trades pops for points.
    anneals: bool,
    /// The fewest [handles](Self::handles) that a group can have.
    fewest_handles: usize,
    legend: Legend,
    stakes: Stakes,
    root: Node<M>,
}

impl<M: Mask> Tiles<M> {
    /// On a larger board, a change to a game costs too much to replay.
    const ANNEALS: bool = M::SIDE <= Medium::SIDE;

    #[inline(always)]
    fn child(&self, node: &Node<M>, group: &Group<M>) -> Node<M> {
        let (mut kinds, mut tally) = (node.kinds, node.tally);
        let gems = self.pop(&mut kinds, group);
        tally.pops += 1;
        match self.legend.specials {
            Some(_) => tally = self.tally(&kinds, tally.pops),
            None => tally.colours[group.colour] -= group.size as u16,
        }
        Node { kinds, tally, earned: node.earned + self.stakes.gain(group.size, gems) }
    }

    /// Up to `limit` groups at random. Where large groups pay, it spares the commonest colour while
    /// it can, so that its tiles gather, and works down a large board from the top. When pops are
    /// short, it takes the largest.
    fn sample(&self, node: &Node<M>, limit: usize, rng: &mut fastrand::Rng) -> Vec<Group<M>> {
        let is_ending = self.stakes.limit.is_some_and(|limit| limit - node.tally.pops <= LAST_POPS);
        // Listing the groups of the largest boards is too slow for every move.
        if !Self::ANNEALS && (is_ending || self.stakes.is_hurried && M::SIDE <= Wide::SIDE) {
            let largest = self.moves(node).into_iter().take(limit);
            return largest.map(|spot| self.group_at(&node.kinds, spot)).collect();
        }
        let mut draw = |mut among: M| -> Vec<Group<M>> {
            let groups = std::iter::from_fn(|| {
                M::accelerated(
                    #[inline(always)]
                    || self.random_group(&node.kinds, &mut among, rng),
                )
            });
            groups.take(limit).collect()
        };
        let spared = (0..self.legend.colours)
            .max_by_key(|&colour| node.tally.colours[colour])
            .filter(|_| self.stakes.rewards_large_groups() && !self.stakes.is_hurried)
            .map_or(M::empty(), |colour| self.coloured(&node.kinds, colour));
        let handles = self.handles(&node.kinds);
        let mut others = handles.without(spared);
        if !Self::ANNEALS && !spared.is_empty() {
            others = others.highest(SAMPLED_ROWS);
        }
        let others = draw(others);
        if others.is_empty() { draw(handles) } else { others }
    }
}

impl<M: Mask> Puzzle for Tiles<M> {
    type Node = Node<M>;
    type Move = Spot;

    fn root(&self) -> Node<M> {
        self.root.clone()
    }

    #[inline(always)]
    fn expand(
        &self,
        node: &Node<M>,
        limit: usize,
        rng: &mut fastrand::Rng,
        mut visit: impl FnMut(Spot, &Node<M>),
    ) -> bool {
        let complete = self.handles(&node.kinds).count() as usize / self.fewest_handles <= limit;
        if complete {
            self.each_group(
                &node.kinds,
                #[inline(always)]
                |group| visit(group.spot, &self.child(node, group)),
            );
        } else {
            for group in self.sample(node, limit, rng) {
                visit(group.spot, &self.child(node, &group));
            }
        }
        complete
    }

    fn moves(&self, node: &Node<M>) -> Vec<Spot> {
        let mut moves = Vec::with_capacity(32);
        M::accelerated(
            #[inline(always)]
            || self.each_group(&node.kinds, |group| moves.push((group.spot, group.size))),
        );
        moves.sort_by_key(|&(_, size)| Reverse(size));
        moves.into_iter().map(|(spot, _)| spot).collect()
    }

    #[inline(never)]
    fn play(&self, node: &Node<M>, spot: Spot) -> Node<M> {
        M::accelerated(
            #[inline(always)]
            || self.child(node, &self.group_at(&node.kinds, spot)),
        )
    }

    #[inline(always)]
    fn earned(&self, node: &Node<M>) -> i64 {
        node.earned
    }

    #[inline(always)]
    fn key(&self, node: &Node<M>) -> u64 {
        let mut key = self.stakes.limit.map_or(0, |_| mix(1, [node.tally.pops.into(), 0]));
        for kind in 0..self.legend.len() {
            let pieces = spelling(&node.kinds, code_of(kind));
            key = key.wrapping_add(pieces.hash(mix(0, [kind as u64, 0])));
        }
        key
    }

    #[inline(always)]
    fn ending(&self, Node { kinds, tally, earned }: &Node<M>) -> Option<i64> {
        let is_over = self.stakes.ends_early(tally.gems, tally.pops) || !self.has_group(kinds);
        is_over.then(|| earned + self.stakes.ending(tally))
    }

    #[inline(always)]
    fn prospect(&self, node: &Node<M>) -> Prospect {
        if let Some(value) = self.ending(node) {
            return Prospect::Over(value);
        }
        let lone = self.loose(&node.kinds).without(self.paired(&node.kinds)).count();
        if self.stakes.counts_moves() {
            let spread = self.spread(&node.kinds, lone);
            return self.stakes.prospect_in_moves(node.earned, &node.tally, spread);
        }
        let hindrances = Hindrances { lone, under_gems: self.under_gems(&node.kinds) };
        self.stakes.prospect(node.earned, &node.tally, hindrances)
    }

    fn events(&self, spot: Spot) -> impl Iterator<Item = Event> {
        std::iter::once(Event::Pop(self.shape.cell(spot)))
    }

    fn line_of(&self, events: &[Event]) -> Option<Playout<Spot>> {
        let spot = |&event| match event {
            Event::Pop(cell) => Some(self.shape.spot(cell)),
            _ => None,
        };
        let moves: Vec<Spot> =
            events.iter().map(spot).collect::<Option<_>>().filter(|_| Self::ANNEALS)?;
        let end = moves.iter().fold(self.root(), |node, &spot| self.play(&node, spot));
        Some(Playout { value: self.ending(&end)?, moves })
    }

    fn plan(&self) -> &'static [Stage] {
        match (self.stakes.goal, occupied(&self.root.kinds).count()) {
            _ if !(Self::ANNEALS && self.anneals) => BEAMS,
            (_, ..=PROVABLE_PIECES) => PROVING,
            (Goal::Clear, _) => CLEARING,
            (Goal::Score, _) if M::SIDE > Small::SIDE => ANNEALING_A_BEAM,
            (Goal::Score, _) => ANNEALING,
        }
    }

    fn anneal(
        &self,
        root: &Node<M>,
        best: &[Spot],
        search: &mut Search,
        until: f64,
    ) -> Option<Playout<Spot>> {
        if !Self::ANNEALS {
            return None;
        }
        let cooling = Cooling::new(self, root, search, until);
        // The other plans mend a beam's line, or leave most of the work to a beam.
        let run = if self.plan() == ANNEALING { Cooling::tournament } else { Cooling::once };
        run(&cooling, best, search)
    }

    fn cost(&self) -> Work {
        if self.legend.specials.is_some() { 2 * M::COST } else { M::COST }
    }

    fn node_bytes(&self) -> usize {
        32 + KIND_BITS * M::SIDE * M::SIDE.next_power_of_two() / 8
    }

    #[inline(always)]
    fn accelerated<T>(hot: impl FnOnce() -> T) -> T {
        M::accelerated(hot)
    }
}

#[cfg(test)]
mod tests;
