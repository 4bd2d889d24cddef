//! Graphs as courses and programs write them.

mod properties;

use huarong::ErrorCode::*;
use huarong::graph::{Format, Puzzle, ReadOptions};
use huarong::{Error, Reading};

use super::{assert_refused, notes};
use crate::solver;

fn read(text: &str) -> Result<Reading<Puzzle>, Error> {
    read_with(text, ReadOptions::new())
}

fn read_with(text: &str, options: ReadOptions) -> Result<Reading<Puzzle>, Error> {
    Puzzle::read(text.as_bytes(), &options)
}

fn between(from: &str, to: &str) -> ReadOptions {
    ReadOptions::new().from(from).to(to)
}

#[track_caller]
fn assert_costs(text: &str, options: ReadOptions, wanted: Option<f64>) {
    let puzzle = read_with(text, options).unwrap_or_else(|error| panic!("{text}\n{error}")).puzzle;
    assert_eq!(solver().solve(&puzzle).unwrap().solution().map(|solution| solution.cost), wanted, "{text}");
}

const GRAPHML: &str = r#"<?xml version="1.0"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
  <key id="w" for="edge" attr.name="weight"><default>3</default></key>
  <key id="e" for="node" attr.name="h"/>
  <graph edgedefault="directed">
    <node id="S"><data key="e">2</data></node> <node id="G"/> <node id="A"/>
    <edge source="S" target="G"/>
    <edge source="A" target="S" directed="false"><data key="w">1.5</data></edge>
  </graph>
</graphml>"#;

