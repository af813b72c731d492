//! Shares the time of an analysis among its searches, and gathers what each finds.

use std::collections::HashSet;
use std::time::Duration;

use repop_core::event::Event;
use repop_core::game::State;
use repop_core::level::Level;

use super::exhaustive::Exhaustive;
use super::moves::{FinalScore, Line, Move, Moves};
use super::trials::{self, Trials};
use super::{Analysis, Difficulty, Opening, limit, stars};
use crate::budget::Deadline;
use crate::{Budget, Clearing, Solver, Stop};

/// The search for wider shots ends after this many games that found none.
const MOST_FAILURES: usize = 200;

/// Searches on the calling thread for up to `time`, and reports after each stage. The trial games
/// are a fixed amount of work, so they are played however short the time is.
pub fn analyse(
    level: &Level,
    time: Duration,
    stop: &Stop,
    mut report: impl FnMut(&Analysis),
) -> Analysis {
    // Each stage, and the largest share of the time that it may take. Small levels end with the trials.
    let for_points: &[(Phase, f64)] = &[
        (Analyser::search_everything, 0.1),
        (Analyser::play_trials, 0.0),
        (Analyser::find_best_line, 1.0),
    ];
    let for_a_goal: &[(Phase, f64)] = &[
        (Analyser::find_any_line, 0.05),
        (Analyser::search_everything, 0.2),
        (Analyser::play_trials, 0.0),
        (Analyser::search_on_if_near_the_end, 0.6),
        (Analyser::find_any_line, 0.3),
        (Analyser::find_best_line, 0.22),
        (Analyser::find_shorter_lines, 0.08),
        (Analyser::find_wider_shots, 0.06),
        (Analyser::search_round_a_solution, 0.04),
        (Analyser::try_openings, 0.2),
        (Analyser::search_everything, 1.0),
    ];
    let end = Deadline::after(time, stop);
    let mut analyser = Analyser::new(level, stop);
    for &(stage, share) in if level.is_endless() { for_points } else { for_a_goal } {
        if analyser.found.complete && analyser.trials.is_some() || stop.is_stopped() {
            break;
        }
        let allowed = Duration::try_from_secs_f64(time.as_secs_f64() * share).unwrap_or(time);
        stage(&mut analyser, &Deadline::after(allowed.min(end.time_left()), stop));
        analyser.sum_up();
        report(&analyser.found);
    }
    analyser.found
}

type Phase<'a> = fn(&mut Analyser<'a>, &Deadline);

struct Analyser<'a> {
    level: &'a Level,
    stop: &'a Stop,
    start: State,
    moves: Moves,
    trials: Option<Trials>,
    /// The exhaustive search, which each stage resumes.
    exhaustive: Option<Exhaustive>,
    /// Every clearing line that has been seen.
    solutions: HashSet<Vec<Move>>,
    /// How the lines that were searched for end.
    endings: Vec<FinalScore>,
    found: Analysis,
}

impl<'a> Analyser<'a> {
    fn new(level: &'a Level, stop: &'a Stop) -> Self {
        let start = State::new(level);
        let moves = Moves::new(&start);
        let openings = moves.of(&start).into_iter().map(|first| Opening { first, wins: None });
        let mut analyser = Self {
            found: Analysis {
                endless: level.is_endless(),
                openings: openings.collect(),
                ..Analysis::default()
            },
            level,
            stop,
            start,
            moves,
            trials: None,
            exhaustive: None,
            solutions: HashSet::new(),
            endings: Vec::new(),
        };
        level.solution().inspect(|solution| analyser.note_events(solution));
        analyser
    }

    fn note_events(&mut self, events: &[Event]) {
        if let Some(line) = self.moves.line(&self.start, events, self.stop) {
            self.endings.push(line.ending);
            self.note(line);
        }
    }

    fn note(&mut self, line: Line) {
        let found = &mut self.found;
        if line.ending.cleared && self.solutions.insert(line.moves.clone()) {
            let first = line.moves.first();
            let opening = found.openings.iter_mut().find(|opening| Some(&opening.first) == first);
            opening.into_iter().for_each(|opening| opening.wins = Some(true));
            found.hardest_shot = found.hardest_shot.max(line.narrowest_shot());
            if found.shortest.as_ref().is_none_or(|shortest| line.length() < shortest.length()) {
                found.shortest = Some(line.clone());
            }
        }
        if found.best.as_ref().is_none_or(|best| line.ending > best.ending) {
            found.best = Some(line);
        }
    }

    fn find_any_line(&mut self, deadline: &Deadline) {
        if self.found.shortest.is_some() || self.found.impossible.is_some() {
            return;
        }
        match crate::clear(&self.start, Budget::Time(deadline.time_left()), self.stop) {
            Clearing::Line(events) => self.note_events(&events),
            Clearing::Impossible(reason) => self.found.impossible = Some(reason),
            Clearing::Unknown => {}
        }
    }

