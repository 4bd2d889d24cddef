//! Serves the page and its engine, on loopback unless the local network is asked for.

mod assets;
mod guard;
mod jobs;
mod lan;
mod uploads;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};
use axum::{Router, middleware};

use self::guard::Guard;
use self::lan::Token;
use crate::api::Engine;

/// Fixed, because a browser keeps saved games and records by port.
pub(crate) const DEFAULT_PORT: u16 = 8181;
const MAX_BODY_BYTES: usize = 4 << 20;
/// Threads for requests that need no search. Searches have their own, so these are never all taken by them.
const QUICK_THREADS: usize = 4;

pub(crate) struct Server {
    listener: TcpListener,
    guard: Guard,
    /// Empty unless the local network is served.
    lan_addresses: Vec<Ipv4Addr>,
}

impl Server {
    /// Listens on loopback or, with `serves_lan`, on every network.
    pub fn bind(port: u16, serves_lan: bool) -> io::Result<Self> {
        let address = if serves_lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
        let listener = TcpListener::bind((address, port))?;
        listener.set_nonblocking(true)?;
        let guard =
            Guard { port: listener.local_addr()?.port(), token: serves_lan.then(Token::random).transpose()? };
        let lan_addresses = if serves_lan { lan::addresses()? } else { Vec::new() };
        Ok(Self { listener, guard, lan_addresses })
    }

    fn url_at(&self, address: Ipv4Addr) -> String {
        let query = self.guard.token.as_ref().map(Token::query).unwrap_or_default();
        format!("http://{address}:{}/{query}", self.guard.port)
    }

    /// The link for this computer, whose browser keeps its saved games under that address.
    pub fn local_url(&self) -> String {
        self.url_at(Ipv4Addr::LOCALHOST)
    }

    /// The links for other devices, the likeliest first.
    pub fn lan_urls(&self) -> Vec<String> {
        self.lan_addresses.iter().map(|&address| self.url_at(address)).collect()
    }

    /// Serves until the process ends.
    pub fn run(self, engine: Engine) -> io::Result<()> {
        let routes = Router::new()
            .route("/api/v1/engine", post(jobs::answer))
            .route("/api/v1/boards", post(jobs::find_boards))
            .fallback_service(get(assets::serve).with_state(self.lan_urls().into_iter().next()))
            .with_state(Arc::new(jobs::Jobs::new(engine)))
            .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
            .layer(middleware::from_fn_with_state(self.guard, guard::check));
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
