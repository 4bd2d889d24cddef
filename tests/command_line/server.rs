//! The server's guards, on a server that each test starts for itself.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde_json::{Value, json};

use super::{command, run};

const ENGINE: &str = "POST /api/v1/engine";
/// Only keeps a fault from hanging the tests.
const READ_TIMEOUT: Duration = Duration::from_secs(60);

struct Server {
    child: Child,
    host: String,
}

impl Server {
    fn start(options: &str) -> Self {
        let mut child = command(&format!("serve --port 0 --no-open {options}")).spawn().unwrap();
        let mut url = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut url).unwrap();
        let host = url.trim().trim_start_matches("http://").trim_end_matches('/').to_owned();
        Self { child, host }
    }

    fn send(&self, line: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(READ_TIMEOUT)).unwrap();
        let length = body.len();
        let request = format!(
            "{line} HTTP/1.1\r\n{headers}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n{body}"
        );
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    fn own_host(&self) -> String {
        format!("Host: {}", self.host)
    }

    fn get(&self, path: &str) -> String {
        response(self.send(&format!("GET {path}"), &self.own_host(), ""))
    }

    fn ask(&self, text: &str, ask: Value) -> TcpStream {
        let request = json!({ "puzzle": { "family": "tiles", "text": text }, "ask": ask });
        self.send(ENGINE, &self.own_host(), &request.to_string())
    }

    /// Searches a board that is 80 moves from its goal, which no textbook search finishes.
    fn search_hardest(&self, algorithm: &str) -> TcpStream {
        self.ask("0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1", solve(algorithm))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn solve(algorithm: &str) -> Value {
    json!({ "kind": "solve", "moves": "", "method": { "algorithm": algorithm }, "watch": 0 })
}

fn response(mut stream: TcpStream) -> String {
    let mut bytes = Vec::new();
    stream.read_to_end(&mut bytes).unwrap();
    String::from_utf8_lossy(&bytes).into_owned()
}

fn status(response: &str) -> &str {
    response.split(' ').nth(1).unwrap()
}

fn await_progress(stream: &TcpStream) {
    assert!(BufReader::new(stream).lines().any(|line| line.unwrap().contains("progress")));
}

#[test]
fn foreign_hosts_and_origins_are_refused() {
    let server = Server::start("");
    let (host, port) = (&server.host, server.host.strip_prefix("127.0.0.1:").unwrap());
    for (headers, expected) in [
        (format!("Host: {host}\r\nOrigin: http://{host}"), "200"),
        (format!("Host: localhost:{port}"), "200"),
        (format!("Host: example.test:{port}"), "403"),
        (format!("Host: localhost.example.test:{port}"), "403"),
        (format!("Host: {host}\r\nOrigin: http://example.test:{port}"), "403"),
        (format!("Host: {host}\r\nOrigin: http://127.0.0.1"), "403"),
        (format!("Host: {host}\r\nOrigin: null"), "403"),
    ] {
        assert_eq!(status(&response(server.send("GET /", &headers, ""))), expected, "{headers}");
        // An empty request that passes the guard is refused by the engine instead.
        assert_eq!(status(&response(server.send(ENGINE, &headers, ""))), expected.replace("200", "400"));
    }
}

#[test]
fn an_oversized_body_is_refused() {
    let server = Server::start("");
    for (length, expected) in [(4 << 20, "400"), ((4 << 20) + 1, "413")] {
        assert_eq!(status(&response(server.send(ENGINE, &server.own_host(), &" ".repeat(length)))), expected);
    }
}

#[test]
fn a_request_for_boards_is_refused_by_its_cause() {
    let server = Server::start("");
    let photo = BASE64_STANDARD.encode(include_bytes!("../fixtures/photos/cars.jpg"));
    for (request, expected, text) in [
        (json!({ "picture": photo }), "200", r#""kind":"cars""#),
        (json!({ "picture": "?" }), "400", "the request cannot be read"),
        (json!({ "picture": "AAAA" }), "400", "the picture cannot be read"),
        (json!({ "picture": photo, "hints": { "corners": "0,0 9,0 0,9 9,9" } }), "400", "cross"),
        (json!({ "picture": photo, "hints": { "size": { "width": 9999, "height": 3 } } }), "400", "9999x3"),
    ] {
        let answer = response(server.send("POST /api/v1/boards", &server.own_host(), &request.to_string()));
        assert!(status(&answer) == expected && answer.contains(text), "{answer}");
    }
}

#[test]
fn every_response_has_a_strict_policy() {
    let server = Server::start("");
    for path in ["/", "/main.js", "/missing"] {
        let response = server.get(path);
        let policy =
            response.lines().find_map(|line| line.strip_prefix("content-security-policy: ")).unwrap();
        assert!(policy.starts_with("default-src 'none'") && policy.contains("frame-ancestors 'none'"));
        assert!(!policy.contains("unsafe") && !policy.contains('*'), "{policy}");
    }
}

#[test]
fn no_request_names_a_file() {
    let server = Server::start("");
    assert_eq!(status(&server.get("/locales/page.json")), "200");
    for path in ["/Cargo.toml", "/../Cargo.toml", "/%2e%2e/Cargo.toml", "/locales/../Cargo.toml"] {
        assert_eq!(status(&server.get(path)), "404", "{path}");
    }
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(b"1 2 3/4 5 6/7 0 8").unwrap();
    let path = file.path().to_str().unwrap();
    assert_eq!(run(&format!("tiles solve \"{path}\"")).code, 0);
    for puzzle in [
        json!({ "family": "tiles", "text": path }),
        json!({ "family": "tiles", "text": "123456780", "goal": path }),
    ] {
        let request = json!({ "puzzle": puzzle, "ask": { "kind": "inspect" } }).to_string();
        assert!(
            response(server.send(ENGINE, &server.own_host(), &request)).contains(r#""code":"unknown-token""#)
        );
    }
}

#[test]
fn a_dropped_client_frees_its_search_slot() {
    let server = Server::start("");
    let mut running: Vec<_> = (0..4).map(|_| server.search_hardest("idastar")).collect();
    running.iter().for_each(await_progress);
    let waiting = server.ask("123456708", solve("astar"));

    // With every slot taken a move is still answered, and a search is not.
    let moved = response(server.ask("123456708", json!({ "kind": "play", "moves": "R" })));
    assert!(moved.contains(r#""solved":true"#), "{moved}");
    std::thread::sleep(Duration::from_millis(200));
    let mut early = [0; 4096];
    let length = waiting.peek(&mut early).unwrap();
    assert!(!String::from_utf8_lossy(&early[..length]).contains("done"));

    running.pop();
    assert!(response(waiting).contains(r#""status":"solved""#));
}

#[test]
fn a_search_keeps_to_the_memory_limit() {
    let server = Server::start("--max-memory 16");
    assert!(response(server.search_hardest("bfs")).contains(r#""limit":"memory""#));
}

#[test]
fn a_crowd_of_searches_is_answered_though_half_of_it_leaves() {
    let server = Server::start("--max-memory 16");
    let crowd: Vec<_> = (0..200).map(|_| server.search_hardest("bfs")).collect();
    let staying: Vec<_> = crowd.into_iter().step_by(2).collect();
    assert_eq!(status(&server.get("/")), "200");
    let answers: Vec<String> = staying.into_iter().map(response).collect();
    assert!(answers.iter().any(|answer| status(answer) == "200"));
    for answer in answers {
        assert!(status(&answer) == "503" || answer.contains(r#""limit":"memory""#), "{answer}");
    }
    assert!(response(server.ask("123456708", solve("astar"))).contains(r#""status":"solved""#));

    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        let status = std::fs::read_to_string(format!("/proc/{}/status", server.child.id())).unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        let kilobytes: u64 = peak.trim_end_matches("kB").trim().parse().unwrap();
        // The allowance leaves out the program and its connections, which take up to 30 MB in a test build.
        // Four searches that each had the allowance to themselves would take 64 MB.
        assert!(kilobytes < (16 + 36) << 10, "{peak}");
    }
}

#[test]
fn a_taken_port_is_named() {
    let server = Server::start("");
    let second = run(&format!("serve --no-open --port {}", server.host.rsplit(':').next().unwrap()));
    assert_ne!(second.code, 0);
    assert!(second.err.contains(&server.host), "{}", second.err);
}

#[test]
fn moves_are_counted_after_their_repeats() {
    let server = Server::start("");
    let tiles: Vec<String> = (1..128).chain([0]).map(|tile| tile.to_string()).collect();
    let board = format!("{}/{}", tiles[..64].join(" "), tiles[64..].join(" "));
    let narrate =
        |times| response(server.ask(&board, json!({ "kind": "narrate", "moves": "L63R63".repeat(times) })));
    assert!(narrate(690_000).contains("too-large"));
    assert_eq!(narrate(2).matches("\"path\"").count(), 252);
}

#[test]
fn a_picture_too_large_for_the_page_is_refused_from_its_header() {
    let server = Server::start("");
    for (side, code) in [(1025, "too-large"), (1024, "unknown-token")] {
        // It has no pixels, which only reading them would show.
        let mut file = Vec::new();
        png::Encoder::new(&mut file, side, side).write_header().unwrap();
        let puzzle = json!({ "family": "maze", "text": "", "bytes": file });
        let request = json!({ "puzzle": puzzle, "ask": { "kind": "play", "moves": "" } });
        let answer = response(server.send(ENGINE, &server.own_host(), &request.to_string()));
        assert!(answer.contains(code), "{answer}");
    }
    let puzzle = json!({ "family": "maze", "text": "P5 6000 5000 255 " });
    let request = json!({ "puzzle": puzzle, "ask": { "kind": "picture", "taps": [null, null] } });
    let answer = response(server.send(ENGINE, &server.own_host(), &request.to_string()));
    assert!(answer.contains("too-large"), "{answer}");
}

#[test]
fn stalled_uploads_are_few_and_are_ended_while_moves_go_on() {
    let server = Server::start("");
    let stall = |_| {
        let mut stream = TcpStream::connect(&server.host).unwrap();
        stream.set_read_timeout(Some(READ_TIMEOUT)).unwrap();
        write!(stream, "{ENGINE} HTTP/1.1\r\n{}\r\nContent-Length: 4000000\r\n\r\n", server.own_host())
            .unwrap();
        stream
    };
    let stalled: Vec<TcpStream> = (0..12).map(stall).collect();
    assert_eq!(status(&response(server.ask("123456708", json!({ "kind": "play", "moves": "R" })))), "200");
    let mut statuses: Vec<String> =
        stalled.into_iter().map(|stream| status(&response(stream)).to_owned()).collect();
    statuses.sort();
    assert_eq!(statuses, [&["408"; 8][..], &["503"; 4]].concat());
}

#[test]
fn on_the_local_network_every_request_needs_the_token() {
    let mut server = Server::start("--lan");
    let (address, query) =
        server.host.split_once('/').map(|(address, query)| (address.to_owned(), query.to_owned())).unwrap();
    server.host = format!("127.0.0.1:{}", address.split(':').nth(1).unwrap());
    assert_eq!(query.strip_prefix("?token=").unwrap().len(), 32);
    assert_ne!(Server::start("--lan").host.split_once('/').unwrap().1, query);

    let page = server.get(&format!("/{query}"));
    assert_eq!(status(&page), "200");
    assert!(address.starts_with("127.") || page.contains(&format!(r#"content="http://{address}/{query}""#)));
    let cookie = page.split("set-cookie: ").nth(1).unwrap().split(';').next().unwrap();
    let body = json!({ "puzzle": { "family": "tiles", "text": "123456708" }, "ask": { "kind": "inspect" } });
    for line in ["GET /", "GET /main.js", "GET /?token=", ENGINE] {
        let answer = |headers: &str| {
            let headers = format!("Host: teacher.local:1{headers}");
            let body = if line == ENGINE { body.to_string() } else { String::new() };
            status(&response(server.send(line, &headers, &body))).to_owned()
        };
        assert_eq!(answer(""), "403", "{line}");
        assert_eq!(answer(&format!("\r\nCookie: {}", &cookie[..cookie.len() - 1])), "403", "{line}");
        assert_eq!(
            answer(&format!("\r\nCookie: a=b; {cookie}\r\nOrigin: http://other.example")),
            "403",
            "{line}"
        );
        assert_eq!(
            answer(&format!("\r\nCookie: a=b; {cookie}\r\nOrigin: http://teacher.local:1")),
            "200",
            "{line}"
        );
    }
}
