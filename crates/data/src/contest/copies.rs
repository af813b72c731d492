//! Which games go through the same positions, and for how long.

use std::sync::Arc;

use repop_core::Digest;
use repop_core::event::Event;
use repop_core::hash::Prefix;
use repop_core::level::Game;
use repop_core::replay::Replay;

use super::shown_name;

/// Two players do not share this many first moves by chance.
const LONG_OPENING: usize = 10;
/// In a short game, this many shared moves are enough if they are half of the game.
const SHORT_OPENING: usize = 5;

/// A hash for each position of a valid game, by which it is compared with others.
///
/// A swap changes a replay's own hashes from there on, even if the next one takes it back. So in
/// Bubble Shooter only the board after each shot counts.
pub(super) fn positions(replay: &Replay) -> Arc<[Prefix]> {
    if replay.level().game() == Game::SameGame {
        return replay.hashes().collect();
    }
    let mut state = replay.start();
    let position = |event| {
        state.advance(event).ok().filter(|_| event != Event::Swap)?;
        Some(Digest::of(&[state.board().symbols()]).prefix())
    };
    replay.events().filter_map(position).collect()
}

/// The most first moves that a game shares with one under another name.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub(crate) struct SharedOpening {
    #[serde(rename = "shared_moves")]
    pub moves: usize,
    /// The other player. Of several who share as many moves, the one who entered first.
    #[serde(rename = "shared_with")]
    pub with: String,
    /// The game's own moves, less any swaps.
    #[serde(skip)]
    pub length: usize,
}

impl SharedOpening {
    /// Whether it is too long to be chance.
    pub fn is_striking(&self) -> bool {
        let needed = self.length.div_ceil(2).clamp(SHORT_OPENING, LONG_OPENING).min(self.length);
        self.moves >= needed.max(1)
    }

    /// The remark for the table, if the opening is striking.
    pub fn remark(&self) -> Option<String> {
        self.is_striking().then(|| match (self.moves, shown_name(&self.with)) {
            (moves, with) if moves == self.length => format!("same moves as {with}"),
            (moves, with) => format!("first {moves} of {} moves as {with}", self.length),
        })
    }
}

/// The shared opening of each of these games of one level, given as their players and positions.
///
/// Games are split into groups by one move after another, and a group under one name is done.
/// So the work goes with the moves that are shared, and not with the pairs of games.
pub(super) fn shared_openings(games: &[(&str, &[Prefix])]) -> Vec<SharedOpening> {
    let name = |game: usize| games[game].0.trim();
    let mut longest = vec![None; games.len()];
    let mut groups = vec![(0, (0..games.len()).collect::<Vec<_>>())];
    while let Some((moves, mut group)) = groups.pop() {
        let Some(&second) = group.iter().find(|&&game| name(game) != name(group[0])) else {
            continue;
        };
        for &game in group.iter().filter(|_| moves > 0) {
            let other = if name(game) == name(group[0]) { second } else { group[0] };
            longest[game] = Some((moves, other));
        }
        let next = |game: usize| games[game].1.get(moves);
        group.retain(|&game| next(game).is_some());
        group.sort_by_key(|&game| next(game));
        let parts = group.chunk_by(|&one, &other| next(one) == next(other));
        groups.extend(parts.map(|part| (moves + 1, part.to_vec())));
    }
    let opening = |(found, (_, positions)): (Option<(usize, usize)>, &(_, &[_]))| {
        let (moves, with) = found.map_or((0, ""), |(moves, other)| (moves, games[other].0));
        SharedOpening { moves, with: with.to_owned(), length: positions.len() }
    };
    longest.into_iter().zip(games).map(opening).collect()
}
