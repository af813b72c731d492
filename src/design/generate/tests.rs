use super::*;
use crate::level::{Grid, SameGameRules};

fn clearable(game: Game, width: usize, height: usize, colours: usize, seed: u64) -> Request {
    Request { clearable: true, ..Request::rectangle(game, width, height, colours, seed).unwrap() }
}

fn shaped(rules: impl Into<Rules>, shape: &[&str], seed: u64) -> Request {
    let shape = shape.iter().map(|&row| row.to_owned()).collect();
    Request { rules: rules.into(), shape, colours: 4, seed, clearable: true }
}

/// The level for `request`, after checking its solution and its cells.
fn proven(request: &Request) -> Level {
    let level = generate(request, &Stop::default()).unwrap_or_else(|_| panic!("{request:?}"));
    let end = State::new(&level).after(level.solution().unwrap()).unwrap();
    assert_eq!(end.outcome(), Outcome::Cleared);
    for (asked, made) in request.shape.concat().chars().zip(level.rows().concat().chars()) {
        let allowed =
            if asked == BLANK { &"RGBYPOCMW"[..request.colours] } else { &asked.to_string() };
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
        let rules = SameGameRules { grid, min_group: 2 + seed as u32 % 3, ..Default::default() };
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
    let rules = SameGameRules { min_group: 9, ..SameGameRules::default() };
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
fn what_cannot_be_met_is_refused() {
    let refusal = |request: Request| generate(&request, &Stop::default()).unwrap_err();
    assert_eq!(refusal(clearable(Game::SameGame, 1, 1, 3, 1)), GenerateError::NotClearable);
    assert_eq!(refusal(shaped(Game::SameGame, &["???#?"], 1)), GenerateError::NotClearable);
    assert_eq!(refusal(shaped(Game::SameGame, &["???W"], 1)), GenerateError::NotClearable);
    assert_eq!(refusal(clearable(Game::SameGame, 5, 5, 10, 1)), GenerateError::Colours);
    assert!(matches!(refusal(shaped(Game::SameGame, &[], 1)), GenerateError::Invalid(_)));
    assert_eq!(
        Request::rectangle(Game::Bubble, 1, 5, 3, 1),
        Err(GenerateError::Size(Game::Bubble))
    );

    let stop = Stop::default();
    stop.stop();
    assert_eq!(
        generate(&clearable(Game::SameGame, 5, 5, 3, 1), &stop),
        Err(GenerateError::Stopped)
    );
}
