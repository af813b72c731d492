//! Beam search: all lines advance together, a move at a time, and only the most promising go on.
//!
//! A layer is cut into batches of a fixed size, whose results are joined in order. So the number of
//! threads changes nothing but the time.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::{BuildHasherDefault, Hasher};

use rayon::ThreadPool;
use rayon::prelude::*;

use super::budget::{Stop, Work};
use super::puzzle::{Line, Prospect, Puzzle, mix};

/// The nodes that one thread expands at a time.
const BATCH: usize = 64;
/// Rebuilding a node and listing its moves costs about as much as this many children.
const EXPANSION_OVERHEAD: Work = 2;
/// Ranks count in fractions of a point.
const RANKS_PER_POINT: i64 = 64;

/// A node, as the move that makes it from one in the layer before.
#[derive(Clone, Copy)]
struct Link<M> {
    parent: u32,
    step: M,
}

#[derive(Clone, Copy)]
struct Candidate<M> {
    link: Link<M>,
    key: u64,
    rank: i64,
}

/// What a layer is expanded with.
#[derive(Clone, Copy)]
pub(super) struct Terms<'a> {
    /// The work to aim for.
    pub quota: Work,
    /// The most nodes to keep.
    pub widest: usize,
    /// Only an ending worth more than this is of interest.
    pub floor: i64,
    /// Decides the samples and the ties.
    pub seed: u64,
    pub pool: Option<&'a ThreadPool>,
    pub stop: &'a Stop,
}

/// What came of expanding some nodes.
struct Harvest<M> {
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
    pub fn advance(&mut self, terms: Terms) -> (Work, Option<Line<P::Move>>) {
        let (places, harvests) = if self.has_begun() {
            let places = self.select(terms);
            (places, self.expand_selected(terms))
        } else {
            (1, vec![expand(self.puzzle, &self.nodes[0], 0, terms)])
        };

        let (mut work, mut ending) = (0, None);
        for harvest in harvests {
            self.candidates.extend(harvest.candidates);
            self.complete &= harvest.complete;
            work += harvest.work;
            if harvest.ending.map(|(value, _)| value) > ending.map(|(value, _)| value) {
                ending = harvest.ending;
            }
        }
        self.work_per_place = (work / places as Work).max(1);
        (work, ending.map(|(value, link)| Line { moves: self.moves_to(link), value }))
    }

    /// Makes the best candidates the next layer, and returns how many places there were for them.
    fn select(&mut self, terms: Terms) -> usize {
        let affordable = (terms.quota / self.work_per_place).clamp(1, terms.widest as Work);
        let places = self.candidates.len().min(affordable as usize);
        if places < self.candidates.len() {
            self.complete = false;
            keep_highest(&mut self.candidates, places);
        }
        self.trail.push(distinct(&self.candidates));
        self.candidates.clear();
        places
    }

    fn expand_selected(&mut self, terms: Terms) -> Vec<Harvest<P::Move>> {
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
            let harvest = expand(puzzle, &nodes, batch * BATCH, terms);
            (nodes, harvest)
        };
        let harvests;
        (self.nodes, harvests) = match terms.pool.filter(|_| links.len() > BATCH) {
            Some(pool) => pool.install(|| links.par_chunks(BATCH).enumerate().map(grow).unzip()),
            None => links.chunks(BATCH).enumerate().map(grow).unzip(),
        };
        harvests
    }

    fn moves_to(&self, mut link: Link<P::Move>) -> Vec<P::Move> {
        let mut moves = vec![link.step];
        for layer in self.trail.iter().rev() {
            link = layer[link.parent as usize];
            moves.push(link.step);
        }
        moves.reverse();
        moves
    }
}

/// Judges the children of `nodes`, the first of which has the index `first` in its layer.
fn expand<P: Puzzle>(
    puzzle: &P,
    nodes: &[P::Node],
    first: usize,
    terms: Terms,
) -> Harvest<P::Move> {
    let mut harvest = Harvest {
        candidates: Vec::with_capacity(16 * nodes.len()),
        ending: None,
        work: 0,
        complete: true,
    };
    let limit = usize::try_from(terms.quota / puzzle.cost()).unwrap_or(usize::MAX).max(1);
    let mut rng = fastrand::Rng::with_seed(mix(terms.seed, [first as u64, 0]));
    let mut recent = Recent::new(nodes.len());
    let mut floor = terms.floor;
    for (parent, node) in (first as u32..).zip(nodes) {
        if terms.stop.is_stopped() {
            harvest.complete = false;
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
                                (floor, harvest.ending) = (value, Some((value, link)));
                            }
                            Prospect::Open { promise, ceiling } if ceiling > floor => {
                                let rank = rank(earned, promise);
                                harvest.candidates.push(Candidate { link, key, rank });
                            }
                            _ => {}
                        }
                    },
                )
            },
        );
        harvest.complete &= complete;
        harvest.work += (children + EXPANSION_OVERHEAD) * puzzle.cost();
    }
    harvest
}

