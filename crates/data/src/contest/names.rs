//! Players' names: which can be taken, which are the same, and how they are shown.

use caseless::Caseless;
use repop_core::level::MAX_NAME;
use unicode_normalization::UnicodeNormalization;

use super::Refusal;

/// A name as people are shown it.
pub fn shown_name(name: &str) -> String {
    match name.trim() {
        "" => "(no name)".to_owned(),
        name => repop_core::text::excerpt(name),
    }
}

/// The name of a player who typed this.
pub fn player_name(typed: &str) -> Result<String, Refusal> {
    if typed.trim().chars().nth(MAX_NAME).is_some() {
        Err(Refusal::LongName)
    } else if key(typed).is_empty() {
        Err(Refusal::BlankName)
    } else {
        Ok(typed.trim().to_owned())
    }
}

/// What is equal for names that differ only in case, Unicode form, spacing or unseen characters.
pub(super) fn key(name: &str) -> String {
    let seen = name.chars().filter(|&character| !is_unseen(character));
    // Unicode's compatibility caseless match, D146 in its standard.
    let folded: String = seen.nfd().default_case_fold().nfkd().default_case_fold().nfkd().collect();
    // Turkish pairs I with ı, and İ with i.
    let folded = folded.replace('ı', "i").replace("i\u{307}", "i");
    folded.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Control characters, the blank Braille cell, and Unicode's `Default_Ignorable_Code_Point`.
fn is_unseen(character: char) -> bool {
    character.is_control() && !character.is_whitespace()
        || matches!(
            u32::from(character),
            0xad | 0x34f | 0x61c | 0x115f..=0x1160 | 0x17b4..=0x17b5 | 0x180b..=0x180f
                | 0x200b..=0x200f | 0x202a..=0x202e | 0x2060..=0x206f | 0x2800 | 0x3164
                | 0xfe00..=0xfe0f | 0xfeff | 0xffa0 | 0xfff0..=0xfff8 | 0x1bca0..=0x1bca3
                | 0x1d173..=0x1d17a | 0xe0000..=0xe0fff
        )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_read_alike_are_one() {
        let alike = [
            ["Zoë", "ZOE\u{308}"],
            ["Straße", "STRASSE"],
            ["Işık", "IŞIK"],
            ["İpek", "ipek"],
            ["Ａｄａ", "a\u{200b}da\u{fe0f}"],
            ["Ὀδυσσεύς", "ὈΔΥΣΣΕΎΣ"],
            ["Ada L", " Ada\u{a0} L"],
            ["한", "\u{1112}\u{1161}\u{11ab}"],
        ];
        for [one, other] in alike {
            assert_eq!(key(one), key(other));
        }
        for [one, other] in [["Zoë", "Zoe"], ["한", "하"], ["Ada L", "AdaL"]] {
            assert_ne!(key(one), key(other));
        }
    }

    #[test]
    fn a_name_must_show_something() {
        for blank in ["", " \n", "\u{200b}", "\u{3164}\u{2800}", "\0"] {
            assert_eq!(player_name(blank), Err(Refusal::BlankName));
        }
        assert_eq!(player_name(&"é".repeat(201)), Err(Refusal::LongName));
        assert_eq!(player_name(" علي ").unwrap(), "علي");
    }
}
