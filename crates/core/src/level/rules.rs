//! Each game's options, listed once. The files, the id, the editor's form and `convert` read these lists.

use super::options::{Close, Grid, LeftBonus, Reach, Refill, Scoring};
use super::rule::{MAX_POINTS, Rule, Values, rules};
use super::{Game, MAX_SHOTS, MAX_SIDE, Quota, Quotas, Value};
use crate::ReadError;
use crate::board::{Colour, Indent, Lattice, Layout, WALL};

rules! {
    /// The rules of a SameGame level. The defaults are those of the research literature.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct SameGameRules {
        /// How tiles touch.
        grid: Grid = Grid::Square => {
            label: "Grid",
            help: "How tiles touch",
            values: Values::Choice(&[("square", "Square"), ("hex", "Hex")]),
            version: 1,
        }
        /// What a group scores.
        scoring: Scoring = Scoring::MinusTwoSquared => {
            label: "Scoring",
            help: "The points for a group of n tiles",
            values: Values::Choice(&[
                ("(n-2)^2", "(n−2)²"), ("(n-1)^2", "(n−1)²"), ("n(n-1)", "n(n−1)"), ("n", "n"),
                ("5n^2", "5n²"), ("n^2-3n+4", "n²−3n+4"), ("-1", "−1 a move"),
            ]),
            version: 1,
        }
        /// The smallest group that can be popped, 1 to 9.
        min_group: u32 = 2 => {
            label: "Smallest group",
            help: "The fewest tiles that can be popped",
            values: Values::Number(1..=9),
            version: 1,
        }
        /// The pops allowed, both players' together, up to 10,000; 0 is no limit.
        moves: u32 = 0 => {
            label: "Moves",
            help: "How many pops the player has; 0 is no limit",
            values: Values::Number(0..=10_000),
            version: 2,
        }
        /// The points for clearing the board, up to 1,000,000.
        clear_bonus: u32 = 1000 => {
            label: "Clear bonus",
            help: "The points for clearing the board",
            values: Values::Number(0..=MAX_POINTS),
            version: 1,
        }
        /// Whether a lone player pays for the tiles left when stuck.
        penalty: bool = true => {
            label: "Stuck penalty",
            help: "Whether the tiles that are left cost points",
            values: Values::Switch,
            version: 1,
        }
        /// The points for a lone player who is stuck with few tiles left, each up to 1,000,000.
        left_bonus: LeftBonus = LeftBonus::default() => {
            label: "Few left",
            help: "The points for ending with 1, 2, 3… tiles left",
            values: Values::Points,
            version: 3,
        }
        /// Which groups can be popped.
        reach: Reach = Reach::Any => {
            label: "Reach",
            help: "Whether only groups on the floor or on a wall can be popped",
            values: Values::Choice(&[("any", "Any"), ("floor", "Floor")]),
            version: 3,
        }
        /// The side to which columns close up.
        close: Close = Close::Left => {
            label: "Columns close",
            help: "The side to which columns close up",
            values: Values::Choice(&[("left", "Left"), ("right", "Right"), ("none", "Never")]),
            version: 3,
        }
        /// Whether each row closes up too.
        slide: bool = false => {
            label: "Rows slide",
            help: "Whether each row closes up too",
            values: Values::Switch,
            version: 3,
        }
        /// Where new tiles come in.
        refill: Refill = Refill::None => {
            label: "Refill",
            help: "Where new tiles come in",
            values: Values::Choice(&[("none", "None"), ("top", "Top"), ("columns", "Columns")]),
            version: 3,
        }
        /// Fixes the colours of new tiles.
        seed: u32 = 0 => {
            label: "Seed",
            help: "Fixes the colours of new tiles",
            values: Values::Number(0..=u32::MAX),
            version: 3,
        }
        /// A group of at least this many tiles, from 2 to 10,000, leaves a bomb; 0 is never.
        earn_bomb: u32 = 0 => {
            label: "Bomb for",
            help: "A group of at least this many tiles leaves a bomb; 0 is never",
            values: Values::NumberOrZero(2..=10_000),
            version: 3,
        }
        /// What clears the level, in place of emptying the board or collecting its gems.
        goal: Quotas = Quotas::default() => {
            label: "Goal",
            help: "The level is cleared when all of these are met",
            values: Values::Quotas,
            version: 3,
        }
    }
}

