//! Each property of a level as the text that an author types, and what is wrong with a bad one.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use repop_core::board::{Colour, Layout};
use repop_core::json::SAFE_INTEGER;
use repop_core::level::{
    Level, MAX_LEFT_BONUSES, MAX_NAME, MAX_NOTE, MAX_POINTS, MAX_QUEUE, MAX_QUOTA, MAX_SIDE, Quota,
    Refill, Rule, Rules, Value, Values,
};
use repop_core::text::grouped;
use serde_with::{DeserializeFromStr, SerializeDisplay};

use super::draft::{Refusal, redrawn};
use super::reshape::{Anchor, resized};
use super::sheet::Sheet;

/// Something about a level that has a field in the editor's form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, SerializeDisplay, DeserializeFromStr)]
pub enum Property {
    /// The level's title.
    Title,
    /// The author's name.
    Author,
    /// The note that is shown to the player.
    Note,
    /// The scores for one, two and three stars.
    Stars,
    /// The number of columns.
    Width,
    /// The number of rows. For bubbles, it is the rule `rows`.
    Height,
    /// One of the game's rules.
    Rule(&'static Rule),
    /// The amount that one quota of the goal asks for.
    Quota(Quota),
}

/// What a [`Property`] is set to. A design's journal stores this and not the text that was typed,
/// so that a change to what a field accepts changes no stored level. Only the stars can be `None`.
pub type FieldValue = Option<Value>;

/// As a design's journal spells it.
impl fmt::Display for Property {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Title => "title",
            Self::Author => "author",
            Self::Note => "note",
            Self::Stars => "stars",
            Self::Width => "width",
            Self::Height => "height",
            Self::Rule(rule) => rule.key,
            Self::Quota(quota) => return write!(f, "goal {}", quota.key()),
        })
    }
}

impl FromStr for Property {
    type Err = Refusal;

    fn from_str(key: &str) -> Result<Self, Refusal> {
        let fixed = [Self::Title, Self::Author, Self::Note, Self::Stars, Self::Width, Self::Height];
        let found = fixed
            .into_iter()
            .chain(Quota::all().map(Self::Quota))
            .find(|property| property.to_string() == key);
        let found = found.or_else(|| Rule::named(key).map(Self::Rule));
        found.map_or_else(|| refuse("No level has that property."), Ok)
    }
}

fn refuse<T>(sentence: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal(sentence.into()))
}

/// A whole number as people type one, with or without commas between the thousands.
pub fn number(text: &str, range: RangeInclusive<i64>) -> Result<i64, Refusal> {
    let text = text.trim();
    let read =
        text.replace(',', "").parse().ok().filter(|&n| !text.contains(',') || grouped(n) == text);
    let (least, most) = (grouped(*range.start()), grouped(*range.end()));
    read.filter(|n| range.contains(n))
        .ok_or_else(|| Refusal(format!("Type a whole number from {least} to {most}.")))
}

fn words(text: &str, limit: usize) -> Result<String, Refusal> {
    match text.chars().nth(limit) {
        Some(_) => refuse(format!("Use at most {} characters.", grouped(limit as i64))),
        None => Ok(text.to_owned()),
    }
}

/// Whole numbers with spaces between them.
fn numbers(text: &str, range: RangeInclusive<i64>) -> Result<Vec<i64>, Refusal> {
    let parts = text.split([' ', '·', ';', '/']).map(|part| part.trim_end_matches(','));
    parts.filter(|part| !part.is_empty()).map(|part| number(part, range.clone())).collect()
}

fn stars(text: &str) -> Result<FieldValue, Refusal> {
    match numbers(text, -SAFE_INTEGER..=SAFE_INTEGER) {
        Ok(scores) if scores.is_empty() => Ok(None),
        Ok(scores) if scores.len() == 3 && scores.is_sorted() => Ok(Some(Value::Numbers(scores))),
        Ok(scores) if scores.len() == 3 => refuse("No score may be below the one before."),
        _ => refuse("Give all three stars a whole number, or none of them."),
    }
}

/// The text of the stars, as three fields.
pub fn star_fields(text: &str) -> [String; 3] {
    let mut fields = text.split(' ');
    [(); 3].map(|()| fields.next().unwrap_or_default().to_owned())
}

