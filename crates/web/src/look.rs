//! The colours and the sprites of both themes, as data for the page's script.

use std::collections::BTreeMap;

use repop_core::board::{Lattice, Piece};
use repop_core::level::Game;
use repop_picture::{Art, Icon, Mark, Palette, Rgb, Style, svg};
use serde_json::{Value, json};

const LATTICES: [(&str, Lattice); 3] =
    [("square", Lattice::Square), ("hex", Lattice::Hex), ("bubble", Lattice::Bubble)];

const ICONS: [(&str, Icon); 10] = [
    ("back", Icon::Back),
    ("up", Icon::Up),
    ("down", Icon::Down),
    ("play", Icon::Play),
    ("pause", Icon::Pause),
    ("star", Icon::Star),
    ("cross", Icon::Cross),
    ("more", Icon::More),
    ("plus", Icon::Plus),
    ("minus", Icon::Minus),
];

/// The `Look` of `page/src/look.js`.
pub(super) fn json() -> Value {
    let mut paths = Vec::new();
    let [dark, light] = [Palette::DARK, Palette::LIGHT].map(|palette| {
        let style = Style { palette, ..Style::default() };
        let mut sprites = BTreeMap::new();
        for (name, art) in arts(palette.text) {
            let marks = art.marks(&style).into_iter().map(|mark| spelt(&mark, &mut paths));
            sprites.insert(name, marks.collect::<Value>());
        }
        json!({ "colours": colours(&palette), "sprites": sprites })
    });
    let help = BTreeMap::from(Game::ALL.map(|game| (game.to_string(), help(game))));
    json!({ "cell": svg::CELL, "paths": paths, "dark": dark, "light": light, "help": help })
}

/// What each special piece does, by its symbol.
fn help(game: Game) -> BTreeMap<char, String> {
    let specials = game.specials().iter().map(|special| (special.piece, special.help));
    specials.map(|(piece, help)| (piece.symbol(), format!("{}: {help}", piece.name()))).collect()
}

fn colours(palette: &Palette) -> BTreeMap<&'static str, String> {
    let named = [
        ("background", palette.background),
        ("panel", palette.panel),
        ("raised", palette.raised),
        ("line", palette.line),
        ("text", palette.text),
        ("dim", palette.dim),
        ("accent", palette.accent),
        ("gold", palette.gold()),
        ("good", palette.good),
        ("warning", palette.warning),
        ("bad", palette.bad),
    ];
    named.map(|(name, colour)| (name, svg::colour(colour))).into()
}

/// Each sprite under its name. The script recolours those that are drawn in `ink`.
fn arts(ink: Rgb) -> Vec<(String, Art)> {
    let mut arts = vec![
        ("landing".to_owned(), Art::Dashed(Lattice::Bubble, ink)),
        ("disc".to_owned(), Art::Disc(ink)),
    ];
    arts.extend(ICONS.map(|(name, icon)| (name.to_owned(), Art::Icon(icon, ink))));
    for (grid, lattice) in LATTICES {
        let pieces = (0..=u8::MAX).filter_map(Piece::from_byte);
        let pieces = pieces.map(|piece| (piece.symbol(), Art::Piece(lattice, piece)));
        let cells = pieces.chain([('.', Art::Socket(lattice)), ('#', Art::Wall(lattice))]);
        arts.extend(cells.map(|(symbol, art)| (format!("{grid} {symbol}"), art)));
        arts.push((format!("{grid} outline"), Art::Outline(lattice, ink)));
    }
    arts
}

/// A mark as JSON. Most sprites share outlines, so it gives its outline as an index into `paths`.
fn spelt(mark: &Mark, paths: &mut Vec<String>) -> Value {
    let path = svg::path(&mark.path);
    let place = paths.iter().position(|known| *known == path).unwrap_or_else(|| {
        paths.push(path);
        paths.len() - 1
    });
    json!([place, svg::colour(mark.colour), mark.width.map_or(0, svg::length)])
}
