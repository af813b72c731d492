//! Choosing a beam's next layer from the children of the last.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::{BuildHasherDefault, Hasher};

/// A node, as the move that makes it from one in the layer before.
#[derive(Clone, Copy)]
pub(super) struct Link<M> {
    pub parent: u32,
    pub step: M,
}

#[derive(Clone, Copy)]
pub(super) struct Candidate<M> {
    pub link: Link<M>,
    pub key: u64,
    pub rank: i64,
}

/// The positions that a batch has lately reached. Two moves played in either order mostly meet
/// within a batch, since a layer keeps relatives together, and this saves judging them twice.
pub(super) struct Recent(Vec<(u64, i64)>);

impl Recent {
    pub fn new(nodes: usize) -> Self {
        Self(vec![(0, i64::MIN); (32 * nodes).next_power_of_two()])
    }

    /// Notes a position, unless it was reached before with as many points.
    #[inline(always)]
    pub fn admit(&mut self, key: u64, earned: i64) -> bool {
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
pub(super) fn keep_highest<M>(candidates: &mut Vec<Candidate<M>>, count: usize) {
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
pub(super) fn distinct<M: Copy>(candidates: &[Candidate<M>]) -> Vec<Link<M>> {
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
