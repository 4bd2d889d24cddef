//! The page's files, which are embedded in a release binary.

use axum::extract::State;
use axum::http::{StatusCode, Uri, header};
use axum::response::{Html, IntoResponse, Response};
use rust_embed::{Embed, EmbeddedFile};

#[derive(Embed)]
#[folder = "web"]
struct Page;

#[derive(Embed)]
#[folder = "locales"]
struct Locales;

/// A debug binary reads these folders from disk, so only names that are listed may reach it.
fn listed<Folder: Embed>(path: &str) -> Option<EmbeddedFile> {
    Folder::iter().find(|name| name == path).and_then(|name| Folder::get(&name))
}

fn as_it_is(file: EmbeddedFile) -> Response {
    ([(header::CONTENT_TYPE, file.metadata.mimetype().to_owned())], file.data).into_response()
}

/// Older browsers cannot import JSON, so a catalogue is also served as a module.
fn as_module(catalogue: EmbeddedFile) -> Response {
    ([(header::CONTENT_TYPE, "text/javascript")], [b"export default ", &*catalogue.data].concat())
        .into_response()
}

/// Tells the page the address that its links should have, where that is not the one that it was opened at.
fn with_public_address(index: EmbeddedFile, address: &str) -> Response {
    let tag = format!(r#"<meta name="public-address" content="{address}"></head>"#);
    Html(String::from_utf8_lossy(&index.data).replace("</head>", &tag)).into_response()
}

pub(super) async fn serve(State(public_address): State<Option<String>>, uri: Uri) -> Response {
    let path = match uri.path().trim_start_matches('/') {
        "" => "index.html",
        path => path,
    };
    let response = match path.strip_prefix("locales/") {
        Some(name) => match name.strip_suffix(".js") {
            Some(catalogue) => listed::<Locales>(catalogue).map(as_module),
            None => listed::<Locales>(name).map(as_it_is),
        },
        None => listed::<Page>(path).map(|file| match &public_address {
            Some(address) if path == "index.html" => with_public_address(file, address),
            _ => as_it_is(file),
        }),
    };
    response.unwrap_or_else(|| (StatusCode::NOT_FOUND, "not found\n").into_response())
}
