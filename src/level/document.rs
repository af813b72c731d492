//! A level as its file spells it. Fields are in alphabetical order, for [`json::canonical`].

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{
    About, BubbleRules, Game, Grid, Level, Limit, MAX_EVENTS, MAX_SIDE, Rules, SameGameRules,
    Scoring,
};
use crate::board::Colour;
use crate::event::Event;
use crate::json::{self, Integer, List, Object, Version, named, present};
use crate::{Digest, ReadError};

pub(crate) const LEVEL_FORMAT: &str = "repop-level";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Format {
    Level,
}

named!(Format { Level = "repop-level" });

/// A level as written, which is what a replay's seal covers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LevelDocument {
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    author: Option<String>,
    board: List<String, MAX_SIDE>,
    format: Format,
    game: Game,
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    note: Option<String>,
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    rules: Option<Object<RulesDocument>>,
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    solution: Option<List<Event, MAX_EVENTS>>,
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    stars: Option<List<Integer, 3>>,
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    title: Option<String>,
    version: Version,
}

impl LevelDocument {
    pub fn check(&self) -> Result<Level, ReadError> {
        let rules = match &self.rules {
            Some(Object(rules)) => rules.check(self.game)?,
            None => self.game.into(),
        };
        let stars = match self.stars.as_ref().map(|stars| stars.0.as_slice()) {
            None => None,
            Some([one, two, three]) => Some([one.0, two.0, three.0]),
            Some(_) => return Err(ReadError::new("stars: expected three scores")),
        };
        let level = Level::new(rules, &self.board.0)?.with_about(About::read(
            &self.title,
            &self.author,
            &self.note,
        ))?;
        Ok(level.with_stars(stars)?.with_solution(self.solution.clone().map(|moves| moves.0)))
    }
}

impl From<&Level> for LevelDocument {
    fn from(level: &Level) -> Self {
        let rules = RulesDocument::from(level.rules());
        Self {
            author: unless_empty(level.author()),
            board: List(level.rows().to_vec()),
            format: Format::Level,
            game: level.game(),
            note: unless_empty(level.note()),
            rules: (rules != RulesDocument::default()).then_some(Object(rules)),
            solution: level.solution().map(|moves| List(moves.to_vec())),
            stars: level.stars().map(|stars| List(stars.map(Integer::clamped).into())),
            title: unless_empty(level.title()),
            version: Integer(json::VERSION),
        }
    }
}

impl Serialize for Level {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        LevelDocument::from(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Level {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Object::<LevelDocument>::deserialize(deserializer)?
            .0
            .check()
            .map_err(serde::de::Error::custom)
    }
}

impl About {
    pub(super) fn read(
        title: &Option<String>,
        author: &Option<String>,
        note: &Option<String>,
    ) -> Self {
        let [title, author, note] =
            [title, author, note].map(|text| text.clone().unwrap_or_default());
        Self { title, author, note }
    }
}

pub(super) fn unless_empty(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| text.to_owned())
}

pub(super) fn id(rules: &Rules, board: &[String]) -> Digest {
    #[derive(Serialize)]
    struct Identity<'a> {
        board: &'a [String],
        game: Game,
        rules: RulesDocument,
    }
    Digest::of(&[&json::canonical(&Identity { board, game: rules.game(), rules: rules.into() })])
}

/// The rules of both games, since `game` may come after `rules` in a file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct RulesDocument {
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    clear_bonus: Option<Integer>,
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    descend: Option<Integer>,
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    grid: Option<Grid>,
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    min_group: Option<Integer>,
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    penalty: Option<bool>,
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    queue: Option<String>,
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    rows: Option<Integer>,
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    scoring: Option<Scoring>,
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    seed: Option<Integer>,
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    shots: Option<Integer>,
    #[serde(deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    swap: Option<bool>,
}

impl RulesDocument {
    fn check(&self, game: Game) -> Result<Rules, ReadError> {
        // Each game takes its own rules out, so whatever stays belongs to the other.
        let mut rest = self.clone();
        let rules = match game {
            Game::SameGame => rest.take_samegame()?.into(),
            Game::Bubble => rest.take_bubble()?.into(),
        };
        if rest == Self::default() {
            return Ok(rules);
        }
        let key = rest.entries().keys().next().cloned().unwrap_or_default();
        Err(ReadError::new(format!("rules: `{key}` is not a rule of {}", game.title())))
    }

