//! The field of Bubble Shooter: ceiling, line, launcher, and shots in flight.

use super::plane::PITCH;
use super::{Art, Label, Motion, Palette, Plane, Point, Rect, Rgb, Scene, Slab, Sprite};
use super::{ease, phase};
use crate::board::{Cell, Colour, Lattice, Layout, Piece};
use crate::event::Event;
use crate::game::flight::{self, BUBBLE, Flight, STEP};
use crate::game::{Hand, State};
use crate::level::Rules;

const CEILING: f32 = 0.18;
/// A narrow field still needs room for the next bubble beside the launcher.
const LEAST_WIDTH: f32 = 5.4;
const NEXT_SIZE: f32 = 0.62;
/// The part of a shot's time that it spends in the air.
const AIRBORNE: f32 = 0.42;

/// Where everything is on a field. The line and the launcher stay put as the ceiling comes down.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Field {
    layout: Layout,
    /// How many rows the ceiling has come down.
    lowered: f32,
    swaps: bool,
}

fn bubble(piece: Piece, centre: Point) -> Sprite {
    Sprite::new(Art::Piece(Lattice::Bubble, piece), centre)
}

impl Field {
    pub fn of(state: &State) -> Option<Self> {
        let Rules::Bubble(rules) = state.rules() else { return None };
        let lowered = (rules.rows as usize - state.depth()?) as f32;
        Some(Self { layout: state.board().layout(), lowered, swaps: rules.swap })
    }

    fn width(self) -> f32 {
        Plane::new(self.layout).extent().x
    }

    fn left(self) -> f32 {
        (LEAST_WIDTH - self.width()).max(0.0) / 2.0
    }

    fn ceiling(self) -> f32 {
        CEILING + self.lowered * PITCH
    }

    pub(super) fn plane(self) -> Plane {
        Plane::new(self.layout).at(Point::new(self.left(), self.ceiling()))
    }

    fn launcher(self) -> Point {
        Point::new(
            self.left() + self.width() / 2.0,
            CEILING + 0.5 + self.layout.rows as f32 * PITCH,
        )
    }

    pub(super) fn extent(self) -> Point {
        Point::new(self.width().max(LEAST_WIDTH), self.launcher().y + 1.25)
    }

    fn next(self) -> Point {
        self.launcher() + Point::new(1.7, 0.25)
    }

    /// The aim that points from the launcher at `point`.
    pub fn aim_at(self, point: Point) -> i32 {
        let off = point - self.launcher();
        let aim = STEP as f32 * off.x / (off.x.abs() + (-off.y).max(0.001));
        (aim.round() as i32).clamp(*flight::AIMS.start(), *flight::AIMS.end())
    }

    /// Whether `point` is on the next bubble, where a click swaps.
    pub fn is_on_next(self, point: Point) -> bool {
        self.swaps && point.distance(self.next() + Point::new(0.0, 0.15)) < 0.65
    }

    fn place(self, point: flight::Point) -> Point {
        Point::new(point.x as f32, point.y as f32) * (1.0 / BUBBLE as f32)
            + Point::new(self.left(), self.ceiling() + 0.5)
    }

    fn backdrop(self, palette: &Palette) -> Scene {
        let (left, width) = (self.left(), self.width());
        let extent = self.extent();
        let slab = |rect, radius, colour| Slab { rect, radius, colour };
        let mut slabs = vec![
            slab(Rect::new(left, 0.0, width, extent.y), 0.12, palette.background),
            slab(Rect::new(left, 0.0, width, self.ceiling()), 0.09, palette.line),
        ];
        let line = self.launcher().y - 2.0 * PITCH + 0.52;
        let danger = palette.bad.mix(palette.background, 0.3);
        let dash = |n| Rect::new(left + (n as f32 + 0.2) / 3.0, line, 0.2, 0.04);
        slabs.extend((0..3 * self.layout.cols).map(|n| slab(dash(n), 0.0, danger)));
        let sprites = vec![
            Sprite::new(Art::Disc(palette.raised.mix(palette.line, 0.6)), self.launcher())
                .sized(1.5),
        ];
        Scene { extent, slabs, sprites, ..Scene::default() }
    }

    fn hang(self, scene: &mut Scene, pieces: impl Iterator<Item = (Cell, Piece)>) {
        scene.sprites.extend(pieces.map(|(cell, piece)| bubble(piece, self.plane().centre(cell))));
    }

    /// A held bubble, `loaded` of the way from the next place to the launcher.
    fn held(self, colour: Colour, loaded: f32) -> Sprite {
        bubble(Piece::Coloured(colour), self.next().towards(self.launcher(), loaded))
            .sized(NEXT_SIZE + (1.0 - NEXT_SIZE) * loaded)
    }

