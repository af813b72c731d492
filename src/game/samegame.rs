//! SameGame: pop a group, and let the rest settle.

use super::settle::settle;
use super::{IllegalMove, Observer, Outcome, Position};
use crate::board::{Board, Cell, EMPTY};
use crate::event::Event;
use crate::level::{SameGameRules, Scoring};

pub(super) fn start(rules: &SameGameRules, position: &mut Position, observer: &mut impl Observer) {
    let columns = 0..=position.board.width() - 1;
    settle(&mut position.board, columns, observer);
    position.outcome = outcome(rules, &position.board);
}

pub(super) fn pop(
    rules: &SameGameRules,
    position: &mut Position,
    cell: Cell,
    observer: &mut impl Observer,
) -> Result<(), IllegalMove> {
    let board = &mut position.board;
    let start = board
        .vertex(cell)
        .filter(|&vertex| board.holds_piece(vertex))
        .ok_or(IllegalMove::NoTile(cell))?;
    let group = board.group_from(&mut board.search(), start);
    let needed = rules.min_group as usize;
    if group.len() < needed {
        return Err(IllegalMove::GroupTooSmall { size: group.len(), needed });
    }

    observer.popping(board, &group);
    let (mut left, mut right) = (cell.col, cell.col);
    for &vertex in &group {
        board.symbols_mut()[vertex] = EMPTY;
        let col = vertex % board.width();
        (left, right) = (left.min(col), right.max(col));
    }
    settle(board, left..=right, observer);

    position.outcome = outcome(rules, board);
    let ending = match position.outcome {
        Outcome::Cleared => rules.clear_bonus.into(),
        Outcome::Stuck if rules.penalty && position.players == 1 => -penalty(board.colour_counts()),
        _ => 0,
    };
    position.scores[usize::from(position.turn)] += rules.scoring.points(group.len()) + ending;
    position.turn = (position.turn + 1) % position.players;
    Ok(())
}

/// What it costs to be stuck with this many tiles of each colour.
pub(crate) fn penalty(counts: impl IntoIterator<Item = usize>) -> i64 {
    counts
        .into_iter()
        .filter(|&tiles| tiles > 0)
        .map(|tiles| Scoring::MinusTwoSquared.points(tiles))
        .sum()
}

pub(crate) fn legal_moves<'a>(
    rules: &'a SameGameRules,
    board: &'a Board,
) -> impl Iterator<Item = Event> + 'a {
    let mut search = board.search();
    let tiles = board.vertices().filter(|&vertex| board.holds_piece(vertex));
    tiles
        .filter(move |&vertex| {
            board.group_from(&mut search, vertex).len() >= rules.min_group as usize
        })
        .map(|vertex| Event::Pop(board.cell(vertex)))
}

fn outcome(rules: &SameGameRules, board: &Board) -> Outcome {
    // From the floor up, since that is where the tiles are.
    let tiles = || board.vertices().rev().filter(|&vertex| board.holds_piece(vertex));
    let symbols = board.symbols();
    let has_pair = || {
        tiles().any(|tile| board.topology().edges(tile).any(|next| symbols[next] == symbols[tile]))
    };
    if has_pair() && (rules.min_group == 2 || legal_moves(rules, board).next().is_some()) {
        Outcome::Playing
    } else if tiles().next().is_some() {
        Outcome::Stuck
    } else {
        Outcome::Cleared
    }
}