    fn take_samegame(&mut self) -> Result<SameGameRules, ReadError> {
        let usual = SameGameRules::default();
        Ok(SameGameRules {
            grid: self.grid.take().unwrap_or(usual.grid),
            min_group: take(&mut self.min_group, Limit::MIN_GROUP, usual.min_group)?,
            scoring: self.scoring.take().unwrap_or(usual.scoring),
            clear_bonus: take(&mut self.clear_bonus, Limit::CLEAR_BONUS, usual.clear_bonus)?,
            penalty: self.penalty.take().unwrap_or(usual.penalty),
        })
    }

    fn take_bubble(&mut self) -> Result<BubbleRules, ReadError> {
        let usual = BubbleRules::default();
        let colour = |letter| {
            Colour::from_letter(letter)
                .ok_or_else(|| ReadError::new(format!("rules: queue: {letter:?} is no colour")))
        };
        Ok(BubbleRules {
            rows: take(&mut self.rows, Limit::ROWS, usual.rows)?,
            shots: take(&mut self.shots, Limit::SHOTS, usual.shots)?,
            descend: take(&mut self.descend, Limit::DESCEND, usual.descend)?,
            queue: self
                .queue
                .take()
                .unwrap_or_default()
                .chars()
                .map(colour)
                .collect::<Result<_, _>>()?,
            seed: take(&mut self.seed, Limit::SEED, usual.seed)?,
            swap: self.swap.take().unwrap_or(usual.swap),
        })
    }
}

fn take(written: &mut Option<Integer>, limit: Limit, usual: u32) -> Result<u32, ReadError> {
    written.take().map_or(Ok(usual), |Integer(value)| limit.check(value))
}

impl RulesDocument {
    /// The rules that differ from `usual`, which are of the same game.
    fn changed(rules: &Rules, usual: &Rules) -> Self {
        fn changed<T: PartialEq>(value: T, usual: T) -> Option<T> {
            (value != usual).then_some(value)
        }
        let number = |value: u32, usual| changed(value, usual).map(Integer::clamped);
        match (rules, usual) {
            (Rules::SameGame(rules), Rules::SameGame(usual)) => Self {
                grid: changed(rules.grid, usual.grid),
                min_group: number(rules.min_group, usual.min_group),
                scoring: changed(rules.scoring, usual.scoring),
                clear_bonus: number(rules.clear_bonus, usual.clear_bonus),
                penalty: changed(rules.penalty, usual.penalty),
                ..Self::default()
            },
            (Rules::Bubble(rules), Rules::Bubble(usual)) => Self {
                rows: number(rules.rows, usual.rows),
                shots: number(rules.shots, usual.shots),
                descend: number(rules.descend, usual.descend),
                queue: changed(&rules.queue, &usual.queue)
                    .map(|queue| queue.iter().map(|colour| colour.letter()).collect()),
                seed: number(rules.seed, usual.seed),
                swap: changed(rules.swap, usual.swap),
                ..Self::default()
            },
            _ => Self::default(),
        }
    }

    /// The rules that it holds, by key.
    fn entries(&self) -> Map<String, Value> {
        serde_json::json!(self).as_object().cloned().unwrap_or_default()
    }
}

impl From<&Rules> for RulesDocument {
    /// Only the rules that differ from their default, so that a new rule changes no id.
    fn from(rules: &Rules) -> Self {
        Self::changed(rules, &rules.game().into())
    }
}

impl Rules {
    /// Each rule that differs in `other`, of the same game: its key, its value here and its value there.
    pub(crate) fn differences(&self, other: &Self) -> Vec<(String, Value, Value)> {
        let here = RulesDocument::changed(self, other).entries();
        let there = RulesDocument::changed(other, self).entries().into_values();
        here.into_iter().zip(there).map(|((key, here), there)| (key, here, there)).collect()
    }
}
