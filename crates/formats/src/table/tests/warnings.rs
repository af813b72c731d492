//! What is not cells: labels, words round a table, other keys, and other programs' grids.

use std::io::Write;

use super::*;

/// The boards, read with any cells, and the warnings.
fn told(text: impl AsRef<[u8]>) -> (String, Vec<String>) {
    let contents =
        Import::of(text.as_ref(), None).map_or_else(Contents::from, |it| it.unwrap().contents());
    let warnings = contents.warnings.clone();
    (drawn(contents), warnings)
}

#[test]
fn each_line_that_is_not_cells_is_named() {
    let (columns, rows) = (
        "line 1 was taken for the columns' labels",
        "the first column was taken for the rows' labels",
    );
    let cases: [(&str, &str, &[&str]); 23] = [
        ("\"V1\" \"V2\"\n\"1\" 1 2\n\"2\" 2 2", "GB/BB", &[columns, rows]),
        (
            "0,1\n1,2\n2,1",
            "RG/GB/BG",
            &["the first column was taken as cells. If it labels the rows, delete it"],
        ),
        ("12345\n11223\n11223", "GBYPO/GGBBY/GGBBY", &[]),
        (
            "1 2 3 4 5\n1 1 2 2\n1 1 2 2 3\n1 1 2 2",
            "GBYPO/GGBB/GGBBY/GGBB",
            &["line 1 was taken as cells. If it labels the columns, delete it"],
        ),
        ("Blue Gem\nR G B\nR R B", "RGB/RRB", &["line 1, \"Blue Gem\", was taken for a title"]),
        ("# board\n0 2\n2 2", "RB/BB", &["line 1, \"# board\", was taken for a title"]),
        (
            "R,G,B\nR,R,B\nmoves,20,",
            "RGB/RRB",
            &["line 3, \"moves,20\", was left out: it is not a row"],
        ),
        (
            r#"{"map": "RG\nRR\nBB\nby me"}"#,
            "RG/RR/BB",
            &["the key \"map\" has text in which line 4, \"by me\", was left out: it is not a row"],
        ),
        (
            ",,,\n,0,1,\n0,R,G,\n1,B,B,\n,,,",
            "RG/BB",
            &["line 2 was taken for the columns' labels", rows],
        ),
        (",0,1\n0,R,G\n1,B,B", "RG/BB", &[columns, rows]),
        (",0,1\n0,0,1\n1,1,0", "RG/GR", &[columns, rows]),
        ("  0 1 2\n0 R G G\n1 B B R", "RGG/BBR", &[columns, rows]),
        ("\"\",\"V1\",\"V2\"\n\"1\",\"R\",\"G\"\n\"2\",\"B\",\"B\"", "RG/BB", &[columns, rows]),
        ("0,1,2\nR,G,G\nB,B,R", "RGG/BBR", &[columns]),
        ("A;B;C\nR;G;G\nB;B;R", "RGG/BBR", &[columns]),
        ("3,R,G\n2,B,B\n1,R,R", "RG/BB/RR", &[rows]),
        (
            "0,1,2\n2,1,0",
            "RGB/BGR",
            &["line 1 was taken as cells. If it labels the columns, delete it"],
        ),
        ("x,x,x,r\nr,r,g,g\nr,g,g,b", "XXXR/RRGG/RGGB", &[]),
        (
            "3 2 4\n1 1 2\n2 1 1",
            "GGB/BGG",
            &["line 1, \"3 2 4\", was skipped as a size or a count"],
        ),
        ("12\nRGB\nGRB", "RGB/GRB", &["line 1, \"12\", was skipped as a size or a count"]),
        (
            "RGG\nRRB\n\nMade in June",
            "RGG/RRB",
            &["line 4, \"Made in June\", was left out: it is not a row"],
        ),
        (
            "Yard,,\nR,G,G\nR,R,B\nby me,,",
            "RGG/RRB",
            &[
                "line 1, \"Yard\", was taken for a title",
                "line 4, \"by me\", was left out: it is not a row",
            ],
        ),
        ("sep=;\nR;G\nB;B", "RG/BB", &["line 1 was skipped: it names the separator"]),
    ];
    for (text, boards, warnings) in cases {
        assert_eq!(
            told(text),
            (boards.to_owned(), warnings.iter().map(|it| it.to_string()).collect()),
            "{text:?}"
        );
    }
    assert!(refusal("123\n1212\n2121").starts_with("line 1: it has 3 cells"));
    assert!(refusal("RGGB\nRRGB\nGGZZBBZ").starts_with("line 3: cell 3"));
    assert!(refusal("4 4\nRGBB\nGRBB").contains("it says 4 by 4, and the rows are 4 by 2"));
}

