use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use repop_core::board::{Cell, Colour, Indent};
use repop_core::event::Event;
use repop_core::game::{Outcome, State};
use repop_core::level::{BubbleRules, Game, Grid, Level, Quota, Rules, SameGameRules};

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
    assert_eq!(found.examples.len(), won().count().min(30), "{context}");
    for line in &found.examples {
        assert_eq!(start.after(&line.events()).unwrap().outcome(), Outcome::Cleared, "{context}");
    }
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
        // It is seldom cleared, so a good try has the first star.
        assert_eq!(earned(Outcome::Stuck), BTreeSet::from([0, 1]));
        assert_eq!(earned(Outcome::Cleared), BTreeSet::from([2, 3]));
    }
}

#[test]
fn the_limit_leaves_room_for_a_last_swap() {
    let limit = |queue: [Colour; 2]| {
        let rules = BubbleRules::default().rows(2).shots(2).queue(queue.into());
        let level = level(rules, &["RR."]);
        let shortest = analysed(&level).shortest.unwrap();
        let limited = with_limit(&level, Some(shortest.limit())).unwrap();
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

fn fine(level: &Level) -> f32 {
    fine_difficulty(level, &Stop::default()).unwrap()
}

#[test]
fn more_moves_or_shots_never_rate_a_level_harder() {
    let mut rng = fastrand::Rng::with_seed(3);
    let eased = (0..12).filter(|round| {
        let (rules, rows): (Rules, _) = match round % 3 {
            0 => (Game::SameGame.into(), random_rows(&mut rng, &[4; 4], "RRGGB")),
            1 => (Game::SameGame.into(), random_rows(&mut rng, &[4; 4], "RRRGGGBB$+")),
            _ => (BubbleRules::default().rows(4).into(), random_rows(&mut rng, &[4, 3], "RG")),
        };
        let level = Level::new(rules, &rows).unwrap();
        let limits = [Some(rng.u32(1..4)), Some(rng.u32(4..7)), Some(rng.u32(7..40)), None];
        let levels = limits.into_iter().filter_map(|limit| with_limit(&level, limit));
        let rated = Vec::from_iter(levels.map(|level| fine(&level)));
        assert!(rated.is_sorted_by(|tight, loose| tight >= loose), "{rows:?}: {rated:?}");
        assert!(rated.iter().all(|it| (1.0..6.0).contains(it)));
        rated.first() > rated.last()
    });
    assert!(eased.count() >= 8);
}

#[test]
fn the_chart_foretells_the_figures_of_each_limit() {
    let free = level(Game::SameGame, &["RRGGRRBB"]);
    let clears = analysed(&free).clears.unwrap();
    // The greens, the reds and the blues take three moves, or four if the reds go in pairs.
    assert!(clears.steps().eq([3, 4]));
    assert_eq!([2, 4].map(|limit| clears.share(Some(limit))), [0.0, 1.0]);
    let limited = with_limit(&free, Some(3)).unwrap();
    let found = analysed(&limited);
    assert_eq!(found.careful, Some(clears.share(Some(3))));
    assert_eq!(found.difficulty, Some(clears.difficulty(Some(3))));
    assert!(clears.hold_for(&limited) && !clears.hold_for(&level(Game::SameGame, &["RR"])));
}

#[test]
fn careful_play_digs_under_gems_and_chases_quotas() {
    let rows = ["$.RRYY", "GGRRYY", "BBPPOO", "GGPPOO"];
    let dig = SameGameRules::default().moves(3);
    let mut chase = Rules::from(SameGameRules::default().moves(2));
    chase.set_quota(Quota::Colour(Colour::Green), 4);
    for level in [level(dig, &rows), level(chase, &rows)] {
        let found = analysed(&level);
        let (careful, random) = (found.careful.unwrap(), found.random.unwrap());
        assert!(careful > 0.3 && careful > 3.0 * random, "{careful} and {random}");
    }
}

#[test]
fn a_narrow_shot_is_missed_and_so_rates_harder() {
    let one_shot = |rows: &[&str]| level(BubbleRules::default().rows(9).shots(1), rows);
    let (open, gap) = (one_shot(&["..RR.."]), one_shot(&["XXRRXX", "XX.XX", "XX..XX", "XX.XX"]));
    // The gap is 3.4° wide, and an aim that is off by up to 4° passes it 1 − (1 − 1.7 / 4)² of the time.
    assert!((analysed(&gap).careful.unwrap() - 0.67).abs() < 0.07);
    assert!(analysed(&open).careful > Some(0.8));
    assert!(fine(&open) < 2.0 && fine(&gap) > 2.0);
}

#[test]
fn a_longer_search_finds_all_that_a_shorter_one_does() {
    let rows = random_rows(&mut fastrand::Rng::with_seed(4), &[10; 10], "RGBY");
    let level = level(Game::SameGame, &Vec::from_iter(rows.iter().map(String::as_str)));
    let bests = |stages: usize| {
        let (stop, mut bests) = (Stop::default(), Vec::new());
        let found = analyse(&level, AMPLE, &stop, |found| {
            bests.push(found.best.as_ref().unwrap().ending.score);
            if bests.len() == stages {
                stop.stop();
            }
        });
        (bests, found)
    };
    let ((short, _), (long, found)) = (bests(5), bests(20));
    assert!(long.starts_with(&short) && long.is_sorted() && long[0] < long[19], "{long:?}");
    let further = analyse_further(&level, found.clone(), Duration::ZERO, &Stop::default(), |_| {});
    assert_eq!((further.best, further.shortest), (found.best, found.shortest));
}

#[test]
fn figures_that_are_not_exact_say_what_is_open() {
    let value = |level: &Level, found: &Analysis, wanted| {
        figures(level, found).find(|&(figure, _)| figure == wanted).unwrap().1.unwrap()
    };
    let pairs = level(Game::SameGame, &[&"RR#".repeat(7)]);
    assert_eq!(value(&pairs, &analysed(&pairs), Figure::Solutions), "over 1,000");
    // Without a search, nothing shows that the reds first is a loss.
    let row = level(Game::SameGame, &["RRGGR"]);
    let begun = analyse(&row, Duration::ZERO, &Stop::default(), |_| {});
    assert_eq!(value(&row, &begun, Figure::Solutions), "1 found");
    assert_eq!(value(&row, &begun, Figure::Openings), "1 (1 unknown)");
}
