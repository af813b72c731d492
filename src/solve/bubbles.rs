//! Bubble Shooter as a puzzle. The rules themselves play each shot.

mod aims;

use std::cmp::Reverse;

use super::budget::Work;
use super::puzzle::{Goal, Prospect, Puzzle, mix};
use crate::board::{Board, Colour, Vertex};
use crate::event::Event;
use crate::game::bubble::{POINTS_CLEARED, POINTS_DROPPED, POINTS_UNUSED_SHOT};
use crate::game::{Hand, State};
use crate::level::BubbleRules;
use aims::Aims;

/// A shot, with or without a swap before it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shot {
    swap: bool,
    aim: i16,
}

pub(super) struct Bubbles<'a> {
    rules: &'a BubbleRules,
    root: &'a State,
    goal: Goal,
    aims: Aims,
}

impl<'a> Bubbles<'a> {
    pub fn new(rules: &'a BubbleRules, root: &'a State, goal: Goal) -> Self {
        Self { rules, root, goal, aims: Aims::new(root.board()) }
    }

    /// Each different shot, with the colour that it fires and where that lands.
    fn shots(&self, state: &State) -> Vec<(Shot, Colour, Vertex)> {
        let Some(Hand { current, next }) = state.hand() else { return Vec::new() };
        let can_swap = current != next && state.after(&[Event::Swap]).is_ok();
        let mut shots = Vec::new();
        for (landing, aim) in self.aims.best(state.board(), depth(state)) {
            shots.push((Shot { swap: false, aim: aim as i16 }, current, landing));
            shots.extend(can_swap.then_some((Shot { swap: true, aim: aim as i16 }, next, landing)));
        }
        shots
    }

    /// The most that can still be gained. A shot adds one bubble, which is worth less than the shot,
    /// so nothing beats dropping everything at once.
    fn most_to_gain(&self, state: &State, pieces: usize) -> i64 {
        let unused = i64::from(self.rules.shots - state.fired() - 1);
        POINTS_DROPPED * (pieces as i64 + 1) + POINTS_CLEARED + POINTS_UNUSED_SHOT * unused
    }

    /// Each cluster will cost shots, and so will a field that nears the line. The weights, in points,
    /// were tuned on random levels.
    fn promise(&self, state: &State, survey: &Survey) -> f32 {
        let room = depth(state).saturating_sub(survey.lowest_row) as f32;
        let burden = 28.0 * survey.clusters as f32
            + 10.0 * survey.singles as f32
            + 20.0 * survey.colours as f32
            + 12.0 * survey.anchors as f32
            + 200.0 / (room * room);
        match self.goal {
            Goal::Score => 6.0 * survey.pieces as f32 - burden,
            Goal::Clear => -2.0 * survey.pieces as f32 - burden,
        }
    }
}

fn depth(state: &State) -> usize {
    state.depth().expect("the game is Bubble Shooter")
}

/// A measure of the bubbles of `colour` within two cells of `landing` that one there would join.
fn company(board: &Board, colour: Colour, landing: Vertex) -> usize {
    let alike = |vertex| {
        board.topology().edges(vertex).filter(move |&next| board.symbols()[next] == colour.byte())
    };
    alike(landing).map(|next| 1 + alike(next).count()).sum()
}

/// What there is to say about a field, for guessing how many shots it needs.
#[derive(Debug, Default, PartialEq, Eq)]
struct Survey {
    pieces: usize,
    /// Groups of one colour. A ring may be miscounted, which a guess can bear.
    clusters: isize,
    /// Clusters of one bubble, which need two more.
    singles: usize,
    colours: u32,
    /// Clusters along the ceiling, which cannot be dropped.
    anchors: usize,
    lowest_row: usize,
}

