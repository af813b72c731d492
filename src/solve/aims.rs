//! Finds an aim for each cell that a shot can reach, far faster than flying every aim.
//!
//! The cells that an aim brushes do not depend on the pieces. So they are listed once, for each band
//! between two rows, and finding a landing is looking for the first of them that is occupied.

use std::cmp::Reverse;
use std::ops::{Range, RangeInclusive};
use std::sync::OnceLock;

use crate::board::{Board, Indent, Layout, Vertex};
use crate::game::flight::{AIMS, Flight, Point, REACH, ROW, STEP};

/// If `touched` holds a piece, the shot lands in `landing`. Both count from the start of a band.
#[derive(Clone, Copy)]
struct Contact {
    touched: u16,
    landing: u16,
}

/// One aim's way through a band.
struct Crossing {
    contacts: Range<u32>,
    /// Where it lands if the top of the band is the ceiling.
    exit: u16,
}

/// Every aim's way from the centre of one row up to the centre of the next.
struct Band {
    crossings: Vec<Crossing>,
    contacts: Vec<Contact>,
}

impl Band {
    /// The band under a row that is `distance` rows above the launcher.
    fn trace(board: &Board, distance: usize, is_indented: bool) -> Self {
        // A field of its own, in which that row is row 0, stands for all such rows.
        let indent = if is_indented { Indent::Even } else { Indent::Odd };
        let layout = Layout { rows: 2, indent, ..board.layout() };
        let mut band = Self { crossings: Vec::new(), contacts: Vec::new() };
        for (aim, flight) in AIMS.filter_map(|aim| Some((aim, Flight::new(board, distance, aim)?)))
        {
            let steps_to = |rows: usize| (rows as u64 * ROW as u64).div_ceil(rise(aim)) as i64;
            let first = band.contacts.len();
            for step in steps_to(distance)..steps_to(distance + 1) {
                let point = flight.at(step);
                for (vertex, cell) in point.surrounding(layout) {
                    let is_new = |seen: &[Contact]| seen.iter().all(|c| c.touched != vertex as u16);
                    if point.squared_distance(Point::centre_of(layout, cell)) < REACH * REACH
                        && is_new(&band.contacts[first..])
                    {
                        let landing = point.nearest(layout) as u16;
                        band.contacts.push(Contact { touched: vertex as u16, landing });
                    }
                }
            }
            let exit = flight.at(steps_to(distance + 1)).nearest(layout) as u16;
            band.crossings
                .push(Crossing { contacts: first as u32..band.contacts.len() as u32, exit });
        }
        band
    }
}

fn rise(aim: i32) -> u64 {
    (STEP - i64::from(aim.abs())) as u64
}

/// The bands of one field, by distance from the launcher and by indent, traced when first needed.
pub(crate) struct Aims(Vec<[OnceLock<Band>; 2]>);

impl Aims {
    pub fn new(board: &Board) -> Self {
        Self((0..board.height()).map(|_| Default::default()).collect())
    }

    /// Each cell that can be reached, from the last to the first, with the widest run of aims that
    /// land there. `depth` is the row just above the launcher.
    pub fn best(&self, board: &Board, depth: usize) -> Vec<(Vertex, RangeInclusive<i32>)> {
        let mut runs = Vec::new();
        let mut first = *AIMS.start();
        for run in self.landings(board, depth).chunk_by(|a, b| a == b) {
            let last = first + run.len() as i32 - 1;
            runs.push((run[0], first..=last));
            first = last + 1;
        }
        runs.sort_unstable_by_key(|(landing, aims)| {
            Reverse((*landing, aims.end() - aims.start(), *aims.start()))
        });
        runs.dedup_by_key(|&mut (landing, _)| landing);
        runs
    }

    /// Where each aim lands.
    fn landings(&self, board: &Board, depth: usize) -> Vec<Vertex> {
        let occupied: Vec<bool> =
            board.vertices().map(|vertex| board.holds_piece(vertex)).collect();
        let lowest = board.lowest_row().unwrap_or(0);
        let mut flying: Vec<usize> = (0..AIMS.count()).collect();
        let mut landings = vec![0; flying.len()];
        for row in (0..=lowest).rev() {
            let (distance, is_indented) = (depth - row, board.layout().is_indented(row));
            let band = self.0[distance][usize::from(is_indented)]
                .get_or_init(|| Band::trace(board, distance, is_indented));
            let start = board.layout().row_span(row).start;
            let occupied = &occupied[start..];
            flying.retain(|&aim| {
                let Crossing { contacts, exit } = &band.crossings[aim];
                let contacts = &band.contacts[contacts.start as usize..contacts.end as usize];
                let hit = contacts.iter().find(|contact| occupied[usize::from(contact.touched)]);
                landings[aim] = start + usize::from(hit.map_or(*exit, |hit| hit.landing));
                hit.is_none()
            });
            if flying.is_empty() {
                break;
            }
        }
        landings
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{State, flight};
    use crate::level::{BubbleRules, Level, Rules};

    #[test]
    fn every_aim_lands_where_flying_it_does() {
        let mut rng = fastrand::Rng::with_seed(1);
        let fields =
            [(2, 2, 5), (3, 1, 1), (8, 5, 9), (9, 6, 6), (30, 3, 8), (5, 4, 7), (4, 9, 20)];
        for (case, (width, height, rows)) in fields.into_iter().enumerate() {
            let rules = BubbleRules {
                rows,
                shots: 12,
                descend: 3,
                indent: [Indent::Odd, Indent::Even][case % 2],
                equal_rows: case % 3 == 2,
                scroll: true,
                push: case as u32 / 3,
                ..BubbleRules::default()
            };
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
                let runs = flight::runs(board, depth).into_iter();
                let flown: Vec<Vertex> = runs.flat_map(|(run, at)| run.map(move |_| at)).collect();
                assert_eq!(aims.landings(board, depth), flown);

                let mut best: Vec<i32> = aims
                    .best(board, depth)
                    .iter()
                    .map(|(_, aims)| aims.start().midpoint(*aims.end()))
                    .collect();
                best.sort_unstable();
                assert_eq!(best, flight::best_aims(board, depth));
                state.advance(crate::event::Event::Shoot(rng.i32(AIMS))).unwrap();
            }
        }
    }
}
