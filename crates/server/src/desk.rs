//! The one thread that has the contest. Requests queue for it, so none waits on a lock or on the
//! disk while it holds a thread that answers. Entries that queue together share one sync.

use std::collections::HashSet;
use std::sync::{Arc, LazyLock, mpsc};
use std::time::Instant;

use jiff::Timestamp;
use repop_core::Digest;
use repop_core::level::Level;
use repop_data::contest::{
    Amendment, Contest, Exclusion, Leaders, Phase, Refusal, Submission, Tables, Token,
};
use repop_data::files::FileError;
use repop_data::store::ContestFile;
use tokio::sync::oneshot;

use crate::failure::Failure;
use crate::pace::Pace;

const PLAYERS_A_MINUTE: usize = 600;
/// A file this large takes no more entries, so padded games cannot use up the disk or the memory.
const MOST_BYTES: u64 = 1 << 30;

/// The tables as they were when asked for. The first to read them works them out, which can be slow.
pub(super) type Snapshot = Arc<LazyLock<Tables, Box<dyn FnOnce() -> Tables + Send>>>;

type Reply<T> = oneshot::Sender<Result<T, Failure>>;

/// It is given the desk, unless the file cannot be read.
type Question = Box<dyn FnOnce(Result<&mut Desk, Failure>) + Send>;

enum Job {
    Ask(Question),
    Enter(Arc<Submission>, Reply<Entered>),
}

/// What became of an entry that counts, or that was there already.
pub(super) enum Entered {
    New,
    Again,
}

/// The way to the [`Desk`]. Its thread ends with the last of these.
#[derive(Clone)]
pub(super) struct Queue(mpsc::Sender<Job>);

pub(super) struct Desk {
    file: ContestFile,
    /// The time as of the jobs in hand.
    pub now: Timestamp,
    pub leaders: Leaders,
    /// The file's revision and the rounds' phases, which `leaders` and `opened` hold for.
    basis: Option<(u64, Vec<Phase>)>,
    /// The ids of the levels that have opened.
    pub opened: Arc<HashSet<Digest>>,
    tables: Option<Snapshot>,
    joined: Pace,
    report: Box<dyn Fn(FileError) + Send>,
    /// The last failure that was reported, unless a write has succeeded since.
    trouble: Option<String>,
}

impl Queue {
    /// Runs `question` on the desk's thread, which must not be kept long.
    pub async fn ask<T: Send + 'static>(
        &self,
        question: impl FnOnce(&mut Desk) -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Failure> {
        self.wait(|reply| Job::Ask(Box::new(|desk| drop(reply.send(desk.and_then(question))))))
            .await
    }

    /// Returns once `submission` is on the disk. A late one is stored and refused.
    pub async fn enter(&self, submission: Arc<Submission>) -> Result<Entered, Failure> {
        self.wait(|reply| Job::Enter(submission, reply)).await
    }

    async fn wait<T>(&self, job: impl FnOnce(Reply<T>) -> Job) -> Result<T, Failure> {
        let (reply, answer) = oneshot::channel();
        self.0.send(job(reply)).map_err(|_| Failure::Unavailable)?;
        answer.await.unwrap_or(Err(Failure::Unavailable))
    }
}

impl Desk {
    /// Verifies the entries in `file`, and then starts the thread.
    pub fn open(file: ContestFile, report: impl Fn(FileError) + Send + 'static) -> Queue {
        let mut desk = Self {
            file,
            now: Timestamp::now(),
            leaders: Leaders::default(),
            basis: None,
            opened: Arc::default(),
            tables: None,
            joined: Pace::default(),
            report: Box::new(report),
            trouble: None,
        };
        desk.follow();
        let (queue, jobs) = mpsc::channel();
        std::thread::spawn(move || {
            while let Ok(first) = jobs.recv() {
                desk.work(std::iter::once(first).chain(jobs.try_iter()).collect());
            }
        });
        Queue(queue)
    }

    pub fn contest(&self) -> &Contest {
        &self.file
    }

