//! A study: a whole tree of moves on one level, with names for its lines and notes on its positions.
//!
//! It claims no result and has no seal, so it is never ranked. Its file is set out in `docs/files.md`.

mod document;

use serde::{Deserialize, Serialize};

pub use document::STUDY_FORMAT;
pub(crate) use document::StudyDocument;

use crate::board::Cell;
use crate::event::Event;
use crate::game::State;
use crate::level::{Level, MAX_EVENTS, MAX_NAME, MAX_NOTE, check_length};
use crate::text::counted;
use crate::{ReadError, json};

/// The most lines in a study.
const MAX_LINES: usize = 1_000;
/// The most marked cells in one position.
pub(crate) const MAX_MARKS: usize = 20;
/// Checking keeps a state after every this many moves, so a new line replays fewer than that.
pub(crate) const STATE_EVERY: usize = 16;

/// A study whose every move is legal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "StudyDocument", into = "StudyDocument")]
pub struct Study {
    level: Level,
    seats: usize,
    heading: Heading,
    lines: Vec<Variation>,
}

/// What a study is called, and who wrote it. Each may be empty, and has at most 200 characters.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Heading {
    /// The study's own title, which is not its level's.
    pub title: String,
    /// Who wrote the study.
    pub author: String,
}

impl Heading {
    /// Whether there is neither a title nor an author.
    pub fn is_empty(&self) -> bool {
        self.title.is_empty() && self.author.is_empty()
    }

    /// The title, or else that of the `level` that is studied. It may be empty.
    pub fn title_on<'a>(&'a self, level: &'a Level) -> &'a str {
        if self.title.trim().is_empty() { level.title() } else { &self.title }
    }
}

/// A line of a study, from where it leaves the line above it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Variation {
    pub(crate) name: String,
    /// How many opening moves this line shares with the line above.
    pub(crate) after: usize,
    pub(crate) moves: Vec<Event>,
    /// The notes in order, each with the number of moves from the start to its position.
    pub notes: Vec<(usize, Note)>,
}

/// What someone had to say about a position.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Note {
    /// At most 2,000 characters.
    pub text: String,
    /// The marked cells, each as its row and column.
    marks: Vec<[usize; 2]>,
}

impl Note {
    /// Whether the note has no text and no marks.
    pub fn is_empty(&self) -> bool {
        self.text.is_empty() && self.marks.is_empty()
    }

    /// The marked cells, in the order that they were marked.
    pub fn marks(&self) -> impl ExactSizeIterator<Item = Cell> + '_ {
        self.marks.iter().map(|&[row, col]| Cell::new(row, col))
    }

    /// Marks `cell`, or takes its mark away.
    pub fn toggle(&mut self, Cell { row, col }: Cell) {
        match self.marks.iter().position(|&mark| mark == [row, col]) {
            Some(index) => drop(self.marks.remove(index)),
            None => self.marks.push([row, col]),
        }
    }

    /// Checks that the note is within the limits, and marks only cells of `level`.
    pub(crate) fn check(&self, level: &Level) -> Result<(), ReadError> {
        check_length("text", &self.text, MAX_NOTE)?;
        if self.marks.len() > MAX_MARKS {
            return Err(ReadError::new(format!("a position can have {MAX_MARKS} marks at most")));
        }
        let layout = level.layout();
        match self.marks().find(|cell| cell.row >= layout.rows || cell.col >= layout.cols) {
            Some(cell) => Err(ReadError::new(format!("marks: {cell} is off the board"))),
            None => Ok(()),
        }
    }
}

impl Study {
    /// The contents of the study's `.study.json` file.
    pub fn to_json(&self) -> String {
        json::readable(self)
    }

    /// The level that is studied.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The moves of the study's first line.
    pub fn main_line(&self) -> &[Event] {
        &self.lines[0].moves
    }
}

