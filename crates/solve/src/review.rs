//! For each position of a game, the best final score that was still open.

use std::time::Duration;

use repop_core::event::Event;
use repop_core::game::{Outcome, State};

use super::clock::Instant;
use super::{Budget, HINT_TIME, Solver, Stop};

/// In a longer game only some positions are searched, evenly spread.
const MOST_SEARCHES: usize = 1_000;
/// The most moves in all lines together. It binds only in games of thousands of moves.
const MOST_MOVES_SHOWN: usize = 4_000_000;

/// The best that was found from one position.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Outlook {
    /// The final score.
    pub best: i64,
    /// Whether the line to that score clears the level.
    pub clears: bool,
    /// The moves from this position to that score. In a game of thousands of moves, only its beginning.
    pub line: Vec<Event>,
}

impl Outlook {
    /// The best that a search as long as a hint's finds from `state`.
    pub fn of(state: &State, stop: &Stop) -> Self {
        let found = Solver::new(Budget::Time(HINT_TIME)).stop_on(stop).run(state);
        let clears = found.outcome() == Outcome::Cleared;
        Self { best: found.score(), clears, line: found.events().to_vec() }
    }
}

/// How long a player is kept waiting for the review of this many `moves`.
pub fn usual_time(moves: usize) -> Duration {
    Duration::from_millis(120) * (moves + 1).clamp(15, 150) as u32
}

/// A line that follows the game for `fork` events, and then goes its own way to the end.
struct Branch {
    fork: usize,
    events: Vec<Event>,
    score: i64,
    clears: bool,
}

/// One outlook for each position, from before the first of `events` to after the last legal one.
/// There are none after a stop. `progress` is told how many searches are done, and how many there are.
pub fn review(
    start: &State,
    events: &[Event],
    total: Duration,
    stop: &Stop,
    progress: impl Fn(usize, usize) + Sync,
) -> Vec<Outlook> {
    let started = Instant::now();
    let (positions, legal) = positions(start, events, stop);
    let events = &events[..legal];
    let mut branches: Vec<Branch> = Vec::new();
    // From the end, where searches are often complete early and leave their time to the others.
    for (done, (index, state)) in positions.iter().rev().enumerate() {
        // Positions get time in proportion to the moves that follow them.
        let share = ((done + 1) as f64 / positions.len() as f64).powi(2);
        let due = Duration::try_from_secs_f64(total.as_secs_f64() * share).unwrap_or(total);
        let time = due.saturating_sub(started.elapsed());
        if done == 0 || !time.is_zero() {
            // The best line from later on was open here too, and is a head start.
            let later = branches.iter().max_by_key(|branch| branch.score);
            let known = later
                .map_or(Vec::new(), |later| [&events[*index..later.fork], &later.events].concat());
            let found = Solver::new(Budget::Time(time)).stop_on(stop).beating(&known).run(state);
            if stop.is_stopped() {
                return Vec::new();
            }
            let shared = shared_moves(state, &events[*index..], found.events());
            let events = found.events()[shared..].to_vec();
            let (score, clears) = (found.score(), found.outcome() == Outcome::Cleared);
            branches.push(Branch { fork: index + shared, events, score, clears });
        }
        progress(done + 1, positions.len());
    }
    outlooks(events, branches)
}

/// The positions to search, by the number of events before them, and how many events are legal.
/// The position after those is always the last.
fn positions(start: &State, events: &[Event], stop: &Stop) -> (Vec<(usize, State)>, usize) {
    let apart = events.len().div_ceil(MOST_SEARCHES).max(1);
    let (mut positions, mut state, mut legal) = (Vec::new(), start.clone(), 0);
    for &event in events.iter().take_while(|_| !stop.is_stopped()) {
        let before = (legal % apart == 0).then(|| (legal, state.clone()));
        if state.advance(event).is_err() {
            break;
        }
        positions.extend(before);
        legal += 1;
    }
    positions.push((legal, state));
    (positions, legal)
}

