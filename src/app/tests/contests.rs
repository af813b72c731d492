//! Contests, studies and comparing, by clicks.

use repop_core::share;
use repop_data::inputs::Input;

use super::*;

const CLEARING: [&str; 3] = ["pop 0 0", "pop 2 0", "pop 2 0"];

fn code(replay: Replay) -> String {
    share::encode(&Item::Replay(replay)) + "\n"
}

/// A user with a contest of the sample level, which Zoë and Eve have entered with one line.
fn organising() -> (User, String) {
    let solved = sample().with_solution(Some(vec!["pop 0 0".parse().unwrap()]));
    let chat = code(replay("Zoë", &CLEARING)) + &code(replay("Eve", &CLEARING));
    let mut user = User::new();
    user.click("Contests").click("New contest").fill("first field", "Weekly").click("Done");
    user.paste(&solved.to_json()).see("Sample is in Round 1.");
    user.paste(&chat).see("Added 2 entries.").see("2 players");
    (user, chat)
}

#[test]
fn a_chat_is_pasted_twice_and_the_results_are_posted() {
    let (mut user, chat) = organising();
    user.paste(&chat).see("No new entries. 2 entries were here already.");
    user.key(Key::Plain('1')).see("same moves as Eve").click("Copy as text");
    assert!(
        user.clipboard.contains("1  Zoë     1,014      3  same moves as Eve"),
        "{}",
        user.clipboard
    );

    let path = user.home.path().join("week.csv");
    user.click("CSV…").fill("first field", path.to_str().unwrap()).click("Save");
    user.until("the file", |_| path.exists());
    let csv = std::fs::read_to_string(path).unwrap();
    assert!(csv.starts_with("\u{feff}level,") && csv.contains(",Sample,3,Zoë,2\n"), "{csv}");

    user.click("Hand out").click("Copy code");
    assert_eq!(repop_formats::read(user.clipboard.as_bytes()), [Ok(Item::Level(sample()))]);
}

#[test]
fn a_merge_is_undone_and_the_contest_comes_back_from_the_list() {
    let (mut user, _) = organising();
    user.see("2 players").click("Zoë").click("Merge").see("1 player");
    user.key(Key::Command('z')).see("2 players").click("Eve").click("Merge");
    user.click("Contests").see("1 level · 2 entries").click("Weekly").see("1 player");
}

#[test]
fn a_bad_addition_costs_only_itself() {
    let (mut user, _) = organising();
    let (folder, file) = (user.home.path().join("empty"), user.home.path().join("late.json"));
    std::fs::create_dir(&folder).unwrap();
    std::fs::write(&file, replay("Bo", &CLEARING[..1]).to_json()).unwrap();
    user.drop_file(&folder).drop_file(&file).see("1 level · 3 entries");
    user.see(&format!("Cannot use {}: there is no *.replay.json in it.", folder.display()));
    user.click("Left out").see("Bo, 1 on Sample").see("The game is unfinished.");
}

#[test]
fn a_game_is_compared_with_a_contests_row() {
    let (mut user, _) = organising();
    user.key(Key::Plain('1')).click("Play").see("Saved as you play").tap(0, 0).tap(0, 3);
    user.key(Key::Plain('c')).click("Eve: 1,014 in 3 moves");
    user.see("Eve · 1").see("Your line · 1").key(Key::Named(Named::End));
    user.see("Eve · 1,014").see("Your line · 5, at its end");
    user.click("Switch").see("Your line · 5").see("Eve · 10");
}

#[test]
fn the_best_on_every_level_of_a_pack_is_sent_in_one_go() {
    let pack =
        Pack::new(About::titled("Week"), vec![sample(), level("Unplayed", &["YY"])]).unwrap();
    let mut user = playing(&sample());
    user.tap(0, 0).tap(2, 0).tap(2, 0).click("Restart").tap(0, 1).tap(0, 3).tap(2, 0).tap(2, 0);
    user.paste(&pack.to_json())
        .click("Send my best")
        .fill("first field", "Me")
        .key(Key::Named(Named::Enter));
    user.see("not finished yet").click("Copy codes");
    let sent = Input::text("chat", user.clipboard.clone().into());
    let sent: Vec<_> = sent.verdicts(&[]).map(|(_, verdict)| verdict.unwrap()).collect();
    let [(replay, verified)] = &sent[..] else { panic!("{}", user.clipboard) };
    assert_eq!((replay.players(), verified.scores()), (&["Me".to_owned()][..], &[1014][..]));
}

#[test]
fn a_note_with_marks_is_saved_in_a_study_and_passed_on_as_a_code() {
    let mut author = playing(&sample());
    author.tap(0, 0).click("Add note").fill("first field", "Greens next").tap(2, 0).click("Done");
    author
        .see("1 / 1")
        .click("Undo")
        .tap(0, 3)
        .key(Key::Plain('m'))
        .click("Save as a study…")
        .click("Save…");
    let path = author.home.path().join("out.study.json");
    author.fill("first field", path.to_str().unwrap()).click("Save");
    author.until("the file", |_| path.exists());

    let mut reader = User::new();
    reader.drop_file(&path).see("1 NOTE").click("Share").key(Key::Named(Named::Enter));
    reader.see("The whole tree: 2 lines and 1 note").key(Key::Named(Named::Enter));
    let saved = std::fs::read(path).unwrap();
    assert_eq!(repop_formats::read(reader.clipboard.as_bytes()), repop_formats::read(&saved));
    reader.key(Key::Plain(']')).see("Greens next");
    let play = reader.app.screens.game.as_ref().unwrap().play();
    let marks: Vec<_> = play.note(play.history().cursor()).unwrap().marks().collect();
    assert_eq!(marks, [repop_core::board::Cell::new(2, 0)]);
}

#[test]
fn undoing_one_addition_of_levels_leaves_the_later_one() {
    let mut user = User::new();
    user.click("Contests").click("New contest").click("Done");
    for (title, row) in [("One", "RR"), ("Two", "GG")] {
        let file = user.home.path().join(title);
        std::fs::write(&file, level(title, &[row]).to_json()).unwrap();
        user.drop_file(&file).see(&format!("{title} is in Round 1."));
    }
    user.click("Undo").see("1 level · 0 entries");
    user.click("Hand out").click("Copy code");
    assert_eq!(repop_formats::read(&user.clipboard), [Ok(Item::Level(level("Two", &["GG"])))]);
}

#[test]
fn every_level_and_every_name_on_offer_can_be_scrolled_to() {
    let codes = ('A'..='J').map(|name| code(replay(&name.to_string(), &CLEARING)));
    let mut user = User::new();
    user.paste(&String::from_iter(codes)).see("10 players").click("A").see("Search the names");
    user.click("J").key(Key::Named(Named::Escape));
    let last = crate::built_in::levels().pop().unwrap();
    user.click("Add levels…").click(last.title());
}

#[test]
fn escape_leaves_a_notes_field_so_that_the_keys_mark_cells() {
    let mut user = playing(&sample());
    user.key(Key::Plain('n')).type_in("Here");
    for key in [Named::Escape, Named::ArrowRight, Named::Space] {
        user.key(Key::Named(key));
    }
    let play = user.app.screens.game.as_ref().unwrap().play();
    assert_eq!(play.note(play.tip()).unwrap().marks().count(), 1);
}
