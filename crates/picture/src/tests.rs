use repop_core::board::{Colour, Piece};
use repop_core::event::Event;
use repop_core::level::{Game, Level};

use super::*;

mod motion;

fn start(game: Game, rows: &[&str]) -> State {
    State::new(&Level::new(game, rows).unwrap())
}

/// The pieces in sight, each with its centre in hundredths of a cell.
fn pieces(scene: &Scene) -> Vec<(char, i32, i32)> {
    let seen = scene.sprites.iter().filter(|sprite| sprite.opacity > 0.0);
    let hundredths = |along: f32| (along * 100.0).round() as i32;
    let placed = |sprite: &Sprite| {
        let Art::Piece(_, piece) = sprite.art else { return None };
        Some((piece.symbol(), hundredths(sprite.centre.x), hundredths(sprite.centre.y)))
    };
    let mut pieces: Vec<_> = seen.filter_map(placed).collect();
    pieces.sort_unstable();
    pieces
}

#[test]
fn tiles_stand_in_the_middle_of_their_cells() {
    let scene = Scene::of(&start(Game::SameGame, &["R#", "GB"]), &Palette::DARK);
    assert_eq!(pieces(&scene), [('B', 150, 150), ('G', 50, 150), ('R', 50, 50)]);
}

#[test]
fn a_point_on_a_cell_finds_that_cell() {
    for lattice in [Lattice::Square, Lattice::Hex, Lattice::Bubble] {
        let layout = Layout::new(lattice, 7, 6);
        let plane = Plane::new(layout);
        for cell in layout.cells() {
            assert_eq!(plane.cell_at(plane.centre(cell) + Point::new(0.3, -0.3)), Some(cell));
        }
        assert_eq!(plane.cell_at(Point::new(-0.2, 0.5)), None);
    }
}

#[test]
fn every_colour_has_its_own_symbol() {
    let ink = |colour: Colour| -> Vec<bool> {
        let sprite =
            Art::Piece(Lattice::Square, Piece::Coloured(colour)).draw(40, &Style::default());
        let Rgb([red, ..]) = Rgb::from(colour).mix(Rgb::BLACK, 0.3);
        sprite.pixels().iter().map(|pixel| pixel.alpha() == 255 && pixel.red() < red).collect()
    };
    for (index, &one) in Colour::ALL.iter().enumerate() {
        for &other in &Colour::ALL[..index] {
            let differing = ink(one).into_iter().zip(ink(other)).filter(|(a, b)| a != b).count();
            assert!(differing > 20, "{one:?} and {other:?} differ in {differing} pixels");
        }
    }
}

#[test]
fn a_png_shows_the_tiles_in_their_colours() {
    let level = Level::new(Game::SameGame, &["RRB"]).unwrap();
    let file = std::io::Cursor::new(png(&level, &State::new(&level), 0));
    let mut reader = ::png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    let area = |rgb: [u8; 3]| pixels.chunks(4).filter(|pixel| pixel[..3] == rgb).count();
    let (red, blue) = (area([0xe5, 0x48, 0x4d]), area([0x3e, 0x7b, 0xfa]));
    assert!(blue > 2000 && red.abs_diff(2 * blue) < blue / 10, "{red} red, {blue} blue");
}

#[test]
fn a_gif_plays_the_game_and_rests_on_its_end() {
    let level = Level::new(Game::SameGame, &["RRBB"]).unwrap();
    let bytes = gif(&level, &[], &State::new(&level), &[Event::Pop(Cell::new(0, 0)); 2]);
    let mut decoder = ::gif::DecodeOptions::new().read_info(bytes.as_slice()).unwrap();
    let mut delays = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        delays.push(frame.delay);
    }
    assert!(delays.len() > 6 && delays[delays.len() - 1] >= 300, "{delays:?}");
}

#[test]
fn a_gif_names_its_player() {
    let level = Level::new(Game::SameGame, &["RR"]).unwrap();
    let film = |name: &str| gif(&level, &[name.to_owned()], &State::new(&level), &[]);
    assert_ne!(film("Ada"), film("Bo"));
    assert_eq!(film(" "), gif(&level, &[], &State::new(&level), &[]));
}

#[test]
fn a_white_piece_stands_out_from_the_light_theme() {
    let style = Style { palette: Palette::LIGHT, symbols: false };
    let sprite = Art::Piece(Lattice::Bubble, Piece::Coloured(Colour::White)).draw(40, &style);
    let dark = sprite.pixels().iter().filter(|pixel| pixel.alpha() == 255 && pixel.green() < 128);
    assert!(dark.count() > 120);
}
