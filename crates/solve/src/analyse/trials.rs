//! Games by three simple players. The work and the seeds are fixed, so they are the same everywhere.

use fastrand::Rng;
use repop_core::game::State;
use repop_core::level::Level;

use super::careful::{self, Careful};
use super::clears::Clears;
use super::limit::lifted;
use super::moves::{FinalScore, Line, Move, Moves, Width};
use crate::budget::Meter;
use crate::{Stop, Work};

/// The careful player gives up after this many moves that bring its goal no nearer.
const PATIENCE: usize = 100;
/// If the first game takes this share of the work, too few would be finished to tell anything.
const FIRST_GAME: f64 = 0.4;

#[derive(Clone, Copy)]
enum Player {
    /// Makes any move, each as likely.
    Random,
    /// Makes the move that scores most at once.
    Greedy,
    /// See [`Careful`].
    Careful,
}

impl Player {
    /// The most games that it plays, and the most work that it does. A game that is not over by
    /// then is dropped, as even the first is on boards of thousands of cells.
    fn allowance(self) -> (usize, Work) {
        match self {
            Self::Random => (1_000, 400_000),
            Self::Greedy => (200, 300_000),
            Self::Careful => (400, 1_500_000),
        }
    }

    /// Plays the games, or gives `None` after a stop.
    fn play(self, level: &Level, stop: &Stop) -> Option<Vec<Line>> {
        let (start, (most_games, work)) = (State::new(level), self.allowance());
        let moves = Moves::new(&start);
        let mut table = Table::new(&start, &moves, Meter::of_work(work, stop), self as u64);
        let games = (0..most_games).map_while(|number| match self {
            Self::Random => table.game(0, |_, moves, _| moves.first().copied()),
            Self::Greedy => table.game(usize::MAX, |state, moves, _| {
                moves.iter().copied().max_by_key(|step| step.play(state).score())
            }),
            Self::Careful => table.careful_game(number),
        });
        Some(games.collect()).filter(|_| !stop.is_stopped())
    }
}

/// Plays games of one level until its work is done.
pub(super) struct Table<'a> {
    start: &'a State,
    moves: &'a Moves,
    meter: Meter,
    rng: Rng,
    /// The share of the work by which the next game must end.
    due: f64,
}

impl<'a> Table<'a> {
    pub fn new(start: &'a State, moves: &'a Moves, meter: Meter, seed: u64) -> Self {
        Self { start, moves, meter, rng: Rng::with_seed(seed), due: FIRST_GAME }
    }

    /// One game, as far as `choose` gives a move, or `None` once the work is done. `choose` gets the
    /// moves in a random order, and tries up to `seen` of them.
    fn game(
        &mut self,
        seen: usize,
        mut choose: impl FnMut(&State, &mut Vec<Move>, &mut Rng) -> Option<Move>,
    ) -> Option<Line> {
        let (mut state, mut line) = (self.start.clone(), Vec::new());
        while state.has_moves() {
            let mut moves = self.moves.of(&state);
            let tried = moves.len().min(seen) as Work;
            self.meter.spend(self.moves.listing + (tried + 1) * self.moves.playing);
            if self.meter.used() >= self.due {
                return None;
            }
            // Not `Rng::shuffle`, whose draws depend on the width of `usize`.
            (1..moves.len())
                .for_each(|last| moves.swap(last, self.rng.u32(..=last as u32) as usize));
            let Some(step) = choose(&state, &mut moves, &mut self.rng) else { break };
            state = step.play(&state);
            line.push(step);
        }
        self.due = 1.0;
        Some(Line { moves: line, ending: FinalScore::of(&state) })
    }

    fn careful_game(&mut self, number: usize) -> Option<Line> {
        let (player, mut nearest, mut waited) = (Careful::new(number, self.moves), f32::MAX, 0);
        self.game(player.seen, |state, moves, rng| {
            let burden = careful::burden(state);
            waited = if burden < nearest || state.is_endless() { 0 } else { waited + 1 };
            nearest = nearest.min(burden);
            let meant = player.choose(state, moves, rng).filter(|_| waited < PATIENCE)?;
            Some(careful::wobbled(meant, state, moves, rng))
        })
    }

    /// A careful game with a steady hand, as far as there are shots that are `wider` than this.
    pub fn game_wider_than(&mut self, wider: Width) -> Option<Line> {
        let player = Careful::new(0, self.moves);
        self.game(player.seen, |state, shots, rng| {
            shots.retain(|shot| shot.width() > Some(wider));
            player.choose(state, shots, rng)
        })
    }
}

/// The careful player's games with the limit lifted, or `None` after a stop.
pub(super) fn careful_games(level: &Level, stop: &Stop) -> Option<Vec<Line>> {
    // With no goal, only the limit ends a game.
    Player::Careful.play(&if level.is_endless() { level.clone() } else { lifted(level) }, stop)
}

/// Each player's games under the level's own limit.
pub(super) struct Trials {
    pub random: Vec<Line>,
    pub greedy: Vec<Line>,
    careful: Vec<Line>,
    pub clears: Clears,
}

impl Trials {
    /// Plays every player's games, or gives `None` after a stop.
    pub fn play(level: &Level, stop: &Stop) -> Option<Self> {
        let (start, careful) = (State::new(level), careful_games(level, stop)?);
        Some(Self {
            random: Player::Random.play(level, stop)?,
            greedy: Player::Greedy.play(level, stop)?,
            careful: careful.iter().filter_map(|game| game.cut_short(&start)).collect(),
            clears: Clears::of(level, &careful),
        })
    }

    pub fn games(&self) -> impl Iterator<Item = &Line> {
        self.random.iter().chain(&self.greedy).chain(&self.careful)
    }
}

/// The share of `games` that cleared the level, or `None` if there are none.
pub(super) fn share_cleared(games: &[Line]) -> Option<f64> {
    let cleared = games.iter().filter(|game| game.ending.cleared).count();
    (!games.is_empty()).then(|| cleared as f64 / games.len() as f64)
}
