//! Bubble Shooter: the match, the floaters and the push.

use super::flight::{self, Flight};
use super::pieces::POINTS_UNUSED_MOVE;
use super::{Fate, Hand, IllegalMove, Observer, Outcome, Position, Wanted};
use crate::board::{Board, Colour, Piece, Vertex};
use crate::event::Event;
use crate::level::BubbleRules;

const SMALLEST_MATCH: usize = 3;
pub(crate) const POINTS_POPPED: i64 = 10;
/// For each floater that a shot drops.
pub const POINTS_DROPPED: i64 = 20;
/// The bonus for clearing a level.
pub const POINTS_CLEARED: i64 = 1000;
/// The cost of each pushed bubble. It is the most that one can earn, so a miss never pays.
pub(crate) const COST_PUSHED: i64 = POINTS_DROPPED;

/// With `scroll`, the launcher keeps this far under the lowest piece.
const SCROLL_CLEARANCE: usize = 6;
/// With `scroll`, the launcher comes no nearer to the ceiling than on a field this deep.
const SCROLL_LEAST_DEPTH: usize = 12;

/// The first row that is past the line after `fired` shots.
pub fn depth(rules: &BubbleRules, fired: u32) -> usize {
    rules.rows.saturating_sub(fired.checked_div(rules.descend).unwrap_or(0)) as usize
}

/// The row just above the launcher, for the next shot at `board` after `fired` shots.
pub fn launch_depth(rules: &BubbleRules, board: &Board, fired: u32) -> usize {
    let depth = depth(rules, fired);
    if !rules.scroll {
        return depth;
    }
    depth.min((board.lowest_row().unwrap_or(0) + SCROLL_CLEARANCE).max(SCROLL_LEAST_DEPTH))
}

pub(super) fn start(rules: &BubbleRules, position: &mut Position, observer: &mut impl Observer) {
    drop_floaters(position, observer);
    position.wanted = Wanted::new(&rules.goal);
    if position.is_cleared() {
        position.outcome = Outcome::Cleared;
    } else {
        reload(rules, position, None);
    }
}

fn reload(rules: &BubbleRules, position: &mut Position, held: Option<Colour>) {
    // A queue deals the same whatever is on the board, so the board need not be read.
    let in_play = if rules.queue.is_empty() { position.colours_in_play() } else { Vec::new() };
    position.launcher.reload(rules, held, &in_play);
}

fn check_swap(rules: &BubbleRules, position: &Position) -> Result<(), IllegalMove> {
    if !rules.swap {
        Err(IllegalMove::SwapIsOff)
    } else if position.launcher.shots_left(rules) < 2 {
        Err(IllegalMove::LastShot)
    } else {
        Ok(())
    }
}

pub(super) fn swap(rules: &BubbleRules, position: &mut Position) -> Result<(), IllegalMove> {
    check_swap(rules, position)?;
    if let Some(Hand { current, next }) = &mut position.launcher.hand {
        std::mem::swap(current, next);
    }
    Ok(())
}

/// Where a shot with this aim would land.
pub(super) fn landing(
    rules: &BubbleRules,
    position: &Position,
    aim: i32,
) -> Result<Vertex, IllegalMove> {
    let board = &position.board;
    let flight = Flight::new(board, launch_depth(rules, board, position.launcher.fired), aim);
    Ok(flight.ok_or(IllegalMove::AimOutOfRange)?.land(board).vertex)
}

/// Fires the current bubble into `landing`. Gives the points for ending the game, or 0.
pub(super) fn shoot(
    rules: &BubbleRules,
    position: &mut Position,
    landing: Vertex,
    observer: &mut impl Observer,
) -> Result<i64, IllegalMove> {
    let Position { board, launcher, .. } = position;
    let hand = launcher.hand.ok_or(IllegalMove::GameOver)?;
    observer.placing(board.cell(landing));
    board.symbols_mut()[landing] = hand.current.byte();
    launcher.fired += 1;

    let popped = pop(position, landing, observer);
    let points = if !popped.is_empty() {
        let all_hang = plainly_hangs_round(&position.board, &popped);
        let dropped = if all_hang { 0 } else { drop_floaters(position, observer) };
        POINTS_POPPED * popped.len() as i64 + POINTS_DROPPED * dropped as i64
    } else if position.launcher.miss(rules) {
        -COST_PUSHED * push(rules, position, observer) as i64
    } else {
        0
    };
    position.score(points);

    let shots_left = position.launcher.shots_left(rules);
    if position.is_cleared() {
        (position.outcome, position.launcher.hand) = (Outcome::Cleared, None);
        return Ok(POINTS_CLEARED + POINTS_UNUSED_MOVE * i64::from(shots_left));
    }
    if has_piece_from(&position.board, depth(rules, position.launcher.fired)) {
        position.outcome = Outcome::Overrun;
    } else if shots_left == 0 {
        position.outcome = Outcome::Stuck;
    }
    reload(rules, position, Some(hand.next));
    Ok(0)
}

