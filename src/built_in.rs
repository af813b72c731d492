//! The levels that come with Repop, and their chapters.

use repop_core::level::{About, Chapter, Level, Pack};

/// The files in `levels/`, in playing order.
const FILES: &[&str] = include!(concat!(env!("OUT_DIR"), "/levels.rs"));

/// Each chapter's title, and how many of those files it takes.
const CHAPTERS: &[(&str, usize)] = &[
    ("SameGame: first steps", 7),
    ("SameGame: pictures", 13),
    ("SameGame: gems, crates and ice", 10),
    ("SameGame: fewest moves", 6),
    ("SameGame: stars and breakers", 7),
    ("SameGame: goals and refills", 7),
    ("Bubble Shooter: first shots", 9),
    ("Bubble Shooter: pictures", 11),
    ("Bubble Shooter: gems, crates and ice", 10),
    ("Bubble Shooter: goals", 4),
];

pub(crate) fn levels() -> Vec<Level> {
    FILES.iter().map(|file| Level::from_json(file).expect("a test reads each one")).collect()
}

pub(crate) fn pack() -> Pack {
    let chapters = CHAPTERS.iter().scan(0, |before, &(title, count)| {
        *before += count;
        Some(Chapter { start: *before - count, title: title.to_owned() })
    });
    Pack::draft(About::titled("Repop"), levels(), chapters.collect()).expect("they fit a pack")
}

#[cfg(feature = "gui")]
pub(crate) fn chapters() -> impl Iterator<Item = (&'static str, Vec<Level>)> {
    let mut levels = levels().into_iter();
    CHAPTERS.iter().map(move |&(title, count)| (title, levels.by_ref().take(count).collect()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_level_is_in_a_chapter_of_its_game() {
        let titles = CHAPTERS.iter().flat_map(|&(title, count)| std::iter::repeat_n(title, count));
        let games = titles.map(|title| title.split_once(':').unwrap().0);
        assert!(games.eq(levels().iter().map(|level| level.game().title())));
    }
}
