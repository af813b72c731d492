//! A text as it was before mail and chat programs wrapped, quoted and escaped it.

/// What those programs put into a long word: a quote's `>`, a mail's soft break, and line ends and
/// unseen characters as JSON, mail and HTML spell them. A checksum follows, so skipping is safe.
const GAPS: &[&str] = &[
    r"\n", r"\r", r"\t", r"\u003e", r"\u00ad", r"\u200b", "&gt;", "<br>", "<wbr>", "=0a", "=0d",
    "=20", "=", ">",
];

/// The characters of a text in lower case, without its gaps.
#[derive(Clone)]
pub(super) struct Letters<'a> {
    /// All that follows the last character given.
    pub rest: &'a str,
}

impl Iterator for Letters<'_> {
    type Item = char;

    fn next(&mut self) -> Option<char> {
        loop {
            let character = self.rest.chars().next()?;
            let gap = match character {
                '\\' | '&' | '<' | '=' | '>' => spelt_gap(self.rest),
                '\u{ad}' | '\u{200b}' => Some(character.len_utf8()),
                _ => character.is_whitespace().then(|| character.len_utf8()),
            };
            self.rest = &self.rest[gap.unwrap_or(character.len_utf8())..];
            if gap.is_none() {
                return Some(character.to_ascii_lowercase());
            }
        }
    }
}

/// The length of the entry of [`GAPS`] that `text` starts with, if any.
fn spelt_gap(text: &str) -> Option<usize> {
    let starts = |gap: &&&str| text.get(..gap.len()).is_some_and(|s| s.eq_ignore_ascii_case(gap));
    GAPS.iter().find(starts).map(|gap| gap.len())
}
