//! Each field of a level as the text that an author types, and what is wrong with a bad one.

use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::draft::{Refusal, redrawn};
use super::sheet::Sheet;
use crate::board::{Cell, Colour, Lattice, Layout};
use crate::level::{BubbleRules, Level, Limit, MAX_NAME, MAX_NOTE, MAX_SIDE, Rules, SameGameRules};
use crate::text::grouped;

/// The largest number that a file may hold.
const LARGEST: i64 = (1 << 53) - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Field {
    Title,
    Author,
    Note,
    Stars,
    Width,
    /// For bubbles, the rule `rows`.
    Height,
    Grid,
    Scoring,
    MinGroup,
    ClearBonus,
    Penalty,
    Shots,
    Descend,
    Queue,
    Seed,
    Swap,
}

fn refuse<T>(sentence: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal(sentence.into()))
}

/// A whole number as people type one, with or without commas between the thousands.
pub(crate) fn number(text: &str, range: RangeInclusive<i64>) -> Result<i64, Refusal> {
    let text = text.trim();
    let read =
        text.replace(',', "").parse().ok().filter(|&n| !text.contains(',') || grouped(n) == text);
    let (least, most) = (grouped(*range.start()), grouped(*range.end()));
    read.filter(|n| range.contains(n))
        .ok_or_else(|| Refusal(format!("Type a whole number from {least} to {most}.")))
}

fn limited(text: &str, limit: Limit) -> Result<u32, Refusal> {
    Ok(number(text, limit.min.into()..=limit.max.into())? as u32)
}

fn choice<T: FromStr>(text: &str) -> Result<T, Refusal> {
    text.parse().or_else(|_| refuse("That is not one of the choices."))
}

fn words(text: &str, limit: usize) -> Result<String, Refusal> {
    match text.chars().nth(limit) {
        Some(_) => refuse(format!("Use at most {} characters.", grouped(limit as i64))),
        None => Ok(text.to_owned()),
    }
}

fn stars(text: &str) -> Result<Option<[i64; 3]>, Refusal> {
    let parts = text
        .split([' ', '·', ';', '/'])
        .map(|part| part.trim_end_matches(','))
        .filter(|p| !p.is_empty());
    let scores: Result<Vec<i64>, _> = parts.map(|part| number(part, -LARGEST..=LARGEST)).collect();
    match scores.as_deref() {
        Ok([]) => Ok(None),
        Ok(&[one, two, three]) if one <= two && two <= three => Ok(Some([one, two, three])),
        Ok([_, _, _]) => refuse("No score may be below the one before."),
        _ => refuse("Type three scores with spaces between them, or none."),
    }
}

fn queue(text: &str) -> Result<Vec<Colour>, Refusal> {
    let letters = words(&text.split_whitespace().collect::<String>(), Limit::QUEUE.max as usize)?;
    let colours: Option<Vec<Colour>> = letters.chars().map(Colour::from_letter).collect();
    colours.map_or_else(|| refuse("Use the letters R G B Y P O C M W."), Ok)
}

impl Field {
    /// Its text in `level`, which is empty for a rule of the other game.
    pub fn get(self, level: &Level) -> String {
        match (self, level.rules()) {
            (Self::Title, _) => level.title().to_owned(),
            (Self::Author, _) => level.author().to_owned(),
            (Self::Note, _) => level.note().to_owned(),
            (Self::Stars, _) => level
                .stars()
                .map(|stars| stars.map(|n| n.to_string()).join(" "))
                .unwrap_or_default(),
            (Self::Width, _) => level.rows()[0].len().to_string(),
            (Self::Height, Rules::SameGame(_)) => level.rows().len().to_string(),
            (Self::Height, Rules::Bubble(rules)) => rules.rows.to_string(),
            (Self::Grid, Rules::SameGame(rules)) => rules.grid.to_string(),
            (Self::Scoring, Rules::SameGame(rules)) => rules.scoring.to_string(),
            (Self::MinGroup, Rules::SameGame(rules)) => rules.min_group.to_string(),
            (Self::ClearBonus, Rules::SameGame(rules)) => rules.clear_bonus.to_string(),
            (Self::Penalty, Rules::SameGame(rules)) => rules.penalty.to_string(),
            (Self::Shots, Rules::Bubble(rules)) => rules.shots.to_string(),
            (Self::Descend, Rules::Bubble(rules)) => rules.descend.to_string(),
            (Self::Queue, Rules::Bubble(rules)) => {
                rules.queue.iter().map(|colour| colour.letter()).collect()
            }
            (Self::Seed, Rules::Bubble(rules)) => rules.seed.to_string(),
            (Self::Swap, Rules::Bubble(rules)) => rules.swap.to_string(),
            _ => String::new(),
        }
    }