pub(super) fn legal_moves(rules: &BubbleRules, position: &Position) -> Vec<Event> {
    let depth = launch_depth(rules, &position.board, position.launcher.fired);
    let shots = flight::best_aims(&position.board, depth).into_iter().map(Event::Shoot);
    shots.chain(check_swap(rules, position).ok().map(|()| Event::Swap)).collect()
}

/// Removes the match, blast and knocked crates of the bubble at `landing`. Gives their vertices.
fn pop(position: &mut Position, landing: Vertex, observer: &mut impl Observer) -> Vec<Vertex> {
    let symbols = position.board.symbols();
    let matches =
        |vertex| symbols[vertex] == symbols[landing] || symbols[vertex] == Piece::Rainbow.byte();
    let mut joined = position.board.search().breadth_first(landing, matches);
    if joined.len() < SMALLEST_MATCH {
        return position.strike(&[landing], &[landing], observer);
    }
    joined.iter().for_each(|&vertex| position.remove(vertex, Fate::Popped, observer));
    joined.extend(position.strike(&[landing], &joined, observer));
    joined
}

/// Whether each piece beside the `emptied` cells has a way to the ceiling that only goes up or left.
/// Then nothing floats, and a large field is spared a search of all of it.
fn plainly_hangs_round(board: &Board, emptied: &[Vertex]) -> bool {
    let pieces_beside =
        |vertex| board.topology().edges(vertex).filter(|&next| board.holds_piece(next));
    let earlier = |&vertex: &Vertex| pieces_beside(vertex).next().filter(|&next| next < vertex);
    let hangs = |piece| {
        std::iter::successors(Some(piece), earlier).any(|at| at < board.layout().row_len(0))
    };
    // With more cells than a row has, these checks would cost more than the full search.
    emptied.len() <= board.width()
        && emptied.iter().flat_map(|&cell| pieces_beside(cell)).all(hangs)
}

/// Removes the pieces that no longer hang from the ceiling, and counts them.
fn drop_floaters(position: &mut Position, observer: &mut impl Observer) -> usize {
    let board = &position.board;
    let mut search = board.search();
    search.depth_first(board.layout().row_span(0), |vertex| board.holds_piece(vertex));
    let floats = |&vertex: &Vertex| board.holds_piece(vertex) && !search.has_reached(vertex);
    let floaters: Vec<Vertex> = board.vertices().filter(floats).collect();
    floaters.iter().for_each(|&vertex| position.remove(vertex, Fate::Dropped, observer));
    floaters.len()
}

/// Brings a new row in at the ceiling if the field has room, and counts its bubbles.
fn push(rules: &BubbleRules, position: &mut Position, observer: &mut impl Observer) -> usize {
    // The bubble that missed is on the board, so this list is not empty.
    let on_board = position.colours_in_play();
    let Position { board, launcher, .. } = position;
    if has_piece_from(board, board.height() - 1) {
        return 0;
    }
    board.push_down();
    for vertex in board.layout().row_span(0) {
        board.symbols_mut()[vertex] = launcher.deal_pushed(rules, &on_board).byte();
        observer.piece(board, vertex, Fate::Pushed);
    }
    board.layout().row_len(0)
}

/// Whether a piece is in `row` or below it.
fn has_piece_from(board: &Board, row: usize) -> bool {
    (board.layout().row_span(row).start..board.vertices().end)
        .any(|vertex| board.holds_piece(vertex))
}
