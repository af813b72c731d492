//! Takes connections, and lets none of them hold the server up.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

/// The time for a request's head, which is also how long an idle connection is kept.
const HEAD_TIME: Duration = Duration::from_secs(15);
const HEAD_BYTES: usize = 32 << 10;
/// After this long a connection is asked to end, and after as long again it is cut. That ends
/// one whose peer never reads its answer.
const LIFETIME: Duration = Duration::from_secs(120);
const MOST_CONNECTIONS: u64 = 8_192;
/// The files that are left for all but connections, such as the contest's own.
const SPARE_FILES: u64 = 128;

pub(super) async fn accept(listener: TcpListener, router: Router) {
    let files = rlimit::increase_nofile_limit(MOST_CONNECTIONS + SPARE_FILES).unwrap_or(0);
    let most = files.saturating_sub(SPARE_FILES).clamp(SPARE_FILES, MOST_CONNECTIONS);
    let room = Arc::new(Semaphore::new(most as usize));
    while let Ok(permit) = Arc::clone(&room).acquire_owned().await {
        let Ok((stream, _)) = listener.accept().await else {
            // The system is short of something, or the peer has gone already.
            sleep(Duration::from_millis(50)).await;
            continue;
        };
        let router = router.clone();
        tokio::spawn(async move {
            serve(stream, router).await;
            drop(permit);
        });
    }
}

/// A connection that fails is its peer's trouble, so nothing is reported.
async fn serve(stream: TcpStream, router: Router) {
    let _ = stream.set_nodelay(true);
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEAD_TIME)
        .max_buf_size(HEAD_BYTES)
        .serve_connection(TokioIo::new(stream), TowerToHyperService::new(router));
    let mut connection = pin!(connection);
    if timeout(LIFETIME, connection.as_mut()).await.is_err() {
        connection.as_mut().graceful_shutdown();
        let _ = timeout(LIFETIME, connection).await;
    }
}
