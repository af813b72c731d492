//! The value of a rule as JSON holds it, and how that maps to the rule's own type.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{self, Deserializer, Visitor};
use serde::{Deserialize, Serialize};

use super::{Close, Grid, LeftBonus, Quota, Quotas, Reach, Refill, Scoring};
use crate::board::{Colour, Indent};
use crate::json::{Integer, List};
use crate::text::excerpt;

/// A list or an object is refused as soon as it passes this many items, which is more than any rule takes.
const MOST_ITEMS: usize = 100;

/// The value of a rule, as JSON holds it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Value {
    /// A whole number.
    Number(i64),
    /// True or false.
    Switch(bool),
    /// The name of a choice, or the letters of colours.
    Text(String),
    /// A list of points.
    Numbers(Vec<i64>),
    /// Quotas, by their keys.
    Amounts(BTreeMap<String, i64>),
}

/// As an author types it.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words: Vec<String> = match self {
            Self::Number(number) => return number.fmt(f),
            Self::Switch(on) => return on.fmt(f),
            Self::Text(text) => return text.fmt(f),
            Self::Numbers(numbers) => numbers.iter().map(i64::to_string).collect(),
            Self::Amounts(amounts) => amounts.iter().map(|(key, n)| format!("{key}={n}")).collect(),
        };
        f.write_str(&words.join(" "))
    }
}

impl Value {
    /// The value as a message shows it: as JSON, and shortened.
    pub fn quoted(&self) -> String {
        match self {
            Self::Text(text) => format!("\"{}\"", excerpt(text)),
            _ => excerpt(&serde_json::json!(self).to_string()),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue)
    }
}

struct AnyValue;

impl<'de> Visitor<'de> for AnyValue {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a plain integer, true, false, a string, or a list or an object of integers")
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

    fn visit_seq<A: de::SeqAccess<'de>>(self, list: A) -> Result<Value, A::Error> {
        let list = de::value::SeqAccessDeserializer::new(list);
        let List(numbers) = List::<Integer, MOST_ITEMS>::deserialize(list)?;
        Ok(Value::Numbers(numbers.into_iter().map(|number| number.0).collect()))
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let mut amounts = BTreeMap::new();
        while let Some((key, Integer(amount))) = map.next_entry::<String, Integer>()? {
            if amounts.contains_key(&key) {
                return Err(de::Error::custom(format!("duplicate field `{}`", excerpt(&key))));
            } else if amounts.len() == MOST_ITEMS {
                return Err(de::Error::custom("it has too many fields"));
            }
            amounts.insert(key, amount);
        }
        Ok(Value::Amounts(amounts))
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

impl RuleType for LeftBonus {
    fn to_value(&self) -> Value {
        Value::Numbers(self.points().iter().map(|&points| points.into()).collect())
    }

    fn from_value(value: &Value) -> Option<Self> {
        let Value::Numbers(points) = value else { return None };
        Self::new(&points.iter().map(|&it| it.try_into().ok()).collect::<Option<Vec<_>>>()?)
    }
}

impl RuleType for Quotas {
    fn to_value(&self) -> Value {
        Value::Amounts(self.iter().map(|(quota, amount)| (quota.key(), amount.into())).collect())
    }

    fn from_value(value: &Value) -> Option<Self> {
        let Value::Amounts(amounts) = value else { return None };
        amounts.iter().map(|(key, &n)| Some((Quota::named(key)?, n.try_into().ok()?))).collect()
    }
}

/// An enum that a file holds by name.
trait Choice: fmt::Display + std::str::FromStr {}

impl Choice for Close {}
impl Choice for Grid {}
impl Choice for Indent {}
impl Choice for Reach {}
impl Choice for Refill {}
impl Choice for Scoring {}

impl<T: Choice> RuleType for T {
    fn to_value(&self) -> Value {
        Value::Text(self.to_string())
    }

    fn from_value(value: &Value) -> Option<Self> {
        value.to_string().parse().ok()
    }
}
