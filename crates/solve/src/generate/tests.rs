use repop_core::game::Outcome;
use repop_core::level::{BubbleRules, Grid, SameGameRules};

use super::recipe::BLANK;
use super::*;

fn clearable(game: Game, width: usize, height: usize, colours: usize, seed: u64) -> Recipe {
    Recipe {
        demand: Demand::Clearable,
        ..Recipe::rectangle(game, width, height, colours, seed).unwrap()
    }
}

fn shaped(rules: impl Into<Rules>, shape: &[&str], seed: u64) -> Recipe {
    let shape = shape.iter().map(|&row| row.to_owned()).collect();
    Recipe { rules: rules.into(), shape, ..clearable(Game::SameGame, 1, 1, 4, seed) }
}

/// The level for `recipe`, after checking its solution and its cells.
fn proven(recipe: &Recipe) -> Level {
    let level = generate(recipe, &Stop::default()).unwrap_or_else(|_| panic!("{recipe:?}"));
    let end = State::new(&level).after(level.solution().unwrap()).unwrap();
    assert_eq!(end.outcome(), Outcome::Cleared);
    for (asked, made) in recipe.shape.concat().chars().zip(level.rows().concat().chars()) {
        let allowed = if asked == char::from(BLANK) {
            &"RGBYPOCMW"[..recipe.palette.len()]
        } else {
            &asked.to_string()
        };
        assert!(allowed.contains(made), "{made} for {asked}");
    }
    level
}

#[test]
fn a_seed_names_a_level() {
    let level = |seed| proven(&clearable(Game::SameGame, 15, 15, 5, seed));
    assert_eq!(level(7), level(7));
    assert_ne!(level(7).id(), level(8).id());
    assert_eq!(level(7).title(), "Random 15×15, seed 7");
}

#[test]
fn any_size_and_palette_can_be_cleared() {
    for (width, height) in [(2, 1), (1, 3), (3, 3), (1, 40), (40, 1), (9, 7), (34, 5)] {
        for colours in [1, 2, 5, 9] {
            proven(&clearable(Game::SameGame, width, height, colours, 1));
        }
    }
    for (width, height, colours) in [(2, 1, 2), (8, 6, 5), (5, 4, 9)] {
        proven(&clearable(Game::Bubble, width, height, colours, 1));
    }
}

#[test]
fn a_shape_keeps_its_walls_and_its_pieces() {
    for seed in 0..20 {
        let grid = [Grid::Square, Grid::Hex][seed as usize % 2];
        let rules = SameGameRules::default().grid(grid).min_group(2 + seed as u32 % 3);
        proven(&shaped(rules, &["??..??#??", "???????RR", "?##????RR", "?????????"], seed));
    }
    proven(&shaped(Game::Bubble, &["??X??", "?!*?", ".???."], 1));
}

#[test]
fn a_large_board_can_be_cleared() {
    proven(&clearable(Game::SameGame, 60, 50, 5, 1));
}

#[test]
fn the_largest_groups_can_be_asked_for() {
    let rules = SameGameRules::default().min_group(9);
    proven(&shaped(rules, &["??????????"; 10], 1));
}

#[test]
fn clearable_boards_are_as_mixed_as_random_ones() {
    for colours in [3, 5, 7] {
        let mut alike = 0;
        for seed in 0..20 {
            let state = State::new(&proven(&clearable(Game::SameGame, 15, 15, colours, seed)));
            let board = state.board();
            for (cell, piece) in board.pieces() {
                alike +=
                    board.neighbours(cell).filter(|&at| board.piece(at) == Some(piece)).count();
            }
        }
        // A board has 420 edges, seen here from both ends, and chance makes one in `colours` alike.
        let by_chance = 20 * 2 * 420 / colours;
        assert!(alike.abs_diff(by_chance) < by_chance / 12, "{alike} against {by_chance}");
    }
}

#[test]
fn a_seed_keeps_the_board_that_it_had_in_the_first_release() {
    let made = |recipe: Recipe| generate(&recipe, &Stop::default()).unwrap().rows().join("/");
    assert_eq!(made(Recipe::rectangle(Game::Bubble, 5, 3, 4, 7).unwrap()), "GGGBY/RRBR/BYRYR");
    assert_eq!(made(clearable(Game::SameGame, 6, 4, 5, 7)), "YGBRPG/RBGYPR/YRBRGR/GGBGGY");
}

#[test]
fn the_classic_game_has_even_rows_and_a_push() {
    let level = classic(3);
    let expected = BubbleRules::default().rows(15).shots(500).equal_rows(true).push(5).seed(3);
    assert_eq!(level.rules(), &expected.into());
    assert_eq!(level.rows().iter().map(String::len).collect::<Vec<_>>(), [17; 9]);
    assert_eq!(level.drawn_board().colour_counts().iter().filter(|&&count| count > 0).count(), 6);
}

#[test]
fn special_pieces_and_limits_are_kept_and_played_for() {
    let limited = SameGameRules::default().moves(5);
    proven(&shaped(limited, &[".$..$.", "??+1??", "?!X???", "??????"], 1));
    proven(&shaped(limited, &["??????"; 5], 1));
    let even = BubbleRules::default().equal_rows(true).push(4).shots(12);
    proven(&shaped(even, &["?????", "?+$2?", ".???."], 1));
}

#[test]
fn a_difficulty_is_met_or_refused() {
    let rated = |(width, height), colours, wanted| {
        let recipe = clearable(Game::SameGame, width, height, colours, 1);
        Recipe { demand: Demand::Difficulty(wanted), ..recipe }
    };
    let [easiest, _, medium, _, hardest] = Difficulty::ALL;
    for wanted in [easiest, medium] {
        let level = proven(&rated((5, 4), 4, wanted));
        assert_eq!(analyse::difficulty(&level, &Stop::default()), Some(wanted));
    }
    let refusal = GenerateError::Difficulty { wanted: hardest, nearest: easiest };
    assert_eq!(generate(&rated((2, 1), 1, hardest), &Stop::default()), Err(refusal));
}

#[test]
fn what_cannot_be_met_is_refused() {
    let refusal = |recipe: Recipe| generate(&recipe, &Stop::default()).unwrap_err();
    assert_eq!(refusal(clearable(Game::SameGame, 1, 1, 3, 1)), GenerateError::NotClearable);
    assert_eq!(refusal(shaped(Game::SameGame, &["???#?"], 1)), GenerateError::NotClearable);
    assert_eq!(refusal(shaped(Game::SameGame, &["???W"], 1)), GenerateError::NotClearable);
    assert_eq!(Recipe::rectangle(Game::SameGame, 5, 5, 10, 1), Err(GenerateError::Colours));
    assert!(matches!(refusal(shaped(Game::SameGame, &[], 1)), GenerateError::Invalid(_)));
    assert_eq!(Recipe::rectangle(Game::Bubble, 1, 5, 3, 1), Err(GenerateError::Size(Game::Bubble)));

    let stop = Stop::default();
    stop.stop();
    assert_eq!(
        generate(&clearable(Game::SameGame, 5, 5, 3, 1), &stop),
        Err(GenerateError::Stopped)
    );
}
