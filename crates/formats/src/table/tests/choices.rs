//! Tables and pictures that content alone does not settle.

use repop_core::board::Colour;

use super::*;

fn imported(bytes: impl AsRef<[u8]>, game: Game, empty: Option<&str>) -> Contents {
    let mut import = Import::of(bytes.as_ref(), None).unwrap().unwrap();
    import.set_game(game);
    import.set_empty(empty.map(String::from));
    import.contents()
}

/// `rows` as a game might draw them: shaded diamonds and discs on a dark ground, within a `margin`.
/// Its two reds are both nearest to Repop's red.
fn screenshot(rows: &[&str], pitch: f32, margin: f32) -> Vec<u8> {
    let side = |cells: usize| (cells as f32 * pitch + 2.0 * margin) as u32;
    let (width, height) = (side(rows[0].len()), side(rows.len()));
    let pixel = |at: u32| {
        let [x, y] = [at % width, at / width].map(|pixels| (pixels as f32 - margin) / pitch);
        let tile = rows.get(y as usize).and_then(|row| row.as_bytes().get(x as usize));
        let [across, down] = [x, y].map(|cells| (cells.fract() - 0.5).abs());
        let shade = (12.0 * y.fract()) as u8 + (at % 5) as u8;
        match tile.filter(|_| x.min(y) > 0.0) {
            Some(b'r') if across + down < 0.45 => [235, 40 + shade, 40, 255],
            Some(b'd') if across.hypot(down) < 0.4 => [170, 30 + shade, 70, 255],
            Some(b'b') if across.max(down) < 0.4 => [40, 110 + shade, 240, 255],
            _ => [40, 20, 60 + (20 * at / (width * height)) as u8, 255],
        }
    };
    encoded((width, height), pixel)
}

#[test]
fn a_screenshot_gives_its_tiles_at_any_scale() {
    let rows = ["r..bd", "rdbbr", "dbrdd", "bbdrr", "rdrbd", "drbrb"];
    for (pitch, margin) in [(24.0, 0.0), (41.3, 9.0), (67.8, 60.0)] {
        let drawn = drawn(
            Import::of_screenshot(&screenshot(&rows, pitch, margin), None).unwrap().contents(),
        );
        let dark = drawn.chars().nth(4).unwrap();
        let expected = rows.join("/").replace('d', &dark.to_string()).to_uppercase();
        assert!(drawn == expected && !"RB.".contains(dark), "{drawn} at {pitch}");
    }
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
    encoded((width, height), pixel)
}

fn encoded((width, height): (u32, u32), pixel: impl Fn(u32) -> [u8; 4]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    let samples: Vec<u8> = (0..width * height).flat_map(pixel).collect();
    encoder.write_header().unwrap().write_image_data(&samples).unwrap();
    bytes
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
