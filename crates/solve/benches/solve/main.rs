//! Measures the solver and the opponent, as `docs/solver.md` reports.
//!
//! The arguments name the tables to print, of those in `TABLES`; the default is all of them,
//! which takes about half an hour.
//! An argument that is a folder gives the SameGame boards, which are otherwise random.

mod greedy;
mod kinds;
mod stopping;

use std::path::Path;
use std::time::{Duration, Instant};

use repop_core::game::{Outcome, State};
use repop_core::level::{BubbleRules, Game, Level, RuleSet};
use repop_core::play::Strength;
use repop_solve::generate::{Recipe, generate};
use repop_solve::opponent::choose;
use repop_solve::review::review;
use repop_solve::{Budget, Clearing, Engine, Solution, Solver, Stop, clear};

type Table = fn(&[State]);

const TABLES: [(&str, Table); 12] = [
    ("short", |boards| scores(boards, &[0.1, 1.0], 1, 3)),
    ("long", |boards| scores(boards, &[10.0], 1, 1)),
    ("minute", |boards| scores(boards, &[60.0], 2, 1)),
    ("fewest", fewest),
    ("speed", speed),
    ("kinds", |_| by_kind()),
    ("greedy", |_| greedy::table()),
    ("clearing", |_| clearing()),
    ("bubbles", |_| bubbles()),
    ("review", |_| reviews()),
    ("stopping", |_| stopping::table()),
    ("opponent", |_| opponent()),
];

fn main() {
    // Cargo adds `--bench`.
    let arguments = std::env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let (names, folders): (Vec<String>, Vec<String>) =
        arguments.partition(|argument| TABLES.iter().any(|(name, _)| name == argument));
    let boards: Vec<State> = match folders.first() {
        Some(folder) => boards_in(Path::new(folder)),
        None => (0..20).map(|seed| kinds::STANDARD.start(seed)).collect(),
    };
    for (name, table) in TABLES {
        if names.is_empty() || names.iter().any(|wanted| wanted == name) {
            table(&boards);
        }
    }
}

fn random(game: Game, size: (usize, usize), colours: usize, seed: u64) -> Level {
    generate(&Recipe::rectangle(game, size.0, size.1, colours, seed).unwrap(), &Stop::default())
        .unwrap()
}

/// Every file in `folder` that is a level.
fn boards_in(folder: &Path) -> Vec<State> {
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let read = |path| repop_formats::read(std::fs::read(path).ok()?).swap_remove(0).ok();
    paths.iter().filter_map(read).map(|item| State::new(&item.levels()[0])).collect()
}

fn solve_all(solver: &Solver, boards: &[State]) -> (Vec<Solution>, Duration) {
    let started = Instant::now();
    (boards.iter().map(|board| solver.run(board)).collect(), started.elapsed())
}

fn timed(seconds: f64) -> Budget {
    Budget::Time(Duration::from_secs_f64(seconds))
}

/// The total score, and the boards cleared.
fn totals(solver: &Solver, boards: &[State]) -> (i64, usize) {
    let (solutions, _) = solve_all(solver, boards);
    let cleared = solutions.iter().filter(|it| it.outcome() == Outcome::Cleared).count();
    (solutions.iter().map(Solution::score).sum(), cleared)
}

fn scores(boards: &[State], times: &[f64], threads: usize, seeds: u64) {
    println!(
        "{} boards, {threads} thread(s)\n  seconds a board  seed      total  cleared",
        boards.len()
    );
    for &seconds in times {
        for seed in 0..seeds {
            let (total, cleared) =
                totals(&Solver::new(timed(seconds)).threads(threads).seeded(seed), boards);
            println!("  {seconds:>15} {seed:>5} {total:>10} {cleared:>8}");
        }
    }
}

/// Boards over 9 rows high, such as the usual random ones, give way to random ones of 7×9.
fn fewest(boards: &[State]) {
    println!(
        "Fewest moves, 1 thread\n  seconds a board  moves in all  on each, with * for a proof"
    );
    let start = |(seed, state): (u64, &State)| {
        let rows = match state.board().height() {
            ..=9 => state.board().rows(),
            _ => random(Game::SameGame, (7, 9), 4, seed).rows().to_vec(),
        };
        State::new(&Level::new(RuleSet::FewestMoves.rules(), &rows).unwrap())
    };
    let boards: Vec<State> = (0..).zip(boards).map(start).collect();
    for seconds in [0.1, 1.0] {
        let (lines, _) = solve_all(&Solver::new(timed(seconds)).threads(1), &boards);
        let all: usize = lines.iter().map(|line| line.events().len()).sum();
        let each = |line: &Solution| {
            format!(" {}{}", line.events().len(), if line.is_optimal() { "*" } else { "" })
        };
        println!("  {seconds:>15} {all:>13} {}", String::from_iter(lines.iter().map(each)));
    }
}