impl Survey {
    fn of(board: &Board) -> Self {
        let symbols = board.symbols();
        let (mut survey, mut palette, mut last) = (Self::default(), 0u32, 0);
        for vertex in board.vertices().filter(|&vertex| board.holds_piece(vertex)) {
            (survey.pieces, last) = (survey.pieces + 1, vertex);
            let Some(colour) = Colour::from_byte(symbols[vertex]) else { continue };
            palette |= 1 << colour.index();
            // The earlier neighbours are upper left, upper right and left. The first touches both
            // others, so only those two without it are separate clusters that this bubble joins.
            let (mut alike, mut above, mut left) = (0, [None; 2], false);
            for next in board.topology().edges(vertex) {
                if symbols[next] == symbols[vertex] {
                    alike += 1;
                    if next + 1 == vertex {
                        left = true;
                    } else if next < vertex {
                        above[usize::from(next + board.width() != vertex)] = Some(next);
                    }
                }
            }
            let joined = match above {
                [Some(_), _] => 1,
                [None, right] => isize::from(right.is_some()) + isize::from(left),
            };
            survey.clusters += 1 - joined;
            survey.singles += usize::from(alike == 0);
            survey.anchors += usize::from(vertex < board.width() && !left);
        }
        Self { colours: palette.count_ones(), lowest_row: board.cell(last).row, ..survey }
    }
}

impl Puzzle for Bubbles<'_> {
    type Node = State;
    type Move = Shot;

    fn root(&self) -> State {
        self.root.clone()
    }

    fn expand(
        &self,
        state: &State,
        limit: usize,
        rng: &mut fastrand::Rng,
        mut visit: impl FnMut(Shot, &State),
    ) -> bool {
        let mut shots = self.shots(state);
        let complete = shots.len() <= limit;
        if !complete {
            shots.sort_by_cached_key(|&(_, colour, landing)| {
                (Reverse(company(state.board(), colour, landing)), rng.u32(..))
            });
        }
        for &(shot, ..) in shots.iter().take(limit) {
            visit(shot, &self.play(state, shot));
        }
        complete
    }

    fn random_move(&self, state: &State, rng: &mut fastrand::Rng) -> Option<Shot> {
        let shots = self.shots(state);
        shots.get(rng.u32(..shots.len().max(1) as u32) as usize).map(|&(shot, ..)| shot)
    }

    fn play(&self, state: &State, shot: Shot) -> State {
        let mut next = state.clone();
        for event in self.events(shot) {
            next.advance(event).expect("only legal shots are listed");
        }
        next
    }

    fn earned(&self, state: &State) -> i64 {
        if self.goal == Goal::Score { state.score() } else { 0 }
    }

    fn key(&self, state: &State) -> u64 {
        let hand = state.hand().map_or(0, |hand| 16 * hand.current.index() + hand.next.index());
        let launcher = mix(state.fired().into(), [(hand as u64) << 32, state.dealt().into()]);
        state.board().symbols().chunks(16).fold(launcher, |hash, symbols| {
            let mut bytes = [0; 16];
            bytes[..symbols.len()].copy_from_slice(symbols);
            let bits = u128::from_le_bytes(bytes);
            mix(hash, [bits as u64, (bits >> 64) as u64])
        })
    }

    fn prospect(&self, state: &State) -> Prospect {
        if !state.has_moves() {
            return Prospect::Over(match self.goal {
                Goal::Score => state.score(),
                Goal::Clear => -(state.board().colour_counts().iter().sum::<usize>() as i64),
            });
        }
        let survey = Survey::of(state.board());
        let ceiling = match self.goal {
            Goal::Score => state.score() + self.most_to_gain(state, survey.pieces),
            Goal::Clear => 0,
        };
        Prospect::Open { promise: self.promise(state, &survey), ceiling }
    }

    fn events(&self, shot: Shot) -> impl Iterator<Item = Event> {
        shot.swap.then_some(Event::Swap).into_iter().chain([Event::Shoot(shot.aim.into())])
    }

    fn cost(&self) -> Work {
        16 + self.root.board().symbols().len() as Work / 4
    }

    fn node_bytes(&self) -> usize {
        size_of::<State>() + self.root.board().symbols().len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::{Game, Level};

    #[test]
    fn a_survey_counts_what_the_eye_does() {
        let rows = ["R R G R X", " R G R R", "B . . R ."];
        let state = State::new(&Level::new(Game::Bubble, &rows).unwrap());
        let expected =
            Survey { pieces: 11, clusters: 4, singles: 1, colours: 3, anchors: 3, lowest_row: 2 };
        assert_eq!(Survey::of(state.board()), expected);
    }
}
