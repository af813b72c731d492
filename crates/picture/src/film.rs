//! A position as a PNG, and a line as an animated GIF.

mod reel;

use repop_core::event::Event;
use repop_core::game::{Outcome, State};
use repop_core::level::{Level, Rules};
use repop_core::text::{counted, grouped, printable};
use repop_core::words;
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
    level: Level,
    /// Who played, or an empty string.
    credit: String,
    placement: Placement,
    size: Point,
    /// Pixels to one of the caption's units.
    zoom: f32,
}

/// The quotas, the gems and the limited pops that are left, and the par. It may be empty.
fn goals(level: &Level, state: &State) -> String {
    let limit = match state.rules() {
        Rules::SameGame(_) => state.moves_left(),
        _ => None,
    };
    let quotas = state.quotas_left().unwrap_or_default();
    let counts = [(state.gems_left(), "gem"), (limit, "move")];
    let counts = counts.into_iter().filter_map(|(left, noun)| Some(counted(left? as usize, noun)));
    let all = quotas.iter().map(|(quota, left)| quota.amount(left)).chain(counts);
    let left = all.reduce(|all, next| format!("{all}, {next}")).map(|all| all + " left");
    Vec::from_iter(left.into_iter().chain(level.par().map(|par| format!("par {par}")))).join(" · ")
}

impl Poster {
    fn new(level: &Level, players: &[String], state: &State, side: f32, zoom: f32) -> Self {
        let shown = |name: &str| if name.is_empty() { "?".into() } else { printable(name) };
        let names: Vec<String> = players.iter().map(|name| shown(name.trim())).collect();
        let is_named = players.iter().any(|name| !name.trim().is_empty());
        let credit =
            if is_named { format!("played by {}", names.join(" and ")) } else { String::new() };
        let lines = if is_named || !goals(level, state).is_empty() { 46.0 } else { 28.0 };

        let extent = extent_of(state);
        let unit = Placement::fit(extent, Point::new(side, side), 44.0 * zoom).unit;
        let (margin, caption) = (12.0 * zoom, lines * zoom);
        let board = extent * unit;
        let room = Point::new(board.x.ceil().max(220.0 * zoom), board.y.ceil());
        let origin = Point::new(margin + ((room.x - board.x) / 2.0).round(), margin + caption);
        let size = room + Point::new(2.0 * margin, 2.0 * margin + caption);
        let (raster, level) = (Raster::default(), level.clone());
        Self { raster, level, credit, placement: Placement { origin, unit }, size, zoom }
    }

    /// Draws `scene`, with the score of `state`, which is this many `moves` in.
    fn draw(&mut self, scene: Scene, state: &State, moves: usize) -> Pixmap {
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

        let (level, outcome) = (&self.level, state.outcome());
        let score = match state.scores() {
            [_] => words::standing(level, state.scores(), moves),
            both => Vec::from_iter(both.iter().copied().map(grouped)).join(" : "),
        };
        let ink = if level.is_completed_by(outcome) { PALETTE.good } else { PALETTE.warning };
        let (score, colour) = match outcome {
            Outcome::Playing => (score, PALETTE.text),
            _ => (format!("{} · {score}", words::ending(level, outcome)), ink),
        };
        let score = Words::new(&score, 15.0 * self.zoom, true);
        self.write(&printable(level.title()), (score, colour), (27.0, 15.0), &mut pixmap);
        let goals =
            Words::fitted(&goals(level, state), 12.0 * self.zoom, self.size.x - 24.0 * self.zoom);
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

    fn still(&mut self, state: &State, moves: usize) -> Pixmap {
        self.draw(Scene::of(state, &PALETTE), state, moves)
    }
}

/// A PNG of `state`, which is this many `moves` into `level`, under the title and the score.
pub fn png(level: &Level, state: &State, moves: usize) -> Vec<u8> {
    super::to_png(&Poster::new(level, &[], state, 900.0, 1.5).still(state, moves))
}

/// A GIF that plays `events` from `start`, as far as they are legal.
pub fn gif(level: &Level, players: &[String], start: &State, events: &[Event]) -> Vec<u8> {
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

    let mut poster = Poster::new(level, players, start, 420.0, 1.0);
    let mut reel = Reel::new(poster.still(start, 0), &PALETTE);
    let mut last = (start.clone(), 0);
    reel.hold(60);
    for (index, motion) in motions().enumerate() {
        if index % stride == 0 {
            let mut scene = Scene::of(&motion.before, &PALETTE);
            motion.preview(&mut scene, PALETTE.text, PALETTE.text, Guide::Full);
            reel.show(poster.draw(scene, &motion.before, index), if stride > 1 { 8 } else { 28 });
            let follows = stride == 1 && motion.leaves_view();
            let tweens = if follows { tweens.max(FEWEST_FOLLOWING) } else { tweens } as u32;
            let step = motion.settles_at() / (tweens + 1);
            for tween in 1..=tweens {
                let hundredths = (step.as_millis() / 10).clamp(3, if follows { 30 } else { 10 });
                let picture = poster.draw(motion.at(step * tween, &PALETTE), &motion.before, index);
                reel.show(picture, hundredths as u16);
            }
        }
        last = (motion.after, index + 1);
    }
    reel.show(poster.still(&last.0, last.1), 300);
    reel.finish()
}
