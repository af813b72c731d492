//! The named rule sets, quotas and the fewest moves, in each command.

use serde_json::{Value, json};

use super::Desk;

fn read(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn each_rule_set_is_written_as_its_options() {
    let fewest = r#""min_group":1,"close":"none","scoring":"-1""#;
    let breaker =
        r#""scoring":"n(n-1)","close":"right","clear_bonus":100,"left_bonus":[80,60,40,20]"#;
    let sets = [
        ("fewest-moves", fewest.to_owned(), (7, 9)),
        ("floor", format!(r#"{fewest},"reach":"floor""#), (5, 5)),
        (
            "stars",
            r#""scoring":"5n^2","clear_bonus":2000,"left_bonus":[1980,1920,1820,1680,1500,1280,1020,720,380]"#.into(),
            (10, 10),
        ),
        ("breaker", breaker.to_owned(), (11, 12)),
        ("breaker-shift", format!(r#"{breaker},"slide":true"#), (11, 12)),
        ("breaker-continuous", r#""scoring":"n(n-1)","close":"right","refill":"columns","moves":1000"#.into(), (11, 12)),
        ("blast", r#""scoring":"n","close":"none","refill":"top","earn_bomb":7,"moves":20"#.into(), (9, 9)),
    ];
    let desk = Desk::new();
    for (name, options, size) in sets {
        let options = read(&format!(r#"{{{options},"penalty":false}}"#));
        let converted = read(&desk.pipe("RRG", &format!("convert - --rules {name}"), 0).out);
        assert_eq!((&converted["rules"], &converted["version"]), (&options, &json!(3)));

        let mut made = read(&desk.run(&format!("generate --rules {name} --seed 5"), 0).out);
        let rows = made["board"].as_array().unwrap();
        assert_eq!((rows[0].as_str().unwrap().len(), rows.len()), size);
        let rules = made["rules"].as_object_mut().unwrap();
        assert_eq!(rules.remove("seed").is_some(), options.get("refill").is_some());
        assert_eq!(rules.remove("goal").is_some(), name == "blast");
        assert_eq!(made["rules"], options);
    }
}

#[test]
fn each_rule_set_gives_a_proven_level_on_request() {
    let desk = Desk::new();
    for name in repop_core::level::RuleSet::ALL {
        let level = desk
            .run(&format!("generate samegame --rules {name} --size 6x6 --seed 1 --clearable"), 0)
            .out;
        let checked = &desk.pipe(level, "check - --json", 0).lines()[0];
        assert_eq!(
            (&checked["proven"], &checked["problems"]),
            (&json!(true), &json!([])),
            "{name}"
        );
    }
}

#[test]
fn a_rule_set_is_refused_where_it_does_not_fit() {
    let desk = Desk::new();
    desk.run("generate bubble --rules blast", 2).says("not of Bubble Shooter");
    desk.run("generate --rules blast --colours 9 --size 1x1", 2).says("The goal cannot be met");
    desk.run("generate --rules former", 2).says("fewest-moves");
    desk.run("generate --rules breaker-continuous --difficulty 2", 2).says("has no goal");
    desk.pipe("R#R", "convert - --rules breaker-shift", 2)
        .says("slide: true needs a board with no wall");
    desk.pipe("pop 0 0", "record steps.level.json - -o game.json", 0);
    desk.run("convert game.json --rules stars", 2).says("need their own rules");
}

#[test]
fn a_screenshot_gives_its_best_line_in_two_commands() {
    let desk = Desk::new();
    desk.write("shot.png", include_bytes!("../../docs/images/screenshot.png"));
    desk.run("convert shot.png --rules fewest-moves -o today.json", 0);
    // As the picture was drawn.
    let rows = "COOGCMO COCGMGC OGOGMGM OCMMMGM CCMCGOG MGMCCCC CMMGOOO COMOGOO OGMCCMM";
    assert_eq!(read(&desk.read("today.json"))["board"], json!(Vec::from_iter(rows.split(' '))));
    desk.run("solve today.json --effort 1 -o best.json", 0).says(" moves, cleared\npop ");
}

#[test]
fn where_the_fewest_moves_win_people_are_told_moves_and_scripts_scores() {
    let desk = Desk::new();
    let mut level = read(&desk.pipe("R\nG\nR", "convert - --rules fewest-moves", 0).out);
    level["stars"] = json!([996, 997, 998]);
    desk.write("level.json", level.to_string());
    desk.run("show level.json", 0).says("Clear the board in the fewest moves. Par is 2.");
    desk.pipe("pop 2 0\npop 2 0\npop 2 0", "record level.json - -o game.json", 0);
    desk.run("verify game.json", 0).says("3 moves (par 2), cleared");
    assert_eq!(desk.run("verify game.json --json", 0).column("scores"), json!([[997]]));
    desk.run("rank game.json --level level.json", 0).says("Moves, par 2  Score");
    desk.run("review game.json", 0).says("1 move  better: pop 1 0");
}

#[test]
fn quotas_are_shown_and_checked_and_a_level_with_no_goal_is_no_fault() {
    let desk = Desk::new();
    let mut level = read(&desk.pipe("RRG\nRG+", "convert - --rules blast", 0).out);
    assert_eq!(desk.pipe(level.to_string(), "check - --json", 0).column("problems"), json!([[]]));
    desk.pipe(level.to_string(), "analyse - --seconds 0.1", 0).says("played for points");
    desk.pipe(level.to_string(), "solve - --effort 0", 0).says("finished");

    level["rules"]["goal"] = json!({"R": 20, "+": 4});
    desk.pipe(level.to_string(), "show -", 0).says("20 moves left; 20 red, 4 crates to go");
    desk.pipe(level.to_string(), "check -", 0)
        .says("it asks for 4 crates, and the level can give at most 1 crate");
}
