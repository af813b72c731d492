//! `show`, `record`, `verify`, `rank`, `check`, `share` and `completions`.

use serde_json::json;

use crate::{Desk, Printed, STEPS_ID};

#[test]
fn show_gives_any_position_of_a_replay() {
    let desk = Desk::new();
    let expected = json!({"board": ["..GB", ".GGB", "GGBB"], "scores": [1], "outcome": "playing", "level": STEPS_ID});
    assert_eq!(desk.run("show steps.replay.json --at 1 --json", 0).lines(), [expected]);
    desk.run("show steps.replay.json", 0).says("after move 3 of 3: 514 points, cleared");
    desk.run("show steps.replay.json --at 4", 2).says("past the end");
    desk.run("show steps.level.json", 0).says("     0 1 2 3\n  0  R G G B\n");
}

#[test]
fn show_gives_the_whole_field_and_the_hand() {
    let shown = Desk::new().run("show bomb.replay.json --at 1 --json", 0);
    assert_eq!(shown.column("board"), json!([["XR.*X", "G..!", ".....", "....", "....."]]));
    assert_eq!(shown.column("hand"), json!(["RG"]));
}

#[test]
fn a_pack_of_several_needs_a_pick() {
    let desk = Desk::new();
    desk.run("show both.pack.json", 2).says("holds 2 levels: choose one with --pick");
    desk.run("show both.pack.json --pick 3", 2).says("holds only 2 levels");
    let picked = desk.run("show both.pack.json --pick 2 --json", 0);
    assert_eq!(picked.column("level"), json!([STEPS_ID]));
}

#[test]
fn what_record_seals_verify_accepts() {
    let desk = Desk::new();
    desk.run("record steps.level.json steps.moves.txt --player Ada --player Bo -o duel.json", 0);
    let verdict = &desk.run("verify duel.json --level steps.level.json --json", 0).lines()[0];
    // Three reds, then five greens, then four blues and the bonus.
    assert_eq!(verdict["scores"], json!([1 + 4 + 500, 9]));
    assert_eq!((&verdict["players"], &verdict["events"]), (&json!(["Ada", "Bo"]), &json!(3)));
    assert!(verdict.get("entry").is_none() && !desk.read("duel.json").contains("solution"));
}

#[test]
fn record_names_the_line_of_a_bad_move_and_writes_nothing() {
    let desk = Desk::new();
    let record = "record steps.level.json - -o out.json";
    desk.pipe("pop 0 0\n\npop 0 0\n", record, 1)
        .says("line 3: `pop 0 0` is illegal: there is no tile");
    desk.pipe("pop 0 0\npop one 0\n", record, 2).says("line 2: \"pop one 0\" is not a move");
    assert!(!desk.path().join("out.json").exists());
    desk.pipe("", "record bomb.level.json - --player A --player B", 2)
        .says("cannot have 2 players");
    desk.pipe("", "record steps.level.json - -o missing/out.json", 2)
        .says("cannot write missing/out.json");
}

#[test]
fn verify_walks_a_folder_in_path_order_and_goes_on_past_a_bad_file() {
    let desk = Desk::new();
    let good = desk.read("steps.replay.json");
    desk.write("in/b/c.replay.json", good.replace("514", "999"));
    desk.write("in/c.replay.json", &good);
    desk.write("in/a.replay.json", "{");
    desk.write("in/notes.txt", "no replay");
    let verdicts = desk.run("verify in --json", 1);
    assert_eq!(verdicts.column("reason"), json!(["unreadable", "wrong-result", null]));
    desk.run("verify in", 1).says("1 valid, 2 invalid");
    desk.run("verify in/c.replay.json --level bomb.level.json", 1).says("wrong-level");
    desk.run("verify steps.level.json", 1).says("it is a level, not a replay");
}

#[test]
fn a_path_that_leads_to_nothing_is_no_verdict() {
    let desk = Desk::new();
    desk.write("empty/notes.txt", "");
    desk.run("verify empty", 2).says("there is no *.replay.json in it");
    for arguments in
        ["verify steps.replay.json gone", "rank gone", "check gone", "show gone", "gone"]
    {
        let printed = desk.run(arguments, 2);
        printed.says("cannot read gone");
        assert_eq!(printed.out, "");
    }
}

