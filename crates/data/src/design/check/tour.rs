//! Stepping through the solutions that the check found, and through the moves of each.

use repop_core::event::Event;
use repop_core::game::State;
use repop_core::level::Level;
use repop_solve::analyse::Line;

/// One move of one of a level's solutions.
pub struct Tour {
    start: State,
    lines: Vec<Line>,
    line: usize,
    step: usize,
    /// The position in which that move is made, after any swap.
    state: State,
    event: Event,
}

impl Tour {
    /// The first move of the first of `lines`, if there is one.
    pub fn new(level: &Level, lines: &[Line]) -> Option<Self> {
        let start = State::new(level);
        let (state, event) = position(&start, lines.first()?, 0)?;
        Some(Self { start, lines: lines.to_vec(), line: 0, step: 0, state, event })
    }

    /// Goes on by so many solutions, or else by so many moves, as far as there are any.
    pub fn go(&mut self, lines: isize, moves: isize) {
        let line = self.line.saturating_add_signed(lines).min(self.lines.len() - 1);
        let step = if line == self.line { self.step.saturating_add_signed(moves) } else { 0 };
        if let Some((state, event)) = position(&self.start, &self.lines[line], step) {
            (self.line, self.step, self.state, self.event) = (line, step, state, event);
        }
    }

    /// The solution.
    pub fn line(&self) -> &Line {
        &self.lines[self.line]
    }

    /// Which solution this is, from 1, and how many there are.
    pub fn among_lines(&self) -> (usize, usize) {
        (self.line + 1, self.lines.len())
    }

    /// Which move this is, from 1, and how many there are.
    pub fn among_moves(&self) -> (usize, usize) {
        (self.step + 1, self.line().moves.len())
    }

    /// The position, and the pop or the shot that is made in it.
    pub fn next_move(&self) -> (&State, Event) {
        (&self.state, self.event)
    }
}

fn position(start: &State, line: &Line, step: usize) -> Option<(State, Event)> {
    let mut events = Vec::from_iter(line.moves.get(..=step)?.iter().flat_map(|it| it.events()));
    let event = events.pop()?;
    Some((start.after(&events).ok()?, event))
}
