//! Alpha-beta search on the difference of the scores, a move deeper each time.

use repop_core::event::Event;

use crate::budget::Meter;
use crate::puzzle::{Puzzle, Task};

const TABLE_SLOTS: usize = 1 << 17;
/// Bounds the recursion, whose frames hold whole boards.
const DEEPEST: u8 = 40;
/// The depth of a value for which every line that matters was followed to its end.
const SOLVED: u8 = u8::MAX;
const INFINITY: i64 = i64::MAX / 2;
/// The clock is read once for this much work.
const CHECK_EVERY: u64 = 1024;

/// Finds the mover's best move within a budget.
pub(super) struct BestMove(pub Meter);

impl Task for BestMove {
    type Output = Option<Event>;

    fn run(self, puzzle: &impl Puzzle) -> Option<Event> {
        let root = puzzle.root();
        let mut search =
            AlphaBeta { puzzle, meter: self.0, unmetered: 0, table: vec![None; TABLE_SLOTS] };
        let mut best = search.moves(&root, None).first().copied();
        for depth in 1..=DEEPEST {
            let Some(found) = search.value(&root, depth, -INFINITY, INFINITY) else { break };
            best = found.best;
            if found.depth == SOLVED {
                break;
            }
        }
        puzzle.events(best?).next()
    }
}

/// What a search found out about the mover's lead from a position on.
#[derive(Clone, Copy)]
struct Finding<M> {
    lead: i64,
    bound: Bound,
    depth: u8,
    best: Option<M>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Bound {
    Exact,
    AtLeast,
    AtMost,
}

impl<M> Finding<M> {
    fn settles(&self, depth: u8, alpha: i64, beta: i64) -> bool {
        self.depth >= depth
            && match self.bound {
                Bound::Exact => true,
                Bound::AtLeast => self.lead >= beta,
                Bound::AtMost => self.lead <= alpha,
            }
    }
}

struct AlphaBeta<'a, P: Puzzle> {
    puzzle: &'a P,
    meter: Meter,
    unmetered: u64,
    table: Vec<Option<(u64, Finding<P::Move>)>>,
}

impl<P: Puzzle> AlphaBeta<'_, P> {
    /// Looks `depth` moves ahead from a position that has a move. `None` once the budget is spent.
    fn value(
        &mut self,
        node: &P::Node,
        depth: u8,
        alpha: i64,
        beta: i64,
    ) -> Option<Finding<P::Move>> {
        let key = self.puzzle.key(node);
        let slot = key as usize % TABLE_SLOTS;
        let known = self.table[slot].filter(|&(owner, _)| owner == key).map(|(_, found)| found);
        if known.is_some_and(|known| known.settles(depth, alpha, beta)) {
            return known;
        }

        let mut found =
            Finding { lead: -INFINITY, bound: Bound::AtMost, depth: SOLVED, best: None };
        for step in self.moves(node, known.and_then(|known| known.best)) {
            let (lead, solved) = self.lead_after(node, step, depth, alpha.max(found.lead), beta)?;
            if !solved {
                found.depth = depth;
            }
            if lead > found.lead {
                (found.lead, found.best) = (lead, Some(step));
            }
            if lead >= beta {
                // This move alone proves the bound, whatever became of those before it.
                (found.bound, found.depth) = (Bound::AtLeast, if solved { SOLVED } else { depth });
                break;
            }
            if lead > alpha {
                found.bound = Bound::Exact;
            }
        }
        self.table[slot] = Some((key, found));
        Some(found)
    }

    /// The mover's lead by `step`, and whether that is seen to the end of the game.
    fn lead_after(
        &mut self,
        node: &P::Node,
        step: P::Move,
        depth: u8,
        alpha: i64,
        beta: i64,
    ) -> Option<(i64, bool)> {
        self.spend()?;
        let puzzle = self.puzzle;
        let child = Box::new(puzzle.play(node, step));
        let ending = P::accelerated(
            #[inline(always)]
            || puzzle.ending(&child),
        );
        let gain = ending.unwrap_or(puzzle.earned(&child)) - puzzle.earned(node);
        Some(match ending {
            Some(_) => (gain, true),
            None if depth == 1 => (gain, false),
            None => {
                let reply = self.value(&child, depth - 1, gain - beta, gain - alpha)?;
                (gain - reply.lead, reply.depth == SOLVED)
            }
        })
    }

    /// The legal moves: `favourite` first, then from the largest group down.
    fn moves(&mut self, node: &P::Node, favourite: Option<P::Move>) -> Vec<P::Move> {
        let mut moves = self.puzzle.moves(node);
        self.unmetered += moves.len() as u64 * self.puzzle.cost() / 4;
        if let Some(at) = moves.iter().position(|&step| Some(step) == favourite) {
            moves[..=at].rotate_right(1);
        }
        moves
    }

    fn spend(&mut self) -> Option<()> {
        self.unmetered += self.puzzle.cost();
        if self.unmetered < CHECK_EVERY {
            return Some(());
        }
        self.meter.spend(std::mem::take(&mut self.unmetered));
        (!self.meter.is_spent()).then_some(())
    }
}
