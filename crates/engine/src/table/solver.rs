//! The solver's part in a game: hints, reviews and the lines that it adds.

use repop_core::event::Event;
use repop_core::history::Node;
use repop_core::play::{Plans, PlayChange};
use repop_core::words;
use repop_picture::Advice;
use repop_solve::coach::{Coach, Tone, cost_of_help};

use super::speech::described;
use super::view::Message;
use super::{Action, Table, Update};
use crate::drawing::Gallery;
use crate::task::{Answer, Task};
use crate::{host, made};

#[derive(Default)]
pub(super) struct Help {
    /// Whether the player has agreed that help costs the line its stars.
    pub knows_cost: bool,
    pub hint: Option<Advice>,
    plans: Plans,
}

impl Table {
    pub(super) fn can_hint(&self) -> bool {
        self.place.hints && self.is_own() && self.play.state().has_moves()
    }

    pub(super) fn can_review(&self) -> bool {
        self.place.hints && self.is_own() && self.play.tip() != Node::ROOT
    }

    pub(super) fn must_confirm(&self) -> bool {
        !self.help.knows_cost && !self.play.assists(self.cursor()).is_assisted()
    }

    pub(super) fn ask_to_confirm(&mut self, action: Action) {
        let [cost, _] = cost_of_help(matches!(action, Action::Coach(_)));
        let message = Message::new(Tone::Warning, words::sentence(cost));
        let message = message.offering("Not now", Action::Dismiss);
        self.say(message.offering("Show me", Action::Confirm(action.into())));
    }

    fn start(&mut self, task: Task, text: &str) {
        self.news.task = Some(task);
        self.say(Message::new(Tone::Plain, text).offering("Cancel", Action::Dismiss));
    }

    pub(super) fn ask_for_hint(&mut self) {
        if self.can_hint() && !self.resume_hint() {
            let (level, moves) = (self.level().clone(), self.play.events(self.cursor()));
            let known = self.help.plans.remaining(&self.play).to_vec();
            self.start(Task::Hint { level, moves, known }, "Looking for the best move…");
        }
    }

    pub(super) fn ask_for_review(&mut self) {
        if self.can_review() {
            let (level, moves) = (self.level().clone(), self.play.events(self.play.tip()));
            self.start(Task::Review { level, moves }, "Reviewing…");
        }
    }

    /// Takes the answer to a task. The script drops a hint or a review once the cursor has moved.
    pub fn take(&mut self, answer: Answer, gallery: &mut Gallery) -> Update {
        match answer {
            Answer::Hint(line) => self.give_hint(line),
            Answer::Review(outlooks) => {
                (self.coach, self.message) = (Coach::new(&self.play, outlooks), None);
                self.speak_for_coach();
            }
            Answer::Outlook(outlook) => {
                self.coach.learn(&self.play, outlook);
                self.speak_for_coach();
            }
            Answer::Stars(stars) => {
                if let (Some(stars), Ok(level)) = (stars, self.level().clone().with_stars(stars)) {
                    made::keep_stars(&level, stars);
                    self.play.apply(&PlayChange::Relabel(level)).expect("it is the same level");
                }
            }
        }
        self.update(gallery)
    }

    fn give_hint(&mut self, line: Vec<Event>) {
        self.message = None;
        if !self.is_stale() && self.show_hint(&line).is_some() {
            self.apply(&PlayChange::Hint);
            self.help.plans.remember(self.cursor(), line);
        }
    }

    /// Shows the shot of a hint whose swap has just been made, and says whether there is one.
    pub(super) fn resume_hint(&mut self) -> bool {
        let rest = self.help.plans.after_swap(&self.play).map(<[_]>::to_vec);
        rest.and_then(|rest| self.show_hint(&rest)).is_some()
    }

    fn show_hint(&mut self, line: &[Event]) -> Option<()> {
        let state = self.play.state();
        let (advice, end) = (Advice::new(state, line)?, state.after(line).ok()?);
        self.aiming.point_at(line[0], state);
        self.news.focus = self.aiming.focus(state).map(|point| [point.x, point.y]);
        let text =
            format!("Hint: {}. {}", advice.words(), words::promise(self.level(), end.score()));
        self.say(Message::new(Tone::Good, text).offering("Play it", Action::PlayHint));
        self.news.spoken += &format!(" {}", described(&advice.motion));
        self.help.hint = Some(advice);
        Some(())
    }

    /// Adds a line of the solver's or the author's, and plays it.
    pub(super) fn suggest(&mut self, from: Node, events: Vec<Event>) {
        self.apply(&PlayChange::Clock(host::now()));
        let length = events.len();
        self.travel(Some(PlayChange::Suggest { from, events }));
        let end = self.play.history().onwards(from).nth(length);
        if let Some(end) = end.filter(|_| self.news.arrived) {
            self.conclude(end);
            self.news.plays = true;
        }
    }
}
