//! Scenes and sprites in the form that the script paints.

use std::collections::HashMap;

use repop_core::text::gain;
use repop_picture::{Art, Icon, Label, Mark, Palette, Scene, Slab, Sprite, Style, svg};
use serde_json::{Value, json};

const ICONS: [(&str, Icon); 8] = [
    ("back", Icon::Back),
    ("play", Icon::Play),
    ("pause", Icon::Pause),
    ("star", Icon::Star),
    ("cross", Icon::Cross),
    ("more", Icon::More),
    ("plus", Icon::Plus),
    ("minus", Icon::Minus),
];

/// The theme, and a number for each [`Art`] that the script has been told of.
#[derive(Default)]
pub struct Gallery {
    style: Style,
    arts: Vec<Art>,
    numbers: HashMap<Art, usize>,
}

impl Gallery {
    pub fn palette(&self) -> Palette {
        self.style.palette
    }

    pub fn number(&mut self, art: Art) -> usize {
        *self.numbers.entry(art).or_insert_with(|| {
            self.arts.push(art);
            self.arts.len() - 1
        })
    }

    /// Changes the theme, and gives its colours and the numbers of its icons, by name.
    pub fn use_theme(&mut self, dark: bool) -> Value {
        let palette = if dark { Palette::DARK } else { Palette::LIGHT };
        self.style.palette = palette;
        let colours = [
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
        let colours = Value::from_iter(colours.map(|(name, colour)| (name, svg::colour(colour))));
        let icons = ICONS.map(|(name, icon)| (name, self.number(Art::Icon(icon, palette.text))));
        json!({ "cell": svg::CELL, "colours": colours, "icons": Value::from_iter(icons) })
    }

    /// Each outline of a sprite: its path, its colour, and its width or 0 for a fill.
    pub fn marks(&self, number: usize) -> Option<Value> {
        let spelt = |Mark { path, colour, width }| {
            json!([svg::path(&path), svg::colour(colour), width.map_or(0, svg::length)])
        };
        Some(self.arts.get(number)?.marks(&self.style).into_iter().map(spelt).collect())
    }

    /// The part of `scene` that is in view. Each sprite goes into `sprites` as five numbers: its art,
    /// x, y, size and opacity.
    pub fn frame(&mut self, scene: Scene, sprites: &mut Vec<f32>) -> Value {
        let (scene, mut figures) = (scene.view(&self.style.palette), Vec::new());
        sprites.clear();
        for &Sprite { art, centre, size, opacity } in &scene.sprites {
            if let Art::Points(points) = art {
                figures.push(json!([gain(points), centre.x, centre.y, size, opacity]));
            } else {
                sprites.extend([self.number(art) as f32, centre.x, centre.y, size, opacity]);
            }
        }
        let slab = |&Slab { rect, radius, colour }: &Slab| {
            let (corner, size) = (rect.corner, rect.size);
            json!([corner.x, corner.y, size.x, size.y, radius, svg::colour(colour)])
        };
        let label = |Label { text, at, pill }: &Label| json!([text, at.x, at.y, pill]);
        json!({
            "extent": { "x": scene.extent.x, "y": scene.extent.y },
            "tall": scene.scroll.is_some(),
            "slabs": Value::from_iter(scene.slabs.iter().map(slab)),
            "frames": Value::from_iter(scene.frames.iter().map(slab)),
            "labels": Value::from_iter(scene.labels.iter().map(label)),
            "figures": figures,
        })
    }
}
