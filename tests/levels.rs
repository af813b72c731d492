//! The levels that come with the program.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use repop::event::Event;
use repop::game::{Outcome, State};
use repop::level::{Game, Level};

const LEVELS_A_GAME: usize = 20;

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
    for game in [Game::SameGame, Game::Bubble] {
        let levels = levels(game);
        assert_eq!(levels.len(), LEVELS_A_GAME);
        for (number, (path, level)) in (1..).zip(&levels) {
            let name = path.file_name().unwrap().to_str().unwrap();
            assert!(name.starts_with(&format!("{number:02}-")) && name.ends_with(".level.json"));
            assert_eq!((level.game(), level.author()), (game, "Repop"), "{name}");
            assert!(!level.note().is_empty(), "{name}");
        }
    }
    let titles: HashSet<String> = all_levels().map(|level| level.title().to_owned()).collect();
    assert_eq!(titles.len(), 2 * LEVELS_A_GAME);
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
        assert_eq!(end.outcome(), Outcome::Cleared, "{}", level.title());
        assert!(one < two && two < three && three <= end.score(), "{}", level.title());
    }
}

#[test]
fn taking_the_most_points_each_move_misses_three_stars() {
    // The first levels only teach the pieces.
    for (game, lessons) in [(Game::SameGame, 3), (Game::Bubble, 7)] {
        for (_, level) in &levels(game)[lessons..] {
            let mut state = State::new(level);
            while state.has_moves() {
                let moves = state.legal_moves().into_iter().filter(|&event| event != Event::Swap);
                let options = moves.map(|event| state.apply(event).unwrap().0);
                state = options.max_by_key(State::score).unwrap();
            }
            assert!(state.score() < level.stars().unwrap()[2], "{}", level.title());
        }
    }
}
