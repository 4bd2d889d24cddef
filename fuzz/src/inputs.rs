//! Every reader. An input's first byte chooses one, and the rest is its fields, parted by NULs.

#![no_main]

use std::collections::BTreeSet;
use std::io::{Cursor, Write};
use std::sync::LazyLock;
use std::time::Duration;

use huarong::play::Answers;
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

/// A graph, and then a file of h and the value of `--columns`.
fn graph(fields: &[u8]) {
    let mut fields = fields.splitn(3, |&byte| byte == 0);
    let bytes = fields.next().unwrap_or_default();
    let [estimates, columns] =
        [(); 2].map(|()| fields.next().filter(|text| !text.is_empty()).map(String::from_utf8_lossy));
    let puzzle = json!({
        "family": "graph", "text": "", "bytes": bytes, "estimates": estimates, "columns": columns,
        "any_start": true, "any_goal": true, "case_sensitive": false,
    });
    let Some(first) = inspect(&puzzle) else { return };
    let written = json!({ "family": "graph", "text": first["text"], "case_sensitive": false });
    let second = inspect(&written).unwrap_or_else(|| panic!("{written} does not read back"));
    let lines = |inspection: &Value| {
        let lines = inspection["text"].as_str().unwrap_or_default().lines().skip(2);
        BTreeSet::from_iter(lines.map(str::to_owned))
    };
    assert_eq!((&first["start"], lines(&first)), (&second["start"], lines(&second)));
}

/// A program's output, as the expansions and as the answer of a puzzle of each family.
fn log(text: &[u8]) {
    let text = String::from_utf8_lossy(text);
    for (family, puzzle) in [
        ("graph", "romania"),
        ("graph", "S A 1\nA H 1\nH 1 1\n1 G 1\nH G 3"),
        ("tiles", "123456078"),
        ("blocks", "AB./CD./... -> .../.../..A"),
        ("maze", "S../.#./..G"),
    ] {
        let puzzle = json!({ "family": family, "text": puzzle });
        answer(json!({ "puzzle": puzzle, "ask": { "kind": "grade", "method": {}, "expansions": text } }));
        answer(json!({ "puzzle": puzzle, "ask": { "kind": "play", "moves": text } }));
    }
}

fn class_sheet(text: &[u8]) {
    if let Ok(answers) = Answers::read(&String::from_utf8_lossy(text), None) {
        for answer in &answers.rows {
            assert!(answers.parts(answer).iter().flatten().all(|part| !part.is_empty()));
        }
    }
}

/// The XML of a worksheet, in an archive that is sound, since changed bytes would only fail its checksums.
fn workbook(sheet: &[u8]) {
    const RELATION: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let relation = |kind: &str, target: &str| {
        format!(
            r#"<Relationships><Relationship Id="r" Type="{RELATION}/{kind}" Target="{target}"/></Relationships>"#
        )
    };
    let book =
        format!(r#"<workbook xmlns:r="{RELATION}"><sheets><sheet name="a" r:id="r"/></sheets></workbook>"#);
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in [
        ("_rels/.rels", relation("officeDocument", "xl/workbook.xml").as_bytes()),
        ("xl/_rels/workbook.xml.rels", relation("worksheet", "worksheets/sheet1.xml").as_bytes()),
        ("xl/workbook.xml", book.as_bytes()),
        ("xl/worksheets/sheet1.xml", sheet),
    ] {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).expect("the name is new");
        archive.write_all(content).expect("memory can be written");
    }
    drop(huarong::read_text(archive.finish().expect("memory can be written").get_ref()));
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
    [b'N', rest @ ..] => drop(huarong::maze::Map::read(rest, &Default::default())),
    [b'G', rest @ ..] => graph(rest),
    [b'L', rest @ ..] => log(rest),
    [b'C', rest @ ..] => class_sheet(rest),
    [b'X', rest @ ..] => workbook(rest),
    [b'F', rest @ ..] => formula(rest),
    [b'R', rest @ ..] => request(rest),
    _ => {}
});
