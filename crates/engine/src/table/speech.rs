//! The board and its moves in words, for a screen reader. Rows and columns count from 1.

use repop_core::board::Cell;
use repop_core::event::Event;
use repop_core::game::{IllegalMove, State};
use repop_core::text::{counted, grouped};
use repop_core::words;
use repop_picture::Motion;
use repop_picture::aiming::{Choice, summary};
use serde::Serialize;

use super::view::Button;
use super::{Action, Step, Table};

/// A list any longer would be of no use to listen to.
const MOST_MOVES: usize = 200;

#[derive(Serialize)]
pub struct Words {
    standing: String,
    rows: Vec<String>,
    moves: Vec<Button>,
}

fn place(cell: Cell) -> String {
    format!("row {}, column {}", cell.row + 1, cell.col + 1)
}

fn content(state: &State, cell: Cell) -> String {
    let vacant = if state.board().contains(cell) { "empty" } else { "wall" };
    match state.board().piece(cell) {
        Some(piece) => match piece.colour().map(|colour| colour.name()) {
            Some(colour) if colour != piece.name() => format!("{colour} {}", piece.name()),
            _ => piece.name().to_owned(),
        },
        None => vacant.to_owned(),
    }
}

/// As in "Row 3, column 1, red: 5 tiles +9".
pub(super) fn described(motion: &Motion) -> String {
    let (origin, effects) = (motion.origin(), &motion.effects);
    let takes = summary(motion).replace("  ", " ");
    words::sentence(match motion.event {
        Event::Pop(_) => format!("{}, {}: {takes}", place(origin), content(&motion.before, origin)),
        Event::Shoot(_) => {
            let (popped, fell) = (effects.popped().len(), effects.dropped().len());
            format!("shot to {}: {popped} popped, {fell} dropped {takes}", place(origin))
                .trim()
                .to_owned()
        }
        Event::Swap => "swap".to_owned(),
        _ => unreachable!(),
    })
}

/// Why a move was refused, without the numbers of its cell, which the player does not see.
pub fn refusal(why: IllegalMove, state: &State) -> String {
    if let IllegalMove::NotPoppable(cell) = why {
        return format!("This {} cannot be popped.", content(state, cell));
    }
    words::sentence(why)
}

impl Table {
    /// The score, the counters, the held bubbles, and any ending.
    fn standing(&self) -> String {
        let state = self.play.state();
        let (level, moves) = (self.level(), self.play.history().depth(self.cursor()));
        let lead = if words::leads_with_moves(level, state.scores().len()) { "" } else { "score " };
        let mut parts = vec![format!("{lead}{}", words::standing(level, state.scores(), moves))];
        let counters = words::counters(state).into_iter();
        parts.extend(
            counters.map(|it| format!("{} {} {}", it.caption, grouped(it.count.into()), it.unit)),
        );
        parts.extend(match (state.has_moves(), state.hand()) {
            (false, _) => Some(words::headline(state.outcome(), level).to_owned()),
            (true, hand) => {
                hand.map(|it| format!("holding {}, then {}", it.current.name(), it.next.name()))
            }
        });
        Vec::from_iter(parts.iter().map(|part| words::sentence(part.trim()))).join(" ")
    }

    pub(super) fn introduction(&self) -> String {
        let board = self.play.state().board();
        let size =
            format!("{} of {}", counted(board.height(), "row"), counted(board.width(), "column"));
        format!("{} {size}. {}", words::briefing(self.level()), self.standing())
    }

    pub(super) fn arrival_in_words(&self) -> String {
        let how = match (&self.step, self.play.moves(self.cursor())) {
            (Some(Step { motion, backwards: false }), _) => described(motion),
            (_, 0) => "At the start.".to_owned(),
            (_, moves) => format!("After move {moves}."),
        };
        let note = self.play.note(self.cursor()).map_or("", |note| &note.text);
        format!("{how} {} {note}", self.standing()).trim().to_owned()
    }

    /// What the keys are on.
    pub(super) fn choice_in_words(&self) -> String {
        match (self.aiming.preview(), self.aiming.choice()) {
            (Some(motion), _) => described(motion),
            (None, Choice::Cell(cell)) => {
                words::sentence(format!("{}, {}", place(cell), content(self.play.state(), cell)))
            }
            (None, _) => String::new(),
        }
    }

    pub fn words(&self) -> Words {
        let (state, board) = (self.play.state(), self.play.state().board());
        let row = |row: usize| {
            let cells =
                (0..board.layout().row_len(row)).map(|col| content(state, Cell::new(row, col)));
            let cells = Vec::from_iter(cells);
            let run = |run: &[String]| match run.len() {
                1 => run[0].clone(),
                count => format!("{count} {}", run[0]),
            };
            let runs = Vec::from_iter(cells.chunk_by(PartialEq::eq).map(run));
            format!("Row {}: {}.", row + 1, runs.join(", "))
        };
        let legal = if self.is_own() { state.legal_moves() } else { Vec::new() };
        let button = |event| {
            let label = described(&Motion::new(state, event).ok()?);
            Some(Button { label, action: Action::Move(event) })
        };
        Words {
            standing: self.standing(),
            rows: (0..=board.lowest_row().unwrap_or(0)).map(row).collect(),
            moves: legal.into_iter().take(MOST_MOVES).filter_map(button).collect(),
        }
    }
}
