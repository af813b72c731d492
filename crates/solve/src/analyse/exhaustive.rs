//! Searches every position once, depth first, and adds up what lies beyond each.

use std::cmp::Reverse;
use std::collections::HashMap;

use repop_core::game::State;

use super::moves::{FinalScore, Length, Line, Move, Moves, Width};
use crate::budget::Deadline;

/// The largest number that JSON holds exactly.
pub(super) const MOST_SOLUTIONS: u64 = (1 << 53) - 1;
/// The search gives up when it uses about this much memory.
const MOST_BYTES: usize = 160 << 20;

/// All the games from one position on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prospects {
    pub solutions: u64,
    shortest: Option<Length>,
    /// The best ending, with the points that are still to gain for its score.
    best: FinalScore,
    /// The chance that random play clears it.
    pub random: f64,
    pub greedy: f64,
    pub hardest_shot: Option<Width>,
}

impl Prospects {
    fn at_end(state: &State) -> Self {
        let best = FinalScore { score: 0, ..FinalScore::of(state) };
        let chance = f64::from(best.cleared);
        Self {
            solutions: best.cleared.into(),
            shortest: best.cleared.then(Length::default),
            best,
            random: chance,
            greedy: chance,
            hardest_shot: None,
        }
    }

    /// The same games, with a move worth `points` before them.
    fn after(self, first: Move, points: i64) -> Self {
        let narrowest = first.width().into_iter().chain(self.hardest_shot).min();
        Self {
            shortest: self.shortest.map(|rest| rest.after(first)),
            best: FinalScore { score: self.best.score + points, ..self.best },
            hardest_shot: narrowest.filter(|_| self.solutions > 0),
            ..self
        }
    }

    /// The prospects of a position, from each move's points and prospects.
    fn over(moves: &[(i64, Self)]) -> Self {
        let each = || moves.iter().map(|(_, totals)| totals);
        let most = moves.iter().map(|&(points, _)| points).max();
        let greedy = || moves.iter().filter(|&&(points, _)| Some(points) == most);
        Self {
            solutions: sum(each()),
            shortest: each().filter_map(|totals| totals.shortest).min(),
            best: each().map(|totals| totals.best).max().expect("a game in play has a move"),
            random: each().map(|totals| totals.random).sum::<f64>() / moves.len() as f64,
            greedy: greedy().map(|(_, totals)| totals.greedy).sum::<f64>()
                / greedy().count() as f64,
            hardest_shot: each().filter_map(|totals| totals.hardest_shot).max(),
        }
    }
}

fn sum<'a>(totals: impl Iterator<Item = &'a Prospects>) -> u64 {
    totals.fold(0, |sum, totals| (sum + totals.solutions).min(MOST_SOLUTIONS))
}

/// A position on the line that is being searched.
struct Visit {
    /// The position without its score, so that lines which meet here share the work.
    state: State,
    /// What the move that led here scored.
    points: i64,
    moves: Vec<Move>,
    /// The points and the prospects of each move that has been searched.
    done: Vec<(i64, Prospects)>,
}

pub(super) struct Exhaustive {
    /// Kept on the heap, as a game may have 10,000 moves.
    stack: Vec<Visit>,
    known: HashMap<State, Prospects>,
    start: State,
    /// How many moves the stack holds in all.
    listed: usize,
    /// The fewest moves that lead to a position that is searched to its end.
    nearest_known: usize,
}

impl Exhaustive {
    /// Starts from the end of `guide`, so that a search which is cut short has looked where
    /// solutions are.
    pub fn new(start: &State, moves: &Moves, guide: &[Move]) -> Self {
        let (mut next, mut guide) = (start.clone().unscored(), guide.iter());
        let mut search = Self {
            stack: Vec::new(),
            known: HashMap::new(),
            start: next.clone(),
            listed: 0,
            nearest_known: usize::MAX,
        };
        while next.has_moves() && !search.is_full() {
            let frame = search.enter(next, moves);
            let Some(step) = guide.next() else { break };
            frame.moves.sort_by_key(|other| other != step);
            next = step.play(&frame.state);
        }
        search
    }

