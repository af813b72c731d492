//! Games by three simple players. The work and the seeds are fixed, so they are the same everywhere.

use fastrand::Rng;
use repop_core::board::{Board, Piece, Vertex};
use repop_core::game::{Outcome, State};
use repop_core::level::Game;

use super::moves::{FinalScore, Line, Move, Moves, Width};
use crate::Stop;
use crate::budget::Deadline;
use crate::plain::shortfall;

/// A player starts no game after this much work. Playing one move is a unit for each cell, and
/// [`WORK_A_MOVE`] more.
const WORK: usize = 8_000_000;
/// A game that is not over by then is dropped, as happens on boards of thousands of cells.
const MOST_WORK: usize = 4 * WORK;
const WORK_A_MOVE: usize = 100;
const WORK_TO_LIST_SHOTS: usize = 4_000;

/// To the careful player, a gem that is left is as bad as this many groups.
const GEM_BURDEN: i64 = 8;
/// The same, for each tile that a quota still asks for.
const WANTED_BURDEN: f32 = 4.0;
/// The careful player misjudges each move by up to this many groups.
const MISJUDGED: i64 = 2;

#[derive(Clone, Copy)]
enum Player {
    /// Makes any move, each as likely.
    Random,
    /// Makes the move that scores most at once.
    Greedy,
    /// Looks one move ahead, for the board with the fewest groups and the least left of its quotas.
    Careful,
}

impl Player {
    fn most_games(self) -> usize {
        match self {
            Self::Random => 1_000,
            Self::Greedy | Self::Careful => 200,
        }
    }

    /// The player's move, and how many moves it tried to choose it. Ties are settled at random.
    fn choose(self, state: &State, mut moves: Vec<Move>, rng: &mut Rng) -> Option<(Move, usize)> {
        // Not `Rng::shuffle`, whose draws depend on the width of `usize`.
        moves.sort_by_cached_key(|_| rng.u32(..));
        let (all, after) = (moves.iter().copied(), |step: &Move| step.play(state));
        let chosen = match self {
            Self::Random => return Some((*moves.first()?, 0)),
            Self::Greedy => all.max_by_key(|step| after(step).score()),
            Self::Careful => all.min_by_key(|step| burden(&after(step)) + rng.i64(0..=MISJUDGED)),
        };
        Some((chosen?, moves.len()))
    }

    /// Plays the games, or gives `None` after a stop.
    fn play(self, start: &State, moves: &Moves, stop: &Stop) -> Option<Games> {
        let (mut games, mut work, mut rng) = (Vec::new(), 0, Rng::with_seed(self as u64));
        let one_move = start.board().symbols().len() + WORK_A_MOVE;
        let listing = match start.rules().game() {
            Game::Bubble => WORK_TO_LIST_SHOTS,
            _ => one_move,
        };
        while games.len() < self.most_games() && work < WORK {
            let (mut state, mut line) = (start.clone(), Vec::new());
            while let Some((step, tried)) = self.choose(&state, moves.of(&state), &mut rng) {
                work += listing + (tried + 1) * one_move;
                if stop.is_stopped() {
                    return None;
                } else if work > MOST_WORK {
                    return Some(Games(games));
                }
                state = step.play(&state);
                line.push(step);
            }
            games.push(Line { moves: line, ending: FinalScore::of(&state) });
        }
        Some(Games(games))
    }
}

/// A game of the careful player's with only shots that are `wider` than this, unless those run out.
pub(super) fn game_wider_than(
    wider: Width,
    (start, moves): (&State, &Moves),
    rng: &mut Rng,
    deadline: &Deadline,
) -> Option<Line> {
    let (mut state, mut line) = (start.clone(), Vec::new());
    while state.has_moves() {
        let mut shots = moves.of(&state);
        shots.retain(|shot| shot.width() > Some(wider));
        let (shot, _) =
            Player::Careful.choose(&state, shots, rng).filter(|_| !deadline.has_passed())?;
        state = shot.play(&state);
        line.push(shot);
    }
    Some(Line { moves: line, ending: FinalScore::of(&state) })
}

/// How far from cleared a position looks.
fn burden(state: &State) -> i64 {
    const ENDED: i64 = 1_000_000;
    let board = state.board();
    let pieces = board.vertices().filter(|&vertex| board.holds_piece(vertex));
    let burden: i64 = pieces.map(|vertex| piece_burden(board, vertex)).sum();
    let burden = burden + shortfall(state).map_or(0, |tiles| (WANTED_BURDEN * tiles) as i64);
    match state.outcome() {
        Outcome::Cleared => -ENDED,
        Outcome::Playing => burden,
        Outcome::Stuck | Outcome::Overrun => ENDED + burden,
        _ => unreachable!(),
    }
}

/// A group counts once, at its first piece, and a piece that is alone counts twice.
fn piece_burden(board: &Board, vertex: Vertex) -> i64 {
    let symbols = board.symbols();
    match board.topology().edges(vertex).find(|&next| symbols[next] == symbols[vertex]) {
        _ if symbols[vertex] == Piece::Gem.byte() => GEM_BURDEN,
        None => 2,
        Some(first) => i64::from(first > vertex),
    }
}

/// The games that one player finished.
pub(super) struct Games(pub Vec<Line>);

impl Games {
    /// The share of the games that cleared, or `None` if no game was finished.
    pub fn share_cleared(&self) -> Option<f64> {
        self.mean(|game| game.ending.cleared.into())
    }

    pub fn mean_moves(&self) -> Option<f64> {
        self.mean(|game| game.moves.len())
    }

    fn mean(&self, measure: fn(&Line) -> usize) -> Option<f64> {
        let total: usize = self.0.iter().map(measure).sum();
        (!self.0.is_empty()).then(|| total as f64 / self.0.len() as f64)
    }
}

pub(super) struct Trials {
    pub random: Games,
    pub greedy: Games,
    pub careful: Games,
}

impl Trials {
    /// Plays every player's games, or gives `None` after a stop.
    pub fn play(start: &State, moves: &Moves, stop: &Stop) -> Option<Self> {
        Some(Self {
            random: Player::Random.play(start, moves, stop)?,
            greedy: Player::Greedy.play(start, moves, stop)?,
            careful: Player::Careful.play(start, moves, stop)?,
        })
    }

    pub fn players(&self) -> [&Games; 3] {
        [&self.random, &self.greedy, &self.careful]
    }

    pub fn games(&self) -> impl Iterator<Item = &Line> {
        self.players().into_iter().flat_map(|games| &games.0)
    }
}
