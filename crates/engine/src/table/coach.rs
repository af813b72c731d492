//! The solver's part in a game: hints, reviews and better lines.

use repop_core::event::Event;
use repop_core::history::Node;
use repop_core::play::{Plans, PlayChange};
use repop_core::text::counted;
use repop_core::words;
use repop_picture::Motion;
use repop_solve::review::Review;

use super::view::{Message, Tone};
use super::{Action, Table, Update};
use crate::drawing::Gallery;
use crate::task::{Answer, Task};
use crate::{host, made};

#[derive(Default)]
pub(super) struct Coach {
    /// Whether the player has agreed that help costs the line its stars.
    pub knows_cost: bool,
    pub hint: Option<Motion>,
    /// The costly move that is on show.
    pub mistake: Option<Motion>,
    pub review: Review,
    /// The line that the review is of.
    reviewed: Vec<Node>,
    plans: Plans,
}

impl Coach {
    pub fn forget(&mut self) {
        (self.hint, self.mistake, self.review) = (None, None, Review::default());
    }
}

impl Table {
    pub(super) fn can_hint(&self) -> bool {
        self.place.hints && self.is_own() && self.play.state().has_moves()
    }

    pub(super) fn can_review(&self) -> bool {
        self.place.hints && self.is_own() && self.play.tip() != Node::ROOT
    }

    pub(super) fn must_confirm(&self) -> bool {
        !self.coach.knows_cost && !self.play.assists(self.cursor()).is_assisted()
    }

    pub(super) fn ask_to_confirm(&mut self, action: Action) {
        let text = "With help, this line earns no stars.";
        let message = Message::new(Tone::Warning, text).offering("Not now", Action::Dismiss);
        self.say(message.offering("Show me", Action::Confirm(action.into())));
    }

    fn start(&mut self, task: Task, text: &str) {
        self.news.task = Some(task);
        self.say(Message::new(Tone::Plain, text).offering("Cancel", Action::Dismiss));
    }

    pub(super) fn ask_for_hint(&mut self) {
        if self.can_hint() {
            let (level, moves) = (self.level().clone(), self.play.events(self.cursor()));
            let known = self.coach.plans.remaining(&self.play).to_vec();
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
            Answer::Hint { line, score } => self.show_hint(line, score),
            Answer::Review(outlooks) => {
                self.coach.reviewed = self.play.line();
                self.coach.review = Review::new(self.play.line(), outlooks);
                self.sum_up();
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

    fn show_hint(&mut self, line: Vec<Event>, score: i64) {
        let first = line.first().and_then(|&first| Motion::new(self.play.state(), first).ok());
        let Some(motion) = first.filter(|_| !self.is_stale()) else { return self.message = None };
        self.apply(&PlayChange::Hint);
        self.coach.plans.remember(self.cursor(), line);
        self.aiming.point_at(motion.event, self.play.state());
        self.news.focus = self.aiming.focus(self.play.state()).map(|point| [point.x, point.y]);
        let text = format!("Hint: {}. {}", motion.advice(), words::promise(self.level(), score));
        self.say(Message::new(Tone::Good, text).offering("Play it", Action::Move(motion.event)));
        self.news.spoken += &format!(" {}", self.choice_in_words());
        self.coach.hint = Some(motion);
    }

    /// The costliest moves of the reviewed line, in the order of play, with the points that each lost.
    fn mistakes(&self) -> Vec<(usize, i64)> {
        let mut mistakes = self.coach.review.mistakes(&self.coach.reviewed);
        mistakes.sort_unstable();
        mistakes
    }

    fn sum_up(&mut self) {
        let possible = self.coach.review.reachable(&self.coach.reviewed).first().copied();
        let message = match (self.mistakes().as_slice(), possible) {
            (mistakes @ [(first, _), ..], Some(possible)) => {
                let (possible, moves) =
                    (words::score(self.level(), possible), counted(mistakes.len(), "move"));
                let text = format!("Review: {possible} was possible. {moves} cost you the most.");
                Message::new(Tone::Warning, text)
                    .offering("Done", Action::Dismiss)
                    .offering("Show", Action::Mistake(*first))
            }
            _ => Message::new(
                Tone::Good,
                "Review: the solver found nothing better than these moves.",
            )
            .offering("Done", Action::Dismiss),
        };
        self.say(message);
    }

    /// Goes to the position before the move with this `number`, and marks that move.
    pub(super) fn show_mistake(&mut self, number: usize) {
        let mistakes = self.mistakes();
        let Some(&(_, lost)) = mistakes.iter().find(|&&(it, _)| it == number) else { return };
        let line = self.coach.reviewed.clone();
        // Going to its end first makes the reviewed line the one that redo follows.
        self.go_to(line[line.len() - 1]);
        self.go_to(line[number - 1]);
        let event = self.play.events(line[number])[number - 1];
        self.aiming.point_at(event, self.play.state());
        self.coach.mistake = Motion::new(self.play.state(), event).ok();

        let possible = words::score(self.level(), self.coach.review.reachable(&line)[number - 1]);
        let text = format!(
            "Move {number} lost {}. Before it, {possible} was possible.",
            words::gap(self.level(), lost)
        );
        let (label, onward) = self.after_mistake(number);
        let message =
            Message::new(Tone::Warning, text).offering("Better line", Action::Better(number - 1));
        self.say(message.offering(label, onward));
    }

    fn after_mistake(&self, number: usize) -> (&'static str, Action) {
        let next = self.mistakes().into_iter().find(|&(later, _)| later > number);
        next.map_or(("Done", Action::Dismiss), |(later, _)| ("Next", Action::Mistake(later)))
    }

    /// Adds a line of the solver's or the author's, and plays it.
    pub(super) fn suggest(&mut self, line: Option<(Node, Vec<Event>)>) {
        let Some((from, events)) = line.filter(|_| self.is_own()) else { return };
        self.apply(&PlayChange::Clock(host::now()));
        let length = events.len();
        self.travel(Some(PlayChange::Suggest { from, events }));
        let end = self.play.history().onwards(from).nth(length);
        if let Some(end) = end.filter(|_| self.news.arrived) {
            self.conclude(end);
            self.news.plays = true;
        }
    }

    /// On a line that a review added, the way back to that review.
    pub(super) fn back_to_review(&self) -> Option<Message> {
        let shared = self.coach.review.reachable(&self.play.line()).len();
        let is_better = self.mistakes().iter().any(|&(number, _)| number == shared);
        (is_better && self.play.assists(self.play.tip()).solver()).then(|| {
            let message = Message::new(Tone::Good, format!("A better line, from move {shared}."));
            message.offering("Back to the review", Action::Mistake(shared))
        })
    }
}
