//! Finds an aim for each cell that a shot can reach, far faster than flying every aim.
//!
//! The cells that an aim brushes do not depend on the pieces. So they are listed once, for each band
//! between two rows, and finding a landing is looking for the first of them that is occupied.

use std::ops::Range;
use std::sync::OnceLock;

use crate::board::{Board, Cell, Lattice, Layout, Vertex};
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
    /// The band under a row that is odd or even, and `distance` rows above the line.
    fn trace(board: &Board, distance: usize, parity: usize) -> Self {
        // A field of its own, in which that row is row 0 or 1, stands for all such rows.
        let layout = Layout::new(Lattice::Bubble, parity + 2, board.width());
        let local = |vertex: Vertex| (vertex - layout.row_span(parity).start) as u16;
        let mut band = Self { crossings: Vec::new(), contacts: Vec::new() };
        for aim in AIMS {
            let flight = Flight::new(board, parity + distance, aim).expect("the aim is legal");
            let steps_to = |rows: usize| (rows as u64 * ROW as u64).div_ceil(rise(aim)) as i64;
            let first = band.contacts.len();
            for step in steps_to(distance)..steps_to(distance + 1) {
                let point = flight.at(step);
                for (vertex, cell) in point.surrounding(layout) {
                    let is_new = |seen: &[Contact]| seen.iter().all(|c| c.touched != local(vertex));
                    if is_within_reach(point, layout, cell) && is_new(&band.contacts[first..]) {
                        let landing = local(point.nearest(layout));
                        band.contacts.push(Contact { touched: local(vertex), landing });
                    }
                }
            }
            let exit = local(flight.at(steps_to(distance + 1)).nearest(layout));
            band.crossings
                .push(Crossing { contacts: first as u32..band.contacts.len() as u32, exit });
        }
        band
    }
}

fn rise(aim: i32) -> u64 {
    (STEP - i64::from(aim.abs())) as u64
}

fn is_within_reach(point: Point, layout: Layout, cell: Cell) -> bool {
    point.squared_distance(Point::centre_of(layout, cell)) < REACH * REACH
}

/// The bands of one field, by distance from the line and by parity, traced when first needed.
pub(super) struct Aims(Vec<[OnceLock<Band>; 2]>);

impl Aims {
    pub fn new(board: &Board) -> Self {
        Self((0..board.height()).map(|_| Default::default()).collect())
    }

    /// Each cell that can be reached, with the middle of the widest run of aims that land there.
    pub fn best(&self, board: &Board, depth: usize) -> Vec<(Vertex, i32)> {
        let mut runs: Vec<(Vertex, usize, i32)> = Vec::new();
        let mut first = *AIMS.start();
        for run in self.landings(board, depth).chunk_by(|a, b| a == b) {
            let last = first + run.len() as i32 - 1;
            runs.push((run[0], run.len(), first.midpoint(last)));
            first = last + 1;
        }
        runs.sort_unstable_by(|a, b| b.cmp(a));
        runs.dedup_by_key(|&mut (landing, ..)| landing);
        runs.into_iter().map(|(landing, _, aim)| (landing, aim)).collect()
    }

    /// Where each aim lands.
    fn landings(&self, board: &Board, depth: usize) -> Vec<Vertex> {
        let occupied: Vec<bool> =
            board.vertices().map(|vertex| board.holds_piece(vertex)).collect();
        let lowest = occupied.iter().rposition(|&piece| piece).map_or(0, |at| board.cell(at).row);
        let mut flying: Vec<usize> = (0..AIMS.count()).collect();
        let mut landings = vec![0; flying.len()];
        for row in (0..=lowest).rev() {
            let (distance, parity) = (depth - row, row % 2);
            let band =
                self.0[distance][parity].get_or_init(|| Band::trace(board, distance, parity));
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
    use crate::level::{BubbleRules, Level};

    #[test]
    fn every_aim_lands_where_flying_it_does() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (width, height, rows) in [(2, 2, 5), (3, 1, 1), (8, 5, 9), (9, 6, 6), (30, 3, 8)] {
            let row = |row: usize| -> String {
                (0..width - row % 2)
                    .map(|col| if col == 0 { 'R' } else { ['G', 'B', 'X', '.'][rng.usize(..4)] })
                    .collect()
            };
            let board: Vec<String> = (0..height).map(row).collect();
            let rules = BubbleRules { rows, descend: 3, ..BubbleRules::default() };
            let mut state = State::new(&Level::new(rules, &board).unwrap());
            let aims = Aims::new(state.board());
            while state.has_moves() {
                let (board, depth) = (state.board(), state.depth().unwrap());
                let runs = flight::runs(board, depth).into_iter();
                let flown: Vec<Vertex> = runs.flat_map(|(run, at)| run.map(move |_| at)).collect();
                assert_eq!(aims.landings(board, depth), flown);

                let mut best: Vec<i32> = aims.best(board, depth).iter().map(|it| it.1).collect();
                best.sort_unstable();
                assert_eq!(best, flight::best_aims(board, depth));
                state.advance(crate::event::Event::Shoot(rng.i32(AIMS))).unwrap();
            }
        }
    }
}
