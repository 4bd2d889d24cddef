//! Keeps other sites out, and keeps the page to itself.

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; \
    img-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const HEADERS: [(HeaderName, &str); 5] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-cache"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
];

fn is_own_host(host: &str, port: u16) -> bool {
    let (name, given_port) = host.rsplit_once(':').unwrap_or((host, "80"));
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && given_port.parse() == Ok(port)
}

/// A foreign Host is a name that was pointed at loopback; a foreign Origin is another site's script.
fn is_own(headers: &HeaderMap, port: u16) -> bool {
    let value = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let is_own_origin =
        |origin: &str| origin.strip_prefix("http://").is_some_and(|host| is_own_host(host, port));
    value(header::HOST).is_some_and(|host| is_own_host(host, port))
        && value(header::ORIGIN).is_none_or(is_own_origin)
}

pub(super) async fn check(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = if is_own(request.headers(), port) {
        next.run(request).await
    } else {
        (StatusCode::FORBIDDEN, "foreign Host or Origin\n").into_response()
    };
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
