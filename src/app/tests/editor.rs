//! The editor.

use std::collections::BTreeSet;

use super::*;

const PROVEN: &str = "Proven: it can be cleared";

fn editing(level: &Level) -> User {
    let mut user = playing(level);
    user.click("Edit level").see("Test play");
    user
}

#[test]
fn a_level_is_drawn_checked_and_proven_by_playing_it() {
    let mut user = User::new();
    user.click("New level").click("Tiles that pop in groups");
    user.fill("width", "3").fill("height", "2").fill("title", "Mine");
    user.drag(&[(1, 0), (1, 2)]).key(Key::Plain('3')).tap(0, 0).see("Cannot be cleared");
    user.key(Key::Plain('l')).drag(&[(0, 0), (0, 1)]).see(PROVEN);
    assert_eq!(drawn(&user).rows(), ["BB.", "RRR"]);

    let mine = ["pop 0 0", "pop 1 0"].map(|text| text.parse().unwrap());
    user.click("Test play")
        .tap(0, 0)
        .tap(1, 0)
        .click("Back to the editor")
        .until("my own line", |user| drawn(user).solution() == Some(&mine));
    user.key(Key::Plain('e'))
        .tap(0, 0)
        .see("That edit broke the solution, so it was dropped. Undo brings it back.");
    user.click("Undo").see(PROVEN).click("Levels").see("My levels").see("Mine");
}

#[test]
fn a_bad_value_is_explained_and_changes_nothing() {
    let mut user = playing(&sample());
    user.click("Edit level").click("Show every option");
    user.fill("min_group", "x").see("Type a whole number from 1 to 9.");
    user.fill("width", "200").see("Type a whole number from 1 to 100.");
    assert_eq!(drawn(&user).id(), sample().id());
}

#[test]
fn a_proof_is_stored_by_itself_and_makes_no_copy_of_a_level_that_is_only_looked_at() {
    let mut user = editing(&sample());
    user.see(PROVEN).see("SameGame · 4 × 3 · no edits yet");
    user.fill("title", "Mine").click("Levels").see("My levels");
    user.until("the proof", |user| user.app.shared.catalogue.designs[0].item.proven);
}

#[test]
fn pasted_rows_float_and_escape_takes_them_back() {
    let mut user = editing(&level("Pair", &["RG.."]));
    user.paste("BY").until("the paste", |user| drawn(user).rows() == ["BY.."]);
    assert_eq!(drawn(user.drag(&[(0, 0), (0, 2)])).rows(), ["RGBY"]);
    assert_eq!(drawn(user.key(Key::Named(Named::Escape))).rows(), ["RG.."]);
}

#[test]
fn a_resize_keeps_the_side_that_is_chosen_before_or_after_it() {
    let mut user = editing(&level("Pair", &["RG"]));
    assert_eq!(
        drawn(user.fill("width", "4").key(Key::Named(Named::Enter)).click("Bottom centre")).rows(),
        [".RG."]
    );
    assert_eq!(drawn(user.click("Top centre").fill("height", "2")).rows(), [".RG.", "...."]);
}

#[test]
fn bubbles_are_drawn_on_their_field_and_an_aim_is_tried() {
    let mut user = editing(&Level::new(Game::Bubble, &["RR......"]).unwrap());
    assert_eq!(drawn(user.key(Key::Plain('d')).tap(1, 0)).rows(), ["RR......", "$......"]);
    user.key(Key::Plain('q')).tap(0, 7).see("+0 at row 0, column 7. Click to swap");
    assert_eq!(drawn(&user).rows(), ["RR......", "$......"]);
}

#[test]
fn a_solution_is_counted_in_shots_and_the_queue_grows_under_its_buttons() {
    let json = r#"{"format": "repop-level", "version": 1, "game": "bubble", "board": ["RR."],
        "rules": {"rows": 2, "shots": 2, "queue": "GR"}, "solution": ["swap", "shoot 0"]}"#;
    let mut user = editing(&Level::from_json(json).unwrap());
    user.see("A solution of 1 shot is stored with it.");
    let buttons = user.click("queue").place_of("Add to queue");
    assert_eq!(user.fill("queue", "").place_of("Add to queue"), buttons);
}

#[test]
fn zooming_out_shows_at_once_however_far_in_it_was_asked_to_go() {
    let mut user = editing(&sample());
    let fitted = user.board().width;
    for _ in 0..10 {
        user.key(Key::Plain('+'));
    }
    let closest = user.board().width;
    let further = user.key(Key::Plain('-')).board().width;
    assert!(fitted < further && further < closest, "{fitted}, {further}, {closest}");
}

#[test]
fn enter_hands_the_keys_back_to_the_board() {
    let mut user = editing(&level("Pair", &["RG"]));
    user.fill("width", "15").key(Key::Named(Named::Enter)).key(Key::Plain('3')).tap(0, 2);
    assert_eq!(drawn(&user).rows(), ["RGB............"]);
}

#[test]
fn each_star_has_a_field_and_all_come_before_the_rules() {
    let mut user = editing(&sample());
    user.fill("star 1", "5").see("Give all three stars a whole number, or none of them.");
    user.fill("star 3", "1,014").fill("star 2", "10");
    assert_eq!(drawn(&user).stars(), Some([5, 10, 1014]));
    assert_eq!(drawn(user.fill("star 1", "").paste("1 2 3")).stars(), Some([1, 2, 3]));
    assert!(
        ["author", "Note", "star 3"]
            .iter()
            .all(|it| user.place_of(it).y < user.place_of("RULES").y)
    );
}

#[test]
fn the_random_brush_mixes_the_colours_of_the_board() {
    let mut user = editing(&level("Open", &["YW........"; 10]));
    let letters = |user: &User| {
        BTreeSet::from_iter(drawn(user).rows().iter().flat_map(|row| row[2..].chars()))
    };
    user.click("random colours").key(Key::Plain('f')).tap(0, 2);
    assert_eq!(letters(&user), ['W', 'Y'].into());
}

#[test]
fn one_colour_is_selected_and_generated_again() {
    let mut user = editing(&level("Stripes", &["RBRBRB", "RBRBRB"]));
    user.key(Key::Plain('s')).click("every blue").key(Key::Named(Named::Delete));
    assert_eq!(drawn(&user).rows(), ["R.R.R.", "R.R.R."]);
    user.click("Undo").click("every blue").key(Key::Plain('g')).fill("Seed to generate", "7");
    user.key(Key::Named(Named::Enter))
        .click("Take 2 · seed 8")
        .until("a board", |user| !user.shows("Four more"));
    assert!(drawn(&user).rows().iter().all(|row| row.chars().step_by(2).eq("RRR".chars())));
    assert_ne!(drawn(&user).rows(), ["RBRBRB", "RBRBRB"]);
}

#[test]
fn a_candidate_is_the_board_of_its_seed() {
    let generated = |seed, take| {
        let mut user = editing(&level("Blank", &["RRGG"; 4]));
        user.key(Key::Plain('g'))
            .fill("Seed to generate", seed)
            .key(Key::Named(Named::Enter))
            .click("Four more");
        user.click(take).until("a board", |user| !user.shows("Seed"));
        drawn(&user).rows().to_vec()
    };
    assert_eq!(generated("10", "Take 3 · seed 16"), generated("12", "Take 1 · seed 16"));
}