rules! {
    /// The rules of a Bubble Shooter level.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub struct BubbleRules {
        /// The rows between the ceiling and the line at the start, 1 to 100.
        rows: u32 = 12 => {
            label: "Rows",
            help: "The rows between the ceiling and the line",
            values: Values::Number(1..=MAX_SIDE as u32),
            version: 1,
        }
        /// Which rows start half a cell to the right.
        indent: Indent = Indent::Odd => {
            label: "Indented rows",
            help: "Which rows start half a cell to the right",
            values: Values::Choice(&[("odd", "Odd"), ("even", "Even")]),
            version: 2,
        }
        /// Whether indented rows are as long as the others, and not a cell shorter.
        equal_rows: bool = false => {
            label: "Equal rows",
            help: "Whether indented rows are as long as the others",
            values: Values::Switch,
            version: 2,
        }
        /// Whether the launcher follows the lowest piece up a tall field.
        scroll: bool = false => {
            label: "Scroll",
            help: "Whether the launcher follows the lowest piece up a tall field",
            values: Values::Switch,
            version: 2,
        }
        /// The shots that the player has, 1 to 10,000.
        shots: u32 = 100 => {
            label: "Shots",
            help: "How many shots the player has",
            values: Values::Number(1..=MAX_SHOTS),
            version: 1,
        }
        /// The ceiling drops a row after every this many shots, up to 10,000; 0 is never.
        descend: u32 = 0 => {
            label: "Ceiling drop",
            help: "It drops a row after this many shots; 0 is never",
            values: Values::Number(0..=MAX_SHOTS),
            version: 1,
        }
        /// A new row comes in after every this many misses, up to 10,000; 0 is never.
        push: u32 = 0 => {
            label: "New row",
            help: "One comes in after this many misses; 0 is never",
            values: Values::Number(0..=MAX_SHOTS),
            version: 2,
        }
        /// Whether the two held bubbles may be exchanged.
        swap: bool = true => {
            label: "Swap",
            help: "Whether the two held bubbles can change places",
            values: Values::Switch,
            version: 1,
        }
        /// Up to 10,000 colours, dealt in turn and repeated. If it is empty, the deal is random.
        queue: Vec<Colour> = Vec::new() => {
            label: "Queue",
            help: "The colours dealt, in turn and repeated",
            values: Values::Colours,
            version: 1,
        }
        /// Fixes the random deal, and the colours of new rows.
        seed: u32 = 0 => {
            label: "Seed",
            help: "Fixes the random deal, and the colours of new rows",
            values: Values::Number(0..=u32::MAX),
            version: 1,
        }
        /// What clears the level, in place of emptying the board or collecting its gems.
        goal: Quotas = Quotas::default() => {
            label: "Goal",
            help: "The level is cleared when all of these are met",
            values: Values::Quotas,
            version: 3,
        }
    }
}

impl SameGameRules {
    /// The most that this many `tiles` of one colour can score, in any number of pops.
    #[doc(hidden)]
    pub fn most_points(&self, tiles: usize) -> i64 {
        let points = |size| self.scoring.points(size).max(0);
        let together = if tiles >= self.min_group as usize { points(tiles) } else { 0 };
        together.max(if self.min_group == 1 { points(1) * tiles as i64 } else { 0 })
    }

    /// The first option that the others, or a wall on the board, rule out; and what it needs.
    fn conflict(&self, has_wall: bool) -> Option<(&'static str, &'static str)> {
        const SIDEWAYS: &str = "`close` \"left\" or \"right\"";
        const NO_WALL: &str = "a board with no wall";
        let (refills, closes) = (self.refill != Refill::None, self.close != Close::None);
        let conflicts = [
            (refills && self.moves == 0, "refill", "`moves` above 0"),
            (refills && self.penalty, "refill", "`penalty` false"),
            (self.refill == Refill::Top && closes, "refill", "`close` \"none\""),
            (self.refill == Refill::Columns && !closes, "refill", SIDEWAYS),
            (self.refill == Refill::Columns && has_wall, "refill", NO_WALL),
            (self.slide && !closes, "slide", SIDEWAYS),
            (self.slide && has_wall, "slide", NO_WALL),
        ];
        conflicts.into_iter().find_map(|(holds, key, need)| holds.then_some((key, need)))
    }
}

/// A game with its rules.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rules {
    /// SameGame.
    SameGame(SameGameRules),
    /// Bubble Shooter.
    Bubble(BubbleRules),
}

impl From<SameGameRules> for Rules {
    fn from(rules: SameGameRules) -> Self {
        Self::SameGame(rules)
    }
}

#[doc(hidden)]
impl BubbleRules {
    /// These rules, with at least the rows and the shots that a field of this size needs.
    pub fn with_room_for(self, width: usize, height: usize) -> Self {
        const EMPTY_ROWS: usize = 6;
        let rows = (self.rows as usize).max(height + EMPTY_ROWS).min(MAX_SIDE) as u32;
        Self { rows, shots: self.shots.max((width * height) as u32).min(MAX_SHOTS), ..self }
    }
}

