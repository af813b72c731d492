use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use repop_core::board::{Cell, Colour, Indent};
use repop_core::event::Event;
use repop_core::game::{Outcome, State};
use repop_core::level::{BubbleRules, Game, Grid, Level, Rules, SameGameRules};

use super::*;
use crate::{Budget, Stop};

const AMPLE: Duration = Duration::from_secs(3_600);

fn level(rules: impl Into<Rules>, rows: &[&str]) -> Level {
    Level::new(rules, rows).unwrap()
}

fn analysed(level: &Level) -> Analysis {
    analyse(level, AMPLE, &Stop::default(), |_| {})
}

/// The position after each move, found by clicking every cell, or firing both colours at every aim.
fn successors(state: &State) -> Vec<State> {
    let mut found = BTreeMap::new();
    for (cell, _) in state.board().pieces() {
        if let Ok(next) = state.after(&[Event::Pop(cell)]) {
            found.insert((None, state.board().group(cell)), next);
        }
    }
    let swapped = state.after(&[Event::Swap]).ok();
    for ready in swapped.iter().chain(state.hand().map(|_| state)) {
        for (next, effects) in (-900..=900).flat_map(|aim| ready.apply(Event::Shoot(aim))) {
            let colour = ready.hand().map(|hand| hand.current);
            found.insert((colour, Vec::from_iter(effects.landing())), next);
        }
    }
    found.into_values().collect()
}

/// Every game from `state`: its moves, its end, and its chance under random and under greedy play.
fn all_games(state: &State) -> Vec<(usize, State, [f64; 2])> {
    if !state.has_moves() {
        return vec![(0, state.clone(), [1.0; 2])];
    }
    let next = successors(state);
    let most = next.iter().map(State::score).max().unwrap();
    let ties = next.iter().filter(|state| state.score() == most).count();
    let chances =
        |state: &State| [1.0 / next.len() as f64, f64::from(state.score() == most) / ties as f64];
    let games = next.iter().flat_map(|state| {
        let [random, greedy] = chances(state);
        let rest = all_games(state).into_iter();
        rest.map(move |(moves, end, [r, g])| (moves + 1, end, [r * random, g * greedy]))
    });
    games.collect()
}

/// Says whether the level can be cleared.
fn assert_equals_brute_force(level: &Level) -> bool {
    let (start, found) = (State::new(level), analysed(level));
    let is_won = |game: &&(usize, State, [f64; 2])| game.1.outcome() == Outcome::Cleared;
    let games = all_games(&start);
    let won = || games.iter().filter(is_won);
    let openings = successors(&start);
    let winning = openings.iter().filter(|state| all_games(state).iter().any(|game| is_won(&game)));
    let context = level.to_json();
    assert!(found.complete, "{context}");
    assert_eq!(found.solutions, won().count() as u64, "{context}");
    let fewest = found.shortest.as_ref().map(|line| line.moves.len());
    assert_eq!(fewest, won().map(|game| game.0).min(), "{context}");
    assert_eq!(found.openings.len(), openings.len(), "{context}");
    assert_eq!(found.winning_openings().count(), winning.count(), "{context}");
    let best = start.after(&found.best.unwrap().events()).unwrap().score();
    assert_eq!(Some(best), games.iter().map(|game| game.1.score()).max(), "{context}");
    for (player, share) in [found.random, found.greedy].into_iter().enumerate() {
        let chance: f64 = won().map(|game| game.2[player]).sum();
        assert!((share.unwrap() - chance).abs() < 1e-9, "{context}");
    }
    assert_eq!(found.difficulty.is_some(), fewest.is_some(), "{context}");
    assert_eq!(found.impossible.is_some(), fewest.is_none(), "{context}");
    fewest.is_some()
}

fn random_rows(rng: &mut fastrand::Rng, lengths: &[usize], symbols: &str) -> Vec<String> {
    let mut symbol = || char::from(*rng.choice(symbols.as_bytes()).unwrap());
    lengths.iter().map(|&length| (0..length).map(|_| symbol()).collect()).collect()
}

#[test]
fn samegame_equals_brute_force() {
    let mut rng = fastrand::Rng::with_seed(1);
    let clearable = (0..60).filter(|round| {
        let symbols = ["RGB", "RRGG#.", "RRRRGGGGBB$+1!X"][round % 3];
        let rules = SameGameRules::default()
            .grid(rng.choice([Grid::Square, Grid::Hex]).unwrap())
            .moves(rng.choice([0, 0, 4]).unwrap());
        let rows = random_rows(&mut rng, &[4; 4], symbols);
        assert_equals_brute_force(&Level::new(rules, &rows).unwrap())
    });
    assert!((10..50).contains(&clearable.count()));
}