/// The text of the stars once one of their `fields` holds `text`. Three scores fill all three.
pub fn with_star(fields: &[String; 3], star: usize, text: String) -> String {
    if let Ok(Some(all)) = stars(&text) {
        return all.to_string();
    }
    let mut fields = fields.clone();
    fields[star] = text.split_whitespace().collect();
    fields.join(" ")
}

fn value(rule: &Rule, text: &str) -> Result<Value, Refusal> {
    match &rule.values {
        Values::Number(range) => {
            number(text, (*range.start()).into()..=(*range.end()).into()).map(Value::Number)
        }
        Values::NumberOrZero(range) => match number(text, 0..=(*range.end()).into()) {
            Ok(read) if read == 0 || range.contains(&(read as u32)) => Ok(Value::Number(read)),
            _ => refuse(format!("Type {}.", rule.values)),
        },
        Values::Points => match numbers(text, 0..=MAX_POINTS.into()) {
            Ok(points) if points.len() <= MAX_LEFT_BONUSES => Ok(Value::Numbers(points)),
            _ => refuse(format!("Type {}, with spaces between them.", rule.values)),
        },
        Values::Switch if let Ok(on) = text.parse() => Ok(Value::Switch(on)),
        Values::Choice(choices) if choices.iter().any(|&(name, _)| name == text) => {
            Ok(Value::Text(text.to_owned()))
        }
        Values::Switch | Values::Choice(_) | Values::Quotas => {
            refuse("That is not one of the choices.")
        }
        Values::Colours => {
            let letters = words(&text.split_whitespace().collect::<String>(), MAX_QUEUE)?;
            if letters.chars().any(|letter| Colour::from_letter(letter).is_none()) {
                return refuse("Use the letters R G B Y P O C M W.");
            }
            Ok(Value::Text(letters))
        }
    }
}

