//! Keeps the tables in step with the contest's file, which a server or a command may change, and
//! with the clock. Entries are verified and ranked off the interface thread.

use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use repop_core::text::out_of;
use repop_data::contest::{Contest, Exclusion, Progress, Results, Submission};
use repop_data::files::FileError;
use repop_data::store::OpenContest;
use repop_solve::Stop;

use super::{Action, ContestScreen, Menu, Message, Update};
use crate::app::notices::Notice;
use crate::app::work::{Job, Ticket};

/// The time between looks at the file.
const PAUSE: Duration = Duration::from_millis(400);

#[derive(Clone, Debug)]
pub(in crate::app) enum News {
    Verifying(Progress),
    Ranked(Arc<(Contest, Results)>),
    Unreadable(FileError),
}

#[derive(Default)]
pub(super) struct Following {
    job: Job,
    progress: Option<Progress>,
    /// Whether any results have come yet.
    pub has_ranked: bool,
}

impl Following {
    /// Says how far it has got, while that takes long enough to notice.
    pub fn status(&self) -> Option<String> {
        let Progress { done, total } = self.progress?;
        Some(format!("Verifying… {} entries", out_of(done, total)))
    }
}

fn watch(file: &OpenContest, stop: &Stop, send: &(dyn Fn(News) + Sync)) -> Option<()> {
    let (mut contest, mut version, mut phases) = (Contest::default(), None, None);
    let mut has_failed = false;
    while !stop.is_stopped() {
        let read = file.catch_up();
        if let (false, Err(error)) = (std::mem::replace(&mut has_failed, read.is_err()), &read) {
            send(News::Unreadable(error.clone()));
        }
        if version.replace(read.ok()) != version {
            (contest, phases) = (file.latest(), None);
        }
        let now = Timestamp::now();
        if phases.replace(contest.terms().phases(now)) != phases {
            Submission::verify_all(contest.submissions(), |played| {
                (played.done > 0).then(|| send(News::Verifying(played)));
                !stop.is_stopped()
            })?;
            let mut results = contest.results(now);
            // Entries that may need the organiser's attention come first, the latest at the top.
            results.left_out.reverse();
            results
                .left_out
                .sort_by_key(|out| (out.why != Exclusion::Late, out.why == Exclusion::Bettered));
            send(News::Ranked(Arc::new((contest.clone(), results))));
        }
        std::thread::sleep(PAUSE);
    }
    None
}

impl ContestScreen {
    /// Starts to follow anew, so that no results from before the last amendment are taken.
    pub(super) fn follow(&mut self) -> Update {
        let file = self.file.clone();
        let task = self.following.job.start(move |stop, send| _ = watch(&file, stop, send));
        task.map(|(ticket, news)| Message::Following(ticket, news)).into()
    }

    pub(super) fn followed(&mut self, ticket: Ticket, news: News) -> Update {
        match news {
            _ if !self.following.job.wants(ticket) => {}
            News::Verifying(progress) => self.following.progress = Some(progress),
            News::Unreadable(error) => return Update::action(Action::Tell(Notice::trouble(error))),
            News::Ranked(ranked) => {
                let id = |contest: &Contest, index: usize| {
                    contest.submissions().get(index).map(|it| it.id)
                };
                let (contest, results) = Arc::unwrap_or_clone(ranked);
                // Another writer may have got an entry in first, and so moved this one.
                self.menu.take_if(|menu| {
                    matches!(*menu, Menu::Entry(index) if id(&contest, index) != id(&self.contest, index))
                });
                (self.contest, self.results) = (contest, results);
                (self.following.progress, self.following.has_ranked) = (None, true);
                self.add_up();
            }
        }
        Update::none()
    }
}
