//! The contest that this window serves. It goes on whichever screen is showing.

use std::net::{IpAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use iced::Task;
use iced::widget::qr_code;
use parking_lot::Mutex;
use repop_data::store::Store;
use repop_server::{Server, StartError};

use super::work::{Job, Ticket};

/// The ports to try, in order, so that the link stays the same from one evening to the next. 0 is any.
const PORTS: [u16; 5] = [8080, 8081, 8082, 8083, 0];

#[derive(Default)]
pub(super) struct Hosting {
    starting: Job,
    /// A server waits here and not in a message, since it cannot be cloned.
    started: Arc<Mutex<Option<Started>>>,
    hosted: Option<Hosted>,
}

type Started = Result<(Server, PathBuf, IpAddr), StartError>;

pub(super) struct Hosted {
    pub link: String,
    pub code: qr_code::Data,
    pub is_loopback: bool,
    path: PathBuf,
    _server: Server,
}

impl Hosting {
    /// Serves the contest at `path`, in place of any other.
    pub fn start(&mut self, store: &Store, path: PathBuf, ip: IpAddr) -> Task<Ticket> {
        self.stop();
        let (store, started) = (store.clone(), Arc::clone(&self.started));
        let serve = move || {
            store.flush();
            let listener = TcpListener::bind(&PORTS.map(|port| (ip, port).into())[..])?;
            let report = move |error| _ = store.or_report::<()>(Err(error));
            Ok((Server::start(&path, listener, None, report)?, path, ip))
        };
        let task = self.starting.start(move |_, send| {
            *started.lock() = Some(serve());
            send(());
        });
        task.map(|(ticket, ())| ticket)
    }

    pub fn finish_starting(&mut self, ticket: Ticket) -> Result<(), StartError> {
        let started = self.starting.finishes(ticket).then(|| self.started.lock().take());
        let Some((server, path, ip)) = started.flatten().transpose()? else { return Ok(()) };
        let link = server.link();
        let code = qr_code::Data::new(&link).expect("an address and a token fit");
        self.hosted =
            Some(Hosted { link, code, is_loopback: ip.is_loopback(), path, _server: server });
        Ok(())
    }

    pub fn stop(&mut self) {
        *self = Self::default();
    }

    pub fn is_starting(&self) -> bool {
        self.starting.is_running()
    }

    pub fn is_on(&self) -> bool {
        self.hosted.is_some()
    }

    /// The hosting of the contest at `path`, if that is the one.
    pub fn of(&self, path: &Path) -> Option<&Hosted> {
        self.hosted.as_ref().filter(|hosted| hosted.path == path)
    }
}
