//! A level as its file spells it. Fields are in alphabetical order, for [`json::canonical`].

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::de::{self, Deserializer, Visitor};
use serde::{Deserialize, Serialize};
use serde_with::{DeserializeFromStr, SerializeDisplay};
use strum::{Display, EnumString, VariantNames};

use super::{About, Game, Level, MAX_EVENTS, MAX_SIDE, Rule, Rules, Value};
use crate::ReadError;
use crate::event::Event;
use crate::json::{self, Integer, List, Object, Schema, present, unknown_name};
use crate::text::excerpt;

/// The `format` of a level's file.
pub const LEVEL_FORMAT: &str = "repop-level";

/// The newest version of a level.
pub(crate) const LEVEL_VERSION: i64 = 3;

pub(super) const SCHEMA: Schema =
    Schema { name: LEVEL_FORMAT, version: LEVEL_VERSION, level_version: LEVEL_VERSION };

#[derive(Display, EnumString, VariantNames, SerializeDisplay, DeserializeFromStr)]
#[strum(parse_err_ty = ReadError, parse_err_fn = unknown_name::<Self>)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Format {
    #[strum(serialize = "repop-level")]
    Level,
}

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
    rules: Option<RulesDocument>,
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    solution: Option<List<Event, MAX_EVENTS>>,
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    stars: Option<List<Integer, 3>>,
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    title: Option<String>,
    version: Integer<1, LEVEL_VERSION>,
}

impl LevelDocument {
    pub fn check(&self) -> Result<Level, ReadError> {
        let mut rules = Rules::from(self.game);
        for (rule, value) in self.rules.iter().flat_map(|rules| rules.entries(self.game)) {
            rules.set(rule, value)?;
            let Rule { key, version, .. } = *rule;
            self.check_version(version, || format!("rules: `{key}`"))?;
            let newer = || format!("rules: `{key}` of {}", value.quoted());
            self.check_version(rule.version_with(value), newer)?;
        }
        let stars = match self.stars.as_ref().map(|stars| stars.0.as_slice()) {
            None => None,
            Some([one, two, three]) => Some([one.0, two.0, three.0]),
            Some(_) => return Err(ReadError::new("stars: expected three scores")),
        };
        let about = About::read(&self.title, &self.author, &self.note);
        let level = Level::new(rules, &self.board.0)?.with_about(about)?;
        self.check_version(level.version(), || {
            let symbols = level.rows().iter().flat_map(|row| row.chars());
            let newest = symbols.max_by_key(|&symbol| self.game.version_with(symbol));
            format!("board: {:?} in {}", newest.unwrap_or_default(), self.game.title())
        })?;
        Ok(level.with_stars(stars)?.with_solution(self.solution.clone().map(|moves| moves.0)))
    }

    /// Refuses a feature newer than the file's version, as a release of that version would.
    fn check_version(&self, needed: i64, what: impl Fn() -> String) -> Result<(), ReadError> {
        let written = self.version.0;
        if written >= needed {
            return Ok(());
        }
        Err(ReadError::new(format!(
            "{} needs version {needed}: change the level's \"version\" from {written} to {needed}",
            what()
        )))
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
            rules: (!rules.0.is_empty()).then_some(rules),
            solution: level.solution().map(|moves| List(moves.to_vec())),
            stars: level.stars().map(|stars| List(stars.map(Integer).into())),
            title: unless_empty(level.title()),
            version: Integer(level.version()),
        }
    }
}

impl Serialize for Level {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        LevelDocument::from(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Level {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Object::<LevelDocument>::deserialize(deserializer)?.0.check().map_err(de::Error::custom)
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

/// The JSON whose hash is a level's id.
pub(super) fn identity(rules: &Rules, board: &[String]) -> Vec<u8> {
    #[derive(Serialize)]
    struct Identity<'a> {
        board: &'a [String],
        game: Game,
        rules: RulesDocument,
    }
    json::canonical(&Identity { board, game: rules.game(), rules: rules.into() })
}

/// The rules that a file names, of any game, since `game` may come after `rules`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(transparent)]
struct RulesDocument(BTreeMap<&'static str, Value>);

impl RulesDocument {
    /// Where both games have a rule of one name, it is that of `game`.
    fn entries(&self, game: Game) -> impl Iterator<Item = (&'static Rule, &Value)> {
        let rule = move |key| game.rule(key).or_else(|| Rule::named(key));
        self.0.iter().filter_map(move |(key, value)| Some((rule(key)?, value)))
    }
}

impl From<&Rules> for RulesDocument {
    fn from(rules: &Rules) -> Self {
        Self(rules.changed().map(|(rule, value)| (rule.key, value)).collect())
    }
}

impl<'de> Deserialize<'de> for RulesDocument {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for RulesDocument {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: de::MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            let rule = Rule::named(&key).ok_or_else(|| de::Error::custom(unknown(&key)))?;
            if self.0.insert(rule.key, map.next_value()?).is_some() {
                return Err(de::Error::duplicate_field(rule.key));
            }
        }
        Ok(self)
    }
}

fn unknown(key: &str) -> String {
    let keys = Game::ALL.into_iter().flat_map(Game::rules).map(|rule| rule.key);
    let keys = Vec::from_iter(BTreeSet::from_iter(keys));
    format!("unknown field `{}`, expected one of `{}`", excerpt(key), keys.join("`, `"))
}
