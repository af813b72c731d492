//! Levels: their rules, their boards and their ids; and packs of them.

mod document;
mod pack;
mod rules;

use std::sync::Arc;

pub use pack::Pack;
pub use rules::{BubbleRules, Game, Grid, Rules, SameGameRules, Scoring};

pub(crate) use document::{LEVEL_FORMAT, LevelDocument};
pub(crate) use pack::{MAX_LEVELS, PACK_FORMAT};
pub(crate) use rules::Limit;

use crate::board::{Board, EMPTY, Layout};
use crate::event::Event;
use crate::text::{self, grouped};
use crate::{Digest, ReadError, json};

/// The most rows or columns that a board may have.
pub(crate) const MAX_SIDE: usize = 100;
/// The most events in a replay or a solution.
pub(crate) const MAX_EVENTS: usize = 50_000;
/// The most characters in a title or a name.
pub(crate) const MAX_NAME: usize = 200;
/// The most characters in a note.
pub(crate) const MAX_NOTE: usize = 2_000;

/// A level that has passed every check of the file format. It is cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level(Arc<Contents>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Contents {
    id: Digest,
    rules: Arc<Rules>,
    rows: Vec<String>,
    about: About,
    stars: Option<[i64; 3]>,
    solution: Option<Vec<Event>>,
}

/// The words that go with a level or a pack. Each may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct About {
    pub title: String,
    pub author: String,
    pub note: String,
}

impl About {
    pub fn titled(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    fn check(&self) -> Result<(), ReadError> {
        check_length("title", &self.title, MAX_NAME)?;
        check_length("author", &self.author, MAX_NAME)?;
        check_length("note", &self.note, MAX_NOTE)
    }
}

pub(crate) fn check_length(key: &str, text: &str, limit: usize) -> Result<(), ReadError> {
    match text.chars().nth(limit) {
        Some(_) => Err(ReadError::new(format!(
            "{key}: over the limit of {} characters",
            grouped(limit as i64)
        ))),
        None => Ok(()),
    }
}

impl Level {
    /// Checks `rules` and the `rows` of a board, top first. Spaces and letter case do not matter.
    ///
    /// # Errors
    /// If a rule is out of range, or the rows are not a board of that game.
    pub fn new(rules: impl Into<Rules>, rows: &[impl AsRef<str>]) -> Result<Self, ReadError> {
        let rules = rules.into();
        rules.check()?;
        let rows: Vec<String> =
            rows.iter().map(|row| row.as_ref().replace(' ', "").to_ascii_uppercase()).collect();
        check_board(&rules, &rows).map_err(|cause| ReadError::new(cause).within("board"))?;
        let id = document::id(&rules, significant_rows(rules.game(), &rows));
        let contents = Contents {
            id,
            rules: rules.into(),
            rows,
            about: About::default(),
            stars: None,
            solution: None,
        };
        Ok(Self(contents.into()))
    }

    /// Reads the contents of a `.level.json` file.
    ///
    /// # Errors
    /// If it is not a level that this version can read.
    pub fn from_json(bytes: impl AsRef<[u8]>) -> Result<Self, ReadError> {
        Self::parse(&text::decode(bytes.as_ref())?)
    }

    pub(crate) fn parse(text: &str) -> Result<Self, ReadError> {
        json::read::<LevelDocument>(text, LEVEL_FORMAT)?.check()
    }

    /// The contents of its `.level.json` file.
    pub fn to_json(&self) -> String {
        json::readable(&LevelDocument::from(self))
    }

    /// The hash of its game, rules and board. Scores compare only between levels with one id.
    pub fn id(&self) -> Digest {
        self.0.id
    }

    /// Which game it is for.
    pub fn game(&self) -> Game {
        self.0.rules.game()
    }

    /// Its rules.
    pub fn rules(&self) -> &Rules {
        &self.0.rules
    }

    /// The rows as drawn, before any settling, in upper case without spaces.
    pub fn rows(&self) -> &[String] {
        &self.0.rows
    }

    /// Its title, which may be empty.
    pub fn title(&self) -> &str {
        &self.0.about.title
    }

    /// Its author, which may be empty.
    pub fn author(&self) -> &str {
        &self.0.about.author
    }

    /// The author's note to the player, which may be empty.
    pub fn note(&self) -> &str {
        &self.0.about.note
    }

    /// The scores that earn one, two and three stars.
    pub fn stars(&self) -> Option<[i64; 3]> {
        self.0.stars
    }

    /// The line that the author offers as proof. Play it before you trust it.
    pub fn solution(&self) -> Option<&[Event]> {
        self.0.solution.as_deref()
    }

    pub(crate) fn about(&self) -> &About {
        &self.0.about
    }

    pub(crate) fn shared_rules(&self) -> Arc<Rules> {
        Arc::clone(&self.0.rules)
    }

    /// The whole field with the pieces as drawn, before any settling.
    pub(crate) fn drawn_board(&self) -> Board {
        Board::new(self.layout(), self.rows().concat().into_bytes())
    }

