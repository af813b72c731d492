//! Help, daily boards, codes, studies and speech.

use repop_core::level::Game;

use repop_core::daily::{Daily, Series};

use super::*;

/// The greens first leave four reds together, for 1,004. The reds first score only the bonus.
fn trap() -> Level {
    level(SameGameRules::default(), &["RRGGRR"]).with_stars(Some([1, 2, 3])).unwrap()
}

#[test]
fn a_hint_is_confirmed_declared_and_costs_the_stars_until_a_new_game() {
    let mut tab = Tab::playing(&trap());
    assert!(tab.act("hint").update["task"].is_null());
    tab.press("Show me").work();
    assert_eq!(tab.message(), "Hint: pop these 2 tiles. It leads to a score of 1,004.");
    assert_eq!(tab.press("Play it").play(&["pop 0 0"]).standing(), "1004 after 2");
    assert_eq!((tab.replay().assists().unwrap().hints(), &tab.view()["stars"]), (1, &Value::Null));
    assert_eq!(tab.act("tryAgain").play(&["pop 0 2", "pop 0 0"]).view()["stars"], 3);
}

#[test]
fn a_review_is_free_and_a_try_after_its_lesson_is_not() {
    let mut tab = Tab::playing(&trap());
    tab.play(&["pop 0 0"; 3]).act("review").work();
    assert_eq!(tab.message(), "Move 1 lost 4 points.");
    assert_eq!(tab.press("Show me why").press("Not now").view()["stars"], 3);

    tab.press("Show me why").press("Show me");
    let spoken = tab.update["spoken"].as_str().unwrap();
    assert!(spoken.contains("Played: ") && spoken.contains("Better: "), "{spoken}");
    tab.press("Try it again").play(&["pop 0 2", "pop 0 0"]);
    assert_eq!(tab.message(), "The first time: 1,000 in 3 moves, cleared.");
    assert_eq!((tab.replay().assists().unwrap().hints(), &tab.view()["stars"]), (1, &Value::Null));
    assert_eq!(
        tab.act(json!({ "coach": { "show": 0 } })).act("dismiss").standing(),
        "1000 after 3"
    );
    assert_eq!(tab.view()["stars"], 3);
}

#[test]
fn a_hint_with_a_swap_is_played_whole_and_counted_once() {
    let file = r#"{"format": "repop-level", "version": 1, "game": "bubble", "board": ["RRRRR"],
        "rules": {"queue": "GR", "shots": 2}}"#;
    for by_hand in [&[][..], &["swap"]] {
        let mut tab = Tab::playing(&Level::from_json(file).unwrap());
        tab.act("newGame").act("hint").press("Show me").work();
        assert!(tab.message().starts_with("Hint: swap, then shoot"));
        assert_eq!(tab.play(by_hand).press("Play it").standing(), "1090 after 2");
        assert_eq!(tab.view()["place"], "1 / 1");
        assert_eq!(tab.replay().assists().unwrap().hints(), 1);
    }
}

#[test]
fn an_author_can_turn_help_off() {
    let mut tab = Tab::of(&Item::Level(trap()));
    tab.ask(json!({ "start": { "file": trap().to_json(), "hints": false, "dailies": false } }));
    tab.open(json!({}));
    tab.play(&["pop 0 0"]);
    for action in [json!({ "confirm": "hint" }), json!("review")] {
        assert!(tab.act(action).update["task"].is_null());
    }
    assert_eq!(tab.view()["controls"], json!(["new-game"]));
}

#[test]
fn two_days_are_a_streak_and_a_past_day_adds_nothing() {
    let mut tab = Tab::of(&Item::Level(trap()));
    for (today, date) in
        [("2026-12-24", "2026-12-24"), ("2026-12-25", "2026-12-23"), ("2026-12-25", "2026-12-25")]
    {
        tab.today = today;
        tab.open(json!({ "made": { "daily": { "game": "bubble", "date": date } } }));
        while tab.view()["ending"].is_null() {
            tab.play(&["shoot 0"]);
        }
    }
    assert!(tab.view()["result"].is_null(), "the stars are not set yet");
    let daily = Daily { series: Series::Bubble, date: "2026-12-25".parse().unwrap() }.level();
    crate::made::keep_stars(&daily, [5_000; 3]);
    tab.open(json!({ "code": Item::Level(daily).share_code() }));
    let result = tab.view()["result"].as_str().unwrap().to_owned();
    assert!(result.starts_with("Repop · Daily Bubble Shooter 2026-12-25\n☆☆☆"), "{result}");
    assert!(result.ends_with("Streak: 2 days"), "{result}");
}

