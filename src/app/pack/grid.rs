//! Where a pack's cards lie, and so where the keys and the pointer lead.

use std::ops::Range;

use iced::Point;
use repop_data::library::{Entry, PackEdit};

/// A card with the gap beside it, at its narrowest.
const LEAST_WIDTH: f32 = 136.0;
const CARDS: f32 = 170.0;
const HEADING: f32 = 42.0;
const NO_CARDS: f32 = 56.0;
/// A level that is held this near the top or the foot of the cards scrolls them.
const PULLING: f32 = 48.0;

/// Each number is a place among the pack's entries.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Row {
    Heading(usize),
    /// Only a chapter with no levels has a row with no cards.
    Cards(Range<usize>),
}

impl Row {
    pub fn height(&self) -> f32 {
        match self {
            Self::Heading(_) => HEADING,
            Self::Cards(entries) if entries.is_empty() => NO_CARDS,
            Self::Cards(_) => CARDS,
        }
    }

    fn entries(&self) -> Range<usize> {
        match self {
            Self::Heading(entry) => *entry..entry + 1,
            Self::Cards(entries) => entries.clone(),
        }
    }
}

/// A place between cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Gap {
    /// The end of one row and the start of the next come before the same entry.
    pub row: usize,
    pub before: usize,
}

impl Gap {
    /// The edit that brings the level at `from` here.
    pub fn moving(self, from: usize) -> PackEdit {
        PackEdit::Move { from, to: self.before - usize::from(from < self.before) }
    }
}

pub(super) struct Grid {
    pub rows: Vec<Row>,
    /// The width of a card with the gap beside it.
    pub pitch: f32,
}

impl Grid {
    pub fn new(entries: &[Entry], width: f32) -> Self {
        let columns = ((width / LEAST_WIDTH) as usize).max(1);
        let mut rows = Vec::new();
        for (at, entry) in entries.iter().enumerate() {
            match (entry, rows.last_mut()) {
                (Entry::Chapter(_), _) => {
                    rows.extend([Row::Heading(at), Row::Cards(at + 1..at + 1)]);
                }
                (_, Some(Row::Cards(cards))) if cards.len() < columns => cards.end += 1,
                _ => rows.push(Row::Cards(at..at + 1)),
            }
        }
        // The scroll bar lies in the last gap.
        Self { rows, pitch: ((width - 10.0).max(LEAST_WIDTH) / columns as f32).floor() }
    }

    fn spans(&self) -> impl Iterator<Item = (&Row, Range<f32>)> {
        self.rows.iter().scan(0.0, |foot, row| {
            *foot += row.height();
            Some((row, *foot - row.height()..*foot))
        })
    }

    pub fn height(&self) -> f32 {
        self.rows.iter().map(Row::height).sum()
    }

    /// From the top of this entry's row to its foot. A heading comes with the row under it.
    pub fn span(&self, entry: usize) -> Range<f32> {
        match self.spans().find(|(row, _)| row.entries().contains(&entry)) {
            Some((Row::Heading(_), span)) => span.start..span.end + NO_CARDS,
            found => found.map_or(0.0..0.0, |(_, span)| span),
        }
    }

    /// The gap nearest to `point`. A heading stands for the start of its chapter.
    pub fn gap_at(&self, point: Point) -> Option<Gap> {
        let row = self.spans().position(|(_, span)| point.y < span.end);
        let row = row.or(self.rows.len().checked_sub(1))?;
        Some(match &self.rows[row] {
            Row::Heading(entry) => Gap { row: row + 1, before: entry + 1 },
            Row::Cards(cards) => {
                let column = (point.x / self.pitch).round() as usize;
                Gap { row, before: cards.end.min(cards.start + column) }
            }
        })
    }

    /// The row of cards above or below this entry's that `is_wanted`, and the entry's own column.
    fn across(
        &self,
        entry: usize,
        down: isize,
        is_wanted: fn(&Range<usize>) -> bool,
    ) -> Option<(Range<usize>, usize)> {
        let rows = self.rows.iter().filter(|row| matches!(row, Row::Cards(_))).map(Row::entries);
        let rows = Vec::from_iter(rows.filter(is_wanted));
        let own = rows.iter().position(|row| row.contains(&entry))?;
        Some((rows.get(own.checked_add_signed(down)?)?.clone(), entry - rows[own].start))
    }

