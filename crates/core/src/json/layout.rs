//! Lays a file out for people: its format comes first, and each row of a board has its own line.

use serde::Serialize;
use serde_json::Value;

use crate::text::is_unprintable;

/// Keys in the order that they are written. Any other follows, alphabetically.
const KEY_ORDER: &[&str] = &[
    "format", "version", "title", "author", "note", "game", "rules", "board", "stars", "solution",
    "levels", "level", "players", "events", "move", "hash", "scores", "outcome", "recorded",
    "assists", "seal", "seats", "lines", "name", "at", "text",
];

/// The keys whose value takes a line for each item. Any other value takes one line.
const TALL: &[&str] = &["board", "events", "level", "levels", "lines", "notes"];

/// The text of a file.
pub(crate) fn readable(document: &impl Serialize) -> String {
    let value = serde_json::to_value(document).expect("documents have only string keys");
    layout(&value, Some(0)) + "\n"
}

/// One line of JSON Lines.
pub fn line(value: &impl Serialize) -> String {
    escaped(serde_json::to_string(value).expect("results have only string keys")) + "\n"
}

/// Escapes every unprintable character. JSON requires only 32, but a terminal obeys others too.
fn escaped(json: String) -> String {
    if !json.contains(is_unprintable) {
        return json;
    }
    let escape =
        |c: char| if is_unprintable(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    json.chars().map(escape).collect()
}

/// `indent` is the depth of a value that spans lines, and `None` for a value on one line.
fn layout(value: &Value, indent: Option<usize>) -> String {
    let inner = |tall: bool| indent.filter(|_| tall).map(|depth| depth + 1);
    let (open, items, close): (_, Vec<String>, _) = match value {
        Value::Array(items) => {
            let is_tall = |item: &Value| item.get("board").or(item.get("moves")).is_some();
            ('[', items.iter().map(|item| layout(item, inner(is_tall(item)))).collect(), ']')
        }
        Value::Object(fields) => {
            let mut fields: Vec<_> = fields.iter().collect();
            fields.sort_by_key(|(key, _)| {
                KEY_ORDER.iter().position(|known| known == key).unwrap_or(usize::MAX)
            });
            let field = |(key, value): (&String, _)| {
                format!("\"{key}\": {}", layout(value, inner(TALL.contains(&key.as_str()))))
            };
            ('{', fields.into_iter().map(field).collect(), '}')
        }
        plain => return escaped(plain.to_string()),
    };
    match indent {
        Some(depth) if !items.is_empty() => {
            let margin = "  ".repeat(depth);
            format!("{open}\n{margin}  {}\n{margin}{close}", items.join(&format!(",\n{margin}  ")))
        }
        _ => format!("{open}{}{close}", items.join(", ")),
    }
}
