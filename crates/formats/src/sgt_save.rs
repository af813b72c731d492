//! Games saved by Same Game in Simon Tatham's Portable Puzzle Collection.
//!
//! Same Game trusts the cells that a move lists. Here they must be exactly one legal group.

use std::collections::BTreeMap;

use repop_core::ReadError;
use repop_core::board::Cell;
use repop_core::event::Event;
use repop_core::level::{Level, MAX_EVENTS};
use repop_core::replay::{Invalid, Reason, Recorder, Replay};
use repop_core::text::{self, NumberedLine, at_line, counted, excerpt};

use super::sgt::Parameters;

/// The records that describe the game. Records that are neither these nor steps are ignored.
const HEADERS: [&str; 5] = ["GAME", "CPARAMS", "DESC", "NSTATES", "STATEPOS"];
/// The records that each lead to a new state.
const STEPS: [&str; 3] = ["MOVE", "RESTART", "SOLVE"];

#[derive(Clone, Copy)]
struct Record<'a> {
    line: usize,
    key: &'a str,
    value: &'a str,
}

impl<'a> Record<'a> {
    fn parse((line, text): NumberedLine<'a>) -> Result<Self, ReadError> {
        let parts = text.split_once(':').and_then(|(key, rest)| {
            let (length, value) = rest.split_once(':')?;
            Some((key.trim(), length.parse::<usize>().ok()?, value))
        });
        match parts {
            Some((key, length, value)) if length == value.len() => Ok(Self { line, key, value }),
            Some((key, length, value)) => {
                let (key, bytes) =
                    (excerpt(key), counted(length.min(text::MAX_FILE_BYTES), "byte"));
                Err(at_line(line, format!("{key} should have {bytes}, and has {}", value.len())))
            }
            None => Err(at_line(line, format!("\"{}\" is not KEY:length:value", excerpt(text)))),
        }
    }

    fn is(&self, key: &str) -> bool {
        self.key.eq_ignore_ascii_case(key)
    }

    fn refusal(&self, expected: &str) -> ReadError {
        let cause = format!("{} is \"{}\": expected {expected}", self.key, excerpt(self.value));
        at_line(self.line, cause)
    }
}

struct Save<'a> {
    headers: BTreeMap<&'static str, Record<'a>>,
    steps: Vec<Record<'a>>,
}

impl<'a> Save<'a> {
    fn parse(text: &'a str) -> Result<Self, ReadError> {
        let mut save = Self { headers: BTreeMap::new(), steps: Vec::new() };
        for record in text::filled_lines(text).map(Record::parse) {
            let record = record?;
            if let Some(&key) = HEADERS.iter().find(|key| record.is(key)) {
                if save.headers.insert(key, record).is_some() {
                    return Err(at_line(record.line, format!("{key} is repeated")));
                }
            } else if STEPS.iter().any(|key| record.is(key)) {
                if save.steps.len() == MAX_EVENTS {
                    return Err(at_line(record.line, "over the limit of 50,000 moves"));
                }
                save.steps.push(record);
            }
        }
        Ok(save)
    }

    fn header(&self, key: &str) -> Result<Record<'a>, ReadError> {
        let missing = || ReadError::new(format!("the save has no {key}"));
        self.headers.get(key).copied().ok_or_else(missing)
    }

    /// The level of the board that `record` lists.
    fn level(&self, record: Record) -> Result<Level, ReadError> {
        let written = self.header("CPARAMS")?;
        let parameters =
            Parameters::parse(written.value).ok_or_else(|| written.refusal("WxHcCsS"))?;
        parameters.level(record.value).map_err(|error| at_line(record.line, error))
    }

    /// The steps that have not been undone.
    fn in_force(&self) -> Result<&[Record<'a>], ReadError> {
        let (count, position) = (self.header("NSTATES")?, self.header("STATEPOS")?);
        let states = self.steps.len() + 1;
        if count.value.parse() != Ok(states) {
            let expected = "one more than the moves listed; the file may be cut off";
            return Err(count.refusal(&format!("{states}, {expected}")));
        }
        let state = position.value.parse::<usize>().ok();
        let steps = state.and_then(|state| self.steps.get(..state.checked_sub(1)?));
        steps.ok_or_else(|| position.refusal(&format!("1 to {states}")))
    }
}

pub(crate) fn recognises(text: &str) -> bool {
    let key = |line: &str| {
        line.get(.."SAVEFILE:".len()).is_some_and(|key| key.eq_ignore_ascii_case("SAVEFILE:"))
    };
    text::filled_lines(text).take(2).any(|(_, line)| key(line))
}

