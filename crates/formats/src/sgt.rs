//! The game IDs of Same Game in Simon Tatham's Portable Puzzle Collection: `WxHcCsS:1,2,3,…`.

use repop_core::ReadError;
use repop_core::board::{Colour, EMPTY};
use repop_core::level::{Level, MAX_SIDE, Rules, SameGameRules, Scoring};
use repop_core::text::{self, at_line, counted, excerpt};

use super::{check_rules, within_limit};

/// What `s1` and `s2` stand for.
const SCORINGS: [Scoring; 2] = [Scoring::MinusOneSquared, Scoring::MinusTwoSquared];

/// Same Game refuses an ID that allows fewer colours than this, even if the board has fewer.
const FEWEST_COLOURS: usize = 3;
/// The scoring of an ID that has no `s`.
const USUAL_SCORING: usize = 2;

/// The part of an ID before its colon.
#[derive(Clone, Copy)]
pub(super) struct Parameters {
    width: usize,
    height: usize,
    colours: usize,
    scoring: usize,
}

impl Parameters {
    /// All but the width may be left out. A last `r` says how the board was generated, and changes no rule.
    pub fn parse(text: &str) -> Option<Self> {
        let mut rest = text.trim_end_matches(['r', 'R']);
        let mut take_last = |letters: [char; 2]| match rest.rsplit_once(letters) {
            Some((before, digits)) => {
                rest = before;
                digits.parse().ok().map(Some)
            }
            None => Some(None),
        };
        let scoring = take_last(['s', 'S'])?.unwrap_or(USUAL_SCORING);
        let colours = take_last(['c', 'C'])?.unwrap_or(FEWEST_COLOURS);
        let height = take_last(['x', 'X'])?;
        let width = rest.parse().ok()?;
        Some(Self { width, height: height.unwrap_or(width), colours, scoring })
    }

    /// The level with the cells of `description`.
    pub fn level(self, description: &str) -> Result<Level, ReadError> {
        let Self { width, height, colours, scoring } = self;
        if ![width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            let limit = format!("the limit is 1 to {MAX_SIDE} each way");
            return Err(ReadError::new(format!("the board is {width}x{height}, and {limit}")));
        }
        let scoring = *SCORINGS.get(scoring.wrapping_sub(1)).ok_or_else(|| {
            ReadError::new(format!("`s{scoring}` is no scoring: expected `s1` or `s2`"))
        })?;
        let (found, needed) = (text::words(description).count(), width * height);
        if found != needed {
            let found = counted(found, "cell");
            let cause = format!("it lists {found}, and {width}x{height} needs {needed}");
            return Err(ReadError::new(cause));
        }
        let palette = &Colour::ALL[..colours.min(Colour::ALL.len())];
        let symbol = |(cell, number): (&str, usize)| match cell.parse() {
            Ok(0) => Ok(char::from(EMPTY)),
            Ok(colour @ 1_usize..) if colour <= palette.len() => Ok(palette[colour - 1].letter()),
            _ => Err(ReadError::new(format!(
                "cell {number} is \"{}\": expected 0 to {}",
                excerpt(cell),
                palette.len()
            ))),
        };
        let symbols: Vec<char> =
            text::words(description).zip(1..).map(symbol).collect::<Result<_, _>>()?;
        let rows: Vec<String> = symbols.chunks(width).map(String::from_iter).collect();
        Level::new(rules(scoring), &rows)
    }
}

fn rules(scoring: Scoring) -> Rules {
    SameGameRules::default().scoring(scoring).clear_bonus(0).penalty(false).into()
}

/// The parameters of an ID, and the rest of it from its `:` or `#`.
fn split(line: &str) -> Option<(Parameters, String)> {
    let id = match line.split_once('#').filter(|(address, _)| address.contains("://")) {
        Some((_, linked)) => unescaped(linked.trim_end_matches(['>', ')'])),
        None => line.to_owned(),
    };
    let (before, rest) = id.split_at(id.find([':', '#'])?);
    let written = text::words(before).next()?;
    let is_in_full = ['x', 'c', 's'].iter().all(|&key| written.to_lowercase().contains(key));
    // "12:30", "5x5 #2" and "3x2: Steps" are a time and two titles.
    let is_numbers =
        text::words(&rest[1..]).all(|word| word.bytes().all(|byte| byte.is_ascii_digit()));
    let is_seed =
        rest.starts_with('#') && before.ends_with(written) && written.contains(['x', 'X']);
    let is_id = is_in_full || (is_numbers && (is_seed || text::words(&rest[1..]).nth(1).is_some()));
    Some((Parameters::parse(written).filter(|_| is_id)?, rest.to_owned()))
}

/// Undoes the percent-escapes that a link may have for an ID's punctuation.
fn unescaped(linked: &str) -> String {
    linked.to_ascii_lowercase().replace("%3a", ":").replace("%2c", ",").replace("%23", "#")
}