    fn enter(&mut self, state: State, moves: &Moves) -> &mut Visit {
        let (points, moves) = (state.score(), moves.of(&state));
        self.listed += moves.len();
        self.stack.push_mut(Visit { state: state.unscored(), points, moves, done: Vec::new() })
    }

    fn is_full(&self) -> bool {
        let position = size_of::<(State, Prospects)>() + self.start.board().symbols().len();
        (self.known.len() + self.stack.len()) * position + self.listed * size_of::<Move>()
            > MOST_BYTES
    }

    /// `state` must be [`unscored`](State::unscored).
    fn totals(&self, state: &State) -> Option<Prospects> {
        if state.has_moves() {
            self.known.get(state).copied()
        } else {
            Some(Prospects::at_end(state))
        }
    }

    /// What `step` scores, and the games from `state` that start with it, once those are known.
    fn totals_with(&self, state: &State, step: Move) -> Option<(i64, Prospects)> {
        let next = step.play(state);
        let points = next.score() - state.score();
        Some((points, self.totals(&next.unscored())?.after(step, points)))
    }

    /// Goes on until the time is up or the memory is full. Gives the totals if it has finished.
    pub fn run(&mut self, moves: &Moves, deadline: &Deadline) -> Option<Prospects> {
        while let Some(frame) =
            self.stack.last().filter(|_| !deadline.has_passed() && !self.is_full())
        {
            let (points, totals) = match frame.moves.get(frame.done.len()) {
                Some(&step) => match self.totals_with(&frame.state, step) {
                    Some(known) => known,
                    None => {
                        self.enter(step.play(&frame.state), moves);
                        continue;
                    }
                },
                None => {
                    let Visit { state, points, moves, done } = self.stack.pop()?;
                    let totals = Prospects::over(&done);
                    self.listed -= moves.len();
                    self.nearest_known = self.nearest_known.min(self.stack.len());
                    self.known.insert(state, totals);
                    let Some(parent) = self.stack.last() else { break };
                    (points, totals.after(parent.moves[parent.done.len()], points))
                }
            };
            self.stack.last_mut()?.done.push((points, totals));
        }
        self.totals(&self.start)
    }

    /// Most positions can be reached in many ways, so the first few moves are most of the work.
    pub fn is_near_its_end(&self) -> bool {
        self.nearest_known <= 2
    }

    pub fn solutions_so_far(&self) -> u64 {
        let done = self.stack.iter().flat_map(|frame| &frame.done).map(|(_, totals)| totals);
        sum(done.chain(&self.totals(&self.start)))
    }

    /// Whether the level can be cleared after this first move, once that is known.
    pub fn wins(&self, first: Move) -> Option<bool> {
        Some(self.totals_with(&self.start, first)?.1.solutions > 0)
    }

    /// Of a finished search, the line that scores most and the shortest that clears.
    pub fn extreme_lines(&self, moves: &Moves) -> impl Iterator<Item = Line> + use<> {
        let best = self.follow(moves, |totals| Some(totals.best));
        best.into_iter().chain(self.follow(moves, |totals| totals.shortest.map(Reverse)))
    }

    /// Always takes the move of the greatest `worth`.
    fn follow<T: Ord>(&self, moves: &Moves, worth: fn(Prospects) -> Option<T>) -> Option<Line> {
        let (mut state, mut line) = (self.start.clone(), Vec::new());
        while state.has_moves() {
            let judged = (moves.of(&state).into_iter())
                .filter_map(|step| Some((worth(self.totals_with(&state, step)?.1)?, step)));
            let (_, step) = judged.max_by(|(one, _), (other, _)| one.cmp(other))?;
            state = step.play(&state);
            line.push(step);
        }
        Some(Line { moves: line, ending: FinalScore::of(&state) })
    }
}
