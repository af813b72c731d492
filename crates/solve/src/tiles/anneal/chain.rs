//! One game, and the walk from it to its neighbours: change a move, repair the rest, keep it or not.

use fastrand::Rng;

use super::cross::{cross, random_columns};
use super::energy::{Ending, Energy};
use super::repair::{Mutation, Old, Repair, Repaired, Step};
use super::tagged::Tagged;
use crate::budget::{Deadline, Work};
use crate::puzzle::{Playout, Puzzle};
use crate::tiles::legend::occupied;
use crate::tiles::mask::{Mask, Spot};
use crate::tiles::shape::Layers;
use crate::tiles::{Node, Tiles};

/// How often a change is a cross with another chain, in percent.
const CROSSES: u32 = 3;
/// How often any other change deletes a move, and does not insert one, in percent.
const DELETIONS: u32 = 50;
/// How often an inserted move spares the saved and the second colour, in percent.
const SPARING: u32 = 90;
/// Each tile that a pop has beyond these makes it large.
const SMALL_POP: u16 = 8;
/// The deadline is checked once for this many changes.
const CHANGES_A_BATCH: usize = 32;
/// Replaying this many moves is as much work as making and judging one node.
const MOVES_A_NODE: Work = 2;
/// Merging two games takes as long as replaying this many moves.
const MOVES_A_CROSS: Work = 6;

pub(super) struct Chain {
    /// Empty until its first walk.
    steps: Vec<Step>,
    ending: Ending,
    /// The colour that is saved for one great pop.
    saved: Option<usize>,
    rng: Rng,
}

impl Chain {
    pub fn new(saved: Option<usize>, seed: u64) -> Self {
        let ending = Ending { value: i64::MIN, energy: i64::MIN };
        Self { steps: Vec::new(), ending, saved, rng: Rng::with_seed(seed) }
    }

    pub fn energy(&self) -> i64 {
        self.ending.energy
    }

    /// Its game, for others to cross with, once it has one.
    pub fn as_mate(&self) -> Option<Vec<Step>> {
        (!self.steps.is_empty()).then(|| self.steps.clone())
    }

    /// Starts from a whole `game`, played from `root`.
    pub fn follow<M: Mask>(&mut self, tiles: &Tiles<M>, root: &Node<M>, game: &[Spot]) {
        let (mut board, mut earned) = (Tagged::new(tiles, &root.kinds), 0);
        for &spot in game {
            let group = tiles.group_at(board.kinds(), spot);
            let (tag, pieces) = (board.tag(&group, spot), occupied(board.kinds()).count() as u16);
            self.steps.push(Step {
                tag,
                spot,
                size: group.size as u16,
                pieces,
                earned: earned as i32,
            });
            earned += tiles.stakes.gain(group.size, tiles.pop(&mut board, &group));
        }
        // A game that saves some other colour would be torn apart for the sake of this one.
        let greatest = self.steps.iter().max_by_key(|step| step.size);
        self.saved = self.saved.and(greatest).map(|step| step.tag.colour.into());
    }

    /// The largest pop, if it takes most of the saved colour.
    #[inline(always)]
    fn great_pop(&self) -> Option<usize> {
        let (mut all, mut largest, mut index) = (0, 0, 0);
        for (at, step) in self.steps.iter().enumerate() {
            let size = step.size * u16::from(Some(step.tag.colour.into()) == self.saved);
            (all, index, largest) =
                (all + size, if size > largest { at } else { index }, largest.max(size));
        }
        (2 * largest > all).then_some(index)
    }

    fn second_colour(&self) -> Option<usize> {
        let saved = self.saved?;
        let others = self.steps.iter().filter(|step| usize::from(step.tag.colour) != saved);
        Some(others.max_by_key(|step| step.size)?.tag.colour.into())
    }

    /// Copies the game of `other`, and keeps its own random numbers.
    pub fn copy(&mut self, other: &Self) {
        self.steps.clone_from(&other.steps);
        (self.ending, self.saved) = (other.ending, other.saved);
    }
}

/// A chain at work, with every position of its game.
pub(super) struct Walk<'a, M> {
    tiles: &'a Tiles<M>,
    root: &'a Node<M>,
    energy: &'a Energy,
    chain: &'a mut Chain,
    /// The board before each step, by the pieces on it. Other slots hold leftovers.
    boards: Vec<Tagged<M>>,
    /// Which step is the great pop.
    great: Option<usize>,
    repair: Repair<'a, M>,
    /// The games to cross with, and room for what comes of it.
    mates: &'a [Vec<Step>],
    child: Vec<Step>,
    /// The value to beat, and the line that did.
    record: i64,
    best: Option<Playout<Spot>>,
}

