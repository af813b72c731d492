//! Levels: their rules, their boards and their ids; and packs of them.

mod about;
mod document;
mod game;
mod options;
mod pack;
mod par;
mod quotas;
mod rule;
mod rule_set;
mod rules;
mod value;

use std::sync::Arc;

pub use game::Game;
pub use options::{Close, Grid, LeftBonus, MAX_LEFT_BONUSES, Reach, Refill, Scoring};
pub use pack::{Chapter, MAX_LEVELS, PACK_FORMAT, Pack};
pub use quotas::{MAX_QUOTA, Quota, Quotas};
pub use rule_set::RuleSet;
pub use rules::{BubbleRules, Rules, SameGameRules};

pub use about::About;
pub(crate) use about::check_length;
pub use document::LEVEL_FORMAT;
pub(crate) use document::{LEVEL_VERSION, LevelDocument};
pub use rule::{MAX_POINTS, Rule, Values};
pub use value::Value;

use crate::board::{Board, EMPTY, Layout, Piece};
use crate::event::Event;
use crate::game::Outcome;
use crate::{Digest, ReadError, json, text};

/// The most rows or columns that a board may have.
pub const MAX_SIDE: usize = 100;
/// The most shots that a level may give.
pub(crate) const MAX_SHOTS: u32 = 10_000;
/// The most colours in a queue.
pub const MAX_QUEUE: usize = 10_000;
/// The most events in a replay or a solution.
pub const MAX_EVENTS: usize = 50_000;
/// The most characters in a title or a name.
pub const MAX_NAME: usize = 200;
/// The most characters in a note.
pub const MAX_NOTE: usize = 2_000;

/// A level that has passed every check of the file format. It is cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level(Arc<Contents>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Contents {
    id: Digest,
    version: i64,
    rules: Arc<Rules>,
    rows: Vec<String>,
    about: About,
    stars: Option<[i64; 3]>,
    solution: Option<Vec<Event>>,
}

