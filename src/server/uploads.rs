//! Takes in requests' bodies: a bounded number at a time, each within a time limit.

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Bytes, HttpBody};
use axum::extract::{FromRequest, Request};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// Small bodies have places of their own, so that stalled large ones never hold up a move.
const MAX_SMALL_BYTES: u64 = 64 << 10;
const MAX_SMALL: usize = 256;
const MAX_LARGE: usize = 8;
/// The largest body takes milliseconds on loopback, and a few seconds on a busy Wi-Fi network.
const BODY_TIMEOUT: Duration = Duration::from_secs(10);

pub(super) struct Uploads {
    small: Arc<Semaphore>,
    large: Arc<Semaphore>,
}

/// Asks the client to try again.
pub(super) fn busy() -> Response {
    (StatusCode::SERVICE_UNAVAILABLE, [(header::RETRY_AFTER, "1")], "too many requests\n").into_response()
}

impl Uploads {
    pub fn new() -> Self {
        Self { small: Arc::new(Semaphore::new(MAX_SMALL)), large: Arc::new(Semaphore::new(MAX_LARGE)) }
    }

    /// A request's body, and its place, which is to be kept until it is answered.
    pub async fn receive(&self, request: Request) -> Result<(Bytes, OwnedSemaphorePermit), Box<Response>> {
        let is_small = request.body().size_hint().upper().is_some_and(|bytes| bytes <= MAX_SMALL_BYTES);
        let places = if is_small { &self.small } else { &self.large };
        let place = Arc::clone(places).try_acquire_owned().map_err(|_| busy())?;
        let body = tokio::time::timeout(BODY_TIMEOUT, Bytes::from_request(request, &()))
            .await
            .map_err(|_| StatusCode::REQUEST_TIMEOUT.into_response())?
            .map_err(IntoResponse::into_response)?;
        Ok((body, place))
    }
}
