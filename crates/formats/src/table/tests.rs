mod choices;
mod warnings;

use repop_core::board::Indent;
use repop_core::level::{BubbleRules, Rules};

use super::*;
use crate::read;

/// The levels in `contents`, or its first refusal.
fn levels(contents: Contents) -> Result<Vec<Level>, String> {
    let level =
        |entry: super::super::Reading| Ok(entry.map_err(|it| it.to_string())?.levels()[0].clone());
    contents.unpacked().into_iter().map(level).collect()
}

/// The boards, with `/` between rows and a space between levels.
fn drawn(contents: Contents) -> String {
    let boards =
        |levels: Vec<Level>| levels.iter().map(|it| it.rows().join("/")).collect::<Vec<_>>();
    levels(contents).map_or_else(|refusal| refusal, |levels| boards(levels).join(" "))
}

fn plain(text: &str) -> String {
    drawn(Contents::of(text.as_bytes()))
}

fn level(text: &str) -> Level {
    levels(Contents::of(text.as_bytes())).unwrap_or_else(|it| panic!("{text:?}: {it}")).remove(0)
}

fn rows(text: &str) -> Vec<String> {
    plain(text).split('/').map(String::from).collect()
}

fn refusal(text: &str) -> String {
    levels(Contents::of(text.as_bytes())).unwrap_err()
}

fn bubble_rules(level: &Level) -> &BubbleRules {
    let Rules::Bubble(rules) = level.rules() else { panic!("not a bubble level") };
    rules
}

#[test]
fn every_spelling_gives_the_same_board() {
    let spellings = [
        ".G#\nRBW",
        "-g#\r\nrbw\r\n\r\n",
        "-1#\r028\r",
        "-1  1 #\n\n 0  2 8  \n",
        "\tG\t#\nR\tB\tW\n",
        ",G,#\nR, B, W\n",
        "\"\";\"G\";\"#\"\n\"R\";\"B\";\"W\"\n",
        "\".\" \"G\" \"#\"\n\"R\" \"B\" \"W\"\n",
        "\".G#\"\n\"RBW\"\n",
        ". G #,,\nR B W,,\n",
        ".,G,#,,\n,,,,\nR,B,W,,\n,,,,\n",
    ];
    for text in spellings {
        assert_eq!(rows(text), [".G#", "RBW"], "{text:?}");
    }
}

#[test]
fn a_line_that_names_the_separator_is_no_title() {
    for text in ["sep=;\nR;G\nB;Y", "\"sep=,\"\r\nR,G\r\nB,Y", "sep=\t\nR\tG\nB\tY"] {
        assert_eq!(level(text), level("RG\nBY"), "{text:?}");
    }
    assert_eq!(level("sep=,\nYard\nR,G\nB,Y").title(), "Yard");
}

#[test]
fn a_picture_of_another_kind_is_told_to_be_a_png() {
    let jpeg = b"\xff\xd8\xff\xe0\x00\x10JFIF";
    assert!(drawn(Contents::of(jpeg)).ends_with("A picture must be a PNG"));
    assert!(Import::of(jpeg, None).unwrap_err().to_string().ends_with("A picture must be a PNG"));
}

#[test]
fn a_board_may_be_one_row_or_one_column() {
    assert_eq!(rows("RRG"), ["RRG"]);
    assert_eq!(rows("0,,1"), ["R.G"]);
    assert_eq!(rows("-1\n0\n0"), [".", "R", "R"]);
}

#[test]
fn blank_fields_are_cells_where_they_cannot_be_padding() {
    assert_eq!(rows(",,\nR,G,B"), ["...", "RGB"]);
    assert_eq!(rows("R,,\nG,B,"), ["R..", "GB."]);
    assert!(refusal("R,,B\n,,\nG,B,B").starts_with("line 2: every field is blank"));
}

#[test]
fn a_first_line_of_words_is_the_title() {
    let titled = [
        ("Board 1", "Board 1\nRGB\nBGR"),
        ("Board", "Board\nRGB\nBGR"),
        ("Level 7", "Level 7\n\n0 1 2\n2 1 0"),
        ("Boom", "Boom\n\nRGB\nBGR"),
        ("Room", "Room\n0 1 2\n2 1 0"),
        ("Hard, really", "\"Hard, really\",,\n,,\nR,G,B\nB,G,R"),
        ("Été", "Été\nR;G;B\nB;G;R"),
    ];
    for (title, text) in titled {
        assert_eq!(rows(text), ["RGB", "BGR"], "{text:?}");
        assert_eq!(level(text).title(), title);
    }
}

