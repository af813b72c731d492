//! A game's tree as players see it: one line of moves, with the others beside it.

use std::time::Duration;

use super::turn::MoveKind;
use super::{Play, Seating, Source, Turn};
use crate::event::{Event, count_moves};
use crate::history::Node;
use crate::text::grouped;
use crate::words;

/// A row of the move list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListRow {
    /// A move of the cursor's line, by the node that it leads to.
    Move(Node),
    /// A line that leaves before the next [`ListRow::Move`], by the first move that only it has.
    Branch(Node),
    /// The bonus or the penalty that the line ends with.
    Extra(i64),
}

impl Play {
    /// The line that the cursor is on, from the root to its tip.
    pub fn line(&self) -> Vec<Node> {
        self.history.onwards(Node::ROOT).collect()
    }

    /// The end of the line that the cursor is on.
    pub fn tip(&self) -> Node {
        self.history.tip(self.history.cursor())
    }

    /// The moves from the start to `node`.
    pub fn events(&self, node: Node) -> Vec<Event> {
        self.history.path(node).iter().map(|step| step.event.event).collect()
    }

    /// How many moves lead to `node`. Swaps are not counted.
    pub fn moves(&self, node: Node) -> usize {
        count_moves(self.events(node))
    }

    /// The moves up to the cursor and those of its whole line, as in "3 / 12".
    pub fn place(&self) -> String {
        [self.history.cursor(), self.tip()].map(|node| grouped(self.moves(node) as i64)).join(" / ")
    }

    /// Whether a swap leads to `node`.
    pub fn is_swap(&self, node: Node) -> bool {
        self.turn(node).is_some_and(|turn| turn.kind == MoveKind::Swap)
    }

    /// `node`, or the position before the swaps that led to it.
    pub fn before_swaps(&self, node: Node) -> Node {
        self.history.ancestry(node).find(|&node| !self.is_swap(node)).unwrap_or(Node::ROOT)
    }

    /// How the line to `node` stands, as in "514 in 3 moves, cleared".
    pub fn result(&self, node: Node) -> String {
        let outcome = self.turn(node).map_or(self.state().outcome(), |turn| turn.outcome);
        let scores = &self.scores(node)[..self.seating().seats()];
        words::result(self.level(), scores, self.moves(node), outcome)
    }

    /// What the move that leads to `node` did, or `None` at the root.
    pub fn turn(&self, node: Node) -> Option<&Turn> {
        self.history.step(node).map(|step| &step.summary)
    }

    /// Both seats' scores at `node`. An unused seat has 0.
    pub fn scores(&self, node: Node) -> [i64; 2] {
        self.turn(node).map_or([0; 2], |turn| turn.scores)
    }

    /// The move list for the line that the cursor is on.
    pub fn entries(&self) -> Vec<ListRow> {
        let mut entries = Vec::new();
        for pair in self.line().windows(2) {
            let others = self.history.children(pair[0]).iter().filter(|&&child| child != pair[1]);
            let ends = others.flat_map(|&other| self.history.leaves_from(other).into_iter().rev());
            entries.extend(ends.map(|end| ListRow::Branch(self.fork(end))));
            entries.push(ListRow::Move(pair[1]));
        }
        let extra = self.ending(self.tip()).map(|ending| ending.extra);
        entries.extend(extra.filter(|&points| points != 0).map(ListRow::Extra));
        entries
    }

    /// The positions of the line to `tip`, back to where it began. Where a line grows and then
    /// forks, its older branch is the line that goes on.
    fn descent(&self, tip: Node) -> impl Iterator<Item = Node> {
        let elder = |&node: &Node| {
            let parent = self.history.parent(node)?;
            (self.history.children(parent).first() == Some(&node)).then_some(parent)
        };
        std::iter::successors(Some(tip), elder)
    }

    /// The name that the user gave to the line that ends at `tip`.
    pub fn given_name(&self, tip: Node) -> Option<&str> {
        self.descent(tip).find_map(|node| self.line_names.get(&node)).map(String::as_str)
    }

