//! Slow work, off the interface thread.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use iced::Task;
use iced::futures::channel::mpsc;
use repop_data::store::Store;
use repop_solve::Stop;

/// Runs `work` on a thread of its own. Each thing that it sends becomes a message.
fn stream<T: Send + 'static>(work: impl FnOnce(&(dyn Fn(T) + Sync)) + Send + 'static) -> Task<T> {
    let (sender, receiver) = mpsc::unbounded();
    // A send fails only once the window has closed.
    std::thread::spawn(move || work(&|result| drop(sender.unbounded_send(result))));
    Task::stream(receiver)
}

pub(super) fn background<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Task<T> {
    stream(|send| send(work()))
}

/// Background work that the program will not end without.
pub(super) fn writing<T: Send + 'static>(
    store: &Store,
    work: impl FnOnce() -> T + Send + 'static,
) -> Task<T> {
    let busy = store.busy();
    stream(move |send| {
        send(work());
        drop(busy);
    })
}

pub(super) fn after<T: Send + 'static>(delay: Duration, message: T) -> Task<T> {
    background(move || {
        std::thread::sleep(delay);
        message
    })
}

/// Names one run of a [`Job`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ticket(u64);

/// At most one piece of work. Starting another stops it, and so does dropping this.
#[derive(Default)]
pub(super) struct Job(Option<(Ticket, Stop)>);

impl Job {
    pub fn start<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&Stop, &(dyn Fn(T) + Sync)) + Send + 'static,
    ) -> Task<(Ticket, T)> {
        static ISSUED: AtomicU64 = AtomicU64::new(0);
        self.stop();
        let (ticket, stop) = (Ticket(ISSUED.fetch_add(1, Ordering::Relaxed)), Stop::default());
        self.0 = Some((ticket, stop.clone()));
        stream(move |send| work(&stop, &|result| send((ticket, result))))
    }

    /// Uses the job as a timer, which gives its ticket after `delay`.
    pub fn after(&mut self, delay: Duration) -> Task<Ticket> {
        let timer = self.start(move |_, send| {
            std::thread::sleep(delay);
            send(());
        });
        timer.map(|(ticket, ())| ticket)
    }

    pub fn stop(&mut self) {
        if let Some((_, stop)) = self.0.take() {
            stop.stop();
        }
    }

    pub fn is_running(&self) -> bool {
        self.0.is_some()
    }

    /// Whether a result with this ticket is still wanted.
    pub fn wants(&self, ticket: Ticket) -> bool {
        self.0.as_ref().is_some_and(|&(running, _)| running == ticket)
    }

    /// As [`wants`](Self::wants), for the last result of the work.
    pub fn finishes(&mut self, ticket: Ticket) -> bool {
        self.0.take_if(|(running, _)| *running == ticket).is_some()
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.stop();
    }
}
