//! Reads a request's body, within limits of size, time and memory.

use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use tokio::sync::{Mutex, Semaphore, SemaphorePermit};
use tokio::time::timeout;

use crate::failure::Failure;

const MOST_BYTES: usize = 1 << 20;
const BODY_TIME: Duration = Duration::from_secs(20);
/// Any code of a usual game is smaller than this, and so never waits for room.
const SMALL: u64 = 16 << 10;

/// Room for the bodies that are large, or that do not give their size.
static LARGE: Semaphore = Semaphore::const_new(64);

/// A whole body.
pub(super) struct Upload {
    pub bytes: Bytes,
    _room: Option<SemaphorePermit<'static>>,
}

/// A caller's large bodies wait for their `turn`, so one caller cannot take all the room.
pub(super) async fn read(mut body: Body, turn: &Mutex<()>) -> Result<Upload, Failure> {
    let size = body.size_hint();
    let whole = async {
        if size.lower() > MOST_BYTES as u64 {
            return Err(Failure::TooLarge);
        }
        let is_small = size.upper().is_some_and(|size| size <= SMALL);
        let (_turn, _room) = match is_small {
            true => (None, None),
            false => (Some(turn.lock().await), LARGE.acquire().await.ok()),
        };
        match Limited::new(&mut body, MOST_BYTES).collect().await {
            Ok(all) => Ok(Upload { bytes: all.to_bytes(), _room }),
            Err(cause) if cause.is::<LengthLimitError>() => Err(Failure::TooLarge),
            Err(_) => Err(Failure::Malformed("the body is cut off")),
        }
    };
    let read = timeout(BODY_TIME, whole).await.unwrap_or(Err(Failure::TooSlow));
    if let Err(Failure::TooLarge) = read {
        // A client that is cut off while it sends never reads the answer.
        let drain = async move { while let Some(Ok(_)) = body.frame().await {} };
        tokio::spawn(timeout(BODY_TIME, drain));
    }
    read
}
