//! A move that the solver points out, alone as a hint or beside the move that was played.

use repop_core::board::Cell;
use repop_core::event::{Event, split_move};
use repop_core::game::State;
use repop_core::text::counted;

use super::{
    Arena, Art, Guide, Icon, Motion, Palette, Point, Rgb, Scene, Sprite, launcher, plane_of,
};

/// A whole move: a pop, or a shot with the swap that it needs.
#[derive(Clone, Debug)]
pub struct Advice {
    /// Whether a swap comes first.
    pub swaps: bool,
    /// The pop or the shot.
    pub motion: Motion,
}

impl Advice {
    /// The first move of `line` from `state`, if it has a legal one.
    pub fn new(state: &State, line: &[Event]) -> Option<Self> {
        let (&event, swaps) = split_move(line).0.split_last()?;
        let motion = Motion::new(&state.after(swaps).ok()?, event).ok()?;
        Some(Self { swaps: swaps.len() % 2 == 1, motion })
    }

    /// The events that make the move.
    pub fn events(&self) -> Vec<Event> {
        self.swaps.then_some(Event::Swap).into_iter().chain([self.motion.event]).collect()
    }

    /// The move as a hint words it.
    pub fn words(&self) -> String {
        match (self.motion.event, self.motion.effects.group_len()) {
            (Event::Pop(_), 1) => "pop this tile".to_owned(),
            (Event::Pop(_), tiles) => format!("pop these {}", counted(tiles, "tile")),
            _ if self.swaps => "swap, then shoot along the green path".to_owned(),
            _ => "shoot along the green path".to_owned(),
        }
    }

    /// The move's `name`, and whether it needs a swap.
    pub fn label(&self, name: &str) -> String {
        if self.swaps { format!("{name}, with a swap") } else { name.to_owned() }
    }

    /// Draws the move as a hint.
    pub fn show(&self, scene: &mut Scene, palette: &Palette) {
        self.spotlight(scene, self.motion.going());
        self.draw(scene, palette.text, palette.good);
    }

    /// Draws the first moves of two lines from `state`. The played one has dashes and crosses, the
    /// better one has solid outlines and ticks, and each has its label.
    pub fn contrast(scene: &mut Scene, state: &State, lines: &[Vec<Event>; 2], palette: &Palette) {
        let [Some(played), Some(better)] = lines.each_ref().map(|line| Self::new(state, line))
        else {
            return;
        };
        better.spotlight(scene, played.motion.going().chain(better.motion.going()));
        let crosses = (Art::Icon(Icon::Cross, palette.bad), 0.4);
        match played.motion.shot {
            Some(shot) => played.motion.trace(shot, scene, palette.bad, crosses, Guide::Full),
            None => played.motion.recall(scene, palette.text),
        }
        better.draw(scene, palette.text, palette.good);
        played.badge(scene, Art::Icon(Icon::Cross, palette.panel), palette.bad, -1.0, palette);
        better.badge(scene, Art::Icon(Icon::Tick, palette.panel), palette.good, 1.0, palette);
        for (advice, name) in [(better, "✓ Better"), (played, "× Played")] {
            advice.motion.label(scene, advice.label(name));
        }
    }

    fn draw(&self, scene: &mut Scene, ink: Rgb, path: Rgb) {
        self.motion.preview(scene, ink, path, Guide::Full);
        if let (true, Arena::Bubbles(field)) = (self.swaps, Arena::of(&self.motion.before)) {
            launcher::ring_next(scene, field, path);
        }
    }

    /// Dims every tile but `cells`, so that the eye finds them on a full board.
    fn spotlight(&self, scene: &mut Scene, cells: impl Iterator<Item = Cell>) {
        if let Event::Pop(_) = self.motion.event {
            scene.spotlight(plane_of(&self.motion.before), cells);
        }
    }

    /// Puts `sign` on each tile of the group, or on the landing cell. Two shots may land in one
    /// cell, so each has a `side` of its own.
    fn badge(&self, scene: &mut Scene, sign: Art, fill: Rgb, side: f32, palette: &Palette) {
        let Motion { before, effects, .. } = &self.motion;
        let group = self.motion.going().filter(|&cell| effects.is_in_group(cell));
        let cells = effects.landing().map_or_else(|| self.motion.nearest(group), |cell| vec![cell]);
        let layers = [(Art::Disc(palette.panel), 0.56), (Art::Disc(fill), 0.48), (sign, 0.42)];
        for cell in cells {
            let corner = plane_of(before).centre(cell) + Point::new(0.22 * side, 0.22);
            scene.sprites.extend(layers.map(|(art, size)| Sprite::new(art, corner).sized(size)));
        }
    }
}
