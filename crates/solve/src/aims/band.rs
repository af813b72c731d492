//! The cells that each aim brushes, on its way from the centre of one row up to the centre of the next.

use std::ops::Range;

use repop_core::board::{Board, Cell, Indent, Layout};
use repop_core::game::flight::{AIMS, BUBBLE, Flight, Point, REACH, ROW};

/// If `touched` holds a piece, the shot lands in `landing`. Both count from the start of a band.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Contact {
    touched: u8,
    landing: u8,
}

/// The path of a run of neighbouring aims, which all brush the same cells.
struct Crossing {
    contacts: Range<u32>,
    /// Where they land if the top of the band is the ceiling.
    exit: u8,
    /// The aim after the last of them. Aims count from 0 here.
    end: u16,
}

#[derive(Default)]
pub(super) struct Band {
    crossing_of_aim: Vec<u16>,
    crossings: Vec<Crossing>,
    contacts: Vec<Contact>,
}

/// What becomes of some aims in a band.
pub(super) struct Passage {
    /// The aim after the last one with this result.
    pub end: usize,
    /// The landing cell, from the start of the band. For aims that pass, where a ceiling would stop them.
    pub landing: usize,
    pub stops: bool,
}

impl Band {
    /// The band under a row that is `distance` rows above the launcher.
    pub fn trace(board: &Board, distance: usize, is_indented: bool) -> Self {
        // A field of its own, in which that row is row 0, stands for all such rows.
        let indent = if is_indented { Indent::Even } else { Indent::Odd };
        let layout = Layout { rows: 2, indent, ..board.layout() };
        let (mut band, mut brushed, mut contacts) = (Self::default(), Vec::new(), Vec::new());
        for flight in AIMS.filter_map(|aim| Flight::new(board, distance, aim)) {
            let steps_to = |rows: usize| (rows as u64 * ROW as u64).div_ceil(flight.rise() as u64);
            let steps = steps_to(distance) as i64..steps_to(distance + 1) as i64;
            let landing = |step| flight.at(step).nearest(layout) as u8;
            brush(flight, steps.clone(), layout, &mut brushed);
            contacts.clear();
            contacts.extend(
                brushed.iter().map(|&(step, touched)| Contact { touched, landing: landing(step) }),
            );
            band.add_aim(&contacts, landing(steps.end));
        }
        band
    }

    fn add_aim(&mut self, contacts: &[Contact], exit: u8) {
        let (start, end) = (self.contacts.len(), self.crossing_of_aim.len() as u16 + 1);
        match self.crossings.last_mut() {
            Some(last)
                if last.exit == exit
                    && self.contacts[last.contacts.start as usize..] == *contacts =>
            {
                last.end = end;
            }
            _ => {
                self.contacts.extend(contacts);
                self.crossings.push(Crossing {
                    contacts: start as u32..self.contacts.len() as u32,
                    exit,
                    end,
                });
            }
        }
        self.crossing_of_aim.push(self.crossings.len() as u16 - 1);
    }

    /// `is_occupied` is asked of cells by their place from the start of the band.
    pub fn passage(&self, aim: usize, is_occupied: impl Fn(usize) -> bool) -> Passage {
        let Crossing { contacts, exit, end } =
            &self.crossings[usize::from(self.crossing_of_aim[aim])];
        let contacts = &self.contacts[contacts.start as usize..contacts.end as usize];
        let hit = contacts.iter().find(|contact| is_occupied(contact.touched.into()));
        let landing = hit.map_or(*exit, |hit| hit.landing).into();
        Passage { end: usize::from(*end), landing, stops: hit.is_some() }
    }
}

/// Fills `brushed` with each cell that comes within reach during `steps`, after the first step at
/// which it does, in order. A cell may come again after a bounce.
///
/// The flight is taken as a straight line through mirror images of the field.
fn brush(flight: Flight, steps: Range<i64>, layout: Layout, brushed: &mut Vec<(i64, u8)>) {
    let (from, to, span) =
        (flight.unfolded(steps.start), flight.unfolded(steps.end - 1), flight.span());
    let sideways = flight.unfolded(1).x - flight.unfolded(0).x;
    let (left, right) = (from.x.min(to.x), from.x.max(to.x));
    brushed.clear();
    for image in left.div_euclid(span)..=right.div_euclid(span) {
        // In this image, `x` on the field is at `origin + sign * x`.
        let (origin, sign) = match image % 2 {
            0 => (image * span - BUBBLE / 2, 1),
            _ => ((image + 1) * span + BUBBLE / 2, -1),
        };
        let ends = [left, right].map(|x| sign * (x - origin));
        for row in 0..layout.rows {
            let first = Point::centre_of(layout, Cell::new(row, 0));
            let col_at = |x: i64| ((x - first.x).max(0) / BUBBLE) as usize;
            let last = col_at(ends[0].max(ends[1]) + REACH).min(layout.row_len(row) - 1);
            for col in col_at(ends[0].min(ends[1]) - REACH + BUBBLE)..=last {
                let across = origin + sign * (first.x + BUBBLE * col as i64) - from.x;
                let step = steps_to_reach((across, from.y - first.y), (sideways, flight.rise()));
                let step = step.map(|step| steps.start + step).filter(|step| steps.contains(step));
                brushed.extend(step.map(|step| (step, (layout.row_span(row).start + col) as u8)));
            }
        }
    }
    brushed.sort_unstable();
}

/// The fewest steps, from 0, that come within reach of `target`, if any do.
fn steps_to_reach(target: (i64, i64), step: (i64, i64)) -> Option<i64> {
    // After `k` steps it is within reach if `(k * length - along)² < room`.
    let length = step.0 * step.0 + step.1 * step.1;
    let along = step.0 * target.0 + step.1 * target.1;
    let room = length * REACH * REACH - (step.0 * target.1 - step.1 * target.0).pow(2);
    if room <= 0 {
        return None;
    }
    // Exact, since `room` is far below 2⁵².
    let slack = ((room - 1) as f64).sqrt() as i64;
    let steps = ((along - slack).max(0) + length - 1) / length;
    (steps * length - along <= slack).then_some(steps)
}
