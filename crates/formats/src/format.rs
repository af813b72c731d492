//! Tells from its content what format a text is in.

use repop_core::{json, share, text};
use serde::de::IgnoredAny;

use super::{fence, frozen_bubble, page, sgt, sgt_save, tiled};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    OwnJson,
    /// A web page that Repop made.
    Page,
    /// Share codes, among any other words.
    Codes,
    /// A map from the Tiled editor, as XML or JSON.
    Tiled,
    OtherJson,
    /// Any of the others, between Markdown's fences.
    Fenced,
    SgtSave,
    SgtIds,
    FrozenBubble,
    /// Rows of cells: the fallback when no other format matches.
    Lines,
}

impl Format {
    pub fn of(text: &str) -> Self {
        // The line-based formats are recognised by their first few lines.
        let opening = text::opening(text, 64 << 10);
        let opens_with_own_json = || {
            text.trim_start().starts_with('`') && fence::all(text).next().is_some_and(is_own_json)
        };
        // A level's note may quote a share code, and a chat export may be JSON.
        if is_own_json(text) {
            Self::OwnJson
        } else if page::recognises(text) {
            Self::Page
        } else if share::recognises(text) && !opens_with_own_json() {
            Self::Codes
        } else if tiled::recognises(text) {
            Self::Tiled
        } else if is_json(text) {
            Self::OtherJson
        } else if fence::all(text).next().is_some() {
            Self::Fenced
        } else if sgt_save::recognises(opening) {
            Self::SgtSave
        } else if sgt::recognises(opening) {
            Self::SgtIds
        } else if frozen_bubble::recognises(opening) {
            Self::FrozenBubble
        } else {
            Self::Lines
        }
    }
}

fn is_own_json(text: &str) -> bool {
    json::format_of(text).is_some_and(|format| format.starts_with("repop-"))
}

/// Whether `text` is JSON or is meant to be. A title in square brackets is not.
fn is_json(text: &str) -> bool {
    let text = text.trim_start();
    let is_list = |inside: &str| {
        inside.trim_start().starts_with(['[', '{', '"'])
            || serde_json::from_str::<IgnoredAny>(text).is_ok()
    };
    text.starts_with('{') || text.strip_prefix('[').is_some_and(is_list)
}