#[test]
fn of_several_codes_each_can_be_opened_and_a_damaged_one_is_told() {
    let mut tab = Tab::of(&Item::Level(trap()));
    let [one, other] = [trap(), steps()].map(|level| Item::Level(level).share_code());
    let code = format!("{}…\n{one}\n{other}", &one[..30]);
    let menu = tab.open(json!({ "code": code }));
    assert_eq!(menu["title"], "2 codes");
    assert!(menu["note"].as_str().unwrap().starts_with("1 other code cannot be opened"));
    tab.open(json!({ "code": code, "pick": 1 }));
    assert_eq!(tab.replay().level().id(), steps().id());
}

#[test]
fn a_replay_at_its_start_is_shared_whole_with_its_seal() {
    let replay = Tab::playing(&steps()).play(&CLEARING).replay();
    let mut tab = Tab::of(&Item::Replay(replay.clone()));
    tab.open(json!({}));
    assert_eq!(tab.play(&CLEARING).standing(), "0 after 0");
    assert_eq!(replay_in(&tab.ask(json!({ "share": "Eve" }))["game"]["text"]), replay);
}

#[test]
fn a_study_shows_its_notes_and_its_other_lines() {
    let study = json!({
        "format": "repop-study", "version": 1, "level": trap(),
        "lines": [
            { "moves": ["pop 0 2", "pop 0 0"], "notes": [{ "at": 0, "text": "Which first?" }] },
            { "name": "Hasty", "after": 0, "moves": ["pop 0 0"] },
        ],
    });
    let mut tab = Tab::of(&Item::parse(&study.to_string()).unwrap().unwrap());
    tab.open(json!({}));
    assert_eq!(tab.message(), "Which first?");
    assert_eq!(tab.press("Hasty").replay().events().next(), "pop 0 0".parse().ok());
}

#[test]
fn the_board_the_cursor_and_each_result_are_put_in_words() {
    let mut tab = Tab::playing(&level(SameGameRules::default().moves(4), &["B#.", "RRG"]));
    let words = tab.ask(json!({ "table": "words" }));
    assert_eq!(words["rows"], json!(["Row 1: blue, wall, empty.", "Row 2: 2 red, green."]));
    assert_eq!(tab.act("press").update["spoken"], "Row 2, column 1, red: 2 tiles +0, then -2.");
    let spoken = tab.act("press").update["spoken"].as_str().unwrap();
    assert!(spoken.ends_with("Score -2. Moves left 3. No moves left."), "{spoken}");
}

#[test]
fn a_move_that_the_rules_refuse_says_why() {
    let mut tab = Tab::playing(&level(SameGameRules::default().min_group(3), &["RRGGG+"]));
    assert_eq!(tab.play(&["pop 0 0"]).message(), "A group needs 3 tiles, and this one has 2.");
    assert_eq!(tab.play(&["pop 0 5"]).message(), "This crate cannot be popped.");
}

#[test]
fn a_piece_is_introduced_until_a_move_is_made_with_it_on_the_board() {
    let crated = |row| Level::new(Game::SameGame, &[row]).unwrap();
    let pieces = |tab: &Tab| tab.view()["briefing"]["pieces"].clone();
    Tab::playing(&crated("RR+GG"));
    let mut tab = Tab::playing(&crated("BB+GG"));
    assert_eq!(pieces(&tab)[0]["text"], "Crate: breaks when knocked.");
    tab.play(&["pop 0 0"]);
    assert_eq!(pieces(&Tab::playing(&crated("RR+GG"))), json!([]));
}

#[test]
fn a_hint_at_the_start_is_shed_by_a_new_game() {
    let mut tab = Tab::playing(&trap());
    tab.act(json!({ "confirm": "hint" })).work().act("dismiss").act("newGame");
    assert_eq!(tab.play(&["pop 0 2", "pop 0 0"]).view()["stars"], 3);
}

#[test]
fn a_solution_that_is_shown_clears_the_level_and_earns_nothing() {
    let solved = steps().solved_by(CLEARING.map(|event| event.parse().unwrap())).unwrap();
    let mut tab = Tab::of(&pack(&[solved, trap()]));
    tab.open(json!({ "index": 0 }));
    tab.act("solution").press("Show me");
    assert_eq!(tab.open(json!({}))["progress"], "1 of 2 cleared · 0 of 6 stars");
}