#[test]
fn bubbles_equal_brute_force() {
    let mut rng = fastrand::Rng::with_seed(2);
    let clearable = (0..12).filter(|round| {
        let equal_rows = round % 2 == 1;
        let rules = BubbleRules::default()
            .rows(4)
            .shots(2 + u32::from(round % 4 == 0))
            .seed(rng.u32(..))
            .push(rng.u32(..3))
            .indent(if equal_rows { Indent::Even } else { Indent::Odd })
            .equal_rows(equal_rows);
        let symbols = ["RRG", "RRRGG.$+1*!"][round % 3 / 2];
        let rows = random_rows(&mut rng, &[3, 2 + usize::from(equal_rows)], symbols);
        assert_equals_brute_force(&Level::new(rules, &rows).unwrap())
    });
    assert!((2..12).contains(&clearable.count()));
}

#[test]
fn the_winning_openings_are_the_ones_that_win() {
    let found = analysed(&level(Game::SameGame, &["RRGGR"]));
    assert_eq!(found.openings.len(), 2);
    assert!(found.winning_openings().map(|first| first.cell).eq([Cell::new(0, 2)]));
    assert_eq!((found.solutions, found.random), (1, Some(0.5)));
}

#[test]
fn solutions_are_counted_up_to_what_json_holds() {
    // Walls keep the pairs apart, so they go in any order.
    let found = analysed(&level(Game::SameGame, &[&"RR#".repeat(10)]));
    assert_eq!(found.solutions, (1..=10).product::<u64>());
    // Reds can come and go on the ceiling in countless ways before the one green is dealt.
    let queue = [vec![Colour::Red; 119], vec![Colour::Green]].concat();
    let rules = BubbleRules::default().rows(2).shots(120).queue(queue).swap(false);
    let found = analysed(&level(rules, &["GG..."]));
    assert_eq!((found.complete, found.solutions), (true, (1 << 53) - 1));
}

#[test]
fn a_search_that_is_cut_short_claims_no_more_than_is_so() {
    let level = level(Game::SameGame, &["BRYRY", "GGGBY", "RRGYB", "GGYYB", "RYYGG"]);
    let (whole, part) =
        (analysed(&level), analyse(&level, Duration::ZERO, &Stop::default(), |_| {}));
    assert!(whole.complete && !part.complete);
    assert!((1..=whole.solutions).contains(&part.solutions));
    assert!(part.winning_openings().all(|first| whole.winning_openings().any(|it| it == first)));
    assert_eq!(part.difficulty, whole.difficulty);
    assert_eq!(difficulty(&level, &Stop::default()), whole.difficulty);
}

#[test]
fn each_star_takes_a_better_game() {
    let level = level(Game::SameGame, &["BRYRY", "GGGBY", "RRGYB", "GGYYB", "RYYGG"]);
    let games = all_games(&State::new(&level));
    for stars in [analysed(&level).stars, stars(&level, Budget::Effort(1), &Stop::default())] {
        let level = level.clone().with_stars(stars).unwrap();
        let earned = |outcome| -> BTreeSet<usize> {
            let ends = games.iter().map(|game| &game.1).filter(|end| end.outcome() == outcome);
            ends.map(|end| level.stars_earned(end.score())).collect()
        };
        assert_eq!(earned(Outcome::Stuck), BTreeSet::from([0]));
        assert_eq!(earned(Outcome::Cleared), BTreeSet::from([1, 2, 3]));
    }
}

#[test]
fn the_limit_leaves_room_for_a_last_swap() {
    let limit = |queue: [Colour; 2]| {
        let rules = BubbleRules::default().rows(2).shots(2).queue(queue.into());
        let level = level(rules, &["RR."]);
        let shortest = analysed(&level).shortest.unwrap();
        let limited = limited_to(&level, &shortest).unwrap();
        let end = State::new(&limited).after(&shortest.events()).unwrap();
        assert_eq!((end.outcome(), end.fired()), (Outcome::Cleared, 1));
        limit_of(&limited)
    };
    assert_eq!(limit([Colour::Red, Colour::Green]), Some(1));
    assert_eq!(limit([Colour::Green, Colour::Red]), Some(2));
}

#[test]
fn a_shot_through_a_gap_is_narrower_than_one_in_the_open() {
    let hardest = |rows: &[&str]| {
        let rules = BubbleRules::default().rows(6).shots(1);
        analysed(&level(rules, rows)).hardest_shot.unwrap()
    };
    let (open, gap) = (hardest(&["X.RR.X"]), hardest(&["XXRRXX", "XX.XX", "XX..XX", "XX.XX"]));
    assert!(gap < open, "{gap} and {open}");
}
