use super::*;
use crate::board::{Colour, Indent};
use crate::formats::read;
use crate::level::{BubbleRules, Rules};

/// The levels in `contents`, or its first refusal.
fn levels(contents: Contents) -> Result<Vec<Level>, String> {
    let level =
        |entry: super::super::Entry| Ok(entry.map_err(|it| it.to_string())?.levels()[0].clone());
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

fn imported(bytes: impl AsRef<[u8]>, game: Game, empty: Option<&str>) -> Contents {
    let mut import = Import::of(bytes.as_ref(), None).unwrap().unwrap();
    import.set_game(game);
    import.set_empty(empty.map(String::from));
    import.contents()
}

fn bubble_rules(level: &Level) -> &BubbleRules {
    let Rules::Bubble(rules) = level.rules() else { panic!("not a bubble level") };
    rules
}

/// A PNG of `rows`, in which each letter has a paint and a `.` is transparent.
fn png(rows: &[&str], (width, height): (u32, u32)) -> Vec<u8> {
    let pixel = |at: u32| {
        let row = rows[(at / width) as usize * rows.len() / height as usize].as_bytes();
        match row[(at % width) as usize * row.len() / width as usize] {
            b'r' => [255, 0, 0, 255],
            b'd' => [150, 20, 30, 255],
            b'g' => [0, 255, 0, 255],
            b'b' => [0, 0, 255, 200],
            b'm' => [255, 0, 255, 255],
            b'w' => [255; 4],
            _ => [at as u8, 9, 9, 0],
        }
    };
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    let samples: Vec<u8> = (0..width * height).flat_map(pixel).collect();
    encoder.write_header().unwrap().write_image_data(&samples).unwrap();
    bytes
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

#[test]
fn other_cells_are_named_until_a_game_is_given() {
    let fruit = "fig,red,fig\nyam,G,Fig";
    assert!(refusal(fruit).contains(r#""fig", and others are "red", "yam""#), "{}", refusal(fruit));
    assert!(refusal(fruit).contains("convert --game"));
    for (text, empty, boards) in [
        (fruit, None, "BRB/YGB"),
        (fruit, Some("FIG"), ".R./BG."),
        ("vvv\naad\nadd", None, "RRR/GGB/GBB"),
        ("10 20\n20 1", None, "RB/BG"),
        ("0 1\n9 2", Some("0"), ".R/WG"),
        ("🟥⬜\u{fe0f}\n🟥🟥", Some("⬜"), "R./RR"),
    ] {
        assert_eq!(drawn(imported(text, Game::SameGame, empty)), boards, "{text:?}");
    }
    let ten = drawn(imported("0 1 2 3 4 5 6 7 8 9", Game::SameGame, None));
    assert_eq!(ten, "it needs 10 colours, and there are nine: none is left for \"9\"");
}

#[test]
fn bubble_rows_of_one_length_are_padded_or_equal() {
    let level = |text| levels(imported(text, Game::Bubble, Some("0"))).unwrap().remove(0);
    let (padded, equal) = (level("1,2,3\n2,2,0\n0,0,1"), level("1,2,3\n2,2,1\n0,0,1"));
    assert_eq!(padded.rows(), ["RGB", "GG", "..R"]);
    assert_eq!(equal.rows(), ["RGB", "GGR", "..R"]);
    assert_eq!([&padded, &equal].map(|level| bubble_rules(level).equal_rows), [false, true]);
}

#[test]
fn pixel_art_gives_its_cells_however_it_was_enlarged() {
    for size in [(4, 2), (12, 6), (640, 320), (203, 101)] {
        let picture = png(&["r.gm", "dbbw"], size);
        assert_eq!(drawn(Contents::of(&picture)), "R.GM/RBBW", "{size:?}");
    }
    assert_eq!(drawn(Contents::of(&png(&["r"], (2, 2)))), "RR/RR");
    assert_eq!(drawn(imported(png(&["rwg"], (3, 1)), Game::SameGame, Some("white"))), "R.G");
}

#[test]
fn a_large_picture_needs_a_size_and_a_huge_one_is_not_decoded() {
    let row = "rrg".repeat(20) + &"b.b".repeat(20);
    let stripes = png(&[&row], (120, 9));
    assert!(drawn(Contents::of(&stripes)).contains("--size"));
    assert_eq!(drawn(Import::of(&stripes, Some((2, 1))).unwrap().unwrap().contents()), "RB");
    assert!(drawn(Contents::of(&stripes[..60])).starts_with("it is a damaged PNG"));

    let mut header = Vec::new();
    drop(png::Encoder::new(&mut header, 50_000, 50_000).write_header());
    assert!(drawn(Contents::of(&header)).starts_with("the picture is 50000x50000, over the limit"));
}

#[test]
fn only_what_can_be_read_two_ways_is_in_doubt() {
    let offer = |text: &str, wanted| {
        Import::in_doubt(text.as_bytes(), wanted).map(|it| (it.game(), drawn(it.contents())))
    };
    for settled in
        ["RRG\nGGR", "RGB\nRG\nRGB\nRG", "Dear Ada,\nhere it is", "RGBY\nRG", "2:1,1,2,2"]
    {
        assert_eq!(offer(settled, None), None, "{settled:?}");
    }
    for (text, wanted, game, board) in [
        ("1 0\n0 1", None, Game::SameGame, "GR/RG"),
        ("1 0\n2 1", None, Game::SameGame, "R./GR"),
        ("112\n010", Some(Game::Bubble), Game::Bubble, "RRG/.R"),
        ("RRG\nGGR", Some(Game::Bubble), Game::Bubble, "RRG/GGR"),
        ("RGB\nRG", None, Game::Bubble, "RGB/RG"),
        ("R,G,B\nR,G,\nB,B,B", None, Game::Bubble, "RGB/RG/BBB"),
    ] {
        assert_eq!(offer(text, wanted), Some((game, board.to_owned())), "{text:?}");
    }
}

#[test]
fn a_chosen_meaning_outlasts_a_change_of_game_or_size() {
    let mut import = Import::in_doubt(&png(&["rd", "gg"], (2, 2)), None).unwrap();
    import.set_meaning(1, Colour::Orange.into());
    import.set_meaning(2, Meaning::Wall);
    import.set_longer_side(4);
    assert_eq!(drawn(import.contents()), "RROO/RROO/####/####");
    import.set_game(Game::Bubble);
    assert_eq!(drawn(import.contents()), "RROO/RROO/GGGG/GGGG");
}
