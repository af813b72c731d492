//! Finds an aim for each cell that a shot can reach, far faster than flying every aim.
//!
//! The cells that an aim brushes do not depend on the pieces. So they are listed once, for each band
//! between two rows, and finding a landing is looking for the first of them that is occupied.

mod band;

use std::cmp::Reverse;
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use repop_core::board::{Board, Vertex};
use repop_core::game::flight::AIMS;
use repop_core::level::MAX_SIDE;

use band::Band;

/// The bands of all fields of one width, by distance from the launcher and by indent. Each is traced
/// when it is first needed.
struct Bands {
    /// The cells of a row, and whether an indented one has as many.
    width: (usize, bool),
    traced: Vec<[OnceLock<Band>; 2]>,
}

/// Finds the shots of any position on one field.
pub(crate) struct Aims(Arc<Bands>);

impl Aims {
    /// Hints and reviews search one field many times, so the bands of the last width are kept.
    pub fn new(board: &Board) -> Self {
        static LAST: Mutex<Option<Arc<Bands>>> = Mutex::new(None);
        let width = (board.width(), board.layout().equal_rows);
        let untraced =
            || Bands { width, traced: (0..=MAX_SIDE).map(|_| Default::default()).collect() };
        let mut last = LAST.lock();
        last.take_if(|bands| bands.width != width);
        Self(Arc::clone(last.get_or_insert_with(|| Arc::new(untraced()))))
    }

    /// Each cell that can be reached, from the last to the first, with the widest run of aims that
    /// land there. `depth` is the row just above the launcher.
    pub fn best(&self, board: &Board, depth: usize) -> Vec<(Vertex, RangeInclusive<i32>)> {
        let mut runs = self.runs(board, depth);
        runs.sort_unstable_by_key(|(landing, aims)| {
            Reverse((*landing, aims.end() - aims.start(), *aims.start()))
        });
        runs.dedup_by_key(|&mut (landing, _)| landing);
        runs
    }

    /// Each run of neighbouring aims that land in one cell, from left to right.
    fn runs(&self, board: &Board, depth: usize) -> Vec<(Vertex, RangeInclusive<i32>)> {
        // Each stretch of aims that have stopped, as its landing and its end, is listed under its start.
        let mut stopped = vec![(0_u16, 0_u16); AIMS.count()];
        let (mut flying, mut passed) = (Vec::from([(0, stopped.len())]), Vec::new());
        for row in (0..=board.lowest_row().unwrap_or(0)).rev() {
            let (distance, is_indented) = (depth - row, board.layout().is_indented(row));
            let band = self.0.traced[distance][usize::from(is_indented)]
                .get_or_init(|| Band::trace(board, distance, is_indented));
            let first_cell = board.layout().row_span(row).start;
            for (mut aim, last_end) in flying.drain(..) {
                while aim < last_end {
                    let passage = band.passage(aim, |cell| board.holds_piece(first_cell + cell));
                    let end = passage.end.min(last_end);
                    if passage.stops || row == 0 {
                        stopped[aim] = ((first_cell + passage.landing) as u16, end as u16);
                    } else if let Some((_, joined)) =
                        passed.last_mut().filter(|(_, end)| *end == aim)
                    {
                        *joined = end;
                    } else {
                        passed.push((aim, end));
                    }
                    aim = end;
                }
            }
            std::mem::swap(&mut flying, &mut passed);
            if flying.is_empty() {
                break;
            }
        }
        joined(&stopped)
    }
}

/// The stretches in order, with neighbours that share a landing made one.
fn joined(stopped: &[(u16, u16)]) -> Vec<(Vertex, RangeInclusive<i32>)> {
    let (mut runs, mut start, mut next) = (Vec::with_capacity(64), 0, 0);
    while let Some(&(landing, end)) = stopped.get(next) {
        next = end.into();
        if stopped.get(next).is_none_or(|&(following, _)| following != landing) {
            runs.push((landing.into(), AIMS.start() + start..=AIMS.start() + i32::from(end) - 1));
            start = end.into();
        }
    }
    runs
}

#[cfg(test)]
mod tests {
    use repop_core::board::Indent;
    use repop_core::game::{State, flight};
    use repop_core::level::{BubbleRules, Level, Rules};

    use super::*;

    #[test]
    fn every_aim_lands_where_flying_it_does() {
        let mut rng = fastrand::Rng::with_seed(1);
        let fields =
            [(2, 2, 5), (3, 1, 1), (8, 5, 9), (9, 6, 6), (30, 3, 8), (5, 4, 7), (4, 9, 20)];
        for (case, (width, height, rows)) in fields.into_iter().enumerate() {
            let rules = BubbleRules::default()
                .rows(rows)
                .shots(6)
                .descend(3)
                .indent([Indent::Odd, Indent::Even][case % 2])
                .equal_rows(case % 3 == 2)
                .scroll(true)
                .push(case as u32 / 3);
            let layout = Rules::from(rules.clone()).layout(height, width);
            let row = |row: usize| -> String {
                (0..layout.row_len(row))
                    .map(|col| if col == 0 { 'R' } else { ['G', 'B', 'X', '.'][rng.usize(..4)] })
                    .collect()
            };
            let board: Vec<String> = (0..height).map(row).collect();
            let mut state = State::new(&Level::new(rules, &board).unwrap());
            let aims = Aims::new(state.board());
            while state.has_moves() {
                let (board, depth) = (state.board(), state.launch_depth().unwrap());
                let flown = flight::runs(board, depth).into_iter().map(|(aims, at)| (at, aims));
                assert_eq!(aims.runs(board, depth), flown.collect::<Vec<_>>());

                let mut best: Vec<i32> = aims
                    .best(board, depth)
                    .iter()
                    .map(|(_, aims)| aims.start().midpoint(*aims.end()))
                    .collect();
                best.sort_unstable();
                assert_eq!(best, flight::best_aims(board, depth));
                state.advance(repop_core::event::Event::Shoot(rng.i32(AIMS))).unwrap();
            }
        }
    }
}
