//! Verifies what is pasted, dropped or chosen, one addition after another, off the interface thread.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;

use iced::Task;
use jiff::Timestamp;
use repop_core::text::grouped;
use repop_data::contest::{Addition, Amendment, Progress, Submission};
use repop_data::files::FileError;
use repop_data::inputs::Input;

use super::{Action, ContestScreen, Message, Update};
use crate::app::notices::Notice;
use crate::app::work::{self, Job, Ticket};

#[derive(Clone, Debug)]
pub(in crate::app) enum News {
    Progress(Progress),
    Done(Result<Addition, Arc<FileError>>),
}

#[derive(Default)]
pub(super) struct Adding {
    job: Job,
    waiting: VecDeque<Input>,
    progress: Option<Progress>,
}

impl Adding {
    pub fn is_running(&self) -> bool {
        self.job.is_running()
    }

    pub fn status(&self) -> String {
        match self.progress.filter(|read| read.total > 1) {
            Some(Progress { done, total }) => {
                format!("Verifying… {} of {} files", grouped(done as i64), grouped(total as i64))
            }
            None => "Verifying…".to_owned(),
        }
    }

    fn start_next(&mut self, known: &[Arc<Submission>]) -> Update {
        let Some(input) = self.waiting.pop_front() else { return Update::none() };
        self.progress = None;
        let known = known.to_vec();
        let task = self.job.start(move |stop, send| {
            let progress = |read| {
                send(News::Progress(read));
                !stop.is_stopped()
            };
            if let Some(read) =
                Addition::read(input, &known, Timestamp::now(), progress).transpose()
            {
                send(News::Done(read.map_err(Arc::new)));
            }
        });
        task.map(|(ticket, news)| Message::Adding(ticket, news)).into()
    }
}

/// Several files may be dropped at once, so each is found apart from the others.
pub(super) fn find(path: PathBuf) -> Task<Message> {
    let missing = |error| Action::Tell(Notice::error(error)).into();
    work::background(move || Input::file(&path).map_or_else(missing, Message::Add))
}

impl ContestScreen {
    pub(super) fn add(&mut self, input: Input) -> Update {
        self.adding.waiting.push_back(input);
        if self.adding.is_running() {
            Update::none()
        } else {
            self.adding.start_next(self.contest.submissions())
        }
    }

    pub(super) fn added(&mut self, ticket: Ticket, news: News) -> Update {
        let read = match news {
            News::Progress(read) if self.adding.job.wants(ticket) => {
                self.adding.progress = Some(read);
                return Update::none();
            }
            News::Done(read) if self.adding.job.finishes(ticket) => read,
            _ => return Update::none(),
        };
        let taken = match read {
            Err(error) => Update::action(Action::Tell(Notice::error(error))),
            Ok(Addition::Levels(levels)) => self.add_levels(&levels),
            Ok(Addition::Entries { sent, repeated }) => {
                let intake = self.contest.intake(sent, repeated);
                let told =
                    Action::Tell(Notice::news(intake.summary(&self.contest, Timestamp::now())));
                match intake.fresh.is_empty() {
                    true => Update::action(told),
                    false => self.amend(Amendment::Enter(intake.fresh), Some(told)),
                }
            }
        };
        taken.and(self.adding.start_next(self.contest.submissions()))
    }
}