impl From<BubbleRules> for Rules {
    fn from(rules: BubbleRules) -> Self {
        Self::Bubble(rules)
    }
}

impl From<Game> for Rules {
    /// That game's default rules.
    fn from(game: Game) -> Self {
        match game {
            Game::SameGame => SameGameRules::default().into(),
            Game::Bubble => BubbleRules::default().into(),
        }
    }
}

impl Rules {
    /// The game that these rules are for.
    pub fn game(&self) -> Game {
        match self {
            Self::SameGame(_) => Game::SameGame,
            Self::Bubble(_) => Game::Bubble,
        }
    }
}

#[doc(hidden)]
impl Rules {
    pub fn goal(&self) -> &Quotas {
        match self {
            Self::SameGame(rules) => &rules.goal,
            Self::Bubble(rules) => &rules.goal,
        }
    }

    pub fn set_quota(&mut self, quota: Quota, amount: u32) {
        let (Self::SameGame(SameGameRules { goal, .. }) | Self::Bubble(BubbleRules { goal, .. })) =
            self;
        *goal = goal.with(quota, amount);
    }

    /// Whether the fewest moves win, so that the moves matter to a player and the score does not.
    pub fn counts_moves(&self) -> bool {
        matches!(self, Self::SameGame(rules) if rules.scoring == Scoring::FewestMoves)
    }

    /// Whether new tiles come in.
    pub fn refills(&self) -> bool {
        matches!(self, Self::SameGame(rules) if rules.refill != Refill::None)
    }

    /// Refuses options that do not go together.
    pub(super) fn check_together(&self, rows: &[String]) -> Result<(), ReadError> {
        let Self::SameGame(rules) = self else { return Ok(()) };
        let has_wall = rows.iter().any(|row| row.as_bytes().contains(&WALL));
        let Some((key, need)) = rules.conflict(has_wall) else { return Ok(()) };
        let value = self.game().rule(key).and_then(|rule| self.get(rule));
        let value = value.expect("the option is one of SameGame's").quoted();
        Err(ReadError::new(format!("rules: {key}: {value} needs {need}")))
    }

    pub fn lattice(&self) -> Lattice {
        match self {
            Self::SameGame(SameGameRules { grid: Grid::Square, .. }) => Lattice::Square,
            Self::SameGame(SameGameRules { grid: Grid::Hex, .. }) => Lattice::Hex,
            Self::Bubble(_) => Lattice::Bubble,
        }
    }

    /// The cells of a board under these rules. `cols` is the length of a row that is not indented.
    pub fn layout(&self, rows: usize, cols: usize) -> Layout {
        let layout = Layout::new(self.lattice(), rows, cols);
        match self {
            Self::SameGame(_) => layout,
            Self::Bubble(rules) => {
                Layout { indent: rules.indent, equal_rows: rules.equal_rows, ..layout }
            }
        }
    }

    /// The value of `rule`, if this game has it.
    pub fn get(&self, rule: &Rule) -> Option<Value> {
        match self {
            Self::SameGame(rules) => rules.get(rule),
            Self::Bubble(rules) => rules.get(rule),
        }
    }

    /// Sets `rule` to `value`. On an error, the rules are unchanged.
    pub fn set(&mut self, rule: &Rule, value: &Value) -> Result<(), ReadError> {
        let (key, game) = (rule.key, self.game());
        let foreign = || format!("rules: `{key}` is not a rule of {}", game.title());
        let own = game.rule(key).ok_or_else(|| ReadError::new(foreign()))?;
        own.check(value)?;
        match self {
            Self::SameGame(rules) => rules.set(own, value),
            Self::Bubble(rules) => rules.set(own, value),
        }
        Ok(())
    }

    /// Each rule that differs in `other`, of the same game, with its value here and its value there.
    pub fn differences(&self, other: &Self) -> Vec<(&'static Rule, Value, Value)> {
        // Most levels have the default rules, and every one that is read is compared with those.
        let rules = if self == other { &[] } else { self.game().rules() }.iter();
        let both = rules.filter_map(|rule| Some((rule, self.get(rule)?, other.get(rule)?)));
        both.filter(|(_, here, there)| here != there).collect()
    }

    /// Each rule that is not at its default. Only these are written, so a new rule changes no id.
    pub fn changed(&self) -> impl Iterator<Item = (&'static Rule, Value)> + use<> {
        self.differences(&self.game().into()).into_iter().map(|(rule, value, _)| (rule, value))
    }
}
