//! `analyse`.

use std::cmp::Ordering;
use std::fs;
use std::path::Path;

use serde_json::json;

use crate::Desk;

#[test]
fn a_small_level_is_measured_exactly() {
    let desk = Desk::new();
    desk.write("row.txt", "RRGGRR");
    let mut found = desk.run("analyze row.txt --seconds 600 --json", 0).lines().remove(0);
    let [_, by_limit] =
        ["level", "by_limit"].map(|key| found.as_object_mut().unwrap().remove(key).unwrap());
    // The greens first join the reds. After either pair of reds, the other two go in either order.
    let expected = json!({
        "file": "row.txt", "complete": true, "clearable": true, "solutions": 5, "fewest": 2,
        "openings": 3, "winning_openings": 3, "best": 1004, "random": 100.0, "greedy": 100.0,
        "careful": 100.0, "difficulty": 1
    });
    assert_eq!(found, expected);
    // Every game takes two moves or three.
    assert_eq!(by_limit[0]["limit"], 2);
    assert!((1.0..99.0).contains(&by_limit[0]["cleared"].as_f64().unwrap()));
    assert_eq!(by_limit[1], json!({"limit": 3, "cleared": 100.0, "difficulty": 1}));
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
    let generate = "generate samegame --size 5x5 --colours 3 --seed 1 --clearable --count 2";
    desk.run(&format!("{generate} -o p.json"), 0);
    let found = desk.run("analyse p.json --seconds 0 --json", 0);
    assert_eq!(found.column("entry"), json!([1, 2]));
    assert_eq!(found.column("complete"), json!([false, false]));
    assert_eq!(found.column("clearable"), json!([true, true]));
    desk.run("analyse p.json --seconds 0 --pick 2", 0).says("at least");
    desk.write("bad.json", "{");
    desk.run("analyse bad.json", 2).says("bad.json");
}

#[test]
fn difficulty_rises_through_the_first_twenty_levels_of_each_game() {
    for game in ["samegame", "bubble"] {
        let desk = Desk::new();
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("levels").join(game);
        for file in folder.read_dir().unwrap().map(Result::unwrap) {
            if file.file_name().to_str().unwrap() < "21" {
                let copy = Path::new("first").join(file.file_name());
                desk.write(copy, fs::read(file.path()).unwrap());
            }
        }
        desk.run("convert first -o first.json", 0);
        let rated = desk.run("analyse first.json --seconds 0 --json", 0).lines();
        let rated: Vec<u64> = rated.iter().map(|it| it["difficulty"].as_u64().unwrap()).collect();
        let pairs = |order: Ordering| -> usize {
            let before =
                |at| rated[..at].iter().filter(|it| (*it).cmp(&rated[at]) == order).count();
            (0..20).map(before).sum()
        };
        assert!(rated[0] == 1 && rated[19] >= 4, "{game}: {rated:?}");
        assert!(pairs(Ordering::Less) > 8 * pairs(Ordering::Greater), "{game}: {rated:?}");
    }
}
