//! The thread that writes, and the count of work that must end before the program does.

use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, OnceLock};

use parking_lot::{Condvar, Mutex};

type Job = Box<dyn FnOnce() + Send>;

pub(super) struct Writer {
    jobs: Sender<(Job, Busy)>,
    unfinished: Arc<Unfinished>,
}

#[derive(Default)]
struct Unfinished {
    count: Mutex<usize>,
    changed: Condvar,
}

/// A piece of work that the program must not end without.
pub struct Busy(Arc<Unfinished>);

impl Drop for Busy {
    fn drop(&mut self) {
        *self.0.count.lock() -= 1;
        self.0.changed.notify_all();
    }
}

impl Unfinished {
    fn wait(&self) {
        self.changed.wait_while(&mut self.count.lock(), |count| *count > 0);
    }
}

impl Writer {
    pub fn start() -> Self {
        let (jobs, queue) = mpsc::channel::<(Job, Busy)>();
        std::thread::spawn(move || queue.into_iter().for_each(|(job, _busy)| job()));
        Self { jobs, unfinished: Arc::default() }
    }

    pub fn busy(&self) -> Busy {
        *self.unfinished.count.lock() += 1;
        Busy(Arc::clone(&self.unfinished))
    }

    pub fn queue(&self, job: impl FnOnce() + Send + 'static) {
        let queued = self.jobs.send((Box::new(job), self.busy()));
        assert!(queued.is_ok(), "the writer lives as long as any handle");
    }

    /// Waits for the jobs that are queued by now.
    pub fn flush(&self) {
        let (done, wait) = mpsc::channel::<()>();
        self.queue(move || drop(done));
        // Returns when the job drops the sender.
        let _ = wait.recv();
    }

    pub fn finish(&self) {
        self.unfinished.wait();
    }

    #[expect(unsafe_code, reason = "only the C library hears of an exit that the system starts")]
    pub fn finish_at_exit(&self) {
        static AWAITED: OnceLock<Arc<Unfinished>> = OnceLock::new();
        // SAFETY: this is its declaration in standard C, and it accepts any such function.
        unsafe extern "C" {
            safe fn atexit(callback: extern "C" fn()) -> std::ffi::c_int;
        }
        extern "C" fn wait() {
            if let Some(unfinished) = AWAITED.get() {
                unfinished.wait();
            }
        }
        if AWAITED.set(Arc::clone(&self.unfinished)).is_ok() {
            atexit(wait);
        }
    }
}
