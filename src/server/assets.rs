//! The page's files, which are embedded in a release binary.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use rust_embed::Embed;

#[derive(Embed)]
#[folder = "web"]
struct Page;

#[derive(Embed)]
#[folder = "locales"]
struct Locales;

pub(super) async fn serve(uri: Uri) -> Response {
    let path =
        Some(uri.path().trim_start_matches('/')).filter(|path| !path.is_empty()).unwrap_or("index.html");
    // A debug binary reads these folders from disk, so only names that are listed may reach it.
    let file = match path.strip_prefix("locales/") {
        Some(path) => Locales::iter().find(|name| name == path).and_then(|name| Locales::get(&name)),
        None => Page::iter().find(|name| name == path).and_then(|name| Page::get(&name)),
    };
    match file {
        Some(file) => {
            ([(header::CONTENT_TYPE, file.metadata.mimetype().to_owned())], file.data).into_response()
        }
        None => (StatusCode::NOT_FOUND, "not found\n").into_response(),
    }
}
