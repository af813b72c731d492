//! Bubble Shooter: the deal, the match, the blast and the floaters.

use super::flight::{self, Flight};
use super::{IllegalMove, Observer, Outcome, Position};
use crate::board::{Board, Colour, EMPTY, Piece, Vertex};
use crate::event::Event;
use crate::level::BubbleRules;

const SMALLEST_MATCH: usize = 3;
pub(crate) const POINTS_POPPED: i64 = 10;
pub(crate) const POINTS_DROPPED: i64 = 20;
pub(crate) const POINTS_CLEARED: i64 = 1000;
pub(crate) const POINTS_UNUSED_SHOT: i64 = 30;

/// The two bubbles that the player holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hand {
    /// The one that a shot fires.
    pub current: Colour,
    /// The one after it.
    pub next: Colour,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Launcher {
    pub hand: Option<Hand>,
    pub fired: u32,
    pub dealt: u32,
}

impl Launcher {
    /// `on_board` is in palette order, and not empty.
    fn deal(&mut self, rules: &BubbleRules, on_board: &[Colour]) -> Colour {
        self.dealt += 1;
        match rules.queue.len() {
            0 => on_board[(split_mix(rules.seed, self.dealt) % on_board.len() as u64) as usize],
            length => rules.queue[(self.dealt as usize - 1) % length],
        }
    }

    /// Moves `held` up, and deals behind it. A random deal never leaves a colour that is gone as current.
    fn reload(&mut self, rules: &BubbleRules, held: Option<Colour>, on_board: &[Colour]) {
        let held = held.filter(|colour| !rules.queue.is_empty() || on_board.contains(colour));
        self.hand = (!on_board.is_empty()).then(|| {
            let current = held.unwrap_or_else(|| self.deal(rules, on_board));
            Hand { current, next: self.deal(rules, on_board) }
        });
    }
}

/// Output `k` of SplitMix64.
fn split_mix(seed: u32, k: u32) -> u64 {
    let z = u64::from(seed).wrapping_add(u64::from(k).wrapping_mul(0x9E37_79B9_7F4A_7C15));
    let z = (z ^ (z >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ (z >> 31)
}

/// The first row that is past the line after `fired` shots.
pub(crate) fn depth(rules: &BubbleRules, fired: u32) -> usize {
    rules.rows.saturating_sub(fired.checked_div(rules.descend).unwrap_or(0)) as usize
}

pub(super) fn start(rules: &BubbleRules, position: &mut Position, observer: &mut impl Observer) {
    drop_floaters(&mut position.board, observer);
    let on_board = colours_on(&position.board);
    position.launcher.reload(rules, None, &on_board);
    if on_board.is_empty() {
        position.outcome = Outcome::Cleared;
    }
}

fn check_swap(rules: &BubbleRules, fired: u32) -> Result<(), IllegalMove> {
    if !rules.swap {
        Err(IllegalMove::SwapIsOff)
    } else if rules.shots - fired < 2 {
        Err(IllegalMove::LastShot)
    } else {
        Ok(())
    }
}

pub(super) fn swap(rules: &BubbleRules, position: &mut Position) -> Result<(), IllegalMove> {
    check_swap(rules, position.launcher.fired)?;
    if let Some(Hand { current, next }) = &mut position.launcher.hand {
        std::mem::swap(current, next);
    }
    Ok(())
}

pub(super) fn shoot(
    rules: &BubbleRules,
    position: &mut Position,
    aim: i32,
    observer: &mut impl Observer,
) -> Result<(), IllegalMove> {
    let Position { board, launcher, .. } = position;
    let hand = launcher.hand.ok_or(IllegalMove::GameOver)?;
    let flight =
        Flight::new(board, depth(rules, launcher.fired), aim).ok_or(IllegalMove::AimOutOfRange)?;
    let landing = flight.land(board).vertex;

    observer.placing(board.cell(landing));
    board.symbols_mut()[landing] = hand.current.byte();
    launcher.fired += 1;

    let mut popped = matched(board, landing);
    popped.extend(blasted(board, landing));
    popped.sort_unstable();
    popped.dedup();
    observer.popping(board, &popped);
    remove(board, &popped);
    let dropped = if popped.is_empty() { 0 } else { drop_floaters(board, observer) };
    position.scores[0] += POINTS_POPPED * popped.len() as i64 + POINTS_DROPPED * dropped as i64;

    let on_board = colours_on(board);
    let past_line =
        board.layout().row_span(depth(rules, launcher.fired)).start..board.vertices().end;
    if on_board.is_empty() {
        position.outcome = Outcome::Cleared;
        position.scores[0] +=
            POINTS_CLEARED + POINTS_UNUSED_SHOT * i64::from(rules.shots - launcher.fired);
    } else if past_line.into_iter().any(|vertex| board.holds_piece(vertex)) {
        position.outcome = Outcome::Overrun;
    } else if launcher.fired == rules.shots {
        position.outcome = Outcome::Stuck;
    }
    launcher.reload(rules, Some(hand.next), &on_board);
    Ok(())
}

pub(super) fn legal_moves(rules: &BubbleRules, position: &Position) -> Vec<Event> {
    let fired = position.launcher.fired;
    let shots =
        flight::best_aims(&position.board, depth(rules, fired)).into_iter().map(Event::Shoot);
    shots.chain(check_swap(rules, fired).ok().map(|()| Event::Swap)).collect()
}

fn matched(board: &Board, landing: Vertex) -> Vec<Vertex> {
    let symbols = board.symbols();
    let matches =
        |vertex| symbols[vertex] == symbols[landing] || symbols[vertex] == Piece::Rainbow.byte();
    let found = board.search().breadth_first(landing, matches);
    if found.len() >= SMALLEST_MATCH { found } else { Vec::new() }
}

/// The bombs that go off and all that they touch, some more than once.
fn blasted(board: &Board, landing: Vertex) -> Vec<Vertex> {
    let chain = board
        .search()
        .breadth_first(landing, |vertex| board.symbols()[vertex] == Piece::Bomb.byte());
    let bombs = chain[1..].iter().copied();
    let touched = bombs.clone().flat_map(|bomb| board.topology().edges(bomb));
    touched.filter(|&vertex| board.holds_piece(vertex)).chain(bombs).collect()
}

/// Removes what no longer hangs from the ceiling, and counts it.
fn drop_floaters(board: &mut Board, observer: &mut impl Observer) -> usize {
    let mut search = board.search();
    search.depth_first(board.layout().row_span(0), |vertex| board.holds_piece(vertex));
    let floaters: Vec<Vertex> = board
        .vertices()
        .filter(|&vertex| board.holds_piece(vertex) && !search.has_reached(vertex))
        .collect();
    observer.dropping(board, &floaters);
    remove(board, &floaters);
    floaters.len()
}

fn remove(board: &mut Board, vertices: &[Vertex]) {
    for &vertex in vertices {
        board.symbols_mut()[vertex] = EMPTY;
    }
}

fn colours_on(board: &Board) -> Vec<Colour> {
    Colour::ALL.iter().copied().filter(|colour| board.symbols().contains(&colour.byte())).collect()
}
