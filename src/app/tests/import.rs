//! Tables and pictures, through the Import dialog.

use super::*;

#[test]
fn a_table_in_doubt_is_read_as_the_user_says() {
    let mut user = User::new();
    user.paste("1,1,2\n2,0,1").click("Cancel");
    assert!(!user.shows("Import level") && user.app.screens.game.is_none());

    user.paste("1,1,2\n2,0,1").click("Empty, and 1 is red").click("Import level");
    user.until("a game", |user| user.app.screens.game.is_some());
    assert_eq!(user.app.screens.game.as_ref().unwrap().play().level().rows(), ["RRG", "G.R"]);
}

#[test]
fn digits_pasted_into_the_bubble_editor_are_bubbles() {
    let mut user = playing(&Level::new(Game::Bubble, &["BBB"]).unwrap());
    user.click("Edit level").see("Test play");
    user.paste("112\n010").see("Import level").key(Key::Named(Named::Enter));
    user.until("the field", |user| drawn(user).rows() == ["RRG", ".R"]);
    assert_eq!(drawn(&user).game(), Game::Bubble);
}

#[test]
fn a_dropped_picture_is_named_after_its_file() {
    let mut user = User::new();
    let picture = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/steps.png");
    user.drop_file(picture.as_ref()).see("4 × 3").click("Import level");
    user.until("a game", |user| user.app.screens.game.is_some());
    let level = user.app.screens.game.as_ref().unwrap().play().level();
    assert_eq!((level.title(), level.rows().join("/")), ("steps", ".GGB/RRGB/GGBB".to_owned()));
}

#[test]
fn the_dialog_names_what_it_leaves_out_and_flips_a_flat_list() {
    let mut user = User::new();
    user.paste(r#"{"width": 2, "moves": 9, "grid": ["red", "red ice", "blue", "blue"]}"#);
    assert!(user.click("The bottom").mentions(r#"he key "moves" was left out"#));
    user.click("Import level").see("Saved as you play");
    assert_eq!(user.app.screens.game.as_ref().unwrap().play().level().rows(), ["BB", "R1"]);
}

#[test]
fn a_table_that_needs_no_dialog_still_says_what_it_left_out() {
    let mut user = User::new();
    user.paste("RGGB\nRRGB\n\nMade for Repop").see("Saved as you play");
    user.see("In the clipboard, line 4, \"Made for Repop\", was left out: it is not a row.");
}
