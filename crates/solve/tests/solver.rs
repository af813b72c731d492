//! The solver, against brute force and known scores.

use std::collections::HashMap;
use std::time::Duration;

use repop_core::board::{Colour, Indent};
use repop_core::event::Event;
use repop_core::game::{Outcome, State};
use repop_core::level::{
    BubbleRules, Close, Game, Grid, LeftBonus, Level, Quota, Quotas, Reach, Refill, RuleSet,
    SameGameRules, Scoring,
};
use repop_solve::generate::{Recipe, generate};
use repop_solve::{Budget, Clearing, Engine, Solution, Solver, Stop, clear};

fn random_level(game: Game, size: (usize, usize), colours: usize, seed: u64) -> Level {
    generate(&Recipe::rectangle(game, size.0, size.1, colours, seed).unwrap(), &Stop::default())
        .unwrap()
}

fn random(game: Game, size: (usize, usize), colours: usize, seed: u64) -> State {
    State::new(&random_level(game, size, colours, seed))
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

/// What trying every move shows of a position.
#[derive(Clone, Copy)]
struct Truth {
    best: i64,
    clearable: bool,
}

fn brute_force(state: &State, may_swap: bool, known: &mut HashMap<(State, bool), Truth>) -> Truth {
    if let Some(&truth) = known.get(&(state.clone(), may_swap)) {
        return truth;
    }
    let moves = state.legal_moves().into_iter().filter(|&event| may_swap || event != Event::Swap);
    let truth = moves
        .map(|event| brute_force(&play(state, &[event]), event != Event::Swap, known))
        .reduce(|a, b| Truth { best: a.best.max(b.best), clearable: a.clearable || b.clearable })
        .unwrap_or(Truth {
            best: state.scores().iter().sum(),
            clearable: state.outcome() == Outcome::Cleared,
        });
    known.insert((state.clone(), may_swap), truth);
    truth
}

/// Holds the solver and the check, with its proofs, to brute force. Says whether `state` can be cleared.
fn agrees_with_brute_force(state: &State, solvers: &[Solver]) -> bool {
    let Truth { best, clearable } = brute_force(state, true, &mut HashMap::new());
    for solver in solvers {
        let solution = solved(solver, state);
        assert_eq!((solution.score(), solution.is_optimal()), (best, true), "{state:?}");
    }
    let hasty = solved(&Solver::new(Budget::Effort(0)), state);
    assert!(hasty.score() == best || !hasty.is_optimal(), "{state:?}");
    match clear(state, Budget::Effort(5), &Stop::default()) {
        Clearing::Line(_) => assert!(clearable, "{state:?}"),
        Clearing::Impossible(_) => assert!(!clearable, "{state:?}"),
        Clearing::Unknown => panic!("no verdict on {state:?}"),
    }
    clearable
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
    let symbols = [
        "RGB",
        "RRRGGGBBY.#",
        "RRRRGGGGB12+X",
        "RRRRGGGGB3!",
        "RRRRGGGG$+1X",
        "RRRRRGGGGG$$+2!X.#",
    ];
    let solver = Solver::new(Budget::Effort(5)).threads(1);
    let mut clearable = 0;
    for case in 0..300 {
        let mut rules = SameGameRules::default();
        rules.grid = if rng.u32(..3) == 0 { Grid::Hex } else { Grid::Square };
        rules.min_group = if rng.u32(..4) == 0 { 3 } else { 2 };
        rules.scoring = scorings[rng.usize(..4)];
        rules.clear_bonus = [0, 10, 1000][rng.usize(..3)];
        rules.penalty = rng.bool();
        rules.moves = if rng.u32(..3) == 0 { rng.u32(1..7) } else { 0 };
        let level =
            Level::new(rules, &rows(&mut rng, symbols[case % 6].as_bytes(), &[5; 4])).unwrap();
        let state = State::for_players(&level, if case % 5 == 0 { 2 } else { 1 }).unwrap();
        clearable += usize::from(agrees_with_brute_force(
            &state,
            &[solver.clone(), solver.clone().using(Engine::Plain)],
        ));
    }
    assert!((50..250).contains(&clearable), "{clearable}");
}

fn quotas(rng: &mut fastrand::Rng) -> Quotas {
    let quota = |_| {
        let key = ["R", "R", "G", "+", "$", "ice", "score"][rng.usize(..7)];
        (Quota::named(key).unwrap(), rng.u32(1..if "RGscore".contains(key) { 9 } else { 3 }))
    };
    (0..2).map(quota).collect()
}

#[test]
fn each_option_of_the_wider_family_equals_brute_force() {
    let mut rng = fastrand::Rng::with_seed(1);
    let scorings =
        [Scoring::MinusTwoSquared, Scoring::FiveSquares, Scoring::Quadratic, Scoring::FewestMoves];
    let symbols = ["RGB", "RRRGGGB.#", "RRRRGGGG12+X", "RRRRGGGG$+1!"];
    let solver = Solver::new(Budget::Effort(20)).threads(1);
    let (mut tried, mut clearable) = (0, 0);
    while tried < 500 {
        let mut rules = SameGameRules::default();
        let mut one_in = |cases| rng.u32(..cases) == 0;
        rules.grid = if one_in(4) { Grid::Hex } else { Grid::Square };
        rules.min_group = if one_in(3) { 1 } else { 2 };
        rules.reach = if one_in(4) { Reach::Floor } else { Reach::Any };
        rules.earn_bomb = if one_in(4) { 3 } else { 0 };
        (rules.slide, rules.penalty) = (one_in(4), one_in(3));
        rules.left_bonus = LeftBonus::new(if one_in(3) { &[5, 2000, 40] } else { &[] }).unwrap();
        rules.goal = if one_in(3) { quotas(&mut rng) } else { Quotas::default() };
        rules.scoring = scorings[rng.usize(..4)];
        rules.close = [Close::Left, Close::Right, Close::None][rng.usize(..3)];
        rules.refill = [Refill::None, Refill::Top, Refill::Columns][rng.usize(..3)];
        (rules.clear_bonus, rules.seed) = ([0, 10, 1000][rng.usize(..3)], rng.u32(..));
        rules.moves = if rng.bool() { rng.u32(1..5) } else { 0 };
        let rows = rows(&mut rng, symbols[tried % 4].as_bytes(), &[4; 3]);
        // Many of these options do not go together.
        let Ok(level) = Level::new(rules, &rows) else { continue };
        let state = State::for_players(&level, if tried % 5 == 0 { 2 } else { 1 }).unwrap();
        let solvers = [solver.clone(), solver.clone().using(Engine::Plain)];
        clearable += usize::from(agrees_with_brute_force(&state, &solvers));
        tried += 1;
    }
    assert!((80..400).contains(&clearable), "{clearable}");
}

#[test]
fn the_fewest_moves_are_proven_on_a_board_of_five_by_four() {
    // A breadth-first search in Python gave the minimum.
    let rows = ["RGBRY", "GRYBB", "YGRRG", "RYYGB"];
    let start = State::new(&Level::new(RuleSet::FewestMoves.rules(), &rows).unwrap());
    let solution = solved(&Solver::new(Budget::Effort(5)), &start);
    assert_eq!((solution.events().len(), solution.is_optimal()), (10, true));
}

#[test]
fn bubble_shooter_equals_brute_force() {
    let mut rng = fastrand::Rng::with_seed(1);
    let symbols = ["RRRGGG.X*!", "RRRG12+", "RRRRG$+1X.", "RRRGG$!2"];
    let mut clearable = 0;
    for seed in 0..48 {
        let mut rules = BubbleRules::default();
        (rules.rows, rules.shots, rules.seed) = (4, 2 + u32::from(seed % 3 == 0), seed);
        (rules.descend, rules.push) = (rng.u32(..4), rng.u32(..3));
        (rules.equal_rows, rules.swap) = (rng.bool(), rng.bool());
        rules.indent = if rng.bool() { Indent::Even } else { Indent::Odd };
        rules.queue = [Colour::Red, Colour::Red, Colour::Green][..rng.usize(..4)].to_vec();
        if seed >= 32 {
            rules.goal = quotas(&mut rng);
        }
        if seed % 7 == 0 {
            (rules.rows, rules.scroll) = (14, true);
        }
        let lengths = match (rules.equal_rows, rules.indent) {
            (true, _) => [3, 3],
            (false, Indent::Even) => [2, 3],
            (false, _) => [3, 2],
        };
        let level =
            Level::new(rules, &rows(&mut rng, symbols[seed as usize % 4].as_bytes(), &lengths));
        let solver = Solver::new(Budget::Effort(5)).threads(1);
        clearable += usize::from(agrees_with_brute_force(&State::new(&level.unwrap()), &[solver]));
    }
    assert!((5..40).contains(&clearable), "{clearable}");
}

#[test]
fn a_level_that_no_packed_board_takes_is_solved_too() {
    // Nine colours and nine kinds of ice. Each pair thaws a tile that the pair beyond it then takes.
    let level = Level::new(Game::SameGame, &["RR2GG3BB4YY5PP6OO7CC8MM9WW1RR"]).unwrap();
    let solution = solved(&Solver::new(Budget::Effort(1)), &State::new(&level));
    assert_eq!(solution.outcome(), Outcome::Cleared);
}

#[test]
fn an_effort_gives_one_line_however_it_is_run() {
    // One cooling, a tournament of them, and a proof.
    let tiles = [(15, 15), (9, 8), (8, 7)].map(|size| (Game::SameGame, size));
    for (game, size) in tiles.into_iter().chain([(Game::Bubble, (8, 6))]) {
        let state = random(game, size, 4, 1);
        let solver = Solver::new(Budget::Effort(1));
        let alone = solved(&solver.clone().threads(1), &state);
        assert_eq!(solver.clone().threads(2).run(&state), alone);
        assert_eq!(solver.using(Engine::Portable).run(&state), alone);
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

/// Its queue lacks its one colour, so a game lasts for all of its 10,000 shots.
fn endless_field() -> State {
    let mut rules = BubbleRules::default();
    (rules.rows, rules.shots, rules.queue) = (100, 10_000, vec![Colour::Red]);
    let rows: Vec<String> = (0..90).map(|row| "G".repeat(100 - row % 2)).collect();
    State::new(&Level::new(rules, &rows).unwrap())
}

#[test]
fn even_the_first_line_gives_way_to_a_stop() {
    let (stop, start) = (Stop::default(), endless_field());
    stop.stop();
    let solution = Solver::new(Budget::Effort(1000)).stop_on(&stop).run(&start);
    // Nothing was searched: every shot is the one that is fired in haste.
    assert!(solution.events().iter().all(|&event| event == Event::Shoot(0)));
    assert_eq!(play(&start, solution.events()).outcome(), solution.outcome());
}

#[test]
fn with_no_time_at_all_the_line_still_ends_the_game() {
    let solver = Solver::new(Budget::Time(Duration::ZERO));
    for start in [random(Game::SameGame, (60, 60), 5, 1), random(Game::Bubble, (40, 8), 5, 1)] {
        solved(&solver, &start);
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
        let board = random_level(Game::Bubble, (8, 7), 4 + seed as usize, seed.into());
        let state = State::new(&Level::new(rules, board.rows()).unwrap());
        assert_eq!(solved(&Solver::new(Budget::Effort(2)), &state).outcome(), Outcome::Cleared);
    }
}