fn by_kind() {
    println!("6 levels of each kind, 0.3 s each\n  {:<24} {:>10} {:>8}", "", "mean", "cleared");
    for kind in kinds::FOR_SCORE {
        let boards: Vec<State> = (0..6).map(|seed| kind.start(seed)).collect();
        let (total, cleared) = totals(&Solver::new(timed(0.3)).threads(1), &boards);
        println!("  {:<24} {:>10} {cleared:>8}", kind.name, total / 6);
    }
}

fn clearing() {
    println!("Clearing lines found for 10 levels of each kind, in 0.15 s each");
    for kind in kinds::FOR_CLEARING {
        let clears = |&seed: &u64| {
            matches!(clear(&kind.start(seed), timed(0.15), &Stop::default()), Clearing::Line(_))
        };
        println!("  {:<24} {:>3}", kind.name, (0..10).filter(clears).count());
    }
}

/// The games are the solver's first lines, which save a colour as a fair player would.
fn reviews() {
    println!(
        "Reviews of 15x15 games in 5 s\n  played  best from the start  mean best  costliest move"
    );
    for seed in 0..4 {
        let start = State::new(&random(Game::SameGame, (15, 15), 5, seed));
        let game = Solver::new(Budget::Effort(0)).run(&start);
        let time = Duration::from_secs(5);
        let outlooks = review(&start, game.events(), time, &Stop::default(), |_, _| {});
        let best: Vec<i64> = outlooks.iter().map(|outlook| outlook.best).collect();
        let costliest = best.array_windows().map(|[before, after]| before - after).max().unwrap();
        let mean = best.iter().sum::<i64>() / best.len() as i64;
        println!("  {:>6} {:>20} {mean:>10} {costliest:>15}", game.score(), best[0]);
    }
}

fn speed(boards: &[State]) {
    println!("Effort 2\n  {:<20} {:>15} {:>6}", "", "seconds a board", "ratio");
    let solver = Solver::new(Budget::Effort(2));
    let ways = [
        ("tuned, 1 thread", solver.clone().threads(1)),
        ("tuned, 2 threads", solver.clone().threads(2)),
        ("portable, 1 thread", solver.threads(1).using(Engine::Portable)),
    ];
    let runs = ways.map(|(name, solver)| (name, solve_all(&solver, boards)));
    let (_, (expected, usual)) = &runs[0];
    for (name, (solutions, time)) in &runs {
        assert_eq!(solutions, expected);
        let each = time.as_secs_f64() / boards.len() as f64;
        println!("  {name:<20} {each:>15.3} {:>6.2}", time.div_duration_f64(*usual));
    }
}

/// 8 wide, 4 to 7 rows, 4 to 8 colours, a ceiling that drops every 9 shots, and no swap.
fn bubbles() {
    let level = |seed: usize| {
        let board = random(Game::Bubble, (8, 4 + seed % 4), 4 + seed / 4 % 5, seed as u64);
        let mut rules = BubbleRules::default();
        (rules.descend, rules.swap, rules.seed) = (9, false, seed as u32);
        State::new(&Level::new(rules, board.rows()).unwrap())
    };
    print!("Bubble Shooter: ");
    scores(&(0..100).map(level).collect::<Vec<_>>(), &[0.05, 0.2], 1, 1);
}

fn opponent() {
    let mut margins = Vec::new();
    for seed in 0..100 {
        let start = State::for_players(&random(Game::SameGame, (6, 8), 5, seed), 2).unwrap();
        let margin = |hard: usize| {
            let mut state = start.clone();
            let strength = |seat| if seat == hard { Strength::Hard } else { Strength::Normal };
            while let Some(event) = choose(&state, strength(state.turn()), seed, &Stop::default()) {
                state = state.apply(event).unwrap().0;
            }
            state.scores()[hard] - state.scores()[1 - hard]
        };
        margins.push((margin(0) + margin(1)).signum());
    }
    let [higher, level, lower] =
        [1, 0, -1].map(|sign| margins.iter().filter(|&&m| m == sign).count());
    println!("Hard against Normal, on 100 boards of 6x8 from both sides");
    println!("  higher on {higher}, level on {level}, lower on {lower}");
}
