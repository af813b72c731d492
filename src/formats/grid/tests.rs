use super::*;

fn rows(text: &str) -> Vec<String> {
    read(text).unwrap_or_else(|error| panic!("{text:?}: {error}")).rows().to_vec()
}

fn refusal(text: &str) -> String {
    read(text).unwrap_err().to_string()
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
        ("Room", "Room\n0 1 2\n2 1 0"),
        ("Hard, really", "\"Hard, really\",,\n,,\nR,G,B\nB,G,R"),
        ("Été", "Été\nR;G;B\nB;G;R"),
    ];
    for (title, text) in titled {
        assert_eq!(rows(text), ["RGB", "BGR"], "{text:?}");
        assert_eq!(read(text).unwrap().title(), title);
    }
}

#[test]
fn a_slip_is_never_taken_for_a_title() {
    let slips = [
        ("RxB\nBGR", "line 1: cell 2 is \"x\""),
        ("RGxB\nBGR", "line 1: cell 3 is \"x\""),
        ("R x\nB G", "line 1: cell 2 is \"x\""),
        ("0 1 9\n2 1 0", "line 1: cell 3 is \"9\""),
        ("R,blue,G\nB,G,R", "line 1: cell 2 is \"blue\""),
        ("RGB\nB R\nRGB\nRGB", "line 2: cell 2 is \" \""),
        ("R G B\nBGR\nBGR", "line 1: cell 2 is \" \""),
        ("RGB\nB G R", "line 1: cell 1 is \"RGB\""),
        ("RG\nBGR\nBGR", "line 1: it has 2 cells, where the other rows have 3"),
        ("Dear Ada,\nhere it is", "it is no level, pack, replay, share code or grid"),
    ];
    for (text, cause) in slips {
        assert!(refusal(text).starts_with(cause), "{text:?}: {}", refusal(text));
    }
}

#[test]
fn a_title_is_written_only_if_it_comes_back() {
    let written = |title: &str| {
        let level = Level::new(Game::SameGame, &["RGGBB"]).unwrap();
        write(&level.with_about(About::titled(title)).unwrap()).unwrap()
    };
    assert_eq!(written("First steps"), "First steps\nRGGBB\n");
    assert_eq!(written("Combo"), "RGGBB\n");
}
