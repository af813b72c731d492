//! Moves as an author counts them: a group, or a colour fired into a landing cell.

use std::fmt;
use std::ops::RangeInclusive;

use repop_core::board::Cell;
use repop_core::event::Event;
use repop_core::game::flight::{AIMS, Flight, STEP};
use repop_core::game::{IllegalMove, Outcome, State};
use repop_core::level::Game;

use crate::{Aims, Stop, Work};

/// One move. No two in a position have the same `swap` and `cell`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// Whether it fires the next bubble, and not the current one.
    pub swap: bool,
    /// The first cell of the group, or where the shot lands.
    pub cell: Cell,
    /// A shot's aim, and how much room it has.
    shot: Option<(i32, Width)>,
}

/// The angle within which a shot lands in one cell, in hundredths of a degree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Width(u16);

impl Width {
    fn of(aims: &RangeInclusive<i32>) -> Self {
        let angle = |aim: f64| aim.atan2(STEP as f64 - aim.abs()).to_degrees();
        let degrees = angle(f64::from(*aims.end()) + 0.5) - angle(f64::from(*aims.start()) - 0.5);
        Self((100.0 * degrees).round() as u16)
    }

    pub(super) fn degrees(self) -> f32 {
        f32::from(self.0) / 100.0
    }
}

impl fmt::Display for Width {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1}°", self.degrees())
    }
}

impl Move {
    /// Its pop or its shot, after any swap.
    pub fn events(self) -> impl Iterator<Item = Event> {
        let event = self.shot.map_or(Event::Pop(self.cell), |(aim, _)| Event::Shoot(aim));
        self.swap.then_some(Event::Swap).into_iter().chain([event])
    }

    /// Where it lands if its aim is off by this many `degrees`. A pop cannot miss.
    pub(super) fn cell_if_off_by(self, degrees: f32, state: &State) -> Option<Cell> {
        let ((aim, _), board) = (self.shot?, state.board());
        let (aside, up) = (aim as f32, (STEP as i32 - aim.abs()) as f32);
        let aims_per_radian = (aside * aside + up * up) / STEP as f32;
        let aim = aim + (degrees.to_radians() * aims_per_radian) as i32;
        let aim = aim.clamp(*AIMS.start(), *AIMS.end());
        Some(board.cell(Flight::new(board, state.launch_depth()?, aim)?.land(board).vertex))
    }

    pub(super) fn width(self) -> Option<Width> {
        self.shot.map(|(_, width)| width)
    }

    /// `state` must be the position in which this move was listed.
    pub(super) fn play(self, state: &State) -> State {
        let mut next = state.clone();
        self.make(&mut next).expect("only legal moves are listed");
        next
    }

    fn make(self, state: &mut State) -> Result<(), IllegalMove> {
        if self.swap {
            state.advance(Event::Swap)?;
        }
        match self.shot.zip(state.board().layout().vertex(self.cell)) {
            Some(((aim, _), landing)) => state.advance_landing(aim, landing),
            None => state.advance(Event::Pop(self.cell)),
        }
    }
}

/// How a game ended. These are ordered by score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FinalScore {
    pub score: i64,
    pub(crate) cleared: bool,
}

impl FinalScore {
    pub(super) fn of(state: &State) -> Self {
        Self { score: state.score(), cleared: state.outcome() == Outcome::Cleared }
    }
}

/// How long a line is. Of two with as many moves, the one that needs the lower limit is the shorter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Length {
    moves: u32,
    ends_with_swap: bool,
}

impl Length {
    /// The length with `first` before it.
    pub fn after(self, first: Move) -> Self {
        let ends_with_swap = if self.moves == 0 { first.swap } else { self.ends_with_swap };
        Self { moves: self.moves + 1, ends_with_swap }
    }
}

/// A game from its start to its end.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Line {
    /// In the order of play.
    pub moves: Vec<Move>,
    /// Its score, and whether it clears the level.
    pub ending: FinalScore,
}

impl Line {
    /// Its moves as events, with a swap as one of its own.
    pub fn events(&self) -> Vec<Event> {
        self.moves.iter().flat_map(|step| step.events()).collect()
    }

