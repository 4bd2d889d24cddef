//! `serve`: starts the game and opens it.

use std::io::ErrorKind;

use clap::Args;
use console::style;
use huarong::Solver;
use huarong::jobs::Options;
use huarong::wording::{error, message};
use qrcode::render::unicode::Dense1x2;
use qrcode::{EcLevel, QrCode};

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
    #[arg(long)]
    lan: bool,
    #[command(flatten)]
    resources: ResourceArguments,
}

/// The colours are set, since some cameras cannot read a code that is light on dark.
fn qr_code(url: &str) -> String {
    let code = QrCode::with_error_correction_level(url, EcLevel::L).expect("the address is short");
    let drawing = code.render::<Dense1x2>().build();
    drawing.lines().map(|line| format!("{}\n", style(line).black().on_white().on_bright())).collect()
}

pub(super) fn run(arguments: &ServeArguments, console: &Console) -> Result<u8, Failure> {
    let port = arguments.port.unwrap_or(DEFAULT_PORT);
    let cannot_serve = |cause: std::io::Error| match cause.kind() {
        ErrorKind::AddrInUse => {
            error!(Io, "serve.port-taken", port = port, url = format!("http://127.0.0.1:{port}/"))
        }
        _ => error!(Io, "serve.failed", port = port, cause = cause),
    };
    let server = Server::bind(port, arguments.lan).map_err(cannot_serve)?;
    let lan_urls = server.lan_urls();
    let url = lan_urls.first().cloned().unwrap_or_else(|| server.local_url());
    if console.json {
        console.write(json_line(&serde_json::json!({ "url": url })))?;
    } else {
        console.write(format!("{url}\n"))?;
        if arguments.lan {
            console.write(qr_code(&url))?;
        }
    }
    console.flush()?;
    for other in lan_urls.iter().skip(1) {
        console.remark(&message!("serve.other-address", url = other));
    }
    if arguments.lan {
        console.remark(&message!(if lan_urls.is_empty() { "serve.no-network" } else { "serve.lan" }));
    }
    console.remark(&message!("serve.running"));
    if !arguments.no_open {
        // With no browser to open, the printed address is enough.
        let _ = open::that_detached(server.local_url());
    }
    let mut options = Options::default();
    arguments.resources.add_to(&mut options);
    server.run(Engine::new(options.solver(&Solver::new())?)).map_err(cannot_serve)?;
    Ok(0)
}
