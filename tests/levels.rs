//! The levels that come with the program.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use repop::event::Event;
use repop::game::{Effects, Outcome, State};
use repop::level::{Game, Level};
use repop_core::level::RuleSet;

const COUNTS: [(Game, usize); 2] = [(Game::SameGame, 50), (Game::Bubble, 34)];
/// Those before this are for version 1 of the rules.
const FIRST_OF_VERSION_2: usize = 20;

/// The levels of `game`, in playing order.
fn levels(game: Game) -> Vec<(PathBuf, Level)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("levels").join(game.to_string());
    let mut paths: Vec<PathBuf> = folder.read_dir().unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    let read = |path: &PathBuf| Level::from_json(std::fs::read(path).unwrap()).unwrap();
    paths.iter().map(|path| (path.clone(), read(path))).collect()
}

fn all_levels() -> impl Iterator<Item = Level> {
    [Game::SameGame, Game::Bubble].into_iter().flat_map(levels).map(|(_, level)| level)
}

#[test]
fn each_game_has_its_numbered_levels() {
    for (game, count) in COUNTS {
        let levels = levels(game);
        assert_eq!(levels.len(), count);
        for (number, (path, level)) in (1..).zip(&levels) {
            let name = path.file_name().unwrap().to_str().unwrap();
            assert!(name.starts_with(&format!("{number:02}-")) && name.ends_with(".level.json"));
            assert_eq!((level.game(), level.author()), (game, "Repop"), "{name}");
            assert!(!level.note().is_empty(), "{name}");
        }
    }
    let titles: HashSet<String> = all_levels().map(|level| level.title().to_owned()).collect();
    assert_eq!(titles.len(), all_levels().count());
}

#[test]
fn each_level_starts_as_it_is_drawn() {
    for level in all_levels() {
        let rows = State::new(&level).board().rows();
        assert!(rows.starts_with(level.rows()), "{}", level.title());
    }
}

#[test]
fn each_solution_clears_its_level_for_three_stars() {
    for level in all_levels() {
        let play = |state: State, &event| state.apply(event).unwrap().0;
        let end = level.solution().unwrap().iter().fold(State::new(&level), play);
        let [one, two, three] = level.stars().unwrap();
        assert!(level.is_completed_by(end.outcome()), "{}", level.title());
        assert!(one < two && two < three && three <= end.score(), "{}", level.title());
    }
}

#[test]
fn aimless_play_seldom_earns_a_star_unless_it_clears_the_level() {
    const GAMES: usize = 100;
    // Where the fewest moves win, stars that are a move apart can be no stricter.
    let is_strictest =
        |level: &Level| level.stars().is_some_and(|[one, _, three]| three - one == 2);
    for level in all_levels().filter(|level| !is_strictest(level)) {
        let mut rng = fastrand::Rng::with_seed(1);
        let free = (0..GAMES).filter(|_| {
            let mut state = State::new(&level);
            while state.has_moves() {
                let event = match level.game() {
                    Game::Bubble => Event::Shoot(rng.i32(-900..=900)),
                    _ => rng.choice(state.legal_moves()).unwrap(),
                };
                state.advance(event).unwrap();
            }
            // Where the fewest moves win, almost any game clears the level.
            let is_earned = state.outcome() == Outcome::Cleared && !level.counts_moves();
            level.stars_earned(state.score()) > 0 && !is_earned
        });
        let free = free.count();
        assert!(free <= GAMES * 2 / 5, "{}: {free} of {GAMES}", level.title());
    }
}

#[test]
fn taking_the_most_each_move_misses_three_stars() {
    // The first levels only teach the pieces, as does the first with gems to shoot at.
    for (game, lessons) in [(Game::SameGame, 3), (Game::Bubble, 7)] {
        for (_, level) in levels(game)[lessons..].iter().filter(|it| it.1.title() != "Earrings") {
            let mut state = State::new(level);
            while state.has_moves() {
                let moves = state.legal_moves().into_iter().filter(|&event| event != Event::Swap);
                let options = moves.map(|event| state.apply(event).unwrap());
                let size = |effects: &Effects| effects.popped().len() as i64;
                let gain = if level.rules().counts_moves() { size } else { Effects::points };
                state = options.max_by_key(|(_, effects)| gain(effects)).unwrap().0;
            }
            assert!(state.score() < level.stars().unwrap()[2], "{}", level.title());
        }
    }
}

#[test]
fn the_first_levels_keep_the_ids_that_players_scores_are_under() {
    let ids = |game| {
        let levels = &levels(game)[..FIRST_OF_VERSION_2];
        levels.iter().map(|(_, level)| level.id().to_string()[..6].to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(
        ids(Game::SameGame).join(" "),
        "240c21 1b1d3c 0a5a80 2eb246 5f46fb 4e31ff 5abf13 2c933a 88bd5d 6253d9 \
         2af475 0a34de f0b733 41ca28 cadb4c 971e4c ab662e 7ca79d 3fc6bb 5ebb35"
    );
    assert_eq!(
        ids(Game::Bubble).join(" "),
        "fc0e4a 2374fe fb9882 885331 daf8ea 1f8f51 0b5ba5 48ecea 839fcf fd3a71 \
         e61481 be599d 3f7921 352cfe a4b46c c468a4 ab88e4 ab26ba 93910f f5a6a8"
    );
}

#[test]
fn the_later_solutions_forgive_an_aim_that_is_a_little_off() {
    for (_, level) in &levels(Game::Bubble)[FIRST_OF_VERSION_2..] {
        for error in [-5, 5] {
            let off = |event| {
                if let Event::Shoot(aim) = event { Event::Shoot(aim + error) } else { event }
            };
            let play = |state: State, &event| state.apply(off(event)).unwrap().0;
            let end = level.solution().unwrap().iter().fold(State::new(level), play);
            assert!(end.score() >= level.stars().unwrap()[2], "{}", level.title());
        }
    }
}

#[test]
fn each_rule_set_has_a_level() {
    let sets = Vec::from_iter(all_levels().filter_map(|level| RuleSet::of(level.rules())));
    assert!(RuleSet::ALL.iter().all(|set| sets.contains(set)), "{sets:?}");
}
