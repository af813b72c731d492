//! Runs the searches of an analysis in rounds of fixed work, and gathers what each finds.
//!
//! The clock decides only where the rounds are broken off, and the search that it breaks off is
//! thrown away. So more time finds all that less time does.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::time::Duration;

use repop_core::event::Event;
use repop_core::game::State;
use repop_core::level::Level;

use super::exhaustive::Exhaustive;
use super::moves::{FinalScore, Line, Moves};
use super::trials::{Table, Trials, share_cleared};
use super::{Analysis, Opening, limit_of, stars, with_limit};
use crate::budget::Meter;
use crate::{Budget, Clearing, Solver, Stop, Work, finish};

/// One share of the first round. Each round does twice the work of the one before.
const FIRST_SHARE: Work = 10_000;
/// These would take days.
const MOST_ROUNDS: u32 = 24;
/// The most solutions that are kept to be looked at.
const MOST_EXAMPLES: usize = 30;

/// Searches on the calling thread for up to `time`, and reports after each stage. The trial games
/// are a small, fixed amount of work, and are played however short the time is.
pub fn analyse(
    level: &Level,
    time: Duration,
    stop: &Stop,
    report: impl FnMut(&Analysis),
) -> Analysis {
    analyse_further(level, Analysis::default(), time, stop, report)
}

/// As [`analyse`], going on from what is `known` of this level.
pub fn analyse_further(
    level: &Level,
    known: Analysis,
    time: Duration,
    stop: &Stop,
    mut report: impl FnMut(&Analysis),
) -> Analysis {
    // The stages of a round, each with its shares of the work.
    let for_points: &[(Stage, Work)] =
        &[(Analyser::find_best_line, 8), (Analyser::search_everything, 1)];
    let for_a_goal: &[(Stage, Work)] = &[
        (Analyser::find_best_line, 4),
        (Analyser::find_any_line, 6),
        (Analyser::search_everything, 3),
        (Analyser::search_on_if_near_the_end, 12),
        (Analyser::find_shorter_lines, 1),
        (Analyser::find_wider_shots, 1),
        (Analyser::try_openings, 3),
    ];
    let until = stop.or_after(time);
    let Some(trials) = Trials::play(level, stop) else { return known };
    let mut analyser = Analyser::new(level, known, trials, until);
    analyser.begin(stop);
    while analyser.found.rounds < MOST_ROUNDS {
        let share = FIRST_SHARE.max(analyser.work_a_line() / 4) << analyser.found.rounds;
        for &(stage, shares) in if level.is_endless() { for_points } else { for_a_goal } {
            report(analyser.sum_up());
            if analyser.found.complete || analyser.stop.is_stopped() {
                return analyser.found;
            }
            stage(&mut analyser, shares * share);
        }
        analyser.found.rounds += 1;
    }
    analyser.sum_up().clone()
}

type Stage<'a> = fn(&mut Analyser<'a>, Work);

struct Analyser<'a> {
    level: &'a Level,
    /// It also comes when the time is up.
    stop: Stop,
    start: State,
    moves: Moves,
    trials: Trials,
    /// The exhaustive search, which each round resumes.
    exhaustive: Option<Exhaustive>,
    /// Every clearing line that has been seen.
    solutions: HashSet<Line>,
    /// How the lines that were searched for end.
    endings: Vec<FinalScore>,
    found: Analysis,
}

impl<'a> Analyser<'a> {
    fn new(level: &'a Level, found: Analysis, trials: Trials, stop: Stop) -> Self {
        let start = State::new(level);
        let (moves, solutions) = (Moves::new(&start), found.examples.iter().cloned().collect());
        let endings = found.best.iter().chain(&found.examples).map(|line| line.ending).collect();
        Self { level, stop, start, moves, trials, exhaustive: None, solutions, endings, found }
    }

    /// Notes all that needs no search, however short the time is.
    fn begin(&mut self, stop: &Stop) {
        let Self { level, found, trials, .. } = self;
        if found.openings.is_empty() {
            let firsts = self.moves.of(&self.start).into_iter();
            found.openings = firsts.map(|first| Opening { first, wins: None }).collect();
        }
        found.endless = level.is_endless();
        found.random = found.random.or(share_cleared(&trials.random));
        found.greedy = found.greedy.or(share_cleared(&trials.greedy));
        found.clears = Some(trials.clears.clone()).filter(|it| !found.endless && it.has_games());
        found.careful = found.clears.as_ref().map(|clears| clears.share(limit_of(level)));
        for game in Vec::from_iter(trials.games().cloned()) {
            self.note(game);
        }
        if let Some(solution) = self.level.solution() {
            self.note_events(solution, stop);
        }
        // With no line the best reads as 0, which more time could lower where points can be lost.
        let may_lose_points =
            self.start.hand().is_none() || self.start.misses_until_push().is_some();
        if self.found.best.is_none() && may_lose_points {
            self.note_events(&finish::play_out(&self.start, &[], stop).0, stop);
        }
    }

    /// About the least that any search spends, since each plays a game to its end.
    fn work_a_line(&self) -> Work {
        let length = self.found.best.as_ref().map_or(0, |line| line.moves.len());
        (length as Work + 1) * self.moves.listing
    }

    /// After a `stop`, the line may be of a search that was broken off, and is not noted.
    fn note_events(&mut self, events: &[Event], stop: &Stop) {
        if let Some(line) = self.moves.line(&self.start, events, stop) {
            self.note_searched(line);
        }
    }

