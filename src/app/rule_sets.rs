//! The choice of a named rule set, which the editor, Random game and Import share.

use iced::widget::{Column, column};
use repop_core::level::RuleSet;

use super::look::Look;

impl Look {
    /// A button for each rule set, over a line on the `chosen` one. `None` is for rules that have no name.
    pub(super) fn rule_sets<'a, M: Clone + 'a>(
        &'a self,
        chosen: Option<RuleSet>,
        choose: impl Fn(RuleSet) -> M + Copy,
    ) -> Column<'a, M> {
        let line = |sets: &[RuleSet]| {
            let options = sets.iter().map(|&set| (Some(set), set.title()));
            self.choice(options, chosen, |set| choose(set.expect("each option is a set"))).into()
        };
        let help = chosen.map_or("Options of your own, which have no name.", RuleSet::help);
        // A fixed height keeps what follows in its place.
        column(RuleSet::ALL.chunks(3).map(line)).push(self.dim(help).height(34)).spacing(4)
    }
}
