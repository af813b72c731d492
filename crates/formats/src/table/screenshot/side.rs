//! Where the cells lie along one side of a screenshot.

use std::f32::consts::TAU;
use std::ops::Range;

use repop_core::level::MAX_SIDE;

use crate::table::picture::Pixel;

/// Paints this many pixels apart make an edge if they differ by over this squared distance.
const EDGE_WIDTH: usize = 3;
const EDGE: u32 = 44 * 44;
/// A line is within the board if it cuts this share of the most edges that any line does.
const BUSY: f32 = 0.1;
/// The fewest pixels from one cell to the next, and the fewest cells along a side.
const LEAST_PITCH: usize = 12;
const FEWEST_CELLS: usize = 3;
/// How far into the board the middle of its first cell may be, as a share of the pitch.
const FIRST_MIDDLE: Range<f32> = 0.15..0.8;
/// The counts of cells that are tried are this far apart, since the outer cells lack their gaps.
const STEP: f32 = 0.04;
/// A wave must account for this share of how the edges vary.
const LEAST_STRENGTH: f32 = 0.25;
/// A grid echoes at each multiple of its cells, so the fewest are taken that are nearly the strongest.
const NEARLY_STRONGEST: f32 = 0.7;

/// A row of cells, evenly spaced.
pub(super) struct Side {
    pub cells: usize,
    /// In pixels: the middle of the first cell, the way to the next, and the whole side.
    first: f32,
    pitch: f32,
    length: usize,
}

/// A rise and fall in some counts, with its `crest` and its `pitch` in pixels.
#[derive(Clone, Copy)]
struct Wave {
    crest: f32,
    pitch: f32,
    strength: f32,
}

impl Side {
    /// The ways in which cells may lie, the likeliest first; or so many `cells` if that is known.
    /// `pixel` takes a place along the side, which has this `length`, and one within the `breadth`.
    pub fn ways(
        length: usize,
        breadth: usize,
        cells: Option<usize>,
        pixel: impl Fn(usize, usize) -> Pixel,
    ) -> Vec<Self> {
        // For each line across the side, the edges that it cuts, or else those that it runs along.
        let edges = |back: usize, aside: usize| -> Vec<f32> {
            let is_edge = |at: usize, within: usize| {
                let before = pixel(at.saturating_sub(back), within.saturating_sub(aside));
                pixel(at, within).distance(before) > EDGE
            };
            (0..length)
                .map(|at| (0..breadth).filter(|&it| is_edge(at, it)).count() as f32)
                .collect()
        };
        let cut = edges(0, EDGE_WIDTH);
        // A line through a margin cuts at most a frame.
        let most = cut.iter().copied().fold(0.0, f32::max);
        let is_busy = |&at: &usize| cut[at] > BUSY * most;
        let (Some(start), Some(last)) = ((0..length).find(is_busy), (0..length).rfind(is_busy))
        else {
            return Vec::new();
        };

        // Lines cut many edges through the middles of tiles, and few between them. Where tiles touch,
        // that makes no difference, but lines run along edges only between them.
        let wave = |counts: &[f32]| {
            let counts = &counts[start..=last];
            Wave::through(counts, cells).filter(|wave| wave.dips(counts))
        };
        let (cut, along) = (wave(&cut), wave(&edges(EDGE_WIDTH, 0)));
        let side = |(wave, step): (Option<Wave>, f32)| {
            let Wave { crest, pitch, .. } = wave?;
            let first = (crest + step * pitch).rem_euclid(pitch);
            let found = (((last - start) as f32 - first) / pitch).ceil() as usize;
            let is_whole = FIRST_MIDDLE.contains(&(first / pitch));
            (is_whole && found >= FEWEST_CELLS && cells.is_none_or(|cells| cells == found))
                .then_some(Self { cells: found, first: start as f32 + first, pitch, length })
        };
        [(cut, 0.0), (along, 0.5), (along, 0.0)].into_iter().filter_map(side).collect()
    }

    /// The pixel that is this `share` of a cell past the middle of `cell`.
    pub fn pixel(&self, cell: usize, share: f32) -> usize {
        ((self.first + (cell as f32 + share) * self.pitch).round() as usize).min(self.length - 1)
    }
}

impl Wave {
    /// The wave of the grid in `counts`, which may have to be of so many `cells`.
    fn through(counts: &[f32], cells: Option<usize>) -> Option<Self> {
        let (fewest, most) = cells.map_or((FEWEST_CELLS, MAX_SIDE), |cells| (cells, cells));
        let most = most.min(counts.len() / LEAST_PITCH + 1) as f32 + 0.1;
        let tried = (0..).map(|step| fewest as f32 - 0.6 + STEP * step as f32);
        let waves =
            Vec::from_iter(tried.take_while(|&it| it <= most).map(|it| Self::of(counts, it)));
        let strongest = waves.iter().map(|wave| wave.strength).fold(0.0, f32::max);
        let least = LEAST_STRENGTH.max(NEARLY_STRONGEST * strongest);
        let first_peak = waves.into_iter().skip_while(|wave| wave.strength < least);
        first_peak
            .take_while(|wave| wave.strength >= least)
            .max_by(|a, b| a.strength.total_cmp(&b.strength))
    }

    /// The part of `counts` that rises and falls this many `times`: one term of a Fourier transform.
    fn of(counts: &[f32], times: f32) -> Self {
        let (mean, pitch) =
            (counts.iter().sum::<f32>() / counts.len() as f32, counts.len() as f32 / times);
        let (mut sines, mut cosines, mut variation) = (0.0, 0.0, f32::EPSILON);
        for (at, count) in counts.iter().enumerate() {
            let (sine, cosine) = (TAU * at as f32 / pitch).sin_cos();
            sines += (count - mean) * sine;
            cosines += (count - mean) * cosine;
            variation += (count - mean).abs();
        }
        Self {
            crest: sines.atan2(cosines) / TAU * pitch,
            pitch,
            strength: sines.hypot(cosines) / variation,
        }
    }

    /// Whether `counts` fall, in every trough, to under a third of the highest of them.
    fn dips(&self, counts: &[f32]) -> bool {
        let low = counts.iter().copied().fold(0.0, f32::max) / 3.0;
        let crests =
            (0..).map(|n| (self.crest.rem_euclid(self.pitch) + n as f32 * self.pitch) as usize);
        let crests = Vec::from_iter(crests.take_while(|&at| at < counts.len()));
        crests.windows(2).all(|pair| counts[pair[0]..pair[1]].iter().any(|&count| count < low))
    }
}
