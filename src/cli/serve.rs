//! `serve`: starts the game and opens it.

use std::io::ErrorKind;

use clap::Args;
use huarong::Solver;
use huarong::jobs::Options;
use huarong::wording::{error, message};

use super::args::ResourceArguments;
use super::console::{Console, Failure, json_line};
use super::family::FamilyOptions;
use crate::api::Engine;
use crate::server::{DEFAULT_PORT, Server};

#[derive(Args, Default)]
pub(super) struct ServeArguments {
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    resources: ResourceArguments,
}

pub(super) fn run(arguments: &ServeArguments, console: &Console) -> Result<u8, Failure> {
    let port = arguments.port.unwrap_or(DEFAULT_PORT);
    let cannot_serve = |cause: std::io::Error| match cause.kind() {
        ErrorKind::AddrInUse => error!(Io, "serve.port-taken", port = port, url = Server::url(port)),
        _ => error!(Io, "serve.failed", port = port, cause = cause),
    };
    let server = Server::bind(port).map_err(cannot_serve)?;
    let url = Server::url(server.port());
    console.write(if console.json {
        json_line(&serde_json::json!({ "url": url }))
    } else {
        format!("{url}\n").into_bytes()
    })?;
    console.flush()?;
    console.remark(&message!("serve.running"));
    if !arguments.no_open {
        // With no browser to open, the printed address is enough.
        let _ = open::that_detached(&url);
    }
    let mut options = Options::default();
    arguments.resources.add_to(&mut options);
    server.run(Engine::new(options.solver(&Solver::new())?)).map_err(cannot_serve)?;
    Ok(0)
}