    /// What to call the line that ends at `tip`: the name that it was given, or where it came from.
    pub fn line_name(&self, tip: Node) -> Option<String> {
        if let Some(name) = self.given_name(tip).filter(|name| !name.trim().is_empty()) {
            return Some(name.to_owned());
        }
        match self.history.step(tip)?.event.source {
            Source::Player | Source::Study => None,
            Source::Solver => Some(match self.history.step(self.fork(tip))?.event.source {
                Source::Solver => "Solver's line".to_owned(),
                _ => "Finished by the solver".to_owned(),
            }),
            Source::OpenedReplay(number) => {
                let names = self.opened[number as usize].replay.players().join(" and ");
                Some(if names.trim().is_empty() { "Replay".to_owned() } else { names })
            }
        }
    }

    /// The line's [name](Self::line_name), fit to show, or else its number in the order of play.
    pub fn line_title(&self, tip: Node) -> String {
        self.line_name(tip).map(|name| words::or(&name, "")).unwrap_or_else(|| {
            let began = |end| self.descent(end).last();
            let (own, ends) = (began(tip), self.history.leaves().into_iter());
            let number = 1 + ends.filter(|&end| began(end) < own).count();
            let is_users =
                self.history.step(tip).is_some_and(|it| it.event.source == Source::Player)
                    && self.seating() == Seating::Solo;
            format!("{} {number}", if is_users { "Your line" } else { "Line" })
        })
    }

    /// The first move that only the line ending at `tip` has.
    pub fn fork(&self, tip: Node) -> Node {
        let is_fork = |node| node == Node::ROOT || self.history.children(node).len() > 1;
        let starts_a_line = |&node: &Node| self.history.parent(node).is_none_or(is_fork);
        self.history.ancestry(tip).find(starts_a_line).unwrap_or(Node::ROOT)
    }

    /// On the line of a replay with timings: the time up to the cursor, and that of the whole game.
    pub fn clock(&self) -> Option<[Duration; 2]> {
        let replay = &self.opened_at(self.tip())?.replay;
        let time = |moves| {
            Duration::from_millis(replay.timings().take(moves).flatten().map(u64::from).sum())
        };
        let times = [self.history.depth(self.history.cursor()), usize::MAX].map(time);
        (!times[1].is_zero()).then_some(times)
    }

    /// The end of the line with the highest score; against the computer, with the user's highest.
    pub fn best(&self) -> Node {
        let merit = |&node: &Node| (self.own_score(node), std::cmp::Reverse(node));
        self.history.leaves().into_iter().max_by_key(merit).unwrap_or(Node::ROOT)
    }

    /// The user's best finished line, if the cursor is on a line of theirs that scores less.
    pub fn better_line(&self) -> Option<Node> {
        let is_own = |node| !self.is_borrowed(node) && !self.assists(node).solver();
        let ends =
            self.history.leaves().into_iter().filter(|&end| self.is_over(end) && is_own(end));
        let best = ends.max_by_key(|&end| self.own_score(end))?;
        let tip = self.tip();
        (is_own(tip) && self.own_score(best) > self.own_score(tip)).then_some(best)
    }

    fn own_score(&self, node: Node) -> i64 {
        self.scores(node)[usize::from(self.seating().computer_seat() == Some(0))]
    }

    pub(super) fn is_over(&self, node: Node) -> bool {
        self.turn(node).is_some_and(|turn| turn.outcome != crate::game::Outcome::Playing)
    }

    fn is_users(&self, node: Node) -> bool {
        self.is_over(node) || self.seating().computer_seat() != Some(self.history.depth(node) % 2)
    }

    /// Where undo goes: one move back, or to the user's own last turn.
    pub fn undo_target(&self) -> Option<Node> {
        self.history.ancestry(self.history.cursor()).skip(1).find(|&node| self.is_users(node))
    }

    /// Where redo goes: one move on, or to the user's own next turn.
    pub fn redo_target(&self) -> Option<Node> {
        let mut ahead = self.history.onwards(self.history.cursor()).skip(1);
        ahead.find(|&node| self.is_users(node)).or(self.history.next())
    }
}
