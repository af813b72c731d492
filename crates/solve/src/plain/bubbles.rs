//! The shots of a bubble field, and a guess at how many more it needs.

use repop_core::board::{Board, Colour, Piece, Vertex};
use repop_core::event::Event;
use repop_core::game::bubble::{POINTS_CLEARED, POINTS_DROPPED};
use repop_core::game::pieces::{POINTS_GEM, POINTS_UNUSED_MOVE};
use repop_core::game::{Hand, IllegalMove, State};

use super::{Guide, shortfall};
use crate::aims::Aims;
use crate::puzzle::{Goal, Prospect};

/// What a cluster on the field is expected to cost, in points.
const CLUSTER: f32 = 28.0;

/// A shot, with or without a swap before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Shot {
    swap: bool,
    colour: Colour,
    aim: i16,
    landing: u16,
}

pub(crate) struct Bubbles {
    goal: Goal,
    aims: Aims,
}

impl Bubbles {
    pub fn new(root: &State, goal: Goal) -> Self {
        Self { goal, aims: Aims::new(root.board()) }
    }
}

/// Each cluster will cost shots, and so will a field that nears the line. The weights, in points,
/// were tuned on random levels.
fn promise(goal: Goal, state: &State, census: &Census) -> f32 {
    let room = state.depth().unwrap_or(0).saturating_sub(census.lowest_row) as f32;
    let burden = CLUSTER * census.clusters as f32
        + 10.0 * census.singles as f32
        + 20.0 * census.colours as f32
        + 12.0 * census.anchors as f32
        + 10.0 * census.obstacles as f32
        + 200.0 / (room * room);
    let (pieces, gems) = (census.pieces as f32, state.gems_left().unwrap_or(0) as f32);
    if let Some(wanted) = shortfall(state) {
        return -25.0 * wanted - 0.25 * burden - 150.0 / (room * room);
    }
    match goal {
        Goal::Score => 6.0 * pieces + 50.0 * gems - burden,
        Goal::Clear => -2.0 * pieces - 50.0 * gems - burden,
    }
}

/// How far from cleared a field looks, in clusters.
pub(crate) fn clusters_to_go(state: &State) -> f32 {
    -promise(Goal::Clear, state, &Census::of(state.board())) / CLUSTER
}

/// The most that can still be gained. A shot adds one bubble, which is worth less than the shot, and
/// a pushed one is paid for, so nothing beats dropping everything at once.
fn most_to_gain(state: &State, pieces: usize) -> i64 {
    let [gems, shots] = [state.gems(), state.moves_left().unwrap_or(0)].map(i64::from);
    POINTS_DROPPED * (pieces as i64 + 1)
        + POINTS_GEM * gems
        + POINTS_CLEARED
        + POINTS_UNUSED_MOVE * (shots - 1)
}

/// A measure of the bubbles within two cells of `landing` that one of this `colour` would join.
pub(crate) fn joined_by(board: &Board, colour: Colour, landing: Vertex) -> usize {
    let alike = |vertex| {
        board.topology().edges(vertex).filter(|&next| board.symbols()[next] == colour.byte())
    };
    alike(landing).map(|next| 1 + alike(next).count()).sum()
}

impl Guide for Bubbles {
    type Move = Shot;

    /// About one cluster's worth. Most shots pop nothing, and differ only in where they are parked.
    const JITTER: u64 = 32;

    fn moves(&self, state: &State) -> Vec<Shot> {
        let Some((Hand { current, next }, depth)) = state.hand().zip(state.launch_depth()) else {
            return Vec::new();
        };
        let can_swap = current != next && state.after(&[Event::Swap]).is_ok();
        let mut shots = Vec::new();
        for (landing, aims) in self.aims.best(state.board(), depth) {
            let aim = aims.start().midpoint(*aims.end());
            let shot =
                Shot { swap: false, colour: current, aim: aim as i16, landing: landing as u16 };
            shots.push(shot);
            shots.extend(can_swap.then_some(Shot { swap: true, colour: next, ..shot }));
        }
        shots
    }

    fn events(shot: Shot) -> impl Iterator<Item = Event> {
        shot.swap.then_some(Event::Swap).into_iter().chain([Event::Shoot(shot.aim.into())])
    }

