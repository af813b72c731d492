//! `rank` over several levels, and what every command does with a study.

use serde_json::json;

use crate::{Desk, STEPS_ID};

const STUDY: &str = include_str!("../stored/study-v1.study.json");

/// A pack of Pairs and Long, and a chat in which Eve borrows five moves of Ada's on Long.
fn week() -> Desk {
    let desk = Desk::new();
    desk.write("1.txt", "Pairs\nRRGGRR");
    desk.write("2.txt", "Long level\nRRGGBBYYPPOOCCOO");
    let mut chat = String::new();
    let games = [
        ("2.txt", "Ada", "0 0 0 0 0 0 0 0"),
        ("2.txt", "Eve", "0 0 0 0 0 2 0"),
        ("1.txt", "Ada", "2 0"),
        ("1.txt", "Bo", "0 0 0"),
    ];
    for (level, player, columns) in games {
        let moves: String = columns.split(' ').map(|col| format!("pop 0 {col}\n")).collect();
        let replay = desk.pipe(moves, &format!("record {level} - --player {player}"), 0).out;
        chat += &desk.pipe(replay, "share -", 0).out;
    }
    for level in ["1", "2"] {
        let json = desk.run(&format!("convert {level}.txt"), 0).out;
        desk.write(format!("levels/{level}.level.json"), json);
    }
    desk.run("convert levels -o week.pack.json", 0);
    desk.write("chat.txt", desk.run("share week.pack.json", 0).out + &chat + &chat);
    desk
}

#[test]
fn a_pack_gives_the_order_and_the_titles() {
    let ranked = week().run("rank chat.txt --level week.pack.json --json", 0);
    assert_eq!(ranked.column("title"), json!(["Pairs", "Pairs", "Long level", "Long level"]));
    assert_eq!(ranked.column("player"), json!(["Ada", "Bo", "Eve", "Ada"]));
    assert_eq!(ranked.column("shared_moves"), json!([0, 0, 5, 5]));
    assert_eq!(ranked.column("shared_with"), json!(["", "", "Ada", "Eve"]));
    assert_eq!(ranked.err, "skipped: chat.txt, entry 1: it is a pack, not a game\n");
}

#[test]
fn totals_are_written_four_ways() {
    let desk = week();
    let rank = |flags: &str| {
        desk.run(&format!("rank chat.txt --level week.pack.json --totals {flags}"), 0)
    };
    let relative = rank("relative --json");
    assert_eq!(relative.column("total"), json!([1996, 1000, 996]));
    assert_eq!(relative.lines()[0]["levels"][1]["points"], 996);
    assert_eq!(
        rank("score --csv").out,
        "rank,player,total,Pairs,Long level\n1,Ada,2004,1004,1000\n2,Eve,1004,0,1004\n3,Bo,1000,1000,0\n"
    );
    rank("score").says("   2  Eve     1,004      –       1,004  moves like another's on 1 level\n");
    assert_eq!(rank("score --markdown").out, format!("```\n{}```\n", rank("score").out));
    desk.run("rank chat.txt --csv --markdown", 2).says("cannot be used with");
}

#[test]
fn text_to_post_names_copies_and_has_no_hash_or_file() {
    let expected = "\
```
Long level
Rank  Player  Score  Moves
   1  Eve     1,004      7  first 5 of 7 moves as Ada
   2  Ada     1,000      8  first 5 of 8 moves as Eve
```
";
    let posted = week().run("rank chat.txt --level week.pack.json --pick 2 --markdown", 0);
    assert_eq!(posted.out, expected);
    posted.says(
        "entry 5: wrong-level: it is of a level that is not in the contest (Bo, 1,000 on Pairs)",
    );
}

#[test]
fn every_command_takes_a_study_and_none_ranks_it() {
    let desk = Desk::new();
    desk.write("s.json", STUDY);
    let code = desk.run("share s.json", 0).out;
    assert_eq!(desk.pipe(code, "convert -", 0).out, STUDY);
    assert_eq!(desk.run("convert s.json --to moves", 0).out, "pop 0 0\npop 2 0\npop 2 0\n");
    desk.run("show s.json --at 2", 0).says("Only the blues are left.");
    assert_eq!(desk.run("show s.json --json", 0).column("scores"), json!([[514]]));
    assert_eq!(desk.run("check s.json --json", 0).column("level"), json!([STEPS_ID]));
    let review = desk.run("review s.json --seconds 0.1 --json", 0);
    assert_eq!(review.column("score"), json!([1, 10, 514]));
    desk.run("render s.json -o s.gif", 0);
    desk.run("solve s.json --effort 1", 0).says("cleared");
    desk.run("verify s.json", 1).says("it is a study, not a replay");
    desk.run("rank s.json", 1).says("studies are never ranked");
    desk.pipe(STUDY.replace("pop 0 3", "pop 9 9"), "show -", 2).says("study line 2: move 2");
}

#[test]
fn no_column_shifts_with_the_input() {
    let desk = Desk::new();
    let header =
        |file| desk.run(&format!("rank {file} --csv"), 0).out.lines().next().unwrap().to_owned();
    assert_eq!(header("chat.txt"), header("steps.replay.json") + ",entry");
}

#[test]
fn verify_takes_any_level_of_a_pack() {
    let desk = Desk::new();
    desk.write("other.json", desk.pipe("pop 0 0", "record grid.csv -", 0).out);
    let verdicts = desk.run("verify steps.replay.json other.json --level both.pack.json --json", 1);
    assert_eq!(verdicts.column("reason"), serde_json::json!([null, "wrong-level"]));
}
