//! Outside formats, `convert`, and files as people and their programs save them.

use serde_json::{Value, json};

use crate::{Desk, STEPS_ID};

fn ids(desk: &Desk, contents: impl Into<Vec<u8>>) -> Value {
    desk.pipe(contents, "check - --json", 0).column("level")
}

#[test]
fn each_format_is_known_by_its_content() {
    let desk = Desk::new();
    let board = |arguments: &str| {
        desk.run(&format!("show --json {arguments}"), 0).lines()[0]["board"].clone()
    };
    for arguments in [
        "grid.txt",
        "map.tmx",
        "sgt-ids.txt --pick 1",
        "sgt.sav --at 0",
        "4x3c3s2:1,2,2,3,1,1,2,3,2,2,3,3",
    ] {
        assert_eq!(board(arguments), json!(["RGGB", "RRGB", "GGBB"]), "{arguments}");
    }
    assert_eq!(board("grid.csv"), json!(["RG.BB", "RG#BY", "GGRYY", "BBRRY"]));
    assert_eq!(board("frozen-bubble.txt --pick 2")[0], "..POOC..");
    // After the restart: three reds and five greens. The four blues were undone.
    assert_eq!(desk.run("verify sgt.sav --json", 0).column("scores"), json!([[1 + 9]]));
}

#[test]
fn how_a_file_was_saved_makes_no_difference() {
    let desk = Desk::new();
    let utf16 = |text: &str| {
        "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
    };
    let outside =
        ["grid.txt", "grid.csv", "sgt-ids.txt", "sgt.sav", "frozen-bubble.txt", "chat.txt"];
    for name in outside.into_iter().chain(["both.pack.json", "bomb.replay.json"]) {
        let text = desk.read(name);
        let mut variants: Vec<Vec<u8>> = vec![utf16(&text), format!("\u{feff}\n{text}\n\n").into()];
        let ends = ["\r\n", "\r", "  \n", "\t\n", "\n\n"];
        variants.extend(ends.map(|end| text.replace('\n', end).into()));
        if outside.contains(&name) {
            variants.extend([text.to_lowercase().into(), text.to_uppercase().into()]);
        }
        let clean = ids(&desk, text);
        for (index, variant) in variants.into_iter().enumerate() {
            assert_eq!(ids(&desk, variant), clean, "{name}, variant {index}");
        }
    }
}

#[test]
fn a_trip_through_json_changes_nothing() {
    let desk = Desk::new();
    for (name, format) in [
        ("sgt-ids.txt", "sgt"),
        ("frozen-bubble.txt", "frozen-bubble"),
        ("steps.replay.json", "json"),
    ] {
        let json = desk.run(&format!("convert {name}"), 0).out;
        let back = desk.pipe(json, &format!("convert - --to {format}"), 0);
        assert_eq!((back.out, back.err), (desk.read(name), String::new()));
    }
    let grid = desk.run("convert grid.csv --to grid", 0).out;
    assert_eq!(grid, "Courtyard\nRG.BB\nRG#BY\nGGRYY\nBBRRY\n");
}

#[test]
fn moves_come_from_a_replay_or_a_solution() {
    let desk = Desk::new();
    let moves = |file| desk.run(&format!("convert {file} --to moves"), 0).out;
    assert_eq!(moves("bomb.replay.json"), "swap\nshoot 0\nshoot -200\n");
    assert_eq!(moves("steps.level.json"), "pop 0 0\npop 2 0\npop 2 0\n");
    desk.run("convert bomb.level.json --to moves", 2).says("no `solution`");
}

#[test]
fn what_a_format_cannot_hold_is_named() {
    let desk = Desk::new();
    desk.run("convert steps.level.json --to grid", 2).says("`clear_bonus` is 1000, not 500");
    desk.run("convert both.pack.json --to grid", 2).says("--pick");
    desk.run("convert both.pack.json --to sgt", 2)
        .says("level 1: it holds no Bubble Shooter level");
    desk.run("convert bomb.level.json --to frozen-bubble", 2).says("it holds no stone");
    let usual = desk.read("steps.level.json").replace("\"clear_bonus\": 500", "");
    desk.pipe(usual, "convert - --to grid", 0).says("no place for the stars, solution");
}

#[test]
fn a_folder_of_levels_becomes_a_pack() {
    let desk = Desk::new();
    desk.write("mine/2.level.json", desk.read("steps.level.json"));
    desk.write("mine/1.pack.json", desk.read("both.pack.json"));
    let ids = ids(&desk, desk.run("convert mine", 0).out);
    assert_eq!(ids.as_array().unwrap()[1..], [STEPS_ID, STEPS_ID]);
}