/// Two lines are tried, so that a list whose first ID is damaged is still known as one.
pub(crate) fn recognises(text: &str) -> bool {
    text::filled_lines(text).take(2).any(|(_, line)| split(line).is_some())
}

/// Reads one ID from each line of `text`.
pub fn read(text: &str) -> Result<Vec<Result<Level, ReadError>>, ReadError> {
    let level = |(number, line)| level(line).map_err(|error| at_line(number, error));
    within_limit(text::filled_lines(text).map(level))
}

fn level(id: &str) -> Result<Level, ReadError> {
    let (parameters, rest) = split(id).ok_or_else(|| {
        ReadError::new(format!("\"{}\" is no game ID: expected WxHcCsS:1,2,3,…", excerpt(id)))
    })?;
    let description = rest.strip_prefix(':').ok_or_else(|| {
        ReadError::new(
            "this ID is a random seed, and holds no board. Open it in Same Game, choose \
             Game > Specific, and copy the ID shown there, which has a colon",
        )
    })?;
    parameters.level(description)
}

/// The level's ID and a line end. The error says what an ID cannot hold.
pub fn write(level: &Level) -> Result<String, String> {
    let is_played =
        |scoring| matches!(level.rules(), Rules::SameGame(rules) if rules.scoring == scoring);
    let scoring = usize::from(!is_played(SCORINGS[0]));
    check_rules(level, &rules(SCORINGS[scoring]))?;
    let number = |symbol| match Colour::from_byte(symbol) {
        Some(colour) => Ok(colour.index() + 1),
        None if symbol == EMPTY => Ok(0),
        None => Err("it holds no walls"),
    };
    let cells: Vec<usize> = level.rows().concat().bytes().map(number).collect::<Result<_, _>>()?;
    if cells.len() == 1 {
        return Err("it holds no board of one cell".to_owned());
    }
    let colours = cells.iter().copied().fold(FEWEST_COLOURS, usize::max);
    let (width, height) = (level.rows()[0].len(), level.rows().len());
    let cells: Vec<String> = cells.iter().map(usize::to_string).collect();
    Ok(format!("{width}x{height}c{colours}s{}:{}\n", scoring + 1, cells.join(",")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_is_read_in_reading_order_and_written_back() {
        let level = level("3X2C4S1r:0,4,0, 1,2,3").unwrap();
        assert_eq!(level.rows(), [".Y.", "RGB"]);
        assert_eq!(level.rules(), &rules(Scoring::MinusOneSquared));
        assert_eq!(write(&level).unwrap(), "3x2c4s1:0,4,0,1,2,3\n");
    }

    #[test]
    fn an_id_may_be_short_or_in_a_link() {
        let page = "https://example.org/puzzles/js/samegame.html";
        let full = level("2x2c3s2:1,2,3,3").unwrap();
        for id in [
            "2x2:1,2,3,3",
            "2:1,2,3,3",
            "2c3r:1,2,3,3",
            "2x2s2:1,2,3,3",
            &format!("{page}#2x2c3s2:1,2,3,3"),
            &format!("<{page}#2x2%3A1%2C2%2c3%2C3>"),
        ] {
            assert!(recognises(id), "{id}");
            assert_eq!(level(id).unwrap(), full, "{id}");
        }
        let seed = level(&format!("{page}#5x5%23123")).unwrap_err().to_string();
        assert!(seed.contains("holds no board"), "{seed}");
    }

    #[test]
    fn a_title_with_numbers_is_no_id() {
        for title in ["12:30", "5x5 #2", "3x2: Steps", "1: First, second", "7#1"] {
            assert!(!recognises(&format!("{title}\nRRG\nGGR")), "{title}");
        }
    }

    #[test]
    fn a_refusal_names_its_cause() {
        let cases = [
            ("2x1c3s2#123", "holds no board"),
            ("2x1c3s2:1", "it lists 1 cell, and 2x1 needs 2"),
            ("2x1c3s2:1,4", "cell 2 is \"4\": expected 0 to 3"),
            ("2x1c3s3:1,1", "`s3` is no scoring"),
            ("101x1c3s2:1", "the limit is 1 to 100"),
        ];
        for (id, cause) in cases {
            let refusal = level(id).unwrap_err().to_string();
            assert!(refusal.contains(cause), "{refusal}");
        }
    }

    #[test]
    fn what_an_id_cannot_hold_is_named() {
        let usual = Level::new(SameGameRules::default(), &["RR"]).unwrap();
        let changes = "in that format `clear_bonus` is 0, not 1000; `penalty` is false, not true";
        assert_eq!(write(&usual).unwrap_err(), changes);
        let walled = Level::new(rules(Scoring::MinusTwoSquared), &["R#"]).unwrap();
        assert_eq!(write(&walled).unwrap_err(), "it holds no walls");
    }
}