/// For how many moves two lines from `state` do the same, by whichever cell or aim.
fn shared_moves(state: &State, played: &[Event], found: &[Event]) -> usize {
    let (mut ours, mut theirs) = (state.clone(), state.clone());
    let agree = |&(&a, &b): &(&Event, &Event)| {
        ours.advance(a).is_ok() && theirs.advance(b).is_ok() && ours == theirs
    };
    played.iter().zip(found).take_while(agree).count()
}

/// A branch was open at every position up to its fork. One of them must fork at the very end.
fn outlooks(events: &[Event], mut branches: Vec<Branch>) -> Vec<Outlook> {
    // Of equal scores, the one that stays longest with the game.
    branches.sort_by_key(|branch| std::cmp::Reverse((branch.score, branch.fork)));
    let longest = MOST_MOVES_SHOWN / (events.len() + 1);
    let mut outlooks = Vec::with_capacity(events.len() + 1);
    for branch in &branches {
        for index in outlooks.len()..=branch.fork {
            let line = events[index..branch.fork].iter().chain(&branch.events);
            let line = line.take(longest).copied().collect();
            outlooks.push(Outlook { best: branch.score, clears: branch.clears, line });
        }
    }
    outlooks
}

#[cfg(test)]
mod tests {
    use repop_core::board::Cell;
    use repop_core::level::{Game, Level};

    use super::*;

    fn pops(columns: &[usize]) -> Vec<Event> {
        columns.iter().map(|&col| Event::Pop(Cell::new(0, col))).collect()
    }

    fn reviewed(row: &str, events: &[Event], time: Duration) -> Vec<i64> {
        let start = State::new(&Level::new(Game::SameGame, &[row]).unwrap());
        let outlooks = review(&start, events, time, &Stop::default(), |_, _| {});
        for (index, outlook) in outlooks.iter().enumerate() {
            let end = start.after(&[&events[..index], &outlook.line].concat()).unwrap();
            assert_eq!((end.score(), end.has_moves()), (outlook.best, false));
            assert_eq!(outlook.clears, end.outcome() == Outcome::Cleared);
        }
        outlooks.iter().map(|outlook| outlook.best).collect()
    }

    /// Small boards are proven at once, so this is never waited for.
    const AMPLE: Duration = Duration::from_secs(3600);

    #[test]
    fn each_move_is_charged_what_it_cost() {
        // Six reds together score 16. The first move leaves four, and the second strands one.
        assert_eq!(reviewed("RRGGRRRBBR", &pops(&[0, 2, 0, 0]), AMPLE), [1016, 1004, 0, 0, 0]);
    }

    #[test]
    fn an_unfinished_game_is_played_out() {
        assert_eq!(reviewed("RRGGRR", &pops(&[2]), AMPLE), [1004, 1004]);
        assert_eq!(reviewed("RRGGRR", &[], AMPLE), [1004]);
    }

    #[test]
    fn without_time_the_game_itself_is_the_best_known() {
        assert_eq!(reviewed("RRGGRR", &pops(&[0, 0, 0]), Duration::ZERO), [1000; 4]);
    }

    #[test]
    fn a_review_ends_at_an_illegal_move_and_a_stopped_one_says_nothing() {
        assert_eq!(reviewed("RRGGRR", &pops(&[2, 5, 0]), AMPLE), [1004, 1004]);
        let (start, stop) =
            (State::new(&Level::new(Game::SameGame, &["RR"]).unwrap()), Stop::default());
        stop.stop();
        assert_eq!(review(&start, &pops(&[0]), AMPLE, &stop, |_, _| {}), []);
    }

    #[test]
    fn a_line_found_late_was_also_open_earlier() {
        let branch = |fork, score| Branch { fork, events: vec![Event::Swap], score, clears: false };
        let outlooks = outlooks(&pops(&[5, 6]), vec![branch(0, 7), branch(1, 9), branch(2, 3)]);
        assert_eq!(outlooks.iter().map(|outlook| outlook.best).collect::<Vec<_>>(), [9, 9, 3]);
        assert_eq!(outlooks[0].line, [pops(&[5])[0], Event::Swap]);
    }
}