    fn hold(self, scene: &mut Scene, hand: Option<Hand>, loaded: f32) {
        let Some(Hand { current, next }) = hand else { return };
        scene.sprites.extend([self.held(next, 0.0).faded(loaded), self.held(current, loaded)]);
        self.name_next(scene);
    }

    fn name_next(self, scene: &mut Scene) {
        let text = if self.swaps { "next · swap" } else { "next" }.to_owned();
        let at = self.next() + Point::new(0.0, NEXT_SIZE / 2.0);
        scene.labels.push(Label { text, at, pill: false });
    }

    pub(super) fn still(self, state: &State, palette: &Palette) -> Scene {
        let mut scene = self.backdrop(palette);
        self.hang(&mut scene, state.board().pieces());
        self.hold(&mut scene, state.hand(), 1.0);
        scene
    }

    pub(super) fn moving(self, motion: &Motion, t: f32, palette: &Palette) -> Scene {
        let Some(hand) = motion.before.hand() else { return self.still(&motion.after, palette) };
        let shot = Shot::of(motion);
        if let Some(shot) = shot.filter(|_| t >= AIRBORNE) {
            return self.landed(motion, shot, phase(t, AIRBORNE, 1.0), palette);
        }
        let mut scene = self.backdrop(palette);
        self.hang(&mut scene, motion.before.board().pieces());
        scene.sprites.extend(match shot {
            Some(shot) => {
                let steps = (shot.steps as f32 * phase(t, 0.0, AIRBORNE)) as i64;
                let centre = self.place(shot.flight.at(steps));
                [self.held(hand.next, 0.0), bubble(Piece::Coloured(hand.current), centre)]
            }
            None => [self.held(hand.current, 1.0 - ease(t)), self.held(hand.next, ease(t))],
        });
        self.name_next(&mut scene);
        scene
    }

    fn landed(self, motion: &Motion, shot: Shot, t: f32, palette: &Palette) -> Scene {
        let lowered = Self::of(&motion.after).map_or(self.lowered, |after| after.lowered);
        let lowered = self.lowered + (lowered - self.lowered) * ease(phase(t, 0.4, 1.0));
        let field = Self { lowered, ..self };
        let mut scene = field.backdrop(palette);
        let stop = self.place(shot.flight.at(shot.steps));
        for (cell, piece) in motion.after.board().pieces() {
            let snapped = if cell == shot.landing { phase(t, 0.0, 0.2) } else { 1.0 };
            scene.sprites.push(bubble(piece, stop.towards(field.plane().centre(cell), snapped)));
        }
        field.hold(&mut scene, motion.after.hand(), ease(phase(t, 0.0, 0.6)));
        let at = |&(cell, piece): &(Cell, Piece)| bubble(piece, self.plane().centre(cell));
        let popped = motion.effects.popped().iter().map(at);
        scene.sprites.extend(popped.filter_map(|sprite| sprite.popping(phase(t, 0.0, 0.6))));
        scene.sprites.extend(motion.effects.dropped().iter().map(at).map(|mut sprite| {
            sprite.centre.y += (self.launcher().y - sprite.centre.y).min(6.0) * t * t;
            sprite.faded(1.0 - phase(t, 0.6, 1.0))
        }));
        scene
    }

    /// The path and the landing cell of a shot, or a ring round the bubble that a swap would load.
    pub(super) fn foretell(self, motion: &Motion, scene: &mut Scene, colour: Rgb) {
        let Some(hand) = motion.before.hand() else { return };
        let Some(shot) = Shot::of(motion) else {
            let ring = Sprite::new(Art::Outline(Lattice::Bubble, colour), self.next());
            return scene.sprites.push(ring.sized(NEXT_SIZE + 0.16));
        };
        let path = (0..shot.steps).map(|step| self.place(shot.flight.at(step)));
        let landing = self.plane().centre(shot.landing);
        let (mut last, mut to_go) = (self.launcher(), 1.0);
        for point in path.take_while(|point| point.distance(landing) > 0.6) {
            to_go -= point.distance(std::mem::replace(&mut last, point));
            if to_go <= 0.0 {
                scene.sprites.push(Sprite::new(Art::Disc(colour), point).sized(0.13));
                to_go += 0.5;
            }
        }
        scene.sprites.push(bubble(Piece::Coloured(hand.current), landing).faded(0.35));
        scene.sprites.push(Sprite::new(Art::Landing(colour), landing));
    }
}

/// A shot's path, from the same code that fired it.
#[derive(Clone, Copy)]
struct Shot {
    flight: Flight,
    steps: i64,
    landing: Cell,
}

impl Shot {
    fn of(motion: &Motion) -> Option<Self> {
        let Event::Shoot(aim) = motion.event else { return None };
        let board = motion.before.board();
        let flight = Flight::new(board, motion.before.launch_depth()?, aim)?;
        Some(Self { flight, steps: flight.land(board).steps, landing: motion.effects.landing()? })
    }
}