impl Property {
    /// The rules of `level` that the form has a field for: those that make a difference, and are
    /// not its size or its goal.
    pub fn rules(level: &Level) -> impl Iterator<Item = &'static Rule> + use<> {
        let hidden: &[&str] = match level.rules() {
            Rules::Bubble(rules) if rules.queue.is_empty() || rules.push > 0 => &["rows", "goal"],
            Rules::Bubble(_) => &["rows", "goal", "seed"],
            Rules::SameGame(rules) if rules.refill == Refill::None => &["goal", "seed"],
            _ => &["goal"],
        };
        level.game().rules().iter().filter(move |rule| !hidden.contains(&rule.key))
    }

    /// The property's value in `level`, as text. It is empty for a rule of another game.
    pub fn get(self, level: &Level) -> String {
        match self {
            Self::Title => level.title().to_owned(),
            Self::Author => level.author().to_owned(),
            Self::Note => level.note().to_owned(),
            Self::Stars => level
                .stars()
                .map_or_else(String::new, |stars| stars.map(|n| n.to_string()).join(" ")),
            Self::Width => level.width().to_string(),
            Self::Height => Sheet::of(level).layout.rows.to_string(),
            Self::Rule(rule) => {
                level.rules().get(rule).map(|value| value.to_string()).unwrap_or_default()
            }
            Self::Quota(quota) => level.rules().goal().get(quota).to_string(),
        }
    }

    /// The value that `text` stands for in this field of `level`.
    pub fn parse(self, level: &Level, text: &str) -> Result<FieldValue, Refusal> {
        let side = |least: usize| number(text, least as i64..=MAX_SIDE as i64).map(Value::Number);
        let plain = match self {
            Self::Title | Self::Author => words(text, MAX_NAME).map(Value::Text),
            Self::Note => words(text, MAX_NOTE).map(Value::Text),
            Self::Stars => return stars(text),
            Self::Width => side(*level.game().widths().start()),
            Self::Height => side(1),
            Self::Rule(rule) => value(rule, text),
            Self::Quota(_) => number(text, 0..=MAX_QUOTA.into()).map(Value::Number),
        };
        plain.map(Some)
    }

    /// The value in a `set` record, which holds text that a field once accepted. Stored levels
    /// depend on this reading, so it must never change.
    pub(super) fn stored(self, text: &str) -> FieldValue {
        let number = |text: &str| text.trim().replace(',', "").parse().ok();
        let plain = match self {
            Self::Stars => {
                let scores: Vec<i64> =
                    text.split([' ', '·', ';', '/']).filter_map(number).collect();
                return (scores.len() == 3).then_some(Value::Numbers(scores));
            }
            Self::Width | Self::Height => number(text).map(Value::Number),
            Self::Rule(rule) => match rule.values {
                Values::Number(_) => number(text).map(Value::Number),
                Values::Switch => Some(Value::Switch(text == "true")),
                Values::Choice(_) | Values::Colours => {
                    Some(Value::Text(text.split_whitespace().collect()))
                }
                Values::NumberOrZero(_) | Values::Points | Values::Quotas => None,
            },
            Self::Title | Self::Author | Self::Note | Self::Quota(_) => None,
        };
        Some(plain.unwrap_or_else(|| Value::Text(text.to_owned())))
    }

    pub(super) fn set(self, level: &Level, value: &FieldValue) -> Result<Level, Refusal> {
        let (mut about, mut rules) = (level.about().clone(), level.rules().clone());
        let Layout { rows, cols, .. } = Sheet::of(level).layout;
        let resize = |size| {
            let resized = resized(level, size, Anchor::of(level.game()))?;
            redrawn(level, resized.rules().clone(), resized.rows())
        };
        let is_side = |side: &i64| (1..=MAX_SIDE as i64).contains(side);
        match (self, value.clone()) {
            (Self::Title, Some(Value::Text(text))) => about.title = text,
            (Self::Author, Some(Value::Text(text))) => about.author = text,
            (Self::Note, Some(Value::Text(text))) => about.note = text,
            (Self::Stars, None) => return Ok(level.clone().with_stars(None)?),
            (Self::Stars, Some(Value::Numbers(scores)))
                if let Ok(stars) = scores[..].try_into() =>
            {
                return Ok(level.clone().with_stars(Some(stars))?);
            }
            (Self::Quota(quota), Some(Value::Number(amount)))
                if let Ok(amount) = amount.try_into() =>
            {
                rules.set_quota(quota, amount);
            }
            (Self::Width, Some(Value::Number(side))) if is_side(&side) => {
                return resize((side as usize, rows));
            }
            (Self::Height, Some(Value::Number(side))) if is_side(&side) => {
                return resize((cols, side as usize));
            }
            (Self::Rule(rule), Some(value)) => {
                rules.set(rule, &value)?;
                if rules.layout(1, cols) != level.rules().layout(1, cols) {
                    let rows = regridded(level, rules.layout(rows, cols));
                    return redrawn(level, rules, &rows);
                }
            }
            _ => return refuse(format!("That is not a value for the {self}.")),
        }
        Ok(redrawn(level, rules, level.rows())?.with_about(about)?)
    }
}

/// The rows of `level` on a grid of another kind, with each piece in the cell that it had.
fn regridded(level: &Level, layout: Layout) -> Vec<String> {
    let mut sheet = Sheet::blank(layout);
    Sheet::of(level).cells().for_each(|(cell, symbol)| sheet.set(cell, symbol));
    sheet.rows()
}

#[cfg(test)]
mod tests {
    use repop_core::level::Game;

    use super::*;

    #[test]
    fn a_journal_of_the_first_release_names_the_same_properties() {
        let keys = "title author note stars width height grid scoring min_group clear_bonus \
                    penalty shots descend queue seed swap";
        for key in keys.split(' ').map(|key| format!("\"{key}\"")) {
            let property: Property = serde_json::from_str(&key).unwrap();
            assert_eq!(serde_json::to_string(&property).unwrap(), key);
        }
    }

    #[test]
    fn a_rule_that_changes_the_rows_keeps_each_bubble_in_its_cell() {
        let level = Level::new(Game::Bubble, &["RGB", "YP"]).unwrap();
        let set = |level: &Level, key: &str, text| {
            let property: Property = key.parse().unwrap();
            property.set(level, &property.parse(level, text).unwrap()).unwrap()
        };
        let equal = set(&level, "equal_rows", "true");
        assert_eq!(equal.rows(), ["RGB", "YP."]);
        assert_eq!(set(&equal, "indent", "even").rows(), ["RGB", "YP."]);
        assert_eq!(set(&level, "indent", "even").rows(), ["RG", "YP."]);
    }
}
