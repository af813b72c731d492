//! Beam search: all lines advance together, a move at a time, and only the most promising go on.
//!
//! A layer is cut into batches of a fixed size, whose results are joined in order. So the number of
//! threads changes nothing but the time.

mod layer;

use rayon::ThreadPool;
use rayon::prelude::*;

use super::budget::{Deadline, Work};
use super::puzzle::{Playout, Prospect, Puzzle, mix};
use super::search::HAS_THREADS;
use layer::{Candidate, Link, Recent, distinct, keep_highest};

/// The nodes that one thread expands at a time.
const BATCH: usize = 64;
/// Rebuilding a node and listing its moves costs about as much as this many children.
const EXPANSION_OVERHEAD: Work = 2;
/// Ranks count in fractions of a point.
const RANKS_PER_POINT: i64 = 64;

/// What a layer is expanded with.
#[derive(Clone, Copy)]
pub(super) struct Limits<'a> {
    /// The work to aim for.
    pub quota: Work,
    /// The most nodes to keep.
    pub widest: usize,
    /// Only an ending worth more than this is of interest.
    pub floor: i64,
    /// Decides the samples and the ties.
    pub seed: u64,
    pub pool: Option<&'a ThreadPool>,
    pub deadline: &'a Deadline,
}

/// What came of expanding some nodes.
struct Expansion<M> {
    candidates: Vec<Candidate<M>>,
    ending: Option<(i64, Link<M>)>,
    work: Work,
    complete: bool,
}

pub(super) struct Beam<'a, P: Puzzle> {
    puzzle: &'a P,
    /// The last layer, in batches.
    nodes: Vec<Vec<P::Node>>,
    /// For each layer after the root, how its nodes were made.
    trail: Vec<Vec<Link<P::Move>>>,
    /// The children of the last layer, in the order of their parents.
    candidates: Vec<Candidate<P::Move>>,
    /// What the last layer cost for each place that it was given.
    work_per_place: Work,
    complete: bool,
}

impl<'a, P: Puzzle> Beam<'a, P> {
    pub fn new(puzzle: &'a P, root: P::Node) -> Self {
        Self {
            puzzle,
            nodes: vec![vec![root]],
            trail: Vec::new(),
            candidates: Vec::new(),
            work_per_place: 0,
            complete: true,
        }
    }

    fn has_begun(&self) -> bool {
        self.work_per_place > 0
    }

    pub fn is_over(&self) -> bool {
        self.has_begun() && self.candidates.is_empty()
    }

    /// Whether every line that could pass the floor has been followed so far.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// Goes one move deeper. Returns the work done, and the best line that ends here above the floor.
    pub fn advance(&mut self, limits: Limits) -> (Work, Option<Playout<P::Move>>) {
        let (places, expansions) = if self.has_begun() {
            let places = self.select(limits);
            (places, self.expand_selected(limits))
        } else {
            (1, vec![expand(self.puzzle, &self.nodes[0], 0, limits)])
        };

        let (mut work, mut ending) = (0, None);
        for expansion in expansions {
            self.candidates.extend(expansion.candidates);
            self.complete &= expansion.complete;
            work += expansion.work;
            if expansion.ending.map(|(value, _)| value) > ending.map(|(value, _)| value) {
                ending = expansion.ending;
            }
        }
        self.work_per_place = (work / places as Work).max(1);
        (work, ending.map(|(value, link)| Playout { moves: moves_to(link, &self.trail), value }))
    }

    /// Makes the best candidates the next layer, and returns how many places there were for them.
    fn select(&mut self, limits: Limits) -> usize {
        let affordable = (limits.quota / self.work_per_place).clamp(1, limits.widest as Work);
        let places = self.candidates.len().min(affordable as usize);
        if places < self.candidates.len() {
            self.complete = false;
            keep_highest(&mut self.candidates, places);
        }
        self.trail.push(distinct(&self.candidates));
        self.candidates.clear();
        places
    }

