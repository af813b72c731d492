//! Which games go through the same positions, and for how long.

use repop_core::hash::Prefix;

use super::shown_name;

/// Two players do not share this many first moves by chance.
const LONG_OPENING: usize = 10;
/// In a short game, this many shared moves are enough if they are half of the game.
const SHORT_OPENING: usize = 5;

/// The most first moves that a game shares with one under another name.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub(crate) struct SharedOpening {
    #[serde(rename = "shared_moves")]
    pub moves: usize,
    /// The other player. Of several who share as many moves, the one who entered first.
    #[serde(rename = "shared_with")]
    pub with: String,
}

impl SharedOpening {
    /// Whether it is too long to be chance, in a game of `length` moves.
    pub fn is_striking(&self, length: usize) -> bool {
        let needed = length.div_ceil(2).clamp(SHORT_OPENING, LONG_OPENING).min(length);
        self.moves >= needed.max(1)
    }

    /// The remark for the table, if the opening is striking in a game of `length` moves.
    pub fn remark(&self, length: usize) -> Option<String> {
        self.is_striking(length).then(|| match (self.moves, shown_name(&self.with)) {
            (moves, with) if moves == length => format!("same moves as {with}"),
            (moves, with) => format!("first {moves} of {length} moves as {with}"),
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
    let opening =
        |(moves, other): (usize, usize)| SharedOpening { moves, with: games[other].0.to_owned() };
    longest.into_iter().map(|found| found.map(opening).unwrap_or_default()).collect()
}
