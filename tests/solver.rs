//! The solver, through its public door.

use std::collections::HashMap;
use std::time::Duration;

use repop::board::Colour;
use repop::event::Event;
use repop::game::{Outcome, State};
use repop::internal::search::{portable, random_level};
use repop::level::{BubbleRules, Game, Grid, Level, SameGameRules, Scoring};
use repop::solve::{Budget, Solution, Solver, Stop};

fn random(game: Game, size: (usize, usize), colours: usize, seed: u64) -> State {
    State::new(&random_level(game, size, colours, seed, false).unwrap())
}

fn play(state: &State, events: &[Event]) -> State {
    events.iter().fold(state.clone(), |state, &event| state.apply(event).unwrap().0)
}

/// What `solver` finds, after checking that it ends the game as it says.
fn solved(solver: &Solver, state: &State) -> Solution {
    let solution = solver.run(state);
    let end = play(state, solution.events());
    assert_eq!((end.scores().iter().sum(), end.outcome()), (solution.score(), solution.outcome()));
    assert!(!end.has_moves());
    solution
}

/// The most that can be gained in SameGame, by trying every move.
fn most_from_tiles(state: &State, known: &mut HashMap<Vec<String>, i64>) -> i64 {
    if let Some(&gain) = known.get(&state.board().rows()) {
        return gain;
    }
    let moves = state.legal_moves().into_iter().map(|event| state.apply(event).unwrap());
    let gains = moves.map(|(next, effects)| effects.points() + most_from_tiles(&next, known));
    let gain = gains.max().unwrap_or(0);
    known.insert(state.board().rows(), gain);
    gain
}

/// The best final score in Bubble Shooter, by trying every shot with and without a swap.
fn best_of_bubbles(state: &State, may_swap: bool) -> i64 {
    let moves = state.legal_moves().into_iter().filter(|&event| may_swap || event != Event::Swap);
    let scores = moves.map(|event| best_of_bubbles(&play(state, &[event]), event != Event::Swap));
    scores.max().unwrap_or(state.score())
}

fn rows(rng: &mut fastrand::Rng, symbols: &[u8], lengths: &[usize]) -> Vec<String> {
    let mut symbol = |_| char::from(symbols[rng.usize(..symbols.len())]);
    lengths.iter().map(|&length| (0..length).map(&mut symbol).collect()).collect()
}

#[test]
fn samegame_equals_brute_force() {
    let mut rng = fastrand::Rng::with_seed(1);
    let scorings =
        [Scoring::MinusTwoSquared, Scoring::MinusOneSquared, Scoring::Pairs, Scoring::Linear];
    for case in 0..120 {
        let mut rules = SameGameRules::default();
        rules.grid = if rng.u32(..3) == 0 { Grid::Hex } else { Grid::Square };
        rules.min_group = if rng.u32(..4) == 0 { 3 } else { 2 };
        rules.scoring = scorings[case % 4];
        rules.clear_bonus = [0, 10, 1000][case % 3];
        rules.penalty = rng.bool();
        let symbols: &[u8] = if rng.bool() { b"RGB" } else { b"RRRGGGBBY.#" };
        let level = Level::new(rules, &rows(&mut rng, symbols, &[6; 4])).unwrap();
        let state = State::for_players(&level, if case % 5 == 0 { 2 } else { 1 }).unwrap();

        let best = most_from_tiles(&state, &mut HashMap::new());
        let solution = solved(&Solver::new(Budget::Effort(5)), &state);
        assert_eq!((solution.score(), solution.is_optimal()), (best, true), "{level:?}");
        let hasty = solved(&Solver::new(Budget::Effort(0)), &state);
        assert!(hasty.score() == best || !hasty.is_optimal(), "{level:?}");
    }
}

#[test]
fn bubble_shooter_equals_brute_force() {
    let mut rng = fastrand::Rng::with_seed(1);
    for seed in 0..12 {
        let mut rules = BubbleRules::default();
        (rules.rows, rules.shots, rules.seed, rules.descend) = (4, 3, seed, seed % 3);
        rules.queue = [Colour::Red, Colour::Green][..seed as usize % 2 * 2].to_vec();
        let level = Level::new(rules, &rows(&mut rng, b"RRRGGG.X*!", &[4, 3])).unwrap();
        let state = State::new(&level);
        let solution = solved(&Solver::new(Budget::Effort(5)), &state);
        let best = best_of_bubbles(&state, true);
        assert_eq!((solution.score(), solution.is_optimal()), (best, true), "{level:?}");
    }
}

#[test]
fn an_effort_gives_one_line_however_it_is_run() {
    let boards = [(Game::SameGame, (15, 15)), (Game::SameGame, (8, 7)), (Game::Bubble, (8, 6))];
    for (game, size) in boards {
        let state = random(game, size, 4, 1);
        let solver = Solver::new(Budget::Effort(1));
        let alone = solved(&solver.clone().threads(1), &state);
        assert_eq!(solver.clone().threads(2).run(&state), alone);
        assert_eq!(portable(solver).run(&state), alone);
    }
}

#[test]
fn searching_pays_and_a_known_line_is_never_lost() {
    let state = random(Game::SameGame, (15, 15), 5, 2);
    let hasty = Solver::new(Budget::Effort(0));
    let careful = solved(&Solver::new(Budget::Effort(1)), &state);
    assert!(!careful.is_optimal() && careful.score() > solved(&hasty, &state).score() + 1000);

    assert_eq!(solved(&hasty.clone().beating(careful.events()), &state), careful);
    let unfinished = &careful.events()[..careful.events().len() - 1];
    assert!(solved(&hasty.clone().beating(unfinished), &state).events().starts_with(unfinished));
    assert_eq!(solved(&hasty.clone().beating(&[Event::Swap]), &state), hasty.run(&state));
}

#[test]
fn a_stopped_search_still_ends_the_game() {
    let stop = Stop::default();
    stop.stop();
    let solver = Solver::new(Budget::Time(Duration::MAX)).stop_on(&stop);
    for (game, size) in [(Game::SameGame, (100, 100)), (Game::Bubble, (8, 6))] {
        assert!(!solved(&solver, &random(game, size, 5, 1)).is_optimal());
    }
}

#[test]
fn a_finished_game_has_an_empty_solution() {
    let state = State::new(&Level::new(Game::SameGame, &["RG"]).unwrap());
    let solution = solved(&Solver::new(Budget::Effort(1)), &state);
    assert!(solution.events().is_empty() && solution.is_optimal());
}

#[test]
fn bubbles_are_cleared_under_a_falling_ceiling() {
    for seed in 0..5 {
        let mut rules = BubbleRules::default();
        (rules.descend, rules.swap, rules.seed) = (9, false, seed);
        let board = random_level(Game::Bubble, (8, 7), 4 + seed as usize, seed.into(), false);
        let state = State::new(&Level::new(rules, board.unwrap().rows()).unwrap());
        assert_eq!(solved(&Solver::new(Budget::Effort(2)), &state).outcome(), Outcome::Cleared);
    }
}
