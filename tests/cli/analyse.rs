//! `analyse`.

use serde_json::json;

use crate::Desk;

#[test]
fn a_small_level_is_measured_exactly() {
    let desk = Desk::new();
    desk.write("row.txt", "RRGGRR");
    let mut found = desk.run("analyze row.txt --seconds 600 --json", 0).lines().remove(0);
    found.as_object_mut().unwrap().remove("level").unwrap();
    // The greens first join the reds. After either pair of reds, the other two go in either order.
    let expected = json!({
        "file": "row.txt", "complete": true, "clearable": true, "solutions": 5, "fewest": 2,
        "openings": 3, "winning_openings": 3, "best": 1004, "random": 100.0, "greedy": 100.0,
        "difficulty": 1
    });
    assert_eq!(found, expected);
}

#[test]
fn a_level_that_cannot_be_cleared_has_no_fewest_and_no_difficulty() {
    let desk = Desk::new();
    desk.write("row.txt", "BBRGRG");
    let found = &desk.run("analyse row.txt --seconds 600 --json", 0).lines()[0];
    assert_eq!((&found["clearable"], &found["solutions"]), (&json!(false), &json!(0)));
    assert_eq!((found.get("fewest"), found.get("difficulty")), (None, None));
    desk.run("analyse row.txt --seconds 600", 0).says("It cannot be cleared.");
}

#[test]
fn each_level_of_a_pack_has_a_result_that_says_when_it_is_only_a_bound() {
    let desk = Desk::new();
    desk.run(
        "generate samegame --size 5x5 --colours 3 --seed 1 --clearable --count 2 -o p.json",
        0,
    );
    let found = desk.run("analyse p.json --seconds 0 --json", 0);
    assert_eq!(found.column("entry"), json!([1, 2]));
    assert_eq!(found.column("complete"), json!([false, false]));
    assert_eq!(found.column("clearable"), json!([true, true]));
    desk.run("analyse p.json --seconds 0 --pick 2", 0).says("at least");
    desk.write("bad.json", "{");
    desk.run("analyse bad.json", 2).says("bad.json");
}
