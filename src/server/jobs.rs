//! Runs requests off the server's thread, a bounded number of searches at a time, for as long as their
//! clients are listening.

use std::convert::Infallible;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use huarong::search::Cancel;
use tokio::sync::{Semaphore, mpsc};
use tokio::task::spawn_blocking;
use tokio_stream::StreamExt;
use tokio_stream::wrappers::ReceiverStream;

use super::uploads::{Uploads, busy};
use crate::api::{Engine, Request, boards_in};

pub(super) const MAX_RUNNING: usize = 4;
/// Searches that are running or waiting to. More are turned away, and the page tries again.
const MAX_ADMITTED: usize = 64;

pub(super) struct Jobs {
    engine: Engine,
    uploads: Uploads,
    admitted: Arc<Semaphore>,
    running: Arc<Semaphore>,
}

impl Jobs {
    pub fn new(engine: Engine) -> Self {
        Self {
            engine,
            uploads: Uploads::new(),
            admitted: Arc::new(Semaphore::new(MAX_ADMITTED)),
            running: Arc::new(Semaphore::new(MAX_RUNNING)),
        }
    }

    async fn search(self: Arc<Self>, request: Request, events: mpsc::Sender<String>) {
        let turn = tokio::select! {
            turn = self.running.acquire() => turn,
            () = events.closed() => return,
        };
        let breakdown = request.breakdown();
        let cancel = Cancel::new();
        let jobs = Arc::clone(&self);
        let progress = events.clone();
        let job_cancel = cancel.clone();
        // A client that reads slowly misses some progress rather than holding up the search.
        let mut job = spawn_blocking(move || {
            jobs.engine.answer(&request, &job_cancel, move |event| drop(progress.try_send(event)))
        });
        let last = tokio::select! {
            last = &mut job => last,
            () = events.closed() => {
                cancel.cancel();
                job.await
            }
        };
        drop(turn);
        let _ = events.send(last.unwrap_or(breakdown)).await;
    }
}

/// Cancels a job when its handler is dropped, as it is once the client has gone.
struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

fn lines(status: StatusCode, body: impl Into<Body>) -> Response {
    (status, [(header::CONTENT_TYPE, "application/x-ndjson")], body.into()).into_response()
}

pub(super) async fn answer(State(jobs): State<Arc<Jobs>>, upload: axum::extract::Request) -> Response {
    let (body, place) = match jobs.uploads.receive(upload).await {
        Ok(received) => received,
        Err(refusal) => return *refusal,
    };
    let request = match Engine::parse(&body) {
        Ok(request) => request,
        Err(refusal) => return lines(StatusCode::BAD_REQUEST, refusal + "\n"),
    };
    if request.is_quick() {
        let breakdown = request.breakdown();
        let wanted = CancelOnDrop(Cancel::new());
        let cancel = wanted.0.clone();
        let answer = move || {
            let _place = place;
            jobs.engine.answer(&request, &cancel, drop)
        };
        return match spawn_blocking(answer).await {
            Ok(last) => lines(StatusCode::OK, last + "\n"),
            Err(_) => lines(StatusCode::INTERNAL_SERVER_ERROR, breakdown + "\n"),
        };
    }
    let Ok(admission) = Arc::clone(&jobs.admitted).try_acquire_owned() else {
        return busy();
    };
    let (events, received) = mpsc::channel(8);
    tokio::spawn(async move {
        jobs.search(request, events).await;
        drop((admission, place));
    });
    lines(
        StatusCode::OK,
        Body::from_stream(ReceiverStream::new(received).map(|event| Ok::<_, Infallible>(event + "\n"))),
    )
}

/// Reads the boards in a picture. It takes its turn among the searches, and is too short to need cancelling.
pub(super) async fn find_boards(State(jobs): State<Arc<Jobs>>, upload: axum::extract::Request) -> Response {
    let (body, place) = match jobs.uploads.receive(upload).await {
        Ok(received) => received,
        Err(refusal) => return *refusal,
    };
    let Ok(_admission) = jobs.admitted.try_acquire() else {
        return busy();
    };
    let turn = Arc::clone(&jobs.running).acquire_owned().await;
    let find = move || {
        let _held = (place, turn);
        boards_in(&body)
    };
    match spawn_blocking(find).await {
        Ok(Ok(sightings)) => {
            let json = serde_json::to_string(&sightings).expect("sightings have string keys");
            ([(header::CONTENT_TYPE, "application/json")], json).into_response()
        }
        Ok(Err(refusal)) => (StatusCode::BAD_REQUEST, refusal + "\n").into_response(),
        Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    }
}