#[test]
fn nothing_uses_or_reseals_an_invalid_replay() {
    let desk = Desk::new();
    desk.write("forged.json", desk.read("steps.replay.json").replace("[\"\"]", "[\"Eve\"]"));
    for command in ["show", "share", "convert", "convert --to moves"] {
        let printed = desk.run(&format!("{command} forged.json"), 1);
        printed.says("broken-seal");
        assert_eq!(printed.out, "");
    }
}

#[test]
fn rank_writes_one_table_three_ways() {
    let desk = Desk::new();
    desk.write("row.txt", "RRGGRR");
    desk.pipe("pop 0 0\npop 0 0\npop 0 0", "record row.txt - --player =Ada -o 1.json", 0);
    desk.pipe("pop 0 2\npop 0 0", "record row.txt - --player 李\x1b -o 2.json", 0);
    desk.pipe("pop 0 2", "record row.txt - -o 3.json", 0);
    let rank = |flag: &str| desk.run(format!("rank 1.json 2.json 3.json {flag}").trim_end(), 0);

    let table = rank("");
    table.says("Rank  Player    Score  Moves  Entry\n   1  李\\u{1b}  1,004      2  2.json\n   2  =Ada      1,000      3  1.json\n");
    assert_eq!(table.err, "left out: 3.json: the game is unfinished\n");
    assert_eq!(rank("--json").column("player"), json!(["李\x1b", "=Ada"]));
    let csv = rank("--csv");
    csv.says("level,rank,file,player,score,events,line,shared_line,assisted,title,shared_moves,shared_with\n");
    csv.says(",2,1.json,'=Ada,1000,3,");
    desk.run("rank 3.json", 1).says("no entry could be ranked");
}

#[test]
fn check_fails_only_what_cannot_be_played() {
    let desk = Desk::new();
    let pack = desk.run("check both.pack.json --json", 0);
    assert_eq!(pack.column("entry"), json!([1, 2]));
    assert_eq!(pack.column("proven"), json!([false, true]));
    desk.pipe("RRG", "check -", 0).says("it has only 1 green tile");
    desk.pipe("RG\nGR", "check -", 1).says("over before it starts");
    let level = desk.read("steps.level.json");
    desk.pipe(level.replace("pop 0 0", "pop 9 9"), "check -", 1).says("Move 1 of the solution");
    desk.pipe(level.replace("514]", "515]"), "check -", 0).says("Three stars take 515");
    let mixed = desk.pipe("{", "check - steps.level.json --json", 1);
    assert_eq!(mixed.column("ok"), json!([false, true]));
}

#[test]
fn a_code_holds_a_solution_only_when_asked() {
    let desk = Desk::new();
    for (share, proven) in
        [("share both.pack.json", false), ("share both.pack.json --with-solution", true)]
    {
        let code = desk.run(share, 0).out;
        let checked = desk.run(&format!("check --json {}", code.trim()), 0);
        assert_eq!(checked.column("proven"), json!([false, proven]));
    }
}

#[test]
fn each_code_in_a_chat_gets_its_own_verdict() {
    let desk = Desk::new();
    let chat = desk.read("chat.txt");
    let cut = &chat[..100];
    let verdicts = desk.pipe(format!("{cut} oops, again:\n{chat}"), "verify - --json", 1);
    assert_eq!(verdicts.column("entry"), json!([1, 2, 3]));
    assert_eq!(verdicts.column("scores"), json!([null, [514], [30]]));
    desk.run("show chat.txt", 2).says("holds 2 share codes");
    desk.run("show chat.txt --pick 2", 0).says("Short fuse");
}

#[test]
fn completions_know_the_flags() {
    Desk::new().run("completions bash", 0).says("--best-per-player");
}

#[test]
fn the_sample_replays_are_valid() {
    let samples = concat!(env!("CARGO_MANIFEST_DIR"), "/replays");
    let verdicts = Printed::by(Desk::new().command("verify --json").arg(samples), 0);
    let outcomes = ["cleared", "cleared", "stuck", "stuck", "cleared", "playing", "stuck"];
    assert_eq!(verdicts.column("outcome"), json!(outcomes));
}
