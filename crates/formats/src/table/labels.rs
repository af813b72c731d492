//! The numbers or letters that a program gives a table's columns and rows.

use std::collections::HashSet;

use super::Row;
use super::heading::used;
use super::legend::is_own;
use super::shape::Shape;

/// Takes the labels out of `rows`, and warns of a row or a column that might be labels.
pub(super) fn unlabel(rows: &mut Vec<Row>, warnings: &mut Vec<String>) {
    let Some(first) = rows.iter().position(|row| !row.is_blank()) else { return };
    let (top, rest) = (&rows[first], &rows[first + 1..]);
    let Some(width) = rest.iter().map(Row::filled_len).max() else { return };
    let across: Vec<&str> = top.cells[..top.filled_len()].iter().map(|cell| &**cell).collect();
    // The corner between the two is missing, or blank, or a word.
    let has_corner = (counts(&across) && across.len() < width)
        || ((across[0].is_empty() || !is_own(across[0])) && counts(&across[1..]));
    let has_both = has_corner && counts(&first_column(rest));
    let is_even = !Shape::of(rows).is_staggered();
    let line = format!("line {}", top.place.1);
    let mut are_labels = |labels: &[&str], others: HashSet<&str>, place: &str, axis: &str| {
        let are = has_both || (is_even && stand_out(labels, &others));
        if are {
            warnings.push(format!("{place} was taken for the {axis}' labels"));
        } else if labels.len() > 2 && !others.is_empty() && counts(labels) {
            warnings
                .push(format!("{place} was taken as cells. If it labels the {axis}, delete it"));
        }
        are
    };
    if are_labels(&across, used(rest), &line, "columns") {
        rows.drain(..=first);
    }
    let others = rows.iter().flat_map(|row| row.filled().skip(1)).collect();
    if are_labels(&first_column(rows), others, "the first column", "rows") {
        for row in rows {
            row.cells.drain(..row.cells.len().min(1));
        }
    }
}

/// Cells may count up by chance, but then they are few, or the `others` have them too.
fn stand_out(labels: &[&str], others: &HashSet<&str>) -> bool {
    let stem = |cell: &str| cell.trim_end_matches(char::is_numeric).to_owned();
    let is_alike = || others.iter().any(|cell| stem(cell) == stem(labels[0]));
    let strangers = labels.iter().filter(|label| !others.contains(*label)).count();
    counts(labels) && !others.is_empty() && strangers > 1 && (labels.len() > 4 || !is_alike())
}

/// Whether `labels` are 0, 1, 2, or 1, 2, 3, or V1, V2, V3, or A, B, C, forwards or backwards.
pub(super) fn counts(labels: &[&str]) -> bool {
    let place = |label: &&str| match label.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => {
            Some(usize::from(letter.to_ascii_uppercase() - b'A') + 1)
        }
        _ => label.trim_start_matches(|c: char| c.is_alphabetic() || " _".contains(c)).parse().ok(),
    };
    let places: Vec<usize> = labels.iter().map_while(place).collect();
    let from = |first| {
        let all = first..first + labels.len();
        places.iter().copied().eq(all.clone()) || places.iter().copied().eq(all.rev())
    };
    labels.len() > 1 && (from(0) || from(1))
}

fn first_column(rows: &[Row]) -> Vec<&str> {
    rows.iter().filter(|row| !row.is_blank()).map(|row| &*row.cells[0]).collect()
}
