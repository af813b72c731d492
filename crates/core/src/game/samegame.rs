//! SameGame: pop a group, and let the rest settle.

use super::pieces::POINTS_UNUSED_MOVE;
use super::settle::{Disturbed, settle, slide_rows};
use super::{Fate, IllegalMove, Observer, Outcome, Position, Wanted};
use crate::board::{Board, Cell, Colour, EMPTY, Piece, Vertex, WALL};
use crate::event::Event;
use crate::level::{Close, Reach, Refill, SameGameRules, Scoring};

pub(super) fn start(rules: &SameGameRules, position: &mut Position, observer: &mut impl Observer) {
    position.pops_left = (rules.moves > 0).then_some(rules.moves);
    position.refills = (rules.refill != Refill::None).then(|| {
        let drawn = position.board.colours();
        if drawn.is_empty() { vec![Colour::Red] } else { drawn }.into()
    });
    come_to_rest(rules, position, Some(Disturbed::all(&position.board)), observer);
    position.wanted = Wanted::new(&rules.goal);
    position.outcome = outcome(rules, position);
}

/// Pops the group at `cell`. Gives the points for ending the game, or 0.
pub(super) fn pop(
    rules: &SameGameRules,
    position: &mut Position,
    cell: Cell,
    observer: &mut impl Observer,
) -> Result<i64, IllegalMove> {
    let board = &position.board;
    let start = board.vertex(cell).filter(|&vertex| board.holds_piece(vertex));
    let start = start.ok_or(IllegalMove::NoTile(cell))?;
    if !is_tile(board, start) {
        return Err(IllegalMove::NotPoppable(cell));
    }
    let group = board.group_from(&mut board.search(), start);
    let needed = rules.min_group as usize;
    if group.len() < needed {
        return Err(IllegalMove::GroupTooSmall { size: group.len(), needed });
    }
    if !is_in_reach(rules, board, &group) {
        return Err(IllegalMove::OutOfReach);
    }

    group.iter().for_each(|&vertex| position.remove(vertex, Fate::Popped, observer));
    position.score(rules.scoring.points(group.len()));
    let struck = position.strike(&group, &group, observer);
    if (1..=group.len()).contains(&(rules.earn_bomb as usize)) {
        position.add(group.iter().copied().fold(start, Vertex::max), Piece::Bomb, observer);
    }
    let disturbed = Disturbed::by(&position.board, group.iter().chain(&struck));
    come_to_rest(rules, position, disturbed, observer);

    position.pops_left = position.pops_left.map(|pops| pops - 1);
    position.outcome = outcome(rules, position);
    Ok(match position.outcome {
        Outcome::Cleared => {
            i64::from(rules.clear_bonus)
                + POINTS_UNUSED_MOVE * position.pops_left.map_or(0, i64::from)
        }
        Outcome::Stuck if position.players == 1 => {
            let left = position.board.colour_counts();
            let penalty = if rules.penalty { penalty(left) } else { 0 };
            rules.left_bonus.for_tiles(left.iter().sum()) - penalty
        }
        _ => 0,
    })
}

/// Settles the board, and again each time that gems leave it. Then refills it.
fn come_to_rest(
    rules: &SameGameRules,
    position: &mut Position,
    mut disturbed: Option<Disturbed>,
    observer: &mut impl Observer,
) {
    while let Some(unsettled) = disturbed {
        settle(&mut position.board, rules.close, unsettled, observer);
        if rules.slide {
            slide_rows(&mut position.board, rules.close, observer);
        }
        let leaving = position.gems.map_or(Vec::new(), |_| grounded_gems(&position.board));
        leaving.iter().for_each(|&gem| position.remove(gem, Fate::Sunk, observer));
        disturbed = Disturbed::by(&position.board, leaving.iter());
    }
    if let Some(colours) = position.refills.clone() {
        refill(rules, position, &colours, observer);
        if rules.slide {
            slide_rows(&mut position.board, rules.close, observer);
        }
    }
}