impl<'a, M: Mask> Walk<'a, M> {
    pub fn new(
        tiles: &'a Tiles<M>,
        root: &'a Node<M>,
        energy: &'a Energy,
        chain: &'a mut Chain,
        mates: &'a [Vec<Step>],
        record: i64,
    ) -> Self {
        M::accelerated(
            #[inline(always)]
            || {
                let mut board = Tagged::new(tiles, &root.kinds);
                let mut boards = vec![board; occupied(&root.kinds).count() as usize + 1];
                let mut earned = 0;
                for step in &chain.steps {
                    boards[usize::from(step.pieces)] = board;
                    let group = tiles.group_at(board.kinds(), step.spot);
                    earned += tiles.stakes.gain(group.size, tiles.pop(&mut board, &group));
                }
                if !chain.steps.is_empty() {
                    let pops = root.tally.pops + chain.steps.len() as u16;
                    chain.ending = energy.ending(tiles, board.kinds(), pops, earned);
                }
                let (great, spared) = (chain.great_pop(), [chain.saved, chain.second_colour()]);
                let (repair, child) =
                    (Repair::new(tiles, root, energy, spared, &board), Vec::new());
                Self {
                    tiles,
                    root,
                    energy,
                    chain,
                    boards,
                    great,
                    repair,
                    mates,
                    child,
                    record,
                    best: None,
                }
            },
        )
    }

    /// Goes on for `work`. Returns the work done, and the best game met if that beat the record.
    pub fn run(mut self, work: Work, deadline: &Deadline) -> (Work, Option<Playout<Spot>>) {
        loop {
            M::accelerated(
                #[inline(always)]
                || {
                    for _ in 0..CHANGES_A_BATCH {
                        self.try_change();
                    }
                },
            );
            let done = self.repair.moves_played * self.tiles.cost() / MOVES_A_NODE + 1;
            if done >= work || deadline.has_passed() {
                return (done, self.best);
            }
        }
    }

    #[inline(always)]
    fn try_change(&mut self) {
        let Chain { steps, ending, saved, rng } = &mut *self.chain;
        let mut at = rng.u32(..steps.len().max(1) as u32) as usize;
        let mut change = match rng.u32(..100) < DELETIONS {
            true if !steps.is_empty() => Mutation::Delete,
            _ => Mutation::Insert { sparing: rng.u32(..100) < SPARING },
        };
        if let Some(great) = self.great
            && rng.u32(..100) < CROSSES
            && let Some(mate) = self.mates.get(rng.u32(..self.mates.len().max(1) as u32) as usize)
        {
            self.repair.moves_played += MOVES_A_CROSS;
            let columns = random_columns(steps, rng);
            if let Some(first) = cross([steps, mate], &steps[great], columns, &mut self.child) {
                (at, change) = (first, Mutation::Follow(&self.child));
            }
        }
        // Drawn first, so that a repair can tell when it has lost too much.
        let tolerated = -self.energy.temperature * libm::logf(1.0 - rng.f32());
        let old = Old { steps, boards: &self.boards, great: self.great };
        let (end, found) = match self.repair.run(old, at, change, tolerated, rng) {
            Repaired::Hopeless => return,
            Repaired::Ended(found) => (steps.len(), found),
            Repaired::Rejoined { at, lead } => {
                (at, Ending { value: ending.value + lead, energy: ending.energy + lead })
            }
        };
        let favoured = favoured(self.repair.made().0, *saved) - favoured(&steps[at..end], *saved);
        let loss =
            ending.energy.saturating_sub(found.energy) as f32 - self.energy.favour * favoured;
        let is_kept = loss <= tolerated;
        if self.root.earned + found.value > self.record {
            self.note_record(at, end, self.root.earned + found.value);
        }
        if is_kept {
            self.keep(at, end, found);
        }
    }

    #[cold]
    fn note_record(&mut self, start: usize, end: usize, value: i64) {
        let old = &self.chain.steps;
        let steps = old[..start].iter().chain(&*self.repair.made().0).chain(&old[end..]);
        self.best = Some(Playout { moves: steps.map(|step| step.spot).collect(), value });
        self.record = value;
    }

    /// Puts the repaired steps in place of those from `start` to `end`.
    #[inline(always)]
    fn keep(&mut self, start: usize, end: usize, found: Ending) {
        let (chain, (steps, boards)) = (&mut *self.chain, self.repair.made());
        // A move that is known by another of its tiles follows another part of a group that splits.
        let retagged = chain.rng.u32(..steps.len() as u32) as usize;
        let (step, board) = (&mut steps[retagged], &boards[retagged]);
        let group = self.tiles.group_at(board.kinds(), step.spot);
        if let Some(spot) = group.tiles.nth(chain.rng.u32(..group.size as u32)) {
            step.tag = board.tag(&group, spot);
        }

        for (step, board) in steps.iter().zip(boards) {
            self.boards[usize::from(step.pieces)] = *board;
        }
        for step in &mut chain.steps[end..] {
            step.earned += (found.value - chain.ending.value) as i32;
        }
        chain.steps.splice(start..end, steps.iter().copied());
        chain.ending = found;
        self.great = chain.great_pop();
    }
}

/// The tiles that make these pops large, without those of the `saved` colour.
#[inline(always)]
fn favoured(steps: &[Step], saved: Option<usize>) -> f32 {
    let tiles = |step: &Step| {
        step.size.saturating_sub(SMALL_POP) * u16::from(Some(step.tag.colour.into()) != saved)
    };
    steps.iter().map(tiles).sum::<u16>().into()
}