    /// The level that an arrow leads to from this one.
    pub fn beside(&self, entry: usize, (down, right): (isize, isize)) -> Option<usize> {
        let (own, _) = self.across(entry, 0, |_| true)?;
        let next = entry.checked_add_signed(right).filter(|next| down == 0 && own.contains(next));
        next.or_else(|| {
            let (row, column) = self.across(entry, down + right, |row| !row.is_empty())?;
            let column = [row.len(), column, 0][(right + 1) as usize];
            Some((row.start + column).min(row.end - 1))
        })
    }

    /// Where an arrow moves this level to. Left and right step past a chapter's title too.
    pub fn moved(&self, entry: usize, (down, right): (isize, isize)) -> Option<usize> {
        if down == 0 {
            return entry.checked_add_signed(right).filter(|&to| to < self.entries());
        }
        let (row, column) = self.across(entry, down, |_| true)?;
        let (own, _) = self.across(entry, 0, |_| true)?;
        // From another chapter above, the level leaves a place that all of this row moves into.
        let start = row.start - usize::from(down > 0 && own.end != row.start);
        Some((start + column).min(row.end - usize::from(down > 0)))
    }

    fn entries(&self) -> usize {
        self.rows.last().map_or(0, |row| row.entries().end)
    }
}

/// How far one step scrolls cards that are seen in this `height`, with a level held at `y`.
pub(super) fn pull(y: f32, height: f32) -> f32 {
    let past = (y - PULLING).min(0.0) + (y - height + PULLING).max(0.0);
    (past / 2.0).clamp(-60.0, 60.0).round()
}

#[cfg(test)]
mod tests {
    use repop_core::level::{Game, Level};
    use repop_data::library::Slot;

    use super::*;

    const LEFT: (isize, isize) = (0, -1);
    const RIGHT: (isize, isize) = (0, 1);
    const UP: (isize, isize) = (-1, 0);
    const DOWN: (isize, isize) = (1, 0);

    /// ```text
    /// 0 1 2
    /// 3
    /// -4-      a chapter with no levels
    /// -5-
    /// 6 7
    /// ```
    fn grid() -> Grid {
        let level = Entry::Level(Slot::from(Level::new(Game::SameGame, &["RR"]).unwrap()));
        let entry = |kind| if kind == '-' { Entry::Chapter(String::new()) } else { level.clone() };
        Grid::new(&Vec::from_iter("oooo--oo".chars().map(entry)), 430.0)
    }

    #[test]
    fn arrows_go_from_level_to_level() {
        let steps = [(2, RIGHT), (3, RIGHT), (6, LEFT), (3, LEFT), (2, DOWN), (3, DOWN), (7, UP)];
        assert_eq!(
            steps.map(|(from, step)| grid().beside(from, step).unwrap()),
            [3, 6, 3, 2, 3, 6, 3]
        );
        assert_eq!(
            [(0, LEFT), (1, UP), (7, RIGHT)].map(|(at, to)| grid().beside(at, to)),
            [None; 3]
        );
    }

    #[test]
    fn arrows_move_a_level_through_an_empty_chapter() {
        let steps = [(3, RIGHT), (3, DOWN), (0, DOWN), (2, DOWN), (3, UP), (7, UP)];
        assert_eq!(steps.map(|(from, step)| grid().moved(from, step).unwrap()), [4, 4, 3, 3, 0, 5]);
        assert_eq!(grid().moved(7, RIGHT), None);
    }

    #[test]
    fn a_level_is_dropped_in_the_nearest_gap() {
        let points = [(60.0, 10.0), (80.0, 10.0), (400.0, 200.0), (400.0, 350.0), (900.0, 9000.0)];
        let before = points.map(|(x, y)| grid().gap_at(Point::new(x, y)).unwrap().before);
        assert_eq!(before, [0, 1, 4, 5, 8]);
    }
}
