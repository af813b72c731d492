//! A tree of events with a cursor. The game and the editor both keep their past in one.

use serde::{Deserialize, Serialize};

/// A line keeps a snapshot after every this many events, so a jump replays fewer than that.
const SNAPSHOT_EVERY: usize = 16;

/// An event that changes a state.
pub trait Fold {
    /// The state that the event changes.
    type State: Clone;
    /// What is kept about a step, so that it can be described without being applied again.
    type Summary;
    /// Why the event cannot be applied.
    type Refusal;

    /// Changes `state`. On equal states it must always give the same result.
    fn fold(&self, state: &mut Self::State) -> Result<Self::Summary, Self::Refusal>;

    /// Whether two steps from one state are known to lead to the same place.
    fn is_same(_one: &Self::Summary, _other: &Self::Summary) -> bool {
        false
    }
}

/// A position in a [`History`]. Nodes are numbered as they are made, and never renumbered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Node(u32);

impl Node {
    /// The position before any event.
    pub const ROOT: Self = Self(0);
}

/// How a node was reached from its parent.
pub struct Step<E: Fold> {
    /// The node that the event was applied at.
    pub parent: Node,
    /// The event that was applied.
    pub event: E,
    /// What applying the event gave.
    pub summary: E::Summary,
}

struct NodeData<E: Fold> {
    step: Option<Step<E>>,
    depth: usize,
    /// Oldest first, without those that were cut.
    children: Vec<Node>,
    /// The child that redo goes to.
    followed: Option<Node>,
    snapshot: Option<Box<E::State>>,
}

/// A tree of events from one starting state, with a cursor at one of its nodes.
pub struct History<E: Fold> {
    entries: Vec<NodeData<E>>,
    cursor: Node,
    state: E::State,
}

impl<E: Fold> History<E> {
    /// A history with only its root, whose state is `start`.
    pub fn new(start: E::State) -> Self {
        let snapshot = Some(Box::new(start.clone()));
        let root =
            NodeData { step: None, depth: 0, children: Vec::new(), followed: None, snapshot };
        Self { entries: vec![root], cursor: Node::ROOT, state: start }
    }

    fn entry(&self, node: Node) -> &NodeData<E> {
        &self.entries[node.0 as usize]
    }

    fn entry_mut(&mut self, node: Node) -> &mut NodeData<E> {
        &mut self.entries[node.0 as usize]
    }

    /// The current node.
    pub fn cursor(&self) -> Node {
        self.cursor
    }

    /// The state at the cursor.
    pub fn state(&self) -> &E::State {
        &self.state
    }

    /// Whether `node` belongs to this history. Check before using a node read from a file.
    pub(crate) fn knows(&self, node: Node) -> bool {
        (node.0 as usize) < self.entries.len()
    }

    /// The newest node.
    pub fn newest(&self) -> Node {
        Node(self.entries.len() as u32 - 1)
    }

    /// The step that leads to `node`, or `None` for the root.
    pub fn step(&self, node: Node) -> Option<&Step<E>> {
        self.entry(node).step.as_ref()
    }

    pub(crate) fn parent(&self, node: Node) -> Option<Node> {
        self.step(node).map(|step| step.parent)
    }

    /// How many events lead to `node`.
    pub fn depth(&self, node: Node) -> usize {
        self.entry(node).depth
    }

    /// The nodes one event on from `node`, oldest first.
    pub fn children(&self, node: Node) -> &[Node] {
        &self.entry(node).children
    }