#[test]
fn each_form_gives_the_same_children_in_the_same_order() {
    let without_h = [
        "3 3\nS-G 3\nS-A 1.5\nA-G 1",
        "起点，终点，代价\nS，G，3\nS，A，1.5\nA，G，1",
        "S－＞G　３\nS－＞A：１．５",
        "| a | b | km |\n|---|---|---|\n| S | G | 3 |\n| S | A | 1.5 |\n| A | G | 1 |",
        ",source,target,weight\n0,S,G,3\n1,S,A,1.5",
        "\"from\" \"to\" \"cost\"\n\"1\" \"S\" \"G\" 3\n\"2\" \"S\" \"A\" 1.5",
        "Roads from S to G\n\nid;From node;To node;Lanes;Length (km);Note\n;S;G;2;3;\"a;\nb\"\n7;S;A;1;1,5;",
        "sep=;\n,,\nS;G;3\nS;A;1,5",
        "S G 3\nS A 1,5",
        "S G {'weight': 3, 'length': 9}\nS A {'weight': np.float64(1.5)}",
        "\tS\tG\tA\nS\t\t3\t1.5\nG\t3\t\t1\nA\t1.5\t1\t",
        "town,S,G,A\nA,1.5,1,0\nS,0,3,1.5\nG,3,0,-1",
        "S,G,A\n0,3,1.5\n3,0,1\n1.5,1,0",
        "S: G 3, A 1.5\nA: G 1",
        "S: G(3) A(1.5)\nA: G(1)\nG:",
        "S: [(G, 3), (A, 1.5)]",
        "S -> G(3), A(1.5)",
        "S -> G, 3\nS -> A, 1.5",
        r#"{"S": {"G": 3, "A": 1.5}, "A": {"G": 1}}"#,
        r#"{"S": {"G": {"0": {"length": 4}, "1": {"length": 3}}, "A": {"0": {"length": 1.5}}}}"#,
        r#"{"nodes": [{"name": "S"}, {"name": "G"}, {"name": "A"}], "links": [{"source": 0, "target": 1, "value": 3}, {"source": 0, "target": 2, "value": 1.5}]}"#,
        r#"{"nodes": ["S", "G", "A", "B"], "matrix": [[0, 3, 1.5, 0], [0, 0, 0, 0], [0, 1, 0, 0], [0, 0, 0, 0]]}"#,
        "```python\nimport math\n[('S', 'G', 3), ('S', 'A', 1.5)]\n```",
        "(S, G, 3)\n(S, A, 1.5)",
    ];
    let with_h = [
        "S -> G 3\nS->A: 1.5 # short\nA → G (1)\nh:\nS 2",
        "My graph\nS G 3\nS A 1.5\nA G 1\nh(S) = 2, h(A) = 1",
        "weight;from;to\r\n3;S;G\r\n1,5;S;A\r\n1;A;G\r\n;;\r\nnode;h\r\nS;2",
        "   S G A\nS  0 3 1.5\nG  inf 0 -\nA  - 1 0\nh:\nS: 2",
        r#"{"directed": true, "graph": {"node_default": {}}, "nodes": [{"id": "S", "h": 2}], "links": [{"source": "S", "target": "G", "weight": 3}, {"source": "S", "target": "A", "weight": 1.5}]}"#,
        "graph = {\n  'S': [('G', 3), ('A', 1.5)],  # two\n  'A': [('G', 1)],\n}\nheuristic = {'S': 2}",
        "g = {'S': {'G': 3, 'A': 1.5}}\nh = {'S': 2, 'A': float('inf')}",
        "/* c */ digraph 图 {\n rankdir=LR; edge [weight=3]\n S [h=2]; S -> G\n S -> {A} [label=\"1.5\"] // c\n}",
        "class: \"GraphSearchTest\"\ngraph: \"\"\"\nstart_state: S\ngoal_states: G\nS 0:S->G G 3\nS Right A 1.5\n\"\"\"\nheuristic: \"\"\"\nS 2\n\"\"\"",
        GRAPHML,
    ];
    let forms = without_h.map(|text| (text, None)).into_iter().chain(with_h.map(|text| (text, Some(2.0))));
    for (text, h) in forms {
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
fn what_was_read_and_assumed_is_said() {
    let summary = |text| read(text).unwrap().puzzle.summary().to_string();
    assert_eq!(
        summary("from,to,km,lanes\nS,A,1,2\nA,G,2,2"),
        "A graph of 3 nodes and 2 edges, from S to G. Every edge leads both ways. The costs are those under “km”."
    );
    assert!(summary("S -> A 1\nA -- G 1").ends_with("1 of the edges leads one way, and the rest both."));
    assert!(notes(&read("S A\nA G").unwrap()).contains("each costs 1"));
    assert!(notes(&read("S G 2\nS G 1").unwrap()).contains("took the cheapest"));
    assert!(notes(&read("S G 2\nh:\nS 1").unwrap()).contains("h = 0 where none is given: G"));
    let reading = read_with("romania", between("锡比乌", "Iasi")).unwrap();
    assert_eq!((reading.puzzle.start(), reading.puzzle.graph().estimate("Arad")), ("Sibiu", Some(382.0)));
}

#[test]
fn numbered_nodes_are_not_taken_for_sizes_or_costs() {
    let children = |text: &str, node| {
        let puzzle =
            read_with(text, between("1", "2")).unwrap_or_else(|error| panic!("{text}: {error}")).puzzle;
        Vec::from_iter(puzzle.graph().children(node).map(|(name, cost)| format!("{name}:{cost}"))).join(" ")
    };
    assert_eq!(children("5 4\n1 2\n2 3\n3 4\n1 5", "5"), "1:1");
    assert_eq!(children("0: 1 2\n1: 2 3\n2: 3 0", "1"), "2:1 3:1");
    assert_eq!(children("0: 1 4, 2 3\n1: 2 7", "1"), "2:7");
    assert_eq!(children("0 -> 1\n1 -> 2, 3", "1"), "2:1 3:1");
    assert_eq!(children("0,1,4\n1,2,5\n2,0,3", "1"), "0:4 2:5");
    assert_eq!(children("source,target,weight\n0.0,1.0,2.0\n1.0,2.0,5.0", "1.0"), "0.0:2 2.0:5");
    assert_eq!(children("c roads\np sp 3 2\na 1 2 4\na 3 1 7", "1"), "2:4");
    for matrix in [
        "[[0,1,2,0],[1,0,4,0],[2,4,0,1],[0,0,1,0]]",
        "m = np.array([[0 1 2 0]\n [1 0 4 0]\n [2 4 0 1]\n [0 0 1 0]], dtype=int)",
        "int m[4][4] = {{0,1,2,INF},{1,0,4,INF},{2,4,0,1},{INF,INF,1,0}};",
        "A = [0 1 2 0; 1 0 4 0; 2 4 0 1; 0 0 1 0];",
        "My roads\n4\n0, 1, 2, 0,\n1, 0, 4, 0,\n2, 4, 0, 1,\n0, 0, 1, 0,",
        "0,1,2,3\n0,1,2,0\n1,0,4,0\n2,4,0,1\n0,0,1,0",
        ",0,1,2\n0,0.0,1.0,2.0\n1,1.0,0.0,4.0\n2,2.0,4.0,0.0",
    ] {
        assert_eq!(children(matrix, "1"), "0:1 2:4", "{matrix}");
    }
}

#[test]
fn a_node_may_be_called_as_a_section_is() {
    assert_costs("S: A 1, H 2\nA: G 9\nH: G 1", ReadOptions::new(), Some(3.0));
    assert_costs("S: H, A\nH:\nA: B\nB: G", ReadOptions::new(), Some(3.0));
    assert_costs("H: A 1\nA: G 1", between("H", "G"), Some(2.0));
    assert_costs("Start: A 1, at 2\nA: Goal 9\nat: Goal 1\nGoal:", ReadOptions::new(), Some(3.0));
    assert_costs(",start,goal,to\nstart,0,9,1\ngoal,9,0,1\nto,1,1,0", ReadOptions::new(), Some(2.0));
    assert_costs(r#"{"S": {"graph": {"w": 1}}, "graph": {"G": {"w": 1}}}"#, ReadOptions::new(), Some(2.0));
    assert_costs("from,to,cost\nS,Gate #4,1\nGate #4,a -> b,1\na -> b,G,1", ReadOptions::new(), Some(3.0));
    assert_eq!(
        read("from,to,cost\nS,\"张，三\",1\n\"张，三\",G,1").unwrap().puzzle.graph().nodes()[1],
        "张，三"
    );
}

#[test]
fn dot_is_read_as_graphviz_reads_it() {
    for (text, cost) in [
        ("digraph { S -> A [len=3, label=1]; A -> G [len=3, label=1]; S -> G [len=1, label=5] }", 2.0),
        ("digraph { S -> G [len=3] }", 1.0),
        ("digraph { S -> G [weight=10, label=2] }", 2.0),
        ("digraph { S -> G [weight=10, label=road] }", 10.0),
        ("digraph { S -> G [cost=4, penwidth=2] }", 4.0),
        ("Digraph { Edge [weight=5]; S -> A; A -> G }", 10.0),
        (
            "digraph { edge [label=2]; subgraph a { edge [label=5]; S -> A } A -> B; subgraph a { B -> G } }",
            12.0,
        ),
        ("digraph { B, S -> A, G }", 1.0),
        ("digraph { S -> G [label=1] [label=7] }", 7.0),
        ("strict graph { S -- G [label=1]; G -- S [label=7]; S -- G }", 7.0),
        ("digraph { S -> A -> G [label=3]; S -> G [label=1, style=\"bold,invis\"] }", 6.0),
        ("digraph { S:n -> G:p:s [label=\"1\" + \"2\"] }", 12.0),
        ("digraph { S [label=<<b>{</b>>]; S -> G [label=<<i>4</i>>] }", 4.0),
        ("digraph { S -> \"node\"; G -> \"no\\\nde\" [dir=back] }", 2.0),
        ("graph\n{\n# 1 \"x\"\n G -- S [weight=1e-05] }", 1e-5),
    ] {
        assert_costs(text, ReadOptions::new(), Some(cost));
    }
    assert_refused(read("digraph { S -> G [label=\"4 km\"] }"), BadCost, &["4 km"]);
    assert_refused(read("digraph { S -> G [xlabel=4] }"), Ambiguous, &["cost=xlabel"]);
    assert_refused(read("graph { S -> G }"), UnknownToken, &["column 11", "digraph"]);
    assert_refused(read("digraph { S -> G } digraph { S -> A }"), UnknownToken, &["column 20"]);
}

#[test]
fn a_doubt_is_refused_with_the_option_that_settles_it() {
    let options = ReadOptions::new;
    for (text, words, options, cost) in [
        ("from,to,km,minutes\nS,G,1,7", "--columns cost=", options().cost("minutes"), Some(7.0)),
        ("from,to,cost\nS,G,", "cost=none", options().cost("none"), Some(1.0)),
        ("from,to,toll\nS,G,7", "cost=toll", options().cost("none"), Some(1.0)),
        (r#"[{"from": "S", "to": "G", "toll": 3}]"#, "cost=toll", options().cost("toll"), Some(3.0)),
        ("S a 1\nA G 1\nS G 5", "--case-sensitive", options().case_sensitive(true), Some(5.0)),
        (",S,A,G\nS,0,4,9999\nA,4,0,9999\nG,9999,9999,0", "--no-edge 9999", options().no_edge("9999"), None),
        (",S,A,G\nS,0,0,inf\nA,0,0,2\nG,inf,2,0", "--no-edge inf", options().no_edge("inf"), Some(2.0)),
        (r#"{"S": {"S": 0, "G": 0}, "G": {"S": 0, "G": 0}}"#, "--no-edge 0", options().no_edge("0"), None),
        (",S,A,G\nS,0,1,5\nA,,0,1\nG,,,0", "--directed", options().directed(true), Some(2.0)),
        ("A directed graph\nG S 1", "--directed", options().directed(true), None),
        ("S,1,1\nG,3,6\nS,G,4", "--format edges", options().format(Format::Edges), Some(4.0)),
        ("3 2 1\n1 2 6\n2 3 7", "--format edges", between("1", "3").format(Format::Edges), Some(7.0)),
        ("0 1 3\n1 0 1\n3 1 0", "--format matrix", between("0", "2").format(Format::Matrix), Some(2.0)),
        ("[[0,1,3],[1,0,1],[3,1,0]]", "--format matrix", between("0", "2").format(Format::Matrix), Some(2.0)),
    ] {
        assert_refused(read(text), Ambiguous, &[words]);
        assert_costs(text, options, cost);
    }
    assert_costs("a,b,km,minutes\nS,G,1,7", options().columns("from=a,to=b,cost=minutes"), Some(7.0));
    assert_costs("S a 1\nA G 1\nS G 5\nnodes: a, A", options(), Some(5.0));
    assert_costs(
        "Source,Target,Type,Label,Weight\nG,S,Directed,7,1\nG,S,Undirected,8,4",
        options(),
        Some(4.0),
    );
    assert_costs("from;to;cost\nS;A;1,250\nA;G;0,5", options(), Some(1.75));
}

#[test]
fn an_edge_with_a_slip_is_no_title() {
    for text in [
        "S A 1km\nA G 1km\nS G 5",
        "S到A 1\nA到G 2\nS G 5",
        "北京到天津 1\n天津到上海 2\n北京 上海 5",
        "Alder Birch 1 km\nBirch Fir 1 km\nAlder Fir 5",
        "Alder Birch\nBirch Fir\nAlder Fir 5",
        "S A near\nA G near\nS G 5",
    ] {
        assert_refused(read(text), UnknownToken, &["line 1", "title"]);
    }
    for title in
        ["A small graph", "A graph of 3 nodes", "Graph G", "Lab 3", "A* search", "Roads from S to G, 2026"]
    {
        assert_costs(&format!("{title}\nS A 1\nA G 1"), ReadOptions::new(), Some(2.0));
    }
}

#[test]
fn a_table_is_not_taken_for_each_nodes_children() {
    for text in [
        "{'from':['S','A'],'to':['A','G'],'cost':[1,2]}",
        "{'from':['S'],'to':['G']}",
        "{'a':['S','A'],'b':['A','G']}",
        r#"{"source":{"0":1,"1":2},"target":{"0":2,"1":3}}"#,
        r#"{"0":{"source":1,"target":2},"1":{"source":2,"target":3}}"#,
    ] {
        assert_refused(read(text), Ambiguous, &["orient='records'"]);
    }
    assert_costs("{'start':['u'],'u':['v'],'v':['goal']}", ReadOptions::new(), Some(3.0));
    assert_costs("{'S':['G','B'],'A':['G','B'],'G':[],'B':[]}", ReadOptions::new(), Some(1.0));
    for (text, name) in [
        (r#"{"columns":["source","target"],"index":[0],"data":[["S","G"]]}"#, "split"),
        (r#"{"schema":{"fields":[]},"data":[{"source":"S","target":"G"}]}"#, "'table'"),
        (r#"{"multigraph":false,"nodes":[{"id":"S"}],"adjacency":[[{"id":"S"}]]}"#, "adjacency_data"),
        (r#"{"data":[],"elements":{"nodes":[],"edges":[]}}"#, "Cytoscape"),
    ] {
        assert_refused(read(text), Unsupported, &[name]);
    }
}

#[test]
fn labels_and_neighbours_are_not_taken_for_edges() {
    for (text, words) in [
        ("[[1,3],[0,2],[1,3],[0,2]]", "neighbours"),
        ("\"\",\"V1\",\"V2\"\n\"1\",1,2\n\"2\",2,3\n\"3\",1,3", "id,from,to"),
        ("\"V1\" \"V2\"\n\"1\" 1 2\n\"2\" 2 3\n\"3\" 1 3", "id,from,to"),
        ("\"1\" 1 2\n\"2\" 2 3\n\"3\" 1 3", "id,from,to"),
        (",a,b\n0,1,2\n1,2,3", "id,from,to"),
        ("   a  b\n0  1  2\n1  2  3", "id,from,to"),
        ("0,1,2\n1,2,3\n2,1,3", "id,from,to"),
        ("0,0,1\n1,1,2\n2,0,2\n3,2,3", "id,from,to"),
        ("0,4,1\n1,3,2\n2,5,4\n3,2,5\n4,1,3\n5,3,4", "id,from,to"),
        ("0,1,2\n0,1,4\n1,2,1\n0,2,9", "header"),
        ("0,1,2\n0,3,1\n3,1,9\n1,4,1\n3,4,20", "header"),
        ("0,1\n0,3\n3,1\n1,4", "header"),
        ("0,4,2\n1,3,4\n2,5,3", "id,from,to"),
        ("0,1,2\n0,2,4.0\n1,2,1.5", "header"),
        ("0,1\nS,A\nA,G", "header"),
        ("Parent,Child\nS,A\nG,A", "header"),
        ("node,neighbors\nS,\"A,B\"\nA,G\nB,G", "header"),
    ] {
        assert_refused(read(text), Ambiguous, &[words, "--format edges"]);
    }
    assert_refused(read(",0,1,2\n0,0,1,4\n1,1,2,1\n2,0,2,9"), Ambiguous, &["header", "--format matrix"]);
    assert_costs("id,from,to\n\"1\",1,2\n\"2\",2,3\n\"3\",1,3", between("1", "3"), Some(1.0));
    assert_costs("0,1,2\n0,1,4\n1,2,1\n0,2,9", between("0", "2").format(Format::Edges), Some(3.0));
    assert_costs("[[1,3],[0,2],[1,3],[0,2]]", between("0", "1").format(Format::Edges), None);
    for (text, cost) in [
        ("0,1,2\n1,2,3", 3.0),
        ("1 2 5\n2 3 1", 5.0),
        ("My graph\n0 1 2\n1 2 3\n2 0 4", 3.0),
        ("0 1 2\n1 0 2\n1 2 3\n2 1 3", 3.0),
        ("0,1,4\n1,2,3\n2,3,1\n3,4,1\n4,5,1\n5,0,1", 3.0),
        ("\"1\",\"2\",5\n\"2\",\"3\",1", 5.0),
        ("[[0,1],[1,2],[2,0]]", 1.0),
        ("1.000000000000000000e+00 2.000000000000000000e+00 1.500000000000000000e+00", 1.5),
        ("array([[0, 1, 0, 5],\n       [1, 0, 7, 0],\n       [0, 7, 0, 9],\n       [5, 0, 9, 0]])", 7.0),
        ("\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n\"1\",0,3,0,5\n\"2\",3,0,1,0\n\"3\",0,1,0,1\n\"4\",5,0,1,0", 3.0),
        ("\"V1\" \"V2\" \"V3\" \"V4\"\n\"1\" 0 3 0 5\n\"2\" 3 0 1 0\n\"3\" 0 1 0 1\n\"4\" 5 0 1 0", 3.0),
    ] {
        assert_costs(text, between("1", "2"), Some(cost));
    }
}

#[test]
fn a_cost_with_a_unit_is_not_dropped() {
    assert_refused(read("起点,终点,耗时\nS,A,1分钟\nA,G,1分钟\nS,G,5分钟"), BadCost, &["line 2", "1分钟"]);
    assert_costs("起点,终点,耗时\nS,A,1\nA,G,1\nS,G,5", ReadOptions::new(), Some(2.0));
    for value in ["1 km", "1元", "$1", "0:10"] {
        let graphml =
            GRAPHML.replace("weight", "road").replace(">3<", &format!(">{value}<")).replace("1.5", value);
        for text in [
            format!("from,to,road\nS,G,{value}"),
            format!("digraph {{ S -> G [road=\"{value}\"] }}"),
            graphml,
        ] {
            assert_refused(read(&text), Ambiguous, &["cost=road"]);
        }
    }
    assert_costs("from,to,road,opened\nS,G,A1,2026-03-01", ReadOptions::new(), Some(1.0));
    assert_refused(
        read("digraph { S -> A -> G [label=2]; S -> G [label=\"5km\", weight=1] }"),
        BadCost,
        &["5km"],
    );
    assert_refused(read("S G 1e308"), BadCost, &["1e100"]);
}

#[test]
fn a_name_holds_no_cost_and_no_list() {
    for (text, words) in [
        ("S: A-1, G-5\nA: G-1\nG:", "“A-1”"),
        ("S -> A1, G5\nA -> G1\nG:", "“A1”"),
        ("{'S':['A',1,'G',5],'A':['G',1]}", "“1”"),
        ("S -1-> A\nA -1-> G\nS -> G", "“A -1”"),
        ("from,to\nS,\"A,B\"\nA,G\nB,G", "“A,B”"),
        ("起点,终点\nS,A、B\nA,G\nB,G", "“A、B”"),
        ("Start: A\nA: Goal", "--from"),
    ] {
        assert_refused(read(text), Ambiguous, &[words]);
    }
    assert_refused(read("S A G B\nA B\nB G"), UnknownToken, &["S: A G B"]);
    for (text, cost) in [
        ("S: S1, A\nS1: S11\nA: A1, G", 2.0),
        ("S: A1, G\nA: G\nA1:", 1.0),
        ("\"Start\": A\nA: Goal", 2.0),
        ("start: A\nA: Goal 4", 4.0),
        ("S：A 1\nA：G 2\nG：无", 3.0),
    ] {
        assert_costs(text, ReadOptions::new(), Some(cost));
    }
}

#[test]
fn a_direction_is_not_dropped() {
    for header in ["单行", "是否单行", "是否单向", "one_way_street"] {
        assert_costs(&format!("from,to,cost,{header}\nG,S,1,yes"), ReadOptions::new(), None);
    }
    assert_costs("from,to,one-way fare\nG,S,3", ReadOptions::new(), Some(3.0));
    assert_costs("from,to,cost,note\nG,S,3,two-way", ReadOptions::new(), Some(3.0));
    for text in ["from,to,cost,备注\nG,S,1,单向", r#"[{"from": "G", "to": "S", "note": "one way only"}]"#]
    {
        assert_refused(read(text), Ambiguous, &["called direction"]);
    }
    assert_costs("digraph { edge [arrowhead=none]; G -> S }", ReadOptions::new(), Some(1.0));
    assert_costs("digraph { S -> G [dir=both, arrowhead=none] }", ReadOptions::new(), None);
}

#[test]
fn h_may_come_from_a_file_of_its_own() {
    for file in ["Estimates\nS 2\nG 0", ",node,h\n0,S,2\n1,G,0", "h = {'S': 2, 'G': 0}", "s: 2, g: 0"] {
        let puzzle =
            read_with("S A 1\nA G 2\nh:\nS 9\nA 9", ReadOptions::new().estimates(file)).unwrap().puzzle;
        assert_eq!(["S", "A"].map(|name| puzzle.graph().estimate(name)), [Some(2.0), None], "{file}");
    }
    assert_refused(
        read_with("S G 1", ReadOptions::new().estimates("S 1\nQ 2")),
        UnknownName,
        &["line 2", "file of h"],
    );
}

#[test]
fn a_slip_is_refused_with_its_place() {
    assert_refused(read("S A 1\nA G x"), BadCost, &["line 2", "“x”"]);
    assert_refused(read("S A x\nA G 1"), UnknownToken, &["line 1", "S A x"]);
    assert_refused(read("Alder New York 4\nAlder G 1"), UnknownToken, &["line 1"]);
    assert_refused(read("S -> A\nA -> G 1"), BadCost, &["line 2", "none"]);
    assert_refused(read("S -> G NaN"), BadCost, &["NaN"]);
    assert_refused(read("S -> G 1,5"), BadCost, &["1,5"]);
    assert_refused(read("S -> A cost 1\nA -> G cost 2"), BadCost, &["line 1"]);
    assert_refused(read("Room 1 -> Room 2"), Ambiguous, &["quotes"]);
    assert_refused(read("Room 1 -> Room 2\nRoom 2 -> Room 3"), Ambiguous, &["line 1", "quotes"]);
    assert_refused(read("1 -> 2, 3"), Ambiguous, &["line 1"]);
    assert_refused(read("S G 1\nh:\nS -1"), BadCost, &["line 3"]);
    assert_refused(read("S G 1\nh:\nQ 1"), UnknownName, &["line 3", "Q"]);
    assert_refused(read("S A 1\nnodes:\nA G 2"), UnknownToken, &["line 3"]);
    assert_refused(read("S A 1\nNew York G 2"), UnknownToken, &["line 2", "quotes"]);
    assert_refused(read("from,to,cost\nS,G,1,5"), RaggedRows, &["line 2"]);
    assert_refused(read("from,to,cost\nS,G,5\n#1,G,1"), Ambiguous, &["line 3"]);
    assert_refused(read(",S,A,G\nS,0,1,3\nA,1,0\nG,3,1,0"), RaggedRows, &["line 3"]);
    assert_refused(read(",5,7\n5,,4\n7,4,"), Ambiguous, &["line 1", "diagonal"]);
    assert_refused(read("S\tG\t1,000"), BadCost, &["1,000"]);
    assert_refused(read("S;A;1.000\nA;G;2,5"), BadCost, &["1.000"]);
    assert_refused(read("1\t2,3\t4,9\n2\t3,2\t1,3"), UnknownToken, &["line 1"]);
    assert_refused(read("S <- A 1\nA -> G 2"), UnknownToken, &["line 1"]);
    assert_refused(read("digraph {\n S -> \n}"), UnknownToken, &["line 3"]);
    assert_refused(read("{\"S\": {\"G\": 1}"), UnknownToken, &["line 1"]);
    assert_refused(read("g = {'S': {'G': 9}}\ng['S'] = {'G': 1}"), UnknownToken, &["line 2"]);
    assert_refused(read("g = {'S': {'G': 9}}\nother = {'S': {'G': 1}}"), UnknownToken, &["other"]);
    assert_refused(read("{'S': {'G': 9}, 'S': {'A': 1}}"), Ambiguous, &["twice"]);
    assert_refused(read("p sp 2 2\na 1 2 1"), SizeMismatch, &["2 edges"]);
    assert_refused(read("A B 1"), NoStart, &["--from"]);
    assert_refused(read("rumania"), UnknownName, &["romania"]);
}

#[test]
fn a_format_that_is_not_read_is_refused_by_its_name() {
    for (content, name) in [
        (&b"graph [\n  node [ id 0 ]\n]"[..], "GML"),
        (b"*Vertices 2\n1 S\n2 G\n*Edges\n1 2", "Pajek"),
        (b"graph LR\nS -->|4| G", "Mermaid"),
        (b"S:\n  G: 4", "YAML"),
        (b"<?xml version=\"1.0\"?><gexf/>", "GEXF"),
        (b"\x89PNG\r\n\x1a\n", "PNG"),
        (b"RIFF\x10\0\0\0WEBPVP8 ", "WebP"),
    ] {
        assert_refused(Puzzle::read(content, &ReadOptions::new()), Unsupported, &[name]);
    }
}

#[test]
fn a_short_text_cannot_ask_for_much() {
    let names = |letter: char| String::from_iter((0..5000).map(|number| format!("{letter}{number} ")));
    assert_refused(
        read(&format!("digraph {{ {{{}}} -> {{{}}} }}", names('a'), names('b'))),
        TooLarge,
        &["edges"],
    );
    assert_refused(read(&format!("digraph {}", "{".repeat(9999))), UnknownToken, &["line 1"]);
    assert_refused(read(&"[".repeat(100_000)), TooLarge, &["levels"]);
    assert_refused(
        read(&format!("g = {{'a': {}1{}", "{'}':".repeat(40), "}".repeat(41))),
        TooLarge,
        &["levels"],
    );
    assert_refused(read("p sp 4000000000 0"), SizeMismatch, &["line 1"]);
}
