//! Every way that a request is refused, and what its caller is told.

use std::time::Duration;

use axum::http::{StatusCode, header};
use axum::response::{AppendHeaders, IntoResponse, Response};
use repop_data::contest::{Exclusion, Refusal};
use serde_json::json;

/// Its text is a clause for a player. It never holds a token or a path.
#[derive(Clone, Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error("this needs the contest's invitation or a player's token")]
    Unknown,
    #[error("this needs a player's token, which joining under a name gives")]
    NoPlayer,
    #[error("there is no such {0}")]
    Missing(&'static str),
    #[error("this route does not take that method")]
    Method,
    #[error("{0}")]
    Malformed(&'static str),
    #[error("{0}")]
    BadName(Refusal),
    #[error("that name is taken")]
    Taken,
    #[error(transparent)]
    LeftOut(#[from] Exclusion),
    #[error("the moves of a game that you did not send are secret until its round closes")]
    Secret,
    #[error("it is over the limit of 1 MiB")]
    TooLarge,
    #[error("it took too long to arrive")]
    TooSlow,
    /// With the time until there is room again.
    #[error("there have been too many in the last minute")]
    TooOften(Duration),
    #[error("{0}")]
    Full(Refusal),
    #[error("the server cannot use the contest's file just now")]
    Unavailable,
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let (status, reason) = match &self {
            Self::Unknown => (StatusCode::UNAUTHORIZED, "unauthorised"),
            Self::NoPlayer => (StatusCode::UNAUTHORIZED, "no-player"),
            Self::Missing(_) => (StatusCode::NOT_FOUND, "not-found"),
            Self::Method => (StatusCode::METHOD_NOT_ALLOWED, "wrong-method"),
            Self::Malformed(_) => (StatusCode::BAD_REQUEST, "malformed"),
            Self::BadName(_) => (StatusCode::UNPROCESSABLE_ENTITY, "bad-name"),
            Self::Taken => (StatusCode::CONFLICT, "name-taken"),
            Self::LeftOut(why @ Exclusion::Late) => (StatusCode::FORBIDDEN, why.reason()),
            Self::LeftOut(why) => (StatusCode::UNPROCESSABLE_ENTITY, why.reason()),
            Self::Secret => (StatusCode::FORBIDDEN, "secret"),
            Self::TooLarge => (StatusCode::PAYLOAD_TOO_LARGE, "too-large"),
            Self::TooSlow => (StatusCode::REQUEST_TIMEOUT, "too-slow"),
            Self::TooOften(_) => (StatusCode::TOO_MANY_REQUESTS, "too-often"),
            Self::Full(_) => (StatusCode::INSUFFICIENT_STORAGE, "full"),
            Self::Unavailable => (StatusCode::SERVICE_UNAVAILABLE, "unavailable"),
        };
        let advice = match self {
            Self::Unknown | Self::NoPlayer => Some((header::WWW_AUTHENTICATE, "Bearer".to_owned())),
            Self::TooOften(wait) => Some((header::RETRY_AFTER, (wait.as_secs() + 1).to_string())),
            _ => None,
        };
        let body = crate::routes::json(&json!({ "reason": reason, "message": self.to_string() }));
        (status, AppendHeaders(advice), body).into_response()
    }
}
