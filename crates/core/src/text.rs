//! Decodes users' text, and formats text for a terminal, a message or a file name.

use std::borrow::Cow;

use crate::ReadError;

/// The largest file, also after decompression.
pub const MAX_FILE_BYTES: usize = 16 << 20;

/// Why bytes could not be read as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TextError {
    /// The bytes are over [`MAX_FILE_BYTES`].
    #[error("it is over the limit of 16 MiB")]
    TooLarge,
    /// The bytes are not valid in their encoding.
    #[error("it is not text in UTF-8, or in UTF-16 with a byte-order mark")]
    NotText,
}

/// Reads UTF-8, or whatever a byte-order mark names.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, TextError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(TextError::TooLarge);
    }
    // The tables of the old encodings would add a third to the web page, which is given only UTF-8.
    if cfg!(target_family = "wasm") {
        return str::from_utf8(bytes).map(Cow::from).map_err(|_| TextError::NotText);
    }
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text),
        _ => Err(TextError::NotText),
    }
}

/// The start of `text`, up to this many `bytes`.
pub fn opening(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

/// A line's number, from 1, and its text.
pub type NumberedLine<'a> = (usize, &'a str);

/// The lines, whichever of the three line ends they have.
pub fn lines(text: &str) -> impl Iterator<Item = NumberedLine<'_>> {
    (1..).zip(text.lines().flat_map(|line| line.split('\r')))
}

/// The words of `line`, split at spaces and at the separators and quotes that a spreadsheet adds.
pub fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"'))
        .filter(|word| !word.is_empty())
}

/// The [`lines`] that have any [`words`], trimmed.
pub fn filled_lines(text: &str) -> impl Iterator<Item = NumberedLine<'_>> {
    let filled = lines(text).filter(|(_, line)| words(line).next().is_some());
    filled.map(|(number, line)| (number, line.trim()))
}

/// An error at line `number` of a text, counting from 1.
pub fn at_line(number: usize, cause: impl std::fmt::Display) -> ReadError {
    ReadError::new(cause).within(format!("line {number}"))
}

/// Whether `character` would move the cursor, restyle a terminal or reverse the text around it.
pub fn is_unprintable(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Escapes every character that [`is_unprintable`].
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if is_unprintable(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// At most `limit` characters of `text`, the last an ellipsis if any were cut.
pub fn shorten(text: &str, limit: usize) -> String {
    if text.chars().nth(limit).is_none() {
        return text.to_owned();
    }
    text.chars().take(limit.saturating_sub(1)).chain(['…']).collect()
}

/// Enough of `text` to find it again, fit to quote in a message.
pub fn excerpt(text: &str) -> String {
    printable(&shorten(text, 40))
}

/// A title as the start of a file name that is safe on every platform.
pub fn file_stem(title: &str) -> String {
    let words: Vec<&str> =
        title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem: String = words.join("-").to_lowercase().chars().take(48).collect();
    match stem.as_str() {
        "" => "untitled".to_owned(),
        device if is_windows_device(device) => stem + "_",
        _ => stem,
    }
}

/// Whether Windows takes this name for a device, whatever extension follows.
fn is_windows_device(stem: &str) -> bool {
    let port = stem.strip_prefix("com").or_else(|| stem.strip_prefix("lpt"));
    matches!(stem, "con" | "prn" | "aux" | "nul")
        || port.and_then(|port| port.parse().ok()).is_some_and(char::is_numeric)
}

/// A number with commas between the thousands.
pub fn grouped(number: i64) -> String {
    let mut text = number.to_string();
    let first_digit = usize::from(number < 0);
    for end in (first_digit + 1..=text.len()).rev().step_by(3).skip(1) {
        text.insert(end, ',');
    }
    text
}

/// A change in a score, with its sign.
pub fn gain(points: i64) -> String {
    format!("{}{}", if points < 0 { "" } else { "+" }, grouped(points))
}

/// "1 move", "2 moves".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count as i64), if count == 1 { "" } else { "s" })
}

/// "3 of 1,000".
pub fn out_of(part: usize, whole: usize) -> String {
    format!("{} of {}", grouped(part as i64), grouped(whole as i64))
}

/// "A", "A and B", "A, B and C". A long list ends in a count.
pub fn listed(items: &[impl ToString]) -> String {
    const MOST_NAMED: usize = 5;
    let mut names: Vec<String> = items.iter().take(MOST_NAMED).map(ToString::to_string).collect();
    names.extend((items.len() > MOST_NAMED).then(|| counted(items.len() - MOST_NAMED, "other")));
    match names.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
        _ => names.concat(),
    }
}

/// `text` with its first letter in upper case.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_byte_order_mark_picks_the_encoding() {
        assert_eq!(decode(b"\xef\xbb\xbfZo\xc3\xab").unwrap(), "Zoë");
        assert_eq!(decode(b"\xff\xfeZ\0o\0\xeb\0").unwrap(), "Zoë");
        assert_eq!(decode(b"Zo\xeb"), Err(TextError::NotText));
    }

    #[test]
    fn text_stays_text() {
        assert_eq!(printable("é\x1b[2J\n\u{202e}"), r"é\u{1b}[2J\n\u{202e}");
        assert_eq!(file_stem("../Été: 2/3"), "été-2-3");
        assert_eq!(file_stem(".."), "untitled");
    }

    #[test]
    fn no_file_is_named_as_a_windows_device() {
        let stems =
            ["Con", "AUX!", "nul", "Prn", "COM1", "lpt²", "Com10", "Con air"].map(file_stem);
        assert_eq!(stems, ["con_", "aux_", "nul_", "prn_", "com1_", "lpt²_", "com10", "con-air"]);
    }

    #[test]
    fn numbers_and_long_names_read_well() {
        assert_eq!(grouped(-1_234_567), "-1,234,567");
        assert_eq!([0, -999, 1000, 100_000].map(grouped), ["0", "-999", "1,000", "100,000"]);
        assert_eq!(counted(1, "move"), "1 move");
        assert_eq!(out_of(0, 1000), "0 of 1,000");
        let lists = [1, 2, 5, 7].map(|last| listed(&Vec::from_iter(1..=last)));
        assert_eq!(lists, ["1", "1 and 2", "1, 2, 3, 4 and 5", "1, 2, 3, 4, 5 and 2 others"]);
        assert_eq!(shorten("abcdef", 4), "abc…");
        assert_eq!(shorten("abcd", 4), "abcd");
    }
}
