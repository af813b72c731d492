//! Finds the boards in another program's JSON.

use std::fmt;

use repop_core::ReadError;
use repop_core::level::{MAX_LEVELS, MAX_SIDE};
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use super::legend::{distinct, is_own, quoted};
use super::split::Split;
use super::{Block, Table, lines};

/// Any JSON. Unlike `serde_json::Value`, it keeps keys in their order, which is that of the levels.
enum OrderedJson {
    Text(String),
    /// A number, `true` or `false` as it is spelt, or nothing for `null`.
    Scalar(String),
    List(Vec<OrderedJson>),
    Object(Vec<(String, OrderedJson)>),
}

/// Something that may be a board, and the nearest key above it.
struct Candidate<'a> {
    key: &'a str,
    block: Block,
    /// Whether the block is made of strings that might instead be names or sentences.
    is_doubtful: bool,
}

pub(super) fn read(text: &str) -> Result<Option<Table>, ReadError> {
    let Ok(root) = serde_json::from_str::<OrderedJson>(text) else { return Ok(None) };
    if root.is_repops() {
        return Ok(None);
    }
    let mut found = Vec::new();
    root.search("", "", &mut found);
    let sure: Vec<&str> =
        found.iter().filter(|it| !it.is_doubtful).map(|it| stem(it.key)).collect();
    found.retain(|it| sure.is_empty() || sure.contains(&stem(it.key)));
    if distinct(found.iter().map(|it| stem(it.key))).count() > 1 {
        let keys = quoted(distinct(found.iter().map(|it| it.key)));
        return Err(ReadError::new(format!(
            "it has rows under several keys, {keys}: keep only those that are the board"
        )));
    }
    let blocks: Vec<Block> = found.into_iter().map(|it| it.block).collect();
    (!blocks.is_empty()).then(|| Table::new(root.title().into(), blocks)).transpose()
}

/// Keys such as `level1` and `level2` count as one.
fn stem(key: &str) -> &str {
    key.trim_end_matches(|c: char| c.is_ascii_digit())
}

impl OrderedJson {
    fn get(&self, key: &str) -> Option<&Self> {
        let Self::Object(entries) = self else { return None };
        entries.iter().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    fn title(&self) -> &str {
        ["title", "name"].iter().find_map(|key| self.get(key)?.text()).unwrap_or_default()
    }

    /// Whether this holds a Repop file, even a damaged one, whose rules a table would drop.
    fn is_repops(&self) -> bool {
        let has = |key| self.get(key).is_some();
        let names_repop =
            self.get("format").and_then(Self::text).is_some_and(|it| it.starts_with("repop"));
        match self {
            Self::List(items) => items.iter().any(Self::is_repops),
            Self::Object(entries) => {
                names_repop
                    || (has("game") && has("board") && (has("version") || has("rules")))
                    || entries.iter().any(|(_, value)| value.is_repops())
            }
            Self::Text(_) | Self::Scalar(_) => false,
        }
    }

    fn search<'a>(&'a self, key: &'a str, title: &str, found: &mut Vec<Candidate<'a>>) {
        if found.len() > MAX_LEVELS {
            return;
        }
        let blocks = self.blocks();
        if blocks.is_empty() {
            match self {
                Self::List(items) => items.iter().for_each(|item| item.search(key, "", found)),
                Self::Object(entries) => {
                    entries.iter().for_each(|(key, value)| value.search(key, self.title(), found));
                }
                Self::Text(_) | Self::Scalar(_) => {}
            }
        }
        for mut block in blocks {
            let is_doubtful = self.lists().is_none() && !block.cells().all(is_own);
            if block.title.is_empty() {
                block.title = title.to_owned();
            }
            found.push(Candidate { key, block, is_doubtful });
        }
    }

    /// The boards that this value itself is, without searching inside it.
    fn blocks(&self) -> Vec<Block> {
        match self {
            Self::Text(text) if text.trim().contains('\n') => {
                Table::of_lines(text).map(|table| table.blocks).unwrap_or_default()
            }
            _ => self.lists().or_else(|| self.strings()).map(Block::of).into_iter().collect(),
        }
    }

    /// The rows, if this is a list of lists of cells.
    fn lists(&self) -> Option<Vec<Vec<String>>> {
        let cell = |node: &Self| match node {
            Self::Text(cell) | Self::Scalar(cell) => Some(cell.trim().to_owned()),
            Self::List(_) | Self::Object(_) => None,
        };
        let row = |node: &Self| match node {
            // Several lists of strings are several boards, if the strings are rows of letters.
            Self::List(_) if node.is_rows_of_letters() => None,
            Self::List(cells) if !cells.is_empty() => {
                cells.iter().take(2 * MAX_SIDE).map(cell).collect()
            }
            _ => None,
        };
        match self {
            Self::List(rows) if !rows.is_empty() => {
                rows.iter().take(2 * MAX_SIDE).map(row).collect()
            }
            _ => None,
        }
    }

    fn is_rows_of_letters(&self) -> bool {
        let is_letter = |cell: &String| !cell.contains(char::is_numeric) && is_own(cell);
        self.strings().is_some_and(|rows| rows.iter().flatten().all(is_letter))
    }

    /// The rows, if this is a list of strings that each have several cells.
    fn strings(&self) -> Option<Vec<Vec<String>>> {
        let Self::List(items) = self else { return None };
        let lines: Vec<&str> =
            items.iter().take(2 * MAX_SIDE).map(Self::text).collect::<Option<_>>()?;
        let is_row = |line: &&str| !line.trim().contains('\n');
        if !lines.iter().all(is_row) || lines::check_is_table(&lines.join("\n")).is_err() {
            return None;
        }
        let split = Split::of(&(1..).zip(lines.iter().copied()).collect::<Vec<_>>());
        let rows: Vec<_> = lines
            .iter()
            .map(|line| split.cells(repop_core::text::opening(line, lines::MAX_LINE_BYTES)))
            .collect();
        rows.iter().any(|row| row.len() > 1).then_some(rows)
    }
}

impl<'de> Deserialize<'de> for OrderedJson {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyNode)
    }
}

struct AnyNode;

impl<'de> Visitor<'de> for AnyNode {
    type Value = OrderedJson;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any JSON")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<OrderedJson, A::Error> {
        let entries = std::iter::from_fn(|| map.next_entry().transpose());
        entries.collect::<Result<_, _>>().map(OrderedJson::Object)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<OrderedJson, A::Error> {
        let items = std::iter::from_fn(|| list.next_element().transpose());
        items.collect::<Result<_, _>>().map(OrderedJson::List)
    }

    fn visit_str<E>(self, text: &str) -> Result<OrderedJson, E> {
        Ok(OrderedJson::Text(text.to_owned()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<OrderedJson, E> {
        Ok(OrderedJson::Scalar(number.to_string()))
    }

    fn visit_i64<E>(self, number: i64) -> Result<OrderedJson, E> {
        Ok(OrderedJson::Scalar(number.to_string()))
    }

    fn visit_f64<E>(self, number: f64) -> Result<OrderedJson, E> {
        Ok(OrderedJson::Scalar(number.to_string()))
    }

    fn visit_bool<E>(self, truth: bool) -> Result<OrderedJson, E> {
        Ok(OrderedJson::Scalar(truth.to_string()))
    }

    fn visit_unit<E>(self) -> Result<OrderedJson, E> {
        Ok(OrderedJson::Scalar(String::new()))
    }
}
