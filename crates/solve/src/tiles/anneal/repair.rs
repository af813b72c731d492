//! Plays on from a changed move, keeping as close to the old game as the board allows.

use fastrand::Rng;

use super::energy::{Ending, Energy};
use super::tagged::{Tag, Tagged};
use crate::budget::Work;
use crate::tiles::legend::occupied;
use crate::tiles::mask::{Mask, Spot};
use crate::tiles::pop::Group;
use crate::tiles::shape::Layers;
use crate::tiles::{Node, Tiles};

/// A pop of this many tiles of the saved colour is worth waiting for.
const LARGE_POP: u16 = 6;
/// Choosing a change and judging it take as long as this many moves.
const SETTING_UP: Work = 2;

/// One move of a game.
#[derive(Clone, Copy, Default)]
pub(super) struct Step {
    pub tag: Tag,
    pub spot: Spot,
    pub size: u16,
    /// The pieces on the board before it, and the points since the root.
    pub pieces: u16,
    pub earned: i32,
}

/// The game that is changed.
#[derive(Clone, Copy)]
pub(super) struct Old<'a, M> {
    pub steps: &'a [Step],
    /// The board before each step, by the pieces on it.
    pub boards: &'a [Tagged<M>],
    /// Which step is the great pop.
    pub great: Option<usize>,
}

#[derive(Clone, Copy)]
pub(super) enum Mutation<'a> {
    Delete,
    /// These steps, in place of the old ones.
    Follow(&'a [Step]),
    /// A random pop, which may be asked to spare the saved and the second colour.
    Insert {
        sparing: bool,
    },
}

/// How a repair ends. Values count from the root.
pub(super) enum Repaired {
    Ended(Ending),
    /// It met the old game before that step, this many points ahead.
    Rejoined {
        at: usize,
        lead: i64,
    },
    /// It was too far behind after the great pop to be worth ending.
    Hopeless,
}

/// What can be done with an old move.
enum Turn<M> {
    Play(Group<M>),
    /// Until one of these cells changes.
    Wait(M),
    Drop,
}

/// The game being repaired, as it stands.
struct Standing<M> {
    board: Tagged<M>,
    pieces: u16,
    earned: i32,
    /// The tiles of the saved colour that are left.
    saved: u16,
    /// The cells that have changed since every waiting step was last looked at.
    changed: M,
}

pub(super) struct Repair<'a, M> {
    tiles: &'a Tiles<M>,
    root: &'a Node<M>,
    energy: &'a Energy,
    saved: Option<usize>,
    /// The colour of the largest pop that is not of the saved one.
    second: Option<usize>,
    /// The saved colour is held back while more tiles of it are left than this.
    release: u16,
    /// The new steps and the board before each, which are the first `made` of these.
    steps: Vec<Step>,
    boards: Vec<Tagged<M>>,
    made: usize,
    /// The old steps that could not be played in their turn, with the cells that each waits on.
    waiting: Vec<(usize, M)>,
    /// The first old step whose turn is to come.
    next: usize,
    pub moves_played: Work,
}

impl<'a, M: Mask> Repair<'a, M> {
    pub fn new(
        tiles: &'a Tiles<M>,
        root: &'a Node<M>,
        energy: &'a Energy,
        [saved, second]: [Option<usize>; 2],
        start: &Tagged<M>,
    ) -> Self {
        let longest = occupied(&root.kinds).count() as usize / 2;
        Self {
            tiles,
            root,
            energy,
            saved,
            second,
            release: saved.map_or(0, |colour| root.tally.colours[colour] / 2),
            steps: vec![Step::default(); longest],
            boards: vec![*start; longest],
            made: 0,
            waiting: Vec::new(),
            next: 0,
            moves_played: 0,
        }
    }

    /// The steps of the last repair, of which there is at least one, and the board before each.
    #[inline(always)]
    pub fn made(&mut self) -> (&mut [Step], &[Tagged<M>]) {
        (&mut self.steps[..self.made], &self.boards[..self.made])
    }

