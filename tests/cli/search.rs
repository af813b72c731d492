//! `solve`, `review` and `generate`.

use serde_json::json;

use crate::Desk;

#[test]
fn solve_writes_a_valid_replay_that_owns_up() {
    let desk = Desk::new();
    desk.write("row.txt", "RRGGRR");
    let solved = desk.run("solve row.txt --effort 1 -o best.json --json", 0).lines();
    assert_eq!(solved, [json!({"score": 1004, "outcome": "cleared", "optimal": true})]);
    let verdict = &desk.run("verify best.json --json", 0).lines()[0];
    assert_eq!(verdict["scores"], json!([1004]));
    assert_eq!(verdict["assists"], json!({"solver": true}));
    assert_eq!(desk.run("solve row.txt --seconds 60 --threads 1", 0).out, desk.read("best.json"));
}

#[test]
fn solve_continues_a_replay_and_review_prices_its_mistake() {
    let desk = Desk::new();
    desk.write("row.txt", "RRGGRR");
    desk.pipe("pop 0 0", "record row.txt - --player Ada -o begun.json", 0);
    desk.run("solve begun.json -o ended.json", 0).says("1,000 points, cleared");
    assert_eq!(desk.run("verify ended.json --json", 0).column("players"), json!([["Ada"]]));

    let review = desk.run("review ended.json --seconds 600 --json", 0);
    assert_eq!(review.column("event"), json!([1, 2, 3]));
    assert_eq!(review.column("score"), json!([0, 0, 1000]));
    assert_eq!(review.column("best"), json!([1000, 1000, 1000]));
    assert_eq!(review.column("lost"), json!([4, 0, 0]));
    desk.run("review ended.json --seconds 600", 0).says("4  better: pop 0");
}

#[test]
fn what_cannot_be_searched_is_refused() {
    let desk = Desk::new();
    desk.run("solve steps.level.json --json", 2).says("--out");
    desk.run("solve steps.level.json --seconds nan", 2).says("number of seconds");
    desk.run("solve steps.level.json --seconds 1 --effort 1", 2).says("cannot be used with");
    desk.run("review steps.level.json", 2).says("no moves to review");
    desk.run("record steps.level.json steps.moves.txt --player A --player B -o two.json", 0);
    desk.run("review two.json", 2).says("one-player");
}

#[test]
fn generate_proves_what_it_promises() {
    let desk = Desk::new();
    for game in ["samegame", "bubble"] {
        let generate = format!("generate {game} --size 6x4 --colors 3 --clearable --count 3");
        desk.run(&format!("{generate} -o p.json"), 0);
        assert_eq!(desk.run("check p.json --json", 0).column("proven"), json!([true, true, true]));
    }
    desk.run("generate samegame --size 1x1 --clearable", 2).says("can be cleared");
    desk.run("generate samegame --size 101x1", 2).says("1 to 100 cells wide");
    desk.run("generate bubble --size 8", 2).says("such as 15x15");
}

#[test]
fn a_printed_seed_makes_the_level_again() {
    let desk = Desk::new();
    let first = desk.run("generate samegame", 0);
    let seed = first.err.split_whitespace().last().unwrap();
    assert_eq!(desk.run(&format!("generate samegame --seed {seed}"), 0).out, first.out);
}

#[test]
fn a_level_is_generated_like_another_or_as_the_classic() {
    let desk = Desk::new();
    let made = |arguments| desk.run(arguments, 0).out.parse::<serde_json::Value>().unwrap();
    let model: serde_json::Value = desk.read("bomb.level.json").parse().unwrap();
    let like = made("generate --like bomb.level.json --seed 1");
    let shape = |level: &serde_json::Value| {
        level["board"].to_string().replace(|c| "RGBYPOCMW".contains(c), "?")
    };
    assert_eq!((shape(&like), &like["rules"]), (shape(&model), &model["rules"]));
    assert_eq!(made("generate bubble --classic")["rules"]["push"], 5);
    desk.run("generate samegame --classic", 2).says("--classic is Bubble Shooter");
    desk.run("generate samegame --size 2x1 --difficulty 5", 2).says("the nearest was 1");
}
