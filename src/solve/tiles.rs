//! SameGame as a puzzle, on a board packed into bits.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod field;
mod mask;
mod nrpa;
mod playout;
mod policy;

pub(super) use field::Group;
pub(super) use mask::{Mask, Spot};

use super::budget::Work;
use super::puzzle::{BEAMS, Goal, Line, Prospect, Puzzle, Stage, mix};
use super::search::Search;
use crate::event::Event;
use crate::game::State;
use crate::game::samegame::penalty;
use crate::level::{SameGameRules, Scoring};
use field::{Field, Heap};
use mask::{Large, Medium, Small};

/// Playouts find the best openings, and a beam can try every ending.
const LEARNING: &[Stage] = &[
    Stage::playouts(0.0, 0.8),
    Stage::playouts(0.3, 0.5),
    Stage::playouts(0.5, 0.6),
    Stage::beam(0.7, 1.0),
];
/// With more tiles than this, too few playouts fit in a budget to learn from.
const LEARNABLE_TILES: u32 = 500;
/// With up to this many tiles, a beam may well be complete. A good line lets it prune.
const PROVABLE_TILES: u32 = 64;
const PROVING: &[Stage] = &[
    Stage::beam(0.0, 0.02),
    Stage::playouts(0.0, 0.1),
    Stage::beam(0.0, 0.8),
    Stage::beam(0.3, 1.0),
];

/// What a beam holds against a tile that touches none of its colour, in points.
const LONE_TILE: f32 = 15.0;

/// Which of the processor's instructions to use. The results are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Instructions {
    Fastest,
    Portable,
}

/// Something to do with a packed board, whose mask is chosen at run time.
pub(super) trait TileTask {
    type Output;

    fn run<M: Mask>(self, tiles: Tiles<M>) -> Self::Output;
}

/// Runs `task` on the board of `state`, in the smallest mask that holds it.
pub(super) fn pack<T: TileTask>(
    rules: &SameGameRules,
    state: &State,
    goal: Goal,
    instructions: Instructions,
    task: T,
) -> T::Output {
    let packing = Packing { rules, state, goal };
    let extent = field::extent(state.board());
    if extent > Medium::SIDE {
        return task.run(packing.tiles::<Large>());
    }
    if extent > Small::SIDE {
        return task.run(packing.tiles::<Medium>());
    }
    let vectorised = match instructions {
        #[cfg(target_arch = "x86_64")]
        Instructions::Fastest => avx2::pack(packing, task),
        _ => Err(task),
    };
    vectorised.unwrap_or_else(|task| task.run(packing.tiles::<Small>()))
}

#[derive(Clone, Copy)]
struct Packing<'a> {
    rules: &'a SameGameRules,
    state: &'a State,
    goal: Goal,
}

impl Packing<'_> {
    fn tiles<M: Mask>(self) -> Tiles<M> {
        let Self { rules, state, goal } = self;
        let (field, heap) = Field::pack(state.board());
        let min_group = rules.min_group as usize;
        let worth = |tiles: usize| match goal {
            Goal::Score if tiles >= min_group => rules.scoring.points(tiles),
            _ => 0,
        };
        let most = heap.counts.into_iter().max().unwrap_or(0);
        let earned = if goal == Goal::Score { super::total_score(state) } else { 0 };
        Tiles {
            field,
            root: Node { heap, earned },
            rules: SameGameRules { penalty: rules.penalty && state.scores().len() == 1, ..*rules },
            goal,
            points: (0..=most.into()).map(worth).collect(),
        }
    }
}

#[derive(Clone)]
pub(super) struct Node<M> {
    heap: Heap<M>,
    /// Without the bonus or the penalty.
    earned: i64,
}

pub(super) struct Tiles<M> {
    field: Field<M>,
    root: Node<M>,
    rules: SameGameRules,
    goal: Goal,
    /// What a group is worth under the goal, by its size.
    points: Vec<i64>,
}

impl<M: Mask> Tiles<M> {
    /// Playouts keep a mask for each group, which is too slow with the largest.
    const LEARNS: bool = M::SIDE <= Medium::SIDE;

    /// Visits each group that can be popped, with one of its cells.
    #[inline(always)]
    pub fn each_move(&self, node: &Node<M>, mut visit: impl FnMut(Spot, &Group<M>)) {
        self.field.each_group(
            &node.heap,
            #[inline(always)]
            |spot, group| {
                if self.can_pop(group.size) {
                    visit(spot, group);
                }
            },
        );
    }

    /// What the mover gains by the ending, if `node` is one.
    #[inline(always)]
    pub fn ending(&self, node: &Node<M>) -> Option<i64> {
        let counts = node.heap.counts.map(usize::from);
        (!self.has_move(&node.heap)).then(|| self.worth_of_leaving(counts))
    }

    #[inline(always)]
    fn can_pop(&self, tiles: usize) -> bool {
        tiles >= self.rules.min_group as usize
    }

    #[inline(always)]
    fn has_move(&self, heap: &Heap<M>) -> bool {
        let mut paired = self.field.paired(heap);
        if self.can_pop(2) {
            return !paired.is_empty();
        }
        while let Some(spot) = paired.first() {
            let group = self.field.group_at(heap, spot);
            if self.can_pop(group.size) {
                return true;
            }
            paired = paired.without(group.tiles);
        }
        false
    }

    /// What it is worth to end with this many tiles of each colour.
    #[inline]
    fn worth_of_leaving(&self, counts: [usize; field::PALETTE]) -> i64 {
        let left: usize = counts.iter().sum();
        match self.goal {
            Goal::Clear => -(left as i64),
            Goal::Score if left == 0 => self.rules.clear_bonus.into(),
            Goal::Score if self.rules.penalty => -penalty(counts),
            Goal::Score => 0,
        }
    }