#[test]
fn a_slip_is_never_taken_for_a_title() {
    let slips = [
        ("RzB\nBGR", "line 1: cell 2 is \"z\""),
        ("RGzB\nBGR", "line 1: cell 3 is \"z\""),
        ("R z\nB G", "line 1: cell 2 is \"z\""),
        ("0 1 9\n2 1 0", "line 1: cell 3 is \"9\""),
        ("R,blue,G\nB,G,R", "line 1: cell 2 is \"blue\""),
        ("RGB\nB R\nRGB\nRGB", "line 2: cell 2 is \" \""),
        ("R G B\nBGR\nBGR", "line 1: cell 2 is \" \""),
        ("RGB\nB G R", "line 1: cell 1 is \"RGB\""),
        ("RG\nBGR\nBGR", "line 1: it has 2 cells, where the other rows have 3"),
        ("VVV\nRRB\nRBB", "line 1: cell 1 is \"V\""),
        ("V,,Z\nR,R,B", "line 1: cell 1 is \"V\", and others are \"Z\""),
        ("red,blue\nR,B", "line 1: cell 1 is \"red\""),
        ("RGB\n\nRGB\n\nRG\n\nRGB", "line 5: it has 2 cells"),
        ("RGB\nRG\nRGB\nRG\nRGB\nR", "line 6: it has 1 cell"),
        ("Dear Ada,\nhere it is", "it is no level, pack, replay, share code or grid"),
    ];
    for (text, cause) in slips {
        assert!(refusal(text).starts_with(cause), "{text:?}: {}", refusal(text));
    }
}

#[test]
fn rows_that_are_long_and_short_in_turn_are_bubbles() {
    for text in [
        "RG*\nBX\nY.!\n.$",
        "R G *\n B X\nY . !\n . $",
        "Grapes\nR,G,*,\nB,X,\nY,.,!,\n.,$,",
        "RG*\n\nBX\n\nY.!\n\n.$",
        "RG*\nBX\nY.!\n\n.$",
        "3 4\nRG*\nBX\nY.!\n.$",
    ] {
        assert_eq!(plain(text), "RG*/BX/Y.!/.$", "{text:?}");
        assert_eq!(level(text).rules(), &Game::Bubble.into(), "{text:?}");
    }
    assert_eq!(bubble_rules(&level("RG\nBBY\nRG\nBBY")).indent, Indent::Even);
    assert!(refusal("RGB\nRG\nRGB").contains("--game bubble"));
    // Frozen Bubble's shape, but not its cells.
    let lettered = "R R R R G G G G\nB B B B Y Y Y\n".repeat(2);
    assert_eq!(level(&lettered).rules(), &Game::Bubble.into());
    let csv = "1,1,2,2,3,3,1,1\n2,3,3,0,1,2,2\n".repeat(2);
    assert_eq!(level(&csv).rules(), &Game::Bubble.into());
    assert!(Import::in_doubt(csv.replace(',', " ").as_bytes(), None).is_some());
}

#[test]
fn a_deep_field_gets_room_above_the_line() {
    let rows = |text: String| bubble_rules(&level(&text)).rows;
    assert_eq!(rows("RGB\nRG\n".repeat(5)), 12);
    assert_eq!(rows("RGB\nRG\n".repeat(10)), 26);
    assert_eq!(rows("RGB\nRG\n".to_owned() + &"...\n..\n".repeat(10)), 12);
}

#[test]
fn blocks_make_a_pack_unless_the_empty_lines_are_strays() {
    for (text, boards) in [
        ("RRG\nGGR\n\nBBY\nYYB", "RRG/GGR BBY/YYB"),
        ("RRG\n\nGGR\n\n\n\nBBY\n\nYYB", "RRG/GGR BBY/YYB"),
        ("R,R,G\nG,G,R\n,,\nB,B,Y\nY,Y,B\n,,", "RRG/GGR BBY/YYB"),
        ("R,R,G\nG,G,R\n,,\nB,B,", "RRG/GGR BB"),
        ("RRG\nGGR\n\nBB", "RRG/GGR BB"),
        ("RRG\n\nBB", "RRG BB"),
        ("RG\nB\nRG\nB\nRG\n\nRR\nB\nRR\nB", "RG/B/RG/B/RG RR/B/RR/B"),
        ("Level 1\nRRG\n\nLevel 2\n\nBBY\nYYB", "RRG BBY/YYB"),
        ("RRG\nGGR\n\nBBY", "RRG/GGR/BBY"),
        ("RRG\n\nGGR\n\nBBY", "RRG/GGR/BBY"),
    ] {
        assert_eq!(plain(text), boards, "{text:?}");
    }
    assert!(refusal("RR\nGG\n\nBB\nYz").starts_with("level 2: line 5: cell 2"));
}

