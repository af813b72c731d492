//! One entry in a game's list of options, and the macro that makes such a list.

use std::fmt;
use std::ops::RangeInclusive;

use serde::de::{self, Deserializer, Visitor};
use serde::{Deserialize, Serialize};

use super::{Game, Grid, MAX_QUEUE, Scoring};
use crate::ReadError;
use crate::board::{Colour, Indent};
use crate::text::{excerpt, grouped};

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
    /// True or false.
    Switch,
    /// One of these choices, each as its name in a file and its label in the editor.
    Choice(&'static [(&'static str, &'static str)]),
    /// Up to [`MAX_QUEUE`] letters.
    Colours,
}

/// The value of a rule, as JSON holds it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(untagged)]
pub enum Value {
    /// For [`Values::Number`].
    #[strum(transparent)]
    Number(i64),
    /// For [`Values::Switch`].
    #[strum(transparent)]
    Switch(bool),
    /// The name of a choice, or the letters of colours.
    #[strum(transparent)]
    Text(String),
}

impl Rule {
    /// The rule that a file calls `key`, in any game.
    pub fn named(key: &str) -> Option<&'static Self> {
        Game::ALL.into_iter().find_map(|game| game.rule(key))
    }

    pub(super) fn check(&self, value: &Value) -> Result<(), ReadError> {
        let allowed = match (&self.values, value) {
            (Values::Number(range), &Value::Number(number)) => {
                u32::try_from(number).is_ok_and(|number| range.contains(&number))
            }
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

impl Value {
    /// The value as a message shows it: text is quoted and shortened.
    pub fn quoted(&self) -> String {
        match self {
            Self::Text(text) => format!("\"{}\"", excerpt(text)),
            Self::Number(_) | Self::Switch(_) => self.to_string(),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Plain;
        impl Visitor<'_> for Plain {
            type Value = Value;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a plain integer, true, false or a string")
            }

            fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
                Ok(Value::Number(number))
            }

            fn visit_u64<E: de::Error>(self, number: u64) -> Result<Value, E> {
                number.try_into().map(Value::Number).map_err(|_| E::custom("it is too large"))
            }

            fn visit_bool<E>(self, on: bool) -> Result<Value, E> {
                Ok(Value::Switch(on))
            }

            fn visit_str<E>(self, text: &str) -> Result<Value, E> {
                Ok(Value::Text(text.to_owned()))
            }
        }
        deserializer.deserialize_any(Plain)
    }
}

/// A type that holds a rule in the struct of its game.
pub(super) trait RuleType: Sized {
    fn to_value(&self) -> Value;
    fn from_value(value: &Value) -> Option<Self>;
}

impl RuleType for u32 {
    fn to_value(&self) -> Value {
        Value::Number((*self).into())
    }

    fn from_value(value: &Value) -> Option<Self> {
        if let &Value::Number(number) = value { number.try_into().ok() } else { None }
    }
}

impl RuleType for bool {
    fn to_value(&self) -> Value {
        Value::Switch(*self)
    }

    fn from_value(value: &Value) -> Option<Self> {
        if let &Value::Switch(on) = value { Some(on) } else { None }
    }
}

impl RuleType for Vec<Colour> {
    fn to_value(&self) -> Value {
        Value::Text(self.iter().map(|colour| colour.letter()).collect())
    }

    fn from_value(value: &Value) -> Option<Self> {
        value.to_string().chars().map(Colour::from_letter).collect()
    }
}

/// An enum that a file holds by name.
trait Choice: fmt::Display + std::str::FromStr {}

impl Choice for Grid {}
impl Choice for Indent {}
impl Choice for Scoring {}

impl<T: Choice> RuleType for T {
    fn to_value(&self) -> Value {
        Value::Text(self.to_string())
    }

    fn from_value(value: &Value) -> Option<Self> {
        value.to_string().parse().ok()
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
                use $crate::level::rule::RuleType;
                match rule.key {
                    $(stringify!($key) => Some(self.$key.to_value()),)+
                    _ => None,
                }
            }

            /// `rule` must be in `LIST`, and must have checked `value`.
            fn set(&mut self, rule: &Rule, value: &Value) {
                use $crate::level::rule::RuleType;
                $(if rule.key == stringify!($key) {
                    self.$key = <$type>::from_value(value).expect("a rule's values fit its type");
                })+
            }
        }
    };
}
pub(super) use rules;