#[test]
fn cells_are_read_as_programs_write_them() {
    assert_eq!(plain("1.0,2.00\n1.0,"), "GB/G.");
    assert_eq!(plain("1,0;2,0\n1,0;0,0"), "GB/GR");
    assert_eq!(told("red,green\na;b,red\nred,red").0, "RG/BR/RR");
    assert_eq!(told("red,Gem,wall\ncrate,BOMB,stone\nice_blue,red ice,empty").0, "R$#/+!X/31.");
}

#[test]
fn a_table_in_another_encoding_loses_only_letters_of_its_title() {
    let (board, warnings) = told(b"\xc9t\xe9;;\r\nR;G;G\r\nR;R;G\r\n");
    assert_eq!((&*board, warnings[1].contains("UTF-8")), ("RGG/RRG", true));
    assert!(told(b"gr\xfcn,gr\xe4n\nrot,rot").0.starts_with("it is not text in UTF-8"));
}

#[test]
fn a_flat_list_takes_its_stated_size_and_no_board_contradicts_one() {
    for (text, read) in [
        (
            r#"{"grid_width": 3, "grid_height": 2, "grid": ["r", "r", "g", "b", "b", "g"]}"#,
            "RRG/BBG",
        ),
        (
            r#"{"w": 3, "h": 2, "stars": [1, 2, 3], "grid": ["bo", "bo", "bo", "r", "r", "g"]}"#,
            "BBB/RRG",
        ),
        (
            r#"{"cols": 2, "levels": [{"cells": [0, 0, 1, 1]}, {"cells": [2, 2, 0, 0]}]}"#,
            "RR/GG BB/RR",
        ),
        (r#"{"width": 2, "rows": ["RR", "GG", "BB", "YY"]}"#, "RR/GG/BB/YY"),
        (r#"{"width": 640, "height": 480, "grid": [[0, 1]]}"#, "RG"),
        (
            r#"{"width": 3, "height": 2, "grid": [0, 1, 2, 0, 1]}"#,
            "its list has 5 items, which are not 2 rows of 3 cells",
        ),
        (r#"{"width": 3, "height": 2, "grid": [[0, 1], [0, 1], [2, 2]]}"#, "RRB/GGB"),
        (
            r#"{"width": 2, "height": 2, "grid": [[0, 1, 2]]}"#,
            "it has rows of 3 by 1, where the size is given as 2 by 2",
        ),
        (r#"{"width": 64, "height": 64, "rows": ["RG", "BB"]}"#, "RG/BB"),
        (
            r#"{"sizeX": 3, "sizeY": 2, "grid": [0, 0, 0, 1, 1, 1], "spawn": [[0, 0], [0, 1]]}"#,
            "RRR/GGG",
        ),
        (r#"{"w": 2, "h": 2, "levels": [[0, 0, 1, 1], [2, 2, 0, 0]]}"#, "RR/GG BB/RR"),
        (r#"{"m_Width": 2, "rows": [{"cells": [0, 0]}, {"cells": [1, 2]}]}"#, "RR/GB"),
        (r#"{"orientation": "portrait", "layers": [[[0, 1]]]}"#, "RG"),
        (
            r#"{"grid": [["R", "G"], ["R", {"type": "STONE"}]]}"#,
            "row 2: cell 2 is an object or a list: expected a word or a number",
        ),
    ] {
        assert_eq!(told(text).0, read, "{text}");
    }
}

#[test]
fn each_key_that_is_not_cells_is_named_once() {
    let text = r#"{"name": "Pond", "tags": ["easy", "tiny"], "levels": [
        {"moves": 12, "goal": {"red": 4}, "grid": [[0, 0]]}, {"moves": 9, "grid": [[1, 1]]}]}"#;
    let fates = [
        "\"goal\" was left out",
        "\"moves\" was left out",
        "\"name\" was taken for the title",
        "\"tags\" was left out",
    ];
    assert_eq!(
        told(text),
        ("RR GG".to_owned(), fates.map(|fate| format!("the key {fate}")).into())
    );

    let keys: String = (0..40_000).map(|key| format!("\"k{key}\": 0, ")).collect();
    let (board, warnings) = told(format!("{{{keys}\"grid\": [[0, 0]]}}"));
    assert_eq!((&*board, &*warnings[100]), ("RR", "and 39,900 more warnings"));
}

#[test]
fn a_tiled_map_is_read_in_each_of_its_encodings() {
    let tiles = [1, 1, 2, 0, 3, 0x8000_0001_u32];
    let mut packed = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    packed.write_all(&tiles.map(u32::to_le_bytes).concat()).unwrap();
    let packed = data_encoding::BASE64.encode(&packed.finish().unwrap());
    let xml = |data: &str| {
        format!(
            r#"<?xml version="1.0"?><map orientation="orthogonal"><tileset><tile id="9"/></tileset>
            <layer name="A" width="3" height="2"><data{data}</data></layer><objectgroup name="Start"/></map>"#
        )
    };
    for data in [
        " encoding=\"csv\">\n1,1,2,\n0,3,2147483649\n".to_owned(),
        format!(" encoding=\"base64\" compression=\"zlib\">\n   {packed}\n  "),
        format!(">{}", tiles.map(|tile| format!("<tile gid=\"{tile}\"/>")).concat()),
    ] {
        let warning = "the layer \"Start\" was left out: it holds no tiles".to_owned();
        assert_eq!(told(xml(&data)), ("RRG/.BR".to_owned(), vec![warning]), "{data}");
    }
    assert!(refusal(&xml(" encoding=\"csv\">1,1")).ends_with("its tiles do not make 3 by 2"));

    let hex = |index: &str| {
        format!(
            r#"{{"orientation": "hexagonal", "staggeraxis": "y", "staggerindex": "{index}",
            "layers": [{{"type": "tilelayer", "width": 3, "height": 2, "data": [1, 1, 2, 3, 3, 0]}}]}}"#
        )
    };
    assert_eq!(level(&hex("odd")), Level::new(Game::Bubble, &["RRG", "BB"]).unwrap());
    let even = level(&hex("even"));
    assert_eq!(
        (even.rows().join("/"), bubble_rules(&even).indent),
        ("RRG/BB.".into(), Indent::Even)
    );
}

#[test]
fn titles_do_not_count_towards_the_limit_on_cells() {
    let board = format!("Big one\n{}\n", format!("{}\n", "RG".repeat(50)).repeat(100));
    assert_eq!(levels(Contents::of(board.repeat(100).as_bytes())).unwrap().len(), 100);
    assert!(refusal(&board.repeat(101)).contains("1,000,000 cells"));
    assert!(refusal(&format!("[{}[0]]", "[0],".repeat(1_300_000))).contains("1,000,000 cells"));
}

#[test]
fn a_palette_of_a_wrong_length_is_refused() {
    for length in [2, 4, 771] {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 1, 1);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(vec![0; length]);
        encoder.write_header().unwrap().write_image_data(&[0]).unwrap();
        assert!(drawn(Contents::of(&bytes)).starts_with("it is a damaged PNG"), "{length}");
    }
}
