//! Joins what two windows did to one pack.

use repop_core::ReadError;
use repop_core::level::About;

use super::{LinkedPack, Slot};

/// `theirs` with the changes that lead from `base` to `mine`. Where both changed one thing, mine holds.
pub(super) fn packs(
    base: &LinkedPack,
    mine: &LinkedPack,
    theirs: &LinkedPack,
) -> Result<LinkedPack, ReadError> {
    let all = [base, mine, theirs];
    let text = |of: fn(&About) -> &String| newer(all.map(|pack| of(pack.pack().about()))).clone();
    let about = About {
        title: text(|about| &about.title),
        author: text(|about| &about.author),
        note: text(|about| &about.note),
    };
    LinkedPack::new(about, slots(all.map(LinkedPack::slots)), newer(all.map(|pack| pack.is_own)))
}

fn newer<T: PartialEq>([base, mine, theirs]: [T; 3]) -> T {
    if mine == base { theirs } else { mine }
}

/// A level of the user's is the same level after it has been revised.
fn is_same(one: &Slot, other: &Slot) -> bool {
    match (&one.design, &other.design) {
        (Some(one), Some(other)) => one == other,
        _ => one.level == other.level,
    }
}

fn find<'a>(slots: &'a [Slot], slot: &Slot) -> Option<&'a Slot> {
    slots.iter().find(|other| is_same(other, slot))
}

fn slots([base, mine, theirs]: [Vec<Slot>; 3]) -> Vec<Slot> {
    if base == theirs || base == mine {
        return newer([base, mine, theirs]);
    }
    let shared = |one: &[Slot], other: &[Slot]| -> Vec<Slot> {
        one.iter().filter(|slot| find(other, slot).is_some()).cloned().collect()
    };
    let (before, after) = (shared(&base, &mine), shared(&mine, &base));
    let reordered = before.iter().zip(&after).any(|(old, new)| !is_same(old, new));
    let (leading, other) = if reordered { (&mine, &theirs) } else { (&theirs, &mine) };
    let was_removed = |slot: &Slot| find(&base, slot).is_some() && find(other, slot).is_none();
    let mut merged: Vec<Slot> = leading.iter().filter(|slot| !was_removed(slot)).cloned().collect();
    // Each addition goes after the level that it follows in its own list.
    let mut place = 0;
    for slot in other {
        if let Some(index) = merged.iter().position(|kept| is_same(kept, slot)) {
            place = index + 1;
        } else if find(&base, slot).is_none() {
            merged.insert(place, slot.clone());
            place += 1;
        }
    }
    // The disk has the later state of a level, and any link that was made meanwhile.
    let is_new = |slot: &Slot| slot.design.is_some() && !base.contains(slot);
    let latest =
        |slot| find(&theirs, &slot).filter(|stored| is_new(stored)).cloned().unwrap_or(slot);
    merged.into_iter().map(latest).collect()
}

#[cfg(test)]
mod tests {
    use repop_core::level::{Game, Level};

    use super::*;

    /// Each letter stands for a level.
    fn merged(lists: [&str; 3]) -> String {
        let slot = |letter: char| Slot {
            level: Level::new(Game::SameGame, &[letter.to_string()]).unwrap(),
            design: None,
        };
        let slots = slots(lists.map(|letters| letters.chars().map(slot).collect()));
        slots.iter().map(|slot| slot.level.rows()[0].as_str()).collect()
    }

    #[test]
    fn both_windows_changes_hold() {
        for (lists, expected) in [
            (["RGB", "RB", "RGBY"], "RBY"),
            (["RGB", "RGYB", "GB"], "GYB"),
            (["RGB", "BGR", "RGBY"], "BYGR"),
            (["RGB", "RGBY", "BGR"], "BYGR"),
            (["RG", "RGY", "RGY"], "RGY"),
            (["RG", "RRG", "RG"], "RRG"),
        ] {
            assert_eq!(merged(lists), expected, "{lists:?}");
        }
    }
}
