//! What each route takes and gives. `docs/server.md` has the promise.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Instant;

use axum::body::{Body, Bytes};
use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Router};
use jiff::Timestamp;
use parking_lot::Mutex;
use repop_core::Digest;
use repop_data::contest::{Exclusion, Phase, Submission, Token, player_name};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::body;
use crate::desk::{Entered, Queue};
use crate::failure::Failure;
use crate::pace::Pace;

const ENTRIES_A_MINUTE: usize = 120;

type Answer = Result<Response, Failure>;

#[derive(Clone)]
struct Shared {
    desk: Queue,
    /// One for each caller who has sent something.
    seats: Arc<Mutex<HashMap<Caller, Arc<Seat>>>>,
}

impl Shared {
    fn seat(&self, caller: &Caller) -> Arc<Seat> {
        Arc::clone(self.seats.lock().entry(caller.clone()).or_default())
    }
}

#[derive(Default)]
struct Seat {
    sent: Mutex<Pace>,
    uploading: tokio::sync::Mutex<()>,
    /// Held while one of the player's games is played, so that a player takes one thread at most.
    playing: Arc<tokio::sync::Mutex<()>>,
}

/// The player whose token a request has. `None` for the invitation.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Caller(Option<String>);

pub(super) fn router(desk: Queue) -> Router {
    let shared = Shared { desk, seats: Arc::default() };
    let page = repop_web::served();
    let (html, policy) = (Bytes::from(page.html), HeaderValue::from_str(&page.policy));
    let policy = policy.expect("a policy is ASCII");
    Router::new()
        .route("/", get(|| async { ([(header::CONTENT_SECURITY_POLICY, policy)], Html(html)) }))
        .route("/api/contest", get(contest))
        .route("/api/players", post(join))
        .route("/api/me", get(own))
        .route("/api/entries", post(enter))
        .route("/api/entries/{id}", get(entry))
        .route("/api/levels/{id}", get(level))
        .route("/api/standings", get(standings))
        .route("/api/places", get(places))
        .method_not_allowed_fallback(|| async { Failure::Method })
        .fallback(|| async { Failure::Missing("route") })
        .layer(middleware::from_fn_with_state(shared.clone(), identify))
        .layer(middleware::map_response(harden))
        .with_state(shared)
}

/// Lets nothing under `/api` through without a token, not even to be told that it does not exist.
async fn identify(State(shared): State<Shared>, mut request: Request, next: Next) -> Answer {
    if request.uri().path().starts_with("/api") {
        let given = request.headers().get(header::AUTHORIZATION).and_then(|it| it.to_str().ok());
        let (scheme, token) = given.and_then(|it| it.split_once(' ')).ok_or(Failure::Unknown)?;
        // Only hashes are compared, so the time that takes tells nothing of a token.
        let hash = scheme.eq_ignore_ascii_case("bearer").then(|| Token::from(token.trim()).hash());
        let caller = shared.desk.ask(move |desk| {
            let (contest, hash) = (desk.contest(), hash.ok_or(Failure::Unknown)?);
            let player = contest.holder(hash).map(str::to_owned);
            let is_known = player.is_some() || contest.invitation().map(Token::hash) == Some(hash);
            is_known.then_some(Caller(player)).ok_or(Failure::Unknown)
        });
        request.extensions_mut().insert(caller.await?);
    }
    Ok(next.run(request).await)
}

async fn harden(mut response: Response) -> Response {
    let headers = [
        (header::CONTENT_SECURITY_POLICY, "default-src 'none'; frame-ancestors 'none'"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    for (name, value) in headers {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

pub(super) fn json(value: &impl Serialize) -> Response {
    json_text(serde_json::to_vec(value).expect("it is plain data"))
}

fn json_text(text: Vec<u8>) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], text).into_response()
}

/// Does slow `work` off the threads that answer.
async fn aside<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Failure> + Send + 'static,
) -> Result<T, Failure> {
    tokio::task::spawn_blocking(work).await.unwrap_or(Err(Failure::Unavailable))
}

/// The id that ends the path.
fn id_in(uri: &Uri, noun: &'static str) -> Result<Digest, Failure> {
    uri.path().rsplit('/').next().and_then(|id| id.parse().ok()).ok_or(Failure::Missing(noun))
}

async fn contest(
    State(shared): State<Shared>,
    Extension(Caller(player)): Extension<Caller>,
) -> Answer {
    let mut overview = shared.desk.ask(|desk| Ok(desk.contest().overview(desk.now))).await?;
    overview["player"] = json!(player);
    Ok(json(&overview))
}