    pub fn tables(&mut self) -> Snapshot {
        let make =
            || Arc::new(LazyLock::new(Box::new(self.leaders.tables(&self.file, self.now)) as _));
        Arc::clone(self.tables.get_or_insert_with(make))
    }

    /// Makes a player, and gives their token once its hash is on the disk.
    pub fn join(&mut self, name: &str) -> Result<Token, Failure> {
        let token = Token::random();
        let player = Amendment::Player { name: name.to_owned(), token: token.hash() };
        let joined = self.file.turn().map(|mut turn| {
            if self.leaders.is_taken(&turn, name) {
                return Err(Failure::Taken);
            }
            turn.check(&player).map_err(Failure::Full)?;
            self.joined.count(PLAYERS_A_MINUTE, Instant::now())?;
            Ok(turn.amend(&player))
        });
        let written = joined.unwrap_or_else(|error| Ok(Err(error)))?;
        self.note(written).map(|()| token)
    }

    fn work(&mut self, jobs: Vec<Job>) {
        let read = self.file.catch_up().map_err(|error| self.fail(error));
        self.follow();
        let mut entries = Vec::new();
        for job in jobs {
            match job {
                Job::Ask(question) => question(read.clone().map(|()| &mut *self)),
                Job::Enter(submission, reply) => entries.push((submission, reply)),
            }
        }
        if !entries.is_empty() {
            self.enter(entries);
        }
    }

    /// Brings all that is worked out from the contest up to date with it, and with the clock.
    fn follow(&mut self) {
        self.now = Timestamp::now();
        let terms = self.file.terms();
        let basis = Some((self.file.revision(), terms.phases(self.now)));
        if basis != self.basis {
            self.opened = Arc::new(terms.opened(self.now).map(Level::id).collect());
            (self.basis, self.leaders, self.tables) = (basis, Leaders::default(), None);
        }
        if self.leaders.catch_up(&self.file, self.now) {
            self.tables = None;
        }
    }

    fn enter(&mut self, entries: Vec<(Arc<Submission>, Reply<Entered>)>) {
        let (referee, mut fresh) = (self.file.terms().referee(self.now), Vec::new());
        let mut waiting = Vec::new();
        for (submission, reply) in entries {
            let stored = self.file.submission(submission.id);
            let earlier =
                stored.or(fresh.iter().find(|it: &&Arc<Submission>| it.id == submission.id));
            let is_new = earlier.is_none();
            let objection = referee.objection(earlier.unwrap_or(&submission).entry());
            let answer = match objection.or_else(|| self.file.earlier_strike(&submission)) {
                Some(Exclusion::Late) => Err(Exclusion::Late),
                _ if !is_new => Ok(Entered::Again),
                None => Ok(Entered::New),
                Some(why) => {
                    drop(reply.send(Err(why.into())));
                    continue;
                }
            };
            match stored {
                Some(_) => drop(reply.send(answer.map_err(Failure::from))),
                None => waiting.push((reply, answer)),
            }
            fresh.extend(is_new.then_some(submission));
        }
        if fresh.is_empty() {
            return;
        }
        let amendment = Amendment::Enter(fresh);
        let room = if self.file.size() < MOST_BYTES { Ok(()) } else { Err(Refusal::TooLarge) };
        let written = room.and(self.file.check(&amendment)).map_err(Failure::Full).and_then(|()| {
            let written = self.file.turn().and_then(|mut turn| turn.amend(&amendment));
            self.note(written)
        });
        for (reply, answer) in waiting {
            drop(reply.send(written.clone().and(answer.map_err(Failure::from))));
        }
    }

    fn note(&mut self, written: Result<(), FileError>) -> Result<(), Failure> {
        written.map(|()| self.trouble = None).map_err(|error| self.fail(error))
    }

    /// Reports `error` once, and not for every request that it fails.
    fn fail(&mut self, error: FileError) -> Failure {
        if self.trouble.replace(error.to_string()) != self.trouble {
            (self.report)(error);
        }
        Failure::Unavailable
    }
}
