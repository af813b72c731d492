//! A position as a PNG, and a line as an animated GIF.

mod reel;

use tiny_skia::Pixmap;

use super::lettering::Words;
use super::raster::blank;
use super::{Motion, Palette, Placement, Point, Raster, Scene, extent_of};
use crate::event::Event;
use crate::game::{Outcome, State};
use crate::text::{grouped, printable, shorten};
use reel::Reel;

const PALETTE: Palette = Palette::DARK;
/// A longer game shows every second move, or every third, and so on.
const MOST_MOVES_SHOWN: usize = 400;
/// Roughly how many pieces may be seen in motion in one GIF. Each costs it about 100 bytes.
const MOTION_BUDGET: usize = 5_000;

/// A board under a caption.
struct Poster {
    raster: Raster,
    title: String,
    placement: Placement,
    size: Point,
    /// Pixels to one of the caption's units.
    zoom: f32,
}

impl Poster {
    fn new(title: &str, state: &State, side: f32, zoom: f32) -> Self {
        let extent = extent_of(state);
        let unit = Placement::fit(extent, Point::new(side, side), 44.0 * zoom).unit;
        let (margin, caption) = (12.0 * zoom, 28.0 * zoom);
        let board = extent * unit;
        let room = Point::new(board.x.ceil().max(220.0 * zoom), board.y.ceil());
        let origin = Point::new(margin + ((room.x - board.x) / 2.0).round(), margin + caption);
        let size = room + Point::new(2.0 * margin, 2.0 * margin + caption);
        let (raster, title) = (Raster::default(), printable(title));
        Self { raster, title, placement: Placement { origin, unit }, size, zoom }
    }

    /// Draws `scene`, with the score of `state`.
    fn draw(&mut self, scene: &Scene, state: &State) -> Pixmap {
        let mut pixmap = blank(self.size.x as u32, self.size.y as u32, PALETTE.panel);
        self.raster.draw(scene, self.placement, &mut pixmap);
        let scores: Vec<String> = state.scores().iter().copied().map(grouped).collect();
        let (score, colour) = match (scores.join(" : "), state.outcome()) {
            (score, Outcome::Playing) => (score, PALETTE.text),
            (score, Outcome::Cleared) => (format!("cleared · {score}"), PALETTE.good),
            (score, outcome) => (format!("{outcome} · {score}"), PALETTE.warning),
        };
        let (margin, baseline, size) = (12.0 * self.zoom, 27.0 * self.zoom, 15.0 * self.zoom);
        let score = Words::new(&score, size, true);
        let score_starts = self.size.x - margin - score.width();
        score.draw(Point::new(score_starts, baseline), colour, &mut pixmap);
        let mut titles =
            (0..=60).rev().map(|most| Words::new(&shorten(&self.title, most), size, false));
        if let Some(title) = titles.find(|title| title.width() + 2.0 * margin < score_starts) {
            title.draw(Point::new(margin, baseline), PALETTE.dim, &mut pixmap);
        }
        pixmap
    }

    fn still(&mut self, state: &State) -> Pixmap {
        self.draw(&Scene::of(state, &PALETTE), state)
    }
}

pub(crate) fn png(title: &str, state: &State) -> Vec<u8> {
    let pixmap = Poster::new(title, state, 900.0, 1.5).still(state);
    pixmap.encode_png().expect("encoding into memory cannot fail")
}

/// Plays `events` from `start`, as far as they are legal.
pub(crate) fn gif(title: &str, start: &State, events: &[Event]) -> Vec<u8> {
    let motions = || {
        events.iter().scan(start.clone(), |state, &event| {
            let motion = Motion::new(state, event).ok()?;
            *state = motion.after.clone();
            Some(motion)
        })
    };
    let stride = events.len().div_ceil(MOST_MOVES_SHOWN).max(1);
    let moving: usize = motions().map(|motion| motion.size() + 4).sum();
    let tweens = if stride > 1 { 0 } else { (MOTION_BUDGET / moving.max(1)).min(6) };

    let mut poster = Poster::new(title, start, 420.0, 1.0);
    let mut reel = Reel::new(poster.still(start), &PALETTE);
    let mut last = start.clone();
    reel.hold(60);
    for (index, motion) in motions().enumerate() {
        if index % stride == 0 {
            let mut scene = Scene::of(&motion.before, &PALETTE);
            motion.foretell(&mut scene, PALETTE.text, PALETTE.text);
            reel.show(poster.draw(&scene, &motion.before), if stride > 1 { 8 } else { 28 });
            for tween in 1..=tweens {
                let scene = motion.at(tween as f32 / (tweens + 1) as f32, &PALETTE);
                let hundredths = motion.duration().as_millis() as usize / 10 / tweens;
                reel.show(poster.draw(&scene, &motion.before), hundredths.clamp(3, 10) as u16);
            }
        }
        last = motion.after;
    }
    reel.show(poster.still(&last), 300);
    reel.finish()
}