impl Level {
    /// Checks `rules` and the `rows` of a board, top first. Spaces and letter case do not matter.
    ///
    /// # Errors
    /// If a rule is out of range, if two rules do not go together, or if the rows are not a board of that game.
    pub fn new(rules: impl Into<Rules>, rows: &[impl AsRef<str>]) -> Result<Self, ReadError> {
        let rules = rules.into();
        let mut version = 1;
        for (rule, value) in rules.changed() {
            rule.check(&value)?;
            version = version.max(rule.version_with(&value));
        }
        let mut rows = Vec::from_iter(rows.iter().map(|row| row.as_ref().to_ascii_uppercase()));
        rows.iter_mut().for_each(|row| row.retain(|symbol| symbol != ' '));
        let drawn =
            check_board(&rules, &rows).map_err(|cause| ReadError::new(cause).within("board"))?;
        rules.check_together(&rows)?;
        let id = Digest::of(&[&document::identity(&rules, significant_rows(rules.game(), &rows))]);
        let contents = Contents {
            id,
            version: version.max(drawn),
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

    /// The contents of the level's `.level.json` file.
    pub fn to_json(&self) -> String {
        json::readable(&LevelDocument::from(self))
    }

    /// The hash of the game, rules and board. Scores compare only between levels with one id.
    pub fn id(&self) -> Digest {
        self.0.id
    }

    /// The game that the level is for.
    pub fn game(&self) -> Game {
        self.0.rules.game()
    }

    /// The level's rules.
    pub fn rules(&self) -> &Rules {
        &self.0.rules
    }

    /// The rows as drawn, before any settling, in upper case without spaces.
    pub fn rows(&self) -> &[String] {
        &self.0.rows
    }

    /// The level's title, which may be empty.
    pub fn title(&self) -> &str {
        &self.0.about.title
    }

    /// The level's author, which may be empty.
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
}

#[doc(hidden)]
impl Level {
    pub fn parse(text: &str) -> Result<Self, ReadError> {
        json::read::<LevelDocument>(text, document::SCHEMA)?.check()
    }

    /// The lowest version of the level format that can hold this level.
    pub(crate) fn version(&self) -> i64 {
        self.0.version
    }

    /// The length of a row that is not indented.
    pub fn width(&self) -> usize {
        width(self.rules(), self.rows())
    }

    /// The text whose hash is the id.
    pub fn identity(&self) -> String {
        let json = document::identity(self.rules(), significant_rows(self.game(), self.rows()));
        String::from_utf8(json).expect("JSON is text")
    }

    pub fn about(&self) -> &About {
        &self.0.about
    }

    pub(crate) fn shared_rules(&self) -> Arc<Rules> {
        Arc::clone(&self.0.rules)
    }

    /// The whole field with the pieces as drawn, before any settling.
    pub fn drawn_board(&self) -> Board {
        Board::new(self.layout(), self.rows().concat().into_bytes())
    }

    /// The cells of the whole field.
    pub fn layout(&self) -> Layout {
        let rows = match self.rules() {
            Rules::SameGame(_) => self.rows().len(),
            Rules::Bubble(rules) => rules.rows as usize + 1,
        };
        self.rules().layout(rows, self.width())
    }

    /// This board under other `rules`. Its stars and its solution stay only if those change nothing.
    pub fn under(&self, rules: impl Into<Rules>) -> Result<Self, ReadError> {
        let other = Self::new(rules, self.rows())?.with_about(self.about().clone())?;
        Ok(if other.id() == self.id() { self.clone() } else { other })
    }

    /// Whether the level has no goal, and is played for points until it is stuck.
    pub fn is_endless(&self) -> bool {
        let has_gem = || self.rows().iter().any(|row| row.contains(Piece::Gem.symbol()));
        self.rules().refills() && self.rules().goal().is_empty() && !has_gem()
    }

    /// Whether a game that stands at `outcome` has ended as it should.
    pub fn is_completed_by(&self, outcome: Outcome) -> bool {
        outcome == Outcome::Cleared || outcome == Outcome::Stuck && self.is_endless()
    }

    pub fn stars_earned(&self, score: i64) -> usize {
        self.stars().into_iter().flatten().filter(|&needed| score >= needed).count()
    }
}

fn width(rules: &Rules, rows: &[String]) -> usize {
    let lacking = MAX_SIDE - rules.layout(1, MAX_SIDE).row_len(0);
    rows[0].len() + lacking
}

/// Checks `rows`, and gives the lowest version of the level format that has all their symbols.
fn check_board(rules: &Rules, rows: &[String]) -> Result<i64, String> {
    let game = rules.game();
    let (most_rows, why) = match rules {
        Rules::SameGame(_) => (MAX_SIDE, ""),
        Rules::Bubble(rules) => (rules.rows as usize, ", as set by the rule `rows`"),
    };
    if !(1..=most_rows).contains(&rows.len()) {
        return Err(format!("it has {} rows, and the limit is 1 to {most_rows}{why}", rows.len()));
    }
    let mut version = 1;
    for (row, symbols) in rows.iter().enumerate() {
        for symbol in symbols.chars() {
            version = version.max(game.version_with(symbol).ok_or_else(|| {
                format!("row {row} has {symbol:?}, which is no symbol of {}", game.title())
            })?);
        }
    }
    let layout = rules.layout(rows.len(), width(rules, rows));
    let (cols, least) = (layout.cols, *game.widths().start());
    if !game.widths().contains(&cols) {
        return Err(format!("it is {cols} cells wide, and the limit is {least} to {MAX_SIDE}"));
    }
    for (row, symbols) in rows.iter().enumerate() {
        let (found, needed) = (symbols.len(), layout.row_len(row));
        if found != needed {
            return Err(format!("row {row} has {found} cells, and should have {needed}"));
        }
    }
    Ok(version)
}

/// The rows that the id covers. A bubble level's trailing empty rows make no difference to play.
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
mod tests;