    /// `node`, its parent, and so on to the root.
    pub fn ancestry(&self, node: Node) -> impl Iterator<Item = Node> + '_ {
        std::iter::successors(Some(node), |&node| self.parent(node))
    }

    /// `node`, and all that redo would reach from there.
    pub fn onwards(&self, node: Node) -> impl Iterator<Item = Node> + '_ {
        std::iter::successors(Some(node), |&node| self.entry(node).followed)
    }

    /// Where redo would end from `node`.
    pub fn tip(&self, node: Node) -> Node {
        self.onwards(node).last().unwrap_or(node)
    }

    /// The steps from the root to `node`.
    pub fn path(&self, node: Node) -> Vec<&Step<E>> {
        let mut steps: Vec<_> = self.ancestry(node).filter_map(|node| self.step(node)).collect();
        steps.reverse();
        steps
    }

    /// The end of every line.
    pub fn leaves(&self) -> Vec<Node> {
        self.leaves_from(Node::ROOT)
    }

    /// The end of every line through `node`.
    pub(crate) fn leaves_from(&self, node: Node) -> Vec<Node> {
        let (mut leaves, mut open) = (Vec::new(), vec![node]);
        while let Some(node) = open.pop() {
            match self.children(node) {
                [] => leaves.push(node),
                children => open.extend(children),
            }
        }
        leaves
    }

    /// Every state that was ever reached, cut or not.
    pub fn states(&self) -> impl Iterator<Item = E::State> + '_ {
        (0..=self.newest().0).map(|number| self.state_at(Node(number)))
    }

    /// The state at `node`, rebuilt from the nearest snapshot or the cursor.
    pub fn state_at(&self, node: Node) -> E::State {
        let (mut steps, mut at) = (Vec::new(), node);
        let mut state = loop {
            match (self.entry(at), at == self.cursor) {
                (_, true) => break self.state.clone(),
                (NodeData { snapshot: Some(snapshot), .. }, _) => break E::State::clone(snapshot),
                (NodeData { step, .. }, _) => {
                    let step = step.as_ref().expect("the root has a snapshot");
                    steps.push(step);
                    at = step.parent;
                }
            }
        };
        for step in steps.into_iter().rev() {
            assert!(step.event.fold(&mut state).is_ok(), "an accepted event is accepted again");
        }
        state
    }

    /// Applies `event` at the cursor, and moves on. A step that was taken here before is followed;
    /// any other starts a branch. A refusal changes nothing.
    pub fn push(&mut self, event: E) -> Result<Node, E::Refusal> {
        let (parent, mut state) = (self.cursor, self.state.clone());
        let summary = event.fold(&mut state)?;
        let is_same =
            |&node: &Node| self.step(node).is_some_and(|old| E::is_same(&old.summary, &summary));
        let node = self.children(parent).iter().copied().find(is_same).unwrap_or_else(|| {
            let depth = self.depth(parent) + 1;
            let snapshot = depth.is_multiple_of(SNAPSHOT_EVERY).then(|| Box::new(state.clone()));
            let step = Some(Step { parent, event, summary });
            let entry = NodeData { step, depth, children: Vec::new(), followed: None, snapshot };
            self.entries.push(entry);
            self.newest()
        });
        self.follow(node);
        (self.cursor, self.state) = (node, state);
        Ok(node)
    }

    /// Moves the cursor, and makes the line through `node` the one that redo follows.
    /// If that line was cut, it comes back.
    pub fn go_to(&mut self, node: Node) {
        self.state = self.state_at(node);
        // From the root to the old cursor the line is followed already, so stop where the two meet.
        let (mut new, mut old) = (node, self.cursor);
        while new != old {
            if self.depth(new) >= self.depth(old) {
                new = self.follow(new);
            } else {
                old = self.parent(old).unwrap_or(Node::ROOT);
            }
        }
        self.cursor = node;
    }

    /// Makes `node` the followed child of its parent, which it returns.
    fn follow(&mut self, node: Node) -> Node {
        let parent = self.parent(node).unwrap_or(Node::ROOT);
        let entry = self.entry_mut(parent);
        entry.followed = Some(node);
        if let Err(place) = entry.children.binary_search(&node) {
            entry.children.reserve_exact(1);
            entry.children.insert(place, node);
        }
        parent
    }

    /// Takes `node` and all that follows it out of the tree, until the cursor goes there again.
    pub(crate) fn cut(&mut self, node: Node) {
        let Some(parent) = self.parent(node) else { return };
        if self.ancestry(self.cursor).any(|passed| passed == node) {
            self.go_to(parent);
        }
        let entry = self.entry_mut(parent);
        entry.children.retain(|&child| child != node);
        if entry.followed == Some(node) {
            entry.followed = entry.children.last().copied();
        }
    }

    /// Where undo goes.
    pub fn previous(&self) -> Option<Node> {
        self.parent(self.cursor)
    }

    /// Where redo goes.
    pub fn next(&self) -> Option<Node> {
        self.entry(self.cursor).followed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Fold for char {
        type State = String;
        type Summary = char;
        type Refusal = ();

        fn fold(&self, text: &mut String) -> Result<char, ()> {
            text.push(*self);
            self.is_alphabetic().then_some(*self).ok_or(())
        }

        fn is_same(one: &char, other: &char) -> bool {
            one == other
        }
    }

    fn type_in(history: &mut History<char>, letters: &str) -> Node {
        letters.chars().map(|letter| history.push(letter).unwrap()).last().unwrap()
    }

    fn line(history: &History<char>) -> String {
        history.state_at(history.tip(Node::ROOT))
    }

    #[test]
    fn another_move_after_an_undo_keeps_the_old_line() {
        let mut history = History::new(String::new());
        let (po, pop) = (type_in(&mut history, "po"), type_in(&mut history, "pped"));
        history.go_to(po);
        type_in(&mut history, "int");
        assert_eq!(line(&history), "point");
        history.go_to(pop);
        history.go_to(Node::ROOT);
        assert_eq!(line(&history), "popped");
        assert_eq!(type_in(&mut history, "popped"), pop);
        assert_eq!(history.leaves().len(), 2);
    }

    #[test]
    fn a_refusal_changes_nothing() {
        let mut history = History::new("a".to_owned());
        assert!(history.push('1').is_err());
        assert_eq!((history.state().as_str(), history.next()), ("a", None));
    }

    #[test]
    fn a_cut_line_comes_back_whole() {
        let mut history = History::new(String::new());
        type_in(&mut history, "ab");
        history.go_to(Node::ROOT);
        let fork = type_in(&mut history, "x");
        type_in(&mut history, "yz");
        history.cut(fork);
        assert_eq!((history.cursor(), line(&history).as_str()), (Node::ROOT, "ab"));
        history.go_to(fork);
        assert_eq!(line(&history), "xyz");
    }

    #[test]
    fn every_jump_gives_the_state_that_was_there() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut history = History::new(String::new());
        let mut seen = vec![(Node::ROOT, String::new())];
        for _ in 0..300 {
            let (node, mut text) = seen[random.usize(..seen.len())].clone();
            history.go_to(node);
            assert_eq!(history.state(), &text);
            assert!(line(&history).starts_with(&text));
            for _ in 0..random.usize(..20) {
                let letter = random.char('a'..='c');
                text.push(letter);
                seen.push((history.push(letter).unwrap(), text.clone()));
            }
        }
    }
}
