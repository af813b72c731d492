//! Groups, and what popping one does to a packed board.

use super::Tiles;
use super::legend::{Kinds, Specials, code_of, holding, occupied, read, spelling};
use super::mask::{Mask, Spot};
use super::shape::{Layers, following};
use crate::stakes::{Spread, Tally};

/// Tiles of one colour that are joined.
#[derive(Clone, Copy)]
pub(super) struct Group<M> {
    pub tiles: M,
    /// One of them.
    pub spot: Spot,
    pub colour: usize,
    pub size: usize,
}

impl<M: Mask> Tiles<M> {
    /// The tiles of a colour, without any that are in ice.
    #[inline(always)]
    pub(super) fn coloured(&self, kinds: &Kinds<M>, colour: usize) -> M {
        spelling(kinds, code_of(colour))
    }

    /// The pieces that can be part of a group.
    #[inline(always)]
    pub(super) fn loose(&self, kinds: &Kinds<M>) -> M {
        if self.legend.specials.is_none() {
            return occupied(kinds);
        }
        let mut tiles = M::empty();
        for colour in 0..self.legend.colours {
            tiles = tiles | self.coloured(kinds, colour);
        }
        tiles
    }

    /// The tiles that touch another of their colour.
    #[inline(always)]
    pub(super) fn paired(&self, kinds: &Kinds<M>) -> M {
        self.shape.paired(kinds, self.loose(kinds))
    }

    /// The tiles within reach, without lone ones unless those can pop.
    #[inline(always)]
    pub(super) fn handles(&self, kinds: &Kinds<M>) -> M {
        self.shape.reach
            & if self.stakes.can_pop(1) { self.loose(kinds) } else { self.paired(kinds) }
    }

    /// Those of the paired tiles that have none of their colour below them or to their left. Each
    /// group has at least one.
    #[inline(always)]
    pub(super) fn corners(&self, kinds: &Kinds<M>) -> M {
        let (over, beside) = following(kinds, self.loose(kinds));
        self.paired(kinds).without(over | beside)
    }

    /// The group at `spot`, which must hold a tile.
    #[inline(always)]
    pub(super) fn group_at(&self, kinds: &Kinds<M>, spot: Spot) -> Group<M> {
        let colour = usize::from(read(kinds, spot)) - 1;
        let tiles = self.shape.flood(M::single(spot), self.coloured(kinds, colour));
        Group { tiles, spot, colour, size: tiles.count() as usize }
    }

    /// Visits each group that can be popped.
    #[inline(always)]
    pub(super) fn each_group(&self, kinds: &Kinds<M>, mut visit: impl FnMut(&Group<M>)) {
        let handles = self.handles(kinds);
        for colour in 0..self.legend.colours {
            let coloured = self.coloured(kinds, colour);
            let mut rest = handles & coloured;
            while let Some(spot) = rest.first() {
                let tiles = self.shape.flood(M::single(spot), coloured);
                rest = rest.without(tiles);
                let size = tiles.count() as usize;
                if self.stakes.can_pop(size) {
                    visit(&Group { tiles, spot, colour, size });
                }
            }
        }
    }

    /// A group that can be popped, found by clicking at random `among` some tiles. Those that it
    /// tries are taken out of the set.
    #[inline(always)]
    pub(super) fn random_group(
        &self,
        kinds: &Kinds<M>,
        among: &mut M,
        rng: &mut fastrand::Rng,
    ) -> Option<Group<M>> {
        loop {
            let group = self.group_at(kinds, among.nth(rng.u32(..among.count().max(1)))?);
            *among = among.without(group.tiles);
            if self.stakes.can_pop(group.size) {
                return Some(group);
            }
        }
    }

    #[inline(always)]
    pub(super) fn has_group(&self, kinds: &Kinds<M>) -> bool {
        M::in_own_frame(
            #[inline(always)]
            || {
                let mut handles = self.handles(kinds);
                if self.stakes.can_pop(2) {
                    return !handles.is_empty();
                }
                while let Some(spot) = handles.first() {
                    let group = self.group_at(kinds, spot);
                    if self.stakes.can_pop(group.size) {
                        return true;
                    }
                    handles = handles.without(group.tiles);
                }
                false
            },
        )
    }

