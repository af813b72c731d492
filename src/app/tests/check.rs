//! The editor's check: its chart of limits, its solutions, its longer search and its stars.

use iced::Point;
use repop_solve::analyse::limit_of;

use super::*;

/// The greens and then the reds clear it in two moves, and four other lines in three.
fn editing_row() -> User {
    editing(&level("Row", &["RRGGRR"]))
}

fn editing(level: &Level) -> User {
    let mut user = playing(level);
    user.click("Edit level").see("Proven: it can be cleared");
    user
}

fn checked(user: &mut User) -> &mut User {
    user.until("the end of the check", |user| !user.shows("searching…"))
}

fn moves_stored(user: &User) -> usize {
    drawn(user).solution().unwrap().len()
}

/// The middle of the bar for `limit`, on a chart of the limits from 1 to 10.
fn bar(user: &User, limit: u8) -> Point {
    let chart = user.place_of("limits");
    Point::new(chart.x + chart.width * (f32::from(limit) - 0.5) / 10.0, chart.center_y())
}

#[test]
fn a_bar_of_the_chart_is_read_by_pointing_and_sets_the_limit_until_that_is_undone() {
    let mut user = editing_row();
    user.click("Set limit…").see("No limit").see("100% cleared · 1 of 5, very easy");
    let (one, three) = (bar(&user, 1), bar(&user, 3));
    assert!(user.point_at(one).see("1 move").mentions("0% cleared"));
    assert_eq!(limit_of(drawn(&user)), None);
    assert_eq!(limit_of(drawn(user.click_at(three))), Some(3));
    user.click_at(one).see("Cannot be cleared");
    assert_eq!(limit_of(drawn(user.click("Undo"))), Some(3));
    assert_eq!(limit_of(drawn(user.click("No limit"))), None);
}

#[test]
fn the_limit_is_set_from_the_keyboard() {
    let mut user = editing_row();
    let (tab, enter) = (Key::Named(Named::Tab), Key::Named(Named::Enter));
    checked(&mut user).click("Set limit…");
    // The last two buttons that can be pressed are Fewest, and before it the one for a move fewer.
    user.shifted(tab).key(enter).see("2 moves");
    assert_eq!((limit_of(drawn(&user)), moves_stored(&user)), (Some(2), 2));
    user.shifted(tab).key(enter).see("3 moves");
    user.key(Key::Named(Named::Escape)).see("3 of 3");
}

#[test]
fn the_stars_are_set_evenly_over_the_scores_of_the_clears() {
    let mut user = editing_row();
    assert_eq!(drawn(checked(&mut user).click("Set stars")).stars(), Some([1000, 1002, 1004]));
}

#[test]
fn the_solutions_are_stepped_through_and_one_is_stored() {
    let mut user = editing_row();
    checked(&mut user).click("Step through").see("Solution 1 of 5").see("2 moves · 1,004 points");
    user.see("Stored").key(Key::Named(Named::ArrowRight)).see("Move 2 of 2");
    user.click("Next").see("Solution 2 of 5").see("Move 1 of 3").see("3 moves · 1,000 points");
    user.click("Store").see("A solution of 3 moves is stored with it.");
}

#[test]
fn a_click_on_a_solution_closes_it_and_paints_nothing() {
    let mut user = editing_row();
    checked(&mut user).click("Step through").tap(0, 2).see("Set stars");
    assert_eq!(drawn(&user).rows(), ["RRGGRR"]);
}

#[test]
fn a_test_game_replaces_the_solution_only_if_it_scores_more() {
    let slow = ["pop 0 0"; 3].map(|text| text.parse().unwrap());
    let mut user = editing(&level("Row", &["RRGGRR"]).solved_by(slow).unwrap());
    user.click("Test play").tap(0, 2).tap(0, 0).click("Back to the editor");
    user.see("A solution of 2 moves is stored with it.");
    user.click("Test play").tap(0, 0).tap(0, 0).tap(0, 0).click("Back to the editor");
    assert_eq!(moves_stored(checked(&mut user)), 2);
}

#[test]
fn a_search_that_is_not_complete_goes_on_when_asked_and_keeps_what_it_found() {
    let mut small = editing_row();
    assert!(!checked(&mut small).shows("Search longer"));

    let mut user = editing(&crate::built_in::levels()[19]);
    user.click("Search longer").see("searching…");
    assert!(user.shows("Step through") && user.mentions("at least"));
    user.click("Stop").see("Search longer");
}