    /// Changes step `at`. A loss of more than is `tolerated` will not be kept.
    #[inline(always)]
    pub fn run(
        &mut self,
        Old { steps: old, boards: old_boards, great }: Old<M>,
        at: usize,
        change: Mutation,
        tolerated: f32,
        rng: &mut Rng,
    ) -> Repaired {
        let (tiles, stakes) = (self.tiles, &self.tiles.stakes);
        let first = (old_boards.len() as u16 - 1, 0);
        let (pieces, earned) = old.get(at).map_or(first, |step| (step.pieces, step.earned));
        let board = old_boards[usize::from(pieces)];
        let saved = self.tiles_of(&board, self.saved).count() as u16;
        let mut now = Standing { board, pieces, earned, saved, changed: M::empty() };
        let mut gems = if stakes.seeks_gems { tiles.tally(board.kinds(), 0).gems } else { 0 };
        let mut pops = self.root.tally.pops + at as u16;
        self.moves_played += std::mem::take(&mut self.made) as Work + SETTING_UP;
        self.waiting.clear();
        let (plan, mut inserting);
        (plan, self.next, inserting) = match change {
            Mutation::Delete => (old, at + 1, None),
            Mutation::Follow(plan) => (plan, at, None),
            Mutation::Insert { sparing } => (old, at, Some(sparing)),
        };
        // Other steps may pass through a board of the old game, and still part from it later.
        let may_rejoin = !matches!(change, Mutation::Follow(_));
        // Gems may yet make up for any loss.
        let after_great = great.filter(|&great| great >= at && !stakes.seeks_gems);
        let least = after_great
            .and_then(|great| old.get(great + 1))
            .map_or(i32::MIN, |step| step.earned - (tolerated + self.energy.recovery) as i32);
        let half_great = after_great.map_or(u16::MAX, |great| old[great].size / 2);

        while !stakes.ends_early(gems, pops) {
            let replayed = if inserting.is_none() { self.old_move(plan, &mut now) } else { None };
            let (tag, group) = match replayed {
                Some(replayed) => replayed,
                None => {
                    let sparing = inserting.take().unwrap_or(true);
                    let Some(group) = self.random_move(&now, sparing, rng) else { break };
                    (now.board.tag(&group, group.spot), group)
                }
            };
            let size = group.size as u16;
            self.steps[self.made] =
                Step { tag, spot: group.spot, size, pieces: now.pieces, earned: now.earned };
            self.boards[self.made] = now.board;

            let collected = tiles.pop(&mut now.board, &group);
            now.earned += stakes.gain(group.size, collected) as i32;
            if size > half_great && Some(group.colour) == self.saved && now.earned < least {
                return Repaired::Hopeless;
            }
            (gems, pops) = (gems - collected, pops + 1);
            if tiles.legend.specials.is_some() {
                now.pieces = occupied(now.board.kinds()).count() as u16;
                now.saved = self.tiles_of(&now.board, self.saved).count() as u16;
            } else {
                now.pieces -= size;
                now.saved -= size * u16::from(Some(group.colour) == self.saved);
            }
            if !self.waiting.is_empty() {
                now.changed = now.changed | now.board.differences(&self.boards[self.made]);
                // What a step of the saved colour waits for depends on how much of that is left.
                if Some(group.colour) == self.saved {
                    now.changed = M::columns_from(0);
                }
            }
            self.made += 1;

            if now.board.equals(&old_boards[usize::from(now.pieces)])
                && may_rejoin
                && let Ok(met) = old.binary_search_by(|step| now.pieces.cmp(&step.pieces))
                // Under a limit, the rest of the old game needs the same moves left.
                && (stakes.limit.is_none() || met == at + self.made)
            {
                return Repaired::Rejoined { at: met, lead: (now.earned - old[met].earned).into() };
            }
        }
        Repaired::Ended(self.energy.ending(tiles, now.board.kinds(), pops, now.earned.into()))
    }

    /// The earliest old move that can be played.
    #[inline(always)]
    fn old_move(&mut self, old: &[Step], now: &mut Standing<M>) -> Option<(Tag, Group<M>)> {
        let mut place = 0;
        while let Some((index, cells)) = self.waiting.get(place) {
            if (*cells & now.changed).is_empty() {
                place += 1;
                continue;
            }
            let step = &old[*index];
            match self.turn(step, now) {
                Turn::Play(group) => {
                    self.waiting.remove(place);
                    return Some((step.tag, group));
                }
                Turn::Wait(cells) => (self.waiting[place].1, place) = (cells, place + 1),
                Turn::Drop => _ = self.waiting.remove(place),
            }
        }
        now.changed = M::empty();
        while let Some(step) = old.get(self.next) {
            self.next += 1;
            match self.turn(step, now) {
                Turn::Play(group) => return Some((step.tag, group)),
                Turn::Wait(cells) => self.waiting.push((self.next - 1, cells)),
                Turn::Drop => {}
            }
        }
        None
    }

    #[inline(always)]
    fn turn(&self, step: &Step, now: &Standing<M>) -> Turn<M> {
        let (shape, colour) = (&self.tiles.shape, usize::from(step.tag.colour));
        let alike = self.tiles.coloured(now.board.kinds(), colour);
        let tile = now.board.find(step.tag, alike);
        let around = shape.touching(tile);
        let partners = around & alike;
        if partners.is_empty() {
            return if tile.is_empty() { Turn::Drop } else { Turn::Wait(tile | around) };
        }
        let tiles = shape.flood(tile | partners, alike);
        let size = tiles.count() as u16;
        // Without a branch on the colour, which would be mispredicted.
        let is_large = step.size >= LARGE_POP;
        let too_small = is_large & (size < step.size.min(now.saved));
        let too_large = !is_large & (size > step.size) & self.is_holding(now);
        let strands_one = alike.count() == u32::from(size) + 1;
        let waits = (Some(colour) == self.saved) & (too_small | too_large) | strands_one;
        match tile.first() {
            Some(spot) if !waits && self.tiles.stakes.can_pop(size.into()) => {
                Turn::Play(Group { tiles, spot, colour, size: size.into() })
            }
            _ => Turn::Wait(shape.touching(tiles)),
        }
    }

    /// If `sparing`, not of the colour that is held back or of the second, unless nothing else can be popped.
    #[inline(always)]
    fn random_move(&self, now: &Standing<M>, sparing: bool, rng: &mut Rng) -> Option<Group<M>> {
        // About one tile of each group, since a small pop upsets less of the old game.
        let paired = self.tiles.corners(now.board.kinds());
        let held = self.saved.filter(|_| sparing & self.is_holding(now));
        let held = paired & self.tiles_of(&now.board, held);
        let second = paired & self.tiles_of(&now.board, self.second.filter(|_| sparing));
        for mut among in [paired.without(held | second), second, held] {
            if !among.is_empty()
                && let Some(group) = self.tiles.random_group(now.board.kinds(), &mut among, rng)
            {
                return Some(group);
            }
        }
        None
    }

    #[inline(always)]
    fn is_holding(&self, now: &Standing<M>) -> bool {
        now.saved > self.release
    }

    #[inline(always)]
    fn tiles_of(&self, board: &Tagged<M>, colour: Option<usize>) -> M {
        match colour {
            Some(colour) => self.tiles.coloured(board.kinds(), colour),
            None => M::empty(),
        }
    }
}