#[test]
fn a_bad_level_in_a_set_costs_only_itself() {
    let desk = Desk::new();
    desk.write("set.txt", desk.read("frozen-bubble.txt").replacen('3', "8", 1));
    let cause = "level 1: line 1: \"8\" is no cell";
    let second = ids(&desk, desk.read("frozen-bubble.txt"))[1].clone();

    let checked = desk.run("check set.txt --json", 1);
    checked.says("level 1: line 1");
    assert_eq!(checked.column("level"), json!([null, second]));
    desk.run("show set.txt --pick 1", 2).says(cause);
    let converted = desk.run("convert set.txt", 0);
    converted.says(cause);
    assert_eq!(ids(&desk, converted.out), json!([second]));
}

#[test]
fn json_is_told_from_a_chat_that_is_json() {
    let desk = Desk::new();
    let chat = desk.read("chat.txt");
    let verdicts = desk.pipe(json!({"messages": [chat]}).to_string(), "verify - --json", 0);
    assert_eq!(verdicts.column("entry"), json!([1, 2]));

    let mut level: Value = serde_json::from_str(&desk.read("steps.level.json")).unwrap();
    level["note"] = json!(chat);
    assert_eq!(ids(&desk, level.to_string()), json!([STEPS_ID]));
    desk.pipe(level.to_string().trim_end_matches('}'), "show -", 2).says("cut off");
}

#[cfg(target_os = "linux")]
#[test]
fn a_path_may_hold_any_bytes() {
    use std::os::unix::ffi::OsStrExt;

    let desk = Desk::new();
    let name = std::ffi::OsStr::from_bytes(b"\xc3\xa9t\xc3\xa9 \xff\x1b.replay.json");
    crate::Printed::by(desk.command("convert steps.replay.json -o").arg(name), 0);
    crate::Printed::by(desk.command("verify").arg(name), 0)
        .says("valid    été \u{fffd}\\u{1b}.replay.json");
    assert_eq!(desk.run("verify . --json", 0).lines().len(), 3);
}

#[test]
fn a_foreign_table_is_read_as_the_flags_say() {
    let desk = Desk::new();
    desk.write("fruit.csv", "fig,fig,red\nyam,none,none\n");
    desk.run("show fruit.csv", 2).says("convert --game");
    let converted = desk.run("convert fruit.csv --game bubble --empty none", 0);
    let level: Value = serde_json::from_str(&converted.out).unwrap();
    assert_eq!((&level["game"], &level["board"]), (&json!("bubble"), &json!(["GGR", "B."])));
    converted.says("fig   green    2 cells");
    desk.run("convert fruit.csv --game samegame --empty nil", 0).says("no cell is \"nil\"");
    desk.run("convert fruit.csv --size 2x2", 2).says("--size scales a picture");
    desk.run("convert steps.level.json --game bubble", 2).says("no table or picture");
}

#[test]
fn a_picture_is_a_level_in_any_command() {
    let desk = Desk::new();
    let board = |printed: crate::Printed| printed.lines()[0]["board"].clone();
    assert_eq!(board(desk.run("show steps.png --json", 0)), json!([".GGB", "RRGB", "GGBB"]));
    let scaled = desk.run("convert steps.png --size 8x3 --to grid", 0);
    assert_eq!(scaled.out, "..GGGGBB\nRRRRGGBB\nGGGGBBBB\n");
}

#[test]
fn a_bots_moves_count_from_the_bottom_left() {
    let desk = Desk::new();
    let recorded = desk.pipe("0 2 here goes\n0 0\n0 0\n", "record steps.level.json - --xy", 0);
    let moves = desk.pipe(recorded.out, "convert - --to moves", 0).out;
    assert_eq!(moves, "pop 0 0\npop 2 0\npop 2 0\n");
    for reading in ["use --xy", "write `pop 0 2`"] {
        desk.pipe("0,2", "record steps.level.json -", 2).says(reading);
    }
    desk.pipe("pop 0 2", "record steps.level.json - --xy", 2).says("not a column and a height");
    desk.pipe("0 3", "record steps.level.json - --xy", 1).says("line 1: `0 3` is illegal");
    desk.pipe("0 0", "record bomb.level.json - --xy", 2).says("is for SameGame");
}

#[test]
fn a_flat_list_is_flipped_and_every_command_names_what_it_leaves_out() {
    let desk = Desk::new();
    desk.write("flat.json", r#"{"width": 3, "moves": 4, "grid": ["r", "r", "g", "b", "b", "g"]}"#);
    assert_eq!(desk.run("convert flat.json --flip --to grid", 0).out, "BBG\nRRG\n");
    for command in ["show", "check", "convert", "convert --flip", "share", "analyse"] {
        let warnings = desk.run(&format!("{command} flat.json"), 0).err;
        assert_eq!(
            warnings.matches("flat.json: the key \"moves\" was left out").count(),
            1,
            "{command}"
        );
    }
}
