//! The two graph searches. Neither recurses, so a large board cannot overflow the stack.

use smallvec::{SmallVec, smallvec};

use super::{Topology, Vertex};

/// A series of searches that share one set of reached vertices, so none is reached twice.
pub struct Search<'a> {
    topology: &'a Topology,
    /// A bit for each vertex. On the stack for a board of a usual size, since every move makes a search.
    reached: SmallVec<[u64; 4]>,
}

impl<'a> Search<'a> {
    #[inline]
    pub(crate) fn new(topology: &'a Topology) -> Self {
        Self { topology, reached: smallvec![0; topology.vertex_count().div_ceil(64)] }
    }

    pub(crate) fn has_reached(&self, vertex: Vertex) -> bool {
        self.reached[vertex / 64] >> (vertex % 64) & 1 == 1
    }

    /// `start`, and all that is joined to it through vertices that are `open`, nearest first.
    pub(crate) fn breadth_first(
        &mut self,
        start: Vertex,
        open: impl Fn(Vertex) -> bool,
    ) -> Vec<Vertex> {
        if !self.enter(start) {
            return Vec::new();
        }
        // The result doubles as the queue, and most groups fit without it growing.
        let mut found = Vec::with_capacity(32);
        found.push(start);
        let mut head = 0;
        while let Some(&vertex) = found.get(head) {
            head += 1;
            for next in self.topology.edges(vertex) {
                if open(next) && self.enter(next) {
                    found.push(next);
                }
            }
        }
        found
    }

    /// Reaches the `open` vertices that are joined to an open one of `roots`.
    pub(crate) fn depth_first(
        &mut self,
        roots: impl Iterator<Item = Vertex>,
        open: impl Fn(Vertex) -> bool,
    ) {
        let mut stack: Vec<Vertex> = roots.filter(|&root| open(root) && self.enter(root)).collect();
        while let Some(vertex) = stack.pop() {
            for next in self.topology.edges(vertex) {
                if open(next) && self.enter(next) {
                    stack.push(next);
                }
            }
        }
    }

    /// Marks `vertex`, and says whether it was new.
    fn enter(&mut self, vertex: Vertex) -> bool {
        let was_reached = self.has_reached(vertex);
        self.reached[vertex / 64] |= 1 << (vertex % 64);
        !was_reached
    }
}