    /// The lowest limit on moves or shots that allows this line.
    pub fn limit(&self) -> u32 {
        let Length { moves, ends_with_swap } = self.length();
        // A swap needs two shots left, so one before the last shot needs a spare.
        moves + u32::from(ends_with_swap)
    }

    /// How this game goes from `start`, which has a tighter limit. `None` if it then has no end.
    pub(super) fn cut_short(&self, start: &State) -> Option<Self> {
        let (mut state, mut moves) = (start.clone(), Vec::new());
        for &step in &self.moves {
            let step = Move { swap: step.swap && state.moves_left() > Some(1), ..step };
            if step.make(&mut state).is_err() {
                break;
            }
            moves.push(step);
        }
        Self::ended(moves, &state)
    }

    /// The line of these `moves`, if the game is over at the `end` that they lead to.
    pub(super) fn ended(moves: Vec<Move>, end: &State) -> Option<Self> {
        (!end.has_moves()).then(|| Self { moves, ending: FinalScore::of(end) })
    }

    pub(super) fn length(&self) -> Length {
        self.moves.iter().rfold(Length::default(), |rest, &step| rest.after(step))
    }

    pub(super) fn narrowest_shot(&self) -> Option<Width> {
        self.moves.iter().filter_map(|step| step.width()).min()
    }
}

/// Lists the moves in the positions of one level.
pub(super) struct Moves {
    aims: Aims,
    /// The work of playing one move and judging where it leads.
    pub playing: Work,
    /// The work of listing the moves of one position.
    pub listing: Work,
}

impl Moves {
    pub fn new(start: &State) -> Self {
        let playing = 8 + start.board().symbols().len() as Work / 12;
        let listing =
            if start.rules().game() == Game::Bubble { 300 + playing } else { 2 * playing };
        Self { aims: Aims::new(start.board()), playing, listing }
    }

    pub fn of(&self, state: &State) -> Vec<Move> {
        match state.rules().game() {
            _ if !state.has_moves() => Vec::new(),
            Game::SameGame => state.legal_moves().into_iter().filter_map(pop).collect(),
            Game::Bubble => self.shots(state),
            _ => unreachable!(),
        }
    }

    fn shots(&self, state: &State) -> Vec<Move> {
        let Some((hand, depth)) = state.hand().zip(state.launch_depth()) else { return Vec::new() };
        let can_swap = hand.current != hand.next && state.after(&[Event::Swap]).is_ok();
        let swaps: &[bool] = if can_swap { &[false, true] } else { &[false] };
        let shots = self.aims.best(state.board(), depth).into_iter().flat_map(|(landing, aims)| {
            let shot = Some((aims.start().midpoint(*aims.end()), Width::of(&aims)));
            swaps.iter().map(move |&swap| Move { swap, cell: state.board().cell(landing), shot })
        });
        shots.collect()
    }

    /// The moves that `events` make, if they are legal and end the game.
    pub fn line(&self, start: &State, events: &[Event], stop: &Stop) -> Option<Line> {
        let (mut state, mut moves) = (start.clone(), Vec::new());
        for turn in events.split_inclusive(|&event| event != Event::Swap) {
            let (&event, swaps) = turn.split_last().filter(|_| !stop.is_stopped())?;
            let step = match event {
                Event::Pop(cell) => pop(Event::Pop(*state.board().group(cell).first()?))?,
                Event::Shoot(_) | Event::Swap => {
                    let ready = state.after(swaps).ok()?;
                    let made =
                        (ready.hand() != state.hand(), ready.apply(event).ok()?.1.landing()?);
                    self.shots(&state).into_iter().find(|shot| (shot.swap, shot.cell) == made)?
                }
                _ => unreachable!(),
            };
            step.make(&mut state).ok()?;
            moves.push(step);
        }
        Line::ended(moves, &state)
    }
}

fn pop(event: Event) -> Option<Move> {
    let Event::Pop(cell) = event else { return None };
    Some(Move { swap: false, cell, shot: None })
}
