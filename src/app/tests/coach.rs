//! A review's lessons, hints with a swap, studies' titles and finished dailies, by clicks.

use iced::keyboard::key::Named;
use repop_core::Item;
use repop_core::event::Event;
use repop_core::level::Level;
use repop_core::play::Play;

use super::user::User;
use super::{level, playing, sample};
use crate::app::keys::Key;

const ENTER: Key = Key::Named(Named::Enter);
const SPACE: Key = Key::Named(Named::Space);

fn game(user: &User) -> &Play {
    user.app.screens.game.as_ref().unwrap().play()
}

/// The second move strands a red. The first gave up six reds together, which score 16 and not 4.
fn having_lost() -> User {
    let mut user = playing(&level("Stranded", &["RRGGRRRBBR"]));
    user.tap(0, 0).tap(0, 2).tap(0, 0).tap(0, 0).see("No moves left").click("Review");
    user.see("Review: 1,016 was possible");
    user
}

#[test]
fn a_lost_game_is_explained_and_then_cleared_by_trying_again() {
    let mut user = having_lost();
    user.click("Show me why").see("With help, a new try earns no stars").click("Show me");
    user.see("Move 2 lost the level (1 of 2)").see("1 / 4").click("Try it again");
    user.see("Play move 2 again").tap(0, 0).see("Good: no better move was found");
    user.tap(0, 0).see("That move loses the level").key(ENTER).see("Play move 3 again");
    user.tap(0, 3).tap(0, 0).see("Cleared, with 1,004").see("The first time: 0 in 4 moves, stuck.");
    user.see("The solver showed a move on this line, so it earns no stars.");
    user.click("Next").see("Move 1 lost 12 points (2 of 2)").key(Key::Named(Named::Escape));
    user.see("No moves left, with 0").click("Levels").click("Replays");
    user.see("You · 0 in 4 moves, stuck").see("You · 1,004 in 4 moves, cleared, with 1 hint");
}

#[test]
fn the_played_game_stays_in_the_list_beside_a_better_line() {
    let mut user = having_lost();
    user.click("lost 1,004").click("Show me").click("Try it again").click("Better line");
    user.see("Cleared, with 1,004").click("Next").click("Try it again").click("Better line");
    user.see("Cleared, with 1,016").see("Your line 1").click("0 in 4 moves, stuck");
    assert_eq!(game(&user).scores(game(&user).tip())[0], 0);
}

#[test]
fn a_hint_is_a_swap_and_its_shot_and_the_result_counts_one_move() {
    let file = r#"{"format": "repop-level", "version": 1, "game": "bubble", "board": ["RRRRR"],
        "rules": {"queue": "GR", "shots": 2}}"#;
    for keys in [&[SPACE][..], &[Key::Named(Named::ArrowUp), Key::Plain('h'), SPACE]] {
        let mut user = playing(&Level::from_json(file).unwrap());
        user.click("Hint").click("Show me").see("Hint: swap, then shoot along the green path");
        keys.iter().fold(&mut user, |user, &key| user.key(key));
        // Six bubbles pop for 60, the clear earns 1,000, and the unused shot 30.
        user.see("Cleared").see("1 / 1").click("Levels").click("Replays");
        user.see("You · 1,090 in 1 move, cleared, with 1 hint");
    }
}

#[test]
fn a_study_takes_its_title_and_author_to_a_reader_who_keeps_it_once() {
    let mut author = playing(&sample());
    author.tap(0, 0).click("Undo").tap(0, 3).key(Key::Plain('m')).click("Save as a study…");
    author.type_in("Reds <b>").fill("study author", "Ada").click("Done").see("Reds <b>");
    let code = Item::Study(game(&author).study().unwrap()).share_code();

    let mut reader = User::new();
    for _ in 0..2 {
        reader
            .paste(&code)
            .see("Reds <b>")
            .see("Study by Ada, on Sample · SameGame")
            .click("Levels");
    }
    let mut reader = reader.second_window();
    reader.click("Replays").see("Study “Reds <b>” by Ada · Move 0 · score 0 · 2 lines");
    assert_eq!(reader.app.shared.catalogue.games.len(), 1);
}

#[test]
fn a_finished_daily_reopens_at_its_end_and_its_result_stays_within_reach() {
    let mut user = User::new();
    user.click("Today's Fewest Moves").see("Saved as you play");
    while let Some(&Event::Pop(cell)) = game(&user).state().legal_moves().first() {
        user.tap(cell.row, cell.col);
    }
    let moves = game(&user).moves(game(&user).tip());
    user.see("Copy result")
        .click("Levels")
        .until("the streak", |user| user.mentions("1 day in a row"));
    assert!(!user.click("Today's Fewest Moves").mentions("is setting this board's stars"));
    user.see(&format!("{moves} / {moves}")).click("Copy result");
    let result = std::mem::take(&mut user.clipboard);
    assert!(result.contains(&format!("{moves} moves, cleared")), "{result}");
    user.click("Restart").key(Key::Plain('m')).click("Copy result");
    assert_eq!(user.clipboard, result);
}