/// Fills column after column from the side that they close to, each from the bottom up.
fn refill(
    rules: &SameGameRules,
    position: &mut Position,
    colours: &[Colour],
    observer: &mut impl Observer,
) {
    let (width, height) = (position.board.width(), position.board.height());
    for turn in 0..width {
        let col = if rules.close == Close::Right { width - 1 - turn } else { turn };
        let upwards = (0..height).rev().map(|row| row * width + col);
        let is_empty = |board: &Board, vertex: Vertex| board.symbols()[vertex] == EMPTY;
        if rules.refill == Refill::Top || upwards.clone().all(|at| is_empty(&position.board, at)) {
            for vertex in upwards {
                if is_empty(&position.board, vertex) {
                    let colour = position.launcher.deal_tile(rules.seed, colours);
                    position.add(vertex, Piece::Coloured(colour), observer);
                }
            }
        }
    }
}

fn grounded_gems(board: &Board) -> Vec<Vertex> {
    let gems = board.vertices().filter(|&vertex| board.symbols()[vertex] == Piece::Gem.byte());
    gems.filter(|&gem| is_grounded(board, gem)).collect()
}

/// Whether `vertex` is in the bottom row, or just above a wall.
fn is_grounded(board: &Board, vertex: Vertex) -> bool {
    board.symbols().get(vertex + board.width()).is_none_or(|&below| below == WALL)
}

fn is_in_reach(rules: &SameGameRules, board: &Board, group: &[Vertex]) -> bool {
    rules.reach == Reach::Any || group.iter().any(|&tile| is_grounded(board, tile))
}

/// What it costs to be stuck with this many tiles of each colour.
pub fn penalty(counts: impl IntoIterator<Item = usize>) -> i64 {
    let left = counts.into_iter().filter(|&tiles| tiles > 0);
    left.map(|tiles| Scoring::MinusTwoSquared.points(tiles)).sum()
}

/// Whether the piece at `vertex` can be part of a group.
pub fn is_tile(board: &Board, vertex: Vertex) -> bool {
    Colour::is_letter(board.symbols()[vertex])
}

/// Whether a tile stands on one of its colour, as one nearly always does. Cells are compared a run at
/// a time and with no branch, which the compiler turns into vector instructions.
fn has_upright_pair(board: &Board) -> bool {
    let symbols = board.symbols();
    let (upper, lower) = (&symbols[..symbols.len() - board.width()], &symbols[board.width()..]);
    let is_pair = |(&upper, &lower): (&u8, &u8)| (upper == lower) & Colour::is_letter(upper);
    let mut runs =
        upper.as_rchunks::<64>().1.iter().rev().zip(lower.as_rchunks::<64>().1.iter().rev());
    runs.any(|(upper, lower)| upper.iter().zip(lower).fold(false, |found, it| found | is_pair(it)))
}

/// The first cell, in reading order, and the size of each group that can be popped.
pub fn poppable(rules: &SameGameRules, board: &Board) -> impl Iterator<Item = (Cell, usize)> {
    let mut search = board.search();
    board.vertices().filter(|&vertex| is_tile(board, vertex)).filter_map(move |vertex| {
        let group = board.group_from(&mut search, vertex);
        let can_pop = group.len() >= rules.min_group as usize && is_in_reach(rules, board, &group);
        can_pop.then(|| (board.cell(vertex), group.len()))
    })
}

/// A pop for each group that can be popped.
pub fn legal_moves(rules: &SameGameRules, board: &Board) -> impl Iterator<Item = Event> {
    poppable(rules, board).map(|(cell, _)| Event::Pop(cell))
}

fn outcome(rules: &SameGameRules, position: &Position) -> Outcome {
    let (board, symbols) = (&position.board, position.board.symbols());
    // From the floor up, since that is where the tiles are.
    let tiles = || board.vertices().rev().filter(|&vertex| is_tile(board, vertex));
    let has_pair = || {
        let is_paired =
            |tile| board.topology().edges(tile).any(|next| symbols[next] == symbols[tile]);
        has_upright_pair(board) || tiles().any(is_paired)
    };
    let has_move = || legal_moves(rules, board).next().is_some();
    let can_pop = || match (rules.min_group, rules.reach) {
        (1, _) => tiles().any(|tile| is_in_reach(rules, board, &[tile])),
        (2, Reach::Any) => has_pair(),
        _ => has_pair() && has_move(),
    };
    if position.is_cleared() {
        Outcome::Cleared
    } else if position.pops_left != Some(0) && can_pop() {
        Outcome::Playing
    } else {
        Outcome::Stuck
    }
}
