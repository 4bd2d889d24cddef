//! What holds of every graph's text: no edge is passed over, and our own lines read back.

use huarong::graph::{Builder, Outline, Puzzle};
use proptest::prelude::*;

use super::read;
use crate::seeded;

/// Each form: what stands before its edges, how it writes one, and what follows them.
const FORMS: [(&str, &str, &str); 11] = [
    ("", "FROM TO COST", ""),
    ("Roads of the valley", "FROM,TO,COST", ""),
    ("start: S\ngoal: G", "FROM -> TO COST", "h:\nS 1\nat:\nS 0 0"),
    ("nodes:\nS\nG\nedges:", "FROM: TO COST", ""),
    ("My roads\n,source,target,weight", "7,FROM,TO,COST", ""),
    ("from;note;to;km", "FROM;;TO;COST", "node;h\nS;1"),
    ("", "FROM TO {'weight': COST}", ""),
    ("digraph {", "FROM -> TO [label=COST];", "}"),
    ("edges = [", "('FROM', 'TO', COST),", "]\nh = {'S': 1}"),
    ("graph: \"\"\"\nstart_state: S\ngoal_states: G", "FROM go TO COST", "\"\"\""),
    (
        "<graphml><key id='w' attr.name='weight'/>\n<graph edgedefault='directed'>",
        "<edge source='FROM' target='TO'><data key='w'>COST</data></edge>",
        "</graph>\n</graphml>",
    ),
];

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn an_edge_that_is_inserted_anywhere_is_read_or_refused(
        form in 0..FORMS.len(),
        other_form in prop::option::of(0..FORMS.len()),
        ends in prop::sample::select(vec![["S", "Pine"], ["Oak", "G"], ["Oak", "Pine"], ["Birch", "G"]]),
        cost in 1..99,
        place: prop::sample::Index,
    ) {
        let (opening, line, closing) = FORMS[form];
        let write = |line: &str, [from, to]: [&str; 2], cost: i32| {
            line.replace("FROM", from).replace("TO", to).replace("COST", &cost.to_string())
        };
        let edges = [["S", "Birch"], ["Birch", "Cedar"], ["Cedar", "G"], ["S", "G"]].map(|ends| write(line, ends, 100));
        let text = [opening, &edges.join("\n"), closing].join("\n");
        let edge_count = |text: &str| read(text).map(|reading| reading.puzzle.graph().outline().edges);
        prop_assert_eq!(edge_count(&text), Ok(4), "{}", text);

        let inserted = write(FORMS[other_form.unwrap_or(form)].1, ends, cost);
        let mut lines = Vec::from_iter(text.lines());
        lines.insert(place.index(lines.len() + 1), &inserted);
        let text = lines.join("\n");
        // In Graphviz's language, a line of another form may rightly be three nodes.
        let has_changed = |outline: Outline| outline.edges > 4 || other_form.is_some() && outline.nodes > 4;
        prop_assert!(read(&text).ok().is_none_or(|reading| has_changed(reading.puzzle.graph().outline())), "{}", text);
    }

    #[test]
    fn any_names_read_back_from_our_own_lines(
        names in prop::collection::btree_set(
            "[hHGS]|(?i:start|goal|nodes|at|h|graph|from|to)|[0-9]{1,2}(\\.0)?|[a-cA-C:=,;#/>(\\[{'张，：-]([ a-c0-9:=,#>)-]{0,4}[a-c0-9}])?", 2..6
        ),
        edges in prop::collection::vec((0..6usize, 0..6usize, any::<bool>()), 0..6),
    ) {
        let names = Vec::from_iter(names);
        let mut builder = Builder::new();
        for (from, to, is_one_way) in edges {
            let add = if is_one_way { Builder::one_way } else { Builder::both_ways };
            add(&mut builder, &names[from % names.len()], &names[to % names.len()], 2.0).unwrap();
        }
        for name in &names {
            builder.node(name).unwrap().estimate(name, 1.0).unwrap().place(name, 3.0, 4.0).unwrap();
        }
        let puzzle = builder.build().unwrap().query(&names[0], &names[1..]).unwrap();
        let again: Puzzle = puzzle.to_string().parse().map_err(|error| TestCaseError::fail(format!("{puzzle}\n{error}")))?;
        let lines = |puzzle: &Puzzle| {
            let mut goals = Vec::from_iter(puzzle.goals().into_iter().map(str::to_owned));
            goals.sort();
            (puzzle.start().to_owned(), goals, std::collections::BTreeSet::from_iter(puzzle.graph().to_string().lines().map(str::to_owned)))
        };
        prop_assert_eq!(lines(&again), lines(&puzzle));
    }
}
