//! The best lines found so far, so that following hints never promises less than before.

use std::collections::HashMap;

use super::Play;
use crate::event::Event;
use crate::history::Node;

#[derive(Default)]
pub struct Plans(HashMap<Node, Vec<Event>>);

impl Plans {
    pub fn remember(&mut self, from: Node, events: Vec<Event>) {
        self.0.insert(from, events);
    }

    /// What is left of the last plan, if the moves since then have kept to it.
    pub fn remaining(&self, play: &Play) -> &[Event] {
        let history = play.history();
        let mut ancestry = history.ancestry(history.cursor()).enumerate();
        let rest = ancestry
            .find_map(|(played, node)| Some((played, node, self.0.get(&node)?)))
            .and_then(|(played, node, plan)| {
                let (done, rest) = plan.split_at_checked(played)?;
                (history.state_at(node).after(done).ok()? == *play.state()).then_some(rest)
            });
        rest.unwrap_or_default()
    }
}