    /// The most that can still be gained: each colour popped as one group, if it is enough for one.
    #[inline(always)]
    fn most_to_gain(&self, heap: &Heap<M>) -> i64 {
        let (mut points, mut stranded) = (0, [0; field::PALETTE]);
        for (&count, stranded) in heap.counts[..self.field.colours].iter().zip(&mut stranded) {
            points += self.points[usize::from(count)];
            *stranded = if self.can_pop(count.into()) { 0 } else { count.into() };
        }
        points + self.worth_of_leaving(stranded)
    }

    #[inline(always)]
    fn pop(&self, before: &Node<M>, group: &Group<M>, after: &mut Node<M>) {
        self.field.pop(&before.heap, group, &mut after.heap);
        after.earned = before.earned + self.points[group.size];
    }

    /// Whether it pays to let a colour gather.
    fn hoards(&self) -> bool {
        self.goal == Goal::Score && self.rules.scoring != Scoring::Linear
    }

    /// Up to `limit` groups at random. Where large groups pay, it spares the commonest colour while
    /// it can, so that its tiles gather.
    fn sample(&self, heap: &Heap<M>, limit: usize, rng: &mut fastrand::Rng) -> Vec<Spot> {
        let commonest = (0..self.field.colours).max_by_key(|&colour| heap.counts[colour]);
        let spared =
            commonest.filter(|_| self.hoards()).map_or(M::empty(), |colour| heap.colours[colour]);
        let paired = self.field.paired(heap);
        let others = self.random_groups(heap, paired.without(spared), limit, rng);
        if others.is_empty() { self.random_groups(heap, paired, limit, rng) } else { others }
    }

    /// Up to `limit` groups that can be popped, found by clicking at random `among` some tiles.
    fn random_groups(
        &self,
        heap: &Heap<M>,
        mut among: M,
        limit: usize,
        rng: &mut fastrand::Rng,
    ) -> Vec<Spot> {
        let mut spots = Vec::new();
        while spots.len() < limit
            && let Some(spot) = among.nth(rng.u32(..among.count().max(1)))
        {
            let group = self.field.group_at(heap, spot);
            among = among.without(group.tiles);
            spots.extend(self.can_pop(group.size).then_some(spot));
        }
        spots
    }

    /// The commonest colour may yet go in one group, and each lone tile is a threat.
    #[inline(always)]
    fn promise(&self, heap: &Heap<M>) -> f32 {
        let lone = heap.all.without(self.field.paired(heap)).count() as f32;
        let most = heap.counts.into_iter().max().unwrap_or(0);
        self.points[usize::from(most)] as f32 - LONE_TILE * lone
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
        let mut child = node.clone();
        let complete = self.field.paired(&node.heap).count() as usize / 2 <= limit;
        if complete {
            self.each_move(
                node,
                #[inline(always)]
                |spot, group| {
                    self.pop(node, group, &mut child);
                    visit(spot, &child);
                },
            );
        } else {
            for spot in self.sample(&node.heap, limit, rng) {
                self.pop(node, &self.field.group_at(&node.heap, spot), &mut child);
                visit(spot, &child);
            }
        }
        complete
    }

    fn random_move(&self, node: &Node<M>, rng: &mut fastrand::Rng) -> Option<Spot> {
        self.random_groups(&node.heap, self.field.paired(&node.heap), 1, rng).pop()
    }

    fn play(&self, node: &Node<M>, spot: Spot) -> Node<M> {
        M::accelerated(
            #[inline(always)]
            || {
                let mut child = node.clone();
                self.pop(node, &self.field.group_at(&node.heap, spot), &mut child);
                child
            },
        )
    }

    #[inline(always)]
    fn earned(&self, node: &Node<M>) -> i64 {
        node.earned
    }

    #[inline(always)]
    fn key(&self, node: &Node<M>) -> u64 {
        let mut key = 0u64;
        for (colour, tiles) in node.heap.colours[..self.field.colours].iter().enumerate() {
            key = key.wrapping_add(tiles.hash(mix(0, [colour as u64, 0])));
        }
        key
    }

    #[inline(always)]
    fn prospect(&self, node: &Node<M>) -> Prospect {
        match self.ending(node) {
            Some(ending) => Prospect::Over(node.earned + ending),
            None => Prospect::Open {
                promise: self.promise(&node.heap),
                ceiling: node.earned + self.most_to_gain(&node.heap),
            },
        }
    }

    fn events(&self, spot: Spot) -> impl Iterator<Item = Event> {
        std::iter::once(Event::Pop(self.field.cell(spot)))
    }

    fn plan(&self) -> &'static [Stage] {
        match (self.goal, self.root.heap.all.count()) {
            (Goal::Score, ..=PROVABLE_TILES) if Self::LEARNS => PROVING,
            (Goal::Score, ..=LEARNABLE_TILES) if Self::LEARNS => LEARNING,
            _ => BEAMS,
        }
    }

    fn playouts(&self, root: &Node<M>, search: &mut Search, deadline: f64) -> Option<Line<Spot>> {
        if Self::LEARNS { nrpa::race(self, root, search, deadline) } else { None }
    }

    fn cost(&self) -> Work {
        M::COST
    }

    fn node_bytes(&self) -> usize {
        size_of::<Node<M>>()
    }

    #[inline(always)]
    fn accelerated<T>(hot: impl FnOnce() -> T) -> T {
        M::accelerated(hot)
    }
}

#[cfg(test)]
mod tests;
