//! Notes on positions, and a game's whole tree as a study.

use super::{Move, Play, Refusal, Source};
use crate::ReadError;
use crate::history::Node;
use crate::level::{MAX_NAME, MAX_NOTE};
use crate::study::{Heading, Note, Study, Variation};
use crate::text::shorten;

/// The positions with a note, as seen from the cursor. Those on deleted lines do not count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bookmarks {
    pub count: usize,
    pub previous: Option<Node>,
    pub next: Option<Node>,
}

impl Play {
    /// The note on the position `at`, if any.
    pub fn note(&self, at: Node) -> Option<&Note> {
        self.notes.get(&at)
    }

    /// The positions with a note, in the order of reading the tree: each line, and then the next.
    pub fn bookmarks(&self) -> Bookmarks {
        let (mut bookmarks, mut passed) = (Bookmarks::default(), false);
        let mut open = if self.notes.is_empty() { Vec::new() } else { vec![Node::ROOT] };
        while let Some(node) = open.pop() {
            open.extend(self.history.children(node).iter().rev());
            let (is_cursor, noted) =
                (node == self.history.cursor(), self.notes.contains_key(&node));
            passed |= is_cursor;
            bookmarks.count += usize::from(noted);
            match (noted && !is_cursor, passed) {
                (true, false) => bookmarks.previous = Some(node),
                (true, true) => bookmarks.next = bookmarks.next.or(Some(node)),
                (false, _) => {}
            }
        }
        bookmarks
    }

    /// Whether a study of this game would hold more than a replay does.
    pub fn is_worth_a_study(&self) -> bool {
        self.heading().is_some() || self.bookmarks().count > 0 || self.history.leaves().len() > 1
    }

    /// The title and the author, if this game began as a study or has been given either.
    pub fn heading(&self) -> Option<&Heading> {
        Some(&self.heading).filter(|heading| self.studied || !heading.is_empty())
    }

    /// Whether two games that began as the same study still hold the same lines and words.
    pub fn holds_the_same_as(&self, other: &Self) -> bool {
        self.history.leaves() == other.history.leaves()
            && (&self.notes, &self.line_names) == (&other.notes, &other.line_names)
            && self.heading == other.heading
    }

    /// Whether this game began as a study.
    pub fn is_study(&self) -> bool {
        self.studied
    }

    /// The whole tree, with the cursor's line first. Fails if the tree is over a study's limits.
    pub fn study(&self) -> Result<Study, ReadError> {
        let (mut lines, mut forks) = (Vec::new(), vec![Node::ROOT]);
        while let Some(first) = forks.pop() {
            let nodes: Vec<Node> = self.history.onwards(first).collect();
            // The latest fork is taken next, so each line leaves the one just above it.
            for &[node, next] in nodes.array_windows() {
                let children = self.history.children(node).iter().rev();
                forks.extend(children.filter(|&&child| child != next));
            }
            let steps = nodes.iter().filter_map(|&node| self.history.step(node));
            let noted = |&node: &Node| Some((self.history.depth(node), self.note(node)?.clone()));
            let name = self.line_name(self.history.tip(first)).unwrap_or_default();
            lines.push(Variation {
                name: shorten(&name, MAX_NAME),
                after: self.history.depth(first).saturating_sub(1),
                moves: steps.map(|step| step.event.event).collect(),
                notes: nodes.iter().filter_map(noted).collect(),
            });
        }
        Study::new(self.level().clone(), self.names.len(), self.heading.clone(), lines)
    }

    pub(super) fn annotate(&mut self, at: Node, note: &Note) -> Result<(), Refusal> {
        note.check(self.level()).map_err(|_| Refusal::BadNote)?;
        match note.is_empty() {
            true => self.notes.remove(&at),
            false => self.notes.insert(at, note.clone()),
        };
        Ok(())
    }

    pub(super) fn open_study(&mut self, study: &Study) -> Result<(), Refusal> {
        if study.level().id() != self.level().id() || study.seats() != self.names.len() {
            return Err(Refusal::OtherGame);
        }
        let (mut nodes, mut tips) = (vec![Node::ROOT], Vec::new());
        for line in study.lines() {
            nodes.truncate(line.after + 1);
            self.history.go_to(nodes[line.after]);
            for &event in &line.moves {
                let next = Move { event, ms: None, source: Source::Study };
                nodes.push(self.push(next).expect("a study's moves are legal"));
            }
            let tip = self.history.cursor();
            tips.push(tip);
            self.line_names.extend((!line.name.is_empty()).then(|| (tip, line.name.clone())));
            for (at, note) in &line.notes {
                // Another program may have written one move as two lines.
                let join = |old: &mut Note| {
                    old.text = shorten(format!("{}\n{}", old.text, note.text).trim(), MAX_NOTE);
                };
                self.notes.entry(nodes[*at]).and_modify(join).or_insert_with(|| note.clone());
            }
        }
        // At each fork, redo then follows the line that the study gives first.
        tips.into_iter().rev().chain([Node::ROOT]).for_each(|node| self.history.go_to(node));
        (self.studied, self.heading) = (true, study.heading().clone());
        Ok(())
    }
}

#[cfg(test)]
mod tests;
