//! Every reader of the engine. An input's first byte chooses one, and the rest is its fields, parted by NULs.

#![no_main]

use std::sync::LazyLock;
use std::time::Duration;

use huarong::search::Limits;
use huarong::{Cache, Engine, Solver};
use serde_json::{Value, json};

/// Searches end at once, so that the time goes to reading.
const SECONDS: f64 = 0.005;
const NODES: u64 = 30;

static ENGINE: LazyLock<Engine> = LazyLock::new(|| {
    let limits = Limits::new().threads(1).max_memory_mb(16).max_nodes(NODES);
    let limits = limits.timeout(Duration::from_secs_f64(SECONDS));
    Engine::new(Solver::new().cache(Cache::in_memory()).limits(limits))
});

fn answer(mut request: Value) -> Value {
    // A method's own limits replace the engine's.
    if let Some(Value::Object(method)) = request.pointer_mut("/ask/method") {
        method.insert("max_nodes".into(), NODES.into());
        method.insert("timeout".into(), SECONDS.into());
    }
    serde_json::from_str(&ENGINE.answer_json(&request.to_string(), drop)).expect("the answer is JSON")
}

fn inspect(puzzle: &Value) -> Option<Value> {
    let answer = answer(json!({ "puzzle": puzzle, "ask": { "kind": "inspect" } }));
    answer.get("done").cloned()
}

/// Whatever is read must be written in a form that reads back the same, and must take or refuse any moves.
fn puzzle(family: &str, fields: &[u8]) {
    let mut fields = fields.splitn(3, |&byte| byte == 0);
    let bytes = fields.next().unwrap_or_default();
    let (moves, goal) =
        (fields.next().map(String::from_utf8_lossy), fields.next().map(String::from_utf8_lossy));
    let goal_key = if family == "maze" { "to" } else { "goal" };
    let puzzle = json!({ "family": family, "text": "", "bytes": bytes, goal_key: goal });
    let Some(first) = inspect(&puzzle) else { return };

    // A maze's `start` is a cell, and its text marks no ends. The other families ignore `from`.
    let written =
        json!({ "family": family, "text": first["text"], "from": first["start"], goal_key: first["goal"] });
    let second = inspect(&written).unwrap_or_else(|| panic!("{written} does not read back"));
    assert_eq!((&first["start"], &first["goal"]), (&second["start"], &second["goal"]));

    if let Some(moves) = moves {
        answer(json!({ "puzzle": puzzle, "ask": { "kind": "play", "moves": moves } }));
    }
}

fn formula(text: &[u8]) {
    let method = json!({ "algorithm": "astar", "heuristic": String::from_utf8_lossy(text) });
    let ask = json!({ "kind": "solve", "moves": "", "method": method, "watch": 5 });
    answer(json!({ "puzzle": { "family": "tiles", "text": "283164705", "goal": "spiral" }, "ask": ask }));
}

fn request(text: &[u8]) {
    match serde_json::from_slice(text) {
        Ok(request) => drop(answer(request)),
        Err(_) => drop(ENGINE.answer_json(&String::from_utf8_lossy(text), drop)),
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| match input {
    [b'T', rest @ ..] => puzzle("tiles", rest),
    [b'B', rest @ ..] => puzzle("blocks", rest),
    [b'M', rest @ ..] => puzzle("maze", rest),
    [b'F', rest @ ..] => formula(rest),
    [b'R', rest @ ..] => request(rest),
    _ => {}
});