    /// Makes a move, and returns how many gems leave the board by it.
    #[inline(always)]
    pub(super) fn pop(&self, pieces: &mut impl Layers<M>, group: &Group<M>) -> u16 {
        let Some(specials) = &self.legend.specials else {
            self.shape.remove(pieces, group.tiles);
            return 0;
        };
        let gems;
        (*pieces, gems) = self.pop_among(specials, *pieces, group.tiles);
        gems
    }

    /// Out of line, so that a board of tiles alone pays nothing for it.
    #[inline(never)]
    fn pop_among<L: Layers<M>>(&self, specials: &Specials, mut pieces: L, group: M) -> (L, u16) {
        M::accelerated(
            #[inline(always)]
            || {
                let (kinds, knocked) = (*pieces.kinds(), self.shape.touching(group));
                let bombs = holding(&kinds, specials.bomb);
                let lit = self.shape.flood(knocked & bombs, bombs);
                let broken = knocked & holding(&kinds, specials.crates);
                for &(ice, colour) in &specials.ice {
                    let thawed = knocked & spelling(&kinds, ice);
                    for (bit, layer) in pieces.layers()[..kinds.len()].iter_mut().enumerate() {
                        *layer = *layer ^ (thawed & thawed.agreeing(ice ^ code_of(colour), bit));
                    }
                }

                let (mut gone, mut gems) = (group | lit | self.shape.touching(lit) | broken, 0);
                while !gone.is_empty() {
                    gems += (gone & holding(pieces.kinds(), specials.gem)).count() as u16;
                    self.shape.remove(&mut pieces, gone);
                    gone = holding(pieces.kinds(), specials.gem) & self.shape.floor();
                }
                (pieces, gems)
            },
        )
    }

    /// Counts a board afresh, after this many `pops`.
    #[inline(always)]
    pub(super) fn tally(&self, kinds: &Kinds<M>, pops: u16) -> Tally {
        M::in_own_frame(
            #[inline(always)]
            || {
                let mut tally = Tally { pops, ..Tally::default() };
                for colour in 0..self.legend.colours {
                    tally.colours[colour] = self.coloured(kinds, colour).count() as u16;
                }
                if let Some(specials) = &self.legend.specials {
                    tally.gems = holding(kinds, specials.gem).count() as u16;
                    for &(ice, colour) in &specials.ice {
                        tally.colours[colour] += spelling(kinds, ice).count() as u16;
                    }
                }
                tally
            },
        )
    }

    #[inline(always)]
    pub(super) fn spread(&self, kinds: &Kinds<M>, lone: u32) -> Spread {
        M::in_own_frame(
            #[inline(always)]
            || {
                // Each upright run of a colour is a group, less one for each stretch where two runs meet.
                let tiles = self.loose(kinds);
                let (over, beside) = following(kinds, tiles);
                let meetings = beside.without(over & beside.up());
                let groups = tiles.without(over).count().saturating_sub(meetings.count());
                // Tiles that keep their columns can only ever join those of the next column.
                let mut pops_needed = 0;
                if !self.shape.closes && self.legend.specials.is_none() {
                    for colour in 0..self.legend.colours {
                        let columns = self.coloured(kinds, colour).columns();
                        pops_needed += (columns & !(columns << 1)).count_ones();
                    }
                }
                Spread { groups, lone, pops_needed: pops_needed.max(1) }
            },
        )
    }

    /// The pieces that must go before the gems can leave, with those that are not tiles counted twice.
    #[inline(always)]
    pub(super) fn under_gems(&self, kinds: &Kinds<M>) -> u32 {
        M::in_own_frame(
            #[inline(always)]
            || {
                let Some(specials) = &self.legend.specials else { return 0 };
                let (gems, all) = (holding(kinds, specials.gem), occupied(kinds));
                let (mut under, mut next) = (M::empty(), gems);
                while !next.is_empty() {
                    next = (next.down() & all).without(under | gems);
                    under = under | next;
                }
                under.count() + under.without(self.loose(kinds)).count()
            },
        )
    }
}
