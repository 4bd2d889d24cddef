//! Keeps other sites out, and keeps the page to itself.

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use huarong::Language;
use huarong::wording::message;

use super::lan::Token;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; \
    img-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const HEADERS: [(HeaderName, &str); 5] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-cache"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
];

fn is_loopback(host: &str, port: u16) -> bool {
    let (name, given_port) = host.rsplit_once(':').unwrap_or((host, "80"));
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && given_port.parse() == Ok(port)
}

/// Who may use the server.
#[derive(Clone)]
pub(super) struct Guard {
    pub port: u16,
    /// Set when the local network is served.
    pub token: Option<Token>,
}

impl Guard {
    /// A foreign Host is a name that was pointed at loopback, and a foreign Origin is another site's script. Under a
    /// token any Host will do, since such a site has neither the link nor the cookie.
    fn is_own_site(&self, headers: &HeaderMap) -> bool {
        let value = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
        let Some(host) = value(header::HOST) else { return false };
        let is_own =
            |name: &str| if self.token.is_some() { name == host } else { is_loopback(name, self.port) };
        let is_own_origin = |origin: &str| origin.strip_prefix("http://").is_some_and(is_own);
        is_own(host) && value(header::ORIGIN).is_none_or(is_own_origin)
    }

    async fn respond(&self, request: Request, next: Next) -> Response {
        if !self.is_own_site(request.headers()) {
            return (StatusCode::FORBIDDEN, "foreign Host or Origin\n").into_response();
        }
        match &self.token {
            Some(token) if token.is_in_query(request.uri()) => {
                ([(header::SET_COOKIE, token.cookie(self.port))], next.run(request).await).into_response()
            }
            Some(token) if !token.is_in_cookie(request.headers(), self.port) => {
                let texts = [Language::English, Language::Chinese]
                    .map(|language| message!("serve.needs-token").text(language));
                (StatusCode::FORBIDDEN, texts.join("\n") + "\n").into_response()
            }
            _ => next.run(request).await,
        }
    }
}

pub(super) async fn check(State(guard): State<Guard>, request: Request, next: Next) -> Response {
    let mut response = guard.respond(request, next).await;
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