    /// The cells of the whole field.
    pub(crate) fn layout(&self) -> Layout {
        let rows = match self.rules() {
            Rules::SameGame(_) => self.rows().len(),
            Rules::Bubble(rules) => rules.rows as usize + 1,
        };
        Layout { lattice: self.rules().lattice(), rows, cols: self.rows()[0].len() }
    }

    pub(crate) fn stars_earned(&self, score: i64) -> usize {
        self.stars().into_iter().flatten().filter(|&needed| score >= needed).count()
    }

    pub(crate) fn with_about(mut self, about: About) -> Result<Self, ReadError> {
        about.check()?;
        Arc::make_mut(&mut self.0).about = about;
        Ok(self)
    }

    pub(crate) fn with_stars(mut self, stars: Option<[i64; 3]>) -> Result<Self, ReadError> {
        if stars.is_some_and(|stars| !stars.is_sorted()) {
            return Err(ReadError::new("stars: no score may be below the one before"));
        }
        Arc::make_mut(&mut self.0).stars = stars;
        Ok(self)
    }

    pub(crate) fn with_solution(mut self, solution: Option<Vec<Event>>) -> Self {
        Arc::make_mut(&mut self.0).solution = solution;
        self
    }
}

fn check_board(rules: &Rules, rows: &[String]) -> Result<(), String> {
    let game = rules.game();
    let (most_rows, why) = match rules {
        Rules::SameGame(_) => (MAX_SIDE, ""),
        Rules::Bubble(rules) => (rules.rows as usize, ", as set by the rule `rows`"),
    };
    if !(1..=most_rows).contains(&rows.len()) {
        return Err(format!("it has {} rows, and the limit is 1 to {most_rows}{why}", rows.len()));
    }
    for (row, symbols) in rows.iter().enumerate() {
        if let Some(symbol) = symbols.chars().find(|&symbol| !game.allows(symbol)) {
            return Err(format!(
                "row {row} has {symbol:?}, which is no symbol of {}",
                game.title()
            ));
        }
    }
    let layout = Layout { lattice: rules.lattice(), rows: rows.len(), cols: rows[0].len() };
    if !game.widths().contains(&layout.cols) {
        return Err(format!(
            "it is {} cells wide, and the limit is {} to {MAX_SIDE}",
            layout.cols,
            game.widths().start()
        ));
    }
    match (0..rows.len()).find(|&row| rows[row].len() != layout.row_len(row)) {
        Some(row) => Err(format!(
            "row {row} has {} cells, and should have {}",
            rows[row].len(),
            layout.row_len(row)
        )),
        None => Ok(()),
    }
}

/// The rows that the id covers. Empty rows under a bubble level are there whether it lists them or not.
fn significant_rows(game: Game, rows: &[String]) -> &[String] {
    match game {
        Game::SameGame => rows,
        Game::Bubble => {
            let last = rows.iter().rposition(|row| row.bytes().any(|symbol| symbol != EMPTY));
            &rows[..=last.unwrap_or(0)]
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIRST_STEPS: &str = r#"{"format": "repop-level", "version": 1, "title": "First steps", "game": "samegame",
        "rules": {"clear_bonus": 500}, "board": ["RGGB", "RRGB", "GGBB"]}"#;

    fn refusal(from: &str, to: &str) -> String {
        Level::from_json(FIRST_STEPS.replace(from, to)).unwrap_err().to_string()
    }

    #[test]
    fn the_id_ignores_spelling_and_defaults() {
        let id = "d1e0100ca6d349603dd157b619f767801c5292f23881ae631ad2503856c7f2b6";
        let loose = FIRST_STEPS.replace("RGGB", "r g g b").replace("500", "500, \"min_group\": 2");
        for text in [FIRST_STEPS, &loose] {
            assert_eq!(Level::from_json(text).unwrap().id().to_string(), id);
        }
    }

    #[test]
    fn empty_rows_under_bubbles_leave_the_id_alone() {
        let id = |rows: &[&str]| Level::new(BubbleRules::default(), rows).unwrap().id();
        assert_eq!(id(&["RG"]), id(&["RG", ".", ".."]));
    }

    #[test]
    fn a_refusal_names_its_cause() {
        let cases = [
            ("clear_bonus", "clearbonus", "unknown field `clearbonus`"),
            ("clear_bonus", "shots", "rules: `shots` is not a rule of SameGame"),
            ("500", "500, \"clear_bonus\": 1", "duplicate field `clear_bonus`"),
            ("500", "1000001", "clear_bonus: must be from 0 to 1,000,000"),
            ("500", "5e2", "plain integer"),
            ("500", "-0", "plain integer"),
            ("\"First steps\"", "null", "title: invalid type: null"),
            ("{\"clear_bonus\": 500}", "[500]", "expected an object"),
            ("\"version\": 1", "\"future\": 0, \"version\": 2", "needs a newer Repop"),
            ("RRGB", "RRG", "row 1 has 3 cells, and should have 4"),
            ("RRGB", "RRG!", "row 1 has '!'"),
            ("500", &"[".repeat(99), "nested past the limit of 16"),
            ("First steps", &"é".repeat(201), "title: over the limit of 200"),
        ];
        for (from, to, cause) in cases {
            assert!(refusal(from, to).contains(cause), "{}", refusal(from, to));
        }
    }
}