    fn expand_selected(&mut self, limits: Limits) -> Vec<Expansion<P::Move>> {
        let (puzzle, parents) = (self.puzzle, &self.nodes);
        let links = self.trail.last().map_or(&[][..], Vec::as_slice);
        let grow = |(batch, links): (usize, &[Link<P::Move>])| {
            let nodes: Vec<P::Node> = links
                .iter()
                .map(|link| {
                    let parent = link.parent as usize;
                    puzzle.play(&parents[parent / BATCH][parent % BATCH], link.step)
                })
                .collect();
            let expansion = expand(puzzle, &nodes, batch * BATCH, limits);
            (nodes, expansion)
        };
        let expansions;
        (self.nodes, expansions) = match limits.pool.filter(|_| HAS_THREADS && links.len() > BATCH)
        {
            Some(pool) => pool.install(|| links.par_chunks(BATCH).enumerate().map(grow).unzip()),
            None => links.chunks(BATCH).enumerate().map(grow).unzip(),
        };
        expansions
    }

    /// The moves to a node of the last layer, for a beam that is given up.
    pub fn unfinished_line(&self) -> Vec<P::Move> {
        self.trail.split_last().map_or(Vec::new(), |(last, earlier)| moves_to(last[0], earlier))
    }
}

/// The moves from the root to a child of the last layer of `trail`.
fn moves_to<M: Copy>(mut link: Link<M>, trail: &[Vec<Link<M>>]) -> Vec<M> {
    let mut moves = vec![link.step];
    for layer in trail.iter().rev() {
        link = layer[link.parent as usize];
        moves.push(link.step);
    }
    moves.reverse();
    moves
}

/// Judges the children of `nodes`, the first of which has the index `first` in its layer.
fn expand<P: Puzzle>(
    puzzle: &P,
    nodes: &[P::Node],
    first: usize,
    limits: Limits,
) -> Expansion<P::Move> {
    let mut expansion = Expansion {
        candidates: Vec::with_capacity(16 * nodes.len()),
        ending: None,
        work: 0,
        complete: true,
    };
    let limit = usize::try_from(limits.quota / puzzle.cost()).unwrap_or(usize::MAX).max(1);
    let mut rng = fastrand::Rng::with_seed(mix(limits.seed, [first as u64, 0]));
    let mut recent = Recent::new(nodes.len());
    let mut floor = limits.floor;
    for (parent, node) in (first as u32..).zip(nodes) {
        if limits.deadline.has_passed() {
            expansion.complete = false;
            break;
        }
        let mut children = 0;
        let complete = P::accelerated(
            #[inline(always)]
            || {
                puzzle.expand(
                    node,
                    limit,
                    &mut rng,
                    #[inline(always)]
                    |step, child| {
                        children += 1;
                        let (key, earned) = (puzzle.key(child), puzzle.earned(child));
                        if !recent.admit(key, earned) {
                            return;
                        }
                        let link = Link { parent, step };
                        match puzzle.prospect(child) {
                            Prospect::Over(value) if value > floor => {
                                (floor, expansion.ending) = (value, Some((value, link)));
                            }
                            Prospect::Open { promise, ceiling } if ceiling > floor => {
                                let rank = rank(earned, promise) + jitter::<P>(key, limits.seed);
                                expansion.candidates.push(Candidate { link, key, rank });
                            }
                            _ => {}
                        }
                    },
                )
            },
        );
        expansion.complete &= complete;
        expansion.work += (children + EXPANSION_OVERHEAD) * puzzle.cost();
    }
    expansion
}

/// Exact in `earned`, so that of two ways to one position, the one with more points ranks higher.
#[inline(always)]
fn rank(earned: i64, promise: f32) -> i64 {
    earned * RANKS_PER_POINT + (promise * RANKS_PER_POINT as f32) as i64
}

/// A random addition to a rank. It depends on the position alone, so it keeps the order of two
/// ways to one position.
#[inline(always)]
fn jitter<P: Puzzle>(key: u64, seed: u64) -> i64 {
    (mix(seed, [key, 0]) % (1 + P::JITTER * RANKS_PER_POINT as u64)) as i64
}
