//! The contest server: one page and its routes, from a contest's journal and nothing else.
//!
//! This crate is a part of Repop, with no stable API: programs should use the `repop` crate.

mod body;
mod connections;
mod desk;
mod failure;
mod pace;
mod routes;

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::path::Path;

use repop_data::contest::{Amendment, Token};
use repop_data::files::FileError;
use repop_data::store::ContestFile;
use tokio::runtime::{self, Runtime};

use desk::Desk;

/// The most games that are played at once. A player's own are played one after another.
const PLAYING_THREADS: usize = 64;

/// A running server. It stops when it is dropped.
pub struct Server {
    /// It is taken only to be stopped.
    runtime: Option<Runtime>,
    address: String,
    invitation: Token,
}

/// Why a server did not start.
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    /// The contest cannot be read, or cannot be given its invitation.
    #[error(transparent)]
    File(#[from] FileError),
    /// The system refused a thread or a socket.
    #[error("cannot start the server: {0}")]
    System(#[from] io::Error),
}

impl Server {
    /// Verifies the contest at `path`, and then answers on `listener`.
    ///
    /// `address` is where players reach it, if that is not the listener's own. `report` is told
    /// whenever the file begins to fail.
    pub fn start(
        path: &Path,
        listener: TcpListener,
        address: Option<String>,
        report: impl Fn(FileError) + Send + 'static,
    ) -> Result<Self, StartError> {
        let own = listener.local_addr()?;
        let ip = Some(own.ip()).filter(|ip| !ip.is_unspecified()).unwrap_or_else(|| networks()[0]);
        let address =
            address.unwrap_or_else(|| format!("http://{}/", SocketAddr::new(ip, own.port())));
        let mut file = ContestFile::open(path)?;
        let invitation = invitation(&mut file)?;
        if file.address() != address {
            // Only the links that the organiser asks for later need it, so a full disk is no reason to stop.
            let noted =
                file.turn().and_then(|mut it| it.amend(&Amendment::Address(address.clone())));
            noted.unwrap_or_else(&report);
        }

        let runtime = runtime::Builder::new_multi_thread()
            .max_blocking_threads(PLAYING_THREADS)
            .enable_all()
            .build()?;
        listener.set_nonblocking(true)?;
        let listener = {
            let _within = runtime.enter();
            tokio::net::TcpListener::from_std(listener)?
        };
        runtime.spawn(connections::accept(listener, routes::router(Desk::open(file, report))));
        Ok(Self { runtime: Some(runtime), address, invitation })
    }

    /// What lets a new player in.
    pub fn invitation(&self) -> &Token {
        &self.invitation
    }

    /// The link to hand out.
    pub fn link(&self) -> String {
        self.invitation.link(&self.address)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // A long game that is being played must not hold up a window.
        self.runtime.take().map(Runtime::shutdown_background).unwrap_or_default();
    }
}

/// The contest's invitation, which is made when it is first needed.
fn invitation(file: &mut ContestFile) -> Result<Token, FileError> {
    if file.invitation().is_none() {
        let mut turn = file.turn()?;
        // Another server may have made one since the file was read.
        if turn.invitation().is_none() {
            turn.amend(&Amendment::Invite(Token::random()))?;
        }
    }
    Ok(file.invitation().expect("it was just made").clone())
}

/// This computer's addresses, the likeliest to be the home network's first, and loopback last.
pub fn networks() -> Vec<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let up = interfaces.filter(|it| it.is_oper_up() && !it.is_loopback() && !it.is_link_local());
    let mut found = Vec::from_iter(up.map(|interface| interface.ip()).filter(IpAddr::is_ipv4));
    // Home routers give out 192.168, where containers and tunnels mostly take the other ranges.
    found.sort_by_key(|ip| !matches!(ip, IpAddr::V4(ip) if ip.octets()[..2] == [192, 168]));
    found.push(Ipv4Addr::LOCALHOST.into());
    found
}