    pub(super) fn set(self, level: &Level, text: &str) -> Result<Level, Refusal> {
        let (mut about, mut rules) = (level.about().clone(), level.rules().clone());
        match (self, &mut rules) {
            (Self::Title, _) => about.title = words(text, MAX_NAME)?,
            (Self::Author, _) => about.author = words(text, MAX_NAME)?,
            (Self::Note, _) => about.note = words(text, MAX_NOTE)?,
            (Self::Stars, _) => return Ok(level.clone().with_stars(stars(text)?)?),
            (Self::Width | Self::Height, _) => return self.resize(level, text),
            (_, Rules::SameGame(rules)) => self.set_samegame(rules, text)?,
            (_, Rules::Bubble(rules)) => self.set_bubble(rules, text)?,
        }
        Ok(redrawn(level, rules, level.rows())?.with_about(about)?)
    }

    fn set_samegame(self, rules: &mut SameGameRules, text: &str) -> Result<(), Refusal> {
        match self {
            Self::Grid => rules.grid = choice(text)?,
            Self::Scoring => rules.scoring = choice(text)?,
            Self::MinGroup => rules.min_group = limited(text, Limit::MIN_GROUP)?,
            Self::ClearBonus => rules.clear_bonus = limited(text, Limit::CLEAR_BONUS)?,
            Self::Penalty => rules.penalty = choice(text)?,
            _ => return refuse("That is no rule of SameGame."),
        }
        Ok(())
    }

    fn set_bubble(self, rules: &mut BubbleRules, text: &str) -> Result<(), Refusal> {
        match self {
            Self::Shots => rules.shots = limited(text, Limit::SHOTS)?,
            Self::Descend => rules.descend = limited(text, Limit::DESCEND)?,
            Self::Queue => rules.queue = queue(text)?,
            Self::Seed => rules.seed = limited(text, Limit::SEED)?,
            Self::Swap => rules.swap = choice(text)?,
            _ => return refuse("That is no rule of Bubble Shooter."),
        }
        Ok(())
    }

    /// Tiles stay on the floor, and bubbles on the ceiling.
    fn resize(self, level: &Level, text: &str) -> Result<Level, Refusal> {
        let (old, mut rules) = (Sheet::of(level), level.rules().clone());
        let side =
            |least: usize| number(text, least as i64..=MAX_SIDE as i64).map(|side| side as usize);
        let mut new = Sheet::blank(match self {
            Self::Width => Layout { cols: side(*level.game().widths().start())?, ..old.layout },
            _ => Layout { rows: side(1)?, ..old.layout },
        });
        if let Rules::Bubble(rules) = &mut rules {
            rules.rows = new.layout.rows as u32;
        }
        let grown = new.layout.rows as isize - old.layout.rows as isize;
        let down = if old.layout.lattice == Lattice::Bubble { 0 } else { grown };
        for (cell, symbol) in old.cells() {
            new.set(Cell::new(cell.row.wrapping_add_signed(down), cell.col), symbol);
        }
        redrawn(level, rules, &new.rows())
    }
}
