//! The choice of a named rule set, which the editor, Random game and Import share.

use iced::FillPortion;
use iced::widget::{Column, column, row};
use repop_core::level::RuleSet;

use super::look::Look;

impl Look {
    /// A button for each rule set, over a line on the `chosen` one. `None` is for rules that have no name.
    pub(super) fn rule_sets<'a, M: Clone + 'a>(
        &'a self,
        chosen: Option<RuleSet>,
        choose: impl Fn(RuleSet) -> M,
    ) -> Column<'a, M> {
        // The third of each line is wider, since Fewest moves would not fit a third of the editor's panel.
        let button = |(&set, share): (&RuleSet, u16)| {
            let button = self.button(set.title(), choose(set)).lit(chosen == Some(set));
            button.small().width(FillPortion(share)).into()
        };
        let line =
            |sets: &[RuleSet]| row(sets.iter().zip([9, 10, 12]).map(button)).spacing(4).into();
        let help = chosen.map_or("Options of your own, which have no name.", RuleSet::help);
        // A fixed height keeps what follows in its place.
        column(RuleSet::ALL.chunks(3).map(line)).push(self.dim(help).height(34)).spacing(4)
    }
}
