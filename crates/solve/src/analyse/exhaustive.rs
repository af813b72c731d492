//! Searches every position once, depth first, and adds up what lies beyond each.

use std::cmp::Reverse;
use std::collections::HashMap;

use repop_core::game::State;

use super::moves::{FinalScore, Length, Line, Move, Moves, Width};
use crate::budget::Meter;

/// The largest number that JSON holds exactly.
const MOST_SOLUTIONS: u64 = (1 << 53) - 1;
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
    /// The start, once it has left the stack.
    finished: Option<Visit>,
    known: HashMap<State, Prospects>,
    start: State,
    /// What is left of the line that is searched first, from its last move back.
    guide: Vec<Move>,
    /// How many moves the stack holds in all.
    listed: usize,
    /// The fewest moves that lead to a position that is searched to its end.
    nearest_known: usize,
}

impl Exhaustive {
    /// Starts from the end of `guide`, so that a search which is cut short has looked where
    /// solutions are.
    pub fn new(start: &State, moves: &Moves, guide: &[Move]) -> Self {
        let mut search = Self {
            stack: Vec::new(),
            finished: None,
            known: HashMap::new(),
            start: start.clone().unscored(),
            guide: guide.iter().rev().copied().collect(),
            listed: 0,
            nearest_known: usize::MAX,
        };
        if start.has_moves() {
            search.enter(start.clone(), moves);
        }
        search
    }

    fn enter(&mut self, state: State, moves: &Moves) {
        let (points, mut moves) = (state.score(), moves.of(&state));
        if let Some(first) = self.guide.pop() {
            moves.sort_by_key(|&step| step != first);
        }
        self.listed += moves.len();
        self.stack.push(Visit { state: state.unscored(), points, moves, done: Vec::new() });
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

    /// Goes on until the work is done or the memory is full. Gives the totals if it has finished.
    pub fn run(&mut self, moves: &Moves, mut meter: Meter) -> Option<Prospects> {
        while let Some(frame) = self.stack.last().filter(|_| !meter.is_spent() && !self.is_full()) {
            meter.spend(moves.playing);
            let (points, totals) = match frame.moves.get(frame.done.len()) {
                Some(&step) => match self.totals_with(&frame.state, step) {
                    Some(known) => known,
                    None => {
                        self.enter(step.play(&frame.state), moves);
                        meter.spend(moves.listing);
                        continue;
                    }
                },
                None => {
                    let visit = self.stack.pop()?;
                    let (points, totals) = (visit.points, Prospects::over(&visit.done));
                    self.listed -= visit.moves.len();
                    self.nearest_known = self.nearest_known.min(self.stack.len());
                    let Some(parent) = self.stack.last() else {
                        self.known.insert(self.start.clone(), totals);
                        self.finished = Some(visit);
                        break;
                    };
                    self.known.insert(visit.state, totals);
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

    /// Each first move that is searched to its end, and whether the level can be cleared after it.
    pub fn settled_openings(&self) -> impl Iterator<Item = (Move, bool)> + '_ {
        let root = self.stack.first().or(self.finished.as_ref());
        let searched = root.into_iter().flat_map(|root| root.moves.iter().zip(&root.done));
        searched.map(|(&first, (_, totals))| (first, totals.solutions > 0))
    }

    /// Of a finished search, the line that scores most and the shortest that clears.
    pub fn extreme_lines(&self, moves: &Moves) -> impl Iterator<Item = Line> + use<> {
        let best = self.follow(moves, |totals| Some(totals.best));
        best.into_iter().chain(self.follow(moves, |totals| totals.shortest.map(Reverse)))
    }

    /// Of a finished search, every line that clears the level.
    pub fn solutions<'a>(&'a self, moves: &'a Moves) -> impl Iterator<Item = Line> + 'a {
        let mut begun = vec![(self.start.clone(), Vec::new())];
        std::iter::from_fn(move || {
            loop {
                let (state, line) = begun.pop()?;
                if !state.has_moves() {
                    return Line::ended(line, &state).filter(|line| line.ending.cleared);
                }
                let winning = moves.of(&state).into_iter().filter(|&step| {
                    self.totals_with(&state, step).is_some_and(|(_, rest)| rest.solutions > 0)
                });
                begun
                    .extend(winning.map(|step| (step.play(&state), [&line[..], &[step]].concat())));
            }
        })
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
        Line::ended(line, &state)
    }
}
