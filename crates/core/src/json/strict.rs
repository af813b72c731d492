//! Closes the gaps between what serde accepts and what the file formats allow.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, Deserializer, Visitor};
use serde::{Deserialize, Serialize};
use strum::VariantNames;

use crate::ReadError;
use crate::text::{excerpt, grouped};

/// The largest integer that every language reads exactly.
pub const SAFE_INTEGER: i64 = (1 << 53) - 1;

/// A plain integer from `MIN` to `MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub(crate) struct Integer<const MIN: i64 = { -SAFE_INTEGER }, const MAX: i64 = SAFE_INTEGER>(
    pub i64,
);

impl<const MIN: i64, const MAX: i64> Integer<MIN, MAX> {
    /// The allowed value nearest to `value`.
    pub fn clamped(value: impl Into<i128>) -> Self {
        Self(value.into().clamp(MIN.into(), MAX.into()) as i64)
    }
}

impl<'de, const MIN: i64, const MAX: i64> Deserialize<'de> for Integer<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct InRange(i64, i64);
        impl Visitor<'_> for InRange {
            type Value = i64;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                write!(f, "a plain integer from {} to {}", self.0, self.1)
            }

            fn visit_i64<E: de::Error>(self, value: i64) -> Result<i64, E> {
                let refusal = || E::invalid_value(de::Unexpected::Signed(value), &self);
                (self.0..=self.1).contains(&value).then_some(value).ok_or_else(refusal)
            }

            fn visit_u64<E: de::Error>(self, value: u64) -> Result<i64, E> {
                let refusal = |_| E::invalid_value(de::Unexpected::Unsigned(value), &self);
                let signed = value.try_into().map_err(refusal)?;
                self.visit_i64(signed)
            }
        }
        deserializer.deserialize_i64(InRange(MIN, MAX)).map(Self)
    }
}

/// A struct that must be written as an object: serde alone also takes a list of its fields.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub(crate) struct Object<T>(pub T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Object<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Fields<T>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>> Visitor<'de> for Fields<T> {
            type Value = T;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("an object")
            }

            fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
                T::deserialize(de::value::MapAccessDeserializer::new(map))
            }
        }
        deserializer.deserialize_map(Fields(PhantomData)).map(Self)
    }
}

/// A list that is refused as soon as it passes `MAX` items, before it can fill the memory.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub(crate) struct List<T, const MAX: usize>(pub Vec<T>);

impl<'de, T: Deserialize<'de>, const MAX: usize> Deserialize<'de> for List<T, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Items<T>(usize, PhantomData<T>);
        impl<'de, T: Deserialize<'de>> Visitor<'de> for Items<T> {
            type Value = Vec<T>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a list")
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, mut list: A) -> Result<Vec<T>, A::Error> {
                let mut items = Vec::new();
                while let Some(item) = list.next_element()? {
                    if items.len() == self.0 {
                        let limit = grouped(self.0 as i64);
                        return Err(de::Error::custom(format!("over the limit of {limit} items")));
                    }
                    items.push(item);
                }
                Ok(items)
            }
        }
        deserializer.deserialize_seq(Items(MAX, PhantomData)).map(Self)
    }
}

/// Deserialises an optional key, which may be absent but not `null`.
pub(crate) fn present<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}

/// The error for `text` that is none of the names of the enum `T`.
pub(crate) fn unknown_name<T: VariantNames>(text: &str) -> ReadError {
    let (found, expected) = (excerpt(text), T::VARIANTS.join("\" or \""));
    ReadError::new(format!("found \"{found}\", expected \"{expected}\""))
}
