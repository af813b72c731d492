//! Text in any script, on every screen.

use repop_core::share;

use super::*;

const ESCAPE: Key = Key::Named(Named::Escape);

/// Right to left, mixed, with combining marks, emoji, two paragraphs of opposite directions, and long.
fn names() -> [String; 7] {
    let long = "مرحبا بكم long שלום ".repeat(10);
    [
        "علي",
        "שלום עולם",
        "Ada علي 2",
        "Zoe\u{308} नमस्ते 你好",
        "👩‍👩‍👧🎉",
        "a\u{2029}א\u{85}b",
        long.trim(),
    ]
    .map(String::from)
}

fn named(name: &str) -> Level {
    let [title, author, note] = [name; 3].map(String::from);
    sample().with_about(About { title, author, note }).unwrap()
}

#[test]
fn a_title_that_runs_from_right_to_left_is_drawn() {
    for title in ["مرحبا", "שלום עולם"] {
        let mut user = User::new();
        user.paste(&Pack::new(About::titled(title), vec![sample()]).unwrap().to_json());
        assert!(user.see(title).can_read(title));
        assert!(user.second_window().see(title).can_read(title));
    }
}

#[test]
fn any_text_passes_through_the_library_a_game_and_the_editors() {
    for name in names() {
        let mut user = User::new();
        let pack = Pack::new(named(&name).about().clone(), vec![named(&name)]).unwrap();
        user.paste(&pack.to_json()).click("Edit").click("New chapter").paste(&name);
        user.click("Delete pack").click("Trash").click("Restore").see("0 of 1 cleared");
        user.click("Not played").see("Saved as you play").tap(0, 0).click("Add note").paste(&name);
        user.click("Done").click("Share").see("Your name").paste(&name).click("Continue");
        user.see("This game").key(ESCAPE).click("Edit level").fill("author", "").paste(&name);
        assert_eq!(drawn(&user).author(), name.replace(['\u{2029}', '\u{85}'], " "));
        user.click("Levels").click("Replays").see("Games to continue, with all their lines");
    }
}

#[test]
fn any_name_is_ranked_in_a_contest() {
    let clearing = ["pop 0 0", "pop 2 0", "pop 2 0"];
    let codes = names().map(|name| share::encode(&Item::Replay(replay(&name, &clearing))));
    let mut user = User::new();
    user.paste(&codes.join("\n")).see("7 players").paste(&named("עברית").to_json());
    assert!(user.see("עברית is in Round 1.").can_read("علي") && user.can_read("שלום עולם"));
    user.click("علي").see("Search the names").key(ESCAPE).key(ESCAPE).key(Key::Plain('1'));
    assert!(user.see("Moves").can_read("علي"));
}
