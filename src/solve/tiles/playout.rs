//! One random game, with its moves drawn by a [`Policy`].

use fastrand::Rng;

use super::policy::{Code, Offers, Policy};
use super::{Group, Mask, Node, Spot, Tiles};
use crate::solve::budget::Work;

/// The saved colour may be popped once no more than this share of the tiles is left, in percent…
const RELEASE: u32 = 65;
/// …and one group holds this share of that colour.
const RIPE: usize = 75;

/// A whole game.
#[derive(Default)]
pub(super) struct Playout {
    pub moves: Vec<Spot>,
    pub offers: Offers,
    pub value: i64,
}

impl Playout {
    /// The work of playing it and of learning from it, on the smallest mask.
    pub fn work(&self) -> Work {
        (self.moves.len() + self.offers.len() / 8) as Work + 1
    }
}

#[derive(Clone, Copy)]
struct Offer<M> {
    tiles: M,
    size: u16,
    colour: u8,
    spot: Spot,
    code: Code,
}

/// Plays games from one position.
pub(super) struct Player<'a, M> {
    tiles: &'a Tiles<M>,
    root: &'a Node<M>,
    /// The colour that is saved for one great pop. This matters more than all the learning.
    saved: Option<usize>,
    rng: Rng,
    offers: Vec<Offer<M>>,
    running_odds: Vec<f32>,
}

impl<'a, M: Mask> Player<'a, M> {
    pub fn new(tiles: &'a Tiles<M>, root: &'a Node<M>, saved: Option<usize>, seed: u64) -> Self {
        let rng = Rng::with_seed(seed);
        Self { tiles, root, saved, rng, offers: Vec::new(), running_odds: Vec::new() }
    }

    /// Overwrites `playout` with a new game.
    pub fn play(&mut self, policy: &Policy, playout: &mut Playout) {
        M::accelerated(
            #[inline(always)]
            || self.play_inline(policy, playout),
        );
    }

    #[inline(always)]
    fn play_inline(&mut self, policy: &Policy, playout: &mut Playout) {
        let tiles = self.tiles;
        let (mut node, mut next) = (&mut self.root.clone(), &mut self.root.clone());
        let release = tiles.root.heap.all.count() * RELEASE / 100;
        let mut offered = M::empty();
        self.offers.clear();
        playout.moves.clear();
        playout.offers.clear();
        loop {
            let paired = tiles.field.paired(&node.heap);
            let saved = self.saved.map_or(M::empty(), |colour| node.heap.colours[colour]);
            self.offer(node, paired.without(saved | offered), 0);
            let lasting = self.offers.len();
            if lasting == 0 {
                self.offer(node, paired & saved, 0);
            } else if node.heap.all.count() <= release {
                self.offer(node, paired & saved, saved.count() as usize * RIPE / 100);
            }
            let Some(Offer { tiles: popped, size, colour, spot, code }) = self.draw(policy) else {
                break;
            };
            playout.offers.push(self.offers.iter().map(|offer| offer.code), code);
            playout.moves.push(spot);
            tiles.pop(
                node,
                &Group { tiles: popped, colour: colour.into(), size: size.into() },
                next,
            );
            self.offers.truncate(lasting);
            offered = self.keep_undisturbed(node, next);
            std::mem::swap(&mut node, &mut next);
        }
        playout.value = node.earned + tiles.worth_of_leaving(node.heap.counts.map(usize::from));
    }

    /// Offers each group among the `rest` that has at least `fewest` tiles.
    #[inline(always)]
    fn offer(&mut self, node: &Node<M>, mut rest: M, fewest: usize) {
        while (fewest == 0 || rest.count() as usize >= fewest)
            && let Some(spot) = rest.first()
        {
            let Group { tiles, colour, size } = self.tiles.field.group_at(&node.heap, spot);
            rest = rest.without(tiles);
            if size >= fewest && self.tiles.can_pop(size) {
                let code = tiles.hash(colour as u64) as Code;
                self.offers.push(Offer {
                    tiles,
                    size: size as u16,
                    colour: colour as u8,
                    spot,
                    code,
                });
            }
        }
    }

    #[inline(always)]
    fn draw(&mut self, policy: &Policy) -> Option<Offer<M>> {
        let last = self.offers.len().checked_sub(1)?;
        let mut total = 0.0;
        self.running_odds.clear();
        self.running_odds.extend(self.offers.iter().map(|offer| {
            total += policy.odds(offer.code);
            total
        }));
        let mark = self.rng.f32() * total;
        Some(self.offers[self.running_odds[..last].iter().filter(|&&sum| sum <= mark).count()])
    }

    /// Drops the offers in or beside a cell that changed, and gives the tiles of the rest.
    /// Most groups outlast a move, so this saves finding them again.
    #[inline(always)]
    fn keep_undisturbed(&mut self, before: &Node<M>, after: &Node<M>) -> M {
        let field = &self.tiles.field;
        let mut unchanged = M::empty();
        for colour in 0..field.colours {
            unchanged = unchanged | (before.heap.colours[colour] & after.heap.colours[colour]);
        }
        let changed = (before.heap.all | after.heap.all).without(unchanged);
        let disturbed = changed | field.touching(changed);

        // Without a branch, which would be mispredicted a few times a move.
        let (offers, mut kept) = (&mut self.offers[..], 0);
        for index in 0..offers.len() {
            let offer = offers[index];
            offers[kept] = offer;
            kept += usize::from((offer.tiles & disturbed).is_empty());
        }
        self.offers.truncate(kept);
        let mut offered = M::empty();
        for offer in &self.offers {
            offered = offered | offer.tiles;
        }
        offered
    }
}