#[test]
fn a_pack_and_its_levels_keep_their_titles() {
    let titles = |text: &str| {
        let [Ok(Item::Pack(pack))] = &read(text.as_bytes())[..] else { panic!("{text:?}") };
        [pack.title(), pack.levels()[0].title(), pack.levels()[1].title()].join("|")
    };
    assert_eq!(titles("My set\n\nRR\nGG\n\nBB\nYY"), "My set||");
    assert_eq!(titles("First\nRR\nGG\n\nLast\nBB\nYY"), "|First|Last");
    assert_eq!(titles("My set\n\nFirst\nRR\nGG\n\nLast\nBB\nYY"), "My set|First|Last");
}

#[test]
fn a_size_or_a_count_is_skipped_unless_it_may_be_a_row() {
    for (text, boards) in [
        ("2 3 2\n1 1 2\n2 1 1", "GGB/BGG"),
        ("3 2\n1 1 2\n2 1 1", "GGB/BGG"),
        ("3,2,\n1,1,2\n2,1,1", "GGB/BGG"),
        ("Steps\n2 3\n\nGGB\nBGG", "GGB/BGG"),
        ("1\n\nGGB\nBGG", "GGB/BGG"),
        ("2\nRR\nGG\n\nBB", "RR/GG BB"),
        ("2\n\n2 1\nRR\n\n2 2\nBB\nYY", "RR BB/YY"),
        ("2 3 2\n1 3 2\n2 1 1", "BYB/GYB/BGG"),
        ("4 3 2\n1 1 2\n2 1 1", "PYB/GGB/BGG"),
        ("1\n0\n0", "G/R/R"),
        ("1,2,\n1,2,", "GB/GB"),
        ("COLUMN\n1\n0", "G/R"),
        ("Steps\n\n1 0 3\n\n1 3 3\n\n0 4 2", "GRY/GYY/RPB"),
    ] {
        assert_eq!(plain(text), boards, "{text:?}");
    }
    assert_eq!(level(&format!("12 1\n{}", "1 ".repeat(12))).title(), "");
}

#[test]
fn the_rows_in_another_programs_json_are_found() {
    for (text, boards) in [
        ("[[1,2],[2,1]]", "GB/BG"),
        (r#"[["R", null], ["g", -1]]"#, "R./G."),
        (r#"["RRG", "GGR"]"#, "RRG/GGR"),
        (r#"{"size": [2, 2], "tags": ["easy", "tiny"], "map": {"rows": ["RG", "GR"]}}"#, "RG/GR"),
        (r#"{"note": "Two lines\nof some words", "board": "RG\nGR"}"#, "RG/GR"),
        (r#"{"levels": [{"grid": [[0, 0]]}, {"grid": [[1, 1]]}]}"#, "RR GG"),
        (r#"{"levels": [[[0, 0]], [[1, 1]]]}"#, "RR GG"),
        (r#"{"levels": [["RR", "GG"], ["BB", "YY"]]}"#, "RR/GG BB/YY"),
        (r#"{"level9": [[0, 0]], "level10": [[1, 1]]}"#, "RR GG"),
        ("[Level 1]\nRRG\nGGR", "RRG/GGR"),
    ] {
        assert_eq!(plain(text), boards, "{text}");
    }
    assert_eq!(level(r#"{"name": "Steps", "rows": [[0, 0]]}"#).title(), "Steps");
    for (text, cause) in [
        (r#"{"grid": [[1, 2]], "spawn": [[0, 0]]}"#, r#"several keys, "grid", "spawn""#),
        ("[[1,2],[2,1],[2,1,1,1]]", "row 3: it has 4 cells"),
        ("[[1,2],[2,1],]", "not valid JSON"),
        ("[1, 2]", "no list of rows"),
        (r#"{"version": 1, "game": "samegame", "board": ["RR"]}"#, "it has no `format`"),
        (r#"{"format": "repop-levl", "board": ["RR"]}"#, "its `format` is"),
    ] {
        assert!(refusal(text).contains(cause), "{text}: {}", refusal(text));
    }
}

#[test]
fn a_fence_is_looked_into() {
    let about = About { note: "```".into(), ..About::default() };
    let level = Level::new(Game::Bubble, &["RRG"]).unwrap().with_about(about).unwrap();
    let (json, line) = (level.to_json(), level.to_json().replace('\n', ""));
    for text in [
        format!("```json\n{json}```\n"),
        format!("Try this:\r\n```\r\n{json}\r\n```\r\nHave fun"),
        format!("```{line}```"),
    ] {
        assert_eq!(read(text.as_bytes()), [Ok(Item::Level(level.clone()))], "{text}");
    }
    assert_eq!(plain("```\nRRG\nGGR\n```\nand\n```\nBB\n```"), "RRG/GGR BB");
}
