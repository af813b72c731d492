//! The best lines found so far, kept so that a later hint is never worse than an earlier one.

use std::collections::HashMap;

use super::Play;
use crate::event::Event;
use crate::history::Node;

/// The lines that hints have suggested, by the node where each starts.
#[derive(Default)]
pub struct Plans(HashMap<Node, Vec<Event>>);

impl Plans {
    /// Keeps `events` as the plan from the node `from`.
    pub fn remember(&mut self, from: Node, events: Vec<Event>) {
        self.0.insert(from, events);
    }

    /// The rest of the latest plan, or no moves if play has left that plan.
    pub fn remaining(&self, play: &Play) -> &[Event] {
        let history = play.history();
        let mut ancestry = history.ancestry(history.cursor()).enumerate();
        let latest = ancestry.find_map(|(played, node)| Some((played, node, self.0.get(&node)?)));
        let rest = latest.and_then(|(played, node, plan)| {
            let (done, rest) = plan.split_at_checked(played)?;
            (history.state_at(node).after(done).ok()? == *play.state()).then_some(rest)
        });
        rest.unwrap_or_default()
    }

    /// The rest of the plan, if the player has just made the swap of a hint and its shot is to come.
    pub fn after_swap(&self, play: &Play) -> Option<&[Event]> {
        let cursor = play.history().cursor();
        let start = play.before_swaps(cursor);
        let rest =
            (start != cursor && play.hinted.contains_key(&start)).then(|| self.remaining(play));
        rest.filter(|rest| !rest.is_empty())
    }
}