    fn advance(state: &mut State, shot: Shot) -> Result<(), IllegalMove> {
        if shot.swap {
            state.advance(Event::Swap)?;
        }
        state.advance_landing(shot.aim.into(), shot.landing.into())
    }

    fn yield_of(state: &State, shot: Shot) -> usize {
        joined_by(state.board(), shot.colour, shot.landing.into())
    }

    fn prospect(&self, state: &State) -> Prospect {
        let census = Census::of(state.board());
        let ceiling = match self.goal {
            Goal::Score => state.score() + most_to_gain(state, census.pieces),
            Goal::Clear => 0,
        };
        Prospect::Open { promise: promise(self.goal, state, &census), ceiling }
    }
}

/// The counts by which a field is judged.
#[derive(Debug, Default, PartialEq, Eq)]
struct Census {
    pieces: usize,
    /// Groups of one colour, or of one colour in ice. A ring may be miscounted, which is good enough for a guess.
    clusters: isize,
    /// Clusters of one bubble, which need two more.
    singles: usize,
    colours: u32,
    /// Clusters along the ceiling, which cannot be dropped.
    anchors: usize,
    /// Crates and ice, which need a pop beside them.
    obstacles: usize,
    lowest_row: usize,
}

impl Census {
    fn of(board: &Board) -> Self {
        let (layout, lowest_row) = (board.layout(), board.lowest_row().unwrap_or(0));
        let (mut census, mut palette) = (Self { lowest_row, ..Self::default() }, 0u32);
        for row in 0..=lowest_row {
            let to_upper_right = row
                .checked_sub(1)
                .map_or(0, |above| layout.row_len(above) - usize::from(layout.is_indented(row)));
            for vertex in layout.row_span(row) {
                let Some(piece) = board.piece_at(vertex) else { continue };
                census.pieces += 1;
                census.obstacles += usize::from(matches!(piece, Piece::Crate | Piece::Ice(_)));
                if let Some(colour) = piece.colour() {
                    palette |= 1 << colour.index();
                    census.add_bubble(board, vertex, row == 0, vertex - to_upper_right);
                }
            }
        }
        Self { colours: palette.count_ones(), ..census }
    }

    /// Bubbles come in reading order, so each joins the clusters to its left and above it.
    fn add_bubble(&mut self, board: &Board, vertex: Vertex, on_ceiling: bool, upper_right: Vertex) {
        let symbols = board.symbols();
        let (mut alike, mut earlier, mut apart) = (false, 0, 0);
        // Without branches, which would be mispredicted on every cell of a mixed field.
        for next in board.topology().edges(vertex) {
            let same = symbols[next] == symbols[vertex];
            alike |= same;
            earlier += isize::from(same & (next < vertex));
            apart += isize::from(same & ((next + 1 == vertex) | (next == upper_right)));
        }
        // The upper left touches both the left and the upper right, which do not touch each other.
        let joined = if earlier == apart { apart } else { 1 };
        self.clusters += 1 - joined;
        self.singles += usize::from(!alike);
        self.anchors += usize::from(on_ceiling && joined == 0);
    }
}

#[cfg(test)]
mod tests {
    use repop_core::board::Indent;
    use repop_core::level::{BubbleRules, Game, Level};

    use super::*;

    #[test]
    fn a_census_counts_what_the_eye_does() {
        let census = |level: Level| Census::of(State::new(&level).board());
        let rows = ["R R G R X", " R G R R", "B . . R ."];
        assert_eq!(
            census(Level::new(Game::Bubble, &rows).unwrap()),
            Census {
                pieces: 11,
                clusters: 4,
                singles: 1,
                colours: 3,
                anchors: 3,
                obstacles: 0,
                lowest_row: 2
            }
        );
        let rules = BubbleRules::default().indent(Indent::Even).equal_rows(true);
        let rows = [" R G R $", "R R R 1", " + 1 1 ."];
        assert_eq!(
            census(Level::new(rules, &rows).unwrap()),
            Census {
                pieces: 11,
                clusters: 3,
                singles: 1,
                colours: 2,
                anchors: 3,
                obstacles: 4,
                lowest_row: 2
            }
        );
    }
}
