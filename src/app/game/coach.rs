//! Carries out what the review's coach decides.

use repop_core::play::PlayChange;
use repop_picture::aiming::Aiming;
use repop_solve::coach::Step;

use super::solver::Question;
use super::{GameScreen, Update};
use crate::app::shared::Shared;

impl GameScreen {
    pub(super) fn take_step(&mut self, step: Step, shared: &Shared) -> Update {
        // The cursor of the keys would be one more mark on the board.
        self.aiming = Aiming::default();
        let changes = self.coach.take(step, &self.play).into_iter();
        Update::all(changes.map(|change| match change {
            PlayChange::Suggest { from, events } => self.suggest(from, events, shared),
            PlayChange::GoTo(node) => self.go(node, shared),
            change => self.act(change),
        }))
    }

    /// Tells the coach where the cursor is, and starts any search that it needs.
    pub(super) fn prompt_coach(&mut self) -> Update {
        match self.coach.follow(&self.play) {
            true => self.solver.ask(Question::Outlook, &self.play),
            false => Update::none(),
        }
    }
}
