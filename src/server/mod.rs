//! Serves the page and its engine, on loopback.

mod assets;
mod guard;
mod jobs;
mod uploads;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};
use axum::{Router, middleware};

use crate::api::Engine;

/// Fixed, because a browser keeps saved games and records by port.
pub(crate) const DEFAULT_PORT: u16 = 8181;
const MAX_BODY_BYTES: usize = 4 << 20;
/// Threads for requests that need no search. Searches have their own, so these are never all taken by them.
const QUICK_THREADS: usize = 4;

pub(crate) struct Server {
    listener: TcpListener,
    port: u16,
}

impl Server {
    pub fn bind(port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        Ok(Self { port: listener.local_addr()?.port(), listener })
    }

    pub fn url(port: u16) -> String {
        format!("http://{}:{port}/", Ipv4Addr::LOCALHOST)
    }

    pub fn port(&self) -> u16 {
        self.port
    }

    /// Serves until the process ends.
    pub fn run(self, engine: Engine) -> io::Result<()> {
        let routes = Router::new()
            .route("/api/v1/engine", post(jobs::answer))
            .fallback(get(assets::serve))
            .with_state(Arc::new(jobs::Jobs::new(engine)))
            .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
            .layer(middleware::from_fn_with_state(self.port, guard::check));
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        runtime.enable_all().max_blocking_threads(jobs::MAX_RUNNING + QUICK_THREADS).build()?.block_on(
            async {
                use axum::serve::ListenerExt;
                // Without this, the last line of a streamed answer waits 40 ms for an acknowledgement.
                let listener = tokio::net::TcpListener::from_std(self.listener)?
                    .tap_io(|stream| drop(stream.set_nodelay(true)));
                axum::serve(listener, routes).await
            },
        )
    }
}
