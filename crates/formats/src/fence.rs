//! The code fences that chat programs and Markdown put round a pasted file.

const FENCE: &str = "```";

/// The contents of each fence in `text`. Only JSON, which is not searched, may itself hold a fence.
pub(super) fn all(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let opened = text.split_once(FENCE)?.1.trim_start_matches('`');
        let (first_line, _) = opened.split_once(['\n', '\r']).unwrap_or((opened, ""));
        // A string in JSON may hold a fence, but never a line end.
        let mut fences = opened.match_indices(FENCE).map(|(at, _)| at);
        let on_own_line = || fences.find(|&at| opened[..at].ends_with(['\n', '\r']));
        let end = first_line.rfind(FENCE).or_else(on_own_line).or_else(|| opened.rfind(FENCE))?;
        text = opened[end..].trim_start().trim_start_matches('`');
        // The name of a language is in lower case, and rows of cells seldom are.
        let inside = &opened[..end];
        let after_name = inside.trim_start_matches(|c: char| c.is_ascii_lowercase());
        let is_named =
            after_name.trim_start_matches([' ', '\t']).starts_with(['\n', '\r', '{', '[']);
        Some(if is_named { after_name } else { inside.strip_prefix("JSON").unwrap_or(inside) })
    })
    .filter(|inside| inside.trim_start().starts_with('{') || !inside.contains(FENCE))
}

/// The contents of the fence in `text` if it has just one, and otherwise all of `text`.
pub(super) fn only(text: &str) -> &str {
    match all(text).take(2).collect::<Vec<_>>()[..] {
        [inside] if super::Format::of(text) == super::Format::Fenced => inside,
        _ => text,
    }
}