/// Exact in `earned`, so that of two ways to one position the richer always ranks higher.
#[inline(always)]
fn rank(earned: i64, promise: f32) -> i64 {
    earned * RANKS_PER_POINT + (promise * RANKS_PER_POINT as f32) as i64
}

/// The positions that a batch has lately reached. Two moves played in either order mostly meet
/// within a batch, since a layer keeps relatives together, and this saves judging them twice.
struct Recent(Vec<(u64, i64)>);

impl Recent {
    fn new(nodes: usize) -> Self {
        Self(vec![(0, i64::MIN); (32 * nodes).next_power_of_two()])
    }

    /// Notes a position, unless it was reached before with as much in hand.
    #[inline(always)]
    fn admit(&mut self, key: u64, earned: i64) -> bool {
        let index = key as usize & (self.0.len() - 1);
        let slot = &mut self.0[index];
        let is_new = slot.0 != key || slot.1 < earned;
        if is_new {
            *slot = (key, earned);
        }
        is_new
    }
}

/// Keeps the `count` highest ranks in their order, and the earliest of those that tie for last.
fn keep_highest<M>(candidates: &mut Vec<Candidate<M>>, count: usize) {
    let mut ranks: Vec<i64> = candidates.iter().map(|candidate| candidate.rank).collect();
    let (_, &mut lowest, higher) = ranks.select_nth_unstable(candidates.len() - count);
    let mut ties = 1 + higher.iter().filter(|&&rank| rank == lowest).count();
    candidates.retain(|candidate| {
        let takes_tie = candidate.rank == lowest && ties > 0;
        ties -= usize::from(takes_tie);
        takes_tie || candidate.rank > lowest
    });
}

/// The best way to each position, in order of first appearance.
fn distinct<M: Copy>(candidates: &[Candidate<M>]) -> Vec<Link<M>> {
    let mut seen: HashMap<u64, (usize, i64), BuildHasherDefault<Prehashed>> =
        HashMap::with_capacity_and_hasher(candidates.len(), BuildHasherDefault::new());
    let mut links = Vec::with_capacity(candidates.len());
    for candidate in candidates {
        match seen.entry(candidate.key) {
            Entry::Vacant(entry) => {
                entry.insert((links.len(), candidate.rank));
                links.push(candidate.link);
            }
            Entry::Occupied(mut entry) => {
                let (index, rank) = entry.get_mut();
                if candidate.rank > *rank {
                    (*rank, links[*index]) = (candidate.rank, candidate.link);
                }
            }
        }
    }
    links
}

/// For keys that are hashes already.
#[derive(Default)]
struct Prehashed(u64);

impl Hasher for Prehashed {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| hash.rotate_left(8) ^ u64::from(byte));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn candidates(keys_and_ranks: &[(u64, i64)]) -> Vec<Candidate<usize>> {
        let candidate =
            |(step, &(key, rank))| Candidate { link: Link { parent: 0, step }, key, rank };
        keys_and_ranks.iter().enumerate().map(candidate).collect()
    }

    #[test]
    fn the_highest_keep_their_order_and_the_first_tie_wins() {
        let mut layer = candidates(&[(0, 5), (1, 9), (2, 1), (3, 5), (4, 7), (5, 5)]);
        keep_highest(&mut layer, 4);
        assert_eq!(layer.iter().map(|kept| kept.key).collect::<Vec<_>>(), [0, 1, 3, 4]);
    }

    #[test]
    fn a_position_keeps_its_best_way_in() {
        let links = distinct(&candidates(&[(7, 1), (8, 4), (7, 3), (8, 4), (7, 2)]));
        assert_eq!(links.iter().map(|link| link.step).collect::<Vec<_>>(), [2, 1]);
    }
}
