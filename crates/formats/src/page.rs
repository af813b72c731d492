//! The part of a web page that holds the file that it was made from.

use repop_core::{Item, ReadError, json};

const OPENING: &str = r#"<script id="repop-file" type="application/json">"#;
const CLOSING: &str = "</script>";

/// The script element that holds `item`. Every `<` is escaped, so no title can close the element.
pub fn write(item: &Item) -> String {
    let json = match item {
        Item::Level(level) => json::canonical(level),
        Item::Pack(pack) => json::canonical(&pack.document()),
        Item::Replay(replay) => json::canonical(replay.document()),
        Item::Study(study) => json::canonical(study),
        _ => unreachable!(),
    };
    let json = String::from_utf8(json).expect("JSON is text");
    format!("{OPENING}{}{CLOSING}", json.replace('<', r"\u003c"))
}

pub(super) fn recognises(text: &str) -> bool {
    text.trim_start().starts_with('<') && text.contains(OPENING)
}

/// The JSON of the file.
pub(super) fn read(text: &str) -> Result<&str, ReadError> {
    let element = text.split_once(OPENING).and_then(|(_, rest)| rest.split_once(CLOSING));
    element.map(|(json, _)| json).ok_or_else(|| ReadError::new("the page is cut off"))
}