async fn join(
    State(shared): State<Shared>,
    Extension(caller): Extension<Caller>,
    body: Body,
) -> Answer {
    #[derive(Deserialize)]
    struct Joining {
        #[serde(default)]
        name: String,
    }
    let upload = body::read(body, &shared.seat(&caller).uploading).await?;
    let joining = serde_json::from_slice::<Joining>(&upload.bytes);
    let joining =
        joining.map_err(|_| Failure::Malformed(r#"expected JSON, as {"name": "Ada"}"#))?;
    let name = player_name(&joining.name).map_err(Failure::BadName)?;
    let joined =
        shared.desk.ask(move |desk| Ok(json!({ "token": desk.join(&name)?, "name": name })));
    Ok((StatusCode::CREATED, json(&joined.await?)).into_response())
}

async fn enter(
    State(shared): State<Shared>,
    Extension(caller): Extension<Caller>,
    body: Body,
) -> Answer {
    let (seat, player) = (shared.seat(&caller), caller.0.ok_or(Failure::NoPlayer)?);
    let paced = {
        let mut sent = seat.sent.lock();
        sent.count(ENTRIES_A_MINUTE, Instant::now())
    };
    paced?;
    let upload = body::read(body, &seat.uploading).await?;
    // It counts from its last byte. Otherwise one could start before the deadline, and finish with a copy.
    let added = Timestamp::now();
    let opened = shared.desk.ask(|desk| Ok(Arc::clone(&desk.opened))).await?;
    let playing = Arc::clone(&seat.playing).lock_owned().await;
    let submission = aside(move || {
        let (_playing, upload) = (playing, upload);
        Ok(Submission::posted(&upload.bytes, player, added, |level| opened.contains(&level))?)
    });
    let submission = submission.await?;
    let claim = submission.entry().claim.as_ref().ok_or(Exclusion::OtherLevel)?;
    let receipt = json(&json!({ "id": submission.id, "level": claim.level, "score": claim.score }));
    Ok(match shared.desk.enter(submission).await? {
        Entered::New => (StatusCode::CREATED, receipt).into_response(),
        Entered::Again => receipt,
    })
}

async fn entry(
    State(shared): State<Shared>,
    Extension(Caller(player)): Extension<Caller>,
    uri: Uri,
) -> Answer {
    let id = id_in(&uri, "entry")?;
    let submission = shared.desk.ask(move |desk| {
        let (terms, submission) = (desk.contest().terms(), desk.contest().submission(id));
        let (submission, claim) = submission
            .and_then(|it| Some((it, it.entry().claim.as_ref()?)))
            .ok_or(Failure::Missing("entry"))?;
        let is_own = player.is_some() && submission.sender == player;
        let is_public = terms.phase_of(claim.level, desk.now) == Some(Phase::Closed);
        (is_own || is_public).then(|| Arc::clone(submission)).ok_or(Failure::Secret)
    });
    let submission = submission.await?;
    let file = move || submission.read().map_err(|_| Failure::Missing("entry"));
    aside(move || Ok(json_text(file()?.to_json().into()))).await
}

async fn level(State(shared): State<Shared>, uri: Uri) -> Answer {
    let id = id_in(&uri, "level")?;
    let tables = shared.desk.ask(|desk| Ok(desk.tables())).await?;
    aside(move || Ok(json(&tables.level(id).ok_or(Failure::Missing("level"))?))).await
}

async fn standings(State(shared): State<Shared>) -> Answer {
    let tables = shared.desk.ask(|desk| Ok(desk.tables())).await?;
    aside(move || Ok(json_text(tables.scores()))).await
}

async fn places(State(shared): State<Shared>) -> Answer {
    let tables = shared.desk.ask(|desk| Ok(desk.tables())).await?;
    aside(move || Ok(json(&tables.places()))).await
}

async fn own(State(shared): State<Shared>, Extension(Caller(player)): Extension<Caller>) -> Answer {
    let player = player.ok_or(Failure::NoPlayer)?;
    let asked = shared.desk.ask(move |desk| {
        let name = desk.contest().terms().name(&player).to_owned();
        Ok((desk.leaders.left_out(&name), name, desk.tables()))
    });
    let (left_out, name, tables) = asked.await?;
    aside(move || Ok(json(&tables.own(&name, &left_out)))).await
}