    fn note_searched(&mut self, line: Line) {
        self.endings.push(line.ending);
        self.note(line);
    }

    fn note(&mut self, line: Line) {
        let found = &mut self.found;
        if line.ending.cleared && self.solutions.insert(line.clone()) {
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

    /// Looks for a clear from `state`, which is where the `opening` events lead, and notes it.
    fn clear(&mut self, opening: &[Event], state: &State, work: Work) -> Clearing {
        let clearing = crate::clear(state, Budget::Work(work), &self.stop);
        if let Clearing::Line(rest) = &clearing {
            self.note_events(&[opening, rest].concat(), &self.stop.clone());
        }
        clearing
    }

    fn find_any_line(&mut self, work: Work) {
        if self.found.shortest.is_none()
            && self.found.impossible.is_none()
            && let Clearing::Impossible(reason) = self.clear(&[], &self.start.clone(), work)
        {
            self.found.impossible = Some(reason);
        }
    }

    fn search_everything(&mut self, work: Work) {
        let guide = self.found.shortest.as_ref().map_or(&[][..], |line| &line.moves);
        let mut search = (self.exhaustive.take())
            .unwrap_or_else(|| Exhaustive::new(&self.start, &self.moves, guide));
        let totals = search.run(&self.moves, Meter::of_work(work, &self.stop));
        self.found.solutions = self.found.solutions.max(search.solutions_so_far());
        for (first, wins) in search.settled_openings() {
            let opening = self.found.openings.iter_mut().find(|opening| opening.first == first);
            opening.into_iter().for_each(|opening| opening.wins = Some(wins));
        }
        if let Some(totals) = totals {
            let solutions = search.solutions(&self.moves).take(MOST_EXAMPLES);
            for line in Vec::from_iter(search.extreme_lines(&self.moves).chain(solutions)) {
                self.note_searched(line);
            }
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

    fn search_on_if_near_the_end(&mut self, work: Work) {
        if self.exhaustive.as_ref().is_some_and(Exhaustive::is_near_its_end) {
            self.search_everything(work);
        }
    }

    fn find_best_line(&mut self, work: Work) {
        let known = self.found.best.as_ref().map_or(Vec::new(), Line::events);
        let solver = Solver::new(Budget::Work(work)).threads(1).stop_on(&self.stop);
        let best = solver.seeded(self.found.rounds.into()).beating(&known).run(&self.start);
        self.note_events(best.events(), &self.stop.clone());
    }

    /// Asks the solver to clear the level under an ever tighter limit.
    fn find_shorter_lines(&mut self, work: Work) {
        while let Some(limit) = self.found.shortest.as_ref().map(Line::limit)
            && let Some(tighter) = with_limit(self.level, Some(limit.saturating_sub(1)))
            && let Clearing::Line(_) = self.clear(&[], &State::new(&tighter), work)
            && !self.stop.is_stopped()
        {}
    }

    fn find_wider_shots(&mut self, work: Work) {
        let Some(mut hardest) = self.found.hardest_shot else { return };
        let meter = Meter::of_work(work, &self.stop);
        let mut table = Table::new(&self.start, &self.moves, meter, self.found.rounds.into());
        let mut wider = Vec::new();
        while let Some(game) = table.game_wider_than(hardest) {
            if let Some(width) = game.narrowest_shot().filter(|_| game.ending.cleared) {
                hardest = width;
                wider.push(game);
            }
        }
        wider.into_iter().for_each(|game| self.note(game));
    }

    fn try_openings(&mut self, work: Work) {
        let is_open = |&index: &usize| self.found.openings[index].wins.is_none();
        let affordable = (work / self.work_a_line()) as usize;
        let open = Vec::from_iter((0..self.found.openings.len()).filter(is_open).take(affordable));
        for &index in &open {
            if self.stop.is_stopped() || self.found.impossible.is_some() {
                return;
            }
            let (first, work) = (self.found.openings[index].first, work / open.len() as Work);
            let (events, state) = (Vec::from_iter(first.events()), first.play(&self.start));
            if let Clearing::Impossible(_) = self.clear(&events, &state, work) {
                self.found.openings[index].wins = Some(false);
            }
        }
    }

    fn sum_up(&mut self) -> &Analysis {
        let found = &mut self.found;
        found.solutions = found.solutions.max(self.solutions.len() as u64);
        found.examples = examples(&self.solutions, found.shortest.as_ref());
        let difficulty = self.trials.clears.difficulty(limit_of(self.level));
        found.difficulty = found.shortest.as_ref().map(|_| difficulty);
        found.stars = stars::from_games(self.level, &self.trials, &self.endings);
        found
    }
}

/// The best `solutions` of each opening, and the `shortest`, from the highest score down.
fn examples(solutions: &HashSet<Line>, shortest: Option<&Line>) -> Vec<Line> {
    let mut lines = Vec::from_iter(solutions);
    lines.sort_unstable_by_key(|&line| (Reverse(line.ending), &line.moves));
    let mut begun_with = HashMap::new();
    let ranks = lines.iter().enumerate().map(|(place, &line)| {
        let before = *begun_with.entry(line.moves.first()).and_modify(|it| *it += 1).or_insert(1);
        (if Some(line) == shortest { 0 } else { before }, place)
    });
    let mut ranks = Vec::from_iter(ranks);
    ranks.sort_unstable();
    ranks.truncate(MOST_EXAMPLES);
    ranks.sort_unstable_by_key(|&(_, place)| place);
    ranks.into_iter().map(|(_, place)| lines[place].clone()).collect()
}
