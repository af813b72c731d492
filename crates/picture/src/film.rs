//! A position as a PNG, and a line as an animated GIF.

mod reel;

use repop_core::event::Event;
use repop_core::game::{Outcome, State};
use repop_core::level::Rules;
use repop_core::text::{counted, grouped, printable};
use tiny_skia::Pixmap;

use super::lettering::Words;
use super::raster::{blank, fill};
use super::{Guide, Motion, Palette, Placement, Point, Raster, Rect, Rgb, Scene, Slab, extent_of};
use reel::Reel;

const PALETTE: Palette = Palette::DARK;
/// A longer game shows every second move, or every third, and so on.
const MOST_MOVES_SHOWN: usize = 400;
/// Roughly how many pieces may be seen in motion in one GIF. Each costs it about 100 bytes.
const MOTION_BUDGET: usize = 5_000;
/// The fewest frames for a move that the view has to follow.
const FEWEST_FOLLOWING: usize = 4;

/// A board under a caption.
struct Poster {
    raster: Raster,
    title: String,
    /// Who played, or an empty string.
    credit: String,
    placement: Placement,
    size: Point,
    /// Pixels to one of the caption's units.
    zoom: f32,
}

/// The gems and the limited pops that are left, as text. Empty if the level counts neither.
fn goals(state: &State) -> String {
    let limit = match state.rules() {
        Rules::SameGame(_) => state.moves_left(),
        _ => None,
    };
    let counts = [(state.gems_left(), "gem"), (limit, "move")];
    let counts = counts.into_iter().filter_map(|(left, noun)| Some(counted(left? as usize, noun)));
    let all = counts.reduce(|gems, moves| format!("{gems}, {moves}"));
    all.map_or_else(String::new, |all| all + " left")
}

impl Poster {
    fn new(title: &str, players: &[String], state: &State, side: f32, zoom: f32) -> Self {
        let shown = |name: &str| if name.is_empty() { "?".into() } else { printable(name) };
        let names: Vec<String> = players.iter().map(|name| shown(name.trim())).collect();
        let is_named = players.iter().any(|name| !name.trim().is_empty());
        let credit =
            if is_named { format!("played by {}", names.join(" and ")) } else { String::new() };
        let lines = if is_named || !goals(state).is_empty() { 46.0 } else { 28.0 };

        let extent = extent_of(state);
        let unit = Placement::fit(extent, Point::new(side, side), 44.0 * zoom).unit;
        let (margin, caption) = (12.0 * zoom, lines * zoom);
        let board = extent * unit;
        let room = Point::new(board.x.ceil().max(220.0 * zoom), board.y.ceil());
        let origin = Point::new(margin + ((room.x - board.x) / 2.0).round(), margin + caption);
        let size = room + Point::new(2.0 * margin, 2.0 * margin + caption);
        let (raster, title) = (Raster::default(), printable(title));
        Self { raster, title, credit, placement: Placement { origin, unit }, size, zoom }
    }

    /// Draws `scene`, with the score of `state`.
    fn draw(&mut self, scene: Scene, state: &State) -> Pixmap {
        let mut pixmap = blank(self.size.x as u32, self.size.y as u32, PALETTE.panel);
        let scene = scene.view(&PALETTE);
        self.raster.draw(&scene, self.placement, &mut pixmap);
        // Whatever sticks out above or below the board is cut off.
        let (top, bottom) = (self.placement.origin.y, self.placement.of(scene.extent).y);
        for (from, to) in [(0.0, top), (bottom, self.size.y)] {
            let rect = Rect::new(0.0, from, self.size.x, to - from);
            let band = Slab { rect, radius: 0.0, colour: PALETTE.panel };
            fill(&band, Placement { origin: Point::default(), unit: 1.0 }, &mut pixmap);
        }

        let scores: Vec<String> = state.scores().iter().copied().map(grouped).collect();
        let (score, colour) = match (scores.join(" : "), state.outcome()) {
            (score, Outcome::Playing) => (score, PALETTE.text),
            (score, Outcome::Cleared) => (format!("cleared · {score}"), PALETTE.good),
            (score, outcome) => (format!("{outcome} · {score}"), PALETTE.warning),
        };
        let score = Words::new(&score, 15.0 * self.zoom, true);
        self.write(&self.title, (score, colour), (27.0, 15.0), &mut pixmap);
        let goals = Words::new(&goals(state), 12.0 * self.zoom, false);
        self.write(&self.credit, (goals, PALETTE.dim), (46.0, 12.0), &mut pixmap);
        pixmap
    }

    /// Writes a line of the caption at this baseline and size: `right`, and as much of `left` as fits.
    fn write(
        &self,
        left: &str,
        (right, ink): (Words, Rgb),
        (baseline, size): (f32, f32),
        onto: &mut Pixmap,
    ) {
        let (margin, baseline, size) = (12.0 * self.zoom, baseline * self.zoom, size * self.zoom);
        let right_starts = self.size.x - margin - right.width();
        right.draw(Point::new(right_starts, baseline), ink, onto);
        let left = Words::fitted(left, size, right_starts - 2.0 * margin);
        left.draw(Point::new(margin, baseline), PALETTE.dim, onto);
    }

    fn still(&mut self, state: &State) -> Pixmap {
        self.draw(Scene::of(state, &PALETTE), state)
    }
}

/// A PNG of `state`, under `title` and the score.
pub fn png(title: &str, state: &State) -> Vec<u8> {
    super::to_png(&Poster::new(title, &[], state, 900.0, 1.5).still(state))
}

/// A GIF that plays `events` from `start`, as far as they are legal.
pub fn gif(title: &str, players: &[String], start: &State, events: &[Event]) -> Vec<u8> {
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

    let mut poster = Poster::new(title, players, start, 420.0, 1.0);
    let mut reel = Reel::new(poster.still(start), &PALETTE);
    let mut last = start.clone();
    reel.hold(60);
    for (index, motion) in motions().enumerate() {
        if index % stride == 0 {
            let mut scene = Scene::of(&motion.before, &PALETTE);
            motion.preview(&mut scene, PALETTE.text, PALETTE.text, Guide::Full);
            reel.show(poster.draw(scene, &motion.before), if stride > 1 { 8 } else { 28 });
            let follows = stride == 1 && motion.leaves_view();
            let tweens = if follows { tweens.max(FEWEST_FOLLOWING) } else { tweens } as u32;
            let step = motion.settles_at() / (tweens + 1);
            for tween in 1..=tweens {
                let hundredths = (step.as_millis() / 10).clamp(3, if follows { 30 } else { 10 });
                let picture = poster.draw(motion.at(step * tween, &PALETTE), &motion.before);
                reel.show(picture, hundredths as u16);
            }
        }
        last = motion.after;
    }
    reel.show(poster.still(&last), 300);
    reel.finish()
}
