//! The solver's part in a game: hints, finishing, reviews and the computer's moves.

use std::time::{Duration, Instant};

use repop_core::event::Event;
use repop_core::game::State;
use repop_core::history::Node;
use repop_core::play::{Plans, Play, PlayChange, Seating, Strength};
use repop_picture::Advice;
use repop_solve::coach::Coach;
use repop_solve::review::{Outlook, review, usual_time};
use repop_solve::{Budget, FINISH_TIME, HINT_TIME, Solver, Stop, opponent};

use super::{GameScreen, Message, Update};
use crate::app::shared::Shared;
use crate::app::work::{Job, Ticket};

/// Long enough to see the user's own move end before the computer's begins.
const LEAST_REPLY_TIME: Duration = Duration::from_millis(550);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::app) enum Question {
    Hint,
    Finish,
    Review,
    /// What is within reach after a move of a new try.
    Outlook,
    Reply,
}

#[derive(Clone, Debug)]
pub(in crate::app) enum Answer {
    /// A line from the cursor.
    Line(Vec<Event>),
    Progress(usize, usize),
    Review(Vec<Outlook>),
    Outlook(Outlook),
}

pub(super) struct Hint {
    pub advice: Advice,
    /// The final score, unless there is an opponent.
    pub promise: Option<i64>,
}

impl Hint {
    fn of(play: &Play, line: &[Event]) -> Option<Self> {
        let end = play.state().after(line).ok().filter(|_| play.seating() == Seating::Solo);
        Some(Self { advice: Advice::new(play.state(), line)?, promise: end.map(|it| it.score()) })
    }
}

/// What the solver is being asked, and the hints that it has given.
#[derive(Default)]
pub(super) struct Consultation {
    job: Job,
    /// What the solver is working on.
    pub question: Option<Question>,
    /// How far a review has got, in percent.
    pub progress: usize,
    pub hint: Option<Hint>,
    plans: Plans,
}

impl Question {
    pub fn suits(self, play: &Play) -> bool {
        let (alone, open) = (play.seating() == Seating::Solo, play.state().has_moves());
        match self {
            Self::Hint => open && !play.is_computers_turn(),
            Self::Finish | Self::Outlook => open && alone,
            Self::Review => alone && play.tip() != Node::ROOT,
            Self::Reply => play.is_computers_turn(),
        }
    }
}

fn best_line(state: &State, known: &[Event], time: Duration, stop: &Stop) -> Answer {
    let solution = Solver::new(Budget::Time(time)).stop_on(stop).beating(known).run(state);
    Answer::Line(solution.events().to_vec())
}

fn reply(state: &State, strength: Strength, stop: &Stop) -> Answer {
    let event = opponent::choose(state, strength, fastrand::u64(..), stop);
    Answer::Line(event.into_iter().collect())
}

impl Consultation {
    pub fn is_cancellable(&self) -> bool {
        matches!(self.question, Some(Question::Hint | Question::Finish | Question::Review))
    }

    /// Drops whatever was being worked out, or shown, for the position before.
    pub fn moved_on(&mut self) {
        self.job.stop();
        (self.question, self.hint) = (None, None);
    }

    /// Shows the shot of a hint whose swap has just been made, and says whether there is one.
    pub fn resume_hint(&mut self, play: &Play) -> bool {
        self.hint = self.plans.after_swap(play).and_then(|rest| Hint::of(play, rest));
        self.hint.is_some()
    }

    pub fn ask(&mut self, question: Question, play: &Play) -> Update {
        if !question.suits(play) || question == Question::Hint && self.resume_hint(play) {
            return Update::none();
        }
        (self.question, self.progress) = (Some(question), 0);
        let (state, known) = (play.state().clone(), self.plans.remaining(play).to_vec());
        let task = match (question, play.seating()) {
            (Question::Review, _) => {
                let (start, events) =
                    (play.history().state_at(Node::ROOT), play.events(play.tip()));
                let time = usual_time(events.len());
                self.job.start(move |stop, send| {
                    let outlooks = review(&start, &events, time, stop, |done, all| {
                        send(Answer::Progress(done, all))
                    });
                    send(Answer::Review(outlooks));
                })
            }
            (Question::Outlook, _) => {
                self.job.start(move |stop, send| send(Answer::Outlook(Outlook::of(&state, stop))))
            }
            (Question::Reply, Seating::Computer { strength, .. }) => {
                self.job.start(move |stop, send| {
                    let (started, answer) = (Instant::now(), reply(&state, strength, stop));
                    std::thread::sleep(LEAST_REPLY_TIME.saturating_sub(started.elapsed()));
                    send(answer);
                })
            }
            (_, Seating::Solo) => {
                let time = if question == Question::Hint { HINT_TIME } else { FINISH_TIME };
                self.job.start(move |stop, send| send(best_line(&state, &known, time, stop)))
            }
            _ => self.job.start(move |stop, send| send(reply(&state, Strength::Hard, stop))),
        };
        task.map(|(ticket, answer)| Message::Answered(ticket, answer)).into()
    }
}

impl GameScreen {
    /// Whether `message` asks the solver to show a move before the user has heard what that costs.
    /// Asking a second time confirms the request.
    pub(super) fn needs_confirming(&mut self, message: &Message) -> bool {
        let shows_a_move = match message {
            Message::Consult(question @ (Question::Hint | Question::Finish)) => {
                question.suits(&self.play)
            }
            Message::Coach(step) => step.is_help(),
            Message::Demonstrate(_) => true,
            _ => false,
        };
        if shows_a_move {
            let is_helped = self.play.assists(self.play.history().cursor()).is_assisted();
            self.knows_cost |= is_helped || self.unconfirmed.take().is_some();
        }
        shows_a_move && !self.knows_cost
    }

    pub(super) fn answered(&mut self, ticket: Ticket, answer: Answer, shared: &Shared) -> Update {
        let question = self.solver.question;
        match answer {
            _ if !self.solver.job.wants(ticket) => {}
            Answer::Progress(done, all) => self.solver.progress = 100 * done / all.max(1),
            Answer::Review(outlooks) => {
                self.solver.moved_on();
                self.coach = Coach::new(&self.play, outlooks);
            }
            Answer::Outlook(outlook) => {
                self.solver.question = None;
                self.coach.learn(&self.play, outlook);
            }
            Answer::Line(events) => {
                self.solver.moved_on();
                let Some(&first) = events.first() else { return Update::none() };
                if question == Some(Question::Reply) {
                    return self.make(first, shared);
                }
                let here = self.play.history().cursor();
                self.solver.plans.remember(here, events.clone());
                if question == Some(Question::Finish) {
                    return self.suggest(here, events, shared);
                }
                self.solver.hint = Hint::of(&self.play, &events);
                self.aiming.point_at(first, self.play.state());
                return self.act(PlayChange::Hint);
            }
        }
        Update::none()
    }
}
