//! Serving to the local network, where only those who were given the link may come in.

use std::io;
use std::net::{IpAddr, Ipv4Addr};

use axum::http::{HeaderMap, HeaderValue, Uri, header};

const QUERY_PREFIX: &str = "token=";

/// The secret in a link. The first response puts it in a cookie, so that the page's own requests carry it too.
#[derive(Clone)]
pub(super) struct Token(String);

impl Token {
    pub fn random() -> io::Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
        Ok(Self(format!("{:032x}", u128::from_le_bytes(bytes))))
    }

    pub fn query(&self) -> String {
        format!("?{QUERY_PREFIX}{}", self.0)
    }

    /// Every byte is compared, so that the time taken says nothing about a guess.
    fn matches(&self, given: &str) -> bool {
        let difference = given.bytes().zip(self.0.bytes()).fold(0, |bits, (one, other)| bits | (one ^ other));
        given.len() == self.0.len() && difference == 0
    }

    pub fn is_in_query(&self, uri: &Uri) -> bool {
        let pairs = uri.query().unwrap_or_default().split('&');
        pairs.filter_map(|pair| pair.strip_prefix(QUERY_PREFIX)).any(|given| self.matches(given))
    }

    pub fn is_in_cookie(&self, headers: &HeaderMap, port: u16) -> bool {
        let prefix = cookie_prefix(port);
        let lines = headers.get_all(header::COOKIE).iter().filter_map(|line| line.to_str().ok());
        let pairs = lines.flat_map(|line| line.split(';'));
        pairs.filter_map(|pair| pair.trim().strip_prefix(&prefix)).any(|given| self.matches(given))
    }

    pub fn cookie(&self, port: u16) -> HeaderValue {
        let text = format!("{}{}; Path=/; HttpOnly; SameSite=Lax", cookie_prefix(port), self.0);
        HeaderValue::try_from(text).expect("it is ASCII")
    }
}

/// Browsers share a host's cookies among its ports.
fn cookie_prefix(port: u16) -> String {
    format!("huarong-{port}=")
}

/// This computer's addresses, with the one that a phone is likeliest to reach first.
pub(super) fn addresses() -> io::Result<Vec<Ipv4Addr>> {
    let mut found = Vec::new();
    for interface in if_addrs::get_if_addrs()? {
        if let IpAddr::V4(address) = interface.ip()
            && !address.is_loopback()
            && !address.is_link_local()
        {
            found.push(address);
        }
    }
    // Routers mostly give out 192.168.*, campuses 10.*, and containers 172.*.
    found.sort_by_key(|address| {
        [192, 10, 172].iter().position(|&first| address.octets()[0] == first).unwrap_or(3)
    });
    Ok(found)
}
