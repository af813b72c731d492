//! SameGame: pop a group, and let the rest settle.

use super::pieces::POINTS_UNUSED_MOVE;
use super::settle::{Disturbed, settle};
use super::{Fate, IllegalMove, Observer, Outcome, Position};
use crate::board::{Board, Cell, Piece, Vertex, WALL};
use crate::event::Event;
use crate::level::{SameGameRules, Scoring};

pub(super) fn start(rules: &SameGameRules, position: &mut Position, observer: &mut impl Observer) {
    position.pops_left = (rules.moves > 0).then_some(rules.moves);
    come_to_rest(position, Some(Disturbed::all(&position.board)), observer);
    position.outcome = outcome(rules, position);
}

/// Pops the group at `cell`. Gives the points, apart from those for gems.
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

    group.iter().for_each(|&vertex| position.remove(vertex, Fate::Popped, observer));
    let struck = position.strike(&group, &group, observer);
    come_to_rest(position, Disturbed::by(&position.board, group.iter().chain(&struck)), observer);

    position.pops_left = position.pops_left.map(|pops| pops - 1);
    position.outcome = outcome(rules, position);
    let ending = match position.outcome {
        Outcome::Cleared => {
            i64::from(rules.clear_bonus)
                + POINTS_UNUSED_MOVE * position.pops_left.map_or(0, i64::from)
        }
        Outcome::Stuck if rules.penalty && position.players == 1 => {
            -penalty(position.board.colour_counts())
        }
        _ => 0,
    };
    observer.ending(ending);
    Ok(rules.scoring.points(group.len()) + ending)
}

/// Settles the board, and again each time that gems leave it.
fn come_to_rest(
    position: &mut Position,
    mut disturbed: Option<Disturbed>,
    observer: &mut impl Observer,
) {
    while let Some(unsettled) = disturbed {
        settle(&mut position.board, unsettled, observer);
        if position.gems.is_none() {
            return;
        }
        let leaving = grounded_gems(&position.board);
        leaving.iter().for_each(|&gem| position.remove(gem, Fate::Sunk, observer));
        disturbed = Disturbed::by(&position.board, leaving.iter());
    }
}

/// The gems in the bottom row, or just above a wall.
fn grounded_gems(board: &Board) -> Vec<Vertex> {
    let symbols = board.symbols();
    let gems = board.vertices().filter(|&vertex| symbols[vertex] == Piece::Gem.byte());
    gems.filter(|gem| symbols.get(gem + board.width()).is_none_or(|&below| below == WALL)).collect()
}

/// What it costs to be stuck with this many tiles of each colour.
pub fn penalty(counts: impl IntoIterator<Item = usize>) -> i64 {
    let left = counts.into_iter().filter(|&tiles| tiles > 0);
    left.map(|tiles| Scoring::MinusTwoSquared.points(tiles)).sum()
}

/// Whether the piece at `vertex` can be part of a group.
fn is_tile(board: &Board, vertex: Vertex) -> bool {
    matches!(board.piece_at(vertex), Some(Piece::Coloured(_)))
}

/// A pop for each group that is large enough, at the group's first cell in reading order.
pub fn legal_moves<'a>(
    rules: &'a SameGameRules,
    board: &'a Board,
) -> impl Iterator<Item = Event> + 'a {
    let mut search = board.search();
    let tiles = board.vertices().filter(|&vertex| is_tile(board, vertex));
    tiles
        .filter(move |&vertex| {
            board.group_from(&mut search, vertex).len() >= rules.min_group as usize
        })
        .map(|vertex| Event::Pop(board.cell(vertex)))
}

fn outcome(rules: &SameGameRules, position: &Position) -> Outcome {
    let (board, symbols) = (&position.board, position.board.symbols());
    // From the floor up, since that is where the tiles are.
    let tiles = || board.vertices().rev().filter(|&vertex| is_tile(board, vertex));
    let has_pair = || {
        tiles().any(|tile| board.topology().edges(tile).any(|next| symbols[next] == symbols[tile]))
    };
    let can_pop =
        || has_pair() && (rules.min_group == 2 || legal_moves(rules, board).next().is_some());
    if position.is_cleared() {
        Outcome::Cleared
    } else if position.pops_left != Some(0) && can_pop() {
        Outcome::Playing
    } else {
        Outcome::Stuck
    }
}