#[doc(hidden)]
impl Study {
    /// Checks every line by playing it. The level's solution is left out.
    pub(crate) fn new(
        level: Level,
        seats: usize,
        heading: Heading,
        lines: Vec<Variation>,
    ) -> Result<Self, ReadError> {
        check_length("title", &heading.title, MAX_NAME)?;
        check_length("author", &heading.author, MAX_NAME)?;
        if !(1..=MAX_LINES).contains(&lines.len()) {
            let count = counted(lines.len(), "line");
            return Err(ReadError::new(format!("it has {count}, and the limit is 1 to 1,000")));
        }
        if lines.iter().map(|line| line.moves.len()).sum::<usize>() > MAX_EVENTS {
            return Err(ReadError::new("its lines together are over the limit of 50,000 moves"));
        }
        let start = State::for_players(&level, seats).ok_or_else(|| {
            let (game, players) = (level.game().title(), counted(seats, "player"));
            ReadError::new(format!("seats: {game} cannot have {players}"))
        })?;
        let mut walk = Walk { moves: Vec::new(), states: vec![start] };
        for (line, number) in lines.iter().zip(1..) {
            let above = (number > 1).then_some(walk.moves.len());
            line.check(&level, above)
                .and_then(|()| walk.follow(line))
                .map_err(|error| error.within(format!("study line {number}")))?;
        }
        Ok(Self { level: level.with_solution(None), seats, heading, lines })
    }

    pub fn parse(text: &str) -> Result<Self, ReadError> {
        StudyDocument::parse(text)?.try_into()
    }

    pub fn seats(&self) -> usize {
        self.seats
    }

    pub fn heading(&self) -> &Heading {
        &self.heading
    }

    pub fn lines(&self) -> &[Variation] {
        &self.lines
    }

    /// The state before any move.
    pub fn start(&self) -> State {
        State::for_players(&self.level, self.seats).expect("the seats were checked")
    }

    /// A summary such as "3 lines and 1 note".
    pub fn summary(&self) -> String {
        let notes = self.lines.iter().map(|line| line.notes.len()).sum();
        format!("{} and {}", counted(self.lines.len(), "line"), counted(notes, "note"))
    }
}

impl Variation {
    /// `above` is the length of the line above, if there is one.
    fn check(&self, level: &Level, above: Option<usize>) -> Result<(), ReadError> {
        check_length("name", &self.name, MAX_NAME)?;
        match above {
            None if self.after > 0 => {
                return Err(ReadError::new("after: the first line has no line above it"));
            }
            Some(above) if self.after >= above => {
                let moves = counted(above, "move");
                return Err(ReadError::new(format!(
                    "after: it must leave the line above before that ends, at {moves}"
                )));
            }
            Some(_) if self.moves.is_empty() => return Err(ReadError::new("it has no moves")),
            _ => {}
        }
        // The position where this line forks belongs to a line above.
        let mut first = self.after + usize::from(above.is_some());
        for (at, note) in &self.notes {
            let place = format!("the note at {at}");
            if !(first..=self.after + self.moves.len()).contains(at) {
                let cause = "it is out of order, or not on this line's own moves";
                return Err(ReadError::new(cause).within(place));
            }
            note.check(level).map_err(|error| error.within(place))?;
            first = at + 1;
        }
        Ok(())
    }
}

/// The line that was played last, with enough of its states for the next line to fork from it.
struct Walk {
    moves: Vec<Event>,
    states: Vec<State>,
}

impl Walk {
    fn follow(&mut self, line: &Variation) -> Result<(), ReadError> {
        let kept = line.after / STATE_EVERY;
        self.states.truncate(kept + 1);
        self.moves.truncate(line.after);
        self.moves.extend(&line.moves);
        let mut state = self.states[kept].clone();
        for (&event, number) in self.moves.iter().zip(1_usize..).skip(kept * STATE_EVERY) {
            state.advance(event).map_err(|why| {
                ReadError::new(format!("move {number} ({event}) is illegal: {why}"))
            })?;
            self.states.extend(number.is_multiple_of(STATE_EVERY).then(|| state.clone()));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests;
