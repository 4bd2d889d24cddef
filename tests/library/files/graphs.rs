//! Graphs as courses and programs write them.

use huarong::ErrorCode::*;
use huarong::graph::{Puzzle, ReadOptions};
use huarong::{Error, Reading};

use super::{assert_refused, notes};

fn read(text: &str) -> Result<Reading<Puzzle>, Error> {
    Puzzle::read(text.as_bytes(), &ReadOptions::new())
}

#[test]
fn each_form_gives_the_same_children_in_the_same_order() {
    for (text, h) in [
        ("S -> G 3\nS->A: 1.5 # short\nA → G (1)\nh:\nS 2", Some(2.0)),
        ("My graph\nS G 3\nS A 1.5\nA G 1\nh(S) = 2, h(A) = 1", Some(2.0)),
        ("3 3\nS-G 3\nS-A 1.5\nA-G 1", None),
        ("weight;from;to\r\n3;S;G\r\n1,5;S;A\r\n1;A;G\r\n;;\r\nnode;h\r\nS;2", Some(2.0)),
        ("起点，终点，代价\nS，G，3\nS，A，1.5\nA，G，1", None),
        ("| a | b | km |\n|---|---|---|\n| S | G | 3 |\n| S | A | 1.5 |\n| A | G | 1 |", None),
        ("\tS\tG\tA\nS\t\t3\t1.5\nG\t3\t\t1\nA\t1.5\t1\t", None),
        ("   S G A\nS  0 3 1.5\nG  inf 0 -\nA  0 1 0\nh:\nS: 2", Some(2.0)),
        (r#"{"S": {"G": 3, "A": 1.5}, "A": {"G": 1}}"#, None),
        (
            r#"{"directed": true, "graph": {}, "nodes": [{"id": "S", "h": 2}], "links": [{"source": "S", "target": "G", "weight": 3}, {"source": "S", "target": "A", "weight": 1.5}]}"#,
            Some(2.0),
        ),
        (
            "graph = {\n  'S': [('G', 3), ('A', 1.5)],  # two\n  'A': [('G', 1)],\n}\nheuristic = {'S': 2}",
            Some(2.0),
        ),
        ("S: G 3, A 1.5\nA: G 1", None),
        ("S: G(3) A(1.5)\nA: G(1)\nG:", None),
        ("S,G,A\n0,3,1.5\n3,0,1\n1.5,1,0", None),
        ("g = {'S': {'G': 3, 'A': 1.5}}\nh = {'S': 2, 'A': float('inf')}", Some(2.0)),
        ("[('S', 'G', 3), ('S', 'A', 1.5)]", None),
        (
            "/* c */ digraph 图 {\n rankdir=LR; edge [weight=3]\n S [h=2]; S -> G\n S -> {A} [label=\"1.5\"] // c\n}",
            Some(2.0),
        ),
        (
            "class: \"GraphSearchTest\"\ngraph: \"\"\"\nstart_state: S\ngoal_states: G\nS 0:S->G G 3\nS Right A 1.5\n\"\"\"\nheuristic: \"\"\"\nS 2\n\"\"\"",
            Some(2.0),
        ),
    ] {
        let puzzle = read(text).unwrap_or_else(|error| panic!("{text}: {error}")).puzzle;
        assert_eq!(Vec::from_iter(puzzle.graph().children("S")), [("G", 3.0), ("A", 1.5)], "{text}");
        assert_eq!(
            (puzzle.graph().estimate("S"), puzzle.start(), puzzle.goals()),
            (h, "S", vec!["G"]),
            "{text}"
        );
    }
}

#[test]
fn what_is_assumed_is_noted() {
    assert!(notes(&read("S A\nA G").unwrap()).contains("each costs 1"));
    assert!(notes(&read("S G 2\nS G 1").unwrap()).contains("took the cheapest"));
    assert!(notes(&read("S G 2\nh:\nS 1").unwrap()).contains("h = 0 where none is given: G"));
    let options = ReadOptions::new().from("锡比乌").to("Iasi");
    let reading = Puzzle::read(b"romania", &options).unwrap();
    assert_eq!((reading.puzzle.start(), reading.puzzle.graph().estimate("Arad")), ("Sibiu", None));
}

#[test]
fn numbered_nodes_are_not_taken_for_sizes_or_costs() {
    let children = |text: &str, node| {
        let puzzle = Puzzle::read(text.as_bytes(), &ReadOptions::new().from("1").to("2")).unwrap().puzzle;
        Vec::from_iter(puzzle.graph().children(node).map(|(name, cost)| format!("{name}:{cost}"))).join(" ")
    };
    assert_eq!(children("5 4\n1 2\n2 3\n3 4\n1 5", "5"), "1:1");
    assert_eq!(children("0: 1 2\n1: 2 3\n2: 3 0", "1"), "2:1 3:1");
    assert_eq!(children("[[0,1,2,0],[1,0,4,0],[2,4,0,1],[0,0,1,0]]", "1"), "0:1 2:4");
    assert_eq!(read("graph LR\nS --> G").unwrap().puzzle.graph().nodes().len(), 2);
    assert!(notes(&read(r#"[{"from": "S", "to": "G", "km": 3}]"#).unwrap()).contains("“km”"));
}

#[test]
fn a_slip_is_refused_with_its_place() {
    assert_refused(read("S A 1\nA G x"), BadCost, &["line 2", "“x”"]);
    assert_refused(read("S A x\nA G 1"), BadCost, &["line 1"]);
    assert_refused(read("S -> A\nA -> G 1"), BadCost, &["line 1", "no cost"]);
    assert_refused(read("S -> G NaN"), BadCost, &["NaN"]);
    assert_refused(read("S -> G 1,5"), BadCost, &["1,5"]);
    assert_refused(read("S G 1\nh:\nS -1"), BadCost, &["line 3"]);
    assert_refused(read("S G 1\nh:\nQ 1"), UnknownName, &["line 3", "Q"]);
    assert_refused(read("S A 1\nNew York G 2"), UnknownToken, &["line 2", "quotes"]);
    assert_refused(read(",S,A,G\nS,0,1,3\nA,1,0\nG,3,1,0"), RaggedRows, &["line 3"]);
    assert_refused(read("0 1 3\n1 0 1\n3 1 0"), Ambiguous, &["--format"]);
    assert_refused(read("[[0,1,2],[1,0,1],[2,1,0]]"), Ambiguous, &["--format"]);
    assert_refused(read("S\tG\t1,000"), BadCost, &["1,000"]);
    assert_refused(read("S <- A 1\nA -> G 2"), UnknownToken, &["line 1"]);
    assert_refused(read("digraph {\n S -> \n}"), UnknownToken, &["line 3"]);
    assert_refused(read("{\"S\": {\"G\": 1}"), UnknownToken, &["line 1"]);
    assert_refused(read(&format!("digraph {}", "{".repeat(9999))), UnknownToken, &["line 1"]);
    assert_refused(read("A B 1"), NoStart, &["--from"]);
    assert_refused(read("rumania"), UnknownName, &["romania"]);
}
