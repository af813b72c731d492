//! Carries out what the review's coach decides, and speaks for it.

use repop_core::play::PlayChange;
use repop_picture::Advice;
use repop_picture::aiming::Aiming;
use repop_solve::coach::{Step, Talk};

use super::speech::described;
use super::view::Message;
use super::{Action, Table};
use crate::task::Task;

impl Table {
    pub(super) fn take_step(&mut self, step: Step) {
        // The cursor of the keys would be one more mark on the board.
        (self.aiming, self.message) = (Aiming::default(), None);
        for change in self.coach.take(step, &self.play) {
            match change {
                PlayChange::Suggest { from, events } => self.suggest(from, events),
                PlayChange::GoTo(node) => self.go_to(node),
                change => drop(self.apply(&change)),
            }
        }
        self.news.spoken.clear();
        self.speak_for_coach();
    }

    /// Tells the coach where the cursor is, and asks for any search that it needs.
    pub(super) fn prompt_coach(&mut self) {
        self.news.task = self.coach.follow(&self.play).then(|| Task::Outlook {
            level: self.level().clone(),
            moves: self.play.events(self.cursor()),
        });
        self.speak_for_coach();
    }

    pub(super) fn coaching(&self) -> Option<Message> {
        let Talk { tone, headline, detail, steps } = self.coach.talk(&self.play)?;
        let offer = |message: Message, (label, step)| message.offering(label, Action::Coach(step));
        Some(steps.into_iter().fold(Message::new(tone, detail).headed(headline), offer))
    }

    /// Gives a screen reader the coach's words, and the two moves that it has on the board.
    pub(super) fn speak_for_coach(&mut self) {
        let Some(talk) = self.coach.talk(&self.play) else { return };
        self.news.spoken += &format!(" {}. {}", talk.headline, talk.detail);
        let lines = self.coach.contrast(&self.play).into_iter().flatten();
        for (line, name) in lines.zip(["Played", "Better"]) {
            if let Some(advice) = Advice::new(self.play.state(), &line) {
                self.news.spoken +=
                    &format!(" {}: {}", advice.label(name), described(&advice.motion));
            }
        }
    }
}
