//! Input that is damaged, endless or past a limit, and folders with traps in them.

use crate::{Desk, invariants};

const PARSERS: [fn(&[u8]); 7] = [
    invariants::json,
    invariants::share_code,
    invariants::grid,
    invariants::sgt_id,
    invariants::sgt_save,
    invariants::frozen_bubble,
    invariants::move_list,
];

#[test]
fn every_parser_takes_every_sample_with_a_piece_cut_out() {
    let (desk, mut random) = (Desk::new(), fastrand::Rng::with_seed(1));
    let mut samples: Vec<_> =
        desk.path().read_dir().unwrap().map(|sample| sample.unwrap().path()).collect();
    samples.sort();
    for sample in samples.into_iter().map(|path| std::fs::read(path).unwrap()) {
        for _ in 0..40 {
            let from = random.usize(..sample.len());
            let to = sample.len().min(from + random.choice([1, 2, 10, 1000]).unwrap());
            let damaged = [&sample[..from], &sample[to..]].concat();
            PARSERS.iter().for_each(|holds_for| holds_for(&damaged));
        }
    }
}

#[test]
fn a_refusal_names_the_limit() {
    let desk = Desk::new();
    let (level, replay) = (desk.read("steps.level.json"), desk.read("steps.replay.json"));
    let event = r#"{"move": "swap", "hash": "00000000"},"#;
    let long = replay.replace("\"events\": [", &format!("\"events\": [{}", event.repeat(50_000)));
    let levels = [&*level; 1001].join(",");
    let pack = format!(r#"{{"format": "repop-pack", "version": 1, "levels": [{levels}]}}"#);
    let cases = [
        (" ".repeat(16 << 20) + &level, "16 MiB"),
        (level.replace("500}", &"[".repeat(100_000)), "limit of 16 levels"),
        (long, "limit of 50,000"),
        (pack, "limit of 1,000"),
        ("R".repeat(101), "limit is 100"),
        ("R".repeat(100_000), "limit of 100 cells"),
        ("R\n".repeat(101), "limit is 1 to 100"),
        ("R\n".repeat(100_000), "limit of 100 rows"),
        (desk.read("sgt-ids.txt").repeat(501), "limit of 1,000 levels"),
        (desk.read("frozen-bubble.txt").repeat(501), "limit of 1,000 levels"),
        (desk.read("sgt.sav") + &"MOVE:2:M0\n".repeat(50_000), "limit of 50,000"),
        ("repop1:".repeat(10_001), "limit of 10,000 share codes"),
    ];
    for (contents, limit) in cases {
        desk.write("large", contents);
        desk.run("show large", 2).says(limit);
    }
}

#[test]
fn what_is_no_level_is_refused_as_such() {
    let desk = Desk::new();
    desk.pipe(*b"\x89PNG\r\n", "show -", 2).says("not text");
    desk.pipe("", "show -", 2).says("it is empty");
    desk.pipe("{}", "show -", 2).says("it has no `format`");
    desk.pipe(r#"{"format": "tiled"}"#, "show -", 2).says("its `format` is \"tiled\"");
    desk.pipe("Dear Ada,\nhere it is.", "show -", 2).says("it is no level");
}

#[test]
fn a_name_cannot_steer_the_terminal() {
    let desk = Desk::new();
    let record =
        desk.run("record steps.level.json steps.moves.txt --player \x1b[2J\u{9b}\u{202e}", 0);
    for command in
        ["show", "verify", "verify --json", "rank", "rank --json", "rank --csv", "convert"]
    {
        let printed = desk.pipe(record.out.as_str(), &format!("{command} -"), 0);
        printed.says("[2J");
        assert!(!printed.out.contains(['\x1b', '\u{9b}', '\u{202e}']), "{command}");
    }
}

#[test]
fn a_closed_pipe_changes_no_exit_status() {
    let desk = Desk::new();
    for (arguments, status) in
        [(["completions", "zsh"], 0), (["verify", "."], 0), (["verify", "grid.txt"], 1)]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_repop"));
        command.current_dir(desk.path()).args(arguments);
        command.stderr(writer.try_clone().unwrap()).stdout(writer);
        assert_eq!(command.status().unwrap().code(), Some(status), "{arguments:?}");
    }
}

#[cfg(unix)]
#[test]
fn an_endless_stream_ends() {
    Desk::new().run("show /dev/zero", 2).says("16 MiB");
}

#[cfg(unix)]
#[test]
fn a_link_loop_or_a_pipe_does_not_stop_the_rest() {
    use std::os::unix::fs::symlink;

    let desk = Desk::new();
    desk.write("in/z.replay.json", desk.read("steps.replay.json"));
    let folder = desk.path().join("in");
    symlink(&folder, folder.join("loop")).unwrap();
    symlink("itself.replay.json", folder.join("itself.replay.json")).unwrap();
    symlink("z.replay.json", folder.join("link.replay.json")).unwrap();
    assert_cmd::Command::new("mkfifo").arg(folder.join("pipe.replay.json")).assert().success();
    assert_eq!(
        desk.run("verify in --json", 1).column("valid"),
        serde_json::json!([false, true, false, true])
    );
}
