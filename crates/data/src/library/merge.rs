//! Joins what two windows did to one pack.

use repop_core::ReadError;
use repop_core::level::About;

use super::{Entry, LinkedPack};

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
    let is_own = newer(all.map(|pack| pack.is_own));
    LinkedPack::new(about, entries(&all.map(LinkedPack::entries)), is_own)
}

fn newer<T: PartialEq>([base, mine, theirs]: [T; 3]) -> T {
    if mine == base { theirs } else { mine }
}

/// An entry, with the number of entries before it that are the same.
type Numbered = (Entry, usize);

fn numbered(entries: Vec<Entry>) -> Vec<Numbered> {
    let twins = |at: usize| entries[..at].iter().filter(|it| is_same(it, &entries[at])).count();
    (0..entries.len()).map(|at| (entries[at].clone(), twins(at))).collect()
}

fn is_same(one: &Entry, other: &Entry) -> bool {
    one.slot().zip(other.slot()).map_or(one == other, |(one, other)| one.is_same(other))
}

fn place(entries: &[Numbered], (entry, number): &Numbered) -> Option<usize> {
    entries.iter().position(|other| other.1 == *number && is_same(&other.0, entry))
}

fn entries(lists @ [base, mine, theirs]: &[Vec<Entry>; 3]) -> Vec<Entry> {
    if base == theirs || base == mine {
        return newer(lists.each_ref()).clone();
    }
    let [base, mine, theirs] = lists.clone().map(numbered);
    let reordered = !mine.iter().filter_map(|entry| place(&base, entry)).is_sorted();
    let (leading, other) = if reordered { (&mine, &theirs) } else { (&theirs, &mine) };
    let was_removed = |it: &Numbered| place(&base, it).is_some() && place(other, it).is_none();
    let mut merged = Vec::from_iter(leading.iter().filter(|it| !was_removed(it)).cloned());
    // Each addition goes after the entry that it follows in its own list.
    let mut next = 0;
    for entry in other {
        if let Some(index) = place(&merged, entry) {
            next = index + 1;
        } else if place(&base, entry).is_none() {
            merged.insert(next, entry.clone());
            next += 1;
        }
    }
    // The disk has the later state of a level, and any link that was made meanwhile.
    let latest = |entry: Numbered| {
        let stored = place(&theirs, &entry).map(|index| &theirs[index]);
        stored.filter(|stored| !base.contains(stored)).cloned().unwrap_or(entry).0
    };
    merged.into_iter().map(latest).collect()
}

#[cfg(test)]
mod tests {
    use super::super::tests::{spelling, spelt};

    #[test]
    fn both_windows_changes_hold() {
        for (lists, expected) in [
            (["RGB", "RB", "RGBY"], "RBY"),
            (["RGB", "RGYB", "GB"], "GYB"),
            (["RGB", "BGR", "RGBY"], "BYGR"),
            (["RGB", "RGBY", "BGR"], "BYGR"),
            (["RG", "RGY", "RGY"], "RGY"),
            (["RG", "RRG", "RG"], "RRG"),
            (["aRG", "bRG", "aRGY"], "bRGY"),
            (["aRG", "aRaG", "aRGY"], "aRaGY"),
        ] {
            assert_eq!(spelling(&super::entries(&lists.map(spelt))), expected, "{lists:?}");
        }
    }
}
