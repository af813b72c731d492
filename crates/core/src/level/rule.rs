//! One entry in a game's list of options, and the macro that makes such a list.

use std::fmt;
use std::ops::RangeInclusive;

use super::value::Value;
use super::{Game, MAX_LEFT_BONUSES, MAX_QUEUE, MAX_QUOTA, Quota};
use crate::ReadError;
use crate::board::Colour;
use crate::text::grouped;

/// The most points that an option may give.
pub const MAX_POINTS: u32 = 1_000_000;

/// An option of a game.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    /// The rule's name in a file, and in the struct of its game's rules.
    pub key: &'static str,
    /// The rule's name in the editor.
    pub label: &'static str,
    /// The editor's one-line explanation.
    pub help: &'static str,
    /// The values allowed.
    pub values: Values,
    /// The first version of the level format that has the rule.
    pub(crate) version: i64,
}

/// What a [`Rule`] may be set to.
#[derive(Debug, PartialEq, Eq, Hash)]
pub enum Values {
    /// A whole number in this range.
    Number(RangeInclusive<u32>),
    /// The same, or 0 to turn the rule off.
    NumberOrZero(RangeInclusive<u32>),
    /// True or false.
    Switch,
    /// One of these choices, each as its name in a file and its label in the editor.
    Choice(&'static [(&'static str, &'static str)]),
    /// Up to [`MAX_QUEUE`] letters.
    Colours,
    /// Up to [`MAX_LEFT_BONUSES`] numbers, each up to [`MAX_POINTS`].
    Points,
    /// An amount for each of some [`Quota`]s, from 1 to [`MAX_QUOTA`].
    Quotas,
}

impl Rule {
    /// The rule that a file calls `key`, in any game.
    pub fn named(key: &str) -> Option<&'static Self> {
        Game::ALL.into_iter().find_map(|game| game.rule(key))
    }

    /// The first version of the level format in which the rule may have `value`.
    pub(super) fn version_with(&self, value: &Value) -> i64 {
        match (self.key, value) {
            ("min_group", Value::Number(1)) => 3,
            ("scoring", Value::Text(name)) if ["5n^2", "n^2-3n+4", "-1"].contains(&&**name) => 3,
            _ => self.version,
        }
    }

    pub(super) fn check(&self, value: &Value) -> Result<(), ReadError> {
        let is_in = |range: &RangeInclusive<u32>, &number: &i64| {
            u32::try_from(number).is_ok_and(|number| range.contains(&number))
        };
        let allowed = match (&self.values, value) {
            (Values::NumberOrZero(_), Value::Number(0)) => true,
            (Values::Number(range) | Values::NumberOrZero(range), Value::Number(number)) => {
                is_in(range, number)
            }
            (Values::Points, Value::Numbers(points)) => {
                points.len() <= MAX_LEFT_BONUSES
                    && points.iter().all(|points| is_in(&(0..=MAX_POINTS), points))
            }
            (Values::Quotas, Value::Amounts(amounts)) => amounts.iter().all(|(key, amount)| {
                Quota::named(key).is_some() && is_in(&(1..=MAX_QUOTA), amount)
            }),
            (Values::Switch, Value::Switch(_)) => true,
            (Values::Choice(choices), Value::Text(text)) => {
                choices.iter().any(|(name, _)| name == text)
            }
            (Values::Colours, Value::Text(letters)) => {
                letters.len() <= MAX_QUEUE
                    && letters.chars().all(|letter| Colour::from_letter(letter).is_some())
            }
            _ => false,
        };
        let Self { key, values, .. } = self;
        let refusal = || format!("rules: {key}: must be {values}, not {}", value.quoted());
        allowed.then_some(()).ok_or_else(|| ReadError::new(refusal()))
    }
}

impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(range) => {
                write!(f, "from {} to {}", range.start(), grouped((*range.end()).into()))
            }
            Self::NumberOrZero(range) => write!(f, "0, or {}", Self::Number(range.clone())),
            Self::Points => {
                write!(f, "up to {MAX_LEFT_BONUSES} numbers {}", Self::Number(0..=MAX_POINTS))
            }
            Self::Quotas => {
                let keys = Vec::from_iter(Quota::all().map(Quota::key)).join(" ");
                write!(
                    f,
                    "an object of numbers {}, with keys among {keys}",
                    Self::Number(1..=MAX_QUOTA)
                )
            }
            Self::Switch => f.write_str("true or false"),
            Self::Choice(choices) => {
                let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
                write!(f, "\"{}\"", names.join("\" or \""))
            }
            Self::Colours => {
                write!(f, "up to {} of the letters R G B Y P O C M W", grouped(MAX_QUEUE as i64))
            }
        }
    }
}

/// Makes the struct of a game's rules, its default and its `LIST`, from one entry for each rule:
/// `key: Type = default => { the rest of its Rule }`.
macro_rules! rules {
    (
        $(#[$meta:meta])*
        pub struct $name:ident {
            $($(#[$doc:meta])* $key:ident: $type:ty = $default:expr => { $($rest:tt)* })+
        }
    ) => {
        $(#[$meta])*
        #[non_exhaustive]
        pub struct $name {
            $($(#[$doc])* pub $key: $type,)+
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($key: $default,)+ }
            }
        }

        /// A setter for each rule, since Repop's other crates cannot write `..Default::default()`.
        #[doc(hidden)]
        impl $name {
            $(#[must_use] pub fn $key(self, $key: $type) -> Self {
                Self { $key, ..self }
            })+
        }

        impl $name {
            pub(super) const LIST: &[Rule] = &[$(Rule { key: stringify!($key), $($rest)* },)+];

            fn get(&self, rule: &Rule) -> Option<Value> {
                use $crate::level::value::RuleType;
                match rule.key {
                    $(stringify!($key) => Some(self.$key.to_value()),)+
                    _ => None,
                }
            }

            /// `rule` must be in `LIST`, and must have checked `value`.
            fn set(&mut self, rule: &Rule, value: &Value) {
                use $crate::level::value::RuleType;
                $(if rule.key == stringify!($key) {
                    self.$key = <$type>::from_value(value).expect("a rule's values fit its type");
                })+
            }
        }
    };
}
pub(super) use rules;
