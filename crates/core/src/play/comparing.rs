//! The line that the cursor's line is compared with, once a replay has been added to a game.

use super::Play;
use crate::history::Node;

impl Play {
    /// The end of the line to compare with. That is the last replay added or, if the cursor is on
    /// that replay, the line that the user was on before or has played since.
    pub fn rival(&self) -> Option<Node> {
        let (history, line) = (&self.history, self.line());
        let opened = self.opened.last().filter(|opened| !opened.came_first)?;
        let since = Some(history.newest()).filter(|&newest| newest > opened.newest);
        let own = [opened.against].into_iter().chain(since).map(|node| history.tip(node));
        let is_attached = |node| {
            history.parent(node).is_none_or(|parent| history.children(parent).contains(&node))
        };
        let mut tips = [opened.tip].into_iter().chain(own);
        tips.find(|&tip| !line.contains(&tip) && history.ancestry(tip).all(is_attached))
    }

    /// The number of the first move in which the [`rival`](Self::rival) differs.
    pub fn parting(&self) -> Option<usize> {
        let (rival, line) = (self.rival()?, self.line());
        let is_shared = |&node: &Node| line.get(self.history.depth(node)) == Some(&node);
        self.history.ancestry(rival).find(is_shared).map(|node| self.history.depth(node) + 1)
    }

    /// The position after `moves` moves of the line to `tip`, or its end if it is shorter.
    pub fn along(&self, tip: Node, moves: usize) -> Node {
        let mut ancestry = self.history.ancestry(tip);
        ancestry.find(|&node| self.history.depth(node) <= moves).unwrap_or(Node::ROOT)
    }
}