    fn play_trials(&mut self, _: &Deadline) {
        let Some(trials) = Trials::play(&self.start, &self.moves, self.stop) else { return };
        trials.games().for_each(|line| self.note(line.clone()));
        self.found.random = self.found.random.or(trials.random.share_cleared());
        self.found.greedy = self.found.greedy.or(trials.greedy.share_cleared());
        self.trials = Some(trials);
    }

    fn search_everything(&mut self, deadline: &Deadline) {
        let guide = self.found.shortest.as_ref().map_or(&[][..], |line| &line.moves);
        let mut search = (self.exhaustive.take())
            .unwrap_or_else(|| Exhaustive::new(&self.start, &self.moves, guide));
        let totals = search.run(&self.moves, deadline);
        self.found.solutions = self.found.solutions.max(search.solutions_so_far());
        for opening in &mut self.found.openings {
            opening.wins = opening.wins.or_else(|| search.wins(opening.first));
        }
        if let Some(totals) = totals {
            search.extreme_lines(&self.moves).for_each(|line| {
                self.endings.push(line.ending);
                self.note(line);
            });
            let found = &mut self.found;
            (found.random, found.greedy) = (Some(totals.random), Some(totals.greedy));
            (found.hardest_shot, found.complete) = (totals.hardest_shot, true);
            if totals.solutions == 0 && !found.endless {
                let reason = "Every way to play it was tried, and none clears it.";
                found.impossible.get_or_insert_with(|| reason.to_owned());
            }
        }
        self.exhaustive = Some(search);
    }

    fn search_on_if_near_the_end(&mut self, deadline: &Deadline) {
        if self.exhaustive.as_ref().is_some_and(Exhaustive::is_near_its_end) {
            self.search_everything(deadline);
        }
    }

    /// Restarts the exhaustive search from a known solution, where it is likeliest to count more.
    fn search_round_a_solution(&mut self, deadline: &Deadline) {
        self.exhaustive.take_if(|search| !search.is_near_its_end());
        self.search_everything(deadline);
    }

    fn find_best_line(&mut self, deadline: &Deadline) {
        let solver = Solver::new(Budget::Time(deadline.time_left())).threads(1).stop_on(self.stop);
        self.note_events(solver.run(&self.start).events());
    }

    /// Asks the solver to clear the level under an ever tighter limit.
    fn find_shorter_lines(&mut self, deadline: &Deadline) {
        while let Some(shortest) = self.found.shortest.as_ref().filter(|_| !deadline.has_passed()) {
            let tighter = limit::tighter_than(self.level, shortest).map(|level| State::new(&level));
            match tighter
                .map(|start| crate::clear(&start, Budget::Time(deadline.time_left()), self.stop))
            {
                Some(Clearing::Line(events)) => self.note_events(&events),
                _ => return,
            }
        }
    }

    fn find_wider_shots(&mut self, deadline: &Deadline) {
        let (mut rng, mut failures) = (fastrand::Rng::with_seed(0), 0);
        while let Some(hardest) = self.found.hardest_shot
            && failures < MOST_FAILURES
            && !deadline.has_passed()
        {
            let game =
                trials::game_wider_than(hardest, (&self.start, &self.moves), &mut rng, deadline);
            match game.filter(|game| game.ending.cleared) {
                Some(game) => self.note(game),
                None => failures += 1,
            }
        }
    }

    fn try_openings(&mut self, deadline: &Deadline) {
        let is_open = |&index: &usize| self.found.openings[index].wins.is_none();
        let open: Vec<usize> = (0..self.found.openings.len()).filter(is_open).collect();
        for (done, &index) in open.iter().enumerate() {
            if deadline.has_passed() || self.found.impossible.is_some() {
                return;
            }
            let first = self.found.openings[index].first;
            let budget = Budget::Time(deadline.time_left() / (open.len() - done) as u32);
            match crate::clear(&first.play(&self.start), budget, self.stop) {
                Clearing::Line(rest) => {
                    self.note_events(&first.events().chain(rest).collect::<Vec<_>>());
                }
                Clearing::Impossible(_) => self.found.openings[index].wins = Some(false),
                Clearing::Unknown => {}
            }
        }
    }

    fn sum_up(&mut self) {
        let found = &mut self.found;
        found.solutions = found.solutions.max(self.solutions.len() as u64);
        if let Some(trials) = &self.trials {
            found.difficulty = found.shortest.as_ref().map(|_| Difficulty::of(trials));
            found.stars = stars::from_games(self.level, trials, &self.endings);
        }
    }
}
