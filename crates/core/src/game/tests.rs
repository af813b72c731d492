use super::*;
use crate::board::Colour::{self, Blue, Green, Red};
use crate::level::{BubbleRules, Grid, SameGameRules};

fn tiles(rows: &[&str]) -> State {
    State::new(&Level::new(Game::SameGame, rows).unwrap())
}

fn field(rules: BubbleRules, rows: &[&str]) -> State {
    State::new(&Level::new(rules, rows).unwrap())
}

fn bubbles(queue: &[Colour], rows: &[&str]) -> State {
    field(BubbleRules::default().rows(4).shots(5).queue(queue.to_vec()), rows)
}

fn pop(state: &State, row: usize, col: usize) -> (State, Effects) {
    state.apply(Event::Pop(Cell::new(row, col))).unwrap()
}

fn play(state: &State, moves: &[&str]) -> State {
    moves.iter().fold(state.clone(), |state, text| state.apply(text.parse().unwrap()).unwrap().0)
}

#[test]
fn tiles_fall_and_columns_close() {
    let (state, effects) = pop(&tiles(&["BRG", "YRG", "RRB"]), 0, 1);
    assert_eq!(state.board().rows(), [".G.", "BG.", "YB."]);
    assert_eq!((state.score(), effects.points(), effects.popped().len()), (4, 4, 4));
    assert!(effects.moved().any(|moved| moved == (Cell::new(2, 2), Cell::new(2, 1))));
    assert_eq!(effects.moved().len(), 5);
}

#[test]
fn a_wall_holds_tiles_up_and_stops_a_slide() {
    assert_eq!(tiles(&["R.G", "#..", "..."]).board().rows(), ["R..", "#..", ".G."]);
    assert_eq!(tiles(&[".R", "#G"]).board().rows(), [".R", "#G"]);
    assert_eq!(tiles(&["..R", "..#", "..."]).board().rows(), ["...", "..#", "R.."]);
}

#[test]
fn hex_tiles_touch_diagonally() {
    let rules = SameGameRules { grid: Grid::Hex, ..SameGameRules::default() };
    let state = State::new(&Level::new(rules, &["GR", "RG"]).unwrap());
    assert_eq!(state.legal_moves(), [Event::Pop(Cell::new(0, 1))]);
    assert_eq!(tiles(&["GR", "RG"]).outcome(), Outcome::Stuck);
}

#[test]
fn only_a_lone_player_pays_for_what_is_left() {
    let level = Level::new(Game::SameGame, &["RRRGBGBGBGBG"]).unwrap();
    // One point for three reds, less 9 for five greens and 4 for four blues.
    assert_eq!(play(&State::new(&level), &["pop 0 0"]).scores(), [-12]);
    assert_eq!(play(&State::for_players(&level, 2).unwrap(), &["pop 0 0"]).scores(), [1, 0]);
}

#[test]
fn the_mover_takes_the_clear_bonus() {
    let level = Level::new(Game::SameGame, &["RRRGGGG"]).unwrap();
    let state = play(&State::for_players(&level, 2).unwrap(), &["pop 0 0", "pop 0 0"]);
    assert_eq!((state.scores(), state.outcome()), (&[1, 1004][..], Outcome::Cleared));
    assert_eq!(state.apply(Event::Pop(Cell::new(0, 0))), Err(IllegalMove::GameOver));
}

#[test]
fn a_refusal_says_why() {
    let refusal = |state: State, text: &str| state.apply(text.parse().unwrap()).unwrap_err();
    let too_small = IllegalMove::GroupTooSmall { size: 1, needed: 2 };
    assert_eq!(refusal(tiles(&["RRG"]), "pop 0 2"), too_small);
    assert_eq!(refusal(tiles(&["RRG"]), "pop 0 3"), IllegalMove::NoTile(Cell::new(0, 3)));
    assert_eq!(refusal(tiles(&["RRG"]), "swap"), IllegalMove::WrongGame(Game::SameGame));
    assert_eq!(refusal(bubbles(&[], &["RG"]), "shoot 901"), IllegalMove::AimOutOfRange);
}

#[test]
fn a_shot_between_two_of_its_colour_pops_and_drops() {
    let state = play(&bubbles(&[Red], &["GR.RG", "X..."]), &["shoot 0"]);
    assert_eq!(state.board().rows()[..2], ["G...G", "X..."]);
    let state = play(&bubbles(&[Red], &[".R.R.", "G..X"]), &["shoot 0"]);
    // Three popped, two dropped, the clear, and four shots to spare.
    assert_eq!((state.score(), state.hand()), (30 + 40 + 1000 + 120, None));
}

#[test]
fn a_rainbow_joins_a_match() {
    assert_eq!(play(&bubbles(&[Red], &["R*.GG"]), &["shoot 0"]).board().rows()[0], "...GG");
}

#[test]
fn a_bomb_sets_off_the_next() {
    let state = play(&bubbles(&[Red], &["GX!!.BB.B"]), &["shoot 0"]);
    assert_eq!((state.board().rows()[0].as_str(), state.score()), ("G....BB.B", 40));
}

#[test]
fn a_queue_repeats_and_a_swap_exchanges() {
    let state = bubbles(&[Red, Green, Blue], &["Y...Y"]);
    assert_eq!(play(&state, &["swap"]).hand(), Some(Hand { current: Green, next: Red }));
    let after_two = play(&state, &["shoot 0", "shoot 0"]);
    assert_eq!(after_two.hand(), Some(Hand { current: Blue, next: Red }));
}

#[test]
fn a_descending_ceiling_overruns() {
    let rules = BubbleRules { rows: 2, descend: 1, queue: vec![Red], ..BubbleRules::default() };
    let state = field(rules, &["G...G", "G..."]);
    assert_eq!(play(&state, &["shoot 0"]).outcome(), Outcome::Overrun);
}

#[test]
fn the_largest_boards_clear_in_one_move() {
    let row = "R".repeat(100);
    assert_eq!(play(&tiles(&[row.as_str(); 100]), &["pop 0 0"]).score(), 9998 * 9998 + 1000);
    let rows: Vec<&str> = (0..100).map(|index| &row[index % 2..]).collect();
    let state = field(BubbleRules::default().rows(100).shots(1), &rows);
    assert_eq!(play(&state, &["shoot 0"]).score(), 9951 * 10 + 1000);
}

mod pieces;