/// A replay of the moves in force since the last restart. Earlier moves must be legal too.
pub fn read(text: &str) -> Result<Replay, Invalid> {
    let save = Save::parse(text)?;
    let game = save.header("GAME")?;
    if !game.value.eq_ignore_ascii_case("Same Game") {
        return Err(game.refusal("\"Same Game\"").into());
    }
    let level = save.level(save.header("DESC")?)?;
    let start = Recorder::new(&level, &[""]).expect("one player can play any level");
    let mut recorder = start.clone();
    for (step, number) in save.in_force()?.iter().zip(1..) {
        let illegal = |why: &str| {
            let problem = format!("(line {}) is illegal: {why}", step.line);
            Invalid::at(Reason::IllegalMove, number, problem)
        };
        if step.is("MOVE") {
            let cells = listed_cells(step, level.rows()[0].len())?;
            if recorder.state().board().group(cells[0]) != cells {
                return Err(illegal("the cells that it removes are not exactly one group"));
            }
            recorder.push(Event::Pop(cells[0])).map_err(|why| illegal(&why.to_string()))?;
        } else if step.is("SOLVE") {
            return Err(illegal("Same Game has no Solve"));
        } else if save.level(*step)?.id() == level.id() {
            recorder = start.clone();
        } else {
            return Err(illegal("it restarts on another board"));
        }
    }
    Ok(recorder.finish())
}

/// The cells that a move removes, in reading order. There is at least one.
fn listed_cells(step: &Record, width: usize) -> Result<Vec<Cell>, ReadError> {
    /// The most cells to read: a move that lists more than the largest board cannot be a group.
    const ENOUGH: usize = repop_core::level::MAX_SIDE.pow(2) + 1;
    let cell = |index: &str| {
        index.parse().ok().map(|index: usize| Cell::new(index / width, index % width))
    };
    let list = step.value.strip_prefix(['M', 'm']);
    let cells: Option<Vec<Cell>> =
        list.and_then(|list| list.split(',').take(ENOUGH).map(cell).collect());
    let mut cells = cells.ok_or_else(|| step.refusal("M and a list of cells"))?;
    cells.sort_unstable();
    Ok(cells)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A save of the board `RRG/RGG`, with `position` as its STATEPOS.
    fn save(position: usize, steps: &[(&str, &str)]) -> String {
        let (states, position) = ((steps.len() + 1).to_string(), position.to_string());
        let headers = [
            ("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"),
            ("GAME", "Same Game"),
            ("CPARAMS", "3x2c3s1r"),
            ("DESC", "1,1,2,1,2,2"),
            ("NSTATES", &states),
            ("STATEPOS", &position),
        ];
        let record = |(key, value): &(&str, &str)| format!("{key:8}:{}:{value}\n", value.len());
        headers.iter().chain(steps).map(record).collect()
    }

    fn played(text: &str) -> (Vec<String>, i64) {
        let replay = read(text).unwrap();
        let moves = replay.events().map(|event| event.to_string()).collect();
        (moves, replay.verify().unwrap().scores()[0])
    }

    #[test]
    fn the_moves_in_force_since_the_last_restart_are_the_replay() {
        let steps = [
            ("MOVE", "M2,4,5"),
            ("RESTART", "1,1,2,1,2,2"),
            ("MOVE", "M3,0,1"),
            ("MOVE", "M1,3,4"),
        ];
        assert_eq!(played(&save(5, &steps)), (vec!["pop 0 0".into(), "pop 0 1".into()], 8));
        assert_eq!(played(&save(3, &steps)), (vec![], 0));
        assert_eq!(played(&save(2, &steps)), (vec!["pop 0 2".into()], 4));
    }

    #[test]
    fn a_forged_step_is_an_illegal_move() {
        let forged = [
            ("MOVE", "M1,3"),
            ("MOVE", "M1,3,4,5"),
            ("MOVE", "M1,3,4,4"),
            ("MOVE", "M99"),
            ("RESTART", "1,1,1,1,2,2"),
            ("SOLVE", "M1,3,4"),
        ];
        for step in forged {
            let invalid = read(&save(3, &[("MOVE", "M0,1,3"), step])).unwrap_err();
            let failure = (invalid.reason(), invalid.event());
            assert_eq!(failure, (Reason::IllegalMove, Some(2)), "{step:?}");
        }
    }

    #[test]
    fn a_damaged_save_is_unreadable() {
        let whole = save(2, &[("MOVE", "M0,1,3")]);
        let cases = [
            (whole.replace("M0,1,3", "M0,1"), "line 7: MOVE should have 6 bytes, and has 4"),
            (whole.replace("MOVE    :6:M0,1,3\n", ""), "may be cut off"),
            (whole.replace("9:Same Game", "3:Net"), "expected \"Same Game\""),
            (save(3, &[("MOVE", "M0,1,3")]), "expected 1 to 2"),
            (save(2, &[("MOVE", "M")]), "expected M and a list of cells"),
        ];
        for (text, cause) in cases {
            let invalid = read(&text).unwrap_err();
            assert_eq!(invalid.reason(), Reason::Unreadable);
            assert!(invalid.to_string().contains(cause), "{invalid}");
        }
    }
}
