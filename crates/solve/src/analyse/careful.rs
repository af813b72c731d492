//! The trial player who stands in for people: it goes for the goal, misjudges moves, and misses shots.

use std::cmp::Reverse;

use fastrand::Rng;
use repop_core::board::{Board, Vertex};
use repop_core::game::{Outcome, State};
use repop_core::level::{Game, Quota};

use super::moves::{Move, Moves};
use crate::Work;
use crate::plain::{clusters_to_go, hindrances, joined_by, shortfall};

/// People differ, so the games take these in turn: by how much a move may be misjudged, and how much
/// the move that scores most tempts. Both are in groups.
const TEMPERS: [(f32, f32); 6] =
    [(1.0, 0.0), (2.0, 2.0), (3.0, 0.0), (3.0, 8.0), (6.0, 0.0), (12.0, 3.0)];
/// A shot is off by up to this many degrees, and by a little more often than by a lot.
const WOBBLE: f32 = 4.0;
/// What the player fears a miss will cost, in groups.
const MISS: f32 = 3.0;
/// The work that the player spends on one move, in which it looks at no fewer moves than this.
const WORK_A_MOVE: Work = 800;
const FEWEST_SEEN: Work = 6;

/// A gem that is wanted is as bad as this many groups, and so on.
const GEM: f32 = 6.0;
const UNDER_GEM: f32 = 3.0;
const WANTED_TILE: f32 = 1.5;
/// Where the board need not be emptied, a group counts only this much.
const ASIDE: f32 = 0.4;
/// More than any board can weigh.
const ENDED: f32 = 1e6;

pub(super) struct Careful {
    misjudged: f32,
    tempted: f32,
    /// How many moves it looks at.
    pub seen: usize,
}

impl Careful {
    /// The player of the game with this `number`.
    pub fn new(number: usize, moves: &Moves) -> Self {
        let seen = (WORK_A_MOVE / moves.playing).max(FEWEST_SEEN) as usize;
        let (misjudged, tempted) = TEMPERS[number % TEMPERS.len()];
        Self { misjudged, tempted, seen }
    }

    /// The move that it means to make. `moves` are in a random order.
    pub fn choose(&self, state: &State, moves: &mut [Move], rng: &mut Rng) -> Option<Move> {
        if let Some(hand) = state.hand().filter(|_| moves.len() > self.seen) {
            // The eye goes first to bubbles of the colours in hand.
            moves.sort_by_cached_key(|shot| {
                let colour = if shot.swap { hand.next } else { hand.current };
                let landing = state.board().layout().vertex(shot.cell);
                Reverse(landing.map(|landing| joined_by(state.board(), colour, landing)))
            });
        }
        let judged = Vec::from_iter(moves.iter().take(self.seen).map(|&step| {
            let (next, error) = (step.play(state), self.misjudged * fraction(rng));
            let points = (next.score() - state.score()) as f32;
            (step, burden(&next) + MISS * chance_to_miss(step) + error, points)
        }));
        let most = judged.iter().map(|&(.., points)| points).fold(1.0, f32::max);
        let costs =
            judged.iter().map(|&(step, cost, points)| (step, cost - self.tempted * points / most));
        Some(costs.min_by(|one, other| one.1.total_cmp(&other.1))?.0)
    }
}

/// Which of `moves` comes of trying to make the one that was `meant`.
pub(super) fn wobbled(meant: Move, state: &State, moves: &[Move], rng: &mut Rng) -> Move {
    let landing = meant.cell_if_off_by(WOBBLE * (fraction(rng) - fraction(rng)), state);
    *moves.iter().find(|it| it.swap == meant.swap && Some(it.cell) == landing).unwrap_or(&meant)
}

fn chance_to_miss(step: Move) -> f32 {
    let beyond = step.width().map_or(0.0, |width| 1.0 - width.degrees() / 2.0 / WOBBLE).max(0.0);
    beyond * beyond
}

/// From 0 to 1. The draw is of 32 bits, so that it is the same on every machine.
fn fraction(rng: &mut Rng) -> f32 {
    rng.u32(..1024) as f32 / 1024.0
}

/// How far from its goal a position looks, in groups.
pub(super) fn burden(state: &State) -> f32 {
    let left = || match state.rules().game() {
        Game::Bubble => clusters_to_go(state),
        _ => tiles_burden(state),
    };
    match state.outcome() {
        Outcome::Cleared => -ENDED,
        Outcome::Playing => left(),
        Outcome::Stuck | Outcome::Overrun => ENDED + left(),
        _ => unreachable!(),
    }
}

fn tiles_burden(state: &State) -> f32 {
    let board = state.board();
    let pieces = board.vertices().filter(|&vertex| board.holds_piece(vertex));
    let groups = pieces.map(|vertex| piece_burden(board, vertex)).sum::<u32>() as f32;
    let gems = state.quotas_left().map(|left| left.get(Quota::Gems)).or(state.gems_left());
    let Some(gems) = gems else { return groups };
    let under_gems = if gems > 0 { hindrances(board).under_gems } else { 0 };
    let wanted = shortfall(state).map_or(GEM * gems as f32, |tiles| WANTED_TILE * tiles);
    wanted + UNDER_GEM * under_gems as f32 + ASIDE * groups
}

/// A group counts once, at its first piece, and a piece that is alone counts twice.
fn piece_burden(board: &Board, vertex: Vertex) -> u32 {
    let symbols = board.symbols();
    let alike = board.topology().edges(vertex).find(|&next| symbols[next] == symbols[vertex]);
    alike.map_or(2, |first| u32::from(first > vertex))
}
