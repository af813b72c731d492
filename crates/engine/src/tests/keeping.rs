//! What a browser stores: across reloads, across tabs, and from earlier pages.

use std::collections::BTreeMap;

use super::*;
use crate::host;

/// Fills the storage from a frozen sample of a browser's.
fn restore(sample: &str) {
    let stored: BTreeMap<String, String> = serde_json::from_str(sample).unwrap();
    for (key, text) in stored {
        host::keep(key.strip_prefix("repop ").unwrap(), &text);
    }
}

#[test]
fn both_lines_are_there_after_a_reload_and_a_game_keeps_its_seal() {
    let mut tab = Tab::playing(&steps());
    let seal = tab.play(&["pop 0 3"]).act("undo").play(&CLEARING[..2]).replay().seal();
    let mut tab = Tab::playing(&steps());
    assert_eq!((tab.standing(), tab.replay().seal()), ("10 after 2".to_owned(), seal));
    let lines = tab.ask(json!({ "table": "lines" }));
    assert_eq!(lines[0]["detail"], "4 in 1 move, unfinished · branches at move 1");
    assert_eq!(tab.act(lines[0]["action"].clone()).standing(), "4 after 1");
}

#[test]
fn an_older_tab_catches_up_and_overwrites_nothing() {
    let (mut older, mut newer) = (Tab::playing(&steps()), Tab::playing(&steps()));
    newer.play(&CLEARING[..2]);
    assert_eq!(older.play(&["pop 0 3"]).standing(), "10 after 2");
    assert_eq!(Tab::playing(&steps()).view()["lines"], 1);
    assert_eq!(older.play(&CLEARING[2..]).standing(), "1014 after 3");
}

#[test]
fn a_clear_outlasts_a_stuck_game_that_scores_more() {
    let mut tab =
        Tab::of(&pack(&[level(SameGameRules::default().clear_bonus(0), &["RRGGRRG"]), steps()]));
    tab.open(json!({ "index": 0 }));
    assert_eq!(tab.play(&["pop 0 0", "pop 0 2", "pop 0 0"]).standing(), "1 after 3");
    tab.act("newGame").play(&["pop 0 2", "pop 0 0"]);
    let card = tab.open(json!({}))["sections"][1]["cards"][0].take();
    assert_eq!((&card["detail"], &card["cleared"]), (&json!("best 3"), &json!(true)));
}

#[test]
fn the_best_game_and_a_new_game_both_lead_back() {
    let mut tab = Tab::playing(&steps());
    tab.play(&CLEARING).act("newGame").play(&["pop 0 3"]);
    assert_eq!(tab.act("bestGame").standing(), "1014 after 3");
    assert_eq!(tab.press("Back to where I was").standing(), "4 after 1");
    assert_eq!(tab.act("newGame").standing(), "0 after 0");
    assert_eq!(tab.press("Back to the old one").standing(), "4 after 1");
}

#[test]
fn a_damaged_journal_opens_as_far_as_it_holds_and_is_set_aside_whole() {
    Tab::playing(&steps()).play(&CLEARING[..1]);
    let key = format!("journal {}", steps().id());
    let damaged = host::recall(&key) + "{\"teleport\":1}\n";
    host::keep(&key, &damaged);
    assert_eq!(Tab::playing(&steps()).play(&CLEARING[1..2]).standing(), "10 after 2");
    assert_eq!(host::recall(&format!("damaged {}", steps().id())), damaged);
    assert_eq!(Tab::playing(&steps()).standing(), "10 after 2");
}

#[test]
fn the_games_of_each_version_of_the_page_go_on() {
    let samples = [
        (include_str!("../../../../tests/stored/browser-v1.json"), 2),
        (include_str!("../../../../tests/stored/browser-v2.json"), 1),
    ];
    // Each has its own thread, and so its own storage.
    let check = |(sample, undos)| {
        restore(sample);
        let mut tab = Tab::playing(&steps());
        assert_eq!(tab.standing(), "1 after 1");
        assert_eq!(tab.view()["prospects"], "next star at 2 · best 1,014");
        let replay = tab.act("redo").replay();
        assert_eq!(
            (tab.standing().as_str(), replay.assists().unwrap().undos()),
            ("10 after 2", undos)
        );
        assert!(replay.timings().all(|ms| ms.is_some()) && replay.recorded().is_some());
    };
    std::thread::scope(|scope| samples.map(|sample| scope.spawn(move || check(sample))).len());
}

#[test]
fn a_menu_marks_a_second_attempt_and_continues_it() {
    let mut tab = Tab::of(&pack(&[level(SameGameRules::default(), &["RR"]), steps()]));
    tab.open(json!({ "index": 1 }));
    tab.play(&CLEARING).act("tryAgain").play(&["pop 0 3"]);
    let menu = tab.open(json!({}));
    let card = &menu["sections"][1]["cards"][1];
    assert_eq!([&card["cleared"], &card["begun"]], [true, true]);
    assert_eq!(menu["resume"], json!({ "label": "Continue Level 2", "route": { "index": 1 } }));
    assert_eq!(menu["progress"], "1 of 2 cleared · 3 of 3 stars");
}

#[test]
fn a_negative_best_adds_nothing_to_the_total() {
    // The pair scores 0, and each of four lone tiles of a colour costs (4 − 2)².
    let mut tab = Tab::of(&pack(&[level(SameGameRules::default(), &["RRGBGBGBGB"]), steps()]));
    tab.open(json!({ "index": 0 }));
    assert_eq!(tab.play(&["pop 0 0"]).standing(), "-8 after 1");
    tab.open(json!({ "index": 1 }));
    let offers = tab.play(&CLEARING).ask(json!({ "share": "Ada" }));
    assert_eq!(offers["best"]["summary"], "2 of 2 levels finished · 1,014 in all");
}

#[test]
fn the_best_game_keeps_its_seal_in_a_game_that_had_help() {
    let mut tab = Tab::playing(&steps());
    let best = tab.play(&CLEARING).replay();
    tab.act("newGame").act(json!({ "confirm": "hint" })).work();
    assert_eq!(tab.act("bestGame").replay(), best);
}

#[test]
fn every_game_that_was_set_aside_comes_back_in_turn() {
    let mut tab = Tab::playing(&steps());
    tab.play(&CLEARING[..1]).act("newGame").play(&CLEARING[..2]).act("newGame").play(&["pop 0 3"]);
    let standings = [(); 3].map(|()| tab.act("earlierGame").standing());
    assert_eq!(standings, ["10 after 2", "1 after 1", "4 after 1"]);
}

#[test]
fn another_classic_board_takes_nothing_from_one_that_is_being_played() {
    let mut tab = Tab::of(&Item::Level(steps()));
    for (seed, moves) in [(1, 1), (2, 1), (1, 2), (2, 2)] {
        tab.open(json!({ "made": { "classic": seed } }));
        assert_eq!(tab.play(&["swap"]).view()["moves"], moves);
    }
}
