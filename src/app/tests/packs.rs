//! The pack's screen, and the trash.

use iced::Vector;

use super::*;
use crate::app::frame;

const ESCAPE: Key = Key::Named(Named::Escape);
const ENTER: Key = Key::Named(Named::Enter);

fn editing(levels: Vec<Level>) -> User {
    let mut user = User::new();
    user.paste(&Pack::new(About::titled("Set"), levels).unwrap().to_json()).click("Edit");
    user.see("New chapter").until("ratings", |user| !user.shows("Checking…"));
    user
}

fn numbered(count: usize) -> Vec<Level> {
    (1..=count).map(|number| level(&format!("L{number}"), &["RR"])).collect()
}

/// The pack as another window finds it, as "Chapter: level level".
fn stored(user: &User) -> Vec<String> {
    let mut other = user.second_window();
    other.until("the pack", |other| !other.app.shared.catalogue.packs.is_empty());
    let pack = other.app.shared.catalogue.packs[0].item.linked.pack();
    let titles = |places: std::ops::Range<usize>| {
        Vec::from_iter(pack.levels()[places].iter().map(Level::title)).join(" ")
    };
    pack.sections().map(|(title, places)| format!("{title}: {}", titles(places))).collect()
}

#[test]
fn escape_loses_nothing_of_a_new_pack() {
    let mut user = User::new();
    user.click("New pack").type_in("Week").key(ESCAPE).key(ESCAPE);
    user.see("Week").see("No levels yet. Press Edit to add some.").click("Edit");
    user.click("Add levels…").click("New SameGame level").fill("title", "Drawn").click("Pack");
    user.see("1. Drawn").click("Add levels…").type_in("first").click("Add").see("Added");
    user.key(ESCAPE).key(ESCAPE).key(ESCAPE).see("New pack");
    assert!(stored(&user)[0].starts_with(": Drawn First"));
}

#[test]
fn a_pack_is_ordered_by_difficulty_and_by_keys_and_each_step_is_undone() {
    let tight = level("Tight", &["BRYRY", "GGGBY", "RRGYB", "GGYYB", "RYYGG"]);
    let mut user = editing(vec![level("Never", &["RRG"]), tight, level("Plain", &["RR"])]);
    user.see("Cannot be cleared").click("Easiest first").see("1. Plain").see("3. Never");
    let right = Key::Named(Named::ArrowRight);
    user.key(right).shifted(right).see("2. Plain").key(right).key(Key::Named(Named::Delete));
    assert_eq!(stored(&user), [": Tight Plain"]);
    user.click("Undo").click("Undo").click("Undo").click("Redo");
    assert_eq!(stored(&user), [": Plain Tight Never"]);
    user.click("1. Plain").click("Undo").key(Key::Named(Named::Delete));
    assert_eq!(stored(&user), [": Never Tight"]);
}

#[test]
fn levels_are_dragged_into_order_and_into_a_chapter_that_is_shared() {
    let mut user = editing(numbered(3));
    let start = user.place_of("1. L1").position();
    user.carry("3. L3", start).let_go().see("1. L3").click("New chapter").type_in("Finale");
    let chapter = user.place_of("Drag levels here").center();
    user.carry("2. L1", chapter).let_go().see("3. L1");
    user.carry("3. L1", start).key(ESCAPE).key(ESCAPE).let_go();
    assert_eq!(stored(&user), [": L3 L2", "Finale: L1"]);

    user.click("Share").click("Copy code");
    let mut friend = User::new();
    friend.paste(&user.clipboard).see("Finale");
    assert_eq!(stored(&friend), [": L3 L2", "Finale: L1"]);
}

#[test]
fn a_level_that_is_held_past_the_foot_scrolls_the_pack() {
    let mut user = editing(numbered(60));
    let beyond = user.place_of("1. L1").center() + Vector::new(1200.0, 900.0);
    assert!(!user.shows("60. L60"));
    user.carry("1. L1", beyond).see("60. L60");
    user.until("the end", |user| user.place_of("60. L60").y < frame::USUAL_SIZE.height - 40.0);
    user.let_go().see("60. L1");
}

#[test]
fn one_key_goes_from_level_to_level_and_each_edit_reaches_the_pack() {
    let mut user = editing(numbered(3));
    user.click("1. L1").key(ENTER).see("1 of 3").key(Key::Named(Named::PageDown)).see("2 of 3");
    user.fill("title", "Second").key(ENTER).key(Key::Named(Named::PageDown)).see("3 of 3");
    user.key(Key::Named(Named::PageUp)).see("Second").click("Pack").see("2. Second");
    assert_eq!(stored(&user), [": L1 Second L3"]);
}

#[test]
fn a_star_out_of_reach_is_flagged_in_the_pack_and_at_share() {
    let greedy = sample().with_stars(Some([1, 2, 9_000])).unwrap();
    let mut user = editing(vec![level("Never", &["RRG"]), greedy]);
    user.click("Out of reach").see("Three stars take 9,000, and the best known score is 1,014.");
    user.click("Share").until("the warning", |user| user.mentions("all three stars of level 2."));
}

#[test]
fn a_pasted_level_joins_the_pack_with_a_proof() {
    let mut user = editing(vec![level("Never", &["RRG"])]);
    user.paste(&sample().to_json()).see("2. Sample").see("Proven");
}

#[test]
fn a_deleted_pack_comes_back_from_the_trash_and_follows_its_level() {
    let mut user = playing(&sample());
    user.click("Edit level").fill("title", "Mine").click("Levels").see("My levels");
    user.make_pack("Set").click("Edit").click("Delete pack").see("Deleted Set.");
    user.click("Continue").fill("title", "Revised").click("Levels");
    user.click("Trash").until("the pack", |user| user.mentions("A pack of 1 level"));
    user.click("Restore").see("Restored Set.");
    assert_eq!(stored(&user), [": Revised"]);
    user.click("Trash").see("Nothing is deleted");
}

#[test]
fn tab_goes_on_through_a_long_pack_as_it_scrolls() {
    let level = |number| sample().with_about(About::titled(format!("Level {number}"))).unwrap();
    let pack = Pack::new(About::titled("Long"), (1..=60).map(level).collect()).unwrap();
    let mut user = User::new();
    user.paste(&pack.to_json()).click("Show all 60");
    assert!((0..300).any(|_| user.key(Key::Named(Named::Tab)).shows("Level 60")));
}
